/* The IOI's rule since 2017: on each subtask, the best that any try earned there. */
#include "judge/contest/rule.h"
#include "judge/contest/times.h"

static double sum_of(const GArray *scores)
{
    double sum = 0;
    for (guint i = 0; i < scores->len; i++)
        sum += g_array_index(scores, double, i);
    return sum;
}

/* A score without subtasks, such as one that a judge gave, cannot be added to any: it counts
 * instead of them if it is higher. */
static Cell gather(const Try *tries, size_t count, GArray *scores)
{
    Cell cell = { 0 };
    for (const Try *try = tries; try < tries + count; try++) {
        if (try->subtask_count)
            rule_raise_subtasks(scores, try);
        double score = try->subtask_count ? sum_of(scores) : try->score;
        if (score > cell.score) {
            cell.score = score;
            cell.last_gain = try->id;
            cell.minutes = try->at_ms / MINUTE_MS;
        }
        cell.solved |= try->solved;
        cell.judged += try->penalty || try->solved;
        cell.pending += try->pending;
    }
    if (cell.score > sum_of(scores))
        g_array_append_val(g_array_set_size(scores, 0), cell.score);
    return cell;
}

static Cell cell_of(const Contest *contest G_GNUC_UNUSED, const Try *tries, size_t count)
{
    g_autoptr(GArray) scores = g_array_new(false, false, sizeof(double));
    return gather(tries, count, scores);
}

static void subtasks_of(const Try *tries, size_t count, GArray *scores)
{
    gather(tries, count, scores);
}

const ContestRule RULE_IOI = {
    .name = "ioi",
    .scored = true,
    .rounded = true,
    .feedback = FEEDBACK_SUBTASKS,
    .cell = cell_of,
    .compare = rule_compare_scores,
    .subtasks = subtasks_of,
};
