/*
 * Unchanging copies of problems, laid out as workspaces, in DATA/snapshots/DIGEST. Their files
 * are hard links into DATA/files, so an edit costs only the space of what it changed. Nothing
 * here waits for the disk: a copy is checked against its digests each time that it is opened.
 */
#pragma once

#include "judge/base/digest.h"

/* Copies `files`, which are relative to `root`, and gives the snapshot's name. */
char *snapshot_take(const char *data_folder, const char *root, const GPtrArray *files,
                    GError **error);

bool snapshot_copy(const char *from_data, const char *to_data, const char *name, GError **error);

char *snapshot_folder(const char *data_folder, const char *name);

/* Fails if a file of the snapshot is missing or altered. */
bool snapshot_check(const char *data_folder, const char *name, GError **error);

/* Removes what a killed daemon left half made. Call it before any snapshot is taken. */
bool snapshot_sweep(const char *data_folder, GError **error);
