// Backtracks over the walks, and abandons each at its first revisit.
class CrazyBot {
    static const int MAX_STEPS = 14;
    bool visited[2 * MAX_STEPS + 1][2 * MAX_STEPS + 1] = {};
    double east, west, south, north;

    double survival(int x, int y, int stepsLeft)
    {
        if (visited[x][y])
            return 0;
        if (stepsLeft-- == 0)
            return 1;
        visited[x][y] = true;
        double chance = east * survival(x + 1, y, stepsLeft) + west * survival(x - 1, y, stepsLeft) +
                        south * survival(x, y - 1, stepsLeft) + north * survival(x, y + 1, stepsLeft);
        visited[x][y] = false;
        return chance;
    }

public:
    double getProbability(int n, int east, int west, int south, int north)
    {
        this->east = east / 100.0;
        this->west = west / 100.0;
        this->south = south / 100.0;
        this->north = north / 100.0;
        return survival(MAX_STEPS, MAX_STEPS, n);
    }
};
