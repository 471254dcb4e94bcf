#include "tests/simulation/traces.h"

enum {
    MARGIN = 300,
    LOOKBACK = 7 * MODEL_DAY,
    CALLS_THAT_SHOW_AMOUNTS = 5,
    BLOCKS_THAT_SHOW_COMPLETE = 100,
};

static size_t distance(size_t a, size_t b) {
    return a > b ? a - b : b - a;
}

static const Payout *payout_of(const Reading *reading, const Transfer *transfer) {
    return &reading->office->payouts.items[transfer->payout];
}

static bool is_call_of(const Reading *reading, const Transfer *transfer, const Payout *payout) {
    return payout_of(reading, transfer) == payout && !transfer->is_by_hand;
}

static size_t amount_as_read(const Reading *reading, const Payout *payout) {
    if (reading->slip != AMOUNT_IN_WRONG_UNIT)
        return payout->amount + (reading->slip == COLUMNS_EXACT ? 0 : payout->service_fee);
    return reading->office->customs.keeps_whole_tokens ? payout->amount / ONE_TOKEN
                                                       : payout->amount * ONE_TOKEN;
}

static int64_t zone_error(const Reading *reading) {
    return reading->slip == TIMES_IN_WRONG_ZONE ? reading->office->customs.zone : 0;
}

/* A stamp has no zone. */
static int64_t time_as_read(const Reading *reading, const Payout *payout) {
    return (int64_t)payout->sent_at + (reading->office->has_stamps ? 0 : zone_error(reading));
}

static bool is_in_flight(const Reading *reading, const Payout *payout, size_t at, int64_t slack) {
    int64_t end = (int64_t)payout->sent_at + zone_error(reading) + ANSWER_TIME + SEND_LIFETIME;
    return (int64_t)at >= time_as_read(reading, payout) - MARGIN - slack &&
           (int64_t)at <= end + MARGIN + slack;
}

static bool is_from_wallet(const Reading *reading, const Transfer *transfer) {
    bool shows_owners = !reading->office->ledger.dialect->is_icp;
    return transfer->payer.owner == 'A' &&
           (shows_owners || transfer->payer.subaccount == NO_SUBACCOUNT);
}

static bool has_its_memo(const Reading *reading, const Payout *payout, const Transfer *transfer) {
    return payout->reference && payout->reference == transfer->reference &&
           reading->slip != MEMO_READ_AS_TEXT && reading->slip != MEMO_READ_AS_HEX;
}

static bool differs_by_power_of_ten(size_t a, size_t b) {
    size_t smaller = min_size(a, b);
    size_t larger = a + b - smaller;
    while (smaller < larger)
        smaller *= 10;
    return smaller == larger;
}

/* Rows a and e of the table of resemblance, for a block of the pair within the span. */
static bool has_like_amount(const Reading *reading, const Payout *payout, const Transfer *transfer,
                            ShownRight shown, bool is_generous) {
    size_t amount = amount_as_read(reading, payout);
    size_t gap = distance(amount, transfer->amount);
    size_t base = min_size(amount, transfer->amount) + (is_generous ? gap : 0);
    if (!shown.amounts && 20 * gap <= base)
        return true;
    if (reading->office->customs.declares_unique_memos && shown.memos && transfer->reference &&
        !has_its_memo(reading, payout, transfer))
        return false;
    return gap <= 3 * (size_t)LEDGER_FEE ||
           (!shown.amounts && differs_by_power_of_ten(amount, transfer->amount));
}

/* Rule 3, for a block that was made while the call was in flight. */
static bool is_lookalike(const Reading *reading, const Payout *payout, const Transfer *transfer) {
    const Office *office = reading->office;
    bool is_icp = office->ledger.dialect->is_icp;
    bool has_payee = payout_of(reading, transfer)->customer == payout->customer;
    if (office->has_stamps) {
        /* ICP's ledger stamps a payment by hand with its own time. */
        size_t stamp = transfer->is_by_hand ? transfer->at : payout_of(reading, transfer)->sent_at;
        return has_payee && is_from_wallet(reading, transfer) &&
               (is_icp || !transfer->is_by_hand) && distance(stamp, payout->sent_at) <= 1;
    }
    /* An identifier shows no owner, so on ICP any payee will do. */
    return !payout->reference && transfer->amount == amount_as_read(reading, payout) &&
           (has_payee || (is_icp && is_from_wallet(reading, transfer)));
}

static bool resembles(const Reading *reading, const Payout *payout, const Transfer *transfer,
                      bool is_generous) {
    ShownRight shown = is_generous ? reading->surely : reading->perhaps;
    int64_t slack = is_generous ? MARGIN : 0;
    int64_t since_call = (int64_t)transfer->at - time_as_read(reading, payout);
    bool has_payee = payout_of(reading, transfer)->customer == payout->customer;
    bool in_flight = is_in_flight(reading, payout, transfer->at, slack);
    if (has_payee && has_its_memo(reading, payout, transfer))
        return true; /* c, which takes in b since no two rows have one memo */
    if (is_generous && in_flight && is_lookalike(reading, payout, transfer))
        return true;
    if (!is_from_wallet(reading, transfer))
        return false;
    if (!has_payee) /* the second half of f */
        return in_flight && !shown.amounts && transfer->amount == amount_as_read(reading, payout);
    if (in_flight && (!shown.amounts || !reading->office->has_stamps))
        return true; /* f and g */
    if (is_generous && reading->may_be_shown_complete && since_call >= -MARGIN - slack)
        return true; /* d */
    return since_call >= -LOOKBACK - slack &&
           has_like_amount(reading, payout, transfer, shown, is_generous);
}

