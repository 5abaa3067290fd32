/* A zip of one file, in memory, which is how the Contest API carries a source. */
#pragma once

#include "judge/base/error.h"

GBytes *zipped_make(const char *name, GBytes *content, GError **error);

/* Fails unless it holds exactly one file, of at most `max_bytes`. */
GBytes *zipped_read(GBytes *zip, size_t max_bytes, char **name, GError **error);
