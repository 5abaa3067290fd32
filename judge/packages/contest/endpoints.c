/* The JSON and YAML files of a Contest Package, or of a dump of the Contest API. */
#include "judge/base/tidy.h"
#include "judge/contest/bundle.h"
#include "judge/packages/contest/gathering.h"
#include "judge/packages/draft/markup.h"

typedef struct {
    Gathering *gathering;
    const char *file;
    const char *at; /* in JSON */
    size_t line;
} Cursor;

static void note_value(json_t *value, size_t line, void *data)
{
    const Cursor *cursor = data;
    gathering_note(cursor->gathering, value, cursor->file, line);
}

static void skip_gap(Cursor *cursor)
{
    for (; *cursor->at && strchr(" \t\r\n,:", *cursor->at); cursor->at++)
        cursor->line += *cursor->at == '\n';
}

static void skip_scalar(Cursor *cursor)
{
    skip_gap(cursor);
    if (*cursor->at != '"') {
        cursor->at += strcspn(cursor->at, " \t\r\n,]}");
        return;
    }
    for (cursor->at++; *cursor->at != '"'; cursor->at++)
        cursor->at += *cursor->at == '\\';
    cursor->at++;
}

/* Jansson keeps no positions, so this walks the text beside the tree that was made of it. The
 * members of a list's objects are too many to note. */
static void note_lines(Cursor *cursor, json_t *value, bool is_noted)
{
    skip_gap(cursor);
    if (is_noted)
        note_value(value, cursor->line, cursor);
    if (!json_is_object(value) && !json_is_array(value)) {
        skip_scalar(cursor);
        return;
    }
    cursor->at++;
    const char *key;
    json_t *member;
    json_object_foreach (value, key, member) {
        skip_scalar(cursor);
        note_lines(cursor, member, is_noted);
    }
    FOR_EACH_ITEM (item, value) {
        skip_gap(cursor);
        if (is_noted)
            note_value(item, cursor->line, cursor);
        note_lines(cursor, item, false);
    }
    skip_gap(cursor);
    cursor->at++;
}

static json_t *load(Gathering *gathering, const char *file, GError **error)
{
    g_autofree char *text = gathering_read(gathering, file, error);
    if (!text)
        return NULL;
    Cursor cursor = { gathering, file, text, 1 };
    if (!name_has_extension(file, NAMES(".json"))) {
        json_t *root = yaml_to_json_with_lines(text, file, note_value, &cursor, error);
        if (!gathering_origin(gathering, root))
            note_value(root, 1, &cursor);
        return root;
    }
    /* The parser drops a byte order mark, and so would read another text than the cursor. */
    if (g_str_has_prefix(text, TIDY_UTF8_MARK))
        return fail_null(error, ERROR_INPUT, "%s:1: it has two byte order marks", file);
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    json_t *root = document_parse(bytes, file, error);
    if (root)
        note_lines(&cursor, root, true);
    return root;
}

/* A list may stand under its name, and the contest in a list of one. */
static bool take(Gathering *gathering, const char *type, json_t *value, const char *file,
                 GError **error)
{
    bool is_single = g_strv_contains(NAMES("contest", "state"), type);
    if (is_single && json_array_size(value) == 1)
        value = json_array_get(value, 0);
    for (const char *const *key = NAMES(type, g_str_equal(type, "problems") ? "problemset" : NULL);
         *key && !is_single; key++)
        if (json_is_array(json_object_get(value, *key)))
            value = json_object_get(value, *key);
    bool is_empty = json_is_null(value) || (json_is_object(value) && !json_object_size(value));
    const char *origin = gathering_origin(gathering, value);
    if (is_single ? json_is_object(value) : json_is_array(value))
        json_object_set(gathering->raw, type, value);
    else if (!is_empty)
        return fail(error, ERROR_INPUT, "%s: expected %s %s", origin ? origin : file,
                    is_single ? "the keys and values of one" : "a list of", type);
    return true;
}

static bool gather_endpoint(Gathering *gathering, const char *type, const char *old_name,
                            GError **error)
{
    g_autofree char *json = g_strconcat(type, ".json", NULL);
    g_autofree char *yaml = g_strconcat(type, ".yaml", NULL);
    g_autofree char *yml = g_strconcat(type, ".yml", NULL);
    g_autofree char *file = gathering_find(gathering, NAMES(json, yaml, yml, old_name));
    g_autofree char *other = gathering_find(gathering, NAMES(yaml, yml));
    if (other && !g_str_equal(file, other))
        gathering_warn(gathering, "%s is not read, because there is %s", other, file);
    g_autoptr(json_t) value = file ? load(gathering, file, error) : NULL;
    return !file || (value && take(gathering, type, value, file, error));
}

bool gather_endpoints(Gathering *gathering, GError **error)
{
    if (!gather_endpoint(gathering, "contest", "contests.json", error))
        return false;
    for (const char *const *type = BUNDLE_LISTS; *type; type++) {
        const char *old_name = g_str_equal(*type, "problems")          ? "problemset.yaml"
                               : g_str_equal(*type, "judgement-types") ? "judgement_types.json"
                                                                       : NULL;
        if (!gather_endpoint(gathering, *type, old_name, error))
            return false;
    }
    return gather_endpoint(gathering, "state", NULL, error) &&
           gather_endpoint(gathering, "awards", NULL, error);
}

bool gather_bundle(Gathering *gathering, const char *file, GError **error)
{
    g_autoptr(json_t) root = load(gathering, file, error);
    if (json_is_object(root) && !json_object_get(root, "contest"))
        return take(gathering, "contest", root, file, error);
    const char *key;
    json_t *value;
    json_object_foreach (root, key, value) {
        g_autofree char *type = g_strdelimit(g_strdup(key), "_", '-');
        if ((g_strv_contains(BUNDLE_LISTS, type) ||
             g_strv_contains(NAMES("contest", "state", "awards"), type)) &&
            !take(gathering, type, value, file, error))
            return false;
    }
    return root != NULL;
}
