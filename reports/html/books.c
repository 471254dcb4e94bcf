/* Balances: supply over time, the largest holders, differences and a statement. */
#include "reports/html/page.h"

#include <inttypes.h>

enum {
    LARGEST = 20,
    CHART_WIDTH = 1000,
    CHART_HEIGHT = 200
};

static const LedgerInfo *info_of(const Document *page) {
    return &page->report->ledgers.items[0].archive.info;
}

static void amount_cell(Document *page, SignedNat amount) {
    ELEMENT("td", " class=\"number\"", "%s", html_amount(page, amount, info_of(page)));
}

static void write_supply(Document *page, const SupplyCurve *curve) {
    if (curve->count < 2)
        return;
    const SupplyPoint *first = &curve->points[0];
    const SupplyPoint *last = &curve->points[curve->count - 1];
    double peak = 1;
    for (const SupplyPoint *point = first; point <= last; point++)
        peak = point->supply > peak ? point->supply : peak;
    TAGS("<section><h2>Supply over time</h2><figure class=\"chart\"><svg viewBox=\"0 0 %d %d\" "
         "preserveAspectRatio=\"none\" role=\"img\" aria-label=\"Total supply over time\"><path "
         "d=\"M0 %d",
         CHART_WIDTH, CHART_HEIGHT, CHART_HEIGHT);
    for (const SupplyPoint *point = first; point <= last; point++)
        TAGS("H%.1fV%.1f",
             CHART_WIDTH * (double)(point->time - first->time) /
                 (double)(last->time - first->time + 1),
             CHART_HEIGHT * (1 - point->supply / peak));
    TAGS("H%dV%d\"/></svg><div class=\"ends\"><span>%s</span><span>%s</span></div>", CHART_WIDTH,
         CHART_HEIGHT, html_time(page, time_field(first->time)),
         html_time(page, time_field(last->time)));
    for (unsigned i = 0; info_of(page)->has_decimals && i < info_of(page)->decimals; i++)
        peak /= 10;
    ELEMENT("figcaption", "", "Sampled at %zu blocks. The scale runs from 0 to about %.9g %s.",
            curve->count, peak,
            !info_of(page)->has_decimals ? "base units"
            : info_of(page)->symbol      ? info_of(page)->symbol
                                         : "tokens");
    TAGS("</figure></section>\n");
}

static void write_holders(Document *page, const Books *books) {
    const Holding *largest[LARGEST + 1];
    size_t count = 0;
    for (size_t i = 0; i < books->holdings.count; i++) {
        const Holding *holding = &books_holdings(books)[i];
        size_t place = count;
        for (; place && amount_approximate(&largest[place - 1]->balance) <
                            amount_approximate(&holding->balance);
             place--)
            largest[place] = largest[place - 1];
        largest[place] = holding;
        count += count < LARGEST;
    }
    double supply = amount_approximate(&books->supply);
    TAGS("<section><h2>Largest holders</h2><table class=\"rows\"><thead><tr><th>Account<th "
         "class=\"number\">Balance<th>Share of supply</thead>\n");
    for (size_t i = 0; i < count; i++) {
        double share = supply > 0 ? 100 * amount_approximate(&largest[i]->balance) / supply : 0;
        TAGS("<tr><td class=\"account\">%s",
             html_account(page, &(AccountField){FIELD_PRESENT, largest[i]->account}));
        amount_cell(page, amount_value(&largest[i]->balance, &page->scratch));
        TAGS("<td class=\"share\"><i style=\"width:%.2f%%\"></i> %.2f%%\n",
             share > 0 ? 0.7 * share : 0, share);
    }
    TAGS("</table><p class=\"aside\">Accounts that hold a balance: %zu. Live allowances: %zu. The "
         "CSV and JSON reports list them all.</p></section>\n",
         books->holdings.count, books->allowances.count);
}

static void write_mismatches(Document *page, const Books *books) {
    TAGS("<section><h2>Against the claimed balances</h2><p>%zu of %zu claims differ.</p>\n",
         books->mismatches.count, books->compared);
    if (books->mismatches.count)
        TAGS("<table class=\"rows\"><thead><tr><th>Account<th class=\"number\">Claimed<th "
             "class=\"number\">By the log</thead>\n");
    FOR_EACH (mismatch, books->mismatches) {
        arena_clear(&page->scratch);
        TAGS("<tr><td class=\"account\">%s",
             HAS(mismatch->account) ? html_account(page, &mismatch->account) : "Total supply");
        amount_cell(page, (SignedNat){.magnitude = mismatch->expected});
        amount_cell(page, mismatch->actual);
    }
    TAGS("%s</section>\n", books->mismatches.count ? "</table>" : "");
}

static void write_statement(Document *page, const Statement *statement) {
    TAGS("<section><h2>Statement</h2><p class=\"account\">%s</p><table "
         "class=\"rows\"><thead><tr><th>Block<th>Time<th>Movement"
         "<th class=\"number\">Amount<th class=\"number\">Fee<th "
         "class=\"number\">Balance</thead>\n<tr><th colspan=\"5\">Opening balance</th>",
         html_account(page, &(AccountField){FIELD_PRESENT, statement->account}));
    amount_cell(page, statement->opening);
    FOR_EACH (movement, statement->movements) {
        arena_clear(&page->scratch);
        TAGS("<tr><td>%" PRIu64 "<td>%s<td>%s <span class=\"account\">%s</span>", movement->block,
             html_time(page, movement->time), movement->kind,
             html_account(page, &movement->counterparty));
        amount_cell(page, movement->amount);
        amount_cell(page, (SignedNat){.magnitude = movement->fee});
        amount_cell(page, movement->balance);
    }
    TAGS("<tr><th colspan=\"5\">Closing balance</th>");
    amount_cell(page, statement->closing);
    TAGS("</table></section>\n");
}

void html_books(Document *page) {
    const Books *books = page->report->books;
    html_problems(page, NULL, &books->quirks);
    if (books->has_expectations)
        write_mismatches(page, books);
    if (books->has_statement)
        write_statement(page, &books->statement);
    write_supply(page, &books->curve);
    if (!books->has_statement)
        write_holders(page, books);
}
