#include "judge/packages/contest/dialects.h"

#include "judge/base/fields.h"
#include "judge/base/text.h"
#include "judge/contest/contest.h"
#include "judge/contest/times.h"
#include "judge/contest/values.h"

enum { MAX_COPIES = 200000 };

static json_t *member(const json_t *object, const char *key)
{
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static void adopt_key(json_t *object, const char *key, const char *old_key)
{
    if (!member(object, key) && member(object, old_key))
        json_object_set(object, key, member(object, old_key));
}

/* Start-Time becomes start_time. */
static void unify_keys(json_t *object)
{
    g_autoptr(json_t) written = json_is_object(object) ? json_copy(object) : NULL;
    const char *key;
    json_t *value;
    json_object_foreach (written, key, value) {
        g_autofree char *plain = g_strdelimit(g_ascii_strdown(key, -1), "- ", '_');
        adopt_key(object, plain, key);
        if (!g_str_equal(plain, key))
            json_object_del(object, key);
    }
}

/* YAML gives only text. What cannot be converted stays, for contest_read() to refuse. */
static void convert(json_t *object, const char *const *keys, ValueReader *read)
{
    for (; *keys; keys++) {
        Node node = { .value = member(object, *keys) };
        json_t *value = node.value ? read(node, NULL) : NULL;
        if (value && !json_equal(value, node.value))
            json_object_set(object, *keys, value);
        json_decref(value);
    }
}

static void warn_of_slips(Gathering *gathering, json_t *contest)
{
    const char *key;
    json_t *value;
    json_object_foreach (contest, key, value) {
        g_autofree char *hint = text_suggest(key, CONTEST_KEYS);
        const char *origin = gathering_origin(gathering, value);
        bool is_known =
            g_strv_contains(CONTEST_KEYS, key) ||
            g_strv_contains(NAMES("end_time", "short_name", "shortname", "scoreboard_freeze",
                                  "scoreboard_freeze_length", "cid", "rgb", "title", "location"),
                            key);
        if (!is_known && g_str_has_prefix(hint, "did you mean"))
            gathering_warn(gathering, "%s: the key '%s' is ignored; %s",
                           origin ? origin : gathering_origin(gathering, contest), key, hint);
    }
}

void dialects_of_set_up(Gathering *gathering)
{
    json_t *contest = json_object_get(gathering->raw, "contest");
    unify_keys(contest);
    warn_of_slips(gathering, contest);
    adopt_key(contest, "scoreboard_freeze_duration", "scoreboard_freeze_length");
    adopt_key(contest, "name", "title");
    adopt_key(contest, "problems", "problemset");
    if (!member(gathering->raw, "problems") && json_is_array(member(contest, "problems")))
        json_object_set(gathering->raw, "problems", member(contest, "problems"));
    FOR_EACH_ITEM (problem, member(gathering->raw, "problems")) {
        unify_keys(problem);
        adopt_key(problem, "id", "short_name");
        adopt_key(problem, "label", "letter");
    }
    FOR_EACH_ITEM (account, member(gathering->raw, "accounts"))
        unify_keys(account);
}

static json_t *id_from(const char *name)
{
    g_autoptr(GString) id = g_string_new(NULL);
    for (const char *at = name; *at && id->len < MAX_ID_LENGTH; at++)
        if (g_ascii_isalnum(*at) || *at == '_')
            g_string_append_c(id, *at);
        else if (id->len && !g_str_has_suffix(id->str, "-"))
            g_string_append_c(id, '-');
    g_string_truncate(id, id->len - (g_str_has_suffix(id->str, "-") ? 1 : 0));
    return json_string(id->len ? id->str : "contest");
}

/* Some give the time at which the contest ends or freezes, in place of a length. */
static void derive_lengths(json_t *contest)
{
    Node node = { .value = contest };
    int64_t start = 0, end = 0, duration = 0, freeze = -1;
    if (!member(contest, "duration") && time_read(node_key(node, "start_time"), &start, NULL) &&
        time_read(node_key(node, "end_time"), &end, NULL) && start && end)
        json_object_set_new(contest, "duration", duration_to_json(end - start));
    if (!member(contest, "scoreboard_freeze_duration") &&
        duration_read(node_key(node, "duration"), &duration, NULL) &&
        duration_read(node_key(node, "scoreboard_freeze"), &freeze, NULL) && freeze >= 0)
        json_object_set_new(contest, "scoreboard_freeze_duration",
                            duration_to_json(MAX(duration - freeze, 0)));
}

static void finish_contest(Gathering *gathering, json_t *contest, const char *name)
{
    convert(contest, NAMES("id", "name", "formal_name", "short_name", "shortname"), value_name);
    convert(contest, NAMES("penalty_time", "max_submissions", "max_submissions_per_problem"),
            value_integer);
    convert(contest, NAMES("public", "open", "scoreboard"), value_flag);
    adopt_key(contest, "short_name", "shortname");
    adopt_key(contest, "name", "formal_name");
    if (!member(contest, "id"))
        json_object_set_new(contest, "id",
                            id_from(member(contest, "short_name")
                                        ? document_string_at(contest, "short_name")
                                        : name));
    json_t *started = member(member(gathering->raw, "state"), "started");
    if (!member(contest, "start_time") && started)
        json_object_set(contest, "start_time", started);
    derive_lengths(contest);
    json_t *medals = member(contest, "medals");
    if (json_is_object(medals))
        json_object_set_new(contest, "medals",
                            json_pack("[OOO]", member(medals, "gold"), member(medals, "silver"),
                                      member(medals, "bronze")));
    if (json_is_object(member(contest, "medals")))
        json_object_del(contest, "medals");
    convert(contest, NAMES("medals"), value_numbers);
    /* The older contest.yaml has compilers' commands under this key. */
    if (json_is_object(json_array_get(member(contest, "languages"), 0)))
        json_object_del(contest, "languages");
    if (json_object_get(contest, "languages"))
        return;
    json_t *ids = json_array();
    FOR_EACH_ITEM (language, member(gathering->raw, "languages"))
        json_array_append_new(ids, value_id(node_key((Node){ .value = language }, "id"), NULL));
    json_object_set_new(contest, "languages", ids);
}

static bool refers_to(const json_t *object, const char *key, const json_t *ids)
{
    g_autofree char *id = gathering_id(json_object_get(object, key));
    return json_object_get(ids, id) != NULL;
}

/* Making them staff would show them what the freeze hides. */
static bool is_foreign_account(const json_t *account, G_GNUC_UNUSED const json_t *context)
{
    int kind = 0;
    Node type = { .value = json_object_get(account, "type") };
    return json_is_null(type.value)
               ? !member(account, "team_id")
               : type.value &&
                     node_choice(type,
                                 NAMES("spectator", "public", "balloon", "presAdmin", "scoreboard",
                                       "feeder", "cds", "api_reader", "api_writer",
                                       "api_source_reader", "judgehost", "clarification_rw"),
                                 &kind, NULL);
}

static bool is_of_no_team(const json_t *submission, G_GNUC_UNUSED const json_t *context)
{
    return !member(submission, "team_id") &&
           (json_object_get(submission, "team_id") || member(submission, "account_id"));
}

/* DOMjudge, whose judgements have "valid", lists those of submissions that it leaves out, and PC^2
 * lists those of submissions that came after the end. */
static bool is_orphan(const json_t *judgement, const json_t *context)
{
    int64_t duration = duration_at(member(context, "contest"), "duration");
    return !refers_to(judgement, "submission_id", member(context, "kept")) &&
           (member(judgement, "valid") ||
            refers_to(judgement, "submission_id", member(context, "given")) ||
            duration_at(judgement, "start_contest_time") >= duration);
}

/* One that nobody has would stand in place of the award that the results give. */
static bool is_unusable_award(const json_t *award, G_GNUC_UNUSED const json_t *context)
{
    const json_t *teams = member(award, "team_ids");
    return json_is_object(award) && (!teams || (json_is_array(teams) && !json_array_size(teams)) ||
                                     strlen(document_string_at(award, "id")) > MAX_ID_LENGTH);
}

/* `what` describes those that go in a warning; NULL gives none. */
static void leave_out(Gathering *gathering, const char *type,
                      bool (*goes)(const json_t *object, const json_t *context),
                      const json_t *context, const char *what)
{
    json_t *list = member(gathering->raw, type);
    g_autoptr(json_t) kept = json_array();
    const char *first = NULL;
    FOR_EACH_ITEM (object, list)
        if (!goes(object, context))
            json_array_append(kept, object);
        else if (!first)
            first = gathering_origin(gathering, object);
    if (first && what)
        gathering_warn(gathering, "%s: left out %s (%zu in all)", first, what,
                       json_array_size(list) - json_array_size(kept));
    if (list)
        json_object_set(gathering->raw, type, kept);
}

/* The ids of the teams of each group. */
static json_t *members_of_groups(const Gathering *gathering)
{
    json_t *groups = json_object();
    FOR_EACH_ITEM (team, member(gathering->raw, "teams"))
        FOR_EACH_ITEM (group, member(team, "group_ids")) {
            g_autofree char *id = gathering_id(group);
            if (!json_object_get(groups, id))
                json_object_set_new(groups, id, json_array());
            json_array_append(json_object_get(groups, id), json_object_get(team, "id"));
        }
    return groups;
}

/* In 2026-01 one clarification may go to several teams and groups. Each team gets a copy. */
static bool copy_clarifications(Gathering *gathering, GError **error)
{
    g_autoptr(json_t) groups = members_of_groups(gathering);
    g_autoptr(json_t) all = json_array();
    size_t count = 0;
    FOR_EACH_ITEM (message, member(gathering->raw, "clarifications")) {
        const json_t *to_groups = member(message, "to_group_ids");
        if (json_array_size(member(message, "to_team_ids")) < 2 && !json_array_size(to_groups)) {
            json_array_append(all, message);
            continue;
        }
        g_autoptr(json_t) teams = json_array();
        json_array_extend(teams, member(message, "to_team_ids"));
        FOR_EACH_ITEM (group, to_groups) {
            g_autofree char *id = gathering_id(group);
            if (json_array_size(teams) <= MAX_COPIES)
                json_array_extend(teams, json_object_get(groups, id));
        }
        if ((count += json_array_size(teams)) > MAX_COPIES)
            return fail(error, ERROR_INPUT, "%s: the clarifications have over %d recipients in all",
                        gathering_origin(gathering, message), MAX_COPIES);
        g_autoptr(json_t) distinct = value_ids((Node){ .value = teams }, NULL);
        g_autofree char *id = gathering_id(json_object_get(message, "id"));
        FOR_EACH_ITEM (team, distinct ? distinct : teams) {
            json_t *copy = gathering_derive(gathering, json_copy(message), message);
            if (team_index)
                json_object_set_new(copy, "id",
                                    json_sprintf("%.24s.%zu", id, json_array_size(all)));
            json_object_set_new(copy, "to_team_ids", json_pack("[O]", team));
            json_object_del(copy, "to_group_ids");
            json_array_append_new(all, copy);
        }
    }
    json_object_set(gathering->raw, "clarifications", all);
    return true;
}

/* PC^2 makes a language's id from its name, which may be C++. */
static void mend_language_ids(const Gathering *gathering, const char *type, const char *key)
{
    FOR_EACH_ITEM (object, member(gathering->raw, type)) {
        g_autofree char *id = gathering_id(json_object_get(object, key));
        if (strpbrk(id, "+#"))
            json_object_set_new(object, key,
                                json_string(g_strdelimit(g_strdelimit(id, "+", 'p'), "#", 's')));
    }
}

/* DOMjudge's teams name their organizations, so a dump can do without that list. */
static void add_affiliations(Gathering *gathering)
{
    g_autoptr(json_t) known = gathering_ids(gathering, "organizations");
    FOR_EACH_ITEM (team, member(gathering->raw, "teams")) {
        g_autofree char *id = gathering_id(json_object_get(team, "organization_id"));
        if (!*id || json_object_get(known, id) || !member(team, "affiliation"))
            continue;
        json_object_set_new(known, id, json_true());
        json_t *made = json_pack("{ss sO}", "id", id, "name", member(team, "affiliation"));
        json_array_append_new(gathering_list(gathering, "organizations"),
                              gathering_derive(gathering, made, team));
    }
}

bool dialects_of_record(Gathering *gathering, const char *name, GError **error)
{
    mend_language_ids(gathering, "languages", "id");
    mend_language_ids(gathering, "submissions", "language_id");
    add_affiliations(gathering);
    finish_contest(gathering, json_object_get(gathering->raw, "contest"), name);
    FOR_EACH_ITEM (account, member(gathering->raw, "accounts"))
        if (g_ascii_strcasecmp(document_string_at(account, "type"), "jury") == 0)
            json_object_set_new(account, "type", json_string("judge"));
    leave_out(gathering, "accounts", is_foreign_account, NULL,
              "an account of a type that this judge does not have");
    g_autoptr(json_t) context = json_pack("{sO so}", "contest", member(gathering->raw, "contest"),
                                          "given", gathering_ids(gathering, "submissions"));
    leave_out(gathering, "submissions", is_of_no_team, NULL, "a submission of no team");
    json_object_set_new(context, "kept", gathering_ids(gathering, "submissions"));
    leave_out(gathering, "judgements", is_orphan, context,
              "a judgement whose submission is left out");
    leave_out(gathering, "awards", is_unusable_award, NULL, NULL);
    return copy_clarifications(gathering, error);
}
