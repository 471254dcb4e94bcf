#include "reports/views/hits.h"

#include "audit/lookup/query.h"
#include "audit/model/system_memo.h"
#include "decoders/value/text.h"

static void fill_hit(const Table *table, size_t row, Cell *cells, Arena *arena) {
    HitCursor *cursor = (HitCursor *)table->rows;
    cursor->offset = row ? cursor->offset : 0;
    hits_next(cursor);
    const Block *block = &cursor->block;
    const LedgerInfo *token = &cursor->ledger->archive.info;
    Cell amount = cell_nat(block->tx.amount, token);
    Cell fee = cell_nat(block->family->read_charges(block).fee, token);
    *cells++ = cell_ledger(cursor->ledger, arena);
    *cells++ = cell_text(token->symbol);
    *cells++ = cell_block(&cursor->ledger->proof.history, block->id, arena);
    *cells++ = cell_time(block->time);
    *cells++ = cell_text(arena_text(arena, block_op(block)));
    for (Party party = 0; party < PARTY_COUNT; party++)
        *cells++ = cell_account(&block->tx.party[party]);
    *cells++ = amount;
    *cells++ = cell_to_sum(amount);
    *cells++ = fee;
    *cells++ = cell_to_sum(fee);
    *cells++ = cell_memo(block->tx.memo);
    *cells++ = cell_stamp(block->tx.stamp);
    *cells++ = cell_code(block->has_tx_hash ? hex_text(hash_bytes(&block->tx_hash), arena) : NULL);
    SystemMemo memo = system_memo_of(&cursor->ledger->rules, &block->tx);
    *cells = cell_text(system_memo_text(&memo, arena));
}

Table hits_table(const Hits *hits, const char *name, bool shows_tokens) {
    static const TableColumn columns[] = {{.key = "ledger"},
                                          {.key = "symbol"},
                                          {"block", "Block", ROLE_NUMBER},
                                          {"time", "Time", ROLE_PLAIN},
                                          {"op", "Operation", ROLE_FILTER},
                                          {"from", "From", ROLE_DETAIL},
                                          {"to", "To", ROLE_DETAIL},
                                          {"spender", "Spender", ROLE_DETAIL},
                                          {"amount", "Amount", ROLE_NUMBER},
                                          {.key = "amount_tokens"},
                                          {"fee", "Fee", ROLE_NUMBER},
                                          {.key = "fee_tokens"},
                                          {"memo", "Memo", ROLE_DETAIL},
                                          {.key = "stamp"},
                                          {"tx_hash", "Hash", ROLE_DETAIL},
                                          {"memo_decoded", "Memo says", ROLE_DETAIL}};
    HitCursor *cursor = allocate(1, sizeof *cursor);
    cursor->hits = hits;
    TableColumn *shown = allocate(COUNT_OF(columns), sizeof *shown);
    memcpy(shown, columns, sizeof columns);
    if (shows_tokens)
        shown[1] = (TableColumn){"symbol", "Token", ROLE_TOKEN};
    return (Table){shown, COUNT_OF(columns), hits->count, fill_hit, cursor, .name = name};
}
