#include "reports/workpaper/workpaper.h"

/* One token's exceptions. */
typedef struct {
    const Ledger *ledger;
    const Prices *prices;
    Buffer words;
    Nat sum;
    size_t kinds; /* that are not 0 */
} Exceptions;

static double in_units(Nat digits, unsigned scale) {
    return strtod(lasting_printf("%se-%u", nat_text(digits, lasting()), scale), NULL);
}

static double value_of(Nat amount, const Price *price) {
    return in_units(amount, price->ledger->archive.info.decimals) *
           in_units(price->price.digits.magnitude, price->price.scale);
}

static const char *value_in_words(double value, const char *currency) {
    const char *digits = lasting_printf("%.2f", value);
    size_t whole = strcspn(digits, ".");
    Buffer text = {0};
    if (value < 0.01)
        return lasting_printf("under 0.01 %s", currency);
    for (size_t i = 0; digits[i]; i++)
        buffer_printf(&text, "%s%c", i && i < whole && (whole - i) % 3 == 0 ? "," : "", digits[i]);
    buffer_printf(&text, " %s", currency);
    return arena_adopt(lasting(), &text);
}

static bool is_nothing(Nat amount) {
    return nat_equal(amount, nat_of(0));
}

static void add_kind(Exceptions *exceptions, const char *where, Nat amount) {
    Buffer *words = &exceptions->words;
    buffer_printf(
        words, "%s%s", words->size ? "; " : "",
        in_words(cell_nat((NatField){FIELD_PRESENT, amount}, &exceptions->ledger->archive.info)));
    FOR_EACH (price, exceptions->prices->of_tokens)
        if (price->ledger == exceptions->ledger && !is_nothing(amount))
            buffer_printf(words, " (%s)", value_in_words(value_of(amount, price), price->currency));
    buffer_printf(words, " %s", where);
    exceptions->sum = nat_add(exceptions->sum, amount, lasting());
    exceptions->kinds += !is_nothing(amount);
}

/* Of an account that is not the company's, all that the books claim is an exception. */
static Nat balance_exceptions(const BooksResult *result, const Ledger *ledger, Figure figure) {
    Nat sum = nat_of(0);
    FOR_EACH (difference, result->differences) {
        if (difference->ledger != ledger || difference->figure != figure)
            continue;
        SignedNat held =
            difference->kind == DIFFERENCE_FOREIGN ? (SignedNat){0} : difference->actual;
        sum = nat_add(sum, signed_difference(difference->expected, held, lasting()).magnitude,
                      lasting());
    }
    return sum;
}

static void add_cash_book(Exceptions *exceptions, CashExceptions amounts) {
    add_kind(exceptions, "in the cash book", amounts.effect);
    if (!is_nothing(amounts.misposted))
        add_kind(exceptions, "booked to the wrong account, party or day", amounts.misposted);
    if (!is_nothing(amounts.in_balances))
        add_kind(exceptions, "in the cash book's own balances", amounts.in_balances);
}

static Exceptions exceptions_of(const BooksResult *result, const Company *company) {
    const Ledger *ledger = company->ledger;
    const Procedures *procedures = &result->procedures;
    Exceptions exceptions = {ledger, .prices = &procedures->prices};
    Nat returned = nat_of(0);
    if (result->opening.skipped.path && !company->assumes_opening)
        add_kind(&exceptions, "in the opening balances",
                 balance_exceptions(result, ledger, FIGURE_OPENING));
    if (result->closing.skipped.path)
        add_kind(&exceptions, "in the closing balances",
                 balance_exceptions(result, ledger, FIGURE_CLOSING));
    if (result->cash_book.skipped.path)
        add_cash_book(&exceptions, cash_book_exceptions(&result->cash_book, ledger));
    FOR_EACH (trip, procedures->round_trips)
        if (trip->company == company)
            returned = nat_add(returned, trip->in.sum, lasting());
    if (!is_nothing(returned))
        add_kind(&exceptions, "in round trips", returned);
    FOR_EACH (coverage, procedures->liabilities.coverage)
        if (coverage->ledger == ledger && coverage->surplus.is_negative)
            add_kind(&exceptions, "short of the liabilities", coverage->surplus.magnitude);
    return exceptions;
}

static void present_total(const Exceptions *all, size_t count, const char *currency,
                          Presenter *out) {
    double value = 0;
    size_t priced = 0;
    size_t faulty = 0;
    bool may_overlap = false;
    for (const Exceptions *token = all; token < all + count; token++) {
        faulty += token->kinds > 0;
        may_overlap |= token->kinds > 1;
        FOR_EACH (price, token->prices->of_tokens) {
            if (!token->kinds || price->ledger != token->ledger ||
                strcmp(price->currency, currency) != 0)
                continue;
            value += value_of(token->sum, price);
            priced++;
        }
    }
    if (priced)
        SAY(out, priced < faulty ? "Value of a part" : "Value in all", "%s at the prices given%s%s",
            value_in_words(value, currency),
            priced < faulty ? ", without the tokens that have none" : "",
            may_overlap ? ". One mistake may count in more than one figure." : "");
}

void present_exception_amounts(const BooksResult *result, Presenter *out) {
    size_t count = result->companies.count;
    Exceptions *all = arena_array(lasting(), count, sizeof *all);
    SECTION(out, "Amount of the exceptions, added up without their signs");
    for (size_t i = 0; i < count; i++) {
        all[i] = exceptions_of(result, &result->companies.items[i]);
        WARN(out, in_words(cell_token(all[i].ledger)), all[i].kinds ? TONE_BAD : TONE_NONE, "%s",
             all[i].words.size ? buffer_text(&all[i].words)
                               : "Not known, since no books were compared");
    }
    FOR_EACH (total, result->procedures.prices.totals)
        present_total(all, count, total->currency, out);
}
