/* Polygon's full and standard packages. Only problem.xml says what a file is. */
#include "judge/formats/importers.h"
#include "judge/formats/markup.h"
#include "judge/formats/programs.h"

enum { OUTPUT_MIB = 256, JURY_TIME_MS = 60000, MAX_NUMBER_WIDTH = 9 };

/* For tests that have points and no group. */
#define LOOSE_GROUP "tests"

typedef struct {
    Draft *draft;
    const json_t *problem, *testset;
    json_t *groups;   /* name -> {"tests": [name], "points"} */
    json_t *commands; /* a generator's command line -> how many tests it makes */
    bool points_are_absolute;
} Polygon;

static const char *text_at(const json_t *element, const char *path)
{
    return document_string_at(xml_first(element, path), "text");
}

static char *source_of(const json_t *element)
{
    return g_strdelimit(g_strdup(xml_attribute(xml_first(element, "source"), "path")), "\\", '/');
}

/* A pattern holds one %d or %0Nd. */
static char *fill_pattern(const Polygon *polygon, const char *element, size_t number,
                          GError **error)
{
    const char *pattern = text_at(polygon->testset, element);
    const char *percent = strchr(pattern, '%');
    char *end = NULL;
    guint64 width = percent ? g_ascii_strtoull(percent + 1, &end, 10) : 0;
    if (!percent || *end != 'd' || strchr(end, '%') || width > MAX_NUMBER_WIDTH)
        return fail_null(error, ERROR_INPUT, "%s: expected a path with one %%d, found '%.80s'",
                         element, pattern);
    return g_strdup_printf("%.*s%0*zu%s", (int)(percent - pattern), pattern, (int)width, number,
                           end + 1);
}

static bool read_judging(Polygon *polygon, const json_t *judging, GError **error)
{
    Draft *draft = polygon->draft;
    double time_ms = 0;
    double memory_bytes = 0;
    double runs = 1;
    if (!markup_number(text_at(polygon->testset, "time-limit"), "time-limit", &time_ms, error) ||
        !markup_number(text_at(polygon->testset, "memory-limit"), "memory-limit", &memory_bytes,
                       error) ||
        !markup_number(xml_attribute(judging, "run-count"), "run-count", &runs, error))
        return false;
    if (runs > 1)
        return draft_refuse("run-count", "multi-pass problems", error);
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
           draft_set_limit(draft, "output_mib", OUTPUT_MIB, LIMIT_MAX_MIB, "", error) &&
           draft_set_limit(draft, "jury_time_ms", JURY_TIME_MS, LIMIT_MAX_TIME_MS, "", error);
}

static bool refuse_graders(const Polygon *polygon, GError **error)
{
    g_autoptr(json_t) resources = xml_all(polygon->problem, "files/resources/file");
    FOR_EACH_ITEM (resource, resources) {
        g_autoptr(json_t) assets = xml_all(resource, "assets/asset");
        FOR_EACH_ITEM (asset, assets)
            if (g_str_equal(xml_attribute(asset, "name"), "solution"))
                return draft_refuse(xml_attribute(resource, "path"),
                                    "graders that are compiled with each solution", error);
    }
    return true;
}

static bool add_jury(const Polygon *polygon, GError **error)
{
    Draft *draft = polygon->draft;
    const json_t *assets = xml_first(polygon->problem, "assets");
    for (const char *const *role = NAMES("checker", "interactor"); *role; role++) {
        const json_t *element = xml_first(assets, *role);
        if (!element)
            continue;
        g_autofree char *source = source_of(element);
        json_t *program = programs_add_jury(draft, source, "testlib", error);
        if (!program)
            return fail_within(error, "the %s: ", *role);
        if (!polygon->points_are_absolute)
            json_object_set_new(program, "max_points", json_integer(100));
        json_object_set_new(draft->manifest, *role, program);
    }
    g_autoptr(json_t) validators = xml_all(assets, "validators/validator");
    g_autoptr(json_t) lone = xml_all(assets, "validator");
    json_array_extend(validators, lone);
    FOR_EACH_ITEM (validator, validators) {
        g_autofree char *source = source_of(validator);
        if (!programs_add_validator(draft, source, NULL, error))
            return false;
    }
    FOR_EACH_ITEM (validator, json_object_get(draft->manifest, "validator"))
        json_object_set_new(validator, "args", json_pack("[ss]", "--testset", "tests"));
    return true;
}

