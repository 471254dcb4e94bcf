#include "audit/tables/skipped.h"

#include "decoders/value/text.h"

bool ignored_tokens_check(const Paths *tokens, const Ledgers *ledgers, Error *error) {
    FOR_EACH (token, *tokens) {
        Principal canister;
        if (ledgers_name(ledgers, text_trim(bytes_of_text(*token)), &canister, error) &&
            ledgers_find(ledgers, &canister))
            return FAIL(error, "--ignore-token %s: its archive was given; leave out one of the two",
                        *token);
    }
    return true;
}

bool skipped_ignores(const Skipped *skipped, Bytes token) {
    FOR_EACH (ignored, skipped->tokens_to_ignore)
        if (text_equal_ignoring_case(token, text_trim(bytes_of_text(*ignored))))
            return true;
    return false;
}

void skip_row(Skipped *skipped, uint64_t line, const char *reason) {
    LIST_PUSH(skipped->unchecked, (UncheckedRow){skipped->path, line, reason});
}

static const char *no_archive_of(Bytes token) {
    Buffer reason = {0};
    buffer_printf(&reason, "no archive of %.*s was given; correct the name, or add the archive or",
                  QUOTED(token));
    shell_append_option(&reason, "--ignore-token", lasting_printf("%.*s", QUOTED(token)));
    return arena_adopt(lasting(), &reason);
}

void skip_token(Skipped *skipped, uint64_t line, Bytes token) {
    skipped->other_rows++;
    if (skipped_ignores(skipped, token))
        skipped->ignored_rows++;
    else
        skip_row(skipped, line, no_archive_of(token));
    FOR_EACH (known, skipped->other_tokens)
        if (bytes_are(token, *known))
            return;
    if (skipped->other_tokens.count < LIMIT_LISTED_PER_KIND)
        LIST_PUSH(skipped->other_tokens, lasting_printf("%.*s", QUOTED(token)));
}

void skip_column(Skipped *skipped, Bytes name) {
    if (dict_get(&skipped->columns_by_name, name) != DICT_MISSING)
        return;
    const char *kept = arena_text(lasting(), name);
    dict_put(&skipped->columns_by_name, bytes_of(kept, name.size), 0);
    LIST_PUSH(skipped->columns, kept);
}

static int compare_lines(const void *a, const void *b) {
    return compare_u64(((const UncheckedRow *)a)->line, ((const UncheckedRow *)b)->line);
}

void skipped_gather(Skipped *all, Skipped *file) {
    if (file->unmatched.is_of_a_log)
        all->unmatched = file->unmatched;
    all->totals += file->totals;
    all->ignored_rows += file->ignored_rows;
    LIST_SORT(file->unchecked, compare_lines);
    LIST_APPEND(all->unchecked, file->unchecked);
    FOR_EACH (name, file->columns)
        skip_column(all, bytes_of_text(*name));
    LIST_APPEND(all->readings, file->readings);
}
