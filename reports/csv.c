/* One table for each report. What is said of the report as a whole runs down its last column, so
 * that the file stays a plain table. */
#include "audit/describe.h"
#include "audit/match/action.h"
#include "decoders/value/hex.h"
#include "decoders/value/text.h"
#include "reports/basis.h"
#include "reports/checklist.h"
#include "reports/csv_writer.h"
#include "reports/format.h"

typedef struct {
    CsvWriter csv;
    const Report *report;
    Checklist checks;
    LIST(const char *) notes;
    size_t notes_per_row;
    size_t next_note;
    Arena arena;
} Sheet;

#define NOTE(sheet, ...) add_note(sheet, arena_printf(&(sheet)->arena, __VA_ARGS__))

static void add_note(Sheet *sheet, const char *note) {
    sheet->arena.failed |= !LIST_PUSH(sheet->notes, note);
}

/* `shown` is the group of checks that the table itself shows. */
static void collect_notes(Sheet *sheet, const char *shown) {
    Basis basis = {0};
    basis_make(sheet->report, &basis);
    FOR_EACH (check, sheet->checks)
        if (shown && strcmp(check->group, shown) != 0)
            NOTE(sheet, "%s: %s", check->name, check->detail);
    FOR_EACH (line, basis)
        NOTE(sheet, "%s: %s", line->name, line->value);
    FOR_EACH (sentence, sheet->report->assumptions)
        NOTE(sheet, "Assumed: %s", *sentence);
    sheet->arena.failed |= basis.arena.failed;
    basis_free(&basis);
}

static void end_row(Sheet *sheet) {
    for (size_t i = 0; i < sheet->notes_per_row && sheet->next_note < sheet->notes.count; i++)
        buffer_printf(&sheet->csv.cell, "%s%s", i ? " | " : "",
                      sheet->notes.items[sheet->next_note++]);
    csv_cell(&sheet->csv, "%s", "");
    csv_end_row(&sheet->csv);
}

static void start_table(Sheet *sheet, const char *header, size_t rows, const char *shown) {
    collect_notes(sheet, shown);
    sheet->notes_per_row = rows ? (sheet->notes.count + rows - 1) / rows : sheet->notes.count;
    fprintf(sheet->csv.stream, "\xef\xbb\xbf%s,report_notes\r\n", header);
    if (rows)
        return;
    for (const char *column = header; column; column = strchr(column + 1, ','))
        csv_cell(&sheet->csv, "%s", "");
    end_row(sheet);
}

static void account_cell(CsvWriter *csv, const AccountField *account) {
    AccountText name = account_text(&account->value);
    csv_cell(csv, "%s", HAS(*account) ? name.text : "");
}

static void time_cell(CsvWriter *csv, TimeField time) {
    TimeText text = time_text_exact(time.value);
    csv_cell(csv, "%s", HAS(time) ? text.text : "");
}

static void block_cell(CsvWriter *csv, uint64_t block) {
    if (block != NO_BLOCK)
        nat_append_decimal(&csv->cell, nat_of(block));
    csv_cell(csv, "%s", "");
}

static void amount_cell(CsvWriter *csv, SignedNat amount) {
    describe_signed(&csv->cell, amount, NULL, false);
    csv_cell(csv, "%s", "");
}

static void tokens_cells(CsvWriter *csv, NatField amount, const LedgerInfo *info) {
    if (HAS(amount) && info && info->has_decimals)
        nat_append_scaled(&csv->cell, amount.value, info->decimals);
    csv_cell(csv, "%s", "");
    csv_cell(csv, "%s", info && info->symbol ? info->symbol : "");
}

static void memo_cell(CsvWriter *csv, BytesField memo) {
    bool is_text = memo.value.size && text_is_displayable(memo.value);
    buffer_append(&csv->cell, is_text ? memo.value : HAS(memo) ? BYTES("0x") : BYTES(""));
    hex_append(&csv->cell, is_text ? BYTES("") : memo.value);
    csv_cell(csv, "%s", "");
}

