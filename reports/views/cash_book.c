/* The cash book in the headline, in the lines under it, and among the checks. */
#include "reports/views/cash_book.h"

#include "decoders/value/text.h"
#include "reports/views/tables.h"

void add_cash_verdict(Buffer *text, const CashBook *book) {
    size_t unexplained = 0;
    FOR_EACH (token, book->tokens)
        unexplained += cash_token_is_unexplained(token);
    add_clause(text, cash_book_item_count(book), "item of the cash book differs from the ledger",
               "items of the cash book differ from the ledger");
    add_clause(text, book->wrong_balances.count, "balance in the cash book is wrong",
               "balances in the cash book are wrong");
    add_clause(text, unexplained, "token has an UNEXPLAINED difference",
               "tokens have an UNEXPLAINED difference");
}

/* A transfer to an account that was wrongly taken as ours would vanish from the books. */
static void add_our_accounts(Buffer *text, const CashBook *book) {
    Dict named = {0};
    FOR_EACH (token, book->tokens) {
        for (size_t i = 0; i < token->company->rows.count; i++) {
            const Account *account = &company_rows(token->company)[i].account;
            const AccountName *name = register_name_of(book->names, account);
            Bytes words =
                bytes_of_text(name ? name->text : lasting_printf("%s", account_text(account).text));
            if (dict_get(&named, words) != DICT_MISSING)
                continue;
            if (named.count < LIMIT_LISTED_PER_KIND)
                buffer_printf(text, "%s%s", named.count ? ", " : " Taken as ours: ", words.data);
            dict_put(&named, words, 0);
        }
    }
    if (named.count > LIMIT_LISTED_PER_KIND)
        buffer_printf(text, " and %zu more", named.count - LIMIT_LISTED_PER_KIND);
    buffer_printf(text, "%s", named.count ? "; between them, only fees were compared." : "");
    row_set_clear(&named);
}

void add_cash_limits(Buffer *text, const CashBook *book) {
    if (book->better_matched)
        buffer_printf(text, " With --fees %s, %zu rows would match rather than %zu.",
                      fees_name(book->better_fees), book->better_matched, book->matched);
    if (book->skipped.path && !book->row_count && !book->skipped.unchecked.count)
        buffer_printf(text, " The cash book has no row of these tokens in the period.");
    else if (book->outside_period)
        buffer_printf(text, " %zu row%s outside the period.", book->outside_period,
                      book->outside_period == 1 ? " is dated" : "s are dated");
    if (book->lacks_fees)
        buffer_printf(text, " Fees were not compared, since no column of them was read.");
    if (book->unread_terms && book->keeping.is_batched)
        buffer_printf(text, " Rows are sums, so their %s went uncompared.",
                      cash_terms_in_words(book->unread_terms, lasting()));
    else if (book->unread_terms)
        buffer_printf(text, " Block numbers were not compared, since the archive has none.");
    if (book->keeping.is_rounded)
        buffer_printf(text, " Figures were compared to %u decimal%s.", book->keeping.decimals,
                      plural(book->keeping.decimals));
    if (book->keeping.omits_internal)
        add_our_accounts(text, book);
}

static void present_reach(Presenter *out, const CashToken *token) {
    const Company *company = token->company;
    const char *side = company->after.is_covered ? "before" : "after";
    if (!cash_token_shows_cut_off(token))
        WARN(out, "Cut-off", TONE_WAIT,
             "the export of %s does not show all 7 days %s the period, so a row that belongs there "
             "is taken for one that never happened",
             in_words(cell_token(token->ledger)),
             company->before.is_covered || company->after.is_covered ? side : "before or after");
}

void present_cash_reading(Presenter *out, const CashBook *book) {
    unsigned compared = 0;
    if (!book->skipped.path)
        return;
    FOR_EACH (row, book->rows)
        compared |= row->terms;
    SAY(out, "Cash book", "%zu of %zu rows of %s matched%s%s", book->matched, book->row_count,
        book->skipped.path,
        book->outside_period
            ? lasting_printf("; %zu more are dated outside the period", book->outside_period)
            : "",
        book->voided ? lasting_printf("; --means skipped %zu", book->voided) : "");
    SAY(out, "Read as", "%s", cash_book_in_words(book));
    SAY(out, "Matched by", "%s", cash_terms_in_words(compared, lasting()));
    if (book->balances_checked)
        SAY(out, "Stated", "%zu balance%s in the cash book, of which %zu wrong",
            book->balances_checked, plural(book->balances_checked), book->wrong_balances.count);
    FOR_EACH (token, book->tokens)
        present_reach(out, token);
}

static void check_token(Checklist *list, const CashToken *token) {
    const LedgerInfo *unit = &token->ledger->archive.info;
    const char *symbol = in_words(cell_token(token->ledger));
    FOR_EACH (item, token->items)
        check_add(
            list, "cash_book",
            item->row
                ? lasting_printf("line %" PRIu64, item->row->line)
                : lasting_printf("%s %s", symbol, movement_in_words(item->movement, lasting())),
            false, item_kind_name(item->kind),
            lasting_printf("%s; the ledger less the book is %s", item_in_words(item, lasting()),
                           in_words(cell_amount(item->amount, unit))));
    if (cash_token_is_unexplained(token))
        check_add(
            list, "cash_book", symbol, false, "unexplained",
            lasting_printf("no item explains %s", in_words(cell_amount(token->unexplained, unit))));
}

void check_cash_book(Checklist *list, const CashBook *book) {
    FOR_EACH (token, book->tokens)
        check_token(list, token);
    FOR_EACH (wrong, book->wrong_balances) {
        const LedgerInfo *unit = &wrong->row->token->ledger->archive.info;
        check_add(list, "cash_book", lasting_printf("balance on line %" PRIu64, wrong->row->line),
                  false, "difference",
                  lasting_printf("%s: the book has %s, and should have %s",
                                 wrong_balance_in_words(wrong),
                                 in_words(cell_amount(wrong->stated, unit)),
                                 in_words(cell_amount(wrong->actual, unit))));
    }
}
