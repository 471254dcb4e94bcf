/* The views of verify, certificate and pack, which all come down to one proof. */
#include "decoders/value/text.h"
#include "reports/json/sections.h"
#include "reports/views/parts.h"
#include "reports/views/view.h"

static const char *conclude_verify(const Result *result) {
    return lasting_printf("%s%s",
                          result->settings.uncertified
                              ? "The blocks link up, but nothing proves them."
                          : result->ledgers.count > 1 ? "The archives are verified."
                                                      : "The archive is verified.",
                          ledgers_left_out(result->ledgers.items, result->ledgers.count));
}

const View verify_view = {&verify_command, conclude_verify, .if_failed = "Rely on none of it."};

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
