#include "cli/options.h"

#include "decoders/base/limits.h"
#include "decoders/value/nat.h"

static const struct {
    const char *name;
    const char *value; /* NULL for a flag */
    const char *help;
} options[OPTION_COUNT] = {
    [OPTION_JOURNAL] = {"--journal", "FILE", "the calls to look for, as JSON Lines, JSON or CSV"},
    [OPTION_HASH_TREE] = {"--hash-tree", "FILE",
                          "the tip's hash tree, to check against the certificate"},
    [OPTION_LEDGER] = {"--ledger", "ID", "the ledger that you mean; any other fails"},
    [OPTION_ROOT_KEY] = {"--root-key", "FILE",
                         "the network's key, as DER or hex (default: mainnet's)"},
    [OPTION_PROFILE] = {"--profile", "NAME", "dfinity, cycles, motoko or generic (the default)"},
    [OPTION_WINDOW] = {"--window", "TIME",
                       "how long after its stamp a call can execute, such as 24h2m"},
    [OPTION_MARGIN] = {"--margin", "TIME", "allowance for clocks and running calls (default: 5m)"},
    [OPTION_MINTING_ACCOUNT] = {"--minting-account", "ACCOUNT", "overrides ledger.json"},
    [OPTION_UNCERTIFIED] = {"--uncertified", NULL,
                            "work without a certificate, which proves nothing"},
    [OPTION_FORMAT] = {"--format", "NAME", "text (the default), json, csv, html or junit"},
    [OPTION_OUTPUT] = {"--output", "FILE", "write the report there, not to standard output"},
    [OPTION_THREADS] = {"--threads", "N", "default: all cores; never changes a result"},
    [OPTION_SETTLEMENTS] = {"--settlements", "FILE", "the settlement log"},
    [OPTION_RECORD] = {"--record", NULL, "append each proven found and absent to that log"},
    [OPTION_COMPLETE] = {"--complete", NULL,
                         "the journal has all its callers' calls: report any other"},
    [OPTION_INTENT] = {"--intent", "ID", "the intent to settle"},
    [OPTION_REASON] = {"--reason", "TEXT", "how you know"},
    [OPTION_BY] = {"--by", "NAME", "who decided (default: your user name)"},
    [OPTION_ARCHIVE] = {"--archive", "DIR", "an archive to check against; may be repeated"},
    [OPTION_OUTCOME] = {"--outcome", "WORD", "succeeded or failed"},
    [OPTION_RESULT] = {"--result", "JSON", "the result of a method that leaves no block"},
    [OPTION_NOT_ORIGINAL] = {"--not-original", "N", "rule this block out as the call"},
    [OPTION_AT_BLOCK] = {"--at-block", "N", "stop after this block"},
    [OPTION_AT] = {"--at", "TIME", "stop at this time, such as 2026-09-30T23:59:59Z"},
    [OPTION_ACCOUNT] = {"--account", "ACCOUNT", "give this account's statement"},
    [OPTION_STATEMENT_SINCE] = {"--since", "TIME", "when the statement starts"},
    [OPTION_EXPECT] = {"--expect", "FILE", "claimed balances to compare with, as JSON or CSV"},
    [OPTION_UPDATE] = {"--update", NULL, "write what the cases now give, for review"},
    [OPTION_BUNDLE] = {"--bundle", "DIR", "also write the reports, with the evidence for them"},
    [OPTION_SETTINGS] = {"--settings", "FILE", "a profile, window and so on for each ledger"},
    [OPTION_BLOCK] = {"--block", "N", "the block's id"},
    [OPTION_OUT] = {"--out", "DIR", "the folder to write the archive to"},
    [OPTION_FROM] = {"--from", "N", "only the blocks from this id on"},
    [OPTION_SINCE] = {"--since", "TIME", "only the blocks from a day before this date or time"},
    [OPTION_URL] = {"--url", "URL", "where to ask (default: https://icp-api.io)"},
    [OPTION_RETRIES] = {"--retries", "N", "how often to repeat a failed request (default: 7)"},
};

static Option find_in(const Option *list, Bytes name) {
    while (*list && !bytes_are(name, options[*list].name))
        list++;
    return *list;
}

