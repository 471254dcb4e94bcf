/* books: the options of the procedures, and what those take on trust. */
#include "audit/commands/books_steps.h"
#include "audit/commands/find_options.h"

#define ASSUME(result, ...) LIST_PUSH((result)->assumptions, lasting_printf(__VA_ARGS__))

static bool read_liabilities(Result *base, BalanceClaims *rows, Error *error) {
    rows->kind = CLAIMS_OF_CUSTOMERS;
    rows->skipped.tokens_to_ignore = base->request->repeats[OPTION_IGNORE_TOKEN];
    return claims_read(base->files, base->request->values[OPTION_LIABILITIES], &base->ledgers,
                       &base->settings.mapping, rows, error);
}

static bool open_earlier(Result *base, Earlier *earlier, Error *error) {
    if (!earlier_open(earlier, &base->request->repeats[OPTION_EARLIER], &base->ledgers,
                      &base->settings, error))
        return FAIL_AT(error, "--earlier");
    FOR_EACH (ledger, earlier->ledgers)
        FOR_EACH (file, ledger->archive.files)
            LIST_PUSH(base->sources, (Source){"earlier", *file});
    return true;
}

bool books_read_procedures(BooksResult *result, Error *error) {
    Result *base = &result->base;
    Procedures *procedures = &result->procedures;
    const char *const *values = base->request->values;
    const Mapping *mapping = &base->settings.mapping;
    return sample_size_read(base->request, &procedures->sample_size, error) &&
           (!values[OPTION_COUNTERPARTIES] ||
            screening_read(&procedures->screening, base->files, values[OPTION_COUNTERPARTIES],
                           mapping, error)) &&
           (!values[OPTION_LIABILITIES] ||
            read_liabilities(base, &procedures->liabilities.rows, error)) &&
           (!values[OPTION_PRICES] ||
            prices_read(&procedures->prices, base->files, values[OPTION_PRICES], &base->ledgers,
                        mapping, error)) &&
           (!values[OPTION_EARLIER] || open_earlier(base, &procedures->earlier, error));
}

void books_assume_for_procedures(BooksResult *result) {
    Result *base = &result->base;
    const Procedures *procedures = &result->procedures;
    if (procedures->round_trips.undecided)
        ASSUME(base, "No large receipt of the period's last 7 days went back in the next 7 days, "
                     "which the export does not cover.");
    if (procedures->round_trips.lacks_owners)
        ASSUME(base, "On ICP no round trip went through several accounts of one party, unless the "
                     "register gives them one name.");
    if (procedures->screening.lacks_subaccounts)
        ASSUME(base, "On ICP a listed owner has no accounts but its default one, and those that "
                     "the other archives show.");
    if (procedures->liabilities.rows.skipped.path)
        ASSUME(base, "%s lists every customer, and nothing that the company holds is pledged.",
               procedures->liabilities.rows.skipped.path);
    if (procedures->prices.path)
        ASSUME(base, "The prices in %s are those of the period's end.", procedures->prices.path);
}
