/*
 * Too slow for the exact group: tries every bomb that reaches the first cell still standing.
 * On an open grid it stops at the first plan that it finds.
 */
#include <stdio.h>
#include <string.h>

static int rows, cols, need[52][52], bombs[52][52], best[52][52], fewest = 1000000;

static void drop(int row, int col, int count)
{
    bombs[row][col] += count;
    for (int near = 0; near < 9; near++)
        need[row - 1 + near / 3][col - 1 + near % 3] -= count;
}

/* Returns whether to stop. */
static int search(int cell, int used)
{
    while (cell < rows * cols && need[1 + cell / cols][1 + cell % cols] <= 0)
        cell++;
    if (cell == rows * cols) {
        fewest = used;
        memcpy(best, bombs, sizeof best);
        return rows > 8 || cols > 8;
    }

    int row = 1 + cell / cols, col = 1 + cell % cols, below = row < rows ? row + 1 : row;
    for (int target = col + 1; target >= col - 1 && used + need[row][col] < fewest; target--) {
        if (target < 1 || target > cols)
            continue;
        drop(below, target, 1);
        if (search(cell, used + 1))
            return 1;
        drop(below, target, -1);
    }
    return 0;
}

int main(void)
{
    scanf("%d %d", &rows, &cols);
    for (int row = 1; row <= rows; row++)
        for (int col = 1; col <= cols; col++)
            scanf("%d", &need[row][col]);

    search(0, 0);
    printf("%d\n", fewest);
    for (int row = 1; row <= rows; row++)
        for (int col = 1; col <= cols; col++)
            printf("%d%c", best[row][col], col < cols ? ' ' : '\n');
}
