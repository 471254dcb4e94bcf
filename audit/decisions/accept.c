/* settle --accept: a person closes findings that nothing will ever resolve. */
#include "audit/decisions/decision.h"
#include "audit/decisions/proofs.h"
#include "audit/settlement/accepted.h"
#include "decoders/value/text.h"

static const Finding *finding_named(const Findings *findings, const char *id) {
    FOR_EACH (finding, *findings)
        if (text_equal_ignoring_case(text_trim(bytes_of_text(id)), bytes_of_text(finding->id)))
            return finding;
    return NULL;
}

bool decisions_accept(Decisions *decisions, const char *id, const SettlementRecord *given,
                      const Reconciliation *all, Error *error) {
    const Ledgers *ledgers = all->input->ledgers;
    const Finding *finding = finding_named(&all->findings, id);
    if (!finding)
        return FAIL(error,
                    "--accept: there is no finding \"%s\"; copy its id from the report, and give "
                    "the archives, journal and options that the report had",
                    id);
    if (finding->resolved)
        return FAIL(error, "--accept: %s is already %s", finding->id,
                    finding->accepted ? lasting_printf("accepted, by %s", finding->accepted->by)
                                      : "resolved");
    Acceptance acceptance = acceptance_of(finding, ledgers);
    Decision decision = {.record = *given};
    decision.record.acceptance = LASTING_COPY(acceptance);
    record_witness(&decision.record,
                   finding->ledger ? ledgers_find(ledgers, finding->ledger) : NULL, wall_time());
    LIST_PUSH(*decisions, decision);
    return true;
}
