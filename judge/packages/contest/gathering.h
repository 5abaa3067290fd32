/* The objects of a contest as its files give them, each with the file and line that it came from.
 * Every reader of a format adds to one gathering, and bundle_read() then checks the whole. */
#pragma once

#include "judge/base/list.h"
#include "judge/packages/draft/package.h"

typedef struct {
    Package package;
    json_t *raw;         /* in the shape of a bundle */
    GHashTable *origins; /* json_t -> "FILE:LINE" */
    GPtrArray *warnings; /* strings */
} Gathering;

void gathering_init(Gathering *gathering);
void gathering_clear(Gathering *gathering);

#define gathering_warn(gathering, ...) list_add_text((gathering)->warnings, __VA_ARGS__)

/* Line 0 is no line. */
void gathering_note(Gathering *gathering, json_t *value, const char *file, size_t line);

/* Gives `value` the origin of `source`, and returns it. */
json_t *gathering_derive(Gathering *gathering, json_t *value, const json_t *source);

/* NULL if none was noted. */
const char *gathering_origin(const Gathering *gathering, const json_t *value);

/* The list of a type, which is made if need be. */
json_t *gathering_list(Gathering *gathering, const char *type);

/* The first of the names that is a file at the top or in config/, in any letter case; or NULL. */
char *gathering_find(const Gathering *gathering, const char *const *names);

/* Tidied text, which must be UTF-8. */
char *gathering_read(const Gathering *gathering, const char *file, GError **error);

/* An id as text, which the caller frees; "" if it is none. */
char *gathering_id(const json_t *value);

/* Those of a list's objects, as a new set. */
json_t *gathering_ids(const Gathering *gathering, const char *type);

/* The readers. */

/* The file of each endpoint, in JSON or YAML. */
bool gather_endpoints(Gathering *gathering, GError **error);

/* One object, in JSON or YAML, that has a key for each endpoint, or else is the contest itself. */
bool gather_bundle(Gathering *gathering, const char *file, GError **error);

/* groups.tsv, teams.tsv and accounts.tsv, for the lists that are missing. */
bool gather_tsv(Gathering *gathering, GError **error);

/* Polygon's contest.xml. */
bool gather_polygon(Gathering *gathering, const char *file, GError **error);

/* If there are submissions already, a feed only gives what is missing. Otherwise it comes after the
 * files of the set-up, and changes them. */
bool gather_feed(Gathering *gathering, const char *file, GError **error);
