#include "audit/procedures/prices.h"

#include "decoders/value/big.h"

static Decimal product(Decimal a, Decimal b) {
    mp_int *big = big_new(a.digits.magnitude);
    mp_int *factor = big_new(b.digits.magnitude);
    big_check(mp_mul(big, factor, big));
    release(factor);
    return (Decimal){{big_to_nat(big, lasting()), a.digits.is_negative != b.digits.is_negative},
                     a.scale + b.scale};
}

static SignedNat digits_at(Decimal number, unsigned scale) {
    for (; number.scale < scale; number.scale++)
        number.digits.magnitude = nat_multiply(number.digits.magnitude, 10, lasting());
    return number.digits;
}

static Decimal sum(Decimal a, Decimal b) {
    unsigned scale = a.scale > b.scale ? a.scale : b.scale;
    Amount total = {0};
    amount_add_signed(&total, digits_at(a, scale), 1);
    amount_add_signed(&total, digits_at(b, scale), 1);
    return (Decimal){amount_value(&total, lasting()), scale};
}

const char *decimal_text(Decimal number, Arena *arena) {
    Buffer text = {0};
    buffer_printf(&text, "%s", number.digits.is_negative ? "-" : "");
    nat_append_scaled(&text, number.digits.magnitude, number.scale);
    return arena_adopt(arena, &text);
}

static TotalValue *total_in(Prices *prices, const char *currency) {
    FOR_EACH (total, prices->totals)
        if (total->currency == currency)
            return total;
    LIST_PUSH(prices->totals, (TotalValue){currency, .is_complete = true});
    return &prices->totals.items[prices->totals.count - 1];
}

/* In that currency, or with NULL in any. */
static bool has_price(const Prices *prices, const Ledger *ledger, const char *currency) {
    FOR_EACH (price, prices->of_tokens)
        if (price->ledger == ledger && (!currency || price->currency == currency))
            return true;
    return false;
}

static void value_holding(Prices *prices, const Company *company) {
    FOR_EACH (price, prices->of_tokens) {
        if (price->ledger != company->ledger)
            continue;
        TotalValue *total = total_in(prices, price->currency);
        price->closing = amount_value(&company->totals[FIGURE_CLOSING], lasting());
        price->value =
            product((Decimal){price->closing, price->ledger->archive.info.decimals}, price->price);
        total->value = sum(total->value, price->value);
    }
}

void prices_apply(Prices *prices, const Company *companies, size_t count) {
    for (size_t i = 0; i < count; i++)
        value_holding(prices, &companies[i]);
    for (size_t i = 0; i < count; i++) {
        if (amount_is_zero(&companies[i].totals[FIGURE_CLOSING]))
            continue;
        if (!has_price(prices, companies[i].ledger, NULL))
            LIST_PUSH(prices->unpriced, companies[i].ledger);
        FOR_EACH (total, prices->totals)
            total->is_complete &= has_price(prices, companies[i].ledger, total->currency);
    }
}
