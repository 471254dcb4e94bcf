#include "audit/wording/advice.h"

#include "audit/proof/period.h"

/* A sentence that has %s has the other intent's id there. One that is NULL needs more than that. */
static const struct {
    Way way;
    const char *why;
} doubts[DOUBT_KINDS] = {
    [DOUBT_BLOCK_SHARED] = {WAY_UNPAID,
                            "its block is another payment's too; give them one key if they are one "
                            "payment, or else settle each that goes without as failed"},
    [DOUBT_ATTEMPT_SHARES_BLOCK] = {WAY_INTENT, "the block of %s, another attempt at this payment, "
                                                "is another payment's too"},
    [DOUBT_PAID_AGAIN] = {WAY_BLOCKS, NULL},
    [DOUBT_UNDER_WAY] = {WAY_ARCHIVE,
                         "its burn is too recent to show that no refund followed; export again"},
    [DOUBT_ROW_SAYS_FAILURE] =
        {WAY_JOURNAL, "it burned, but its row or a line of the log says that it failed, so it may "
                      "not have delivered; give the ledger's own answer as its outcome, or, if its "
                      "word says nothing of that, --means WORD=unknown"},
    [DOUBT_REIMBURSED_AND_RETRIED] =
        {WAY_JOURNAL, "it was paid back, and no delivery of its retry %s is shown; if it is still "
                      "owed, close its finding with settle --accept, which lets that retry get "
                      "resend; if not, take the retry out of the journal first"},
    [DOUBT_ATTEMPT_REIMBURSED] =
        {WAY_INTENT, "%s, another attempt at this payment, was paid back; if the payment is still "
                     "owed, close its finding with settle --accept, and this call can get resend"},
    [DOUBT_DELIVERY_FAILED] = {WAY_JOURNAL,
                               "the ledger answered that it did not deliver; if it is still owed, "
                               "that takes a new attempt under the same key"},
    [DOUBT_REIMBURSED] =
        {WAY_JOURNAL, "a refund may be for it, and then it did not deliver; if you find that it "
                      "is still owed, that takes a new attempt under the same key; if not, "
                      "close its finding with settle --accept"},
    [DOUBT_ATTEMPT_UNDELIVERED] =
        {WAY_INTENT, "%s, another attempt at this payment, executed, but may not have delivered"},
    [DOUBT_ATTEMPT_UNDONE] =
        {WAY_KEY, "%s, another attempt at this payment, executed, but may have been "
                  "undone; if it was, and is owed anew, give this call a key of its own"},
    [DOUBT_ATTEMPT_OPEN] = {WAY_INTENT, "%s, another attempt at this payment, "},
    [DOUBT_NOT_LATEST] = {WAY_INTENT, "the payment is decided at its latest attempt, %s"},
    [DOUBT_ATTEMPT_IN_DOUBT] = {WAY_INTENT,
                                "as to %s, another attempt at this payment, a doubt remains"},
    [DOUBT_BLOCK_RESEMBLES] = {WAY_BLOCKS, NULL},
    [DOUBT_INTENT_RESEMBLES] = {WAY_KEY, "%s may be another attempt at this payment; give the two "
                                         "one key if it is, and each its own if not"},
    [DOUBT_ELEMENT_RESEMBLES] =
        {WAY_KEY,
         "%s may be another attempt at this payment, whatever the key of a batch says; if it is, "
         "journal the retry under the first batch's key, or a single transfer under its element's; "
         "if not, rule out its block with settle --not-original, once it has one"},
    [DOUBT_INTENT_PAID_THE_MEMO] = {WAY_BLOCKS,
                                    "%s paid this payee under this memo; give the two one key if "
                                    "they are one payment, and if not, say so with settle"},
    [DOUBT_INTENT_HAS_THE_MEMO] = {WAY_INTENT,
                                   "%s has this payee and this memo, so it is decided first; give "
                                   "the two one key if they are one payment"},
    [DOUBT_KEY_CLASHES] =
        {WAY_KEY, "%s has the same key, but another ledger, party, amount or memo; if they are "
                  "different payments, give each a key of its own, and if they are one, "
                  "keep only the attempt that says what is owed, or that paid"},
    [DOUBT_KEY_USED_AGAIN] =
        {WAY_KEY, "%s had paid when its key was used again; if this is another payment, "
                  "give it a key of its own, and if it was a needless retry, take it out"},
    [DOUBT_ATTEMPT_FAULTY] = {WAY_JOURNAL,
                              "%s, an attempt at this payment, cannot be read; correct its entry"},
    [DOUBT_REFUND_IN_PART] = {WAY_KEY, "%s brought back only a part; if this is a further part, "
                                       "give it a key of its own"},
    [DOUBT_UNDONE_THOUGH_UNPAID] = {WAY_JOURNAL, "it never executed, yet %s, sent to undo it, may "
                                                 "have; check what that recovers"},
    [DOUBT_REFUND_MISDIRECTED] = {WAY_JOURNAL, "it does not go back the way that the payment came; "
                                               "correct it, or what it recovers"},
    [DOUBT_UNDOES_NO_INTENT] = {WAY_JOURNAL, "what it undoes is not in the journal; add that"},
    [DOUBT_UNDOES_OPEN] = {WAY_INTENT, "%s, which it would undo, "},
    [DOUBT_UNDOES_UNPAID] = {WAY_JOURNAL, "%s never executed, so there is nothing to undo; take "
                                          "this call out of the journal"},
    [DOUBT_UNDOES_DOUBTED] = {WAY_INTENT, "%s is in doubt, so there may be nothing to undo"},
    [DOUBT_REFUND_OPEN] = {WAY_INTENT, "%s, which undoes the same call, "},
    [DOUBT_REFUND_EXCEEDS] = {WAY_KEY, "with %s, more would come back than was paid; if the two "
                                       "are one refund, give them one key"},
    [DOUBT_REFUND_TOO_LARGE] = {WAY_JOURNAL, "it would bring back more than %s paid; correct its "
                                             "amount, or what it recovers"},
    [DOUBT_WORD_UNEXPLAINED] = {WAY_JOURNAL, NULL},
    [DOUBT_STATUS_IGNORED] = {WAY_JOURNAL, NULL},
    [DOUBT_NO_ATTEMPTS] =
        {WAY_JOURNAL, "it has 0 attempts, which means that it was never sent, but its word or "
                      "other rows say otherwise; if that column counts retries, do not read it "
                      "as attempts"},
    [DOUBT_CALLED_OFF] =
        {WAY_JOURNAL,
         "its row, or a line of the log with its id, says that it was called off or seen to; if it "
         "is still owed, correct its entry"},
    [DOUBT_ENTRY_FAULTY] = {WAY_JOURNAL, "its entry cannot be read; correct that"},
    [DOUBT_RECORD_CONTRADICTED] = {WAY_OUTCOME, "a settlement of it is contradicted; correct that "
                                                "with settle --supersede"},
    [DOUBT_ENTRY_DISAGREES] =
        {WAY_JOURNAL, "it says that it was paid, and the proven history disagrees; correct "
                      "its entry or how that is read, or say with settle what happened"},
    [DOUBT_ANSWER_CONTRADICTED] =
        {WAY_JOURNAL, "the journal disagrees with the proven history; correct its entry"},
    [DOUBT_COLUMN_MISREAD] = {WAY_JOURNAL, NULL},
    [DOUBT_LINE_TORN] = {WAY_JOURNAL,
                         "the journal's last line is cut short, and may be a further attempt at "
                         "this payment; start its writer again, or complete or remove that line"},
    [DOUBT_JOURNAL_DISAGREES] = {WAY_INTENT, "%s says that it was paid, and the proven history "
                                             "disagrees, so this entry may be misread too"},
    [DOUBT_GAS_BURNED] = {WAY_OUTCOME,
                          "the minter burned gas for it and has not given that back, so it may "
                          "have withdrawn another token, or after this export; check its ledger, "
                          "ask the minter, and settle it"},
    [DOUBT_OTHER_LEDGER] = {WAY_JOURNAL, NULL},
    [DOUBT_PAYER_UNKNOWN] =
        {WAY_ARCHIVE, "only an option names its ledger, and its payer is in no block of this "
                      "archive; check the token and the caller, then give an archive that "
                      "starts earlier, or the ledger in the entry itself"},
    [DOUBT_NO_ARCHIVE] = {WAY_ARCHIVE, "no archive of its ledger was given; add one"},
    [DOUBT_UNVERIFIED] = {WAY_ARCHIVE, NULL},
    [DOUBT_STARTS_LATE] = {WAY_ARCHIVE, NULL},
    [DOUBT_OUT_OF_DATE] = {WAY_ARCHIVE, NULL},
    [DOUBT_LOG_MISSING] = {WAY_ARCHIVE, NULL},
    [DOUBT_LOG_FAILS] = {WAY_ARCHIVE, "the settlement log fails its check; restore it from a copy"},
};

