#include "audit/proof/proof.h"

#include "audit/proof/chain.h"
#include "audit/proof/pass.h"
#include "audit/proof/receipts.h"
#include "audit/proof/tip_set.h"

typedef struct {
    const Archive *archive;
    const ProofOptions *options;
    const BlockConsumer *consumer;
    Proof *proof;
    uint64_t blocks_done;
    uint64_t blocks_total;
    TipSet tips;
    Chain chain;
    PageNumbering *unnumbered; /* NULL unless the hashes are needed as names */
    uint64_t landmark_run;     /* the start of the run that holds it, or NO_BLOCK */
    uint64_t landmark_id;
} Prover;

static void look_for_landmark(Prover *prover, const Block *block, ChainPlace place) {
    const Hash *wanted = &prover->options->landmark.hash;
    bool is_parent = block->id == place.run_start && hash_equal(&block->parent, wanted);
    if (place.above_tip || (!is_parent && !hash_equal(&block->hash, wanted)))
        return;
    prover->landmark_run = place.run_start;
    prover->landmark_id = block->id - is_parent;
}

static bool visit_page(void *context, const Page *page, const Block *blocks, Error *error) {
    Prover *prover = context;
    const BlockConsumer *consumer = prover->consumer;
    prover->blocks_done += page->count;
    progress_report(prover->options->settings->progress, prover->blocks_done, prover->blocks_total);
    for (const Block *block = blocks; block < blocks + page->count; block++) {
        ChainPlace place;
        size_t done = (size_t)(block - blocks);
        if (consumer && consumer->foresee && done % FORESEEN_BLOCKS == 0)
            consumer->foresee(consumer->context, block,
                              min_size(FORESEEN_BLOCKS, page->count - done));
        if (!chain_take(&prover->chain, block, page->file->path, &place))
            continue;
        tip_set_note_block(&prover->tips, block, place);
        if (prover->options->landmark.is_set)
            look_for_landmark(prover, block, place);
        if (prover->unnumbered && block->id == prover->unnumbered->hashes.count)
            LIST_PUSH(prover->unnumbered->hashes, block->hash);
        if (consumer && !consumer->take(consumer->context, block, place, error))
            return false;
    }
    return receipts_note_page(prover->archive, page, blocks, error);
}

static void report_missing_tip(const Chain *chain, const Tip *tip, Problems *problems) {
    uint64_t index = tip->index.value;
    HashText hash = hash_text(&tip->hash);
    if (!tip->index.encoding)
        problems_add(problems, PROBLEM_TIP_MISSING, NO_BLOCK,
                     "no block has the certified tip hash %s: the archive ends early, or its "
                     "history was rewritten",
                     hash.text);
    else if (chain->saw_certified_index)
        problems_add(problems, PROBLEM_TIP_MISMATCH, index,
                     "block %" PRIu64
                     " is not the certified tip, whose hash is %s: it was changed, or the chain "
                     "was rewritten from an earlier block on",
                     index, hash.text);
    else if (chain->started && chain->last_id < index)
        problems_add(problems, PROBLEM_TIP_MISSING, chain->last_id + 1,
                     "the archive ends at block %" PRIu64
                     ", before the certified tip: blocks %" PRIu64 " to %" PRIu64 " are missing",
                     chain->last_id, chain->last_id + 1, index);
    else
        problems_add(problems, PROBLEM_TIP_MISSING, index,
                     "the certified tip, block %" PRIu64 ", is not in the archive", index);
}

static void report_index_mismatch(const Tip *tip, uint64_t id, Problems *list,
                                  const char *meaning) {
    problems_add(list, PROBLEM_INDEX_MISMATCH, id,
                 "the tip has id %" PRIu64 ", but the certified last_block_index is %s: %s", id,
                 tip->index.encoding ? nat_text(nat_of(tip->index.value), lasting())
                                     : "no block id in any encoding",
                 meaning);
}

