#include "reports/workpaper/workpaper.h"

enum {
    LEAD_CODE,
    LEAD_ACCOUNT,
    LEAD_ADDRESS,
    LEAD_BOOKS,
    LEAD_LEDGER,
    LEAD_DIFFERENCE,
    LEAD_REMARK,
    LEAD_COLUMNS
};

/* An account, or a line of the trial balance that covers none of the company's. */
typedef struct {
    const RollRow *row;        /* or NULL */
    const BalanceClaim *claim; /* or NULL */
    const AccountName *name;   /* or NULL */
    bool shares_claim;         /* with other accounts, so only their subtotal can be compared */
    bool shares_name;          /* so the name does not say which account it is */
} LeadLine;

typedef LIST(LeadLine) LeadLines;

typedef struct {
    Amount books;
    Amount ledger;
} LeadSum;

typedef struct {
    const Company *company;
    bool has_books;
    Cells cells;
    LeadSum total;
} Schedule;

static const char *code_of(const LeadLine *line) {
    return line->name && line->name->gl_code ? line->name->gl_code : "";
}

static const char *name_of(const LeadLine *line) {
    return line->name ? line->name->text : "";
}

static uint64_t shared_line(const LeadLine *line) {
    return line->shares_claim ? 1 + line->claim->line : 0;
}

/* What is empty comes last. */
static int compare_texts(const char *a, const char *b) {
    return *a && *b ? strcmp(a, b) : !*a - !*b;
}

/* Lines with one subtotal have one figure in the books, or else one code, or else one name. */
static int compare_groups(const LeadLine *a, const LeadLine *b) {
    if (a->shares_claim || b->shares_claim)
        return (shared_line(a) > shared_line(b)) - (shared_line(a) < shared_line(b));
    if (*code_of(a) || *code_of(b))
        return compare_texts(code_of(a), code_of(b));
    return compare_texts(name_of(a), name_of(b));
}

static int compare_lines(const void *first, const void *second) {
    const LeadLine *a = first;
    const LeadLine *b = second;
    int order = compare_groups(a, b);
    order = order ? order : compare_texts(code_of(a), code_of(b));
    order = order ? order : compare_texts(name_of(a), name_of(b));
    if (order || !a->row != !b->row)
        return order ? order : !a->row - !b->row;
    return a->row ? (a->row > b->row) - (a->row < b->row)
                  : (a->claim > b->claim) - (a->claim < b->claim);
}

/* An account that is empty, and not in the books, is left to the roll-forward. */
static LeadLines lines_of(const BooksResult *result, const Company *company) {
    const Register *names = &result->base.settings.mapping.names;
    const BalanceClaims *claims = &result->closing;
    size_t *covered = allocate(claims->count + 1, sizeof *covered);
    LeadLines lines = {0};
    for (size_t i = 0; i < company->rows.count; i++) {
        const RollRow *row = &company_rows(company)[i];
        const BalanceClaim *claim = row->listed[true];
        if (amount_is_zero(&row->figures[FIGURE_CLOSING]) && !(claim && HAS(claim->account)))
            continue;
        LIST_PUSH(lines, (LeadLine){row, claim, .name = register_name_of(names, &row->account)});
        if (claim)
            covered[claim - claims->items]++;
    }
    FOR_EACH (line, lines)
        line->shares_claim = line->claim && covered[line->claim - claims->items] > 1;
    FOR_EACH (claim, *claims)
        if (claim->ledger == company->ledger && !covered[claim - claims->items])
            LIST_PUSH(lines, (LeadLine){.claim = claim,
                                        .name = HAS(claim->account)
                                                    ? register_name_of(names, &claim->account.value)
                                                    : claim->name});
    release(covered);
    if (lines.count)
        qsort(lines.items, lines.count, sizeof *lines.items, compare_lines);
    for (size_t i = 1; i < lines.count; i++)
        if (lines.items[i].name && lines.items[i].name == lines.items[i - 1].name)
            lines.items[i].shares_name = lines.items[i - 1].shares_name = true;
    return lines;
}

static Cell *add_row(Schedule *schedule) {
    for (size_t i = 0; i < LEAD_COLUMNS; i++)
        LIST_PUSH(schedule->cells, (Cell){0});
    return schedule->cells.items + schedule->cells.count - LEAD_COLUMNS;
}

static Cell cell_of(const Schedule *schedule, SignedNat amount) {
    return cell_amount(amount, &schedule->company->ledger->archive.info);
}

/* An empty cell counts as 0. */
static void add_difference(const Schedule *schedule, Cell *row) {
    SignedNat gap = signed_difference(row[LEAD_BOOKS].amount, row[LEAD_LEDGER].amount, lasting());
    row[LEAD_DIFFERENCE] = cell_of(schedule, gap);
    row[LEAD_DIFFERENCE].derived = DERIVED_DIFFERENCE;
}

static void add_to_sums(Amount *group, Amount *total, SignedNat amount) {
    amount_add_signed(group, amount, 1);
    amount_add_signed(total, amount, 1);
}

