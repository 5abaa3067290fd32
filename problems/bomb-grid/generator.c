/* generator SHAPE ROWS COLS SEED */
#include "judge.h"

enum { MAX_SIDE = 50, MAX_VALUE = 9 };

static JudgeRandom source;
static int rows, cols;
static int planted[MAX_SIDE][MAX_SIDE];

static bool has_room_for_bomb(int row, int col)
{
    for (int cell = 0; cell < 9; cell++)
        if (planted[row - 1 + cell / 3][col - 1 + cell % 3] == MAX_VALUE)
            return false;
    return true;
}

/* Adds up whole blasts. The best plan then wastes no damage at all, which heuristics rarely do. */
static void plant_bombs(void)
{
    for (int attempt = 0; attempt < 2 * (rows - 2) * (cols - 2); attempt++) {
        int row = (int)judge_random_range(&source, 1, rows - 2);
        int col = (int)judge_random_range(&source, 1, cols - 2);
        if (has_room_for_bomb(row, col))
            for (int cell = 0; cell < 9; cell++)
                planted[row - 1 + cell / 3][col - 1 + cell % 3]++;
    }
}

static int value_at(const char *shape, int row, int col)
{
    int any = (int)judge_random_range(&source, 0, MAX_VALUE);
    if (strcmp(shape, "random") == 0)
        return any;
    if (strcmp(shape, "planted") == 0)
        return planted[row][col];
    if (strcmp(shape, "high") == 0) /* many plans are nearly as good as the best */
        return MAX_VALUE - any / 3;
    if (strcmp(shape, "sparse") == 0) /* the best spots hold 0 */
        return judge_random_chance(&source, 30) ? any : 0;
    if (strcmp(shape, "binary") == 0) /* a plain set cover */
        return judge_random_chance(&source, 40);
    if (strcmp(shape, "dome") == 0) { /* a low rim no longer dictates where bombs go */
        bool on_rim = row == 0 || col == 0 || row == rows - 1 || col == cols - 1;
        return on_rim ? any / 2 : any;
    }
    judge_fault("unknown shape %s", shape);
}

int main(int argc, char **argv)
{
    if (argc != 5)
        judge_fault("usage: generator SHAPE ROWS COLS SEED");
    rows = (int)judge_argument_integer(argv[2], 1, MAX_SIDE);
    cols = (int)judge_argument_integer(argv[3], 1, MAX_SIDE);
    source = judge_random_open(argv[4]);
    if (strcmp(argv[1], "planted") == 0 && rows > 2 && cols > 2)
        plant_bombs();

    printf("%d %d\n", rows, cols);
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++)
            printf("%d%c", value_at(argv[1], row, col), col + 1 < cols ? ' ' : '\n');
}
