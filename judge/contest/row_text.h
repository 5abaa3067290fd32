/* A row of a scoreboard as JSON text. Only this folder uses it. */
#pragma once

#include "judge/contest/team_row.h"

typedef enum {
    ROW_PLAIN,    /* the Contest API's */
    ROW_EXTENDED, /* with names and first solves, and without untried problems */
    ROW_OWN,      /* extended, and with subtasks */
} RowForm;

/* All that follows `{"rank":N,`, since ranks move all the time. `first` is RankList.first. */
char *row_to_text(const TeamRow *row, RowForm form, const Team *const *first);

/* A score as every file shows it: 100, or 33.33. */
void score_append(GString *text, double score);
