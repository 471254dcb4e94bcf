#include "decoders/value/text.h"
#include "reports/views/parts.h"

enum {
    MOST_IN_FULL = 1000
};

static void present_command(Presenter *out, const Request *request, const Judgement *judgement,
                            const char *condition, const char *decision, const char *reason) {
    static const Option shared[] = {
        OPTION_JOURNAL, OPTION_PROFILE, OPTION_SETTINGS,        OPTION_ROOT_KEY,    OPTION_LEDGER,
        OPTION_WINDOW,  OPTION_MARGIN,  OPTION_MINTING_ACCOUNT, OPTION_UNCERTIFIED, OPTION_NONE};
    const char *log = request->values[OPTION_SETTLEMENTS];
    Buffer command = {0};
    buffer_printf(&command, "icrc3-audit settle");
    request_append_options(request, shared, &command);
    shell_append_option(&command, "--settlements", log ? log : "settlements.jsonl");
    FOR_EACH (archive, request->archives)
        shell_append_option(&command, "--archive", *archive);
    shell_append_option(&command, "--intent", judgement->intent->id);
    buffer_printf(&command, " %s", decision);
    shell_append_option(&command, "--reason", reason);
    SAY(out, NULL, "%s:", condition);
    show(out, NULL, (Cell){CELL_COMMAND, .text = buffer_text(&command)});
    buffer_free(&command);
}

static void present_commands(Presenter *out, const Request *request, const Judgement *judgement) {
    const Verdict *verdict = &judgement->verdict;
    const Search *search = judgement->search;
    uint64_t block = verdict->suspect ? verdict->suspect->block
                     : search && judgement->doubt && search->repeats.count
                         ? search->repeats.items[0]
                         : NO_BLOCK;
    bool is_open = status_is_ambiguous(verdict->status) && !judgement->settlement &&
                   fate_by_answers(judgement->intent) == FATE_UNKNOWN;
    if (block != NO_BLOCK && is_open)
        present_command(out, request, judgement, "If that block is this call",
                        lasting_printf("--outcome succeeded --block %" PRIu64, block),
                        lasting_printf("block %" PRIu64 " is this call", block));
    if (block != NO_BLOCK) {
        present_command(out, request, judgement, "If that block is another payment",
                        lasting_printf("--not-original %" PRIu64, block),
                        lasting_printf("block %" PRIu64 " is another payment", block));
    } else if (is_open && verdict->status == STATUS_UNREADABLE) {
        present_command(out, request, judgement,
                        "If you find that it executed, with its result and your reason filled in",
                        judgement->intent->call.asked.operation
                            ? "--outcome succeeded --block BLOCK"
                            : "--outcome succeeded --result JSON",
                        REASON_PLACEHOLDER);
        present_command(out, request, judgement,
                        "If you find that it did not, with your reason filled in",
                        "--outcome failed", REASON_PLACEHOLDER);
    }
}

static void present_call(Presenter *out, const Result *result, const Judgement *judgement) {
    out->entry(out, judgement->intent->id, cell_status(judgement->verdict.status));
    show(out, "Why", cell_text(judgement->verdict.reason));
    show(out, "Next", cell_text(judgement->advice));
    show(out, "Method", cell_text(judgement->intent->method_name));
    present_transaction(
        out, judgement->search ? &judgement->search->expected : &judgement->intent->call.asked,
        judgement->verdict.suspect, judgement_token(judgement));
    FOR_EACH (send, judgement->intent->sends)
        if (send->request_id)
            SAY(out, "Sent", "as request %s: %s", send->request_id, send->outcome_name);
    for (const SettlementRecord *record = judgement->records; record; record = record->next)
        show(out, "Record", cell_text(settlement_in_words(record, lasting())));
    if (judgement->has_stale_record)
        SAY(out, "Record", "an earlier settlement does not apply, since the call has changed");
    if (!result_failed_verification(result))
        present_commands(out, result->request, judgement);
}

void present_open_calls(const ReconcileResult *result, Presenter *out) {
    size_t count = 0;
    for (Action action = ACTION_ASK; action <= ACTION_WAIT; action++) {
        size_t before = count;
        FOR_EACH (judgement, result->calls.judgements) {
            /* An archive that fails leaves every call open for the one reason given above. */
            if (judgement->action != action || judgement->verdict.ground == GROUND_UNVERIFIED ||
                count++ >= MOST_IN_FULL)
                continue;
            if (count == before + 1)
                out->section(out, action == ACTION_ASK
                                      ? "To decide: a person must; send nothing"
                                      : "Waiting: a later export can decide; send nothing");
            present_call(out, &result->base, judgement);
        }
    }
    if (count > MOST_IN_FULL)
        SAY(out, NULL, "The other %zu open calls are in the table below.", count - MOST_IN_FULL);
}
