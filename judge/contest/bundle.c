#include "judge/contest/bundle.h"

#include "judge/base/fields.h"
#include "judge/base/list.h"
#include "judge/contest/judgement_types.h"
#include "judge/contest/objects.h"
#include "judge/contest/times.h"
#include "judge/contest/values.h"

#define LISTS                                                                                      \
    "judgement-types", "languages", "problems", "groups", "organizations", "teams", "accounts",    \
        "submissions", "judgements", "clarifications"

const char *const BUNDLE_LISTS[] = { LISTS, NULL };

static const struct {
    const char *type, *key, *target, *noun; /* with no noun, a missing target is made */
} REFERENCES[] = {
    { "teams", "organization_id", "organizations", "organization" },
    { "teams", "group_ids", "groups", "group" },
    { "accounts", "team_id", "teams", "team" },
    { "submissions", "team_id", "teams", "team" },
    { "submissions", "problem_id", "problems", "problem" },
    { "submissions", "language_id", "languages", NULL },
    { "judgements", "submission_id", "submissions", "submission" },
    { "judgements", "judgement_type_id", "judgement-types", NULL },
    { "judgements", "runs", "judgement-types", NULL },
    { "clarifications", "from_team_id", "teams", "team" },
    { "clarifications", "to_team_id", "teams", "team" },
    { "clarifications", "problem_id", "problems", "problem" },
    { "awards", "team_ids", "teams", "team" },
};

/* Besides ids. */
static const struct {
    const char *type, *key;
    bool ignores_case;
} UNIQUE[] = {
    { "problems", "label", true },
    { "problems", "slug", false },
    { "teams", "label", false },
    { "accounts", "username", true },
};

typedef struct {
    const Contest *contest;
    json_t *by_id;         /* type -> id -> object, in the order of the list */
    json_t *hidden_groups; /* a set of ids */
    BundlePlace *place;
    bool consumes;
} Reading;

static json_t *find(const Reading *reading, const char *type, const char *id)
{
    return json_object_get(json_object_get(reading->by_id, type), id ? id : "");
}

static bool resolve(const Reading *reading, size_t row, Node node, GError **error)
{
    const char *type = REFERENCES[row].target;
    const json_t *id = json_is_array(node.value) ? json_array_get(node.value, 0) : node.value;
    if (!id || find(reading, type, json_string_value(id)))
        return true;
    if (REFERENCES[row].noun)
        return node_fail(node, error, "there is no %s with the id '%s'; add it to the %s",
                         REFERENCES[row].noun, json_string_value(id), type);
    g_autoptr(json_t) bare = json_pack("{sO}", "id", id);
    return !json_object_set_new(
        json_object_get(reading->by_id, type), json_string_value(id),
        object_read(reading->contest, type, (Node){ .value = bare }, 0, error));
}

static bool check_references(const Reading *reading, const char *type, Node object, GError **error)
{
    for (size_t row = 0; row < G_N_ELEMENTS(REFERENCES); row++) {
        if (!g_str_equal(REFERENCES[row].type, type))
            continue;
        Node node = node_key(object, REFERENCES[row].key);
        if (!json_is_array(node.value) && !resolve(reading, row, node, error))
            return false;
        for (size_t i = 0; i < json_array_size(node.value); i++)
            if (!resolve(reading, row, node_item(node, i), error))
                return false;
    }
    return true;
}

/* `taken` maps a key and its value to the id of the object that has them. */
static bool check_unique(const Reading *reading, const char *type, Node object, json_t *taken,
                         GError **error)
{
    const char *id = document_string_at(object.value, "id");
    if (find(reading, type, id))
        return node_fail(object, error, "two %s have the id '%s'; change or remove one", type, id);
    for (size_t row = 0; row < G_N_ELEMENTS(UNIQUE); row++) {
        if (!g_str_equal(UNIQUE[row].type, type))
            continue;
        const char *value = document_string_at(object.value, UNIQUE[row].key);
        g_autofree char *folded = UNIQUE[row].ignores_case ? g_utf8_casefold(value, -1) : NULL;
        g_autofree char *pair = g_strconcat(UNIQUE[row].key, " ", folded ? folded : value, NULL);
        if (json_object_get(taken, pair))
            return node_fail(object, error, "the %s '%s' and '%s' have the same %s, '%s'", type,
                             document_string_at(taken, pair), id, UNIQUE[row].key, value);
        json_object_set_new(taken, pair, json_string(id));
    }
    return true;
}

