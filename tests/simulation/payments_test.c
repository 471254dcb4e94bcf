/* An operator who knows the truth, but does only what each report says. */
#include "tests/simulation/business.h"

enum {
    MOST_ROUNDS = 30,
    LARGEST_BUSINESS = 2000,
    COMMANDS_RUN_AS_PRINTED = 2
};

typedef struct {
    Business business;
    size_t number;
    const char *options;
    Buffer decisions;
    size_t commands_run;
    bool *is_touched; /* by bill: in this round */
} Operator;

static struct {
    size_t payments;
    size_t asked;
    size_t resent;
    size_t overpaid;
} tallies[HABIT_COUNT];

static size_t number_at(const Node *node, const char *path) {
    return strtoull(text_at(node, path), NULL, 10);
}

static bool says(const Node *node, const char *path, const char *text) {
    return strcmp(text_at(node, path), text) == 0;
}

static Try *try_named(Operator *clerk, const Node *id) {
    return &clerk->business.tries.items[number_at(id, "")];
}

static Bill *bill_of(Operator *clerk, const Try *try) {
    return &clerk->business.bills.items[try->bill];
}

/* A payment is seen to once in a round, since the rest of the report may then be out of date. */
static bool take_up(Operator *clerk, const Try *try) {
    bool was_touched = clerk->is_touched[try->bill];
    clerk->is_touched[try->bill] = true;
    return !was_touched;
}

static void correct(Operator *clerk, const Node *id) {
    if (node_is(id, NODE_TEXT) && take_up(clerk, try_named(clerk, id)))
        business_correct(&clerk->business, try_named(clerk, id)->bill);
}

static bool will_be_paid(Operator *clerk, size_t bill) {
    FOR_EACH (try, clerk->business.tries)
        if (try->bill == bill && (try->executions || (try->in_flight && !try->undoes)))
            return true;
    return false;
}

/* Most go into one table, since each command reads the whole archive. */
static void decide(Operator *clerk, const Node *intent, const char *outcome, size_t block) {
    const char *words = TEXT("%s %zu ", *outcome == 's' ? "--block" : "--not-original", block);
    FOR_CHILDREN (command, node_at(intent, "way_out.commands")) {
        if (clerk->commands_run < COMMANDS_RUN_AS_PRINTED &&
            strstr(text_at(command, "run"), words)) {
            Run run = shell("%s", text_at(command, "run"));
            cr_assert_eq(run.code, 0, "business %zu: %s", clerk->number, run.err);
            clerk->commands_run++;
            return;
        }
    }
    buffer_printf(&clerk->decisions, "%s,%s,%zu\n", text_at(intent, "id"), outcome, block);
}

/* `maker` is the attempt at this payment that left the block. */
static void own_up_to_block(Operator *clerk, const Node *intent, Try *try, const Try *maker,
                            size_t block) {
    Bill *bill = bill_of(clerk, try);
    bool has_stamp = try->request.stamp;
    bool is_other_entry = maker != try && maker->is_journaled;
    if (says(intent, "action", "done") && maker == try && !has_stamp) {
        bill->excess_is_named = true;
        try->sends = TEXT("%s,{'outcome':'Ok','block':%zu}", try->sends, block);
    } else if (is_other_entry && bill->key && !has_stamp) {
        buffer_printf(&clerk->decisions, "%td,succeeded,%zu\n", maker - clerk->business.tries.items,
                      block);
    } else if (is_other_entry || (bill->executions > 1 && has_stamp)) {
        business_correct(&clerk->business, try->bill);
    } else {
        decide(clerk, intent, "succeeded", block);
    }
}

static void look_at_blocks(Operator *clerk, const Node *intent, Try *try) {
    const Node *blocks = node_at(intent, "way_out.blocks");
    const Try *tries = clerk->business.tries.items;
    FOR_CHILDREN (block, blocks) {
        size_t maker = clerk->business.try_of_block.items[number_at(block, "")];
        if (maker != SIZE_MAX && tries[maker].bill == try->bill) {
            own_up_to_block(clerk, intent, try, &tries[maker], number_at(block, ""));
            return;
        }
    }
    if (try->block && !try->request.stamp && !says(intent, "action", "done")) {
        decide(clerk, intent, "succeeded", try->block);
        return;
    }
    if (blocks->count == 1)
        decide(clerk, intent, "not_original", number_at(blocks->first, ""));
    else /* a row that names no block rules out all of them */
        buffer_printf(&clerk->decisions, "%s,not_original,\n", text_at(intent, "id"));
}

