/* Writing the archive form. Every file appears whole or not at all. */
#pragma once

#include "audit/archive/ledger_info.h"
#include "audit/certificate/tip.h"

#define TIP_FILE "tip.cbor"

void archive_append_record(Buffer *out, uint64_t id, const Node *value);
/* `folder`/blocks-<first id>.cbor */
const char *archive_blocks_path(const char *folder, uint64_t first_id, Arena *arena);
MUST_USE bool archive_write_tip(const char *path, TipReply reply, Error *error);
/* Writes `folder`/ledger.json. */
MUST_USE bool archive_write_info(const char *folder, const LedgerInfo *info, Error *error);
