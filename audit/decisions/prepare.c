/* What decisions change before the blocks are read. */
#include "audit/decisions/decision.h"
#include "audit/payments/records.h"

typedef struct {
    const Intent *intent;
    uint64_t block;
} RuledOut;

static RowSet ruled_out_so_far(const ReconciliationInput *input) {
    RowSet ruled_out = {.key_size = sizeof(RuledOut), .row_size = sizeof(RuledOut)};
    FOR_EACH (intent, input->journal.intents) {
        const Records *records = records_of(input, intent);
        for (size_t i = 0; records && i < records->in_force.count; i++)
            if (records->in_force.items[i]->ruling == RULING_NOT_ORIGINAL)
                row_set_obtain(&ruled_out, &(RuledOut){intent, records->in_force.items[i]->block});
    }
    return ruled_out;
}

static bool prepare(const Decision *decision, ReconciliationInput *input, RowSet *ruled_out,
                    Error *error) {
    SettlementRecord record = decision->record;
    const Records *earlier = records_of(input, decision->target);
    const Ledger *archive = ledgers_find(input->ledgers, &decision->target->ledger);
    RuledOut named = {decision->target, record.block};
    bool rules_out = record.ruling == RULING_NOT_ORIGINAL;
    if (record_rules_out_all(&record) && !input->ledgers->count)
        return FAIL(error,
                    "--not-original all is about what an archive shows, so it needs --archive");
    if (record.supersedes && (!earlier || !earlier->in_force.count))
        return FAIL(error, "--supersede: the log has no decision on it");
    if (record.block != NO_BLOCK && row_set_find(ruled_out, &named) &&
        (rules_out || !record.supersedes))
        return FAIL(error, "block %s is already ruled out%s",
                    block_name(archive ? &archive->proof.history : NULL, record.block).text,
                    rules_out ? "" : "; to take that back, give --supersede");
    if (rules_out) {
        record.evidence.log_length = NO_BLOCK; /* the pass has yet to find it */
        records_add(input, decision->target, LASTING_COPY(record));
        row_set_obtain(ruled_out, &named);
    } else if (record.supersedes) {
        records_supersede(input, decision->target, &record);
    }
    return true;
}

bool decisions_prepare(const Decisions *decisions, ReconciliationInput *input, BlockIds *blocks,
                       Error *error) {
    RowSet ruled_out = ruled_out_so_far(input);
    FOR_EACH (decision, *decisions) {
        if (!prepare(decision, input, &ruled_out, error))
            return FAIL_AT(error, "cannot settle %s", decision->target->id) ||
                   decision_fail(decision, error);
        if (decision->record.ruling == RULING_SUCCEEDED)
            LIST_PUSH(*blocks, decision->record.block);
    }
    row_set_clear(&ruled_out);
    return true;
}
