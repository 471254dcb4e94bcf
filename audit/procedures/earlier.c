/* A block's hash covers all before it. So the old history is kept if the old tip is in the chain.
 */
#include "audit/procedures/earlier.h"

bool earlier_open(Earlier *earlier, const Paths *paths, const Ledgers *current,
                  const Settings *settings, Error *error) {
    earlier->ledgers.store.files = current->store.files;
    if (!ledgers_open_apart(paths, settings, &earlier->ledgers, error))
        return false;
    for (size_t i = 0; i < paths->count; i++) {
        Ledger *old = &earlier->ledgers.items[i];
        if (!ledger_prove(old, settings, NULL, error))
            return false;
        LIST_PUSH(earlier->exports,
                  (EarlierExport){
                      paths->items[i], old,
                      .current = old->has_canister ? ledgers_find(current, &old->canister) : NULL});
    }
    return true;
}

void earlier_take(Earlier *earlier, const Ledger *ledger, const Block *block) {
    FOR_EACH (export, earlier->exports) {
        const Hash *tip = &export->old->proof.tip_hash;
        export->has_met_tip |=
            export->current == ledger &&
            (hash_equal(&block->hash, tip) ||
             (block->parent_state == FIELD_PRESENT && hash_equal(&block->parent, tip)));
    }
}

static Relation relation_of(const EarlierExport *export) {
    const Proof *old = &export->old->proof;
    if (old->history.defect)
        return RELATION_UNKNOWN;
    if (!export->current)
        return RELATION_UNRELATED;
    const Proof *new = &export->current->proof;
    if (!old->history.log_length)
        return RELATION_DISJOINT;
    if (export->has_met_tip)
        return hash_equal(&old->tip_hash, &new->tip_hash) ? RELATION_IDENTICAL : RELATION_EXTENDS;
    if (old->ids_are_made_up || new->ids_are_made_up ||
        old->history.log_length < new->history.first_proven)
        return RELATION_DISJOINT;
    if (history_was_emptied(&old->history, &new->history))
        return RELATION_DIVERGES;
    return old->history.log_length > new->history.log_length ? RELATION_TRUNCATED
                                                             : RELATION_DIVERGES;
}

void earlier_finish(Earlier *earlier) {
    FOR_EACH (export, earlier->exports) {
        export->relation = relation_of(export);
        earlier->unconfirmed += !earlier_is_kept(export);
    }
}
