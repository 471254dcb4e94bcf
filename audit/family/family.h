/* A block family: one way in which a ledger writes, hashes and certifies its log. The pass reads
 * every block through this table, and all that comes after it sees only a Block and its Charges. */
#pragma once

#include "audit/certificate/tip.h"
#include "audit/hash/value_hash.h"
#include "audit/model/transaction.h"

typedef struct BlockFamily BlockFamily;

/* The first field that has the wrong shape. All three texts are static. */
typedef struct {
    const char *field; /* NULL if there is none */
    const char *found;
    const char *expected;
} FieldFault;

/* Borrows from the Value. */
typedef struct {
    const BlockFamily *family;
    uint64_t id;
    Hash hash;    /* set by whoever hashed the Value */
    Hash tx_hash; /* as Rosetta gives it */
    const Node *value;
    Hash parent;
    uint8_t parent_state;
    bool has_tx_hash;  /* only if it was asked for */
    bool may_be_first; /* it has no parent, and could not be a later block in disguise */
    TimeField time;
    BytesField btype;
    Bytes type_name; /* `btype`, else `tx.op`, as written; empty if neither is text */
    Transaction tx;
    TimeField second_stamp; /* a further `tx.ts`: the hash does not fix which comes first */
    FieldFault fault;
    /* For a family whose blocks are bytes: what `tx` borrows, and the fee that was paid. */
    struct {
        uint8_t memo[8];
        NatField fee;
        Bytes transaction;
    } decoded;
} Block;

/* What a replay needs besides the transaction. It is read only when asked for. */
typedef struct {
    Operation operation; /* on balances: another standard's mint is a mint */
    bool has_no_effect;  /* it is of a known type that moves no tokens */
    bool is_of_nft;
    bool may_lack_amount;
    NatField fee;     /* that was charged */
    NatField granted; /* by an approval, if that is not its amount */
    AccountField collector;
    TimeField collector_block; /* the id of an earlier block that names the collector */
    bool appoints_collector;   /* for every later fee */
    AccountField appointed;    /* absent if they are burned */
    Node identity;             /* what the ledger deduplicates by */
} Charges;

/* How a block can break its standard, and still be read. */
typedef enum {
    DEPARTURE_NO_FEE,
    DEPARTURE_TWO_TYPES,
    DEPARTURE_REPEATED_KEY,
    DEPARTURE_NO_TIME,
    DEPARTURE_COUNT
} Departure;

/* What keeps another program from reading a block. Zeroed, nothing does. */
typedef struct {
    const char *why; /* static, and follows "block 7" */
    bool depends_on_version;
} Obstacle;

/* Another program that reads such logs. */
typedef struct {
    const char *name;
    const char *title;
    Obstacle (*read_block)(const Block *block, bool follows_a_fee);
    const char *(*read_tip)(const Tip *tip, uint64_t id); /* NULL if it reads none */
} LogReader;

struct BlockFamily {
    const char *name;
    const char *profile;      /* the one profile that its ledgers have, or NULL */
    int archive_format;       /* of a ledger.json beside its blocks */
    const char *parent_field; /* among a block's fields */
    bool has_encoded_blocks;  /* the Value of each is a Blob */
    /* Takes the next block off a page. With `is_record`, it is stored with its id. */
    bool (*split)(Input *page, bool is_record, Arena *arena, const Node **out, Error *error);
    /* Sets its hashes, by hash_batch_finish at the latest. */
    void (*hash)(HashBatch *batch, Block *block, bool with_tx_hash);
    /* The same `tx_hash`, of one block; false if it has none. NULL if `hash` gives it at no cost.
     */
    bool (*hash_transaction)(const Block *block, Arena *scratch, Hash *out);
    /* The parent, the time and the transaction. What cannot be read is marked as such. */
    void (*read)(const Node *value, uint64_t id, Block *out);
    Charges (*read_charges)(const Block *block);
    /* As a tree for people to read, and for a census to count. */
    const Node *(*fields)(const Block *block, Arena *arena);
    /* Whether some standard knows a field, by its path in that tree. NULL if there are no others.
     */
    bool (*is_standard_field)(const char *path);
    /* A bit for each Departure. NULL if the family's encoding allows none. */
    unsigned (*departures)(const Block *block);
    const LogReader *readers; /* up to one without a name; or NULL */
    TipReader *read_tip;
    /* Its certificates hold a hash and no index, and come with every reply, for blocks that an
     * archive need not hold. */
    bool certifies_hash_alone;
    /* As an archive holds it, and `split` reads it back. */
    void (*write_record)(Buffer *out, uint64_t id, const Node *value);
};

static inline void block_read(const BlockFamily *family, const Node *value, uint64_t id,
                              Block *out) {
    family->read(value, id, out);
    out->family = family;
}

/* The family of a ledger that has the profile of this name. */
const BlockFamily *family_of_profile(const char *profile);

unsigned block_departures(const Block *block);
/* "it states no fee, and ...". */
const char *departures_text(unsigned departures);

/* A copy, with its Value, that lasts as long as the heap. */
MUST_USE bool block_keep(const Block *block, Block **out, Error *error);
