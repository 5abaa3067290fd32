/* Finds a DMOJ problem's cases by the names of the files in its archive. */
#include "judge/base/text.h"
#include "judge/packages/formats/dmoj/dmoj.h"

#define NUMBERS "(?:(?:^|\\W)(?P<batch>\\d+)[^\\d\\s]+)?(?P<case>\\d+)[^\\d\\s]*$"
#define DEFAULT_INPUT "^(?=.*?\\.in|in).*?" NUMBERS
#define DEFAULT_OUTPUT "^(?=.*?\\.out|out).*?" NUMBERS

/* Numbers that differ only in leading zeros are the same. NULL if the group took no part. */
static char *fetch_label(const GMatchInfo *match, const char *group)
{
    g_autofree char *text = g_match_info_fetch_named(match, group);
    if (!text || !*text)
        return NULL;
    return g_utf8_make_valid(text + MIN(strspn(text, "0"), strlen(text) - 1), -1);
}

static json_t *member(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

/* Fills `found`: batch -> case -> {"in", "out"}, where a lone case is the case "" of a batch. */
static bool match_side(json_t *found, const GPtrArray *files, Node format, const char *pattern,
                       const char *side, GError **error)
{
    if (!settings_text(format, &pattern, error))
        return false;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_ANCHORED, 0, NULL);
    if (!regex)
        return node_fail(format, error, "expected a regular expression");
    FOR_EACH (const char *, file, files) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_utf8_validate(file, -1, NULL) || !g_regex_match(regex, file, 0, &match))
            continue;
        g_autofree char *batch = fetch_label(match, "batch");
        g_autofree char *number = fetch_label(match, "case");
        if (!number)
            return node_fail(format, error, "its group 'case' matches nothing in %s", file);
        json_t *pair = member(member(found, batch ? batch : number), batch ? number : "");
        if (json_object_get(pair, side))
            return node_fail(format, error, "%s and %s are the same case; rename one",
                             document_string_at(pair, side), file);
        json_object_set_new(pair, side, json_string(file));
    }
    return true;
}

static json_t *values_in_order(json_t *object)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value)
        g_ptr_array_add(keys, (char *)key);
    g_ptr_array_sort(keys, list_compare_naturally);
    json_t *values = json_array();
    FOR_EACH (const char *, each, keys)
        json_array_append(values, json_object_get(object, each));
    return values;
}

json_t *dmoj_match_cases(Dmoj *dmoj, GError **error)
{
    Package archive = { .root = dmoj->draft->package->archive };
    if (!archive.root)
        return fail_null(error, ERROR_INPUT,
                         "it has no tests; list test_cases, or name an archive");
    Node rules = node_key(dmoj->top, "test_cases");
    Node points = node_key(rules, "case_points");
    g_autoptr(GPtrArray) files = package_list_tree(&archive, "", error);
    g_autoptr(json_t) found = json_object();
    if (!files || !node_array(points, error) ||
        !match_side(found, files, node_key(rules, "input_format"), DEFAULT_INPUT, "in", error) ||
        !match_side(found, files, node_key(rules, "output_format"), DEFAULT_OUTPUT, "out", error))
        return NULL;
    g_autoptr(json_t) batches = values_in_order(found);
    if (points.value && json_array_size(points.value) < json_array_size(batches))
        return fail_null(error, ERROR_INPUT, "%s: expected %zu numbers, one for each case or batch",
                         points.place, json_array_size(batches));
    json_t *cases = json_array();
    FOR_EACH_ITEM (batch, batches) {
        json_t *entry = json_object_size(batch) == 1 && json_object_get(batch, "")
                            ? json_incref(json_object_get(batch, ""))
                            : json_pack("{so}", "batched", values_in_order(batch));
        json_object_set(entry, "points", json_array_get(points.value, batch_index));
        json_array_append_new(cases, entry);
    }
    return cases;
}
