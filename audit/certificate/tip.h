/* A ledger's tip: the hash and index of its last block, as a certificate vouches for them. */
#pragma once

#include "audit/certificate/certificate.h"

/* What icrc3_get_tip_certificate returns. */
typedef struct {
    Bytes certificate;
    Bytes hash_tree;        /* empty if the ledger has none */
    uint64_t stated_length; /* of the log, as the same reply gave it with no proof; or 0 */
} TipReply;

typedef struct {
    uint64_t value;
    const char *encoding; /* "leb128" or "big_endian"; NULL if the leaf has no such reading */
} IndexReading;

typedef struct {
    Certificate certificate;
    bool is_empty; /* the ledger has no block yet, and nothing below is set */
    Hash hash;
    const char *hash_label; /* "last_block_hash", "tip_hash" or "certified_data" */
    uint64_t stated_length;
    bool has_index;
    IndexReading index;       /* what the leaf means, unless the ledger is known to differ */
    IndexReading other_index; /* what it means if a leaf that reads as LEB128 is big-endian */
} Tip;

/* Reads the tip from what `tip->certificate`, which is valid, certifies. */
typedef bool TipReader(TipReply reply, Tip *tip, Problems *problems);

/* True if the reply proves a tip of `canister`. Otherwise adds the reason to `problems`. */
MUST_USE bool tip_verify(TipReply reply, TipReader *read_tip, const RootKey *root,
                         const Principal *canister, Tip *out, Problems *problems);
/* The reading by which the tip has this id, or NULL. */
const IndexReading *tip_reading_for(const Tip *tip, uint64_t id);
/* "a LEB128 index", and so on. `encoding` may be NULL. */
const char *index_encoding_text(const char *encoding);
/* Adds what is worth knowing about a valid certificate. */
void certificate_add_warnings(const Certificate *certificate, Problems *warnings);
