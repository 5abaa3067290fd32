/* The Contest API's times and durations, in milliseconds. document_time() writes a time. */
#pragma once

#include "judge/base/document.h"

enum { MINUTE_MS = 60000, HOUR_MS = 60 * MINUTE_MS };

/* Both leave `*ms` alone if the value is absent or null. A time without a zone is local, and its
 * seconds may be left out. A duration is h:mm:ss or h:mm:ss.uuu, and may be negative. */
bool time_read(Node node, int64_t *ms, GError **error);
bool duration_read(Node node, int64_t *ms, GError **error);

json_t *duration_to_json(int64_t ms);

/* For canonical objects: a member that is absent reads as 0. */
int64_t time_at(const json_t *object, const char *key);
int64_t duration_at(const json_t *object, const char *key);

/* The same as node_key(), but null counts as absent, as it does in the Contest API. */
Node node_member(Node object, const char *key);
