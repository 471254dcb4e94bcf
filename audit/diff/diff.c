/* OLD streams by and leaves its hashes in a spool; NEW then streams by against them. */
#include "audit/archive/page.h"
#include "audit/diff/gate.h"
#include "audit/diff/probes.h"

typedef struct {
    ExportComparison *comparison;
    Census census;
    Gate gate;
    Probes probes;
    const Ledgers *pair;
    Spool old_hashes; /* of consecutive ids; the first may be known only as a parent */
    uint64_t old_first;
    uint64_t old_end;
    uint8_t cached[64 * HASH_BYTES];
    uint64_t cached_first;
    uint64_t cached_end;
    bool new_has_started;
    bool touches;
    Block *differing; /* of NEW */
} Differ;

static bool take_old(void *context, const Block *block, ChainPlace place, Error *error) {
    Differ *differ = context;
    Buffer *hashes = &differ->old_hashes.pending;
    if (!differ->old_end) {
        bool has_parent = block->id > 0 && block->parent_state == FIELD_PRESENT;
        differ->old_first = block->id - has_parent;
        differ->old_end = block->id;
        buffer_append(hashes, bytes_of(block->parent.data, has_parent ? HASH_BYTES : 0));
    }
    if (place.above_tip || block->id != differ->old_end)
        return true;
    differ->old_end++;
    if (differ->comparison->is_strict)
        gate_take(&differ->gate, &differ->pair->items[0], block, SIDE_OLD);
    buffer_append(hashes, hash_bytes(&block->hash));
    return spool_settle(&differ->old_hashes, error) &&
           census_count(&differ->census, SIDE_OLD, block, differ->comparison, error);
}

static bool compare_hash(Differ *differ, uint64_t id, const Hash *hash, Error *error) {
    if (id < differ->old_first || id >= differ->old_end ||
        differ->comparison->first_difference != NO_BLOCK)
        return true;
    if (id >= differ->cached_end) {
        differ->cached_first = id;
        differ->cached_end = min_u64(differ->old_end, id + sizeof differ->cached / HASH_BYTES);
        if (!spool_read(&differ->old_hashes, (id - differ->old_first) * HASH_BYTES, differ->cached,
                        (differ->cached_end - id) * HASH_BYTES, error))
            return false;
    }
    differ->touches = true;
    if (memcmp(differ->cached + (id - differ->cached_first) * HASH_BYTES, hash->data, HASH_BYTES) !=
        0)
        differ->comparison->first_difference = id;
    return true;
}

static bool take_new(void *context, const Block *block, ChainPlace place, Error *error) {
    Differ *differ = context;
    ExportComparison *comparison = differ->comparison;
    bool tells_of_parent =
        !differ->new_has_started && block->id > 0 && block->parent_state == FIELD_PRESENT;
    differ->new_has_started = true;
    if (place.above_tip)
        return true;
    if ((tells_of_parent && !compare_hash(differ, block->id - 1, &block->parent, error)) ||
        !compare_hash(differ, block->id, &block->hash, error) ||
        (comparison->first_difference == block->id &&
         !block_keep(block, &differ->differing, error)))
        return false;
    bool is_old = block->id < differ->old_end && block->id < comparison->first_difference;
    if (comparison->is_strict)
        gate_take(&differ->gate, &differ->pair->items[1], block, is_old ? SIDE_OLD : SIDE_NEW);
    if (is_old)
        return true;
    comparison->new_blocks++;
    return census_count(&differ->census, SIDE_NEW, block, comparison, error);
}

static Relation relation_of(const Differ *differ, const Ledgers *pair) {
    const Ledger *old = &pair->items[0];
    const Ledger *new = &pair->items[1];
    uint64_t old_length = old->proof.history.log_length;
    uint64_t new_length = new->proof.history.log_length;
    if (old->has_canister && new->has_canister && !principal_equal(&old->canister, &new->canister))
        return RELATION_UNRELATED;
    if (old->proof.ids_are_made_up || new->proof.ids_are_made_up)
        return RELATION_UNKNOWN;
    if (differ->comparison->first_difference != NO_BLOCK)
        return RELATION_DIVERGES;
    if (ledgers_have_problems(pair))
        return RELATION_UNKNOWN;
    if (!differ->touches && old_length && new_length)
        return RELATION_DISJOINT;
    if (old_length == new_length)
        return RELATION_IDENTICAL;
    return old_length < new_length ? RELATION_EXTENDS : RELATION_TRUNCATED;
}

