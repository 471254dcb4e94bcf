#include "audit/model/system_memo.h"

#include "decoders/cbor/cbor.h"
#include "decoders/value/text.h"

enum {
    CBOR_ARRAY_OF_1 = 0x81,
    CBOR_ARRAY_OF_2 = 0x82,
    CBOR_NULL = 0xf6,
    TRANSACTION_BYTES = 32,
    /* The cycles ledger's marks are one byte, repeated. */
    MARK_BYTES = 32,
    MARK_CREATION_REFUND = 0xfd,
    MARK_CREATION = 0xfe,
    MARK_REFUND = 0xff,
    VARIANT_TOKEN_WITHDRAWAL = 2,
};

/* A minter's memo is [variant, [fields]]. Each letter is a field, which take_field explains. One in
 * lower case may be null or left out. */
static const struct {
    Operation operation;
    unsigned variant;
    const char *fields;
    MemoKind kind;
} shapes[] = {
    {OPERATION_MINT, 0, "Xnn", MEMO_DEPOSIT},  {OPERATION_MINT, 0, "EHn", MEMO_DEPOSIT},
    {OPERATION_MINT, 1, "Rh", MEMO_REFUND},    {OPERATION_MINT, 1, "", MEMO_CHECK_FEES},
    {OPERATION_MINT, 2, "R", MEMO_REFUND},     {OPERATION_MINT, 2, "nsR", MEMO_REFUND},
    {OPERATION_MINT, 3, "R", MEMO_REFUND},     {OPERATION_BURN, 0, "Bns", MEMO_WITHDRAWAL},
    {OPERATION_BURN, 0, "E", MEMO_WITHDRAWAL}, {OPERATION_BURN, 1, "Nn", MEMO_CONSOLIDATION},
    {OPERATION_BURN, 1, "TAE", MEMO_GAS},      {OPERATION_BURN, 2, "gE", MEMO_WITHDRAWAL},
};

static bool take_bytes(const Node *field, size_t size, Bytes *out) {
    bool fits = field->kind == NODE_BLOB && field->bytes.size == size;
    *out = fits ? field->bytes : (Bytes){0};
    return fits;
}

static bool take_field(uint8_t letter, const Node *field, SystemMemo *memo) {
    bool is_number = field->kind == NODE_NAT;
    switch (letter) {
    case 'x':
        return take_bytes(field, TRANSACTION_BYTES, &memo->bitcoin_transaction);
    case 'h':
        return take_bytes(field, TRANSACTION_BYTES, &memo->ethereum_transaction);
    case 'e':
        return take_bytes(field, ETHEREUM_ADDRESS_BYTES, &memo->ethereum_address);
    case 'b':
        memo->bitcoin_address = field->kind == NODE_TEXT ? field->bytes : (Bytes){0};
        return memo->bitcoin_address.size;
    case 't': /* the token's symbol */
        return field->kind == NODE_TEXT;
    case 'r':
        memo->refunded_burn = time_field(is_number ? field->nat.small : 0);
        return is_number && nat_is_small(field->nat);
    case 's': /* the status of the address check, where 0 is accepted */
        memo->failed_its_check = !is_number || !nat_equal(field->nat, nat_of(0));
        return true;
    case 'g':
        memo->names_gas_burn = true;
        memo->gas_burn = is_number ? field->nat.small : 0;
        return is_number;
    case 'a':
        memo->token_amount = is_number ? nat_hash(field->nat) : 0;
        return is_number;
    default:
        return is_number;
    }
}

static bool take_fields(const char *letters, const Node *field, SystemMemo *memo) {
    for (; *letters; letters++, field = field ? field->next : NULL) {
        uint8_t letter = to_lower((uint8_t)*letters);
        bool is_given = field && field->kind != NODE_NULL;
        if (is_given ? !take_field(letter, field, memo) : letter != (uint8_t)*letters)
            return false;
    }
    return !field;
}

