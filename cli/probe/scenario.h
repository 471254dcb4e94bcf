/* A scenario: calls by named roles, each with the answer and the effects that are expected.
 * docs/corpus.md has the file's form. It knows nothing of any one ledger. */
#pragma once

#include "audit/model/method.h"
#include "decoders/value/amount.h"

enum {
    SCENARIO_FORMAT = 1,
    SUBACCOUNTS = 10,
    NO_SUBACCOUNT = -1,
};

#define MINTER_ROLE SIZE_MAX
#define NO_PLACE SIZE_MAX
#define LONGEST_MEMO SIZE_MAX

/* So many of the ledger's fees, and so many base units. */
typedef struct {
    bool is_given;
    int64_t fees;
    int64_t units;
} Quantity;

typedef struct {
    bool is_given;
    int sign; /* of an offset from now; 0 for a time of its own */
    uint64_t value;
} Moment;

/* An account as it is spelled: "alice", "alice.0" or "alice.1". */
typedef struct {
    const char *text;
    size_t role;
    int subaccount;
    size_t same_as; /* the first place that is this account */
} Place;

typedef struct {
    size_t from; /* places that are the first for their accounts */
    size_t spender;
} Pair;

/* Of a place, by how much its balance changes. Of a pair, what its allowance becomes. */
typedef struct {
    size_t subject;
    Quantity quantity;
} Expectation;

typedef LIST(Expectation) Expectations;

typedef struct {
    const char *profile;
    const char *answer;
} Exception;

typedef struct {
    const char *about;    /* or NULL */
    const Method *method; /* NULL if it waits */
    Moment until;
    size_t party[PARTY_COUNT]; /* places */
    Quantity amount;
    Quantity fee;
    Quantity expected_allowance;
    Moment stamp;
    Moment expires_at;
    BytesField memo;
    size_t memo_size; /* of a memo that is made up; or 0 */

    LIST(const char *) answers;
    LIST(Exception) exceptions;
    const char *skip_on; /* or NULL */
    Expectations balances;
    Expectations allowances;
} Step;

typedef struct {
    const char *name;
    const char *about; /* or NULL */
    LIST(const char *) roles;
    LIST(Place) places;
    LIST(Pair) pairs;
    Expectations funds;
    LIST(Step) steps;
} Scenario;

/* The result lasts as long as the heap. */
MUST_USE bool scenario_read(const Node *document, const char *name, Scenario *out, Error *error);
/* NULL if it has none such. */
const Pair *scenario_pair(const Scenario *scenario, size_t from, size_t spender);

SignedNat quantity_value(Quantity quantity, Nat fee);
TimeField moment_value(Moment moment, uint64_t now);
