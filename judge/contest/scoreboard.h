/* Standings of users with no contest's objects behind them, in which a changed submission costs
 * one cell. For one thread. */
#pragma once

#include "judge/contest/rule.h"

typedef struct {
    const char *problem;
    GArray *tries; /* Try */
    Cell cell;
    bool outdated;
} ScoreEntry;

typedef struct {
    char *user;
    GPtrArray *entries; /* ScoreEntry, for each problem that the user has tried */
    Cell total;
    size_t rank;
    bool outdated;
    GBytes *rendered; /* for whoever shows the row; a change to its cells clears it */
} ScoreRow;

typedef struct Scoreboard Scoreboard;

/* Only `problems` count. `contest` is borrowed, and goes to the rule. */
Scoreboard *scoreboard_new(const ContestRule *rule, const Contest *contest, char *const *problems);
void scoreboard_free(Scoreboard *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scoreboard, scoreboard_free)

/* Adds a try, or replaces the one with its id. False if it does not count. */
bool scoreboard_record(Scoreboard *board, const char *user, const char *problem, Try try);

/* Brings the rows up to date, and gives them, best first. */
const GPtrArray *scoreboard_rank(Scoreboard *board);
