/* The public header's matcher, for blocks that the caller vouches for. */
#include "api/publish.h"
#include "audit/wording/verdict.h"
#include "decoders/candid/candid.h"
#include "decoders/cbor/cbor.h"
#include "decoders/json/json.h"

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
                         Error *error) {
    const BlockFamily *family = family_of_profile(matcher->rules.profile->name);
    Arena *scratch = &(Arena){0};
    for (size_t i = 0; i < given->block_count; i++) {
        uint64_t id = given->blocks[i].id;
        Node *value = NULL;
        Block block;
        arena_clear(scratch);
        if (i && id <= given->blocks[i - 1].id)
            return FAIL(error, "block %" PRIu64 " is out of order: ids must ascend", id);
        if (!decode_value(given->blocks[i].value, scratch, &value, error))
            return FAIL_AT(error, "block %" PRIu64, id);
        if (family->has_encoded_blocks && value->kind != NODE_BLOB)
            return FAIL(error, "block %" PRIu64 ": expected its encoded bytes, as a Blob", id);
        block_read(family, value, id, &block);
        if (history_proves(history, id))
            history_note_block(history, &block);
        matcher_take(matcher, &block, (ChainPlace){0, id >= given->log_length});
    }
    return true;
}

typedef struct {
    const icrc3_transaction *transaction;
    const icrc3_history *given;
    icrc3_verdict *verdict;
} Inquiry;

static bool search_blocks(const Inquiry *inquiry, const Rules *rules, History *history,
                          Searched *blocks, Error *error) {
    const icrc3_history *given = inquiry->given;
    Matcher matcher = matcher_for(rules);
    Rulings rulings = {.decided_block = NO_BLOCK};
    for (size_t i = 0; i < given->not_original_count; i++)
        LIST_PUSH(rulings.ruled_out, given->not_original[i]);
    LIST_SORT(rulings.ruled_out, compare_ids);
    matcher_add(
        &matcher,
        (Search){.call = &inquiry->transaction->call, .floor = given->floor, .rulings = &rulings});
    if (!watch_blocks(given, &matcher, history, error))
        return false;
    *blocks = matcher_searched(&matcher, matcher.searches.items);
    return true;
}

/* As in a whole audit, the blocks may show that the profile claims too much. */
static bool search(const Inquiry *inquiry, Rules *rules, History *history, Searched *blocks,
                   Error *error) {
    if (!search_blocks(inquiry, rules, history, blocks, error))
        return false;
    if (!stamps_are_in_doubt(rules, history))
        return true;
    rules->records_stamps = false;
    return search_blocks(inquiry, rules, history, blocks, error);
}

static bool judge(void *context, Error *error) {
    const Inquiry *inquiry = context;
    const icrc3_history *given = inquiry->given;
    Rules rules = inquiry->transaction->rules;
    History history = {.first_proven = first_of_final_run(given), .log_length = given->log_length};
    Searched blocks = {.original = NO_BLOCK};
    Case known = {
        &inquiry->transaction->call, .rules = &rules, .history = &history,
        .delivery = {.all_refused = given->not_in_flight, .stamp_expired = given->stamp_expired}};
    if (call_is_batch(known.call))
        return FAIL(error, "a batch is not atomic; judge each icrc3_transaction_part");
    if (given->window)
        rules.window = time_field(given->window);
    if (HAS(known.call->asked.stamp)) {
        if (!search(inquiry, &rules, &history, &blocks, error))
            return false;
        known.blocks = &blocks;
    }
    /* The caller vouches for every block, so an original counts even beside a gap. */
    if (blocks.original != NO_BLOCK)
        history.first_proven = 0;
    /* The rules take the margin off a certificate's time. This one needs none. */
    if (given->ledger_time)
        history.certified_time = time_field(time_plus(given->ledger_time, rules.margin));
    Verdict verdict = verdict_of(&known);
    if (verdict.status == STATUS_ABSENT && !given->log_length)
        publish_verdict(&(Verdict){.status = STATUS_NOT_YET},
                        "log_length is 0, so nothing shows that the ledger's blocks were read",
                        inquiry->verdict);
    else
        publish_verdict(&verdict, verdict_words(&known, &verdict).reason, inquiry->verdict);
    return true;
}

bool icrc3_judge(const icrc3_transaction *transaction, const icrc3_history *history,
                 icrc3_verdict *verdict, icrc3_error *error) {
    Heap heap = {0};
    Error cause;
    *verdict = (icrc3_verdict){0};
    bool ok = heap_run(&heap, judge, &(Inquiry){transaction, history, verdict}, &cause);
    heap_free(&heap);
    return publish_outcome(ok, &cause, error);
}