static void check_truth(Operator *clerk, const Node *intent, const Try *try) {
    bool is_paid = bill_of(clerk, try)->executions;
    bool may_be_twin =
        clerk->business.habit == HABIT_UNIQUE_MEMOS || try->journaled.amount != try->request.amount;
    const char *fault =
        says(intent, "status", "found") && !(may_be_twin ? is_paid : try->executions)
            ? "found, but it never executed"
        : says(intent, "status", "absent") && (try->executions || try->in_flight) &&
                clerk->business.habit != HABIT_SLIPS
            ? "absent, but it executes"
        : says(intent, "action", "done") && !is_paid ? "done, but it is not paid"
        : says(intent, "action", "resend") && will_be_paid(clerk, try->bill)
            ? "resend, but it is paid"
            : NULL;
    if (fault)
        cr_assert_fail("business %zu: %s: %s", clerk->number, fault, render(intent));
}

static void act_on_intent(Operator *clerk, const Node *intent) {
    Try *try = try_named(clerk, node_field(intent, "id"));
    bill_of(clerk, try)->was_asked_about |=
        says(intent, "action", "ask") && !says(intent, "way_out.kind", "intent");
    if (says(intent, "action", "resend") && take_up(clerk, try)) {
        tallies[clerk->business.habit].resent++;
        business_pay_again(&clerk->business, try->bill);
    } else if (says(intent, "way_out.kind", "blocks") && take_up(clerk, try)) {
        look_at_blocks(clerk, intent, try);
    } else if (says(intent, "way_out.kind", "outcome") && take_up(clerk, try)) {
        Run run = shell("%s", text_at(intent, "way_out.commands.0.run"));
        cr_assert_eq(run.code, 0, "business %zu: %s", clerk->number, run.err);
    } else if (says(intent, "way_out.kind", "key") || says(intent, "way_out.kind", "journal")) {
        correct(clerk, node_field(intent, "id"));
        correct(clerk, node_at(intent, "way_out.intent"));
    }
}

/* The blocks cannot show which of several equal calls ran twice, and the refund is the same. */
static void name_equal_bills(Operator *clerk, const Request *request) {
    FOR_EACH (bill, clerk->business.bills)
        bill->excess_is_named |= bill->request.amount == request->amount &&
                                 bill->request.payee.owner == request->payee.owner &&
                                 bill->request.payee.subaccount == request->payee.subaccount;
}

static void act_on_finding(Operator *clerk, const Node *finding) {
    const Node *intents = node_field(finding, "intents");
    bool is_repeat = says(finding, "kind", "executed_twice");
    if (is_repeat || says(finding, "kind", "paid_twice")) {
        const Node *id = intents->first;
        while (!is_repeat && id->next &&
               (try_named(clerk, id)->is_refunded || id == intents->first))
            id = id->next;
        Try *try = try_named(clerk, id);
        bill_of(clerk, try)->excess_is_named = true;
        if (strstr(text_at(finding, "message"), "or an equal call"))
            name_equal_bills(clerk, &try->request);
        if (!try->is_refunded && take_up(clerk, try))
            business_refund(&clerk->business, number_at(id, ""),
                            is_repeat ? number_at(finding, "overpaid") / try->request.amount : 1);
    } else if (says(finding, "kind", "possibly_paid_twice") ||
               says(finding, "kind", "key_conflict") ||
               says(finding, "kind", "journal_contradiction")) {
        FOR_CHILDREN (id, intents)
            correct(clerk, id);
    }
}

