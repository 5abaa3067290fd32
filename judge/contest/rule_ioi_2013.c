/* The IOI's rule from 2013 to 2016: the best whole try. */
#include "judge/contest/rule.h"
#include "judge/contest/times.h"

static Cell cell_of(const Contest *contest G_GNUC_UNUSED, const Try *tries, size_t count)
{
    Cell cell = { 0 };
    for (const Try *try = tries; try < tries + count; try++) {
        if (try->score > cell.score) {
            cell.score = try->score;
            cell.last_gain = try->id;
            cell.minutes = try->at_ms / MINUTE_MS;
        }
        cell.solved |= try->solved;
        cell.judged += try->penalty || try->solved;
        cell.pending += try->pending;
    }
    return cell;
}

const ContestRule RULE_IOI_2013 = {
    .name = "ioi-2013",
    .scored = true,
    .rounded = true,
    .feedback = FEEDBACK_SUBTASKS,
    .cell = cell_of,
    .compare = rule_compare_scores,
    .subtasks = rule_subtasks_of_best_try,
};
