/* judge user add, reset, revoke and list */
#include "judge/cmd/judge/client.h"
#include "judge/cmd/judge/subcommands.h"
#include "judge/cmd/judge/terminal.h"
#include "judge/cmd/judge/user_list.h"

enum { ACTION_ADD, ACTION_RESET, ACTION_REVOKE, ACTION_LIST };

/* What was done before a failure is shown too: a new password cannot be had again. */
static json_t *change_each(Client *client, bool resets, const json_t *names, GError **error)
{
    g_autoptr(json_t) users = json_array();
    FOR_EACH_ITEM (name, names) {
        json_t *user = client_call(
            client, resets ? "POST" : "DELETE", resets ? "/users/{}/credentials" : "/users/{}",
            json_string_value(name), resets ? json_pack("{sb}", "password", true) : NULL, error);
        if (json_array_append_new(users, user)) {
            users_print(users);
            return NULL;
        }
    }
    return json_pack("{sO}", "users", users);
}

ExitCode command_user(Invocation *invocation, GError **error)
{
    g_autofree char *file = NULL;
    g_autofree char *role = NULL;
    gboolean passwords = false;
    const GOptionEntry entries[] = {
        OPTION_TEXT("from", &file, "FILE", "Take names from FILE, one a line"),
        OPTION_TEXT("role", &role, "ROLE",
                    "For add: user (the default), judge of every contest, or grader of bulk jobs"),
        OPTION_FLAG("passwords", &passwords,
                    "For add: give each user a password as well as a link"),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(Client) client = { 0 };
    if (!client_open(&client, invocation, entries, error))
        return EXIT_BAD_INPUT;
    g_autoptr(json_t) word = document_text(invocation->arguments[0]);
    g_autoptr(json_t) names = document_texts((const char *const *)invocation->arguments + 1);
    int action = ACTION_LIST;
    if (!node_choice((Node){ word, "ACTION" }, NAMES("add", "reset", "revoke", "list"), &action,
                     error) ||
        (file && !users_read_names(file, names, error)))
        return EXIT_BAD_INPUT;
    const char *misuse = NULL;
    if ((action == ACTION_LIST) != (json_array_size(names) == 0))
        misuse = "add, reset and revoke need a name, and list takes none";
    else if (role && action != ACTION_ADD)
        misuse = "--role is for add; to change a role, revoke and add again";
    else if (passwords && action != ACTION_ADD)
        misuse = "--passwords is for add; reset always gives a password";
    if (misuse) {
        error_set(error, ERROR_INPUT, 0, "%s", misuse);
        return EXIT_BAD_INPUT;
    }
    g_autoptr(json_t) body =
        json_pack("{sO so* so*}", "names", names, "role", role ? document_text(role) : NULL,
                  "passwords", passwords ? json_true() : NULL);
    g_autoptr(json_t) reply =
        action == ACTION_LIST ? client_call(&client, "GET", "/users", NULL, NULL, error)
        : action == ACTION_ADD
            ? client_call(&client, "POST", "/users", NULL, json_incref(body), error)
            : change_each(&client, action == ACTION_RESET, names, error);
    if (!reply)
        return EXIT_BAD_INPUT;
    if (invocation->json)
        terminal_json(json_incref(reply));
    users_print(json_object_get(reply, "users"));
    return EXIT_HOLDS;
}