static char *find_generator(const Polygon *polygon, const char *word)
{
    g_autoptr(json_t) executables = xml_all(polygon->problem, "files/executables/executable");
    g_autofree char *wanted = name_without_extension(word);
    FOR_EACH_ITEM (executable, executables) {
        g_autofree char *source = source_of(executable);
        g_autofree char *stem = name_without_extension(name_base(source));
        if (g_str_equal(stem, word) || g_str_equal(stem, wanted))
            return g_steal_pointer(&source);
    }
    return NULL;
}

static bool set_generator(const Polygon *polygon, const json_t *element, size_t number,
                          json_t *test, GError **error)
{
    const char *command = xml_attribute(element, "cmd");
    g_auto(GStrv) quoted = NULL;
    g_autoptr(json_t) words =
        strchr(command, '"') && g_shell_parse_argv(command, NULL, &quoted, NULL)
            ? document_texts((const char *const *)quoted)
            : markup_words(command);
    const char *word = json_string_value(json_array_get(words, 0));
    g_autofree char *source = word ? find_generator(polygon, word) : NULL;
    if (!source)
        return fail(error, ERROR_INPUT, "no executable in the package can run `%.80s`", command);
    g_autoptr(json_t) generator = programs_add_jury(polygon->draft, source, NULL, error);
    json_array_remove(words, 0);
    json_object_set_new(test, "generator", document_text(source));
    json_object_set(test, "args", words);
    const char *file = xml_attribute(element, "from-file");
    if (*file || document_integer_at(polygon->commands, command) > 1)
        json_object_set_new(test, "from_file",
                            *file ? json_string(file) : json_sprintf("%zu", number));
    return generator != NULL;
}

static bool place_in_group(const Polygon *polygon, const json_t *element, json_t *test,
                           GError **error)
{
    const json_t *manifest = polygon->draft->manifest;
    double points = 0;
    if (!markup_number(xml_attribute(element, "points"), "points", &points, error))
        return false;
    const char *name = xml_attribute(element, "group");
    if (*name && json_object_get(manifest, "validator"))
        json_object_set_new(test, "validator_args", json_pack("[ss]", "--group", name));
    if (points > 0 && polygon->points_are_absolute &&
        (json_object_get(manifest, "checker") || json_object_get(manifest, "interactor")))
        json_object_set_new(test, "max_points", document_number(points));
    name = *name ? name : LOOSE_GROUP;
    if (!json_object_get(polygon->groups, name))
        json_object_set_new(polygon->groups, name, json_pack("{s[] s[]}", "tests", "points"));
    json_t *group = json_object_get(polygon->groups, name);
    json_array_append(json_object_get(group, "tests"), test);
    json_array_append_new(json_object_get(group, "points"), document_number(points));
    return true;
}

static bool add_test(const Polygon *polygon, const json_t *element, size_t number, GError **error)
{
    Draft *draft = polygon->draft;
    g_autofree char *input = fill_pattern(polygon, "input-path-pattern", number, error);
    g_autofree char *answer =
        input ? fill_pattern(polygon, "answer-path-pattern", number, error) : NULL;
    if (!answer)
        return false;
    if (!file_name_stays_inside(input) || !file_name_stays_inside(answer))
        return fail(error, ERROR_INPUT, "%s or %s leads outside the package; correct the pattern",
                    input, answer);
    bool generated = *xml_attribute(element, "cmd") && !package_has_file(draft->package, input);
    bool answered = package_has_file(draft->package, answer);
    draft->needs_generating |= generated || !answered;
    g_autofree char *name = g_strdup_printf("%02zu", number);
    json_t *test =
        draft_add_test(draft, name, generated ? NULL : input, answered ? answer : NULL, error);
    if (test && g_str_equal(xml_attribute(element, "sample"), "true"))
        json_object_set_new(test, "sample", json_true());
    return test && (!generated || set_generator(polygon, element, number, test, error)) &&
           place_in_group(polygon, element, test, error);
}

