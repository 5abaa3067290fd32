/* The scoreboard of a contest's files. */
#pragma once

#include "judge/contest/board.h"

/* The Contest API's scoreboard object, as of the last thing that happened in the bundle. */
json_t *scoreboard_of_bundle(const json_t *bundle, Board *board, BoardView view);
