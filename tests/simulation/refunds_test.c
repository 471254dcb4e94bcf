/* A business calls each method that is more than a transfer. The network drops and delays calls,
 * and some that execute are paid back. No action may contradict what really happened. */
#include "decoders/value/timestamp.h"
#include "tests/support/random.h"
#include "tests/support/test_ledger.h"

#define EIGHT(text) text text text text text text text text
#define MARK(byte) EIGHT(byte byte byte byte)
#define ADDRESS EIGHT("12345")

enum {
    CALLS = 12,
    WORLDS = 12,
    STEP = 100000000, /* between amounts, of which there are few, so that calls are often equal */
};

/* In each text, @ is the call's stamp, ~ its amount, and ^ what comes back. */
typedef struct {
    const char *method;
    const char *options;
    const char *argument;
    const char *type; /* the start of its block */
    const char *tx;
    const char *refund; /* or NULL; ? is the id of the call's block */
    uint64_t withheld;
    bool is_icp;
} Kind;

#define MINTER "--profile dfinity --minting-account $F --send-lifetime 10m --complete"

static const Kind kinds[] = {
    {"withdraw", "--profile cycles", "{'to':'2vxsx-fae','amount':~,'created_at_time':@}", "",
     "op:'burn',from:[A],amt:~,ts:@,memo:#814104", "op:'mint',to:[A],amt:^,fee:0,memo:#" MARK("ff"),
     STEP, false},
    {"create_canister_from", "--profile cycles", "{'from':'$B','amount':~,'created_at_time':@}", "",
     "op:'burn',from:[B],spender:[A],amt:~,ts:@,memo:#" MARK("fe"),
     "op:'mint',to:[B],amt:^,fee:0,memo:#" MARK("fd"), STEP + 7, false},
    {"retrieve_btc_with_approval", MINTER, "{'address':'bc1','amount':~}", "",
     "op:'burn',from:[A],spender:[F],amt:~,memo:#82008363626331f6f6",
     "op:'mint',to:[A],amt:^,memo:#82038118?", 10, false},
    {"withdraw_erc20", MINTER, "{'recipient':'0x" ADDRESS "','amount':~}", "",
     "op:'burn',from:[A],spender:[F],amt:~,memo:#8202820754" ADDRESS,
     "op:'mint',to:[A],amt:^,memo:#82018218?5820" MARK("ab"), 0, false},
    {"send_pb", "", "{'to':'&','amount':~,'memo':1347768404,'created_at_time':@}", "",
     "op:'xfer',from:[A],to:[B],amt:~,ts:@,number:1347768404", "op:'xfer',from:[B],to:[A],amt:^",
     30000, true},
    {"icrc4_transfer_batch", "--profile motoko", "[{'to':'$B','amount':~,'created_at_time':@}]", "",
     "op:'xfer',from:[A],to:[B],amt:~,ts:@", NULL, 0, false},
    {"icrc152_mint", "--profile dfinity", "{'to':'$B','amount':~,'created_at_time':@}",
     "btype:'122mint',", "to:[B],amt:~,ts:@,caller:A", NULL, 0, false},
};

typedef struct {
    uint64_t time;
    uint64_t amount;
    uint64_t block; /* or 0, if it was dropped */
    bool is_refunded;
} Truth;

static const char *filled(const char *text, const Kind *kind, const Truth *call) {
    Buffer out = {0};
    for (; *text; text++) {
        if (*text == '@' || *text == '~')
            buffer_printf(&out, "%" PRIu64, *text == '@' ? call->time : call->amount);
        else if (*text == '^')
            buffer_printf(&out, "%" PRIu64, call->amount - kind->withheld);
        else if (*text == '?')
            buffer_printf(&out, "%02" PRIx64, call->block);
        else if (*text == '&')
            buffer_printf(&out, "%s", identifier_of("[B]"));
        else
            buffer_append_byte(&out, (uint8_t)*text);
    }
    return arena_adopt(&test_arena, &out);
}

static void make_world(const Kind *kind, uint64_t *seed, Truth *calls) {
    Log log = {.is_icp = kind->is_icp};
    Buffer journal = {0};
    uint64_t now = BASE_TIME;
    log_fill(&log, 3);
    for (size_t i = 0; i < CALLS; i++) {
        Truth *call = &calls[i];
        now += (1 + random_below(seed, 30)) * MINUTE;
        *call = (Truth){now, .amount = (2 + random_below(seed, 6)) * STEP};
        if (random_below(seed, 4)) {
            call->block = log.count;
            log_add(&log, TEXT("%sts:%" PRIu64 ",tx:{%s}", kind->type, now + SECOND,
                               filled(kind->tx, kind, call)));
        }
        buffer_printf(&journal,
                      "{'id':'%zu','key':'%zu','ledger':'$L','caller':'$A','method':'%s','arg':%s,"
                      "'sends':[{'outcome':'timeout','sent_at':%" PRIu64 "}]}\n",
                      i, i, kind->method, filled(kind->argument, kind, call), now);
        Truth *earlier = &calls[random_below(seed, i + 1)];
        if (kind->refund && earlier->block && !earlier->is_refunded && !random_below(seed, 3)) {
            earlier->is_refunded = true;
            log_add(&log, TEXT("ts:%" PRIu64 ",tx:{%s}", now + 2 * SECOND,
                               filled(kind->refund, kind, earlier)));
        }
    }
    write_archive("a", &log, 0, (TipSpec){0});
    write_journal("j", arena_adopt(&test_arena, &journal));
}

Test(simulation, no_refunded_call_is_done_and_no_executed_one_is_resent) {
    for (const Kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        size_t done = 0;
        size_t resent = 0;
        size_t refunded = 0;
        for (uint64_t world = 1; world <= WORLDS; world++) {
            Truth calls[CALLS];
            make_world(kind, &(uint64_t){world}, calls);
            Run run = audit(TEXT("reconcile a --journal j %s", kind->options));
            for (size_t i = 0; i < CALLS; i++) {
                const char *action = text_at(run.json, TEXT("intents.%zu.action", i));
                bool is_done = strcmp(action, "done") == 0;
                bool is_resent = strcmp(action, "resend") == 0;
                cr_expect(is_done ? calls[i].block && !calls[i].is_refunded
                                  : !is_resent || !calls[i].block,
                          "%s, world %" PRIu64 ": call %zu got %s", kind->method, world, i, action);
                done += is_done;
                resent += is_resent;
                refunded += calls[i].is_refunded;
            }
        }
        cr_expect(done >= WORLDS && resent && (refunded || !kind->refund),
                  "%s: %zu done, %zu resent, %zu refunded", kind->method, done, resent, refunded);
    }
}