/* A shorter NEW may be just the earlier export, unless the certificates say otherwise. */
static void note_lost_blocks(const History *old, const History *new, ExportComparison *comparison) {
    if (comparison->relation != RELATION_TRUNCATED || !HAS(new->certified_time))
        return;
    if (history_was_emptied(old, new)) {
        comparison->relation = RELATION_DIVERGES;
        comparison->first_difference = 0;
    }
    comparison->has_lost_blocks = comparison->relation == RELATION_DIVERGES ||
                                  new->certified_time.value > old->certified_time.value;
}

static bool show_difference(Differ *differ, const Archive *old, Error *error) {
    uint64_t id = differ->differing->id;
    FOR_EACH (page, old->pages) {
        if (id < page->first_id || id >= page->first_id + page->count)
            continue;
        LoadedPage loaded = {0};
        bool ok = page_load(page, &loaded, error);
        if (ok)
            list_differing_fields(
                page->family->fields(&loaded.blocks[id - page->first_id], lasting()),
                differ->differing->family->fields(differ->differing, lasting()),
                differ->comparison);
        return ok;
    }
    return true;
}

static void compare_dialects(const Proof *old, const Proof *new, ExportComparison *comparison) {
    if (!old->tip.hash_label || !new->tip.hash_label)
        return;
    const char *before =
        lasting_printf("%s with %s", old->tip.hash_label, index_encoding_text(old->index_encoding));
    const char *after =
        lasting_printf("%s with %s", new->tip.hash_label, index_encoding_text(new->index_encoding));
    if (strcmp(before, after) != 0)
        LIST_PUSH(comparison->changes,
                  (Change){"tip_dialect_changed", .block = NO_BLOCK, .before = before, .now = after,
                           .value = after,
                           .message = lasting_printf("the tip's dialect changed from %s to %s",
                                                     before, after)});
}

/* Without one, a call that executed too late would pass. */
static bool find_window(Differ *differ, Error *error) {
    Rules *old = &differ->pair->items[0].rules;
    Rules *new = &differ->pair->items[1].rules;
    if (!HAS(new->window))
        old->window = new->window = probes_window(&differ->probes);
    return HAS(new->window) ||
           FAIL(error, "--strict needs the ledger's window, or it cannot see a call that executed "
                       "too late; give the ledger's --profile, such as dfinity, or --window");
}

static bool list_changes(Differ *differ, Error *error) {
    ExportComparison *comparison = differ->comparison;
    const Ledger *old = &differ->pair->items[0];
    const Ledger *new = &differ->pair->items[1];
    Probes *probes = &differ->probes;
    probes_choose(probes, differ->pair, comparison);
    differ->census.has_canaries = probes_ran_canaries(probes);
    if (comparison->new_blocks && (differ->old_end || comparison->is_strict))
        census_report(&differ->census, comparison);
    compare_dialects(&old->proof, &new->proof, comparison);
    if (!comparison->is_strict)
        return true;
    gate_finish(&differ->gate, old, new);
    return probes_compare(probes, differ->pair, comparison, error);
}

bool ledgers_compare(const Ledgers *pair, const Settings *settings, ExportComparison *comparison,
                     Error *error) {
    Differ *differ = allocate(1, sizeof *differ);
    differ->comparison = differ->gate.comparison = comparison;
    differ->pair = pair;
    differ->census.is_strict = comparison->is_strict;
    comparison->first_difference = NO_BLOCK;
    comparison->findings.ledger = pair->items[1].has_canister ? &pair->items[1].canister : NULL;
    Ledger *old = &pair->items[0];
    Ledger *new = &pair->items[1];
    old->title = "OLD: ledger";
    new->title = "NEW: ledger";
    if (comparison->is_strict &&
        !(probes_read(pair, &differ->probes, error) && find_window(differ, error)))
        return false;
    if (!ledger_prove(old, settings, &(BlockConsumer){take_old, .context = differ}, error) ||
        !ledger_prove(new, settings, &(BlockConsumer){take_new, .context = differ}, error))
        return false;
    comparison->relation = relation_of(differ, pair);
    note_lost_blocks(&old->proof.history, &new->proof.history, comparison);
    if (comparison->relation == RELATION_UNRELATED || comparison->relation == RELATION_UNKNOWN ||
        ledgers_have_problems(pair)) {
        comparison->changes.count = comparison->findings.count = comparison->new_blocks = 0;
    } else if (!list_changes(differ, error)) {
        return false;
    }
    return comparison->relation != RELATION_DIVERGES || !differ->differing ||
           show_difference(differ, &old->archive, error);
}
