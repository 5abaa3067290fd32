/* Nameless files for programs to read and write: in memory when small, else in the temporary
 * folder. They vanish with their last descriptor. Functions return one, or -1. */
#pragma once

#include "judge/base/content.h"

/* An empty file that any user may reopen for writing, and that will hold up to `max_bytes`. */
int spool_new(int64_t max_bytes, GError **error);

/* A copy that nobody can alter, tidied unless `binary`. The descriptor is read-only. */
int spool_from_content(const Content *content, bool binary, GError **error);
int spool_from_file(const char *path, bool binary, GError **error);

/* Another read-only descriptor, at the start of the file. */
int spool_reopen(int fd, GError **error);

/* Fails if the disk under `fd` is full, since a program's writes may then have been lost. */
bool spool_check_space(int fd, GError **error);
