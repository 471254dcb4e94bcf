/* A journal's calls as rows: one table for sheets, and one in plain words for people. */
#include "reports/payments/calls.h"
#include "audit/model/system_memo.h"
#include "decoders/value/text.h"
#include "reports/views/parts.h"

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
    return cell_state(action_in_words(action), tones[action]);
}

static Cell cell_status(Status status) {
    static const Tone tones[] = {[STATUS_UNREADABLE] = TONE_BAD,
                                 [STATUS_NOT_YET] = TONE_WAIT,
                                 [STATUS_FOUND] = TONE_GOOD,
                                 [STATUS_ABSENT] = TONE_NEUTRAL};
    return cell_state(status_name(status), tones[status]);
}

Cell cell_tx_hash(const Reconciliation *all, const Facts *call, Arena *arena) {
    const Hash *hash = tx_hash_of(all, call);
    return cell_code(hash ? hex_text(hash_bytes(hash), arena) : NULL);
}

static Cell cell_memo_number(const Transaction *call) {
    return (Cell){transaction_memo_number(call) ? CELL_NUMBER : CELL_EMPTY,
                  .number = transaction_memo_number(call)};
}

static Cell cell_principal(const Principal *principal, Arena *arena) {
    return cell_code(principal->size ? arena_printf(arena, "%s", principal_text(principal).text)
                                     : NULL);
}

static const char *open_findings(const CallList *list, const Facts *call, Arena *arena) {
    Buffer kinds = {0};
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        if (call_has_finding(list->notes, call, kind))
            buffer_printf(&kinds, "%s%s", kinds.size ? " " : "", finding_kind_name(kind));
    return kinds.size ? arena_adopt(arena, &kinds) : NULL;
}

static const TableColumn sheet_columns[] = {
    {"id", "Id", ROLE_PLAIN},
    {"status", "Status", ROLE_PLAIN},
    {"action", "Action", ROLE_PLAIN},
    {.key = "closed_by"},
    {.key = "unit"},
    {"settlement", "Settled", ROLE_PLAIN},
    {.key = "settlement_reason"},
    {"key", "Key", ROLE_PLAIN},
    {.key = "recovers"},
    {.key = "ledger"},
    {"method", "Method", ROLE_PLAIN},
    {"block", "Block", ROLE_NUMBER},
    {.key = "lookalike_block"},
    {.key = "from"},
    {.key = "to"},
    {.key = "spender"},
    {"amount", "Amount", ROLE_NUMBER},
    {.key = "symbol"},
    {"memo", "Memo", ROLE_PLAIN},
    {.key = "created_at_time"},
    {"stamped", "Stamp", ROLE_PLAIN},
    {.key = "open_until"},
    {.key = "reason"},
    {.key = "advice"},
    {.key = "caller"},
    {.key = "fee"},
    {.key = "memo_hex"},
    {.key = "tokens"},
    {.key = "memo_number"},
    {.key = "said"},
    {.key = "tx_hash"},
    {.key = "findings"},
};

static void fill_for_sheets(const Table *table, size_t row, Cell *cells, Arena *arena) {
    const CallList *list = table->rows;
    const Judgement *judgement = list->rows.items[row];
    const Facts *facts = judgement->facts;
    const Intent *intent = facts->intent;
    Transaction call = asked_of(facts);
    const Verdict *verdict = &facts->verdict;
    const SettlementRecord *record = facts->records->settlement;
    const LedgerInfo *token = token_of_call(facts);
    *cells++ = cell_text(intent->id);
    *cells++ = cell_status(verdict->status);
    *cells++ = cell_state(action_name(judgement->action),
                          overpayment_of(list->notes, facts) ? TONE_BAD
                                                             : cell_action(judgement->action).tone);
    *cells++ = cell_text(closed_by(verdict));
    *cells++ = cell_text(intent->recovers ? NULL : unit_name(facts->undoing.unit));
    *cells++ = cell_text(record ? ruling_name(record->ruling) : NULL);
    *cells++ = cell_text(record ? record->reason : NULL);
    *cells++ = cell_text(intent->key);
    *cells++ = cell_text(intent->recovers);
    *cells++ = cell_principal(&intent->ledger, arena);
    *cells++ = cell_text(intent->method_name);
    *cells++ = cell_block(history_of_call(facts), facts->execution.block, arena);
    *cells++ = cell_block(history_of_call(facts),
                          verdict->lookalike ? verdict->lookalike->block : NO_BLOCK, arena);
    for (Party party = 0; party < PARTY_COUNT; party++)
        *cells++ = cell_account(&call.party[party]);
    *cells++ = cell_nat(call.amount, token);
    *cells++ = cell_text(token ? token->symbol : NULL);
    *cells++ = cell_memo_of_call(&intent->call, arena);
    *cells++ = (Cell){HAS(call.stamp) ? CELL_NUMBER : CELL_EMPTY, .number = call.stamp.value};
    *cells++ = cell_time(call.stamp);
    *cells++ = cell_time(verdict->open_until);
    *cells++ = cell_text(facts->words.reason);
    *cells++ = cell_text(advice_for(judgement, arena));
    *cells++ = cell_principal(&intent->call.caller, arena);
    *cells++ = cell_nat(call.fee, token);
    *cells++ = cell_code(HAS(call.memo) && !call.memo_is_number
                             ? arena_printf(arena, "0x%s", hex_text(call.memo.value, arena))
                             : NULL);
    *cells++ =
        cell_to_sum(cell_nat(transaction_is_approval(&call) ? (NatField){0} : call.amount, token));
    *cells++ = cell_memo_number(&call);
    *cells++ = cell_text(intent->said);
    *cells++ = cell_tx_hash(&list->notes->result->calls, facts, arena);
    *cells = cell_text(open_findings(list, facts, arena));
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
        buffer_printf(&text, "%s ", unit_in_words(facts->undoing.unit));
    if (judgement->action != (is_found ? ACTION_DONE : ACTION_RESEND) || is_pull(facts))
        buffer_printf(&text, "%s", advice_for(judgement, arena));
    text.size = text_trim(buffer_bytes(&text)).size;
    return arena_adopt(arena, &text);
}

