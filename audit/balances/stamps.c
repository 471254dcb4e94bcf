/* What deduplication promises: no stamp outside the window, and no transaction twice within it. */
#include "audit/balances/replay.h"

typedef struct {
    uint64_t digest[2];
    uint64_t block_after; /* its id plus 1, so that a new row shows as 0 */
    uint64_t time;
} Seen;

typedef struct {
    uint64_t number;
    RowSet seen;
} Minute;

StampCheck stamp_check_new(const Rules *rules) {
    RowSet empty = {.key_size = sizeof(uint64_t), .row_size = sizeof(Minute)};
    return (StampCheck){rules, empty, empty, 0};
}

static void absorb(uint64_t digest[2], uint64_t word) {
    digest[0] = quick_mix(digest[0], word);
    digest[1] = quick_mix(digest[1] + 1, ~word);
}

/* 128 bits of a hash keyed in each process: a second SHA-256 of every transaction would double
 * the time of a replay. Ledgers deduplicate by `tx` as spelled, so spelling counts here. */
static void digest_value(uint64_t digest[2], const Node *value) {
    absorb(digest, quick_mix(value->kind, quick_hash(value->label.name)));
    if (value->kind == NODE_ARRAY || value->kind == NODE_MAP) {
        absorb(digest, value->count);
        FOR_CHILDREN (child, value) {
            /* The entries of a map have no order, so they are added up. */
            uint64_t part[2] = {0};
            digest_value(value->kind == NODE_MAP ? part : digest, child);
            digest[0] += part[0];
            digest[1] += part[1];
        }
    } else if (value->kind == NODE_BLOB || value->kind == NODE_TEXT) {
        absorb(digest, quick_hash(value->bytes));
    } else {
        absorb(digest, nat_hash(value->nat));
    }
}

static void check_window(const Rules *rules, const Block *block, Findings *findings) {
    uint64_t stamp = block->tx.stamp.value;
    uint64_t time = block->time.value;
    bool is_early = stamp > time_plus(time, FUTURE_DRIFT);
    if (!is_early && !(HAS(rules->window) && time > time_plus(stamp, rules->window.value)))
        return;
    finding_at_block(
        findings, FINDING_STAMP_OUTSIDE_WINDOW, block->id, "it executed %s %s its stamp",
        duration_text(is_early ? stamp - time : time - stamp).text, is_early ? "before" : "after");
}

static void forget_earlier(StampCheck *check) {
    for (size_t i = 0; i < check->earlier.count; i++)
        row_set_clear(&((Minute *)check->earlier.rows)[i].seen);
    row_set_clear(&check->earlier);
    RowSet empty = check->earlier;
    check->earlier = check->recent;
    check->recent = empty;
}

void stamp_check_block(StampCheck *check, const Block *block, const Node *identity,
                       Findings *findings) {
    if (!HAS(block->tx.stamp) || !HAS(block->time) || !operation_name(block->tx.operation))
        return;
    check_window(check->rules, block, findings);
    uint64_t window = rules_window_or_default(check->rules);
    uint64_t time = block->time.value;
    if (time > time_plus(check->recent_since, window)) {
        forget_earlier(check);
        check->recent_since = time;
    }
    uint64_t digest[2] = {block->tx.operation, 0};
    digest_value(digest, identity);
    uint64_t number = block->tx.stamp.value / MINUTE;
    Minute *minute = row_set_obtain(&check->recent, &number);
    const Minute *earlier = row_set_find(&check->earlier, &number);
    minute->seen.key_size = sizeof digest;
    minute->seen.row_size = sizeof(Seen);
    Seen *seen = row_set_obtain(&minute->seen, digest);
    const Seen *before = seen;
    if (!seen->block_after)
        before = earlier ? row_set_find(&earlier->seen, digest) : NULL;
    if (before && time <= time_plus(before->time, window)) {
        Finding *finding =
            finding_at_block(findings, FINDING_EXECUTED_TWICE, block->id,
                             "it is the transaction of block %" PRIu64 " again, within the window",
                             before->block_after - 1);
        if (finding) {
            finding->blocks.items[0] = before->block_after - 1;
            finding_add_block(finding, block->id);
        }
    }
    seen->block_after = block->id + 1;
    seen->time = time;
}
