/* What a call's sends say of it: when it ends, and which answers the export covers. */
#include "audit/rules/delivery.h"
#include "tests/audit/rules/given.h"

#define MARGIN (5 * MINUTE)
#define WINDOW (24 * HOUR + 2 * MINUTE)

#define SEND(kind, ...)                                                                            \
    { OUTCOME_##kind, .block = NO_BLOCK, __VA_ARGS__ }
#define UNKNOWN(...) SEND(UNKNOWN, __VA_ARGS__)
#define REFUSED(...) SEND(REFUSAL, __VA_ARGS__)
#define PAID(...) SEND(SUCCESS, __VA_ARGS__)
#define PAID_IN(id, ...)                                                                           \
    { OUTCOME_SUCCESS, .block = (id), __VA_ARGS__ }
#define SENT .sent_at = AT(0)
#define EXPIRING(delay) UNKNOWN(SENT, .ingress_expiry = AT(delay))
#define TOO_OLD(delay) REFUSED(.is_too_old = true, .answered_at = AT(delay))

#define SEND_LIST(...) (Send[]){__VA_ARGS__}, sizeof((Send[]){__VA_ARGS__}) / sizeof(Send)
#define STAMPED(...) sent(ARG, SEND_LIST(__VA_ARGS__))
#define UNSTAMPED(...) sent("'to':'$B','amount':500", SEND_LIST(__VA_ARGS__))

static Rules rules;
static History history;

/* Nine blocks of a dfinity ledger, exported an hour after the call. */
static void start_an_hour_later(void) {
    rules = given_rules("dfinity");
    history = (History){.log_length = 9, .certified_time = AT(HOUR)};
}

TestSuite(delivery, .init = start_an_hour_later);

/* It lasts until the next one is made. */
static const Intent *sent(const char *argument, const Send *sends, size_t count) {
    static Intent intent;
    intent = (Intent){.call = given_call('A', "icrc1_transfer", argument)};
    for (size_t i = 0; i < count; i++)
        LIST_PUSH(intent.sends, sends[i]);
    return &intent;
}

static Delivery seen(const Intent *intent) {
    return delivery_of(intent, &rules, &history);
}

static TimeField end_of(const Intent *intent) {
    return call_end(intent, &rules);
}

static uint64_t landing_of(const Intent *intent) {
    return call_flight(intent, &rules).to;
}

static uint64_t known_at(const Intent *intent) {
    return unknown_until(intent, &rules);
}

static bool may_land(const Intent *intent) {
    return unsearched_call_may_land(intent, &rules, &history);
}

Test(delivery, an_answer_is_covered_by_a_certificate_a_margin_later) {
    cr_expect(answer_is_covered(time_field(AFTER(HOUR - MARGIN)), &rules, &history));
    cr_expect_not(answer_is_covered(time_field(AFTER(HOUR - MARGIN + 1)), &rules, &history));
    cr_expect_not(answer_is_covered((TimeField){0}, &rules, &history));
}

Test(delivery, without_a_certificate_no_answer_is_covered) {
    rules.margin = 0;
    cr_expect_not(answer_is_covered(time_field(0), &rules, &(History){0}));
}

Test(delivery, a_success_is_an_answer_but_no_refusal) {
    Delivery paid = seen(STAMPED(PAID(.answered_at = AT(SECOND))));
    cr_expect(paid.all_answered && !paid.all_refused);
    cr_expect_not(seen(STAMPED(UNKNOWN(.answered_at = AT(SECOND)))).all_answered);
}

Test(delivery, the_stamp_or_else_the_sending_stands_in_for_an_undated_refusal) {
    cr_expect(seen(STAMPED(REFUSED(.sent_at = AT(HOUR)))).all_refused);
    cr_expect(seen(UNSTAMPED(REFUSED(SENT))).all_refused);
    cr_expect_not(seen(UNSTAMPED(REFUSED(.sent_at = AT(HOUR)))).all_refused);
    cr_expect_not(seen(UNSTAMPED(REFUSED())).all_refused);
}

Test(delivery, only_too_old_expires_a_stamp_and_only_if_there_is_one) {
    history.certified_time = time_field(AFTER(DAY));
    cr_expect(seen(STAMPED(TOO_OLD(13 * HOUR))).stamp_expired);
    cr_expect_not(seen(STAMPED(REFUSED(.answered_at = AT(13 * HOUR)))).stamp_expired);
    cr_expect_not(seen(UNSTAMPED(TOO_OLD(13 * HOUR))).stamp_expired);
}

Test(delivery, only_the_expiries_of_unknown_sends_count) {
    const Intent *intent =
        STAMPED(EXPIRING(4 * MINUTE), EXPIRING(2 * MINUTE),
                REFUSED(.answered_at = AT(MINUTE), .ingress_expiry = AT(2 * HOUR)));
    cr_expect_eq(seen(intent).last_expiry.value, AFTER(4 * MINUTE));
}

Test(delivery, a_call_was_last_seen_at_its_latest_time_if_it_has_any) {
    cr_expect_eq(seen(UNSTAMPED(UNKNOWN(SENT, .answered_at = AT(MINUTE)))).last_seen.value,
                 AFTER(MINUTE));
    cr_expect_not(HAS(seen(UNSTAMPED(UNKNOWN())).last_seen));
}

Test(delivery, an_export_should_show_a_block_that_it_has_or_whose_answer_it_covers) {
    cr_expect(seen(STAMPED(PAID_IN(8))).should_show);
    cr_expect(seen(STAMPED(PAID_IN(9, .answered_at = AT(SECOND)))).should_show);
    cr_expect_not(seen(STAMPED(PAID_IN(9))).should_show);
}

Test(delivery, an_export_should_show_a_paid_row_unless_that_is_known_to_be_newer) {
    cr_expect(seen(UNSTAMPED(PAID())).should_show);
    cr_expect(seen(UNSTAMPED(PAID(SENT))).should_show);
    Delivery newer = seen(UNSTAMPED(PAID(.answered_at = AT(HOUR))));
    cr_expect(newer.says_paid && !newer.should_show);
}

Test(delivery, a_send_that_names_a_block_says_paid_whatever_its_outcome) {
    cr_expect(seen(STAMPED({OUTCOME_UNKNOWN, .block = 9})).says_paid);
    cr_expect_not(seen(STAMPED(UNKNOWN())).says_paid);
}

Test(delivery, a_newer_answer_does_not_excuse_a_wrong_one) {
    Delivery delivery = seen(STAMPED(PAID_IN(8), PAID_IN(9)));
    cr_expect(delivery.should_show);
    cr_expect_eq(delivery.named_block, 8);
}

Test(delivery, an_export_is_dated_by_its_certificate_or_else_its_tip) {
    history.tip_time = time_field(BASE_TIME);
    cr_expect(export_predates(AFTER(HOUR - MARGIN), &rules, &history));
    cr_expect_not(export_predates(AFTER(HOUR - MARGIN - 1), &rules, &history));
    history.certified_time = (TimeField){0};
    cr_expect(export_predates(BASE_TIME, &rules, &history));
    cr_expect_not(export_predates(BASE_TIME, &rules, &(History){0}));
}

Test(delivery, a_call_ends_a_margin_after_its_latest_expiry_or_answer) {
    cr_expect_eq(end_of(UNSTAMPED(EXPIRING(4 * MINUTE), EXPIRING(MINUTE))).value,
                 AFTER(4 * MINUTE + MARGIN));
    cr_expect_eq(end_of(UNSTAMPED(REFUSED(SENT, .answered_at = AT(MINUTE)))).value,
                 AFTER(MINUTE + MARGIN));
}

Test(delivery, a_send_that_nothing_closes_leaves_the_call_without_an_end) {
    cr_expect_not(HAS(end_of(UNSTAMPED(EXPIRING(MINUTE), UNKNOWN(SENT)))));
    rules = given_rules("motoko");
    cr_expect_not(HAS(end_of(UNSTAMPED(EXPIRING(MINUTE)))));
}

Test(delivery, a_lifetime_runs_from_the_answer_or_else_the_sending) {
    cr_expect_not(HAS(seen(UNSTAMPED(EXPIRING(MINUTE))).lifetime_end));
    rules.send_lifetime = time_field(10 * MINUTE);
    cr_expect_eq(seen(UNSTAMPED(UNKNOWN(SENT))).lifetime_end.value, AFTER(10 * MINUTE));
    cr_expect_eq(seen(UNSTAMPED(UNKNOWN(SENT, .answered_at = AT(MINUTE)))).lifetime_end.value,
                 AFTER(11 * MINUTE));
    cr_expect_not(HAS(seen(UNSTAMPED(UNKNOWN())).lifetime_end));
}

Test(delivery, a_lifetime_closes_no_send_before_its_expiry) {
    rules.send_lifetime = time_field(10 * MINUTE);
    cr_expect_eq(seen(UNSTAMPED(EXPIRING(HOUR))).lifetime_end.value, AFTER(HOUR));
}

Test(delivery, in_flight_from_its_time_to_its_end_with_the_margin_either_side) {
    Span flight = call_flight(UNSTAMPED(EXPIRING(4 * MINUTE)), &rules);
    cr_expect_eq(flight.from, BASE_TIME - MARGIN);
    cr_expect_eq(flight.to, AFTER(4 * MINUTE + MARGIN));
    cr_expect_eq(landing_of(UNSTAMPED(PAID(SENT, .answered_at = AT(MINUTE)))),
                 AFTER(MINUTE + MARGIN));
}

Test(delivery, without_an_end_in_flight_until_ten_minutes_after_its_last_send) {
    cr_expect_eq(landing_of(UNSTAMPED(UNKNOWN(SENT), UNKNOWN(.sent_at = AT(HOUR)))),
                 AFTER(HOUR + 10 * MINUTE + MARGIN));
    cr_expect_eq(landing_of(UNSTAMPED(PAID(SENT))), AFTER(10 * MINUTE + MARGIN));
}

Test(delivery, without_a_time_always_in_flight) {
    Span flight = call_flight(UNSTAMPED(UNKNOWN()), &rules);
    cr_expect(flight.from == 0 && flight.to == UINT64_MAX);
}

Test(delivery, unknown_until_the_window_ends_if_one_is_known) {
    cr_expect_eq(known_at(STAMPED(UNKNOWN())), AFTER(WINDOW));
    rules = given_rules("generic");
    cr_expect_eq(known_at(STAMPED(UNKNOWN())), UINT64_MAX);
}

Test(delivery, never_unknown_if_every_send_was_answered) {
    cr_expect_eq(known_at(STAMPED(REFUSED(.answered_at = AT(MINUTE)))), 0);
}

Test(delivery, unknown_until_a_success_or_a_late_too_old) {
    cr_expect_eq(known_at(STAMPED(UNKNOWN(), PAID(.answered_at = AT(HOUR)))), AFTER(HOUR));
    cr_expect_eq(known_at(STAMPED(UNKNOWN(), TOO_OLD(13 * HOUR))), AFTER(13 * HOUR));
    cr_expect_eq(known_at(STAMPED(UNKNOWN(), TOO_OLD(HOUR))), AFTER(WINDOW));
}

Test(delivery, unknown_until_rule_9_could_close_it) {
    cr_expect_eq(known_at(STAMPED(EXPIRING(4 * MINUTE))), AFTER(4 * MINUTE));
    cr_expect_eq(known_at(STAMPED(EXPIRING(4 * MINUTE), REFUSED())), AFTER(WINDOW));
    rules.send_lifetime = time_field(10 * MINUTE);
    cr_expect_eq(known_at(STAMPED(UNKNOWN(SENT))), AFTER(10 * MINUTE));
    cr_expect_eq(known_at(STAMPED(UNKNOWN())), AFTER(WINDOW));
}

Test(delivery, a_stamped_call_may_land_until_a_known_window_has_passed) {
    cr_expect(may_land(STAMPED(UNKNOWN())));
    history.certified_time = time_field(AFTER(WINDOW + MARGIN));
    cr_expect_not(may_land(STAMPED(EXPIRING(2 * DAY))));
    rules = given_rules("generic");
    cr_expect(may_land(STAMPED(UNKNOWN())));
}

Test(delivery, a_call_without_a_stamp_may_land_until_its_latest_expiry) {
    cr_expect(may_land(UNSTAMPED(EXPIRING(MINUTE), EXPIRING(HOUR))));
    cr_expect(may_land(UNSTAMPED(EXPIRING(HOUR), EXPIRING(MINUTE), UNKNOWN())));
    cr_expect_not(may_land(UNSTAMPED(EXPIRING(MINUTE))));
}

Test(delivery, without_an_archive_any_deadline_may_lie_ahead) {
    cr_expect(unsearched_call_may_land(STAMPED(UNKNOWN()), NULL, NULL));
    cr_expect(unsearched_call_may_land(UNSTAMPED(EXPIRING(MINUTE)), NULL, NULL));
    cr_expect_not(unsearched_call_may_land(UNSTAMPED(UNKNOWN(SENT)), NULL, NULL));
}