/* A judgement with no time at all began when its submission came. */
static json_t *with_time(const Reading *reading, json_t *judgement)
{
    if (!json_is_object(judgement))
        return json_incref(judgement);
    for (const char *const *key =
             NAMES("start_time", "start_contest_time", "end_time", "end_contest_time");
         *key; key++)
        if (*document_string_at(judgement, *key))
            return json_incref(judgement);
    g_autoptr(json_t) id = value_id(node_key((Node){ .value = judgement }, "submission_id"), NULL);
    const json_t *submission = find(reading, "submissions", json_string_value(id));
    json_t *timed = json_copy(judgement);
    /* An unknown submission is the fault to report, not the missing time. */
    json_object_set_new(
        timed, "start_time",
        json_string(submission ? document_string_at(submission, "time") : "2000-01-01T00:00:00Z"));
    json_object_set_new(
        timed, "start_contest_time",
        json_string(submission ? document_string_at(submission, "contest_time") : "0:00:00"));
    return timed;
}

static bool pass_on_hiding(const Reading *reading, const char *type, Node raw, json_t *object,
                           GError **error)
{
    FOR_EACH_ITEM (group, json_object_get(object, "group_ids"))
        if (document_flag_at(reading->hidden_groups, json_string_value(group)))
            json_object_set_new(object, "hidden", json_true());
    Node hidden = node_member(raw, "hidden");
    return !g_str_equal(type, "groups") || !hidden.value ||
           !json_object_set_new(reading->hidden_groups, document_string_at(object, "id"),
                                value_flag(hidden, error));
}

static bool read_list(const Reading *reading, const char *type, Node list, GError **error)
{
    json_t *by_id = json_object();
    json_object_set_new(reading->by_id, type, by_id);
    g_autoptr(json_t) taken = json_object();
    for (size_t i = 0; i < json_array_size(list.value); i++) {
        reading->place->index = i;
        Node raw = node_item(list, i);
        g_autoptr(json_t) timed =
            g_str_equal(type, "judgements") ? with_time(reading, raw.value) : NULL;
        raw.value = timed ? timed : raw.value;
        g_autoptr(json_t) object = object_read(reading->contest, type, raw, i, error);
        Node node = raw;
        node.value = object;
        if (!object || !check_unique(reading, type, node, taken, error) ||
            !check_references(reading, type, node, error) ||
            !pass_on_hiding(reading, type, raw, object, error))
            return false;
        json_object_set(by_id, document_string_at(object, "id"), object);
        if (reading->consumes)
            json_array_set_new(list.value, i, json_null());
    }
    return node_array(list, error);
}

static void add_built_in_types(const Reading *reading)
{
    g_autoptr(json_t) built_in = judgement_types_built_in();
    json_t *all = json_object();
    FOR_EACH_ITEM (type, built_in)
        json_object_set(all, document_string_at(type, "id"), type);
    json_object_update(all, json_object_get(reading->by_id, "judgement-types"));
    json_object_set_new(reading->by_id, "judgement-types", all);
}

static json_t *list_of(const Reading *reading, const char *type)
{
    json_t *list = json_array();
    const char *id;
    json_t *object;
    json_object_foreach (json_object_get(reading->by_id, type), id, object) {
        /* A feed may show an answer to everybody, but not its question. */
        if (!find(reading, type, document_string_at(object, "reply_to_id")))
            json_object_del(object, "reply_to_id");
        json_array_append(list, object);
    }
    return list;
}

