#include "audit/commands/commands.h"
#include "audit/lookup/query.h"
#include "audit/model/system_memo.h"
#include "reports/json/procedures.h"
#include "reports/json/sections.h"

static void write_hit(JsonWriter *json, const Ledger *ledger, const Block *block) {
    const Transaction *tx = &block->tx;
    NatField fee = block->family->read_charges(block).fee;
    json_open_object(json, NULL);
    JSON_IF(ledger->has_canister, json_principal, json, "ledger", &ledger->canister);
    json_block(json, &ledger->proof.history, block->id);
    if (HAS(block->time))
        json_u64(json, "time", block->time.value);
    json_string(json, "op", block_op(block));
    json_parties(json, tx);
    if (HAS(tx->amount))
        json_nat(json, "amount", tx->amount.value);
    if (HAS(fee))
        json_nat(json, "fee", fee.value);
    if (HAS(tx->memo))
        json_hex(json, "memo", tx->memo.value);
    if (transaction_memo_number(tx))
        json_u64(json, "memo_number", transaction_memo_number(tx));
    json_system_memo(json, system_memo_of(&ledger->rules, tx));
    if (HAS(tx->stamp))
        json_u64(json, "stamp", tx->stamp.value);
    if (block->has_tx_hash)
        json_hex(json, "tx_hash", hash_bytes(&block->tx_hash));
    json_close_object(json);
}

void json_hits(JsonWriter *json, const char *key, const Hits *hits) {
    HitCursor cursor = {.hits = hits};
    json_open_array(json, key);
    for (uint64_t i = 0; i < hits->count; i++) {
        hits_next(&cursor);
        write_hit(json, cursor.ledger, &cursor.block);
    }
    json_close_array(json);
}

void json_period(JsonWriter *json, Period period) {
    json_time(json, "since", period.since);
    json_time(json, "before", period.before);
}

void json_hits_section(JsonWriter *json, const Result *base) {
    const FindResult *result = (const FindResult *)base;
    json_period(json, result->period);
    json_open_array(json, "covered");
    FOR_EACH (ledger, base->ledgers) {
        const History *history = &ledger->proof.history;
        json_open_object(json, NULL);
        JSON_IF(ledger->has_canister, json_principal, json, "ledger", &ledger->canister);
        json_bool(json, "from_block_0", history_is_whole(history));
        json_time(json, "from", history->first_time);
        json_time(json, "to", history_end(history));
        json_close_object(json);
    }
    json_close_array(json);
    json_bool(json, "complete", result->is_complete);
    json_open_array(json, "caveats");
    FOR_EACH (caveat, result->caveats)
        json_string(json, NULL, bytes_of_text(*caveat));
    json_close_array(json);
    json_count(json, "matches", result->hits.found);
    json_hits(json, "transactions", &result->hits);
}
