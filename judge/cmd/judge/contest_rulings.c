/* judge contest submissions, ignore, override and log */
#include "judge/base/fields.h"
#include "judge/cmd/judge/contest_actions.h"
#include "judge/cmd/judge/table.h"
#include "judge/contest/judgement_types.h"

const RequestFlag ENTRY_FLAGS[] = {
    { "team", "team_id", FLAG_TEXT, "TEAM", "Only this team's" },
    { "problem", "problem_id", FLAG_TEXT, "PROBLEM", "Only those for this problem" },
    { 0 },
};

const RequestFlag IGNORE_FLAGS[] = {
    { "undo", "ignored", FLAG_OFF, NULL, "Let it count again" },
    REASON_FLAG,
    { 0 },
};

const RequestFlag OVERRIDE_FLAGS[] = {
    { "score", "score", FLAG_NUMBER, "POINTS", "The score that goes with the verdict" },
    REASON_FLAG,
    { 0 },
};

/* The last of those that share a key wins. */
static json_t *index_by(const json_t *bundle, const char *type, const char *key)
{
    json_t *index = json_object();
    FOR_EACH_ITEM (object, json_object_get(bundle, type))
        json_object_set(index, document_string_at(object, key), object);
    return index;
}

static const json_t *look_up(const json_t *index, const json_t *object, const char *key,
                             const char *wanted)
{
    return json_object_get(json_object_get(index, document_string_at(object, key)), wanted);
}

/* Unlike GET /submissions, the export also has those that were imported. */
json_t *contest_entries(Call *call, GError **error)
{
    g_autoptr(json_t) bundle =
        call_resolve_team(call, "team_id", error) && call_resolve_problem(call, "problem_id", error)
            ? call_send(call, "GET", "/export", NULL, NULL, error)
            : NULL;
    if (!bundle)
        return NULL;
    g_autoptr(json_t) teams = index_by(bundle, "teams", "id");
    g_autoptr(json_t) problems = index_by(bundle, "problems", "id");
    g_autoptr(json_t) judgements = index_by(bundle, "judgements", "submission_id");
    json_t *entries = json_array();
    FOR_EACH_ITEM (submission, json_object_get(bundle, "submissions")) {
        g_autoptr(json_t) fitted = json_copy(submission);
        json_object_update(fitted, call->body);
        if (!json_equal(fitted, submission))
            continue;
        json_object_update_new(submission,
                               json_pack("{sO? sO? sO? sO?}", "team",
                                         look_up(teams, submission, "team_id", "name"), "label",
                                         look_up(problems, submission, "problem_id", "label"),
                                         "judgement_type_id",
                                         look_up(judgements, submission, "id", "judgement_type_id"),
                                         "score", look_up(judgements, submission, "id", "score")));
        json_array_append(entries, submission);
    }
    return json_pack("{so}", "submissions", entries);
}

void contest_view_entries(const json_t *reply)
{
    const json_t *entries = json_object_get(reply, "submissions");
    Table *table = table_new("rrllllr");
    table_heading(table, NAMES("entry", "time", "team", "problem", "language", "verdict", "score"));
    FOR_EACH_ITEM (entry, entries) {
        g_autofree char *time = call_show_duration(entry, "contest_time");
        const char *verdict = document_string_at(entry, "judgement_type_id");
        const json_t *score = json_object_get(entry, "score");
        g_autofree char *points = json_is_number(score) ? document_line(score) : g_strdup("");
        table_cell(table, STYLE_BOLD, "%s", document_string_at(entry, "id"));
        table_cell(table, STYLE_PLAIN, "%s", time);
        for (const char *const *key = NAMES("team", "label", "language_id"); *key; key++)
            table_cell(table, STYLE_PLAIN, "%s", document_string_at(entry, *key));
        table_cell(table, g_str_equal(verdict, "AC") ? STYLE_GOOD : STYLE_PLAIN, "%s",
                   *verdict ? verdict : "pending");
        table_cell(table, STYLE_PLAIN, "%s", points);
        table_end_row(table);
    }
    if (json_array_size(entries) == 0)
        terminal_print(STYLE_PLAIN, "no submissions yet");
    table_print(table);
}

static json_t *rule(Call *call, GError **error)
{
    return call_send(call, "POST", "/submissions/{}/rulings", call->operands[0], call->body, error);
}

json_t *contest_ignore(Call *call, GError **error)
{
    if (!json_object_get(call->body, "ignored"))
        json_object_set_new(call->body, "ignored", json_true());
    return rule(call, error);
}

json_t *contest_override(Call *call, GError **error)
{
    const char *verdict = call->operands[1];
    /* The list of submissions shows the Contest API's names. */
    for (Verdict each = 0; each < VERDICT_COUNT; each++)
        if (g_ascii_strcasecmp(verdict, judgement_type_of(each)) == 0)
            verdict = VERDICT_NAMES[each];
    json_object_set_new(call->body, "verdict",
                        document_text(g_ascii_strcasecmp(verdict, "none") ? verdict : NULL));
    return rule(call, error);
}

void contest_view_ruling(G_GNUC_UNUSED const json_t *reply)
{
    terminal_print(STYLE_PLAIN, "Done, and written in the log.\n");
}

void contest_view_log(const json_t *reply)
{
    Table *table = table_new("llllll");
    FOR_EACH_ITEM (act, json_object_get(reply, "log")) {
        g_autofree char *time = call_show_time(act, "time");
        table_cell(table, STYLE_FAINT, "%s", time);
        for (const char *const *key = NAMES("user", "act", "subject", "detail", "reason"); *key;
             key++) {
            const json_t *value = json_object_get(act, *key);
            g_autofree char *text = json_object_size(value)
                                        ? document_line(value)
                                        : g_strdup(document_string_at(act, *key));
            table_cell(table, STYLE_PLAIN, "%s", text);
        }
        table_end_row(table);
    }
    table_print(table);
}
