/* A section for each procedure. */
#include "reports/views/procedures.h"

#include "decoders/value/text.h"
#include "reports/views/hits.h"
#include "reports/views/parts.h"
#include "reports/views/tables.h"

#define SHOW_CELLS(out, columns, cells, name_)                                                     \
    (out)->table(out, &(Table){COLUMNS(columns), (cells).count / COUNT_OF(columns),                \
                               .rows = (cells).items, .name = (name_)})

static Cell cell_of_nat(Nat amount, const Ledger *ledger) {
    return cell_amount((SignedNat){.magnitude = amount}, &ledger->archive.info);
}

const char *leg_in_words(const RoundTrip *trip, const Leg *leg) {
    Buffer text = {0};
    FOR_EACH (movement, leg->movements)
        buffer_printf(&text, "%sblock %s of %s", text.size ? ", " : "",
                      block_name(&trip->company->ledger->proof.history, (*movement)->block).text,
                      time_text((*movement)->time.value).text);
    return arena_adopt(lasting(), &text);
}

void present_round_trips(Presenter *out, const Procedures *procedures) {
    static const TableColumn columns[] = {
        {NULL, "Token", ROLE_TOKEN},      {NULL, "Came in", ROLE_NUMBER},
        {NULL, "Went back", ROLE_NUMBER}, {NULL, "Closing", ROLE_NUMBER},
        {NULL, "With", ROLE_DETAIL},      {NULL, "In", ROLE_DETAIL},
        {NULL, "Back", ROLE_DETAIL}};
    const RoundTrips *trips = &procedures->round_trips;
    Cells cells = {0};
    FOR_EACH (trip, *trips) {
        const Ledger *ledger = trip->company->ledger;
        LIST_PUSH(cells, cell_token(ledger));
        LIST_PUSH(cells, cell_of_nat(trip->in.sum, ledger));
        LIST_PUSH(cells, cell_of_nat(trip->out.sum, ledger));
        LIST_PUSH(cells,
                  cell_amount(amount_value(&trip->company->totals[FIGURE_CLOSING], lasting()),
                              &ledger->archive.info));
        LIST_PUSH(cells, cell_account(&trip->in.movements.items[0]->counterparty));
        LIST_PUSH(cells, cell_text(leg_in_words(trip, &trip->in)));
        LIST_PUSH(cells, cell_text(leg_in_words(trip, &trip->out)));
    }
    if (trips->count || !trips->unchecked)
        SECTION(out, "Round trips: %zu", trips->count);
    else
        SECTION(out, "Round trips: not checked");
    SAY(out, "Looked for",
        "at least %d%% of a closing balance from one outside party in the last 7 days, of which "
        "at least %d%% went back in the next 7",
        ROUND_TRIP_PERCENT_IN, ROUND_TRIP_PERCENT_BACK);
    if (trips->unchecked)
        WARN(out, "Not checked", trips->undecided ? TONE_WAIT : TONE_NONE,
             "%zu archive%s not show all of the 7 days after the period; %s", trips->unchecked,
             trips->unchecked == 1 ? " does" : "s do",
             trips->undecided ? "give a later export" : "no other receipt there is large enough");
    SHOW_CELLS(out, columns, cells, "round-trips");
}

void present_screening(Presenter *out, const Procedures *procedures) {
    const Screening *screening = &procedures->screening;
    size_t skipped = screening->listed.on_other_chains.count;
    if (!screening->path)
        return;
    SECTION(out, "Dealings with listed parties: %" PRIu64, screening->hits.found);
    SAY(out, "List", "%s, with %zu owner%s or account%s", screening->path, screening->entries,
        plural(screening->entries), plural(screening->entries));
    if (skipped)
        SAY(out, "Skipped", "%zu on Bitcoin or Ethereum, which only a minter's memo can name here",
            skipped);
    if (screening->unreadable)
        WARN(out, "Not screened", TONE_WAIT,
             "%" PRIu64 " transaction%s that may be with one; list them with find",
             screening->unreadable, plural(screening->unreadable));
    out->table(out, (Table[]){hits_table(&screening->hits, "screening", true)});
}

static void present_negative_rows(Presenter *out, const Liabilities *liabilities) {
    static const TableColumn columns[] = {
        {NULL, "Line", ROLE_NUMBER}, {NULL, "Token", ROLE_TOKEN}, {NULL, "Balance", ROLE_NUMBER}};
    Cells cells = {0};
    FOR_EACH (row, liabilities->negative_rows) {
        LIST_PUSH(cells, cell_number((*row)->line));
        LIST_PUSH(cells, cell_token((*row)->ledger));
        LIST_PUSH(cells, cell_amount((*row)->balance, &(*row)->ledger->archive.info));
    }
    if (cells.count)
        SECTION(out, "Negative liabilities, which are left out of what is owed: %zu",
                liabilities->negative_rows.count);
    SHOW_CELLS(out, columns, cells, "negative-liabilities");
}

