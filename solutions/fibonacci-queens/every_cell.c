/* Too slow for the large group: looks at each of up to 1.1e12 cells. */
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    int tile_count, chosen;
    scanf("%d %d", &tile_count, &chosen);

    long long margin[4] = { 0 }, side = 0, previous = 0, current = 1; /* around the chosen tile */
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

    long long covered = 0;
    for (long long x = -margin[0]; x < side + margin[2]; x++)
        for (long long y = -margin[1]; y < side + margin[3]; y++)
            covered += (0 <= x && x < side) || (0 <= y && y < side) || llabs(x - y) < side ||
                       llabs(x + y - (side - 1)) < side;
    printf("%.2f\n", 100.0 * covered / (previous * current));
}
