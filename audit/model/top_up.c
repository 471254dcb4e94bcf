#include "audit/model/top_up.h"

/* rkp4c-7iaaa-aaaaa-aaaca-cai, on every network. */
static const Principal cycles_minter = {10, {0, 0, 0, 0, 0, 0, 0, 4, 1, 1}};

/* The memo of a top-up in the wrong width or byte order, which the cycles minter turns down. */
static bool is_botched_top_up(const Transaction *tx) {
    Bytes bytes = tx->memo.value;
    uint64_t number = tx->icp_memo.number;
    for (size_t i = 0; !tx->icp_memo.number && bytes.size <= sizeof number && i < bytes.size; i++)
        number = number << 8 | bytes.data[i];
    number = (uint32_t)number ? number : number >> 32;
    return number == 0x50555054 || number == 0x54505550;
}

/* The number counts, or if that is 0, eight bytes in little-endian order. */
const char *notification_for(const Transaction *tx) {
    Bytes bytes = tx->memo.value;
    uint64_t number = tx->icp_memo.number;
    if (!number && bytes.size == sizeof number)
        for (size_t i = bytes.size; i-- > 0;)
            number = number << 8 | bytes.data[i];
    switch (number) {
    case 0x50555054: /* TPUP */
        return "notify_top_up";
    case 0x41455243: /* CREA */
        return "notify_create_canister";
    case 0x544e494d: /* MINT */
        return "notify_mint_cycles";
    default:
        return NULL;
    }
}

bool is_meant_for_cycles_minter(const Transaction *tx) {
    const Account *payee = &tx->party[PARTY_TO].value;
    return notification_for(tx) || is_botched_top_up(tx) ||
           (!payee->is_opaque && principal_equal(&payee->owner, &cycles_minter));
}

bool may_pay_cycles_minter(const Rules *rules, const Transaction *asked) {
    const Account *payee = &asked->party[PARTY_TO].value;
    return rules->profile->buys_cycles && asked->operation == OPERATION_TRANSFER &&
           (payee->is_opaque || principal_equal(&payee->owner, &cycles_minter));
}

bool top_up_target(const Transaction *asked, Principal *out) {
    const Account *payee = &asked->party[PARTY_TO].value;
    return !payee->is_opaque && payee->subaccount[0] <= PRINCIPAL_MAX_BYTES &&
           principal_from_bytes(bytes_of(payee->subaccount + 1, payee->subaccount[0]), out);
}

bool call_has_system_memo(const Rules *rules, const Call *call) {
    if (call_undone_by(call) || !rules->profile->buys_cycles)
        return call_undone_by(call);
    Transaction asked = call_asked(call);
    return may_pay_cycles_minter(rules, &asked) && notification_for(&asked);
}
