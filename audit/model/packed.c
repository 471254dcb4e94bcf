#include "audit/model/packed.h"

enum {
    WORDS = sizeof(Transaction) / sizeof(uint64_t)
};
_Static_assert(WORDS <= 64 && WORDS * sizeof(uint64_t) == sizeof(Transaction), "a bit for each");

PackedTransaction transaction_pack(Transaction transaction, Arena *arena) {
    PackedTransaction packed = {transaction.operation, .stamp = transaction.stamp};
    uint64_t rest[1 + WORDS] = {0};
    size_t count = 1;
    transaction.operation = 0;
    memset(&transaction.stamp, 0, sizeof transaction.stamp);
    for (size_t i = 0; i < WORDS; i++) {
        memcpy(&rest[count], (const char *)&transaction + i * sizeof *rest, sizeof *rest);
        rest[0] |= (uint64_t)(rest[count] != 0) << i;
        count += rest[count] != 0;
    }
    packed.rest = memcpy(arena_alloc(arena, count * sizeof *rest), rest, count * sizeof *rest);
    return packed;
}

Transaction transaction_unpack(const PackedTransaction *packed) {
    Transaction transaction = {0};
    const uint64_t *word = packed->rest;
    for (uint64_t left = word ? *word : 0; left; left &= left - 1)
        memcpy((char *)&transaction + (size_t)__builtin_ctzll(left) * sizeof *word, ++word,
               sizeof *word);
    transaction.operation = packed->operation;
    transaction.stamp = packed->stamp;
    return transaction;
}