static bool disagrees(const Reading *reading, const Payout *payout) {
    const Office *office = reading->office;
    if (payout->is_in_other_token) /* its block's number is then another payment's, or nobody's */
        return payout->block < office_exported_blocks(office);
    return amount_as_read(reading, payout) != payout->amount ||
           reading->slip == MEMO_READ_AS_TEXT || reading->slip == MEMO_READ_AS_HEX ||
           (!office->has_stamps && zone_error(reading));
}

static bool bears_out(const Reading *reading, const Payout *payout, const Transfer *transfer) {
    return transfer->block && payout_of(reading, transfer)->customer == payout->customer &&
           transfer->amount == amount_as_read(reading, payout) && transfer->payer.owner == 'A' &&
           transfer->payer.subaccount == NO_SUBACCOUNT &&
           (is_in_flight(reading, payout, transfer->at, 0) ||
            (reading->office->has_stamps && is_call_of(reading, transfer, payout)));
}

static ShownRight shown_right(const Reading *reading, bool counts_any_block) {
    const Office *office = reading->office;
    size_t borne_out = 0;
    bool has_found_stamp = false;
    bool has_found_memo = false;
    FOR_EACH (payout, office->payouts) {
        bool has_block = false;
        if (!office_lists(office, payout) || payout->fate == FATE_UNSENT)
            continue;
        FOR_EACH (transfer, office->transfers) {
            bool is_own = is_call_of(reading, transfer, payout);
            if (!(is_own || counts_any_block) || !bears_out(reading, payout, transfer))
                continue;
            bool has_memo = has_its_memo(reading, payout, transfer);
            has_block = true;
            has_found_memo |= has_memo;
            has_found_stamp |= is_own && office->has_stamps && (has_memo || !payout->reference);
        }
        borne_out += has_block;
    }
    bool amounts =
        !reading->has_disagreement && (has_found_stamp || borne_out >= CALLS_THAT_SHOW_AMOUNTS);
    return (ShownRight){amounts, amounts && has_found_memo};
}

Reading reading_of(const Office *office, bool is_mended) {
    Reading reading = {office, .slip = is_mended ? COLUMNS_EXACT : office->column_slip};
    size_t named_blocks = 0;
    FOR_EACH (payout, office->payouts) {
        if (payout->fate != FATE_CONFIRMED || !office->lists_confirmed)
            continue;
        named_blocks++;
        reading.has_disagreement |= disagrees(&reading, payout);
    }
    reading.surely = shown_right(&reading, false);
    reading.perhaps = shown_right(&reading, true);
    reading.may_be_shown_complete = named_blocks >= BLOCKS_THAT_SHOW_COMPLETE;
    return reading;
}

void settle_disagreements(Reading *reading) {
    reading->has_disagreement = false;
    reading->perhaps = shown_right(reading, true);
}

static bool wallet_is_in_export(const Office *office) {
    FOR_EACH (transfer, office->transfers)
        if (transfer->block && transfer->payer.owner == 'A')
            return true;
    return false;
}

bool leaves_trace(const Reading *reading, const Payout *payout) {
    const Office *office = reading->office;
    if (reading->has_disagreement)
        return true;
    if (reading->slip == UNSENT_IN_UNREAD_COLUMN && office->customs.has_telling_column)
        return true;
    if (payout->fate == FATE_UNSENT)
        return reading->slip != UNSENT_IN_UNREAD_COLUMN;
    if (payout->is_in_other_token)
        return office->customs.has_telling_column ||
               (!wallet_is_in_export(office) && payout->fate != FATE_REFUSED);
    FOR_EACH (transfer, office->transfers) {
        if (payout_of(reading, transfer) != payout)
            continue;
        /* Its own call is in the export, or is still to come and the row's times say so. */
        if (!transfer->is_by_hand && (transfer->block || zone_error(reading) >= 0))
            return true;
        if (transfer->block && resembles(reading, payout, transfer, false))
            return true;
    }
    return false;
}

static bool is_claimed(const Reading *reading, const Transfer *transfer) {
    const Office *office = reading->office;
    const Payout *payout = payout_of(reading, transfer);
    return !transfer->is_by_hand && office_lists(office, payout) &&
           (payout->fate == FATE_CONFIRMED || office->has_stamps ||
            office->customs.declares_unique_memos);
}

bool gives_reason_to_ask(const Reading *reading, const Payout *payout) {
    FOR_EACH (transfer, reading->office->transfers)
        if (transfer->block && !is_claimed(reading, transfer) &&
            resembles(reading, payout, transfer, true))
            return true;
    return false;
}
