#include "judge/packages/contest/gathering.h"

#include "judge/contest/values.h"

enum { MAX_FILE_BYTES = 256 * MIB };

static void drop_value(void *value)
{
    json_decref(value);
}

void gathering_init(Gathering *gathering)
{
    gathering->raw = json_object();
    gathering->origins = g_hash_table_new_full(NULL, NULL, drop_value, g_free);
    gathering->warnings = g_ptr_array_new_with_free_func(g_free);
}

void gathering_clear(Gathering *gathering)
{
    package_clear(&gathering->package);
    json_decref(gathering->raw);
    g_hash_table_unref(gathering->origins);
    g_ptr_array_unref(gathering->warnings);
}

void gathering_note(Gathering *gathering, json_t *value, const char *file, size_t line)
{
    /* Jansson has one true, one false and one null. */
    if (value && !json_is_boolean(value) && !json_is_null(value))
        g_hash_table_insert(gathering->origins, json_incref(value),
                            line ? g_strdup_printf("%s:%zu", file, line) : g_strdup(file));
}

json_t *gathering_derive(Gathering *gathering, json_t *value, const json_t *source)
{
    const char *origin = gathering_origin(gathering, source);
    if (origin)
        gathering_note(gathering, value, origin, 0);
    return value;
}

const char *gathering_origin(const Gathering *gathering, const json_t *value)
{
    return g_hash_table_lookup(gathering->origins, value);
}

json_t *gathering_list(Gathering *gathering, const char *type)
{
    if (!json_object_get(gathering->raw, type))
        json_object_set_new(gathering->raw, type, json_array());
    return json_object_get(gathering->raw, type);
}

char *gathering_find(const Gathering *gathering, const char *const *names)
{
    for (const char *const *folder = NAMES("", "config/"); *folder; folder++)
        for (const char *const *name = names; *name; name++) {
            g_autofree char *wanted = g_strconcat(*folder, *name, NULL);
            g_autofree char *found = package_spell(&gathering->package, wanted);
            if (package_has_file(&gathering->package, found))
                return g_steal_pointer(&found);
        }
    return NULL;
}

char *gathering_read(const Gathering *gathering, const char *file, GError **error)
{
    g_autofree char *text = package_read(&gathering->package, file, MAX_FILE_BYTES, error);
    const char *end = NULL;
    if (!text || g_utf8_validate(text, -1, &end))
        return g_steal_pointer(&text);
    size_t line = 1;
    for (const char *at = text; at < end; at++)
        line += *at == '\n';
    return fail_null(error, ERROR_INPUT, "%s:%zu: this is not UTF-8; save the file as UTF-8", file,
                     line);
}

char *gathering_id(const json_t *value)
{
    g_autoptr(json_t) text = value ? value_name((Node){ .value = (json_t *)value }, NULL) : NULL;
    return g_strdup(text ? json_string_value(text) : "");
}

json_t *gathering_ids(const Gathering *gathering, const char *type)
{
    json_t *ids = json_object();
    FOR_EACH_ITEM (object, json_object_get(gathering->raw, type)) {
        g_autofree char *id = gathering_id(json_object_get(object, "id"));
        json_object_set_new(ids, id, json_true());
    }
    return ids;
}
