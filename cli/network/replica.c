#include "cli/network/replica.h"

#include "audit/include/icrc3_audit.h"
#include "cli/network/envelope.h"
#include "cli/network/status.h"
#include "decoders/candid/candid.h"
#include "decoders/cbor/cbor.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

#include <curl/curl.h>
#include <time.h>

enum {
    CONNECT_SECONDS = 15,
    STALL_SECONDS = 60,
    STALL_BYTES_PER_SECOND = 100,
    FIRST_PAUSE_MS = 200,
    MOST_DOUBLINGS = 5,
    LONGEST_ASKED_PAUSE_SECONDS = 30,
    REJECT_TRANSIENT = 2,
    PATIENCE_SECONDS = 300,
    TENTATIVE_RETRIES = 2,
    BODY_SHOWN = 300,
};

typedef enum {
    TRY_DONE,
    TRY_AGAIN,
    TRY_FAILED
} TryResult;

/* One request, however often it is tried. */
typedef struct {
    const char *endpoint;
    Invocation invocation; /* only a query has a method, and the status has no canister */
    Bytes envelope;
    Patience patience;
    Node *response;
    Answer answer;
} Exchange;

static void stop_curl(void *holder) {
    (void)holder;
    curl_global_cleanup();
}

bool replica_setup(Error *error) {
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return FAIL(error, "cannot start libcurl");
    (void)allocate_holder(1, stop_curl);
    return true;
}

bool patience_wait(Patience *patience, const char *why) {
    long pause = (long)FIRST_PAUSE_MS << min_size(patience->failures, MOST_DOUBLINGS);
    pause = patience->asked_pause_ms > pause ? patience->asked_pause_ms : pause;
    patience->first_failure = patience->failures ? patience->first_failure : time(NULL);
    if (patience->retries == KEEP_TRYING ? time(NULL) - patience->first_failure >= PATIENCE_SECONDS
                                         : patience->failures >= patience->retries)
        return false;
    patience->failures++;
    patience->asked_pause_ms = 0;
    status_report_wait(why);
    nanosleep(&(struct timespec){pause / 1000, pause % 1000 * 1000000}, NULL);
    return true;
}

/* The response has its room already, since running out of memory must not leave libcurl. */
static size_t receive(const char *data, size_t one, size_t size, void *context) {
    (void)one;
    Replica *replica = context;
    replica->is_too_large = size > LIMIT_REPLY_BYTES - replica->response.size;
    if (!replica->is_too_large)
        buffer_append(&replica->response, bytes_of(data, size));
    return replica->is_too_large ? 0 : size;
}

/* Without a body, it is a GET. */
static CURLcode transfer(Replica *replica, const char *url, Bytes body) {
    CURL *curl = *replica->curl;
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/cbor");
    if (!headers)
        out_of_memory();
    replica->response.size = 0;
    replica->is_too_large = false;
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "icrc3-audit/" ICRC3_AUDIT_VERSION);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body.data);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, (long)body.size);
    curl_easy_setopt(curl, CURLOPT_HTTPGET, (long)(body.size == 0));
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, replica);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, (long)STALL_BYTES_PER_SECOND);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)STALL_SECONDS);
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, ""); /* all that libcurl can undo */
    if (!getenv("no_proxy") && !getenv("NO_PROXY"))      /* a proxy cannot reach a local replica */
        curl_easy_setopt(curl, CURLOPT_NOPROXY, "localhost,127.0.0.1,::1");
    CURLcode code = curl_easy_perform(curl);
    curl_slist_free_all(headers);
    return code;
}

static const char *text_field(const Node *map, const char *name, Arena *arena) {
    const Node *field = node_field(map, name);
    return node_is(field, NODE_TEXT) ? arena_text(arena, field->bytes) : "";
}

static TryResult read_rejection(const Node *response, Arena *arena, Answer *answer, Error *error) {
    const Node *reject_code = node_field(response, "reject_code");
    const char *code = text_field(response, "error_code", arena);
    const char *message = text_field(response, "reject_message", arena);
    error_set(error, ERROR_INPUT, "rejected%s%s: %.300s", *code ? " with " : "", code, message);
    answer->was_rejected = true;
    /* The canister has trapped, or is stopped or stopping, as during an upgrade. */
    if ((node_is(reject_code, NODE_NAT) && reject_code->nat.small == REJECT_TRANSIENT) ||
        is_one_of(bytes_of_text(code),
                  (const char *[]){"IC0502", "IC0503", "IC0508", "IC0509", NULL}))
        return TRY_AGAIN;
    /* The reply is over the size cap, or took too many instructions to make. */
    answer->is_too_large = strcmp(code, "IC0504") == 0 || strcmp(code, "IC0522") == 0;
    /* Older replicas say IC0302, or give no code at all. */
    answer->lacks_method = strcmp(code, "IC0536") == 0 || strcmp(code, "IC0302") == 0 || !*code;
    return TRY_FAILED;
}