static void write_intent(Sheet *sheet, const Judgement *judgement) {
    CsvWriter *csv = &sheet->csv;
    const Intent *intent = judgement->intent;
    const Transaction *call = &intent->call.asked;
    const Verdict *verdict = &judgement->verdict;
    PrincipalText ledger = principal_text(&intent->ledger);
    const char *const texts[] = {intent->id,
                                 status_name(verdict->status),
                                 action_name(judgement->action),
                                 verdict->closed_by,
                                 intent->recovers ? NULL : unit_name(judgement->unit),
                                 judgement->settlement ? ruling_name(judgement->settlement->ruling)
                                                       : NULL,
                                 judgement->settlement ? judgement->settlement->reason : NULL,
                                 intent->key,
                                 intent->recovers,
                                 intent->ledger.size ? ledger.text : NULL,
                                 intent->method_name};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        csv_cell(csv, "%s", texts[i] ? texts[i] : "");
    block_cell(csv, judgement_block(judgement));
    block_cell(csv, verdict->suspect ? verdict->suspect->block : NO_BLOCK);
    for (Party party = 0; party < PARTY_COUNT; party++)
        account_cell(csv, &call->party[party]);
    if (HAS(call->amount))
        nat_append_decimal(&csv->cell, call->amount.value);
    csv_cell(csv, "%s", "");
    tokens_cells(csv, call->amount, judgement->ledger ? &judgement->ledger->archive.info : NULL);
    memo_cell(csv, call->memo);
    if (HAS(call->stamp))
        nat_append_decimal(&csv->cell, nat_of(call->stamp.value));
    csv_cell(csv, "%s", "");
    time_cell(csv, call->stamp);
    time_cell(csv, verdict->open_until);
    csv_cell(csv, "%s", verdict->reason);
    csv_cell(csv, "%s", judgement->advice);
    end_row(sheet);
}

static void write_intents(Sheet *sheet) {
    start_table(sheet,
                "id,status,action,closed_by,unit,settlement,settlement_reason,key,recovers,ledger,"
                "method,block,lookalike_block,from,to,spender,amount,amount_tokens,symbol,memo,"
                "created_at_time,stamped,open_until,reason,advice",
                sheet->report->judgements.count, "intents");
    FOR_EACH (judgement, sheet->report->judgements)
        write_intent(sheet, judgement);
}

static void write_balances(Sheet *sheet, const Books *books) {
    Arena scratch = {0};
    start_table(sheet, "account,balance,balance_tokens,symbol", books->holdings.count, "");
    for (size_t i = 0; i < books->holdings.count; i++) {
        const Holding *holding = &books_holdings(books)[i];
        arena_clear(&scratch);
        SignedNat balance = amount_value(&holding->balance, &scratch);
        account_cell(&sheet->csv, &(AccountField){FIELD_PRESENT, holding->account});
        amount_cell(&sheet->csv, balance);
        tokens_cells(
            &sheet->csv,
            (NatField){balance.is_negative ? FIELD_ABSENT : FIELD_PRESENT, balance.magnitude},
            &sheet->report->ledgers.items[0].archive.info);
        end_row(sheet);
    }
    sheet->arena.failed |= scratch.failed;
    arena_free(&scratch);
}

/* Money out has a column of its own, since a leading minus would have to be marked as text. */
static void write_movement(Sheet *sheet, const Movement *movement) {
    CsvWriter *csv = &sheet->csv;
    SignedNat moved = {.magnitude = movement->amount.magnitude};
    csv_cell(csv, "%s", movement->kind);
    block_cell(csv, movement->block);
    time_cell(csv, movement->time);
    amount_cell(csv, movement->amount.is_negative ? (SignedNat){0} : moved);
    amount_cell(csv, movement->amount.is_negative ? moved : (SignedNat){0});
    amount_cell(csv, (SignedNat){.magnitude = movement->fee});
    amount_cell(csv, movement->balance);
    account_cell(csv, &movement->counterparty);
    memo_cell(csv, movement->memo);
    end_row(sheet);
}

static void write_statement(Sheet *sheet, const Statement *statement) {
    start_table(sheet, "kind,block,time,in,out,fee,balance,counterparty,memo",
                statement->movements.count + 2, "");
    write_movement(
        sheet,
        &(Movement){.block = NO_BLOCK, .kind = "opening_balance", .balance = statement->opening});
    FOR_EACH (movement, statement->movements)
        write_movement(sheet, movement);
    write_movement(
        sheet,
        &(Movement){.block = NO_BLOCK, .kind = "closing_balance", .balance = statement->closing});
}

static void write_checks(Sheet *sheet) {
    static const char *const states[] = {"passed", "failed", "skipped"};
    start_table(sheet, "group,name,result,kind,detail", sheet->checks.count, NULL);
    FOR_EACH (check, sheet->checks) {
        const char *const texts[] = {check->group, check->name, states[check->state], check->kind,
                                     check->detail};
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            csv_cell(&sheet->csv, "%s", texts[i]);
        end_row(sheet);
    }
}

bool write_csv_report(const Report *report, Destination destination, Error *error) {
    Sheet sheet = {.csv.stream = destination.stream, .report = report};
    bool ok = checklist_make(report, &sheet.checks, error);
    if (ok && report->reconciled)
        write_intents(&sheet);
    else if (ok && report->books && report->books->has_statement)
        write_statement(&sheet, &report->books->statement);
    else if (ok && report->books)
        write_balances(&sheet, report->books);
    else if (ok)
        write_checks(&sheet);
    ok = csv_finish(&sheet.csv, error) && ok && (!sheet.arena.failed || FAIL_MEMORY(error));
    checklist_free(&sheet.checks);
    free((void *)sheet.notes.items);
    arena_free(&sheet.arena);
    return ok;
}
