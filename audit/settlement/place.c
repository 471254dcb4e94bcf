#include "audit/settlement/place.h"

#include "audit/proof/locator.h"

static bool goes_by_hash(const Ledger *ledger) {
    return archive_family(&ledger->archive)->certifies_hash_alone;
}

static bool is_on(const RecordsToPlace *all, const SettlementRecord *record, const Ledger *ledger) {
    const Intent *intent = journal_find(all->journal, record->intent);
    return intent && ledgers_find(all->ledgers, &intent->ledger) == ledger;
}

static bool needs_a_place(const RecordsToPlace *all, const SettlementRecord *record,
                          const Ledger *ledger) {
    bool has_number = record->block != NO_BLOCK || record_rules_out_all(record);
    return (record->block_hash || (has_number && goes_by_hash(ledger))) &&
           is_on(all, record, ledger);
}

/* For a record whose block or tip the archive lacks: whether its numbers allow for that. */
static bool numbers_stand(const SettlementRecord *record, const History *history) {
    if (record->is_unnumbered || history_is_unnumbered(history))
        return false;
    if (record->block_hash)
        return !history_proves(history, record->block);
    return !record->checked || !history_proves(history, record->evidence.log_length - 1);
}

/* A tip that the archive lacks is later than all of its blocks, or else earlier. */
static uint64_t length_here(const SettlementRecord *record, uint64_t tip, const History *history) {
    if (tip != NO_BLOCK)
        return tip + 1;
    if (numbers_stand(record, history))
        return record->evidence.log_length;
    return HAS(history->tip_time) && record->evidence.certified_time >= history->tip_time.value
               ? history->log_length
               : 0;
}

/* A record without a hash still has that of its tip, and so says how far below that its block is.
 */
static uint64_t block_here(const SettlementRecord *record, uint64_t tip, const Locator *locator) {
    uint64_t below_tip = record->evidence.log_length - 1 - record->block;
    if (!record->block_hash && tip != NO_BLOCK)
        return below_tip <= tip ? tip - below_tip : NO_BLOCK;
    uint64_t id = record->block_hash ? locator_id_of(locator, record->block_hash) : NO_BLOCK;
    return id == NO_BLOCK && numbers_stand(record, locator->history) ? record->block : id;
}

static void place(SettlementRecord *record, const Locator *locator) {
    const History *history = locator->history;
    uint64_t tip = record->checked ? locator_id_of(locator, &record->evidence.tip_hash) : NO_BLOCK;
    if (record_rules_out_all(record)) {
        record->evidence.log_length = length_here(record, tip, history);
    } else {
        record->block = block_here(record, tip, locator);
        record->is_elsewhere = record->block == NO_BLOCK;
    }
    record->is_unnumbered = history_is_unnumbered(history);
    if (!record->block_hash)
        record->block_hash = hash_for_number(history, record->block);
}

static bool place_on(const RecordsToPlace *all, Ledger *ledger, Error *error) {
    Locator locator = locator_start();
    FOR_EACH (item, all->records) {
        const SettlementRecord *record = *item;
        if (needs_a_place(all, record, ledger))
            locator_want_id_of(&locator, record->block_hash ? record->block_hash
                                                            : &record->evidence.tip_hash);
    }
    if (locator_is_idle(&locator) && !(goes_by_hash(ledger) && archive_lacks_ids(&ledger->archive)))
        return true;
    if (!locator_run(&locator, ledger, all->settings, error))
        return false;
    FOR_EACH (record, all->records)
        if (needs_a_place(all, *record, ledger))
            place(*record, &locator);
    locator_free(&locator);
    return true;
}

bool records_place(const RecordsToPlace *all, Error *error) {
    FOR_EACH (ledger, *all->ledgers)
        if (!place_on(all, ledger, error))
            return false;
    return true;
}

static bool add_hashes_on(const RecordsToPlace *all, Ledger *ledger, Error *error) {
    Locator locator = locator_start();
    FOR_EACH (record, all->records)
        if ((*record)->block != NO_BLOCK && !(*record)->block_hash && is_on(all, *record, ledger))
            locator_want_hash_of(&locator, (*record)->block);
    if (locator_is_idle(&locator))
        return true;
    if (!locator_run(&locator, ledger, all->settings, error))
        return false;
    FOR_EACH (record, all->records)
        if (!(*record)->block_hash && is_on(all, *record, ledger))
            (*record)->block_hash = locator_hash_of(&locator, (*record)->block);
    locator_free(&locator);
    return true;
}

bool records_add_hashes(const RecordsToPlace *all, Error *error) {
    FOR_EACH (ledger, *all->ledgers)
        if (goes_by_hash(ledger) && !add_hashes_on(all, ledger, error))
            return false;
    return true;
}
