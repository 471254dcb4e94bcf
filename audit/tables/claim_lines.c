#include "audit/tables/claim_lines.h"

typedef struct {
    Account account;
    const BalanceClaim *claim;
} AccountLine;

typedef struct {
    const AccountName *name;
    const BalanceClaim *claim;
} NameLine;

ClaimLines claim_lines_of(const BalanceClaims *claims, const Ledger *ledger) {
    ClaimLines lines = {claims->names,
                        .by_account = {ACCOUNT_KEY_BYTES, .row_size = sizeof(AccountLine)},
                        .by_name = {offsetof(NameLine, claim), .row_size = sizeof(NameLine)}};
    FOR_EACH (claim, *claims) {
        if (claim->ledger != ledger)
            continue;
        if (claim->scope == CLAIM_OF_ACCOUNT)
            ((AccountLine *)row_set_obtain(&lines.by_account, &claim->account.value))->claim =
                claim;
        else if (claim->scope == CLAIM_OF_NAME)
            ((NameLine *)row_set_obtain(&lines.by_name, (const void *)&claim->name))->claim = claim;
        else if (claim->scope == CLAIM_OF_TOKEN)
            lines.of_token = claim;
    }
    return lines;
}

static const BalanceClaim *line_of_name(const ClaimLines *lines, const AccountName *name) {
    const NameLine *line = row_set_find(&lines->by_name, (const void *)&name);
    return line ? line->claim : NULL;
}

const BalanceClaim *claim_line_for(const ClaimLines *lines, const Account *account) {
    const AccountLine *own = row_set_find(&lines->by_account, account);
    if (own || !lines->by_name.count)
        return own ? own->claim : lines->of_token;
    const BalanceClaim *named = line_of_name(lines, register_name_of(lines->names, account));
    Account known = register_reveal(lines->names, account);
    return named ? named : line_of_name(lines, register_owner_of(lines->names, &known));
}