static Cell cell_subject(const LeadLine *line) {
    if (!line->row && !HAS(line->claim->account))
        return cell_text(line->name ? line->name->text : "All accounts");
    return (Cell){CELL_ACCOUNT, .name = line->name ? line->name->text : NULL,
                  .account = line->row ? line->row->account : line->claim->account.value};
}

static void add_line(Schedule *schedule, const LeadLine *line, LeadSum *group) {
    Cell *row = add_row(schedule);
    SignedNat held =
        line->row ? amount_value(&line->row->figures[FIGURE_CLOSING], lasting()) : (SignedNat){0};
    row[LEAD_CODE] = cell_text(code_of(line));
    row[LEAD_ACCOUNT] = cell_subject(line);
    if (line->row && line->shares_name)
        row[LEAD_ADDRESS] = cell_code(lasting_printf("%s", account_text(&line->row->account).text));
    row[LEAD_LEDGER] = cell_of(schedule, held);
    add_to_sums(&group->ledger, &schedule->total.ledger, held);
    if (!schedule->has_books || line->shares_claim)
        return;
    row[LEAD_BOOKS] = cell_of(schedule, line->claim ? line->claim->balance : (SignedNat){0});
    add_to_sums(&group->books, &schedule->total.books, row[LEAD_BOOKS].amount);
    add_difference(schedule, row);
    if (!line->claim) {
        row[LEAD_REMARK] = cell_text("Not in the books");
    } else if (!line->row && HAS(line->claim->account)) {
        row[LEAD_LEDGER] = (Cell){0};
        row[LEAD_REMARK] = cell_text("Not one of the company's accounts");
    }
}

/* `claim` is the figure that the books have for all of these rows, or NULL if each has its own. */
static void add_sum(Schedule *schedule, const char *label, const LeadSum *sum, Derivation derived,
                    size_t rows, const BalanceClaim *claim) {
    Cell *row = add_row(schedule);
    row[LEAD_ACCOUNT] = cell_text(label);
    row[LEAD_LEDGER] = cell_of(schedule, amount_value(&sum->ledger, lasting()));
    row[LEAD_LEDGER].derived = derived;
    row[LEAD_LEDGER].summed_rows = (uint32_t)rows;
    if (!schedule->has_books)
        return;
    row[LEAD_BOOKS] = row[LEAD_LEDGER];
    row[LEAD_BOOKS].amount = claim ? claim->balance : amount_value(&sum->books, lasting());
    if (claim) {
        row[LEAD_BOOKS].derived = DERIVED_NOT;
        amount_add_signed(&schedule->total.books, claim->balance, 1);
    }
    add_difference(schedule, row);
}

static const char *group_in_words(const LeadLine *line) {
    if (line->shares_claim)
        return line->claim->name ? line->claim->name->text : "the accounts above";
    if (*code_of(line))
        return code_of(line);
    return line->name ? line->name->text : "accounts without a name";
}

static void add_groups(Schedule *schedule, const LeadLines *lines) {
    const BalanceClaim *shared = NULL;
    for (size_t start = 0, end = 0; start < lines->count; start = end) {
        const LeadLine *first = &lines->items[start];
        LeadSum group = {0};
        while (end < lines->count && !compare_groups(first, &lines->items[end]))
            add_line(schedule, &lines->items[end++], &group);
        shared = first->shares_claim ? first->claim : NULL;
        if (end - start == lines->count)
            break;
        if (end - start > 1)
            add_sum(schedule, lasting_printf("Subtotal of %s", group_in_words(first)), &group,
                    DERIVED_SUBTOTAL, end - start, shared);
        shared = NULL;
    }
    add_sum(schedule, "Total", &schedule->total, DERIVED_TOTAL, 0, shared);
}

static void present_schedule(const BooksResult *result, const Company *company, Presenter *out) {
    static const TableColumn columns[] = {
        {NULL, "GL code", ROLE_PLAIN},        {NULL, "Account", ROLE_PLAIN},
        {NULL, "Address", ROLE_PLAIN},        {NULL, "In the books", ROLE_NUMBER},
        {NULL, "On the ledger", ROLE_NUMBER}, {NULL, "Books less ledger", ROLE_NUMBER},
        {NULL, "Remark", ROLE_PLAIN}};
    const char *token = in_words(cell_token(company->ledger));
    Schedule schedule = {company, .has_books = result->closing.skipped.path != NULL};
    LeadLines lines = lines_of(result, company);
    SECTION(out, "Lead schedule: %s", token);
    if (!lines.count) {
        SAY(out, NULL, "The company holds none at the end of the period.");
        return;
    }
    SAY(out, NULL, "Closing balances in %s, on the ledger %s", token,
        schedule.has_books ? lasting_printf("and in %s.", result->closing.skipped.path)
                           : "alone. No trial balance was given to compare them with.");
    add_groups(&schedule, &lines);
    out->table(out,
               &(Table){COLUMNS(columns), schedule.cells.count / LEAD_COLUMNS,
                        .rows = schedule.cells.items,
                        .name = lasting_printf("lead-%td", company - result->companies.items + 1),
                        .tab = lasting_printf("Lead %s", token)});
}

void present_lead_schedules(const BooksResult *result, Presenter *out) {
    FOR_EACH (company, result->companies)
        present_schedule(result, company, out);
}