static Cell cell_coverage(const Coverage *coverage) {
    if (coverage->surplus.is_negative)
        return cell_state("SHORT", TONE_BAD);
    return coverage->customers ? cell_state("covered", TONE_GOOD)
                               : cell_state("nothing is listed as owed", TONE_NEUTRAL);
}

const char *unlisted_liabilities_in_words(const Liabilities *liabilities) {
    Buffer tokens = {0};
    FOR_EACH (coverage, liabilities->coverage)
        if (!coverage->customers)
            buffer_printf(&tokens, "%s%s", tokens.size ? ", " : "",
                          in_words(cell_token(coverage->ledger)));
    return tokens.size ? lasting_printf("; nothing is listed as owed in %s", buffer_text(&tokens))
                       : "";
}

void present_coverage(Presenter *out, const Procedures *procedures) {
    static const TableColumn columns[] = {
        {NULL, "Token", ROLE_TOKEN},           {NULL, "Customers", ROLE_NUMBER},
        {NULL, "Held", ROLE_NUMBER},           {NULL, "Owed", ROLE_NUMBER},
        {NULL, "Held less owed", ROLE_NUMBER}, {NULL, "Result", ROLE_PLAIN}};
    const Liabilities *liabilities = &procedures->liabilities;
    Cells cells = {0};
    if (!liabilities->rows.skipped.path)
        return;
    FOR_EACH (coverage, liabilities->coverage) {
        const LedgerInfo *token = &coverage->ledger->archive.info;
        LIST_PUSH(cells, cell_token(coverage->ledger));
        LIST_PUSH(cells, cell_number(coverage->customers));
        LIST_PUSH(cells, cell_amount(coverage->held, token));
        LIST_PUSH(cells, cell_of_nat(coverage->owed, coverage->ledger));
        LIST_PUSH(cells, cell_amount(coverage->surplus, token));
        LIST_PUSH(cells, cell_coverage(coverage));
    }
    SECTION(out, "Coverage of liabilities");
    SAY(out, "Owed", "as %s says", liabilities->rows.skipped.path);
    SHOW_CELLS(out, columns, cells, "coverage");
    present_negative_rows(out, liabilities);
    FOR_EACH (total, liabilities->rows.wrong_totals)
        WARN(out, "Wrong total", TONE_BAD, "line %" PRIu64 " says %s, but the rows come to %s",
             total->line, in_words(cell_amount(total->stated, &total->unit)),
             in_words(cell_amount(total->sum, &total->unit)));
}

const char *earlier_in_words(const EarlierExport *export) {
    const History *history = &export->old->proof.history;
    switch (export->relation) {
    case RELATION_IDENTICAL:
    case RELATION_EXTENDS:
        return lasting_printf("its history, as of %s, is unchanged%s",
                              time_text(history_end(history).value).text,
                              export->relation == RELATION_IDENTICAL ? ", and has not grown" : "");
    case RELATION_DIVERGES:
        return "its history was REWRITTEN; diff shows where";
    case RELATION_TRUNCATED:
        return "it has MORE blocks than this period's archive; compare the two with diff";
    case RELATION_DISJOINT:
        return "this period's archive does NOT reach back to its last block";
    case RELATION_UNRELATED:
        return "it is NOT of any ledger given";
    case RELATION_UNKNOWN:
        break;
    }
    return "it FAILS verification";
}

void present_earlier(Presenter *out, const Procedures *procedures) {
    if (procedures->earlier.exports.count)
        SECTION(out, "Earlier exports");
    FOR_EACH (export, procedures->earlier.exports) {
        WARN(out, NULL, earlier_is_kept(export) ? TONE_NONE : TONE_BAD, "%s, of %s: %s",
             export->path, ledger_in_words(export->old), earlier_in_words(export));
        present_problems(out, &export->old->proof.problems, &(Problems){0});
    }
}

void present_allowances(Presenter *out, const Procedures *procedures) {
    static const TableColumn columns[] = {{NULL, "Token", ROLE_TOKEN},
                                          {NULL, "May still spend", ROLE_NUMBER},
                                          {NULL, "Until", ROLE_PLAIN},
                                          {NULL, "Spender", ROLE_DETAIL},
                                          {NULL, "From", ROLE_DETAIL}};
    Cells cells = {0};
    FOR_EACH (live, procedures->allowances) {
        const Allowance *allowance = live->allowance;
        LIST_PUSH(cells, cell_token(live->ledger));
        LIST_PUSH(cells, cell_amount(amount_value(&allowance->amount, lasting()),
                                     &live->ledger->archive.info));
        LIST_PUSH(cells, HAS(allowance->expires_at) ? cell_time(allowance->expires_at)
                                                    : cell_text("it is revoked"));
        LIST_PUSH(cells, (Cell){CELL_ACCOUNT, .account = allowance->spender});
        LIST_PUSH(cells, (Cell){CELL_ACCOUNT, .account = allowance->from});
    }
    if (cells.count || !procedures->without_allowances)
        SECTION(out, "Allowances at the end: %zu", procedures->allowances.count);
    else
        SECTION(out, "Allowances at the end: not known");
    if (procedures->without_allowances)
        WARN(out, "Not checked", TONE_WAIT, "those on %zu ledger%s, for lack of block 0",
             procedures->without_allowances, plural(procedures->without_allowances));
    else if (!cells.count)
        SAY(out, NULL, "Nobody else may spend from the company's accounts.");
    SHOW_CELLS(out, columns, cells, "allowances");
}

