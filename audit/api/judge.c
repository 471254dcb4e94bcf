/* The public header's matcher, for blocks that the caller vouches for. */
#include "audit/api/publish.h"
#include "audit/api/transaction.h"
#include "decoders/candid/candid_binary.h"
#include "decoders/cbor/cbor_read.h"
#include "decoders/json/json_read.h"
#include "decoders/value/value.h"

#include <inttypes.h>

static bool decode_value(icrc3_data data, Arena *arena, Node **out, Error *error) {
    Bytes bytes = bytes_of(data.bytes, data.size);
    switch (data.encoding) {
    case ICRC3_CBOR:
        return cbor_parse(bytes, arena, out, error) && value_check(*out, error);
    case ICRC3_JSON:
        return json_parse(bytes, arena, out, error) && value_from_variant(*out, arena, error);
    case ICRC3_CANDID:
        if (!candid_parse(bytes, arena, out, error))
            return false;
        *out = (*out)->first;
        return value_from_variant(*out, arena, error);
    }
    return FAIL(error, "unknown encoding");
}

/* The blocks that count as proven are the unbroken run of ids that ends at the tip. */
static uint64_t first_of_final_run(const icrc3_history *given) {
    uint64_t first = given->log_length;
    for (size_t i = given->block_count; i-- > 0;)
        if (first && given->blocks[i].id == first - 1)
            first--;
    return first;
}

static bool watch_blocks(const icrc3_history *given, Matcher *matcher, History *history,
                         Arena *scratch, Error *error) {
    for (size_t i = 0; i < given->block_count; i++) {
        uint64_t id = given->blocks[i].id;
        Node *value = NULL;
        Block block;
        arena_clear(scratch);
        if (i && id <= given->blocks[i - 1].id)
            return FAIL(error, "block %" PRIu64 " is out of order: ids must ascend", id);
        if (!decode_value(given->blocks[i].value, scratch, &value, error))
            return FAIL_AT(error, "block %" PRIu64, id);
        block_read(value, id, &block);
        if (history_proves(history, id))
            history_note_block(history, &block);
        if (!matcher_take(matcher, &block, (ChainPlace){0, id >= given->log_length}, error))
            return false;
    }
    return true;
}

static bool judge(const icrc3_transaction *transaction, const icrc3_history *given,
                  Matcher *matcher, Arena *arena, Verdict *out, Error *error) {
    if (call_is_unsearchable(&transaction->call, out))
        return true;
    History history = {.first_proven = first_of_final_run(given), .log_length = given->log_length};
    Search search = {.call = &transaction->call,
                     .floor = given->floor,
                     .ruled_out = given->not_original,
                     .ruled_out_count = given->not_original_count};
    if (!matcher_add(matcher, search, error) ||
        !watch_blocks(given, matcher, &history, arena, error))
        return false;
    /* The caller vouches for every block, so an original counts even beside a gap. */
    const Search *result = &matcher->searches.items[0];
    if (result->original_count)
        history.first_proven = 0;
    /* The rules take the margin off a certificate's time. This one needs none. */
    if (given->ledger_time)
        history.certified_time = time_field(time_plus(given->ledger_time, matcher->rules.margin));
    Delivery delivery = {.all_refused = given->not_in_flight,
                         .stamp_expired = given->stamp_expired};
    *out = verdict_of(matcher, result, &delivery, &history, arena);
    return !arena->failed || FAIL_MEMORY(error);
}

bool icrc3_judge(const icrc3_transaction *transaction, const icrc3_history *history,
                 icrc3_verdict *verdict, icrc3_error *error) {
    Matcher matcher = {.rules = transaction->rules};
    if (history->window)
        matcher.rules.window = time_field(history->window);
    Arena arena = {0};
    Verdict result;
    Error cause;
    *verdict = (icrc3_verdict){0};
    bool ok = judge(transaction, history, &matcher, &arena, &result, &cause);
    if (ok)
        publish_verdict(&result, verdict);
    matcher_free(&matcher);
    arena_free(&arena);
    return publish_outcome(ok, &cause, error);
}
