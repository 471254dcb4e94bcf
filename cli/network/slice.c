/* Fetching one range of blocks, from the ledger and whichever archives it points to. */
#include "audit/family/icp.h"
#include "cli/network/ledger.h"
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
    BlockMethod method;
    const Node *reply;
    Node *blocks;
} BlockReply;

/* Asks for the start of the range, and for half as much each time that the reply is too large. */
static bool query_range(BlockSource *source, const ArchivedRange *where, const BlockMethod *method,
                        Answer *answer, Error *error) {
    uint64_t count = where->end - where->start;
    if (source->most_blocks)
        count = min_u64(count, source->most_blocks);
    for (;; source->most_blocks = count /= 2) {
        Buffer argument = {0};
        block_method_argument(method, (IdRange){where->start, where->start + count}, &argument);
        bool ok = replica_query(&source->replica, &where->canister, method->name,
                                buffer_bytes(&argument), answer, error);
        buffer_free(&argument);
        if (ok || !answer->is_too_large)
            return ok;
        if (count <= 1)
            return FAIL_AT(error, "block %" PRIu64 ", even when asked for alone", where->start);
    }
}

/* Whether it is such a reply at all shows in its first block. */
static bool try_method(BlockSource *source, const ArchivedRange *where, const BlockMethod *method,
                       BlockReply *out, Answer *answer, Error *error) {
    bool ok = query_range(source, where, method, answer, error);
    *out = (BlockReply){*method, answer->value,
                        ok ? block_method_blocks(method, answer->value) : NULL};
    if (out->blocks &&
        (method->is_standard || !out->blocks->first || is_map_variant(out->blocks->first)))
        return true;
    answer->lacks_method |= ok;
    return answer->lacks_method &&
           FAIL(error,
                "canister %s has no block log that this tool reads: neither icrc3_get_blocks nor "
                "get_blocks gives ICRC-3 blocks",
                principal_text(&where->canister).text);
}

/* Takes the first that gives blocks. One that rejects is soon passed over, and is waited for only
 * if the canister turns out to have none of the later ones. */
static bool try_methods(BlockSource *source, const ArchivedRange *where,
                        const BlockMethod *const *choices, BlockReply *out, Error *error) {
    const BlockMethod *rejecting = NULL;
    bool was_tentative = source->replica.is_tentative;
    Answer answer = {0};
    for (; *choices; choices++) {
        source->replica.is_tentative |= choices[1] != NULL;
        bool ok = try_method(source, where, *choices, out, &answer, error);
        source->replica.is_tentative = was_tentative;
        if (ok || !(answer.lacks_method || (answer.was_rejected && !source->only)))
            return ok;
        if (!answer.lacks_method && !rejecting)
            rejecting = *choices;
    }
    return answer.lacks_method && rejecting &&
           try_method(source, where, rejecting, out, &answer, error);
}

/* A callback may name any method. A usual name is no guide, though: an upgraded ledger names one
 * that its archive may lack. `pointed_by` is NULL where no reply pointed. */
static bool ask(BlockSource *source, const ArchivedRange *where, const BlockMethod *pointed_by,
                BlockReply *out, Error *error) {
    KnownCanister found = {.canister = where->canister};
    bool has_own =
        pointed_by && block_method_of_callback(where->method, pointed_by, &found.callback);
    FOR_EACH (known, source->known)
        if (principal_equal(&known->canister, &where->canister) &&
            strcmp(known->callback.name, found.callback.name) == 0)
            return try_method(source, where, &known->method, out, &(Answer){0}, error);
    const BlockMethod *choices[] = {&found.callback, &get_blocks, &icrc3_get_blocks, NULL};
    if (source->family == &icp_family) {
        choices[1] = principal_equal(&where->canister, &source->ledger) ? &query_encoded_blocks
                                                                        : &get_encoded_blocks;
        choices[2] = NULL;
    } else if (source->keeps_to_standard || source->only == &icrc3_get_blocks) {
        choices[1] = &icrc3_get_blocks;
        choices[2] = &get_blocks;
    }
    if (source->only && principal_equal(&where->canister, &source->ledger))
        choices[2] = NULL;
    if (!try_methods(source, where, choices + !has_own, out, error))
        return has_own && FAIL_AT(error, "the callback %s gives no blocks", found.callback.name);
    found.method = out->method;
    LIST_PUSH(source->known, found);
    return true;
}

static ArchivedRange at_ledger(const BlockSource *source, IdRange range) {
    return (ArchivedRange){range.start, range.end, true, .canister = source->ledger};
}

