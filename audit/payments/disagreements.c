/* Reports the entries that disagree with their blocks, and names what most of them have in common.
 */
#include "audit/payments/calls.h"
#include "audit/payments/steps.h"
#include "audit/rules/agreement.h"
#include "audit/rules/fate.h"
#include "audit/wording/cause.h"

enum {
    LEAST_GROUPED = 3
};

/* The block that an answer names; else the nearest that resembles the call. */
static const KeptBlock *block_said_to_be(const Reconciliation *all, const Facts *call) {
    const Search *search = search_of(all, call);
    const KeptBlock *named = NULL;
    FOR_EACH (send, call->intent->sends) {
        const KeptBlock *block = kept_block_of(all, call, send->block);
        if (block && (!named || !search_has_original(search, block->id)))
            named = block;
    }
    return named ? named : kept_block_of(all, call, call->resembling->block);
}

static Cause cause_for(const Reconciliation *all, const Facts *call, Arena *arena) {
    const KeptBlock *kept = block_said_to_be(all, call);
    if (!kept)
        return (Cause){0};
    const Ledger *archive = call->ledger->archive;
    Transaction expected = search_expected(search_of(all, call));
    Block block = kept_block(kept);
    Span flight = call_flight(call->intent, &archive->rules);
    return cause_of(&(Disagreement){call, &expected, &block, flight,
                                    entry_disagreement(&expected, flight, &archive->rules, &block),
                                    &all->input->settings->mapping},
                    arena);
}

static bool is_same_cause(Cause a, Cause b) {
    return a.sentence && b.sentence && strcmp(a.sentence, b.sentence) == 0;
}

/* By Boyer and Moore's vote: if most have one cause, it is this one. */
static Cause likeliest_cause(const Reconciliation *all, const LedgerFacts *ledger) {
    Arena arenas[2] = {0};
    Cause leading = {0};
    size_t lead = 0;
    size_t spare = 0;
    FOR_EACH (call, all->calls) {
        if (call->ledger != ledger || !still_disagrees(call))
            continue;
        arena_clear(&arenas[spare]);
        Cause cause = cause_for(all, call, &arenas[spare]);
        if (!lead) {
            leading = cause;
            spare = !spare;
        }
        lead = !lead || is_same_cause(cause, leading) ? lead + 1 : lead - 1;
    }
    return leading;
}

static void report_alone(Reconciliation *all, const Facts *call) {
    const KeptBlock *block =
        call->entry.disagreement == DISAGREES_WITHOUT_BLOCK ? NULL : block_said_to_be(all, call);
    Finding *finding = finding_add(
        &all->findings, FINDING_JOURNAL_CONTRADICTION,
        "the journal disagrees with the proven history on %s: %s", id_of(call),
        disagreement_in_words(call->entry.disagreement,
                              block ? block_name_for(call, block->id).text : "", lasting()));
    finding_add_block(finding_about(call, finding), block ? block->id : NO_BLOCK);
}

static void report_together(Reconciliation *all, const LedgerFacts *ledger, const bool *has_cause,
                            size_t count) {
    Cause cause = ledger->cause;
    Finding *finding = finding_add(
        &all->findings, FINDING_JOURNAL_CONTRADICTION,
        "%zu entries that were paid disagree with their blocks in one way: %s%s%s", count,
        cause.sentence, cause.option ? "; if so, give " : "", cause.option ? cause.option : "");
    FOR_EACH (call, all->calls)
        if (has_cause[call - all->calls.items])
            finding_add_block(finding_about(call, finding), block_said_to_be(all, call)->id);
}

static bool agrees_with_its_block(const Facts *call) {
    return call->verdict.status == STATUS_FOUND && !call->entry.disagreement &&
           fate_by_answers(call->intent) == FATE_EXECUTED;
}

void explain_disagreements(Reconciliation *all, LedgerFacts *ledger) {
    if (!ledger->disagreeing)
        return;
    Cause cause = likeliest_cause(all, ledger);
    bool *has_cause = allocate(all->calls.count, sizeof *has_cause);
    Arena scratch = {0};
    size_t disagreeing = 0;
    size_t sharing = 0;
    size_t agreeing = 0;
    FOR_EACH (call, all->calls) {
        agreeing += call->ledger == ledger && agrees_with_its_block(call);
        if (call->ledger != ledger || !still_disagrees(call))
            continue;
        arena_clear(&scratch);
        disagreeing++;
        sharing += has_cause[call - all->calls.items] =
            is_same_cause(cause, cause_for(all, call, &scratch));
    }
    cause.option = agreeing > sharing ? NULL : cause.option; /* it would break more than it mends */
    ledger->cause =
        2 * sharing > disagreeing && (sharing > 1 || agreeing <= 1) ? cause : (Cause){0};
    bool is_grouped = ledger->cause.sentence && sharing >= LEAST_GROUPED;
    if (is_grouped)
        report_together(all, ledger, has_cause, sharing);
    FOR_EACH (call, all->calls)
        if (call->ledger == ledger && still_disagrees(call) &&
            !(is_grouped && has_cause[call - all->calls.items]))
            report_alone(all, call);
    release(has_cause);
}
