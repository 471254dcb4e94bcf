/* The steps from a journal to its actions, in the order in which they are taken. */
#pragma once

#include "audit/payments/judgement.h"

/* Says which intents are attempts at one payment, and which undo which. */
void payments_link(const Journal *journal, Judgements *judgements, bool has_unique_memos);

/* Proves each ledger, of which there may be none, and sets each verdict and fate. `pending` are
 * decisions that are about to be recorded, whose blocks are kept for checking. */
MUST_USE bool judge_all(Judgements *judgements, const Ledgers *ledgers, const Settings *settings,
                        const BlockIds *pending, Findings *findings, Error *error);

/* Sets each `recovery` and `unit`. Finds recovery_mismatch. */
void find_recoveries(Judgements *judgements, Findings *findings);
/* block_shared, key_conflict and journal_contradiction: each holds an action back. */
void find_doubts(Judgements *judgements, Findings *findings);
/* executed_twice, paid_twice and resent_while_unknown. */
void find_double_payments(Judgements *judgements, Findings *findings);
/* possible_repeat, possible_retry and possibly_paid_twice. */
void find_repeats(Judgements *judgements, const Ledger *ledger, Findings *findings);

/* Sets each action. `general_doubt`, unless NULL, holds back every resend. */
void actions_decide(Judgements *judgements, const char *general_doubt);

/* How often a call is known to have executed. */
uint64_t count_executions(const Judgement *judgement);
/* The fee that its ledger charges, as far as anything says. */
Nat usual_fee(const Judgement *judgement);

const char *action_name(Action action);
const char *unit_name(Unit unit);
const char *way_name(Way way);
