/*
 * The cells that are missed all lie in the four rectangles at the tile's corners. In each, the
 * diagonals through a tile of side s cover the band |i - j| < s, and leave a clipped triangle on
 * either side of it. Everything is counted in integers, the rounding too.
 */
#include <stdio.h>

typedef struct {
    long long left, bottom, right, top;
} Rectangle;

/* Attaches tile number `tile` to the board and returns its place. */
static Rectangle attach_tile(Rectangle *board, int tile)
{
    long long width = board->right - board->left, height = board->top - board->bottom;
    Rectangle place = *board;
    switch (tile % 4) {
    case 2:
        place.left = board->right;
        place.right = board->right += height;
        break;
    case 3:
        place.bottom = board->top;
        place.top = board->top += width;
        break;
    case 0:
        place.right = board->left;
        place.left = board->left -= height;
        break;
    default:
        place.top = board->bottom;
        place.bottom = board->bottom -= width;
        break;
    }
    return place;
}

static long long triangle(long long leg)
{
    return leg > 0 ? leg * (leg + 1) / 2 : 0;
}

static long long missed_in_corner(long long width, long long height, long long side)
{
    return triangle(width - side) - triangle(width - side - height) + triangle(height - side) -
           triangle(height - side - width);
}

int main(void)
{
    int tile_count, chosen;
    if (scanf("%d %d", &tile_count, &chosen) != 2)
        return 1;

    Rectangle board = { 0, 0, 1, 1 }, queen = board;
    for (int tile = 2; tile <= tile_count; tile++) {
        Rectangle place = attach_tile(&board, tile);
        if (tile == chosen)
            queen = place;
    }

    long long side = queen.right - queen.left;
    long long widths[] = { queen.left - board.left, board.right - queen.right };
    long long heights[] = { queen.bottom - board.bottom, board.top - queen.top };
    long long cells = (board.right - board.left) * (board.top - board.bottom);
    long long reached = cells;
    for (int corner = 0; corner < 4; corner++)
        reached -= missed_in_corner(widths[corner / 2], heights[corner % 2], side);

    long long hundredths = (reached * 10000 + cells / 2) / cells;
    printf("%lld.%02lld\n", hundredths / 100, hundredths % 100);
    return 0;
}
