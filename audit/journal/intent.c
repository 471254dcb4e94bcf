#include "audit/journal/intent.h"

#include "audit/hash/value_hash.h"
#include "decoders/value/text.h"
#include "decoders/value/timestamp.h"

Fate fate_by_answers(const Intent *intent) {
    bool all_refused = !intent->fault;
    FOR_EACH (send, intent->sends) {
        if (send->outcome == OUTCOME_SUCCESS)
            return FATE_EXECUTED;
        all_refused &= send->outcome == OUTCOME_REFUSAL;
    }
    return all_refused ? FATE_NOT_EXECUTED : FATE_UNKNOWN;
}

bool intent_is_paid_without_block(const Intent *intent) {
    FOR_EACH (send, intent->sends)
        if (send->block != NO_BLOCK)
            return false;
    return fate_by_answers(intent) == FATE_EXECUTED;
}

bool names_failed_delivery(Bytes text) {
    return text_fits_pattern(text, BYTES("*failed*to*withdraw*")) ||
           text_fits_pattern(text, BYTES("*failed*to*create*"));
}

bool intent_was_told_of_failure(const Intent *intent) {
    FOR_EACH (send, intent->sends)
        if (names_failed_delivery(bytes_of_text(send->outcome_name)))
            return true;
    return false;
}

const Send *intent_unexplained_send(const Intent *intent) {
    FOR_EACH (send, intent->sends)
        if (send->is_unexplained)
            return send;
    return NULL;
}

TimeField intent_time(const Intent *intent) {
    if (HAS(intent->call.asked.stamp) || !intent->sends.count)
        return intent->call.asked.stamp;
    /* If the first send is undated, the dates of the others say nothing of how early it was. */
    TimeField first = intent->sends.items[0].sent_at;
    FOR_EACH (send, intent->sends)
        if (HAS(send->sent_at) && send->sent_at.value < first.value)
            first = send->sent_at;
    return first;
}

KnownSends intent_known_sends(const Intent *intent) {
    const uint64_t longest_expiry = 6 * MINUTE; /* five, and the drift that the network allows */
    KnownSends known = {max_u64(intent->sends.count, intent->attempts), 0};
    FOR_EACH (send, intent->sends)
        known.last_time = max_u64(
            max_u64(known.last_time, time_minus(send->ingress_expiry.value, longest_expiry)),
            max_u64(send->sent_at.value, send->answered_at.value));
    return known;
}

/* The ICRC-3 hash of {ledger, caller, method, arg}. Settlement logs store it, so it is fixed. */
static Hash hash_call(const Intent *intent, const Transaction *asked) {
    const Call *call = &intent->call;
    Bytes method = bytes_of_text(intent->method_name ? intent->method_name : "");
    Arena *arena = lasting();
    ArenaMark mark = arena->top;
    Hash unmapped = intent->unmapped_argument ? *intent->unmapped_argument : (Hash){0};
    Node map = EMPTY_NODE(NODE_MAP);
    node_add(arena, &map, "ledger", BYTES_NODE(NODE_BLOB, principal_bytes(&intent->ledger)));
    node_add(arena, &map, "caller", BYTES_NODE(NODE_BLOB, principal_bytes(&call->caller)));
    node_add(arena, &map, "method", BYTES_NODE(NODE_TEXT, method));
    node_add(arena, &map, "arg",
             asked ? transaction_value(asked, arena)
                   : BYTES_NODE(NODE_BLOB, hash_bytes(&unmapped)));
    Hash fingerprint = value_hash(&map, arena);
    arena_rewind(arena, mark);
    return fingerprint;
}

Hash intent_fingerprint(const Intent *intent) {
    const Call *call = &intent->call;
    Transaction asked = call_asked(call);
    return hash_call(intent,
                     asked.operation && call->method->known_by == KNOWN_BY_FIELDS ? &asked : NULL);
}

/* A method that takes identifiers leaves only those, however an account was given. */
Hash intent_meaning(const Intent *intent) {
    Transaction asked = call_asked(&intent->call);
    if (!asked.operation || intent->call.method->known_by == KNOWN_BY_FIELDS)
        return intent_fingerprint(intent);
    for (AccountField *party = asked.party; party < asked.party + PARTY_COUNT; party++)
        if (HAS(*party) && method_takes_identifiers(intent->call.method))
            party->value = account_identifier(&party->value);
    return hash_call(intent, &asked);
}
