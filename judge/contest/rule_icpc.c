/* The first accepted try solves a problem. It costs its minute, plus the contest's penalty for each
 * penalised try before it. Nothing after it counts. */
#include "judge/contest/rule.h"
#include "judge/contest/times.h"

static Cell cell_of(const Contest *contest, const Try *tries, size_t count)
{
    Cell cell = { 0 };
    for (const Try *try = tries; try < tries + count && !cell.solved; try++) {
        if (try->solved) {
            cell.solved = 1;
            cell.last_gain = try->id;
            cell.minutes = try->at_ms / MINUTE_MS;
            cell.penalty_minutes = cell.minutes + contest->penalty_minutes * cell.rejected;
        }
        cell.rejected += try->penalty && !try->solved;
        cell.pending += try->pending;
    }
    cell.judged = cell.rejected + cell.solved;
    return cell;
}

static int compare(const Cell *total, const Cell *other)
{
    if (total->solved != other->solved)
        return COMPARE(other->solved, total->solved);
    if (!total->solved) /* they share the last rank, whatever minutes the jury has added */
        return 0;
    int order = COMPARE(total->penalty_minutes, other->penalty_minutes);
    return order ? order : COMPARE(total->minutes, other->minutes);
}

const ContestRule RULE_ICPC = {
    .name = "icpc",
    .timed = true,
    .feedback = FEEDBACK_VERDICT,
    .cell = cell_of,
    .compare = compare,
};
