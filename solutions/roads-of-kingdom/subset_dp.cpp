// weight[S] sums, over the trees on the towns S, the product of their roads' odds p / (1 - p).
// Root the tree at the last town of S and split off the branch that holds the first: 3^n / 4 steps.
// A certain road is given a tiny chance to fall; nothing is subtracted, so that costs no accuracy.
#include <cstdio>
#include <vector>

int main()
{
    int town_count;
    if (std::scanf("%d", &town_count) != 1)
        return 1;

    std::vector<double> weight(1 << town_count), branch(1 << town_count);
    double all_fall = 1;
    for (int root = 0; root < town_count; root++) {
        char strengths[17];
        if (std::scanf("%16s", strengths) != 1)
            return 1;

        // The odds of one road from the root into each set, and then of a whole branch on it.
        int root_bit = 1 << root;
        for (int town = 0; town < root; town++) {
            double survives = (strengths[town] - '0') / 8.0;
            double falls = survives < 1 ? 1 - survives : 1e-13;
            all_fall *= falls;
            for (int set = 0; set < 1 << town; set++)
                branch[set | 1 << town] = branch[set] + survives / falls;
        }
        for (int set = 0; set < root_bit; set++)
            branch[set] *= weight[set];

        weight[root_bit] = 1;
        for (int set = 1; set < root_bit; set++) {
            int others = set & (set - 1);
            double sum = branch[set];
            for (int kept = others; kept > 0; kept = (kept - 1) & others)
                sum += branch[set ^ kept] * weight[root_bit | kept];
            weight[root_bit | set] = sum;
        }
    }
    std::printf("%.12e\n", all_fall * weight.back());
}
