/* A contest's results as files. */
#pragma once

#include "judge/contest/board.h"

/* For a spreadsheet, which takes no name in it for a formula. */
GBytes *results_csv(Board *board, bool frozen);

/* The ICPC's results.tsv. */
GBytes *results_tsv(Board *board, bool frozen);
