#include "audit/procedures/liabilities.h"

void liabilities_cover(Liabilities *liabilities, const Company *company) {
    Coverage coverage = {company->ledger,
                         .held = amount_value(&company->totals[FIGURE_CLOSING], lasting())};
    Amount owed = {0};
    FOR_EACH (row, liabilities->rows) {
        if (row->ledger != company->ledger)
            continue;
        coverage.customers++;
        if (row->balance.is_negative)
            LIST_PUSH(liabilities->negative_rows, row);
        else
            amount_add(&owed, row->balance.magnitude, 1);
    }
    SignedNat total = amount_value(&owed, lasting());
    coverage.owed = total.magnitude;
    coverage.surplus = signed_difference(coverage.held, total, lasting());
    liabilities->shortfalls += coverage.surplus.is_negative;
    LIST_PUSH(liabilities->coverage, coverage);
}
