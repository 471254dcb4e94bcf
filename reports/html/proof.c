/* The chain of proof, drawn as steps. */
#include "reports/html/page.h"

#include <inttypes.h>

typedef enum {
    STEP_ROOT_KEY,
    STEP_SUBNET,
    STEP_CERTIFICATE,
    STEP_TIP,
    STEP_BLOCKS,
    STEP_COUNT
} Step;

static Step step_of(ProblemKind kind) {
    switch (kind) {
    case PROBLEM_BAD_DELEGATION_SIGNATURE:
    case PROBLEM_BAD_DELEGATION:
    case PROBLEM_NESTED_DELEGATION:
    case PROBLEM_NO_CANISTER_RANGES:
    case PROBLEM_CANISTER_OUT_OF_RANGE:
        return STEP_SUBNET;
    case PROBLEM_NO_CERTIFICATE:
    case PROBLEM_MALFORMED_CERTIFICATE:
    case PROBLEM_BAD_SIGNATURE:
    case PROBLEM_WRONG_LEDGER:
        return STEP_CERTIFICATE;
    case PROBLEM_MALFORMED_TREE:
    case PROBLEM_TREE_NOT_CERTIFIED:
    case PROBLEM_NO_TIP_HASH:
    case PROBLEM_OLDER_TIP_OFF_CHAIN:
        return STEP_TIP;
    default:
        return STEP_BLOCKS;
    }
}

/* A step with no detail was not checked, unless a later one is the first to fail. */
static void write_steps(Document *page, const char *const details[STEP_COUNT],
                        const Problems *problems) {
    static const char *const names[] = {"Root key", "Subnet", "Certificate", "Tip", "Blocks"};
    Step failing = problems->count ? step_of(problems->items[0].kind) : STEP_COUNT;
    bool is_known_to_hold = failing == STEP_TIP ||
                            (problems->count && problems->items[0].kind == PROBLEM_BAD_SIGNATURE);
    TAGS("<ol class=\"steps\">\n");
    for (Step step = 0; step < STEP_COUNT; step++) {
        bool holds = step < failing && (details[step] || is_known_to_hold);
        Tone tone = step == failing ? TONE_BAD : holds ? TONE_GOOD : TONE_NEUTRAL;
        TAGS("<li class=\"%s\"><h4>%s</h4>", tone_class(tone), names[step]);
        html_badge(page, tone,
                   step == failing         ? "fails"
                   : !holds                ? "not checked"
                   : step == STEP_ROOT_KEY ? "trusted"
                                           : "holds");
        ELEMENT("p", "", "%s",
                step == failing          ? problem_kind_name(problems->items[0].kind)
                : holds && details[step] ? details[step]
                                         : "");
        TAGS("</li>\n");
    }
    TAGS("</ol>\n");
}

static void describe_certificate(Document *page, const Certificate *certificate, const Tip *tip,
                                 const char *details[STEP_COUNT]) {
    Arena *arena = &page->scratch;
    if (!page->report->settings.uncertified)
        details[STEP_ROOT_KEY] =
            page->report->settings.root.is_mainnet ? "Mainnet's" : "Not mainnet's";
    if (!certificate)
        return;
    PrincipalText subnet = principal_text(&certificate->delegation.subnet);
    details[STEP_SUBNET] = certificate->delegated ? arena_printf(arena, "%s", subnet.text)
                                                  : "The root key signed directly";
    details[STEP_CERTIFICATE] = html_time(page, time_field(certificate->time));
    HashText hash = hash_text(tip ? &tip->hash : &certificate->root_hash);
    if (tip)
        details[STEP_TIP] =
            tip->is_empty ? "The ledger is empty" : arena_printf(arena, "%s", hash.text);
}

static void write_ledger(Document *page, const Ledger *ledger) {
    const Proof *proof = &ledger->proof;
    const History *history = &proof->history;
    const char *details[STEP_COUNT] = {0};
    PrincipalText name = principal_text(&ledger->canister);
    describe_certificate(page, proof->has_tip ? &proof->tip.certificate : NULL, &proof->tip,
                         details);
    details[STEP_BLOCKS] =
        !history->log_length ? "None"
                             : arena_printf(&page->scratch, "%" PRIu64 " to %" PRIu64 "%s",
                                            history->first_proven, history->log_length - 1,
                                            proof->verified ? ", unbroken to the tip" : " link up");
    ELEMENT("h3", "", "%s%sledger %s",
            ledger->archive.info.symbol ? ledger->archive.info.symbol : "",
            ledger->archive.info.symbol ? ", " : "",
            ledger->has_canister ? name.text : "of unknown id");
    write_steps(page, details, &proof->problems);
    html_problems(page, &proof->problems, &proof->warnings);
}

void html_proof(Document *page) {
    const Report *report = page->report;
    const CertificateCheck *check = report->certificate;
    const SettlementLog *log = &report->log;
    if (!report->ledgers.count && !check)
        return;
    TAGS("<section id=\"proof\"><h2>Chain of proof</h2>\n");
    FOR_EACH (ledger, report->ledgers)
        write_ledger(page, ledger);
    if (check) {
        const char *details[STEP_COUNT] = {0};
        describe_certificate(page, check->valid ? &check->certificate : NULL,
                             check->has_tip ? &check->tip : NULL, details);
        write_steps(page, details, &check->problems);
        html_problems(page, &check->problems, &check->warnings);
    }
    if (log->path) {
        HashText head = hash_text(&log->end.head);
        ELEMENT("h3", "", "Settlement log %s", log->path);
        if (!log->problems.count)
            TAGS("<p>Records: %" PRIu64 ". Head hash: <code>%s</code></p>\n", log->end.count,
                 head.text);
        html_problems(page, &log->problems, &log->warnings);
    }
    TAGS("</section>\n");
}
