#include "audit/request/request.h"

#include "audit/proof/known_ledgers.h"
#include "audit/tables/register_table.h"
#include "decoders/value/date.h"
#include "decoders/value/text.h"

static Option find_in(const Option *list, Bytes name) {
    while (*list && !bytes_are(name, option_table[*list].name))
        list++;
    return *list;
}

bool usage_find(const Usage *usage, Bytes name, Option *out, Error *error) {
    *out = find_in(usage->required, name);
    *out = *out ? *out : find_in(usage->optional, name);
    return *out || FAIL(error, "%s has no option %.*s", usage->name, QUOTED(name));
}

const char *usage_invocation(const Usage *usage, Arena *arena) {
    return usage->own_view ? usage->name : arena_printf(arena, "icrc3-audit %s", usage->name);
}

bool request_set(Request *request, Option option, const char *value, Error *error) {
    const OptionInfo *info = &option_table[option];
    if (request->values[option] && !info->is_repeatable)
        return FAIL(error, "%s is given twice", info->name);
    if (value && !info->value)
        return FAIL(error, "%s takes no value", info->name);
    if (!value && info->value)
        return FAIL(error, "%s needs its %s", info->name, info->value);
    if (option == OPTION_ARCHIVE)
        LIST_PUSH(request->archives, value);
    if (info->is_repeatable)
        LIST_PUSH(request->repeats[option], value);
    request->values[option] = value ? value : "";
    return true;
}

void request_add_operand(Request *request, const char *operand) {
    LIST_PUSH(request->operands, operand);
    if (request->usage->operands_are_archives)
        LIST_PUSH(request->archives, operand);
}

bool request_check_complete(const Request *request, Error *error) {
    const Usage *usage = request->usage;
    size_t most = usage->many_operands ? SIZE_MAX : usage->operand != NULL;
    if (request->operands.count > most)
        return FAIL(error, "unexpected argument \"%s\"", request->operands.items[most]);
    if (request->values[OPTION_SETTINGS] && !request->typed)
        return true;
    if (usage->operand && !request->operands.count)
        return FAIL(error, "%s needs its %s", usage->name, usage->operand);
    for (const Option *option = usage->required; *option; option++)
        if (!request->values[*option])
            return FAIL(error, "%s needs %s %s", usage->name, option_table[*option].name,
                        option_table[*option].value);
    return true;
}

bool request_number(const Request *request, Option option, uint64_t *out, Error *error) {
    const char *text = request->values[option];
    return !text ||
           (u64_parse(bytes_of_text(text), out, error) &&
            (*out <= LIMIT_BLOCK_ID || FAIL(error, "%s is too large", text))) ||
           FAIL_AT(error, "%s", option_table[option].name);
}

static bool request_zone(const Request *request, Zone *out, Error *error) {
    const char *text = request->values[OPTION_TIME_ZONE];
    return !text || zone_parse(text, out, error) || FAIL_AT(error, "--time-zone");
}

static bool read_time(Bytes text, const Zone *zone, uint64_t *out, Error *error) {
    Date date;
    if (!date_parse(text, (DateStyle){0}, &date, error))
        return time_parse(text, out, error) && time_check_unit(*out, error);
    if (!date_place(&date, zone, error))
        return false;
    *out = date.time;
    return !date.has_clock || date.has_zone ||
           FAIL(error,
                "\"%.*s\" has no time zone; add Z for UTC, or an offset such as +02:00, or give "
                "--time-zone",
                QUOTED(text));
}

bool request_time(const Request *request, Option option, const Zone *zone, TimeField *out,
                  Error *error) {
    const char *text = request->values[option];
    if (!text)
        return true;
    *out = time_field(0);
    return read_time(bytes_of_text(text), zone, &out->value, error) ||
           FAIL_AT(error, "%s", option_table[option].name);
}

bool request_period(const Request *request, const Zone *zone, Period *out, Error *error) {
    return request_time(request, OPTION_PERIOD_START, zone, &out->since, error) &&
           request_time(request, OPTION_BEFORE, zone, &out->before, error) &&
           (!HAS(out->before) || out->since.value < out->before.value ||
            FAIL(error, "--before must be later than --since, since it is not included"));
}

bool request_parties(const Request *request, Option option, bool are_owners, const Register *names,
                     Parties *out, Error *error) {
    FOR_VALUES (text, request, option) {
        const AccountName *name = register_find(names, bytes_of_text(*text));
        Account account = {0};
        if (name && !are_owners) {
            parties_add_name(out, name);
            continue;
        }
        if (!register_account(names, text_trim(bytes_of_text(*text)), &account, error) ||
            (are_owners && account.subaccount_given &&
             !FAIL(error, "%s is one account, not an owner; give it as --account", *text)))
            return FAIL_AT(error, "%s", option_table[option].name);
        if (are_owners)
            LIST_PUSH(out->owners, account.owner);
        else
            LIST_PUSH(out->accounts, account);
    }
    return true;
}

