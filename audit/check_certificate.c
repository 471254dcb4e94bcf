#include "audit/archive/survey.h"
#include "audit/assumptions.h"
#include "audit/run.h"
#include "decoders/io/input.h"

/* The file is a tip reply in any form that an archive may hold, or else the certificate itself. */
static bool read_reply(const char *path, Report *report, TipReply *reply, bool *has_tree,
                       Error *error) {
    Archive archive = {0};
    if (!read_small_file(path, &report->arena, &reply->certificate, error))
        return false;
    bool is_dump = archive_survey(path, &report->ledgers.store, &archive, error);
    *has_tree = is_dump && archive.tips.count == 1;
    if (*has_tree)
        *reply = archive.tips.items[0].reply;
    size_t tips = archive.tips.count;
    archive_free(&archive);
    if (report->ledgers.store.arena.failed)
        return FAIL_MEMORY(error);
    if (!is_dump && error->kind == ERROR_SYSTEM)
        return false;
    return tips <= 1 || FAIL(error, "%s: holds %zu certificates; give a file with one", path, tips);
}

bool run_certificate(const icrc3_options *options, const char *path, const char *tree_path,
                     Report *report, Error *error) {
    const Settings *settings = &report->settings;
    Arena *arena = &report->arena;
    TipReply reply = {0};
    bool has_tree = false;
    if (!settings_read(options, &report->settings, error) ||
        !read_reply(path, report, &reply, &has_tree, error) ||
        (tree_path && !read_small_file(tree_path, arena, &reply.hash_tree, error)))
        return false;
    CertificateCheck *check = arena_array(arena, 1, sizeof *check);
    if (!check)
        return FAIL_MEMORY(error);
    report->certificate = check;
    if (has_tree || tree_path) {
        check->valid = tip_verify(reply, &settings->root, &settings->ledger, arena, &check->tip,
                                  &check->problems);
        check->has_tip = check->valid;
        check->certificate = check->tip.certificate;
    } else {
        check->valid = certificate_verify(reply.certificate, &settings->root, &settings->ledger,
                                          arena, &check->certificate, &check->problems);
    }
    certificate_add_warnings(&check->certificate, &check->warnings);
    arena->failed |= check->problems.arena.failed || check->warnings.arena.failed;
    return assumptions_list(report, error);
}
