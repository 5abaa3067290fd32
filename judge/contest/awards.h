/* Who has won what. */
#pragma once

#include "judge/contest/board.h"

/* A new array of the Contest API's awards. One set-up always gives the same ids in the same order,
 * with empty "team_ids" where nobody has won. Unless `frozen`, the contest's given awards replace
 * computed ones of the same id. */
json_t *awards_of(Board *board, bool frozen);

/* The ids of the medals, from gold to bronze. */
extern const char *const MEDAL_IDS[MEDAL_COUNT];

/* The id of the award for a group's winner, for the caller to free. */
char *award_id_of_group(const char *group_id);
