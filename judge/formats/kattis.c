/* The Kattis and ICPC format, from legacy to 2025-09. Packages mix the versions' keys, so what is
 * there counts for more than the version that they state. */
#include "judge/formats/importers.h"
#include "judge/formats/markup.h"
#include "judge/formats/programs.h"
#include "judge/model/source.h"

#include <fnmatch.h>
#include <math.h>

enum { MAX_GLOB_STEPS = 100000 };

#define AC VERDICT_SET(VERDICT_AC)
#define WA VERDICT_SET(VERDICT_WA)
#define TLE VERDICT_SET(VERDICT_TLE)
#define ANY (AC | VERDICTS_FAILURE)

typedef struct {
    Draft *draft;
    Package *package;
    json_t *problem; /* problem.yaml */
    json_t *flags;   /* for the output validator, ahead of each group's */
    json_t *known;   /* a test's files and flags -> the test, so that linked ones run once */
    bool legacy, scoring, interactive, has_program, program_scores;
    bool holds_every_test; /* to a solution's rule; older tools stop at the deciding one */
    bool legacy_groups;    /* points go by accept_score and grader_flags */
} Kattis;

static json_t *read_yaml(const Kattis *kattis, const char *name, GError **error)
{
    g_autofree char *found = package_find(kattis->package, name);
    if (!found)
        return json_object();
    g_autofree char *text = package_read(kattis->package, found, PACKAGE_MAX_DOCUMENT_BYTES, error);
    g_autofree char *filled = text ? programs_fill_constants(kattis->draft, text) : NULL;
    return filled ? yaml_to_json(filled, found, error) : NULL;
}

static bool read_number(const json_t *object, const char *key, double *out, GError **error)
{
    const json_t *value = json_object_get(object, key);
    return !value ||
           markup_number(json_is_string(value) ? json_string_value(value) : "a list or mapping",
                         key, out, error);
}

/* A list as it is, or the words of a string. */
static json_t *words_of(json_t *value)
{
    return json_is_array(value)
               ? json_copy(value)
               : markup_words(json_is_string(value) ? json_string_value(value) : "");
}

static bool has_word(const json_t *object, const char *key, const char *word)
{
    g_autoptr(json_t) words = words_of(json_object_get(object, key));
    FOR_EACH_ITEM (item, words)
        if (json_is_string(item) && g_ascii_strcasecmp(json_string_value(item), word) == 0)
            return true;
    return false;
}

/* problem.yaml */

static const char *in_english(json_t *texts)
{
    json_t *english = json_is_object(texts) ? json_object_get(texts, "en") : texts;
    return json_string_value(english ? english : json_object_iter_value(json_object_iter(texts)));
}

static void read_constants(const Kattis *kattis)
{
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(kattis->problem, "constants"), name, value) {
        json_t *plain = json_is_object(value) ? json_object_get(value, "value") : value;
        json_object_set(kattis->draft->constants, name, plain);
        const char *variant;
        json_t *text;
        json_object_foreach (value, variant, text) {
            g_autofree char *key = g_strconcat(name, ".", variant, NULL);
            json_object_set(kattis->draft->constants, key, text);
        }
    }
}

static void note_ignored_keys(const Kattis *kattis)
{
    const char *const *known = NAMES(
        "problem_format_version", "type", "name", "uuid", "version", "author", "credits", "source",
        "source_url", "license", "rights_owner", "embargo_until", "limits", "keywords", "languages",
        "allow_file_writing", "constants", "validation", "validator_flags", "grading", "scoring");
    const char *key;
    json_t *value;
    json_object_foreach (kattis->problem, key, value)
        if (!g_strv_contains(known, key))
            draft_warn(kattis->draft, "problem.yaml: the unknown key '%s' is ignored", key);
    const json_t *languages = json_object_get(kattis->problem, "languages");
    if (languages && !json_is_null(languages) &&
        g_strcmp0(json_string_value(languages), "all") != 0)
        draft_warn(kattis->draft, "problem.yaml: 'languages' is not enforced; any may be used");
    if (json_object_get(json_object_get(kattis->problem, "limits"), "code"))
        draft_warn(kattis->draft, "problem.yaml: 'limits.code' is not enforced");
}

static bool read_type(Kattis *kattis, GError **error)
{
    const json_t *problem = kattis->problem;
    const char *version = document_string_at(problem, "problem_format_version");
    kattis->legacy = !*version || g_str_has_prefix(version, "legacy");
    if (!kattis->legacy && !g_str_has_prefix(version, "2023-07") &&
        !g_str_has_prefix(version, "2025-09"))
        draft_warn(kattis->draft, "the unknown format version '%s' is read as 2025-09", version);
    kattis->holds_every_test = !kattis->legacy && !g_str_has_prefix(version, "2023-07");
    for (const char *const *key = NAMES("type", "validation"); *key; key++) {
        kattis->interactive |= has_word(problem, *key, "interactive");
        for (const char *const *kind = NAMES("multi-pass", "submit-answer"); *kind; kind++) {
            g_autofree char *feature = g_strconcat(*kind, " problems", NULL);
            if (has_word(problem, *key, *kind))
                return draft_refuse(*key, feature, error);
        }
    }
    kattis->scoring = has_word(problem, "type", "scoring");
    kattis->flags = words_of(json_object_get(problem, "validator_flags"));
    for (const char *const *key = NAMES("grading", "scoring"); *key; key++)
        if (document_says(json_object_get(problem, *key), "objective", "min"))
            return draft_refuse(*key, "scores where less is better", error);
    const char *title = in_english(json_object_get(problem, "name"));
    if (title)
        json_object_set_new(kattis->draft->manifest, "title", json_string(title));
    note_ignored_keys(kattis);
    read_constants(kattis);
    return true;
}

