#include "cli/probe/scenario.h"

#include "audit/certificate/request_status.h"
#include "audit/model/profile.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

#define LONGEST_WAIT (LIMIT_SCENARIO_WAIT_MINUTES * MINUTE)
#define MOST_UNITS (SECOND * SECOND)

SignedNat quantity_value(Quantity quantity, Nat fee) {
    Amount sum = {0};
    amount_add(&sum, nat_multiply(fee, (uint64_t)llabs(quantity.fees), lasting()),
               quantity.fees < 0 ? -1 : 1);
    amount_add(&sum, nat_of((uint64_t)llabs(quantity.units)), quantity.units < 0 ? -1 : 1);
    return amount_value(&sum, lasting());
}

TimeField moment_value(Moment moment, uint64_t now) {
    if (!moment.is_given)
        return (TimeField){0};
    if (!moment.sign)
        return time_field(moment.value);
    return time_field((moment.sign > 0 ? time_plus : time_minus)(now, moment.value));
}

/* A number may be written as text, and both may have spaces anywhere between their parts. */
static bool read_words(const Node *node, Bytes *out, Error *error) {
    const char *text = NULL;
    if (!read_name(node, lasting(), &text, error))
        return false;
    *out = text_trim(bytes_of_text(text));
    return true;
}

static bool take_word(Bytes *text, const char *word) {
    bool is_there = bytes_start_with(*text, bytes_of_text(word));
    if (is_there)
        *text = text_trim(bytes_after(*text, strlen(word)));
    return is_there;
}

/* 0 if there is none. */
static int take_sign(Bytes *text) {
    if (take_word(text, "-"))
        return -1;
    return take_word(text, "+");
}

static bool take_term(Bytes *text, int sign, Quantity *out, Error *error) {
    size_t digits = 0;
    uint64_t count = 1;
    while (digits < text->size && (is_digit(text->data[digits]) || text->data[digits] == '_'))
        digits++;
    if (digits && !u64_parse(bytes_of(text->data, digits), &count, error))
        return false;
    *text = text_trim(bytes_after(*text, digits));
    bool is_fees = take_word(text, "fees") || take_word(text, "fee");
    int64_t *sum = is_fees ? &out->fees : &out->units;
    if (count > MOST_UNITS || !(digits || is_fees))
        return false;
    *sum += sign * (int64_t)count;
    return (uint64_t)llabs(*sum) <= MOST_UNITS;
}

static bool read_quantity(const Node *node, Quantity *out, Error *error) {
    Bytes whole;
    if (!read_words(node, &whole, error))
        return false;
    Bytes text = whole;
    int sign = take_sign(&text) < 0 ? -1 : 1;
    *out = (Quantity){.is_given = true};
    while (sign && take_term(&text, sign, out, error)) {
        if (!text.size)
            return true;
        sign = take_sign(&text);
    }
    return FAIL(error,
                "\"%.*s\" is no amount; expected whole base units and fees, up to 10^18 of each, "
                "such as \"2 fees + 5\"",
                QUOTED(whole));
}

static bool read_positive(const Node *node, Quantity *out, Error *error) {
    return read_quantity(node, out, error) &&
           (out->fees > 0 || (!out->fees && out->units >= 0) || FAIL(error, "it is negative"));
}

static bool read_moment(const Node *node, Moment *out, Error *error) {
    Bytes text;
    *out = (Moment){.is_given = true};
    if (!read_words(node, &text, error))
        return false;
    if (!take_word(&text, "now"))
        return time_parse(text, &out->value, error) ||
               FAIL_AT(error, "expected a time, or one such as \"now + 10s\"");
    out->sign = text.size ? take_sign(&text) : 1;
    if (!out->sign)
        return FAIL(error, "expected + or - after \"now\"");
    return (out->sign > 0 && !text.size) || duration_parse(text, &out->value, error);
}

static bool is_role_name(Bytes name) {
    for (size_t i = 0; i < name.size; i++)
        if (!is_letter(name.data[i]) && !is_digit(name.data[i]) && name.data[i] != '_')
            return false;
    return name.size > 0;
}

static size_t obtain_role(Scenario *scenario, Bytes name) {
    if (bytes_are(name, "minter"))
        return MINTER_ROLE;
    for (size_t i = 0; i < scenario->roles.count; i++)
        if (bytes_are(name, scenario->roles.items[i]))
            return i;
    LIST_PUSH(scenario->roles, arena_text(lasting(), name));
    return scenario->roles.count - 1;
}

