#include "audit/diff/inspection.h"

static void count_usual(Usual *usual, const Block *block) {
    if (!usual->blocks.count++)
        usual->blocks.first = block->id;
}

static void count_fee(Inspection *inspection, const Block *block, Nat fee) {
    size_t at = 0;
    while (at < inspection->fees.count && !nat_equal(inspection->fees.items[at].fee, fee))
        at++;
    if (at == inspection->fees.count && at < LIMIT_LISTED_PER_KIND)
        LIST_PUSH(inspection->fees, (Usual){.fee = nat_copy(lasting(), fee)});
    if (at < inspection->fees.count)
        count_usual(&inspection->fees.items[at], block);
}

static void count_collector(Inspection *inspection, const Block *block,
                            const AccountField *collector) {
    size_t at = 0;
    while (at < inspection->collectors.count &&
           !(inspection->collectors.items[at].collector.state == collector->state &&
             account_equal(&inspection->collectors.items[at].collector.value, &collector->value)))
        at++;
    if (at == inspection->collectors.count && at < LIMIT_LISTED_PER_KIND)
        LIST_PUSH(inspection->collectors, (Usual){.collector = *collector});
    if (at < inspection->collectors.count)
        count_usual(&inspection->collectors.items[at], block);
}

/* What the block does that a ledger of this profile never would, or NULL. */
static const char *objection_to(const Profile *profile, const Block *block) {
    const Transaction *tx = &block->tx;
    const char *own = block->family->profile;
    bool is_dated = HAS(tx->stamp) && HAS(block->time);
    bool mints_or_burns = tx->operation == OPERATION_MINT || tx->operation == OPERATION_BURN;
    if (own ? strcmp(own, profile->name) != 0 : !profile_shows_owners(profile))
        return "is of another kind of ledger";
    if (!profile->is_named)
        return NULL;
    if (is_dated && block->time.value > time_plus(tx->stamp.value, DEFAULT_WINDOW))
        return lasting_printf("executed %s after its stamp, which is past the window",
                              duration_text(block->time.value - tx->stamp.value).text);
    if (is_dated && tx->stamp.value > time_plus(block->time.value, FUTURE_DRIFT))
        return "executed long before its stamp";
    if (tx->operation == OPERATION_TRANSFER && !profile->omits_fee_on_icrc2 &&
        !block->family->read_charges(block).fee.state)
        return "is a transfer that records no fee";
    if (mints_or_burns && HAS(tx->fee) && profile->omits_fee_on_mint_and_burn)
        return "is a mint or burn that records the call's fee";
    if (HAS(tx->party[PARTY_SPENDER]) && HAS(tx->fee) && profile->omits_fee_on_icrc2)
        return "is an ICRC-2 call that records the call's fee";
    if (HAS(tx->party[PARTY_SPENDER]) && tx->operation == OPERATION_BURN &&
        profile->transfer_from_never_burns)
        return "is a burn by a spender";
    return NULL;
}

void report_departures(Findings *findings, const Block *block, unsigned departures) {
    bool is_listed = findings->at_blocks[FINDING_SCHEMA_VIOLATION] < LIMIT_LISTED_PER_KIND;
    finding_at_block(findings, FINDING_SCHEMA_VIOLATION, block->id, "%s",
                     is_listed ? departures_text(departures) : "");
}

static uint64_t count_at_blocks(const Findings *findings) {
    uint64_t count = 0;
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        count += findings->at_blocks[kind];
    return count;
}

static Effect check_block(Inspection *inspection, const Block *block) {
    Findings *findings = inspection->replay.findings;
    uint64_t before = count_at_blocks(findings);
    Effect effect = replay_block(&inspection->replay, block);
    unsigned departures = block_departures(block);
    if (departures)
        report_departures(findings, block, departures);
    inspection->departing += count_at_blocks(findings) > before;
    return effect;
}

static bool stops_every_version(Obstacle obstacle) {
    return obstacle.why && !obstacle.depends_on_version;
}

static void try_readers(Inspection *inspection, const Block *block) {
    /* A block before the archive's first is taken to have had one. */
    bool follows_a_fee = inspection->fees.count || inspection->replay.fees.first_block;
    FOR_EACH (known, inspection->readers) {
        if (stops_every_version(known->obstacle))
            continue;
        Obstacle obstacle = known->reader->read_block(block, follows_a_fee);
        if (stops_every_version(obstacle) || (obstacle.why && !known->obstacle.why))
            *known = (Readability){known->reader, obstacle, block->id};
    }
}

static void note_marks(Inspection *inspection, const Block *block, NatField fee) {
    Operation operation = block->tx.operation;
    bool is_own_time = block->tx.stamp.value == block->time.value;
    inspection->stamped += HAS(block->tx.stamp) && !is_own_time;
    inspection->self_stamped += HAS(block->tx.stamp) && is_own_time;
    inspection->has_btype |= HAS(block->btype) && operation != OPERATION_OTHER;
    inspection->has_charged_mint_or_burn |=
        HAS(fee) && (operation == OPERATION_MINT || operation == OPERATION_BURN);
}

