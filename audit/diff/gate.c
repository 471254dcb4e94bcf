#include "audit/diff/gate.h"

#include "audit/diff/inspection.h"

static void leave_unchecked(Gate *gate, const char *kind, const char *reason) {
    comparison_leave_unchecked(gate->comparison, kind, reason);
}

static const char *account_or(const AccountField *account, const char *none) {
    return HAS(*account) ? lasting_printf("%s", account_text(&account->value).text) : none;
}

/* What old blocks of the method did too is the ledger's way, and is left to inspect. */
static void follow_departures(Gate *gate, const Block *block, bool is_new) {
    OldWays *old = &gate->ways[block->tx.operation][HAS(block->tx.party[PARTY_SPENDER])];
    unsigned departures = block_departures(block) & ~old->departures;
    if (!is_new)
        *old = (OldWays){true, old->departures | departures};
    else if (departures && old->was_seen)
        report_departures(&gate->comparison->findings, block, departures);
}

/* The replay runs through OLD and on into NEW, unless NEW reaches further back. */
void gate_take(Gate *gate, const Ledger *ledger, const Block *block, Side side) {
    Replay *replay = &gate->replay;
    if (!replay->books || block->id < replay->fees.first_block || block->id > gate->next_block) {
        replay_start(replay, ledger, books_new(), NULL);
        replay->lacks_balances = block->id || !block->may_be_first;
        gate->next_block = block->id;
    }
    if (block->id < gate->next_block)
        return;
    gate->next_block++;
    replay->findings = side == SIDE_NEW ? &gate->comparison->findings : &gate->of_old_blocks;
    Effect effect = replay_block(replay, block);
    Charges charges = block->family->read_charges(block);
    bool is_new = side == SIDE_NEW;
    follow_departures(gate, block, is_new);
    fee_habit_take(&gate->fees, block, &charges, is_new, gate->comparison);
    collector_habit_take(&gate->collectors, replay, block, &charges, &effect, is_new,
                         gate->comparison);
    gate->has_new_stamp |=
        is_new && HAS(block->tx.stamp) && block->tx.stamp.value != block->time.value;
}

static void compare_stated(Gate *gate, const char *kind, const char *subject, const char *before,
                           const char *now) {
    if (!(before && now) && !gate->comparison->compared_states)
        leave_unchecked(gate, kind,
                        lasting_printf("%s is not in the ledger.json of both archives", subject));
    else if (before && now && strcmp(before, now) != 0)
        comparison_add_failure(
            gate->comparison, subject,
            (Change){kind, .block = NO_BLOCK, .before = before, .now = now, .value = now});
}

static void compare_info(Gate *gate, const LedgerInfo *old, const LedgerInfo *new) {
    const LedgerInfo *both[] = {old, new};
    const char *decimals[2];
    const char *minters[2];
    for (size_t i = 0; i < 2; i++) {
        decimals[i] = both[i]->has_decimals ? lasting_printf("%u", both[i]->decimals) : NULL;
        minters[i] =
            account_or(&both[i]->minting_account, both[i]->states_minting_account ? "none" : NULL);
    }
    compare_stated(gate, "symbol_changed", "the symbol", old->symbol, new->symbol);
    compare_stated(gate, "decimals_changed", "the number of decimals", decimals[0], decimals[1]);
    compare_stated(gate, "minting_account_changed", "the minting account", minters[0], minters[1]);
    if (HAS(old->fee) && HAS(new->fee))
        fee_habit_take_stated(&gate->fees, old->fee.value, new->fee.value, gate->comparison);
}

/* An index below 128 reads the same in both encodings. */
static void compare_tips(Gate *gate, const Proof *old, const Proof *new) {
    bool shows_encoding = old->history.log_length > 128 || !old->index_encoding ||
                          !new->index_encoding || strcmp(old->index_encoding, "leb128") != 0;
    if (!old->tip.hash_label || !new->tip.hash_label)
        leave_unchecked(gate, "tip_dialect_changed", "one of the archives has no certified block");
    /* DFINITY's ledger took up ICRC-3's dialect in an upgrade, and the probe has tried the new one.
     */
    if (gate->comparison->compared_states && tip_is_standard(new))
        return;
    FOR_EACH (change, gate->comparison->changes)
        if (old->tip.hash_label && new->tip.hash_label &&
            strcmp(change->kind, "tip_dialect_changed") == 0)
            change->is_breaking =
                shows_encoding || strcmp(old->tip.hash_label, new->tip.hash_label) != 0;
}

