#include "judge/contest/rule.h"

#include <math.h>

static const ContestRule *const RULES[] = { &RULE_ICPC, &RULE_IOI, &RULE_IOI_2013, &RULE_CLASSIC };

bool rule_read(Node node, const ContestRule **rule, GError **error)
{
    const char *names[G_N_ELEMENTS(RULES) + 1] = { 0 };
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++)
        names[i] = RULES[i]->name;
    int index = 0;
    if (!node_choice(node, names, &index, error))
        return false;
    if (node.value)
        *rule = RULES[index];
    return true;
}

void cell_add(Cell *total, const Cell *cell)
{
    total->score += cell->score;
    total->penalty_minutes += cell->penalty_minutes;
    total->last_gain = MAX(total->last_gain, cell->last_gain);
    total->minutes = MAX(total->minutes, cell->minutes);
    total->pending += cell->pending;
    total->solved += cell->solved;
}

double score_without_noise(double score)
{
    return nearbyint(score * 1e6) / 1e6;
}

int rule_compare_scores(const Cell *total, const Cell *other)
{
    return COMPARE(other->score, total->score);
}

void rule_raise_subtasks(GArray *scores, const Try *try)
{
    const double *earned = try->subtask_count ? try->subtasks : &try->score;
    for (unsigned i = 0; i < MAX(try->subtask_count, 1); i++) {
        if (i == scores->len)
            g_array_append_vals(scores, &(double){ 0 }, 1);
        g_array_index(scores, double, i) = MAX(g_array_index(scores, double, i), earned[i]);
    }
}

void rule_subtasks_of_best_try(const Try *tries, size_t count, GArray *scores)
{
    const Try *best = NULL;
    for (const Try *try = tries; try < tries + count; try++)
        if (!try->pending && (!best || try->score > best->score))
            best = try;
    if (best)
        rule_raise_subtasks(scores, best);
}
