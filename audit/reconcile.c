#include "audit/assumptions.h"
#include "audit/journal/journal_file.h"
#include "audit/match/action.h"
#include "audit/match/payments.h"
#include "audit/run.h"

/* Rule 1. Returns the ledger in which to look for the call, or NULL. */
static Ledger *ledger_to_search(Report *report, Judgement *judgement) {
    const Intent *intent = judgement->intent;
    if (intent->fault) {
        judgement->verdict = verdict_unsearchable(intent->fault, "Correct the journal's entry.");
        return NULL;
    }
    Ledger *ledger = ledgers_find(&report->ledgers, &intent->ledger);
    judgement->ledger = ledger;
    if (call_is_unsearchable(&intent->call, &judgement->verdict))
        return NULL;
    if (!ledger) {
        PrincipalText name = principal_text(&intent->ledger);
        judgement->verdict = verdict_unsearchable(
            arena_printf(&report->arena, "no archive of its ledger, %s, was given", name.text),
            report->ledgers.items[0].has_canister ? "Add an archive of that ledger."
                                                  : "Name the archive's ledger with --ledger.");
    }
    return ledger;
}

static bool start_searches(Report *report, Error *error) {
    Judgements *judgements = &report->judgements;
    judgements->items =
        arena_array(&report->arena, report->journal.intents.count, sizeof *judgements->items);
    if (!judgements->items)
        return FAIL_MEMORY(error);
    FOR_EACH (intent, report->journal.intents) {
        Judgement *judgement = &judgements->items[judgements->count++];
        judgement->intent = intent;
        Ledger *ledger = ledger_to_search(report, judgement);
        Search search = {.call = &intent->call, .floor = intent->floor, .owner = judgement};
        if (ledger && !matcher_add(&ledger->matcher, search, error))
            return false;
    }
    return payments_link(&report->journal, judgements, error);
}

static bool judge_ledger(Report *report, Ledger *ledger, Error *error) {
    if (!ledger_prove(ledger, &report->settings, &(BlockConsumer){matcher_take, &ledger->matcher},
                      error))
        return false;
    const History *history = &ledger->proof.history;
    FOR_EACH (search, ledger->matcher.searches) {
        Judgement *judgement = search->owner;
        Delivery delivery = delivery_of(judgement->intent, &ledger->rules, history);
        judgement->search = search;
        judgement->verdict =
            verdict_of(&ledger->matcher, search, &delivery, history, &report->arena);
    }
    return true;
}

static Summary summarise(const Judgements *judgements) {
    Summary summary = {0};
    FOR_EACH (judgement, *judgements) {
        Status status = judgement->verdict.status;
        summary.found += status == STATUS_FOUND;
        summary.absent += status == STATUS_ABSENT;
        summary.ambiguous += status_is_ambiguous(status);
        summary.need_profile += judgement->verdict.needs_profile;
    }
    return summary;
}

static bool find_decimals(const void *ledgers, const Principal *canister, unsigned *decimals) {
    const Ledger *ledger = ledgers_find(ledgers, canister);
    *decimals = ledger ? ledger->archive.info.decimals : 0;
    return ledger && ledger->archive.info.has_decimals;
}

bool run_reconcile(const icrc3_options *options, Report *report, Error *error) {
    const Settings *settings = &report->settings;
    report->reconciled = true;
    if (!run_open(options, report, error))
        return false;
    JournalContext context = {settings->has_ledger ? &settings->ledger : NULL, find_decimals,
                              &report->ledgers};
    if (!journal_read(options->journal, &context, &report->journal, error) ||
        !start_searches(report, error))
        return false;
    FOR_EACH (ledger, report->ledgers)
        if (!judge_ledger(report, ledger, error))
            return false;
    actions_decide(&report->judgements, settings->uncertified, &report->arena);
    report->summary = summarise(&report->judgements);
    return assumptions_list(report, error);
}
