/* What a result takes on trust, in sentences. */
#include "audit/proof/recognition.h"
#include "audit/request/result.h"
#include "decoders/value/text.h"

#define ASSUME(result, ...) LIST_PUSH((result)->assumptions, lasting_printf(__VA_ARGS__))

void assume_trust(Result *result) {
    const Settings *settings = &result->settings;
    if (settings->uncertified)
        ASSUME(result, "The archive is uncertified: its highest block is taken for the tip, and "
                       "nothing shows that the network ever held these blocks.");
    else if (settings->root.is_mainnet)
        ASSUME(result, "The root key is mainnet's.");
    else
        ASSUME(result,
               "The root key given is the network's. It is not mainnet's; its SHA-256 is %s.",
               hash_text(&settings->root.fingerprint).text);
    if (result->ledgers.count)
        ASSUME(result, "The ledger certifies each block as it adds it, and its controllers have "
                       "not reinstalled or restored it.");
}

static const char *for_which(const Result *result, const Ledger *ledger) {
    return result->ledgers.count > 1
               ? lasting_printf(", for %s", principal_text(&ledger->canister).text)
               : "";
}

static void list_rules(Result *result, const Ledger *ledger) {
    const Rules *rules = &ledger->rules;
    const char *whose = for_which(result, ledger);
    ASSUME(result, "Profile %s%s: the ledger %s.", rules->profile->name, whose,
           rules->records_stamps ? "records each call's stamp and subaccounts"
                                 : "may leave stamps and subaccounts out of its blocks");
    if (HAS(rules->send_lifetime))
        ASSUME(result,
               "Send lifetime %s%s: no send can execute later than that after it was answered, "
               "given up or sent.",
               duration_text(rules->send_lifetime.value).text, whose);
    if (HAS(rules->window))
        ASSUME(result, "Window %s%s: no call executes later than that after its stamp.",
               duration_text(rules->window.value).text, whose);
    else
        ASSUME(result, "No window is known%s, so time alone closes no call.", whose);
    ASSUME(result, "Margin %s%s: that covers clock error and executions still under way.",
           duration_text(rules->margin).text, whose);
}

static void list_ledger_info(Result *result, const Ledger *ledger) {
    const LedgerInfo *info = &ledger->archive.info;
    bool given = ledger->minting_account_was_given;
    if (ledger_has_known_minter(ledger))
        ASSUME(result, "The minting account is %s, as DFINITY's sources say of %s.",
               account_text(&ledger->rules.minting_account.value).text, ledger->known->symbol);
    else if (HAS(ledger->rules.minting_account))
        ASSUME(result, "The minting account is %s, as %s%s says.",
               account_text(&ledger->rules.minting_account.value).text,
               given ? "" : "the uncertified ", given ? "the user" : info->path);
    else if (given)
        ASSUME(result, "The %s profile has no minting account, so --minting-account is not used.",
               ledger->rules.profile->name);
    if (ledger->known)
        ASSUME(result, "%s is %s, with %u decimals, as DFINITY's sources say.", ledger->known->id,
               ledger->known->symbol, ledger->known->decimals);
    else if (info->has_decimals || info->symbol)
        ASSUME(result, "The token's symbol and decimals are as the uncertified %s says.",
               info->path);
}

static void list_journal(Result *result, const Journal *journal) {
    if (journal->title_lines)
        ASSUME(result, "Titles and totals in %s hold no call (lines skipped: %" PRIu64 ").",
               journal->path, journal->title_lines);
    if (journal->unmatched.count)
        ASSUME(result, "What --pattern does not match in %s is no call, and changes none: %s.",
               journal->path, unmatched_in_words(&journal->unmatched));
    if (journal->torn.line)
        ASSUME(result, "Nothing but its torn last line, line %" PRIu64 ", is missing from %s.",
               journal->torn.line, journal->path);
    if (!journal->intents.count)
        ASSUME(result, "%s holds no call at all, and is meant to be empty.", journal->path);
    if (journal->is_windows_1252)
        ASSUME(result, "%s is not UTF-8, so it is Windows-1252.", journal->path);
}

