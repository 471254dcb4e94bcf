#include "audit/commands/find_options.h"

#include "decoders/value/fields.h"
#include "decoders/value/text.h"

static const Aspect side_aspects[NAMED_COUNT] = {ASPECT_ANY_SIDE, ASPECT_LISTED, ASPECT_PAYER,
                                                 ASPECT_PAYEE};

static const struct {
    Option option;
    Aspect aspect;
} others[] = {{OPTION_OP, ASPECT_OP},
              {OPTION_AMOUNT, ASPECT_AMOUNT},
              {OPTION_AMOUNT_TOKENS, ASPECT_AMOUNT},
              {OPTION_MIN_AMOUNT, ASPECT_LEAST_AMOUNT},
              {OPTION_MIN_AMOUNT_TOKENS, ASPECT_LEAST_AMOUNT},
              {OPTION_MEMO, ASPECT_MEMO},
              {OPTION_MEMO_TEXT, ASPECT_MEMO},
              {OPTION_MEMO_NUMBER, ASPECT_MEMO},
              {OPTION_REFERENCE, ASPECT_REFERENCE},
              {OPTION_TX_HASH, ASPECT_TX_HASH}};

static bool read_blocks(const Request *request, Sought *sought, Error *error) {
    FOR_VALUES (text, request, OPTION_ANY_BLOCK) {
        uint64_t id = 0;
        if (!u64_parse(text_trim(bytes_of_text(*text)), &id, error))
            return FAIL_AT(error, "--block");
        LIST_PUSH(sought->blocks, id);
    }
    return true;
}

bool sought_read(Result *base, Sought *sought, Error *error) {
    const Request *request = base->request;
    const Mapping *mapping = &base->settings.mapping;
    const char *list = request->values[OPTION_COUNTERPARTIES];
    Parties *named = sought->named;
    named[NAMED_LISTED].takes_other_chains = true;
    return request_parties(request, OPTION_ANY_OWNER, true, &mapping->names, &named[NAMED_ANY],
                           error) &&
           request_parties(request, OPTION_ANY_ACCOUNT, false, &mapping->names, &named[NAMED_ANY],
                           error) &&
           request_parties(request, OPTION_PAYER, false, &mapping->names, &named[NAMED_PAYER],
                           error) &&
           request_parties(request, OPTION_PAYEE, false, &mapping->names, &named[NAMED_PAYEE],
                           error) &&
           (!list || parties_read(base->files, list, mapping, &named[NAMED_LISTED], error)) &&
           mapping_check_used(mapping, error) && read_blocks(request, sought, error);
}

bool sample_size_read(const Request *request, uint64_t *out, Error *error) {
    return request_number(request, OPTION_SAMPLE, out, error) &&
           (*out || !request->values[OPTION_SAMPLE] || FAIL(error, "--sample: expected 1 or more"));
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
    condition_add_number(condition, amount);
    return true;
}

/* A word that no block can have would find nothing, and look like an answer. */
static bool add_op(Condition *condition, Bytes text, Error *error) {
    static const char *const operations[] = {"transfer", "mint", "burn", "approve", NULL};
    uint8_t *lower = arena_alloc(lasting(), text.size);
    for (size_t i = 0; i < text.size; i++)
        lower[i] = to_lower(text.data[i]);
    Bytes name = bytes_of(lower, text.size);
    name = bytes_are(name, "xfer") ? BYTES("transfer") : name;
    condition_add_value(condition, name);
    return is_one_of(name, operations) ||
           (name.size && is_digit(name.data[0]) && !text_contains(name, ',') &&
            !text_contains(name, ' ')) ||
           FAIL(error,
                "expected transfer, mint, burn, approve, or a block type such as 2xfer, found "
                "\"%.*s\"",
                QUOTED(text));
}

/* In either byte order. On ICP, 0 is no memo. */
static bool add_memo_number(Condition *condition, Bytes text, Error *error) {
    uint64_t number = 0;
    if (!u64_parse(text, &number, error))
        return false;
    uint64_t swapped = __builtin_bswap64(number);
    condition_add_value(condition, bytes_of(&number, sizeof number));
    condition_add_value(condition, bytes_of(&swapped, sizeof swapped));
    if (!number)
        condition_add_value(condition, BYTES(""));
    return true;
}

static bool add_value(Condition *condition, Option option, Bytes text, const Ledger *ledger,
                      Error *error) {
    switch (option) {
    case OPTION_OP:
        return add_op(condition, text_trim(text), error);
    case OPTION_AMOUNT:
    case OPTION_MIN_AMOUNT:
        return add_amount(condition, text, NULL, error);
    case OPTION_AMOUNT_TOKENS:
    case OPTION_MIN_AMOUNT_TOKENS:
        return add_amount(condition, text, ledger, error);
    case OPTION_REFERENCE:
        condition_add_reference(condition, text_trim(text));
        return text_trim(text).size ||
               FAIL(error, "expected an address, a transaction, a canister or a burn's number");
    case OPTION_MEMO_NUMBER:
        return add_memo_number(condition, text_trim(text), error);
    default:
        if (option != OPTION_MEMO_TEXT && !hex_decode(text_trim(text), lasting(), &text, error))
            return false;
        condition_add_value(condition, text);
        return option != OPTION_TX_HASH || text.size == HASH_BYTES ||
               FAIL(error, "expected 64 hex digits, found %zu", 2 * text.size);
    }
}

bool sought_query(const Request *request, const Sought *sought, Query *query, Error *error) {
    Condition blocks = {.aspect = ASPECT_BLOCK};
    FOR_EACH (id, sought->blocks)
        condition_add_number(&blocks, nat_of(*id));
    if (sought->blocks.count)
        LIST_PUSH(query->conditions, blocks);
    for (size_t side = 0; side < NAMED_COUNT; side++)
        if (parties_name_anybody(&sought->named[side]))
            LIST_PUSH(query->conditions,
                      condition_of_parties(side_aspects[side], &sought->named[side],
                                           &query->ledger->rules));
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        Condition condition = {.aspect = others[i].aspect};
        FOR_VALUES (text, request, others[i].option)
            if (!add_value(&condition, others[i].option, bytes_of_text(*text), query->ledger,
                           error))
                return FAIL_AT(error, "%s", option_table[others[i].option].name);
        if (condition.values.count)
            LIST_PUSH(query->conditions, condition);
    }
    return true;
}
