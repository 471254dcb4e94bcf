/* The views of verify, certificate and pack, which all come down to one proof. */
#include "decoders/value/text.h"
#include "reports/json/sections.h"
#include "reports/views/parts.h"
#include "reports/views/view.h"

static const char *conclude_verify(const Result *result) {
    return result->settings.uncertified ? "The blocks link up, but nothing proves them."
           : result->ledgers.count > 1  ? "The archives are verified."
                                        : "The archive is verified.";
}

const View verify_view = {&verify_command, conclude_verify, .if_failed = "Rely on none of it."};

static const char *conclude_certificate(const Result *base) {
    bool has_tip = ((const CertificateResult *)base)->has_tip;
    return has_tip ? "The certificate and its tip are verified." : "The certificate is verified.";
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
    present_problems(out, &result->problems, &result->warnings);
}

static void check_certificate(const Result *base, Checklist *list) {
    const CertificateResult *result = (const CertificateResult *)base;
    check_proof(list, principal_text(&base->settings.ledger).text, "verified", &result->problems,
                &result->warnings);
}

const View certificate_view = {&certificate_command, conclude_certificate,
                               .present = present_certificate, .check = check_certificate,
                               .json_proof = json_certificate_section};

static const char *conclude_pack(const Result *base) {
    Packed packed = ((const PackResult *)base)->packed;
    return lasting_printf("Wrote %" PRIu64 " block%s, from id %" PRIu64 ", to %s.", packed.count,
                          plural(packed.count), packed.first_id, base->request->values[OPTION_OUT]);
}

const View pack_view = {&pack_command, conclude_pack, "Nothing was written.",
                        .json = json_packed_section, .has_no_checks = true};
