#include "decoders/value/hex.h"
#include "reports/text/sections.h"

#include <inttypes.h>

void text_problems(TextWriter *text, const char *label, const Problems *problems) {
    FOR_EACH (problem, *problems)
        text_line(text, label, "%s", problem->message);
    if (problems->total > problems->count)
        text_line(text, label, "and %" PRIu64 " more of these kinds",
                  problems->total - problems->count);
}

static void write_signer(TextWriter *text, const Certificate *certificate, const RootKey *root) {
    const Delegation *delegation = &certificate->delegation;
    const char *key = root->is_mainnet ? "mainnet's root key" : "a root key that is NOT mainnet's";
    TimeText time = time_text(certificate->time);
    text_line(text, "  Certified  ", "%s, under %s", time.text, key);
    if (!certificate->delegated)
        return;
    PrincipalText subnet = principal_text(&delegation->subnet);
    buffer_printf(&text->line, "%s", subnet.text);
    if (delegation->subnet_type)
        buffer_printf(&text->line, " (%s)", delegation->subnet_type);
    if (delegation->time && delegation->time <= certificate->time) {
        TimeText age = duration_text((certificate->time - delegation->time) / SECOND * SECOND);
        buffer_printf(&text->line, ", delegated to %s earlier", age.text);
    }
    text_end_line(text, "  Subnet     ");
}

static void write_dialect(TextWriter *text, const Tip *tip, const char *encoding) {
    if (tip->is_empty)
        return;
    text_line(text, "  Dialect    ", "%s, with %s", tip->hash_label, index_encoding_text(encoding));
}

static void write_ledger(TextWriter *text, const Ledger *ledger, const Settings *settings) {
    const Proof *proof = &ledger->proof;
    const History *history = &proof->history;
    const char *symbol = ledger->archive.info.symbol;
    PrincipalText name = principal_text(&ledger->canister);
    const char *conclusion = history->defect ? "VERIFICATION FAILED"
                             : proof->verified
                                 ? "verified"
                                 : "UNCERTIFIED: the blocks link up, but nothing proves them";
    text->colour = history->defect ? COLOUR_RED : proof->verified ? COLOUR_GREEN : COLOUR_YELLOW;
    text_heading(text, "Ledger %s%s%s%s: %s", ledger->has_canister ? name.text : "of unknown id",
                 symbol ? " (" : "", symbol ? symbol : "", symbol ? ")" : "", conclusion);
    text_problems(text, "  Problem    ", &proof->problems);
    if (history->log_length) {
        HashText hash = hash_text(&proof->tip_hash);
        text_line(text, settings->uncertified ? "  Linked     " : "  Proven     ",
                  "blocks %" PRIu64 " to %" PRIu64 ", of a log of %" PRIu64 "%s",
                  history->first_proven, history->log_length - 1, history->log_length,
                  settings->uncertified ? " (uncertified)" : "");
        text_line(text, "  Tip hash   ", "%s", hash.text);
    } else {
        text_line(text, "  Proven     ",
                  proof->has_end ? "that the ledger has no block yet" : "no block");
    }
    if (proof->has_tip) {
        write_signer(text, &proof->tip.certificate, &settings->root);
        write_dialect(text, &proof->tip,
                      proof->has_end ? proof->index_encoding : proof->tip.index.encoding);
    }
    text_problems(text, "  Warning    ", &proof->warnings);
}

void text_ledgers_section(TextWriter *text, const Report *report) {
    FOR_EACH (ledger, report->ledgers)
        write_ledger(text, ledger, &report->settings);
}

static void write_tip(TextWriter *text, const Tip *tip) {
    HashText hash = hash_text(&tip->hash);
    if (tip->is_empty)
        text_line(text, "  Tip        ", "none: the ledger has no block yet");
    else
        text_line(text, "  Tip hash   ", "%s", hash.text);
    if (tip->index.encoding)
        text_line(text, "  Tip index  ", "%" PRIu64, tip->index.value);
    write_dialect(text, tip, tip->index.encoding);
}

void text_certificate_section(TextWriter *text, const Report *report) {
    const CertificateCheck *check = report->certificate;
    const Certificate *certificate = &check->certificate;
    PrincipalText name = principal_text(&report->settings.ledger);
    text->colour = check->valid ? COLOUR_GREEN : COLOUR_RED;
    text_heading(text, "Certificate for canister %s: %s", name.text,
                 check->valid ? "verified" : "VERIFICATION FAILED");
    text_problems(text, "  Problem    ", &check->problems);
    if (check->valid) {
        HashText root = hash_text(&certificate->root_hash);
        write_signer(text, certificate, &report->settings.root);
        text_line(text, "  Root hash  ", "%s", root.text);
        hex_append(&text->line, certificate->certified_data);
        text_line(text, "  Data       ", "%s",
                  certificate->has_certified_data ? ""
                                                  : "it shows no certified_data for this canister");
    }
    if (check->has_tip)
        write_tip(text, &check->tip);
    text_problems(text, "  Warning    ", &check->warnings);
}