static void list_floors(Result *result, const Reconciliation *all) {
    Buffer floors = {0};
    size_t count = 0;
    FOR_EACH (call, all->calls)
        if (call->verdict.relies_on_floor && count++ < LIMIT_LISTED_PER_KIND)
            buffer_printf(&floors, "%s%s (floor %" PRIu64 ")", count > 1 ? ", " : "",
                          call->intent->id, call->intent->floor);
    if (count > LIMIT_LISTED_PER_KIND)
        buffer_printf(&floors, " and %zu more, marked relies_on_floor in the JSON report",
                      count - LIMIT_LISTED_PER_KIND);
    const char *listed = arena_adopt(lasting(), &floors);
    if (count)
        ASSUME(result, "These calls were first sent no earlier than their floor says: %s.", listed);
}

static void list_journal_traits(Result *result, const LedgerFacts *ledger) {
    const Ledger *archive = ledger->archive;
    ASSUME(result, "Look-back %s%s: no payment was made longer than that before its call.",
           duration_text(archive->rules.look_back).text, for_which(result, archive));
    if (ledger->is_shown_complete)
        ASSUME(result,
               "The journal is shown complete%s: it explains 99 in 100 or more of the blocks that "
               "its callers made in its period, so it is judged as under --complete.",
               for_which(result, archive));
}

void assume_for_verdicts(Result *result, const Reconciliation *calls) {
    for (const LedgerFacts *ledger = calls->of_ledgers; ledger->archive; ledger++) {
        list_rules(result, ledger->archive);
        list_ledger_info(result, ledger->archive);
        list_journal_traits(result, ledger);
    }
    if (result->settings.has_unique_memos)
        ASSUME(result, "Each payment has a memo of its own, which every attempt at it repeats.");
    if (result->settings.is_complete)
        ASSUME(result, "The journal has every send of every call that its callers made.");
    ASSUME(result, "The ledger logs the payee that it was given, and the journal holds the calls "
                   "as they were sent.");
    list_journal(result, &calls->input->journal);
    list_floors(result, calls);
}

void assume_for_replay(Result *result) {
    const Rules *rules = &result->ledgers.items[0].rules;
    ASSUME(
        result,
        "Profile %s: every movement and fee is in the log, and the ledger deduplicates for %s%s.",
        rules->profile->name, duration_text(rules_window_or_default(rules)).text,
        HAS(rules->window) ? "" : "; no window is known, so no stamp is judged too old");
    list_ledger_info(result, &result->ledgers.items[0]);
}

void assume_skipped(Result *result, const Skipped *skipped) {
    Buffer tokens = {0};
    FOR_EACH (name, skipped->other_tokens)
        buffer_printf(&tokens, "%s%s", tokens.size ? ", " : "", *name);
    if (skipped->titles)
        ASSUME(result, "Titles and remarks in %s hold nothing to check (lines skipped: %zu).",
               skipped->path, skipped->titles);
    if (skipped->unmatched.count)
        ASSUME(result, "What --pattern does not match in %s books nothing: %s.", skipped->path,
               unmatched_in_words(&skipped->unmatched));
    if (skipped->other_rows)
        ASSUME(result, "%zu row%s of %s went UNCHECKED, since no archive was given of %s.",
               skipped->other_rows, plural(skipped->other_rows), skipped->path,
               buffer_text(&tokens));
}

void assume_for_parties(Result *result) {
    FOR_EACH (ledger, result->ledgers)
        list_ledger_info(result, ledger);
}

void assume_register(Result *result) {
    const Register *names = &result->settings.mapping.names;
    size_t ours = 0;
    FOR_EACH (name, names->names)
        ours += (*name)->is_ours;
    if (names->says_whose)
        ASSUME(result, "The company owns what %s calls ours: %zu of its %zu names.", names->path,
               ours, names->names.count);
    else
        ASSUME(result, "All that %s names is the company's, since it has no column ours.",
               names->path);
    FOR_EACH (column, names->ignored_columns)
        ASSUME(result,
               "The column \"%s\" of %s was not read, and does not say whose an account is.",
               *column, names->path);
}

void assume_for_company(Result *result, const Company *company) {
    PrincipalText name = principal_text(&company->ledger->canister);
    ASSUME(result, "Profile %s, for %s: every movement and fee is in the log.",
           company->ledger->rules.profile->name, name.text);
    if (!company->assumes_opening)
        return;
    ASSUME(result,
           "The opening balances on %s are as %s says, and an account that it lacks held nothing. "
           "Without block 0, neither they nor allowances are checked.",
           name.text, company->opening->skipped.path);
    ASSUME(result,
           "On %s, no fee went to the company through a collector that was named before the "
           "archive starts%s.",
           name.text,
           company->unknown_collectors ? lasting_printf(" (%" PRIu64 " blocks point to such a one)",
                                                        company->unknown_collectors)
                                       : "");
}