static TryResult read_reply(Replica *replica, const Node *response, Answer *answer, Error *error) {
    Node *values = NULL;
    if (strcmp(text_field(response, "status", &replica->arena), "rejected") == 0)
        return read_rejection(response, &replica->arena, answer, error);
    const Node *reply = node_field(node_field(response, "reply"), "arg");
    if (!node_is(reply, NODE_BLOB)) {
        error_set(error, ERROR_SYSTEM, "the response is neither a reply nor a rejection");
        return TRY_FAILED;
    }
    if (!candid_parse(reply->bytes, &replica->arena, &values, error))
        return TRY_FAILED;
    answer->value = values->first;
    return TRY_DONE;
}

static TryResult read_response(Replica *replica, Exchange *exchange, Error *error) {
    if (!cbor_parse(buffer_bytes(&replica->response), &replica->arena, &exchange->response,
                    error)) {
        error_prefix(error, "the response is not a replica's");
        error->kind = ERROR_SYSTEM;
        return TRY_AGAIN;
    }
    return exchange->invocation.method
               ? read_reply(replica, exchange->response, &exchange->answer, error)
               : TRY_DONE;
}

/* On one line, and without the markup of a gateway's page. */
static const char *readable_body(Bytes body, Arena *arena) {
    Buffer text = {0};
    bool is_page = bytes_start_with(text_trim(body), BYTES("<"));
    bool is_hidden = false;
    if (!utf8_is_valid(body))
        return arena_printf(arena, "%zu bytes that are not text", body.size);
    for (size_t i = 0; i < body.size && text.size < BODY_SHOWN; i++) {
        uint8_t c = body.data[i];
        is_hidden |= is_page && c == '<';
        if (!is_hidden && !is_space(c))
            buffer_append_byte(&text, c);
        else if (text.size && text.data[text.size - 1] != ' ')
            buffer_append_byte(&text, ' ');
        is_hidden &=
            c != '>' ||
            text_has_word(bytes_of(body.data + time_minus(i, 6), min_size(i, 6)), "<style");
    }
    Bytes whole = text_trim(bytes_of(text.data, utf8_valid_prefix(buffer_bytes(&text))));
    const char *kept = arena_text(arena, whole.size ? whole : BYTES("no more was said"));
    buffer_free(&text);
    return kept;
}

static TryResult read_status(Replica *replica, Exchange *exchange, Error *error) {
    long status = 0;
    curl_off_t asked_pause = 0;
    const char *target = NULL;
    curl_easy_getinfo(*replica->curl, CURLINFO_RESPONSE_CODE, &status);
    if (status == 200)
        return read_response(replica, exchange, error);
    if (status == 202 && exchange->envelope.size)
        return TRY_DONE;
    curl_easy_getinfo(*replica->curl, CURLINFO_REDIRECT_URL, &target);
    if (target)
        error_set(error, ERROR_SYSTEM,
                  "HTTP status %ld: a redirect to %.300s; if you trust that host, give it as --url",
                  status, target);
    else
        error_set(error, ERROR_SYSTEM, "HTTP status %ld: %s", status,
                  readable_body(buffer_bytes(&replica->response), &replica->arena));
    if (status == 404 && !replica->uses_v2) { /* an older local replica */
        replica->uses_v2 = true;
        return TRY_AGAIN;
    }
    curl_easy_getinfo(*replica->curl, CURLINFO_RETRY_AFTER, &asked_pause);
    exchange->patience.asked_pause_ms =
        1000 * (long)min_u64((uint64_t)asked_pause, LONGEST_ASKED_PAUSE_SECONDS);
    /* A gateway that limits the rate of requests may say 403. */
    return status == 403 || status == 408 || status == 429 || status >= 500 ? TRY_AGAIN
                                                                            : TRY_FAILED;
}

