/* Wrong: a float's square root cannot tell the end of a late diagonal from the next one's start. */
#include <math.h>
#include <stdio.h>

int main(void)
{
    int place;
    scanf("%d", &place);
    int diagonal = ceilf((sqrtf(8.0f * place + 1) - 1) / 2);
    place -= diagonal * (diagonal - 1) / 2;
    int row = diagonal % 2 == 0 ? place : diagonal + 1 - place;
    printf("%d/%d\n", row, diagonal + 1 - row);
}
