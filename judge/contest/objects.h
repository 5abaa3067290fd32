/* The objects of a contest, in the shape of the Contest API 2023-06 with some keys of our own. */
#pragma once

#include "judge/contest/contest.h"

extern const char *const ACCOUNT_TYPES[];

/* What the API's root and a package's api.json say: its version, and ours. */
json_t *object_of_api(void);

/* One object of any type but "contest", in canonical form: no nulls and no unknown keys, times in
 * UTC, and defaults filled in. `type` is the name of its endpoint, such as "teams", and `index` is
 * its place in its list. Numbers and flags may be text, and ids may be numbers. */
json_t *object_read(const Contest *contest, const char *type, Node node, size_t index,
                    GError **error);
