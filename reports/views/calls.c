#include "audit/model/system_memo.h"
#include "decoders/value/text.h"
#include "reports/views/parts.h"

Cell cell_status(Status status) {
    static const Tone tones[] = {[STATUS_UNREADABLE] = TONE_BAD,
                                 [STATUS_NOT_YET] = TONE_WAIT,
                                 [STATUS_FOUND] = TONE_GOOD,
                                 [STATUS_ABSENT] = TONE_NEUTRAL};
    return cell_state(status_name(status), tones[status]);
}

static Cell decoded_or_plain(SystemMemo memo, const Transaction *tx, Arena *arena) {
    return memo.kind ? cell_text(system_memo_text(&memo, arena)) : cell_memo(tx->memo);
}

Cell cell_memo_of_block(const Transaction *tx, const Ledger *archive, Arena *arena) {
    return decoded_or_plain(archive ? system_memo_of(&archive->rules, tx) : (SystemMemo){0}, tx,
                            arena);
}

Cell cell_memo_of_call(const Call *call, Arena *arena) {
    Transaction asked = call_asked(call);
    return decoded_or_plain(call_undone_by(call) ? system_memo_by_shape(&asked) : (SystemMemo){0},
                            &asked, arena);
}

Cell cell_action(Action action) {
    static const Tone tones[] = {[ACTION_ASK] = TONE_BAD,
                                 [ACTION_WAIT] = TONE_WAIT,
                                 [ACTION_DONE] = TONE_GOOD,
                                 [ACTION_RESEND] = TONE_NEUTRAL,
                                 [ACTION_UNSENT] = TONE_NONE};
    return cell_state(action_name(action), tones[action]);
}

/* Nothing for a call that was simply found, where the block says it all. */
static const char *explanation(const Journal *journal, const Judgement *judgement, Arena *arena) {
    const Facts *facts = judgement->facts;
    if (journal_shares_fault(journal, facts->intent))
        return NULL;
    const SettlementRecord *record = facts->records->settlement;
    bool is_found = facts->verdict.status == STATUS_FOUND;
    Buffer text = {0};
    if (!is_found)
        buffer_printf(&text, "%s. ", facts->words.reason);
    if (record && (!record->is_proof || status_is_ambiguous(facts->verdict.status)))
        buffer_printf(&text, "On record: %s. ", settlement_in_words(record, arena));
    if (facts->intent->recovers)
        buffer_printf(&text, "It undoes %s. ", facts->intent->recovers);
    else if (facts->undoing.recoveries)
        buffer_printf(&text, "With its recoveries it is %s. ", unit_name(facts->undoing.unit));
    if (judgement->action != (is_found ? ACTION_DONE : ACTION_RESEND) || is_pull(facts))
        buffer_printf(&text, "%s", advice_for(judgement, arena));
    text.size = text_trim(buffer_bytes(&text)).size;
    return arena_adopt(arena, &text);
}

static const TableColumn columns[] = {
    {"id", "Id", ROLE_PLAIN},
    {"status", "Status", ROLE_FILTER},
    {"action", "Action", ROLE_GROUP},
    {.key = "closed_by"},
    {.key = "unit"},
    {"settlement", "Settled", ROLE_FILTER},
    {.key = "settlement_reason"},
    {"key", "Key", ROLE_PLAIN},
    {.key = "recovers"},
    {.key = "ledger"},
    {"method", "Method", ROLE_FILTER},
    {"block", "Block", ROLE_NUMBER},
    {.key = "lookalike_block"},
    {.key = "from"},
    {.key = "to"},
    {.key = "spender"},
    {"amount", "Amount", ROLE_NUMBER},
    {NULL, "To", ROLE_DETAIL},
    {.key = "symbol"},
    {"memo", "Memo", ROLE_DETAIL},
    {.key = "created_at_time"},
    {"stamped", "Stamp", ROLE_DETAIL},
    {.key = "open_until"},
    {.key = "reason"},
    {.key = "advice"},
    {NULL, "Said", ROLE_DETAIL},
    {NULL, "Why", ROLE_DETAIL},
    {.role = ROLE_REMARKS},
    {.key = "caller"},
    {.key = "fee"},
    {.key = "memo_hex"},
    {.key = "tokens"},
    {.key = "memo_number"},
    {.key = "said"},
};

static void fill_call(const Table *table, size_t row, Cell *cells, Arena *arena) {
    const ReconcileResult *result = table->rows;
    const Judgement *judgement = result->listed.items[row];
    const Facts *facts = judgement->facts;
    const Intent *intent = facts->intent;
    Transaction call = asked_of(facts);
    const Verdict *verdict = &facts->verdict;
    const SettlementRecord *record = facts->records->settlement;
    const LedgerInfo *token = token_of_call(facts);
    *cells++ = cell_text(intent->id);
    *cells++ = cell_status(verdict->status);
    *cells++ = cell_action(judgement->action);
    *cells++ = cell_text(closed_by(verdict));
    *cells++ = cell_text(intent->recovers ? NULL : unit_name(facts->undoing.unit));
    *cells++ = cell_text(record ? ruling_name(record->ruling) : NULL);
    *cells++ = cell_text(record ? record->reason : NULL);
    *cells++ = cell_text(intent->key);
    *cells++ = cell_text(intent->recovers);
    *cells++ = cell_code(intent->ledger.size
                             ? arena_printf(arena, "%s", principal_text(&intent->ledger).text)
                             : NULL);
    *cells++ = cell_text(intent->method_name);
    *cells++ = cell_block(history_of_call(facts), facts->execution.block, arena);
    *cells++ = cell_block(history_of_call(facts),
                          verdict->lookalike ? verdict->lookalike->block : NO_BLOCK, arena);
    for (Party party = 0; party < PARTY_COUNT; party++)
        *cells++ = cell_account(&call.party[party]);
    *cells++ = cell_nat(call.amount, token);
    *cells++ = cell_account(&call.party[HAS(call.party[PARTY_TO]) ? PARTY_TO : PARTY_SPENDER]);
    *cells++ = cell_text(token ? token->symbol : NULL);
    *cells++ = cell_memo_of_call(&intent->call, arena);
    *cells++ = (Cell){HAS(call.stamp) ? CELL_NUMBER : CELL_EMPTY, .number = call.stamp.value};
    *cells++ = cell_time(call.stamp);
    *cells++ = cell_time(verdict->open_until);
    *cells++ = cell_text(facts->words.reason);
    *cells++ = cell_text(advice_for(judgement, arena));
    *cells++ = cell_text(intent->said);
    *cells++ = cell_text(explanation(&result->input.journal, judgement, arena));
    *cells++ = (Cell){0};
    *cells++ = cell_code(intent->call.caller.size
                             ? arena_printf(arena, "%s", principal_text(&intent->call.caller).text)
                             : NULL);
    *cells++ = cell_nat(call.fee, token);
    *cells++ = cell_code(HAS(call.memo) && !call.memo_is_number
                             ? arena_printf(arena, "0x%s", hex_text(call.memo.value, arena))
                             : NULL);
    *cells++ =
        cell_to_sum(cell_nat(transaction_is_approval(&call) ? (NatField){0} : call.amount, token));
    *cells++ = (Cell){transaction_memo_number(&call) ? CELL_NUMBER : CELL_EMPTY,
                      .number = transaction_memo_number(&call)};
    *cells = cell_text(intent->said);
}

Table calls_table(const ReconcileResult *result) {
    return (Table){COLUMNS(columns), result->listed.count, fill_call, result, .name = "calls"};
}
