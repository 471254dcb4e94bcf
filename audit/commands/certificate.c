#include "audit/archive/survey.h"
#include "audit/commands/commands.h"

/* The file is a tip reply in any form that an archive may hold, or else the certificate itself. */
static bool read_reply(Result *base, ArchiveTip *tip, Error *error) {
    const char *path = base->request->operands.items[0];
    if (!files_read_small(base->files, path, &tip->reply.certificate, error))
        return false;
    LIST_PUSH(base->sources, (Source){"certificate", files_find(base->files, path)});
    Archive archive = {0};
    const char *stray = NULL;
    Input input = input_of_bytes(tip->reply.certificate);
    bool is_dump = dump_survey_input(&(InputFile){.path = path, .location = path}, &input,
                                     &base->ledgers.store, &archive, &stray, error);
    input_close(&input);
    if (!is_dump && error->kind == ERROR_SYSTEM)
        return false;
    if (is_dump && archive.tips.count == 1)
        *tip = archive.tips.items[0];
    return archive.tips.count <= 1 ||
           FAIL(error, "%s: holds %zu certificates; give a file with one", path,
                archive.tips.count);
}

static bool run(Result *base, Error *error) {
    CertificateResult *result = (CertificateResult *)base;
    const Settings *settings = &base->settings;
    const char *tree_path = base->request->values[OPTION_HASH_TREE];
    ArchiveTip given = {.family = &icrc3_family};
    if (!read_reply(base, &given, error) ||
        (tree_path && !files_read_small(base->files, tree_path, &given.reply.hash_tree, error)))
        return false;
    bool has_tree = given.path || tree_path;
    bool is_valid =
        has_tree ? tip_verify(given.reply, given.family->read_tip, &settings->root,
                              &settings->ledger, &result->tip, &result->problems)
                 : certificate_verify(given.reply.certificate, &settings->root, &settings->ledger,
                                      lasting(), &result->tip.certificate, &result->problems);
    result->has_tip = has_tree && is_valid;
    base->has_other_failure = !is_valid;
    certificate_add_warnings(&result->tip.certificate, &result->warnings);
    assume_trust(base);
    return true;
}

const Command certificate_command = {
    .usage.name = "certificate",
    .usage.synopsis = "icrc3-audit certificate FILE --ledger ID",
    .usage.summary = "Check one certificate, and show what it says.",
    .usage.description =
        "FILE is a certificate in CBOR, or a saved reply of icrc3_get_tip_certificate.\n"
        "With the hash tree, from that reply or from --hash-tree, the tip is checked\n"
        "too.",
    .usage.operand = "FILE",
    .usage.required = {OPTION_LEDGER},
    .usage.optional = {OPTION_HASH_TREE, OPTION_ROOT_KEY, REPORT_OPTIONS},
    .result_size = sizeof(CertificateResult),
    .run = run,
};
