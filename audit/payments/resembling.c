#include "audit/payments/resembling.h"

#include "audit/payments/calls.h"
#include "audit/wording/advice.h"

static int compare_by_id(const void *left, const void *right) {
    const ResemblingBlock *a = left;
    const ResemblingBlock *b = right;
    int order = compare_u64(a->block, b->block);
    order = order ? order : compare_u64(b->is_unexplained, a->is_unexplained);
    return order ? order : compare_u64(a->rule, b->rule);
}

static int compare_by_distance(const void *left, const void *right) {
    const ResemblingBlock *a = left;
    const ResemblingBlock *b = right;
    int order = compare_u64(a->distance, b->distance);
    return order ? order : compare_u64(a->block, b->block);
}

/* A stamp says more than a time does, so a stamped call's lookalike is nearest of all. */
static uint64_t distance_of(const Facts *call, const ResemblingBlock *block) {
    const Lookalike *lookalike = call->verdict.lookalike;
    uint64_t time = intent_time(call->intent).value;
    if (lookalike && lookalike->block == block->block && HAS(call->intent->call.asked.stamp))
        return 0;
    return time_plus(max_u64(time, block->time.value) - min_u64(time, block->time.value), 1);
}

static void sort_nearest_first(const Facts *call, ResemblingBlocks *blocks) {
    size_t count = 0;
    LIST_SORT(*blocks, compare_by_id);
    FOR_EACH (block, *blocks) {
        block->distance = distance_of(call, block);
        if (!count || blocks->items[count - 1].block != block->block)
            blocks->items[count++] = *block;
    }
    blocks->count = count;
    LIST_SORT(*blocks, compare_by_distance);
}

Resembling resembling_of(const Facts *call, ResemblingBlocks *blocks, size_t most) {
    const History *history = &call->ledger->archive->proof.history;
    Resembling resembling = {.block = NO_BLOCK, .is_above_tip = !history->defect};
    size_t count = 0;
    sort_nearest_first(call, blocks);
    FOR_EACH (block, *blocks) {
        bool is_any_time = !HAS(block->time) || (call->entry.owns_memo && block->has_the_memo);
        bool is_first_unexplained = block->is_unexplained && resembling.block == NO_BLOCK;
        resembling.latest =
            max_u64(resembling.latest, is_any_time ? UINT64_MAX : block->time.value);
        resembling.is_above_tip &= !block->is_unexplained || block->block >= history->log_length;
        resembling.block = is_first_unexplained ? block->block : resembling.block;
        if (count < most || is_first_unexplained)
            blocks->items[count++] = *block;
    }
    resembling.is_cut = blocks->count >= most;
    blocks->count = count;
    resembling.blocks = (BlockIds){arena_array(lasting(), count, sizeof(uint64_t)), .count = count};
    for (size_t i = 0; i < count; i++)
        resembling.blocks.items[i] = blocks->items[i].block;
    return resembling;
}

void report_possible_repeat(const Facts *call, const ResemblingBlocks *blocks, Findings *findings) {
    Finding *finding = NULL;
    FOR_EACH (block, *blocks) {
        if (!block->is_unexplained)
            continue;
        if (!finding)
            finding = finding_about(
                call,
                finding_add(findings, FINDING_POSSIBLE_REPEAT,
                            "block %s matches no call in the journal, but has %s of %s: %s",
                            block_name_for(call, block->block).text,
                            resemblance_in_words(block->rule), id_of(call),
                            call->execution.fate == FATE_EXECUTED
                                ? "it may have been paid again while its outcome was unknown"
                                : "it may have been paid by other means, or its entry is wrong"));
        finding_add_block(finding, block->block);
    }
    if (finding)
        LIST_SORT(finding->blocks, compare_ids);
}
