#include "cli/probe/reading.h"

#include "cli/network/argument.h"
#include "decoders/value/fields.h"

static bool ask_allowance(Worker *worker, Reading *reading, Error *error) {
    BlockSource *source = &worker->source;
    Argument record = {0};
    Answer answer;
    argument_account(&record, "account", &reading->account);
    argument_account(&record, "spender", &reading->spender);
    if (!replica_query(&source->replica, &source->ledger, "icrc2_allowance",
                       argument_finish(&record, &worker->arena), &answer, error))
        return false;
    const Node *expiry = optional_value(node_field(answer.value, "expires_at"));
    reading->expires_at = (TimeField){.state = expiry ? FIELD_PRESENT : FIELD_ABSENT};
    if (!read_nat(node_field(answer.value, "allowance"), &worker->arena, &reading->given, error) ||
        (expiry && !read_u64(expiry, &reading->expires_at.value, error)))
        return FAIL_AT(error, "icrc2_allowance");
    reading->given = nat_copy(&worker->arena, reading->given);
    return true;
}

static bool ask(void *context, size_t index, Worker *worker, Error *error) {
    Reading *reading = &((Readings *)context)->items[index];
    if (reading->agrees)
        return true;
    if (reading->kind == READING_ALLOWANCE)
        return ask_allowance(worker, reading, error);
    return query_figure(&worker->source.replica, &worker->source.ledger,
                        reading->kind == READING_BALANCE ? &reading->account : NULL, &worker->arena,
                        &reading->given, error);
}

bool readings_start_round(const Probe *probe, unsigned round) {
    enum {
        MOST_REPEATS = 2
    };
    if (round > min_size(MOST_REPEATS, probe->source.replica.retries))
        return false;
    pause_for(round * SECOND / 2);
    return true;
}

bool readings_take(Probe *probe, Readings *readings, Error *error) {
    crew_brief(&probe->crew, &probe->source);
    return crew_run(&probe->crew, readings->count, ask, readings, NULL, error);
}

bool reading_is(const Reading *reading, SignedNat amount, TimeField expires_at) {
    return !amount.is_negative && nat_equal(reading->given, amount.magnitude) &&
           (nat_equal(reading->given, nat_of(0)) || same_time(reading->expires_at, expires_at));
}

const char *reading_text(const Probe *probe, SignedNat amount, TimeField expires_at) {
    bool expires = HAS(expires_at) && !nat_equal(amount.magnitude, nat_of(0));
    return lasting_printf("%s%s%s%s", amount.is_negative ? "-" : "",
                          probe_amount(probe, amount.magnitude), expires ? " until " : "",
                          expires ? time_text_exact(expires_at.value).text : "");
}
