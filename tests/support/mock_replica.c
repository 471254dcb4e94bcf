#include "tests/support/mock_replica.h"

#include "decoders/candid/candid.h"
#include "decoders/cbor/cbor.h"
#include "decoders/value/leb128.h"
#include "tests/support/candid_reply.h"

#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

enum {
    MOST_CLIENTS = 32,
    PAGE = 100,
    LARGE_PAGE = 2000
};

MockReplica replica;

static bool accepts_gzip; /* the request that is being answered */

static Bytes gzipped(Bytes body) {
    enum {
        GZIP_WINDOW = 16 + MAX_WBITS,
        MEMORY_LEVEL = 8
    };
    z_stream stream = {.next_in = (uint8_t *)body.data, .avail_in = (unsigned)body.size};
    MUST(deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL,
                      Z_DEFAULT_STRATEGY) == Z_OK);
    stream.avail_out = (unsigned)deflateBound(&stream, body.size);
    uint8_t *packed = stream.next_out = arena_alloc(&test_arena, stream.avail_out);
    MUST(deflate(&stream, Z_FINISH) == Z_STREAM_END && deflateEnd(&stream) == Z_OK);
    return bytes_of(packed, stream.total_out);
}

Bytes respond(int status, Bytes body) {
    Buffer out = {0};
    bool is_compressed = replica.compresses && accepts_gzip;
    replica.compressed += is_compressed;
    body = is_compressed ? gzipped(body) : body;
    buffer_printf(&out, "HTTP/1.1 %d X\r\n%sContent-Length: %zu\r\n\r\n", status,
                  is_compressed ? "Content-Encoding: gzip\r\n" : "", body.size);
    buffer_append(&out, body);
    return keep(&out);
}

Bytes replied(Bytes candid) {
    Buffer out = {0};
    buffer_append(&out, BYTES("\xd9\xd9\xf7\xbf\x66status\x67replied\x65reply\xa1\x63"
                              "arg"));
    cbor_write_bytes(&out, candid);
    buffer_append_byte(&out, 0xff);
    return respond(200, keep(&out));
}

Bytes rejected(int code, const char *error_code) {
    return respond(
        200,
        encode_value(TEXT("{status:'rejected',reject_code:%d,reject_message:'no',error_code:'%s'}",
                          code, error_code))
            .cbor);
}

Bytes respond_certified(Bytes certificate) {
    return respond(200, encode_value(TEXT("{certificate:#%s}", hex(certificate))).cbor);
}

static Bytes serve_state(const char *head, const Node *content) {
    const char *ledger = hex(principal_bytes((Principal[]){principal_named('L')}));
    MUST(strstr(head, expand("/canister/$L/read_state ")));
    EXPECT_TEXT(render(node_field(content, "paths")),
                TEXT("[[h'%s',h'%s',h'%s'],[h'%s',h'%s',h'%s']]", hex(BYTES("canister")), ledger,
                     hex(BYTES("controllers")), hex(BYTES("canister")), ledger,
                     hex(BYTES("module_hash"))));
    if (!replica.module)
        return respond(400, BYTES("not here"));
    return respond_certified(
        sign_module(replica.module, time_of(replica.tip.time ? replica.tip.time : "$T+2d"),
                    replica.module_secret ? replica.module_secret : ROOT_SECRET));
}

static TipSpec current_tip(size_t length) {
    TipSpec tip =
        log_tip(&replica.log, length - (replica.stale_tips ? replica.tip_lag : 0), replica.tip);
    replica.stale_tips -= replica.stale_tips > 0;
    tip.index = replica.claimed_length ? replica.claimed_length - 1 : tip.index;
    return tip;
}

static bool is_over_cap(ReplySpec spec) {
    size_t size = 0;
    for (size_t id = spec.from; id < spec.to; id++)
        size += replica.log.blocks[id].cbor.size;
    return replica.reply_cap && size > replica.reply_cap;
}

static Bytes serve_blocks(ReplyKind kind, bool is_archive, const Node *argument, bool empty) {
    const Node *range = kind == REPLY_ICRC3 ? node_item(argument, 0) : argument;
    size_t start = node_field(range, "start")->nat.small;
    size_t end = start + node_field(range, "length")->nat.small;
    size_t page = is_archive && replica.archive_page ? replica.archive_page
                  : kind == REPLY_ICRC3              ? PAGE
                                                     : LARGE_PAGE;
    size_t length = replica.length - (replica.lagging_requests ? replica.lag : 0);
    ReplySpec spec = {kind, is_archive ? replica.archived : length, .from = start,
                      .callback = replica.callback};
    replica.lagging_requests -= replica.lagging_requests > 0;
    if (!is_archive && start < replica.archived) {
        spec.archived_from = start;
        spec.archived_to = min_size(end, replica.archived);
        spec.from = replica.archived;
    }
    spec.to = empty ? 0 : min_size(min_size(end, spec.from + page), spec.log_length);
    if (replica.withhold_from && spec.to > replica.withhold_from) {
        spec.to = replica.withhold_from;
        if (replica.kill_when_withheld)
            kill((pid_t)strtol((const char *)read_file("pid").data, NULL, 10), SIGKILL);
        replica.kill_when_withheld = false;
    }
    if (is_over_cap(spec)) {
        replica.too_large++;
        return rejected(5, "IC0504");
    }
    spec.log_length = replica.claimed_length ? replica.claimed_length : spec.log_length;
    if (kind == REPLY_ICP_LEDGER)
        spec.certificate = sign_tip(current_tip(length)).certificate;
    replica.blocks_served += spec.to > spec.from ? spec.to - spec.from : 0;
    return replied(blocks_reply(replica.lie                                   ? replica.lie
                                : replica.shortcut_lie && kind != REPLY_ICRC3 ? replica.shortcut_lie
                                                                              : &replica.log,
                                spec));
}

