/* A Kattis package's data/ as tests, each with how it is checked. */
#include "judge/packages/formats/kattis/kattis.h"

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

static json_t *either(const json_t *settings, const char *key, const char *older_key)
{
    json_t *value = json_object_get(settings, key);
    return value ? value : json_object_get(settings, older_key);
}

/* The arguments of each validator that has any, by its file. */
static json_t *validator_args_of(const Kattis *kattis, const json_t *settings)
{
    json_t *given = either(settings, "input_validator_args", "input_validator_flags");
    json_t *by_file = json_object();
    FOR_EACH_ITEM (validator, json_object_get(kattis->draft->manifest, "validator")) {
        const char *file = document_string_at(validator, "file");
        g_autofree char *stem = name_without_extension(name_base(file));
        json_t *own = json_is_object(given) ? either(given, name_base(file), stem) : given;
        if (document_says(given, "name", stem) || document_says(given, "name", name_base(file)))
            own = json_object_get(given, "flags");
        g_autoptr(json_t) args = kattis_words_of(own);
        if (json_array_size(args))
            json_object_set(by_file, file, args);
    }
    return by_file;
}

/* A test that is linked into another group runs once, but must be valid in both. */
static void validate_again(const Kattis *kattis, const json_t *test, const json_t *by_file)
{
    const json_t *first = json_object_get(test, "validator_args");
    FOR_EACH_ITEM (validator, json_object_get(kattis->draft->manifest, "validator")) {
        const char *file = document_string_at(validator, "file");
        json_t *args = json_object_get(by_file, file);
        json_t *earlier = json_object_get(first, file);
        if (json_object_get(validator, "tests") || args == earlier || json_equal(args, earlier))
            continue;
        g_autoptr(json_t) again = json_copy(validator);
        json_object_set(again, "args", args);
        g_autofree char *key = document_line(again);
        if (!json_object_get(kattis->extra_validators, key)) {
            json_object_set_new(again, "tests", json_array());
            json_object_set(kattis->extra_validators, key, again);
            draft_append(kattis->draft, "validator", json_incref(again));
        }
        json_array_append(json_object_get(json_object_get(kattis->extra_validators, key), "tests"),
                          json_object_get(test, "name"));
    }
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
static json_t *add_test(const Kattis *kattis, const json_t *folder, const char *entry,
                        GError **error)
{
    const char *link =
        json_string_value(json_object_get(json_object_get(kattis->plan, entry), "link"));
    const char *input = link && !package_has_file(kattis->package, entry) ? link : entry;
    const json_t *rule = json_object_get(json_object_get(kattis->plan, input), "test");
    bool stored = !rule || package_has_file(kattis->package, input);
    g_autofree char *stem = name_without_extension(input);
    g_autofree char *yaml = g_strconcat(stem, ".yaml", NULL);
    g_autofree char *files = g_strconcat(stem, ".files", NULL);
    g_autofree char *answer_name = g_strconcat(stem, ".ans", NULL);
    g_autofree char *answer = stored ? package_find(kattis->package, answer_name) : NULL;
    g_autoptr(json_t) settings = package_has_file(kattis->package, yaml)
                                     ? kattis_read_yaml(kattis, yaml, error)
                                     : kattis_planned_settings(kattis, rule, error);
    if (!settings)
        return NULL;
    json_object_update_missing(settings, json_object_get(folder, "settings"));
    g_autoptr(json_t) args = kattis_words_of(json_object_get(settings, "args"));
    if (json_array_size(args) || package_has_folder(kattis->package, files)) {
        draft_refuse(input, "arguments or extra files for a solution", error);
        return NULL;
    }
    if (!answer && !rule && !kattis->interactive && !kattis->multi_pass)
        return fail_null(error, ERROR_INPUT, "%s has no answer; add %s", input, answer_name);
    g_autoptr(json_t) flags = json_copy(kattis->flags);
    g_autoptr(json_t) own =
        kattis_words_of(either(settings, "output_validator_args", "output_validator_flags"));
    json_array_extend(flags, own);

    g_autofree char *input_path =
        stored ? package_resolve(kattis->package, input, error) : g_strdup(input);
    g_autofree char *answer_path =
        input_path && answer ? package_resolve(kattis->package, answer, error) : g_strdup("");
    if (!input_path || !answer_path)
        return NULL;
    g_autoptr(json_t) identity =
        json_pack("[oo O s]", document_text(input_path), document_text(answer_path), flags,
                  kattis->program_scores ? document_string_at(folder, "name") : "");
    g_autofree char *key = document_line(identity);
    g_autoptr(json_t) validator_args = validator_args_of(kattis, settings);
    json_t *test = json_object_get(kattis->known, key);
    if (test) {
        validate_again(kattis, test, validator_args);
        return test;
    }
    g_autofree char *name = name_without_extension(strchr(entry, '/') + 1);
    test = rule && !answer ? kattis_add_planned(kattis, name, rule, stored ? input : NULL, error)
                           : draft_add_test(kattis->draft, name, input, answer, error);
    if (!test)
        return NULL;
    if (g_ascii_strncasecmp(entry, "data/sample/", strlen("data/sample/")) == 0)
        json_object_set_new(test, "sample", json_true());
    if (json_object_size(validator_args))
        json_object_set(test, "validator_args", validator_args);
    json_object_set(kattis->known, key, test);
    if (set_checking(kattis, test, flags, error))
        return test;
    g_prefix_error(error, "the flags for %s: ", input);
    return NULL;
}

static bool check_group_file(const Kattis *kattis, const char *name, json_t *own, GError **error)
{
    if (kattis_has_word(own, "grading", "custom"))
        return draft_refuse(name, "custom graders", error);
    if (json_object_get(own, "static_validation_score"))
        return draft_refuse(name, "static validators", error);
    kattis_warn_of_keys(kattis, name, own,
                        NAMES("on_reject", "grading", "grader_flags", "accept_score",
                              "reject_score", "range", "scoring", "max_score", "score_aggregation",
                              "require_pass", "args", "full_feedback", "input_validator_flags",
                              "input_validator_args", "output_validator_flags",
                              "output_validator_args", "static_validator_args",
                              "input_visualizer_args", "output_visualizer_args"));
    const char *const *grader_flags =
        NAMES("sum", "avg", "min", "max", "worst_error", "no_errors", "first_error",
              "always_accept", "accept_if_any_accepted", "ignore_sample");
    return !kattis->scoring ||
           (kattis_check_words(own, "on_reject", NAMES("break", "continue"), error) &&
            kattis_check_words(own, "grader_flags", grader_flags, error) &&
            kattis_check_words(own, "score_aggregation", NAMES("pass-fail", "sum", "min"),
                               error)) ||
           fail_within(error, "%s: ", name);
}

/* A folder's own group file, with the `scoring` of the drafts put in the legacy words. */
static json_t *read_group_file(Kattis *kattis, const char *folder, GError **error)
{
    g_autofree char *newer = g_build_filename(folder, "test_group.yaml", NULL);
    g_autofree char *older = g_build_filename(folder, "testdata.yaml", NULL);
    g_autofree char *found = package_find(kattis->package, newer);
    if (!found)
        found = package_find(kattis->package, older);
    json_t *planned = json_object_get(json_object_get(kattis->plan, folder), "group");
    if (!found && !planned)
        return json_null();
    g_autoptr(json_t) own = planned ? json_copy(planned) : kattis_read_yaml(kattis, found, error);
    const json_t *scoring = json_object_get(own, "scoring");
    if (scoring) {
        json_object_set(own, "accept_score", json_object_get(scoring, "score"));
        json_object_set(own, "grader_flags", json_object_get(scoring, "aggregation"));
        if (kattis_has_word(scoring, "aggregation", "pass-fail"))
            json_object_set_new(own, "grader_flags", json_string("min"));
    }
    for (const char *const *key = NAMES("accept_score", "grader_flags", "range"); *key; key++)
        kattis->legacy_groups |= json_object_get(own, *key) != NULL;
    return own && check_group_file(kattis, planned ? KATTIS_GENERATORS : found, own, error)
               ? g_steal_pointer(&own)
               : NULL;
}

static void warn_if_unpaired(const Kattis *kattis, const char *answer)
{
    g_autofree char *stem = name_without_extension(answer);
    g_autofree char *input = g_strconcat(stem, ".in", NULL);
    g_autofree char *found = package_find(kattis->package, input);
    if (!found && package_has_file(kattis->package, answer) &&
        !json_object_get(kattis->plan, input))
        draft_warn(kattis->draft,
                   "%s has no input, so that test is missing; is the checkout complete?", answer);
}

static json_t *read_folder(Kattis *kattis, const char *name, json_t *inherited, GError **error);

static bool read_entry(Kattis *kattis, json_t *folder, const char *entry, GError **error)
{
    json_t *all = json_object_get(folder, "all");
    const json_t *planned = json_object_get(kattis->plan, entry);
    if (package_has_folder(kattis->package, entry) || json_object_get(planned, "entries")) {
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
    if (!planned && !g_file_test(path, G_FILE_TEST_EXISTS)) {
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
    FOR_EACH_ITEM (entry, json_object_get(json_object_get(kattis->plan, name), "entries"))
        g_ptr_array_add(entries, g_strdup(json_string_value(entry)));
    g_ptr_array_sort(entries, list_compare_bytes);
    FOR_EACH (const char *, entry, entries) {
        if (entry_index > 0 && g_str_equal(entry, entries->pdata[entry_index - 1]))
            continue;
        bool judged = g_ascii_strcasecmp(entry, "data/sample") == 0 ||
                      g_ascii_strcasecmp(entry, "data/secret") == 0;
        if ((below || judged) && !read_entry(kattis, folder, entry, error))
            return NULL;
    }
    return g_steal_pointer(&folder);
}

bool kattis_add_tests(Kattis *kattis, GError **error)
{
    g_autofree char *name = package_find(kattis->package, "data");
    g_autoptr(json_t) defaults = json_object();
    g_autoptr(json_t) data = read_folder(kattis, name ? name : "data", defaults, error);
    if (!data)
        return false;
    if (kattis_count_of(data, "all") == 0)
        return fail(error, ERROR_INPUT,
                    "it has no tests in data/sample or data/secret; if a script "
                    "makes them, run that first");
    bool has_secret = false;
    FOR_EACH_ITEM (part, json_object_get(data, "children"))
        has_secret |= kattis_is_named(part, "secret");
    if (!has_secret)
        draft_warn(kattis->draft, "data/secret has no tests, so only the samples are judged");
    return !kattis->scoring || !has_secret || kattis_add_groups(kattis, data, error);
}
