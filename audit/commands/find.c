/* find: the proven blocks that meet some conditions. */
#include "audit/commands/commands.h"
#include "audit/lookup/query.h"
#include "decoders/value/text.h"

typedef struct {
    Query query;
    const Ledger *ledger;
    Hits *hits;
} Finder;

/* The options that name parties, read once for all ledgers. */
static const struct {
    Option option;
    Aspect aspect;
} sides[] = {{OPTION_ANY_ACCOUNT, ASPECT_ANY_SIDE},
             {OPTION_ANY_OWNER, ASPECT_ANY_SIDE},
             {OPTION_COUNTERPARTIES, ASPECT_ANY_SIDE},
             {OPTION_PAYER, ASPECT_PAYER},
             {OPTION_PAYEE, ASPECT_PAYEE}},
  others[] = {{OPTION_OP, ASPECT_OP},
              {OPTION_AMOUNT, ASPECT_AMOUNT},
              {OPTION_AMOUNT_TOKENS, ASPECT_AMOUNT},
              {OPTION_MIN_AMOUNT, ASPECT_LEAST_AMOUNT},
              {OPTION_MIN_AMOUNT_TOKENS, ASPECT_LEAST_AMOUNT},
              {OPTION_MEMO, ASPECT_MEMO},
              {OPTION_MEMO_TEXT, ASPECT_MEMO},
              {OPTION_MEMO_NUMBER, ASPECT_MEMO},
              {OPTION_TX_HASH, ASPECT_TX_HASH}};

static bool read_sides(Result *base, Parties *parties, Error *error) {
    const char *list = base->request->values[OPTION_COUNTERPARTIES];
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        Option option = sides[i].option;
        bool ok = option == OPTION_COUNTERPARTIES
                      ? !list || parties_read(base->files, list, &base->settings.mapping,
                                              &parties[i], error)
                      : request_parties(base->request, option, option == OPTION_ANY_OWNER,
                                        &parties[i], error) &&
                            parties_check(&parties[i], &base->ledgers, error);
        if (!ok)
            return false;
    }
    return mapping_check_used(&base->settings.mapping, error);
}

static bool add_amount(Condition *condition, Bytes text, const Ledger *in_tokens_of, Error *error) {
    NumberStyle style = {.point_is_decimal = !text_contains(text, ',')};
    unsigned decimals = 0;
    Nat amount;
    if (!(in_tokens_of ? ledger_decimals(in_tokens_of, &decimals, error) &&
                             cell_to_base_units(text, &style, decimals, lasting(), &text, error)
                       : cell_to_integer(text, &(NumberStyle){.point_is_decimal = true}, lasting(),
                                         &text, error)))
        return false;
    if (!nat_parse(text, lasting(), &amount, error))
        return FAIL(
            error,
            "expected base units, found \"%.*s\"; for tokens, add -tokens to the option's name",
            QUOTED(text));
    condition_add_amount(condition, amount);
    return true;
}

static bool add_value(Condition *condition, Option option, Bytes text, const Ledger *ledger,
                      Error *error) {
    uint8_t scratch[8];
    uint64_t number = 0;
    if (condition->aspect == ASPECT_AMOUNT || condition->aspect == ASPECT_LEAST_AMOUNT)
        return add_amount(
            condition, text,
            option == OPTION_AMOUNT_TOKENS || option == OPTION_MIN_AMOUNT_TOKENS ? ledger : NULL,
            error);
    if (((option == OPTION_MEMO || option == OPTION_TX_HASH) &&
         !hex_decode(text_trim(text), lasting(), &text, error)) ||
        (option == OPTION_MEMO_NUMBER && !u64_parse(text, &number, error)))
        return false;
    condition_add_value(condition,
                        option == OPTION_MEMO_NUMBER ? memo_number_bytes(number, scratch) : text);
    uint8_t *lower = arena_alloc(lasting(), text.size);
    for (size_t i = 0; i < text.size; i++)
        lower[i] = to_lower(text.data[i]);
    if (option == OPTION_OP)
        condition_add_value(condition, bytes_of(lower, text.size));
    return option != OPTION_TX_HASH || text.size == HASH_BYTES ||
           FAIL(error, "expected 64 hex digits, found %zu", 2 * text.size);
}

