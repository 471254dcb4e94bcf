#include "cli/commands.h"

#include "audit/run.h"

#define REPORT_OPTIONS OPTION_FORMAT, OPTION_OUTPUT
#define ARCHIVE_OPTIONS                                                                            \
    OPTION_PROFILE, OPTION_ROOT_KEY, OPTION_LEDGER, OPTION_WINDOW, OPTION_MARGIN,                  \
        OPTION_MINTING_ACCOUNT, OPTION_UNCERTIFIED, OPTION_THREADS, REPORT_OPTIONS

static bool verify(const Arguments *arguments, const icrc3_options *options, Report *report,
                   Error *error) {
    (void)arguments;
    return run_verify(options, report, error);
}

static bool reconcile(const Arguments *arguments, const icrc3_options *options, Report *report,
                      Error *error) {
    (void)arguments;
    return run_reconcile(options, report, error);
}

static bool certificate(const Arguments *arguments, const icrc3_options *options, Report *report,
                        Error *error) {
    return run_certificate(options, arguments->operands.items[0],
                           arguments->values[OPTION_HASH_TREE], report, error);
}

const Command commands[] = {
    {
        .usage =
            {
                .name = "reconcile",
                .synopsis = "icrc3-audit reconcile ARCHIVE... --journal FILE",
                .summary = "Say of each call in a journal whether it executed.",
                .description =
                    "Each call is found, absent or ambiguous, and gets an action: done, resend, "
                    "wait\n"
                    "or ask. Only resend allows sending anything. Without --profile or --window, "
                    "time\n"
                    "alone never closes a call.\n\n"
                    "Example:\n"
                    "  icrc3-audit reconcile export/ --journal timeouts.jsonl --profile dfinity",
                .operand = "ARCHIVE",
                .many_operands = true,
                .required = {OPTION_JOURNAL},
                .optional = {ARCHIVE_OPTIONS},
            },
        .run = reconcile,
    },
    {
        .usage =
            {
                .name = "verify",
                .synopsis = "icrc3-audit verify ARCHIVE...",
                .summary = "Prove an archive against the network's signature.",
                .description = "An ARCHIVE is a folder or a file of blocks, with the ledger's tip "
                               "certificate.\n"
                               "Archives of one ledger that are given together count as one.",
                .operand = "ARCHIVE",
                .many_operands = true,
                .optional = {ARCHIVE_OPTIONS},
            },
        .run = verify,
    },
    {
        .usage =
            {
                .name = "certificate",
                .synopsis = "icrc3-audit certificate FILE --ledger ID",
                .summary = "Check one certificate, and show what it says.",
                .description = "FILE is a certificate in CBOR, or a saved reply of "
                               "icrc3_get_tip_certificate.\n"
                               "With the hash tree, from that reply or from --hash-tree, the tip "
                               "is checked too.",
                .operand = "FILE",
                .required = {OPTION_LEDGER},
                .optional = {OPTION_HASH_TREE, OPTION_ROOT_KEY, REPORT_OPTIONS},
            },
        .run = certificate,
    },
    {.usage.name = NULL},
};
