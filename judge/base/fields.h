/* The JSON that the daemon and its clients exchange. */
#pragma once

#include "judge/base/document.h"

/* A new object with those of the NULL-terminated `keys` that `object` has. */
json_t *document_pick(const json_t *object, const char *const *keys);

/* Compact, and on one line. */
char *document_line(const json_t *document);

/* An RFC 3339 time in UTC, from milliseconds since 1970. */
json_t *document_time(int64_t ms);

/* Any bytes, in base64. */
json_t *document_base64(GBytes *bytes);
GBytes *document_bytes_at(const json_t *object, const char *key); /* NULL if absent */