/* A settings file serves many commands, so not every run has a use for all that it assigns. */
static void excuse_stored(const Request *request, Option option, Assignments *list) {
    size_t typed = request_as_typed(request)->repeats[option].count;
    for (size_t i = typed; i < list->count; i++)
        list->items[i].is_needed = !typed && request->values[OPTION_JOURNAL];
}

static bool read_mapping(const Request *request, Mapping *mapping, Error *error) {
    FOR_VALUES (given, request, OPTION_COLUMN)
        if (!mapping_add(&mapping->columns, *given, error))
            return FAIL_AT(error, "--column");
    FOR_VALUES (given, request, OPTION_SET)
        if (!mapping_add(&mapping->values, *given, error))
            return FAIL_AT(error, "--set");
    FOR_VALUES (given, request, OPTION_MEANS)
        if (!mapping_add_meaning(mapping, *given, error))
            return FAIL_AT(error, "--means");
    excuse_stored(request, OPTION_COLUMN, &mapping->columns);
    excuse_stored(request, OPTION_SET, &mapping->values);
    mapping->pattern = request->values[OPTION_PATTERN];
    if (request_as_typed(request)->values[OPTION_PATTERN] && !request->values[OPTION_JOURNAL] &&
        !request->values[OPTION_CASH_BOOK])
        return FAIL(error, "--pattern reads a journal or a cash book, and neither is given");
    const char *order = request->values[OPTION_DATE_ORDER];
    if (order && !mapping_set_date_order(mapping, order, error))
        return FAIL_AT(error, "--date-order");
    return request_zone(request, &mapping->zone, error);
}

static LedgerTexts ledger_texts(const Request *request) {
    const char *const *values = request->values;
    return (LedgerTexts){values[OPTION_PROFILE],       values[OPTION_WINDOW],
                         values[OPTION_MARGIN],        values[OPTION_MINTING_ACCOUNT],
                         values[OPTION_SEND_LIFETIME], values[OPTION_LOOKBACK],
                         values[OPTION_MAX_AGE],       values[OPTION_MAX_IDLE]};
}

bool request_settings(const Request *request, Files *files, Settings *out, Error *error) {
    const char *const *values = request->values;
    uint64_t threads = 0;
    if (!request_number(request, OPTION_THREADS, &threads, error))
        return false;
    if (values[OPTION_THREADS] && !threads)
        return FAIL(error, "--threads: expected 1 or more; leave it out to use all cores");
    files->may_start_threads = threads != 1;
    *out = (Settings){
        .has_ledger = values[OPTION_LEDGER] != NULL,
        .defaults.margin = DEFAULT_MARGIN,
        .defaults.look_back = DEFAULT_LOOK_BACK,
        .defaults.max_age = DEFAULT_MAX_AGE,
        .uncertified = values[OPTION_UNCERTIFIED] != NULL,
        .has_unique_memos = values[OPTION_UNIQUE_MEMOS] != NULL,
        .is_complete = values[OPTION_COMPLETE] != NULL,
        .threads = (unsigned)min_u64(threads, LIMIT_THREADS),
        .progress = request->progress,
    };
    if (!root_key_load(files, values[OPTION_ROOT_KEY], &out->root, error))
        return false;
    if (values[OPTION_LEDGER] &&
        !ledger_name_parse(&out->root, bytes_of_text(values[OPTION_LEDGER]), &out->ledger, error))
        return FAIL_AT(error, "--ledger");
    LedgerTexts given = ledger_texts(request);
    LedgerTexts typed = ledger_texts(request_as_typed(request));
    return ledger_settings_override(&out->defaults, &given, error) &&
           read_mapping(request, &out->mapping, error) &&
           (!request->settings ||
            settings_read(request->settings, values[OPTION_SETTINGS], &typed, out, error) ||
            FAIL_AT(error, "%s", values[OPTION_SETTINGS])) &&
           (!values[OPTION_REGISTER] ||
            register_read(files, values[OPTION_REGISTER], &out->mapping, error));
}

void request_append_options(const Request *request, const Option *list, Buffer *command) {
    request = request_as_typed(request);
    for (; *list; list++) {
        const OptionInfo *info = &option_table[*list];
        if (!request->values[*list] || info->is_incidental)
            continue;
        if (info->is_repeatable) {
            FOR_VALUES (value, request, *list)
                shell_append_option(command, info->name, *value);
        } else if (info->value) {
            shell_append_option(command, info->name, request->values[*list]);
        } else {
            shell_append_word(command, info->name);
        }
    }
}

const char *request_command(const Request *request, Arena *arena) {
    Buffer command = {0};
    buffer_printf(&command, "%s", usage_invocation(request->usage, arena));
    FOR_EACH (operand, request_as_typed(request)->operands)
        shell_append_word(&command,
                          **operand == '-' ? arena_printf(arena, "./%s", *operand) : *operand);
    request_append_options(request, request->usage->required, &command);
    request_append_options(request, request->usage->optional, &command);
    return arena_adopt(arena, &command);
}
