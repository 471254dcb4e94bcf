/* Ids for blocks that came without: by their links to numbered blocks, to block 0, or to the
 * certified tip. This only proposes ids. The chain check then proves them like any others. */
#include "audit/proof/pass.h"
#include "audit/proof/proof.h"

/* An unknown id: that of a page's first block, or of the block with some hash. Those whose
 * distance is known form a set, and one set holds the id 0. Arithmetic is modulo 2^64. */
typedef struct {
    size_t parent;
    uint64_t above_parent;
} Unknown;

enum {
    ZERO = 0 /* the unknowns are the id 0, then the pages, then the hashes */
};

typedef struct {
    Archive *archive;
    LIST(Unknown) unknowns;
    Dict by_hash;
    LIST(Page) run_heads;
    LIST(size_t) head_pages;
} Numbering;

static size_t find_root(Numbering *numbering, size_t at, uint64_t *above_root) {
    Unknown *unknowns = numbering->unknowns.items;
    for (*above_root = 0; unknowns[at].parent != at; at = unknowns[at].parent) {
        const Unknown *parent = &unknowns[unknowns[at].parent];
        unknowns[at] = (Unknown){parent->parent, unknowns[at].above_parent + parent->above_parent};
        *above_root += unknowns[at].above_parent;
    }
    return at;
}

/* States that a = b + distance. What contradicts an earlier statement is left to the chain check.
 */
static void relate(Numbering *numbering, size_t a, size_t b, uint64_t distance) {
    uint64_t above_a = 0;
    uint64_t above_b = 0;
    size_t root_a = find_root(numbering, a, &above_a);
    size_t root_b = find_root(numbering, b, &above_b);
    if (root_a > root_b)
        numbering->unknowns.items[root_a] = (Unknown){root_b, above_b + distance - above_a};
    else if (root_b > root_a)
        numbering->unknowns.items[root_b] = (Unknown){root_a, above_a - distance - above_b};
}

static bool is_placed(Numbering *numbering, size_t unknown, uint64_t *id) {
    return find_root(numbering, unknown, id) == ZERO;
}

static size_t add_unknown(Numbering *numbering) {
    LIST_PUSH(numbering->unknowns, (Unknown){.parent = numbering->unknowns.count});
    return numbering->unknowns.count - 1;
}

static size_t unknown_for_hash(Numbering *numbering, const Hash *hash) {
    size_t unknown = dict_get(&numbering->by_hash, hash_bytes(hash));
    if (unknown == DICT_MISSING) {
        unknown = add_unknown(numbering);
        dict_put(&numbering->by_hash, arena_copy(lasting(), hash_bytes(hash)), unknown);
    }
    return unknown;
}

static void start_unknowns(Numbering *numbering) {
    add_unknown(numbering);
    FOR_EACH (page, numbering->archive->pages) {
        size_t unknown = add_unknown(numbering);
        if (!page->lacks_ids)
            relate(numbering, unknown, ZERO, page->first_id);
        else if (page->continues_run)
            relate(numbering, unknown, unknown - 1, page[-1].count);
        if (!page->continues_run) {
            LIST_PUSH(numbering->run_heads, *page);
            LIST_PUSH(numbering->head_pages, unknown);
        }
    }
}

static bool note_parent(void *context, const Page *head, const Block *blocks, Error *error) {
    (void)error;
    Numbering *numbering = context;
    size_t page = numbering->head_pages.items[head - numbering->run_heads.items];
    if (blocks[0].parent_state == FIELD_ABSENT)
        relate(numbering, page, ZERO, 0);
    else if (blocks[0].parent_state == FIELD_PRESENT)
        relate(numbering, page, unknown_for_hash(numbering, &blocks[0].parent), 1);
    return true;
}

static bool find_hashes(void *context, const Page *page, const Block *blocks, Error *error) {
    (void)error;
    Numbering *numbering = context;
    for (uint32_t i = 0; i < page->count; i++) {
        size_t wanted = dict_get(&numbering->by_hash, hash_bytes(&blocks[i].hash));
        if (wanted != DICT_MISSING)
            relate(numbering, wanted, (size_t)(page - numbering->archive->pages.items) + 1, i);
    }
    return true;
}

