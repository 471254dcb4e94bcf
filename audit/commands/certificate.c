#include "audit/archive/foreign.h"
#include "audit/archive/survey.h"
#include "audit/commands/commands.h"
#include "decoders/dump/syntax.h"
#include "decoders/value/text.h"

/* The file is the certificate itself, a call's HTTP body, or a tip reply in any form that an
 * archive may hold. What is none of them, and might be the first, is left to fail as that. */
static bool read_reply(Result *base, ArchiveTip *tip, Error *error) {
    const char *path = base->request->operands.items[0];
    Bytes *bytes = &tip->reply.certificate;
    if (!files_read_small(base->files, path, bytes, error))
        return false;
    LIST_PUSH(base->sources, (Source){"certificate", files_find(base->files, path)});
    const Node *document = syntax_cbor_document(*bytes, bytes);
    if (is_call_body(document)) {
        *bytes = node_field(document, "certificate")->bytes;
        return true;
    }
    const char *foreign = foreign_document(document, NULL);
    if (foreign)
        return FAIL(error, "%s: holds no certificate; %s", path, foreign);
    Archive archive = {0};
    const char *stray = NULL;
    Input input = input_of_bytes(*bytes);
    bool is_dump = dump_survey_input(&(InputFile){.path = path, .location = path}, &input,
                                     &base->ledgers.store, &archive, &stray, error);
    input_close(&input);
    Syntax syntax = syntax_of(*bytes);
    bool may_be_certificate = (syntax == SYNTAX_CBOR || syntax == SYNTAX_UNKNOWN) &&
                              text_trim(*bytes).size && !archive.pages.count;
    if (!is_dump)
        return (may_be_certificate && error->kind != ERROR_SYSTEM) || FAIL_AT(error, "%s", path);
    if (archive.canisters.count)
        *bytes = archive.canisters.items[0].content;
    if (archive.tips.count == 1) {
        *tip = archive.tips.items[0];
        return true;
    }
    if (archive.tips.count)
        return FAIL(error, "%s: holds %zu certificates; give a file with one", path,
                    archive.tips.count);
    return may_be_certificate || FAIL(error, "%s: holds no certificate; %s", path,
                                      stray ? stray : "save the ledger's own tip, with --query");
}

static bool run(Result *base, Error *error) {
    CertificateResult *result = (CertificateResult *)base;
    const Settings *settings = &base->settings;
    const char *tree_path = base->request->values[OPTION_HASH_TREE];
    ArchiveTip given = {.family = family_of_profile(profiles->name)};
    if (!read_reply(base, &given, error) ||
        (tree_path && !files_read_small(base->files, tree_path, &given.reply.hash_tree, error)))
        return false;
    bool has_tree = given.path || tree_path;
    bool is_valid =
        has_tree ? tip_verify(given.reply, given.family->read_tip, &settings->root,
                              &settings->ledger, &result->tip, &result->problems)
                 : certificate_verify(given.reply.certificate, &settings->root, &settings->ledger,
                                      lasting(), &result->tip.certificate, &result->problems);
    if (is_valid && is_canister_certificate(given.reply.certificate, &(Bytes){0}))
        is_valid = canister_verify(given.reply.certificate, &settings->root, &settings->ledger,
                                   &result->canister, &result->problems);
    result->has_tip = has_tree && is_valid;
    base->has_other_failure = !is_valid;
    certificate_add_warnings(&result->tip.certificate, &result->warnings);
    if (is_valid)
        result->requests = certificate_requests(given.reply.certificate);
    base->leaves_work = !result->has_tip;
    assume_trust(base);
    if (result->requests.count)
        LIST_PUSH(base->assumptions,
                  "The request id is that of your call. A certificate does not show a call's "
                  "canister, method or argument.");
    return true;
}

const Command certificate_command = {
    .usage.name = "certificate",
    .usage.synopsis = "icrc3-audit certificate FILE --ledger ID",
    .usage.summary = "Check one certificate, and show what it says.",
    .usage.description =
        "FILE is a certificate in CBOR, a saved reply of icrc3_get_tip_certificate, or\n"
        "the HTTP body of a call, whose status is then shown. With the hash tree, from\n"
        "that reply or from --hash-tree, the tip is checked too.",
    .usage.operand = "FILE",
    .usage.required = {OPTION_LEDGER},
    .usage.optional = {OPTION_HASH_TREE, OPTION_ROOT_KEY, OPTION_REGISTER, REPORT_OPTIONS},
    .result_size = sizeof(CertificateResult),
    .run = run,
};
