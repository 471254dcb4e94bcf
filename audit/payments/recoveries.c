/* What has become of a payment, once the intents that undo it are counted. */
#include "audit/payments/steps.h"

Nat usual_fee(const Judgement *judgement) {
    NatField own = judgement_call(judgement).fee;
    if (HAS(own) || !judgement->ledger)
        return own.value;
    NatField noted = judgement->ledger->archive.info.fee;
    return HAS(noted) ? noted.value : judgement->matcher->fee;
}

/* The ledger's own answers count here too, unless the history speaks against them. */
static Fate believed_fate(const Judgement *judgement) {
    bool trusts_answers = judgement->fate == FATE_UNKNOWN && !judgement->answers_are_wrong &&
                          !judgement->verdict->suspect && !judgement->intent->fault;
    return trusts_answers ? fate_by_answers(judgement->intent) : judgement->fate;
}

static bool is_same_party(const Judgement *original, Party party, const Judgement *recovery,
                          Party its) {
    bool by_owner = !original->ledger || !original->ledger->rules.records_stamps;
    Account a = judgement_party(original, party).value;
    Account b = judgement_party(recovery, its).value;
    return by_owner ? bytes_equal(account_holder(&a), account_holder(&b)) : account_equal(&a, &b);
}

/* Only transfers have a way to go. An approval, say, is undone by another approval. */
static bool goes_back(const Judgement *original, const Judgement *recovery) {
    Transaction paid = judgement_call(original);
    Transaction back = judgement_call(recovery);
    if (paid.operation != OPERATION_TRANSFER || !back.operation)
        return true;
    return back.operation == OPERATION_TRANSFER &&
           principal_equal(&original->intent->ledger, &recovery->intent->ledger) &&
           is_same_party(original, PARTY_TO, recovery, PARTY_FROM) &&
           is_same_party(original, PARTY_FROM, recovery, PARTY_TO);
}

static void report_mismatch(const Judgement *original, const Judgement *recovery, const char *how,
                            Findings *findings) {
    Finding *finding =
        finding_add(findings, FINDING_RECOVERY_MISMATCH, "%s is meant to undo %s, but %s",
                    judgement_id(recovery), judgement_id(original), how);
    finding_add_intent(finding_about(original, finding), recovery);
    finding_add_block(finding, judgement_block(recovery));
}

static Recovery sum_up(const Judgement *original, Findings *findings) {
    Transaction paid = judgement_call(original);
    Nat amount = paid.operation == OPERATION_TRANSFER ? paid.amount.value : nat_of(0);
    Recovery sum = {
        .owed = nat_multiply(amount, max_u64(count_executions(original), 2) - 1, lasting())};
    Nat fees = usual_fee(original);
    FOR_RECOVERIES (recovery, original) {
        Transaction back = judgement_call(recovery);
        uint64_t block = judgement_block(recovery);
        if (!goes_back(original, recovery)) {
            sum.is_mismatched = true;
            report_mismatch(original, recovery, "it does not go back the way that the payment came",
                            findings);
            judgement_doubt(recovery, (Doubt){"it does not go back the way that the payment came; "
                                              "correct it, or what it recovers",
                                              .way = WAY_JOURNAL});
        }
        sum.open = believed_fate(recovery) == FATE_UNKNOWN ? recovery : sum.open;
        if (believed_fate(recovery) != FATE_EXECUTED ||
            (sum.executed && block != NO_BLOCK && block == judgement_block(sum.executed)))
            continue;
        /* One by a method that we cannot read is taken to undo the whole amount. */
        sum.returned =
            nat_add(sum.returned, HAS(back.amount) ? back.amount.value : amount, lasting());
        fees = nat_add(fees, usual_fee(recovery), lasting());
        sum.executed = recovery;
    }
    Nat with_fees = nat_add(sum.returned, fees, lasting());
    if (sum.executed && !sum.is_mismatched && nat_compare(with_fees, amount) < 0) {
        sum.is_mismatched = true;
        report_mismatch(original, sum.executed,
                        lasting_printf("only %s of its %s base units came back",
                                       nat_text(sum.returned, lasting()),
                                       nat_text(amount, lasting())),
                        findings);
    }
    sum.is_whole = sum.executed && !sum.is_mismatched && nat_compare(with_fees, sum.owed) >= 0;
    return sum;
}

static Unit unit_of(const Judgement *original) {
    const Recovery *recovery = original->recovery;
    Fate fate = believed_fate(original);
    if (fate == FATE_UNKNOWN || (recovery && (recovery->open || recovery->is_mismatched)))
        return UNIT_AMBIGUOUS;
    if (fate == FATE_NOT_EXECUTED)
        return UNIT_NONE;
    return recovery && recovery->executed ? UNIT_RECOVERED : UNIT_ACTIVE;
}

void find_recoveries(Judgements *judgements, Findings *findings) {
    FOR_EACH (judgement, *judgements) {
        if (judgement->first_recovery) {
            Recovery recovery = sum_up(judgement, findings);
            judgement->recovery = LASTING_COPY(recovery);
        }
        judgement->unit = unit_of(judgement);
    }
}
