/* judge contest list, create, set, start, extend and virtual */
#include "judge/cmd/judge/contest_actions.h"

// clang-format off
const RequestFlag SETTING_FLAGS[] = {
    { "name", "name", FLAG_TEXT, "TEXT", "The name to show" },
    { "formal-name", "formal_name", FLAG_TEXT, "TEXT", "The full name", true },
    { "start", "start_time", FLAG_TIME, "TIME", "Such as 2030-01-31T14:00, now or +10m", true },
    { "duration", "duration", FLAG_DURATION, "LENGTH", "Such as 5:00:00, 90m or 1h30m" },
    { "freeze", "scoreboard_freeze_duration", FLAG_DURATION, "LENGTH", "Freeze the scoreboard this long before the end", true },
    { "thaw", "scoreboard_thaw_time", FLAG_TIME, "TIME", "Thaw the scoreboard at this time", true },
    { "rule", "rule", FLAG_TEXT, "RULE", "icpc, ioi, ioi-2013 or classic" },
    { "penalty", "penalty_time", FLAG_INTEGER, "MINUTES", "What a failed try costs under ICPC rules", true },
    { "feedback", "feedback", FLAG_TEXT, "LEVEL", "What a team learns: verdict, subtasks or tests", true },
    { "public", "public", FLAG_ON, NULL, "Let visitors with no account watch" },
    { "private", "public", FLAG_OFF, NULL, "Show it only to users" },
    { "open", "open", FLAG_ON, NULL, "Let every user take part, as a team of one" },
    { "closed", "open", FLAG_OFF, NULL, "Let only its teams take part" },
    { "scoreboard", "scoreboard", FLAG_ON, NULL, "Show the ranking to everybody" },
    { "no-scoreboard", "scoreboard", FLAG_OFF, NULL, "Show it only to the jury, until the thaw" },
    { "languages", "languages", FLAG_WORDS, "ID,...", "Take only these languages", true },
    { "max-submissions", "max_submissions", FLAG_INTEGER, "N", "The most that a team may send", true },
    { "max-per-problem", "max_submissions_per_problem", FLAG_INTEGER, "N", "The most for one problem", true },
    { "interval", "submission_interval", FLAG_DURATION, "LENGTH", "The least time between a team's submissions", true },
    { "medals", "medals", FLAG_INTEGERS, "G,S,B", "The numbers of gold, silver and bronze medals", true },
    { "awards", "awards", FLAG_JSON_FILE, "FILE", "Give the awards in this awards.json", true },
    { 0 },
};
// clang-format on

const RequestFlag SET_FLAGS[] = {
    { "problems", "problems", FLAG_WORDS, "SLUG,...", "The whole list of problems, in order" },
    { 0 },
};

const RequestFlag VIRTUAL_FLAGS[] = {
    { "stop", "stop", FLAG_ON, NULL, "End your run" },
    { 0 },
};

json_t *contest_list(Call *call, GError **error)
{
    return client_call(&call->client, "GET", "/contests", NULL, NULL, error);
}

json_t *contest_create(Call *call, GError **error)
{
    json_t *problems = json_array();
    for (const char *const *name = call->operands; *name; name++) {
        g_autofree char *slug = client_slug(*name);
        json_array_append_new(problems, document_text(slug));
    }
    json_object_set_new(call->body, "id", document_text(call->id));
    if (!json_object_get(call->body, "duration"))
        json_object_set_new(call->body, "duration", json_string("5:00:00"));
    return client_call(&call->client, "POST", "/contests", NULL,
                       json_pack("{sO so}", "contest", call->body, "problems", problems), error);
}

/* A problem that stays keeps its id and colour, and takes the label of its new place. */
static bool keep_problems(Call *call, json_t *slugs, GError **error)
{
    g_autoptr(json_t) summary = call_send(call, "GET", "", NULL, NULL, error);
    FOR_EACH_ITEM (problem, json_object_get(summary, "problems"))
        FOR_EACH_ITEM (slug, slugs)
            if (json_equal(slug, json_object_get(problem, "slug"))) {
                json_object_del(problem, "label");
                json_object_del(problem, "ordinal");
                json_array_set(slugs, slug_index, problem);
                break;
            }
    return summary != NULL;
}

json_t *contest_set(Call *call, GError **error)
{
    json_t *slugs = json_object_get(call->body, "problems");
    if (json_object_size(call->body) == 0)
        return fail_null(error, ERROR_INPUT,
                         "nothing to set; `judge contest set --help` lists the settings");
    if (slugs && !keep_problems(call, slugs, error))
        return NULL;
    return call_send(call, "PATCH", "", NULL, call->body, error);
}

json_t *contest_start(Call *call, GError **error)
{
    /* The daemon's own clock says when now is. */
    const char *when = call->operands[0];
    json_t *time = when && g_ascii_strcasecmp(when, "now") != 0
                       ? request_value(FLAG_TIME, "TIME", when, error)
                       : json_string("now");
    return json_object_set_new(call->body, "start_time", time) ? NULL : contest_set(call, error);
}

json_t *contest_extend(Call *call, GError **error)
{
    json_t *length = request_value(FLAG_DURATION, "LENGTH", call->operands[0], error);
    return json_object_set_new(call->body, "extend", length) ? NULL : contest_set(call, error);
}

/* Only a GET of the contest has the user's "row", which --json shows. */
json_t *contest_virtual(Call *call, GError **error)
{
    const char *method = call_take_flag(call, "stop") ? "DELETE" : "POST";
    g_autoptr(json_t) reply = call_send(call, method, "/virtual", NULL, call->body, error);
    return reply ? call_send(call, "GET", "", NULL, NULL, error) : NULL;
}
