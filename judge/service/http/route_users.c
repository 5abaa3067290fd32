#include "judge/service/contest/password.h"
#include "judge/service/db/users.h"
#include "judge/service/http/authentication.h"
#include "judge/service/http/credentials.h"
#include "judge/service/http/handlers.h"

/* A repeated request has lost its reply, so its users get new links. */
static json_t *add_user(const Request *request, Transaction *transaction, const Newcomers *people,
                        size_t index, Role role, bool repeats, GError **error)
{
    const char *name = people->names[index];
    g_autofree char *token = repeats
                                 ? users_replace_token(transaction, users_find(transaction, name))
                                 : users_add(transaction, name);
    if (!transaction_check(transaction, error))
        return NULL;
    if (!token)
        return refuse_null(error, MHD_HTTP_CONFLICT,
                           "the name '%s', or one that looks like it, is taken; to give it a new "
                           "token, revoke it first",
                           name);
    int64_t id = users_find(transaction, name);
    users_set_role(transaction, id, role);
    users_set_password(transaction, id, *people->hashes[index] ? people->hashes[index] : NULL);
    return credentials_show(request, name, token, people->passwords[index]);
}

/* All of a list are made, or none. */
bool post_users(Request *request, GError **error)
{
    g_autoptr(json_t) body =
        request_body(request, NAMES("name", "names", "role", "passwords"), error);
    Node root = { .value = body };
    int role = 0;
    bool with_passwords = false, is_list = json_object_get(body, "names") != NULL;
    g_auto(Newcomers) people = { 0 };
    if (!body ||
        !node_choice(node_key(root, "role"), NAMES("user", "grader", "judge"), &role, error) ||
        !node_boolean(node_key(root, "passwords"), &with_passwords, error) ||
        !newcomers_read(&people, root, error) ||
        (with_passwords && request_move_to(request, LANE_SLOW)) ||
        !newcomers_give_passwords(&people, with_passwords, error))
        return false;
    g_autoptr(Transaction) transaction = request_begin(request, TRANSACTION_DURABLE);
    int64_t earlier = request_recall(request, transaction, error);
    if (earlier < 0)
        return false;
    g_autoptr(json_t) users = json_array();
    for (size_t i = 0; people.names[i]; i++)
        if (json_array_append_new(users, add_user(request, transaction, &people, i,
                                                  (Role)(ROLE_USER + role), earlier, error)))
            return false;
    if (!earlier)
        request_remember(request, transaction, 1);
    events_add(transaction, EVENT_USERS, json_object());
    json_t *made =
        is_list ? json_pack("{sO}", "users", users) : json_incref(json_array_get(users, 0));
    return reply_json(request, MHD_HTTP_CREATED, transaction_yield(&transaction, made, error));
}

bool get_users(Request *request, GError **error)
{
    Transaction *transaction = request_begin(request, TRANSACTION_READ);
    json_t *users = json_pack("{so}", "users", users_list(transaction));
    return reply_json(request, MHD_HTTP_OK, transaction_yield(&transaction, users, error));
}

static int64_t find_user(const Request *request, Transaction *transaction, GError **error)
{
    int64_t id = users_find(transaction, request->subject);
    if (id == ADMIN_ID)
        return refuse(error, MHD_HTTP_CONFLICT,
                      "to replace the admin's token, delete admin.token and restart judged");
    if (!id && transaction_check(transaction, error))
        return refuse(error, MHD_HTTP_NOT_FOUND, "there is no user '%s'", request->subject);
    return id;
}

bool delete_user(Request *request, GError **error)
{
    g_autoptr(Transaction) transaction = request_begin(request, TRANSACTION_DURABLE);
    if (!find_user(request, transaction, error))
        return false;
    users_revoke(transaction, request->subject);
    json_t *user = json_pack("{so sb}", "name", document_text(request->subject), "revoked", true);
    return reply_json(request, MHD_HTTP_OK, transaction_yield(&transaction, user, error));
}

bool post_credentials(Request *request, GError **error)
{
    g_autoptr(json_t) body = request_body(request, NAMES("password"), error);
    Node wanted = node_key((Node){ .value = body }, "password");
    g_autofree char *password = json_is_true(wanted.value) ? password_new() : g_strdup("");
    if (!body || (!json_is_boolean(wanted.value) && !node_string(wanted, &password, error)))
        return false;
    g_autofree char *hash = *password ? password_hash(password, error) : NULL;
    if (*password && !hash)
        return false;
    g_autoptr(Transaction) transaction = request_begin(request, TRANSACTION_DURABLE);
    int64_t id = find_user(request, transaction, error);
    if (!id)
        return false;
    g_autofree char *name = users_name(transaction, id);
    g_autofree char *token = users_replace_token(transaction, id);
    users_set_password(transaction, id, hash);
    return transaction_commit(&transaction, error) &&
           reply_json(request, MHD_HTTP_OK, credentials_show(request, name, token, password));
}

bool post_session(Request *request, GError **error)
{
    g_autofree char *bearer = authentication_bearer(request);
    if (bearer)
        return fail(error, ERROR_INPUT, "send a name and a password, by HTTP Basic");
    Transaction *transaction = request_begin(request, TRANSACTION_WRITE);
    g_autofree char *token = users_begin_session(transaction, request->viewer.user);
    json_t *session = json_pack("{ss ss}", "token", token, "user", request->user_name);
    return reply_json(request, MHD_HTTP_OK, transaction_yield(&transaction, session, error));
}

bool delete_session(Request *request, GError **error)
{
    g_autofree char *token = authentication_bearer(request);
    Transaction *transaction = request_begin(request, TRANSACTION_DURABLE);
    if (token)
        users_end_session(transaction, token);
    return reply_json(request, MHD_HTTP_OK, transaction_yield(&transaction, json_object(), error));
}
