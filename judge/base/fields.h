/* The JSON that the daemon and its clients exchange. */
#pragma once

#include "judge/base/document.h"

/* A key that is absent, or of another type, reads as 0, false or "". */
int64_t document_integer_at(const json_t *object, const char *key);
bool document_flag_at(const json_t *object, const char *key);
bool document_says(const json_t *object, const char *key, const char *text);

/* A new object with those of the NULL-terminated `keys` that `object` has. */
json_t *document_pick(const json_t *object, const char *const *keys);

/* Compact, and on one line. */
char *document_line(const json_t *document);

/* An RFC 3339 time in UTC, from milliseconds since 1970. */
json_t *document_time(int64_t ms);

/* Any bytes, in base64. */
json_t *document_base64(GBytes *bytes);
GBytes *document_bytes_at(const json_t *object, const char *key); /* NULL if absent */

/* FOR_EACH_ITEM (test, json_object_get(report, "tests")) { ... }; NULL is an empty array. */
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is declared, not evaluated.
#define FOR_EACH_ITEM(item, array)                                                                 \
    for (size_t item##_index = 0, item##_go = 1;                                                   \
         item##_go && item##_index < json_array_size(array);                                       \
         item##_index++, item##_go = !item##_go)                                                   \
        for (json_t *item = json_array_get(array, item##_index); item##_go; item##_go = 0)
// NOLINTEND(bugprone-macro-parentheses)
