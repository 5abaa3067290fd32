/*
 * generator LOW HIGH DEPTH SEED
 *
 * Picks n from LOW to HIGH, and the tile laid DEPTH before the last; with `any`, any tile that
 * shows in the answer. The answer depends mostly on that depth, and fades to 0.00 as it grows.
 */
#include "judge.h"

enum { MAX_TILES = 30, DEEPEST_VISIBLE = 20 };

int main(int argc, char **argv)
{
    if (argc != 5)
        judge_fault("usage: generator LOW HIGH DEPTH|any SEED");
    long long low = judge_argument_integer(argv[1], 1, MAX_TILES);
    long long high = judge_argument_integer(argv[2], low, MAX_TILES);
    JudgeRandom source = judge_random_open(argv[4]);

    long long tile_count = judge_random_range(&source, low, high);
    long long deepest = tile_count > DEEPEST_VISIBLE ? DEEPEST_VISIBLE : tile_count - 1;
    long long depth = strcmp(argv[3], "any") == 0 ? judge_random_range(&source, 0, deepest)
                                                  : judge_argument_integer(argv[3], 0, low - 1);
    printf("%lld %lld\n", tile_count, tile_count - depth);
}
