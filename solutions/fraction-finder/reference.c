/* Anti-diagonal d holds d cells, so skip whole diagonals until the cell lies in the next one. */
#include <stdio.h>

int main(void)
{
    int position;
    if (scanf("%d", &position) != 1)
        return 1;

    int diagonal = 1;
    while (position > diagonal) {
        position -= diagonal;
        diagonal++;
    }

    /* Even diagonals are walked from the top row down, odd ones upwards. */
    int row = diagonal % 2 == 0 ? position : diagonal + 1 - position;
    printf("%d/%d\n", row, diagonal + 1 - row);
    return 0;
}
