/* An event feed, in the form of 2020-03 or a later one. The last event for an object is its truth.
 */
#include "judge/base/interrupt.h"
#include "judge/base/tidy.h"
#include "judge/contest/bundle.h"
#include "judge/packages/contest/gathering.h"

enum { MAX_FEED_BYTES = 2000 * MIB, MAX_LINE_BYTES = 64 * MIB, LINES_BETWEEN_CHECKS = 1000 };

/* What goes with a deleted object, in an order that lets a deletion carry on. */
static const struct {
    const char *type, *key, *target;
    bool only_key;
} DEPENDENTS[] = {
    { "teams", "organization_id", "organizations", true },
    { "teams", "group_ids", "groups", true },
    { "accounts", "team_id", "teams", false },
    { "submissions", "team_id", "teams", false },
    { "submissions", "problem_id", "problems", false },
    { "judgements", "submission_id", "submissions", false },
    { "clarifications", "from_team_id", "teams", false },
    { "clarifications", "to_team_id", "teams", false },
    { "clarifications", "problem_id", "problems", true },
    { "awards", "team_ids", "teams", true },
};

typedef struct {
    Gathering *gathering;
    const char *file;
    size_t line;
    json_t *lists;   /* type -> id -> object, for the types that the feed may change */
    json_t *singles; /* "contest" and "state" */
    json_t *deleted; /* a set of "TYPE ID" */
} Feed;

static bool refuse(const Feed *feed, const char *why, GError **error)
{
    return fail(error, ERROR_INPUT, "%s:%zu: %s", feed->file, feed->line, why);
}

static void set_deleted(const Feed *feed, const char *type, const char *id, bool deleted)
{
    g_autofree char *key = g_strconcat(type, " ", id, NULL);
    if (deleted)
        json_object_set_new(feed->deleted, key, json_true());
    else
        json_object_del(feed->deleted, key);
}

static bool is_deleted(const Feed *feed, const char *type, const json_t *reference)
{
    g_autofree char *id = gathering_id(reference);
    g_autofree char *key = g_strconcat(type, " ", id, NULL);
    return json_object_get(feed->deleted, key) != NULL;
}

static bool apply(const Feed *feed, const char *type, const json_t *event_id, json_t *data,
                  bool deletes, GError **error)
{
    json_t *list = json_object_get(feed->lists, type);
    if (json_is_object(data) && !json_object_get(data, "id") && event_id)
        json_object_set(data, "id", (json_t *)event_id);
    g_autofree char *id =
        gathering_id(json_is_object(data) ? json_object_get(data, "id") : event_id);
    if (!*id || !(deletes || json_is_object(data)))
        return refuse(feed, "an event's \"data\" must be an object with an id, or null", error);
    set_deleted(feed, type, id, deletes);
    if (deletes) {
        json_object_del(list, id);
        return true;
    }
    /* A feed repeats objects often, and an origin keeps its object alive. */
    g_hash_table_remove(feed->gathering->origins, json_object_get(list, id));
    gathering_note(feed->gathering, data, feed->file, feed->line);
    json_object_set(list, id, data);
    return true;
}

static bool apply_event(const Feed *feed, const json_t *event, GError **error)
{
    g_autofree char *written = g_strstrip(g_ascii_strdown(document_string_at(event, "type"), -1));
    const char *type = g_str_equal(written, "contests") ? "contest" : written;
    json_t *data = json_object_get(event, "data");
    bool deletes = !data || json_is_null(data) || document_says(event, "op", "delete");
    if (!*type)
        return refuse(feed, "expected an event, with a \"type\" and \"data\"", error);
    if (g_strv_contains(NAMES("contest", "state"), type)) {
        if (deletes)
            return true;
        gathering_note(feed->gathering, data, feed->file, feed->line);
        json_object_set(feed->singles, type, data);
        return json_is_object(data) || refuse(feed, "\"data\" must be an object", error);
    }
    json_t *list = json_object_get(feed->lists, type);
    if (!list)
        return true;
    if (!json_is_array(data))
        return apply(feed, type, json_object_get(event, "id"), data, deletes, error);
    const char *id;
    json_t *object;
    json_object_foreach (list, id, object)
        set_deleted(feed, type, id, true);
    json_object_clear(list);
    FOR_EACH_ITEM (item, data)
        if (!apply(feed, type, NULL, item, false, error))
            return false;
    return true;
}

