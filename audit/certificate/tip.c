#include "audit/certificate/tip.h"

static bool refuse_other_ledger(TipReply reply, const Principal *canister, Problems *problems) {
    Principal other;
    PrincipalText name = principal_text(canister);
    if (!certificate_canisters(reply.certificate, lasting(), &other))
        return REFUSE(problems, PROBLEM_WRONG_LEDGER,
                      "the certificate shows no certified_data for canister %s", name.text);
    return REFUSE(problems, PROBLEM_WRONG_LEDGER,
                  "the certificate is that of canister %s, and shows no certified_data for %s",
                  principal_text(&other).text, name.text);
}

bool tip_verify(TipReply reply, TipReader *read_tip, const RootKey *root, const Principal *canister,
                Tip *out, Problems *problems) {
    *out = (Tip){0};
    if (!certificate_verify(reply.certificate, root, canister, lasting(), &out->certificate,
                            problems))
        return false;
    return out->certificate.has_certified_data ? read_tip(reply, out, problems)
                                               : refuse_other_ledger(reply, canister, problems);
}

const IndexReading *tip_reading_for(const Tip *tip, uint64_t id) {
    if (tip->index.encoding && tip->index.value == id)
        return &tip->index;
    return tip->other_index.encoding && tip->other_index.value == id ? &tip->other_index : NULL;
}

const char *index_encoding_text(const char *encoding) {
    if (!encoding)
        return "no usable index";
    return strcmp(encoding, "leb128") == 0 ? "a LEB128 index" : "a big-endian index";
}

void certificate_add_warnings(const Certificate *certificate, Problems *warnings) {
    const char *type = certificate->delegation.subnet_type;
    if (type && strcmp(type, "cloud_engine") == 0)
        problems_add(warnings, PROBLEM_CLOUD_ENGINE, NO_BLOCK,
                     "the certificate comes from a cloud_engine subnet, a type that the network "
                     "does not accept for canister signatures");
}
