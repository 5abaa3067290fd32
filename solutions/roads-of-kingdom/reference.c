/*
 * Roads that always survive are in every tree, so merge their towns. A tree on the merged towns
 * then has probability (product of 1 - p over all other roads) * (product of p / (1 - p) over its
 * own), and the matrix-tree theorem sums the second factor over all trees. O(n^3).
 */
#include <stdbool.h>
#include <stdio.h>

enum { MAX_TOWNS = 16, CERTAIN = 8 };

static int town_count;
static int eighths[MAX_TOWNS][MAX_TOWNS];
static int leader[MAX_TOWNS]; /* the town that stands for all those merged with this one */

/* Fails if the certain roads hold a cycle. */
static bool merge_certain_roads(void)
{
    for (int town = 0; town < town_count; town++)
        leader[town] = town;

    for (int a = 0; a < town_count; a++) {
        for (int b = 0; b < a; b++) {
            if (eighths[a][b] != CERTAIN)
                continue;
            int kept = leader[a], absorbed = leader[b];
            if (kept == absorbed)
                return false;
            for (int town = 0; town < town_count; town++)
                if (leader[town] == absorbed)
                    leader[town] = kept;
        }
    }
    return true;
}

/*
 * Gaussian elimination of the Laplacian, done on the edge weights: nothing is subtracted, so no
 * digits cancel. Dividing last rules out a fused multiply-add, which only some machines would use.
 */
static double spanning_tree_weight(double weight[MAX_TOWNS][MAX_TOWNS])
{
    int root = 0;
    while (leader[root] != root)
        root++;

    double determinant = 1;
    for (int town = town_count - 1; town > root; town--) {
        if (leader[town] != town)
            continue;
        double degree = 0;
        for (int other = 0; other < town; other++)
            degree += weight[town][other];
        if (degree == 0)
            return 0;
        determinant *= degree;
        for (int a = 0; a < town; a++)
            for (int b = 0; b < town; b++)
                weight[a][b] += weight[town][a] * weight[town][b] / degree;
    }
    return determinant;
}

static double chance_of_tree(void)
{
    if (!merge_certain_roads())
        return 0;

    double odds[MAX_TOWNS][MAX_TOWNS] = { { 0 } };
    double all_others_fall = 1;
    for (int a = 0; a < town_count; a++) {
        for (int b = 0; b < a; b++) {
            int survives = eighths[a][b], falls = CERTAIN - survives;
            if (falls == 0)
                continue;
            all_others_fall *= (double)falls / CERTAIN;
            odds[leader[a]][leader[b]] += (double)survives / falls;
            odds[leader[b]][leader[a]] += (double)survives / falls;
        }
    }
    return all_others_fall * spanning_tree_weight(odds);
}

int main(void)
{
    if (scanf("%d", &town_count) != 1)
        return 1;
    for (int a = 0; a < town_count; a++)
        for (int b = 0; b < town_count; b++)
            if (scanf("%1d", &eighths[a][b]) != 1)
                return 1;

    printf("%.15f\n", chance_of_tree());
    return 0;
}
