#include "judge/bulk/job.h"

#include "judge/base/resource.h"
#include "judge/bulk/job_tests.h"
#include "judge/engine/workspace/manifest.h"

void bulk_job_free(BulkJob *job)
{
    if (!job)
        return;
    source_free(job->job.source);
    trial_free(job->trial);
    g_bytes_unref(job->trial_input);
    revision_free(job->revision);
    problem_free(job->problem);
    g_strfreev(job->needs);
    g_free(job->slug);
    g_free(job);
}

static Source *read_source(Node node, const GPtrArray *languages, GError **error)
{
    Node name_node = node_key(node, "language");
    g_autofree char *name = NULL;
    g_autoptr(GBytes) text = NULL;
    bool is_binary = false;
    if (!node_require(name_node, error) || !node_string(name_node, &name, error) ||
        !job_bytes_read(node, "source", &text, &is_binary, error))
        return NULL;
    const Language *language = language_named(languages, name, error);
    if (!language)
        return NULL;
    if (text && g_bytes_get_size(text) <= SOURCE_MAX_BYTES)
        return source_from_bytes(language, language->source, text, error);
    node_set_error(node_key(node, "source"), error, "expected a string of at most %d MiB",
                   SOURCE_MAX_BYTES / MIB);
    return NULL;
}

static bool read_checker(BulkJob *job, Node node, const GPtrArray *languages, GError **error)
{
    Problem *problem = job->problem;
    if (!json_object_get(node.value, "source") && !json_object_get(node.value, "source_base64") &&
        !json_object_get(node.value, "language"))
        return manifest_read_comparator(node, &problem->comparator, error);
    if (problem->type->driven)
        return node_fail(node, error, "a program can check only tests with \"input\"");
    int protocol = PROTOCOL_TESTLIB;
    ProgramSpec *spec = problem->checker = program_spec_new("checker", NULL);
    if (!node_object(node,
                     NAMES("type", "language", "source", "source_base64", "args", "max_points"),
                     error) ||
        !node_choice(node_key(node, "type"), NAMES(PROTOCOL_NAMES), &protocol, error) ||
        !node_strings(node_key(node, "args"), &spec->args, error) ||
        !node_number(node_key(node, "max_points"), 0, 1e9, &spec->max_points, error) ||
        !(job->revision->checker = read_source(node, languages, error)))
        return false;
    spec->protocol = (Protocol)protocol;
    source_add(job->revision->checker, SOURCE_SETTER_HEADER,
               resource_bytes("engine/include/" SOURCE_SETTER_HEADER), false);
    return true;
}

static bool check_driver(const Problem *problem, const Language *language, Node root,
                         GError **error)
{
    if (problem->preset && (language->dialect != DIALECT_PYTHON || !language_driver(language)))
        return node_fail(node_key(root, "preset"), error, "is for Python, not %s", language->title);
    if (problem->function && !*problem->function)
        return node_fail(node_key(root, "function"), error, "expected a name");
    return !problem->type->driven || language_driver(language) ||
           fail(error, ERROR_INPUT,
                "%s has no driver for function calls or test code; give tests with \"input\" and "
                "\"output\"",
                language->title);
}

static bool read_run(Problem *problem, Node root, GError **error)
{
    Node args = node_key(root, "args"), shows = node_key(root, "show_output");
    return node_integer(node_key(root, "wall_ms"), 1, (int64_t)WALL_MULTIPLE * LIMIT_MAX_TIME_MS,
                        &problem->wall_ms, error) &&
           node_strings(args, &problem->arguments, error) &&
           node_boolean(shows, &problem->shows_output, error) &&
           (!args.value || !(problem->type->driven || problem->preset) ||
            node_fail(args, error, "is only for tests with \"input\", and no \"preset\"")) &&
           (!problem->shows_output || !problem->type->driven ||
            node_fail(shows, error, "is only for tests with \"input\""));
}

