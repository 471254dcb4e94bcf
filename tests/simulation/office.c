#include "tests/simulation/office.h"

#include "tests/support/random.h"

enum {
    AN_HOUR = 3600,
    /* Further than the look-back, and there is room for it before the first call. */
    FURTHEST_BY_HAND = 12 * MODEL_DAY,
    FIRST_CALL = FURTHEST_BY_HAND + MODEL_DAY,
    LAST_CALL = FIRST_CALL + 5 * MODEL_DAY,
    LAST_RUSH = 300,
    /* Six digits read as hex too. */
    FIRST_REFERENCE = 100000,
    FIRST_OTHER_REFERENCE = 700000,
};

static const ModelAccount wallet = {'A', NO_SUBACCOUNT};

static size_t draw(Office *office, size_t bound) {
    return random_below(&office->seed, bound);
}

static void draw_memo_customs(Office *office) {
    Customs *customs = &office->customs;
    bool is_misread =
        office->column_slip == MEMO_READ_AS_TEXT || office->column_slip == MEMO_READ_AS_HEX;
    if (!is_misread && office->hand_slip < BY_HAND_FROM_OTHER_WALLET && draw(office, 2))
        return;
    customs->memo_form = draw(office, 2) ? MEMO_BIG_ENDIAN : MEMO_LITTLE_ENDIAN;
    if (is_misread && office->ledger.dialect->is_icp && draw(office, 2))
        customs->memo_form = MEMO_ICP_NUMBER;
    customs->declares_unique_memos = draw(office, 2);
}

static void draw_customs(Office *office) {
    static const int64_t zone_minutes[] = {-480, -300, -60, 60, 330, 540};
    Customs *customs = &office->customs;
    ColumnSlip slip = office->column_slip;
    draw_memo_customs(office);
    customs->counts_attempts =
        slip == UNSENT_WITH_ATTEMPTS || (slip < UNSENT_WITH_ATTEMPTS && draw(office, 2));
    customs->exports_at_once = draw(office, 2);
    customs->keeps_whole_tokens = draw(office, 2);
    customs->has_telling_column = draw(office, 2);
    customs->slips_in_every_row = draw(office, 2);
    customs->percentage = 1 + draw(office, 10);
    customs->one_by_hand_in = draw(office, 3) ? 2 : 20;
    if (slip == TIMES_IN_WRONG_ZONE)
        customs->zone = 60 * zone_minutes[draw(office, COUNT_OF(zone_minutes))];
}

static Fate draw_fate(Office *office) {
    static const Fate failures[] = {FATE_UNHEARD, FATE_UNHEARD, FATE_DROPPED, FATE_DROPPED,
                                    FATE_REFUSED};
    if (office->column_slip >= UNSENT_WITH_ATTEMPTS && !draw(office, 8))
        return FATE_UNSENT;
    return draw(office, 3) ? FATE_CONFIRMED : failures[draw(office, COUNT_OF(failures))];
}

/* One in four is round. */
static size_t draw_amount(Office *office) {
    if (!draw(office, 4))
        return (1 + draw(office, 50)) * 10 * ONE_TOKEN;
    size_t amount = ONE_TOKEN + draw(office, 1000 * (size_t)ONE_TOKEN);
    return office->column_slip == AMOUNT_IN_WRONG_UNIT ? amount - amount % ONE_TOKEN : amount;
}

static void apply_column_slip(Office *office, Payout *payout) {
    bool is_affected = office->customs.slips_in_every_row || !draw(office, 4);
    if (office->column_slip == AMOUNT_WITH_FIXED_FEE)
        payout->service_fee = FIXED_SERVICE_FEE;
    if (office->column_slip == AMOUNT_WITH_LEDGER_FEE)
        payout->service_fee = LEDGER_FEE;
    if (office->column_slip == AMOUNT_WITH_PERCENTAGE && is_affected)
        payout->service_fee = payout->amount * office->customs.percentage / 100;
    payout->is_in_other_token = office->column_slip == ROWS_OF_ANOTHER_TOKEN && is_affected;
}

/* One in ten repeats the one before, half of those within a minute. One in ten of the others is in
 * the last minutes, where an export can miss it. */
static Payout draw_payout(Office *office, size_t customer_count) {
    size_t number = office->payouts.count;
    Payout payout = {.fate = draw_fate(office)};
    payout.customer = FIRST_CUSTOMER + (int)draw(office, customer_count);
    payout.amount = draw_amount(office);
    payout.reference = office->customs.memo_form == MEMO_NONE ? 0 : FIRST_REFERENCE + number;
    payout.sent_at =
        LAST_CALL - draw(office, draw(office, 10) ? LAST_CALL - FIRST_CALL : LAST_RUSH);
    if (number && !draw(office, 10)) {
        const Payout *previous = &office->payouts.items[number - 1];
        payout.customer = previous->customer;
        payout.amount = previous->amount;
        if (draw(office, 2))
            payout.sent_at = previous->sent_at - 2 - draw(office, 58);
    }
    apply_column_slip(office, &payout);
    return payout;
}

static Transfer transfer_of(const Office *office, const Payout *payout) {
    return (Transfer){(size_t)(payout - office->payouts.items), wallet, payout->amount,
                      payout->reference, .at = payout->sent_at + 1};
}

