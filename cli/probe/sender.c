#include "cli/probe/sender.h"

#include "audit/certificate/request_status.h"
#include "cli/network/argument.h"
#include "cli/network/envelope.h"
#include "decoders/candid/candid.h"
#include "decoders/value/fields.h"

#define POLL_PAUSE (SECOND / 4)

enum {
    REJECT_BY_CANISTER = 4,
    REFUSALS_TAKEN = 3, /* of those that may pass, or that nothing certifies */
};

static Bytes encode(const Method *method, const Transaction *asked) {
    Argument record = {0};
    for (const Parameter *parameter = method->parameters; parameter->name; parameter++) {
        const void *field = (const uint8_t *)asked + parameter->offset;
        if (parameter->kind == PARAMETER_ACCOUNT)
            argument_account(&record, parameter->name, &((const AccountField *)field)->value);
        else if (parameter->kind == PARAMETER_SUBACCOUNT)
            argument_subaccount(&record, parameter->name, &((const AccountField *)field)->value);
        else if (parameter->kind == PARAMETER_AMOUNT)
            argument_nat(&record, parameter->name, ((const NatField *)field)->value);
        else if (parameter->kind == PARAMETER_NAT)
            argument_optional_nat(&record, parameter->name, *(const NatField *)field);
        else if (parameter->kind == PARAMETER_TIME)
            argument_optional_time(&record, parameter->name, *(const TimeField *)field);
        else if (parameter->kind == PARAMETER_MEMO)
            argument_optional_bytes(&record, parameter->name, *(const BytesField *)field);
    }
    return argument_finish(&record, lasting());
}

static bool seal(const Key *key, const Node *content, Hash *id, Bytes *envelope, Error *error) {
    Bytes signature;
    *id = value_hash(content, lasting());
    if (!key_sign_request(key, id, &signature, error))
        return false;
    *envelope = envelope_of(content, key->public_key, signature, lasting());
    return true;
}

static bool no_answer(Error *error, const char *why) {
    error_set(error, ERROR_SYSTEM, "%s", why);
    return false;
}

static bool verify(Probe *probe, const Node *response, Bytes *bytes, Error *error) {
    const Node *given = node_field(response, "certificate");
    Problems problems = {0};
    Certificate certificate;
    if (!node_is(given, NODE_BLOB))
        return no_answer(error, "the replica gave no certificate");
    *bytes = arena_copy(lasting(), given->bytes);
    if (!certificate_verify(*bytes, &probe->base.settings.root, &probe->source.ledger, lasting(),
                            &certificate, &problems)) {
        probe_distrust(probe, &problems, error);
        return FAIL_AT(error, "the network's answer does not verify");
    }
    clock_note(&probe->clock, certificate.time);
    return true;
}

/* Without a key it is anonymous. */
static bool read_state(Probe *probe, const Key *key, const Bytes *path, size_t length,
                       Node **response, Error *error) {
    Node *content = content_to_read_state(key ? &key->principal : &anonymous_principal,
                                          clock_now(&probe->clock) + REQUEST_LIFETIME, lasting());
    content_add_path(content, path, length, lasting());
    Bytes envelope = envelope_of(content, (Bytes){0}, (Bytes){0}, lasting());
    return (!key || seal(key, content, &(Hash){0}, &envelope, error)) &&
           replica_send(&probe->source.replica, &probe->source.ledger, "read_state", envelope,
                        response, error);
}

bool clock_sync(Probe *probe, Error *error) {
    Node *response = NULL;
    return read_state(probe, NULL, (Bytes[]){BYTES("time")}, 1, &response, error) &&
           verify(probe, response, &(Bytes){0}, error);
}

static bool read_reply(const RequestStatus *status, CallOutcome *out, Error *error) {
    Node *values = NULL;
    if (!status->answer || !candid_parse(status->reply, lasting(), &values, error))
        return FAIL(error, "the reply is neither Ok nor Err");
    const Node *result = values->first->first;
    if (label_is(&result->label, "Ok")) {
        out->answer = "Ok";
        out->text = status->answer;
        return read_block_id(result, &out->block, error) || FAIL_AT(error, "the reply's block");
    }
    const char *name = strchr(status->answer, ' ');
    out->answer = out->text = name ? name + 1 : "Err";
    out->detail = node_is(result, NODE_VARIANT) ? result->first : NULL;
    const Node *message = node_field(out->detail, "message");
    if (node_is(message, NODE_TEXT))
        out->text = lasting_printf("%s (%.*s)", out->answer, QUOTED(message->bytes));
    return true;
}

