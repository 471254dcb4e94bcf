#include "audit/proof/tip_set.h"

#include "audit/archive/page.h"

static void verify_one(const ArchiveTip *source, const ProofOptions *options, Proof *proof,
                       ValidTip *out) {
    static const Principal nobody;
    Problems faults = {0};
    /* With no ledger named, this still tells a bad signature from missing data. */
    const Principal *canister = options->canister ? options->canister : &nobody;
    bool valid = tip_verify(source->reply, source->family->read_tip, &options->settings->root,
                            canister, &out->tip, &faults);
    out->source = valid && options->canister ? source : NULL;
    ProblemKind kind = faults.count ? faults.items[0].kind : PROBLEM_WRONG_LEDGER;
    if (!options->canister &&
        (kind == PROBLEM_WRONG_LEDGER || kind == PROBLEM_CANISTER_OUT_OF_RANGE))
        problems_add(&proof->problems, PROBLEM_WRONG_LEDGER, NO_BLOCK,
                     "%s: the certificate does not show the data of exactly one canister; name the "
                     "ledger with --ledger",
                     source->path);
    else if (faults.count)
        problems_add(&proof->problems, kind, NO_BLOCK, "%s: %s", source->path,
                     faults.items[0].message);
}

/* Of two with the same time, the longer log is the later. */
static bool is_newer(const Tip *a, const Tip *b) {
    if (a->certificate.time != b->certificate.time)
        return a->certificate.time > b->certificate.time;
    return b->is_empty || a->index.value > b->index.value;
}

void tip_set_verify(TipSet *set, const Archive *archive, const ProofOptions *options,
                    Proof *proof) {
    if (!archive->tips.count)
        problems_add(&proof->problems, PROBLEM_NO_CERTIFICATE, NO_BLOCK,
                     "the archive has no tip certificate; add a reply of %s, or work without proof "
                     "by --uncertified",
                     archive_family(archive)->certifies_hash_alone ? "query_encoded_blocks"
                                                                   : "icrc3_get_tip_certificate");
    FOR_EACH (source, archive->tips) {
        ValidTip valid = {.seen_in_run = NO_BLOCK};
        verify_one(source, options, proof, &valid);
        if (!valid.source)
            continue;
        LIST_PUSH(set->tips, valid);
        if (!proof->has_tip || is_newer(&valid.tip, &proof->tip)) {
            proof->has_tip = true;
            proof->tip = valid.tip;
            proof->tip_source = source;
        }
    }
    if (proof->has_tip)
        certificate_add_warnings(&proof->tip.certificate, &proof->warnings);
    for (size_t i = 0; set->tips.count > 1 && i < set->tips.count; i++)
        dict_put(&set->by_hash, hash_bytes(&set->tips.items[i].tip.hash), i);
}

static ValidTip *find(const TipSet *set, const Hash *hash) {
    size_t index = dict_get(&set->by_hash, hash_bytes(hash));
    return index == DICT_MISSING ? NULL : &set->tips.items[index];
}

/* Tips name recent blocks, so the search starts at the end. */
static bool find_last_certified(const TipSet *set, const Archive *archive, Hash *out,
                                Error *error) {
    LoadedPage loaded = {0};
    for (const Page *page = archive->pages.items + archive->pages.count;
         page-- > archive->pages.items;) {
        if (!page_load(page, &loaded, error))
            return false;
        for (uint32_t i = page->count; i-- > 0;) {
            *out = loaded.blocks[i].hash;
            if (find(set, out))
                return true;
        }
    }
    return true;
}

bool tip_set_choose_held(TipSet *set, const Archive *archive, Proof *proof, Error *error) {
    const ValidTip *chosen = NULL;
    Hash held = {0};
    size_t newer = 0;
    if (set->tips.count < 2 || !archive->pages.count)
        return true;
    if (!find_last_certified(set, archive, &held, error))
        return false;
    FOR_EACH (valid, set->tips)
        if ((valid->tip.is_empty || hash_equal(&valid->tip.hash, &held)) &&
            (!chosen || is_newer(&valid->tip, &chosen->tip)))
            chosen = valid;
    if (!chosen)
        return true;
    proof->tip = chosen->tip;
    proof->tip_source = chosen->source;
    FOR_EACH (valid, set->tips) {
        valid->is_unsaved = valid->tip.certificate.time > proof->tip.certificate.time;
        newer += valid->is_unsaved;
    }
    if (newer)
        problems_add(
            &proof->warnings, PROBLEM_UNSAVED_TIP, NO_BLOCK,
            "%zu later certificate%s a block that the archive lacks, so all here is as of %s",
            newer, newer == 1 ? " names" : "s each name",
            time_text(proof->tip.certificate.time).text);
    return true;
}

void tip_set_note_block(TipSet *set, const Block *block, ChainPlace place) {
    ValidTip *tip = find(set, &block->hash);
    /* A run's first block also vouches for its parent, which the archive need not hold. */
    ValidTip *parent = block->id == place.run_start ? find(set, &block->parent) : NULL;
    if (tip && !place.above_tip)
        tip->seen_in_run = place.run_start;
    if (parent && !place.above_tip)
        parent->seen_in_run = place.run_start;
}

/* The older tip may be the only evidence of a fork, so nobody is told to drop it. */
static const char *why_off_chain(const Tip *older, const History *history,
                                 const Problems *problems) {
    uint64_t length =
        older->index.encoding ? time_plus(older->index.value, 1) : older->stated_length;
    if (length >= history->first_proven) /* the first proven block vouches for its parent */
        return "the ledger was reinstalled, restored or forked";
    if (problems->per_kind[PROBLEM_BROKEN_LINK] || problems->per_kind[PROBLEM_CONFLICTING_COPIES])
        return "the ledger was reinstalled, restored or forked, or a block between them was "
               "changed";
    return "add the blocks between them, which will show whether the ledger forked";
}

void tip_set_check_older(const TipSet *set, const History *history, Problems *problems) {
    FOR_EACH (older, set->tips) {
        const ValidTip *seen = find(set, &older->tip.hash);
        if (older->tip.is_empty || older->is_unsaved || !seen ||
            seen->seen_in_run == history->first_proven)
            continue;
        const IndexReading *index = &older->tip.index;
        problems_add(
            problems, PROBLEM_OLDER_TIP_OFF_CHAIN, index->encoding ? index->value : NO_BLOCK,
            "%s: the tip certified at %s does not lie on the proven chain of the newest tip: %s",
            older->source->path, time_text(older->tip.certificate.time).text,
            why_off_chain(&older->tip, history, problems));
    }
}