/* Every account holds what F does by the log, and that is all the supply. */
static Bytes serve_balance(void) {
    Buffer out = {0};
    buffer_append(&out, BYTES("DIDL\0\1\x7d"));
    size_t length = replica.length - replica.balance_lag;
    leb128_append(&out, 1000000 * length + length * (length - 1) / 2);
    return replied(keep(&out));
}

static bool asks_for_balance(Bytes method, const Node *argument) {
    return bytes_are(method, "icrc1_total_supply") ||
           (bytes_are(method, "icrc1_balance_of") && node_field(argument, "owner")) ||
           (bytes_are(method, "account_balance") && node_field(argument, "account"));
}

static Bytes serve_callback(Bytes method, const Node *argument, bool empty) {
    ReplyKind kind = replica.icrc3_only ? REPLY_ICRC3 : REPLY_LEGACY_ARCHIVE;
    if (!bytes_are(method, replica.callback))
        return rejected(5, "IC0536");
    return serve_blocks(replica.log.is_icp ? REPLY_ICP_ARCHIVE : kind, true, argument, empty);
}

static Bytes serve_query(bool is_archive, Bytes method, const Node *argument, bool empty) {
    bool is_legacy = is_archive ? replica.legacy_archive : replica.legacy_ledger;
    if (bytes_are(method, "icrc1_symbol"))
        return replied(BYTES("DIDL\0\1\x71\3TST"));
    if (bytes_are(method, "icrc1_decimals"))
        return replied(BYTES("DIDL\0\1\x7b\2"));
    if (bytes_are(method, "icrc1_minting_account"))
        return replied(account_reply('E'));
    if (asks_for_balance(method, argument))
        return serve_balance();
    if (is_archive && replica.archive_is_frozen)
        return rejected(2, "IC0207");
    if (is_archive && replica.callback)
        return serve_callback(method, argument, empty);
    if (replica.log.is_icp &&
        bytes_are(method, is_archive ? "get_encoded_blocks" : "query_encoded_blocks"))
        return serve_blocks(is_archive ? REPLY_ICP_ARCHIVE : REPLY_ICP_LEDGER, is_archive, argument,
                            empty);
    if (replica.no_block_log || replica.log.is_icp)
        return rejected(5, "IC0536");
    if (!is_legacy && bytes_are(method, "icrc3_get_blocks"))
        return serve_blocks(REPLY_ICRC3, is_archive, argument, empty);
    if (!replica.icrc3_only && bytes_are(method, "get_blocks"))
        return serve_blocks(is_archive ? REPLY_LEGACY_ARCHIVE : REPLY_LEGACY_LEDGER, is_archive,
                            argument, empty);
    if (bytes_are(method, is_legacy ? "get_data_certificate" : "icrc3_get_tip_certificate"))
        return replied(tip_reply(current_tip(replica.length)));
    return rejected(5, "IC0536");
}

static bool is_cacheable(const Node *nonce) {
    enum {
        LONGEST_NONCE = 32
    };
    static Dict used;
    if (!node_is(nonce, NODE_BLOB) || dict_get(&used, nonce->bytes) != DICT_MISSING)
        return true;
    MUST(nonce->bytes.size <= LONGEST_NONCE);
    dict_put(&used, arena_copy(&test_arena, nonce->bytes), 0);
    return false;
}

