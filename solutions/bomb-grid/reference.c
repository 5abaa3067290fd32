/*
 * A bomb on the rim can move inwards at no loss, so an 8x8 grid has only 6x6 useful sites. Such a
 * window of sites is solved exactly, by branch and bound on the linear relaxation.
 *
 * A larger grid starts from a greedy plan. Then one window after another is solved again while
 * the bombs outside it stay put. An equally good plan is taken too: that moves spare damage
 * around until enough of it meets in one window to save a bomb.
 *
 * The arithmetic is all in integers and effort is counted, not timed, so the output is the same on
 * every machine.
 */
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_SIDE = 50,
    WINDOW_SIDE = 6,
    MAX_SITES = WINDOW_SIDE * WINDOW_SIDE,
    MAX_WINDOW_CELLS = (WINDOW_SIDE + 2) * (WINDOW_SIDE + 2),
    MAX_LINES = 1 + 2 * MAX_SITES + MAX_WINDOW_CELLS,
    MAX_VALUE = 9,
};

/* Limits for grids too large to solve exactly. The unit of effort is one tableau entry updated. */
enum {
    NODES_PER_WINDOW = 20,
    EFFORT_LIMIT = 15000000,
    PIVOT_OVERHEAD = 500,
    WINDOW_OVERHEAD = 3000,
};

typedef struct {
    int row, col;
} Cell;

typedef struct {
    bool upwards, leftwards;
} Direction;

/* The cells in rows [top, bottom) and columns [left, right). */
typedef struct {
    int top, left, bottom, right;
} Area;

/*
 * Each line is a quantity that must not be negative, as (line[0] + sum of line[j] * t_j) /
 * denominator, where the t_j are zero at the current vertex. The lines are: the number of bombs,
 * each site's distance from its lower bound, each site's distance from its upper bound, and each
 * cell's spare damage. Entries are minors of a sparse 0/1 matrix and small in practice.
 */
typedef struct {
    int site_count, line_count;
    int64_t denominator;
    int lower_bound[MAX_SITES];
    int64_t line[MAX_LINES][1 + MAX_SITES];
} Tableau;

typedef struct {
    int bombs[MAX_SITES];
    int total_to_beat;
    long nodes_left;
} Search;

static int rows, cols;
static int need[MAX_SIDE][MAX_SIDE]; /* the value less the damage so far; may be negative */
static int bombs[MAX_SIDE][MAX_SIDE];
static long effort;

static int min(int a, int b)
{
    return a < b ? a : b;
}

static int max(int a, int b)
{
    return a > b ? a : b;
}

static int random_below(int bound)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (int)(state >> 33) % bound;
}

static int lower_bound_line(int site)
{
    return 1 + site;
}

static int upper_bound_line(const Tableau *tableau, int site)
{
    return 1 + tableau->site_count + site;
}

/* The dual ratio test. Breaking ties line by line keeps the simplex method from cycling. */
static bool has_smaller_ratio(const Tableau *tableau, const int64_t *violated, int a, int b)
{
    for (int i = 0; i <= tableau->site_count; i++) {
        int64_t difference = tableau->line[i][a] * violated[b] - tableau->line[i][b] * violated[a];
        if (difference != 0)
            return difference < 0;
    }
    return false;
}

/* A fraction-free pivot: every division is exact. */
static void pivot(Tableau *tableau, int pivot_line, int column)
{
    int64_t source[1 + MAX_SITES];
    memcpy(source, tableau->line[pivot_line], sizeof source);
    int64_t old_denominator = tableau->denominator, new_denominator = source[column];
    bool rescales = new_denominator != old_denominator;

    /* Most pivots keep the denominator, and then zeros in the source change nothing. */
    int changing[1 + MAX_SITES], changing_count = 0;
    for (int j = 0; j <= tableau->site_count; j++)
        if (j != column && (rescales || source[j] != 0))
            changing[changing_count++] = j;

    for (int i = 0; i < tableau->line_count; i++) {
        int64_t *line = tableau->line[i], factor = line[column];
        if (factor == 0 && !rescales)
            continue;
        for (int k = 0; k < changing_count; k++) {
            int j = changing[k];
            int64_t scaled = line[j] * new_denominator - factor * source[j];
            line[j] =
                old_denominator <= 1 ? scaled : scaled / old_denominator; /* dividing is slow */
        }
        effort += changing_count;
    }
    effort += PIVOT_OVERHEAD;
    tableau->denominator = new_denominator;
}

