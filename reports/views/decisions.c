/* The table for settle --decisions. Only its outcomes and reasons are left for a person. */
#include "reports/views/parts.h"

static const TableColumn columns[] = {
    {.key = "intent"},     {.key = "outcome"},    {.key = "block"},     {.key = "reason"},
    {.key = "block_time"}, {.key = "call_time"},  {.key = "to"},        {.key = "amount_tokens"},
    {.key = "symbol"},     {.key = "block_memo"}, {.key = "call_memo"}, {.key = "question"}};

static void add_row(Cells *cells, const Judgement *judgement, uint64_t block) {
    Transaction call = judgement_call(judgement);
    const LedgerInfo *token = judgement_token(judgement);
    const Sighting *seen =
        judgement->matcher ? sightings_find(&judgement->matcher->sightings, block) : NULL;
    const Cell row[] = {
        cell_text(judgement_id(judgement)),
        {0},
        cell_number(block),
        {0},
        cell_time(seen ? seen->outline.time : (TimeField){0}),
        cell_time(intent_time(judgement->intent)),
        cell_account(&call.party[receiver_of(&call)]),
        cell_in_tokens(cell_nat(call.amount, token)),
        cell_text(token ? token->symbol : NULL),
        cell_memo(seen && seen->outline.memo.size ? (BytesField){FIELD_PRESENT, seen->outline.memo}
                                                  : (BytesField){0}),
        cell_memo(call.memo),
        cell_text(
            block == NO_BLOCK
                ? "Did it execute? If not, write failed. If so, write succeeded and its block."
            : judgement->fate == FATE_EXECUTED
                ? "It is paid. If this block is another payment, write not_original."
                : "Is this block the payment? If so, write succeeded. If not, write not_original."),
    };
    for (size_t i = 0; i < COUNT_OF(row); i++)
        LIST_PUSH(*cells, row[i]);
}

Table decisions_table(const Result *result) {
    Cells cells = {0};
    FOR_EACH (listed, ((const ReconcileResult *)result)->listed) {
        const Doubt *doubt = (*listed)->doubt;
        if (!judgement_is_in_question(*listed) || result_failed_verification(result))
            continue;
        if (doubt->way == WAY_OUTCOME || doubt->way == WAY_UNPAID)
            add_row(&cells, *listed, NO_BLOCK);
        FOR_EACH (block, doubt->blocks)
            if (doubt->way == WAY_BLOCKS)
                add_row(&cells, *listed, *block);
    }
    return (Table){COLUMNS(columns), cells.count / COUNT_OF(columns), .rows = cells.items};
}
