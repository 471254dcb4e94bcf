/* The methods by which a ledger or an archive gives its blocks. */
#pragma once

#include "audit/archive/archive.h"

typedef struct {
    char name[sizeof((ArchivedRange){0}.method)];
    const BlockFamily *family;
    bool takes_list; /* of ranges */
    bool is_standard;
    bool gives_variant; /* Ok with the blocks, or Err */
} BlockMethod;

extern const BlockMethod icrc3_get_blocks;
extern const BlockMethod get_blocks; /* DFINITY's older one, which gives 20 times as many */
extern const BlockMethod query_encoded_blocks;
extern const BlockMethod get_encoded_blocks;

/* The method that a pointer names, with the types that a reply of `pointed_by` gives its callbacks.
 * False if the pointer names none but those above. */
bool block_method_of_callback(const char *name, const BlockMethod *pointed_by, BlockMethod *out);
void block_method_argument(const BlockMethod *method, IdRange range, Buffer *out);
/* The list of blocks in a reply, or NULL if it is no reply of that method. */
Node *block_method_blocks(const BlockMethod *method, const Node *reply);
/* Gives the item as its family stores it. It sets `*id` only if the item has one. */
MUST_USE bool block_method_read(const BlockMethod *method, Node *item, Arena *arena, uint64_t *id,
                                const Node **value, Error *error);
