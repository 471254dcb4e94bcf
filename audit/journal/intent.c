#include "audit/journal/intent.h"

#include "audit/hash/value_hash.h"

Fate fate_by_answers(const Intent *intent) {
    bool all_refused = !intent->fault;
    FOR_EACH (send, intent->sends) {
        if (send->outcome == OUTCOME_SUCCESS)
            return FATE_EXECUTED;
        all_refused &= send->outcome == OUTCOME_REFUSAL;
    }
    return all_refused ? FATE_NOT_EXECUTED : FATE_UNKNOWN;
}

/* The ICRC-3 hash of {ledger, caller, method, arg}. Settlement logs store it, so it is fixed. */
Hash intent_fingerprint(const Intent *intent) {
    const Call *call = &intent->call;
    Bytes method = bytes_of_text(intent->method_name ? intent->method_name : "");
    Arena *arena = lasting();
    ArenaMark mark = arena->top;
    Node map = EMPTY_NODE(NODE_MAP);
    node_add(arena, &map, "ledger", BYTES_NODE(NODE_BLOB, principal_bytes(&intent->ledger)));
    node_add(arena, &map, "caller", BYTES_NODE(NODE_BLOB, principal_bytes(&call->caller)));
    node_add(arena, &map, "method", BYTES_NODE(NODE_TEXT, method));
    node_add(arena, &map, "arg",
             call->asked.operation ? transaction_value(&call->asked, arena)
                                   : BYTES_NODE(NODE_BLOB, hash_bytes(&intent->unmapped_argument)));
    Hash fingerprint = value_hash(&map, arena);
    arena_rewind(arena, mark);
    return fingerprint;
}
