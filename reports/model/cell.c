/* One typed value in a report. Each format decides how a type is written; no view does. */
#include "reports/model/cell.h"

#include "audit/model/describe.h"
#include "decoders/value/text.h"

static CellKind kind_if(uint8_t field_state, CellKind kind) {
    if (field_state == FIELD_PRESENT)
        return kind;
    return field_state ? CELL_UNREADABLE : CELL_EMPTY;
}

Cell cell_text(const char *text) {
    return (Cell){text && *text ? CELL_TEXT : CELL_EMPTY, .text = text};
}

Cell cell_code(const char *text) {
    return (Cell){text ? CELL_CODE : CELL_EMPTY, .text = text};
}

Cell cell_state(const char *word, Tone tone) {
    return (Cell){word ? CELL_STATE : CELL_EMPTY, tone, .text = word};
}

Cell cell_number(uint64_t number) {
    return (Cell){number == NO_BLOCK ? CELL_EMPTY : CELL_NUMBER, .number = number};
}

Cell cell_block(const History *history, uint64_t id, Arena *arena) {
    const Hash *hash = hash_for_number(history, id);
    return hash ? cell_code(arena_printf(arena, "%s", hash_text(hash).text)) : cell_number(id);
}

Cell cell_time(TimeField time) {
    return (Cell){kind_if(time.state, CELL_TIME), .number = time.value};
}

Cell cell_stamp(TimeField time) {
    return (Cell){kind_if(time.state, CELL_STAMP), .number = time.value};
}

Cell cell_amount(SignedNat amount, const LedgerInfo *token) {
    return (Cell){CELL_AMOUNT, .token = token, .amount = amount};
}

Cell cell_nat(NatField amount, const LedgerInfo *token) {
    return (Cell){kind_if(amount.state, CELL_AMOUNT), .token = token,
                  .amount.magnitude = amount.value};
}

Cell cell_account(const AccountField *account) {
    return (Cell){kind_if(account->state, CELL_ACCOUNT), .account = account->value};
}

Cell cell_memo(BytesField memo) {
    return (Cell){kind_if(memo.state, CELL_MEMO), .memo = memo.value};
}

Cell cell_in_tokens(Cell amount) {
    bool is_known = amount.kind == CELL_AMOUNT && amount.token && amount.token->has_decimals;
    amount.kind = is_known && !amount.amount.is_negative ? CELL_TOKENS : CELL_EMPTY;
    return amount;
}

Cell cell_to_sum(Cell amount) {
    amount.kind = amount.kind == CELL_AMOUNT && amount.token && amount.token->has_decimals
                      ? CELL_SUMMAND
                      : CELL_EMPTY;
    return amount;
}

Cell cell_ledger(const Ledger *ledger, Arena *arena) {
    return cell_code(ledger->has_canister
                         ? arena_printf(arena, "%s", principal_text(&ledger->canister).text)
                         : NULL);
}

Cell cell_token(const Ledger *ledger) {
    return ledger->archive.info.symbol ? cell_text(ledger->archive.info.symbol)
                                       : cell_ledger(ledger, lasting());
}

const char *cell_for_sheets(Cell cell, Arena *arena) {
    Buffer text = {0};
    switch (cell.kind) {
    case CELL_EMPTY:
    case CELL_UNREADABLE:
    case CELL_SIGNATURE:
        return "";
    case CELL_TEXT:
    case CELL_STATE:
    case CELL_CODE:
    case CELL_COMMAND:
        return cell.text;
    case CELL_NUMBER:
        return arena_printf(arena, "%" PRIu64, cell.number);
    case CELL_TIME:
    case CELL_STAMP:
        return arena_printf(arena, "%s", time_text_exact(cell.number).text);
    case CELL_AMOUNT:
        return signed_text(cell.amount, arena);
    case CELL_TOKENS:
    case CELL_SUMMAND:
        buffer_printf(&text, "%s", cell.amount.is_negative ? "-" : "");
        nat_append_scaled(&text, cell.amount.magnitude, cell.token->decimals);
        return arena_adopt(arena, &text);
    case CELL_ACCOUNT:
        return arena_printf(arena, "%s", account_text(&cell.account).text);
    case CELL_MEMO:
        return cell.memo.size && text_is_displayable(cell.memo)
                   ? arena_text(arena, cell.memo)
                   : arena_printf(arena, "0x%s", hex_text(cell.memo, arena));
    case CELL_SHARE:
        return arena_printf(arena, "%.2f%%", 100 * cell.share);
    }
    return "";
}

/* The one way in which people are shown an amount: -1,234.5 TKA. */
static const char *amount_for_people(Cell cell, Arena *arena) {
    Buffer plain = {0};
    Buffer grouped = {0};
    describe_amount(&plain, cell.amount.magnitude, cell.token);
    const char *text = arena_adopt(arena, &plain);
    size_t whole = strspn(text, "0123456789");
    buffer_append(&grouped, cell.amount.is_negative ? BYTES("-") : BYTES(""));
    for (size_t i = 0; text[i]; i++) {
        if (i && i < whole && (whole - i) % 3 == 0)
            buffer_append_byte(&grouped, ',');
        buffer_append_byte(&grouped, (uint8_t)text[i]);
        if (cell.is_money && i == whole + 1 && text[whole] == '.' && !is_digit(text[i + 1]))
            buffer_append_byte(&grouped, '0'); /* 1.50, not 1.5 */
    }
    return arena_adopt(arena, &grouped);
}

const char *cell_for_people(Cell cell, Arena *arena) {
    if (cell.kind == CELL_TIME)
        return arena_printf(arena, "%s", time_text(cell.number).text);
    if (cell.kind == CELL_ACCOUNT && cell.name)
        return arena_printf(arena, "%s (%s)", cell.name, account_text(&cell.account).text);
    if (cell.kind == CELL_AMOUNT)
        return amount_for_people(cell, arena);
    return cell.kind == CELL_UNREADABLE ? "unreadable" : cell_for_sheets(cell, arena);
}
