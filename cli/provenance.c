#include "cli/provenance.h"

#include "decoders/value/shell.h"

static void append_options(Buffer *command, const Arguments *arguments, const Option *list) {
    for (; *list; list++) {
        Option option = *list;
        const char *value = arguments->values[option];
        if (!value || option == OPTION_OUTPUT || option == OPTION_FORMAT ||
            option == OPTION_THREADS || option == OPTION_BUNDLE || option == OPTION_RECORD)
            continue;
        if (option == OPTION_ARCHIVE) {
            FOR_EACH (archive, arguments->archives)
                shell_append_option(command, option_name(option), *archive);
        } else if (*value) {
            shell_append_option(command, option_name(option), value);
        } else {
            shell_append_word(command, option_name(option));
        }
    }
}

/* The command line again, in a fixed order, less what cannot change the result. */
static const char *reproducing_command(const Usage *usage, const Arguments *arguments,
                                       Arena *arena) {
    Buffer command = {0};
    buffer_printf(&command, "icrc3-audit %s", usage->name);
    FOR_EACH (operand, arguments->operands)
        shell_append_word(&command,
                          **operand == '-' ? arena_printf(arena, "./%s", *operand) : *operand);
    append_options(&command, arguments, usage->required);
    append_options(&command, arguments, usage->optional);
    return arena_adopt(arena, &command);
}

static const char *settle_command(const Arguments *arguments, Arena *arena) {
    static const Option shared[] = {
        OPTION_JOURNAL, OPTION_PROFILE, OPTION_SETTINGS,        OPTION_ROOT_KEY,    OPTION_LEDGER,
        OPTION_WINDOW,  OPTION_MARGIN,  OPTION_MINTING_ACCOUNT, OPTION_UNCERTIFIED, OPTION_NONE};
    const char *log = arguments->values[OPTION_SETTLEMENTS];
    Buffer command = {0};
    buffer_printf(&command, "icrc3-audit settle");
    append_options(&command, arguments, shared);
    shell_append_option(&command, "--settlements", log ? log : "settlements.jsonl");
    FOR_EACH (archive, arguments->operands)
        shell_append_option(&command, "--archive", *archive);
    return arena_adopt(arena, &command);
}

bool describe_provenance(const Usage *usage, const Arguments *arguments, EarlyHashes *early,
                         Report *report, Error *error) {
    static const struct {
        Option option;
        const char *role;
    } files[] = {{OPTION_JOURNAL, "journal"},     {OPTION_SETTLEMENTS, "settlements"},
                 {OPTION_SETTINGS, "settings"},   {OPTION_EXPECT, "expectations"},
                 {OPTION_HASH_TREE, "hash_tree"}, {OPTION_ROOT_KEY, "root_key"}};
    Provenance *provenance = &report->provenance;
    if (report->certificate &&
        !provenance_add(provenance, "certificate", arguments->operands.items[0], error))
        return false;
    FOR_EACH (ledger, report->ledgers)
        FOR_EACH (file, ledger->archive.files)
            if (!provenance_add(provenance, "archive", *file, error))
                return false;
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (!provenance_add(provenance, files[i].role, arguments->values[files[i].option], error))
            return false;
    provenance->command = reproducing_command(usage, arguments, &report->arena);
    if (report->reconciled)
        provenance->settle_command = settle_command(arguments, &report->arena);
    if (early)
        early_hashes_apply(early, provenance);
    return provenance_hash(provenance, error) && (!report->arena.failed || FAIL_MEMORY(error));
}