static Way way_by_ground(Ground ground) {
    switch (ground) {
    case GROUND_LOOKALIKE:
        return WAY_BLOCKS;
    case GROUND_UNMAPPED_METHOD:
    case GROUND_NEVER_CLOSES:
        return WAY_OUTCOME;
    case GROUND_FAULTY_ENTRY:
    case GROUND_ANSWER_IS_WRONG:
    case GROUND_FLOOR_IS_WRONG:
        return WAY_JOURNAL;
    default:
        return WAY_ARCHIVE;
    }
}

Way way_of(const Judgement *judgement) {
    DoubtKind kind = judgement->doubt.kind;
    return kind == DOUBT_STATUS ? way_by_ground(judgement->facts->verdict.ground)
                                : doubts[kind].way;
}

static const char *why_the_archive_falls_short(const Judgement *judgement, Arena *arena) {
    const LedgerFacts *ledger = judgement->facts->ledger;
    const History *history = &ledger->archive->proof.history;
    if (judgement->doubt.kind == DOUBT_UNVERIFIED)
        return history->defect ? "the archive is not verified; export it again"
                               : "the archive is uncertified; add its tip certificate";
    if (judgement->doubt.kind == DOUBT_OUT_OF_DATE)
        return arena_printf(
            arena,
            "%s was paid well after this export was taken, so this payment may have "
            "been too; export again",
            ledger->newer_entry->id);
    return arena_printf(arena,
                        "the archive starts at %s, and it may have been paid before that; export "
                        "from more than %s before the call, or declare a shorter --lookback",
                        time_text(history->earliest_time.value).text,
                        duration_text(ledger->archive->rules.look_back).text);
}

