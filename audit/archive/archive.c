#include "audit/archive/archive.h"

bool archive_has_tip(const Archive *archive, TipReply reply) {
    FOR_EACH (known, archive->tips)
        if (bytes_equal(known->reply.certificate, reply.certificate) &&
            bytes_equal(known->reply.hash_tree, reply.hash_tree))
            return true;
    return false;
}

static bool join_family(Archive *archive, const BlockFamily *family, const char *path,
                        Error *error) {
    archive->family = archive->family ? archive->family : family;
    return archive->family == family ||
           FAIL(error,
                "%s is of an %s ledger, and the files before it are of an %s ledger; restore it if "
                "it is damaged, or keep each ledger in a folder of its own",
                path, family->name, archive->family->name);
}

bool archive_add_tip(Archive *archive, ArchiveTip tip, Error *error) {
    if (archive_has_tip(archive, tip.reply))
        return true;
    if (archive->tips.count == LIMIT_TIPS)
        return FAIL(error, "the archive has more than the limit of %d tips; remove older ones",
                    LIMIT_TIPS);
    LIST_PUSH(archive->tips, tip);
    return join_family(archive, tip.family, tip.path, error);
}

bool archive_add_page(Archive *archive, Page page, Error *error) {
    if (archive->pages.count == LIMIT_PAGES)
        return FAIL(error,
                    "the archive has more than the limit of %d runs of consecutive ids; save its "
                    "blocks in ascending order",
                    LIMIT_PAGES);
    LIST_PUSH(archive->pages, page);
    return join_family(archive, page.family, page.file->path, error);
}

bool archive_skip(Archive *archive, const char *path, const char *why, Error *error) {
    if (archive->skipped.count == LIMIT_PAGES)
        return FAIL(error, "more than the limit of %d files and replies were skipped", LIMIT_PAGES);
    LIST_PUSH(archive->skipped, lasting_printf("skipped %s: %s", path, why));
    return true;
}

bool archive_merge(Archive *archive, const Archive *other, Error *error) {
    FOR_EACH (page, other->pages)
        if (!archive_add_page(archive, *page, error))
            return false;
    FOR_EACH (tip, other->tips)
        if (!archive_add_tip(archive, *tip, error))
            return false;
    archive->is_tail |= other->is_tail;
    LIST_APPEND(archive->files, other->files);
    LIST_APPEND(archive->archived, other->archived);
    LIST_APPEND(archive->skipped, other->skipped);
    LIST_APPEND(archive->canisters, other->canisters);
    LIST_APPEND(archive->states, other->states);
    LIST_APPEND(archive->receipts, other->receipts);
    return ledger_info_merge(&archive->info, &other->info, error);
}

static int compare_pages(const void *left, const void *right) {
    const Page *a = left;
    const Page *b = right;
    if (a->first_id != b->first_id)
        return compare_u64(a->first_id, b->first_id);
    int order = strcmp(a->file->path, b->file->path);
    return order ? order : compare_u64(a->offset, b->offset);
}

void archive_sort_pages(Archive *archive) {
    LIST_SORT(archive->pages, compare_pages);
}
