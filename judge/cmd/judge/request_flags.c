#include "judge/cmd/judge/request_flags.h"

#include "judge/base/fields.h"
#include "judge/contest/times.h"
#include "judge/packages/draft/package.h"

enum { MAX_FLAGS = 40, MAX_NUMBER = 1000000000 };

static bool parse_duration(const char *text, int64_t *ms)
{
    g_autoptr(json_t) value = document_text(text);
    if (strchr(text, ':'))
        return duration_read((Node){ .value = value }, ms, NULL);
    static const char units[] = "dhms";
    static const int64_t unit_ms[] = { 24 * HOUR_MS, HOUR_MS, MINUTE_MS, 1000 };
    int sign = *text == '-' ? -1 : 1;
    text += *text == '-';
    *ms = 0;
    if (g_str_equal(text, "0"))
        return true;
    const char *unit = units;
    do {
        size_t digits = strspn(text, G_CSET_DIGITS);
        if (digits < 1 || digits > 6 || !text[digits] ||
            !(unit = strchr(unit, g_ascii_tolower(text[digits]))))
            return false;
        *ms += sign * g_ascii_strtoll(text, NULL, 10) * unit_ms[unit++ - units];
        text += digits + 1;
    } while (*text);
    return true;
}

static json_t *read_duration(const char *name, const char *text, GError **error)
{
    int64_t ms = 0;
    return parse_duration(text + (*text == '+'), &ms)
               ? duration_to_json(ms)
               : fail_null(error, ERROR_INPUT,
                           "%s: expected a length such as 1:30:00, 90m or 1h30m, found '%s'", name,
                           text);
}

/* A time with no zone is in ours, which need not be the daemon's. */
static json_t *read_time(const char *name, const char *text, GError **error)
{
    g_autoptr(json_t) value = document_text(text);
    int64_t ms = 0;
    if (g_ascii_strcasecmp(text, "now") == 0 || (*text == '+' && parse_duration(text + 1, &ms)))
        return document_time(g_get_real_time() / 1000 + ms);
    return time_read((Node){ .value = value }, &ms, NULL)
               ? document_time(ms)
               : fail_null(error, ERROR_INPUT,
                           "%s: expected a time such as 2030-01-31T14:00, now or +10m, found '%s'",
                           name, text);
}

static json_t *read_list(FlagKind kind, const char *name, const char *text, GError **error)
{
    g_auto(GStrv) words = g_strsplit(text, ",", -1);
    g_autoptr(json_t) list = json_array();
    for (char **word = words; *word; word++)
        if (*g_strstrip(*word) &&
            json_array_append_new(list, request_value(kind, name, *word, error)))
            return NULL;
    return g_steal_pointer(&list);
}

json_t *request_value(FlagKind kind, const char *name, const char *text, GError **error)
{
    int64_t integer = 0;
    double number = 0;
    switch (kind) {
    case FLAG_ON:
    case FLAG_OFF:
        return json_boolean(kind == FLAG_ON);
    case FLAG_PATH:
        return transfer_path(text);
    case FLAG_INTEGER:
        return option_integer(name, text, -MAX_NUMBER, MAX_NUMBER, &integer, error)
                   ? json_integer(integer)
                   : NULL;
    case FLAG_NUMBER:
        return option_number(name, text, 0, MAX_NUMBER, &number, error) ? document_number(number)
                                                                        : NULL;
    case FLAG_DURATION:
        return read_duration(name, text, error);
    case FLAG_TIME:
        return read_time(name, text, error);
    case FLAG_WORDS:
    case FLAG_INTEGERS:
        return read_list(kind == FLAG_WORDS ? FLAG_TEXT : FLAG_INTEGER, name, text, error);
    case FLAG_JSON_FILE:
        return document_load(text, error);
    case FLAG_TEXT:
        break;
    }
    return document_text(text);
}

typedef struct {
    const RequestFlag *flag;
    gboolean is_set;
    char *text;
} Given;

static bool add_to_body(json_t *body, const Given *given, GError **error)
{
    const RequestFlag *flag = given->flag;
    g_autofree char *name = g_strconcat("--", flag->name, NULL);
    if (!given->is_set && !given->text)
        return true;
    if (json_object_get(body, flag->key))
        return fail(error, ERROR_INPUT, "%s and its opposite cannot both be given", name);
    bool is_none = flag->takes_none && given->text && !g_ascii_strcasecmp(given->text, "none");
    return !json_object_set_new(
        body, flag->key,
        is_none ? json_null()
                : request_value(flag->kind, name, given->text ? given->text : "", error));
}

json_t *request_flags_parse(Invocation *invocation, const RequestFlag *flags,
                            const RequestFlag *more, GError **error)
{
    Given given[MAX_FLAGS] = { 0 };
    GOptionEntry entries[MAX_FLAGS + 1] = { 0 };
    size_t count = 0;
    const RequestFlag *tables[] = { flags, more };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const RequestFlag *flag = tables[i]; flag && flag->name; flag++, count++) {
            g_assert(count < MAX_FLAGS);
            given[count].flag = flag;
            entries[count] =
                flag->value
                    ? (GOptionEntry)OPTION_TEXT(flag->name, &given[count].text, flag->value,
                                                flag->help)
                    : (GOptionEntry)OPTION_FLAG(flag->name, &given[count].is_set, flag->help);
        }
    g_autoptr(json_t) body = json_object();
    bool parsed = invocation_parse(invocation, entries, error);
    for (size_t i = 0; i < count; i++) {
        parsed = parsed && add_to_body(body, &given[i], error);
        g_free(given[i].text);
    }
    return parsed ? g_steal_pointer(&body) : NULL;
}
