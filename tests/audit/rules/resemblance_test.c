/* Rules a to g, each just inside and just outside its range. */
#include "audit/rules/resemblance.h"
#include "tests/support/harness.h"
#include "tests/support/notation.h"

#define T BASE_TIME

enum {
    PAYER = 10,
    PAYEE,
    STRANGER
};

/* What is so of the call and its journal. With none, its amounts are shown right. */
enum {
    AMOUNTS_UNPROVEN = 1 << 0,
    UNIQUE_MEMOS = 1 << 1,
    MEMOS_RIGHT = 1 << 2,
    COMPLETE = 1 << 3,
    OWNS_MEMO = 1 << 4,
    NO_STAMP = 1 << 5,
    NO_MEMO = 1 << 6,
    NO_TIME = 1 << 7,
    KEYED = 1 << 8,
    HEARD_OF_SUCCESS = 1 << 9,
};

/* How a block or another intent departs from the call. Zeroed, it has the call's parties, amount
 * and time, and neither memo nor stamp. */
typedef struct {
    uint64_t payer;
    uint64_t payee;
    uint64_t amount;
    uint64_t time;
    uint64_t stamp;
    const char *memo;
    bool is_undated;
    bool is_approval;
    bool is_burn;
    bool has_key;
} Other;

static Outline outline_for(Other other) {
    uint64_t payer = other.payer ? other.payer : PAYER;
    uint64_t payee = other.payee ? other.payee : PAYEE;
    uint64_t time = other.time ? other.time : T;
    return (Outline){
        .payer = payer,
        .payee = payee,
        .pair = pair_of(payer, payee),
        .parties = pair_of(payer, payee),
        .is_approval = other.is_approval,
        .is_burn = other.is_burn,
        .has_key = other.has_key,
        .amount = nat_of(other.amount ? other.amount : 1000),
        .memo.bytes = bytes_of_text(other.memo ? other.memo : ""),
        .time = other.is_undated ? (TimeField){0} : time_field(time),
        .stamp = other.stamp ? time_field(other.stamp) : (TimeField){0},
    };
}

/* It pays 1000 at T under the memo "own", where the fee is 10. */
static OutlinedCall call_with(unsigned traits) {
    return (OutlinedCall){
        .outline = outline_for((Other){.stamp = traits & NO_STAMP ? 0 : T,
                                       .memo = traits & NO_MEMO ? "" : "own",
                                       .is_undated = traits & NO_TIME,
                                       .has_key = traits & KEYED}),
        .journal = {.amounts_are_right = !(traits & AMOUNTS_UNPROVEN),
                    .memos_are_right = traits & MEMOS_RIGHT,
                    .memos_are_unique = traits & UNIQUE_MEMOS,
                    .is_complete = traits & COMPLETE},
        .owns_memo = traits & OWNS_MEMO,
        .fee = nat_of(10),
        .span = {T - 7 * DAY, UINT64_MAX},
        .flight = {T - 5 * MINUTE, T + 15 * MINUTE},
        .window = DAY,
    };
}

typedef struct {
    char answer; /* the rule's letter; 'y' for a plain yes; '-' for no */
    unsigned traits;
    Other other;
} Row;

typedef char Rule(unsigned traits, const OutlinedCall *call, const Outline *other);

static void expect_rows(Rule *rule, const Row *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        OutlinedCall call = call_with(rows[i].traits);
        Outline other = outline_for(rows[i].other);
        char answer = rule(rows[i].traits, &call, &other);
        cr_expect_eq(answer, rows[i].answer, "row %zu gives %c", i, answer);
    }
}

#define TABLE(name, rule, ...)                                                                     \
    Test(resembles, name) {                                                                        \
        const Row rows[] = {__VA_ARGS__};                                                          \
        expect_rows(rule, rows, COUNT_OF(rows));                                                   \
    }

static char of_block(unsigned traits, const OutlinedCall *call, const Outline *block) {
    (void)traits;
    return "-abcdefg"[block_resembles(call, block, &test_arena)];
}

static char of_intent(unsigned traits, const OutlinedCall *call, const Outline *intent) {
    (void)traits;
    return "-abcdefg"[intent_resembles(call, intent, &test_arena)];
}

static char ever(unsigned traits, const OutlinedCall *call, const Outline *block) {
    (void)traits;
    return "-y"[could_ever_resemble(&call->outline, block)];
}

static char block_repeats(unsigned traits, const OutlinedCall *call, const Outline *block) {
    return "-y"[block_may_repeat(call, traits & HEARD_OF_SUCCESS, block)];
}

static char intent_repeats(unsigned traits, const OutlinedCall *call, const Outline *intent) {
    (void)traits;
    return "-y"[intent_may_repeat(call, intent)];
}

