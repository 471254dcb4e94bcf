#include "audit/wording/verdict.h"

#include "audit/model/describe.h"

static const char export_again[] = "Export the ledger again, and run this again.";
static const char check_journal[] =
    "Check the journal's entry, and whether the ledger was reinstalled or restored.";

static const char *describe_differences(const Lookalike *lookalike) {
    static const char *const names[] = {
        "sender", "payee", "spender", "operation",  "amount",
        "stamp",  "fee",   "memo",    "expires_at", "expected_allowance"};
    Buffer text = {0};
    if (!lookalike->differing)
        return lookalike->has_second_stamp
                   ? "having another tx.ts before that one"
                   : "how a zero subaccount is spelled, which makes it the block of another call";
    describe_bits(&text, lookalike->differing, names);
    return arena_adopt(lasting(), &text);
}

static const char *describe_lookalike(const Case *c) {
    const Lookalike *lookalike = c->blocks->lookalike;
    static const char *const resemblances[] = {
        [LIKENESS_STAMP_AND_AMOUNT] = "has this call's stamp and amount",
        [LIKENESS_NEAR_STAMP] = "has this call's accounts and a stamp within a second of its own",
        [LIKENESS_UNSTAMPED] =
            "has this call's accounts and amount, on a ledger that is not known to record stamps",
        [LIKENESS_NEAR_CANDIDATE] = "has this call's amount and one of its parties",
    };
    const FieldFault *fault = lookalike->fault;
    const char *unreadable = fault ? lasting_printf("; its %s is %s, expected %s", fault->field,
                                                    fault->found, fault->expected)
                                   : "";
    if (lookalike->likeness == LIKENESS_CANDIDATE)
        return lasting_printf("block %s has this call's accounts and amount, but without "
                              "a stamp nothing shows that it is this call",
                              block_name(c->history, lookalike->block).text);
    if (lookalike->likeness == LIKENESS_OPAQUE)
        return lasting_printf("block %s cannot be read, and may be this call%s",
                              block_name(c->history, lookalike->block).text, unreadable);
    return lasting_printf(
        "block %s %s, but differs in %s%s%s", block_name(c->history, lookalike->block).text,
        resemblances[lookalike->likeness], describe_differences(lookalike),
        lookalike->capped ? "; the ledger seems to have capped the approval" : "", unreadable);
}

static const char *remedy_for_lookalike(const Case *c) {
    const Lookalike *lookalike = c->blocks->lookalike;
    const Rules *rules = c->rules;
    Operation operation = lookalike->tx.operation;
    if (lookalike->likeness == LIKENESS_CANDIDATE && call_undone_by(c->call) && !rules->is_complete)
        return "If the journal has all of its callers' calls, give --complete. Otherwise compare "
               "that block with the call. Only then does the report show whether it was paid back.";
    if (lookalike->likeness == LIKENESS_CANDIDATE && !rules->has_unique_memos &&
        !rules->is_complete)
        return "If each payment has its own memo, give --unique-memos; if the journal has all of "
               "its callers' calls, give --complete. Otherwise compare that block with the call.";
    if (lookalike->likeness == LIKENESS_UNSTAMPED && !rules->profile->is_named)
        return "If this is a dfinity, cycles or motoko ledger, say so with --profile. Otherwise "
               "compare that block with the call.";
    if ((operation == OPERATION_MINT || operation == OPERATION_BURN) &&
        minting_account_is_unknown(rules))
        return "If the call is from or to the minting account, name that with --minting-account. "
               "Otherwise compare that block with the call.";
    return "Compare that block with the call, and put on record with settle whether it is this "
           "one.";
}

static VerdictWords words(const char *reason, const char *remedy) {
    return (VerdictWords){reason, remedy};
}

#define ABSENT(why) words("no block is this call, and " why, NULL)

static VerdictWords unsent_with_candidate(const Case *c) {
    return words(lasting_printf(
                     "it is said never to have been sent, but block %s has its accounts and amount",
                     block_name(c->history, c->blocks->lookalike->block).text),
                 "Put on record with settle whether that block is this payment.");
}

static VerdictWords starts_above_floor(const Case *c) {
    uint64_t first = c->history->first_proven;
    uint64_t floor = c->blocks->floor;
    return words(lasting_printf("the archive starts at block %" PRIu64
                                ", above the call's floor: blocks %" PRIu64 " to %" PRIu64
                                " are missing",
                                first, floor, first - 1),
                 lasting_printf("Export from block %" PRIu64 "%s.", floor,
                                c->rules->profile->is_named ? ", or from well before the call"
                                                            : ", or give --profile"));
}

static const char *describe_answer(const Case *c, const char *comment) {
    return lasting_printf("an answer names block %" PRIu64 ", %s", c->delivery.named_block,
                          comment);
}

static const char *describe_floor(const Case *c, const char *comment) {
    return lasting_printf("the call's floor, %" PRIu64 ", is above the log length, %" PRIu64 "%s",
                          c->blocks->floor, c->history->log_length, comment);
}

static VerdictWords answer_is_wrong(const Case *c) {
    uint64_t named = c->delivery.named_block;
    if (named == NO_BLOCK)
        return words("it is said to have been paid, but no block is this call, other than those of "
                     "other payments",
                     check_journal);
    if (history_proves(c->history, named))
        return words(describe_answer(c, "but that block is not this call"), check_journal);
    if (named < c->history->log_length)
        return words(describe_answer(c, "but the archive starts above it"),
                     "Export from earlier, or leave such entries out.");
    return words(describe_answer(c, "but the log, certified after that answer, does not reach it"),
                 check_journal);
}