static bool obtain_place(Scenario *scenario, Bytes text, size_t *out, Error *error) {
    Bytes name = text = text_trim(text);
    Place place = {arena_text(lasting(), text), .subaccount = NO_SUBACCOUNT};
    if (text.size > 2 && text.data[text.size - 2] == '.' && is_digit(text.data[text.size - 1])) {
        place.subaccount = text.data[text.size - 1] - '0';
        name.size -= 2;
    }
    if (!is_role_name(name) || (bytes_are(name, "minter") && name.size < text.size))
        return FAIL(error,
                    "\"%.*s\" is no role's account; expected a name such as alice, or alice.1 for "
                    "one of its subaccounts 0 to 9",
                    QUOTED(text));
    place.role = obtain_role(scenario, name);
    place.same_as = scenario->places.count;
    for (*out = 0; *out < scenario->places.count; ++*out) {
        const Place *other = &scenario->places.items[*out];
        if (other->role == place.role && other->subaccount == place.subaccount)
            return true;
        if (other->role == place.role && other->subaccount <= 0 && place.subaccount <= 0)
            place.same_as = *out;
    }
    LIST_PUSH(scenario->places, place);
    return scenario->places.count <= LIMIT_SCENARIO_ACCOUNTS ||
           FAIL(error, "the scenario has more than the limit of %d accounts",
                LIMIT_SCENARIO_ACCOUNTS);
}

static bool read_place(Scenario *scenario, const Node *node, size_t *out, Error *error) {
    Bytes text;
    return read_words(node, &text, error) && obtain_place(scenario, text, out, error);
}

static bool check_has_key(const Scenario *scenario, size_t place, Error *error) {
    return scenario->places.items[place].role != MINTER_ROLE ||
           FAIL(error, "the probe has no key of the minter, which can only be paid");
}

const Pair *scenario_pair(const Scenario *scenario, size_t from, size_t spender) {
    FOR_EACH (pair, scenario->pairs)
        if (pair->from == scenario->places.items[from].same_as &&
            pair->spender == scenario->places.items[spender].same_as)
            return pair;
    return NULL;
}

static size_t obtain_pair(Scenario *scenario, size_t from, size_t spender) {
    const Place *places = scenario->places.items;
    if (!scenario_pair(scenario, from, spender))
        LIST_PUSH(scenario->pairs, (Pair){places[from].same_as, places[spender].same_as});
    return (size_t)(scenario_pair(scenario, from, spender) - scenario->pairs.items);
}

static bool read_pair(Scenario *scenario, Bytes text, size_t *out, Error *error) {
    const char *whole = arena_text(lasting(), text);
    const char *middle = strstr(whole, " to ");
    size_t from = 0;
    size_t spender = 0;
    if (!middle)
        return FAIL(error, "expected an owner and a spender, such as \"alice to bob\"");
    if (!obtain_place(scenario, bytes_of(whole, (size_t)(middle - whole)), &from, error) ||
        !obtain_place(scenario, bytes_of_text(middle + strlen(" to ")), &spender, error))
        return false;
    *out = obtain_pair(scenario, from, spender);
    return true;
}

typedef enum {
    CHANGES_OF_FUNDS,
    CHANGES_OF_BALANCES,
    CHANGES_OF_ALLOWANCES
} ChangeKind;

static bool read_change(Scenario *scenario, ChangeKind kind, const Node *entry, Expectation *out,
                        Error *error) {
    if (kind == CHANGES_OF_ALLOWANCES)
        return read_pair(scenario, entry->label.name, &out->subject, error) &&
               read_positive(entry, &out->quantity, error);
    if (!obtain_place(scenario, entry->label.name, &out->subject, error))
        return false;
    if (kind == CHANGES_OF_BALANCES)
        return read_quantity(entry, &out->quantity, error);
    return check_has_key(scenario, out->subject, error) &&
           read_positive(entry, &out->quantity, error);
}

static bool check_object(const Node *node, Error *error) {
    return node_is(node, NODE_MAP) ? node_check_unique_fields(node, error)
                                   : FAIL_EXPECTED(error, "an object", node);
}

static bool read_changes(Scenario *scenario, const Node *holder, ChangeKind kind, Expectations *out,
                         Error *error) {
    static const char *const keys[] = {"fund", "balances", "allowances"};
    const Node *map = node_field(holder, keys[kind]);
    if (!map)
        return true;
    if (!check_object(map, error))
        return FAIL_AT(error, "%s", keys[kind]);
    FOR_CHILDREN (entry, map) {
        Expectation change;
        if (!read_change(scenario, kind, entry, &change, error))
            return FAIL_AT(error, "%s: %.*s", keys[kind], QUOTED(entry->label.name));
        LIST_PUSH(*out, change);
    }
    return true;
}

