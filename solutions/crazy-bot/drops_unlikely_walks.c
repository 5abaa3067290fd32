/* Wrong: each walk that it drops is far below the tolerance, but there are many of them. */
#include <stdio.h>

static const int offset[4] = { 1, -1, 29, -29 };
static int percent[4], visited[29 * 29];

static double walk(int point, int steps_left, double chance)
{
    if (visited[point] || chance < 1e-12)
        return 0;
    if (steps_left == 0)
        return chance;
    double total = 0;
    visited[point] = 1;
    for (int way = 0; way < 4; way++)
        total += walk(point + offset[way], steps_left - 1, chance * percent[way] / 100);
    visited[point] = 0;
    return total;
}

int main(void)
{
    int steps;
    scanf("%d %d %d %d %d", &steps, &percent[0], &percent[1], &percent[2], &percent[3]);
    printf("%.15f\n", walk(14 * 29 + 14, steps, 1));
}