/* Returns the report's exit code, or 1 if it had something sent. */
static int play_round(Operator *clerk) {
    Business *business = &clerk->business;
    size_t tries = business->tries.count;
    write_file("a/blocks", log_records(&business->ledger.log, 0, business->ledger.log.count, 0));
    write_tip("a/tip", model_tip(&business->ledger, business->now));
    business_write_journal(business, "j");
    Run run = audit(TEXT("reconcile a --journal j --settlements log %s", clerk->options));
    cr_assert(run.json, "business %zu: %s", clerk->number, run.err);
    clerk->is_touched = arena_array(&test_arena, business->bills.count, sizeof(bool));
    clerk->decisions.size = 0;
    FOR_CHILDREN (intent, node_at(run.json, "intents"))
        check_truth(clerk, intent, try_named(clerk, node_field(intent, "id")));
    FOR_CHILDREN (finding, node_at(run.json, "findings"))
        if (says(finding, "resolved", "false"))
            act_on_finding(clerk, finding);
    FOR_CHILDREN (intent, node_at(run.json, "intents"))
        act_on_intent(clerk, intent);
    write_file("decisions",
               bytes_of_text(TEXT("intent,outcome,block\n%s", buffer_text(&clerk->decisions))));
    Run settled = clerk->decisions.size ? audit(TEXT("settle --archive a --journal j --settlements "
                                                     "log --decisions decisions --reason known %s",
                                                     clerk->options))
                                        : (Run){0};
    cr_assert_eq(settled.code, 0, "business %zu: %s", clerk->number, settled.err);
    return run.code || business->tries.count > tries;
}

static void check_business(size_t number, size_t size) {
    static const char *const declarations[HABIT_COUNT] = {"", "", "--send-lifetime 10m",
                                                          "--send-lifetime 10m --unique-memos",
                                                          "--send-lifetime 10m --complete"};
    const Dialect *const ledgers[] = {&dialects[0], &dialects[dialect_count - 1], &dialects[1],
                                      &dialects[2]};
    Operator clerk = {{number, (Habit)(number % HABIT_COUNT),
                       .ledger.dialect = ledgers[number / HABIT_COUNT % COUNT_OF(ledgers)]},
                      .number = number};
    Business *business = &clerk.business;
    clerk.options = TEXT("--profile %s %s %s", business->ledger.dialect->profile,
                         business->ledger.dialect->has_minter ? "--minting-account $F" : "",
                         declarations[business->habit]);
    write_file("log", BYTES(""));
    business_live(business, size);
    for (size_t round = 0; play_round(&clerk); round++) {
        cr_assert_lt(
            round, MOST_ROUNDS, "business %zu never comes to an end: %s", number,
            shell("icrc3-audit reconcile a --journal j --settlements log --root-key "
                  "root.der %s | grep -EA9 ': open$|^To decide:|^Waiting:|^Done, but' | head -60",
                  expand(clerk.options))
                .out);
        business_wait(business, MODEL_DAY + 3600);
    }
    FOR_EACH (bill, business->bills) {
        cr_assert(bill->executions == 1 || (bill->executions && bill->excess_is_named),
                  "business %zu: payment %td was made %zu times", number,
                  bill - business->bills.items, bill->executions);
        tallies[business->habit].payments++;
        tallies[business->habit].asked += bill->was_asked_about;
        tallies[business->habit].overpaid += bill->executions > 1;
    }
    buffer_free(&clerk.decisions);
    business_free(business);
}

Test(simulation, each_payment_is_made_once_or_its_excess_is_named) {
    static const char *const habits[] = {"exact", "slips", "unstamped", "unique memos", "complete"};
    const char *given = getenv("ICRC3_SIMULATED_PAYMENTS");
    size_t wanted = given ? strtoull(given, NULL, 10) : 2000;
    size_t size = min_size(wanted / (2 * (size_t)HABIT_COUNT), LARGEST_BUSINESS);
    const char *seed = getenv("ICRC3_FIRST_SEED");
    size_t number = seed ? strtoull(seed, NULL, 10) : 0;
    enter_scratch();
    for (ArenaMark start = test_arena.top; wanted >= size;
         wanted -= size, arena_rewind(&test_arena, start))
        check_business(number++, size);
    for (Habit habit = 0; habit < HABIT_COUNT; habit++) {
        cr_expect(tallies[habit].resent && tallies[habit].overpaid, "%s: nothing went wrong",
                  habits[habit]);
        if (given)
            printf("%s: %zu payments, %zu asked about, %zu sent again, %zu overpaid\n",
                   habits[habit], tallies[habit].payments, tallies[habit].asked,
                   tallies[habit].resent, tallies[habit].overpaid);
    }
    cr_expect_leq(100 * tallies[HABIT_EXACT].asked, tallies[HABIT_EXACT].payments);
    fflush(stdout);
}
