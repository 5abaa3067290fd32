/* A bundle is a whole contest as one JSON object: "contest", "state", a list for each name in
 * BUNDLE_LISTS, and "absent", the slugs that the workspace need not have yet. */
#pragma once

#include "judge/base/document.h"

/* An object refers only to objects of its own list or of an earlier one. */
extern const char *const BUNDLE_LISTS[];

/* Where a fault is, so that a reader can name the file and line. */
typedef struct {
    const char *type; /* a key of the bundle; it is never freed */
    size_t index;
} BundlePlace;

/* Canonical and whole: every list is present, ids are unique, and every reference exists. The
 * built-in judgement types are added, and so are types and languages that are used but not listed.
 * Problems are put in order, and "awards" moves into the contest. `fault` may be NULL. */
json_t *bundle_read(json_t *raw, BundlePlace *fault, GError **error);

/* The same, but it empties the lists of `raw` as it goes, so that memory holds a contest only once.
 */
json_t *bundle_take(json_t *raw, GError **error);
