#include "audit/cashbook/entry.h"

static SignedNat figure_of(const CashEntry *entry, unsigned term) {
    if (term == TERM_FEE)
        return (SignedNat){.magnitude = entry->fee};
    return term == TERM_NET ? entry->net : entry->amount;
}

static const CashParty *party_of(const CashEntry *entry, unsigned term) {
    return term == TERM_ACCOUNT ? &entry->account : &entry->counterparty;
}

static unsigned first_term(unsigned terms) {
    return terms & -terms;
}

static bool cash_party_covers(const CashParty *given, const CashParty *actual) {
    if (given->address)
        return actual->address && account_equal(given->address, actual->address);
    return given->name == actual->name || given->name == actual->owner_name;
}

static bool agrees(const CashEntry *row, const CashEntry *movement, unsigned term) {
    switch (term) {
    case TERM_ACCOUNT:
    case TERM_COUNTERPARTY:
        return cash_party_covers(party_of(row, term), party_of(movement, term));
    case TERM_BLOCK:
        return row->block == movement->block;
    case TERM_TX_HASH:
        return movement->tx_hash &&
               bytes_equal(hash_bytes(row->tx_hash), hash_bytes(movement->tx_hash));
    case TERM_MEMO:
        return bytes_equal(row->memo, movement->memo);
    case TERM_DATE:
        return max_u64(row->day, movement->day) - min_u64(row->day, movement->day) <=
               (row->loose & TERM_DATE ? DATE_TOLERANCE_DAYS : 0);
    default:
        return rounding_hides(&row->token->precision, figure_of(row, term),
                              figure_of(movement, term), 1 + row->blur);
    }
}

unsigned cash_differences(const CashEntry *row, const CashEntry *movement) {
    unsigned differing = 0;
    for (unsigned rest = row->terms; rest; rest &= rest - 1)
        if (!agrees(row, movement, first_term(rest)))
            differing |= first_term(rest);
    return differing;
}

static uint64_t name_key(const AccountName *name) {
    return (uintptr_t)name;
}

uint64_t cash_party_key(const CashParty *given) {
    return given->address ? quick_hash(bytes_of(given->address, ACCOUNT_KEY_BYTES))
                          : name_key(given->name);
}

static uint64_t figure_key(SignedNat figure) {
    return quick_mix(quick_mix(0, figure.is_negative), nat_hash(figure.magnitude));
}

static uint64_t exact_key(const CashEntry *entry, unsigned term) {
    switch (term) {
    case TERM_ACCOUNT:
    case TERM_COUNTERPARTY:
        return cash_party_key(party_of(entry, term));
    case TERM_BLOCK:
        return entry->block;
    case TERM_TX_HASH:
        return entry->tx_hash ? quick_hash(hash_bytes(entry->tx_hash)) : 0;
    case TERM_MEMO:
        return quick_hash(entry->memo);
    default:
        return figure_key(figure_of(entry, term));
    }
}

static uint64_t first_key(const CashEntry *entry, unsigned terms, unsigned loose) {
    return quick_mix(quick_mix(quick_mix(0, (uintptr_t)entry->token), terms), loose & terms);
}

uint64_t cash_row_key(const CashEntry *row, unsigned terms) {
    uint64_t key = first_key(row, terms, row->loose & ~(unsigned)TERM_DATE);
    for (unsigned rest = terms & ~(unsigned)TERM_DATE; rest; rest &= rest - 1)
        key = quick_mix(key, exact_key(row, first_term(rest)));
    return key;
}

/* An account may have a name of its own and its owner's, and a half may be rounded either way. */
static void loose_keys(const CashEntry *movement, unsigned term, uint64_t keys[2]) {
    if (term & TERMS_FIGURES) {
        Arena scratch = {0};
        SignedNat rounded[2];
        rounding_apply(&movement->token->precision, figure_of(movement, term), &scratch, rounded);
        keys[0] = figure_key(rounded[0]);
        keys[1] = figure_key(rounded[1]);
        arena_free(&scratch);
        return;
    }
    const CashParty *party = party_of(movement, term);
    keys[0] = name_key(party->name);
    keys[1] = party->owner_name ? name_key(party->owner_name) : keys[0];
}

size_t cash_movement_keys(const CashEntry *movement, unsigned terms, unsigned loose,
                          uint64_t keys[MOST_KEYS]) {
    size_t count = 1;
    keys[0] = first_key(movement, terms, loose & ~(unsigned)TERM_DATE);
    for (unsigned rest = terms & ~(unsigned)TERM_DATE; rest; rest &= rest - 1) {
        uint64_t ways[2];
        if (loose & first_term(rest))
            loose_keys(movement, first_term(rest), ways);
        else
            ways[0] = ways[1] = exact_key(movement, first_term(rest));
        for (size_t i = 0, before = count; i < before; i++) {
            if (ways[1] != ways[0])
                keys[count++] = quick_mix(keys[i], ways[1]);
            keys[i] = quick_mix(keys[i], ways[0]);
        }
    }
    return count;
}

const CashEntry *cash_repeated_movement(const CashEntry *row) {
    const CashEntry *twin = row->twin;
    if (!twin || twin->source)
        return twin;
    return twin->partner && twin->partner->source ? twin->partner : NULL;
}

const Hash *cash_block_hash(const CashEntry *entry) {
    return entry->source && entry->block == NO_BLOCK ? &entry->source->hash : NULL;
}

const SystemMemo *cash_system_memo(const CashEntry *entry) {
    return entry && entry->source ? entry->source->system_memo : NULL;
}

const char *cash_terms_in_words(unsigned terms, Arena *arena) {
    static const char *const names[] = {"account",      "block",  "transaction hash",
                                        "counterparty", "amount", "fee",
                                        "net amount",   "memo",   "date"};
    Buffer words = {0};
    for (unsigned rest = terms; rest; rest &= rest - 1) {
        if (words.size)
            buffer_printf(&words, "%s", rest & (rest - 1) ? ", " : " and ");
        buffer_printf(&words, "%s", names[__builtin_ctz(rest)]);
    }
    return terms ? arena_adopt(arena, &words) : "nothing";
}

const char *item_kind_name(ItemKind kind) {
    static const char *const names[] = {[ITEM_NONE] = "none",
                                        [ITEM_COUNTERPARTY_DIFFERS] = "counterparty_differs",
                                        [ITEM_ACCOUNT_DIFFERS] = "account_differs",
                                        [ITEM_AMOUNT_DIFFERS] = "amount_differs",
                                        [ITEM_CUT_OFF] = "cut_off",
                                        [ITEM_DATE_DIFFERS] = "date_differs",
                                        [ITEM_NOT_BOOKED] = "not_booked",
                                        [ITEM_NOT_ON_LEDGER] = "not_on_ledger",
                                        [ITEM_BOOKED_TWICE] = "booked_twice"};
    return names[kind];
}
