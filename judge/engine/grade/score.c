#include "judge/engine/grade/score.h"

#include "judge/base/list.h"

#include <math.h>

#define NEVER SIZE_MAX

typedef struct {
    size_t failed_at; /* the first failure in the group, or in any that it depends on */
    size_t lost_at;   /* the failure after which it can no longer score */
} GroupTally;

struct Tally {
    const Revision *revision;
    VerdictSet passed_over;
    size_t failed_at;
    GroupTally *groups;
};

static guint index_at(const GArray *indexes, guint position)
{
    return g_array_index(indexes, guint, position);
}

Tally *tally_new(const Revision *revision, VerdictSet passed_over)
{
    guint count = revision->problem->groups->len;
    Tally *tally = g_new(Tally, 1);
    *tally = (Tally){ revision, passed_over, NEVER, g_new(GroupTally, count) };
    for (guint i = 0; i < count; i++)
        tally->groups[i] = (GroupTally){ NEVER, NEVER };
    return tally;
}

void tally_free(Tally *tally)
{
    g_free(tally->groups);
    g_free(tally);
}

void tally_record(Tally *tally, size_t index, Verdict verdict)
{
    if (verdict == VERDICT_AC || verdict_in(verdict, tally->passed_over))
        return;
    tally->failed_at = MIN(tally->failed_at, index);
    const Case *test = tally->revision->cases->pdata[index];
    for (guint i = 0; i < test->groups->len; i++) {
        GroupTally *own = &tally->groups[index_at(test->groups, i)];
        own->failed_at = MIN(own->failed_at, index);
    }
    FOR_EACH (const Group *, group, tally->revision->problem->groups) {
        GroupTally *own = &tally->groups[group_index];
        for (guint i = 0; i < group->dependencies->len; i++)
            own->lost_at =
                MIN(own->lost_at, tally->groups[index_at(group->dependencies, i)].failed_at);
        own->failed_at = MIN(own->failed_at, own->lost_at);
        if (!group_sums(group))
            own->lost_at = own->failed_at;
    }
}

bool tally_needs(const Tally *tally, size_t index)
{
    const Case *test = tally->revision->cases->pdata[index];
    for (guint i = 0; i < test->groups->len; i++)
        if (index <= tally->groups[index_at(test->groups, i)].lost_at)
            return true;
    return index <= tally->failed_at;
}

typedef struct {
    const CaseResult *failure; /* the first */
    const CaseResult *worst;   /* the first that earned least, if that is not all */
    size_t count, unrun;
    double sum, weight, least;
    double whole_sum; /* with each test's part rounded down */
} Summary;

/* 0.29 of 100 is a little under 29. */
static double round_down(double points)
{
    return floor(points + 1e-9);
}

static void summarise(Summary *summary, const Case *test, const CaseResult *result)
{
    double weight = test->spec ? test->spec->weight : 1;
    double fraction = result && result->verdict == VERDICT_AC ? result->fraction : 0;
    if (result && fraction < (summary->count ? summary->least : 1))
        summary->worst = result;
    summary->least = summary->count++ ? MIN(summary->least, fraction) : fraction;
    summary->sum += fraction * weight;
    summary->whole_sum += fraction < 1 ? round_down(fraction * weight) : weight;
    summary->weight += weight;
    summary->unrun += !result;
    if (result && result->verdict != VERDICT_AC && !summary->failure)
        summary->failure = result;
}

static Verdict verdict_of(const Summary *summary)
{
    return summary->failure ? summary->failure->verdict : VERDICT_AC;
}

/* Sums of fractions carry noise that would make a full score look short. */
static double rounded(double score)
{
    return nearbyint(score * 1e6) / 1e6;
}

static double points_earned(const Group *group, const Summary *summary)
{
    if (group->scoring == SCORING_SUM && summary->weight > 0)
        return group->points *
               ((group->round_down ? summary->whole_sum : summary->sum) / summary->weight);
    double fraction = group->scoring == SCORING_ADD   ? MIN(summary->sum, 1)
                      : group->scoring == SCORING_MIN ? summary->least
                                                      : summary->least >= 1;
    return group->round_down && fraction < 1 ? round_down(group->points * fraction)
                                             : group->points * fraction;
}

static bool dependencies_are_full(const Group *group, const Summary *summaries)
{
    for (guint i = 0; i < group->dependencies->len; i++)
        if (summaries[index_at(group->dependencies, i)].least < 1)
            return false;
    return true;
}

static GroupResult *score_group(const Group *group, const Summary *summary,
                                const GPtrArray *earlier)
{
    GroupResult *result = g_new(GroupResult, 1);
    *result = (GroupResult){ g_strdup(group->name),
                             verdict_of(summary),
                             rounded(points_earned(group, summary)),
                             rounded(group->points),
                             !summary->failure && summary->unrun,
                             summary->worst ? g_strdup(summary->worst->name) : NULL };
    for (guint i = 0; i < group->dependencies->len; i++) {
        const GroupResult *needed = earlier->pdata[index_at(group->dependencies, i)];
        if (needed->verdict == VERDICT_AC)
            continue;
        result->score = 0;
        if (result->verdict == VERDICT_AC)
            result->verdict = needed->verdict;
    }
    return result;
}

void score_report(Report *report, const Revision *revision, CaseResult *const *results)
{
    const GPtrArray *groups = revision->problem->groups;
    g_autofree Summary *summaries = g_new0(Summary, groups->len + 1);
    Summary whole = { 0 };
    bool judge_failed = false;
    FOR_EACH (const Case *, test, revision->cases) {
        const CaseResult *result = results[test_index];
        summarise(&whole, test, result);
        for (guint i = 0; i < test->groups->len; i++)
            summarise(&summaries[index_at(test->groups, i)], test, result);
        judge_failed |= result && result->verdict == VERDICT_JE;
    }
    /* With groups, a judge error anywhere leaves the score in doubt. */
    report->verdict = judge_failed && groups->len ? VERDICT_JE : verdict_of(&whole);
    double score = groups->len ? 0 : whole.least * report->max_score;
    FOR_EACH (const Group *, group, groups) {
        GroupResult *result = score_group(group, &summaries[group_index], report->groups);
        bool earlier_full = dependencies_are_full(group, summaries);
        if (group->needs_full && !earlier_full)
            result->score = 0;
        g_ptr_array_add(report->groups, result);
        score += result->score;
        if (earlier_full && summaries[group_index].least < 1)
            score -= group->penalty;
    }
    score = MAX(score, 0);
    bool full = fabs(score - report->max_score) <= 1e-6 * groups->len;
    report->score = full ? report->max_score : rounded(score);
}
