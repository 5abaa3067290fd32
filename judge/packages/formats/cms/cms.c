/* CMS's italy_yaml, as CMS loads it and as task-maker builds it from its sources. */
#include "judge/packages/formats/cms/cms.h"

#include "judge/packages/draft/comparators.h"
#include "judge/packages/draft/graders.h"
#include "judge/packages/draft/programs.h"
#include "judge/packages/draft/statement.h"

#define KNOWN_KEYS                                                                                 \
    "name", "nome_breve", "title", "nome", "time_limit", "timeout", "memory_limit", "memlimit",    \
        "infile", "outfile", "n_input", "output_only", "output_only_testcases",                    \
        "output_optional_testcases", "score_type", "score_type_parameters", "total_value",         \
        "score_mode", "score_precision", "num_processes", "user_io", "public_testcases",           \
        "risultati", "primary_language", "feedback_level", "token_mode", "token_initial",          \
        "token_max", "token_total", "token_min_interval", "token_gen_time", "token_gen_number",    \
        "token_gen_initial", "token_gen_interval", "token_gen_max", "token_max_number",            \
        "max_submission_number", "max_user_test_number", "min_submission_interval",                \
        "min_user_test_interval", "difficulty", "syllabuslevel", "tags", "allowed_languages"

static bool read_limits(Draft *draft, Node task, GError **error)
{
    Node time = settings_either(task, "time_limit", "timeout");
    Node memory = settings_either(task, "memory_limit", "memlimit");
    double seconds = (double)DEFAULT_LIMITS.time_ms / 1000;
    double mib = (double)DEFAULT_LIMITS.memory_mib;
    if ((!time.value || !memory.value) && !json_object_get(draft->manifest, "output_only"))
        draft_warn(draft, "task.yaml lacks time_limit or memory_limit, so the default applies");
    return settings_number(time, &seconds, error) && settings_number(memory, &mib, error) &&
           draft_set_limit(draft, "time_ms", seconds * 1000, LIMIT_MAX_TIME_MS, time.place,
                           error) &&
           draft_set_limit(draft, "memory_mib", mib, LIMIT_MAX_MIB, memory.place, error) &&
           draft_loosen_limits(draft, LIMIT_MAX_TIME_MS, error);
}

static bool read_files(Draft *draft, Node task, GError **error)
{
    static const char *const files[][3] = { { "infile", "input.txt", "input_file" },
                                            { "outfile", "output.txt", "output_file" } };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const char *name = files[i][1];
        if (!settings_text(node_key(task, files[i][0]), &name, error))
            return false;
        if (*name)
            json_object_set_new(draft->manifest, files[i][2], json_string(name));
    }
    return true;
}

static bool add_communication(Draft *draft, Node task, const char *name, GError **error)
{
    size_t count = 1;
    if (!programs_set_role(draft, "manager", NAMES("check/manager", "cor/manager"), "cms", error) ||
        !graders_add(draft, "sol", "stub", name, error))
        return false;
    int by_fifo = json_object_get(draft->manifest, "include") != NULL;
    if (!settings_count(node_key(task, "num_processes"), PROBLEM_MAX_COPIES, &count, error) ||
        !node_choice(node_key(task, "user_io"), NAMES("std_io", "fifo_io"), &by_fifo, error))
        return false;
    json_object_set_new(
        draft->manifest, "copies",
        json_pack("{si ss}", "count", (int)count, "channel", by_fifo ? "fifo" : "stdio"));
    return true;
}

static bool read_type(Draft *draft, Node task, const char *name, GError **error)
{
    const char *const *checkers = NAMES("check/checker", "cor/correttore");
    bool output_only = false;
    if (!settings_flag(node_key(task, "output_only"), &output_only, error))
        return false;
    if (output_only)
        json_object_set_new(draft->manifest, "output_only", json_true());
    else if (programs_exist(draft, NAMES("check/manager", "cor/manager")))
        return add_communication(draft, task, name, error);
    else if (!read_files(draft, task, error) || !graders_add(draft, "sol", "grader", name, error))
        return false;
    if (programs_exist(draft, checkers))
        return programs_set_role(draft, "checker", checkers, "cms", error);
    json_object_set_new(draft->manifest, "checker", comparator_by_lines());
    return true;
}

