#include "judge/contest/team_row.h"

#include "judge/base/list.h"

#include <math.h>

static bool counts(const TeamRow *row, const BookEntry *entry)
{
    return entry->at_ms >= 0 && entry->at_ms <= row->scope.until_ms &&
           entry->at_ms < row->book->contest->duration_ms + row->team->extra_ms;
}

/* Both arrays have room for all the team's submissions. Gives how many count for the problem. */
static size_t gather(const TeamRow *row, const ContestProblem *problem, Try *tries,
                     const BookEntry **entries)
{
    size_t count = 0;
    FOR_EACH (const BookEntry *, entry, row->team->submissions) {
        if (entry->problem != problem || !counts(row, entry))
            continue;
        bool withheld = row->scope.frozen && contest_freezes(row->book->contest, entry->at_ms);
        entries[count] = entry;
        tries[count++] = scorebook_try(row->book, entry, withheld);
    }
    return count;
}

/* Through decimal text, which rounds the exact value, as CMS does. */
static double rounded(double score, int precision)
{
    if (score == floor(score))
        return score;
    char format[] = { '%', '.', (char)('0' + precision), 'f', 0 };
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, score), NULL);
}

static Cell cell_of(const Contest *contest, const ContestProblem *problem, const Try *tries,
                    size_t count)
{
    Cell cell = contest->rule->cell(contest, tries, count);
    if (!contest->rule->rounded)
        return cell;
    /* Several tries may earn the full score between them. */
    if (problem->max_score > 0)
        cell.solved = score_without_noise(cell.score) >= problem->max_score;
    cell.score = rounded(cell.score, problem->precision);
    if (cell.score == 0)
        cell.last_gain = cell.minutes = cell.solved = 0;
    return cell;
}

TeamRow *team_row_new(const Scorebook *book, const Team *team, RowScope scope)
{
    TeamRow *row = g_malloc0(sizeof *row + book->problems->len * sizeof *row->cells);
    *row = (TeamRow){ book, team, scope, .changes = team->changes[scope.frozen] };
    g_autofree Try *tries = g_new(Try, team->submissions->len + 1);
    g_autofree const BookEntry **entries = g_new(const BookEntry *, team->submissions->len + 1);
    FOR_EACH (const ContestProblem *, problem, book->problems) {
        size_t count = gather(row, problem, tries, entries);
        if (!count)
            continue;
        RowCell *own = &row->cells[problem->column];
        *own = (RowCell){ cell_of(book->contest, problem, tries, count), .tried = true };
        for (size_t i = 0; i < count; i++) {
            if (tries[i].pending && !own->waiting)
                own->waiting = entries[i];
            if (own->cell.solved && tries[i].id == own->cell.last_gain)
                own->solving = entries[i];
        }
        cell_add(&row->total, &own->cell);
    }
    row->total.score = score_without_noise(row->total.score);
    /* The Contest API has no negative total. */
    if (book->contest->rule->timed)
        row->total.penalty_minutes = MAX(row->total.penalty_minutes + team->penalty_minutes, 0);
    return row;
}

GArray *team_row_subtasks(const TeamRow *row, const ContestProblem *problem)
{
    GArray *scores = g_array_new(false, false, sizeof(double));
    const ContestRule *rule = row->book->contest->rule;
    g_autofree Try *tries = g_new(Try, row->team->submissions->len + 1);
    g_autofree const BookEntry **entries =
        g_new(const BookEntry *, row->team->submissions->len + 1);
    if (rule->subtasks)
        rule->subtasks(tries, gather(row, problem, tries, entries), scores);
    return scores;
}

bool team_row_has_scored(const TeamRow *row)
{
    return row->total.last_gain != 0;
}
