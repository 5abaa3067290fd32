/* The IOI's Task Preparation System. Its scripts/ are never run: they are taken to be the usual. */
#include "judge/packages/formats/tps/tps.h"

#include "judge/engine/adapt/lexer.h"
#include "judge/engine/model/source.h"
#include "judge/packages/draft/comparators.h"
#include "judge/packages/draft/graders.h"
#include "judge/packages/draft/programs.h"
#include "judge/packages/draft/statement.h"

enum { BATCH, COMMUNICATION, OUTPUT_ONLY, TWO_STEPS };

#define CHECKERS NAMES("checker/checker")
#define MANAGERS NAMES("grader/manager", "graders/manager")

bool tps_shows_in(const Package *package, const char *file)
{
    g_autofree char *text = package_read(package, file, PACKAGE_MAX_DOCUMENT_BYTES, NULL);
    g_autoptr(json_t) root = text ? json_loads(text, 0, NULL) : NULL;
    /* This judge's manifest has none of these keys at its top. */
    return json_object_get(root, "task_type") ||
           (json_object_get(root, "type") &&
            (json_object_get(root, "name") || json_object_get(root, "code") ||
             json_object_get(root, "time_limit")));
}

static bool is_source_form(const Draft *draft)
{
    g_autofree char *subtasks = package_find(draft->package, "subtasks.json");
    return subtasks != NULL;
}

/* Gives the export's task_type_params the keys of the source form, in `problem`. */
static bool read_parameters(Node problem, int type, GError **error)
{
    Node node = node_key(problem, "task_type_params");
    const char *text = json_string_value(node.value);
    g_autoptr(json_t) given = text && *text ? json_loads(text, 0, NULL) : json_incref(node.value);
    if (text && *text && !given)
        return node_fail(node, error, "expected JSON in this text");
    const char *key;
    json_t *value;
    json_object_foreach (given, key, value) {
        if (g_str_has_suffix(key, "_num_processes"))
            json_object_set(problem.value, "num_processes", value);
        else if (g_str_has_suffix(key, "_user_io"))
            json_object_set(problem.value, "user_io", value);
        else if (g_str_has_suffix(key, "_inputfile"))
            json_object_set(problem.value, "infile", value);
        else if (g_str_has_suffix(key, "_outputfile"))
            json_object_set(problem.value, "outfile", value);
    }
    if (type == COMMUNICATION) {
        json_object_set(problem.value, "num_processes", json_array_get(given, 0));
        json_object_set(problem.value, "user_io", json_array_get(given, 2));
    } else {
        json_object_set(problem.value, "infile", json_array_get(json_array_get(given, 1), 0));
        json_object_set(problem.value, "outfile", json_array_get(json_array_get(given, 1), 1));
    }
    return true;
}

static bool read_limits(Draft *draft, Node problem, GError **error)
{
    Node time = node_key(problem, "time_limit");
    Node memory = node_key(problem, "memory_limit");
    double seconds = 0;
    double size = 0;
    if (json_object_get(draft->manifest, "output_only") && (!time.value || !memory.value))
        return draft_loosen_limits(draft, LIMIT_MAX_TIME_MS, error);
    /* The export counts bytes. */
    return node_require(time, error) && settings_number(time, &seconds, error) &&
           node_require(memory, error) && settings_number(memory, &size, error) &&
           draft_set_limit(draft, "time_ms", seconds * 1000, LIMIT_MAX_TIME_MS, time.place,
                           error) &&
           draft_set_limit(draft, "memory_mib", size > LIMIT_MAX_MIB ? size / MIB : size,
                           LIMIT_MAX_MIB, memory.place, error) &&
           draft_loosen_limits(draft, LIMIT_MAX_TIME_MS, error);
}

static bool add_graders(Draft *draft, Node problem, int type, GError **error)
{
    bool is_source = is_source_form(draft);
    bool wanted = type != OUTPUT_ONLY;
    const char *task = "solution";
    const char *stem = NULL;
    if (!settings_flag(node_key(problem, "has_grader"), &wanted, error) ||
        !settings_text(settings_either(problem, "code", "name"), &task, error) ||
        !settings_text(node_key(problem, "grader_name"), &stem, error))
        return false;
    const char *const *folders = is_source
                                     ? NAMES("grader/cpp", "grader/java", "grader/py", "grader/pas")
                                     : NAMES("graders");
    for (; wanted && *folders; folders++)
        if (!graders_add(draft, *folders, stem ? stem : "grader", task, error) ||
            (!stem && type == COMMUNICATION && !graders_add(draft, *folders, "stub", task, error)))
            return false;
    return !wanted || !is_source || graders_require(draft, stem ? stem : "grader", error);
}