bool query_log_length(BlockSource *source, Error *error) {
    ArchivedRange where = at_ledger(source, (IdRange){0, 1});
    BlockReply reply;
    if (!ask(source, &where, NULL, &reply, error))
        return false;
    const Node *length = node_field(reply.reply, "log_length");
    if (!read_block_id(length ? length : node_field(reply.reply, "chain_length"),
                       &source->log_length, error))
        return FAIL_AT(error, "the ledger's log_length");
    source->longest = max_u64(source->longest, source->log_length);
    return true;
}

bool query_archives(BlockSource *source, IdRange range, Error *error) {
    ArchivedRange where = at_ledger(source, range);
    BlockReply reply;
    source->most_blocks = 0;
    if (!ask(source, &where, NULL, &reply, error))
        return false;
    source->archived_by = reply.method;
    return reply_read_archived(reply.reply, &source->archived, error);
}

/* A reply without ids counts from the first id that it states, or else from the one asked for. */
static bool take_blocks(Slice *slice, const BlockReply *reply, uint64_t id, Error *error) {
    const Node *first_id = node_field(
        reply->reply, reply->method.family == &icp_family ? "first_block_index" : "first_index");
    Buffer record = {0};
    if (first_id && reply->blocks->first && !read_block_id(first_id, &id, error))
        return FAIL_AT(error, "the first id");
    for (Node *item = reply->blocks->first; item; item = item->next, id++) {
        const Node *value = NULL;
        if (!block_method_read(&reply->method, item, &slice->source->replica.arena, &id, &value,
                               error))
            return FAIL_AT(error, "block %" PRIu64, id);
        if (id < slice->range.start || id >= slice->range.end ||
            slice->records[id - slice->range.start].size)
            continue;
        record.size = 0;
        reply->method.family->write_record(&record, id, value);
        slice->records[id - slice->range.start] = arena_copy(&slice->arena, buffer_bytes(&record));
        slice->source->took_shortcut |= !reply->method.is_standard;
        slice->missing--;
    }
    buffer_free(&record);
    return true;
}

/* Cuts the range down to the missing blocks at its ends. False if it has none. */
static bool narrow(const Slice *slice, ArchivedRange *where) {
    uint64_t first = slice->range.start;
    where->start = max_u64(where->start, first);
    where->end = min_u64(where->end, slice->range.end);
    while (where->start < where->end && slice->records[where->start - first].size)
        where->start++;
    while (where->start < where->end && slice->records[where->end - 1 - first].size)
        where->end--;
    return where->start < where->end;
}

/* Asks one canister for as long as it has more to give. */
static bool visit(Slice *slice, ArchivedRange where, const BlockMethod *pointed_by, int depth,
                  Error *error) {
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
        ok = ask(slice->source, &where, pointed_by, &reply, error) &&
             take_blocks(slice, &reply, where.start, error) &&
             reply_read_archived(reply.reply, &pointers, error);
        for (size_t i = 0; ok && i < pointers.count; i++)
            ok = visit(slice, pointers.items[i], &reply.method, depth + 1, error);
    }
    release(pointers.items);
    return ok;
}

/* Short and empty pages are normal: a replica lags, or blocks are moving to an archive. */
static bool fill(Slice *slice, Error *error) {
    ArchivedRange wanted = at_ledger(slice->source, slice->range);
    Patience patience = {.retries = slice->source->replica.retries};
    FOR_EACH (known, slice->source->archived)
        if (!visit(slice, *known, &slice->source->archived_by, 1, error))
            return false;
    while (narrow(slice, &wanted)) {
        size_t missing = slice->missing;
        slice->requests_left = SLICE_BLOCKS;
        if (!visit(slice, wanted, NULL, 0, error))
            return false;
        error_set(error, ERROR_INPUT, "neither the ledger nor its archives give block %" PRIu64,
                  wanted.start);
        if (slice->missing < missing)
            patience.failures = 0;
        else if (!patience_wait(&patience, error->message))
            return FAIL_AT(error, "gave up");
    }
    return true;
}

bool slice_fetch(BlockSource *source, IdRange range, Buffer *out, Error *error) {
    size_t count = range.end - range.start;
    Slice slice = {source, range, allocate(count, sizeof(Bytes)), .missing = count,
                   .requests_left = SLICE_BLOCKS};
    source->most_blocks = 0; /* a few long blocks must not slow down all the rest */
    bool ok = fill(&slice, error);
    for (size_t i = 0; i < count && slice.records[i].size; i++)
        buffer_append(out, slice.records[i]);
    release(slice.records);
    arena_free(&slice.arena);
    return ok;
}
