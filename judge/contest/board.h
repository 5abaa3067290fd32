/* The scoreboards of one contest, made by applying its objects. For one thread. */
#pragma once

#include "judge/contest/contest.h"

typedef struct Board Board;

/* It keeps its own copy of the contest, and knows the built-in judgement types. */
Board *board_new(const Contest *contest);
void board_free(Board *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Board, board_free)

/* Adds or replaces any canonical object, whose references must exist; NULL `data` deletes it.
 * `type` is the endpoint's name, such as "teams". Types that do not matter are ignored. */
void board_apply(Board *board, const char *type, const char *id, const json_t *data);

/* From a canonical bundle. */
Board *board_of_bundle(const json_t *bundle, GError **error);

const Contest *board_contest(const Board *board);

typedef struct {
    bool frozen;          /* withhold what contest_freezes(); the caller knows of the thaw */
    const char *group_id; /* rank only this group, unless NULL */
    bool extended;        /* add names and first solves, and leave out untried problems */
    size_t max_rows;      /* 0: all */
} BoardView;

/* The JSON array "rows" of a scoreboard, for the caller to unref. Cached until a change. */
GBytes *board_rows(Board *board, BoardView view);

/* A team's extended row, with all its own results and "subtasks" in each cell, but with its rank
 * and first solves from the frozen board if `frozen`. NULL if the team is unknown. A hidden team's
 * row has no "rank". */
json_t *board_row_of(Board *board, const char *team_id, bool frozen);

/* The extended rows as they stood `elapsed_ms` into the contest, with one more team, whose id is
 * "virtual". Its `tries` are
 * [{"id", "problem_id", "contest_time", "judgement_type_id"?, "score"?, "subtasks"?}]. */
GBytes *board_virtual_rows(Board *board, int64_t elapsed_ms, bool frozen, const char *name,
                           const json_t *tries);

/* Counts the valid submissions with no verdict or with JE, hidden teams' and late ones too.
 * `*example_id`, unless NULL, becomes the id of the earliest, and lasts until the next change. */
size_t board_pending(Board *board, const char **example_id);

/* For awards and results: the board's own rank list, which lasts until its next change. */
const struct RankList *board_rank_list(Board *board, bool frozen);
