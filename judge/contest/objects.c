#include "judge/contest/objects.h"

#include "config.h"
#include "judge/base/fields.h"
#include "judge/contest/times.h"
#include "judge/contest/values.h"

const char *const ACCOUNT_TYPES[] = { "team", "judge", "admin", "analyst", "staff", NULL };

json_t *object_of_api(void)
{
    return json_pack("{ss ss s{ss ss}}", "version", "2023-06", "version_url",
                     "https://ccs-specs.icpc.io/2023-06/contest_api", "provider", "name", "judge",
                     "version", VERSION);
}

typedef struct {
    const char *key;
    ValueReader *read;
    bool is_required;
    const char *other_key; /* what another version of the format calls it */
} Field;

typedef struct {
    const Contest *contest;
    Node node;
    size_t index;
    json_t *object; /* the fields that the node has */
} Reading;

static json_t *get(const Reading *reading, const char *key)
{
    return json_object_get(reading->object, key);
}

/* Takes over the value. */
static void set_default(const Reading *reading, const char *key, json_t *value)
{
    if (get(reading, key))
        json_decref(value);
    else
        json_object_set_new(reading->object, key, value);
}

static void copy_default(const Reading *reading, const char *key, const char *from)
{
    set_default(reading, key, json_incref(get(reading, from)));
}

static void drop_if(const Reading *reading, const char *key, bool condition)
{
    if (condition)
        json_object_del(reading->object, key);
}

static bool require(const Reading *reading, const char *key, GError **error)
{
    return get(reading, key) ||
           node_fail(node_key(reading->node, key), error, "this key is required");
}

static bool is_one_of(const json_t *id, const char *const *ids)
{
    int choice = 0;
    return node_choice((Node){ .value = (json_t *)id }, ids, &choice, NULL);
}

/* Fills in a time from its time into the contest, or the other way round. */
static bool pair_times(const Reading *reading, const char *time, const char *since, GError **error)
{
    if (!get(reading, time) == !get(reading, since))
        return true;
    int64_t start_ms = reading->contest->start_ms;
    const char *missing = get(reading, time) ? since : time;
    Node made = node_key(reading->node, missing);
    if (!start_ms)
        return node_fail(made, error, "this key is required if the contest has no start_time");
    g_autoptr(json_t) value = missing == since
                                  ? duration_to_json(time_at(reading->object, time) - start_ms)
                                  : document_time(start_ms + duration_at(reading->object, since));
    made.value = value; /* It may be out of range. */
    return !json_object_set_new(reading->object, missing,
                                (missing == since ? value_duration : value_time)(made, error));
}

static bool finish_named(const Reading *reading, G_GNUC_UNUSED GError **error)
{
    copy_default(reading, "name", "formal_name");
    copy_default(reading, "name", "id");
    return true;
}

/* The defaults are those of the Contest API's list of known types. */
static bool finish_judgement_type(const Reading *reading, GError **error)
{
    const json_t *id = get(reading, "id");
    set_default(reading, "solved", json_boolean(is_one_of(id, NAMES("AC", "APE", "OK"))));
    bool is_free =
        json_is_true(get(reading, "solved")) || is_one_of(id, NAMES("CE", "CTL", "JE", "SE", "CS"));
    set_default(reading, "penalty", json_boolean(!is_free));
    return finish_named(reading, error);
}

static bool finish_language(const Reading *reading, GError **error)
{
    set_default(reading, "extensions", json_array());
    set_default(reading, "entry_point_required", json_false());
    set_default(reading, "entry_point_name", json_string("Entry point"));
    drop_if(reading, "entry_point_name", json_is_false(get(reading, "entry_point_required")));
    return finish_named(reading, error);
}

/* A to Z, then AA. */
static json_t *label_at(size_t index)
{
    g_autoptr(GString) label = g_string_new(NULL);
    for (size_t rest = index + 1; rest; rest = (rest - 1) / 26)
        g_string_prepend_c(label, (char)('A' + (rest - 1) % 26));
    return json_string(label->str);
}

static bool finish_problem(const Reading *reading, GError **error)
{
    const char *slug = json_string_value(get(reading, "slug"));
    if (slug)
        set_default(reading, "id",
                    contest_id_is_valid(slug) ? json_string(slug)
                                              : json_sprintf("problem-%zu", reading->index + 1));
    copy_default(reading, "slug", "id");
    set_default(reading, "label", label_at(reading->index));
    set_default(reading, "ordinal", json_integer((json_int_t)reading->index));
    Node precision = node_key(reading->node, "score_precision");
    precision.value = get(reading, "score_precision");
    int64_t digits = 0;
    return require(reading, "id", error) && node_integer(precision, 0, 6, &digits, error);
}

static bool finish_organization(const Reading *reading, GError **error)
{
    g_autofree char *country = g_ascii_strup(document_string_at(reading->object, "country"), -1);
    json_object_set_new(reading->object, "country", json_string(country));
    drop_if(reading, "country",
            strlen(country) != 3 || strspn(country, G_CSET_A_2_Z) != strlen(country));
    return finish_named(reading, error);
}

