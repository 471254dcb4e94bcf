#include "tests/audit/rules/made_call.h"

#include "audit/rules/fate.h"

static PackedTransaction transfer_of(uint64_t amount) {
    return transaction_pack((Transaction){OPERATION_TRANSFER,
                                          .amount = {FIELD_PRESENT, nat_of(amount)},
                                          .stamp = time_field(BASE_TIME)},
                            &test_arena);
}

MadeCall *made_call(Status status) {
    static const Fate fates[] = {
        [STATUS_FOUND] = FATE_EXECUTED, [STATUS_ABSENT] = FATE_NOT_EXECUTED};
    MadeCall *call = arena_array(&test_arena, 1, sizeof *call);
    *call = (MadeCall){
        .facts = {&call->intent, &call->ledger, &call->records, &call->payment,
                  .verdict.status = status, .execution.fate = fates[status],
                  .resembling = &call->resembling},
        .intent = {.names_its_ledger = true,
                   .call.asked = transfer_of(500),
                   .sends = {&call->send, .count = 1}},
        .send.block = NO_BLOCK,
        .archive = {.rules = {profiles, .look_back = 7 * DAY}, .proof.verified = true},
        .ledger = {&call->run, .archive = &call->archive},
        .payment = {call->attempts, .count = 1},
        .attempts = {&call->facts},
        .resembling.block = NO_BLOCK,
        .recoveries.owed = nat_of(500),
    };
    call->payment.summed = attempts_summed(&call->payment);
    return call;
}

void settle_as(MadeCall *call, Ruling ruling) {
    call->record.ruling = ruling;
    call->records.settlement = &call->record;
    call->facts.execution.is_settled = true;
}

void add_attempt(MadeCall *first, MadeCall *later) {
    MUST(first->payment.count < COUNT_OF(first->attempts));
    first->attempts[first->payment.count++] = &later->facts;
    later->facts.payment = &first->payment;
    first->payment.summed = attempts_summed(&first->payment);
}

MadeCall *made_refund(MadeCall *paid, Status status, uint64_t amount) {
    MadeCall *refund = made_call(status);
    refund->intent.recovers = "paid";
    refund->intent.call.asked = transfer_of(amount);
    refund->facts.undoing.undoes = &paid->facts;
    paid->facts.undoing.recoveries = &paid->recoveries;
    LIST_PUSH(paid->recoveries.all, &refund->facts);
    return refund;
}