/* The dual simplex method. Fails as soon as no plan can have fewer than `total_to_beat` bombs. */
static bool solve_relaxation(Tableau *tableau, int total_to_beat)
{
    while (tableau->line[0][0] <= (total_to_beat - 1) * tableau->denominator) {
        int worst = 0;
        for (int i = 1; i < tableau->line_count; i++)
            if (tableau->line[i][0] < tableau->line[worst][0])
                worst = i;
        const int64_t *violated = tableau->line[worst];
        if (violated[0] >= 0)
            return true;

        int column = 0;
        for (int j = 1; j <= tableau->site_count; j++)
            if (violated[j] > 0 && (column == 0 || has_smaller_ratio(tableau, violated, j, column)))
                column = j;
        if (column == 0)
            return false;
        pivot(tableau, worst, column);
    }
    return false;
}

/* Returns -1 if every site has a whole number of bombs. */
static int fractional_site(const Tableau *tableau)
{
    for (int site = 0; site < tableau->site_count; site++)
        if (tableau->line[lower_bound_line(site)][0] % tableau->denominator != 0)
            return site;
    return -1;
}

static void branch_and_bound(Tableau *tableau, Search *search)
{
    while (search->nodes_left-- > 0 && solve_relaxation(tableau, search->total_to_beat)) {
        int64_t one = tableau->denominator;
        int site = fractional_site(tableau);
        if (site < 0) {
            search->total_to_beat = (int)(tableau->line[0][0] / one);
            for (int i = 0; i < tableau->site_count; i++)
                search->bombs[i] =
                    tableau->lower_bound[i] + (int)(tableau->line[lower_bound_line(i)][0] / one);
            return;
        }

        int64_t above_lower_bound = tableau->line[lower_bound_line(site)][0];
        int raise = (int)(above_lower_bound / one) + 1;
        Tableau rounded_up = *tableau;
        rounded_up.lower_bound[site] += raise;
        rounded_up.line[lower_bound_line(site)][0] -= raise * one;
        branch_and_bound(&rounded_up, search);

        /* The other branch, with the site rounded down, goes on in place. */
        tableau->line[upper_bound_line(tableau, site)][0] = -(above_lower_bound % one);
    }
}

static Area with_neighbours(Area area)
{
    return (Area){ max(area.top - 1, 0), max(area.left - 1, 0), min(area.bottom + 1, rows),
                   min(area.right + 1, cols) };
}

static bool reaches(Cell site, int row, int col)
{
    return site.row - 1 <= row && row <= site.row + 1 && site.col - 1 <= col && col <= site.col + 1;
}

static void drop_bombs(Cell site, int count)
{
    bombs[site.row][site.col] += count;
    Area hit = with_neighbours((Area){ site.row, site.col, site.row + 1, site.col + 1 });
    for (int row = hit.top; row < hit.bottom; row++)
        for (int col = hit.left; col < hit.right; col++)
            need[row][col] -= count;
}