static const char *url_of(Replica *replica, const Exchange *exchange) {
    const Principal *canister = exchange->invocation.canister;
    size_t base = strlen(replica->url);
    base -= base && replica->url[base - 1] == '/';
    if (!canister)
        return arena_printf(&replica->arena, "%.*s/api/v2/%s", (int)base, replica->url,
                            exchange->endpoint);
    return arena_printf(&replica->arena, "%.*s/api/v%d/canister/%s/%s", (int)base, replica->url,
                        replica->uses_v2 ? 2 : 3, principal_text(canister).text,
                        exchange->endpoint);
}

static TryResult try_once(Replica *replica, Exchange *exchange, Error *error) {
    Arena *arena = &replica->arena;
    Bytes body = exchange->envelope;
    arena_clear(arena);
    exchange->response = NULL;
    exchange->answer = (Answer){0};
    if (exchange->invocation.method) {
        Node *content = NULL;
        if (!content_to_invoke("query", exchange->invocation, &anonymous_principal,
                               wall_time() + REQUEST_LIFETIME, arena, &content, error))
            return TRY_FAILED;
        body = envelope_of(content, (Bytes){0}, (Bytes){0}, arena);
    }
    CURLcode code = transfer(replica, url_of(replica, exchange), body);
    if (code == CURLE_OUT_OF_MEMORY)
        out_of_memory();
    if (code == CURLE_OK)
        return read_status(replica, exchange, error);
    if (replica->is_too_large) {
        exchange->answer.is_too_large = true;
        error_set(error, ERROR_INPUT, "the response is over the limit of %d MiB",
                  LIMIT_REPLY_BYTES / MEBIBYTE);
        return TRY_FAILED;
    }
    error_set(error, ERROR_SYSTEM, "%s: %s", replica->url, curl_easy_strerror(code));
    return code == CURLE_URL_MALFORMAT || code == CURLE_UNSUPPORTED_PROTOCOL ||
                   code == CURLE_PEER_FAILED_VERIFICATION
               ? TRY_FAILED
               : TRY_AGAIN;
}

static void close_connection(void *holder) {
    curl_easy_cleanup(*(CURL **)holder);
}

static void start_connection(Replica *replica) {
    buffer_extend(&replica->response, LIMIT_REPLY_BYTES + 1);
    replica->curl = allocate_holder(sizeof(CURL *), close_connection);
    *replica->curl = curl_easy_init();
    if (!*replica->curl)
        out_of_memory();
}

static bool carry_out(Replica *replica, Exchange *exchange, Error *error) {
    const Invocation *invocation = &exchange->invocation;
    Patience *patience = &exchange->patience;
    TryResult result = TRY_AGAIN;
    patience->retries = replica->retries;
    if (!replica->curl)
        start_connection(replica);
    do {
        result = try_once(replica, exchange, error);
        if (result != TRY_DONE && invocation->canister)
            error_prefix(error, "%s of %s",
                         invocation->method ? invocation->method : exchange->endpoint,
                         principal_text(invocation->canister).text);
    } while (result == TRY_AGAIN &&
             !(replica->is_tentative && exchange->answer.was_rejected &&
               patience->failures >= TENTATIVE_RETRIES) &&
             patience_wait(patience, error->message));
    if (result == TRY_AGAIN)
        error_prefix(error, "gave up after %u retries", patience->failures);
    return result == TRY_DONE;
}

bool replica_query(Replica *replica, const Principal *canister, const char *method, Bytes argument,
                   Answer *answer, Error *error) {
    Exchange exchange = {"query", .invocation = {canister, method, argument}};
    bool ok = carry_out(replica, &exchange, error);
    *answer = exchange.answer;
    return ok;
}

bool replica_send(Replica *replica, const Principal *canister, const char *endpoint, Bytes envelope,
                  Node **response, Error *error) {
    Exchange exchange = {endpoint, .invocation.canister = canister, .envelope = envelope};
    bool ok = carry_out(replica, &exchange, error);
    *response = exchange.response;
    return ok;
}

bool replica_root_key(Replica *replica, Bytes *out, Error *error) {
    Exchange exchange = {.endpoint = "status"};
    if (!carry_out(replica, &exchange, error))
        return FAIL_AT(error, "the network's status");
    const Node *key = node_field(exchange.response, "root_key");
    if (!node_is(key, NODE_BLOB))
        return FAIL(error, "the network's status has no root key; give it with --root-key");
    *out = arena_copy(lasting(), key->bytes);
    return true;
}
