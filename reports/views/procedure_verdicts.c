/* What the procedures come to: in the headline, and as checks. */
#include "decoders/value/text.h"
#include "reports/views/procedures.h"
#include "reports/views/tables.h"

void add_procedure_faults(Buffer *text, const Procedures *procedures) {
    const Liabilities *liabilities = &procedures->liabilities;
    add_clause(text, procedures->round_trips.count, "round trip spans the period's end",
               "round trips span the period's end");
    add_clause(text, procedures->screening.hits.found, "transaction is with a listed party",
               "transactions are with listed parties");
    add_clause(text, procedures->screening.unreadable, "transaction was NOT SCREENED",
               "transactions were NOT SCREENED");
    add_clause(text, liabilities->shortfalls, "token falls short of what is owed",
               "tokens fall short of what is owed");
    add_clause(text, liabilities->negative_rows.count, "liability is negative",
               "liabilities are negative");
    add_clause(text, liabilities->rows.wrong_totals.count,
               "total of the liabilities does not add up",
               "totals of the liabilities do not add up");
    add_clause(text, procedures->earlier.unconfirmed, "earlier export is NOT CONFIRMED",
               "earlier exports are NOT CONFIRMED");
}

static bool is_clean(const Screening *screening) {
    return screening->path && !screening->hits.found && !screening->unreadable;
}

static const char *screened_in_words(const Screening *screening) {
    size_t skipped = screening->listed.on_other_chains.count;
    return lasting_printf(
        "No transaction is with a listed party%s%s%s.",
        skipped
            ? lasting_printf("; %zu on Bitcoin or Ethereum could be sought only in memos", skipped)
            : "",
        screening->default_accounts ? "; a principal listed as an account, not as an owner, was "
                                      "sought without its subaccounts"
                                    : "",
        screening->lacks_subaccounts ? "; on ICP, a listed owner may have unseen subaccounts" : "");
}

static bool are_covered(const Liabilities *liabilities) {
    const BalanceClaims *rows = &liabilities->rows;
    return rows->count && !liabilities->shortfalls && !liabilities->negative_rows.count &&
           !rows->wrong_totals.count && !rows->skipped.unchecked.count;
}

void add_procedure_notes(Buffer *text, const Procedures *procedures) {
    size_t unpriced = procedures->prices.unpriced.count;
    if (is_clean(&procedures->screening))
        buffer_printf(text, " %s", screened_in_words(&procedures->screening));
    if (are_covered(&procedures->liabilities))
        buffer_printf(text, " The liabilities%s are covered%s.",
                      procedures->liabilities.rows.has_base_units ? ", read as base units," : "",
                      unlisted_liabilities_in_words(&procedures->liabilities));
    if (procedures->earlier.exports.count && !procedures->earlier.unconfirmed)
        buffer_printf(text, " The earlier export%s unchanged.",
                      procedures->earlier.exports.count == 1 ? "'s history is"
                                                             : "s' histories are");
    if (procedures->round_trips.undecided)
        buffer_printf(text, " A large receipt came late in the period, and the export lacks the "
                            "next 7 days, so a round trip is not ruled out.");
    if (unpriced)
        buffer_printf(text, " %zu token%s no price.", unpriced, unpriced == 1 ? " has" : "s have");
}

static const char *amount_in_words(Nat amount, const Ledger *ledger) {
    return in_words(cell_amount((SignedNat){.magnitude = amount}, &ledger->archive.info));
}

static void check_round_trips(Checklist *list, const RoundTrips *trips) {
    FOR_EACH (trip, *trips) {
        const Ledger *ledger = trip->company->ledger;
        check_add(
            list, "round_trips",
            lasting_printf("%s with %s", in_words(cell_token(ledger)),
                           in_words(cell_account(&trip->in.movements.items[0]->counterparty))),
            false, "round_trip",
            lasting_printf("%s came in with %s, and %s went back with %s",
                           amount_in_words(trip->in.sum, ledger), leg_in_words(trip, &trip->in),
                           amount_in_words(trip->out.sum, ledger), leg_in_words(trip, &trip->out)));
    }
    if (trips->unchecked)
        check_skip(list, "round_trips", "round trips",
                   "an archive does not show all of the 7 days after the period");
    else if (!trips->count)
        check_add(list, "round_trips", "round trips", true, "none", "there is none");
}

static void check_screening(Checklist *list, const Screening *screening) {
    HitCursor cursor = {.hits = &screening->hits};
    for (uint64_t i = 0; i < screening->hits.count; i++) {
        hits_next(&cursor);
        check_add(list, "screening",
                  lasting_printf("%s block %s", in_words(cell_token(cursor.ledger)),
                                 block_name(&cursor.ledger->proof.history, cursor.block.id).text),
                  false, "listed_party",
                  lasting_printf("it is with a party in %s", screening->path));
    }
    if (screening->unreadable)
        check_add(list, "screening", screening->path, false, "unreadable",
                  lasting_printf("%" PRIu64 " transaction%s could not be screened",
                                 screening->unreadable, plural(screening->unreadable)));
    if (is_clean(screening))
        check_add(list, "screening", screening->path, true, "none", screened_in_words(screening));
}

static void check_liabilities(Checklist *list, const Liabilities *liabilities) {
    FOR_EACH (coverage, liabilities->coverage) {
        const Ledger *ledger = coverage->ledger;
        bool is_short = coverage->surplus.is_negative;
        if (!is_short && !coverage->customers) {
            check_skip(list, "coverage", in_words(cell_token(ledger)), "nothing is listed as owed");
            continue;
        }
        check_add(list, "coverage", in_words(cell_token(ledger)), !is_short,
                  is_short ? "shortfall" : "covered",
                  lasting_printf("%s is held, and %s is owed",
                                 in_words(cell_amount(coverage->held, &ledger->archive.info)),
                                 amount_in_words(coverage->owed, ledger)));
    }
    FOR_EACH (row, liabilities->negative_rows)
        check_add(list, "coverage",
                  lasting_printf("%s, line %" PRIu64, liabilities->rows.skipped.path, (*row)->line),
                  false, "negative_liability", "it is negative, and is left out of what is owed");
    check_wrong_totals(list, "coverage", &liabilities->rows);
}

void check_procedures(Checklist *list, const Procedures *procedures) {
    check_round_trips(list, &procedures->round_trips);
    check_screening(list, &procedures->screening);
    check_liabilities(list, &procedures->liabilities);
    FOR_EACH (export, procedures->earlier.exports)
        check_add(list, "earlier", export->path, earlier_is_kept(export),
                  export->relation == RELATION_UNKNOWN ? "unverified"
                                                       : relation_name(export->relation),
                  earlier_in_words(export));
    FOR_EACH (ledger, procedures->prices.unpriced)
        check_skip(list, "values", in_words(cell_token(*ledger)), "it has no price");
}
