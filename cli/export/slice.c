/* Fetching one short range of blocks, from the ledger and whichever archives it points to. */
#include "cli/export/ledger.h"
#include "decoders/value/fields.h"
#include "decoders/value/leb128.h"

typedef struct {
    BlockSource *source;
    IdRange range;
    Buffer records[SLICE_BLOCKS]; /* empty until that block has come */
    size_t missing;
    size_t requests_left; /* in this round, however the archives point to one another */
} Slice;

/* The Candid type is record { start : nat; length : nat }, in a vec for ICRC-3. */
static void write_argument(Buffer *out, IdRange range, bool is_legacy) {
    buffer_append(out, is_legacy ? BYTES("DIDL\x01") : BYTES("DIDL\x02\x6d\x01"));
    buffer_append(out, BYTES("\x6c\x02\xe2\xe8\xad\xa0\x08\x7d\xe6\xa9\x9e\xf8\x09\x7d\x01\x00"));
    if (!is_legacy)
        leb128_append(out, 1);
    leb128_append(out, range.start);
    leb128_append(out, range.end - range.start);
}

static bool predates_icrc3(const BlockSource *source, const Principal *canister) {
    FOR_EACH (known, source->predate_icrc3)
        if (principal_equal(known, canister))
            return true;
    return false;
}

/* An upgraded ledger names icrc3_get_blocks even for an archive that lacks it. */
static bool ask(BlockSource *source, const ArchivedRange *where, Node **reply, Error *error) {
    bool is_legacy =
        strcmp(where->method, "get_blocks") == 0 || predates_icrc3(source, &where->canister);
    Buffer argument = {0};
    Answer answer = {0};
    write_argument(&argument, (IdRange){where->start, where->end}, is_legacy);
    bool ok =
        replica_query(&source->replica, &where->canister, is_legacy ? "get_blocks" : where->method,
                      buffer_bytes(&argument), &answer, error);
    buffer_free(&argument);
    if (answer.lacks_method && !is_legacy) {
        LIST_PUSH(source->predate_icrc3, where->canister);
        return ask(source, where, reply, error);
    }
    *reply = answer.value;
    if (answer.lacks_method || (ok && !node_is(node_field(*reply, "blocks"), NODE_ARRAY)))
        return FAIL(error,
                    "canister %s has no block log that this tool reads: neither icrc3_get_blocks "
                    "nor get_blocks gives ICRC-3 blocks",
                    principal_text(&where->canister).text);
    return ok;
}

static ArchivedRange at_ledger(const BlockSource *source, IdRange range) {
    return (ArchivedRange){range.start, range.end, true, source->ledger, "icrc3_get_blocks"};
}

bool query_log_length(BlockSource *source, Error *error) {
    ArchivedRange where = at_ledger(source, (IdRange){0, 1});
    Node *reply = NULL;
    if (!ask(source, &where, &reply, error))
        return false;
    const Node *length = node_field(reply, "log_length");
    return read_block_id(length ? length : node_field(reply, "chain_length"), &source->log_length,
                         error) ||
           FAIL_AT(error, "the ledger's log_length");
}

/* A reply without ids counts from its `first_index`, or else from the start that was asked for. */
static bool take_blocks(Slice *slice, const Node *reply, uint64_t id, Error *error) {
    const Node *first_index = node_field(reply, "first_index");
    if (first_index && !read_block_id(first_index, &id, error))
        return FAIL_AT(error, "first_index");
    for (Node *item = node_field(reply, "blocks")->first; item; item = item->next, id++) {
        Node *value = item->kind == NODE_MAP ? node_field(item, "block") : item;
        if (value != item && !read_block_id(node_field(item, "id"), &id, error))
            return FAIL_AT(error, "a block's id");
        if (id < slice->range.start || id >= slice->range.end ||
            slice->records[id - slice->range.start].size)
            continue;
        Buffer *record = &slice->records[id - slice->range.start];
        if (!value_from_variant(value, &slice->source->replica.arena, error))
            return FAIL_AT(error, "block %" PRIu64, id);
        icrc3_family.write_record(record, id, value);
        slice->missing--;
    }
    return true;
}

/* Cuts the range down to the missing blocks at its ends. False if it has none. */
static bool narrow(const Slice *slice, ArchivedRange *where) {
    uint64_t first = slice->range.start;
    where->start = where->start > first ? where->start : first;
    where->end = min_size(where->end, slice->range.end);
    while (where->start < where->end && slice->records[where->start - first].size)
        where->start++;
    while (where->start < where->end && slice->records[where->end - 1 - first].size)
        where->end--;
    return where->start < where->end;
}

static bool visit(Slice *slice, ArchivedRange where, int depth, Error *error) {
    if (!slice->requests_left || !where.has_canister || !narrow(slice, &where))
        return true;
    if (depth > LIMIT_CALLBACK_DEPTH)
        return FAIL(error, "archives point to one another beyond the limit of %d steps",
                    LIMIT_CALLBACK_DEPTH);
    slice->requests_left--;
    Node *reply = NULL;
    ArchivedRanges pointers = {0};
    bool ok = ask(slice->source, &where, &reply, error) &&
              take_blocks(slice, reply, where.start, error) &&
              reply_read_archived(reply, &pointers, error);
    for (size_t i = 0; ok && i < pointers.count; i++)
        ok = visit(slice, pointers.items[i], depth + 1, error);
    release(pointers.items);
    return ok;
}

/* Short and empty pages are normal: a replica lags, or blocks are moving to an archive. */
static bool fill(Slice *slice, Error *error) {
    ArchivedRange wanted = at_ledger(slice->source, slice->range);
    for (unsigned idle_rounds = 0; narrow(slice, &wanted);) {
        size_t missing = slice->missing;
        slice->requests_left = SLICE_BLOCKS;
        if (!visit(slice, wanted, 0, error))
            return false;
        if (slice->missing < missing)
            idle_rounds = 0;
        else if (idle_rounds < slice->source->replica.retries)
            back_off(idle_rounds++);
        else
            return FAIL(error,
                        "neither the ledger nor its archives give block %" PRIu64
                        "; run again to resume",
                        wanted.start);
    }
    return true;
}

bool slice_fetch(BlockSource *source, IdRange range, Buffer *out, Error *error) {
    Slice slice = {.source = source, .range = range, .missing = range.end - range.start};
    bool ok = fill(&slice, error);
    for (size_t i = 0; i < SLICE_BLOCKS; i++) {
        buffer_append(out, buffer_bytes(&slice.records[i]));
        buffer_free(&slice.records[i]);
    }
    return ok;
}
