/* A guess at the options for a header that nobody mapped. It is only ever shown, never applied. */
#include "audit/cashbook/reader.h"
#include "decoders/value/text.h"

enum {
    MOST_HEADERS = 14,
    MOST_OPTIONS = 12
};

/* A program's export, known by two of its headers. */
static const struct {
    const char *name;
    const char *marks[2];
    const char *columns[MOST_OPTIONS]; /* those that the header lacks are left out */
    const char *options;
} programs[] = {
    {"Koinly",
     {"Sent Amount", "Received Currency"},
     {"date=Date", "date=Date (UTC)", "out_tokens=Sent Amount", "out_ledger=Sent Currency",
      "in_tokens=Received Amount", "in_ledger=Received Currency", "fee_tokens=Fee Amount",
      "fee_ledger=Fee Currency"},
     ""},
    {"CoinTracking",
     {"Buy", "Cur."},
     {"date=Date", "in_tokens=Buy", "in_ledger=Cur.", "out_tokens=Sell", "out_ledger=Cur.#2",
      "fee_tokens=Fee", "fee_ledger=Cur.#3", "account=Exchange"},
     " --fees included"},
    {"Xero",
     {"Source", "Running Balance"},
     {"date=Date", "in_tokens=Debit", "out_tokens=Credit", "balance_tokens=Running Balance"},
     " --fees included"},
    {"Ledger Live",
     {"Operation Type", "Operation Amount"},
     {"date=Operation Date", "ledger=Currency Ticker", "direction=Operation Type",
      "amount_tokens=Operation Amount", "fee_tokens=Operation Fees", "tx_hash=Operation Hash",
      "account=Account Name"},
     " --fees included --means FEES=out"},
};

/* Each field takes the first of its headers that the table has. */
static const struct {
    const char *field;
    const char *headers[MOST_HEADERS];
} plain_words[] = {
    {"date",
     {"Date", "Time", "Timestamp", "Day", "Posting date", "Booking date", "Value date",
      "Transaction date", "Datum", "Fecha"}},
    {"ledger", {"Token", "Asset", "Currency", "Coin", "Ticker"}},
    {"account", {"Wallet", "Wallet name", "Account name", "Konto"}},
    {"counterparty", {"Party", "Other party", "Contact", "Partner"}},
    {"from", {"Payer", "Sender", "From address"}},
    {"to", {"Payee", "Recipient", "Receiver", "To address"}},
    {"block", {"Height", "Block height", "Block index", "Block number"}},
    {"tx_hash", {"Hash", "Transaction hash"}},
    {"in_tokens",
     {"In", "Money in", "Paid in", "Received", "Receipts", "Deposit", "Deposits", "Inflow", "Debit",
      "Eingang", "Einnahmen", "Soll"}},
    {"out_tokens",
     {"Out", "Money out", "Paid out", "Paid", "Sent", "Spent", "Payments", "Withdrawal",
      "Withdrawals", "Outflow", "Credit", "Ausgang", "Ausgaben", "Haben"}},
    {"net_tokens", {"Net", "Net amount", "Change"}},
    {"amount_tokens", {"Amount", "Quantity", "Value", "Betrag"}},
    {"direction", {"Type", "Kind", "In/Out", "Art", "Typ"}},
    {"fee_tokens", {"Fee", "Fees", "Network fee", "Transaction fee", "Charge", "Gebühr"}},
    {"balance_tokens", {"Running balance", "Balance", "Saldo"}},
};

static bool has_header(const SheetHeader *header, const char *name) {
    Bytes plain = bytes_of(name, strcspn(name, "#"));
    for (size_t i = 0; i < header->names->count; i++)
        if (csv_names_agree(header->names->cells[i], plain))
            return true;
    return false;
}

/* False if the header needs no such option, since it lacks that column or reads it so already. */
static bool add_column(const Sheet *sheet, const SheetHeader *header, const char *assignment,
                       Buffer *options) {
    const char *name = strchr(assignment, '=') + 1;
    size_t field =
        sheet_field_named(sheet->layout, bytes_of(assignment, (size_t)(name - 1 - assignment)));
    if (!has_header(header, name) || header->column[field] != NO_COLUMN)
        return false;
    shell_append_option(options, "--column", assignment);
    return true;
}

static void add_plain_words(const Sheet *sheet, const SheetHeader *header, Buffer *options) {
    bool has_signs = has_figure_column(sheet, header, CASH_IN);
    for (size_t i = 0; i < COUNT_OF(plain_words); i++) {
        const char *field = plain_words[i].field;
        const char *const *names = plain_words[i].headers;
        bool is_for_amounts = !strcmp(field, "amount_tokens") || !strcmp(field, "direction");
        for (size_t n = 0; n < MOST_HEADERS && names[n] && !(is_for_amounts && has_signs); n++) {
            if (add_column(sheet, header, lasting_printf("%s=%s", field, names[n]), options)) {
                has_signs |= strstr(field, "_tokens") && !is_for_amounts;
                break;
            }
        }
    }
}

const char *suggest_options(const Sheet *sheet, const SheetHeader *header) {
    Buffer options = {0};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        if (!has_header(header, programs[i].marks[0]) || !has_header(header, programs[i].marks[1]))
            continue;
        for (size_t n = 0; n < MOST_OPTIONS && programs[i].columns[n]; n++)
            add_column(sheet, header, programs[i].columns[n], &options);
        return options.size
                   ? lasting_printf("It looks like %s's export. If so, add:%s%s", programs[i].name,
                                    arena_adopt(lasting(), &options), programs[i].options)
                   : NULL;
    }
    add_plain_words(sheet, header, &options);
    return options.size ? lasting_printf("If its headers mean what they seem to, add:%s",
                                         arena_adopt(lasting(), &options))
                        : NULL;
}
