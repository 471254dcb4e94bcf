#include "audit/payments/steps.h"
#include "decoders/value/text.h"
#include "reports/json/sections.h"
#include "reports/views/parts.h"
#include "reports/views/view.h"

/* How many payments, and how much of each token. Approvals move no money, so they are not summed.
 */
typedef struct {
    size_t count;
    Amount *sums; /* by ledger */
} Pile;

enum {
    PILE_PAID_TWICE = ACTION_RESEND + 1,
    PILE_COUNT
};

static void pile_up(Pile *pile, const Ledgers *ledgers, const Ledger *ledger, NatField amount) {
    pile->count++;
    if (ledger && HAS(amount))
        amount_add(&pile->sums[ledger - ledgers->items], amount.value, 1);
}

/* The attempt whose action is the payment's. */
static const Judgement *deciding_attempt(Judgement *first) {
    const Judgement *deciding = first;
    FOR_ATTEMPTS (attempt, first)
        if (deciding->action != ACTION_RESEND &&
            (attempt->action == ACTION_RESEND || attempt->action < deciding->action))
            deciding = attempt;
    return deciding;
}

static Pile *sort_payments(const ReconcileResult *result) {
    const Ledgers *ledgers = &result->base.ledgers;
    Pile *piles = allocate(PILE_COUNT, sizeof *piles);
    for (size_t i = 0; i < PILE_COUNT; i++)
        piles[i].sums = allocate(ledgers->count, sizeof(Amount));
    FOR_EACH (first, result->calls.judgements) {
        if (first->first_attempt != first)
            continue;
        const Judgement *attempt = deciding_attempt(first);
        const Transaction *call = &attempt->intent->call.asked;
        pile_up(&piles[attempt->action], ledgers, attempt->ledger,
                transaction_is_approval(call) ? (NatField){0} : call->amount);
    }
    FOR_EACH (finding, result->base.findings)
        if (HAS(finding->overpaid) && !finding->resolved)
            pile_up(&piles[PILE_PAID_TWICE], ledgers, ledgers_find(ledgers, finding->ledger),
                    finding->overpaid);
    return piles;
}

/* In the order in which they matter. */
static const struct {
    size_t pile;
    const char *title;
    Tone tone;
    const char *phrase;
    const char *meaning;
    const char *link;
} tiles[PILE_COUNT] = {
    {ACTION_RESEND, "Send again", TONE_NEUTRAL, "to send again", "Did not execute, and never will.",
     "calls?Action=resend"},
    {PILE_PAID_TWICE, "Paid twice", TONE_BAD, "paid twice", "Overpaid by this much.", "findings"},
    {ACTION_WAIT, "Waiting", TONE_WAIT, "waiting", "A later export can decide.",
     "calls?Action=wait"},
    {ACTION_ASK, "To decide", TONE_BAD, "to decide", "A person must decide.", "calls?Action=ask"},
    {ACTION_DONE, "Done", TONE_GOOD, "done", "Executed. Never send again.", "calls?Action=done"},
};

static const char *conclude(const Result *base) {
    const ReconcileResult *result = (const ReconcileResult *)base;
    const Pile *piles = sort_payments(result);
    size_t payments = 0;
    size_t findings = findings_unresolved(&result->base.findings);
    Buffer text = {0};
    for (size_t i = 0; i < PILE_COUNT; i++) {
        size_t count = piles[tiles[i].pile].count;
        payments += tiles[i].pile == PILE_PAID_TWICE ? 0 : count;
        if (count)
            buffer_printf(&text, "%s %zu %s", text.size ? "," : ":", count, tiles[i].phrase);
    }
    if (findings)
        buffer_printf(&text, "; %zu open finding%s", findings, plural(findings));
    return lasting_printf("%zu payment%s%s.", payments, plural(payments), buffer_text(&text));
}

