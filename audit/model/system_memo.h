/* The memos that the minters and the cycles ledger write. docs/calls.md lists them. */
#pragma once

#include "audit/model/profile.h"

enum {
    ETHEREUM_ADDRESS_BYTES = 20,
    LONGEST_SYSTEM_MEMO = 128
};

typedef enum {
    MEMO_PLAIN,
    MEMO_DEPOSIT,
    MEMO_WITHDRAWAL,
    MEMO_GAS,
    MEMO_REFUND,
    MEMO_CREATION,
    MEMO_CREATION_REFUND,
    MEMO_CHECK_FEES,
    MEMO_CONSOLIDATION,
} MemoKind;

/* It borrows from the transaction. What it does not have is empty. */
typedef struct {
    MemoKind kind;
    bool is_of_cycles;
    bool failed_its_check; /* older minters burned first, and checked the address after */
    Bytes bitcoin_address;
    Bytes ethereum_address;
    Bytes bitcoin_transaction;
    Bytes ethereum_transaction;
    Bytes canister;
    TimeField refunded_burn;
    bool names_gas_burn;
    uint64_t gas_burn;     /* that a token's burn names */
    uint64_t token_amount; /* a hash of the amount whose withdrawal the gas is for */
} SystemMemo;

/* By its shape alone, which anybody can forge. */
SystemMemo system_memo_by_shape(const Transaction *tx);
/* Plain, unless the rules show that the minter or the cycles ledger wrote the block. */
SystemMemo system_memo_of(const Rules *rules, const Transaction *tx);
/* Every creation of a canister has one and the same. */
bool has_creation_memo(const Transaction *tx);

/* Writes the memo of a withdrawal or a creation, with all left out that its caller cannot know. */
Bytes system_memo_write(const SystemMemo *memo, Arena *arena);

typedef struct {
    const char *name;
    const char *text;
} MemoPart;

typedef struct {
    MemoPart items[3];
    size_t count;
} MemoParts;

const char *memo_kind_name(MemoKind kind);
/* Its address or canister, its transaction and the burn that it refunds, as people write them. */
MemoParts system_memo_parts(const SystemMemo *memo, Arena *arena);
/* "refund, burn 36"; NULL for a plain one. */
const char *system_memo_text(const SystemMemo *memo, Arena *arena);
