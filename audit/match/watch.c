#include "audit/match/watch.h"

WatchedBlock *watch_find(const Watch *watch, uint64_t id) {
    size_t index = dict_get(&watch->by_id, bytes_of(&id, sizeof id));
    return index == DICT_MISSING ? NULL : watch->blocks.items[index];
}

bool watch_add(Watch *watch, uint64_t id, bool is_settled, Error *error) {
    WatchedBlock *watched = watch_find(watch, id);
    if (!watched) {
        watched = arena_array(&watch->arena, 1, sizeof *watched);
        if (!watched || !LIST_PUSH(watch->blocks, watched))
            return FAIL_MEMORY(error);
        watched->id = id;
        if (!dict_put(&watch->by_id, bytes_of(&watched->id, sizeof id), watch->blocks.count - 1))
            return FAIL_MEMORY(error);
    }
    watched->is_settled |= is_settled;
    return true;
}

void watch_free(Watch *watch) {
    free((void *)watch->blocks.items);
    dict_free(&watch->by_id);
    arena_free(&watch->arena);
}
