#include "decoders/candid/candid.h"
#include "decoders/cbor/cbor.h"
#include "decoders/value/timestamp.h"
#include "tests/cli/probe/live_books.h"

#include <glob.h>
#include <openssl/ec.h>
#include <openssl/x509.h>
#include <signal.h>
#include <sys/stat.h>

LiveLedger live;

static Principal identity;
static Dict answered; /* by request id, to its place in `replies` */
static LIST(Bytes) replies;
static bool has_called; /* in this run */

static Principal principal_of_key(Bytes der) {
    Principal principal = {.size = PRINCIPAL_MAX_BYTES};
    MUST(EVP_Digest(der.data, der.size, principal.data, NULL, EVP_sha224(), NULL));
    principal.data[PRINCIPAL_MAX_BYTES - 1] = 2;
    return principal;
}

void live_start(const char *key_options) {
    live = (LiveLedger){"Test",
                        10,
                        24 * HOUR,
                        40,
                        principal_named('E'),
                        .has_icrc2 = true,
                        .identity_mints = live.identity_mints,
                        .keys_were_safe = true};
    live_now = time_of("$T");
    MUST(!shell("openssl genpkey %s -out id.pem && openssl pkey -in id.pem -pubout -outform DER "
                "-out id.der",
                key_options)
              .code);
    identity = principal_of_key(read_file("id.der"));
    live_history();
    if (live.identity_mints)
        live.minter = identity;
    else
        live_mint(identity, 100000);
    replica.archived = 5;
    replica.module = "first";
}

Principal live_identity(void) {
    return identity;
}

void live_add_uncertified_block(void) {
    live_traffic();
    replica.stale_tips = SIZE_MAX;
    replica.tip_lag = 1;
}

static const char *notation_of(const Node *node) {
    Buffer out = {0};
    if (node->kind == NODE_NAT)
        return TEXT("%" PRIu64, node->nat.small);
    if (node->kind == NODE_BLOB)
        return TEXT("#%s", hex(node->bytes));
    if (node->kind == NODE_TEXT)
        return TEXT("'%s'", arena_text(&test_arena, node->bytes));
    FOR_CHILDREN (child, node)
        buffer_printf(&out, "%s%.*s%s%s", out.size ? "," : "", QUOTED(child->label.name),
                      node->kind == NODE_MAP ? ":" : "", notation_of(child));
    return TEXT(node->kind == NODE_MAP ? "{%s}" : "[%s]", arena_adopt(&test_arena, &out));
}

/* As DER. Its s must be in the lower half, which a top bit of 0 all but means on either curve. */
static Bytes ecdsa_signature(Bytes plain) {
    ECDSA_SIG *signature = ECDSA_SIG_new();
    uint8_t *der = arena_alloc(&test_arena, 80);
    MUST(plain.data[32] < 0x80);
    ECDSA_SIG_set0(signature, BN_bin2bn(plain.data, 32, NULL),
                   BN_bin2bn(plain.data + 32, 32, NULL));
    int size = i2d_ECDSA_SIG(signature, &(uint8_t *){der});
    ECDSA_SIG_free(signature);
    return bytes_of(der, (size_t)size);
}

static Principal authenticate(const Node *envelope, const Hash *id) {
    const Node *content = node_field(envelope, "content");
    Bytes der = node_field(envelope, "sender_pubkey")->bytes;
    Bytes signature = node_field(envelope, "sender_sig")->bytes;
    Bytes message = unhex(TEXT("0a%s%s", hex(BYTES("ic-request")), hex(hash_bytes(id))));
    Principal sender = principal_of_key(der);
    uint64_t expiry = node_field(content, "ingress_expiry")->nat.small;
    MUST(bytes_equal(node_field(content, "sender")->bytes, principal_bytes(&sender)));
    MUST(expiry > live_now && expiry < live_now + 5 * MINUTE && signature.size == 64);
    EVP_PKEY *key = d2i_PUBKEY(NULL, &der.data, (long)der.size);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    bool is_ecdsa = EVP_PKEY_is_a(key, "EC");
    signature = is_ecdsa ? ecdsa_signature(signature) : signature;
    MUST(EVP_DigestVerifyInit(context, NULL, is_ecdsa ? EVP_sha256() : NULL, NULL, key) == 1 &&
         EVP_DigestVerify(context, signature.data, signature.size, message.data, message.size) ==
             1);
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(key);
    return sender;
}

static Bytes certify_status(Bytes id) {
    size_t place = dict_get(&answered, id);
    Bytes reply = place == DICT_MISSING ? (Bytes){0} : replies.items[place];
    Leaf success[] = {{"reply", reply}, {"status", BYTES("replied")}};
    Leaf trap[] = {{"reject_code", BYTES("\5")}, {"status", BYTES("rejected")}};
    if (live.fault == FAULT_REPLY_OF_ANOTHER_CALL)
        id = BYTES("another");
    return respond_certified(sign_leaves(
        "request_status", id, reply.size ? success : trap, place == DICT_MISSING ? 0 : 2, live_now,
        live.fault == FAULT_REPLY_FORGED ? STRANGER_SECRET : ROOT_SECRET));
}

