#include "judge/service/contest/round.h"

#include "judge/base/fields.h"
#include "judge/contest/bundle.h"
#include "judge/contest/times.h"

enum { ROUND_FORMAT = 1, MAX_MINUTES = 366 * 24 * 60 };

static json_t *read_problems(Node node, const char *const *slugs, GError **error)
{
    if (!node_array(node, error))
        return NULL;
    g_autofree const char **chosen = g_new0(const char *, json_array_size(node.value) + 1);
    for (size_t i = 0; i < json_array_size(node.value); i++) {
        Node item = node_item(node, i);
        int index = 0;
        if (!node_choice(item, slugs, &index, error))
            return NULL;
        const char *spelt = json_string_value(item.value);
        const char *slug = g_strv_contains(slugs, spelt) ? spelt : slugs[index];
        if (g_strv_contains(chosen, slug)) {
            node_set_error(item, error, "'%s' is listed twice", slug);
            return NULL;
        }
        chosen[i] = slug;
    }
    if (!chosen[0])
        node_set_error(node, error, "list at least one problem");
    return chosen[0] ? document_texts(chosen) : NULL;
}

json_t *round_read(json_t *root, const char *const *slugs, GError **error)
{
    Node node = { .value = root };
    if (!node_format(node, ROUND_FORMAT, error) ||
        !node_object(node, NAMES("format", "title", "start", "duration_minutes", "problems"),
                     error))
        return NULL;
    for (const char *const *key = NAMES("start", "duration_minutes", "problems"); *key; key++)
        if (!node_require(node_key(node, *key), error))
            return NULL;
    g_autofree char *title = g_strdup("Round");
    g_autofree char *start_text = NULL;
    int64_t start_ms = 0;
    double minutes = 0;
    json_t *problems = NULL;
    if (!node_string(node_key(node, "title"), &title, error) ||
        !node_string(node_key(node, "start"), &start_text, error) ||
        !time_read(node_key(node, "start"), &start_ms, error) ||
        !node_number(node_key(node, "duration_minutes"), 0.001, MAX_MINUTES, &minutes, error) ||
        !(problems = read_problems(node_key(node, "problems"), slugs, error)))
        return NULL;
    /* A round with another start is another contest. */
    g_autoptr(GDateTime) start = g_date_time_new_from_unix_utc(start_ms / 1000);
    g_autofree char *id = g_date_time_format(start, "round-%Y%m%d-%H%M%S");
    g_autoptr(json_t) bundle =
        json_pack("{s{ss so so so ss sb sb} so}", "contest", "id", id, "name", document_text(title),
                  "start_time", document_time(start_ms), "duration",
                  duration_to_json((int64_t)(minutes * 60000)), "rule", "classic", "open", true,
                  "public", false, "problems", problems);
    return bundle_read(bundle, NULL, error);
}

json_t *round_to_json(const Listing *round, int64_t now_ms)
{
    if (!round)
        return json_null();
    return json_pack("{ss so so ss}", "title", round->name, "start",
                     document_time(round->timeline.start_ms), "end",
                     document_time(round->timeline.end_ms), "phase",
                     PHASE_NAMES[timeline_phase(round->timeline, 0, now_ms)]);
}
