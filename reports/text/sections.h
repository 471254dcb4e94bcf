/* The parts of the text report. */
#pragma once

#include "reports/text/writer.h"

void text_ledgers_section(TextWriter *text, const Report *report);
void text_certificate_section(TextWriter *text, const Report *report);
void text_intents_section(TextWriter *text, const Report *report);
void text_block_section(TextWriter *text, const Report *report);
void text_packed_section(TextWriter *text, const Packed *packed);
void text_log_section(TextWriter *text, const Report *report);
void text_books_section(TextWriter *text, const Report *report);
void text_comparison_section(TextWriter *text, const ExportComparison *comparison);
void text_corpus_section(TextWriter *text, const CorpusResults *corpus);

void text_findings(TextWriter *text, const Findings *findings);
void text_problems(TextWriter *text, const char *label, const Problems *problems);
void text_settlement(TextWriter *text, const char *label, const SettlementRecord *record);
