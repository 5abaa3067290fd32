/* The rows of a scoreboard in order, with the first to solve. Only this folder uses it. */
#pragma once

#include "judge/contest/team_row.h"

typedef struct RankList {
    const Scorebook *book;
    RowScope scope;
    GPtrArray *rows;                 /* TeamRow, best first; no hidden team has one */
    GPtrArray *by_team;              /* the same or NULL, indexed as the book's teams */
    const Team **first;              /* for each problem, who solved it first, or NULL */
    uint64_t setup_changes, changes; /* the book's counts at the last update */
} RankList;

/* It is empty until its first update. */
RankList *rank_list_new(const Scorebook *book, RowScope scope);
void rank_list_free(RankList *ranks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RankList, rank_list_free)

/* Remakes the rows of the teams that have changed. False if none had. */
bool rank_list_update(RankList *ranks);

/* Ranks a borrowed row of another book with the same problems too. No update may follow. */
void rank_list_add_guest(RankList *ranks, TeamRow *row);

/* A walk down the rows of one group, or of all if it is NULL. Start from { ranks, group_id }. */
typedef struct {
    const RankList *ranks;
    const char *group_id;
    TeamRow *row;
    size_t rank;  /* of that row, within the group */
    size_t count; /* of the rows so far */
    guint next;
} RankWalk;

bool rank_list_next(RankWalk *walk);
