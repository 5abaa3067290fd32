/* The scoreboards of the contests that were last asked for. For one thread. */
#pragma once

#include "judge/contest/board.h"
#include "judge/service/db/ledger.h"

typedef struct Boards Boards;

Boards *boards_new(void);
void boards_free(Boards *boards);

/* Up to date with the ledger's transaction, and good until the next call. */
Board *boards_get(Boards *boards, const Ledger *ledger);
