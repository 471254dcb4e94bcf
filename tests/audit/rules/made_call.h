/* The facts of a call, made up, so that a test can change one and see what the rules make of it. */
#pragma once

#include "audit/rules/action.h"
#include "tests/support/harness.h"
#include "tests/support/notation.h"

/* `facts` points to the rest. */
typedef struct {
    Facts facts;
    Intent intent;
    Send send;
    RunFacts run;
    Ledger archive;
    LedgerFacts ledger;
    Records records;
    SettlementRecord record;
    Payment payment;
    Facts *attempts[3];
    Resembling resembling;
    Recoveries recoveries;
} MadeCall;

/* A transfer of 500 at $T, which is a payment of its own. An absent one meets all the conditions of
 * `resend`. */
MadeCall *made_call(Status status);
/* Gives the call a person's decision, and leaves its fate as it is. */
void settle_as(MadeCall *call, Ruling ruling);
/* Makes `later` the latest attempt at the payment of `first`, and sums the attempts up. */
void add_attempt(MadeCall *first, MadeCall *later);
/* A call to undo `paid`, of which 500 is owed. What it brought back is for the test to say. */
MadeCall *made_refund(MadeCall *paid, Status status, uint64_t amount);

#define EXPECT_JUDGED(call, expected_action, expected_doubt)                                       \
    do {                                                                                           \
        Judgement judged = judgement_of(&(call)->facts);                                           \
        cr_expect(judged.action == (expected_action) && judged.doubt.kind == (expected_doubt),     \
                  "action %d, doubt %d", judged.action, judged.doubt.kind);                        \
    } while (0)
#define EXPECT_ASK(call, doubt) EXPECT_JUDGED(call, ACTION_ASK, doubt)
#define EXPECT_WAIT(call, doubt) EXPECT_JUDGED(call, ACTION_WAIT, doubt)
#define EXPECT_DONE(call, doubt) EXPECT_JUDGED(call, ACTION_DONE, doubt)
#define EXPECT_RESEND(call) EXPECT_JUDGED(call, ACTION_RESEND, DOUBT_NONE)