static SystemMemo of_minter(Operation operation, const Node *root) {
    const Node *variant = node_item(root, 0);
    const Node *fields = node_item(root, 1);
    if (!node_is(variant, NODE_NAT) || !node_is(fields, NODE_ARRAY))
        return (SystemMemo){0};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        SystemMemo memo = {.kind = shapes[i].kind};
        if (shapes[i].operation == operation &&
            nat_equal(variant->nat, nat_of(shapes[i].variant)) &&
            take_fields(shapes[i].fields, fields->first, &memo))
            return memo;
    }
    return (SystemMemo){0};
}

static SystemMemo of_cycles_withdrawal(const Node *target) {
    if (!node_is(target, NODE_BLOB) || target->bytes.size > PRINCIPAL_MAX_BYTES)
        return (SystemMemo){0};
    return (SystemMemo){MEMO_WITHDRAWAL, .is_of_cycles = true, .canister = target->bytes};
}

static bool has_mark(const Transaction *tx, uint8_t mark) {
    Bytes memo = tx->memo.value;
    return memo.size == MARK_BYTES && memo.data[0] == mark &&
           memcmp(memo.data, memo.data + 1, MARK_BYTES - 1) == 0;
}

bool has_creation_memo(const Transaction *tx) {
    return tx->operation == OPERATION_BURN && has_mark(tx, MARK_CREATION);
}

/* Anybody can deposit under a refund's memo, but that block names a fee. */
static bool is_cycles_refund(const Transaction *tx, uint8_t mark) {
    return tx->operation == OPERATION_MINT && has_mark(tx, mark) &&
           nat_equal(tx->fee.value, nat_of(0));
}

static bool lies_within(Bytes part, Bytes whole) {
    return !part.size || (uintptr_t)part.data - (uintptr_t)whole.data < whole.size;
}

/* A string in chunks, which no minter writes, is put together in the parser's own memory. */
static bool borrows_from(const SystemMemo *memo, Bytes bytes) {
    return lies_within(memo->bitcoin_address, bytes) &&
           lies_within(memo->ethereum_address, bytes) &&
           lies_within(memo->bitcoin_transaction, bytes) &&
           lies_within(memo->ethereum_transaction, bytes) && lies_within(memo->canister, bytes);
}

static SystemMemo of_cbor(Operation operation, Bytes bytes) {
    Arena scratch = {0};
    SystemMemo memo = {0};
    Node *root = NULL;
    Error is_not;
    if (cbor_parse(bytes, &scratch, &root, &is_not))
        memo = root->count == 2 ? of_minter(operation, root) : of_cycles_withdrawal(root->first);
    arena_free(&scratch);
    return borrows_from(&memo, bytes) ? memo : (SystemMemo){0};
}

SystemMemo system_memo_by_shape(const Transaction *tx) {
    Bytes bytes = tx->memo.value;
    bool burns = tx->operation == OPERATION_BURN;
    if (!bytes.size || bytes.size > LONGEST_SYSTEM_MEMO ||
        !(burns || tx->operation == OPERATION_MINT))
        return (SystemMemo){0};
    if (has_creation_memo(tx))
        return (SystemMemo){MEMO_CREATION, .is_of_cycles = true};
    if (is_cycles_refund(tx, MARK_REFUND))
        return (SystemMemo){MEMO_REFUND, .is_of_cycles = true};
    if (is_cycles_refund(tx, MARK_CREATION_REFUND))
        return (SystemMemo){MEMO_CREATION_REFUND, .is_of_cycles = true};
    if (bytes.data[0] == CBOR_ARRAY_OF_2 || (burns && bytes.data[0] == CBOR_ARRAY_OF_1))
        return of_cbor(tx->operation, bytes);
    return (SystemMemo){0};
}

static bool is_minters(const Rules *rules, const AccountField *account) {
    return HAS(*account) && HAS(rules->minting_account) && !account->value.is_opaque &&
           principal_equal(&account->value.owner, &rules->minting_account.value.owner);
}

SystemMemo system_memo_of(const Rules *rules, const Transaction *tx) {
    SystemMemo memo = system_memo_by_shape(tx);
    bool is_by_minter =
        rules->profile->has_minting_account &&
        (tx->operation == OPERATION_MINT || is_minters(rules, &tx->party[PARTY_SPENDER]) ||
         is_minters(rules, &tx->party[PARTY_FROM]));
    return (memo.is_of_cycles ? rules->profile->holds_cycles : is_by_minter) ? memo
                                                                             : (SystemMemo){0};
}

