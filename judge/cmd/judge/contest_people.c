/* judge contest add, remove, people and team */
#include "judge/cmd/judge/contest_actions.h"
#include "judge/cmd/judge/table.h"
#include "judge/cmd/judge/user_list.h"

const RequestFlag ADD_FLAGS[] = {
    { "from", "from", FLAG_PATH, "FILE", "Take names from FILE, one a line" },
    { "role", "type", FLAG_TEXT, "ROLE", "team (the default), judge, admin, analyst or staff" },
    { "team", "team_id", FLAG_TEXT, "TEAM", "Let them join this team, not make one each" },
    { "organization", "organization", FLAG_TEXT, "NAME", "The new teams' school or university" },
    { "group", "group", FLAG_TEXT, "NAME", "The new teams' group" },
    { 0 },
};

const RequestFlag TEAM_FLAGS[] = {
    { "hide", "hidden", FLAG_ON, NULL, "Take it off the scoreboard" },
    { "show", "hidden", FLAG_OFF, NULL, "Put it back" },
    { "disqualify", "disqualified", FLAG_ON, NULL, "Disqualify it" },
    { "reinstate", "disqualified", FLAG_OFF, NULL, "Take that back" },
    { "extra-time", "extra_time", FLAG_DURATION, "LENGTH", "Let it go on this much longer", true },
    { "penalty", "penalty_minutes", FLAG_INTEGER, "MINUTES", "Add this to its total time", true },
    { "name", "name", FLAG_TEXT, "TEXT", "Rename it" },
    { "display-name", "display_name", FLAG_TEXT, "TEXT", "Show this in place of its name", true },
    { "organization", "organization_id", FLAG_TEXT, "NAME", "Move it to this organization", true },
    { "groups", "group_ids", FLAG_WORDS, "NAME,...", "Put it in just these groups", true },
    REASON_FLAG,
    { 0 },
};

json_t *contest_add(Call *call, GError **error)
{
    g_autoptr(json_t) from = call_take(call, "from");
    g_autofree char *file = g_uri_unescape_string(json_string_value(from), NULL);
    json_t *names = document_texts(call->operands);
    json_object_set_new(call->body, "names", names);
    if ((file && !users_read_names(file, names, error)) ||
        !call_resolve_team(call, "team_id", error))
        return NULL;
    if (json_array_size(names) == 0)
        return fail_null(error, ERROR_INPUT, "give some names, or a file of them with --from");
    return call_send(call, "POST", "/people", NULL, call->body, error);
}

void contest_view_added(const json_t *reply)
{
    users_print(json_object_get(reply, "users"));
}

json_t *contest_remove(Call *call, GError **error)
{
    return call_send(call, "DELETE", "/people/{}", call->operands[0], NULL, error);
}

void contest_view_removed(G_GNUC_UNUSED const json_t *reply)
{
    terminal_print(STYLE_PLAIN, "Removed. The user stays, and so does any team.\n");
}

static bool resolve_references(const json_t *people, json_t *body, GError **error)
{
    const char *organization = json_string_value(json_object_get(body, "organization_id"));
    if (organization && json_object_set_new(body, "organization_id",
                                            call_choose(json_object_get(people, "organizations"),
                                                        "organization", organization, error)))
        return false;
    json_t *groups = json_object_get(body, "group_ids");
    FOR_EACH_ITEM (group, groups)
        if (json_array_set_new(groups, group_index,
                               call_choose(json_object_get(people, "groups"), "group",
                                           json_string_value(group), error)))
            return false;
    return true;
}

json_t *contest_team(Call *call, GError **error)
{
    g_autoptr(json_t) people = call_send(call, "GET", "/people", NULL, NULL, error);
    const json_t *teams = json_object_get(people, "teams");
    g_autoptr(json_t) id = people ? call_choose(teams, "team", call->operands[0], error) : NULL;
    if (!id || !resolve_references(people, call->body, error))
        return NULL;
    FOR_EACH_ITEM (team, json_object_size(call->body) ? NULL : teams)
        if (json_equal(json_object_get(team, "id"), id))
            return json_incref(team);
    return call_send(call, "PATCH", "/teams/{}", json_string_value(id), call->body, error);
}

static char *notes_on(const json_t *team)
{
    GString *notes = g_string_new(document_flag_at(team, "disqualified") ? "disqualified"
                                  : document_flag_at(team, "hidden")     ? "hidden"
                                                                         : "");
    g_autofree char *extra = call_show_duration(team, "extra_time");
    if (*extra)
        g_string_append_printf(notes, "%s%s extra", notes->len ? ", " : "", extra);
    if (document_integer_at(team, "penalty_minutes"))
        g_string_append_printf(notes, "%s%+.0f penalty minutes", notes->len ? ", " : "",
                               document_number_at(team, "penalty_minutes"));
    return g_string_free(notes, false);
}

void contest_view_team(const json_t *reply)
{
    g_autofree char *notes = notes_on(reply);
    terminal_cell(STYLE_BOLD, 0, document_string_at(reply, "name"));
    terminal_print(STYLE_PLAIN, " (%s): %s\n", document_string_at(reply, "id"),
                   *notes ? notes : "takes part as usual");
}

/* Adds a word to the text under a key. */
static void append_word(json_t *texts, const char *key, const char *word)
{
    const char *before = document_string_at(texts, key);
    json_object_set_new(texts, key, json_sprintf("%s%s%s", before, *before ? ", " : "", word));
}

static json_t *names_by_id(const json_t *list)
{
    json_t *names = json_object();
    FOR_EACH_ITEM (object, list)
        json_object_set(names, document_string_at(object, "id"), json_object_get(object, "name"));
    return names;
}

void contest_view_people(const json_t *reply)
{
    g_autoptr(json_t) members = json_object();
    g_autoptr(json_t) others = json_object();
    FOR_EACH_ITEM (account, json_object_get(reply, "accounts")) {
        bool plays = json_object_get(account, "team_id") != NULL;
        append_word(plays ? members : others,
                    document_string_at(account, plays ? "team_id" : "type"),
                    document_string_at(account, "username"));
    }
    g_autoptr(json_t) organizations = names_by_id(json_object_get(reply, "organizations"));
    g_autoptr(json_t) groups = names_by_id(json_object_get(reply, "groups"));
    Table *table = table_new("llllll");
    table_heading(table, NAMES("id", "team", "users", "organization", "groups", "notes"));
    FOR_EACH_ITEM (team, json_object_get(reply, "teams")) {
        const char *id = document_string_at(team, "id");
        g_autofree char *notes = notes_on(team);
        g_autoptr(json_t) own = json_object();
        FOR_EACH_ITEM (group, json_object_get(team, "group_ids"))
            append_word(own, id, document_string_at(groups, json_string_value(group)));
        table_cell(table, STYLE_PLAIN, "%s", id);
        table_cell(table, STYLE_BOLD, "%s", document_string_at(team, "name"));
        table_cell(table, STYLE_PLAIN, "%s", document_string_at(members, id));
        table_cell(table, STYLE_PLAIN, "%s",
                   document_string_at(organizations, document_string_at(team, "organization_id")));
        table_cell(table, STYLE_PLAIN, "%s", document_string_at(own, id));
        table_cell(table, STYLE_WARN, "%s", notes);
        table_end_row(table);
    }
    if (json_array_size(json_object_get(reply, "teams")) == 0)
        terminal_print(STYLE_PLAIN, "no teams yet");
    table_print(table);
    const char *type;
    json_t *names;
    json_object_foreach (others, type, names)
        terminal_print(STYLE_PLAIN, "%s: %s\n", type, json_string_value(names));
}
