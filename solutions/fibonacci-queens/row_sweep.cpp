// A row that misses the tile meets three intervals: its columns, and its two diagonal bands.
#include <algorithm>
#include <cstdio>

struct Tile {
    long long left, bottom, side;
};

int main()
{
    int tile_count, chosen;
    if (std::scanf("%d %d", &tile_count, &chosen) != 2)
        return 1;

    long long left = 0, bottom = 0, width = 1, height = 1;
    Tile queen{ 0, 0, 1 };
    for (int number = 2; number <= tile_count; number++) {
        long long side = number % 2 == 0 ? height : width;
        if (number % 4 == 0)
            left -= side;
        if (number % 4 == 1)
            bottom -= side;
        if (number == chosen)
            queen = { left + (number % 4 == 2 ? width : 0), bottom + (number % 4 == 3 ? height : 0),
                      side };
        (number % 2 == 0 ? width : height) += side;
    }

    long long covered = queen.side * width;
    for (long long rows : { queen.bottom - bottom, bottom + height - queen.bottom - queen.side }) {
        for (long long distance = 1; distance <= rows; distance++) {
            // Counted outwards from the tile's columns, on either side of them.
            long long band_start = std::max(distance - queen.side, 0LL);
            long long band_end = distance + queen.side - 1;
            covered += queen.side;
            for (long long room : { queen.left - left, left + width - queen.left - queen.side })
                covered += std::min(band_end, room) - std::min(band_start, room);
        }
    }
    std::printf("%.2f\n", 100.0 * covered / (width * height));
}
