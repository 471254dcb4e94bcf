#include "audit/archive/reply.h"

#include "decoders/value/fields.h"

/* [principal, method], or dfx's {principal, code}. JavaScript may have written anything. */
static void read_callback(const Node *callback, ArchivedRange *range) {
    const Node *canister =
        node_is(callback, NODE_ARRAY) ? callback->first : node_field(callback, "principal");
    const Node *method =
        node_is(callback, NODE_ARRAY) ? node_item(callback, 1) : node_field(callback, "code");
    Error unreadable;
    range->has_canister = node_is(canister, NODE_BLOB)
                              ? principal_from_bytes(canister->bytes, &range->canister)
                              : read_principal(canister, &range->canister, &unreadable);
    if (node_is(method, NODE_TEXT))
        snprintf(range->method, sizeof range->method, "%.*s", QUOTED(method->bytes));
}

static bool add_range(const Node *given, ArchivedRange range, ArchivedRanges *ranges,
                      Error *error) {
    uint64_t length = 0;
    if (!read_block_id(node_field(given, "start"), &range.start, error) ||
        !read_u64(node_field(given, "length"), &length, error))
        return FAIL_AT(error, "archived_blocks");
    range.end = range.start + min_u64(length, LIMIT_BLOCK_ID);
    ArchivedRange *last = ranges->count ? &ranges->items[ranges->count - 1] : NULL;
    if (last && last->end == range.start && principal_equal(&last->canister, &range.canister)) {
        last->end = range.end;
        return true;
    }
    if (ranges->count == LIMIT_PAGES)
        return FAIL(error, "replies point to more than the limit of %d archived ranges",
                    LIMIT_PAGES);
    if (length)
        LIST_PUSH(*ranges, range);
    return true;
}

bool reply_read_archived(const Node *reply, ArchivedRanges *ranges, Error *error) {
    for (const Node *pointer = node_item(node_field(reply, "archived_blocks"), 0); pointer;
         pointer = pointer->next) {
        ArchivedRange range = {0};
        const Node *arguments = node_field(pointer, "args");
        read_callback(node_field(pointer, "callback"), &range);
        if (!arguments && !add_range(pointer, range, ranges, error))
            return false;
        for (const Node *given = node_item(arguments, 0); given; given = given->next)
            if (!add_range(given, range, ranges, error))
                return false;
    }
    return true;
}
