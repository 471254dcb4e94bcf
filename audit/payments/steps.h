/* The steps from a journal to its actions, in the order in which they are taken. */
#pragma once

#include "audit/payments/judgement.h"

/* Puts each intent of a journal to the blocks of its ledger. */
typedef struct {
    bool is_complete; /* the journal claims to hold every call of its callers */
    uint64_t watched; /* a block to keep for checking, or NO_BLOCK */
} JudgeOptions;

/* Proves each ledger, of which there may be none, and sets each verdict and fate. */
MUST_USE bool judge_all(Judgements *judgements, const Ledgers *ledgers, const Settings *settings,
                        JudgeOptions options, Findings *findings, Error *error);

/* Sets the links between judgements. */
void payments_link(const Journal *journal, Judgements *judgements);

/* executed_twice, paid_twice and resent_while_unknown. */
void find_double_payments(Judgements *judgements, Findings *findings);

/* block_shared, possible_repeat and journal_contradiction: each holds an action back. */
void find_doubts(Judgements *judgements, Findings *findings);

/* Sets each action and unit, from the fates and doubts. `general_doubt`, unless NULL, holds back
 * every resend. */
void actions_decide(Judgements *judgements, const char *general_doubt);
const char *action_name(Action action);
const char *unit_name(Unit unit);
