/* An office that pays its customers from one wallet, and keeps a table with a slip in it. It knows
 * what became of each payment. Times are seconds after $T. */
#pragma once

#include "tests/simulation/model_ledger.h"

enum {
    LEDGER_FEE = 10,
    TOKEN_DECIMALS = 4,
    ONE_TOKEN = 10000,
    FIXED_SERVICE_FEE = 2500,
    ANSWER_TIME = 30, /* after which the office gives up on a call */
    SEND_LIFETIME = 600,
};

typedef enum {
    COLUMNS_EXACT,
    AMOUNT_WITH_FIXED_FEE,
    AMOUNT_WITH_PERCENTAGE,
    AMOUNT_WITH_LEDGER_FEE,
    AMOUNT_IN_WRONG_UNIT,
    MEMO_READ_AS_TEXT,
    MEMO_READ_AS_HEX,
    TIMES_IN_WRONG_ZONE,
    ROWS_OF_ANOTHER_TOKEN,
    UNSENT_WITH_ATTEMPTS,
    UNSENT_WITHOUT_ATTEMPTS,
    UNSENT_IN_UNREAD_COLUMN,
    COLUMN_SLIP_COUNT,
} ColumnSlip;

typedef enum {
    NEVER_BY_HAND,
    BY_HAND_SAME_AMOUNT,
    BY_HAND_LESS_THE_FEE,
    BY_HAND_FROM_SUBACCOUNT,
    BY_HAND_FROM_OTHER_WALLET,
    BY_HAND_UNDER_OTHER_MEMO,
    HAND_SLIP_COUNT,
} HandSlip;

typedef enum {
    FATE_CONFIRMED,
    FATE_UNHEARD, /* it executes, but the office times out */
    FATE_DROPPED,
    FATE_REFUSED,
    FATE_UNSENT,
} Fate;

typedef struct {
    Fate fate;
    int customer;
    size_t amount;      /* as sent */
    size_t service_fee; /* what the table adds to that */
    size_t reference;   /* the number in its memo, or 0 */
    size_t sent_at;
    size_t block; /* of its own call, or 0 */
    bool is_in_other_token;
    bool is_made; /* by its call or by hand, before the export or after it */
} Payout;

/* A transfer that reaches a ledger. */
typedef struct {
    size_t payout;
    ModelAccount payer;
    size_t amount;
    size_t reference;
    size_t at;
    bool is_by_hand;
    size_t block; /* in the export, or 0 */
} Transfer;

/* What varies between offices with the same slips. */
typedef struct {
    enum {
        MEMO_NONE,
        MEMO_BIG_ENDIAN,
        MEMO_LITTLE_ENDIAN,
        MEMO_ICP_NUMBER,
    } memo_form;
    bool declares_unique_memos;
    bool counts_attempts;
    bool exports_at_once;    /* while calls are still on their way */
    bool keeps_whole_tokens; /* read as base units; otherwise the reverse */
    bool has_telling_column; /* an unread one names the token, or is called status */
    bool slips_in_every_row; /* of a percentage or another token */
    size_t percentage;
    size_t one_by_hand_in; /* so many failed payments */
    int64_t zone;          /* seconds east of UTC */
} Customs;

/* Zeroed but for the first five, and for the ledger's dialect. */
typedef struct {
    uint64_t seed;
    ColumnSlip column_slip;
    HandSlip hand_slip;
    bool has_stamps;
    bool lists_confirmed; /* otherwise the table has only the failures */
    ModelLedger ledger;
    ModelLedger other_ledger;
    Customs customs;
    LIST(Payout) payouts; /* a row's id is its index here */
    LIST(Transfer) transfers;
    size_t exported_at;
} Office;

/* Pays for five days, and lets every call run to its end. */
void office_live(Office *office, size_t payout_count);
size_t office_exported_blocks(const Office *office);
bool office_lists(const Office *office, const Payout *payout);
/* As it was sent, or would have been. */
Request office_call(const Office *office, const Payout *payout);
void office_free(Office *office);
