/* The family of the ICP ledger. Each block is a protobuf message, and its Value is the Blob of the
 * bytes as they were served. */
#pragma once

#include "audit/family/family.h"

extern const BlockFamily icp_family;

void icp_read_block(const Node *value, uint64_t id, Block *out);
/* The CBOR whose SHA-256 is the transaction's hash. The block's operation must be known. */
void icp_write_transaction(Buffer *out, const Block *block);
