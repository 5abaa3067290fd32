/* The contest of --round, and what the routes that know only that one say of it. */
#pragma once

#include "judge/service/contest/calendar.h"

/* Reads the file, as a bundle. Its problems must be among the NULL-terminated `slugs`. */
json_t *round_read(json_t *root, const char *const *slugs, GError **error);

/* {"title", "start", "end", "phase"}, or null from NULL. */
json_t *round_to_json(const Listing *round, int64_t now_ms);
