/* A card for each call that a person has to look at: the call beside its lookalike, and the
 * commands that would settle it. */
#include "audit/describe.h"
#include "audit/match/action.h"
#include "decoders/value/shell.h"
#include "reports/html/page.h"

#include <inttypes.h>

enum {
    MOST_CARDS = 1000
};

static const char *nat_text(Document *page, NatField field, const LedgerInfo *info) {
    return HAS(field)    ? html_amount(page, (SignedNat){.magnitude = field.value}, info)
           : field.state ? "unreadable"
                         : "";
}

static const char *exact_time(Document *page, TimeField time) {
    TimeText text = time_text_exact(time.value);
    return HAS(time)    ? arena_printf(&page->scratch, "%s", text.text)
           : time.state ? "unreadable"
                        : "";
}

/* In the order of the DIFFERS bits. */
static void describe_fields(Document *page, const Transaction *tx, const char *operation,
                            const LedgerInfo *info, const char **out) {
    Buffer memo = {0};
    if (HAS(tx->memo))
        describe_memo(&memo, tx->memo.value);
    for (Party party = 0; party < PARTY_COUNT; party++)
        *out++ = html_account(page, &tx->party[party]);
    *out++ = operation;
    *out++ = nat_text(page, tx->amount, info);
    *out++ = exact_time(page, tx->stamp);
    *out++ = nat_text(page, tx->fee, info);
    *out++ = arena_adopt(&page->scratch, &memo);
    *out++ = exact_time(page, tx->expires_at);
    *out = nat_text(page, tx->expected_allowance, info);
}

static void write_fields(Document *page, const Judgement *judgement) {
    static const char *const names[] = {
        "From",  "To",  "Spender", "Operation", "Amount",
        "Stamp", "Fee", "Memo",    "Expires",   "Expected allowance"};
    const Transaction *call =
        judgement->search ? &judgement->search->expected : &judgement->intent->call.asked;
    const LedgerInfo *info = judgement->ledger ? &judgement->ledger->archive.info : NULL;
    const Suspect *suspect = judgement->verdict.suspect;
    const char *asked[COUNT_OF(names)];
    const char *logged[COUNT_OF(names)];
    if (!call->operation)
        return;
    describe_fields(page, call, operation_name(call->operation), info, asked);
    describe_fields(page, suspect ? suspect->tx : call, suspect ? suspect->type_name : "", info,
                    logged);
    TAGS("<table class=\"pair\"><thead><tr><th>Field<th>The call");
    if (suspect)
        TAGS("<th>Block %" PRIu64, suspect->block);
    TAGS("</thead>\n");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        bool differs = suspect && suspect->differing >> i & 1;
        if (!*asked[i] && !*logged[i] && !differs)
            continue;
        TAGS("<tr%s><th scope=\"row\">%s%s</th>", differs ? " class=\"differs\"" : "", names[i],
             differs ? " <b>differs</b>" : "");
        ELEMENT("td", "", "%s", *asked[i] ? asked[i] : "none");
        if (suspect)
            ELEMENT("td", "", "%s", *logged[i] ? logged[i] : "none");
    }
    TAGS("</table>\n");
}

static void write_command(Document *page, const Judgement *judgement, const char *condition,
                          const char *decision, const char *reason) {
    Buffer *command = &page->html.pending;
    TAGS("<p>%s:</p><pre><code>", condition);
    buffer_printf(command, "%s", page->report->provenance.settle_command);
    shell_append_option(command, "--intent", judgement->intent->id);
    buffer_printf(command, " %s", decision);
    shell_append_option(command, "--reason", reason);
    markup_text(&page->html, "%s", "");
    TAGS("</code></pre>\n");
}

static void write_commands(Document *page, const Judgement *judgement) {
    Arena *arena = &page->scratch;
    const Verdict *verdict = &judgement->verdict;
    const Search *search = judgement->search;
    uint64_t block = verdict->suspect ? verdict->suspect->block
                     : search && judgement->doubt && search->repeats.count
                         ? search->repeats.items[0]
                         : NO_BLOCK;
    if (!page->report->provenance.settle_command || report_failed_verification(page->report))
        return;
    bool is_open = status_is_ambiguous(verdict->status) && !judgement->settlement &&
                   fate_by_answers(judgement->intent) == FATE_UNKNOWN;
    if (block != NO_BLOCK && is_open)
        write_command(page, judgement, "If that block is this call",
                      arena_printf(arena, "--outcome succeeded --block %" PRIu64, block),
                      arena_printf(arena, "block %" PRIu64 " is this call", block));
    if (block != NO_BLOCK) {
        write_command(page, judgement, "If that block is another payment",
                      arena_printf(arena, "--not-original %" PRIu64, block),
                      arena_printf(arena, "block %" PRIu64 " is another payment", block));
    } else if (is_open && verdict->status == STATUS_UNREADABLE) {
        write_command(page, judgement, "If you find that it executed, with its result filled in",
                      judgement->intent->call.asked.operation ? "--outcome succeeded --block BLOCK"
                                                              : "--outcome succeeded --result JSON",
                      "say how you know");
        write_command(page, judgement, "If you find that it did not", "--outcome failed",
                      "say how you know");
    }
}

static void write_card(Document *page, const Judgement *judgement) {
    const Verdict *verdict = &judgement->verdict;
    TAGS("<article class=\"card\"><h3>");
    ELEMENT("span", "", "%s ", judgement->intent->id);
    html_badge(page, status_tone(verdict->status), status_name(verdict->status));
    TAGS("<small> %s</small></h3>", action_name(judgement->action));
    ELEMENT("p", " class=\"why\"", "%s.", verdict->reason);
    ELEMENT("p", " class=\"next\"", "%s", judgement->advice);
    write_fields(page, judgement);
    write_commands(page, judgement);
    TAGS("</article>\n");
}

void html_open_calls(Document *page) {
    size_t count = 0;
    TAGS("<section id=\"open\"><h2>Open calls</h2>\n");
    for (Action action = ACTION_ASK; action <= ACTION_WAIT; action++) {
        FOR_EACH (judgement, page->report->judgements) {
            /* An archive that fails leaves every call open for the one reason given above. */
            bool has_own_reason =
                judgement->verdict.rule != 4 || !judgement->ledger->proof.history.defect;
            arena_clear(&page->scratch);
            if (judgement->action == action && has_own_reason && count++ < MOST_CARDS)
                write_card(page, judgement);
        }
    }
    if (count > MOST_CARDS)
        TAGS("<p class=\"aside\">The other %zu are in the table below.</p>\n", count - MOST_CARDS);
    if (ledgers_have_problems(&page->report->ledgers))
        TAGS("<p class=\"aside\">Every call that was not found stays open until its archive "
             "verifies.</p>\n");
    else if (!count)
        TAGS("<p class=\"aside\">None.</p>\n");
    TAGS("</section>\n");
}
