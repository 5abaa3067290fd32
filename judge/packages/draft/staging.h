/* Folders in which work is put together, so that a failure leaves nothing behind. */
#pragma once

#include "judge/engine/model/problem.h"

/* `g_auto(Staging) stage = staging_new(...)` is a real path, removed at the end of the scope. */
typedef char *Staging;
Staging staging_new(const char *parent, GError **error);
void staging_clear(Staging *stage);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Staging, staging_clear)

/* A new file and its folders. Unlike file_write(), it does not wait for the disk. */
bool staging_write(const char *path, const char *data, size_t length, GError **error);

/* The files of a folder, but for those whose names start with a dot. */
bool staging_copy(const char *from, const char *to, GError **error);

/* A rename that never replaces anything. */
bool staging_publish(const char *from, const char *to, GError **error);

/* Copies a converted problem into the workspace at `root`: all of it, or nothing. */
bool staging_adopt(const Problem *problem, const char *root, const char *slug, GError **error);

/* Renames a problem of the workspace `from` into the one at `root`: all of it, or nothing. */
bool staging_move_problem(const char *from, const char *root, const char *slug, GError **error);
void staging_remove_problem(const char *root, const char *slug);
