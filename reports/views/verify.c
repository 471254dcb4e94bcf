/* The views of verify, certificate, pack and receipt, which all come down to one proof. */
#include "audit/model/describe.h"
#include "decoders/value/text.h"
#include "reports/json/sections.h"
#include "reports/views/parts.h"
#include "reports/views/view.h"

static const char *payment_in_words(const Ledger *ledger, const ReceiptFile *receipt) {
    const Transaction *tx = &receipt->block->tx;
    const char *from = in_words(cell_account(&tx->party[PARTY_FROM]));
    const char *to = in_words(cell_account(&tx->party[PARTY_TO]));
    Buffer text = {0};
    describe_amount(&text, tx->amount.value, &ledger->archive.info);
    const char *amount = arena_adopt(lasting(), &text);
    if (tx->operation == OPERATION_MINT)
        return lasting_printf("%s were minted to %s", amount, to);
    if (tx->operation == OPERATION_BURN)
        return lasting_printf("%s burned %s", from, amount);
    if (transaction_is_approval(tx))
        return lasting_printf("%s paid nothing, but allowed %s to take up to %s", from,
                              in_words(cell_account(&tx->party[PARTY_SPENDER])), amount);
    return lasting_printf("%s paid %s to %s", from, amount, to);
}

static void present_receipt(const Ledger *ledger, const ReceiptFile *receipt, Presenter *out) {
    SECTION(out, "Receipt %s", receipt->path);
    SAY(out, "Ledger", "%s", ledger_in_words(ledger));
    SAY(out, "Block", "%" PRIu64 "%s", receipt->id,
        ledger->proof.history.ids_are_uncertified ? ", a number that is NOT certified" : "");
    show(out, "Time", cell_time(receipt->block->time));
    present_transaction(out, &receipt->block->tx, NULL, ledger);
}

static void present_verify(const Result *result, Presenter *out) {
    FOR_EACH (ledger, result->ledgers)
        for (size_t i = 0; ledger->proof.verified && i < ledger->archive.receipts.count; i++)
            present_receipt(ledger, ledger->archive.receipts.items[i], out);
}

static const char *conclude_verify(const Result *result) {
    const Ledger *ledger = result->ledgers.items;
    if (result->ledgers.count == 1 && ledger->proof.verified && ledger->archive.files.count == 1 &&
        ledger->archive.receipts.count)
        return lasting_printf("The receipt is verified: %s, on ledger %s.",
                              payment_in_words(ledger, ledger->archive.receipts.items[0]),
                              principal_text(&ledger->canister).text);
    const char *answer =
        result->ledgers.count > 1 ? "The archives are verified." : "The archive is verified.";
    if (result->settings.uncertified)
        answer = "The blocks link up, but nothing proves them.";
    return lasting_printf("%s%s", answer,
                          ledgers_left_out(result->ledgers.items, result->ledgers.count));
}

const View verify_view = {&verify_command, conclude_verify, "Rely on none of it.", present_verify,
                          .json = json_receipts_section};

static const char *status_in_words(const RequestStatus *request) {
    const char *detail = request->answer ? request->answer : request->reject_message;
    if (strcmp(request->status, "done") == 0)
        return "done, which says only that its answer is forgotten";
    return detail ? lasting_printf("%s: %s", request->status, detail) : request->status;
}

static const char *conclude_certificate(const Result *base) {
    const CertificateResult *result = (const CertificateResult *)base;
    if (result->has_tip)
        return "The certificate and its tip are verified.";
    if (result->requests.count == 1)
        return lasting_printf("The certificate is verified. It shows one request as %s.",
                              status_in_words(result->requests.items));
    if (result->requests.count)
        return lasting_printf("The certificate is verified. It shows the status of %zu requests.",
                              result->requests.count);
    if (result->canister.has_module_hash || result->canister.has_controllers)
        return "The certificate is verified. It shows the canister's module or controllers, and no "
               "tip was checked.";
    return result->tip.certificate.has_certified_data
               ? "The certificate is verified. No hash tree was given, so no tip was checked."
               : "The certificate is verified, but it shows nothing of this canister, and no "
                 "request's status.";
}

