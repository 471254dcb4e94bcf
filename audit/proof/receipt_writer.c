#include "audit/proof/ledgers.h"
#include "audit/proof/receipts.h"
#include "decoders/cbor/cbor.h"

typedef struct {
    Tip tip;
    TipReply reply;
} OfferedTip;

typedef struct {
    const Ledger *ledger;
    const Settings *settings;
    const Hash *hash;
    ReceiptFile *receipt;
    LIST(OfferedTip) tips; /* for each hash, the oldest that holds */
    Dict by_hash;
    const TipReply *end; /* NULL until the records have reached a tip */
    Spool records;
} Writer;

/* The payee has no profile, and unless the receipt is for block 0, nothing else to fix the ids. */
static bool verifies_alone(const Writer *writer, const Tip *tip, const Block *last) {
    return last->family->certifies_hash_alone || writer->receipt->id == 0 ||
           tip_reading_for(tip, last->id) == &tip->index;
}

static void offer_tips(Writer *writer, const Archive *archive, Problems *faults) {
    FOR_EACH (source, archive->tips) {
        Tip tip;
        Problems own = {0};
        if (!tip_verify(source->reply, source->family->read_tip, &writer->settings->root,
                        &writer->ledger->canister, &tip, &own)) {
            problems_add(faults, PROBLEM_SKIPPED_FILE, NO_BLOCK, "skipped %s: %s", source->path,
                         own.items[0].message);
            continue;
        }
        size_t rival = dict_get(&writer->by_hash, hash_bytes(&tip.hash));
        OfferedTip offered = {tip, source->reply};
        if (rival >= writer->tips.count) {
            dict_put(&writer->by_hash, arena_copy(lasting(), hash_bytes(&tip.hash)),
                     writer->tips.count);
            LIST_PUSH(writer->tips, offered);
        } else if (tip.certificate.time < writer->tips.items[rival].tip.certificate.time) {
            writer->tips.items[rival] = offered;
        }
    }
}

static bool take_record(void *context, const Block *block, ChainPlace place, Error *error) {
    Writer *writer = context;
    ReceiptFile *receipt = writer->receipt;
    if (writer->hash && hash_equal(&block->hash, writer->hash))
        receipt->id = block->id;
    if (place.above_tip || block->id < receipt->id || writer->end)
        return true;
    if (block->id == receipt->id && !block_keep(block, &receipt->block, error))
        return false;
    receipt->count++;
    block->family->write_record(&writer->records.pending, block->id, block->value);
    size_t tip = dict_get(&writer->by_hash, hash_bytes(&block->hash));
    if (tip != DICT_MISSING && verifies_alone(writer, &writer->tips.items[tip].tip, block))
        writer->end = &writer->tips.items[tip].reply;
    return spool_settle(&writer->records, error);
}

static bool check_written(const Writer *writer, Error *error) {
    const ReceiptFile *receipt = writer->receipt;
    const Proof *proof = &writer->ledger->proof;
    const History *history = &proof->history;
    if (proof->ids_are_made_up)
        return FAIL(error, "the blocks have no ids to write; add a reply that numbers one of them");
    if (!receipt->block)
        return FAIL(error,
                    "--block: the archive proves %" PRIu64 " blocks from %" PRIu64
                    " on, and that one is not among them",
                    history->log_length - history->first_proven, history->first_proven);
    const char *fault = why_it_is_no_payment(receipt->block);
    if (fault)
        return FAIL(error, "block %" PRIu64 " shows no payment: %s", receipt->id, fault);
    return writer->end ||
           FAIL(error, "no tip at hand certifies its block's number in a way that a payee can "
                       "check; try a later export, or hand over the whole archive");
}

static bool write_out(const Writer *writer, FILE *stream, Error *error) {
    Buffer head = {0};
    cbor_write_map_head(&head, 3);
    cbor_write_text(&head, "receipt");
    cbor_write_unsigned(&head, RECEIPT_FORMAT);
    cbor_write_text(&head, "ledger");
    cbor_write_text(&head, principal_text(&writer->ledger->canister).text);
    cbor_write_text(&head, "block");
    cbor_write_unsigned(&head, writer->receipt->id);
    archive_encode_tip(&head, *writer->end);
    bool ok = fwrite(head.data, head.size, 1, stream) == 1;

    uint8_t part[BUFSIZ];
    for (uint64_t at = 0, size = spool_size(&writer->records); ok && at < size; at += sizeof part) {
        size_t count = (size_t)min_u64(sizeof part, size - at);
        if (!spool_read(&writer->records, at, part, count, error))
            return false;
        ok = fwrite(part, count, 1, stream) == 1;
    }
    return ok || FAIL_ERRNO(error, "%s: cannot write", writer->receipt->path);
}

bool ledger_write_receipt(Ledger *ledger, const Settings *settings, const Archive *earlier,
                          const Hash *hash, FILE *stream, ReceiptFile *out, Error *error) {
    Writer writer = {ledger, settings, hash, .receipt = out};
    offer_tips(&writer, &ledger->archive, &(Problems){0}); /* the proof reports their faults */
    offer_tips(&writer, earlier, &ledger->proof.warnings);
    if (!ledger_prove(ledger, settings, &(BlockConsumer){take_record, .context = &writer}, error))
        return false;
    return ledger->proof.history.defect ||
           (check_written(&writer, error) && write_out(&writer, stream, error));
}
