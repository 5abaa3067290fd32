#include "judge/cmd/judge/client.h"

#include "judge/base/beacon.h"
#include "judge/base/fields.h"
#include "judge/base/interrupt.h"
#include "judge/base/transfer.h"
#include "judge/cmd/judge/terminal.h"

enum { PATIENCE_US = 30000000, PAUSE_US = 200000 };

void client_clear(Client *client)
{
    g_free(client->url);
    g_free(client->authorization);
}

static char *from_environment(const char *name)
{
    g_autofree char *value = g_strdup(g_getenv(name));
    return value && *g_strstrip(value) ? g_steal_pointer(&value) : NULL;
}

static char *chosen_url(const char *given)
{
    g_autofree char *url = given && *given ? g_strdup(given) : from_environment("JUDGE_SERVER");
    while (url && g_str_has_suffix(url, "/"))
        url[strlen(url) - 1] = '\0';
    return url ? g_strconcat(strstr(url, "://") ? "" : "http://", url, NULL) : NULL;
}

/* Leaves `*credentials` NULL if the environment has none. */
static bool read_credentials(char **credentials, GError **error)
{
    g_autofree char *token = from_environment("JUDGE_TOKEN");
    g_autofree char *user = from_environment("JUDGE_USER");
    const char *password = g_getenv("JUDGE_PASSWORD");
    if (token) {
        *credentials = g_strconcat("Bearer ", token, NULL);
        return !strpbrk(token, "\r\n") ||
               fail(error, ERROR_INPUT, "$JUDGE_TOKEN must be a single line");
    }
    /* With only one of them, we would act as the admin. */
    if (!user != !(password && *password))
        return fail(error, ERROR_INPUT, "set both $JUDGE_USER and $JUDGE_PASSWORD, or neither");
    if (!user)
        return true;
    g_autofree char *pair = g_strconcat(user, ":", password, NULL);
    g_autofree char *encoded = g_base64_encode((const guchar *)pair, strlen(pair));
    *credentials = g_strconcat("Basic ", encoded, NULL);
    return !strchr(user, ':') ||
           fail(error, ERROR_INPUT, "a name with a ':' can only sign in by $JUDGE_TOKEN");
}

/* The admin's token goes only to the daemon that it belongs to. */
bool client_find(Client *client, const Invocation *invocation, const char *given_url,
                 GError **error)
{
    client->workspace = invocation->workspace->root;
    g_autofree char *url = chosen_url(given_url);
    g_autofree char *credentials = NULL;
    if (!read_credentials(&credentials, error))
        return false;
    g_autoptr(json_t) local = url && credentials ? NULL : beacon_find(url, client->workspace);
    if (!url && !local)
        return fail(error, ERROR_JUDGE,
                    "no daemon is running; start `judged`, or set $JUDGE_SERVER and $JUDGE_TOKEN");
    if (!credentials && !local && !client->may_be_anonymous)
        return fail(error, ERROR_INPUT,
                    "set $JUDGE_TOKEN to your token for %s, or $JUDGE_USER and $JUDGE_PASSWORD",
                    url);
    if (!credentials && local) {
        g_autofree char *token =
            beacon_read_token(document_string_at(local, "data"), ADMIN_TOKEN_NAME, error);
        if (!token)
            return false;
        credentials = g_strconcat("Bearer ", g_strdelimit(token, "\r\n", ' '), NULL);
    }
    client_clear(client);
    client->url = g_strdup(url ? url : document_string_at(local, "url"));
    /* Without a value, libcurl leaves the header out. */
    client->authorization = g_strconcat("Authorization: ", credentials, NULL);
    return true;
}

bool client_open(Client *client, Invocation *invocation, const GOptionEntry *entries,
                 GError **error)
{
    return invocation_parse(invocation, entries, error) &&
           client_find(client, invocation, NULL, error);
}