static bool read_memo(const Node *node, Step *step, Error *error) {
    uint64_t size = 0;
    if (HAS(step->memo) || step->memo_size)
        return FAIL(error, "give either memo or memo_bytes");
    if (label_is(&node->label, "memo")) {
        step->memo.state = FIELD_PRESENT;
        if (!read_bytes(node, lasting(), &step->memo.value, error))
            return false;
        size = step->memo.value.size;
    } else if (node_is(node, NODE_TEXT) && bytes_are(node->bytes, "limit")) {
        step->memo_size = LONGEST_MEMO;
    } else {
        if (!read_u64(node, &size, error))
            return false;
        step->memo_size = (size_t)size;
        step->memo.state = size ? FIELD_ABSENT : FIELD_PRESENT;
    }
    return size <= LIMIT_PROBED_MEMO_BYTES ||
           FAIL(error, "it is over the limit of %d bytes", LIMIT_PROBED_MEMO_BYTES);
}

static bool read_argument_field(Scenario *scenario, const Node *field, Step *step, Error *error) {
    const Label *label = &field->label;
    for (Party party = 0; party < PARTY_COUNT; party++)
        if (label_is(label, party_name(party)))
            return read_place(scenario, field, &step->party[party], error) &&
                   (party == PARTY_TO || check_has_key(scenario, step->party[party], error));
    if (label_is(label, "amount"))
        return read_positive(field, &step->amount, error);
    if (label_is(label, "fee"))
        return read_positive(field, &step->fee, error);
    if (label_is(label, "expected_allowance"))
        return read_positive(field, &step->expected_allowance, error);
    if (label_is(label, "created_at_time"))
        return read_moment(field, &step->stamp, error);
    if (label_is(label, "expires_at"))
        return read_moment(field, &step->expires_at, error);
    return read_memo(field, step, error);
}

/* The caller's subaccount is part of `by`. */
static bool read_argument(Scenario *scenario, const Node *argument, Step *step, Error *error) {
    const char *known[MOST_PARAMETERS + 2] = {"memo_bytes"};
    size_t count = 1;
    if (!check_object(argument, error))
        return false;
    for (const Parameter *parameter = step->method->parameters; parameter->name; parameter++) {
        ParameterKind kind = parameter->kind;
        if ((kind == PARAMETER_ACCOUNT || kind == PARAMETER_AMOUNT) &&
            !node_field(argument, parameter->name))
            return FAIL(error, "%s is missing", parameter->name);
        if (kind != PARAMETER_SUBACCOUNT && kind != PARAMETER_MEMO_TEXT &&
            kind != PARAMETER_MEMO_NUMBER)
            known[count++] = parameter->name;
    }
    if (!check_field_names(argument, known, error))
        return false;
    FOR_CHILDREN (field, argument)
        if (!read_argument_field(scenario, field, step, error))
            return FAIL_AT(error, "%.*s", QUOTED(field->label.name));
    return true;
}

static bool read_answer(const Node *node, const char **out, Error *error) {
    static const char *const others[] = {"Ok", "refused", NULL};
    return read_name(node, lasting(), out, error) &&
           (is_one_of(bytes_of_text(*out), others) ||
            is_one_of(bytes_of_text(*out), ledger_errors) ||
            FAIL(error, "\"%.100s\" is not Ok, refused, or an error of ICRC-1 or ICRC-2", *out));
}

static bool read_answers(const Node *node, Step *step, Error *error) {
    bool is_list = node_is(node, NODE_ARRAY);
    const Node *item = is_list ? node->first : node;
    do {
        const char *answer = NULL;
        if (!read_answer(item, &answer, error))
            return false;
        LIST_PUSH(step->answers, answer);
        item = item->next;
    } while (is_list && item);
    return true;
}

static bool read_exceptions(const Node *map, Step *step, Error *error) {
    if (!check_object(map, error))
        return false;
    FOR_CHILDREN (entry, map) {
        Exception exception = {.profile = arena_text(lasting(), entry->label.name)};
        const Profile *profile = NULL;
        if (!profile_find(exception.profile, &profile, error) ||
            !read_answer(entry, &exception.answer, error))
            return false;
        LIST_PUSH(step->exceptions, exception);
    }
    return true;
}

