/* What became of each call, by its verdict and its records; and the calls that claim one block. */
#include "audit/payments/calls.h"
#include "audit/payments/named_block.h"
#include "audit/payments/steps.h"
#include "audit/rules/fate.h"

/* A call, and the block that it holds. */
typedef struct {
    uint64_t block;
    Facts *call;
} Claim;

typedef LIST(Claim) Claims;
typedef void ClaimsVisitor(Reconciliation *all, const Claim *claims, size_t count);

static int compare_claims(const void *left, const void *right) {
    const Claim *a = left;
    const Claim *b = right;
    int order = memcmp(&a->call->intent->ledger, &b->call->intent->ledger, sizeof(Principal));
    order = order ? order : compare_u64(a->block, b->block);
    return order ? order : (a->call > b->call) - (a->call < b->call);
}

/* Visits the claims on each block that has several, and frees them all. */
static void visit_shared_blocks(Reconciliation *all, Claims *claims, ClaimsVisitor *visit) {
    LIST_SORT(*claims, compare_claims);
    for (size_t start = 0, end = 0; start < claims->count; start = end) {
        const Claim *first = &claims->items[start];
        while (
            end < claims->count && claims->items[end].block == first->block &&
            principal_equal(&claims->items[end].call->intent->ledger, &first->call->intent->ledger))
            end++;
        if (end - start > 1)
            visit(all, first, end - start);
    }
    release(claims->items);
    *claims = (Claims){0};
}

static void name_rivals(Reconciliation *all, const Claim *claims, size_t count) {
    (void)all;
    const Facts *holders[2] = {0}; /* of different payments */
    for (size_t i = 0; i < count; i++) {
        const Facts *call = claims[i].call;
        const SettlementRecord *settlement = call->records->settlement;
        if (!settlement || settlement->ruling != RULING_FAILED)
            holders[holders[0] && holders[0]->payment != call->payment] = call;
    }
    for (size_t i = 0; holders[0] && i < count; i++)
        claims[i].call->execution.rival = holders[holders[0]->payment == claims[i].call->payment];
}

static bool has_contradicted_record(Reconciliation *all, const Facts *call) {
    bool is_contradicted = false;
    FOR_EACH (item, call->records->in_force) {
        const SettlementRecord *record = *item;
        const char *conflict = record_conflict(all, call, record);
        if (!conflict)
            continue;
        Finding *finding =
            finding_add(&all->findings, FINDING_SETTLEMENT_CONTRADICTED,
                        "line %" PRIu64 " of the settlement log has %s as %s, but %s", record->line,
                        id_of(call), ruling_name(record->ruling), conflict);
        finding_add_block(finding_about(call, finding), call->verdict.status == STATUS_FOUND
                                                            ? call->verdict.block
                                                            : record->block);
        is_contradicted = true;
    }
    return is_contradicted;
}

/* Its originals, and the blocks that only spell its fee or an empty memo another way. */
static uint64_t count_executions(const Facts *call, const Search *search) {
    uint64_t count = search->originals.count;
    if (search_has_stamp(search) && search->repeats)
        FOR_EACH (id, *search->repeats)
            count += is_execution(call, search, *id);
    return count;
}

static void set_execution(Reconciliation *all, Facts *call) {
    const SettlementRecord *record = call->records->settlement;
    Execution *execution = &call->execution;
    execution->record_is_contradicted = has_contradicted_record(all, call);
    /* A recorded proof of absence is history: only today's archive can show that again. */
    execution->is_settled = record && !execution->record_is_contradicted &&
                            !(record->is_proof && record->ruling == RULING_FAILED);
    execution->fate = fate_of(call->intent, &call->verdict, execution->is_settled ? record : NULL);
    execution->block = NO_BLOCK;
    if (execution->fate != FATE_EXECUTED)
        return;
    if (call->verdict.status == STATUS_FOUND) {
        const Search *search = search_of(all, call);
        execution->block = call->verdict.block;
        execution->time = search->original_time;
        execution->count = count_executions(call, search);
    } else if (record) {
        const KeptBlock *block = kept_block_of(all, call, record->block);
        execution->block = record->block;
        execution->time = block ? block->time.value : 0;
        execution->count = 1;
    }
}

static uint64_t count_payments(const Claim *claims, size_t count) {
    RowSet payments = {.key_size = sizeof(Payment *), .row_size = sizeof(Payment *)};
    for (size_t i = 0; i < count; i++)
        row_set_obtain(&payments, (const void *)&claims[i].call->payment);
    uint64_t distinct = payments.count;
    row_set_clear(&payments);
    return distinct;
}

static void check_sharers(Reconciliation *all, const Claim *claims, size_t count) {
    uint64_t payments = count_payments(claims, count);
    /* A ledger that does not deduplicate may have an equal block for each of them. */
    const Search *search = search_of(all, claims->call);
    uint64_t blocks = search && search_has_stamp(search) ? max_u64(search->originals.count, 1) : 1;
    if (payments <= blocks)
        return;
    uint64_t unpaid = payments - blocks;
    Finding *finding = finding_add(
        &all->findings, FINDING_BLOCK_SHARED,
        "%s and %s stand for %" PRIu64 " payments, but %s, so %" PRIu64
        " %s never paid; if they are one payment, give them one key",
        id_of(claims->call),
        count == 2 ? id_of(claims[1].call) : lasting_printf("%zu other calls", count - 1), payments,
        blocks == 1 ? lasting_printf("block %s is the original of %s",
                                     block_name_for(claims->call, claims->block).text,
                                     count == 2 ? "both" : "all")
                    : lasting_printf("only %" PRIu64 " blocks are that call", blocks),
        unpaid, unpaid == 1 ? "was" : "were");
    finding_add_block(finding, claims->block);
    for (size_t i = 0; i < count; i++) {
        finding_about(claims[i].call, finding);
        claims[i].call->execution.shares_block = true;
    }
}

void gather_executions(Reconciliation *all) {
    Claims claims = {0};
    FOR_EACH (call, all->calls)
        if (call->verdict.status == STATUS_FOUND)
            LIST_PUSH(claims, (Claim){call->verdict.block, call});
    visit_shared_blocks(all, &claims, name_rivals);
    FOR_EACH (call, all->calls) {
        set_execution(all, call);
        if (call->execution.block != NO_BLOCK && call->intent->call.asked.operation)
            LIST_PUSH(claims, (Claim){call->execution.block, call});
    }
    visit_shared_blocks(all, &claims, check_sharers);
}
