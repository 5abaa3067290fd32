/* Brings the words of older formats and of other systems into those of the Contest API 2023-06. */
#pragma once

#include "judge/packages/contest/gathering.h"

/* The keys of the contest and its problems. Do this before a feed's events change them. */
void dialects_of_set_up(Gathering *gathering);

/* The rest, once all files are read. `name` makes the id of a contest that has none. */
bool dialects_of_record(Gathering *gathering, const char *name, GError **error);