static bool finish_team(const Reading *reading, GError **error)
{
    bool disqualified = document_flag_at(reading->object, "disqualified");
    bool hidden = disqualified || document_flag_at(reading->object, "hidden");
    int64_t extra_ms = duration_at(reading->object, "extra_time");
    if (extra_ms < 0)
        return node_fail(node_key(reading->node, "extra_time"), error, "it cannot be negative");
    json_object_set_new(reading->object, "hidden", json_boolean(hidden));
    drop_if(reading, "disqualified", !disqualified);
    drop_if(reading, "extra_time", !extra_ms);
    drop_if(reading, "penalty_minutes", !document_integer_at(reading->object, "penalty_minutes"));
    set_default(reading, "group_ids", json_array());
    copy_default(reading, "label", "id");
    copy_default(reading, "name", "display_name");
    return finish_named(reading, error);
}

static bool finish_account(const Reading *reading, GError **error)
{
    const char *username = document_string_at(reading->object, "username");
    set_default(reading, "id",
                contest_id_is_valid(username) ? json_string(username)
                                              : json_sprintf("account-%zu", reading->index + 1));
    if (get(reading, "team_id"))
        set_default(reading, "type", json_string("team"));
    Node node = node_key(reading->node, "type");
    node.value = get(reading, "type");
    int type = 0;
    if (!node_require(node, error) || !node_choice(node, ACCOUNT_TYPES, &type, error))
        return false;
    json_object_set_new(reading->object, "type", json_string(ACCOUNT_TYPES[type]));
    bool is_team = document_says(reading->object, "type", "team");
    drop_if(reading, "team_id", !is_team);
    return !is_team || get(reading, "team_id") ||
           node_fail(node_key(reading->node, "team_id"), error,
                     "the team account '%s' needs the id of its team", username);
}

static bool finish_submission(const Reading *reading, GError **error)
{
    /* A public feed may keep the language to itself. */
    set_default(reading, "language_id", json_string("unknown"));
    drop_if(reading, "valid", json_is_true(get(reading, "valid")));
    return pair_times(reading, "time", "contest_time", error) && require(reading, "time", error);
}

static bool finish_judgement(const Reading *reading, GError **error)
{
    if (json_is_false(get(reading, "current")))
        json_object_set_new(reading->object, "valid", json_false());
    json_object_del(reading->object, "current");
    drop_if(reading, "valid", json_is_true(get(reading, "valid")));
    if (!pair_times(reading, "start_time", "start_contest_time", error) ||
        !pair_times(reading, "end_time", "end_contest_time", error))
        return false;
    copy_default(reading, "start_time", "end_time");
    copy_default(reading, "start_contest_time", "end_contest_time");
    copy_default(reading, "end_time", "start_time");
    copy_default(reading, "end_contest_time", "start_contest_time");
    drop_if(reading, "end_time", !get(reading, "judgement_type_id"));
    drop_if(reading, "end_contest_time", !get(reading, "judgement_type_id"));
    return require(reading, "start_time", error);
}

static bool finish_clarification(const Reading *reading, GError **error)
{
    const json_t *teams = get(reading, "to_team_ids");
    /* Without its recipients it would go to everybody. */
    if (json_array_size(teams) > 1 || json_array_size(get(reading, "to_group_ids")))
        return node_fail(reading->node, error,
                         "a clarification goes to one team or to all; make a copy for each team");
    set_default(reading, "to_team_id", json_incref(json_array_get(teams, 0)));
    json_object_del(reading->object, "to_team_ids");
    json_object_del(reading->object, "to_group_ids");
    set_default(reading, "text", json_string(""));
    g_autofree char *category =
        g_ascii_strdown(document_string_at(reading->object, "category"), -1);
    json_object_set_new(reading->object, "category", json_string(category));
    drop_if(reading, "category",
            get(reading, "problem_id") ||
                !g_strv_contains(NAMES("general", "sysops", "operations"), category));
    return pair_times(reading, "time", "contest_time", error) && require(reading, "time", error);
}

static bool finish_award(const Reading *reading, G_GNUC_UNUSED GError **error)
{
    copy_default(reading, "citation", "id");
    set_default(reading, "team_ids", json_array());
    return true;
}

// clang-format off
#define FIELDS(...) ((const Field[]){ __VA_ARGS__, { 0 } })
#define NEED(name, kind) { .key = #name, .read = value_##kind, .is_required = true }
#define MAY(name, kind) { .key = #name, .read = value_##kind }
#define EITHER(name, other, kind) { .key = #name, .read = value_##kind, .other_key = #other }