static bool take_block(void *context, const Block *block, ChainPlace place, Error *error) {
    Inspection *inspection = context;
    if (place.above_tip)
        return true;
    Effect effect = check_block(inspection, block);
    NatField fee = block->family->read_charges(block).fee;
    uint64_t delay =
        HAS(block->tx.stamp) ? time_minus(block->time.value, block->tx.stamp.value) : 0;
    try_readers(inspection, block);
    note_marks(inspection, block, fee);
    if (HAS(fee))
        count_fee(inspection, block, fee.value);
    if (HAS(fee) && effect.kind && block->tx.operation == OPERATION_TRANSFER &&
        !effect.collector_is_unknown)
        count_collector(inspection, block, &effect.collector);
    if (delay > inspection->latecomer.delay)
        inspection->latecomer = (Latecomer){block->id, delay};
    FOR_EACH (fit, inspection->fits) {
        const char *objection = fit->objection ? NULL : objection_to(fit->profile, block);
        if (objection)
            *fit = (ProfileFit){fit->profile, objection, block->id};
    }
    return census_count(&inspection->census, SIDE_OLD, block, NULL, error);
}

bool tip_is_standard(const Proof *proof) {
    return proof->tip.hash_label && strcmp(proof->tip.hash_label, "last_block_hash") == 0 &&
           proof->index_encoding && strcmp(proof->index_encoding, "leb128") == 0;
}

static void check_tip(const Ledger *ledger, Inspection *inspection, Findings *findings) {
    const Proof *proof = &ledger->proof;
    const char *label = proof->tip.hash_label;
    if (!label || archive_family(&ledger->archive)->certifies_hash_alone)
        return;
    FOR_EACH (known, inspection->readers) {
        const char *why = known->reader->read_tip
                              ? known->reader->read_tip(&proof->tip, proof->history.log_length - 1)
                              : NULL;
        if (why && !stops_every_version(known->obstacle))
            *known = (Readability){known->reader, {.why = why}, NO_BLOCK};
    }
    if (!tip_is_standard(proof))
        finding_add(
            findings, FINDING_NONSTANDARD_TIP,
            "the tip has %s with %s, and ICRC-3 asks for last_block_hash with a LEB128 index",
            label, index_encoding_text(proof->index_encoding));
}

/* Several profiles may fit. Only the cycles ledger charges for mints and burns, and only Motoko's
 * library gives a transfer a btype. Without a stamp, nothing bears any of them out. */
static bool looks_like(const Inspection *inspection, const Profile *profile) {
    if (!profile_shows_owners(profile))
        return true;
    return profile->is_named && inspection->stamped &&
           profile->holds_cycles == inspection->has_charged_mint_or_burn &&
           profile->omits_fee_on_icrc2 == inspection->has_btype;
}

static const Profile *suggest_profile(const Inspection *inspection, const KnownLedger *known) {
    const Profile *suggestion = NULL;
    FOR_EACH (fit, inspection->fits) {
        bool is_likely = known ? strcmp(known->profile, fit->profile->name) == 0
                               : looks_like(inspection, fit->profile);
        if (!fit->objection && (is_likely || !fit->profile->is_named))
            suggestion = fit->profile;
    }
    return suggestion;
}

bool ledger_inspect(Ledger *ledger, const Settings *settings, Inspection *inspection,
                    Findings *findings, Error *error) {
    findings->ledger = ledger->has_canister ? &ledger->canister : NULL;
    replay_start(&inspection->replay, ledger, books_new(), findings);
    inspection->replay.lacks_balances = true;
    for (const Profile *profile = profiles; profile->name; profile++)
        LIST_PUSH(inspection->fits, (ProfileFit){.profile = profile});
    for (const LogReader *reader = archive_family(&ledger->archive)->readers;
         reader && reader->name; reader++)
        LIST_PUSH(inspection->readers, (Readability){.reader = reader});
    if (!ledger_prove(ledger, settings, &(BlockConsumer){take_block, .context = inspection}, error))
        return false;
    replay_end(&inspection->replay);
    FOR_EACH (fit, inspection->fits)
        if (fit->objection)
            fit->objection = lasting_printf(
                "block %s %s", block_name(&ledger->proof.history, fit->block).text, fit->objection);
    if (ledger->proof.history.defect || !inspection->census.counted)
        inspection->fits.count = inspection->readers.count = 0;
    inspection->suggestion = suggest_profile(inspection, ledger->known);
    if (!ledger->proof.history.defect)
        check_tip(ledger, inspection, findings);
    findings_sort(findings);
    return true;
}

const char *profile_evidence(const Inspection *inspection, const ProfileFit *fit) {
    if (fit->objection || !fit->profile->is_named)
        return fit->objection ? fit->objection : "it assumes nothing that a block could contradict";
    if (!inspection->stamped)
        return "no block contradicts it, but none has a caller's stamp, so none bears it out "
               "either";
    return lasting_printf(
        "no block contradicts it: all %" PRIu64
        " with a caller's stamp executed within its window, which does not show that a "
        "later one would be refused",
        inspection->stamped);
}

const char *readability_reason(const Readability *readability) {
    const char *why = readability->obstacle.why;
    if (!why)
        return "every block here has the form that it needs";
    return readability->block == NO_BLOCK
               ? why
               : lasting_printf("block %" PRIu64 " %s", readability->block, why);
}
