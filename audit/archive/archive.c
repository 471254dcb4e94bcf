#include "audit/archive/archive.h"

bool archive_has_tip(const Archive *archive, TipReply reply) {
    FOR_EACH (known, archive->tips)
        if (bytes_equal(known->reply.certificate, reply.certificate) &&
            bytes_equal(known->reply.hash_tree, reply.hash_tree))
            return true;
    return false;
}

bool archive_add_tip(Archive *archive, ArchiveTip tip, Error *error) {
    if (archive_has_tip(archive, tip.reply))
        return true;
    if (archive->tips.count == LIMIT_TIPS)
        return FAIL(error, "the archive has more than the limit of %d tips; remove older ones",
                    LIMIT_TIPS);
    return LIST_PUSH(archive->tips, tip) || FAIL_MEMORY(error);
}

bool archive_add_page(Archive *archive, Page page, Error *error) {
    if (archive->pages.count == LIMIT_PAGES)
        return FAIL(error,
                    "the archive has more than the limit of %d runs of consecutive ids; save its "
                    "blocks in ascending order",
                    LIMIT_PAGES);
    return LIST_PUSH(archive->pages, page) || FAIL_MEMORY(error);
}

bool archive_skip(Archive *archive, const char *path, const char *why, Arena *arena, Error *error) {
    if (archive->skipped.count == LIMIT_PAGES)
        return FAIL(error, "more than the limit of %d files and replies were skipped", LIMIT_PAGES);
    const char *sentence = arena_printf(arena, "skipped %s: %s", path, why);
    return LIST_PUSH(archive->skipped, sentence) || FAIL_MEMORY(error);
}

bool archive_merge(Archive *archive, const Archive *other, Error *error) {
    FOR_EACH (page, other->pages)
        if (!archive_add_page(archive, *page, error))
            return false;
    FOR_EACH (tip, other->tips)
        if (!archive_add_tip(archive, *tip, error))
            return false;
    FOR_EACH (file, other->files)
        if (!LIST_PUSH(archive->files, *file))
            return FAIL_MEMORY(error);
    FOR_EACH (range, other->archived)
        if (!LIST_PUSH(archive->archived, *range))
            return FAIL_MEMORY(error);
    FOR_EACH (sentence, other->skipped)
        if (!LIST_PUSH(archive->skipped, *sentence))
            return FAIL_MEMORY(error);
    return ledger_info_merge(&archive->info, &other->info, error);
}

static int compare_pages(const void *left, const void *right) {
    const Page *a = left;
    const Page *b = right;
    if (a->first_id != b->first_id)
        return compare_u64(a->first_id, b->first_id);
    int order = strcmp(a->path, b->path);
    return order ? order : compare_u64(a->offset, b->offset);
}

void archive_sort_pages(Archive *archive) {
    LIST_SORT(archive->pages, compare_pages);
}

void archive_free(Archive *archive) {
    free(archive->pages.items);
    free(archive->tips.items);
    free(archive->archived.items);
    free((void *)archive->files.items);
    free((void *)archive->skipped.items);
    *archive = (Archive){0};
}

void archive_store_free(ArchiveStore *store) {
    arena_free(&store->arena);
    spool_free(&store->spool);
}
