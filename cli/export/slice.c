/* Fetching one range of blocks, from the ledger and whichever archives it points to. */
#include "audit/family/icp.h"
#include "cli/export/ledger.h"
#include "decoders/value/fields.h"

typedef struct {
    BlockSource *source;
    IdRange range;
    Bytes *records; /* each is empty until that block has come */
    Arena arena;
    size_t missing;
    size_t requests_left; /* in this round, however the archives point to one another */
} Slice;

typedef struct {
    const BlockMethod *method;
    const Node *reply;
    Node *blocks;
} BlockReply;

/* Whether it is such a reply at all shows in its first block. */
static bool try_method(BlockSource *source, const ArchivedRange *where, BlockReply *out,
                       Answer *answer, Error *error) {
    Buffer argument = {0};
    block_method_argument(out->method, (IdRange){where->start, where->end}, &argument);
    bool ok = replica_query(&source->replica, &where->canister, out->method->name,
                            buffer_bytes(&argument), answer, error);
    buffer_free(&argument);
    out->reply = answer->value;
    out->blocks = ok ? block_method_blocks(out->method, answer->value) : NULL;
    if (out->blocks &&
        (out->method->is_standard || !out->blocks->first || is_map_variant(out->blocks->first)))
        return true;
    answer->lacks_method |= ok;
    return answer->lacks_method &&
           FAIL(error,
                "canister %s has no block log that this tool reads: neither icrc3_get_blocks nor "
                "get_blocks gives ICRC-3 blocks",
                principal_text(&where->canister).text);
}

/* A pointer's own method is no guide: an upgraded ledger names one that its archive may lack. */
static bool ask(BlockSource *source, const ArchivedRange *where, BlockReply *out, Error *error) {
    Answer answer;
    out->method = source->family != &icp_family                        ? NULL
                  : principal_equal(&where->canister, &source->ledger) ? &query_encoded_blocks
                                                                       : &get_encoded_blocks;
    FOR_EACH (known, source->known)
        out->method =
            principal_equal(&known->canister, &where->canister) ? known->method : out->method;
    if (out->method)
        return try_method(source, where, out, &answer, error);
    bool was_tentative = source->replica.is_tentative;
    out->method = source->keeps_to_standard ? &icrc3_get_blocks : &get_blocks;
    source->replica.is_tentative |= !out->method->is_standard;
    bool ok = try_method(source, where, out, &answer, error);
    source->replica.is_tentative = was_tentative;
    bool may_have_first = !answer.lacks_method && !out->method->is_standard;
    if (!ok && (answer.lacks_method || (may_have_first && answer.was_rejected))) {
        out->method = source->keeps_to_standard ? &get_blocks : &icrc3_get_blocks;
        ok = try_method(source, where, out, &answer, error);
        if (!ok && answer.lacks_method && may_have_first) {
            out->method = &get_blocks;
            ok = try_method(source, where, out, &answer, error);
        }
    }
    if (ok)
        LIST_PUSH(source->known, (KnownCanister){where->canister, out->method});
    return ok;
}

static ArchivedRange at_ledger(const BlockSource *source, IdRange range) {
    return (ArchivedRange){range.start, range.end, true, .canister = source->ledger};
}

bool query_log_length(BlockSource *source, Error *error) {
    ArchivedRange where = at_ledger(source, (IdRange){0, 1});
    BlockReply reply;
    if (!ask(source, &where, &reply, error))
        return false;
    const Node *length = node_field(reply.reply, "log_length");
    return read_block_id(length ? length : node_field(reply.reply, "chain_length"),
                         &source->log_length, error) ||
           FAIL_AT(error, "the ledger's log_length");
}

bool query_archives(BlockSource *source, IdRange range, Error *error) {
    ArchivedRange where = at_ledger(source, range);
    BlockReply reply;
    return ask(source, &where, &reply, error) &&
           reply_read_archived(reply.reply, &source->archived, error);
}