static Cell cell_id(const CallList *list, const Facts *call, Arena *arena) {
    Cell id = cell_text(id_of(call));
    id.link = card_of(list->notes, call, arena);
    return id;
}

static Cell cell_warning(const CallList *list, const Judgement *judgement) {
    if (overpayment_of(list->notes, judgement->facts))
        return cell_state(PAID_TWICE, TONE_BAD);
    bool is_in_doubt = judgement->action == ACTION_DONE && needs_a_person(judgement);
    return cell_state(is_in_doubt ? "Perhaps twice" : NULL, TONE_WAIT);
}

/* A payment is counted at its last attempt. Without retries, that goes without saying. */
static Cell cell_attempt(const Reconciliation *all, const Facts *call) {
    if (all->payments.count == all->calls.count)
        return (Cell){0};
    return cell_text(call == latest_attempt(call->payment) ? LAST_ATTEMPT : "earlier");
}

static Cell cell_blocks(const CallList *list, const Facts *call, Arena *arena) {
    const Finding *twice = overpayment_of(list->notes, call);
    if (!twice || twice->blocks.count < 2)
        return cell_block(history_of_call(call), call->execution.block, arena);
    Buffer text = {0};
    FOR_EACH (block, twice->blocks)
        buffer_printf(&text, "%s%s", text.size ? ", " : "", block_name_for(call, *block).text);
    return cell_text(arena_adopt(arena, &text));
}

static const TableColumn columns[] = {
    {NULL, "Id", ROLE_PLAIN},
    {NULL, "Action", ROLE_GROUP},
    {NULL, "Warning", ROLE_FILTER},
    {NULL, "Attempt", ROLE_FILTER},
    {NULL, "Settled", ROLE_FILTER},
    {NULL, "Method", ROLE_FILTER},
    {NULL, "Block", ROLE_NUMBER},
    {NULL, "Amount", ROLE_NUMBER},
    {NULL, "From", ROLE_DETAIL},
    {NULL, "To", ROLE_DETAIL},
    {NULL, "To (identifier)", ROLE_DETAIL},
    {NULL, "Spender", ROLE_DETAIL},

    {NULL, "Allows up to", ROLE_DETAIL},
    {NULL, "Key", ROLE_DETAIL},
    {NULL, "Memo", ROLE_DETAIL},
    {NULL, "Memo number", ROLE_DETAIL},
    {NULL, "Stamp", ROLE_DETAIL},
    {NULL, "Tx hash", ROLE_DETAIL},
    {NULL, "Journal says", ROLE_DETAIL},
    {NULL, "Status", ROLE_DETAIL},
    {NULL, "Why", ROLE_DETAIL},
};

static void fill_for_people(const Table *table, size_t row, Cell *cells, Arena *arena) {
    const CallList *list = table->rows;
    const ReconcileResult *result = list->notes->result;
    const Judgement *judgement = list->rows.items[row];
    const Facts *facts = judgement->facts;
    const SettlementRecord *record = facts->records->settlement;
    Transaction call = asked_of(facts);
    Cell amount = cell_nat(call.amount, token_of_call(facts));
    Spellings payee = spellings_of(list->notes, facts, &call.party[PARTY_TO]);
    bool is_approval = transaction_is_approval(&call);
    *cells++ = cell_id(list, facts, arena);
    *cells++ = cell_action(judgement->action);
    *cells++ = cell_warning(list, judgement);
    *cells++ = cell_attempt(&result->calls, facts);
    *cells++ = cell_text(record ? ruling_name(record->ruling) : NULL);
    *cells++ = cell_text(facts->intent->method_name);
    *cells++ = cell_blocks(list, facts, arena);
    *cells++ = is_approval ? (Cell){0} : amount;
    *cells++ = cell_account(&call.party[PARTY_FROM]);
    *cells++ = cell_account(&payee.account);
    *cells++ = cell_account(&payee.identifier);
    *cells++ = cell_account(&call.party[PARTY_SPENDER]);
    *cells++ = is_approval ? amount : (Cell){0};
    *cells++ = cell_text(facts->intent->key);
    *cells++ = call.memo_is_number ? (Cell){0} : cell_memo_of_call(&facts->intent->call, arena);
    *cells++ = cell_memo_number(&call);
    *cells++ = cell_time(call.stamp);
    *cells++ = cell_tx_hash(&result->calls, facts, arena);
    *cells++ = cell_text(facts->intent->said);
    *cells++ = cell_text(list->has_statuses ? status_name(facts->verdict.status) : NULL);
    *cells = cell_text(explanation(&result->input.journal, judgement, arena));
}

Table calls_sheet(const CallList *list) {
    return (Table){COLUMNS(sheet_columns), list->rows.count, fill_for_sheets, list,
                   .name = "calls"};
}

Table calls_table(const CallList *list) {
    Table sheet = calls_sheet(list);
    return (Table){COLUMNS(columns), list->rows.count,
                   fill_for_people,  list,
                   .name = "calls",  .as_sheet = LASTING_COPY(sheet)};
}
