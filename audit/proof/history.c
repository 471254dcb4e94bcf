#include "audit/proof/history.h"

static void keep_earlier(TimeField *earliest, TimeField time) {
    if (HAS(time) && (!HAS(*earliest) || time.value < earliest->value))
        *earliest = time;
}

void history_note_block(History *history, const Block *block) {
    history->tip_time = block->time;
    history->first_time = HAS(history->first_time) ? history->first_time : block->time;
    if (block->id == 0)
        history->genesis_time = block->time;
    keep_earlier(&history->earliest_time, block->time);
    history->shows_stamps |= HAS(block->tx.stamp) && block->tx.stamp.value != block->time.value;
    if (HAS(block->tx.stamp))
        keep_earlier(&history->earliest_stamped_time, block->time);
}

const Hash *hash_for_number(const History *history, uint64_t id) {
    return history && id < history->hash_count ? &history->hashes[id] : NULL;
}

HashText block_name(const History *history, uint64_t id) {
    const Hash *hash = hash_for_number(history, id);
    HashText name = hash ? hash_text(hash) : (HashText){""};
    if (!hash)
        snprintf(name.text, sizeof name.text, "%" PRIu64, id);
    return name;
}