/* clang-format off */
TABLE(a_the_pair_and_the_amount, of_block,
      {'a', 0, {.time = T - 7 * DAY}},
      {'-', 0, {.time = T - 7 * DAY - 1}},
      {'a', 0, {.time = T + 900 * DAY}},
      {'a', 0, {.is_undated = true}},
      {'a', 0, {.amount = 1030}},
      {'-', 0, {.amount = 1031}},
      {'a', 0, {.amount = 970}},
      {'-', 0, {.amount = 969}},
      {'-', 0, {.amount = 100000}},
      {'a', AMOUNTS_UNPROVEN, {.amount = 100000}},
      {'a', AMOUNTS_UNPROVEN, {.amount = 1}},
      {'-', AMOUNTS_UNPROVEN, {.amount = 100001, .time = T + HOUR}},
      {'-', 0, {.payer = STRANGER}},
      {'-', 0, {.payee = STRANGER}},
      {'-', 0, {.is_approval = true}})

TABLE(a_with_a_party_that_may_be_anybody, of_block,
      {'a', 0, {.payer = ANYBODY}},
      {'a', 0, {.payee = ANYBODY}},
      {'-', 0, {.payer = ANYBODY, .payee = STRANGER}},
      {'-', 0, {.payer = STRANGER, .payee = ANYBODY}})

TABLE(a_unless_a_unique_memo_rules_it_out, of_block,
      {'-', UNIQUE_MEMOS | MEMOS_RIGHT, {.memo = "other"}},
      {'a', UNIQUE_MEMOS, {.memo = "other"}},
      {'a', MEMOS_RIGHT, {.memo = "other"}},
      {'a', UNIQUE_MEMOS | MEMOS_RIGHT, {.memo = "own"}},
      {'a', UNIQUE_MEMOS | MEMOS_RIGHT, {.memo = ""}})

TABLE(b_the_payee_amount_and_memo, of_block,
      {'b', 0, {STRANGER, .memo = "own", .time = T - 7 * DAY}},
      {'-', 0, {STRANGER, .memo = "own", .time = T - 7 * DAY - 1}},
      {'-', 0, {STRANGER, .memo = "own", .payee = STRANGER}},
      {'-', 0, {STRANGER, .memo = "own", .amount = 1001}},
      {'-', 0, {STRANGER, .memo = "other"}},
      {'-', NO_MEMO, {STRANGER, .memo = ""}})

TABLE(c_the_payee_and_a_memo_of_its_own, of_block,
      {'c', OWNS_MEMO, {STRANGER, .memo = "own", .amount = 7, .time = T - 900 * DAY}},
      {'-', 0, {STRANGER, .memo = "own", .amount = 7}},
      {'-', OWNS_MEMO, {.payee = STRANGER, .memo = "own", .amount = 7}},
      {'-', OWNS_MEMO, {.memo = "other", .amount = 7}})

TABLE(d_the_pair_in_a_complete_journal, of_block,
      {'d', COMPLETE, {.amount = 7, .time = T - 5 * MINUTE}},
      {'-', COMPLETE, {.amount = 7, .time = T - 5 * MINUTE - 1}},
      {'d', COMPLETE, {.amount = 7, .time = T + 900 * DAY}},
      {'-', COMPLETE, {.amount = 7, .payee = STRANGER}},
      {'-', 0, {.amount = 7}})

TABLE(e_the_pair_and_nearly_the_amount, of_block,
      {'e', AMOUNTS_UNPROVEN, {.amount = 1050, .time = T - 7 * DAY}},
      {'-', AMOUNTS_UNPROVEN, {.amount = 1050, .time = T - 7 * DAY - 1}},
      {'-', AMOUNTS_UNPROVEN, {.amount = 1051, .time = T + HOUR}},
      {'e', AMOUNTS_UNPROVEN, {.amount = 950, .time = T + HOUR}},
      {'-', AMOUNTS_UNPROVEN, {.amount = 949, .time = T + HOUR}},
      {'-', AMOUNTS_UNPROVEN, {.amount = 1050, .payee = STRANGER}},
      {'-', 0, {.amount = 1050}})

TABLE(f_in_flight_until_amounts_are_shown_right, of_block,
      {'f', AMOUNTS_UNPROVEN, {.amount = 7, .time = T - 5 * MINUTE}},
      {'-', AMOUNTS_UNPROVEN, {.amount = 7, .time = T - 5 * MINUTE - 1}},
      {'f', AMOUNTS_UNPROVEN, {.amount = 7, .time = T + 15 * MINUTE}},
      {'-', AMOUNTS_UNPROVEN, {.amount = 7, .time = T + 15 * MINUTE + 1}},
      {'f', AMOUNTS_UNPROVEN, {.payee = STRANGER}},
      {'-', AMOUNTS_UNPROVEN, {.payee = STRANGER, .amount = 1001}},
      {'-', AMOUNTS_UNPROVEN, {.payer = STRANGER}})

