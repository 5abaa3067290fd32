#include "judge/packages/draft/markup.h"

#include <yaml.h>

/* With aliases expanded: each value counts as its text and a little more. */
enum { MAX_WEIGHT = 16 * MIB, VALUE_WEIGHT = 16 };

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_event_t, yaml_event_delete)

typedef struct {
    yaml_parser_t parser;
    const char *name;
    const char *text; /* valid UTF-8 */
    json_t *anchors;  /* name -> [value, weight] */
    int64_t weight;
    bool keeps_nulls;
    YamlListener *on_value; /* or NULL */
    void *data;
} Reading;

static json_t *read_value(Reading *reading, const yaml_event_t *event, int depth, GError **error);

static json_t *refuse(const Reading *reading, yaml_mark_t mark, const char *why, GError **error)
{
    return fail_null(error, ERROR_INPUT, "%s:%zu:%zu: %s", reading->name, mark.line + 1,
                     mark.column + 1, why);
}

static bool next(Reading *reading, yaml_event_t *event, GError **error)
{
    yaml_event_delete(event);
    if (yaml_parser_parse(&reading->parser, event))
        return true;
    const yaml_parser_t *parser = &reading->parser;
    yaml_mark_t mark = parser->problem_mark;
    glong offset = MIN((glong)mark.index, g_utf8_strlen(reading->text, -1));
    bool at_tab = *g_utf8_offset_to_pointer(reading->text, offset) == '\t';
    refuse(reading, mark,
           at_tab            ? "YAML allows no tab here; indent with spaces"
           : parser->problem ? parser->problem
                             : "not YAML",
           error);
    return false;
}

static json_t *read_scalar(const yaml_event_t *event)
{
    const char *text = (const char *)event->data.scalar.value;
    bool is_null = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                   g_strv_contains(NAMES("", "~", "null", "Null", "NULL"), text);
    return is_null ? json_null() : document_text(text);
}

static json_t *read_sequence(Reading *reading, int depth, GError **error)
{
    g_autoptr(json_t) list = json_array();
    g_auto(yaml_event_t) event = { 0 };
    while (next(reading, &event, error)) {
        if (event.type == YAML_SEQUENCE_END_EVENT)
            return g_steal_pointer(&list);
        g_autoptr(json_t) item = read_value(reading, &event, depth, error);
        if (!item)
            return NULL;
        if (!json_is_null(item))
            json_array_append(list, item);
    }
    return NULL;
}

static void set_member(const Reading *reading, json_t *object, const char *key, json_t *value)
{
    if (!g_str_equal(key, "<<")) {
        if (reading->keeps_nulls || !json_is_null(value))
            json_object_set(object, key, value);
        return;
    }
    json_object_update_missing(object, value);
    for (size_t i = 0; i < json_array_size(value); i++)
        json_object_update_missing(object, json_array_get(value, i));
}

static json_t *read_mapping(Reading *reading, int depth, GError **error)
{
    g_autoptr(json_t) object = json_object();
    g_auto(yaml_event_t) event = { 0 };
    while (next(reading, &event, error)) {
        if (event.type == YAML_MAPPING_END_EVENT)
            return g_steal_pointer(&object);
        g_autoptr(json_t) key = read_value(reading, &event, depth, error);
        if (key && !json_is_string(key) && !(reading->keeps_nulls && json_is_null(key)))
            return refuse(reading, event.start_mark, "a key must be plain text", error);
        g_autoptr(json_t) value =
            key && next(reading, &event, error) ? read_value(reading, &event, depth, error) : NULL;
        if (!value)
            return NULL;
        set_member(reading, object, json_is_null(key) ? "" : json_string_value(key), value);
    }
    return NULL;
}

static json_t *read_alias(Reading *reading, const yaml_event_t *event, GError **error)
{
    json_t *known = json_object_get(reading->anchors, (const char *)event->data.alias.anchor);
    if (!known)
        return refuse(reading, event->start_mark, "an alias without an earlier anchor", error);
    reading->weight += json_integer_value(json_array_get(known, 1));
    return json_incref(json_array_get(known, 0));
}

static json_t *read_value(Reading *reading, const yaml_event_t *event, int depth, GError **error)
{
    if (depth > PACKAGE_MAX_NESTING)
        return refuse(reading, event->start_mark, "nested deeper than the limit of 64", error);
    int64_t before = reading->weight;
    reading->weight += VALUE_WEIGHT;
    g_autoptr(json_t) value = NULL;
    const yaml_char_t *anchor = NULL;
    if (event->type == YAML_ALIAS_EVENT) {
        value = read_alias(reading, event, error);
    } else if (event->type == YAML_SCALAR_EVENT) {
        anchor = event->data.scalar.anchor;
        reading->weight += (int64_t)event->data.scalar.length;
        value = read_scalar(event);
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        anchor = event->data.sequence_start.anchor;
        value = read_sequence(reading, depth + 1, error);
    } else {
        anchor = event->data.mapping_start.anchor;
        value = read_mapping(reading, depth + 1, error);
    }
    if (value && reading->weight > MAX_WEIGHT)
        return refuse(reading, event->start_mark,
                      "its aliases expand past the limit of 16 MiB; write the values out", error);
    if (value && reading->on_value)
        reading->on_value(value, event->start_mark.line + 1, reading->data);
    if (value && anchor)
        json_object_set_new(reading->anchors, (const char *)anchor,
                            json_pack("[OI]", value, (json_int_t)(reading->weight - before)));
    return g_steal_pointer(&value);
}

static json_t *read_document(Reading *reading, GError **error)
{
    g_auto(yaml_event_t) event = { 0 };
    do {
        if (!next(reading, &event, error))
            return NULL;
    } while (event.type == YAML_STREAM_START_EVENT || event.type == YAML_DOCUMENT_START_EVENT);
    g_autoptr(json_t) root =
        event.type == YAML_STREAM_END_EVENT ? json_null() : read_value(reading, &event, 0, error);
    if (json_is_null(root))
        return json_object();
    if (root && !json_is_object(root) && !(reading->on_value && json_is_array(root)))
        return refuse(reading, event.start_mark, "expected lines of the form `key: value`", error);
    /* What follows the top mapping may be a fault that cut it short. */
    return root && next(reading, &event, error) && next(reading, &event, error)
               ? g_steal_pointer(&root)
               : NULL;
}

static json_t *parse(const char *text, Reading reading, GError **error)
{
    g_autoptr(json_t) anchors = json_object();
    reading.anchors = anchors;
    if (!yaml_parser_initialize(&reading.parser))
        return fail_null(error, ERROR_JUDGE, "%s: cannot make a YAML parser", reading.name);
    /* Old packages have authors' names in other encodings, which decide nothing. */
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    reading.text = valid;
    yaml_parser_set_input_string(&reading.parser, (const yaml_char_t *)valid, strlen(valid));
    json_t *root = read_document(&reading, error);
    yaml_parser_delete(&reading.parser);
    return root;
}

json_t *yaml_to_json(const char *text, const char *name, GError **error)
{
    return parse(text, (Reading){ .name = name }, error);
}

json_t *yaml_to_json_with_nulls(const char *text, const char *name, GError **error)
{
    return parse(text, (Reading){ .name = name, .keeps_nulls = true }, error);
}

json_t *yaml_to_json_with_lines(const char *text, const char *name, YamlListener *on_value,
                                void *data, GError **error)
{
    return parse(text, (Reading){ .name = name, .on_value = on_value, .data = data }, error);
}
