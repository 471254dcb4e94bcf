#include "reports/model/checklist.h"

Check *check_add(Checklist *list, const char *group, const char *name, bool passed,
                 const char *kind, const char *detail) {
    LIST_PUSH(*list,
              (Check){group, name, passed ? CHECK_PASSED : CHECK_FAILED, kind, detail, false});
    return &list->items[list->count - 1];
}

void check_skip(Checklist *list, const char *group, const char *name, const char *reason) {
    check_add(list, group, name, true, "not checked", reason)->state = CHECK_SKIPPED;
}

const char *ledgers_left_out(const Ledger *ledgers, size_t count) {
    static const char *const parts[] = {"the blocks before the archive's first",
                                        "the blocks' numbers", "the blocks above the tip",
                                        "the blocks up to a later certificate", "what was skipped"};
    bool is_left_out[COUNT_OF(parts)] = {0};
    for (const Ledger *ledger = ledgers; ledger < ledgers + count; ledger++) {
        const Proof *proof = &ledger->proof;
        bool lacks_numbers = proof->history.ids_are_uncertified || proof->ids_are_made_up;
        is_left_out[0] |= proof->history.first_proven || lacks_numbers;
        is_left_out[1] |= lacks_numbers;
        is_left_out[2] |= proof->warnings.per_kind[PROBLEM_ABOVE_TIP] > 0;
        is_left_out[3] |= proof->warnings.per_kind[PROBLEM_UNSAVED_TIP] > 0;
        is_left_out[4] |= ledger->archive.skipped.count > 0;
    }
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (is_left_out[i])
            buffer_printf(&text, "%s%s", text.size ? "; " : " Not covered: ", parts[i]);
    return text.size ? lasting_printf("%s.", arena_adopt(lasting(), &text)) : "";
}

void check_proof(Checklist *list, const char *name, const char *conclusion,
                 const Problems *problems, const Problems *warnings) {
    Buffer detail = {0};
    buffer_printf(&detail, "%s", problems->count ? "verification failed" : conclusion);
    FOR_EACH (problem, *problems)
        buffer_printf(&detail, "; %s", problem->message);
    FOR_EACH (warning, *warnings)
        buffer_printf(&detail, "; warning: %s", warning->message);
    check_add(list, "proof", lasting_printf("%s", name), !problems->count,
              problems->count ? problem_kind_name(problems->items[0].kind) : conclusion,
              buffer_text(&detail));
}

void check_proofs(Checklist *list, const Result *result) {
    const SettlementLog *log = &result->log;
    FOR_EACH (ledger, result->ledgers) {
        check_proof(list, ledger->has_canister ? principal_text(&ledger->canister).text : "archive",
                    result->settings.uncertified ? "uncertified" : "verified",
                    &ledger->proof.problems, &ledger->proof.warnings);
        Check *added = &list->items[list->count - 1];
        const char *left_out = ledgers_left_out(ledger, 1);
        if (added->state == CHECK_PASSED && *left_out)
            added->detail = lasting_printf("%s.%s", added->detail, left_out);
        if (added->state == CHECK_PASSED && result->settings.uncertified)
            added->state = CHECK_SKIPPED;
    }
    if (log->path)
        check_proof(list, log->path, "verified", &log->problems, &log->warnings);
}

void check_findings(Checklist *list, const Findings *findings) {
    FOR_EACH (finding, *findings) {
        const char *kind = finding_kind_name(finding->kind);
        check_add(list, "findings", lasting_printf("%s %td", kind, finding - findings->items + 1),
                  finding->resolved, kind, finding->message);
    }
}

static void fill_check(const Table *table, size_t row, Cell *cells, Arena *arena) {
    (void)arena;
    static const char *const states[] = {"passed", "failed", "skipped"};
    static const Tone tones[] = {TONE_GOOD, TONE_BAD, TONE_NEUTRAL};
    const Check *check = (const Check *)table->rows + row;
    *cells++ = cell_text(check->group);
    *cells++ = cell_text(check->name);
    *cells++ = cell_text(states[check->state]);
    *cells++ = cell_state(check->kind, tones[check->state]);
    *cells = cell_text(check->detail);
}

Table checklist_table(const Checklist *list) {
    static const TableColumn columns[] = {{"group", NULL, ROLE_PLAIN},
                                          {"name", "Name", ROLE_WIDE},
                                          {"result", NULL, ROLE_PLAIN},
                                          {"kind", "Result", ROLE_FILTER},
                                          {"detail", "Detail", ROLE_DETAIL}};
    return (Table){COLUMNS(columns), list->count, fill_check, list->items, .name = "checks"};
}
