/* A call to one of the methods that leave a known block. */
#pragma once

#include "audit/model/method.h"
#include "audit/model/packed.h"

/* What an argument holds besides one transaction. */
typedef struct {
    LIST(PackedTransaction) elements; /* of a batch, which then asks for none of its own */
    Principal ledger;                 /* that it names; else empty */
} CallExtras;

typedef struct {
    const Method *method; /* NULL if the block that it leaves is not known */
    Principal caller;
    PackedTransaction asked; /* as the caller gave it, before a ledger makes a mint or burn of it */
    const CallExtras *extras; /* or NULL */
} Call;

static inline bool call_is_batch(const Call *call) {
    return call->extras && call->extras->elements.count;
}

static inline Call batch_element(const Call *batch, size_t index) {
    return (Call){batch->method, batch->caller, .asked = batch->extras->elements.items[index]};
}

static inline bool call_is_element(const Call *call) {
    return call->method && call->method->form == ARGUMENT_BATCH && call->asked.operation;
}

static inline UndoneBy call_undone_by(const Call *call) {
    return call->method && call->asked.operation ? call->method->undone_by : UNDONE_BY_NOTHING;
}

static inline bool call_may_await(const Call *call) {
    return call->method && call->method->may_await;
}

static inline Transaction call_asked(const Call *call) {
    return transaction_unpack(&call->asked);
}

/* Both read the argument of `call->method` from `call->caller`, and set the rest, which
 * lasts as long as the heap. */
MUST_USE bool call_read_argument(Call *call, const Node *argument, Arena *scratch, Error *error);
MUST_USE bool call_read_candid(Call *call, Bytes sent, Arena *scratch, Error *error);

/* Reads the optional time `name` of `map`. An error names the field. */
MUST_USE bool read_time_field(const Node *map, const char *name, TimeField *out, Error *error);