static void read_rejection(uint64_t code, const char *error_code, const char *message,
                           CallOutcome *out) {
    static const char *const stopped[] = {"IC0508", "IC0509", NULL};
    out->answer = "rejected";
    out->text = lasting_printf("a rejection (%.300s)", message ? message : "");
    out->is_own_doing = code >= REJECT_BY_CANISTER &&
                        !(error_code && is_one_of(bytes_of_text(error_code), stopped));
}

static const char *text_in(const Node *response, const char *name) {
    const Node *field = node_field(response, name);
    return node_is(field, NODE_TEXT) ? arena_text(lasting(), field->bytes) : NULL;
}

typedef struct {
    const Key *key;
    Hash id;
    Bytes envelope;
    uint64_t expiry;
    bool is_under_way; /* a certificate has shown it */
    unsigned refusals;
    CallOutcome refusal; /* the last of those */
} Flight;

/* Leaves `out->answer` NULL if the certificate shows no end to this call. */
static bool examine(Probe *probe, Flight *flight, const Node *response, CallOutcome *out,
                    Error *error) {
    Bytes certificate;
    if (!verify(probe, response, &certificate, error))
        return false;
    RequestStatuses shown = certificate_requests(certificate);
    FOR_EACH (status, shown) {
        if (!bytes_equal(status->id, hash_bytes(&flight->id)))
            continue;
        *out = (CallOutcome){.time = probe->clock.certified, .is_certified = true};
        flight->is_under_way = true;
        if (strcmp(status->status, "done") == 0)
            return no_answer(error, "the network has forgotten the reply");
        if (strcmp(status->status, "rejected") == 0)
            read_rejection(status->reject_code, status->error_code, status->reject_message, out);
        else if (strcmp(status->status, "replied") == 0 && status->has_reply)
            return read_reply(status, out, error);
    }
    return true;
}

/* Unless a certificate comes back at once, one is asked for. */
static bool try_once(Probe *probe, Flight *flight, CallOutcome *out, Error *error) {
    Node *response = NULL;
    if (!flight->is_under_way && !replica_send(&probe->source.replica, &probe->source.ledger,
                                               "call", flight->envelope, &response, error))
        return false;
    const Node *code = node_field(response, "reject_code");
    if (node_is(code, NODE_NAT)) {
        flight->refusals++;
        read_rejection(code->nat.small, text_in(response, "error_code"),
                       text_in(response, "reject_message"), &flight->refusal);
    }
    return (node_field(response, "certificate") ||
            read_state(probe, flight->key,
                       (Bytes[]){BYTES("request_status"), hash_bytes(&flight->id)}, 2, &response,
                       error)) &&
           examine(probe, flight, response, out, error);
}

static bool await_outcome(Probe *probe, Flight *flight, CallOutcome *out, Error *error) {
    Patience patience = {.retries = probe->source.replica.retries};
    while (try_once(probe, flight, out, error)) {
        if (!out->answer && !flight->is_under_way && flight->refusals >= REFUSALS_TAKEN)
            *out = flight->refusal;
        if (out->answer)
            return true;
        if (flight->is_under_way && clock_now(&probe->clock) < flight->expiry)
            pause_for(POLL_PAUSE);
        else if (!patience_wait(&patience, "the call has no answer yet"))
            return no_answer(error, "the call got no certified answer");
    }
    return false;
}

static bool send_once(Probe *probe, const Order *order, CallOutcome *out, Error *error) {
    Invocation invocation = {&probe->source.ledger, order->method->name,
                             encode(order->method, &order->asked)};
    Flight flight = {order->key, .expiry = clock_now(&probe->clock) + REQUEST_LIFETIME};
    Node *content = NULL;
    *out = (CallOutcome){0};
    return (content_to_invoke("call", invocation, &order->key->principal, flight.expiry, lasting(),
                              &content, error) &&
            seal(order->key, content, &flight.id, &flight.envelope, error) &&
            await_outcome(probe, &flight, out, error)) ||
           FAIL_AT(error, "%s", order->method->name);
}

bool send_order(Probe *probe, const Order *order, CallOutcome *out, Error *error) {
    Patience patience = {.retries =
                             (unsigned)min_size(probe->source.replica.retries, REFUSALS_TAKEN - 1)};
    while (send_once(probe, order, out, error))
        if (!outcome_is(out, "TemporarilyUnavailable") || !patience_wait(&patience, out->text))
            return true;
    return false;
}

NatField outcome_figure(const CallOutcome *outcome, const char *name) {
    const Node *reading = node_field(outcome->detail, name);
    return node_is(reading, NODE_NAT) ? (NatField){FIELD_PRESENT, reading->nat} : (NatField){0};
}
