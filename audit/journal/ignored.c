#include "audit/journal/ignored.h"

#include "decoders/value/fields.h"
#include "decoders/value/text.h"

enum {
    LONGEST_SYMBOL = 12
};

typedef struct {
    Bytes name;
    Bytes first_cell;
    bool is_mixed;
    bool is_of_tokens; /* by its name, or since some cell is the symbol of an archive */
    bool is_of_networks;
} IgnoredColumn;

static bool is_capital(int c) {
    return c >= 'A' && c <= 'Z';
}

/* The words of "tx_status", "Tx status" and "txStatus" are the same. */
static bool has_any_word(Bytes name, const char *const *words) {
    for (size_t start = 0, end = 0; start < name.size; start = max_u64(end, start + 1)) {
        for (end = start; end < name.size && is_letter(name.data[end]); end++)
            if (end > start && is_capital(name.data[end]) && !is_capital(name.data[end - 1]))
                break;
        for (const char *const *word = words; *word; word++)
            if (text_equal_ignoring_case(bytes_of(name.data + start, end - start),
                                         bytes_of_text(*word)))
                return true;
    }
    return false;
}

bool column_may_be_outcome(Bytes name) {
    return has_any_word(name,
                        (const char *[]){"status", "state", "result", "error", "outcome", NULL});
}

bool line_calls_off(Bytes line) {
    static const char *const words[] = {"cancel",    "cancelled",    "canceled",   "cancelling",
                                        "canceling", "cancellation", "refund",     "refunded",
                                        "refunding", "reversed",     "reversal",   "manual",
                                        "manually",  "resent",       "superseded", "void",
                                        "voided",    "aborted",      "revoked",    NULL};
    return has_any_word(line, words);
}

static bool is_any_of(Bytes cell, const char *const *words) {
    while (*words && !text_equal_ignoring_case(cell, bytes_of_text(*words)))
        words++;
    return *words != NULL;
}

bool ignored_calls_off(const Mapping *mapping, Bytes column, Bytes cell) {
    static const char *const yes[] = {"true", "t", "yes", "y", "1", "x", NULL};
    static const char *const no[] = {"",  "false", "f",    "no",  "n",   "0",
                                     "-", "null",  "none", "n/a", "\\N", NULL};
    static const char *const details[] = {"at", "on", "by", "date", "time", "reason", NULL};
    if (column_may_be_outcome(column) && word_calls_off(mapping, cell))
        return true;
    if (is_any_of(cell, yes))
        return line_calls_off(column) || has_any_word(column, (const char *[]){"paid", NULL});
    return !is_any_of(cell, no) && has_any_word(column, details) && line_calls_off(column);
}

void ignored_learn(IgnoredColumns *ignored, Bytes column, Bytes cell) {
    static const char *const tokens[] = {"asset",  "token",  "symbol", "currency", "coin",
                                         "ticker", "ledger", "ccy",    NULL};
    static const char *const networks[] = {"network", "chain", "blockchain", NULL};
    ignored->columns.row_size = sizeof(IgnoredColumn);
    IgnoredColumn *known = row_set_obtain(&ignored->columns, &column);
    if (!known->first_cell.size)
        *known = (IgnoredColumn){column, cell, .is_of_tokens = has_any_word(column, tokens),
                                 .is_of_networks = has_any_word(column, networks)};
    known->is_mixed |= !text_equal_ignoring_case(cell, known->first_cell);
    known->is_of_tokens |= ledgers_with_symbol(ignored->ledgers, cell) != NULL;
}

static bool is_party(const Intent *intent, const Principal *principal) {
    Transaction asked = call_asked(&intent->call);
    for (Party party = 0; party < PARTY_COUNT; party++)
        if (principal_equal(&asked.party[party].value.owner, principal))
            return true;
    return false;
}

static bool may_be_symbol(Bytes cell) {
    static const char *const fiat[] = {"USD", "EUR", "GBP", "CHF", "JPY", "CNY", "KRW",
                                       "INR", "CAD", "AUD", "SGD", "HKD", "BRL", NULL};
    for (size_t i = 0; i < cell.size; i++)
        if (!is_letter(cell.data[i]) && (!i || !is_digit(cell.data[i])))
            return false;
    return cell.size > 1 && cell.size <= LONGEST_SYMBOL && !is_one_of(cell, fiat);
}

static bool is_chain_key_symbol(Bytes cell) {
    return cell.size > 4 && bytes_start_with(cell, BYTES("ck")) && is_capital(cell.data[2]) &&
           is_capital(cell.data[3]);
}

/* An exchange calls ckBTC just BTC. */
static bool is_symbol_of(const Ledger *ledger, Bytes cell) {
    Bytes own = bytes_of_text(ledger->archive.info.symbol);
    return text_equal_ignoring_case(cell, own) ||
           (is_chain_key_symbol(own) && text_equal_ignoring_case(cell, bytes_after(own, 2)));
}

/* The symbol of a token of which no archive was given. */
static bool names_another_token(const IgnoredColumn *column, Bytes cell, const Ledger *own,
                                const Intent *intent) {
    if (!own || !may_be_symbol(cell))
        return false;
    bool may_name_ledger = column && column->is_of_tokens && !intent->names_its_ledger;
    if (!own->archive.info.symbol)
        return may_name_ledger && column->is_mixed;
    return (may_name_ledger || is_chain_key_symbol(cell) || bytes_are(cell, "ICP")) &&
           !is_symbol_of(own, cell);
}

/* Beside a row's own ledger, a canister is more likely a pool or a customer. */
static bool names_another_canister(const Ledgers *ledgers, Bytes cell, const Intent *intent) {
    Principal named;
    Error is_none;
    return cell.size > 4 &&
           text_equal_ignoring_case(bytes_after(cell, cell.size - 4), BYTES("-cai")) &&
           principal_parse(cell, &named, &is_none) && principal_is_canister(&named) &&
           (!intent->names_its_ledger || ledgers_find(ledgers, &named)) &&
           !principal_equal(&named, &intent->ledger) && !is_party(intent, &named);
}

/* In a column of tokens, "ckBTC (chain-key)" is ckBTC. */
static Bytes without_remark(Bytes cell) {
    const uint8_t *bracket = memchr(cell.data, '(', cell.size);
    return bracket && bracket > cell.data
               ? text_trim(bytes_of(cell.data, (size_t)(bracket - cell.data)))
               : cell;
}

bool ignored_names_another_ledger(const IgnoredColumns *ignored, Bytes column, Bytes cell,
                                  const Intent *intent) {
    const Ledgers *ledgers = ignored->ledgers;
    const IgnoredColumn *known = row_set_find(&ignored->columns, &column);
    cell = known && known->is_of_tokens ? without_remark(cell) : cell;
    const Ledger *named = ledgers_with_symbol(ledgers, cell);
    if (known && known->is_of_networks)
        return false;
    if (named)
        return !principal_equal(&named->canister, &intent->ledger);
    return names_another_canister(ledgers, cell, intent) ||
           names_another_token(known, cell, ledgers_find(ledgers, &intent->ledger), intent);
}
