/* Backtrack over the walks, dropping each at its first revisit: under 2.4 million reach step 14. */
#include <stdbool.h>
#include <stdio.h>

enum { MAX_STEPS = 14, SIDE = 2 * MAX_STEPS + 1, DIRECTIONS = 4 };

static const int step_offset[DIRECTIONS] = { 1, -1, SIDE, -SIDE }; /* east, west, south, north */
static int percent[DIRECTIONS];
static bool visited[SIDE * SIDE];

static double chance_of_no_revisit(int point, int steps_left)
{
    if (steps_left == 0)
        return 1;

    double chance = 0;
    visited[point] = true;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int next = point + step_offset[direction];
        /* Dividing last rules out a fused multiply-add, which only some machines would use. */
        if (!visited[next])
            chance += percent[direction] * chance_of_no_revisit(next, steps_left - 1) / 100;
    }
    visited[point] = false;
    return chance;
}

int main(void)
{
    int steps;
    if (scanf("%d %d %d %d %d", &steps, &percent[0], &percent[1], &percent[2], &percent[3]) != 5)
        return 1;

    int centre = MAX_STEPS * SIDE + MAX_STEPS;
    printf("%.15f\n", chance_of_no_revisit(centre, steps));
    return 0;
}