static bool add_tests(const Polygon *polygon, GError **error)
{
    g_autoptr(json_t) tests = xml_all(polygon->testset, "tests/test");
    double count = 0;
    if (!markup_number(text_at(polygon->testset, "test-count"), "test-count", &count, error))
        return false;
    FOR_EACH_ITEM (test, tests) {
        const char *command = xml_attribute(test, "cmd");
        json_object_set_new(polygon->commands, command,
                            json_integer(document_integer_at(polygon->commands, command) + 1));
    }
    size_t total = MAX(json_array_size(tests), (size_t)MIN(count, PROBLEM_MAX_TESTS + 1));
    for (size_t i = 0; i < total; i++)
        if (!add_test(polygon, json_array_get(tests, i), i + 1, error))
            return fail_within(error, "test %zu: ", i + 1);
    return total || fail(error, ERROR_INPUT, "the testset has no tests");
}

static const json_t *find_group(const Polygon *polygon, const char *name)
{
    g_autoptr(json_t) groups = xml_all(polygon->testset, "groups/group");
    FOR_EACH_ITEM (group, groups)
        if (g_str_equal(xml_attribute(group, "name"), name))
            return group;
    return NULL;
}

static json_t *describe_group(const json_t *element, const char *name, const json_t *members,
                              GError **error)
{
    bool complete = g_str_equal(xml_attribute(element, "points-policy"), "complete-group");
    g_autoptr(json_t) names = json_array();
    double points = 0;
    FOR_EACH_ITEM (test, json_object_get(members, "tests")) {
        json_t *weight = json_array_get(json_object_get(members, "points"), test_index);
        points += json_number_value(weight);
        json_array_append(names, json_object_get(test, "name"));
        if (complete)
            json_object_del(test, "max_points");
        else
            json_object_set(test, "weight", weight);
    }
    double stated = 0;
    if (!markup_number(xml_attribute(element, "points"), "a group's points", &stated, error))
        return NULL;
    return json_pack("{ss so ss sO}", "name", name, "points",
                     document_number(complete && stated > 0 ? stated : points), "scoring",
                     complete ? "all" : "sum", "tests", names);
}

/* After the groups that it depends on. */
static bool add_group(const Polygon *polygon, const char *name, GError **error)
{
    json_t *members = json_object_get(polygon->groups, name);
    if (document_says(members, "state", "added"))
        return true;
    if (json_object_get(members, "state"))
        return fail(error, ERROR_INPUT, "the group '%s' depends on itself", name);
    json_object_set_new(members, "state", json_string("waiting"));
    const json_t *element = find_group(polygon, name);
    g_autoptr(json_t) dependencies = xml_all(element, "dependencies/dependency");
    g_autoptr(json_t) depends = json_array();
    FOR_EACH_ITEM (dependency, dependencies) {
        const char *needed = xml_attribute(dependency, "group");
        if (!json_object_get(polygon->groups, needed))
            continue; /* A group without tests always passes. */
        if (!add_group(polygon, needed, error))
            return false;
        json_array_append_new(depends, json_string(needed));
    }
    json_t *group = describe_group(element, name, members, error);
    if (!group)
        return false;
    if (json_array_size(depends))
        json_object_set(group, "depends", depends);
    draft_append(polygon->draft, "groups", group);
    json_object_set_new(members, "state", json_string("added"));
    return true;
}

static bool add_groups(const Polygon *polygon, GError **error)
{
    json_t *manifest = polygon->draft->manifest;
    if (json_object_size(polygon->groups) > PROBLEM_MAX_GROUPS)
        return fail(error, ERROR_INPUT, "a problem has at most %d groups", PROBLEM_MAX_GROUPS);
    const char *name;
    json_t *members;
    json_object_foreach (polygon->groups, name, members)
        if (!add_group(polygon, name, error))
            return false;
    FOR_EACH_ITEM (group, json_object_get(manifest, "groups"))
        if (document_number_at(group, "points") > 0)
            return true;
    /* Without points, it is all or nothing. */
    json_object_del(manifest, "groups");
    FOR_EACH_ITEM (test, json_object_get(manifest, "tests"))
        json_object_del(test, "weight");
    return true;
}