void present_levels(Presenter *out, const BooksResult *result) {
    static const TableColumn columns[] = {{NULL, "Token", ROLE_TOKEN},
                                          {NULL, "Average", ROLE_NUMBER},
                                          {NULL, "Lowest", ROLE_NUMBER},
                                          {NULL, "Lowest at", ROLE_PLAIN}};
    Cells cells = {0};
    for (size_t i = 0; i < result->companies.count; i++) {
        const Ledger *ledger = result->companies.items[i].ledger;
        const Levels *levels = &result->procedures.levels.items[i];
        LIST_PUSH(cells, cell_token(ledger));
        LIST_PUSH(cells, cell_amount(levels->average, &ledger->archive.info));
        LIST_PUSH(cells, cell_amount(levels->lowest, &ledger->archive.info));
        LIST_PUSH(cells, cell_time((TimeField){FIELD_PRESENT, levels->lowest_at}));
    }
    SECTION(out, "Balances during the period");
    SHOW_CELLS(out, columns, cells, "levels");
}

/* As an amount of a token that is called like the currency. */
static Cell cell_money(Decimal number, const char *currency) {
    LedgerInfo unit = {.symbol = currency, .has_decimals = true, .decimals = number.scale};
    Cell money = cell_amount(number.digits, LASTING_COPY(unit));
    money.is_money = true;
    return money;
}

/* To two decimals, and a half away from zero. The JSON report has every digit. */
static Cell cell_value(Decimal number, const char *currency) {
    if (number.scale <= 2)
        return cell_money(number, currency);
    size_t dropped = number.scale - 2;
    const char *digits = nat_text(number.digits.magnitude, lasting());
    size_t size = strlen(digits);
    Nat cents = nat_of(size >= dropped && digits[size - dropped] >= '5');
    Nat kept = nat_of(0);
    if (size > dropped &&
        nat_parse(bytes_of(digits, size - dropped), lasting(), &kept, &(Error){0}))
        cents = nat_add(cents, kept, lasting());
    number.digits.magnitude = cents;
    number.digits.is_negative &= !nat_equal(cents, nat_of(0));
    number.scale = 2;
    return cell_money(number, currency);
}

void present_values(Presenter *out, const Procedures *procedures) {
    static const TableColumn columns[] = {{NULL, "Token", ROLE_PLAIN},
                                          {NULL, "Closing", ROLE_NUMBER},
                                          {NULL, "Price", ROLE_NUMBER},
                                          {NULL, "Value", ROLE_NUMBER}};
    const Prices *prices = &procedures->prices;
    Cells cells = {0};
    if (!prices->path)
        return;
    FOR_EACH (price, prices->of_tokens) {
        LIST_PUSH(cells, cell_token(price->ledger));
        LIST_PUSH(cells, cell_amount(price->closing, &price->ledger->archive.info));
        LIST_PUSH(cells, cell_money(price->price, price->currency));
        LIST_PUSH(cells, cell_value(price->value, price->currency));
    }
    SECTION(out, "Closing values");
    SAY(out, "Prices", "from %s, with each value rounded to two decimals%s", prices->path,
        prices->of_other_tokens ? lasting_printf("; %zu of tokens with no archive were not used",
                                                 prices->of_other_tokens)
                                : "");
    FOR_EACH (total, prices->totals)
        show(out, total->is_complete ? "Total" : "Subtotal",
             cell_value(total->value, total->currency));
    FOR_EACH (ledger, prices->unpriced)
        WARN(out, "No price", TONE_WAIT, "%s", ledger_in_words(*ledger));
    SHOW_CELLS(out, columns, cells, "closing-values");
}

void present_sample(Presenter *out, const Procedures *procedures) {
    const Hits *sample = &procedures->sample;
    if (!procedures->sample_size)
        return;
    SECTION(out, "Sample: %" PRIu64 " of %" PRIu64 " transaction%s", sample->count, sample->found,
            plural(sample->found));
    SAY(out, "Drawn", "by the hash of each ledger's certified tip, so that anybody can repeat it");
    out->table(out, (Table[]){hits_table(sample, "sample", true)});
}

void present_procedures(Presenter *out, const BooksResult *result) {
    const Procedures *procedures = &result->procedures;
    present_round_trips(out, procedures);
    present_screening(out, procedures);
    present_coverage(out, procedures);
    present_earlier(out, procedures);
    present_allowances(out, procedures);
    present_levels(out, result);
    present_values(out, procedures);
    present_sample(out, procedures);
}
