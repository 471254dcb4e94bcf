/* A test network that signs certificates, honest or not. The product itself cannot sign. */
#pragma once

#include "audit/bls/curve.h"
#include "decoders/value/sha256.h"

/* Secret keys. */
enum {
    ROOT_SECRET = 0x5eed0001,
    SUBNET_SECRET = 0x5eed0002,
    STRANGER_SECRET = 0x5eed0003
};

typedef enum {
    RANGES_FLAT,
    RANGES_SHARDED,
    RANGES_NONE,
    RANGES_ELSEWHERE,
    RANGES_DISAGREEING, /* the flat ranges hold the ledger, and the shards do not */
} Ranges;

/* Zeroed but for the tip, it describes an honest, delegated certificate of ledger L. */
typedef struct {
    Hash hash;
    uint64_t index;
    const char *time;       /* default: $T+2d */
    const char *label;      /* default: last_block_hash */
    const char *index_leaf; /* in hex, in place of LEB128 */
    bool prune_index;
    bool empty;
    bool is_bare; /* the hash itself is the certified data, as on the ICP ledger */
    bool undelegated;
    bool nested;
    char canister;           /* default: L */
    const char *tree;        /* in hex: served in place of the tree that was certified */
    const char *canister_id; /* in place of `canister`; it is in no subnet's ranges */
    const char *data_label;  /* in place of certified_data */
    uint64_t root_secret;    /* signs the delegation, or without one the certificate */
    uint64_t subnet_secret;  /* signs the certificate */
    const char *signature;   /* in hex, in place of the certificate's */
    const char *subnet_key;  /* in hex, in place of the delegated point */
    const char *subnet_type;
    const char *delegation_time;
    Ranges ranges;
} TipSpec;

typedef struct {
    Bytes certificate;
    Bytes hash_tree;
} SignedTip;

SignedTip sign_tip(TipSpec spec);

typedef struct {
    const char *label;
    Bytes value;
} Leaf;

/* An undelegated certificate of /time and, unless `count` is 0, of these leaves, in their order,
 * under /BRANCH/ID. */
Bytes sign_leaves(const char *branch, Bytes id, const Leaf *leaves, size_t count, uint64_t time,
                  uint64_t secret);
/* Of ledger L, whose controller is E. */
Bytes sign_module(const char *module, uint64_t time, uint64_t secret);
/* The signature of a state tree with this root hash. */
Bytes sign_root(Hash root, uint64_t secret);
Bytes public_key_der(uint64_t secret);
Bytes compress_point(Point point, size_t size);
/* A compressed point on the curve of G1 or G2, by `size`, that lies outside the group. */
Bytes point_outside_subgroup(size_t size);