static VerdictWords words_on(const Case *c, Ground ground) {
    switch (ground) {
    case GROUND_NONE:
    case GROUND_FAULTY_ENTRY:
        break;
    case GROUND_UNMAPPED_METHOD:
        return words(
            "the method is not mapped under this profile, so the block that it would leave is not "
            "known",
            "Find out by other means whether it executed, and put that on record with settle.");
    case GROUND_NO_STAMP:
        return words(
            "the call has no created_at_time, so no block can be told to be this call, and it has "
            "no deadline",
            "Look for it in the ledger by hand, and put the result on record with settle.");
    case GROUND_NO_ARCHIVE:
        return words(lasting_printf("no archive of its ledger, %s, was given",
                                    principal_text(c->ledger).text),
                     c->archive_lacks_name ? "Name the archive's ledger with --ledger."
                                           : "Add an archive of that ledger.");
    case GROUND_ORIGINAL:
        return words(lasting_printf("block %s is this call",
                                    block_name(c->history, c->blocks->original).text),
                     NULL);
    case GROUND_LOOKALIKE:
        if (c->delivery.never_sent)
            return unsent_with_candidate(c);
        return words(describe_lookalike(c), remedy_for_lookalike(c));
    case GROUND_UNVERIFIED:
        return words(lasting_printf("the archive is not verified: %s", c->history->defect),
                     "Mend the archive or export it again.");
    case GROUND_LATE_GENESIS:
        return words(
            "block 0 is later than the call's stamp, so the ledger may have been reinstalled since",
            "Use an export from before the reinstall.");
    case GROUND_UNDATED_GENESIS:
        return words("the time of block 0 cannot be read, so the ledger may have been "
                     "reinstalled since the call",
                     "Export the ledger again.");
    case GROUND_IDS_IN_DOUBT:
        return words("the archive's ids are in doubt, so they cannot show that it starts by "
                     "the call's floor",
                     "Export from block 0, or from well before the call.");
    case GROUND_STARTS_ABOVE_FLOOR:
        return starts_above_floor(c);
    case GROUND_ANSWER_IS_WRONG:
        return answer_is_wrong(c);
    case GROUND_ANSWER_IS_NEWER:
        return words(c->delivery.named_block == NO_BLOCK
                         ? "it is said to have been paid, perhaps after this export"
                         : describe_answer(c, "which is newer than this export"),
                     "Export the ledger again. If a later export lacks it too, the entry is wrong: "
                     "correct it.");
    case GROUND_ORIGINAL_ABOVE_TIP:
        return words(
            lasting_printf(
                "block %s %s this call, but lies above the certified tip, so it is not proven",
                block_name(c->history, c->blocks->original_above_tip).text,
                HAS(c->call->asked.stamp) ? "is" : "may be"),
            export_again);
    case GROUND_FLOOR_IS_NEWER:
        return words(describe_floor(c, ": this export is older than the call"), export_again);
    case GROUND_FLOOR_IS_WRONG:
        return words(describe_floor(c, ", although the export is newer than the call's stamp"),
                     check_journal);
    case GROUND_NEVER_SENT:
        return ABSENT("it was never sent");
    case GROUND_REFUSED:
        return ABSENT("the ledger refused every send of it");
    case GROUND_TOO_OLD:
        return ABSENT("the ledger has since refused its stamp as too old");
    case GROUND_WINDOW_PASSED:
        return ABSENT("its window has passed");
    case GROUND_INGRESS_EXPIRED:
        return ABSENT("every send of it has expired");
    case GROUND_LIFETIME_PASSED:
        return ABSENT("the declared lifetime of every send of it has passed");
    case GROUND_NEVER_CLOSES:
        return words(
            "no block fits this call so far, but it has no stamp, and nothing says until when it "
            "can execute",
            "If its sends cannot execute late, say so with --send-lifetime, and give each its "
            "sent_at or answered_at. Otherwise find out, and put that on record with settle.");
    case GROUND_WINDOW_CONTRADICTED:
        return words(lasting_printf("no block is this call so far, and block %s shows that the "
                                    "ledger takes a stamp for longer than the window",
                                    block_name(c->history, c->blocks->latecomer.block).text),
                     "Give the ledger's real --window.");
    case GROUND_NO_WINDOW:
        return words(
            "no block is this call so far, and no window is known after which it could not execute",
            "Give --profile, or the ledger's --window.");
    case GROUND_SENDS_OPEN:
    case GROUND_WINDOW_OPEN:
        return words("no block is this call so far, but it can still execute", NULL);
    }
    return words(c->fault, "Correct the journal's entry.");
}

VerdictWords verdict_words(const Case *c, const Verdict *verdict) {
    VerdictWords said = words_on(c, verdict->ground);
    if (!said.remedy && HAS(verdict->open_until))
        said.remedy = lasting_printf(
            "Export again after %s.",
            time_text(time_plus(verdict->open_until.value, time_plus(c->rules->margin, SECOND)))
                .text);
    return said;
}

const char *closed_by(const Verdict *verdict) {
    static const char *const names[GROUND_WINDOW_OPEN + 1] = {
        [GROUND_NEVER_SENT] = "unsent",
        [GROUND_REFUSED] = "answered",
        [GROUND_TOO_OLD] = "too_old",
        [GROUND_WINDOW_PASSED] = "window_passed",
        [GROUND_INGRESS_EXPIRED] = "ingress_expired",
        [GROUND_LIFETIME_PASSED] = "lifetime_passed",
    };
    return names[verdict->ground];
}

const char *status_name(Status status) {
    static const char *const names[] = {"unreadable", "not_yet", "found", "absent"};
    return names[status];
}
