/* A transaction at rest. A journal holds millions, and most of the fields of each are absent. */
#pragma once

#include "audit/model/transaction.h"

/* Zeroed, it has no fields. */
typedef struct {
    Operation operation;
    TimeField stamp;
    const uint64_t
        *rest; /* a bit for each word of the Transaction that is not 0, and those words */
} PackedTransaction;

/* It borrows what the transaction borrows. */
PackedTransaction transaction_pack(Transaction transaction, Arena *arena);
Transaction transaction_unpack(const PackedTransaction *packed);
