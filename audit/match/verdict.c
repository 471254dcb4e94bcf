#include "audit/match/verdict.h"

static const char export_again[] = "Export the ledger again, and run this again.";
static const char check_journal[] =
    "Check the journal's entry, and whether the ledger was reinstalled or restored.";

static const char *describe_suspect(const Suspect *suspect) {
    static const char *const resemblances[] = {
        [LIKENESS_STAMP_AND_AMOUNT] = "has this call's stamp and amount",
        [LIKENESS_NEAR_STAMP] = "has this call's accounts and a stamp within a second of its own",
        [LIKENESS_UNSTAMPED] =
            "has this call's accounts and amount, on a ledger that is not known to record stamps",
        [LIKENESS_NEAR_CANDIDATE] = "has this call's payee and amount",
    };
    const FieldFault *fault = &suspect->fault;
    const char *unreadable = fault->field
                                 ? lasting_printf("; its %s is %s, expected %s", fault->field,
                                                  fault->found, fault->expected)
                                 : "";
    if (suspect->likeness == LIKENESS_CANDIDATE)
        return lasting_printf("block %" PRIu64 " has this call's accounts and amount, but without "
                              "a stamp nothing shows that it is this call",
                              suspect->block);
    if (suspect->likeness == LIKENESS_OPAQUE)
        return lasting_printf("block %" PRIu64 " cannot be read, and may be this call%s",
                              suspect->block, unreadable);
    return lasting_printf("block %" PRIu64 " %s, but differs in %s%s%s", suspect->block,
                          resemblances[suspect->likeness], suspect->differences,
                          suspect->capped ? "; the ledger seems to have capped the approval" : "",
                          unreadable);
}

static const char *remedy_for_suspect(const Suspect *suspect, const Rules *rules) {
    Operation operation = suspect->tx->operation;
    if (suspect->likeness == LIKENESS_CANDIDATE && !rules->has_unique_memos && !rules->is_complete)
        return "If each payment has its own memo, give --unique-memos; if the journal has all of "
               "its callers' calls, give --complete. Otherwise compare that block with the call.";
    if (suspect->likeness == LIKENESS_UNSTAMPED && !rules->profile->is_named)
        return "If this is a dfinity, cycles or motoko ledger, say so with --profile. Otherwise "
               "compare that block with the call.";
    if ((operation == OPERATION_MINT || operation == OPERATION_BURN) &&
        !HAS(rules->minting_account) && rules->profile->has_minting_account)
        return "If the call is from or to the minting account, name that with --minting-account. "
               "Otherwise compare that block with the call.";
    return "Compare that block with the call, and put on record with settle whether it is this "
           "one.";
}

static Verdict unreadable(const char *reason, const char *remedy) {
    return (Verdict){STATUS_UNREADABLE, .reason = reason, .remedy = remedy};
}

static Verdict not_yet(const char *reason, const char *remedy) {
    return (Verdict){STATUS_NOT_YET, .reason = reason, .remedy = remedy};
}

static Verdict absent(const char *closed_by, const char *why) {
    return (Verdict){STATUS_ABSENT, .closed_by = closed_by,
                     .reason = lasting_printf("no block is this call, and %s", why)};
}

