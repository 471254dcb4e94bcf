/* What --fees, --internal and --round make of the rows and of the movements. */
#include "audit/cashbook/steps.h"

static bool is_ours(const CashEntry *entry) {
    const CashParty *party = &entry->account;
    const Company *company = entry->token->company;
    if (party->address)
        return party_set_has(&company->accounts, party->address);
    FOR_EACH (address, party->name->addresses)
        if (party_set_has(&company->accounts,
                          (Account[]){rules_account(&company->ledger->rules, &address->account)}))
            return true;
    return false;
}

static unsigned unreadable_terms(const CashBook *book, const CashEntry *row) {
    if (book->keeping.is_batched)
        return TERM_BLOCK | TERM_TX_HASH | TERM_COUNTERPARTY | TERM_MEMO;
    return row->token->ledger->proof.ids_are_made_up ? TERM_BLOCK : 0;
}

/* Of a row that has both parties, only the company's sides are entries. */
void cash_settle_rows(CashBook *book) {
    CashEntries *booked = &book->booked;
    size_t kept = 0;
    FOR_EACH (row, *booked) {
        bool is_last = row + 1 == booked->items + booked->count || row[1].place != row->place;
        if (!row->has_both_parties || !(row->terms & TERM_ACCOUNT) || is_ours(row)) {
            book->unread_terms |= row->terms & unreadable_terms(book, row);
            row->terms &= ~unreadable_terms(book, row);
            booked->items[kept++] = *row;
        } else if (is_last && row->side == IN_PERIOD &&
                   (!kept || booked->items[kept - 1].place != row->place)) {
            skip_row(&book->skipped, row->line,
                     "neither its payer nor its payee is one of the company's accounts given");
        }
    }
    booked->count = kept;
}

bool cash_is_near_period(const CashBook *book, const CashEntry *row) {
    Period period = row->token->company->period;
    if (row->side == BEFORE_PERIOD)
        return row->day + FRINGE_TIME / DAY >= date_day(period.since.value, &book->zone);
    return row->side == IN_PERIOD ||
           row->day <= date_day(period.before.value - 1, &book->zone) + FRINGE_TIME / DAY;
}

/* One figure for payer and payee holds a fee that the payee never got. */
static SignedNat received_within(const CashEntry *paid, const CashEntry *received) {
    Nat fee = paid->terms & TERM_FEE ? paid->fee : paid->token->usual_fee;
    return signed_difference(received->amount, (SignedNat){.magnitude = fee}, lasting());
}

static SignedNat net_of(const CashBook *book, const CashEntry *row, Fees fees) {
    if (row->terms & TERM_NET)
        return row->net;
    if (fees == FEES_INCLUDED && row->has_both_parties && row > book->booked.items &&
        row[-1].place == row->place && row[-1].has_both_parties)
        return received_within(row - 1, row);
    if (fees == FEES_INCLUDED && (row->is_receipt || !signed_is_zero(row->amount)))
        return row->amount;
    return signed_difference(row->amount, (SignedNat){.magnitude = row->fee}, lasting());
}

static CashEntry row_under(const CashBook *book, const CashEntry *booked, Fees fees) {
    const Rounding *precision = &booked->token->precision;
    CashEntry row = *booked;
    row.net = net_of(book, booked, fees);
    if (fees != FEES_COLUMN)
        row.terms = (row.terms & ~(unsigned)TERMS_FIGURES) | TERM_NET;
    row.loose |= (rounding_gives(precision, row.amount) ? TERM_AMOUNT : 0U) |
                 (rounding_gives(precision, (SignedNat){.magnitude = row.fee}) ? TERM_FEE : 0U) |
                 (rounding_gives(precision, row.net) ? TERM_NET : 0U);
    row.loose &= row.terms;
    return row;
}

static CashParty party_of(const CashBook *book, const Account *account) {
    if (!account || !book->names->names.count)
        return (CashParty){.address = account};
    return (CashParty){account, register_name_of(book->names, account),
                       register_owner_of(book->names, account)};
}