static const char *why_in_particular(const Judgement *judgement, Arena *arena) {
    const Facts *call = judgement->facts;
    const RunFacts *run = call->ledger->run;
    switch (judgement->doubt.kind) {
    case DOUBT_STATUS:
        return call->execution.is_settled && judgement->doubt.may_pass
                   ? "it is settled as failed, but the archive does not show that it can no longer "
                     "land"
                   : call->words.remedy;
    case DOUBT_PAID_AGAIN:
        return arena_printf(
            arena,
            "block %s may be this payment again; if it is, add it to the "
            "journal as a send or an attempt with that block, and if not, say so with settle",
            block_name_for(call, call->resembling->block).text);
    case DOUBT_BLOCK_RESEMBLES:
        return arena_printf(arena, "block %s may be this payment; say with settle whether it is",
                            block_name_for(call, call->resembling->block).text);
    case DOUBT_WORD_UNEXPLAINED:
        return arena_printf(
            arena,
            "its outcome is \"%.200s\", which may mean that it was never sent; say what "
            "that means with --means",
            intent_unexplained_send(call->intent)->outcome_name);
    case DOUBT_STATUS_IGNORED:
        return arena_printf(
            arena,
            "it has no outcome, and its ignored \"%.100s\" may say that it was never "
            "sent; give that as its outcome",
            run->journal->ignored_status);
    case DOUBT_COLUMN_MISREAD:
        return arena_printf(
            arena, "most rows have their %s in another form, so this one may too; mend that first",
            run->journal->misread_field);
    case DOUBT_OTHER_LEDGER:
        return arena_printf(
            arena,
            "the ignored column \"%.100s\" holds %s, which may be its ledger; if so, give "
            "it as --column ledger, and if not, take it out",
            call->intent->other_ledger->column, call->intent->other_ledger->text);
    case DOUBT_LOG_MISSING:
        return arena_printf(
            arena,
            "the settlement log %s does not exist, and the right one may say that this "
            "was paid; check the name, and if nothing is settled yet, add --record",
            run->missing_log);
    default:
        return why_the_archive_falls_short(judgement, arena);
    }
}

const char *doubt_in_words(const Judgement *judgement, Arena *arena) {
    Doubt doubt = judgement->doubt;
    const char *why = doubts[doubt.kind].why;
    if (!why)
        return why_in_particular(judgement, arena);
    const char *gap = strstr(why, "%s");
    if (!gap)
        return why;
    const char *ending = "";
    if (why[strlen(why) - 1] == ' ') /* it is about a call whose fate is unknown */
        ending = doubt.may_pass ? "can still execute" : "may have executed";
    return arena_printf(arena, "%.*s%s%s%s", (int)(gap - why), why, id_of(doubt.other),
                        gap + strlen("%s"), ending);
}

bool is_pull(const Facts *call) {
    Transaction asked = asked_of(call);
    return asked.operation == OPERATION_TRANSFER && HAS(asked.party[PARTY_SPENDER]) &&
           principal_equal(&asked.party[PARTY_TO].value.owner, &call->intent->call.caller);
}

static const char *advice_when_done(const Facts *call, Arena *arena) {
    const char *never =
        is_pull(call) ? "The money was received. Never pull it again" : "Never send it again";
    if (call->execution.fate == FATE_EXECUTED && !call->execution.arrival)
        return arena_printf(arena, "%s.", never);
    if (call->execution.refund_is_accepted)
        return arena_printf(arena, "%s: %s, and that was accepted.", never,
                            call->execution.refund_is_certain ? "it was paid back"
                                                              : "a refund may be for it");
    return arena_printf(arena, "%s: %s, another attempt at this payment, executed.", never,
                        id_of(call->payment->summed.paid));
}

