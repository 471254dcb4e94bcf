/* The export's folder. New files wait in a subfolder until they verify together with the old
 * ones, and then move in an order that leaves a valid archive after every step. */
#pragma once

#include "audit/archive/archive.h"

typedef struct {
    const char *path;
    const char *staging;
    const char *staged_tip;
    Archive kept;   /* what the folder held; at first only its tail */
    Archive staged; /* what an interrupted run left */
    ArchiveStore store;
    Files files;
} ExportFolder;

/* When the heap is freed, it is unlocked, and the subfolder goes if no blocks are in it. */
ExportFolder *export_folder_new(const char *path);

/* Creates and locks it, and looks at what it holds: nothing, or an export of this ledger. */
MUST_USE bool export_folder_open(ExportFolder *folder, const Principal *ledger, Error *error);
MUST_USE bool export_folder_read_all(ExportFolder *folder, Error *error);
/* It has blocks. */
uint64_t export_folder_first_id(const ExportFolder *folder);
/* Forgets staged files that start outside the range, or all of them. */
MUST_USE bool export_folder_prune(ExportFolder *folder, uint64_t start, uint64_t end, Error *error);
MUST_USE bool export_folder_stage_tip(ExportFolder *folder, TipReply tip, Error *error);
/* Moves everything in. Only the newest tip stays beside the blocks. `canister` may be empty. */
MUST_USE bool export_folder_commit(ExportFolder *folder, bool tip_is_newest, const LedgerInfo *info,
                                   Bytes canister, Error *error);