/* Hashes do not cover ids, so block 0, a landmark or the certified index must fix them. */
static bool check_ids(Prover *prover) {
    Proof *proof = prover->proof;
    const Tip *tip = &proof->tip;
    uint64_t id = prover->chain.tip_id;
    const IndexReading *reading = tip_reading_for(tip, id);
    bool either = prover->options->index_may_be_either;
    const Landmark *landmark = &prover->options->landmark;
    proof->holds_landmark = prover->landmark_run == prover->chain.run_start;
    if (prover->chain.run_starts_at_genesis ||
        (proof->holds_landmark && landmark->id_is_certified &&
         landmark->id == prover->landmark_id)) {
        if (tip->has_index && !reading)
            report_index_mismatch(
                tip, id, &proof->warnings,
                "the chain from block 0 fixes the ids, so the ledger certifies a wrong index");
    } else if (proof->tip_source->family->certifies_hash_alone) {
        proof->history.ids_may_be_higher = proof->history.ids_are_uncertified = true;
        problems_add(&proof->warnings, PROBLEM_IDS_UNCERTIFIED,
                     prover->unnumbered ? NO_BLOCK : prover->chain.run_start,
                     "the blocks are proven, but their numbers are NOT certified, since only a "
                     "chain from block 0 fixes those on this ledger; every floor counts as 0");
    } else if (!tip->has_index) {
        problems_add(&proof->problems, PROBLEM_IDS_UNPROVEN, prover->chain.run_start,
                     "the tip shows no last_block_index, and no unbroken chain reaches back to "
                     "block 0, so nothing fixes the ids; export from block 0");
        return false;
    } else if (!reading || (reading == &tip->other_index && !either)) {
        report_index_mismatch(tip, id, &proof->problems,
                              reading ? "read as big-endian it would fit; if this is a Motoko "
                                        "ledger, give --profile motoko"
                                      : "the blocks were renumbered");
        return false;
    } else if (either && tip->other_index.encoding &&
               (id < tip->index.value || id < tip->other_index.value)) {
        proof->history.ids_may_be_higher = true;
        problems_add(&proof->warnings, PROBLEM_AMBIGUOUS_INDEX, id,
                     "the certified index reads as %" PRIu64 " in LEB128 and %" PRIu64
                     " in big-endian; the ids follow the smaller, so they satisfy no floor",
                     tip->index.value, tip->other_index.value);
    }
    proof->index_encoding = reading ? reading->encoding : NULL;
    return true;
}

static void conclude_certified(Prover *prover) {
    Proof *proof = prover->proof;
    const Chain *chain = &prover->chain;
    History *history = &proof->history;
    history->certified_time = time_field(proof->tip.certificate.time);
    proof->tip_hash = proof->tip.hash;
    if (proof->tip.is_empty) {
        proof->has_end = true;
    } else if (!chain->reached_tip) {
        report_missing_tip(chain, &proof->tip, &proof->problems);
    } else if (check_ids(prover)) {
        proof->has_end = true;
        history->first_proven = chain->run_start;
        history->log_length = chain->tip_id + 1;
    }
    if (proof->has_end)
        tip_set_check_older(&prover->tips, history, &proof->problems);
    if (chain->above_tip)
        problems_add(&proof->warnings, PROBLEM_ABOVE_TIP, history->log_length,
                     "%" PRIu64 " block%s above the certified tip, up to id %" PRIu64
                     ", prove%s nothing",
                     chain->above_tip, chain->above_tip == 1 ? "" : "s", chain->last_id,
                     chain->above_tip == 1 ? "s" : "");
}

static void conclude_uncertified(const Chain *chain, Proof *proof) {
    proof->has_end = chain->started;
    if (!chain->started) {
        problems_add(&proof->problems, PROBLEM_TIP_MISSING, NO_BLOCK,
                     "the archive has no block to stand in for the tip");
        return;
    }
    proof->tip_hash = *chain_last_hash(chain);
    proof->history.first_proven = chain->run_start;
    proof->history.log_length = chain->last_id + 1;
}

/* One edit breaks two links at most. When all are broken, the rest follows from that. */
static void report_if_no_link_holds(const Chain *chain, Problems *problems) {
    Problems kept = {0};
    if (chain->links_held || chain->links_broken <= 2 || !problems->per_kind[PROBLEM_BROKEN_LINK])
        return;
    problems_add(
        &kept, PROBLEM_NO_LINK_HOLDS, NO_BLOCK,
        "none of the %" PRIu64
        " blocks that follow another gives its hash as the parent. The ledger hashes in another "
        "way than the standard, or the dump was converted; either is likelier than an edit",
        chain->links_broken);
    FOR_EACH (problem, *problems)
        if (problem->kind < PROBLEM_TIP_MISSING)
            problems_add(&kept, problem->kind, problem->block, "%s", problem->message);
    *problems = kept;
}