static const struct {
    const char *name;
    bool (*finish)(const Reading *reading, GError **error);
    const Field *fields;
} TYPES[] = {
    { "state", NULL,
      FIELDS(MAY(started, time), MAY(frozen, time), MAY(ended, time), MAY(thawed, time),
             MAY(finalized, time), MAY(end_of_updates, time)) },
    { "judgement-types", finish_judgement_type,
      FIELDS(NEED(id, id), MAY(name, name), MAY(penalty, flag), MAY(solved, flag)) },
    { "languages", finish_language,
      FIELDS(NEED(id, id), MAY(name, name), MAY(extensions, extensions),
             EITHER(entry_point_required, require_entry_point, flag),
             EITHER(entry_point_name, entry_point_description, name)) },
    { "problems", finish_problem,
      FIELDS(MAY(id, id), MAY(label, name), MAY(name, name), MAY(ordinal, count),
             MAY(test_data_count, count), MAY(time_limit, number), MAY(rgb, rgb), MAY(color, name),
             MAY(max_score, number), MAY(slug, name), MAY(score_precision, count)) },
    { "groups", finish_named,
      FIELDS(NEED(id, id), MAY(name, name), MAY(icpc_id, name), MAY(type, name)) },
    { "organizations", finish_organization,
      FIELDS(NEED(id, id), MAY(name, name), MAY(icpc_id, name), MAY(formal_name, name),
             MAY(country, name)) },
    { "teams", finish_team,
      FIELDS(NEED(id, id), MAY(label, name), MAY(name, name), MAY(display_name, name),
             MAY(icpc_id, name), MAY(organization_id, id), EITHER(group_ids, group_id, ids),
             MAY(hidden, flag), MAY(disqualified, flag), MAY(extra_time, duration),
             MAY(penalty_minutes, integer)) },
    { "accounts", finish_account,
      FIELDS(MAY(id, id), NEED(username, name), MAY(type, name), MAY(team_id, id), MAY(name, name),
             MAY(password, text)) },
    { "submissions", finish_submission,
      FIELDS(NEED(id, id), NEED(team_id, id), NEED(problem_id, id), MAY(language_id, id),
             MAY(time, time), MAY(contest_time, duration), MAY(entry_point, name),
             MAY(valid, flag), MAY(data, base64)) },
    { "judgements", finish_judgement,
      FIELDS(NEED(id, id), NEED(submission_id, id), MAY(start_time, time),
             MAY(start_contest_time, duration),
             EITHER(judgement_type_id, simplified_judgement_type_id, id), MAY(end_time, time),
             MAY(end_contest_time, duration), MAY(max_run_time, number), MAY(score, number),
             MAY(valid, flag), MAY(current, flag), MAY(subtasks, numbers), MAY(runs, runs)) },
    { "clarifications", finish_clarification,
      FIELDS(NEED(id, id), MAY(text, text), MAY(time, time), MAY(contest_time, duration),
             MAY(from_team_id, id), MAY(to_team_id, id), MAY(to_team_ids, ids),
             MAY(to_group_ids, ids), MAY(reply_to_id, id), MAY(problem_id, id),
             MAY(category, name)) },
    { "awards", finish_award, FIELDS(NEED(id, id), MAY(citation, name), MAY(team_ids, ids)) },
};
// clang-format on

static bool is_blank(const json_t *value)
{
    const char *text = json_string_value(value);
    return !value || json_is_null(value) || (text && !text[strspn(text, " \t\n\v\f\r")]);
}

static bool read_field(const Reading *reading, const Field *field, GError **error)
{
    const char *key = field->key;
    if (field->other_key && is_blank(json_object_get(reading->node.value, key)))
        key = field->other_key;
    if (is_blank(json_object_get(reading->node.value, key)))
        return !field->is_required || require(reading, field->key, error);
    return !json_object_set_new(reading->object, field->key,
                                field->read(node_key(reading->node, key), error));
}

json_t *object_read(const Contest *contest, const char *type, Node node, size_t index,
                    GError **error)
{
    size_t kind = 0;
    while (kind < G_N_ELEMENTS(TYPES) && !g_str_equal(TYPES[kind].name, type))
        kind++;
    if (kind == G_N_ELEMENTS(TYPES))
        return fail_null(error, ERROR_INPUT, "a contest has no objects of the type '%s'", type);
    bool is_slug = json_is_string(node.value) && g_str_equal(type, "problems");
    g_autoptr(json_t) named = is_slug ? json_pack("{sO}", "slug", node.value) : NULL;
    if (is_slug)
        node.value = named;
    if (!node_object(node, NULL, error))
        return NULL;
    g_autoptr(json_t) object = json_object();
    Reading reading = { contest, node, index, object };
    for (const Field *field = TYPES[kind].fields; field->key; field++)
        if (!read_field(&reading, field, error))
            return NULL;
    if (TYPES[kind].finish && !TYPES[kind].finish(&reading, error))
        return NULL;
    /* Defaults came last, and the order of keys shows in files. */
    json_t *ordered = json_object();
    for (const Field *field = TYPES[kind].fields; field->key; field++)
        if (get(&reading, field->key))
            json_object_set(ordered, field->key, get(&reading, field->key));
    return ordered;
}
