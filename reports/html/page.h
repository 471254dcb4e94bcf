/* The HTML report: one file that fetches nothing, and is complete without its script. */
#pragma once

#include "audit/report.h"
#include "reports/markup.h"

typedef struct {
    Markup html;
    const Report *report;
    Arena scratch;
} Document;

/* Each state has a sign and a word as well as a colour. */
typedef enum {
    TONE_GOOD,
    TONE_NEUTRAL,
    TONE_WAIT,
    TONE_BAD
} Tone;

#define TAGS(...) markup_tags(&page->html, __VA_ARGS__)
/* An element that holds text. `attributes` starts with a space, or is empty. */
#define ELEMENT(name, attributes, ...)                                                             \
    (TAGS("<" name attributes ">"), markup_text(&page->html, __VA_ARGS__), TAGS("</" name ">"))

const char *tone_class(Tone tone);
Tone status_tone(Status status);
void html_badge(Document *page, Tone tone, const char *word);
/* These last until the page's scratch memory is cleared. */
const char *html_amount(Document *page, SignedNat amount, const LedgerInfo *info);
const char *html_account(Document *page, const AccountField *account);
const char *html_time(Document *page, TimeField time);
void html_problems(Document *page, const Problems *problems, const Problems *warnings);

void html_headline(Document *page);
void html_proof(Document *page);
void html_timeline(Document *page);
void html_findings(Document *page);
void html_open_calls(Document *page);
void html_intents(Document *page);
void html_books(Document *page);