static void write_minters_memo(Buffer *out, const SystemMemo *memo, Arena *arena) {
    cbor_write_array_head(out, 2);
    cbor_write_unsigned(out, memo->names_gas_burn ? VARIANT_TOKEN_WITHDRAWAL : 0);
    if (memo->bitcoin_address.size) {
        cbor_write_array_head(out, 3);
        cbor_write_text(out, arena_text(arena, memo->bitcoin_address));
        buffer_append_byte(out, CBOR_NULL);
        buffer_append_byte(out, CBOR_NULL);
        return;
    }
    cbor_write_array_head(out, memo->names_gas_burn ? 2 : 1);
    if (memo->names_gas_burn)
        buffer_append_byte(out, CBOR_NULL);
    cbor_write_bytes(out, memo->ethereum_address);
}

Bytes system_memo_write(const SystemMemo *memo, Arena *arena) {
    Buffer out = {0};
    if (memo->kind == MEMO_CREATION)
        return bytes_of(memset(arena_alloc(arena, MARK_BYTES), MARK_CREATION, MARK_BYTES),
                        MARK_BYTES);
    if (memo->is_of_cycles) {
        cbor_write_array_head(&out, 1);
        cbor_write_bytes(&out, memo->canister);
    } else {
        write_minters_memo(&out, memo, arena);
    }
    Bytes written = arena_copy(arena, buffer_bytes(&out));
    buffer_free(&out);
    return written;
}

const char *memo_kind_name(MemoKind kind) {
    static const char *const names[] = {NULL,           "deposit",  "withdrawal",      "gas",
                                        "refund",       "creation", "creation_refund", "check_fees",
                                        "consolidation"};
    return names[kind];
}

static void add_part(MemoParts *parts, const char *name, const char *text) {
    parts->items[parts->count++] = (MemoPart){name, text};
}

/* Explorers show it in the reverse of the order in which Bitcoin, and so the minter, keeps it. */
static const char *bitcoin_transaction_text(Bytes id, Arena *arena) {
    uint8_t reversed[TRANSACTION_BYTES];
    for (size_t i = 0; i < sizeof reversed; i++)
        reversed[i] = id.data[sizeof reversed - 1 - i];
    return hex_text(bytes_of(reversed, sizeof reversed), arena);
}

MemoParts system_memo_parts(const SystemMemo *memo, Arena *arena) {
    MemoParts parts = {0};
    Principal canister;
    if (memo->bitcoin_address.size)
        add_part(&parts, "address", arena_text(arena, memo->bitcoin_address));
    else if (memo->ethereum_address.size)
        add_part(&parts, "address",
                 arena_printf(arena, "0x%s", hex_text(memo->ethereum_address, arena)));
    else if (memo->is_of_cycles && memo->kind == MEMO_WITHDRAWAL &&
             principal_from_bytes(memo->canister, &canister))
        add_part(&parts, "canister", arena_printf(arena, "%s", principal_text(&canister).text));
    if (memo->bitcoin_transaction.size)
        add_part(&parts, "transaction", bitcoin_transaction_text(memo->bitcoin_transaction, arena));
    else if (memo->ethereum_transaction.size)
        add_part(&parts, "transaction",
                 arena_printf(arena, "0x%s", hex_text(memo->ethereum_transaction, arena)));
    if (HAS(memo->refunded_burn))
        add_part(&parts, "burn", arena_printf(arena, "%" PRIu64, memo->refunded_burn.value));
    return parts;
}

const char *system_memo_text(const SystemMemo *memo, Arena *arena) {
    MemoParts parts = system_memo_parts(memo, arena);
    const char *text = memo_kind_name(memo->kind);
    for (size_t i = 0; i < parts.count; i++)
        text = arena_printf(arena, "%s, %s %s", text, parts.items[i].name, parts.items[i].text);
    return text;
}
