/* A contest's teams and accounts. */
#include "judge/base/fields.h"
#include "judge/contest/objects.h"
#include "judge/service/db/feed.h"
#include "judge/service/db/users.h"
#include "judge/service/http/contests.h"
#include "judge/service/http/credentials.h"
#include "judge/service/http/handlers.h"
#include "judge/service/keeper/amend.h"
#include "judge/service/keeper/people.h"

bool get_people(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    if (!visit_begin(&visit, request, ACTION_OBSERVE, TRANSACTION_READ, error))
        return false;
    json_t *people = json_object();
    for (const char *const *type = NAMES("teams", "accounts", "groups", "organizations"); *type;
         type++)
        json_object_set_new(people, *type, ledger_list(&visit.ledger, *type));
    return visit_reply(&visit, request, MHD_HTTP_OK, people, error);
}

/* Leaves `*id` NULL if no name is given. */
static bool read_unit(Ledger *ledger, const char *type, Node given, char **id, GError **error)
{
    g_autofree char *name = NULL;
    return node_string(given, &name, error) &&
           (!name || !*g_strstrip(name) || (*id = people_unit(ledger, type, given, error)));
}

/* The keys that "organization" and "group", which are names, give a team. */
static bool read_units(Ledger *ledger, json_t *body, json_t *team, GError **error)
{
    g_autofree char *organization = NULL;
    g_autofree char *group = NULL;
    Node root = { .value = body };
    if (!read_unit(ledger, "organizations", node_key(root, "organization"), &organization, error) ||
        !read_unit(ledger, "groups", node_key(root, "group"), &group, error))
        return false;
    if (organization)
        json_object_set_new(team, "organization_id", json_string(organization));
    if (group)
        json_object_set_new(team, "group_ids", json_pack("[s]", group));
    return true;
}

/* As a set. */
static json_t *list_labels(const Ledger *ledger)
{
    json_t *labels = json_object();
    g_autoptr(json_t) teams = ledger_list(ledger, "teams");
    FOR_EACH_ITEM (team, teams)
        json_object_set_new(labels, document_string_at(team, "label"), json_true());
    return labels;
}

/* A new team's id is also its label, and a package may have used that for another team. */
static char *next_team_id(const Ledger *ledger, json_t *labels)
{
    for (size_t number = json_object_size(labels) + 1;; number++) {
        g_autofree char *id = g_strdup_printf("%zu", number);
        if (json_object_get(labels, id) || ledger_has(ledger, "teams", id))
            continue;
        json_object_set_new(labels, id, json_true());
        return g_steal_pointer(&id);
    }
}

/* A user who has already submitted to an open contest keeps their team. */
static char *make_team(Visit *visit, const char *name, json_t *units, json_t *labels)
{
    Ledger *ledger = &visit->ledger;
    Seat seat = listing_seat(visit->listing, users_find(visit->transaction, name));
    char *id =
        ledger_has(ledger, "teams", seat.team) ? g_strdup(seat.team) : next_team_id(ledger, labels);
    json_t *team = people_team(ledger, id, name);
    json_object_update(team, units);
    ledger_put(ledger, "teams", team);
    return id;
}

static json_t *make_accounts(Visit *visit, json_t *body, char *const *names, GError **error)
{
    Node root = { .value = body };
    int type = 0;
    g_autofree char *joined = NULL;
    g_autoptr(json_t) units = json_object();
    if (!amend_check_open(&visit->ledger, error) ||
        !node_choice(node_key(root, "type"), ACCOUNT_TYPES, &type, error) ||
        !node_string(node_key(root, "team_id"), &joined, error) ||
        !read_units(&visit->ledger, body, units, error))
        return NULL;
    g_autoptr(json_t) team =
        joined ? visit_find(visit, "teams", joined, MHD_HTTP_BAD_REQUEST, error) : NULL;
    if (joined && !team)
        return NULL;
    bool plays = g_str_equal(ACCOUNT_TYPES[type], "team");
    int64_t last = feed_last(visit->transaction, visit->ledger.contest->id);
    g_autoptr(json_t) labels = list_labels(&visit->ledger);
    json_t *accounts = json_array();
    for (char *const *name = names; *name; name++) {
        g_autofree char *wanted = g_strdup_printf("account-%" G_GINT64_FORMAT, ++last);
        g_autofree char *id = ledger_free_id(&visit->ledger, "accounts", wanted);
        g_autofree char *team_id = !plays   ? NULL
                                   : joined ? g_strdup(joined)
                                            : make_team(visit, *name, units, labels);
        json_array_append_new(accounts, json_pack("{ss ss ss ss*}", "id", id, "username", *name,
                                                  "type", ACCOUNT_TYPES[type], "team_id", team_id));
    }
    return accounts;
}

/* A repeated request has lost its reply, so the users that it made get new links. Those are the
 * ones from `first_made` on. */
static json_t *find_accounts(Visit *visit, char *const *names, int64_t first_made)
{
    json_t *accounts = json_array();
    for (char *const *name = names; *name; name++) {
        int64_t user = users_find(visit->transaction, *name);
        Seat seat = listing_seat(visit->listing, user);
        g_autofree char *token =
            user >= first_made ? users_replace_token(visit->transaction, user) : NULL;
        json_array_append_new(accounts, json_pack("{ss ss* ss*}", "username", *name, "team_id",
                                                  *seat.team ? seat.team : NULL, "token", token));
    }
    return accounts;
}