static bool apply_line(const Feed *feed, const char *text, size_t length, GError **error)
{
    while (length && g_ascii_isspace(text[length - 1]))
        length--;
    if (length == 0)
        return true;
    if (length > MAX_LINE_BYTES)
        return refuse(feed, "the line is longer than the limit of 64 MiB", error);
    json_error_t failure;
    g_autoptr(json_t) event = json_loadb(text, length, 0, &failure);
    if (!event)
        return fail(
            error, ERROR_INPUT,
            "%s:%zu:%d: invalid JSON: %s; a feed is UTF-8, with one whole event on each line",
            feed->file, feed->line, failure.column, failure.text);
    return apply_event(feed, event, error);
}

static bool apply_file(Feed *feed, GError **error)
{
    g_autofree char *path = package_resolve(&feed->gathering->package, feed->file, error);
    g_auto(Content) content = { 0 };
    if (!path || !tidy_open(&content, path, false, error))
        return false;
    if (content.length > MAX_FEED_BYTES)
        return fail(error, ERROR_INPUT, "%s is larger than the limit of 2000 MiB", feed->file);
    for (size_t at = 0, end = 0; at < content.length; at = end + 1) {
        end = content_find(&content, at, '\n');
        if ((++feed->line % LINES_BETWEEN_CHECKS == 0 && !interrupt_check(error)) ||
            !apply_line(feed, content.data + at, end - at, error))
            return false;
    }
    return true;
}

/* Whether the object may stay. */
static bool drop_references(const Feed *feed, size_t row, json_t *object)
{
    json_t *reference = json_object_get(object, DEPENDENTS[row].key);
    for (size_t i = json_array_size(reference); i-- > 0;)
        if (is_deleted(feed, DEPENDENTS[row].target, json_array_get(reference, i)))
            json_array_remove(reference, i);
    if (!is_deleted(feed, DEPENDENTS[row].target, reference))
        return true;
    json_object_del(object, DEPENDENTS[row].key);
    return DEPENDENTS[row].only_key;
}

static void drop_dependents(const Feed *feed)
{
    for (size_t row = 0; row < G_N_ELEMENTS(DEPENDENTS); row++) {
        json_t *list = json_object_get(feed->lists, DEPENDENTS[row].type);
        const char *id;
        json_t *object;
        void *next;
        json_object_foreach_safe(list, next, id, object)
        {
            if (drop_references(feed, row, object))
                continue;
            set_deleted(feed, DEPENDENTS[row].type, id, true);
            json_object_del(list, id);
        }
    }
}

static void open_list(const Feed *feed, const char *type, bool is_record)
{
    const json_t *given = json_object_get(feed->gathering->raw, type);
    /* A feed's accounts have no passwords. */
    if (given && (is_record || g_str_equal(type, "accounts")))
        return;
    json_t *list = json_object();
    json_object_set_new(feed->lists, type, list);
    FOR_EACH_ITEM (object, given) {
        g_autofree char *id = gathering_id(json_object_get(object, "id"));
        /* One with no id, or with another's, stays for bundle_read() to judge. */
        g_autofree char *place = g_strdup_printf("\n%zu", object_index);
        json_object_set(list, *id && !json_object_get(list, id) ? id : place, object);
    }
}

static void hand_over(const Feed *feed, bool is_record)
{
    json_t *raw = feed->gathering->raw;
    const char *type, *id;
    json_t *value, *object;
    json_object_foreach (feed->lists, type, value) {
        json_object_del(raw, type);
        json_object_foreach (value, id, object)
            json_array_append(gathering_list(feed->gathering, type), object);
    }
    json_object_foreach (feed->singles, type, value) {
        /* The set-up's contest may have keys of our own, such as its rule. */
        if (g_str_equal(type, "contest"))
            json_object_update_missing(value, json_object_get(raw, type));
        if (!is_record || !json_object_get(raw, type))
            json_object_set(raw, type, value);
    }
}

bool gather_feed(Gathering *gathering, const char *file, GError **error)
{
    g_autoptr(json_t) lists = json_object();
    g_autoptr(json_t) singles = json_object();
    g_autoptr(json_t) deleted = json_object();
    Feed feed = { gathering, file, 0, lists, singles, deleted };
    bool is_record = json_object_get(gathering->raw, "submissions") != NULL;
    for (const char *const *type = BUNDLE_LISTS; *type; type++)
        open_list(&feed, *type, is_record);
    open_list(&feed, "awards", is_record);
    if (!apply_file(&feed, error))
        return false;
    drop_dependents(&feed);
    hand_over(&feed, is_record);
    return true;
}
