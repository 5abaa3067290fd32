#include "judge/service/keeper/people.h"

#include "judge/base/fields.h"
#include "judge/base/text.h"
#include "judge/contest/values.h"
#include "judge/service/contest/user_name.h"
#include "judge/service/db/events.h"
#include "judge/service/db/users.h"

static int64_t find_or_make(Transaction *transaction, json_t *account, GError **error)
{
    const char *name = document_string_at(account, "username");
    if (!user_name_is_fit(name)) {
        g_autofree char *shown = text_shortened(name, strlen(name), 100);
        return fail(error, ERROR_INPUT,
                    "the name '%s' must be 1 to %d visible characters, with no '/'", shown,
                    MAX_NAME_LETTERS);
    }
    g_autofree char *token = users_add(transaction, name);
    int64_t user = users_find(transaction, name);
    g_autofree char *stored = users_name(transaction, user);
    if (!transaction_check(transaction, error))
        return 0;
    g_autofree char *stored_fold = user_name_fold(stored);
    g_autofree char *fold = user_name_fold(name);
    if (!g_str_equal(stored_fold, fold))
        return fail(error, ERROR_INPUT, "the name '%s' looks like '%s', which is taken", name,
                    stored);
    if (user == ADMIN_ID && !document_says(account, "type", "admin"))
        return fail(error, ERROR_INPUT, "the name 'admin' is only for an account of type admin");
    if (token) {
        users_set_role(transaction, user, ROLE_USER);
        json_object_set_new(account, "token", json_string(token));
    }
    return user;
}

bool people_enrol(Ledger *ledger, json_t *accounts, char *const *hashes, GError **error)
{
    g_autoptr(GHashTable) enrolled = g_hash_table_new(NULL, NULL);
    g_autoptr(json_t) earlier = ledger_list(ledger, "accounts");
    FOR_EACH_ITEM (account, earlier)
        g_hash_table_add(enrolled, GSIZE_TO_POINTER(document_integer_at(account, "user")));
    FOR_EACH_ITEM (account, accounts) {
        int64_t user = find_or_make(ledger->transaction, account, error);
        if (user && !g_hash_table_add(enrolled, GSIZE_TO_POINTER(user)))
            user = fail(error, ERROR_INPUT, "'%s' would have two accounts in this contest",
                        document_string_at(account, "username"));
        /* Those with hashes come from a bundle, whose reader can turn the place into a line. */
        if (!user)
            return hashes && fail_within(error, "accounts[%zu]: ", account_index);
        if (hashes && *hashes[account_index])
            users_set_password(ledger->transaction, user, hashes[account_index]);
        json_t *stored = document_pick(account, NAMES("id", "username", "type", "team_id", "name"));
        json_object_set_new(stored, "user", json_integer(user));
        ledger_put(ledger, "accounts", stored);
    }
    events_add(ledger->transaction, EVENT_USERS, json_object());
    return true;
}

json_t *people_team(const Ledger *ledger, const char *id, const char *name)
{
    json_t *stored = ledger_get(ledger, "teams", id);
    return stored ? stored
                  : json_pack("{ss ss ss s[] sb}", "id", id, "label", id, "name", name, "group_ids",
                              "hidden", false);
}

char *people_unit(Ledger *ledger, const char *type, Node given, GError **error)
{
    g_autoptr(json_t) tidied = value_name(given, error);
    if (!tidied)
        return NULL;
    const char *name = json_string_value(tidied);
    g_autoptr(json_t) named = ledger_find(ledger, type, "name", name);
    if (json_array_size(named))
        return g_strdup(document_string_at(json_array_get(named, 0), "id"));
    if (ledger_has(ledger, type, name))
        return g_strdup(name);
    char *id = ledger_next_id(ledger, type);
    ledger_put(ledger, type, json_pack("{ss ss}", "id", id, "name", name));
    return id;
}
