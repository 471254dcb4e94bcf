/* Offices with each kind of slip in their tables, judged by what they know to be true. */
#include "tests/simulation/office_files.h"
#include "tests/simulation/trial.h"

enum {
    /* Bit 0: the table has the confirmed rows. Bit 1: the calls have stamps. */
    FORM_COUNT = 4,
    WHOLE_AND_STAMPED = 3,
};

typedef struct {
    const char *name;
    ColumnSlip column_slip;
    HandSlip hand_slip;
    bool has_both; /* in turn, each pair of the two */
} Kind;

static const Kind kinds[] = {
    {"None", .column_slip = COLUMNS_EXACT},
    {"A fixed service fee", .column_slip = AMOUNT_WITH_FIXED_FEE},
    {"A percentage", .column_slip = AMOUNT_WITH_PERCENTAGE},
    {"The ledger's fee", .column_slip = AMOUNT_WITH_LEDGER_FEE},
    {"The wrong unit", .column_slip = AMOUNT_IN_WRONG_UNIT},
    {"A memo read as text", .column_slip = MEMO_READ_AS_TEXT},
    {"A memo read as hex", .column_slip = MEMO_READ_AS_HEX},
    {"The wrong zone", .column_slip = TIMES_IN_WRONG_ZONE},
    {"Another token", .column_slip = ROWS_OF_ANOTHER_TOKEN},
    {"Unsent, with `attempts`", .column_slip = UNSENT_WITH_ATTEMPTS},
    {"Unsent, without", .column_slip = UNSENT_WITHOUT_ATTEMPTS},
    {"Unsent, by an unread column", .column_slip = UNSENT_IN_UNREAD_COLUMN},
    {"By hand", .hand_slip = BY_HAND_SAME_AMOUNT},
    {"By hand, less the fee", .hand_slip = BY_HAND_LESS_THE_FEE},
    {"By hand, from a subaccount", .hand_slip = BY_HAND_FROM_SUBACCOUNT},
    {"By hand, from another wallet", .hand_slip = BY_HAND_FROM_OTHER_WALLET},
    {"By hand, under another memo", .hand_slip = BY_HAND_UNDER_OTHER_MEMO},
    {"By hand, and a slip in a column", .has_both = true},
};

static struct {
    Tally as_kept[FORM_COUNT];
    Tally mended;
} tallies[COUNT_OF(kinds)];

static void add_tally(Tally *sum, Tally tally) {
    sum->rows += tally.rows;
    sum->asked += tally.asked;
    sum->wrong_resends += tally.wrong_resends;
    sum->wrong_dones += tally.wrong_dones;
    sum->traceless_resends += tally.traceless_resends;
}

static bool has_rows(const Office *office) {
    FOR_EACH (payout, office->payouts)
        if (office_lists(office, payout))
            return true;
    return false;
}

/* Every kind and form comes once in a lap, and four laps give each every ledger. Returns how many
 * payments the office made. */
static size_t check_office(size_t number) {
    /* Too few to show amounts right, enough for that, and enough to be shown complete. */
    static const size_t sizes[] = {10, 40, 40, 40, 180};
    /* Half a lap has each kind with and without stamps, and with and without confirmed rows. */
    static const size_t forms[FORM_COUNT] = {WHOLE_AND_STAMPED, 0, 1, 2};
    const Dialect *const ledgers[] = {&dialects[0], &dialects[dialect_count - 1], &dialects[1],
                                      &dialects[2]};
    size_t kind = number % COUNT_OF(kinds);
    size_t turn = number / COUNT_OF(kinds);
    size_t form = forms[(turn + 2 * kind) % FORM_COUNT];
    size_t lap = turn / FORM_COUNT;
    size_t size = sizes[number % COUNT_OF(sizes)];
    Office office = {number * UINT64_C(0x9e3779b97f4a7c15),
                     kinds[kind].column_slip,
                     kinds[kind].hand_slip,
                     .has_stamps = form & 2,
                     .lists_confirmed = form & 1,
                     .ledger.dialect = ledgers[(kind + turn + lap) % COUNT_OF(ledgers)]};
    if (kinds[kind].has_both) {
        office.column_slip = (ColumnSlip)(1 + turn % (COLUMN_SLIP_COUNT - 1));
        office.hand_slip = (HandSlip)(1 + lap % (HAND_SLIP_COUNT - 1));
    }
    office_live(&office, size);
    if (has_rows(&office)) {
        office_write_files(&office);
        add_tally(&tallies[kind].as_kept[form], try_options(&office, number, false));
        if (office_can_mend(&office))
            add_tally(&tallies[kind].mended, try_options(&office, number, true));
    }
    office_free(&office);
    return size;
}

static void print_share(Tally tally) {
    if (tally.rows)
        printf(" %.1f%% |", 100.0 * (double)tally.asked / (double)tally.rows);
    else
        printf(" |");
}

static void print_tallies(void) {
    printf("| Slip | Rows | Wrong resend | Wrong done | No trace | Ask: stamps, all rows | stamps, "
           "failures | none, all rows | none, failures | mended |\n");
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        Tally sum = {0};
        for (size_t form = 0; form < FORM_COUNT; form++)
            add_tally(&sum, tallies[kind].as_kept[form]);
        printf("| %s | %zu | %zu | %zu | %zu |", kinds[kind].name, sum.rows, sum.wrong_resends,
               sum.wrong_dones, sum.traceless_resends);
        for (size_t form = FORM_COUNT; form--;)
            print_share(tallies[kind].as_kept[form]);
        print_share(tallies[kind].mended);
        printf("\n");
    }
    fflush(stdout);
}

Test(simulation, only_a_slip_without_a_trace_leads_to_a_wrong_action) {
    const char *given = getenv("ICRC3_SIMULATED_PAYMENTS");
    const char *seed = getenv("ICRC3_FIRST_SEED");
    size_t wanted = given ? strtoull(given, NULL, 10) : 2200; /* half a lap */
    size_t number = seed ? strtoull(seed, NULL, 10) : 0;
    enter_scratch();
    ArenaMark start = test_arena.top;
    for (size_t made = 0; made < wanted; arena_rewind(&test_arena, start))
        made += check_office(number++);
    if (given)
        print_tallies();
    Tally exact = tallies[0].as_kept[WHOLE_AND_STAMPED];
    cr_expect_leq(100 * exact.asked, exact.rows);
}
