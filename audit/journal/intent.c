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
bool intent_fingerprint(const Intent *intent, Hash *out, Error *error) {
    const Call *call = &intent->call;
    Arena arena = {0};
    Builder builder;
    builder_init(&builder, &arena, NULL, error);
    bool ok = builder_open(&builder, NODE_MAP) &&
              builder_field(&builder, "ledger", NODE_BLOB, principal_bytes(&intent->ledger)) &&
              builder_field(&builder, "caller", NODE_BLOB, principal_bytes(&call->caller)) &&
              builder_field(&builder, "method", NODE_TEXT,
                            bytes_of_text(intent->method_name ? intent->method_name : "")) &&
              builder_name(&builder, bytes_of_text("arg")) &&
              (!call->asked.operation
                   ? builder_bytes(&builder, NODE_BLOB, hash_bytes(&intent->unmapped_argument))
                   : transaction_build(&call->asked, &builder)) &&
              builder_close(&builder) && value_hash(builder.root, &arena, out, error);
    arena_free(&arena);
    return ok;
}
