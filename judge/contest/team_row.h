/* One team's results, worked out from the book. Only this folder uses it. */
#pragma once

#include "judge/contest/scorebook.h"

/* Which submissions and verdicts a row is made from. */
typedef struct {
    bool frozen;
    int64_t until_ms;
} RowScope;

#define SCOPE_NOW(frozen) ((RowScope){ frozen, INT64_MAX })

typedef struct {
    Cell cell;
    const BookEntry *solving, *waiting; /* the one that solved it, and the earliest pending one */
    bool tried;
} RowCell;

/* A part of a longer text. A length of 0 says that it must be written anew. */
typedef struct {
    size_t start, length;
} TextSpan;

typedef struct {
    const Scorebook *book;
    const Team *team;
    RowScope scope;
    Cell total;
    size_t rank;       /* among all teams; 0 if it has none */
    uint64_t changes;  /* the team's count when it was made */
    TextSpan texts[2]; /* for whoever shows it, plain and extended */
    RowCell cells[];   /* for each of the book's problems */
} TeamRow;

/* For the caller to g_free(). */
TeamRow *team_row_new(const Scorebook *book, const Team *team, RowScope scope);

/* What each subtask gives to a cell, as doubles. Empty under a rule without scores. */
GArray *team_row_subtasks(const TeamRow *row, const ContestProblem *problem);

/* Whether it has solved or earned anything. */
bool team_row_has_scored(const TeamRow *row);
