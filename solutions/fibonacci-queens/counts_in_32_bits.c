/* Wrong in the large group: from n = 24 on, the board has more than 2^31 cells. */
#include <stdio.h>

static int triangle(long long leg)
{
    return leg > 0 ? leg * (leg + 1) / 2 : 0;
}

int main(void)
{
    int tile_count, chosen;
    scanf("%d %d", &tile_count, &chosen);

    int margin[4] = { 0 }, side = 0, previous = 0, current = 1; /* around the chosen tile */
    for (int tile = 1; tile <= tile_count; tile++) {
        if (tile == chosen) {
            side = current;
            margin[(tile + 2) % 4] = previous;
        } else if (tile > chosen) {
            margin[tile % 4] += current;
        }
        current += previous;
        previous = current - previous;
    }

    unsigned cells = (unsigned)previous * current, covered = cells;
    for (int edge = 0; edge < 4; edge++)
        for (int turn = 1; turn < 4; turn += 2)
            covered -= (unsigned)triangle(margin[edge] - side) -
                       triangle(margin[edge] - side - margin[(edge + turn) % 4]);
    printf("%.2f\n", 100.0 * covered / cells);
}