/* It takes the file and the number of the subtask. */
static bool add_validator(Draft *draft, bool has_subtasks, GError **error)
{
    g_autofree char *file = programs_find(draft, NAMES("gen/valida", "gen/validator"));
    g_autoptr(json_t) validator = NULL;
    if (file && !programs_try_validator(draft, file, NULL, &validator, error))
        return false;
    FOR_EACH_ITEM (group, validator ? json_object_get(draft->manifest, "groups") : NULL) {
        json_t *own = json_copy(validator);
        json_object_set_new(own, "args",
                            json_pack("[ss]", "/proc/self/fd/0",
                                      has_subtasks ? document_string_at(group, "name") : "1"));
        json_object_set_new(group, "validator", own);
    }
    return true;
}

/* Only the official solution, in each language, has a declared result. */
static bool add_solutions(Draft *draft, GError **error)
{
    g_autofree char *folder = package_spell(draft->package, "sol");
    g_autofree char *best = programs_find(draft, NAMES("sol/soluzione", "sol/solution"));
    g_autoptr(GPtrArray) files = package_list(draft->package, folder, error);
    if (!files)
        return false;
    FOR_EACH (const char *, file, files) {
        g_autofree char *lower = g_ascii_strdown(name_base(file), -1);
        json_t *solution = NULL;
        if (!language_of_file(draft->languages, file, NULL) ||
            g_regex_match_simple("^(grader|stub|template)|lib\\.pas$", lower, G_REGEX_RAW, 0))
            continue;
        if (!g_str_has_prefix(lower, "soluzione.") && !g_str_has_prefix(lower, "solution."))
            draft_note(draft, "the solution %s has no declared verdict; it is left out", file);
        else if (!graders_add_solution(draft, file, VERDICT_SET(VERDICT_AC), 0, &solution, error))
            return false;
        if (g_strcmp0(file, best) == 0)
            json_object_set_new(solution, "reference", json_true());
    }
    return true;
}

static bool add_statements(Draft *draft, Node task, GError **error)
{
    const char *primary = json_string_value(node_key(task, "primary_language").value);
    for (const char *const *folder = NAMES("statement", "testo"); *folder; folder++) {
        g_autoptr(GPtrArray) files = package_list(draft->package, *folder, error);
        if (!files)
            return false;
        FOR_EACH (const char *, file, files) {
            g_autofree char *stem = name_without_extension(name_base(file));
            if (g_strv_contains(NAMES("statement", "testo"), stem))
                draft_add_statement(draft, primary, file);
            else if (g_regex_match_simple("^([a-z]{2}(_[A-Z]{2})?|english|italian|french|german|"
                                          "spanish|romanian|hungarian|russian)$",
                                          stem, G_REGEX_RAW, 0))
                draft_add_statement(draft, stem, file);
        }
    }
    draft_add_attachments(draft, "att");
    return true;
}

static bool read_task(Draft *draft, const char *marker, Node task, GError **error)
{
    const char *name = "solution";
    const char *title = NULL;
    const char *mixed = "tests of which only some are output-only";
    settings_warn_unknown(draft, marker, task, NAMES(KNOWN_KEYS));
    if (!settings_text(settings_either(task, "name", "nome_breve"), &name, error) ||
        !settings_text(settings_either(task, "title", "nome"), &title, error) ||
        !settings_refuse(
            task, NAMES("output_only_testcases", mixed, "output_optional_testcases", mixed), error))
        return false;
    if (title)
        json_object_set_new(draft->manifest, "title", json_string(title));
    if (node_key(task, "score_mode").value)
        draft_note(draft, "%s: 'score_mode' is not applied; a contest's rule decides that", marker);
    draft_append(draft, "defines", json_string("EVAL"));
    return read_type(draft, task, name, error) && read_limits(draft, task, error);
}

bool import_cms(Draft *draft, const char *marker, GError **error)
{
    g_autoptr(json_t) root = settings_load_yaml(draft, marker, error);
    Node task = { .value = root };
    if (!root)
        return false;
    if (!read_task(draft, marker, task, error))
        return fail_within(error, "%s: ", marker);
    if (!cms_add_tests(draft, task, error))
        return false;
    bool has_subtasks = json_object_get(draft->manifest, "groups") != NULL;
    if (!cms_add_scores(draft, task, error))
        return fail_within(error, "%s: ", marker);
    return add_validator(draft, has_subtasks, error) && add_solutions(draft, error) &&
           add_statements(draft, task, error);
}
