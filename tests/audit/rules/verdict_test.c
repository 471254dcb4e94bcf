/* What a verdict says beside its status, from facts that are set by hand. */
#include "audit/rules/status.h"
#include "tests/audit/rules/given.h"

#define WINDOW (24 * HOUR + 2 * MINUTE)

static Call call;
static Rules rules;
static History history;
static Searched blocks;
static Case known;
static const Lookalike lookalike = {LIKENESS_NEAR_STAMP, .block = 4};

/* The standard call, which timed out, and is in no block of an export made an hour later. */
static void start_open(void) {
    call = given_call('A', "icrc1_transfer", ARG);
    rules = given_rules("dfinity");
    history = (History){.log_length = 9, .certified_time = AT(HOUR)};
    blocks =
        (Searched){.original = NO_BLOCK, .original_above_tip = NO_BLOCK, .first_opaque = NO_BLOCK};
    known = (Case){&call, .blocks = &blocks, .rules = &rules, .history = &history};
}

TestSuite(verdict, .init = start_open);

static Verdict judged(void) {
    return verdict_of(&known);
}

static void drop_the_stamp(void) {
    call.asked.stamp = (TimeField){0};
    known.delivery.first_sent = time_field(BASE_TIME);
}

static void let_the_window_pass(void) {
    history.certified_time = time_field(AFTER(2 * DAY));
}

static void start_the_archive_at(uint64_t time) {
    history.first_proven = 2;
    history.earliest_time = time_field(time);
}

Test(verdict, rule_1_says_why_the_call_was_not_looked_for) {
    known.blocks = NULL;
    cr_expect_eq(judged().ground, GROUND_NO_STAMP);
    known.ledger = &call.caller;
    cr_expect_eq(judged().ground, GROUND_NO_ARCHIVE);
    call.method = NULL;
    cr_expect_eq(judged().ground, GROUND_UNMAPPED_METHOD);
    known.fault = "line 1";
    cr_expect_eq(judged().ground, GROUND_FAULTY_ENTRY);
}

Test(verdict, rule_4_the_time_of_block_0_is_malformed) {
    let_the_window_pass();
    history.genesis_time.state = FIELD_UNREADABLE;
    cr_expect_eq(judged().status, STATUS_UNREADABLE);
    cr_expect_eq(judged().ground, GROUND_UNDATED_GENESIS);
}

Test(verdict, rule_4_block_0_is_later_than_all_that_is_known_of_the_call) {
    call.asked.stamp = (TimeField){0};
    history.genesis_time = time_field(AFTER(6 * MINUTE));
    cr_expect_eq(judged().rule, 10);
    known.delivery.last_seen = time_field(BASE_TIME);
    cr_expect_eq(judged().ground, GROUND_LATE_GENESIS);
}

Test(verdict, rule_4_ids_that_may_be_higher_need_a_block_from_before_the_call) {
    let_the_window_pass();
    history.ids_may_be_higher = true;
    cr_expect_eq(judged().ground, GROUND_IDS_IN_DOUBT);
    history.earliest_time = time_field(BASE_TIME - DAY);
    cr_expect_eq(judged().status, STATUS_ABSENT);
}

Test(verdict, rule_4_without_a_stamp_any_profile_reaches_back_by_the_margin) {
    drop_the_stamp();
    rules = given_rules("generic");
    start_the_archive_at(BASE_TIME - 5 * MINUTE);
    cr_expect_eq(judged().ground, GROUND_STARTS_ABOVE_FLOOR);
    start_the_archive_at(BASE_TIME - 5 * MINUTE - 1);
    cr_expect_eq(judged().rule, 10);
}

Test(verdict, rule_6_a_call_that_was_never_sent) {
    known.delivery.never_sent = true;
    cr_expect_eq(judged().status, STATUS_ABSENT);
    cr_expect_eq(judged().ground, GROUND_NEVER_SENT);
}

Test(verdict, rule_8_never_closes_a_call_without_a_stamp) {
    drop_the_stamp();
    let_the_window_pass();
    cr_expect_eq(judged().ground, GROUND_NEVER_CLOSES);
}

Test(verdict, rule_8_not_once_a_block_contradicts_the_window) {
    let_the_window_pass();
    blocks.latecomer.delay = WINDOW;
    cr_expect_eq(judged().ground, GROUND_WINDOW_PASSED);
    blocks.latecomer.delay = WINDOW + 1;
    cr_expect_eq(judged().ground, GROUND_WINDOW_CONTRADICTED);
    cr_expect_not(HAS(judged().open_until));
}

Test(verdict, rule_9_the_clock_must_be_past_the_lifetime) {
    known.delivery.lifetime_end = time_field(AFTER(55 * MINUTE));
    cr_expect_eq(judged().ground, GROUND_WINDOW_OPEN);
    known.delivery.lifetime_end.value--;
    cr_expect_eq(judged().ground, GROUND_LIFETIME_PASSED);
}

Test(verdict, the_clock_is_the_tip_block_only_if_that_has_a_time) {
    history.certified_time = (TimeField){0};
    cr_expect_not(HAS(judged().clock.at) || judged().clock.by_tip_block);
    cr_expect_eq(judged().status, STATUS_NOT_YET);
    history.tip_time = time_field(0);
    cr_expect(HAS(judged().clock.at) && judged().clock.by_tip_block);
}

Test(verdict, only_absent_and_not_yet_have_a_clock) {
    cr_expect_eq(judged().clock.at.value, AFTER(55 * MINUTE));
    known.delivery.all_refused = true;
    cr_expect_eq(judged().clock.at.value, AFTER(55 * MINUTE));
    blocks.original = 3;
    cr_expect_not(HAS(judged().clock.at));
}