static int compare_ordinals(const void *a, const void *b)
{
    int64_t first = document_integer_at(*(json_t *const *)a, "ordinal");
    int64_t second = document_integer_at(*(json_t *const *)b, "ordinal");
    return (first > second) - (first < second);
}

/* If two have one ordinal, all are numbered afresh. */
static json_t *order_problems(const json_t *problems)
{
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    FOR_EACH_ITEM (problem, problems)
        g_ptr_array_add(order, problem);
    g_ptr_array_sort(order, compare_ordinals);
    bool clash = false;
    for (guint i = 1; i < order->len; i++)
        clash |= compare_ordinals(&order->pdata[i - 1], &order->pdata[i]) == 0;
    json_t *ordered = json_array();
    FOR_EACH (json_t *, problem, order) {
        if (clash)
            json_object_set_new(problem, "ordinal", json_integer(problem_index));
        json_array_append(ordered, problem);
    }
    return ordered;
}

static bool read_awards(const Reading *reading, Node root, json_t *contest, GError **error)
{
    Node awards = node_member(root, "awards");
    bool at_top = awards.value != NULL;
    BundlePlace within = { 0 };
    Reading of_awards = *reading;
    *reading->place = (BundlePlace){ .type = at_top ? "awards" : "contest" };
    if (!at_top) {
        awards = node_member(node_key(root, "contest"), "awards");
        of_awards.place = &within;
    }
    if (!read_list(&of_awards, "awards", awards, error))
        return false;
    json_object_del(contest, "awards");
    if (json_array_size(awards.value))
        json_object_set_new(contest, "awards", list_of(reading, "awards"));
    return true;
}

static bool read_lists(const Reading *reading, Node root, json_t *bundle, GError **error)
{
    for (const char *const *type = BUNDLE_LISTS; *type; type++) {
        *reading->place = (BundlePlace){ .type = *type };
        if (!read_list(reading, *type, node_member(root, *type), error))
            return false;
        if (type == BUNDLE_LISTS)
            add_built_in_types(reading);
    }
    for (const char *const *type = BUNDLE_LISTS; *type; type++)
        json_object_set_new(bundle, *type, list_of(reading, *type));
    json_object_set_new(bundle, "problems", order_problems(json_object_get(bundle, "problems")));
    return read_awards(reading, root, json_object_get(bundle, "contest"), error);
}

static json_t *read_bundle(json_t *raw, BundlePlace *place, bool consumes, GError **error)
{
    *place = (BundlePlace){ .type = "contest" };
    Node root = { .value = raw };
    g_auto(GStrv) absent = NULL;
    if (!node_object(root, NAMES("contest", "state", LISTS, "awards", "absent"), error) ||
        !node_require(node_member(root, "contest"), error) ||
        !node_require(node_member(root, "problems"), error) ||
        !node_strings(node_member(root, "absent"), &absent, error))
        return NULL;
    g_autoptr(Contest) contest = contest_read(node_key(root, "contest"), error);
    if (!contest)
        return NULL;
    place->type = "state";
    json_t *state = object_read(contest, "state", node_member(root, "state"), 0, error);
    if (!state)
        return NULL;
    g_autoptr(json_t) bundle =
        json_pack("{so so}", "contest", json_copy(contest->document), "state", state);
    g_autoptr(json_t) by_id = json_object();
    g_autoptr(json_t) hidden_groups = json_object();
    if (!read_lists(&(Reading){ contest, by_id, hidden_groups, place, consumes }, root, bundle,
                    error))
        return NULL;
    json_object_set_new(bundle, "absent", document_texts((const char *const *)absent));
    return g_steal_pointer(&bundle);
}

json_t *bundle_read(json_t *raw, BundlePlace *fault, GError **error)
{
    return read_bundle(raw, fault ? fault : &(BundlePlace){ 0 }, false, error);
}

json_t *bundle_take(json_t *raw, GError **error)
{
    return read_bundle(raw, &(BundlePlace){ 0 }, true, error);
}
