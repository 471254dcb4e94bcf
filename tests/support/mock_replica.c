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

enum {
    MOST_CLIENTS = 32,
    PAGE = 100,
    LARGE_PAGE = 2000
};

MockReplica replica;

static Bytes respond(int status, Bytes body) {
    Buffer out = {0};
    buffer_printf(&out, "HTTP/1.1 %d X\r\nContent-Length: %zu\r\n\r\n", status, body.size);
    buffer_append(&out, body);
    return keep(&out);
}

static Bytes replied(Bytes candid) {
    Buffer out = {0};
    buffer_append(&out, BYTES("\xd9\xd9\xf7\xbf\x66status\x67replied\x65reply\xa1\x63"
                              "arg"));
    cbor_write_bytes(&out, candid);
    buffer_append_byte(&out, 0xff);
    return respond(200, keep(&out));
}

static Bytes rejected(int code, const char *error_code) {
    return respond(
        200,
        encode_value(TEXT("{status:'rejected',reject_code:%d,reject_message:'no',error_code:'%s'}",
                          code, error_code))
            .cbor);
}

static Bytes serve_blocks(ReplyKind kind, bool is_archive, const Node *argument, bool empty) {
    const Node *range = kind == REPLY_ICRC3 ? node_item(argument, 0) : argument;
    size_t start = node_field(range, "start")->nat.small;
    size_t end = start + node_field(range, "length")->nat.small;
    size_t page = is_archive && replica.archive_page ? replica.archive_page
                  : kind == REPLY_ICRC3              ? PAGE
                                                     : LARGE_PAGE;
    size_t length = replica.length - (replica.lagging_requests ? replica.lag : 0);
    ReplySpec spec = {kind, is_archive ? replica.archived : length, .from = start};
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
    if (kind == REPLY_ICP_LEDGER)
        spec.certificate = sign_tip(log_tip(&replica.log, length, replica.tip)).certificate;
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
    leb128_append(&out, 1000000 * replica.length + replica.length * (replica.length - 1) / 2);
    return replied(keep(&out));
}

static Bytes serve_query(bool is_archive, Bytes method, const Node *argument, bool empty) {
    bool is_legacy = is_archive ? replica.legacy_archive : replica.legacy_ledger;
    if (bytes_are(method, "icrc1_symbol"))
        return replied(BYTES("DIDL\0\1\x71\3TST"));
    if (bytes_are(method, "icrc1_decimals"))
        return replied(BYTES("DIDL\0\1\x7b\2"));
    if (bytes_are(method, "icrc1_minting_account"))
        return replied(account_reply('E'));
    if (bytes_are(method, "icrc1_total_supply") ||
        (bytes_are(method, "icrc1_balance_of") && node_field(argument, "owner")) ||
        (bytes_are(method, "account_balance") && node_field(argument, "account")))
        return serve_balance();
    if (is_archive && replica.archive_is_frozen)
        return rejected(2, "IC0207");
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
        return replied(tip_reply(log_tip(&replica.log, replica.length, replica.tip)));
    return rejected(5, "IC0536");
}

/* Empty means: cut the connection. */
static Bytes serve(const char *head, Bytes body) {
    Node *envelope = NULL;
    Node *arguments = NULL;
    Principal canister;
    MUST(cbor_parse(body, &test_arena, &envelope, &test_error));
    const Node *content = node_field(envelope, "content");
    MUST(principal_from_bytes(node_field(content, "canister_id")->bytes, &canister) &&
         candid_parse(node_field(content, "arg")->bytes, &test_arena, &arguments, &test_error));
    PrincipalText name = principal_text(&canister);
    MUST(strstr(head, TEXT("POST /api/v3/canister/%s/query ", name.text)) &&
         strstr(head, "application/cbor"));
    MUST(strcmp(text_at(content, "sender"), "h'04'") == 0 &&
         strcmp(text_at(content, "request_type"), "query") == 0 &&
         node_field(content, "ingress_expiry"));

    replica.requests++;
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

/* Answers one request. False once the connection is over. */
static bool answer(int client) {
    char request[4096];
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
        body = end && length ? end + 4 : NULL;
        body_size = body ? strtoul(length + strlen("Content-Length: "), NULL, 10) : 0;
    }
    Bytes response = serve(request, bytes_of(body, body_size));
    return response.size &&
           send(client, response.data, response.size, MSG_NOSIGNAL) == (ssize_t)response.size;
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

static void serve_until_exit(int listener, pid_t child) {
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
            if (sockets[i].revents && !answer(sockets[i].fd)) {
                close(sockets[i].fd);
                sockets[i] = sockets[--count];
            }
        }
    }
    while (count)
        close(sockets[--count].fd);
}

Run export_with(const char *arguments) {
    int port = 0;
    int listener = listen_on_loopback(&port);
    write_file("root.der", public_key_der(ROOT_SECRET));
    replica.blocks_served = 0;
    pid_t child = shell_start(TEXT("echo $$ >pid; no_proxy='*' exec icrc3-export %s --out a --url "
                                   "http://127.0.0.1:%d --root-key root.der %s",
                                   expand("$L"), port, expand(arguments)));
    serve_until_exit(listener, child);
    return shell_wait(child);
}
