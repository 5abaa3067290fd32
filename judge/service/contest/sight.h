/* Which properties of a contest's objects the Contest API shows to whom. */
#pragma once

#include "judge/contest/contest.h"

typedef enum { SIGHT_PUBLIC, SIGHT_TEAM, SIGHT_JURY } Sight;

/* The types of object, each after those that it may refer to. NULL ends the list. */
extern const char *const OBJECT_TYPES[];

/* The names of the properties. A team gets its further ones only on its own objects. */
json_t *sight_properties(const Contest *contest, const char *type, Sight sight);

/* A canonical object, or NULL, in the API's form. NULL if it is not valid, or not for them. */
json_t *sight_show(const Contest *contest, const char *type, const json_t *data, Sight sight);

/* The runs of a judgement, which only the jury sees. */
json_t *sight_runs(const json_t *judgement);

/* Adds to a shown contest what clients need beyond the API's schema. */
void sight_extend_contest(json_t *shown, const json_t *data);