char *client_slug(const char *name)
{
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    return g_str_has_suffix(parent, "/problems") ? g_path_get_basename(path) : g_strdup(name);
}

static json_t *send_once(const Client *client, json_t *request, const char *path, const char *key,
                         GError **error)
{
    g_autofree char *url = g_strconcat(client->url, "/api/v1", path, NULL);
    g_autofree char *idempotency = g_strconcat("Idempotency-Key: ", key, NULL);
    json_object_set_new(request, "url", document_text(url));
    json_object_set_new(request, "headers",
                        document_texts(NAMES(client->authorization, idempotency,
                                             "Content-Type: application/json")));
    json_t *reply = transfer_call("http", request, error);
    if (!reply)
        g_prefix_error(error, "no answer from the daemon at %s: ", client->url);
    return reply;
}

static json_t *send_patiently(Client *client, json_t *request, const char *path, GError **error)
{
    g_autofree char *key = g_uuid_string_random();
    for (int64_t waited_us = 0;; waited_us += PAUSE_US) {
        bool last = !client->reached || waited_us >= PATIENCE_US || !interrupt_check(NULL);
        g_autoptr(json_t) reply = send_once(client, request, path, key, last ? error : NULL);
        int64_t status = document_integer_at(reply, "status");
        if (last || (reply && (status < 502 || status > 504)))
            return g_steal_pointer(&reply);
        terminal_progress("waiting for the daemon to come back");
        g_usleep(PAUSE_US);
    }
}

/* Takes over `request`. Gives the reply of judge-transfer, if the daemon has done what it was
 * asked. */
static json_t *exchange(Client *client, json_t *request, const char *pattern, const char *subject,
                        GError **error)
{
    g_autoptr(json_t) owned = request;
    g_autofree char *escaped = g_uri_escape_string(subject ? subject : "", NULL, false);
    g_autoptr(GString) path = g_string_new(pattern);
    g_string_replace(path, "{}", escaped, 1);
    g_autoptr(json_t) reply = send_patiently(client, request, path->str, error);
    int status = client->status = (int)document_integer_at(reply, "status");
    if (!reply)
        return NULL;
    client->reached = true;
    json_t *document = json_object_get(reply, "body");
    if (status / 100 == 2 && (json_object_get(reply, "file") || json_is_object(document)))
        return json_incref(reply);
    const char *message = document_string_at(json_object_get(document, "error"), "message");
    if (!*message)
        return fail_null(error, ERROR_JUDGE, "%s gave HTTP %d, and does not seem to be a judged",
                         client->url, status);
    return fail_null(error, status / 100 == 4 ? ERROR_INPUT : ERROR_JUDGE, "%s", message);
}

json_t *client_call(Client *client, const char *method, const char *pattern, const char *subject,
                    json_t *body, GError **error)
{
    json_t *request = json_pack("{ss so*}", "method", method, "body", body);
    g_autoptr(json_t) reply = exchange(client, request, pattern, subject, error);
    return json_incref(json_object_get(reply, "body"));
}

GBytes *client_download(Client *client, const char *pattern, const char *subject, GError **error)
{
    json_t *request = json_pack("{ss sb}", "method", "GET", "wants_file", true);
    g_autoptr(json_t) reply = exchange(client, request, pattern, subject, error);
    return document_bytes_at(reply, "file");
}

json_t *client_await(Client *client, const char *collection, const json_t *thing, GError **error)
{
    g_autofree char *path = g_strdup_printf("/%s/%" G_GINT64_FORMAT "?wait=true", collection,
                                            document_integer_at(thing, "id"));
    const char *reason = document_string_at(thing, "waiting_reason");
    if (*reason)
        terminal_complain("waiting, because %s", reason);
    for (;;) {
        g_autoptr(json_t) latest = client_call(client, "GET", path, NULL, NULL, error);
        if (!latest || document_says(latest, "status", "done"))
            return g_steal_pointer(&latest);
        g_usleep(PAUSE_US);
    }
}
