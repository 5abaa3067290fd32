#include "judge/service/http/credentials.h"

#include "judge/service/contest/password.h"
#include "judge/service/contest/user_name.h"
#include "judge/service/db/users.h"

void newcomers_clear(Newcomers *people)
{
    g_strfreev(people->names);
    g_strfreev(people->passwords);
    g_strfreev(people->hashes);
}

static bool read_name(Node node, char **name, GHashTable *seen, GError **error)
{
    if (!node_require(node, error) || !node_string(node, name, error))
        return false;
    if (strlen(*name) != json_string_length(node.value) || !user_name_is_fit(g_strstrip(*name)))
        return fail(error, ERROR_INPUT, "%s: '%s' must be 1 to %d visible characters, with no '/'",
                    node.place, *name, MAX_NAME_LETTERS);
    return g_hash_table_add(seen, user_name_key(*name)) ||
           refuse(error, MHD_HTTP_CONFLICT, "'%s', or a name that looks like it, is listed twice",
                  *name);
}

bool newcomers_read(Newcomers *people, Node body, GError **error)
{
    Node list = node_key(body, "names"), one = node_key(body, "name");
    size_t count = list.value ? json_array_size(list.value) : 1;
    if (list.value && one.value)
        return fail(error, ERROR_INPUT, "give \"name\" or \"names\", not both");
    if (count == 0 || count > MAX_USERS_AT_ONCE)
        return fail(error, ERROR_INPUT, "give a list of 1 to %d names", MAX_USERS_AT_ONCE);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    people->names = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++)
        if (!read_name(list.value ? node_item(list, i) : one, &people->names[i], seen, error))
            return false;
    return true;
}

bool newcomers_give_passwords(Newcomers *people, bool wanted, GError **error)
{
    people->passwords = g_new0(char *, g_strv_length(people->names) + 1);
    for (size_t i = 0; people->names[i]; i++)
        people->passwords[i] = wanted ? password_new() : g_strdup("");
    people->hashes = wanted ? password_hash_all((const char *const *)people->passwords, error)
                            : g_strdupv(people->passwords);
    return people->hashes != NULL;
}

json_t *credentials_show(const Request *request, const char *name, const char *token,
                         const char *password)
{
    return json_pack("{ss ss so so ss*}", "name", name, "token", token, "token_id", token_id(token),
                     "link", json_sprintf("%s/#token=%s", request->service->public_url, token),
                     "password", *password ? password : NULL);
}