/* A reply without ids counts from the first id that it states, or else from the one asked for. */
static bool take_blocks(Slice *slice, const BlockReply *reply, uint64_t id, Error *error) {
    const Node *first_id = node_field(
        reply->reply, reply->method->family == &icp_family ? "first_block_index" : "first_index");
    Buffer record = {0};
    if (first_id && reply->blocks->first && !read_block_id(first_id, &id, error))
        return FAIL_AT(error, "the first id");
    for (Node *item = reply->blocks->first; item; item = item->next, id++) {
        const Node *value = NULL;
        if (!block_method_read(reply->method, item, &slice->source->replica.arena, &id, &value,
                               error))
            return FAIL_AT(error, "block %" PRIu64, id);
        if (id < slice->range.start || id >= slice->range.end ||
            slice->records[id - slice->range.start].size)
            continue;
        record.size = 0;
        reply->method->family->write_record(&record, id, value);
        slice->records[id - slice->range.start] = arena_copy(&slice->arena, buffer_bytes(&record));
        slice->source->took_shortcut |= !reply->method->is_standard;
        slice->missing--;
    }
    buffer_free(&record);
    return true;
}

/* Cuts the range down to the missing blocks at its ends. False if it has none. */
static bool narrow(const Slice *slice, ArchivedRange *where) {
    uint64_t first = slice->range.start;
    where->start = max_u64(where->start, first);
    where->end = min_size(where->end, slice->range.end);
    while (where->start < where->end && slice->records[where->start - first].size)
        where->start++;
    while (where->start < where->end && slice->records[where->end - 1 - first].size)
        where->end--;
    return where->start < where->end;
}

/* Asks one canister for as long as it has more to give. */
static bool visit(Slice *slice, ArchivedRange where, int depth, Error *error) {
    ArchivedRanges pointers = {0};
    bool ok = depth <= LIMIT_CALLBACK_DEPTH ||
              FAIL(error, "archives point to one another beyond the limit of %d steps",
                   LIMIT_CALLBACK_DEPTH);
    for (size_t before = SIZE_MAX; ok && slice->missing < before && slice->requests_left &&
                                   where.has_canister && narrow(slice, &where);) {
        BlockReply reply;
        before = slice->missing;
        slice->requests_left--;
        pointers.count = 0;
        ok = ask(slice->source, &where, &reply, error) &&
             take_blocks(slice, &reply, where.start, error) &&
             reply_read_archived(reply.reply, &pointers, error);
        for (size_t i = 0; ok && i < pointers.count; i++)
            ok = visit(slice, pointers.items[i], depth + 1, error);
    }
    release(pointers.items);
    return ok;
}

/* Short and empty pages are normal: a replica lags, or blocks are moving to an archive. */
static bool fill(Slice *slice, Error *error) {
    ArchivedRange wanted = at_ledger(slice->source, slice->range);
    Patience patience = {.retries = slice->source->replica.retries};
    FOR_EACH (known, slice->source->archived)
        if (!visit(slice, *known, 1, error))
            return false;
    while (narrow(slice, &wanted)) {
        size_t missing = slice->missing;
        slice->requests_left = SLICE_BLOCKS;
        if (!visit(slice, wanted, 0, error))
            return false;
        error_set(error, ERROR_INPUT, "neither the ledger nor its archives give block %" PRIu64,
                  wanted.start);
        if (slice->missing < missing)
            patience.failures = 0;
        else if (!patience_wait(&patience, error->message))
            return FAIL_AT(error, "gave up; run again to resume");
    }
    return true;
}

bool slice_fetch(BlockSource *source, IdRange range, Buffer *out, Error *error) {
    size_t count = range.end - range.start;
    Slice slice = {source, range, allocate(count, sizeof(Bytes)), .missing = count,
                   .requests_left = SLICE_BLOCKS};
    bool ok = fill(&slice, error);
    for (size_t i = 0; i < count && slice.records[i].size; i++)
        buffer_append(out, slice.records[i]);
    release(slice.records);
    arena_free(&slice.arena);
    return ok;
}
