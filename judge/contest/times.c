#include "judge/contest/times.h"

#include "judge/base/text.h"

#include <inttypes.h>

enum { MAX_HOUR_DIGITS = 8, MAX_QUOTED_BYTES = 60 };

/* The first instant of the year 10000, which RFC 3339 cannot write. */
static const int64_t END_OF_TIME_MS = 253402300800000;

static bool parse_time(const char *text, int64_t *ms)
{
    g_autoptr(GString) whole = g_string_new(text);
    /* People leave out the seconds, which GLib insists on. */
    size_t clock = strcspn(text, "Tt ");
    if (whole->len >= clock + 6 && text[clock + 3] == ':' && text[clock + 6] != ':')
        g_string_insert(whole, (gssize)clock + 6, ":00");
    g_autoptr(GTimeZone) local = g_time_zone_new_local();
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(whole->str, local);
    if (!time)
        return false;
    int64_t found = g_date_time_to_unix(time) * 1000 + g_date_time_get_microsecond(time) / 1000;
    if (found <= 0 || found >= END_OF_TIME_MS)
        return false;
    *ms = found;
    return true;
}

/* Takes from `min` to `max` digits off the front of `*text`. */
static bool take_digits(const char **text, size_t min, size_t max, int64_t *value)
{
    size_t count = strspn(*text, "0123456789");
    if (count < min || count > max)
        return false;
    for (*value = 0; count; count--)
        *value = *value * 10 + (*(*text)++ - '0');
    return true;
}

static bool take(const char **text, char letter)
{
    bool found = **text == letter;
    *text += found;
    return found;
}

static bool parse_duration(const char *text, int64_t *ms)
{
    bool negative = take(&text, '-');
    int64_t hours = 0;
    int64_t minutes = 0;
    int64_t seconds = 0;
    if (!take_digits(&text, 1, MAX_HOUR_DIGITS, &hours) || !take(&text, ':') ||
        !take_digits(&text, 2, 2, &minutes) || !take(&text, ':') ||
        !take_digits(&text, 2, 2, &seconds) || minutes > 59 || seconds > 59)
        return false;
    int64_t sum = hours * HOUR_MS + minutes * MINUTE_MS + seconds * 1000;
    if (take(&text, '.')) {
        if (!g_ascii_isdigit(*text))
            return false;
        for (int64_t unit = 100; g_ascii_isdigit(*text); unit /= 10)
            sum += unit * (*text++ - '0');
    }
    if (*text)
        return false;
    *ms = negative ? -sum : sum;
    return true;
}

static bool read_with(bool (*parse)(const char *text, int64_t *ms), const char *expected, Node node,
                      int64_t *ms, GError **error)
{
    const char *text = json_string_value(node.value);
    if (!node.value || json_is_null(node.value) || (text && parse(text, ms)))
        return true;
    if (!text)
        return node_fail(node, error, "expected %s, in quotes", expected);
    g_autofree char *found = text_shortened(text, strlen(text), MAX_QUOTED_BYTES);
    return node_fail(node, error, "expected %s, found '%s'", expected, found);
}

bool time_read(Node node, int64_t *ms, GError **error)
{
    return read_with(parse_time, "a time such as 2030-01-31T14:00+09:00", node, ms, error);
}

bool duration_read(Node node, int64_t *ms, GError **error)
{
    return read_with(parse_duration, "hours, minutes and seconds such as 5:00:00", node, ms, error);
}

json_t *duration_to_json(int64_t ms)
{
    int64_t size = ABS(ms);
    return json_sprintf("%s%" PRId64 ":%02d:%02d.%03d", ms < 0 ? "-" : "", size / HOUR_MS,
                        (int)(size / MINUTE_MS % 60), (int)(size / 1000 % 60), (int)(size % 1000));
}

int64_t time_at(const json_t *object, const char *key)
{
    int64_t ms = 0;
    return parse_time(document_string_at(object, key), &ms) ? ms : 0;
}

int64_t duration_at(const json_t *object, const char *key)
{
    int64_t ms = 0;
    return parse_duration(document_string_at(object, key), &ms) ? ms : 0;
}

Node node_member(Node object, const char *key)
{
    Node node = node_key(object, key);
    if (json_is_null(node.value))
        node.value = NULL;
    return node;
}