/* "210,215": those with a finding of this kind, so that to allow them hides no later one. */
static const char *blocks_with(const Findings *findings, FindingKind kind) {
    Buffer blocks = {0};
    FOR_EACH (finding, *findings)
        if (finding->kind == kind && finding->blocks.count)
            buffer_printf(&blocks, "%s%" PRIu64, blocks.size ? "," : "",
                          finding->blocks.items[finding->blocks.count - 1]);
    if (findings->at_blocks[kind] > LIMIT_LISTED_PER_KIND)
        buffer_printf(&blocks, "+%" PRIu64, findings->at_blocks[kind] - LIMIT_LISTED_PER_KIND);
    return arena_adopt(lasting(), &blocks);
}

static void list_findings(Gate *gate) {
    static const char *const promises[FINDING_KIND_COUNT] = {
        [FINDING_EXECUTED_TWICE] = "a stamped call executes once",
        [FINDING_OVERDRAFT] = "no balance goes below 0",
        [FINDING_ALLOWANCE_EXCEEDED] = "a spender keeps to its allowance",
        [FINDING_STAMP_OUTSIDE_WINDOW] = "a call executes within the window of its stamp",
        [FINDING_SCHEMA_VIOLATION] = "a block has the fields of its type, each once",
        [FINDING_UNKNOWN_EFFECT] = "the effect of a block is known"};
    Findings *findings = &gate->comparison->findings;
    findings_sort(findings);
    FOR_EACH (finding, *findings)
        if (finding == findings->items || finding[-1].kind != finding->kind)
            LIST_PUSH(gate->comparison->changes,
                      (Change){finding_kind_name(finding->kind),
                               .block = finding->blocks.items[finding->blocks.count - 1],
                               .is_breaking = true,
                               .message = lasting_printf(
                                   "%" PRIu64 " new block%s the rule that %s",
                                   findings->at_blocks[finding->kind],
                                   findings->at_blocks[finding->kind] == 1 ? " breaks" : "s break",
                                   promises[finding->kind]),
                               .before = promises[finding->kind], .now = finding->message,
                               .value = blocks_with(findings, finding->kind)});
}

static void leave_all_unchecked(Gate *gate, const char *const *kinds, const char *reason) {
    for (; *kinds; kinds++)
        leave_unchecked(gate, *kinds, reason);
}

/* A check that had nothing to look at has not passed. */
static void list_unchecked(Gate *gate, const History *old) {
    static const char *const of_fields[] = {"field_vanished", "field_changed_type", NULL};
    static const char *const of_blocks[] = {"type_appeared", "field_appeared", "schema_violation",
                                            "unknown_effect", NULL};
    static const char *const of_balances[] = {"overdraft", "allowance_exceeded", NULL};
    static const char *const of_stamps[] = {"executed_twice", "stamp_outside_window", NULL};
    bool has_new = gate->comparison->new_blocks;
    if (!gate->fees.was_compared)
        leave_unchecked(gate, "fee_changed", "it takes an old and a new block that record a fee");
    if (!gate->collectors.was_compared)
        leave_unchecked(gate, "collector_changed", "it takes an old and a new transfer with a fee");
    if (!has_new || !old->log_length)
        leave_all_unchecked(gate, of_fields, "it takes an old and a new block");
    if (!has_new)
        leave_all_unchecked(gate, of_blocks, "there is no new block");
    if (!has_new || gate->replay.lacks_balances)
        leave_all_unchecked(gate, of_balances,
                            has_new ? "neither archive reaches back to block 0"
                                    : "there is no new block");
    if (!gate->has_new_stamp)
        leave_all_unchecked(gate, of_stamps, "no new block has a stamp; send a call with one");
}

void gate_finish(Gate *gate, const Ledger *old, const Ledger *new) {
    if (!gate->comparison->new_blocks)
        LIST_PUSH(
            gate->comparison->changes,
            (Change){"nothing_new", .block = NO_BLOCK, .is_breaking = true,
                     .message = "there is no new block, so nothing shows how the ledger now "
                                "behaves; give icrc3-probe an --identity, or send a call of each "
                                "method and export again",
                     .before = lasting_printf("%" PRIu64 " blocks", old->proof.history.log_length),
                     .now = lasting_printf("%" PRIu64 " blocks", new->proof.history.log_length)});
    compare_info(gate, &old->archive.info, &new->archive.info);
    compare_tips(gate, &old->proof, &new->proof);
    list_findings(gate);
    list_unchecked(gate, &old->proof.history);
}
