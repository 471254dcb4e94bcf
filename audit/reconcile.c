#include "audit/reconcile.h"

#include "audit/assumptions.h"
#include "audit/findings/unjournaled.h"
#include "audit/journal/journal_file.h"
#include "audit/match/action.h"
#include "audit/match/payments.h"
#include "audit/run.h"
#include "audit/settlement/standing.h"

/* One ledger's consumers. */
typedef struct {
    Ledger *ledger;
    Unjournaled *unjournaled; /* or NULL */
} Watchers;

static bool find_decimals(const void *ledgers, const Principal *canister, unsigned *decimals) {
    const Ledger *ledger = ledgers_find(ledgers, canister);
    *decimals = ledger ? ledger->archive.info.decimals : 0;
    return ledger && ledger->archive.info.has_decimals;
}

static bool read_inputs(const icrc3_options *options, bool will_write, Report *report,
                        Error *error) {
    const Settings *settings = &report->settings;
    Judgements *judgements = &report->judgements;
    if (!(options->archive_count ? run_open(options, report, error)
                                 : settings_read(options, &report->settings, error)))
        return false;
    JournalContext context = {settings->has_ledger ? &settings->ledger : NULL, find_decimals,
                              &report->ledgers};
    if (!journal_read(options->journal, &context, &report->journal, error) ||
        (options->settlements &&
         !settlement_log_open(options->settlements, will_write, &report->log, error)))
        return false;
    judgements->items =
        arena_array(&report->arena, report->journal.intents.count, sizeof *judgements->items);
    if (!judgements->items)
        return FAIL_MEMORY(error);
    FOR_EACH (intent, report->journal.intents)
        judgements->items[judgements->count++].intent = intent;
    return payments_link(&report->journal, judgements, error) && settlements_bind(report, error);
}

/* Rule 1: whether the call can be looked for. */
static bool is_searchable(Report *report, Judgement *judgement) {
    const Intent *intent = judgement->intent;
    if (intent->fault) {
        judgement->verdict = verdict_unsearchable(intent->fault, "Correct the journal's entry.");
    } else if (!call_is_unsearchable(&intent->call, &judgement->verdict)) {
        if (judgement->ledger)
            return true;
        PrincipalText name = principal_text(&intent->ledger);
        bool is_nameless = report->ledgers.count && !report->ledgers.items[0].has_canister;
        judgement->verdict = verdict_unsearchable(
            arena_printf(&report->arena, "no archive of its ledger, %s, was given", name.text),
            is_nameless ? "Name the archive's ledger with --ledger."
                        : "Add an archive of that ledger.");
    }
    return false;
}

static bool start_search(Report *report, Judgement *judgement, Error *error) {
    const Intent *intent = judgement->intent;
    Ledger *ledger = ledgers_find(&report->ledgers, &intent->ledger);
    Search search = {.call = &intent->call, .floor = intent->floor, .owner = judgement};
    size_t records = 0;
    judgement->ledger = ledger;
    for (const SettlementRecord *record = judgement->records; record; record = record->next)
        records++;
    uint64_t *ruled_out = arena_array(&report->arena, records, sizeof *ruled_out);
    if (!ruled_out)
        return FAIL_MEMORY(error);
    search.ruled_out = ruled_out;
    for (const SettlementRecord *record = judgement->records; record && ledger;
         record = record->next) {
        if (record->ruling == RULING_NOT_ORIGINAL)
            ruled_out[search.ruled_out_count++] = record->block;
        else if (record->block != NO_BLOCK &&
                 !watch_add(&ledger->watch, record->block, true, error))
            return false;
    }
    return !is_searchable(report, judgement) || matcher_add(&ledger->matcher, search, error);
}

static bool take_block(void *context, const Block *block, ChainPlace place, Error *error) {
    const Watchers *watchers = context;
    Ledger *ledger = watchers->ledger;
    const Matcher *matcher = &ledger->matcher;
    if (!matcher_take(&ledger->matcher, block, place, error))
        return false;
    WatchedBlock *watched = watch_find(&ledger->watch, block->id);
    if (watched && matcher->claimants.count)
        watched->original_of = matcher->searches.items[matcher->claimants.items[0]].owner;
    return (!watched || block_keep(block, &ledger->watch.arena, &watched->block, error)) &&
           (!watchers->unjournaled || matcher->claimants.count ||
            unjournaled_take(watchers->unjournaled, block, error));
}