static bool read_method(const Node *node, Step *step, Error *error) {
    static const char *const names[] = {"icrc1_transfer", "icrc2_approve", "icrc2_transfer_from",
                                        NULL};
    if (!node_is(node, NODE_TEXT) || !is_one_of(node->bytes, names))
        return FAIL(error, "expected %s, %s or %s", names[0], names[1], names[2]);
    step->method = method_find(arena_text(lasting(), node->bytes), NULL);
    return true;
}

static bool read_call(Scenario *scenario, const Node *node, Step *step, Error *error) {
    static const char *const keys[] = {"about",  "by",      "method",   "arg",        "answer",
                                       "except", "skip_on", "balances", "allowances", NULL};
    const Node *exceptions = node_field(node, "except");
    const Node *skip_on = node_field(node, "skip_on");
    if (!check_field_names(node, keys, error))
        return false;
    if (!read_method(node_field(node, "method"), step, error))
        return FAIL_IN(error, "method");
    size_t *caller = &step->party[step->method->caller_is];
    if (!read_place(scenario, node_field(node, "by"), caller, error) ||
        !check_has_key(scenario, *caller, error))
        return FAIL_IN(error, "by");
    if (!read_argument(scenario, node_field(node, "arg"), step, error))
        return FAIL_IN(error, "arg");
    if (!read_answers(node_field(node, "answer"), step, error))
        return FAIL_IN(error, "answer");
    if (exceptions && !read_exceptions(exceptions, step, error))
        return FAIL_IN(error, "except");
    if (skip_on && !read_answer(skip_on, &step->skip_on, error))
        return FAIL_IN(error, "skip_on");
    if (step->method->is_of_icrc2)
        obtain_pair(scenario, step->party[PARTY_FROM], step->party[PARTY_SPENDER]);
    return true;
}

static bool read_wait(const Node *node, Step *step, Error *error) {
    static const char *const keys[] = {"about", "wait_until", "allowances", NULL};
    if (!check_field_names(node, keys, error))
        return false;
    return (read_moment(node_field(node, "wait_until"), &step->until, error) &&
            ((step->until.sign > 0 && step->until.value <= LONGEST_WAIT) ||
             FAIL(error, "expected a time from \"now\" to \"now + %dm\"",
                  LIMIT_SCENARIO_WAIT_MINUTES))) ||
           FAIL_IN(error, "wait_until");
}

static bool read_about(const Node *node, const char **out, Error *error) {
    const Node *about = node_field(node, "about");
    return !about || read_name(about, lasting(), out, error) || FAIL_IN(error, "about");
}

static bool read_step(Scenario *scenario, const Node *node, Error *error) {
    Step step = {.party = {NO_PLACE, NO_PLACE, NO_PLACE}};
    if (!check_object(node, error) || !read_about(node, &step.about, error) ||
        !(node_field(node, "wait_until") ? read_wait(node, &step, error)
                                         : read_call(scenario, node, &step, error)) ||
        !read_changes(scenario, node, CHANGES_OF_BALANCES, &step.balances, error) ||
        !read_changes(scenario, node, CHANGES_OF_ALLOWANCES, &step.allowances, error))
        return false;
    LIST_PUSH(scenario->steps, step);
    return true;
}

bool scenario_read(const Node *document, const char *name, Scenario *out, Error *error) {
    static const char *const keys[] = {"format", "about", "fund", "steps", NULL};
    const Node *steps = node_field(document, "steps");
    bool has_call = false;
    *out = (Scenario){.name = name};
    if (!check_object(document, error) ||
        !check_format(node_field(document, "format"), SCENARIO_FORMAT, "scenario", error) ||
        !check_field_names(document, keys, error) || !read_about(document, &out->about, error) ||
        !read_changes(out, document, CHANGES_OF_FUNDS, &out->funds, error))
        return false;
    if (!node_is(steps, NODE_ARRAY) || steps->count > LIMIT_SCENARIO_STEPS)
        return FAIL(error, "steps: expected a list of at most %d", LIMIT_SCENARIO_STEPS);
    FOR_CHILDREN (step, steps) {
        if (!read_step(out, step, error))
            return FAIL_AT(error, "line %u, step %zu", step->place, out->steps.count + 1);
        has_call |= out->steps.items[out->steps.count - 1].method != NULL;
    }
    return has_call || FAIL(error, "steps: there is no call, so it would check nothing");
}