static void build_tableau(Tableau *tableau, const Cell *sites, int site_count, Area cells)
{
    *tableau = (Tableau){ .site_count = site_count, .denominator = 1 };
    for (int site = 0; site < site_count; site++) {
        tableau->line[0][1 + site] = 1;
        tableau->line[lower_bound_line(site)][1 + site] = 1;
        tableau->line[upper_bound_line(tableau, site)][0] = MAX_VALUE;
        tableau->line[upper_bound_line(tableau, site)][1 + site] = -1;
    }

    tableau->line_count = 1 + 2 * site_count;
    for (int row = cells.top; row < cells.bottom; row++) {
        for (int col = cells.left; col < cells.right; col++) {
            if (need[row][col] <= 0)
                continue;
            int64_t *line = tableau->line[tableau->line_count++];
            line[0] = -need[row][col];
            for (int site = 0; site < site_count; site++)
                line[1 + site] = reaches(sites[site], row, col);
        }
    }
    effort += WINDOW_OVERHEAD;
}

/* Among equally good plans, the simplex method prefers the one with fewer bombs on early sites. */
static int list_sites(Area window, Direction direction, Cell *sites)
{
    int count = 0;
    for (int i = 0; i < window.bottom - window.top; i++)
        for (int j = 0; j < window.right - window.left; j++)
            sites[count++] = (Cell){ direction.upwards ? window.bottom - 1 - i : window.top + i,
                                     direction.leftwards ? window.right - 1 - j : window.left + j };
    return count;
}

/* Replaces the window's bombs with the best plan found, which is never worse than the old one. */
static void solve_window(Area window, Direction direction, long node_limit)
{
    Cell sites[MAX_SITES];
    int site_count = list_sites(window, direction, sites);

    Search search = { .total_to_beat = 1, .nodes_left = node_limit };
    for (int site = 0; site < site_count; site++) {
        search.bombs[site] = bombs[sites[site].row][sites[site].col];
        search.total_to_beat += search.bombs[site];
        drop_bombs(sites[site], -search.bombs[site]);
    }

    Tableau tableau;
    build_tableau(&tableau, sites, site_count, with_neighbours(window));
    branch_and_bound(&tableau, &search);
    for (int site = 0; site < site_count; site++)
        drop_bombs(sites[site], search.bombs[site]);
}

static Area useful_sites(void)
{
    int top = min(1, rows - 1), left = min(1, cols - 1);
    return (Area){ top, left, max(rows - 1, top + 1), max(cols - 1, left + 1) };
}

static void clear_greedily(Area sites)
{
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            Cell furthest = { min(row + 1, sites.bottom - 1), min(col + 1, sites.right - 1) };
            drop_bombs(furthest, max(need[row][col], 0));
        }
    }
}

/* The random offset moves the seams between windows; the direction keeps the bombs drifting. */
static void solve_each_window(Area sites)
{
    int corner = random_below(4);
    Direction direction = { corner / 2, corner % 2 };
    int first_top = sites.top - random_below(WINDOW_SIDE);
    int first_left = sites.left - random_below(WINDOW_SIDE);
    for (int top = first_top; top < sites.bottom; top += WINDOW_SIDE) {
        for (int left = first_left; left < sites.right; left += WINDOW_SIDE) {
            Area window = { max(top, sites.top), max(left, sites.left),
                            min(top + WINDOW_SIDE, sites.bottom),
                            min(left + WINDOW_SIDE, sites.right) };
            solve_window(window, direction, NODES_PER_WINDOW);
        }
    }
}

static void plan_bombs(void)
{
    Area sites = useful_sites();
    clear_greedily(sites);
    if (sites.bottom - sites.top <= WINDOW_SIDE && sites.right - sites.left <= WINDOW_SIDE) {
        solve_window(sites, (Direction){ false, false }, LONG_MAX);
        return;
    }
    while (effort < EFFORT_LIMIT)
        solve_each_window(sites);
}

static void print_plan(void)
{
    int total = 0;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++)
            total += bombs[row][col];

    printf("%d\n", total);
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++)
            printf("%d%c", bombs[row][col], col + 1 < cols ? ' ' : '\n');
}

int main(void)
{
    if (scanf("%d %d", &rows, &cols) != 2)
        return 1;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++)
            if (scanf("%d", &need[row][col]) != 1)
                return 1;

    plan_bombs();
    print_plan();
    return 0;
}
