#include "audit/settlement/acceptance.h"

#include "decoders/value/fields.h"

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void names_sort(SortedNames *names) {
    LIST_SORT(*names, compare_names);
}

static void write_names(JsonWriter *json, const char *key, const SortedNames *names) {
    json_open_array(json, key);
    FOR_EACH (name, *names)
        json_text(json, NULL, *name);
    json_close_array(json);
}

void acceptance_write(JsonWriter *json, const Acceptance *acceptance) {
    json_text(json, "kind", ACCEPTANCE_KIND);
    json_text(json, "finding", acceptance->finding);
    json_text(json, "message", acceptance->message);
    write_names(json, "intents", &acceptance->intents);
    write_names(json, "blocks", &acceptance->blocks);
    json_text(json, "overpaid", nat_text(acceptance->overpaid, lasting()));
}

static bool read_names(const Node *map, const char *key, SortedNames *names, Error *error) {
    const Node *list = node_field(map, key);
    if (!list || list->kind != NODE_ARRAY)
        return FAIL(error, "%s: expected a list", key);
    FOR_CHILDREN (item, list) {
        const char *name = NULL;
        if (!read_name(item, lasting(), &name, error))
            return FAIL_AT(error, "%s", key);
        LIST_PUSH(*names, name);
    }
    names_sort(names);
    return true;
}

bool acceptance_read(const Node *map, const Acceptance **out, Error *error) {
    Acceptance *read = arena_array(lasting(), 1, sizeof *read);
    *out = read;
    return (read_name(node_field(map, "finding"), lasting(), &read->finding, error) ||
            FAIL_AT(error, "finding")) &&
           (read_name(node_field(map, "message"), lasting(), &read->message, error) ||
            FAIL_AT(error, "message")) &&
           (read_nat(node_field(map, "overpaid"), lasting(), &read->overpaid, error) ||
            FAIL_AT(error, "overpaid")) &&
           read_names(map, "intents", &read->intents, error) &&
           read_names(map, "blocks", &read->blocks, error);
}

static bool includes(const SortedNames *all, const SortedNames *some) {
    FOR_EACH (name, *some)
        if (!all->count || !bsearch((const void *)name, (const void *)all->items, all->count,
                                    sizeof *name, compare_names))
            return false;
    return true;
}

bool acceptance_covers(const Acceptance *accepted, const Acceptance *now) {
    /* Where the lists are cut short, only the message tells the size. */
    bool is_cut =
        now->blocks.count >= LIMIT_LISTED_PER_KIND || (!now->blocks.count && !now->intents.count);
    return includes(&accepted->intents, &now->intents) &&
           includes(&accepted->blocks, &now->blocks) &&
           nat_compare(now->overpaid, accepted->overpaid) <= 0 &&
           (!is_cut || strcmp(accepted->message, now->message) == 0);
}