static bool read_task(BulkJob *job, Node root, const GPtrArray *languages, GError **error)
{
    Problem *problem = job->problem = problem_new((ProblemPlace){ 0 });
    Revision *revision = job->revision = g_new0(Revision, 1);
    revision->problem = problem;
    job->job.revision = revision;
    int preset = PRESET_NONE;
    bool read = node_string(node_key(root, "function"), &problem->function, error) &&
                node_choice(node_key(root, "preset"), PRESET_NAMES, &preset, error) &&
                node_boolean(node_key(root, "binary"), &problem->binary, error) &&
                manifest_read_limits(&problem->limits, node_key(root, "limits"), error) &&
                (revision->cases = job_tests_read(problem, node_key(root, "tests"), error)) &&
                read_checker(job, node_key(root, "checker"), languages, error);
    problem->preset = (Preset)preset;
    problem->comparator.binary = problem->binary;
    return read && read_run(problem, root, error) &&
           check_driver(problem, job->job.source->language, root, error);
}

static bool refuse_own_task(Node root, GError **error)
{
    for (const char *const *key = NAMES("tests", "function", "preset", "binary", "limits",
                                        "checker", "wall_ms", "args", "show_output");
         *key; key++)
        if (json_object_get(root.value, *key))
            return node_fail(node_key(root, *key), error,
                             "the \"problem\" has its own; leave out one of the two");
    return true;
}

static bool read_trial(BulkJob *job, Node node, GError **error)
{
    job->is_trial = node.value != NULL;
    return !job->is_trial ||
           ((job->slug || node_fail(node, error, "needs a \"problem\"")) &&
            node_object(node, NAMES("input", "input_base64"), error) &&
            job_bytes_read(node, "input", &job->trial_input, &(bool){ false }, error));
}

BulkJob *bulk_job_read(json_t *document, const GPtrArray *languages, GError **error)
{
    g_autoptr(BulkJob) job = g_new0(BulkJob, 1);
    Node root = { .value = document };
    bool all = false, debug = false;
    if (!node_object(root,
                     NAMES("format", "id", "language", "source", "source_base64", "problem",
                           "tests", "function", "preset", "binary", "limits", "checker", "wall_ms",
                           "args", "show_output", "debug", "all", "trial"),
                     error) ||
        !node_format(root, 1, error) || !node_boolean(node_key(root, "all"), &all, error) ||
        !node_boolean(node_key(root, "debug"), &debug, error) ||
        !node_string(node_key(root, "problem"), &job->slug, error) ||
        !read_trial(job, node_key(root, "trial"), error) ||
        !(job->job.source = read_source(root, languages, error)) ||
        !(job->slug ? refuse_own_task(root, error) : read_task(job, root, languages, error)))
        return NULL;
    job->job.options = (GradeOptions){ .passed_over = all ? VERDICT_SET_ALL : 0,
                                       .debug = debug,
                                       .check_late = true };
    /* A trial goes on past the failures that cost little time. */
    if (job->is_trial)
        job->job.options.passed_over |= VERDICT_SET(VERDICT_WA) | VERDICT_SET(VERDICT_RE);
    const Source *checker = job->revision ? job->revision->checker : NULL;
    const Language *language = job->job.source->language;
    job->needs = g_strdupv((char *[]){
        language->name, checker && checker->language != language ? checker->language->name : NULL,
        NULL });
    return g_steal_pointer(&job);
}

bool bulk_job_attach(BulkJob *job, const Revision *revision, GError **error)
{
    const Problem *problem = revision->problem;
    if (job->is_trial && !(job->trial = trial_new(revision, job->trial_input, error)))
        return false;
    job->job.revision = job->trial ? trial_revision(job->trial) : revision;
    return language_check_taken(job->job.source->language, problem->languages, problem->place.slug,
                                error);
}

json_t *bulk_result(json_t *id, const Report *report)
{
    json_t *result = json_pack("{sO* sb}", "id", id, "passed", report->verdict == VERDICT_AC);
    json_object_update_new(result, report_to_json(report));
    return result;
}