static const struct {
    const char *tag;
    VerdictSet expect;
} TAGS[] = {
    { "main", VERDICT_SET(VERDICT_AC) },
    { "accepted", VERDICT_SET(VERDICT_AC) },
    { "wrong-answer", VERDICT_SET(VERDICT_WA) },
    { "presentation-error", VERDICT_SET(VERDICT_WA) },
    { "time-limit-exceeded", VERDICT_SET(VERDICT_TLE) },
    { "memory-limit-exceeded", VERDICT_SET(VERDICT_MLE) },
    { "time-limit-exceeded-or-accepted", VERDICT_SET(VERDICT_TLE) | VERDICT_SET(VERDICT_AC) },
    { "time-limit-exceeded-or-memory-limit-exceeded",
      VERDICT_SET(VERDICT_TLE) | VERDICT_SET(VERDICT_MLE) },
    { "rejected", VERDICTS_FAILURE },
};

static bool add_solution(Draft *draft, const json_t *element, GError **error)
{
    const char *tag = xml_attribute(element, "tag");
    const char *type = xml_attribute(xml_first(element, "source"), "type");
    g_autofree char *source = source_of(element);
    VerdictSet expect = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(TAGS); i++)
        expect |= g_str_equal(TAGS[i].tag, tag) ? TAGS[i].expect : 0;
    g_autoptr(GError) lack = NULL;
    if (!expect)
        error_set(&lack, ERROR_INPUT, 0, "%s is tagged '%s'", source, tag);
    else if (g_str_has_prefix(type, "python.2") || g_str_has_prefix(type, "python.pypy2"))
        error_set(&lack, ERROR_INPUT, 0, "%s is in Python 2, which this judge lacks", source);
    if (lack || !programs_language(draft, source, &lack)) {
        draft_note(draft, "the solution %s; it is left out", lack->message);
        return true;
    }
    if (!programs_add(draft, DRAFT_SOLUTIONS, name_base(source), source, error))
        return false;
    json_t *solution = draft_list_solution(draft, name_base(source), source, expect, 0);
    if (g_str_equal(tag, "main"))
        json_object_set_new(solution, "reference", json_true());
    if (strstr(type, "pypy"))
        json_object_set_new(solution, "language", json_string("pypy"));
    return true;
}

static bool add_solutions(const Polygon *polygon, GError **error)
{
    g_autoptr(json_t) solutions = xml_all(polygon->problem, "assets/solutions/solution");
    FOR_EACH_ITEM (solution, solutions)
        if (!add_solution(polygon->draft, solution, error))
            return false;
    return true;
}

static bool add_statement(const Polygon *polygon, GError **error)
{
    Draft *draft = polygon->draft;
    g_autoptr(json_t) names = xml_all(polygon->problem, "names/name");
    const json_t *chosen = json_array_get(names, 0);
    FOR_EACH_ITEM (name, names)
        if (g_str_equal(xml_attribute(name, "language"), "english"))
            chosen = name;
    if (!chosen)
        return true;
    json_object_set_new(draft->manifest, "title", json_string(xml_attribute(chosen, "value")));
    g_autoptr(GString) statement = g_string_new(NULL);
    g_string_printf(statement, "# %s\n", xml_attribute(chosen, "value"));
    for (const char *const *part =
             NAMES("legend", "input", "output", "interaction", "scoring", "notes");
         *part; part++) {
        g_autofree char *file = g_strdup_printf("statement-sections/%s/%s.tex",
                                                xml_attribute(chosen, "language"), *part);
        g_autofree char *text =
            package_read(draft->package, file, PACKAGE_MAX_DOCUMENT_BYTES, NULL);
        if (text && !g_str_equal(*part, "legend"))
            g_string_append_printf(statement, "\n## %c%s\n", g_ascii_toupper(**part), *part + 1);
        if (text)
            g_string_append_printf(statement, "\n%s", text);
    }
    return draft_add_text(draft, DRAFT_PROBLEM, "statement.md", statement->str, error);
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
    polygon->draft->include_folders = g_strdupv((char **)NAMES("files"));
    return add_statement(polygon, error) && read_judging(polygon, judging, error) &&
           refuse_graders(polygon, error) && add_jury(polygon, error) &&
           add_tests(polygon, error) && add_groups(polygon, error) && add_solutions(polygon, error);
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
