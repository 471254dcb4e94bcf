#include "audit/proof/receipts.h"

/* A hash does not cover types, so whoever hands over a block can make a field unreadable. */
const char *why_it_is_no_payment(const Block *block) {
    if (block->fault.field)
        return lasting_printf("its %s is %s, expected %s", block->fault.field, block->fault.found,
                              block->fault.expected);
    if (!operation_name(block->tx.operation))
        return "it is no transfer, mint, burn or approval";
    if (!HAS(block->tx.amount))
        return "it has no amount";
    return HAS(block->time) ? NULL : "it has no time";
}

bool receipts_note_page(const Archive *archive, const Page *page, const Block *blocks,
                        Error *error) {
    FOR_EACH (each, archive->receipts) {
        ReceiptFile *receipt = *each;
        uint64_t at = receipt->id - page->first_id;
        if (at < page->count && !receipt->block && !block_keep(&blocks[at], &receipt->block, error))
            return false;
    }
    return true;
}

static const char *fault_of(const ReceiptFile *receipt, const Proof *proof) {
    const History *history = &proof->history;
    if (!receipt->count)
        return "it has no record";
    if (receipt->first_id != receipt->id)
        return lasting_printf("its first record is block %" PRIu64, receipt->first_id);
    if (!receipt->has_tip || receipt->is_out_of_order)
        return "it is not one tip and then consecutive records";
    if (proof->problems.count) /* which say more */
        return NULL;
    if (!history_proves(history, receipt->id) ||
        !history_proves(history, receipt->id + receipt->count - 1))
        return "its tip does not cover all its records";
    return why_it_is_no_payment(receipt->block);
}

void receipts_check(const Archive *archive, Proof *proof) {
    FOR_EACH (each, archive->receipts) {
        const ReceiptFile *receipt = *each;
        const char *fault = fault_of(receipt, proof);
        if (fault)
            problems_add(&proof->problems, PROBLEM_BAD_RECEIPT, receipt->id,
                         "%s: the receipt is for block %" PRIu64 ", but %s", receipt->path,
                         receipt->id, fault);
    }
}
