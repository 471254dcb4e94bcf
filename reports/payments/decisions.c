/* The table for settle --decisions. Only its outcomes, blocks and reasons are left for a person. */
#include "reports/payments/calls.h"

static const TableColumn columns[] = {
    {.key = "intent"},        {.key = "outcome"},    {.key = "block"},      {.key = "reason"},
    {.key = "blocks"},        {.key = "block_time"}, {.key = "call_time"},  {.key = "to"},
    {.key = "amount_tokens"}, {.key = "symbol"},     {.key = "block_memo"}, {.key = "call_memo"},
    {.key = "question"}};

typedef struct {
    const Reconciliation *all;
    LIST(const Judgement *) rows;
} Rows;

static bool asks_about_blocks(const Judgement *judgement) {
    return needs_a_person(judgement) && judgement->facts->resembling->blocks.count;
}

static bool asks_about_outcome(const Judgement *judgement) {
    return needs_a_person(judgement) &&
           (way_of(judgement) == WAY_OUTCOME || way_of(judgement) == WAY_UNPAID ||
            judgement->doubt.kind == DOUBT_ENTRY_DISAGREES);
}

/* Those of the row's own call, and then of the other attempts at its payment. */
static const char *list_blocks(const Reconciliation *all, const Facts *call, bool *is_cut,
                               Arena *arena) {
    RowSet listed = {.key_size = sizeof(uint64_t), .row_size = sizeof(uint64_t)};
    Buffer text = {0};
    for (size_t i = 0; call->resembling->blocks.count && i <= call->payment->count; i++) {
        const Facts *attempt = i ? call->payment->attempts[i - 1] : call;
        if (!asks_about_blocks(judgement_on(all, attempt)))
            continue;
        *is_cut |= attempt->resembling->is_cut;
        FOR_EACH (block, attempt->resembling->blocks) {
            if (row_set_find(&listed, block))
                continue;
            buffer_printf(&text, "%s%s", listed.count ? " " : "",
                          block_name_for(call, *block).text);
            row_set_obtain(&listed, block);
        }
    }
    row_set_clear(&listed);
    return arena_adopt(arena, &text);
}

static const char *question_for(const Judgement *judgement) {
    if (judgement->doubt.kind == DOUBT_ENTRY_DISAGREES)
        return "It says that it was paid, and the ledger disagrees. If it was, write succeeded and "
               "its block. If not, write failed.";
    if (!asks_about_blocks(judgement))
        return "Did it execute? If not, write failed. If so, write succeeded and its block.";
    if (judgement->facts->execution.fate == FATE_EXECUTED)
        return "It is paid. If these blocks are other payments, write not_original. If one is this "
               "payment too, it was paid twice: leave this row, and add that block to the journal "
               "as an attempt with the same key.";
    if (way_of(judgement) == WAY_KEY || judgement->doubt.kind == DOUBT_INTENT_PAID_THE_MEMO)
        return "If these blocks are other payments, write not_original. If one is this payment, "
               "give "
               "its call and this one the same key in the journal.";
    return "Is one of these blocks the payment? If so, write succeeded and that block, or each if "
           "it was paid more than once. If none is, write not_original.";
}

static void fill_row(const Table *table, size_t row, Cell *cells, Arena *arena) {
    const Rows *rows = table->rows;
    const Judgement *judgement = rows->rows.items[row];
    const Facts *call = judgement->facts;
    const BlockIds *blocks = &call->resembling->blocks;
    const KeptBlock *nearest =
        blocks->count ? kept_block_of(rows->all, call, blocks->items[0]) : NULL;
    const LedgerInfo *token = token_of_call(call);
    Transaction asked = asked_of(call);
    Transaction logged = nearest ? kept_block(nearest).tx : (Transaction){0};
    bool is_cut = false;
    const char *listed = list_blocks(rows->all, call, &is_cut, arena);
    const Cell filled[] = {
        cell_text(id_of(call)),
        {0},
        {0},
        {0},
        cell_text(listed),
        cell_time(nearest ? nearest->time : (TimeField){0}),
        cell_time(intent_time(call->intent)),
        cell_account(&asked.party[receiver_of(&asked)]),
        cell_in_tokens(cell_nat(asked.amount, token)),
        cell_text(token ? token->symbol : NULL),
        cell_memo_of_block(&logged, call->ledger->archive, arena),
        cell_memo_of_call(&call->intent->call, arena),
        cell_text(
            arena_printf(arena, "%s%s", question_for(judgement),
                         is_cut ? " More blocks may be like it than are listed, and not_original "
                                  "rules those out too."
                                : "")),
    };
    memcpy(cells, filled, sizeof filled);
}

/* An attempt that has its block cannot be given another, so one that has none is asked first. */
static const Judgement *attempt_to_ask(const Reconciliation *all, const Judgement *first) {
    const Payment *payment = first->facts->payment;
    for (size_t i = 0; i < payment->count && first->facts->execution.fate == FATE_EXECUTED; i++) {
        const Judgement *other = judgement_on(all, payment->attempts[i]);
        if (asks_about_blocks(other) && other->facts->execution.fate != FATE_EXECUTED)
            return other;
    }
    return first;
}

/* A payment has one row for its blocks. An outcome is that of one call. */
Table decisions_table(const Result *base) {
    const ReconcileResult *result = (const ReconcileResult *)base;
    Rows rows = {.all = &result->calls};
    bool *has_row = allocate(rows.all->payments.count, sizeof *has_row);
    FOR_EACH (listed, result->listed) {
        bool *payment_has_row = &has_row[(*listed)->facts->payment - rows.all->payments.items];
        bool is_about_blocks = asks_about_blocks(*listed);
        if (!result_failed_verification(base) &&
            (is_about_blocks ? !*payment_has_row : asks_about_outcome(*listed)))
            LIST_PUSH(rows.rows, is_about_blocks ? attempt_to_ask(rows.all, *listed) : *listed);
        *payment_has_row |= is_about_blocks;
    }
    return (Table){COLUMNS(columns), rows.rows.count, fill_row, .rows = LASTING_COPY(rows)};
}
