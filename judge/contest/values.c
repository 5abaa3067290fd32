#include "judge/contest/values.h"

#include "judge/base/fields.h"
#include "judge/base/text.h"
#include "judge/contest/contest.h"
#include "judge/contest/times.h"

enum { MAX_NAME_BYTES = 1000, MAX_TEXT_BYTES = 256 * KIB, MAX_NUMBER = 1000000000 };

static json_t *refuse(Node node, const char *expected, GError **error)
{
    g_autofree char *json = document_line(node.value);
    g_autofree char *found = json ? text_shortened(json, strlen(json), 60) : g_strdup("another");
    node_set_error(node, error, "expected %s, found %s", expected, found);
    return NULL;
}

json_t *value_text(Node node, GError **error)
{
    if (json_is_integer(node.value))
        return json_sprintf("%" JSON_INTEGER_FORMAT, json_integer_value(node.value));
    const char *text = json_string_value(node.value);
    if (!text || strlen(text) != json_string_length(node.value))
        return refuse(node, "text", error);
    return strlen(text) <= MAX_TEXT_BYTES ? json_incref(node.value)
                                          : refuse(node, "at most 256 KiB of text", error);
}

json_t *value_name(Node node, GError **error)
{
    g_autoptr(json_t) text = value_text(node, error);
    if (!text)
        return NULL;
    g_autofree char *name = g_strstrip(g_strdup(json_string_value(text)));
    if (strlen(name) > MAX_NAME_BYTES)
        return refuse(node, "at most 1000 bytes of text", error);
    return json_string(g_strdelimit(name, "\t\r\n", ' '));
}

json_t *value_id(Node node, GError **error)
{
    g_autoptr(json_t) id = value_name(node, NULL);
    if (id && contest_id_is_valid(json_string_value(id)))
        return g_steal_pointer(&id);
    return refuse(node,
                  "an id: up to 36 letters, digits, '_', '-' and '.', "
                  "with no '-' or '.' first and no '.' last",
                  error);
}

static json_t *read_list(Node node, ValueReader *read, GError **error)
{
    if (!node_array(node, error))
        return NULL;
    g_autoptr(json_t) list = json_array();
    for (size_t i = 0; i < json_array_size(node.value); i++)
        if (json_array_append_new(list, read(node_item(node, i), error)))
            return NULL;
    return g_steal_pointer(&list);
}

json_t *value_ids(Node node, GError **error)
{
    g_autoptr(json_t) ids = json_is_array(node.value) ? read_list(node, value_id, error)
                                                      : json_pack("[o]", value_id(node, error));
    if (!ids)
        return NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    json_t *distinct = json_array();
    FOR_EACH_ITEM (id, ids)
        if (g_hash_table_add(seen, (char *)json_string_value(id)))
            json_array_append(distinct, id);
    return distinct;
}

static json_t *read_extension(Node node, GError **error)
{
    g_autoptr(json_t) name = value_name(node, error);
    const char *text = json_string_value(name);
    return text ? json_string(text + strspn(text, ". \v\f")) : NULL;
}

json_t *value_extensions(Node node, GError **error)
{
    return read_list(node, read_extension, error);
}

json_t *value_flag(Node node, GError **error)
{
    if (json_is_boolean(node.value))
        return node.value;
    g_autoptr(json_t) word = value_name(node, NULL);
    int choice = 0;
    const char *const *words = NAMES("false", "true", "no", "yes", "0", "1");
    return word && node_choice((Node){ .value = word }, words, &choice, NULL)
               ? json_boolean(choice % 2)
               : refuse(node, "true or false", error);
}

static bool read_number(Node node, double *number)
{
    const char *text = json_string_value(node.value);
    char *end = NULL;
    *number = text ? g_ascii_strtod(text, &end) : json_number_value(node.value);
    bool is_number = text ? end != text && !*end : json_is_number(node.value);
    return is_number && *number >= -MAX_NUMBER && *number <= MAX_NUMBER;
}

json_t *value_number(Node node, GError **error)
{
    double number = 0;
    return read_number(node, &number) ? document_number(number)
                                      : refuse(node, "a number of up to nine digits", error);
}

json_t *value_numbers(Node node, GError **error)
{
    return read_list(node, value_number, error);
}

json_t *value_integer(Node node, GError **error)
{
    double number = 0;
    return read_number(node, &number) && number == (double)(json_int_t)number
               ? json_integer((json_int_t)number)
               : refuse(node, "a whole number of up to nine digits", error);
}

json_t *value_count(Node node, GError **error)
{
    g_autoptr(json_t) count = value_integer(node, error);
    return json_integer_value(count) >= 0 ? g_steal_pointer(&count)
                                          : refuse(node, "0 or more", error);
}

json_t *value_time(Node node, GError **error)
{
    int64_t ms = 0;
    return time_read(node, &ms, error) ? document_time(ms) : NULL;
}

json_t *value_duration(Node node, GError **error)
{
    int64_t ms = 0;
    return duration_read(node, &ms, error) ? duration_to_json(ms) : NULL;
}

json_t *value_rgb(Node node, GError **error)
{
    g_autoptr(json_t) name = value_name(node, NULL);
    const char *digits = name ? json_string_value(name) : "";
    digits += *digits == '#';
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    /* The last two of eight digits say how opaque it is. */
    return !digits[count] && (count == 3 || count == 6 || count == 8)
               ? json_sprintf("#%.6s", digits)
               : refuse(node, "a colour such as \"#ff8800\"", error);
}

json_t *value_base64(Node node, GError **error)
{
    const char *text = json_string_value(node.value);
    size_t length = json_string_length(node.value);
    const char *digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    return text && length % 4 == 0 && strspn(text, digits) == length
               ? json_incref(node.value)
               : refuse(node, "base64", error);
}

static json_t *read_run(Node node, GError **error)
{
    if (json_array_size(node.value) != 2)
        return refuse(node, "a verdict and a time", error);
    json_t *type = value_id(node_item(node, 0), error);
    return type ? json_pack("[oo]", type, value_number(node_item(node, 1), error)) : NULL;
}

json_t *value_runs(Node node, GError **error)
{
    return read_list(node, read_run, error);
}
