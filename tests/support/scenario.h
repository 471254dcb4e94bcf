/* A ledger, a journal and the right verdicts, run through the real program. */
#pragma once

#include "tests/support/test_ledger.h"

/* Zeroed: the standard call, on a dfinity ledger exported two days later. Three blocks from the
 * day before come first, so `blocks` start at id 3. */
typedef struct {
    const char *blocks[6];
    const char *journal;
    const char *options;
    size_t from;      /* the first block in the archive */
    size_t above_tip; /* how many of the last blocks the certificate does not cover */
    bool fresh;       /* no earlier blocks */
    bool is_icp;      /* the default profile then follows from the blocks */
    TipSpec tip;
    const char *verdicts;
    const char *findings;    /* unless NULL: each one's kind, intents and blocks */
    const char *shows[4][2]; /* a path in the report, and part of what stands there */
} Scenario;

/* Leaves the archive in a/ and the journal in j. */
Run play(Scenario scenario);

#define SCENARIO(suite, name, ...)                                                                 \
    Test(suite, name) {                                                                            \
        play((Scenario){__VA_ARGS__});                                                             \
    }

/* The standard call, with other fields in its argument or beside it. */
#define WITH_ARG(id, fields) "{'id':'" id "'," CALL ",'arg':{" fields "}}\n"
#define WITH(fields) "{'id':'a'," CALL ",'arg':{" ARG "}," fields "}\n"
#define SENDS(sends) WITH("'sends':[" sends "]")
#define CALLING(id, method, fields)                                                                \
    "{'id':'" id "','ledger':'$L','caller':'$A','method':'" method                                 \
    "','arg':{'created_at_time':$T," fields "}}\n"
#define ATTEMPT(id, stamp, rest)                                                                   \
    "{'id':'" id "'," CALL ",'arg':{'to':'$B','amount':500,'created_at_time':" stamp "}," rest "}" \
    "\n"
#define KEYED(id, stamp) ATTEMPT(id, stamp, "'key':'k'")
#define REFUND(id, stamp)                                                                          \
    "{'id':'" id "','ledger':'$L','caller':'$B','method':'icrc1_transfer','recovers':'a','arg':{'" \
    "to':'$A','amount':500,'created_at_time':" stamp "}}\n"
#define BLOCK(tx) "ts:$T+3s,tx:{" tx "}"

#define FOUND "found done 2"
#define ABSENT "absent resend 8"
#define SUSPECT "unreadable ask 3"
#define OPEN "not_yet wait 10"