/* Anyone can send nothing to anyone, and nobody books that. */
static void add_movement(Sides *sides, CashEntry entry, bool is_booked_net) {
    const Rounding *precision = &entry.token->precision;
    const SignedNat fee = {.magnitude = entry.fee};
    const SignedNat nothing = {0};
    entry.net = signed_difference(entry.amount, fee, lasting());
    entry.is_optional = is_booked_net ? rounding_hides(precision, entry.net, nothing, 1)
                                      : rounding_hides(precision, entry.amount, nothing, 1) &&
                                            rounding_hides(precision, fee, nothing, 1);
    LIST_PUSH(sides->movements, entry);
}

/* The other side of a mint or a burn is the minting account. */
static CashEntry entry_of(const CashBook *book, CashToken *token, const Movement *movement,
                          PeriodSide side) {
    const AccountField *other = HAS(movement->counterparty) ? &movement->counterparty
                                                            : &token->ledger->rules.minting_account;
    return (CashEntry){token,
                       TERMS_ALL,
                       .side = side,
                       .time = movement->time,
                       .day = date_day(movement->time.value, &book->zone),
                       .account = party_of(book, &movement->account),
                       .counterparty = party_of(book, HAS(*other) ? &other->value : NULL),
                       .amount = movement->amount,
                       .fee = movement->fee,
                       .block = token->ledger->proof.ids_are_made_up ? NO_BLOCK : movement->block,
                       .tx_hash = movement->has_tx_hash ? &movement->tx_hash : NULL,
                       .memo = movement->memo.value,
                       .source = movement};
}

static bool is_internal(const Company *company, const Movement *movement) {
    return strcmp(movement->kind, "transfer") == 0 && HAS(movement->counterparty) &&
           party_set_has(&company->accounts, &movement->counterparty.value);
}

static void add_movements(const CashBook *book, Fees fees, CashToken *token,
                          const Movements *movements, PeriodSide side, Sides *sides) {
    bool is_booked_net = fees != FEES_COLUMN || !(book->terms & TERM_AMOUNT);
    FOR_EACH (movement, *movements) {
        CashEntry entry = entry_of(book, token, movement, side);
        if (book->keeping.omits_internal && is_internal(token->company, movement))
            entry.amount = (SignedNat){0};
        CashEntry fee = entry;
        bool has_fee_apart =
            fees == FEES_ROWS && !signed_is_zero(entry.amount) && !nat_equal(entry.fee, nat_of(0));
        entry.fee = has_fee_apart ? nat_of(0) : entry.fee;
        add_movement(sides, entry, is_booked_net);
        fee.amount = (SignedNat){0};
        if (has_fee_apart)
            add_movement(sides, fee, is_booked_net);
    }
}

Sides cash_sides(const CashBook *book, Fees fees) {
    Sides sides = {0};
    FOR_EACH (booked, book->booked)
        LIST_PUSH(sides.rows, row_under(book, booked, fees));
    FOR_EACH (token, book->tokens) {
        const Company *company = token->company;
        add_movements(book, fees, token, &company->before.movements, BEFORE_PERIOD, &sides);
        add_movements(book, fees, token, &company->replay.books->statement.movements, IN_PERIOD,
                      &sides);
        add_movements(book, fees, token, &company->after.movements, AFTER_PERIOD, &sides);
    }
    for (size_t i = 1; i < sides.movements.count; i++)
        if (sides.movements.items[i].source == sides.movements.items[i - 1].source)
            sides.movements.items[i].payment = &sides.movements.items[i - 1];
    return sides;
}

void cash_sides_free(Sides *sides) {
    release(sides->rows.items);
    release(sides->movements.items);
    release((void *)sides->free_rows.items);
    release((void *)sides->free_movements.items);
    release(sides->gaps.items);
}
