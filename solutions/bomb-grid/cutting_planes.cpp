// Exact up to 8x8, by Gomory's cutting planes: whenever the linear relaxation's best point is
// fractional, add an inequality that only whole points satisfy. A larger grid is cleared block by
// block in the same way, which is valid but not optimal.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

// line[0] + sum of line[j] * t_j, which must not be negative; every t_j is 0 at the current point.
using Line = std::vector<double>;
constexpr double EPSILON = 1e-6;
constexpr int MAX_SIDE = 50, BLOCK_SIDE = 8;

static int rows, cols, need[MAX_SIDE][MAX_SIDE], bombs[MAX_SIDE][MAX_SIDE];

static double fraction(double value)
{
    double part = value - std::floor(value + EPSILON);
    return part < EPSILON ? 0 : part;
}

// One step of the lexicographic dual simplex method, which makes `violated` hold with equality.
static void enforce(std::vector<Line> &lines, const Line violated)
{
    auto is_cheaper = [&](size_t a, size_t b) {
        for (const Line &line : lines) {
            double difference = line[a] / violated[a] - line[b] / violated[b];
            if (std::abs(difference) > EPSILON)
                return difference < 0;
        }
        return false;
    };
    size_t column = 0;
    for (size_t j = 1; j < violated.size(); j++)
        if (violated[j] > EPSILON && (column == 0 || is_cheaper(j, column)))
            column = j;
    for (Line &line : lines) {
        double factor = line[column] / violated[column];
        for (size_t j = 0; j < line.size(); j++)
            line[j] = j == column ? factor : line[j] - factor * violated[j];
    }
}

// Minimises lines[0] over whole points.
static void solve(std::vector<Line> &lines)
{
    for (;;) {
        const Line &worst = *std::min_element(lines.begin(), lines.end());
        if (worst[0] < -EPSILON) {
            enforce(lines, worst);
            continue;
        }
        auto fractional = std::find_if(lines.begin(), lines.end(),
                                       [](const Line &line) { return fraction(line[0]) > 0; });
        if (fractional == lines.end())
            return;
        Line cut = *fractional;
        for (double &entry : cut)
            entry = fraction(-entry);
        cut[0] = -fraction(fractional->front());
        enforce(lines, cut);
    }
}

static void clear_block(int top, int left)
{
    int height = std::min(BLOCK_SIDE, rows - top), width = std::min(BLOCK_SIDE, cols - left);
    int sites = height * width;

    // The total, then the bombs on each site, then each cell's spare damage.
    std::vector<Line> lines(1 + 2 * sites, Line(1 + sites));
    for (int site = 0; site < sites; site++) {
        lines[0][1 + site] = lines[1 + site][1 + site] = 1;
        lines[1 + sites + site][0] = -need[top + site / width][left + site % width];
        for (int cell = 0; cell < sites; cell++)
            lines[1 + sites + cell][1 + site] = std::abs(cell / width - site / width) <= 1 &&
                                                std::abs(cell % width - site % width) <= 1;
    }
    solve(lines);

    for (int site = 0; site < sites; site++) {
        int row = top + site / width, col = left + site % width;
        bombs[row][col] = std::lround(lines[1 + site][0]);
        for (int r = std::max(row - 1, 0); r <= std::min(row + 1, rows - 1); r++)
            for (int c = std::max(col - 1, 0); c <= std::min(col + 1, cols - 1); c++)
                need[r][c] -= bombs[row][col];
    }
}

int main()
{
    if (std::scanf("%d %d", &rows, &cols) != 2)
        return 1;
    for (int cell = 0; cell < rows * cols; cell++)
        if (std::scanf("%d", &need[cell / cols][cell % cols]) != 1)
            return 1;

    for (int top = 0; top < rows; top += BLOCK_SIDE)
        for (int left = 0; left < cols; left += BLOCK_SIDE)
            clear_block(top, left);

    int total = 0;
    for (int cell = 0; cell < rows * cols; cell++)
        total += bombs[cell / cols][cell % cols];
    std::printf("%d\n", total);
    for (int cell = 0; cell < rows * cols; cell++)
        std::printf("%d%c", bombs[cell / cols][cell % cols], (cell + 1) % cols ? ' ' : '\n');
}