static void plan_call(Office *office, const Payout *payout) {
    Transfer transfer = transfer_of(office, payout);
    if (payout->fate == FATE_UNHEARD)
        transfer.at += draw(office, SEND_LIFETIME);
    LIST_PUSH(office->transfers, transfer);
}

static void plan_by_hand(Office *office, const Payout *payout) {
    static const size_t reaches[] = {SEND_LIFETIME, MODEL_DAY, FURTHEST_BY_HAND};
    Transfer transfer = transfer_of(office, payout);
    size_t reach = reaches[draw(office, COUNT_OF(reaches))];
    transfer.is_by_hand = true;
    transfer.at = payout->sent_at - reach + draw(office, 2 * reach);
    if (office->hand_slip == BY_HAND_LESS_THE_FEE)
        transfer.amount -= LEDGER_FEE;
    if (office->hand_slip == BY_HAND_FROM_SUBACCOUNT)
        transfer.payer.subaccount = 1;
    if (office->hand_slip == BY_HAND_FROM_OTHER_WALLET)
        transfer.payer.owner = 'D';
    else if (office->hand_slip == BY_HAND_UNDER_OTHER_MEMO)
        transfer.reference = FIRST_OTHER_REFERENCE + transfer.payout;
    else if (draw(office, 2))
        transfer.reference = 0;
    /* After the export, the report is in the hands of whoever would pay. */
    if (transfer.at < office->exported_at)
        LIST_PUSH(office->transfers, transfer);
}

static Request request_of(const Office *office, const Transfer *transfer) {
    const Payout *payout = &office->payouts.items[transfer->payout];
    uint64_t number = transfer->reference;
    Request request = {TRANSFER, transfer->payer, .payee = {payout->customer, NO_SUBACCOUNT},
                       .amount = transfer->amount};
    if (office->customs.memo_form == MEMO_LITTLE_ENDIAN)
        number = __builtin_bswap64(number);
    if (office->customs.memo_form == MEMO_ICP_NUMBER)
        request.icp_memo = number;
    else if (number)
        request.memo = TEXT("%016" PRIx64, number);
    if (office->has_stamps && !transfer->is_by_hand) {
        request.stamp = payout->sent_at;
        request.nanoseconds = 1001 + 2 * transfer->payout;
    }
    return request;
}

Request office_call(const Office *office, const Payout *payout) {
    Transfer transfer = transfer_of(office, payout);
    return request_of(office, &transfer);
}

static void execute(Office *office, Transfer *transfer) {
    Payout *payout = &office->payouts.items[transfer->payout];
    Request request = request_of(office, transfer);
    Reply reply = model_call(payout->is_in_other_token ? &office->other_ledger : &office->ledger,
                             &request, transfer->at, true);
    cr_assert(reply.executed, "%s", reply.outcome);
    payout->is_made = true;
    if (!transfer->is_by_hand)
        payout->block = reply.block;
    if (!payout->is_in_other_token && transfer->at < office->exported_at)
        transfer->block = reply.block;
}

static int compare_transfers(const void *left, const void *right) {
    const Transfer *a = left;
    const Transfer *b = right;
    if (a->at != b->at)
        return compare_u64(a->at, b->at);
    return compare_u64(2 * a->payout + a->is_by_hand, 2 * b->payout + b->is_by_hand);
}

/* Block 0 is none of the office's, so that 0 can stand for no block. */
static void open_ledger(ModelLedger *ledger) {
    Request opening = {TRANSFER,    {'C', NO_SUBACCOUNT}, .payee = {'E', NO_SUBACCOUNT},
                       .amount = 1, .stamp = 1,           .nanoseconds = 1};
    model_call(ledger, &opening, 2, true);
}

void office_live(Office *office, size_t payout_count) {
    draw_customs(office);
    office->exported_at = LAST_CALL + (office->customs.exports_at_once ? 60 : 3 * MODEL_DAY);
    while (office->payouts.count < payout_count) {
        Payout payout = draw_payout(office, payout_count / 2);
        LIST_PUSH(office->payouts, payout);
    }
    FOR_EACH (payout, office->payouts) {
        if (payout->fate <= FATE_UNHEARD)
            plan_call(office, payout);
        if (office->hand_slip != NEVER_BY_HAND && payout->fate != FATE_CONFIRMED &&
            payout->fate != FATE_UNSENT && !draw(office, office->customs.one_by_hand_in))
            plan_by_hand(office, payout);
    }
    office->other_ledger.dialect = office->ledger.dialect;
    open_ledger(&office->ledger);
    open_ledger(&office->other_ledger);
    LIST_SORT(office->transfers, compare_transfers);
    FOR_EACH (transfer, office->transfers)
        execute(office, transfer);
}

size_t office_exported_blocks(const Office *office) {
    return model_length_before(&office->ledger, office->exported_at);
}

bool office_lists(const Office *office, const Payout *payout) {
    return office->lists_confirmed || payout->fate != FATE_CONFIRMED;
}

void office_free(Office *office) {
    model_free(&office->ledger);
    model_free(&office->other_ledger);
    release(office->payouts.items);
    release(office->transfers.items);
}
