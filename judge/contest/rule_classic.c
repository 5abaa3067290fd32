/* The first try with the best score counts. As in the ICPC, it costs its minute, plus a fixed time
 * for each verdict before it other than CE and the judge's own JE. */
#include "judge/contest/rule.h"
#include "judge/contest/times.h"

enum { PENALTY_MINUTES_PER_TRY = 20 };

static Cell cell_of(const Contest *contest G_GNUC_UNUSED, const Try *tries, size_t count)
{
    Cell cell = { 0 };
    for (const Try *try = tries; try < tries + count; try++) {
        if (try->score > cell.score) {
            cell.score = try->score;
            cell.last_gain = try->id;
            cell.minutes = try->at_ms / MINUTE_MS;
            cell.rejected = cell.judged;
            cell.penalty_minutes = cell.minutes + (int64_t)PENALTY_MINUTES_PER_TRY * cell.rejected;
            cell.solved = try->solved;
        }
        cell.judged += try->penalty || try->solved;
        cell.pending += try->pending;
    }
    if (!cell.last_gain)
        cell.rejected = cell.judged;
    return cell;
}

static int compare(const Cell *total, const Cell *other)
{
    int order = rule_compare_scores(total, other);
    return order ? order : COMPARE(total->penalty_minutes, other->penalty_minutes);
}

const ContestRule RULE_CLASSIC = {
    .name = "classic",
    .scored = true,
    .timed = true,
    .feedback = FEEDBACK_TESTS,
    .cell = cell_of,
    .compare = compare,
    .subtasks = rule_subtasks_of_best_try,
};
