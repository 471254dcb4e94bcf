/* Comparing the replayed books with what somebody claims. */
#include "audit/balances/books.h"

static SignedNat actual_figure(Books *books, const BalanceClaim *claim, Arena *arena) {
    return HAS(claim->account) ? books_balance(books, &claim->account.value, arena)
                               : amount_value(&books->supply, arena);
}

static bool holds(Books *books, const BalanceClaim *claim) {
    ArenaMark mark = lasting()->top;
    bool is_equal = claim_holds(claim, actual_figure(books, claim, lasting()));
    arena_rewind(lasting(), mark);
    return is_equal;
}

void books_tick_off(Books *books) {
    BalanceClaims *open = &books->claims;
    size_t kept = 0;
    if (!HAS(open->log_length) || books->blocks < open->log_length.value)
        return;
    FOR_EACH (claim, *open)
        if (!holds(books, claim))
            open->items[kept++] = *claim;
    open->count = kept;
}

void books_compare(Books *books) {
    FOR_EACH (claim, books->claims)
        if (!holds(books, claim))
            LIST_PUSH(books->mismatches, (Mismatch){claim->account, claim->balance,
                                                    actual_figure(books, claim, lasting())});
}