/* Neither form says reliably how a stub talks, but one that uses FIFOs reads two arguments. */
static bool stub_takes_fifos(const Draft *draft)
{
    for (GTreeNode *node = g_tree_node_first(draft->files); node; node = g_tree_node_next(node)) {
        const DraftFile *file = g_tree_node_value(node);
        if (!file->bytes || !g_str_has_prefix(g_tree_node_key(node), DRAFT_PROBLEM "/include/cpp/"))
            continue;
        size_t length = 0;
        const char *text = g_bytes_get_data(file->bytes, &length);
        g_autoptr(Tokens) tokens = tokens_scan(DIALECT_CPP, length ? text : "", length);
        for (guint at = 0; at < tokens->list->len; at++)
            if (token_is(tokens, at, "argv") && token_is(tokens, at + 1, "[") &&
                token_is(tokens, at + 2, "2"))
                return true;
    }
    return false;
}

static bool add_manager(Draft *draft, Node problem, GError **error)
{
    size_t count = 1;
    int by_fifo = stub_takes_fifos(draft);
    if (!settings_count(node_key(problem, "num_processes"), PROBLEM_MAX_COPIES, &count, error) ||
        !node_choice(node_key(problem, "user_io"), NAMES("std_io", "fifo_io"), &by_fifo, error))
        return false;
    json_object_set_new(
        draft->manifest, "copies",
        json_pack("{si ss}", "count", (int)count, "channel", by_fifo ? "fifo" : "stdio"));
    return programs_set_role(draft, "manager", MANAGERS, "cms", error);
}

/* Before TPS knew has_checker, a manager only wrote a report for the checker. */
static bool manager_needs_checker(Draft *draft)
{
    g_autofree char *manager = programs_find(draft, MANAGERS);
    g_autofree char *text =
        manager ? package_read(draft->package, manager, SOURCE_MAX_BYTES, NULL) : NULL;
    g_autofree char *script =
        package_read(draft->package, "scripts/internal/problem_data.sh", MIB, NULL);
    return text && !strstr(text, "registerManager") && programs_exist(draft, CHECKERS) &&
           is_source_form(draft) && !(script && strstr(script, "HAS_CHECKER"));
}

static bool add_checker(Draft *draft, Node problem, int type, GError **error)
{
    bool wanted = type == COMMUNICATION ? manager_needs_checker(draft)
                                        : programs_exist(draft, CHECKERS) || is_source_form(draft);
    if (!settings_flag(node_key(problem, "has_checker"), &wanted, error))
        return false;
    if (!wanted && type != COMMUNICATION)
        json_object_set_new(draft->manifest, "checker", comparator_by_lines());
    return !wanted || programs_set_role(draft, "checker", CHECKERS, "cms", error);
}

static bool read_problem(Draft *draft, Node problem, GError **error)
{
    Node kind = settings_either(problem, "type", "task_type");
    int type = BATCH;
    if (!node_choice(kind, NAMES("Batch", "Communication", "OutputOnly", "TwoSteps"), &type,
                     error) ||
        !read_parameters(problem, type, error))
        return false;
    if (type == TWO_STEPS)
        return draft_refuse(kind.place, "TwoSteps tasks", error);
    if (type != COMMUNICATION && json_is_true(node_key(problem, "has_manager").value))
        return draft_refuse("has_manager", "a manager outside a Communication task", error);
    if (type == OUTPUT_ONLY)
        json_object_set_new(draft->manifest, "output_only", json_true());
    json_object_set(draft->manifest, "title", settings_either(problem, "title", "name").value);
    if (*document_string_at(problem.value, "infile"))
        json_object_set(draft->manifest, "input_file", node_key(problem, "infile").value);
    if (*document_string_at(problem.value, "outfile"))
        json_object_set(draft->manifest, "output_file", node_key(problem, "outfile").value);
    draft_append(draft, "defines", json_string("EVAL"));
    return read_limits(draft, problem, error) && add_graders(draft, problem, type, error) &&
           (type != COMMUNICATION || add_manager(draft, problem, error)) &&
           add_checker(draft, problem, type, error);
}

static bool add_statements(Draft *draft, GError **error)
{
    g_autoptr(GPtrArray) files = package_list(draft->package, "statements", error);
    if (!files)
        return false;
    draft_add_statement(draft, "en", "statement/index.md");
    FOR_EACH (const char *, file, files) {
        g_autofree char *language = name_without_extension(name_base(file));
        draft_add_statement(draft, language, file);
    }
    draft_add_attachments(draft, "attachments");
    return true;
}

bool import_tps(Draft *draft, const char *marker, GError **error)
{
    g_autoptr(json_t) problem = settings_load_json(draft, marker, error);
    if (!problem)
        return false;
    if (!read_problem(draft, (Node){ .value = problem }, error))
        return fail_within(error, "%s: ", marker);
    return tps_add_subtasks(draft, error) && tps_add_solutions(draft, error) &&
           add_statements(draft, error);
}
