/* Polygon's contest.xml, which has a name and problems, but no times, teams or rules. */
#include "judge/packages/contest/gathering.h"
#include "judge/packages/draft/markup.h"

static const char *choose_name(const json_t *root)
{
    g_autoptr(json_t) names = xml_all(root, "names/name");
    FOR_EACH_ITEM (name, names)
        if (g_ascii_strcasecmp(xml_attribute(name, "language"), "english") == 0)
            return xml_attribute(name, "value");
    return xml_attribute(json_array_get(names, 0), "value");
}

static bool add_problem(Gathering *gathering, const char *file, const json_t *element,
                        GError **error)
{
    const char *url = xml_attribute(element, "url");
    size_t line = (size_t)document_integer_at(element, "line");
    size_t length = strcspn(url, "?#");
    while (length && url[length - 1] == '/')
        length--;
    g_autofree char *path = g_strndup(url, length);
    if (!*path)
        return fail(error, ERROR_INPUT, "%s:%zu: a <problem> needs a url that ends in its name",
                    file, line);
    g_autofree char *label = g_ascii_strup(xml_attribute(element, "index"), -1);
    json_t *problem = json_pack("{ss ss}", "slug", name_base(path), "label", label);
    gathering_note(gathering, problem, file, line);
    json_array_append_new(gathering_list(gathering, "problems"), problem);
    return true;
}

bool gather_polygon(Gathering *gathering, const char *file, GError **error)
{
    g_autofree char *text = gathering_read(gathering, file, error);
    g_autoptr(json_t) root = text ? xml_to_json(text, file, error) : NULL;
    if (!root)
        return false;
    size_t line = (size_t)document_integer_at(root, "line");
    g_autoptr(json_t) problems = xml_all(root, "problems/problem");
    if (!document_says(root, "name", "contest") || json_array_size(problems) == 0)
        return fail(error, ERROR_INPUT, "%s:%zu: expected Polygon's <contest> with <problems>",
                    file, line);
    g_autoptr(json_t) contest =
        json_pack("{ss ss}", "name", choose_name(root), "duration", "5:00:00");
    gathering_note(gathering, contest, file, line);
    /* A contest.yaml beside it may give what it lacks. */
    if (json_object_update_missing(json_object_get(gathering->raw, "contest"), contest) < 0)
        json_object_set(gathering->raw, "contest", contest);
    if (json_object_get(gathering->raw, "problems"))
        return true;
    FOR_EACH_ITEM (problem, problems)
        if (!add_problem(gathering, file, problem, error))
            return false;
    return true;
}
