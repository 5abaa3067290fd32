/* judge contest scoreboard and results */
#include "judge/cmd/judge/contest_actions.h"
#include "judge/cmd/judge/scoreboard_view.h"
#include "judge/cmd/judge/terminal.h"

const RequestFlag SCOREBOARD_FLAGS[] = {
    { "public", "public", FLAG_ON, NULL, "Show the public's view, even to the jury" },
    { "virtual", "virtual", FLAG_ON, NULL, "Show your own run against the recorded teams" },
    { "group", "group_id", FLAG_TEXT, "ID", "Rank only the teams of this group" },
    { "rows", "rows", FLAG_INTEGER, "N", "Show only the first N teams" },
    { 0 },
};

const RequestFlag RESULTS_FLAGS[] = {
    { "tsv", "tsv", FLAG_ON, NULL, "Print the ICPC's results.tsv, not CSV" },
    { 0 },
};

json_t *contest_scoreboard(Call *call, GError **error)
{
    for (const char *const *view = NAMES("public", "virtual"); *view; view++)
        if (call_take_flag(call, *view))
            json_object_set_new(call->body, "view", json_string(*view));
    /* Only the jury may list the groups, and so name one. */
    const char *group = json_string_value(json_object_get(call->body, "group_id"));
    g_autoptr(json_t) people = group ? call_send(call, "GET", "/people", NULL, NULL, NULL) : NULL;
    if (people &&
        json_object_set_new(call->body, "group_id",
                            call_choose(json_object_get(people, "groups"), "group", group, error)))
        return NULL;
    return call_send(call, "GET", "/scoreboard", NULL, call->body, error);
}

void contest_view_scoreboard(const json_t *reply)
{
    scoreboard_view(json_object_get(reply, "problems"), json_object_get(reply, "rows"),
                    document_flag_at(reply, "frozen"));
}

json_t *contest_results(Call *call, GError **error)
{
    const char *path = call_take_flag(call, "tsv") ? "/contests/{}/results?format=tsv"
                                                   : "/contests/{}/results?format=csv";
    g_autoptr(GBytes) file = client_download(&call->client, path, call->id, error);
    if (!file)
        return NULL;
    terminal_file(file);
    g_autofree char *text = g_strndup(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    return json_pack("{so}", "text", document_text(text));
}