Bytes mock_serve(const char *head, Bytes body) {
    Node *envelope = NULL;
    Node *arguments = NULL;
    Principal canister;
    MUST(cbor_parse(body, &test_arena, &envelope, &test_error));
    const Node *content = node_field(envelope, "content");
    if (strcmp(text_at(content, "request_type"), "read_state") == 0) {
        accepts_gzip = false;
        return serve_state(head, content);
    }
    MUST(principal_from_bytes(node_field(content, "canister_id")->bytes, &canister) &&
         candid_parse(node_field(content, "arg")->bytes, &test_arena, &arguments, &test_error));
    PrincipalText name = principal_text(&canister);
    MUST(strstr(head, TEXT("POST /api/v3/canister/%s/query ", name.text)) &&
         strstr(head, "application/cbor"));
    MUST(strcmp(text_at(content, "sender"), "h'04'") == 0 &&
         strcmp(text_at(content, "request_type"), "query") == 0 &&
         node_field(content, "ingress_expiry"));

    replica.requests++;
    replica.cacheable += is_cacheable(node_field(content, "nonce"));
    accepts_gzip = strstr(head, "Accept-Encoding: ") && strstr(head, "gzip");
    unsigned failure_kind = replica.fail_every && replica.requests % replica.fail_every == 0
                                ? 1 + replica.requests / replica.fail_every % 8
                                : 0;
    if (replica.refusal)
        return bytes_of_text(replica.refusal);
    if (failure_kind && failure_kind <= 4)
        return respond((int[]){429, 503, 408, 403}[failure_kind - 1], BYTES("busy"));
    if (failure_kind && failure_kind <= 7)
        return failure_kind == 5   ? BYTES("")
               : failure_kind == 6 ? rejected(2, "IC0000")
                                   : rejected(5, "IC0503");
    Bytes response = serve_query(canister.data[7] == 'M', node_field(content, "method_name")->bytes,
                                 arguments->first, failure_kind == 8);
    replica.length = min_size(replica.length + replica.growth, replica.log.count);
    return response;
}

static bool send_all(int client, Bytes bytes) {
    return send(client, bytes.data, bytes.size, MSG_NOSIGNAL) == (ssize_t)bytes.size;
}

static bool send_response(int client, Bytes response) {
    enum {
        PAGE_BYTES = 10000
    };
    for (; response.size > PAGE_BYTES && replica.slow_seconds; replica.slow_seconds--) {
        size_t size = (response.size - PAGE_BYTES) / (replica.slow_seconds + 1);
        if (!send_all(client, bytes_of(response.data, size)))
            return false;
        response = bytes_after(response, size);
        poll(NULL, 0, 1000);
    }
    return send_all(client, response);
}

/* Answers one request. False once the connection is over. */
static bool answer(HttpHandler *serve, int client) {
    char request[8192];
    size_t size = 0;
    const char *body = NULL;
    size_t body_size = 0;
    while (!body || size < (size_t)(body - request) + body_size) {
        ssize_t got = read(client, request + size, sizeof request - 1 - size);
        if (got <= 0)
            return false;
        size += (size_t)got;
        request[size] = '\0';
        const char *end = strstr(request, "\r\n\r\n");
        const char *length = strstr(request, "Content-Length: ");
        body = end ? end + 4 : NULL;
        body_size = body && length ? strtoul(length + strlen("Content-Length: "), NULL, 10) : 0;
    }
    Bytes response = serve(request, bytes_of(body, body_size));
    return response.size && send_response(client, response);
}

static int listen_on_loopback(int *port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    MUST(listener >= 0 && bind(listener, (struct sockaddr *)&address, size) == 0 &&
         listen(listener, MOST_CLIENTS) == 0 &&
         getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    *port = ntohs(address.sin_port);
    return listener;
}

static void serve_until_exit(HttpHandler *handler, int listener, pid_t child) {
    struct pollfd sockets[MOST_CLIENTS] = {{.fd = listener, .events = POLLIN}};
    unsigned count = 1;
    siginfo_t ended = {0};
    while (waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && !ended.si_pid) {
        poll(sockets, count, 10);
        if (sockets[0].revents && count < MOST_CLIENTS)
            sockets[count++] =
                (struct pollfd){.fd = accept(listener, NULL, NULL), .events = POLLIN};
        if (count - 1 > replica.most_connections)
            replica.most_connections = count - 1;
        for (unsigned i = 1; replica.delay_ms && i < count; i++) {
            if (sockets[i].revents) { /* all that have come by then wait together */
                poll(NULL, 0, (int)replica.delay_ms);
                poll(sockets + 1, count - 1, 0);
                break;
            }
        }
        for (unsigned i = count - 1; i > 0; i--) {
            if (sockets[i].revents && !answer(handler, sockets[i].fd)) {
                close(sockets[i].fd);
                sockets[i] = sockets[--count];
            }
        }
    }
    while (count)
        close(sockets[--count].fd);
}

Run run_against(HttpHandler *handler, const char *command) {
    int port = 0;
    int listener = listen_on_loopback(&port);
    write_file("root.der", public_key_der(ROOT_SECRET));
    replica.blocks_served = 0;
    pid_t child =
        shell_start(TEXT("echo $$ >pid; export no_proxy='*' URL=http://127.0.0.1:%d LEDGER=%s; %s",
                         port, expand("$L"), command));
    serve_until_exit(handler, listener, child);
    return shell_wait(child);
}

Run export_with(const char *arguments) {
    return run_against(mock_serve,
                       TEXT("exec icrc3-export $LEDGER --out a --url $URL --root-key root.der %s",
                            expand(arguments)));
}