static bool traps(Bytes method) {
    return live.traps && bytes_start_with(method, bytes_of_text(live.traps));
}

static void note_payee(const Node *argument) {
    Principal payee;
    glob_t found;
    struct stat status;
    bool is_saved = false;
    MUST(principal_from_bytes(node_at(argument, "to.owner")->bytes, &payee));
    glob("*/throw-away-keys.json", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        is_saved |=
            stat(found.gl_pathv[i], &status) == 0 && (status.st_mode & 0777) == 0600 &&
            strstr((const char *)read_file(found.gl_pathv[i]).data, principal_text(&payee).text);
    globfree(&found);
    live.keys_were_safe &= is_saved;
}

static Bytes serve_call(const Node *envelope, const Hash *id, Bytes method, const Node *argument) {
    Principal sender = authenticate(envelope, id);
    static Dict tried;
    Bytes key = arena_copy(&test_arena, hash_bytes(id));
    bool is_first = dict_get(&tried, key) == DICT_MISSING;
    dict_put(&tried, key, 0);
    live.calls += is_first;
    live.repeats += !is_first;
    has_called = true;
    unsigned loss = live.fault == FAULT_REPLIES_LOST && is_first ? live.calls % 24 : 0;
    if (live.fault == FAULT_REPLY_UNCERTIFIED)
        return respond(200, encode_value("{status:'non_replicated_rejection',reject_code:4}").cbor);
    if (loss == 1)
        return respond(202, BYTES(""));
    if (dict_get(&answered, key) == DICT_MISSING) {
        if (principal_equal(&sender, &identity))
            note_payee(argument);
        dict_put(&answered, key, replies.count);
        Bytes reply = traps(method) ? (Bytes){0} : live_update(sender, method, argument);
        LIST_PUSH(replies, reply);
    }
    if (live.calls == live.kill_at_call)
        kill((pid_t)strtol((const char *)read_file("pid").data, NULL, 10), SIGKILL);
    if (loss == 2 || loss == 3)
        return loss == 2 ? BYTES("") : respond(202, BYTES(""));
    return certify_status(key);
}

/* The clock leaps when the probe starts to wait, so that no test does. */
static Bytes serve_state(const char *head, Bytes body, const Node *envelope, const Hash *id) {
    const Node *path = node_at(envelope, "content.paths.0");
    if (bytes_are(path->first->bytes, "canister"))
        return mock_serve(head, body);
    if (bytes_are(path->first->bytes, "request_status")) {
        authenticate(envelope, id);
        return certify_status(path->first->next->bytes);
    }
    live_now += has_called ? MINUTE : 0;
    return respond_certified(sign_leaves(NULL, (Bytes){0}, NULL, 0, live_now, ROOT_SECRET));
}

static Bytes serve(const char *head, Bytes body) {
    Node *envelope = NULL;
    Node *arguments = NULL;
    if (strstr(head, "GET /api/v2/status "))
        return respond(200,
                       encode_value(TEXT("{root_key:#%s}", hex(public_key_der(ROOT_SECRET)))).cbor);
    MUST(cbor_parse(body, &test_arena, &envelope, &test_error));
    const Node *content = node_field(envelope, "content");
    const char *type = text_at(content, "request_type");
    live_now += SECOND / 1000;
    replica.tip.time = TEXT("%" PRIu64, live_now);
    replica.tip.undelegated = true;
    MUST(strstr(head, TEXT("/%s HTTP", type)));
    if (live.is_busy)
        live_traffic();
    Hash id = strcmp(type, "query") == 0 ? (Hash){0} : encode_value(notation_of(content)).hash;
    if (strcmp(type, "read_state") == 0)
        return serve_state(head, body, envelope, &id);
    Bytes method = node_field(content, "method_name")->bytes;
    MUST(candid_parse(node_field(content, "arg")->bytes, &test_arena, &arguments, &test_error));
    if (strcmp(type, "call") == 0)
        return serve_call(envelope, &id, method, arguments->first);
    if (traps(method))
        return rejected(5, "IC0503");
    Bytes reply = live_query(method, arguments->first);
    return reply.size ? replied(reply) : mock_serve(head, body);
}

Run live_run(const char *command) {
    has_called = false;
    return run_against(serve, command);
}

Run probe_into(const char *folder, const char *arguments) {
    return live_run(TEXT("exec icrc3-probe $LEDGER --url $URL --root-key root.der --out %s "
                         "--format json %s %s",
                         folder, strstr(arguments, "--retries") ? "" : "--retries 0", arguments));
}

const char *checks_with(Run run, const char *result) {
    Buffer names = {0};
    if (!run.json)
        return run.err;
    FOR_CHILDREN (check, node_at(run.json, "checks"))
        if (strcmp(text_at(check, "result"), result) == 0)
            buffer_printf(&names, "%s%s", names.size ? " " : "", text_at(check, "name"));
    return arena_adopt(&test_arena, &names);
}

const char *reason_of(Run run, const char *check) {
    if (!run.json)
        return run.err;
    FOR_CHILDREN (one, node_at(run.json, "checks"))
        if (strcmp(text_at(one, "name"), check) == 0)
            return text_at(one, "reason");
    return "(no such check)";
}
