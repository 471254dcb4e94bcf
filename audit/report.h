/* The one result of a run, which every report format writes out. */
#pragma once

#include "audit/balances/books.h"
#include "audit/corpus/results.h"
#include "audit/diff/comparison.h"
#include "audit/findings/finding.h"
#include "audit/journal/journal.h"
#include "audit/provenance.h"
#include "audit/settlement/log.h"

typedef struct {
    size_t found;
    size_t absent;
    size_t ambiguous;
    size_t settled;
    size_t need_profile; /* ambiguous only for lack of a profile or window */
} Summary;

/* The result of checking one certificate alone. */
typedef struct {
    bool valid;
    Certificate certificate;
    bool has_tip; /* a hash tree was given too, and holds */
    Tip tip;
    Problems problems;
    Problems warnings;
} CertificateCheck;

typedef struct {
    const char *folder; /* NULL for any other command */
    bool written;
    uint64_t first_id;
    uint64_t count;
} Packed;

/* Zeroed before use. Each part after the ledgers is set by the commands that have it. */
typedef struct icrc3_report {
    Settings settings;
    Ledgers ledgers;
    LIST(const char *) assumptions;
    Provenance provenance;

    bool reconciled;
    Journal journal;
    Judgements judgements;
    Summary summary;
    Findings findings;
    SettlementLog log;
    bool is_settling;
    const SettlementRecord *settled; /* what settle has appended */

    CertificateCheck *certificate;
    Books *books;
    bool is_comparison;
    ExportComparison comparison;
    CorpusResults corpus;
    Packed packed;
    Block *shown;
    bool shown_is_proven;

    Arena arena;
} Report;

/* NULL if no intent has this id. */
Judgement *report_find_judgement(const Report *report, const char *id);
bool report_failed_verification(const Report *report);
bool report_needs_attention(const Report *report);
/* Whether two reports on one journal have the same verdicts, actions and findings. */
bool reports_agree(const Report *a, const Report *b);
void report_free(Report *report);