static bool read_query(const Request *request, const Parties *parties, Finder *finder,
                       Error *error) {
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (request->values[sides[i].option])
            LIST_PUSH(finder->query.conditions,
                      (Condition){sides[i].aspect,
                                  .parties = party_set_of(&parties[i], &finder->ledger->rules)});
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        Condition condition = {.aspect = others[i].aspect};
        FOR_VALUES (text, request, others[i].option)
            if (!add_value(&condition, others[i].option, bytes_of_text(*text), finder->ledger,
                           error))
                return FAIL_AT(error, "%s", option_table[others[i].option].name);
        if (condition.values.count)
            LIST_PUSH(finder->query.conditions, condition);
    }
    return true;
}

static bool take_block(void *context, const Block *block, ChainPlace place, Error *error) {
    Finder *finder = context;
    return place.above_tip || !query_matches(&finder->query, block) ||
           hits_add(finder->hits, finder->ledger, block, error);
}

static bool run(Result *base, Error *error) {
    FindResult *result = (FindResult *)base;
    Parties parties[COUNT_OF(sides)] = {0};
    uint64_t sample = 0;
    if (!request_period(base->request, &base->settings.mapping.zone, &result->period, error) ||
        !request_number(base->request, OPTION_SAMPLE, &sample, error) ||
        !(sample || !base->request->values[OPTION_SAMPLE] ||
          FAIL(error, "--sample: expected 1 or more")) ||
        !result_open_ledgers(base, error) || !read_sides(base, parties, error))
        return false;
    result->is_complete = true;
    FOR_EACH (ledger, base->ledgers) {
        const History *history = &ledger->proof.history;
        Finder finder = {.query.period = result->period, ledger, &result->hits};
        if (!read_query(base->request, parties, &finder, error) ||
            !ledger_prove(ledger, &base->settings,
                          &(BlockConsumer){take_block, &finder,
                                           .needs_tx_hashes = query_needs_tx_hashes(&finder.query)},
                          error))
            return false;
        result->is_complete &= !history->defect && history_covers_start(history, result->period) &&
                               history_covers_end(history, result->period);
    }
    result->hits = result_failed_verification(base) ? (Hits){0} : result->hits;
    base->needs_attention = !result->hits.found;
    base->leaves_work = !result->is_complete;
    assume_trust(base);
    assume_for_parties(base, parties[1].owners.count || parties[2].owners.count);
    return !sample || hits_sample(&result->hits, sample, error);
}

const Command find_command = {
    .usage.name = "find",
    .usage.synopsis = "icrc3-audit find ARCHIVE...",
    .usage.summary = "List the proven transactions that meet some conditions.",
    .usage.description =
        "It needs no journal, and no block 0. Different options must all hold; one that\n"
        "is repeated means any of its values. It exits 1 if it finds nothing.\n\n"
        "Example:\n"
        "  icrc3-audit find export/ --payee ACCOUNT --amount-tokens 1.5 --since 2026-10-01",
    .usage.operand = "ARCHIVE",
    .usage.operands_are_archives = true,
    .usage.many_operands = true,
    .usage.optional = {OPTION_ANY_ACCOUNT,    OPTION_ANY_OWNER,
                       OPTION_PAYER,          OPTION_PAYEE,
                       OPTION_COUNTERPARTIES, OPTION_OP,
                       OPTION_AMOUNT,         OPTION_AMOUNT_TOKENS,
                       OPTION_MIN_AMOUNT,     OPTION_MIN_AMOUNT_TOKENS,
                       OPTION_MEMO,           OPTION_MEMO_TEXT,
                       OPTION_MEMO_NUMBER,    OPTION_TX_HASH,
                       OPTION_PERIOD_START,   OPTION_BEFORE,
                       OPTION_SAMPLE,         OPTION_COLUMN,
                       OPTION_TIME_ZONE,      ARCHIVE_OPTIONS},
    .result_size = sizeof(FindResult),
    .run = run,
};