TABLE(g_in_flight_without_a_stamp, of_block,
      {'g', NO_STAMP, {.amount = 7, .time = T - 5 * MINUTE}},
      {'-', NO_STAMP, {.amount = 7, .time = T - 5 * MINUTE - 1}},
      {'g', NO_STAMP, {.amount = 7, .time = T + 15 * MINUTE}},
      {'-', NO_STAMP, {.amount = 7, .time = T + 15 * MINUTE + 1}},
      {'g', NO_STAMP, {.payee = STRANGER, .is_burn = true}},
      {'-', NO_STAMP, {.payee = STRANGER}},
      {'-', NO_STAMP, {.payee = STRANGER, .is_burn = true, .amount = 1001}},
      {'-', NO_STAMP, {.payee = STRANGER, .is_burn = true, .payer = STRANGER}},
      {'-', 0, {.payee = STRANGER, .is_burn = true}})

TABLE(an_intent_by_a_unless_known_apart_and_by_c_even_so, of_intent,
      {'a', 0, {.stamp = T + HOUR, .memo = "other"}},
      {'-', 0, {.amount = 1031}},
      {'-', 0, {.is_approval = true}},
      {'-', 0, {.stamp = T, .memo = "other"}},
      {'a', 0, {.stamp = T, .memo = ""}},
      {'a', NO_STAMP, {.memo = "other"}},
      {'-', KEYED, {.has_key = true, .memo = "own"}},
      {'a', KEYED, {.has_key = false}},
      {'a', 0, {.has_key = true}},
      {'a', KEYED | UNIQUE_MEMOS, {.has_key = true, .memo = "own"}},
      {'-', KEYED | UNIQUE_MEMOS, {.has_key = true, .memo = "other"}},
      {'c', KEYED | OWNS_MEMO, {.has_key = true, .memo = "own"}})

TABLE(a_named_block_at_any_time, ever,
      {'y', 0, {.amount = 7, .time = T - 900 * DAY}},
      {'-', 0, {.is_approval = true}},
      {'y', 0, {STRANGER, .memo = "own", .amount = 7}},
      {'-', 0, {STRANGER, .memo = "other"}},
      {'y', 0, {.payee = STRANGER}},
      {'-', 0, {.payee = STRANGER, .memo = "own", .amount = 7}})

TABLE(a_block_beside_a_call_that_executed, block_repeats,
      {'y', 0, {.time = T - 2 * MINUTE}},
      {'-', 0, {.time = T - 2 * MINUTE - 1}},
      {'y', 0, {.time = T + DAY}},
      {'-', 0, {.time = T + DAY + 1}},
      {'-', 0, {.amount = 1001}},
      {'-', 0, {.payee = STRANGER}},
      {'-', 0, {.is_approval = true}},
      {'-', 0, {.memo = "other"}},
      {'-', HEARD_OF_SUCCESS, {.time = T}},
      {'y', HEARD_OF_SUCCESS, {.stamp = T, .memo = "other", .time = T + 9 * DAY}},
      {'-', NO_STAMP, {.time = T}})

TABLE(a_later_intent_beside_a_call_that_executed, intent_repeats,
      {'y', 0, {.time = T + 7 * DAY}},
      {'-', 0, {.time = T + 7 * DAY + 1}},
      {'y', 0, {.memo = "other", .time = T + DAY}},
      {'-', 0, {.memo = "other", .time = T + DAY + 1}},
      {'-', 0, {.amount = 1001}},
      {'-', KEYED, {.has_key = true}},
      {'y', NO_STAMP | NO_TIME, {.time = T + 900 * DAY}},
      {'y', OWNS_MEMO, {.memo = "own", .time = T + 900 * DAY}},
      {'-', OWNS_MEMO, {.time = T + 900 * DAY}},
      {'-', 0, {.memo = "own", .time = T + 900 * DAY}})
/* clang-format on */

Test(resemblance, only_two_withdrawals_are_apart_by_their_memos) {
    for (unsigned which = 0; which < 4; which++) {
        OutlinedCall call = {
            .outline = {.memo.bytes = BYTES("here"), .has_destination = which & 1}};
        Outline other = {.memo.bytes = BYTES("there"), .has_destination = which & 2};
        cr_expect_eq(are_known_apart(&call, &other), which == 3);
    }
}

Test(resemblance, anothers_block_could_be_the_call_if_both_mint_for_one_payee) {
    for (unsigned which = 0; which < 8; which++) {
        Outline call = {.payer = 2, .payee = 3, .pair = 4, .is_mint = which & 1};
        Outline block = {.payer = 5, .payee = which & 4 ? 3 : 6, .pair = 7, .is_mint = which & 2};
        cr_expect_eq(could_ever_resemble(&call, &block), which == 7);
    }
}