Test(verdict, open_until_the_window_or_the_lifetime_ends) {
    known.delivery.deadline = time_field(AFTER(2 * HOUR));
    cr_expect_eq(judged().open_until.value, AFTER(WINDOW));
    known.delivery.lifetime_end = time_field(AFTER(2 * HOUR));
    cr_expect_eq(judged().open_until.value, AFTER(2 * HOUR));
    known.delivery.lifetime_end = time_field(AFTER(2 * DAY));
    cr_expect_eq(judged().open_until.value, AFTER(WINDOW));
}

Test(verdict, without_a_stamp_open_until_its_sends_end) {
    drop_the_stamp();
    known.delivery.deadline = time_field(AFTER(2 * DAY));
    cr_expect_eq(judged().ground, GROUND_SENDS_OPEN);
    cr_expect_eq(judged().open_until.value, AFTER(2 * DAY));
}

static bool can_land_after(Delivery delivery) {
    known.delivery = delivery;
    return judged().can_still_land;
}

Test(verdict, a_found_call_can_land_again_until_it_is_closed) {
    blocks.original = 3;
    cr_expect_not(can_land_after((Delivery){.all_answered = true}));
    cr_expect_not(can_land_after((Delivery){.never_sent = true}));
    cr_expect_not(can_land_after((Delivery){.stamp_expired = true}));
    cr_expect_not(can_land_after((Delivery){.last_expiry = AT(MINUTE)}));
    cr_expect_not(can_land_after((Delivery){.lifetime_end = AT(MINUTE)}));
    cr_expect(can_land_after((Delivery){0}));
    let_the_window_pass();
    cr_expect_not(can_land_after((Delivery){0}));
}

Test(verdict, a_call_without_any_deadline_is_not_held_open) {
    drop_the_stamp();
    blocks.lookalike = &lookalike;
    cr_expect_not(judged().can_still_land);
    known.delivery.deadline = time_field(AFTER(2 * HOUR));
    cr_expect(judged().can_still_land);
    known.delivery = (Delivery){.may_land = true};
    cr_expect(judged().can_still_land);
}

Test(verdict, not_yet_is_open_even_after_the_window) {
    let_the_window_pass();
    blocks.original_above_tip = 9;
    cr_expect_eq(judged().status, STATUS_NOT_YET);
    cr_expect(judged().can_still_land);
}

Test(verdict, coverage_matters_only_without_an_original_or_a_lookalike) {
    cr_expect(judged().rests_on_coverage && !judged().lacks_coverage);
    start_the_archive_at(BASE_TIME);
    cr_expect(!judged().rests_on_coverage && judged().lacks_coverage);
    blocks.lookalike = &lookalike;
    cr_expect_eq(judged().lookalike, &lookalike);
    cr_expect_not(judged().rests_on_coverage || judged().lacks_coverage);
    blocks.original = 3;
    cr_expect_eq(judged().block, 3);
    cr_expect_not(judged().rests_on_coverage || judged().lacks_coverage);
}

Test(verdict, only_absent_relies_on_the_floor) {
    blocks.floor = 2;
    start_the_archive_at(BASE_TIME);
    cr_expect_not(judged().relies_on_floor);
    let_the_window_pass();
    cr_expect(judged().relies_on_floor);
}

Test(verdict, an_archive_from_block_0_needs_no_floor) {
    rules = given_rules("generic");
    blocks.floor = 2;
    known.delivery.all_refused = true;
    cr_expect_eq(judged().status, STATUS_ABSENT);
    cr_expect_not(judged().relies_on_floor);
}

Test(verdict, not_yet_and_unreadable_are_together_ambiguous) {
    cr_expect(status_is_ambiguous(STATUS_NOT_YET) && status_is_ambiguous(STATUS_UNREADABLE));
    cr_expect_not(status_is_ambiguous(STATUS_FOUND) || status_is_ambiguous(STATUS_ABSENT));
}

Test(verdict, a_profile_is_needed_once_the_usual_window_has_passed) {
    rules = given_rules("generic");
    cr_expect_not(judged().needs_profile);
    let_the_window_pass();
    cr_expect(judged().needs_profile);
}

Test(verdict, a_profile_is_needed_if_it_would_make_the_archive_start_early_enough) {
    rules = given_rules("generic");
    let_the_window_pass();
    start_the_archive_at(BASE_TIME);
    cr_expect_not(judged().needs_profile);
    start_the_archive_at(BASE_TIME - DAY);
    cr_expect(judged().needs_profile);
    blocks.lookalike = &lookalike;
    cr_expect_not(judged().needs_profile);
}

Test(verdict, an_archive_reaches_back_to_block_0_or_by_an_earlier_block) {
    cr_expect(archive_reaches_back(&rules, &history, BASE_TIME));
    history.first_proven = 2;
    cr_expect_not(archive_reaches_back(&rules, &history, BASE_TIME));
    start_the_archive_at(BASE_TIME);
    cr_expect_not(archive_reaches_back(&rules, &history, BASE_TIME));
    cr_expect(archive_reaches_back(&rules, &history, BASE_TIME + 1));
}

Test(verdict, a_named_profile_is_in_doubt_until_a_block_has_a_stamp) {
    Rules generic = given_rules("generic");
    cr_expect(stamps_are_in_doubt(&rules, &history));
    cr_expect_not(stamps_are_in_doubt(&generic, &history));
    history.shows_stamps = true;
    cr_expect_not(stamps_are_in_doubt(&rules, &history));
}
