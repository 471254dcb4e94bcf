#include "decoders/value/text.h"
#include "reports/json/sections.h"
#include "reports/views/hits.h"
#include "reports/views/parts.h"
#include "reports/views/view.h"

static const FindResult *found(const Result *result) {
    return (const FindResult *)result;
}

static const char *coverage_in_words(const Ledger *ledger, Period period) {
    const History *history = &ledger->proof.history;
    bool has_start = history_covers_start(history, period);
    TimeField start = has_start ? period.since : history->first_time;
    bool ends_early = !HAS(period.before) || !history_covers_end(history, period);
    const char *undated = has_start ? "the start of the ledger" : "an unknown time";
    return lasting_printf(
        "from %s %s %s", HAS(start) ? time_text(start.value).text : undated,
        ends_early ? "to" : "until",
        time_text(ends_early ? history_end(history).value : period.before.value).text);
}

static const char *conclude(const Result *base) {
    const FindResult *result = found(base);
    const Hits *hits = &result->hits;
    const char *count = !hits->found ? "No transaction matches"
                                     : lasting_printf("%" PRIu64 " transaction%s", hits->found,
                                                      hits->found == 1 ? " matches" : "s match");
    Buffer text = {0};
    buffer_printf(&text, "%s%s%s%s.", count, base->ledgers.count == 1 ? ", " : "",
                  base->ledgers.count == 1 ? coverage_in_words(base->ledgers.items, result->period)
                                           : "",
                  hits->count < hits->found
                      ? lasting_printf("; a sample of %" PRIu64 " is listed", hits->count)
                      : "");
    FOR_EACH (caveat, result->caveats)
        buffer_printf(&text, " %s", *caveat);
    return arena_adopt(lasting(), &text);
}

static Table sheet(const Result *result) {
    return hits_table(&found(result)->hits, "transactions", false);
}

/* The slips that most often make a search find nothing. */
static void present_hints(const Request *request, Presenter *out) {
    const char *const *given = request->values;
    if (given[OPTION_PAYEE] || given[OPTION_PAYER] || given[OPTION_ANY_ACCOUNT])
        SAY(out, NULL, "An account is one subaccount. To search all of an owner's, give --owner.");
    if (given[OPTION_COUNTERPARTIES])
        SAY(out, NULL,
            "In the list, a principal under the header \"account\" is its default account alone.");
    if ((given[OPTION_AMOUNT] && given[OPTION_AMOUNT_TOKENS]) ||
        !!given[OPTION_MEMO] + !!given[OPTION_MEMO_TEXT] + !!given[OPTION_MEMO_NUMBER] > 1)
        SAY(out, NULL,
            "Different options must all hold. For any of several values, repeat one option.");
}

static void present(const Result *result, Presenter *out) {
    Table hits = sheet(result);
    if (result_failed_verification(result))
        return;
    FOR_EACH (ledger, result->ledgers)
        if (result->ledgers.count > 1)
            SAY(out, "Searched", "%s, %s", ledger_in_words(ledger),
                coverage_in_words(ledger, found(result)->period));
    if (hits.row_count)
        SECTION(out, "Transactions");
    else
        present_hints(result->request, out);
    out->table(out, &hits);
}

static void check(const Result *result, Checklist *list) {
    if (!result_failed_verification(result))
        check_add(list, "find", "transactions", !result->needs_attention,
                  result->needs_attention ? "none" : "found", conclude(result));
}

const View find_view = {&find_command, conclude,       "Nothing is listed.",     present,
                        sheet,         .check = check, .json = json_hits_section};
