#include "judge/service/contest/sight.h"

#include "judge/base/fields.h"
#include "judge/contest/rule.h"

const char *const OBJECT_TYPES[] = {
    "contest",        "judgement-types", "languages", "problems",    "groups",
    "organizations",  "teams",           "accounts",  "submissions", "judgements",
    "clarifications", "awards",          "state",     NULL,
};

/* A property is let through by name, so that one added to the objects later stays hidden. */
static const struct {
    const char *type;
    Sight least;
    const char *names;
} PROPERTIES[] = {
    { "contest", SIGHT_PUBLIC,
      "id name formal_name start_time duration scoreboard_freeze_duration scoreboard_type "
      "penalty_time" },
    { "judgement-types", SIGHT_PUBLIC, "id name penalty solved" },
    { "languages", SIGHT_PUBLIC, "id name extensions entry_point_required entry_point_name" },
    { "problems", SIGHT_PUBLIC,
      "id label name ordinal test_data_count time_limit rgb color max_score" },
    { "groups", SIGHT_PUBLIC, "id name icpc_id type" },
    { "organizations", SIGHT_PUBLIC, "id name icpc_id formal_name country" },
    { "teams", SIGHT_PUBLIC,
      "id label name display_name icpc_id organization_id group_ids hidden" },
    { "accounts", SIGHT_TEAM, "id username name type team_id" },
    { "state", SIGHT_PUBLIC, "started frozen ended thawed finalized end_of_updates" },
    { "submissions", SIGHT_PUBLIC, "id team_id problem_id language_id time contest_time" },
    { "submissions", SIGHT_TEAM, "entry_point files" },
    { "judgements", SIGHT_PUBLIC,
      "id submission_id start_time start_contest_time judgement_type_id end_time end_contest_time "
      "score" },
    { "judgements", SIGHT_JURY, "max_run_time" },
    { "runs", SIGHT_JURY, "id judgement_id ordinal judgement_type_id time contest_time run_time" },
    { "clarifications", SIGHT_PUBLIC,
      "id from_team_id to_team_id reply_to_id problem_id text time contest_time" },
    { "awards", SIGHT_PUBLIC, "id citation team_ids" },
    { "scoreboard", SIGHT_PUBLIC, "time contest_time state rows" },
};

static bool suits_rule(const Contest *contest, const char *name)
{
    return !g_strv_contains(
        contest->rule->scored ? NAMES("penalty_time") : NAMES("score", "max_score"), name);
}

json_t *sight_properties(const Contest *contest, const char *type, Sight sight)
{
    json_t *properties = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(PROPERTIES); i++) {
        if (sight < PROPERTIES[i].least || !g_str_equal(PROPERTIES[i].type, type))
            continue;
        g_auto(GStrv) names = g_strsplit(PROPERTIES[i].names, " ", 0);
        for (char **name = names; *name; name++)
            if (suits_rule(contest, *name))
                json_array_append_new(properties, json_string(*name));
    }
    return properties;
}

static json_t *list_files(const Contest *contest, const json_t *submission)
{
    if (!document_flag_at(submission, "has_files"))
        return json_array();
    return json_pack("[{so ss ss}]", "href",
                     json_sprintf("contests/%s/submissions/%s/files", contest->id,
                                  document_string_at(submission, "id")),
                     "filename", "files.zip", "mime", "application/zip");
}

/* To the API's clients, a contest that shows no scoreboard is frozen from its start. */
static const char *source_of(const json_t *data, const char *property)
{
    return g_str_equal(property, "scoreboard_freeze_duration") &&
                   json_is_false(json_object_get(data, "scoreboard"))
               ? "duration"
               : property;
}

json_t *sight_show(const Contest *contest, const char *type, const json_t *data, Sight sight)
{
    g_autoptr(json_t) properties = sight_properties(contest, type, sight);
    if (!data || json_is_false(json_object_get(data, "valid")) || json_array_size(properties) == 0)
        return NULL;
    json_t *shown = json_object();
    FOR_EACH_ITEM (property, properties) {
        const char *name = json_string_value(property);
        json_t *value = json_object_get(data, source_of(data, name));
        if (value)
            json_object_set(shown, name, value);
        else if (g_str_equal(name, "files"))
            json_object_set_new(shown, name, list_files(contest, data));
        /* The API's schemas want these to be there. */
        else if (g_str_equal(type, "state") || g_str_equal(name, "entry_point"))
            json_object_set_new(shown, name, json_null());
    }
    return shown;
}

json_t *sight_runs(const json_t *judgement)
{
    const char *id = document_string_at(judgement, "id");
    bool valid = !json_is_false(json_object_get(judgement, "valid"));
    json_t *runs = json_array();
    FOR_EACH_ITEM (run, valid ? json_object_get(judgement, "runs") : NULL)
        json_array_append_new(
            runs,
            json_pack("{so ss sI sO sO sO sO}", "id", json_sprintf("%s.%zu", id, run_index + 1),
                      "judgement_id", id, "ordinal", (json_int_t)run_index + 1, "judgement_type_id",
                      json_array_get(run, 0), "time", json_object_get(judgement, "end_time"),
                      "contest_time", json_object_get(judgement, "end_contest_time"), "run_time",
                      json_array_get(run, 1)));
    return runs;
}

/* DOMjudge's submit client finds no contest without a short name. */
void sight_extend_contest(json_t *shown, const json_t *data)
{
    json_object_set(shown, "shortname", json_object_get(data, "id"));
    json_object_update_new(shown, document_pick(data, NAMES("scoreboard_thaw_time")));
}
