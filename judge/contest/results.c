#include "judge/contest/results.h"

#include "judge/base/list.h"
#include "judge/contest/awards.h"
#include "judge/contest/rank_list.h"
#include "judge/contest/row_text.h"

#include <inttypes.h>

/* Who holds what: an object by team id, of objects that give each award's citation by its id. */
static json_t *holdings_of(Board *board, bool frozen)
{
    json_t *holdings = json_object();
    g_autoptr(json_t) awards = awards_of(board, frozen);
    FOR_EACH_ITEM (award, awards) {
        FOR_EACH_ITEM (team, json_object_get(award, "team_ids")) {
            const char *team_id = json_string_value(team);
            if (!json_object_get(holdings, team_id))
                json_object_set_new(holdings, team_id, json_object());
            json_object_set(json_object_get(holdings, team_id), document_string_at(award, "id"),
                            json_object_get(award, "citation"));
        }
    }
    return holdings;
}

static void add_to_list(GString *list, const char *item)
{
    g_string_append(g_string_append(list, list->len ? ", " : ""), item);
}

/* The names of a team's groups. With `won`, only those whose award is among `held`. */
static GString *groups_of(const TeamRow *row, const json_t *held, bool won)
{
    GString *names = g_string_new(NULL);
    FOR_EACH_ITEM (item, json_object_get(row->team->document, "group_ids")) {
        const json_t *group = json_object_get(row->book->groups, json_string_value(item));
        g_autofree char *award_id = award_id_of_group(json_string_value(item));
        if (group && (!won || json_object_get(held, award_id)))
            add_to_list(names, document_string_at(group, "name"));
    }
    return names;
}

/* The rule's first measure. */
static double points_of(const TeamRow *row)
{
    return row->book->contest->rule->scored ? row->total.score : row->total.solved;
}

/* Whether a spreadsheet would take it for a formula, a number or a date, quoted or not. */
static bool looks_like_value(const char *text)
{
    g_autofree char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_ALL);
    const char *start = g_strchug(plain);
    return *start &&
           (strchr("=+-@", *start) || (strpbrk(start, G_CSET_DIGITS) &&
                                       !start[strspn(start, G_CSET_DIGITS " .,:/-+eE%$()")]));
}

static void add_csv_text(GString *file, const char *text)
{
    g_string_append(file, looks_like_value(text) ? ",\"'" : ",\"");
    for (; *text; text++) {
        if (*text == '"')
            g_string_append_c(file, '"');
        g_string_append_c(file, g_ascii_iscntrl(*text) ? ' ' : *text);
    }
    g_string_append_c(file, '"');
}

static void add_csv_heading(GString *file, const Scorebook *book)
{
    const ContestRule *rule = book->contest->rule;
    g_string_append_printf(file, "rank,team_id,name,organization,groups,%s%s,pending,awards",
                           rule->scored ? "score" : "solved", rule->timed ? ",total_time" : "");
    const char *const *kinds = rule->scored ? NAMES("score") : NAMES("tries", "minute");
    FOR_EACH (const ContestProblem *, problem, book->problems) {
        for (const char *const *kind = kinds; *kind; kind++) {
            g_autofree char *title =
                g_strjoin(" ", document_string_at(problem->document, "label"), *kind, NULL);
            add_csv_text(file, title);
        }
    }
    g_string_append(file, "\r\n");
}

static void add_csv_cell(GString *file, const RowCell *own, bool scored)
{
    g_string_append_c(file, ',');
    if (scored) {
        if (own->tried)
            score_append(file, own->cell.score);
        return;
    }
    g_string_append_printf(file, "%d,", own->cell.judged);
    if (own->cell.solved)
        g_string_append_printf(file, "%" PRId64, own->cell.minutes);
}

