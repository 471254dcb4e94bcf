/* Proving an archive: its certificates, its chain, and that the two meet. */
#pragma once

#include "audit/archive/archive.h"
#include "audit/certificate/canister.h"
#include "audit/proof/history.h"
#include "audit/proof/settings.h"

/* A block that an earlier proof showed. Zeroed, it is none. */
typedef struct {
    bool is_set;
    bool id_is_certified; /* so it fixes the ids of a chain that holds it, as block 0 does */
    uint64_t id;
    Hash hash;
} Landmark;

/* What an archive is proven against. */
typedef struct {
    const Settings *settings;
    const Principal *canister; /* NULL if nothing says which ledger this is */
    bool index_may_be_either;  /* LEB128 or big-endian, where the leaf reads as both */
    Landmark landmark;
} ProofOptions;

/* Zeroed before use. It borrows from the archive. */
typedef struct {
    Problems problems;
    Problems warnings;
    bool verified;
    History history;
    bool has_tip; /* a certificate holds */
    Tip tip;      /* the newest that does */
    const ArchiveTip *tip_source;
    bool has_end; /* the log's length is known, and its tip hash unless it is empty */
    Hash tip_hash;
    const char *index_encoding; /* by which the certified index names the tip, or NULL */
    bool holds_landmark;        /* the proven chain has it, or starts right after it */
    bool ids_are_made_up;       /* the blocks came without, and nothing gave them any */
    CertifiedCanister canister; /* by the newest such certificate that holds; else zeroed */
} Proof;

/* Streams the blocks past `consumer`, which may be NULL. False only if the input could not be
 * read: an archive that fails verification is a result. */
MUST_USE bool proof_run(Archive *archive, const ProofOptions *options,
                        const BlockConsumer *consumer, Proof *proof, Error *error);

/* Whether some page has yet to be numbered. */
bool archive_lacks_ids(const Archive *archive);
/* Pages that nothing places are a problem of the proof, and are dropped from the archive. */
MUST_USE bool archive_number_pages(Archive *archive, unsigned threads, Proof *proof, Error *error);

/* After that: whether its blocks go by their hashes. */
static inline bool archive_is_unnumbered(const Archive *archive) {
    return archive->numbering.is_made_up && archive_family(archive)->certifies_hash_alone;
}
