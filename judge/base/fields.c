#include "judge/base/fields.h"

json_t *document_pick(const json_t *object, const char *const *keys)
{
    json_t *picked = json_object();
    for (; *keys; keys++)
        if (json_object_get(object, *keys))
            json_object_set(picked, *keys, json_object_get(object, *keys));
    return picked;
}

char *document_line(const json_t *document)
{
    return json_dumps(document, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
}

json_t *document_time(int64_t ms)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(ms / 1000);
    g_autofree char *seconds = time ? g_date_time_format(time, "%FT%T") : NULL;
    return seconds ? json_sprintf("%s.%03dZ", seconds, (int)(ms % 1000)) : json_null();
}

json_t *document_base64(GBytes *bytes)
{
    g_autofree char *text = g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return json_string(text);
}

GBytes *document_bytes_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    size_t length = 0;
    guchar *data = text ? g_base64_decode(text, &length) : NULL;
    return data ? g_bytes_new_take(data, length) : NULL;
}
