#include "reports/checklist.h"

#include "audit/describe.h"
#include "audit/match/action.h"

#include <inttypes.h>

static void add(Checklist *list, const char *group, const char *name, bool passed, const char *kind,
                const char *detail) {
    Check check = {group, name, passed ? CHECK_PASSED : CHECK_FAILED, kind, detail};
    list->arena.failed |= !LIST_PUSH(*list, check);
}

static const char *with_messages(Checklist *list, const char *first, const Problems *problems,
                                 const Problems *warnings) {
    Buffer text = {0};
    buffer_printf(&text, "%s", first);
    FOR_EACH (problem, *problems)
        buffer_printf(&text, "; %s", problem->message);
    FOR_EACH (warning, *warnings)
        buffer_printf(&text, "; warning: %s", warning->message);
    return arena_adopt(&list->arena, &text);
}

static void add_proof(Checklist *list, const char *name, const char *conclusion,
                      const Problems *problems, const Problems *warnings) {
    const char *kind = problems->count ? problem_kind_name(problems->items[0].kind) : conclusion;
    add(list, "proof", name, !problems->count, kind,
        with_messages(list, problems->count ? "verification failed" : conclusion, problems,
                      warnings));
}

static const char *canister_name(Checklist *list, const Principal *canister) {
    PrincipalText name = principal_text(canister);
    return arena_printf(&list->arena, "%s", name.text);
}

static void add_proofs(Checklist *list, const Report *report) {
    FOR_EACH (ledger, report->ledgers)
        add_proof(list, ledger->has_canister ? canister_name(list, &ledger->canister) : "archive",
                  report->settings.uncertified ? "uncertified" : "verified",
                  &ledger->proof.problems, &ledger->proof.warnings);
    if (report->certificate)
        add_proof(list, canister_name(list, &report->settings.ledger), "verified",
                  &report->certificate->problems, &report->certificate->warnings);
    if (report->log.path)
        add_proof(list, report->log.path, "verified", &report->log.problems, &report->log.warnings);
}

static void add_intents_and_findings(Checklist *list, const Report *report) {
    FOR_EACH (judgement, report->judgements) {
        const Verdict *verdict = &judgement->verdict;
        if (report->reconciled)
            add(list, "intents", judgement->intent->id,
                !status_is_ambiguous(verdict->status) || judgement_is_settled(judgement),
                status_name(verdict->status),
                arena_printf(&list->arena, "%s, action %s: %s. %s", status_name(verdict->status),
                             action_name(judgement->action), verdict->reason, judgement->advice));
    }
    FOR_EACH (finding, report->findings) {
        const char *kind = finding_kind_name(finding->kind);
        if (!report->is_settling)
            add(list, "findings",
                arena_printf(&list->arena, "%s %td", kind, finding - report->findings.items + 1),
                finding->resolved, kind, finding->message);
    }
}

static void add_books(Checklist *list, const Books *books) {
    Arena *arena = &list->arena;
    add(list, "balances", "replay", books->is_complete,
        books->is_complete ? "complete" : "incomplete",
        arena_printf(arena, "the total supply after %" PRIu64 " blocks is %s", books->blocks,
                     signed_text(amount_value(&books->supply, arena), arena)));
    FOR_EACH (mismatch, books->mismatches) {
        AccountText name = account_text(&mismatch->account.value);
        add(list, "balances",
            arena_printf(arena, "%s", HAS(mismatch->account) ? name.text : "total_supply"), false,
            "difference",
            arena_printf(arena, "claimed %s, but the log gives %s",
                         signed_text((SignedNat){.magnitude = mismatch->expected}, arena),
                         signed_text(mismatch->actual, arena)));
    }
}

static void add_comparison(Checklist *list, const ExportComparison *comparison) {
    Relation relation = comparison->relation;
    add(list, "diff", "relation", relation == RELATION_IDENTICAL || relation == RELATION_EXTENDS,
        relation ? relation_name(relation) : "unknown",
        relation == RELATION_DIVERGES
            ? arena_printf(&list->arena, "%s The first block known to differ is %" PRIu64 ".",
                           relation_sentence(relation), comparison->first_difference)
            : relation_sentence(relation));
    FOR_EACH (field, comparison->fields)
        add(list, "diff", field->path, false, "differs",
            arena_printf(&list->arena, "was %s, is now %s",
                         field->old_value ? field->old_value : "absent",
                         field->new_value ? field->new_value : "absent"));
    FOR_EACH (change, comparison->changes)
        add(list, "diff",
            arena_printf(&list->arena, "change %td", change - comparison->changes.items + 1),
            !change->is_breaking, change->kind, change->message);
}

static void add_cases(Checklist *list, const CorpusResults *corpus) {
    FOR_EACH (result, *corpus) {
        Buffer notes = {0};
        FOR_EACH (note, result->notes)
            buffer_printf(&notes, "%s%s", notes.size ? "; " : "", *note);
        add(list, "corpus", result->name, result->status != CASE_FAILED,
            case_status_name(result->status), arena_adopt(&list->arena, &notes));
        if (result->status == CASE_SKIPPED && !list->arena.failed)
            list->items[list->count - 1].state = CHECK_SKIPPED;
    }
}

bool checklist_make(const Report *report, Checklist *list, Error *error) {
    add_proofs(list, report);
    add_intents_and_findings(list, report);
    if (report->books)
        add_books(list, report->books);
    if (report->is_comparison)
        add_comparison(list, &report->comparison);
    add_cases(list, &report->corpus);
    return !list->arena.failed || FAIL_MEMORY(error);
}

void checklist_free(Checklist *list) {
    free(list->items);
    arena_free(&list->arena);
}
