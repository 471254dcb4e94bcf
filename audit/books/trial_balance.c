#include "audit/books/trial_balance.h"

#include "audit/tables/claim_lines.h"

/* The accounts that a line names, as the ledger's blocks have them. */
static PartySet named_by(const BalanceClaim *claim) {
    Parties parties = {0};
    if (claim->name)
        parties_add_name(&parties, claim->name);
    return party_set_of(&parties, &claim->ledger->rules);
}

void trial_balance_expect(Company *company, const BalanceClaims *claims) {
    PartySet *outside = &company->outsiders.accounts;
    FOR_EACH (claim, *claims) {
        if (claim->ledger != company->ledger)
            continue;
        PartySet named = named_by(claim);
        if (HAS(claim->account))
            row_set_obtain(&named.accounts, &claim->account.value);
        party_set_add_others(outside, &named, &company->accounts);
        party_set_clear(&named);
    }
}

/* NULL unless the line covers exactly one of the company's accounts. An owner counts as several. */
static const Account *only_account(const Company *company, const ClaimLines *lines,
                                   const BalanceClaim *claim, size_t *count) {
    const Account *accounts = company->accounts.accounts.rows;
    const Principal *owners = company->accounts.owners.rows;
    const Account *found = NULL;
    *count = 0;
    for (size_t i = 0; i < company->accounts.accounts.count; i++) {
        if (claim_line_for(lines, &accounts[i]) == claim) {
            found = &accounts[i];
            ++*count;
        }
    }
    for (size_t i = 0; i < company->accounts.owners.count; i++)
        if (!claim->name ||
            register_owner_of(lines->names, &(Account){.owner = owners[i]}) == claim->name)
            *count += 2;
    return *count == 1 ? found : NULL;
}

void trial_balance_assume(Company *company) {
    ClaimLines lines = claim_lines_of(company->opening, company->ledger);
    FOR_EACH (claim, *company->opening) {
        if (claim->ledger != company->ledger || claim->scope > CLAIM_OF_TOKEN ||
            claim->balance.is_negative)
            continue;
        size_t count = 1;
        const Account *account = HAS(claim->account) ? &claim->account.value
                                                     : only_account(company, &lines, claim, &count);
        if (account && party_set_has(&company->accounts, account))
            amount_add(
                &((Holding *)row_set_obtain(&company->replay.books->holdings, account))->balance,
                claim->balance.magnitude, 1);
        else if (count > 1 && !nat_equal(claim->balance.magnitude, nat_of(0)))
            company->undivided_opening = claim;
    }
}

/* What the ledger has for one line. */
typedef struct {
    Amount sum;
    bool has_ours;
    bool has_foreign_funds;
} LineTotal;

/* A rounded figure may be out by half a unit of its last decimal. */
static bool agrees(const Company *company, SignedNat stated, SignedNat actual) {
    return !stated.is_negative && !actual.is_negative &&
           rounding_hides(&company->rounding, stated, actual, 1);
}

static bool names_ours(const Company *company, const BalanceClaim *claim) {
    PartySet named = named_by(claim);
    PartySet others = party_set_of(&(Parties){0}, &company->ledger->rules);
    party_set_add_others(&others, &named, &company->accounts);
    return claim->scope == CLAIM_OF_TOKEN || party_set_is_empty(&others) ||
           others.accounts.count < named.accounts.count || others.owners.count < named.owners.count;
}

static void compare_line(const Company *company, const BalanceClaim *claim, const LineTotal *total,
                         Figure figure, Differences *differences) {
    bool is_ours = !total->has_foreign_funds &&
                   (total->has_ours || (!HAS(claim->account) && names_ours(company, claim)));
    Difference difference = {company->ledger,
                             figure,
                             is_ours ? DIFFERENCE_AMOUNT : DIFFERENCE_FOREIGN,
                             claim->account.value,
                             claim->balance,
                             amount_value(&total->sum, lasting()),
                             .lacks_actual = !is_ours && company->assumes_opening,
                             .scope = claim->scope,
                             .name = claim->name};
    /* Of an account that is not the company's, only "empty" is nothing to raise. */
    if (difference.lacks_actual || total->has_foreign_funds ||
        !agrees(company, claim->balance, difference.actual))
        LIST_PUSH(*differences, difference);
}

static LineTotal *add_up_lines(Company *company, const BalanceClaims *claims, Figure figure) {
    ClaimLines lines = claim_lines_of(claims, company->ledger);
    LineTotal *totals = allocate(claims->count + 1, sizeof *totals);
    RowSet *sets[] = {&company->rows, &company->outsiders.rows};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        bool are_ours = sets[i] == &company->rows;
        for (size_t j = 0; j < sets[i]->count; j++) {
            RollRow *row = (RollRow *)sets[i]->rows + j;
            const BalanceClaim *claim = claim_line_for(&lines, &row->account);
            if (!claim || (!are_ours && (claim == lines.of_token ||
                                         party_set_has(&company->accounts, &row->account))))
                continue;
            LineTotal *total = &totals[claim - claims->items];
            row->listed[figure == FIGURE_CLOSING] = claim;
            amount_add_signed(&total->sum, amount_value(&row->figures[figure], lasting()), 1);
            total->has_ours |= are_ours;
            total->has_foreign_funds |= !are_ours && !amount_is_zero(&row->figures[figure]);
        }
    }
    return totals;
}

/* Books that go by token lack a token, and not each of its accounts. */
static bool lacks_token(const BalanceClaims *claims, const Ledger *ledger) {
    bool goes_by_token = false;
    FOR_EACH (claim, *claims) {
        if (claim->ledger == ledger && claim->scope <= CLAIM_OF_TOKEN)
            return false;
        goes_by_token |= claim->scope == CLAIM_OF_TOKEN;
    }
    return goes_by_token;
}

static void add_unlisted(const Company *company, Difference difference, const Amount *balance,
                         Differences *differences) {
    difference.actual = amount_value(balance, lasting());
    if (!agrees(company, difference.expected, difference.actual))
        LIST_PUSH(*differences, difference);
}

static void compare_unlisted(const Company *company, const BalanceClaims *claims, Figure figure,
                             Differences *differences) {
    bool is_whole = lacks_token(claims, company->ledger);
    Difference difference = {company->ledger, figure, DIFFERENCE_UNLISTED,
                             .scope = is_whole ? CLAIM_OF_TOKEN : CLAIM_OF_ACCOUNT};
    Amount all = {0};
    for (size_t i = 0; i < company->rows.count; i++) {
        const RollRow *row = &company_rows(company)[i];
        if (is_whole) {
            amount_add_signed(&all, amount_value(&row->figures[figure], lasting()), 1);
        } else if (!row->listed[figure == FIGURE_CLOSING]) {
            difference.account = row->account;
            add_unlisted(company, difference, &row->figures[figure], differences);
        }
    }
    if (is_whole)
        add_unlisted(company, difference, &all, differences);
}

void trial_balance_compare(Company *company, const BalanceClaims *claims, Figure figure,
                           Differences *differences) {
    if (!claims->skipped.path)
        return;
    FOR_EACH (claim, *claims)
        if (claim->ledger == company->ledger && HAS(claim->account) &&
            party_set_has(&company->accounts, &claim->account.value))
            row_set_obtain(&company->rows, &claim->account.value);
    LineTotal *totals = add_up_lines(company, claims, figure);
    FOR_EACH (claim, *claims)
        if (claim->ledger == company->ledger && claim->scope <= CLAIM_OF_TOKEN)
            compare_line(company, claim, &totals[claim - claims->items], figure, differences);
    compare_unlisted(company, claims, figure, differences);
    release(totals);
}
