/* How submissions become standings. A rule is two pure functions, in a file of its own. */
#pragma once

#include "judge/contest/contest.h"

/* One submission. Until it is judged it is pending, and has nothing else. */
typedef struct {
    int64_t id;    /* above 0; orders the tries of one instant */
    int64_t at_ms; /* since the contest's start; 0 with no contest */
    double score;
    const double *subtasks; /* borrowed; with none, the task is one subtask */
    unsigned subtask_count;
    bool penalty; /* it counts as a try, and so costs time if a later one earns the score */
    bool solved, pending;
} Try;

/* One team on one problem, or the sum of such. */
typedef struct {
    double score;
    int64_t penalty_minutes;
    int64_t last_gain; /* the id of the try that earned the score, or 0 */
    int64_t minutes;   /* from the contest's start to that try */
    int rejected;      /* before that try, or in all if there is none */
    int judged, pending;
    int solved; /* how many problems */
} Cell;

typedef struct ContestRule {
    const char *name;
    bool scored;       /* it ranks by points, not by problems solved */
    bool timed;        /* penalty minutes break ties */
    bool rounded;      /* a cell's score is rounded to its problem's precision */
    Feedback feedback; /* the default */

    /* The tries are in the order of their coming. Only RULE_ICPC needs a `contest`. */
    Cell (*cell)(const Contest *contest, const Try *tries, size_t count);

    /* Negative if the first total ranks higher, and 0 if they share a rank. */
    int (*compare)(const Cell *total, const Cell *other);

    /* Appends to `scores` (double) what each subtask gives to the cell. NULL unless `scored`. */
    void (*subtasks)(const Try *tries, size_t count, GArray *scores);
} ContestRule;

extern const ContestRule RULE_ICPC, RULE_IOI, RULE_IOI_2013, RULE_CLASSIC;

/* Finds a rule by its name. An absent value leaves `*rule` alone. */
bool rule_read(Node node, const ContestRule **rule, GError **error);

/* Sums of fractions carry noise that would split a tie, or make a full score look short. */
double score_without_noise(double score);

void cell_add(Cell *total, const Cell *cell);

/* What several rules share. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
int rule_compare_scores(const Cell *total, const Cell *other);
void rule_subtasks_of_best_try(const Try *tries, size_t count, GArray *scores);

/* Raises each of `scores` to what the try earned on that subtask. */
void rule_raise_subtasks(GArray *scores, const Try *try);
