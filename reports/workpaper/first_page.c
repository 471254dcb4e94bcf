#include "decoders/value/date.h"
#include "reports/workpaper/workpaper.h"

#include <time.h>

static const char *day_in_words(uint64_t time, const Zone *zone) {
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    time_t seconds = (time_t)(date_day(time, zone) * (DAY / SECOND));
    struct tm date = {0};
    gmtime_r(&seconds, &date);
    return lasting_printf("%d %s %d", date.tm_mday, months[date.tm_mon], 1900 + date.tm_year);
}

static bool starts_day(uint64_t time, const Zone *zone) {
    return !time || date_day(time - 1, zone) != date_day(time, zone);
}

static void present_period(Period period, const Zone *zone, Presenter *out) {
    uint64_t since = period.since.value;
    uint64_t before = period.before.value;
    SAY(out, "Period", "%s to %s, %s, in the time zone %s", day_in_words(since, zone),
        day_in_words(before ? before - 1 : 0, zone),
        starts_day(since, zone) && starts_day(before, zone)
            ? "both days included"
            : lasting_printf("but only from %s until %s", time_text(since).text,
                             time_text(before).text),
        zone->name ? zone->name : "UTC");
}

static void present_evidence(const Result *result, Presenter *out) {
    uint64_t earliest = UINT64_MAX;
    FOR_EACH (ledger, result->ledgers)
        earliest = min_u64(earliest, ledger->proof.history.certified_time.value);
    if (result_failed_verification(result))
        WARN(out, "Evidence", TONE_BAD,
             "The ledgers' records FAILED verification, so no procedure was performed. See the "
             "proof.");
    else if (result->settings.uncertified)
        WARN(out, "Evidence", TONE_WAIT,
             "NOT PROVEN: nothing shows that the records are the ledgers' own.");
    else
        SAY(out, "Evidence",
            "Each ledger's records were checked against its certificate, of %s%s. The proof, and "
            "what is assumed, come last.",
            time_text(earliest).text, result->ledgers.count > 1 ? " or later" : "");
}

void present_first_page(const Result *base, Presenter *out) {
    const BooksResult *result = (const BooksResult *)base;
    const char *client = base->request->values[OPTION_TITLE];
    show(out, "Client", client && *client ? cell_text(client) : (Cell){.kind = CELL_SIGNATURE});
    present_period(result->period, &base->settings.mapping.zone, out);
    present_evidence(base, out);
    if (result->companies.count) {
        present_exception_amounts(result, out);
        present_programme(result, out);
    }
    show(out, "Prepared by, and date", (Cell){.kind = CELL_SIGNATURE});
    show(out, "Reviewed by, and date", (Cell){.kind = CELL_SIGNATURE});
}
