#include "cli/usages.h"

#define REPORT_OPTIONS OPTION_FORMAT, OPTION_OUTPUT
#define ARCHIVE_OPTIONS                                                                            \
    OPTION_PROFILE, OPTION_SETTINGS, OPTION_ROOT_KEY, OPTION_LEDGER, OPTION_WINDOW, OPTION_MARGIN, \
        OPTION_MINTING_ACCOUNT, OPTION_UNCERTIFIED, OPTION_THREADS, REPORT_OPTIONS

const Usage reconcile_usage = {
    .name = "reconcile",
    .synopsis = "icrc3-audit reconcile ARCHIVE... --journal FILE",
    .summary = "Say of each call in a journal whether it executed.",
    .description = "Each call is found, absent or ambiguous, and gets an action: done, resend,\n"
                   "wait or ask. Only resend allows sending anything. Without --profile or\n"
                   "--window, time alone never closes a call.\n\n"
                   "Example:\n"
                   "  icrc3-audit reconcile export/ --journal timeouts.jsonl --profile dfinity",
    .operand = "ARCHIVE",
    .operands_are_archives = true,
    .many_operands = true,
    .required = {OPTION_JOURNAL},
    .optional = {OPTION_SETTLEMENTS, OPTION_RECORD, OPTION_COMPLETE, OPTION_BUNDLE,
                 ARCHIVE_OPTIONS},
};

const Usage verify_usage = {
    .name = "verify",
    .synopsis = "icrc3-audit verify ARCHIVE...",
    .summary = "Prove an archive against the network's signature.",
    .description =
        "An ARCHIVE is a folder or a file of blocks, with the ledger's tip certificate.\n"
        "Archives of one ledger that are given together count as one.",
    .operand = "ARCHIVE",
    .operands_are_archives = true,
    .many_operands = true,
    .optional = {ARCHIVE_OPTIONS},
};

const Usage certificate_usage = {
    .name = "certificate",
    .synopsis = "icrc3-audit certificate FILE --ledger ID",
    .summary = "Check one certificate, and show what it says.",
    .description = "FILE is a certificate in CBOR, or a saved reply of icrc3_get_tip_certificate.\n"
                   "With the hash tree, from that reply or from --hash-tree, the tip is checked\n"
                   "too.",
    .operand = "FILE",
    .required = {OPTION_LEDGER},
    .optional = {OPTION_HASH_TREE, OPTION_ROOT_KEY, REPORT_OPTIONS},
};

const Usage show_usage = {
    .name = "show",
    .synopsis = "icrc3-audit show ARCHIVE --block N",
    .summary = "Print one block, its hash, and whether it is proven.",
    .description = "The whole archive is verified first.",
    .operand = "ARCHIVE",
    .operands_are_archives = true,
    .required = {OPTION_BLOCK},
    .optional = {ARCHIVE_OPTIONS},
};

const Usage pack_usage = {
    .name = "pack",
    .synopsis = "icrc3-audit pack ARCHIVE --out DIR",
    .summary = "Verify an export of any form, and write it as an archive.",
    .description = "DIR must be new or empty, and is written only if the export verifies. With\n"
                   "--from, the result is a small piece of evidence that still verifies.",
    .operand = "ARCHIVE",
    .operands_are_archives = true,
    .required = {OPTION_OUT},
    .optional = {OPTION_FROM, ARCHIVE_OPTIONS},
};

const Usage settle_usage = {
    .name = "settle",
    .synopsis = "icrc3-audit settle --journal FILE --settlements FILE --intent ID --reason TEXT\n"
                "         (--outcome succeeded (--block N | --result JSON) | --outcome failed |\n"
                "          --not-original N)",
    .summary = "Put on record how an ambiguous call was decided.",
    .description = "It appends to a hash-chained log, and rewrites nothing. With --archive, it\n"
                   "refuses what the proven history contradicts; without, the record is marked\n"
                   "unchecked.",
    .required = {OPTION_JOURNAL, OPTION_SETTLEMENTS, OPTION_INTENT, OPTION_REASON},
    .optional = {OPTION_OUTCOME, OPTION_BLOCK, OPTION_RESULT, OPTION_NOT_ORIGINAL, OPTION_BY,
                 OPTION_ARCHIVE, ARCHIVE_OPTIONS},
};

const Usage balances_usage = {
    .name = "balances",
    .synopsis = "icrc3-audit balances ARCHIVE...",
    .summary = "Replay the whole log into balances, allowances and supply.",
    .description = "The archives must reach back to block 0. It reports what a correct ledger\n"
                   "never does, such as an overdraft.",
    .operand = "ARCHIVE",
    .operands_are_archives = true,
    .many_operands = true,
    .optional = {OPTION_AT_BLOCK, OPTION_AT, OPTION_EXPECT, OPTION_ACCOUNT, OPTION_STATEMENT_SINCE,
                 ARCHIVE_OPTIONS},
};

const Usage diff_usage = {
    .name = "diff",
    .synopsis = "icrc3-audit diff OLD NEW",
    .summary = "Say how a later export relates to an earlier one.",
    .description = "It exits 0 if NEW is identical to OLD or extends it, unless a field changed\n"
                   "type, or one that every old block of a type had is gone.",
    .operand = "OLD and NEW",
    .operands_are_archives = true,
    .many_operands = true,
    .optional = {ARCHIVE_OPTIONS},
};

const Usage corpus_usage = {
    .name = "corpus",
    .synopsis = "icrc3-audit corpus DIR",
    .summary = "Run every case under a folder, and say what changed.",
    .description = "A case is a file named case.json or *.case.json. With --archive, the cases of\n"
                   "that ledger run against that export, and no found or absent may change.",
    .operand = "DIR",
    .optional = {OPTION_ARCHIVE, OPTION_UPDATE, OPTION_ROOT_KEY, OPTION_THREADS, REPORT_OPTIONS},
};
