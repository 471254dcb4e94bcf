#include "audit/proof/chain.h"

static bool is_past_tip(const Chain *chain, uint64_t id) {
    return chain->tip && (chain->tip->is_empty || (chain->reached_tip && id > chain->tip_id));
}

/* What is wrong above the tip cannot fail the archive, since those blocks prove nothing. */
static Problems *list_for(const Chain *chain, uint64_t id) {
    return is_past_tip(chain, id) ? chain->warnings : chain->problems;
}

const Hash *chain_last_hash(const Chain *chain) {
    return &chain->recent[chain->last_id % CHAIN_RECENT_BLOCKS];
}

/* Pages are sorted by first id, so the earlier copy is less than a page behind. */
static void check_copy(Chain *chain, const Block *block, const char *path) {
    if (!hash_equal(&chain->recent[block->id % CHAIN_RECENT_BLOCKS], &block->hash))
        problems_add(list_for(chain, block->id), PROBLEM_CONFLICTING_COPIES, block->id,
                     "block %" PRIu64 " is there twice with different content, once in %s",
                     block->id, path);
}

static bool report_repeat(Chain *chain, const Block *block, Problems *list) {
    if (problems_are_full(list, PROBLEM_BROKEN_LINK) ||
        problems_are_full(list, PROBLEM_REPEATED_BLOCKS))
        return false;
    for (uint64_t back = 1; back <= CHAIN_RECENT_BLOCKS && back <= block->id - chain->run_start;
         back++) {
        uint64_t earlier = block->id - back;
        if (hash_equal(&chain->recent[earlier % CHAIN_RECENT_BLOCKS], &block->hash)) {
            problems_add(list, PROBLEM_REPEATED_BLOCKS, block->id,
                         "block %" PRIu64 " is a repeat of block %" PRIu64 ": a batch of %" PRIu64
                         " seems to have been stored twice, which shifts every later id",
                         block->id, earlier, back);
            return true;
        }
    }
    return false;
}

static void report_broken_link(Chain *chain, const Block *block, const char *path) {
    Problems *list = list_for(chain, block->id);
    if (report_repeat(chain, block, list))
        return;
    const FieldFault *fault = &chain->last_fault;
    char hint[160] = "";
    if (fault->field)
        snprintf(hint, sizeof hint, " (its %s is %s, expected %s)", fault->field, fault->found,
                 fault->expected);
    problems_add(list, PROBLEM_BROKEN_LINK, block->id,
                 "block %" PRIu64 "%s does not have the hash that block %" PRIu64
                 " in %s gives as its parent: one of them was changed",
                 chain->last_id, hint, block->id, path);
}

/* Whether the block continues the run. */
static bool check_link(Chain *chain, const Block *block, const char *path) {
    Problems *list = list_for(chain, block->id);
    uint64_t id = block->id;
    bool follows = chain->started && id == chain->last_id + 1;
    if (chain->started && id == chain->last_id + 2)
        problems_add(list, PROBLEM_GAP, id - 1, "block %" PRIu64 " is missing", id - 1);
    else if (chain->started && !follows)
        problems_add(list, PROBLEM_GAP, chain->last_id + 1,
                     "blocks %" PRIu64 " to %" PRIu64 " are missing", chain->last_id + 1, id - 1);

    if (block->parent_state == FIELD_UNREADABLE)
        problems_add(list, PROBLEM_BROKEN_LINK, id,
                     "block %" PRIu64 " in %s: %s is %s, expected %s", id, path,
                     block->family->parent_field, block->fault.found, block->fault.expected);
    else if (block->parent_state == FIELD_ABSENT && id > 0 &&
             !(follows && report_repeat(chain, block, list)))
        problems_add(list, PROBLEM_BROKEN_LINK, id,
                     "block %" PRIu64
                     " in %s has no %s, which only block 0 may lack: it was changed or renumbered",
                     id, path, block->family->parent_field);
    if (!follows || block->parent_state != FIELD_PRESENT)
        return false;
    bool holds = hash_equal(&block->parent, chain_last_hash(chain));
    ++*(holds ? &chain->links_held : &chain->links_broken);
    if (!holds)
        report_broken_link(chain, block, path);
    return holds;
}

static void add_warnings(Chain *chain, const Block *block) {
    TimeField before = chain->times.tip_time;
    const FieldFault *fault = &block->fault;
    if (HAS(before) && HAS(block->time) && block->time.value < before.value && !chain->steps_back++)
        chain->first_step_back = block->id;
    if (fault->field && block->parent_state != FIELD_UNREADABLE)
        problems_add(chain->warnings, PROBLEM_UNREADABLE_FIELD, block->id,
                     "block %" PRIu64 ": %s is %s, expected %s", block->id, fault->field,
                     fault->found, fault->expected);
}

static void advance_towards_tip(Chain *chain, const Block *block, bool linked) {
    if (!linked) {
        chain->run_start = block->id;
        chain->run_parent = block->parent;
        chain->run_starts_at_genesis = block->id == 0 && block->may_be_first;
        chain->times = (History){0};
    }
    add_warnings(chain, block);
    history_note_block(&chain->times, block);
    if (!chain->tip)
        return;
    chain->saw_certified_index |= tip_reading_for(chain->tip, block->id) != NULL;
    chain->reached_tip = hash_equal(&block->hash, &chain->tip->hash);
    chain->tip_id = block->id;
}

/* A changed id could otherwise move the first block out of the proof, and leave the rest verified.
 */
static void check_above_tip(Chain *chain, const Block *block, const char *path) {
    chain->above_tip++;
    if (chain->run_start && hash_equal(&block->hash, &chain->run_parent))
        problems_add(chain->problems, PROBLEM_INDEX_MISMATCH, block->id,
                     "block %" PRIu64 " in %s is the parent of block %" PRIu64
                     ": it was renumbered",
                     block->id, path, chain->run_start);
}

bool chain_take(Chain *chain, const Block *block, const char *path, ChainPlace *place) {
    if (chain->started && block->id <= chain->last_id) {
        check_copy(chain, block, path);
        return false;
    }
    bool linked = check_link(chain, block, path);
    bool above_tip = is_past_tip(chain, block->id);
    if (above_tip)
        check_above_tip(chain, block, path);
    else
        advance_towards_tip(chain, block, linked);
    if (!chain->started)
        chain->first_id = block->id;
    chain->started = true;
    chain->last_id = block->id;
    chain->last_fault = block->fault;
    chain->recent[block->id % CHAIN_RECENT_BLOCKS] = block->hash;
    *place = (ChainPlace){chain->run_start, above_tip};
    return true;
}