static bool judge_ledger(Report *report, Watchers watchers, uint64_t watched, Error *error) {
    Ledger *ledger = watchers.ledger;
    if ((watched != NO_BLOCK && !watch_add(&ledger->watch, watched, false, error)) ||
        (watchers.unjournaled &&
         !unjournaled_start(watchers.unjournaled, ledger, &report->judgements, error)) ||
        !ledger_prove(ledger, &report->settings, &(BlockConsumer){take_block, &watchers}, error))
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

static bool judge_all(Report *report, Unjournaled *unjournaled, uint64_t watched, Error *error) {
    FOR_EACH (judgement, report->judgements)
        if (!start_search(report, judgement, error))
            return false;
    for (size_t i = 0; i < report->ledgers.count; i++)
        if (!judge_ledger(
                report, (Watchers){&report->ledgers.items[i], unjournaled ? &unjournaled[i] : NULL},
                watched, error))
            return false;
    FOR_EACH (judgement, report->judgements)
        if (!judgement->search)
            judgement->verdict.can_still_land = unsearched_call_may_land(
                judgement->intent, judgement->ledger ? &judgement->ledger->rules : NULL,
                judgement->ledger ? &judgement->ledger->proof.history : NULL);
    settlements_apply(report);
    for (size_t i = 0; unjournaled && i < report->ledgers.count; i++)
        unjournaled_report(&unjournaled[i], &report->judgements, &report->findings);
    return true;
}

bool reconcile_all(const icrc3_options *options, bool will_write, uint64_t watched, Report *report,
                   Error *error) {
    if (!read_inputs(options, will_write, report, error))
        return false;
    size_t count = options->complete ? report->ledgers.count : 0;
    Unjournaled *unjournaled = arena_array(&report->arena, count, sizeof *unjournaled);
    if (!unjournaled)
        return FAIL_MEMORY(error);
    bool ok = judge_all(report, count ? unjournaled : NULL, watched, error);
    while (count)
        unjournaled_free(&unjournaled[--count]);
    return ok && (!report->arena.failed || FAIL_MEMORY(error));
}

static Summary summarise(const Judgements *judgements) {
    Summary summary = {0};
    FOR_EACH (judgement, *judgements) {
        Status status = judgement->verdict.status;
        bool is_open = status_is_ambiguous(status) && !judgement_is_settled(judgement);
        summary.found += status == STATUS_FOUND;
        summary.absent += status == STATUS_ABSENT;
        summary.ambiguous += is_open;
        summary.settled += status_is_ambiguous(status) && !is_open;
        summary.need_profile += is_open && judgement->verdict.needs_profile;
    }
    return summary;
}

static bool conclude(Report *report, Error *error) {
    Judgements *judgements = &report->judgements;
    Findings *findings = &report->findings;
    find_double_payments(judgements, findings);
    find_shared_blocks(judgements, findings);
    find_possible_repeats(judgements, findings);
    find_journal_contradictions(judgements, findings);
    findings_sort(findings);
    const char *general_doubt = report->settings.uncertified
                                    ? "the archive is uncertified; add its tip certificate"
                                : report->log.problems.count ? "the settlement log fails its check"
                                                             : NULL;
    actions_decide(judgements, general_doubt, &report->arena);
    report->summary = summarise(judgements);
    report->reconciled = true;
    return (!findings->arena.failed || FAIL_MEMORY(error)) && assumptions_list(report, error);
}

bool run_reconcile(const icrc3_options *options, TimeField record_at, Report *report,
                   Error *error) {
    bool outrun = false;
    if (!options->archive_count)
        return FAIL(error, "no archive is given");
    do {
        report_free(report);
        if (!reconcile_all(options, HAS(record_at), NO_BLOCK, report, error) ||
            !conclude(report, error) ||
            (HAS(record_at) && !settlements_record_proofs(report, record_at.value, &outrun, error)))
            return false;
    } while (outrun);
    return true;
}
