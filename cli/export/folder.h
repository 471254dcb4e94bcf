/* The export's folder. New files wait in a subfolder until they verify together with the old
 * ones, and then move in an order that leaves a valid archive after every step. */
#pragma once

#include "audit/archive/archive.h"

/* Zeroed but for the path, it is closed. */
typedef struct {
    const char *path;
    const char *staging;
    int lock;
    bool is_locked;
    Archive kept;   /* what the folder held */
    Archive staged; /* what an interrupted run left */
    ArchiveStore store;
} ExportFolder;

/* Creates and locks it, and looks at what it holds. */
MUST_USE bool export_folder_open(ExportFolder *folder, Error *error);
/* Forgets staged files that start outside the range, or all of them. */
MUST_USE bool export_folder_prune(ExportFolder *folder, uint64_t start, uint64_t end, Error *error);
MUST_USE bool export_folder_stage_tip(ExportFolder *folder, TipReply tip, Error *error);
/* Moves everything in. Only the newest tip is named tip.cbor. */
MUST_USE bool export_folder_commit(ExportFolder *folder, bool tip_is_newest, const LedgerInfo *info,
                                   Error *error);
/* Removes the subfolder if nothing is in it. */
void export_folder_close(ExportFolder *folder);