/* DOMjudge's two ways to state a limit. */
static bool read_unofficial_time(const Kattis *kattis, double *seconds, GError **error)
{
    static const char *const places[][2] = {
        { ".timelimit", "^\\s*(\\S+)" },
        { "domjudge-problem.ini", "^\\s*timelimit\\s*=\\s*[\"']?([^\\s\"']+)" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(places) && *seconds < 0; i++) {
        g_autofree char *name = package_find(kattis->package, places[i][0]);
        if (!name)
            continue;
        g_autofree char *text = package_read(kattis->package, name, MIB, error);
        if (!text)
            return false;
        g_auto(GStrv) parts =
            g_regex_split_simple(places[i][1], text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
        if (parts[0] && !markup_number(parts[1], name, seconds, error))
            return false;
    }
    return true;
}

static bool read_limits(const Kattis *kattis, GError **error)
{
    Draft *draft = kattis->draft;
    const json_t *limits = json_object_get(kattis->problem, "limits");
    double seconds = -1;
    double memory_mib = 2048;
    double output_mib = 8;
    double jury_seconds = 60;
    double multiplier = kattis->legacy ? 5 : 2;
    double step = 1;
    if (!read_number(limits, "time_limit", &seconds, error) ||
        !read_number(limits, "memory", &memory_mib, error) ||
        !read_number(limits, "output", &output_mib, error) ||
        !read_number(limits, "validation_time", &jury_seconds, error) ||
        !read_number(limits, "time_multiplier", &multiplier, error) ||
        !read_number(json_object_get(limits, "time_multipliers"), "ac_to_time_limit", &multiplier,
                     error) ||
        !read_number(limits, "time_resolution", &step, error) ||
        !read_unofficial_time(kattis, &seconds, error))
        return false;
    if (seconds < 0) {
        draft->time_rule.multiplier = MAX(multiplier, 1);
        draft->time_rule.step_ms = CLAMP(step * 1000, 1, LIMIT_MAX_TIME_MS);
    }
    return (seconds < 0 || draft_set_limit(draft, "time_ms", seconds * 1000, LIMIT_MAX_TIME_MS,
                                           "the time limit", error)) &&
           draft_set_limit(draft, "memory_mib", memory_mib, LIMIT_MAX_MIB, "memory", error) &&
           draft_set_limit(draft, "output_mib", output_mib, LIMIT_MAX_MIB, "output", error) &&
           draft_set_limit(draft, "jury_time_ms", MIN(jury_seconds * 1000, LIMIT_MAX_TIME_MS),
                           LIMIT_MAX_TIME_MS, "validation_time", error);
}

static bool add_statement(const Kattis *kattis, GError **error)
{
    for (const char *const *extension = NAMES(".md", ".tex"); *extension; extension++) {
        for (const char *const *folder = NAMES("statement", "problem_statement"); *folder;
             folder++) {
            g_autoptr(GPtrArray) files = package_list(kattis->package, *folder, error);
            if (!files)
                return false;
            const char *chosen = NULL;
            FOR_EACH (const char *, file, files)
                if (name_has_extension(file, NAMES(*extension)) &&
                    package_has_file(kattis->package, file) &&
                    (!chosen || strstr(file, "/problem.en.")))
                    chosen = file;
            if (chosen)
                return programs_add(kattis->draft, DRAFT_PROBLEM, "statement.md", chosen, error);
        }
    }
    return true;
}

/* Validators */

/* The entries of a folder, less those that only go with a program. */
static GPtrArray *list_programs(const Kattis *kattis, const char *folder, GError **error)
{
    GPtrArray *names = package_list(kattis->package, folder, error);
    for (guint i = names ? names->len : 0; i-- > 0;)
        if (name_is_header(names->pdata[i]) || g_str_has_suffix(names->pdata[i], "/__pycache__") ||
            name_has_extension(names->pdata[i], NAMES(".md", ".txt", ".yaml", ".bin", ".exe", ".o",
                                                      ".class", ".pyc", ".disabled")))
            g_ptr_array_remove_index(names, i);
    return names;
}

static bool refuse_other_programs(const Kattis *kattis, GError **error)
{
    static const char *const folders[][2] = {
        { "include", "code that is included with each solution" },
        { "static_validator", "static validators" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autoptr(GPtrArray) files = package_list_tree(kattis->package, folders[i][0], error);
        if (!files || files->len)
            return files && draft_refuse(files->pdata[0], folders[i][1], error);
    }
    return true;
}

/* Sets `*found` if there is one. */
static bool find_output_validator(const Kattis *kattis, char **found, GError **error)
{
    g_autoptr(GPtrArray) single = list_programs(kattis, "output_validator", error);
    g_autoptr(GPtrArray) several =
        single ? list_programs(kattis, "output_validators", error) : NULL;
    if (!several)
        return false;
    if (single->len) {
        bool nested = single->len == 1 && package_has_folder(kattis->package, single->pdata[0]);
        *found = g_strdup(nested ? single->pdata[0] : "output_validator");
    } else if (programs_has_scripts(kattis->draft, "output_validators")) {
        *found = g_strdup("output_validators");
    } else if (several->len > 1) {
        return draft_refuse("output_validators", "more than one output validator", error);
    } else if (several->len) {
        *found = g_strdup(several->pdata[0]);
    }
    return true;
}

static bool add_output_validator(Kattis *kattis, GError **error)
{
    bool custom = kattis->interactive || has_word(kattis->problem, "validation", "custom");
    g_autofree char *from = NULL;
    if (!find_output_validator(kattis, &from, error))
        return false;
    if (!from)
        return !custom || fail(error, ERROR_INPUT,
                               "problem.yaml calls for an output validator, but there is none in "
                               "output_validator/ or output_validators/");
    if (kattis->legacy && !custom && g_str_has_prefix(from, "output_validators")) {
        draft_warn(kattis->draft, "%s is not used, since problem.yaml lacks `validation: custom`",
                   from);
        return true;
    }
    json_t *program = programs_add_jury(kattis->draft, from, "kattis", error);
    if (!program)
        return fail_within(error, "the output validator: ");
    kattis->has_program = true;
    kattis->program_scores =
        kattis->scoring && (!kattis->legacy || has_word(kattis->problem, "validation", "score"));
    json_object_set_new(program, "max_points", json_integer(0));
    json_object_set_new(kattis->draft->manifest, kattis->interactive ? "interactor" : "checker",
                        program);
    return true;
}

static bool add_input_validators(const Kattis *kattis, GError **error)
{
    for (const char *const *folder = NAMES("input_validators", "input_format_validators"); *folder;
         folder++) {
        g_autoptr(GPtrArray) names = list_programs(kattis, *folder, error);
        if (!names)
            return false;
        FOR_EACH (const char *, name, names)
            if (!programs_add_validator(kattis->draft, name, "kattis", error))
                return false;
    }
    return true;
}

/* The default output validator's flags as a comparator. */
static json_t *comparator_of(const json_t *flags, GError **error)
{
    g_autoptr(json_t) comparator = json_pack("{ss sb}", "type", "tokens", "ignore_case", true);
    for (size_t i = 0; i < json_array_size(flags); i++) {
        const char *flag = json_string_value(json_array_get(flags, i));
        bool both = g_strcmp0(flag, "float_tolerance") == 0;
        bool absolute = both || g_strcmp0(flag, "float_absolute_tolerance") == 0;
        bool relative = both || g_strcmp0(flag, "float_relative_tolerance") == 0;
        if (g_strcmp0(flag, "case_sensitive") == 0) {
            json_object_del(comparator, "ignore_case");
        } else if (g_strcmp0(flag, "space_change_sensitive") == 0) {
            json_object_set_new(comparator, "exact_spaces", json_true());
        } else if (absolute || relative) {
            const char *text = json_string_value(json_array_get(flags, ++i));
            double tolerance = 0;
            if (!markup_number(text && *text ? text : "nothing", flag, &tolerance, error))
                return NULL;
            json_object_set_new(comparator, "type", json_string("float"));
            if (absolute)
                json_object_set_new(comparator, "absolute", json_real(tolerance));
            if (relative)
                json_object_set_new(comparator, "relative", json_real(tolerance));
        } else {
            return fail_null(error, ERROR_INPUT, "'%s' is no flag of the default output validator",
                             flag ? flag : "a list or mapping");
        }
    }
    return g_steal_pointer(&comparator);
}

/* Tests */

static json_t *either(const json_t *settings, const char *key, const char *older_key)
{
    json_t *value = json_object_get(settings, key);
    return value ? value : json_object_get(settings, older_key);
}

static void set_validator_args(const Kattis *kattis, json_t *test, const json_t *settings)
{
    json_t *given = either(settings, "input_validator_args", "input_validator_flags");
    json_t *by_file = json_object();
    FOR_EACH_ITEM (validator, json_object_get(kattis->draft->manifest, "validator")) {
        const char *file = document_string_at(validator, "file");
        g_autofree char *stem = name_without_extension(name_base(file));
        json_t *own = json_is_object(given) ? either(given, name_base(file), stem) : given;
        if (document_says(given, "name", stem) || document_says(given, "name", name_base(file)))
            own = json_object_get(given, "flags");
        g_autoptr(json_t) args = words_of(own);
        if (json_array_size(args))
            json_object_set(by_file, file, args);
    }
    if (json_object_size(by_file))
        json_object_set(test, "validator_args", by_file);
    json_decref(by_file);
}

/* The first test's comparator becomes the problem's. */
static bool set_checking(const Kattis *kattis, json_t *test, json_t *flags, GError **error)
{
    json_t *manifest = kattis->draft->manifest;
    if (kattis->has_program) {
        if (json_array_size(flags))
            json_object_set(test, "checker_args", flags);
        return true;
    }
    g_autoptr(json_t) comparator = comparator_of(flags, error);
    json_t *common = json_object_get(manifest, "checker");
    if (comparator && !json_equal(common, comparator))
        json_object_set(common ? test : manifest, "checker", comparator);
    return comparator != NULL;
}

/* `folder` is as read_folder() makes it. */
static json_t *add_test(const Kattis *kattis, const json_t *folder, const char *input,
                        GError **error)
{
    g_autofree char *stem = name_without_extension(input);
    g_autofree char *yaml = g_strconcat(stem, ".yaml", NULL);
    g_autofree char *files = g_strconcat(stem, ".files", NULL);
    g_autofree char *answer_name = g_strconcat(stem, ".ans", NULL);
    g_autofree char *answer = package_find(kattis->package, answer_name);
    g_autoptr(json_t) settings =
        package_has_file(kattis->package, yaml) ? read_yaml(kattis, yaml, error) : json_object();
    if (!settings)
        return NULL;
    json_object_update_missing(settings, json_object_get(folder, "settings"));
    g_autoptr(json_t) args = words_of(json_object_get(settings, "args"));
    if (json_array_size(args) || package_has_folder(kattis->package, files)) {
        draft_refuse(input, "arguments or extra files for a solution", error);
        return NULL;
    }
    if (!answer && !kattis->interactive)
        return fail_null(error, ERROR_INPUT, "%s has no answer; add %s", input, answer_name);
    g_autoptr(json_t) flags = json_copy(kattis->flags);
    g_autoptr(json_t) own =
        words_of(either(settings, "output_validator_args", "output_validator_flags"));
    json_array_extend(flags, own);

    g_autofree char *input_path = package_resolve(kattis->package, input, error);
    g_autofree char *answer_path =
        input_path && answer ? package_resolve(kattis->package, answer, error) : g_strdup("");
    if (!input_path || !answer_path)
        return NULL;
    g_autoptr(json_t) identity =
        json_pack("[oo O s]", document_text(input_path), document_text(answer_path), flags,
                  kattis->program_scores ? document_string_at(folder, "name") : "");
    g_autofree char *key = document_line(identity);
    if (json_object_get(kattis->known, key))
        return json_object_get(kattis->known, key);
    json_t *test = draft_add_test(kattis->draft, strchr(stem, '/') + 1, input, answer, error);
    if (!test)
        return NULL;
    if (g_ascii_strncasecmp(stem, "data/sample/", strlen("data/sample/")) == 0)
        json_object_set_new(test, "sample", json_true());
    set_validator_args(kattis, test, settings);
    json_object_set(kattis->known, key, test);
    if (set_checking(kattis, test, flags, error))
        return test;
    g_prefix_error(error, "the flags for %s: ", input);
    return NULL;
}

/* A folder's own group file, with the `scoring` of the drafts put in the legacy words. */
static json_t *read_group_file(Kattis *kattis, const char *folder, GError **error)
{
    g_autofree char *newer = g_build_filename(folder, "test_group.yaml", NULL);
    g_autofree char *older = g_build_filename(folder, "testdata.yaml", NULL);
    g_autofree char *found = package_find(kattis->package, newer);
    if (!found)
        found = package_find(kattis->package, older);
    json_t *own = found ? read_yaml(kattis, found, error) : json_null();
    const json_t *scoring = json_object_get(own, "scoring");
    if (scoring) {
        json_object_set(own, "accept_score", json_object_get(scoring, "score"));
        json_object_set(own, "grader_flags", json_object_get(scoring, "aggregation"));
    }
    for (const char *const *key = NAMES("accept_score", "grader_flags", "range"); *key; key++)
        kattis->legacy_groups |= json_object_get(own, *key) != NULL;
    if (has_word(own, "grading", "custom")) {
        json_decref(own);
        draft_refuse(found, "custom graders", error);
        return NULL;
    }
    return own;
}

static int compare_bytes(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static void warn_if_unpaired(const Kattis *kattis, const char *answer)
{
    g_autofree char *stem = name_without_extension(answer);
    g_autofree char *input = g_strconcat(stem, ".in", NULL);
    g_autofree char *found = package_find(kattis->package, input);
    if (!found && package_has_file(kattis->package, answer))
        draft_warn(kattis->draft,
                   "%s has no input, so that test is missing; is the checkout complete?", answer);
}

static json_t *read_folder(Kattis *kattis, const char *name, json_t *inherited, GError **error);

static bool read_entry(Kattis *kattis, json_t *folder, const char *entry, GError **error)
{
    json_t *all = json_object_get(folder, "all");
    if (package_has_folder(kattis->package, entry)) {
        if (g_str_has_suffix(entry, ".files"))
            return true;
        g_autoptr(json_t) child =
            read_folder(kattis, entry, json_object_get(folder, "settings"), error);
        if (json_array_size(json_object_get(child, "all")))
            json_array_append(json_object_get(folder, "children"), child);
        json_array_extend(all, json_object_get(child, "all"));
        return child != NULL;
    }
    if (name_has_extension(entry, NAMES(".ans")))
        warn_if_unpaired(kattis, entry);
    if (!name_has_extension(entry, NAMES(".in")))
        return true;
    g_autofree char *path = g_build_filename(kattis->package->root, entry, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        draft_warn(kattis->draft, "%s is a link to nothing, so that test is missing", entry);
        return true;
    }
    json_t *test = add_test(kattis, folder, entry, error);
    json_array_append(json_object_get(folder, "tests"), test);
    json_array_append(all, test);
    return test != NULL;
}

/* Gives {"name", "own", "settings", "tests", "children", "all"}, where "own" is the group file or
 * null, "settings" adds what is inherited, and "all" holds the tests at any depth. */
static json_t *read_folder(Kattis *kattis, const char *name, json_t *inherited, GError **error)
{
    g_autoptr(json_t) own = read_group_file(kattis, name, error);
    g_autoptr(GPtrArray) entries = own ? package_list(kattis->package, name, error) : NULL;
    if (!entries)
        return NULL;
    json_t *settings = json_copy(inherited);
    json_object_update(settings, own);
    const char *below = strchr(name, '/');
    g_autoptr(json_t) folder =
        json_pack("{so sO so s[] s[] s[]}", "name", document_text(below ? below + 1 : name), "own",
                  own, "settings", settings, "tests", "children", "all");
    g_ptr_array_sort(entries, compare_bytes);
    FOR_EACH (const char *, entry, entries) {
        bool judged = g_ascii_strcasecmp(entry, "data/sample") == 0 ||
                      g_ascii_strcasecmp(entry, "data/secret") == 0;
        if ((below || judged) && !read_entry(kattis, folder, entry, error))
            return NULL;
    }
    return g_steal_pointer(&folder);
}

/* Scores */

static size_t count_of(const json_t *folder, const char *list)
{
    return json_array_size(json_object_get(folder, list));
}

static bool is_named(const json_t *folder, const char *name)
{
    return g_ascii_strcasecmp(document_string_at(folder, "name"), name) == 0;
}

static void add_group(const Kattis *kattis, const char *name, const json_t *tests,
                      const char *scoring, double points, json_t *depends)
{
    bool sums = g_str_equal(scoring, "sum");
    json_t *names = json_array();
    FOR_EACH_ITEM (test, tests) {
        json_array_append(names, json_object_get(test, "name"));
        if (kattis->program_scores && !g_str_equal(scoring, "all"))
            json_object_set_new(
                test, "max_points",
                document_number(sums ? points / (double)json_array_size(tests) : points));
    }
    json_t *group = json_pack("{ss so ss so}", "name", name, "points", document_number(points),
                              "scoring", scoring, "tests", names);
    if (json_array_size(depends))
        json_object_set_new(group, "depends", json_copy(depends));
    draft_append(kattis->draft, "groups", group);
}

static bool read_range_top(const json_t *folder, double *top, GError **error)
{
    g_autoptr(json_t) range =
        words_of(json_object_get(json_object_get(folder, "settings"), "range"));
    const char *text = json_string_value(json_array_get(range, 1));
    if (!text || strstr(text, "inf"))
        return draft_refuse("range", "scores without an upper bound", error);
    return markup_number(text, "range", top, error);
}

/* What one of the folder's own tests is worth. */
static bool read_test_points(const Kattis *kattis, const json_t *folder, double *points,
                             GError **error)
{
    const json_t *settings = json_object_get(folder, "settings");
    *points = 1;
    if (!(kattis->program_scores && (kattis->legacy || json_object_get(settings, "range"))))
        return read_number(settings, "accept_score", points, error);
    bool shares =
        !has_word(settings, "grader_flags", "min") && !has_word(settings, "grader_flags", "avg");
    if (!read_range_top(folder, points, error))
        return false;
    *points /= shares ? (double)count_of(folder, "tests") : 1;
    return true;
}

/* Lowers `least` to what a folder is worth whose score is the least of its parts. */
static bool find_least(const Kattis *kattis, const json_t *folder, double *least, GError **error)
{
    if (!has_word(json_object_get(folder, "settings"), "grader_flags", "min"))
        return draft_refuse(document_string_at(folder, "name"), "a sum inside a minimum", error);
    double points = *least;
    if (count_of(folder, "tests") && !read_test_points(kattis, folder, &points, error))
        return false;
    *least = MIN(*least, points);
    FOR_EACH_ITEM (child, json_object_get(folder, "children"))
        if (!find_least(kattis, child, least, error))
            return false;
    return true;
}

static bool check_legacy_group(const Kattis *kattis, const json_t *folder, GError **error)
{
    const json_t *settings = json_object_get(folder, "settings");
    double reject_score = 0;
    if (!read_number(settings, "reject_score", &reject_score, error))
        return false;
    if (reject_score > 0)
        return draft_refuse("reject_score", "points for a failed test", error);
    if (has_word(settings, "grader_flags", "max"))
        return draft_refuse("grader_flags", "the best score of a group (max)", error);
    if (kattis->legacy && count_of(folder, "tests") > 1 &&
        !has_word(settings, "grader_flags", "min") &&
        !has_word(settings, "on_reject", "continue") && !is_named(folder, "sample"))
        draft_warn(kattis->draft, "in %s, tests after a failed one still earn their points",
                   document_string_at(folder, "name"));
    return true;
}

/* Flattens the tree: `share` is the folder's weight in the total, `depends` what must pass first.
 */
static bool add_legacy_groups(const Kattis *kattis, const json_t *folder, double share,
                              json_t *depends, GError **error)
{
    const json_t *settings = json_object_get(folder, "settings");
    const char *name = document_string_at(folder, "name");
    double points = INFINITY;
    if (!check_legacy_group(kattis, folder, error))
        return fail_within(error, "the group %s: ", name);
    if (has_word(settings, "grader_flags", "min")) {
        if (!find_least(kattis, folder, &points, error))
            return fail_within(error, "the group %s: ", name);
        add_group(kattis, name, json_object_get(folder, "all"), "min", points * share, depends);
        return true;
    }
    double tests = (double)count_of(folder, "tests");
    if (has_word(settings, "grader_flags", "avg"))
        share /= tests + (double)count_of(folder, "children");
    if (tests > 0 && !read_test_points(kattis, folder, &points, error))
        return fail_within(error, "the group %s: ", name);
    if (tests > 0)
        add_group(kattis, name, json_object_get(folder, "tests"), "sum", points * tests * share,
                  depends);
    bool breaks = kattis->legacy && !has_word(settings, "on_reject", "continue");
    g_autoptr(json_t) earlier = json_copy(depends);
    FOR_EACH_ITEM (child, json_object_get(folder, "children")) {
        size_t before = count_of(kattis->draft->manifest, "groups");
        if (!add_legacy_groups(kattis, child, share, earlier, error))
            return false;
        const json_t *groups = json_object_get(kattis->draft->manifest, "groups");
        if (json_array_size(groups) > PROBLEM_MAX_GROUPS)
            return fail(error, ERROR_INPUT, "a problem has at most %d groups", PROBLEM_MAX_GROUPS);
        for (size_t i = before; breaks && i < json_array_size(groups); i++)
            json_array_append(earlier, json_object_get(json_array_get(groups, i), "name"));
    }
    return true;
}

/* Sets `*points` to -1 if they are not stated. */
static bool read_max_score(const json_t *folder, double *points, GError **error)
{
    const json_t *own = json_object_get(folder, "own");
    const char *name = document_string_at(folder, "name");
    *points = -1;
    if (document_says(own, "max_score", "unbounded"))
        return draft_refuse(name, "scores without an upper bound (max_score: unbounded)", error);
    return read_number(own, "max_score", points, error) || fail_within(error, "%s: ", name);
}

static bool add_modern_group(const Kattis *kattis, const json_t *folder, const char *usual,
                             double points, const json_t *inherited, GError **error)
{
    const json_t *own = json_object_get(folder, "own");
    const char *name = document_string_at(folder, "name");
    const char *given = document_string_at(own, "score_aggregation");
    const char *aggregation = *given ? given : usual;
    if (!g_strv_contains(NAMES("pass-fail", "sum", "min"), aggregation))
        return fail(error, ERROR_INPUT, "%s: score_aggregation is pass-fail, sum or min, not '%s'",
                    name, aggregation);
    g_autoptr(json_t) depends = words_of(json_object_get(own, "require_pass"));
    json_array_extend(depends, (json_t *)inherited);
    add_group(kattis, name, json_object_get(folder, "all"),
              g_str_equal(aggregation, "pass-fail") ? "all" : aggregation, points, depends);
    return true;
}

static bool add_modern_groups(const Kattis *kattis, const json_t *secret, GError **error)
{
    double total = 0;
    if (!read_max_score(secret, &total, error))
        return false;
    total = total < 0 ? 100 : total;
    double left = total;
    size_t unstated = 0;
    bool has_groups = false;
    FOR_EACH_ITEM (child, json_object_get(secret, "children")) {
        double points = 0;
        if (!read_max_score(child, &points, error))
            return false;
        has_groups |= json_is_object(json_object_get(child, "own"));
        unstated += points < 0;
        left -= MAX(points, 0);
    }
    const json_t *own = json_object_get(secret, "own");
    if (!has_groups || has_word(own, "score_aggregation", "pass-fail"))
        return add_modern_group(kattis, secret, "sum", total, NULL, error);
    if (has_word(own, "score_aggregation", "min") || count_of(secret, "tests"))
        return draft_refuse("data/secret", "the minimum of groups, or tests beside groups", error);
    g_autoptr(json_t) inherited = words_of(json_object_get(own, "require_pass"));
    FOR_EACH_ITEM (child, json_object_get(secret, "children")) {
        double points = 0;
        if (!read_max_score(child, &points, error) ||
            !add_modern_group(kattis, child, "pass-fail",
                              points < 0 ? MAX(left, 0) / (double)unstated : points, inherited,
                              error))
            return false;
    }
    return true;
}

/* A failed sample skips nothing, unless a group requires the samples. */
static bool add_groups(const Kattis *kattis, const json_t *data, GError **error)
{
    g_autoptr(json_t) nothing = json_array();
    bool legacy = kattis->legacy || kattis->legacy_groups;
    bool samples_score = kattis->legacy && !has_word(json_object_get(data, "settings"),
                                                     "grader_flags", "ignore_sample");
    FOR_EACH_ITEM (part, json_object_get(data, "children")) {
        bool is_sample = is_named(part, "sample");
        if (is_sample && !legacy)
            add_group(kattis, "sample", json_object_get(part, "all"), "all", 0, NULL);
        else if ((!is_sample || samples_score) &&
                 !(legacy ? add_legacy_groups(kattis, part, 1, nothing, error)
                          : add_modern_groups(kattis, part, error)))
            return false;
    }
    return true;
}

static bool add_tests(Kattis *kattis, GError **error)
{
    g_autofree char *name = package_find(kattis->package, "data");
    g_autoptr(json_t) defaults = json_object();
    g_autoptr(json_t) data = read_folder(kattis, name ? name : "data", defaults, error);
    if (!data)
        return false;
    if (count_of(data, "all") == 0)
        return fail(error, ERROR_INPUT,
                    "it has no tests in data/sample or data/secret; if a script or "
                    "generators.yaml makes them, run that first");
    bool has_secret = false;
    FOR_EACH_ITEM (part, json_object_get(data, "children"))
        has_secret |= is_named(part, "secret");
    if (!has_secret)
        draft_warn(kattis->draft, "data/secret has no tests, so only the samples are judged");
    return !kattis->scoring || !has_secret || add_groups(kattis, data, error);
}

/* Submissions */

typedef struct {
    const char *name;
    VerdictSet permitted, required; /* on every test; on some test */
    VerdictSet legacy_extra;        /* also permitted before 2025-09 */
} Rule;

static const Rule FOLDERS[] = {
    { "accepted", AC, ANY, 0 },
    { "wrong_answer", AC | WA, WA, 0 },
    { "time_limit_exceeded", AC | TLE, TLE, WA },
    { "run_time_error", AC | VERDICTS_CRASH, VERDICTS_CRASH, ANY },
    { "runtime_error", AC | VERDICTS_CRASH, VERDICTS_CRASH, ANY },
    { "partially_accepted", ANY, ANY, 0 },
    { "rejected", ANY, VERDICTS_FAILURE, 0 },
    { "brute_force", ANY & ~WA, TLE | VERDICTS_CRASH, 0 },
    { "slow_accepted", AC | TLE, ANY, 0 },
};

static VerdictSet verdicts_named(const char *text)
{
    static const struct {
        const char *pattern;
        VerdictSet verdicts;
    } names[] = {
        { "\\b(AC|ACCEPTED|CORRECT)\\b", AC },
        { "\\b(WA|WRONG[-_]ANSWER|NO[-_]OUTPUT)\\b", WA },
        { "\\b(TLE|TIMELIMIT|TIME_LIMIT_EXCEEDED)\\b", TLE },
        { "\\b(RTE|RUN[-_]ERROR|RUN_TIME_ERROR|OUTPUT[-_]LIMIT)\\b", VERDICTS_CRASH },
    };
    VerdictSet set = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_regex_match_simple(names[i].pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0))
            set |= names[i].verdicts;
    return set;
}

static VerdictSet verdicts_at(const json_t *rule, const char *key, VerdictSet otherwise)
{
    const json_t *value = json_object_get(rule, key);
    g_autofree char *text = value ? json_dumps(value, JSON_ENCODE_ANY) : NULL;
    return text && verdicts_named(text) ? verdicts_named(text) : otherwise;
}

/* DOMjudge's way to state verdicts: a comment in the source. */
static VerdictSet verdicts_in_comment(const Kattis *kattis, const char *from)
{
    g_autofree char *text = package_read(kattis->package, from, SOURCE_MAX_BYTES, NULL);
    char *comment = text ? strstr(text, "@EXPECTED_RESULTS@:") : NULL;
    if (comment)
        comment[strcspn(comment, "\n")] = '\0';
    return comment ? verdicts_named(comment) : 0;
}

/* A glob with braces matches a path or any folder above it. `steps` bounds the expansions. */
static bool glob_matches(const char *glob, const char *path, int *steps)
{
    const char *close = strchr(glob, '}');
    const char *open = close ? memrchr(glob, '{', (size_t)(close - glob)) : NULL;
    if (--*steps < 0 || strlen(glob) > KIB)
        return false;
    if (!open)
        return fnmatch(glob, path, FNM_PATHNAME | FNM_LEADING_DIR) == 0;
    for (const char *choice = open + 1; choice <= close; choice += strcspn(choice, ",}") + 1) {
        g_autofree char *expanded = g_strdup_printf("%.*s%.*s%s", (int)(open - glob), glob,
                                                    (int)strcspn(choice, ",}"), choice, close + 1);
        if (glob_matches(expanded, path, steps))
            return true;
    }
    return false;
}

/* Narrows `rule` by each entry of submissions.yaml that matches, and gathers their other keys. */
static bool apply_rules(json_t *rules, const char *name, Rule *rule, json_t *details,
                        GError **error)
{
    const json_t *override = rule->name ? json_object_get(rules, rule->name) : NULL;
    rule->permitted = verdicts_at(override, "permitted", rule->permitted);
    rule->required = verdicts_at(override, "required", rule->required);
    int steps = MAX_GLOB_STEPS;
    const char *glob;
    json_t *entry;
    json_object_foreach (rules, glob, entry) {
        if (!glob_matches(glob, name, &steps))
            continue;
        json_object_update(details, entry);
        rule->permitted &= verdicts_at(entry, "permitted", ANY);
        VerdictSet required = verdicts_at(entry, "required", ANY);
        rule->required = rule->required & required ? rule->required & required : required;
    }
    return steps >= 0 ||
           fail(error, ERROR_INPUT, "submissions.yaml: its globs expand past the limit of %d",
                MAX_GLOB_STEPS);
}

static bool set_score(const Kattis *kattis, json_t *solution, const Rule *rule, json_t *details,
                      GError **error)
{
    double total = 0;
    FOR_EACH_ITEM (group, json_object_get(kattis->draft->manifest, "groups"))
        total += document_number_at(group, "points");
    g_autoptr(json_t) bounds = words_of(json_object_get(details, "score"));
    double low = 0;
    double high = 0;
    if (!markup_number(json_string_value(json_array_get(bounds, 0)), "score", &low, error) ||
        !markup_number(json_string_value(json_array_get(bounds, 1)), "score", &high, error))
        return fail_within(error, "submissions.yaml: ");
    if (json_array_size(bounds) == 1)
        json_object_set_new(solution, "score", document_number(low));
    else if (json_array_size(bounds))
        json_object_set_new(solution, "score",
                            json_pack("[oo]", document_number(low), document_number(high)));
    else if (g_strcmp0(rule->name, "partially_accepted") == 0 && total > 0.02)
        json_object_set_new(solution, "score", json_pack("[ff]", 0.01, total - 0.01));
    return true;
}

static void note_unchecked(const Kattis *kattis, const char *from, json_t *details)
{
    const char *key;
    json_t *value;
    json_object_foreach (details, key, value)
        if (g_str_equal(key, "message") || g_str_has_prefix(key, "sample") ||
            g_str_has_prefix(key, "secret"))
            draft_note(kattis->draft, "%s: '%s' in submissions.yaml is not checked", from, key);
}

/* Kattis runs Python under PyPy, which has no compiled extensions. */
static void set_language(const Kattis *kattis, json_t *solution, const char *from,
                         const Language *language)
{
    g_autofree char *text = package_read(kattis->package, from, SOURCE_MAX_BYTES, NULL);
    if (language->dialect == DIALECT_PYTHON &&
        !(text && (strstr(text, "numpy") || strstr(text, "scipy"))))
        json_object_set_new(solution, "language", json_string("pypy"));
    else if (!text)
        json_object_set_new(solution, "language", json_string(language->name));
}

static bool list_submission(const Kattis *kattis, const char *from, const Language *language,
                            Rule rule, json_t *details, GError **error)
{
    Draft *draft = kattis->draft;
    const char *name = strchr(from, '/') + 1;
    VerdictSet stated = verdicts_in_comment(kattis, from);
    VerdictSet expect = rule.required & AC ? rule.permitted : rule.required & rule.permitted;
    VerdictSet allow =
        rule.permitted & ~AC & (kattis->holds_every_test || expect & AC ? ANY : ~expect);
    expect = stated && expect == ANY && !rule.name ? stated : expect | stated;
    if (!expect)
        return fail(error, ERROR_INPUT,
                    "submissions.yaml permits no verdict that it requires of %s", name);
    if (!programs_add(draft, DRAFT_SOLUTIONS, name, from, error))
        return false;
    json_t *solution = draft_list_solution(draft, name, from, expect, allow);
    set_language(kattis, solution, from, language);
    note_unchecked(kattis, from, details);
    if (!has_word(details, "use_for_time_limit", "false") &&
        (kattis->holds_every_test ? !((expect | allow) & TLE) : expect == AC))
        json_object_set_new(draft->time_rule.solutions, name, json_true());
    return set_score(kattis, solution, &rule, details, error);
}

static bool add_submission(const Kattis *kattis, json_t *rules, const char *from, GError **error)
{
    const char *name = strchr(from, '/') + 1;
    g_autofree char *folder = g_strndup(name, strcspn(name, "/"));
    Rule rule = { NULL, ANY, ANY, 0 };
    for (size_t i = 0; i < G_N_ELEMENTS(FOLDERS); i++)
        if (g_ascii_strcasecmp(FOLDERS[i].name, folder) == 0)
            rule = FOLDERS[i];
    rule.permitted |= kattis->holds_every_test ? 0 : rule.legacy_extra;
    g_autoptr(json_t) details = json_object();
    if (!apply_rules(rules, name, &rule, details, error))
        return false;
    const char *entry = document_string_at(details, "entrypoint");
    g_autofree char *program = g_build_filename(
        from,
        g_str_has_suffix(entry, ".py") && package_has_folder(kattis->package, from) ? entry : NULL,
        NULL);
    g_autoptr(GError) lack = NULL;
    const Language *language = programs_language(kattis->draft, program, &lack);
    if (!lack && document_says(details, "language", "python2"))
        error_set(&lack, ERROR_INPUT, 0, "%s is in Python 2, which this judge lacks", from);
    if (!lack && !rule.name && json_object_size(details) == 0 && !verdicts_in_comment(kattis, from))
        error_set(&lack, ERROR_INPUT, 0, "%s has no declared verdict", from);
    if (lack)
        draft_note(kattis->draft, "the solution %s; it is left out", lack->message);
    return lack || list_submission(kattis, program, language, rule, details, error);
}

/* It writes answers, so the fastest language serves best. */
static void choose_reference(const Kattis *kattis)
{
    json_t *chosen = NULL;
    FOR_EACH_ITEM (solution, json_object_get(kattis->draft->manifest, "solutions")) {
        bool compiled =
            name_has_extension(document_string_at(solution, "file"), NAMES(".c", ".cc", ".cpp"));
        if (json_object_get(solution, "expect") || json_object_get(solution, "score") ||
            (chosen && !compiled))
            continue;
        chosen = solution;
        if (compiled)
            break;
    }
    json_object_set_new(chosen, "reference", json_true());
}

static bool add_submissions(const Kattis *kattis, GError **error)
{
    g_autoptr(json_t) rules = read_yaml(kattis, "submissions/submissions.yaml", error);
    g_autoptr(GPtrArray) entries = rules ? list_programs(kattis, "submissions", error) : NULL;
    if (!entries)
        return false;
    FOR_EACH (const char *, entry, entries) {
        g_autoptr(GPtrArray) programs = list_programs(kattis, entry, error);
        if (!programs)
            return false;
        if (!package_has_folder(kattis->package, entry))
            g_ptr_array_add(programs, g_strdup(entry));
        FOR_EACH (const char *, program, programs)
            if (!add_submission(kattis, rules, program, error))
                return false;
    }
    choose_reference(kattis);
    return true;
}

static void kattis_clear(Kattis *kattis)
{
    json_decref(kattis->problem);
    json_decref(kattis->flags);
    json_decref(kattis->known);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Kattis, kattis_clear)

bool import_kattis(Draft *draft, G_GNUC_UNUSED const char *marker, GError **error)
{
    g_auto(Kattis) kattis = { .draft = draft, .package = draft->package, .known = json_object() };
    if (!(kattis.problem = read_yaml(&kattis, "problem.yaml", error)))
        return false;
    if (!read_type(&kattis, error) || !read_limits(&kattis, error))
        return fail_within(error, "problem.yaml: ");
    return refuse_other_programs(&kattis, error) && add_statement(&kattis, error) &&
           add_output_validator(&kattis, error) && add_input_validators(&kattis, error) &&
           add_tests(&kattis, error) && add_submissions(&kattis, error);
}
