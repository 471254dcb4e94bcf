#include "audit/describe.h"
#include "reports/text/sections.h"

#include <inttypes.h>

typedef struct {
    TextWriter *text;
    const Books *books;
    const LedgerInfo *info;
    Arena scratch;
} BooksWriter;

static const char *tokens(BooksWriter *writer, SignedNat value) {
    Buffer text = {0};
    describe_signed(&text, value, writer->info, true);
    return arena_adopt(&writer->scratch, &text);
}

static const char *total(BooksWriter *writer, const Amount *amount) {
    arena_clear(&writer->scratch);
    return tokens(writer, amount_value(amount, &writer->scratch));
}

static void write_mismatches(BooksWriter *writer) {
    const Books *books = writer->books;
    text_heading(writer->text, "%s: %zu of %zu claims differ",
                 books->mismatches.count ? "DIFFERENCES" : "As expected", books->mismatches.count,
                 books->compared);
    FOR_EACH (mismatch, books->mismatches) {
        AccountText name = account_text(&mismatch->account.value);
        arena_clear(&writer->scratch);
        text_line(writer->text, "  ", "%s: claimed %s, but the log gives %s",
                  HAS(mismatch->account) ? name.text : "total supply",
                  tokens(writer, (SignedNat){.magnitude = mismatch->expected}),
                  tokens(writer, mismatch->actual));
    }
}

static void write_statement(BooksWriter *writer) {
    TextWriter *text = writer->text;
    const Statement *statement = &writer->books->statement;
    AccountText name = account_text(&statement->account);
    text_heading(text, "Statement of %s", name.text);
    text_line(text, "  ", "Opening balance: %s", tokens(writer, statement->opening));
    FOR_EACH (movement, statement->movements) {
        TimeText time = time_text(movement->time.value);
        AccountText other = account_text(&movement->counterparty.value);
        arena_clear(&writer->scratch);
        buffer_printf(&text->line, "%s, block %" PRIu64 ": %s %s, fee %s, balance %s",
                      HAS(movement->time) ? time.text : "no time", movement->block, movement->kind,
                      tokens(writer, movement->amount),
                      tokens(writer, (SignedNat){.magnitude = movement->fee}),
                      tokens(writer, movement->balance));
        text_line(text, "    ", "%s%s", HAS(movement->counterparty) ? ", with " : "",
                  HAS(movement->counterparty) ? other.text : "");
    }
    text_line(text, "  ", "Closing balance: %s", tokens(writer, statement->closing));
}

static void write_rows(BooksWriter *writer) {
    const Books *books = writer->books;
    if (!books->has_statement)
        text_heading(writer->text, "Balances (%zu)", books->holdings.count);
    for (size_t i = 0; !books->has_statement && i < books->holdings.count; i++) {
        AccountText name = account_text(&books_holdings(books)[i].account);
        text_line(writer->text, "  ", "%28s  %s", total(writer, &books_holdings(books)[i].balance),
                  name.text);
    }
    text_heading(writer->text, "Allowances (%zu)", books->allowances.count);
    for (size_t i = 0; i < books->allowances.count; i++) {
        const Allowance *allowance = &books_allowances(books)[i];
        AccountText from = account_text(&allowance->from);
        AccountText spender = account_text(&allowance->spender);
        TimeText expiry = time_text(allowance->expires_at.value);
        bool expires = HAS(allowance->expires_at);
        text_line(writer->text, "  ", "%s may spend %s of %s%s%s", spender.text,
                  total(writer, &allowance->amount), from.text, expires ? " until " : "",
                  expires ? expiry.text : "");
    }
}

void text_books_section(TextWriter *text, const Report *report) {
    const Books *books = report->books;
    BooksWriter writer = {text, books, .info = &report->ledgers.items[0].archive.info};
    TimeText time = time_text(books->as_of.value);
    text_heading(text, "Total supply after %" PRIu64 " block%s, as of %s: %s", books->blocks,
                 plural(books->blocks), time.text, total(&writer, &books->supply));
    if (!books->is_complete)
        text_line(text, "  ",
                  "INCOMPLETE: the effect of some blocks is not known; see the findings.");
    text_problems(text, "  Warning    ", &books->quirks);
    text_findings(text, &report->findings);
    if (books->has_expectations)
        write_mismatches(&writer);
    if (books->has_statement)
        write_statement(&writer);
    write_rows(&writer);
    text->line.failed |= writer.scratch.failed;
    arena_free(&writer.scratch);
}