static void check_named_ledger(const LedgerInfo *info, const Principal *canister,
                               Problems *problems) {
    if (!canister || !info->has_canister || principal_equal(&info->canister, canister))
        return;
    problems_add(problems, PROBLEM_WRONG_LEDGER, NO_BLOCK,
                 "%s: the archive is of ledger %s, not of %s", info->path,
                 principal_text(&info->canister).text, principal_text(canister).text);
}

static void verify_canister(const Archive *archive, const ProofOptions *options, Proof *proof) {
    FOR_EACH (file, archive->canisters) {
        CertifiedCanister shown;
        Problems faults = {0};
        if (!canister_verify(file->content, &options->settings->root, options->canister, &shown,
                             &faults))
            problems_add(&proof->problems, faults.items[0].kind, NO_BLOCK, "%s: %s", file->path,
                         faults.items[0].message);
        else if (shown.time >= proof->canister.time)
            proof->canister = shown;
    }
}

static bool prove(Prover *prover, Archive *archive, Error *error) {
    Proof *proof = prover->proof;
    const ProofOptions *options = prover->options;
    FOR_EACH (sentence, archive->skipped)
        problems_add(&proof->warnings, PROBLEM_SKIPPED_FILE, NO_BLOCK, "%s", *sentence);
    check_named_ledger(&archive->info, options->canister, &proof->problems);
    if (!options->settings->uncertified)
        tip_set_verify(&prover->tips, archive, options, proof);
    if (proof->has_tip)
        verify_canister(archive, options, proof);
    prover->chain.tip = proof->has_tip ? &proof->tip : NULL;
    prover->chain.problems = &proof->problems;
    prover->chain.warnings = &proof->warnings;
    if (!archive_number_pages(archive, options->settings->threads, proof, error))
        return false;
    archive_sort_pages(archive);
    prover->unnumbered = archive_is_unnumbered(archive) ? &archive->numbering : NULL;
    if (archive_family(archive)->certifies_hash_alone &&
        !tip_set_choose_held(&prover->tips, archive, proof, error))
        return false;
    FOR_EACH (page, archive->pages)
        prover->blocks_total += page->count;
    coverage_report_archived(archive, &proof->warnings);
    if (!pass_run(archive->pages.items, archive->pages.count, options->settings->threads,
                  (PageVisitor){visit_page, prover,
                                prover->consumer && prover->consumer->needs_tx_hashes},
                  error))
        return false;

    if (prover->chain.steps_back)
        problems_add(&proof->warnings, PROBLEM_TIME_STEPS_BACK, prover->chain.first_step_back,
                     "blocks with an earlier time than the block before them: %" PRIu64
                     ", from block %" PRIu64 " on",
                     prover->chain.steps_back, prover->chain.first_step_back);
    proof->history = prover->chain.times;
    proof->history.ids_may_be_higher = proof->ids_are_made_up;
    if (prover->unnumbered) /* its first block is not block 0 */
        proof->history.genesis_time = (TimeField){0};
    proof->history.hashes = archive->numbering.hashes.items;
    proof->history.hash_count = archive->numbering.hashes.count;
    if (options->settings->uncertified)
        conclude_uncertified(&prover->chain, proof);
    else if (proof->has_tip)
        conclude_certified(prover);
    report_if_no_link_holds(&prover->chain, &proof->problems);
    receipts_check(archive, proof);
    if (proof->problems.count)
        proof->history.defect = proof->problems.items[0].message;
    proof->verified = proof->has_tip && !proof->history.defect;
    return true;
}

bool proof_run(Archive *archive, const ProofOptions *options, const BlockConsumer *consumer,
               Proof *proof, Error *error) {
    Prover *prover = allocate(1, sizeof *prover);
    prover->archive = archive;
    prover->options = options;
    prover->consumer = consumer;
    prover->proof = proof;
    prover->landmark_run = NO_BLOCK;
    bool ok = prove(prover, archive, error);

    release(prover);
    return ok;
}