/* Takes --name, --name=value or --name value, and moves `*words` to the last word used. */
static bool take_option(const Usage *usage, char *const **words, Arguments *out, Error *error) {
    const char *word = **words;
    Bytes name = bytes_of(word, strcspn(word, "="));
    const char *value = word[name.size] ? word + name.size + 1 : NULL;
    Option option = find_in(usage->required, name);
    if (!option)
        option = find_in(usage->optional, name);
    if (!option)
        return FAIL(error, "%s has no option %.*s", usage->name, QUOTED(name));
    if (out->values[option] && option != OPTION_ARCHIVE)
        return FAIL(error, "%s is given twice", options[option].name);
    if (!options[option].value) {
        out->values[option] = "";
        return !value || FAIL(error, "%s takes no value", options[option].name);
    }
    if (!value && (*words)[1] && strncmp((*words)[1], "--", 2) != 0)
        value = *++*words;
    out->values[option] = value;
    if (value && option == OPTION_ARCHIVE && !LIST_PUSH(out->archives, value))
        return FAIL_MEMORY(error);
    return value || FAIL(error, "%s needs its %s", options[option].name, options[option].value);
}

static bool check_complete(const Usage *usage, const Arguments *arguments, Error *error) {
    size_t count = arguments->operands.count;
    size_t most = !usage->operand ? 0 : usage->many_operands ? SIZE_MAX : 1;
    if (count > most)
        return FAIL(error, "unexpected argument \"%s\"", arguments->operands.items[most]);
    if (usage->operand && !count)
        return FAIL(error, "%s needs its %s", usage->name, usage->operand);
    for (const Option *option = usage->required; *option; option++)
        if (!arguments->values[*option])
            return FAIL(error, "%s needs %s %s", usage->name, options[*option].name,
                        options[*option].value);
    return true;
}

bool arguments_add_operand(const Usage *usage, const char *word, Arguments *arguments) {
    return LIST_PUSH(arguments->operands, word) &&
           (!usage->operands_are_archives || LIST_PUSH(arguments->archives, word));
}

bool arguments_parse(const Usage *usage, char *const *words, Arguments *out, Error *error) {
    *out = (Arguments){0};
    bool options_ended = false;
    for (; *words; words++) {
        const char *word = *words;
        if (options_ended || word[0] != '-' || !word[1]) {
            if (!arguments_add_operand(usage, word, out))
                return FAIL_MEMORY(error);
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            out->wants_help = true;
            return true;
        } else if (!take_option(usage, &words, out, error)) {
            return false;
        }
    }
    return check_complete(usage, out, error);
}

bool arguments_number(const Arguments *arguments, Option option, uint64_t *out, Error *error) {
    const char *text = arguments->values[option];
    return !text ||
           (u64_parse(bytes_of_text(text), out, error) &&
            (*out <= LIMIT_BLOCK_ID || FAIL(error, "%s is too large", text))) ||
           FAIL_AT(error, "%s", options[option].name);
}

bool arguments_to_options(const Arguments *arguments, icrc3_options *out, Error *error) {
    const char *const *values = arguments->values;
    uint64_t threads = 0;
    if (!arguments_number(arguments, OPTION_THREADS, &threads, error))
        return false;
    if (values[OPTION_THREADS] && !threads)
        return FAIL(error, "--threads: expected 1 or more; leave it out to use all cores");
    *out = (icrc3_options){
        .archives = arguments->archives.items,
        .archive_count = arguments->archives.count,
        .journal = values[OPTION_JOURNAL],
        .root_key = values[OPTION_ROOT_KEY],
        .ledger = values[OPTION_LEDGER],
        .profile = values[OPTION_PROFILE],
        .window = values[OPTION_WINDOW],
        .margin = values[OPTION_MARGIN],
        .minting_account = values[OPTION_MINTING_ACCOUNT],
        .uncertified = values[OPTION_UNCERTIFIED] != NULL,
        .settlements = values[OPTION_SETTLEMENTS],
        .settings = values[OPTION_SETTINGS],
        .complete = values[OPTION_COMPLETE] != NULL,
        .threads = (unsigned)min_size(threads, LIMIT_THREADS),
    };
    return true;
}

static void print_options(const Option *list, FILE *stream) {
    enum {
        HELP_COLUMN = 29
    };
    for (; *list; list++) {
        int used = fprintf(stream, "  %s %s", options[*list].name,
                           options[*list].value ? options[*list].value : "");
        fprintf(stream, "%*s%s\n", HELP_COLUMN - used, "", options[*list].help);
    }
}

void usage_print(const Usage *usage, FILE *stream) {
    fprintf(stream, "Usage: %s [OPTION]...\n\n%s\n\n%s\n\nOptions:\n", usage->synopsis,
            usage->summary, usage->description);
    print_options(usage->required, stream);
    print_options(usage->optional, stream);
}

const char *option_name(Option option) {
    return options[option].name;
}

void arguments_free(Arguments *arguments) {
    free((void *)arguments->operands.items);
    free((void *)arguments->archives.items);
}
