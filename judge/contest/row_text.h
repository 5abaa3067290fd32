/* A row of a scoreboard as JSON text. Only this folder uses it. */
#pragma once

#include "judge/contest/team_row.h"

typedef enum {
    ROW_PLAIN,    /* the Contest API's */
    ROW_EXTENDED, /* with names and first solves, and without untried problems */
    ROW_OWN,      /* extended, and with subtasks */
} RowForm;

/* A row is written in two steps, since ranks move all the time: `{"rank":N,` and then the rest.
 * `first` is RankList.first. */
void row_append_rank(GString *text, size_t rank);
void row_append(GString *text, const TeamRow *row, RowForm form, const Team *const *first);

/* A score as every file shows it: 100, or 33.33. */
void score_append(GString *text, double score);
