#include "judge/service/http/boards.h"

#include "judge/service/db/contests.h"
#include "judge/service/db/feed.h"

enum { MAX_BOARDS = 8 };

typedef struct {
    int64_t contest, position, last_use;
    Board *board;
} Kept;

struct Boards {
    Kept kept[MAX_BOARDS];
    int64_t uses;
};

Boards *boards_new(void)
{
    return g_new0(Boards, 1);
}

void boards_free(Boards *boards)
{
    for (size_t i = 0; i < MAX_BOARDS; i++)
        g_clear_pointer(&boards->kept[i].board, board_free);
    g_free(boards);
}

Board *boards_get(Boards *boards, const Ledger *ledger)
{
    int64_t contest = contests_number(ledger);
    Kept *kept = boards->kept;
    for (Kept *other = kept; kept->contest != contest && other < boards->kept + MAX_BOARDS; other++)
        if (other->contest == contest || other->last_use < kept->last_use)
            kept = other;
    if (kept->contest != contest)
        g_clear_pointer(&kept->board, board_free);
    feed_update_board(ledger, &kept->board, &kept->position);
    /* One that a failure has left incomplete is not used again. */
    kept->contest = transaction_check(ledger->transaction, NULL) ? contest : -1;
    kept->last_use = ++boards->uses;
    return kept->board;
}
