#include "audit/archive/archive.h"

bool coverage_next_gap(CoverageWalk *walk, IdRange *wanted, IdRange *gap) {
    const Archive *archive = walk->archive;
    for (;; walk->next_page++) {
        if (walk->covered_to > wanted->start)
            wanted->start = walk->covered_to;
        if (wanted->start >= wanted->end)
            return false;
        const Page *page =
            walk->next_page < archive->pages.count ? &archive->pages.items[walk->next_page] : NULL;
        if (!page || page->first_id > wanted->start) {
            *gap = (IdRange){wanted->start,
                             page && page->first_id < wanted->end ? page->first_id : wanted->end};
            wanted->start = walk->covered_to = gap->end;
            return true;
        }
        if (page->first_id + page->count > walk->covered_to)
            walk->covered_to = page->first_id + page->count;
    }
}

static int compare_starts(const void *left, const void *right) {
    const ArchivedRange *a = left;
    const ArchivedRange *b = right;
    return a->start != b->start ? compare_u64(a->start, b->start) : compare_u64(b->end, a->end);
}

void coverage_report_archived(Archive *archive, Problems *warnings) {
    CoverageWalk walk = {.archive = archive};
    LIST_SORT(archive->archived, compare_starts);
    FOR_EACH (range, archive->archived) {
        IdRange wanted = {range->start, range->end};
        for (IdRange gap; coverage_next_gap(&walk, &wanted, &gap);)
            problems_add(
                warnings, PROBLEM_ARCHIVED_BLOCKS, gap.start,
                "blocks %" PRIu64 " to %" PRIu64
                " are not here: get them from archive canister %s, by %s with start = %" PRIu64
                " and length = %" PRIu64,
                gap.start, gap.end - 1,
                range->has_canister ? principal_text(&range->canister).text
                                    : "(see the reply's archived_blocks)",
                range->method[0] ? range->method : "icrc3_get_blocks", gap.start,
                gap.end - gap.start);
    }
}
