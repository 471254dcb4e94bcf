#include "tests/simulation/office_files.h"

#include <time.h>

static bool misreads_memos(const Office *office) {
    return office->column_slip == MEMO_READ_AS_TEXT || office->column_slip == MEMO_READ_AS_HEX;
}

static const char *outcome_header(const Office *office) {
    if (office->column_slip != UNSENT_IN_UNREAD_COLUMN)
        return "outcome";
    return office->customs.has_telling_column ? "status" : "stage";
}

static const char *outcome_word(const Office *office, const Payout *payout) {
    static const char *const sent[] = {[FATE_CONFIRMED] = "confirmed",
                                       [FATE_UNHEARD] = "timeout",
                                       [FATE_DROPPED] = "timeout",
                                       [FATE_REFUSED] = "InsufficientFunds"};
    static const char *const unsent[] = {"rejected", "cancelled", "queued"};
    size_t number = (size_t)(payout - office->payouts.items);
    return payout->fate == FATE_UNSENT ? unsent[number % COUNT_OF(unsent)] : sent[payout->fate];
}

static const char *local_time(const Office *office, size_t at) {
    time_t seconds = (time_t)(BASE_TIME / 1000000000 + at) + office->customs.zone;
    struct tm parts;
    char text[32];
    MUST(gmtime_r(&seconds, &parts) && strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S", &parts));
    return TEXT("%s", text);
}

static size_t written_amount(const Office *office, const Payout *payout) {
    if (office->column_slip == AMOUNT_IN_WRONG_UNIT && office->customs.keeps_whole_tokens)
        return payout->amount / ONE_TOKEN;
    return payout->amount + payout->service_fee;
}

/* A row, and the header that goes with it. */
typedef struct {
    Buffer header;
    Buffer cells;
} Line;

static void put(Line *line, const char *header, const char *cell) {
    const char *separator = line->header.size ? "," : "";
    buffer_printf(&line->header, "%s%s", separator, header);
    buffer_printf(&line->cells, "%s%s", separator, cell);
}

static void put_call(Line *line, const Office *office, const Payout *payout) {
    Request call = office_call(office, payout);
    Principal payee = model_owner(call.payee);
    put(line, "to", principal_text(&payee).text);
    put(line, "value", TEXT("%zu", written_amount(office, payout)));
    if (office->column_slip == AMOUNT_WITH_PERCENTAGE)
        put(line, "commission", TEXT("%zu", payout->service_fee));
    if (office->column_slip == ROWS_OF_ANOTHER_TOKEN && office->customs.has_telling_column)
        put(line, "coin", payout->is_in_other_token ? "ckUSDC" : "TKA");
    if (misreads_memos(office))
        put(line, "reference", TEXT("%zu", payout->reference));
    else if (call.memo)
        put(line, "memo", TEXT("0x%s", call.memo));
    if (office->has_stamps)
        put(line, "created_at_time", expand(TEXT("$T+%zus+%zun", call.stamp, call.nanoseconds)));
}

static void put_send(Line *line, const Office *office, const Payout *payout) {
    put(line, outcome_header(office), outcome_word(office, payout));
    if (office->lists_confirmed)
        put(line, "block", payout->fate == FATE_CONFIRMED ? TEXT("%zu", payout->block) : "");
    if (office->customs.counts_attempts)
        put(line, "attempts", payout->fate == FATE_UNSENT ? "0" : "1");
    put(line, "sent_at", local_time(office, payout->sent_at));
    put(line, "answered_at", local_time(office, payout->sent_at + ANSWER_TIME));
}

static void write_table(const Office *office) {
    Buffer table = {0};
    FOR_EACH (payout, office->payouts) {
        Line line = {0};
        put(&line, "id", TEXT("%td", payout - office->payouts.items));
        put(&line, "key", TEXT("k%td", payout - office->payouts.items));
        put_call(&line, office, payout);
        put_send(&line, office, payout);
        if (!table.size)
            buffer_printf(&table, "%s\n", buffer_text(&line.header));
        if (office_lists(office, payout))
            buffer_printf(&table, "%s\n", buffer_text(&line.cells));
        buffer_free(&line.header);
        buffer_free(&line.cells);
    }
    write_file("table.csv", keep(&table));
}

void office_write_files(const Office *office) {
    const ModelLedger *ledger = &office->ledger;
    write_file("a/blocks", log_records(&ledger->log, 0, office_exported_blocks(office), 0));
    write_tip("a/tip", model_tip(ledger, office->exported_at));
    write_journal("a/ledger.json",
                  TEXT("{'format':%d,'canister':'$L','symbol':'TKA','decimals':%d,'fee':'%d'%s}",
                       ledger->dialect->is_icp ? 2 : 1, TOKEN_DECIMALS, LEDGER_FEE,
                       ledger->dialect->has_minter ? ",'minting_account':'$F'" : ""));
    write_table(office);
}

static const char *amount_field(const Office *office, bool is_mended) {
    bool is_in_tokens = office->column_slip == AMOUNT_IN_WRONG_UNIT &&
                        office->customs.keeps_whole_tokens == is_mended;
    return is_in_tokens ? "amount_tokens" : "amount";
}

static const char *zone_name(const Office *office, bool is_mended) {
    int minutes = (int)(office->customs.zone / 60);
    if (!is_mended || !minutes)
        return "UTC";
    return TEXT("%c%02d:%02d", minutes < 0 ? '-' : '+', abs(minutes) / 60, abs(minutes) % 60);
}

static const char *misreading(const Office *office) {
    if (office->column_slip == MEMO_READ_AS_TEXT)
        return "--column memo_text=reference";
    return office->column_slip == MEMO_READ_AS_HEX ? "--column memo=reference" : "";
}

static const char *mending(const Office *office) {
    static const char means[] =
        "--means rejected=unsent --means cancelled=unsent --means queued=unsent";
    switch (office->column_slip) {
    case AMOUNT_WITH_FIXED_FEE:
        return TEXT("--set service_fee=%d", FIXED_SERVICE_FEE);
    case AMOUNT_WITH_LEDGER_FEE:
        return TEXT("--set service_fee=%d", LEDGER_FEE);
    case AMOUNT_WITH_PERCENTAGE:
        return "--column service_fee=commission";
    case MEMO_READ_AS_TEXT:
    case MEMO_READ_AS_HEX:
        return "--column memo_number=reference";
    case UNSENT_WITH_ATTEMPTS:
    case UNSENT_WITHOUT_ATTEMPTS:
        return means;
    case UNSENT_IN_UNREAD_COLUMN:
        return TEXT("--column outcome=%s %s", outcome_header(office), means);
    default:
        return "";
    }
}

const char *office_options(const Office *office, bool is_mended) {
    return TEXT("--journal table.csv --profile %s --set ledger=TKA --set caller=$A "
                "--set method=icrc1_transfer --send-lifetime %ds --column %s=value "
                "--time-zone=%s %s %s",
                office->ledger.dialect->profile, SEND_LIFETIME, amount_field(office, is_mended),
                zone_name(office, is_mended),
                office->customs.declares_unique_memos ? "--unique-memos" : "",
                is_mended ? mending(office) : misreading(office));
}

bool office_can_mend(const Office *office) {
    return office->column_slip != COLUMNS_EXACT && office->column_slip != ROWS_OF_ANOTHER_TOKEN;
}
