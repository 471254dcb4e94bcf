#include "audit/assumptions.h"

#include <inttypes.h>

static void assume(Report *report, const char *sentence) {
    if (!LIST_PUSH(report->assumptions, sentence))
        report->arena.failed = true;
}

#define ASSUME(report, ...) assume(report, arena_printf(&(report)->arena, __VA_ARGS__))

static void list_trust(Report *report) {
    const Settings *settings = &report->settings;
    HashText fingerprint = hash_text(&settings->root.fingerprint);
    if (settings->uncertified)
        assume(report, "The archive is uncertified: its highest block is taken for the tip, and "
                       "nothing shows that the network ever held these blocks.");
    else if (settings->root.is_mainnet)
        assume(report, "The root key is mainnet's.");
    else
        ASSUME(report,
               "The root key given is the network's. It is not mainnet's; its SHA-256 is %s.",
               fingerprint.text);
    if (report->ledgers.count)
        assume(report, "The ledger certifies each block as it adds it, and its controllers have "
                       "not reinstalled or restored it.");
}

static void list_rules(Report *report, const Ledger *ledger) {
    const Rules *rules = &ledger->rules;
    TimeText window = duration_text(rules->window.value);
    TimeText margin = duration_text(rules->margin);
    PrincipalText name = principal_text(&ledger->canister);
    const char *whose =
        report->ledgers.count > 1 ? arena_printf(&report->arena, ", for %s", name.text) : "";
    ASSUME(report, "Profile %s%s: the ledger %s.", rules->profile->name, whose,
           rules->profile->is_named ? "records each call's stamp and subaccounts"
                                    : "may leave stamps and subaccounts out of its blocks");
    if (HAS(rules->window))
        ASSUME(report, "Window %s%s: no call executes later than that after its stamp.",
               window.text, whose);
    else
        ASSUME(report, "No window is known%s, so time alone closes no call.", whose);
    ASSUME(report, "Margin %s%s: that covers clock error and executions still under way.",
           margin.text, whose);
}

static void list_ledger_info(Report *report, const Ledger *ledger) {
    const LedgerInfo *info = &ledger->archive.info;
    AccountText minting = account_text(&ledger->rules.minting_account.value);
    bool given = ledger->minting_account_was_given;
    if (HAS(ledger->rules.minting_account))
        ASSUME(report, "The minting account is %s, as %s%s says.", minting.text,
               given ? "" : "the uncertified ", given ? "the user" : info->path);
    else if (given)
        ASSUME(report, "The %s profile has no minting account, so --minting-account is not used.",
               ledger->rules.profile->name);
    if (info->has_decimals || info->symbol)
        ASSUME(report, "The token's symbol and decimals are as the uncertified %s says.",
               info->path);
}

static void list_journal(Report *report) {
    const Journal *journal = &report->journal;
    if (journal->title_lines)
        ASSUME(report, "Titles and totals in %s hold no call (lines skipped: %" PRIu64 ").",
               journal->path, journal->title_lines);
    if (!journal->intents.count)
        ASSUME(report, "%s holds no call at all, and is meant to be empty.", journal->path);
    if (journal->is_windows_1252)
        ASSUME(report, "%s is not UTF-8, so it is Windows-1252.", journal->path);
}

static void list_floors(Report *report) {
    Buffer floors = {0};
    size_t count = 0;
    FOR_EACH (judgement, report->judgements)
        if (judgement->verdict.relies_on_floor && count++ < LIMIT_LISTED_PER_KIND)
            buffer_printf(&floors, "%s%s (floor %" PRIu64 ")", count > 1 ? ", " : "",
                          judgement->intent->id, judgement->intent->floor);
    if (count > LIMIT_LISTED_PER_KIND)
        buffer_printf(&floors, " and %zu more, marked relies_on_floor in the JSON report",
                      count - LIMIT_LISTED_PER_KIND);
    const char *listed = arena_adopt(&report->arena, &floors);
    if (count)
        ASSUME(report, "These calls were first sent no earlier than their floor says: %s.", listed);
}

bool assumptions_list(Report *report, Error *error) {
    list_trust(report);
    if (report->reconciled && report->ledgers.count) {
        FOR_EACH (ledger, report->ledgers) {
            list_rules(report, ledger);
            list_ledger_info(report, ledger);
        }
        assume(report, "The ledger logs the payee that it was given, and the journal holds the "
                       "calls as they were sent.");
        list_journal(report);
        list_floors(report);
    }
    if (report->books) {
        const Rules *rules = &report->ledgers.items[0].rules;
        TimeText window = duration_text(rules_window_or_default(rules));
        ASSUME(report,
               "Profile %s: every movement and fee is in the log, and the ledger deduplicates for "
               "%s%s.",
               rules->profile->name, window.text,
               HAS(rules->window) ? "" : "; no window is known, so no stamp is judged too old");
        list_ledger_info(report, &report->ledgers.items[0]);
    }
    return !report->arena.failed || FAIL_MEMORY(error);
}
