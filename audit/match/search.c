#include "audit/match/matcher.h"

int compare_ids(const void *a, const void *b) {
    return compare_u64(*(const uint64_t *)a, *(const uint64_t *)b);
}

bool ids_contain(const BlockIds *ids, uint64_t id) {
    return ids->count && bsearch(&id, ids->items, ids->count, sizeof id, compare_ids);
}

bool search_rules_out(const Search *search, uint64_t id) {
    FOR_EACH (ruled_out, search->rulings->ruled_out)
        if (*ruled_out == id)
            return true;
    return id < search->rulings->ruled_out_below;
}

void search_suspect(Search *search, const Block *block, Likeness likeness) {
    Transaction logged = block->tx;
    transaction_keep(&logged, lasting());
    Transaction expected = search_expected(search);
    const char *operation = operation_name(logged.operation);
    search->suspect = arena_alloc(lasting(), sizeof *search->suspect);
    *search->suspect = (Suspect){
        .likeness = likeness,
        .block = block->id,
        .capped = is_capped(&expected, block),
        .type_name = operation ? operation : lasting_printf("%.*s", QUOTED(block->type_name)),
        .differing = differences_of(&expected, block),
        .differences = describe_differences(&expected, block, lasting()),
        .fault = block->fault,
        .tx = LASTING_COPY(logged),
    };
}
