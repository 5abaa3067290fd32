/* A heuristic: always bombs where the most cells are still standing. Not optimal. */
#include <stdio.h>

static int rows, cols, value[52][52], bombs[52][52], hits[52][52]; /* inside an empty border */

static void add_to_block(int grid[52][52], int row, int col, int amount)
{
    for (int near = 0; near < 9; near++)
        grid[row - 1 + near / 3][col - 1 + near % 3] += amount;
}

static int drop_best_bomb(void)
{
    int best_row = 1, best_col = 1;
    for (int row = 1; row <= rows; row++)
        for (int col = 1; col <= cols; col++)
            if (hits[row][col] > hits[best_row][best_col])
                best_row = row, best_col = col;
    if (hits[best_row][best_col] == 0)
        return 0;

    bombs[best_row][best_col]++;
    for (int row = best_row - 1; row <= best_row + 1; row++)
        for (int col = best_col - 1; col <= best_col + 1; col++)
            if (value[row][col] > 0 && --value[row][col] == 0)
                add_to_block(hits, row, col, -1);
    return 1;
}

int main(void)
{
    scanf("%d %d", &rows, &cols);
    for (int row = 1; row <= rows; row++) {
        for (int col = 1; col <= cols; col++) {
            scanf("%d", &value[row][col]);
            add_to_block(hits, row, col, value[row][col] > 0);
        }
    }

    int total = 0;
    while (drop_best_bomb())
        total++;
    printf("%d\n", total);
    for (int row = 1; row <= rows; row++)
        for (int col = 1; col <= cols; col++)
            printf("%d%c", bombs[row][col], col < cols ? ' ' : '\n');
}
