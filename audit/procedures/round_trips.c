#include "audit/procedures/round_trips.h"

/* One party may be several owners under one name, or one owner under several names. */
typedef enum {
    BY_OWNER,
    BY_NAME,
    GROUPING_COUNT
} Grouping;

typedef struct {
    Account party; /* the key */
    RoundTrip trip;
} Dealings;

/* The account that stands for the whole party. */
static Account party_of(const Register *names, const Account *account, Grouping grouping) {
    Account known = register_reveal(names, account);
    const AccountName *name = grouping == BY_NAME ? register_name_of(names, account) : NULL;
    known = name ? name->addresses.items[0].account : known;
    return known.is_opaque ? known : (Account){.owner = known.owner};
}

static bool is_with_outsider(const Company *company, const Movement *movement) {
    return strcmp(movement->kind, "transfer") == 0 && HAS(movement->counterparty) &&
           !party_set_has(&company->accounts, &movement->counterparty.value) &&
           !nat_equal(movement->amount.magnitude, nat_of(0));
}

static void add_to_leg(Leg *leg, const Movement *movement) {
    LIST_PUSH(leg->movements, movement);
    leg->sum = nat_add(leg->sum, movement->amount.magnitude, lasting());
}

/* With each party that paid the company in the period's last days. */
static RowSet dealings_of(const Company *company, const Register *names, Grouping grouping) {
    RowSet all = {ACCOUNT_KEY_BYTES, .row_size = sizeof(Dealings)};
    uint64_t last_days = time_minus(company->period.before.value, FRINGE_TIME);
    bool is_late = false; /* times may step back, so this is cut by the order of the log too */
    FOR_EACH (movement, *company_movements(company)) {
        is_late |= movement->time.value >= last_days;
        if (!is_late || movement->amount.is_negative || !is_with_outsider(company, movement))
            continue;
        Account party = party_of(names, &movement->counterparty.value, grouping);
        add_to_leg(&((Dealings *)row_set_obtain(&all, &party))->trip.in, movement);
    }
    FOR_EACH (movement, company->after.movements) {
        if (!movement->amount.is_negative || !is_with_outsider(company, movement))
            continue;
        Account party = party_of(names, &movement->counterparty.value, grouping);
        Dealings *dealings = row_set_find(&all, &party);
        if (dealings)
            add_to_leg(&dealings->trip.out, movement);
    }
    return all;
}

static bool reaches(Nat part, unsigned percent, Nat whole) {
    return nat_compare(nat_multiply(part, 100, lasting()),
                       nat_multiply(whole, percent, lasting())) >= 0;
}

/* True if one of its receipts was noted before, under the other grouping. */
static bool note_receipts(RowSet *noted, const Leg *in) {
    size_t count = noted->count;
    FOR_EACH (receipt, in->movements)
        row_set_obtain(noted, &(*receipt)->block);
    return noted->count - count < in->movements.count;
}

void round_trips_find(RoundTrips *trips, const Company *company, const Register *names) {
    Nat closing = amount_value(&company->totals[FIGURE_CLOSING], lasting()).magnitude;
    RowSet reported = {sizeof(uint64_t), .row_size = sizeof(uint64_t)};
    RowSet undecided = reported;
    trips->unchecked += !company->after.is_covered;
    for (Grouping grouping = 0; grouping < GROUPING_COUNT; grouping++) {
        RowSet all = dealings_of(company, names, grouping);
        trips->lacks_owners |= all.count && !profile_shows_owners(company->ledger->rules.profile);
        for (size_t i = 0; i < all.count; i++) {
            RoundTrip trip = ((const Dealings *)all.rows)[i].trip;
            trip.company = company;
            if (!reaches(trip.in.sum, ROUND_TRIP_PERCENT_IN, closing))
                continue;
            if (!reaches(trip.out.sum, ROUND_TRIP_PERCENT_BACK, trip.in.sum))
                trips->undecided +=
                    !company->after.is_covered && !note_receipts(&undecided, &trip.in);
            else if (!note_receipts(&reported, &trip.in))
                LIST_PUSH(*trips, trip);
        }
    }
}
