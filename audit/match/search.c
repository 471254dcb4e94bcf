#include "audit/match/search.h"

void search_add_original(Search *search, uint64_t id, TimeField time) {
    if (search->originals.count) {
        LIST_PUSH(search->originals, id);
        return;
    }
    search->originals = (BlockIds){LASTING_COPY(id), .count = 1};
    search->original_time = HAS(time) ? time.value : 0;
}

void search_add_repeat(Search *search, uint64_t id) {
    if (!search->repeats)
        search->repeats = arena_array(lasting(), 1, sizeof *search->repeats);
    LIST_PUSH(*search->repeats, id);
}

static PackedTransaction keep_transaction(Transaction tx) {
    transaction_keep(&tx, lasting());
    return transaction_pack(tx, lasting());
}

void search_set_lookalike(Search *search, const Block *block, const PackedTransaction *tx,
                          Likeness likeness) {
    Transaction expected = search_expected(search);
    const char *operation = operation_name(block->tx.operation);
    FieldFault fault = block->fault;
    Lookalike lookalike = {
        .likeness = likeness,
        .differing = differences_of(&expected, block),
        .block = block->id,
        .time = block->time,
        .capped = is_capped(&expected, block),
        .has_second_stamp = block->second_stamp.state != FIELD_ABSENT,
        .type_name = operation ? operation : lasting_printf("%.*s", QUOTED(block->type_name)),
        .fault = fault.field ? LASTING_COPY(fault) : NULL,
        .tx = tx ? *tx : keep_transaction(block->tx),
    };
    search->lookalike = LASTING_COPY(lookalike);
}
