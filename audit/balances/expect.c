/* Comparing the replayed books with what somebody claims. */
#include "audit/balances/books.h"
#include "audit/tables/claim_lines.h"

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

/* One for each claim; NULL unless some claim is of a name. */
static const Amount *sums_by_name(const Books *books) {
    const BalanceClaims *claims = &books->claims;
    bool has_names = false;
    FOR_EACH (claim, *claims)
        has_names |= claim->scope == CLAIM_OF_NAME;
    if (!has_names)
        return NULL;
    ClaimLines lines = claim_lines_of(claims, claims->items->ledger);
    Amount *sums = allocate(claims->count, sizeof *sums);
    for (size_t i = 0; i < books->holdings.count; i++) {
        const Holding *holding = &books_holdings(books)[i];
        const BalanceClaim *claim = claim_line_for(&lines, &holding->account);
        if (claim)
            amount_add_signed(&sums[claim - claims->items],
                              amount_value(&holding->balance, lasting()), 1);
    }
    return sums;
}

void books_compare(Books *books) {
    const Amount *sums = sums_by_name(books);
    FOR_EACH (claim, books->claims) {
        SignedNat actual = sums && claim->scope == CLAIM_OF_NAME
                               ? amount_value(&sums[claim - books->claims.items], lasting())
                               : actual_figure(books, claim, lasting());
        if (!claim_holds(claim, actual))
            LIST_PUSH(books->mismatches,
                      (Mismatch){claim->account, claim->balance, actual, claim->name});
    }
}