static void add_csv_row(GString *file, const TeamRow *row, json_t *held)
{
    const ContestRule *rule = row->book->contest->rule;
    const char *organization = team_organization(row->team, row->book);
    g_autoptr(GString) groups = groups_of(row, held, false);
    g_autoptr(GString) citations = g_string_new(NULL);
    const char *id;
    json_t *citation;
    json_object_foreach (held, id, citation)
        add_to_list(citations, json_string_value(citation));

    g_string_append_printf(file, "%zu,%s", row->rank, row->team->id);
    add_csv_text(file, team_shown_name(row->team));
    add_csv_text(file, organization ? organization : "");
    add_csv_text(file, groups->str);
    score_append(g_string_append_c(file, ','), points_of(row));
    if (rule->timed)
        g_string_append_printf(file, ",%" PRId64, row->total.penalty_minutes);
    g_string_append_printf(file, ",%d", row->total.pending);
    add_csv_text(file, citations->str);
    for (guint column = 0; column < row->book->problems->len; column++)
        add_csv_cell(file, &row->cells[column], rule->scored);
    g_string_append(file, "\r\n");
}

GBytes *results_csv(Board *board, bool frozen)
{
    g_autoptr(json_t) holdings = holdings_of(board, frozen);
    const RankList *ranks = board_rank_list(board, frozen);
    /* Without a byte order mark, Excel does not read it as UTF-8. */
    GString *file = g_string_new("\uFEFF");
    add_csv_heading(file, ranks->book);
    FOR_EACH (const TeamRow *, row, ranks->rows)
        add_csv_row(file, row, json_object_get(holdings, row->team->id));
    return g_string_free_to_bytes(file);
}

static void add_tsv_text(GString *file, const char *text)
{
    for (; *text; text++)
        g_string_append_c(file, g_ascii_iscntrl(*text) ? ' ' : *text);
}

static const char *medal_among(const json_t *held)
{
    static const char *const names[] = { "Gold Medal", "Silver Medal", "Bronze Medal" };
    for (size_t i = 0; i < MEDAL_COUNT; i++)
        if (json_object_get(held, MEDAL_IDS[i]))
            return names[i];
    return NULL;
}

/* A rank of 0 is left empty. */
static void add_tsv_row(GString *file, const TeamRow *row, size_t rank, const char *award,
                        const json_t *held)
{
    const char *icpc_id = document_string_at(row->team->document, "icpc_id");
    add_tsv_text(file, *icpc_id ? icpc_id : row->team->id);
    g_string_append_c(file, '\t');
    if (rank)
        g_string_append_printf(file, "%zu", rank);
    g_string_append_printf(file, "\t%s\t", award);
    score_append(file, points_of(row));
    g_string_append_printf(file, "\t%" PRId64 "\t%" PRId64 "\t", row->total.penalty_minutes,
                           row->total.minutes);
    g_autoptr(GString) groups = groups_of(row, held, true);
    add_tsv_text(file, groups->str);
    g_string_append_c(file, '\n');
}

/* As at the World Finals: below the medals time does not count, and teams that solved less than
 * the median team have no rank. */
GBytes *results_tsv(Board *board, bool frozen)
{
    g_autoptr(json_t) holdings = holdings_of(board, frozen);
    const GPtrArray *rows = board_rank_list(board, frozen)->rows;
    GString *file = g_string_new("results\t1\n");
    const TeamRow *leader = NULL; /* the first without a medal among those with the same points */
    FOR_EACH (const TeamRow *, row, rows) {
        const json_t *held = json_object_get(holdings, row->team->id);
        const char *medal = medal_among(held);
        if (medal) {
            add_tsv_row(file, row, row->rank, medal, held);
        } else if (team_row_has_scored(row) &&
                   points_of(row) >= points_of(rows->pdata[(rows->len - 1) / 2])) {
            if (!leader || points_of(leader) != points_of(row))
                leader = row;
            add_tsv_row(file, row, leader->rank, "Ranked", held);
        } else {
            add_tsv_row(file, row, 0, "Honorable", held);
        }
    }
    return g_string_free_to_bytes(file);
}
