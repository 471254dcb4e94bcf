#include "reports/html/page.h"

#include "audit/describe.h"

#include <inttypes.h>

const char *tone_class(Tone tone) {
    static const char *const classes[] = {"good", "neutral", "wait", "bad"};
    return classes[tone];
}

Tone status_tone(Status status) {
    static const Tone tones[] = {[STATUS_UNREADABLE] = TONE_BAD,
                                 [STATUS_NOT_YET] = TONE_WAIT,
                                 [STATUS_FOUND] = TONE_GOOD,
                                 [STATUS_ABSENT] = TONE_NEUTRAL};
    return tones[status];
}

void html_badge(Document *page, Tone tone, const char *word) {
    TAGS("<span class=\"badge %s\">%s</span>", tone_class(tone), word);
}

const char *html_amount(Document *page, SignedNat amount, const LedgerInfo *info) {
    Buffer text = {0};
    describe_signed(&text, amount, info, true);
    return arena_adopt(&page->scratch, &text);
}

const char *html_account(Document *page, const AccountField *account) {
    if (!HAS(*account))
        return account->state ? "unreadable" : "";
    AccountText name = account_text(&account->value);
    return arena_text(&page->scratch, bytes_of_text(name.text));
}

const char *html_time(Document *page, TimeField time) {
    TimeText text = time_text(time.value);
    return HAS(time) ? arena_text(&page->scratch, bytes_of_text(text.text)) : "";
}

static void write_problem_list(Document *page, const Problems *problems, Tone tone,
                               const char *word) {
    FOR_EACH (problem, *problems) {
        TAGS("<p class=\"problem\">");
        html_badge(page, tone, word);
        ELEMENT("span", "", "%s", problem->message);
        TAGS("</p>\n");
    }
    if (problems->total > problems->count)
        TAGS("<p class=\"aside\">And %" PRIu64 " more of these kinds.</p>\n",
             problems->total - problems->count);
}

void html_problems(Document *page, const Problems *problems, const Problems *warnings) {
    if (problems)
        write_problem_list(page, problems, TONE_BAD, "problem");
    write_problem_list(page, warnings, TONE_WAIT, "warning");
}