static void present_tiles(const ReconcileResult *result, Presenter *out) {
    static const TableColumn columns[] = {
        {.title = ""}, {NULL, "", ROLE_NUMBER}, {NULL, "", ROLE_NUMBER}, {.title = ""}, {0}};
    const Ledgers *ledgers = &result->base.ledgers;
    const Pile *piles = sort_payments(result);
    Cell cells[PILE_COUNT][COUNT_OF(columns)];
    for (size_t i = 0; i < PILE_COUNT; i++) {
        const Pile *pile = &piles[tiles[i].pile];
        Buffer money = {0};
        for (size_t at = 0; at < ledgers->count; at++)
            if (!amount_is_zero(&pile->sums[at]))
                buffer_printf(&money, "%s%s", money.size ? " + " : "",
                              in_words(cell_amount(amount_value(&pile->sums[at], lasting()),
                                                   &ledgers->items[at].archive.info)));
        cells[i][0] = cell_state(tiles[i].title, pile->count ? tiles[i].tone : TONE_NONE);
        cells[i][1] = cell_number(pile->count);
        cells[i][2] = cell_text(buffer_text(&money));
        cells[i][3] = cell_text(pile->count ? tiles[i].meaning : NULL);
        cells[i][4] = cell_text(pile->count ? tiles[i].link : NULL);
    }
    out->table(out, &(Table){COLUMNS(columns), PILE_COUNT, .rows = cells, .layout = LAYOUT_TILES});
}

static void present_summary(const ReconcileResult *result, Presenter *out) {
    const Summary *summary = &result->calls.summary;
    size_t count = result->calls.judgements.count;
    size_t succeeded = 0;
    FOR_EACH (judgement, result->calls.judgements)
        succeeded +=
            status_is_ambiguous(judgement->verdict.status) && judgement->fate == FATE_EXECUTED;
    SAY(out, NULL, "%zu call%s: %zu found, %zu absent, %zu ambiguous%s", count, plural(count),
        summary->found, summary->absent, summary->ambiguous,
        result->base.log.path ? lasting_printf(", %zu settled as succeeded, %zu as failed",
                                               succeeded, summary->settled - succeeded)
                              : "");
    if (summary->need_profile)
        WARN(out, NULL, TONE_WAIT,
             "%zu call%s open only because no --profile or --window says how this ledger behaves. "
             "If it is a dfinity, cycles or motoko ledger, give that as --profile; otherwise give "
             "its --window.",
             summary->need_profile, summary->need_profile == 1 ? " stays" : "s stay");
    Buffer ignored = {0};
    FOR_EACH (name, result->calls.journal.ignored)
        buffer_printf(&ignored, "%s\"%s\"", ignored.size ? ", " : "", *name);
    if (ignored.size)
        SAY(out, NULL, "Ignored in the journal: %s.", buffer_text(&ignored));
}

static Table sheet(const Result *result) {
    return calls_table(&((const ReconcileResult *)result)->calls.judgements);
}

static void present(const Result *base, Presenter *out) {
    const ReconcileResult *result = (const ReconcileResult *)base;
    Table calls = sheet(base);
    if (result_failed_verification(base))
        SECTION(out, "As far as can be said");
    present_tiles(result, out);
    present_summary(result, out);
    present_findings(out, &result->base.findings);
    present_open_calls(result, out);
    SECTION(out, "All calls");
    out->table(out, &calls);
}

static void check(const Result *base, Checklist *list) {
    const ReconcileResult *result = (const ReconcileResult *)base;
    FOR_EACH (judgement, result->calls.judgements) {
        const Verdict *verdict = &judgement->verdict;
        const char *status = status_name(verdict->status);
        Check *added = check_add(
            list, "intents", judgement->intent->id,
            !status_is_ambiguous(verdict->status) || judgement_is_settled(judgement), status,
            lasting_printf("%s, action %s: %s. %s", status, action_name(judgement->action),
                           verdict->reason, judgement->advice));
        added->is_row = true;
    }
    check_findings(list, &result->base.findings);
}

const View reconcile_view = {&reconcile_command,
                             conclude,
                             "Send nothing again on this evidence.",
                             present,
                             sheet,
                             check,
                             .json = json_intents_section};
