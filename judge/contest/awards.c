#include "judge/contest/awards.h"

#include "judge/base/list.h"
#include "judge/contest/rank_list.h"

const char *const MEDAL_IDS[] = { "gold-medal", "silver-medal", "bronze-medal" };

static char *award_id(const char *kind, const char *subject)
{
    g_autofree char *id = g_strconcat(kind, subject, NULL);
    return contest_id_shortened(id);
}

char *award_id_of_group(const char *group_id)
{
    return award_id("group-winner-", group_id);
}

/* `awards` is an object by id. Takes `citation` and `team_ids`. */
static void put(json_t *awards, const char *id, json_t *citation, json_t *team_ids)
{
    json_object_set_new(
        awards, id, json_pack("{ss so so}", "id", id, "citation", citation, "team_ids", team_ids));
}

/* The teams that have scored, and whose rank is above `after` and at most `last`. */
static json_t *teams_ranked(const RankList *ranks, const char *group_id, size_t after, size_t last)
{
    json_t *ids = json_array();
    for (RankWalk walk = { ranks, group_id }; rank_list_next(&walk) && walk.rank <= last;)
        if (walk.rank > after && team_row_has_scored(walk.row))
            json_array_append_new(ids, json_string(walk.row->team->id));
    return ids;
}

static void put_medals(json_t *awards, const RankList *ranks)
{
    const char *const *colours = NAMES("Gold", "Silver", "Bronze");
    size_t given = 0;
    for (size_t i = 0; i < MEDAL_COUNT; i++) {
        size_t count = (size_t)ranks->book->contest->medals[i];
        if (count)
            put(awards, MEDAL_IDS[i], json_sprintf("%s medal", colours[i]),
                teams_ranked(ranks, NULL, given, given + count));
        given += count;
    }
}

static void put_first_solves(json_t *awards, const RankList *ranks)
{
    FOR_EACH (const ContestProblem *, problem, ranks->book->problems) {
        const Team *team = ranks->first[problem->column];
        g_autofree char *id = award_id("first-to-solve-", problem->id);
        put(awards, id,
            json_sprintf("First to solve problem %s",
                         document_string_at(problem->document, "label")),
            team ? json_pack("[s]", team->id) : json_array());
    }
}

static void put_group_winners(json_t *awards, const RankList *ranks)
{
    const char *group_id;
    json_t *group;
    json_object_foreach (ranks->book->groups, group_id, group) {
        g_autofree char *id = award_id_of_group(group_id);
        put(awards, id, json_sprintf("Winner of %s", document_string_at(group, "name")),
            teams_ranked(ranks, group_id, 0, 1));
    }
}

/* Given awards follow from the final results, so the frozen board names none of their teams. */
static void put_given(json_t *awards, const Scorebook *book, bool frozen)
{
    FOR_EACH_ITEM (award, json_object_get(book->contest->document, "awards")) {
        const char *id = document_string_at(award, "id");
        if (frozen && json_object_get(awards, id))
            continue;
        json_t *ids = json_array();
        FOR_EACH_ITEM (named, json_object_get(award, "team_ids")) {
            const Team *team = g_hash_table_lookup(book->teams_by_id, json_string_value(named));
            if (!frozen && team && team->shown)
                json_array_append_new(ids, json_string(team->id));
        }
        put(awards, id, json_string(document_string_at(award, "citation")), ids);
    }
}

json_t *awards_of(Board *board, bool frozen)
{
    const RankList *ranks = board_rank_list(board, frozen);
    g_autoptr(json_t) awards = json_object();
    put(awards, "winner", json_string("Winner"), teams_ranked(ranks, NULL, 0, 1));
    put_medals(awards, ranks);
    put_first_solves(awards, ranks);
    put_group_winners(awards, ranks);
    put_given(awards, ranks->book, frozen);
    json_t *list = json_array();
    const char *id;
    json_t *award;
    json_object_foreach (awards, id, award)
        json_array_append(list, award);
    return list;
}
