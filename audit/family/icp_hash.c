/* A transaction as the ledger hashes it: CBOR with small numbers for keys, and accounts as text. */
#include "audit/family/icp.h"
#include "decoders/cbor/cbor.h"

static void write_wrapped(Buffer *out, uint64_t key, uint8_t state, uint64_t number) {
    enum {
        CBOR_NULL = 0xf6
    };
    cbor_write_unsigned(out, key);
    if (!state) {
        buffer_append_byte(out, CBOR_NULL);
        return;
    }
    cbor_write_map_head(out, 1);
    cbor_write_unsigned(out, 0);
    cbor_write_unsigned(out, number);
}

static void write_tokens(Buffer *out, uint64_t key, NatField tokens) {
    write_wrapped(out, key, tokens.state, tokens.value.small);
}

static void write_party(Buffer *out, uint64_t key, const AccountField *party) {
    cbor_write_unsigned(out, key);
    cbor_write_text(out, account_text(&party->value).text);
}

static void write_operation(Buffer *out, const Transaction *tx, NatField fee) {
    static const struct {
        uint8_t key;
        uint8_t fields; /* but for a spender, which comes last */
    } shapes[] = {[OPERATION_BURN] = {0, 2},
                  [OPERATION_MINT] = {1, 2},
                  [OPERATION_TRANSFER] = {2, 4},
                  [OPERATION_APPROVE] = {3, 6}};
    size_t count = shapes[tx->operation].fields;
    bool spends = HAS(tx->party[PARTY_SPENDER]) && !transaction_is_approval(tx);
    cbor_write_map_head(out, 1);
    cbor_write_unsigned(out, shapes[tx->operation].key);
    cbor_write_map_head(out, count + spends);
    write_party(out, 0, &tx->party[tx->operation == OPERATION_MINT ? PARTY_TO : PARTY_FROM]);
    if (count > 2)
        write_party(out, 1, &tx->party[transaction_is_approval(tx) ? PARTY_SPENDER : PARTY_TO]);
    write_tokens(out, count > 2 ? 2 : 1, tx->amount);
    if (transaction_is_approval(tx)) {
        write_tokens(out, 3, tx->expected_allowance);
        write_wrapped(out, 4, tx->expires_at.state, tx->expires_at.value);
    }
    if (count > 2)
        write_tokens(out, count - 1, fee);
    if (spends)
        write_party(out, count, &tx->party[PARTY_SPENDER]);
}

void icp_write_transaction(Buffer *out, const Block *block) {
    const Transaction *tx = &block->tx;
    cbor_write_map_head(out, 3U + tx->icp_memo.has_bytes);
    cbor_write_unsigned(out, 0);
    write_operation(out, tx, block->decoded.fee);
    cbor_write_unsigned(out, 1);
    cbor_write_unsigned(out, tx->icp_memo.number);
    write_wrapped(out, 2, tx->stamp.state, tx->stamp.value);
    if (!tx->icp_memo.has_bytes)
        return;
    cbor_write_unsigned(out, 3);
    cbor_write_bytes(out, tx->memo.value.data == block->decoded.memo ? (Bytes){0} : tx->memo.value);
}
