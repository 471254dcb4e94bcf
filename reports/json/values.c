/* Values that several sections write. */
#include "audit/model/system_memo.h"
#include "reports/json/procedures.h"
#include "reports/json/sections.h"

void json_signed(JsonWriter *json, const char *key, SignedNat value) {
    ArenaMark mark = lasting()->top;
    json_text(json, key, signed_text(value, lasting()));
    arena_rewind(lasting(), mark);
}

void json_amount(JsonWriter *json, const char *key, const Amount *amount) {
    ArenaMark mark = lasting()->top;
    json_signed(json, key, amount_value(amount, lasting()));
    arena_rewind(lasting(), mark);
}

void json_parties(JsonWriter *json, const Transaction *tx) {
    for (Party party = 0; party < PARTY_COUNT; party++)
        if (HAS(tx->party[party]))
            json_account(json, party_name(party), &tx->party[party].value);
}

void json_system_memo(JsonWriter *json, SystemMemo memo) {
    if (!memo.kind)
        return;
    Arena scratch = {0};
    MemoParts parts = system_memo_parts(&memo, &scratch);
    json_open_object(json, "memo_decoded");
    json_text(json, "kind", memo_kind_name(memo.kind));
    for (size_t i = 0; i < parts.count; i++)
        json_text(json, parts.items[i].name, parts.items[i].text);
    json_close_object(json);
    arena_free(&scratch);
}

void json_allowance(JsonWriter *json, const Allowance *allowance) {
    json_account(json, "from", &allowance->from);
    json_account(json, "spender", &allowance->spender);
    json_amount(json, "allowance", &allowance->amount);
    json_time(json, "expires_at", allowance->expires_at);
}