static void present_requests(const RequestStatuses *requests, Presenter *out) {
    FOR_EACH (request, *requests) {
        show(out, "Request", cell_code(hex_text(request->id, lasting())));
        show(out, "Status", cell_text(status_in_words(request)));
        show(out, "Reply",
             cell_code(request->has_reply ? hex_text(request->reply, lasting()) : NULL));
    }
}

static void present_certificate(const Result *base, Presenter *out) {
    const CertificateResult *result = (const CertificateResult *)base;
    const Certificate *certificate = base->has_other_failure ? NULL : &result->tip.certificate;
    const Tip *tip = result->has_tip ? &result->tip : NULL;
    SECTION(out, "Proof");
    out->entry(
        out,
        lasting_printf("Certificate for canister %s", principal_text(&base->settings.ledger).text),
        certificate ? cell_state("verified", TONE_GOOD)
                    : cell_state("VERIFICATION FAILED", TONE_BAD));
    present_chain(out, &base->settings, &result->problems, certificate, tip, NULL);
    if (certificate) {
        show(out, "Root hash", cell_code(hash_text(&certificate->root_hash).text));
        show(out, "Data",
             certificate->has_certified_data
                 ? cell_code(hex_text(certificate->certified_data, lasting()))
                 : cell_text("it shows no certified_data for this canister"));
    }
    if (tip && tip->is_empty) {
        SAY(out, "Tip", "none: the ledger has no block yet");
    } else if (tip) {
        show(out, "Tip hash", cell_code(hash_text(&tip->hash).text));
        show(out, "Tip index", cell_number(tip->index.encoding ? tip->index.value : NO_BLOCK));
        SAY(out, "Dialect", "%s, with %s", tip->hash_label,
            index_encoding_text(tip->index.encoding));
    }
    present_canister(out, &result->canister);
    present_requests(&result->requests, out);
    present_problems(out, &result->problems, &result->warnings);
}

static void check_certificate(const Result *base, Checklist *list) {
    const CertificateResult *result = (const CertificateResult *)base;
    check_proof(list, principal_text(&base->settings.ledger).text, "verified", &result->problems,
                &result->warnings);
    if (!base->has_other_failure && !result->has_tip)
        check_skip(list, "proof", "tip", conclude_certificate(base));
}

const View certificate_view = {&certificate_command,
                               conclude_certificate,
                               .present = present_certificate,
                               .check = check_certificate,
                               .json_proof = json_certificate_section,
                               .json = json_requests_section};

static const char *conclude_pack(const Result *base) {
    Packed packed = ((const PackResult *)base)->packed;
    return lasting_printf("Wrote %" PRIu64 " block%s, from id %" PRIu64 ", to %s.%s%s",
                          packed.count, plural(packed.count), packed.first_id,
                          base->request->values[OPTION_OUT],
                          base->settings.uncertified ? " Nothing proves them." : "",
                          ledgers_left_out(base->ledgers.items, 1));
}

const View pack_view = {&pack_command, conclude_pack, "Nothing was written.",
                        .json = json_packed_section, .has_no_checks = true};

static const char *conclude_receipt(const Result *base) {
    const ReceiptFile *receipt = &((const ReceiptResult *)base)->receipt;
    return lasting_printf("Wrote a receipt of %" PRIu64 " block%s to %s: %s.", receipt->count,
                          plural(receipt->count), receipt->path,
                          payment_in_words(base->ledgers.items, receipt));
}

static void present_written_receipt(const Result *base, Presenter *out) {
    if (!result_failed_verification(base))
        present_receipt(base->ledgers.items, &((const ReceiptResult *)base)->receipt, out);
}

const View receipt_view = {&receipt_command,
                           conclude_receipt,
                           "Nothing was written.",
                           present_written_receipt,
                           .json = json_written_receipt_section,
                           .has_no_checks = true};