static size_t count_placed(Numbering *numbering) {
    size_t count = 0;
    uint64_t id = 0;
    for (size_t i = 0; i < numbering->archive->pages.count; i++)
        count += is_placed(numbering, i + 1, &id);
    return count;
}

/* Nothing places any page. Numbering one set all the same lets the proof say what is wrong. */
static void place_by_default(Numbering *numbering, const Proof *proof) {
    const Archive *archive = numbering->archive;
    size_t last = archive->pages.count;
    if (proof->has_tip && proof->tip.index.encoding) {
        relate(numbering, last, ZERO,
               proof->tip.index.value + 1 - archive->pages.items[last - 1].count);
        return;
    }
    uint64_t above = 0;
    size_t root = find_root(numbering, last, &above);
    int64_t lowest = 0;
    for (size_t unknown = 1; unknown <= last; unknown++)
        if (find_root(numbering, unknown, &above) == root && (int64_t)above < lowest)
            lowest = (int64_t)above;
    relate(numbering, root, ZERO, 0 - (uint64_t)lowest);
    numbering->archive->numbering.is_made_up = true;
}

static void assign_ids(Numbering *numbering) {
    Archive *archive = numbering->archive;
    size_t kept = 0;
    for (size_t i = 0; i < archive->pages.count; i++) {
        Page page = archive->pages.items[i];
        page.lacks_ids = !is_placed(numbering, i + 1, &page.first_id) ||
                         page.first_id > LIMIT_BLOCK_ID - (page.count - 1);
        if (!page.lacks_ids)
            archive->pages.items[kept++] = page;
        else
            LIST_PUSH(
                archive->numbering.unplaced,
                lasting_printf(
                    "%s: %" PRIu32
                    " blocks without ids do not link up with block 0, the tip or any numbered "
                    "block: a block between them is missing or was changed",
                    page.file->path, page.count));
    }
    archive->pages.count = kept;
}

static bool number(Numbering *numbering, unsigned threads, const Proof *proof, Error *error) {
    Archive *archive = numbering->archive;
    start_unknowns(numbering);
    size_t tip = unknown_for_hash(numbering, &proof->tip.hash);
    if (!pass_run(numbering->run_heads.items, numbering->run_heads.count, threads,
                  (PageVisitor){note_parent, .context = numbering}, error) ||
        (count_placed(numbering) < archive->pages.count &&
         !pass_run(archive->pages.items, archive->pages.count, threads,
                   (PageVisitor){find_hashes, .context = numbering}, error)))
        return false;
    if (proof->has_tip && proof->tip.index.encoding)
        relate(numbering, tip, ZERO, proof->tip.index.value);
    if (!count_placed(numbering) && proof->tip.stated_length)
        relate(numbering, tip, ZERO, proof->tip.stated_length - 1);
    if (!count_placed(numbering))
        place_by_default(numbering, proof);
    assign_ids(numbering);
    return true;
}

static void report(const Archive *archive, Proof *proof) {
    proof->ids_are_made_up = archive->numbering.is_made_up;
    if (proof->ids_are_made_up)
        problems_add(&proof->warnings, PROBLEM_IDS_UNPROVEN, NO_BLOCK,
                     "the blocks have no ids, and neither block 0 nor a certified index gives them "
                     "any; they are %s here, and satisfy no floor",
                     archive_is_unnumbered(archive) ? "known by their hashes" : "counted from 0");
    FOR_EACH (sentence, archive->numbering.unplaced)
        problems_add(&proof->problems, PROBLEM_UNPLACED_BLOCKS, NO_BLOCK, "%s", *sentence);
}

bool archive_lacks_ids(const Archive *archive) {
    FOR_EACH (page, archive->pages)
        if (page->lacks_ids)
            return true;
    return false;
}

bool archive_number_pages(Archive *archive, unsigned threads, Proof *proof, Error *error) {
    if (archive_lacks_ids(archive) &&
        !number(&(Numbering){.archive = archive}, threads, proof, error))
        return false;
    report(archive, proof);
    return true;
}
