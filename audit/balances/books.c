#include "audit/balances/books.h"

Books *books_new(void) {
    Books *books = allocate(1, sizeof *books);
    *books = (Books){
        .holdings = {.key_size = ACCOUNT_KEY_BYTES, .row_size = sizeof(Holding)},
        .allowances = {.key_size = 2 * sizeof(Account), .row_size = sizeof(Allowance)},
        .is_complete = true,
    };
    return books;
}

SignedNat books_balance(Books *books, const Account *account, Arena *arena) {
    const Holding *holding = row_set_find(&books->holdings, account);
    return holding ? amount_value(&holding->balance, arena) : (SignedNat){0};
}

void books_sample_supply(Books *books) {
    SupplyCurve *curve = &books->curve;
    uint64_t latest = curve->count ? curve->points[curve->count - 1].time : 0;
    if ((books->blocks - 1) >> curve->halvings == SUPPLY_POINTS) {
        for (size_t i = 0; i < SUPPLY_POINTS / 2; i++)
            curve->points[i] = curve->points[2 * i + 1];
        curve->halvings++;
    }
    curve->count = ((books->blocks - 1) >> curve->halvings) + 1;
    curve->points[curve->count - 1] =
        (SupplyPoint){books->as_of.value > latest ? books->as_of.value : latest,
                      amount_approximate(&books->supply)};
}

static int compare_holdings(const void *a, const void *b) {
    return memcmp(a, b, ACCOUNT_KEY_BYTES);
}

static int compare_allowances(const void *a, const void *b) {
    return memcmp(a, b, 2 * sizeof(Account));
}

static void finish_holdings(Books *books, const Account *only) {
    Holding *rows = books_holdings(books);
    size_t kept = 0;
    for (size_t i = 0; i < books->holdings.count; i++) {
        if (only ? account_equal(&rows[i].account, only) : !amount_is_zero(&rows[i].balance))
            rows[kept++] = rows[i];
        else
            amount_clear(&rows[i].balance);
    }
    books->holdings.count = kept;
    if (kept)
        qsort(rows, kept, sizeof *rows, compare_holdings);
}

static void finish_allowances(Books *books, const Account *only) {
    Allowance *rows = books_allowances(books);
    size_t kept = 0;
    for (size_t i = 0; i < books->allowances.count; i++) {
        bool is_wanted =
            !only || account_equal(&rows[i].from, only) || account_equal(&rows[i].spender, only);
        if (is_wanted && allowance_is_live(&rows[i], books->as_of.value))
            rows[kept++] = rows[i];
        else
            amount_clear(&rows[i].amount);
    }
    books->allowances.count = kept;
    if (kept)
        qsort(rows, kept, sizeof *rows, compare_allowances);
}

void books_finish(Books *books, const Account *only) {
    finish_holdings(books, only);
    finish_allowances(books, only);
}