static Verdict starts_above_floor(const Case *c) {
    uint64_t first = c->history->first_proven;
    uint64_t floor = c->search->floor;
    return unreadable(lasting_printf("the archive starts at block %" PRIu64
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
                          c->search->floor, c->history->log_length, comment);
}

Verdict verdict_on_ground(const Case *c, Ground ground) {
    const Search *search = c->search;
    switch (ground) {
    case GROUND_NONE:
    case GROUND_FAULTY_ENTRY:
        break;
    case GROUND_UNMAPPED_METHOD:
        return unreadable(
            lasting_printf("the method is not %s, so the block that it would leave is not known",
                           method_names()),
            "Find out by other means whether it executed, and put that on record with settle.");
    case GROUND_NO_STAMP:
        return unreadable(
            "the call has no created_at_time, so no block can be told to be this call, and it has "
            "no deadline",
            "Look for it in the ledger by hand, and put the result on record with settle.");
    case GROUND_NO_ARCHIVE:
        return unreadable(lasting_printf("no archive of its ledger, %s, was given",
                                         principal_text(c->ledger).text),
                          c->archive_lacks_name ? "Name the archive's ledger with --ledger."
                                                : "Add an archive of that ledger.");
    case GROUND_ORIGINAL:
        return (Verdict){
            STATUS_FOUND, .block = search->originals.items[0],
            .reason = lasting_printf("block %" PRIu64 " is this call", search->originals.items[0])};
    case GROUND_SUSPECT:
        return unreadable(describe_suspect(search->suspect),
                          remedy_for_suspect(search->suspect, c->rules));
    case GROUND_UNVERIFIED:
        return unreadable(lasting_printf("the archive is not verified: %s", c->history->defect),
                          "Mend the archive or export it again.");
    case GROUND_LATE_GENESIS:
        return unreadable(
            "block 0 is later than the call's stamp, so the ledger may have been reinstalled since",
            "Use an export from before the reinstall.");
    case GROUND_UNDATED_GENESIS:
        return unreadable("the time of block 0 cannot be read, so the ledger may have been "
                          "reinstalled since the call",
                          "Export the ledger again.");
    case GROUND_IDS_IN_DOUBT:
        return unreadable("the archive's ids are in doubt, so they cannot show that it starts by "
                          "the call's floor",
                          "Export from block 0, or from well before the call.");
    case GROUND_STARTS_ABOVE_FLOOR:
        return starts_above_floor(c);
    case GROUND_ANSWER_IS_WRONG:
        return unreadable(
            describe_answer(c, history_proves(c->history, c->delivery.named_block)
                                   ? "but that block is not this call"
                               : c->delivery.named_block < c->history->log_length
                                   ? "but the archive starts above it"
                                   : "but the log, certified after that answer, does not reach it"),
            check_journal);
    case GROUND_ANSWER_IS_NEWER:
        return not_yet(describe_answer(c, "which is newer than this export"), export_again);
    case GROUND_ORIGINAL_ABOVE_TIP:
        return not_yet(
            lasting_printf("block %" PRIu64
                           " %s this call, but lies above the certified tip, so it is not proven",
                           search->original_above_tip, HAS(c->call->asked.stamp) ? "is" : "may be"),
            export_again);
    case GROUND_FLOOR_IS_NEWER:
        return not_yet(describe_floor(c, ": this export is older than the call"), export_again);
    case GROUND_FLOOR_IS_WRONG:
        return unreadable(describe_floor(c, ", although the export is newer than the call's stamp"),
                          check_journal);
    case GROUND_REFUSED:
        return absent("answered", "the ledger refused every send of it");
    case GROUND_TOO_OLD:
        return absent("too_old", "the ledger has since refused its stamp as too old");
    case GROUND_WINDOW_PASSED:
        return absent("window_passed", "its window has passed");
    case GROUND_INGRESS_EXPIRED:
        return absent("ingress_expired", "every send of it has expired");
    case GROUND_LIFETIME_PASSED:
        return absent("lifetime_passed", "the declared lifetime of every send of it has passed");
    case GROUND_NEVER_CLOSES:
        return unreadable(
            "no block fits this call so far, but it has no stamp, and nothing says until when it "
            "can execute",
            "If its sends cannot execute late, say so with --send-lifetime, and give each its "
            "sent_at or answered_at. Otherwise find out, and put that on record with settle.");
    case GROUND_WINDOW_CONTRADICTED:
        return not_yet(
            lasting_printf("no block is this call so far, and block %" PRIu64
                           " shows that the ledger takes a stamp for longer than the window",
                           c->matcher->latecomer.block),
            "Give the ledger's real --window.");
    case GROUND_NO_WINDOW:
        return not_yet(
            "no block is this call so far, and no window is known after which it could not execute",
            "Give --profile, or the ledger's --window.");
    case GROUND_SENDS_OPEN:
    case GROUND_WINDOW_OPEN:
        return not_yet("no block is this call so far, but it can still execute", NULL);
    }
    return unreadable(c->fault, "Correct the journal's entry.");
}

const char *status_name(Status status) {
    static const char *const names[] = {"unreadable", "not_yet", "found", "absent"};
    return names[status];
}