/* Only a user that is made here gets a password. */
static json_t *hand_out(const Request *request, Visit *visit, const json_t *accounts,
                        const Newcomers *people)
{
    json_t *users = json_array();
    FOR_EACH_ITEM (account, accounts) {
        const char *name = people->names[account_index];
        const char *token = document_string_at(account, "token");
        if (*token)
            users_set_password(visit->transaction, users_find(visit->transaction, name),
                               people->hashes[account_index]);
        json_t *user =
            *token ? credentials_show(request, name, token, people->passwords[account_index])
                   : json_pack("{ss}", "name", name);
        json_object_update_new(user, document_pick(account, NAMES("team_id")));
        json_array_append_new(users, user);
    }
    return json_pack("{so}", "users", users);
}

bool post_people(Request *request, GError **error)
{
    g_autoptr(json_t) body = request_body(
        request, NAMES("name", "names", "type", "team_id", "organization", "group", "reason"),
        error);
    g_auto(Newcomers) people = { 0 };
    g_auto(Visit) visit = { 0 };
    if (!body || !newcomers_read(&people, (Node){ .value = body }, error) ||
        !newcomers_give_passwords(&people, true, error) ||
        !visit_begin(&visit, request, ACTION_ADMINISTER, TRANSACTION_DURABLE, error))
        return false;
    int64_t earlier = request_recall(request, visit.transaction, error);
    if (earlier < 0)
        return false;
    if (!earlier)
        request_remember(request, visit.transaction, users_last_id(visit.transaction) + 1);
    g_autoptr(json_t) accounts = earlier ? find_accounts(&visit, people.names, earlier)
                                         : make_accounts(&visit, body, people.names, error);
    if (!accounts || (!earlier && (!people_enrol(&visit.ledger, accounts, NULL, error) ||
                                   !visit_log(&visit, request, "add", NULL, body, error))))
        return false;
    g_autoptr(json_t) users = hand_out(request, &visit, accounts, &people);
    return visit_commit_setup(&visit, request, error) &&
           reply_json(request, MHD_HTTP_CREATED, g_steal_pointer(&users));
}

bool delete_person(Request *request, GError **error)
{
    g_auto(Visit) visit = { 0 };
    if (!visit_begin(&visit, request, ACTION_ORGANISE, TRANSACTION_DURABLE, error) ||
        !amend_check_open(&visit.ledger, error))
        return false;
    int64_t user = users_find(visit.transaction, request->item);
    g_autoptr(json_t) accounts = ledger_list(&visit.ledger, "accounts");
    FOR_EACH_ITEM (account, accounts) {
        if (document_integer_at(account, "user") != user)
            continue;
        ledger_delete(&visit.ledger, "accounts", document_string_at(account, "id"));
        return visit_log(&visit, request, "remove", document_string_at(account, "username"), NULL,
                         error) &&
               visit_commit_setup(&visit, request, error) &&
               reply_json(request, MHD_HTTP_OK, json_incref(account));
    }
    return refuse(error, MHD_HTTP_NOT_FOUND, "'%s' has no account in this contest", request->item);
}

static bool check_reference(const Visit *visit, const char *type, const json_t *id, GError **error)
{
    g_autoptr(json_t) found =
        id ? visit_find(visit, type, json_string_value(id), MHD_HTTP_BAD_REQUEST, error) : NULL;
    return found || !id;
}

static json_t *change_team(Visit *visit, json_t *team, json_t *changes, GError **error)
{
    /* Disqualifying a team hides it, so taking that back shows it again. */
    if (document_flag_at(team, "disqualified") && json_object_get(changes, "disqualified"))
        json_object_del(team, "hidden");
    json_object_update(team, changes);
    g_autoptr(json_t) changed =
        read_units(&visit->ledger, changes, team, error)
            ? object_read(visit->ledger.contest, "teams", (Node){ .value = team }, 0, error)
            : NULL;
    if (!changed || !check_reference(visit, "organizations",
                                     json_object_get(changed, "organization_id"), error))
        return NULL;
    FOR_EACH_ITEM (group, json_object_get(changed, "group_ids"))
        if (!check_reference(visit, "groups", group, error))
            return NULL;
    return g_steal_pointer(&changed);
}

/* By its id, or by the name of one of its users, whose team in an open contest may be new. */
static json_t *find_team(Visit *visit, const char *id, GError **error)
{
    int64_t user = users_find(visit->transaction, id);
    Seat seat = listing_seat(visit->listing, user == ADMIN_ID ? 0 : user);
    g_autofree char *name = users_name(visit->transaction, user);
    if (seat.kind != SEAT_TEAM || ledger_has(&visit->ledger, "teams", id))
        return visit_find(visit, "teams", id, MHD_HTTP_NOT_FOUND, error);
    return people_team(&visit->ledger, seat.team, name);
}

bool patch_team(Request *request, GError **error)
{
    g_autoptr(json_t) body = request_body(
        request,
        NAMES("hidden", "disqualified", "extra_time", "penalty_minutes", "name", "display_name",
              "organization_id", "group_ids", "organization", "group", "reason"),
        error);
    g_auto(Visit) visit = { 0 };
    if (!body || !visit_begin(&visit, request, ACTION_JUDGE, TRANSACTION_DURABLE, error) ||
        !amend_check_open(&visit.ledger, error))
        return false;
    g_autoptr(json_t) old = find_team(&visit, request->item, error);
    g_autoptr(json_t) team = old ? change_team(&visit, old, body, error) : NULL;
    if (!team)
        return false;
    ledger_put(&visit.ledger, "teams", json_incref(team));
    return visit_log(&visit, request, "team", document_string_at(team, "id"), body, error) &&
           visit_commit_setup(&visit, request, error) &&
           reply_json(request, MHD_HTTP_OK, g_steal_pointer(&team));
}
