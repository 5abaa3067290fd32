/* Polygon's full and standard packages. Only problem.xml says what a file is. */
#include "judge/packages/formats/polygon/polygon.h"

enum { JURY_TIME_MS = 60000 };

static bool read_judging(Polygon *polygon, const json_t *judging, GError **error)
{
    Draft *draft = polygon->draft;
    double time_ms = 0;
    double memory_bytes = 0;
    double runs = 1;
    if (!markup_number(xml_text(polygon->testset, "time-limit"), "time-limit", &time_ms, error) ||
        !markup_number(xml_text(polygon->testset, "memory-limit"), "memory-limit", &memory_bytes,
                       error) ||
        !markup_number(xml_attribute(judging, "run-count"), "run-count", &runs, error))
        return false;
    if (runs > PROBLEM_MAX_PASSES)
        return fail(error, ERROR_INPUT, "run-count: a test may have at most %d runs",
                    PROBLEM_MAX_PASSES);
    if (runs > 1 && !xml_first(xml_first(polygon->problem, "assets"), "interactor"))
        return draft_refuse("run-count", "multi-pass problems without an interactor", error);
    if (runs > 1)
        json_object_update_new(draft->manifest,
                               json_pack("{si ss}", "passes", (int)runs, "handover", "output"));
    static const char *const files[][3] = { { "input-file", "stdin", "input_file" },
                                            { "output-file", "stdout", "output_file" } };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const char *name = xml_attribute(judging, files[i][0]);
        if (*name && !g_str_equal(name, files[i][1]))
            json_object_set_new(draft->manifest, files[i][2], json_string(name));
    }
    polygon->points_are_absolute =
        !g_str_equal(xml_attribute(judging, "treat-points-from-checker-as-percent"), "true");
    return draft_set_limit(draft, "time_ms", time_ms, LIMIT_MAX_TIME_MS, "time-limit", error) &&
           draft_set_limit(draft, "memory_mib", memory_bytes / MIB, LIMIT_MAX_MIB, "memory-limit",
                           error) &&
           draft_loosen_limits(draft, JURY_TIME_MS, error);
}

static bool read_problem(Polygon *polygon, GError **error)
{
    const json_t *judging = xml_first(polygon->problem, "judging");
    g_autoptr(json_t) testsets = xml_all(judging, "testset");
    FOR_EACH_ITEM (testset, testsets)
        if (g_str_equal(xml_attribute(testset, "name"), "tests"))
            polygon->testset = testset;
    if (!polygon->testset)
        return fail(error, ERROR_INPUT, "no <testset name=\"tests\"> in <judging>");
    if (*xml_attribute(polygon->problem, "short-name"))
        polygon->draft->name = g_strdup(xml_attribute(polygon->problem, "short-name"));
    polygon->draft->from_windows = true;
    polygon->draft->include_folders = g_strdupv((char **)NAMES("files"));
    polygon_add_statements(polygon);
    return read_judging(polygon, judging, error) && polygon_add_graders(polygon, error) &&
           polygon_add_jury(polygon, error) && polygon_add_tests(polygon, error) &&
           polygon_add_groups(polygon, error) && polygon_add_solutions(polygon, error);
}

bool import_polygon(Draft *draft, const char *marker, GError **error)
{
    g_autofree char *text = package_read(draft->package, marker, PACKAGE_MAX_DOCUMENT_BYTES, error);
    g_autoptr(json_t) problem = text ? xml_to_json(text, marker, error) : NULL;
    g_autoptr(json_t) groups = json_object();
    g_autoptr(json_t) commands = json_object();
    Polygon polygon = {
        .draft = draft, .problem = problem, .groups = groups, .commands = commands
    };
    return problem && (read_problem(&polygon, error) || fail_within(error, "%s: ", marker));
}
