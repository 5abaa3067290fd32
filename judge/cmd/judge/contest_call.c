#include "judge/cmd/judge/contest_call.h"

#include "judge/base/fields.h"
#include "judge/base/text.h"
#include "judge/base/transfer.h"
#include "judge/contest/times.h"

enum { MAX_LISTED = 30 };

json_t *call_send(Call *call, const char *method, const char *tail, const char *subject,
                  json_t *body, GError **error)
{
    g_autoptr(GString) path = g_string_new("/contests/");
    g_string_append_uri_escaped(path, call->id, NULL, false);
    g_string_append(path, tail);
    bool is_get = g_str_equal(method, "GET");
    const char *key;
    json_t *value;
    json_object_foreach (is_get ? body : NULL, key, value) {
        g_autofree char *line = document_line(value);
        g_string_append_printf(path, "%c%s=", strchr(path->str, '?') ? '&' : '?', key);
        g_string_append_uri_escaped(path, json_is_string(value) ? json_string_value(value) : line,
                                    NULL, false);
    }
    bool has_body = !is_get && !g_str_equal(method, "DELETE");
    return client_call(&call->client, method, path->str, subject,
                       has_body ? json_incref(body) : NULL, error);
}

json_t *call_take(Call *call, const char *key)
{
    json_t *value = json_incref(json_object_get(call->body, key));
    json_object_del(call->body, key);
    return value;
}

bool call_take_flag(Call *call, const char *key)
{
    g_autoptr(json_t) value = call_take(call, key);
    return json_is_true(value);
}

json_t *call_choose(const json_t *list, const char *noun, const char *wanted, GError **error)
{
    for (const char *const *key = NAMES("id", "label", "slug", "name", "display_name"); *key;
         key++) {
        json_t *found = NULL;
        FOR_EACH_ITEM (object, list) {
            const char *text = document_string_at(object, *key);
            if (!*text || (g_str_equal(*key, "id") ? strcmp : g_ascii_strcasecmp)(text, wanted))
                continue;
            if (found)
                return fail_null(error, ERROR_INPUT,
                                 "more than one %s is called '%s'; give its id, such as %s or %s",
                                 noun, wanted, json_string_value(found),
                                 document_string_at(object, "id"));
            found = json_object_get(object, "id");
        }
        if (found)
            return json_incref(found);
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    FOR_EACH_ITEM (object, list)
        g_strv_builder_add(
            builder,
            document_string_at(object, json_object_get(object, "slug") ? "label" : "name"));
    g_auto(GStrv) known = g_strv_builder_end(builder);
    g_autofree char *hint = text_suggest(wanted, (const char *const *)known);
    bool helps = *known && (json_array_size(list) <= MAX_LISTED || g_str_has_suffix(hint, "?"));
    return fail_null(error, ERROR_INPUT, "the contest has no %s '%s'%s%s", noun, wanted,
                     helps ? "; " : "", helps ? hint : "");
}

static bool resolve(Call *call, const char *key, const char *tail, const char *noun, GError **error)
{
    const char *wanted = json_string_value(json_object_get(call->body, key));
    g_autoptr(json_t) reply = wanted ? call_send(call, "GET", tail, NULL, NULL, error) : NULL;
    g_autofree char *list = g_strconcat(noun, "s", NULL);
    return !wanted || (reply && !json_object_set_new(call->body, key,
                                                     call_choose(json_object_get(reply, list), noun,
                                                                 wanted, error)));
}

bool call_resolve_problem(Call *call, const char *key, GError **error)
{
    return resolve(call, key, "", "problem", error);
}

bool call_resolve_team(Call *call, const char *key, GError **error)
{
    return resolve(call, key, "/people", "team", error);
}

char *call_find_workspace(Call *call, GError **error)
{
    g_autoptr(json_t) session = client_call(&call->client, "GET", "/session", NULL, NULL, error);
    const char *root = document_string_at(session, "workspace");
    if (!session)
        return NULL;
    if (!*root)
        return fail_null(error, ERROR_INPUT, "only the admin can reach the problems' files");
    if (!file_is_folder(root))
        return fail_null(error, ERROR_INPUT,
                         "the daemon's workspace, %s, cannot be reached from here; run this on the "
                         "daemon's machine, as its user",
                         root);
    return file_real_path(root);
}

bool call_open_converter(Call *call, const char *root, Converter *converter, GError **error)
{
    Workspace *workspace = call->invocation->workspace;
    g_free(workspace->root);
    call->client.workspace = workspace->root = g_strdup(root);
    *converter = (Converter){ invocation_engine(call->invocation, error), transfer_call,
                              workspace->root, .with_statements = true };
    return converter->engine != NULL;
}

char *call_show_time(const json_t *object, const char *key)
{
    g_autoptr(GDateTime) time = json_is_string(json_object_get(object, key))
                                    ? g_date_time_new_from_unix_local(time_at(object, key) / 1000)
                                    : NULL;
    return time ? g_date_time_format(time, "%F %T %Z") : g_strdup("");
}

char *call_show_duration(const json_t *object, const char *key)
{
    const char *text = document_string_at(object, key);
    return g_strndup(text, strcspn(text, "."));
}