/* Until when the ledger would refuse the call's bytes if they had executed; 0 if it might not, or
 * if the payment may have been made in another way. The drift is taken off twice, since some
 * ledgers forget a call while they still take its stamp. */
static uint64_t repeats_are_refused_until(const Judgement *judgement) {
    const Facts *call = judgement->facts;
    const Ledger *archive = call->ledger->archive;
    Transaction asked = asked_of(call);
    Ground ground = call->verdict.ground;
    if (!HAS(asked.stamp) || (ground != GROUND_WINDOW_OPEN && ground != GROUND_SENDS_OPEN) ||
        !HAS(archive->rules.window) || call->execution.is_settled ||
        (archive->rules.profile->may_repeat_transfer_from && HAS(asked.party[PARTY_SPENDER]) &&
         !transaction_is_approval(&asked)))
        return 0;
    if (judgement->doubt.kind != DOUBT_STATUS || call->intent->recovers ||
        call->resembling->blocks.count || call->resembling->intent || call->payment->clash ||
        call->payment->faulty)
        return 0;
    for (size_t i = 0; i < call->payment->count; i++)
        if (call->payment->attempts[i] != call &&
            call->payment->attempts[i]->execution.fate != FATE_NOT_EXECUTED)
            return 0;
    uint64_t until = time_minus(time_plus(asked.stamp.value, archive->rules.window.value),
                                time_plus(archive->rules.margin, 2 * FUTURE_DRIFT));
    return until > history_end(&archive->proof.history).value ? until : 0;
}

static const char *advice_to_repeat(const Judgement *judgement, uint64_t until, Arena *arena) {
    return arena_printf(
        arena,
        "Send nothing new. %s Meanwhile the same bytes may be sent again, until %s, "
        "%s; journal that send too.",
        judgement->facts->words.remedy, time_text(until).text,
        judgement->facts->ledger->archive->rules.profile->is_named
            ? "since the ledger executes them only once"
            : "if this ledger deduplicates them");
}

const char *advice_for(const Judgement *judgement, Arena *arena) {
    const Facts *call = judgement->facts;
    if (judgement->action == ACTION_DONE)
        return advice_when_done(call, arena);
    if (judgement->action == ACTION_UNSENT)
        return "Whether it is owed is not for the ledger to say.";
    if (judgement->action == ACTION_RESEND)
        return is_pull(call)
                   ? "The money was not received. Prepare the pull anew, under a new stamp."
                   : "Prepare the call anew, under a new stamp.";
    uint64_t until = judgement->action == ACTION_WAIT ? repeats_are_refused_until(judgement) : 0;
    if (until)
        return advice_to_repeat(judgement, until, arena);
    const char *why = doubt_in_words(judgement, arena);
    return arena_printf(arena, why == call->words.remedy ? "Send nothing. %s" : "Send nothing: %s.",
                        why);
}

const char *resemblance_in_words(Resemblance rule) {
    static const char *const words[] = {
        [RESEMBLES_NOT] = "the looks",
        [RESEMBLES_A] = "the parties and amount, up to a fee or the unit,",
        [RESEMBLES_B] = "the payee, amount and memo",
        [RESEMBLES_C] = "the payee and memo",
        [RESEMBLES_D] = "the parties",
        [RESEMBLES_E] = "the parties and nearly the amount",
        [RESEMBLES_F] = "the time, and the parties or the payer and amount,",
        [RESEMBLES_G] = "the time, and the parties or the payer and amount,",
        [RESEMBLES_H] = "the operation, payee and amount",
        [RESEMBLES_I] = "the address or canister",
    };
    return words[rule];
}

const char *action_in_words(Action action) {
    static const char *const words[ACTION_COUNT] = {"To decide", "Waiting", "Done", "Send again",
                                                    "Never sent"};
    return words[action];
}

const char *unit_in_words(Unit unit) {
    static const char *const words[] = {
        [UNIT_AMBIGUOUS] = "Whether it has been undone is not clear.",
        [UNIT_NONE] = "It never executed, so there is nothing to undo.",
        [UNIT_ACTIVE] = "It stands, since no call that was sent to undo it has executed.",
        [UNIT_RECOVERED] = "It has been undone.",
    };
    return words[unit];
}

const char *action_name(Action action) {
    static const char *const names[ACTION_COUNT] = {"ask", "wait", "done", "resend", "unsent"};
    return names[action];
}

const char *unit_name(Unit unit) {
    static const char *const names[] = {"ambiguous", "none", "active", "recovered"};
    return names[unit];
}

const char *way_name(Way way) {
    static const char *const names[] = {NULL,     "blocks", "key",     "outcome",
                                        "unpaid", "intent", "journal", "archive"};
    return names[way];
}
