#include "judge/formats/export_kattis.h"

#include "judge/adapt/adapt.h"
#include "judge/adapt/style.h"
#include "judge/base/resource.h"
#include "judge/base/tidy.h"
#include "judge/formats/draft.h"
#include "judge/formats/staging.h"

#include <fcntl.h>
#include <sys/stat.h>

#define warn(export, ...) g_ptr_array_add((export)->warnings, g_strdup_printf(__VA_ARGS__))

typedef struct {
    const Revision *revision;
    const Problem *problem;
    const GPtrArray *languages;
    Transfer *transfer;
    GPtrArray *warnings;
    char *folder;
    bool wrapped; /* the output validator is our script around the jury's programs */
} Export;

static bool put_content(const Export *export, const char *name, const Content *content, bool binary,
                        GError **error)
{
    g_autofree char *path = g_build_filename(export->folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    mode_t mode = g_strv_contains(NAMES("build", "run"), name_base(name)) ? 0777 : 0666;
    g_auto(Fd) fd = g_mkdir_with_parents(parent, 0777) < 0
                        ? -1
                        : open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    return (fd >= 0 && tidy_write(content, binary, fd)) ||
           fail_errno(error, ERROR_JUDGE, "cannot write %s", path);
}

static bool put_text(const Export *export, const char *folder, const char *name, const char *text,
                     GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return put_content(export, path, &(Content){ .data = text, .length = strlen(text) }, true,
                       error);
}

/* A JSON string is a YAML string too. */
static void add_setting(GString *yaml, const char *key, const char *value)
{
    g_autoptr(json_t) text = document_text(value);
    g_autofree char *quoted = json_dumps(text, JSON_ENCODE_ANY);
    g_string_append_printf(yaml, "%s: %s\n", key, quoted);
}

/* Programs */

static bool put_source(const Export *export, const char *folder, const Source *source,
                       GError **error)
{
    FOR_EACH (const SourceFile *, file, source->files) {
        g_autofree char *name = g_build_filename(folder, file->name, NULL);
        g_auto(Content) content = { 0 };
        content_from_bytes(&content, file->bytes);
        if (!put_content(export, name, &content, true, error))
            return false;
    }
    return true;
}

/* How the importing judge builds and starts a program; "$here" is its folder. */
static const struct {
    const char *language, *build, *run;
} RECIPES[] = {
    { "c", "cc -O2 -std=gnu17 -idirafter . -o program @SOURCES@ -lm", "\"$here/program\"" },
    { "cpp", "c++ -O2 -std=gnu++20 -idirafter . -o program @SOURCES@", "\"$here/program\"" },
    { "python", "true", "python3 \"$here\"/@ENTRY@" },
    { "java", "javac -encoding UTF-8 -d . @SOURCES@", "java -cp \"$here\" @MAIN@" },
    { "javascript", "true", "node \"$here\"/@ENTRY@" },
    { "rust", "rustc -O --edition 2021 -o program @ENTRY@", "\"$here/program\"" },
    { "go", "go build -o program @SOURCES@", "\"$here/program\"" },
    { "scripts", "if [ -f build ]; then sh ./build; fi", "\"$here/run\"" },
};

static void append_quoted(GString *line, const char *prefix, const char *word)
{
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append_printf(line, "%s%s", prefix, quoted);
}

static char *fill_recipe(const char *recipe, const Source *source)
{
    g_auto(GStrv) parts = g_strsplit(recipe, "@", -1);
    GString *line = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        if (g_str_equal(*part, "SOURCES")) {
            FOR_EACH (const SourceFile *, file, source->files)
                if (file->compiled)
                    append_quoted(line, " ./", file->name);
        } else if (g_str_equal(*part, "ENTRY")) {
            append_quoted(line, "./", source_entry(source)->name);
        } else if (g_str_equal(*part, "MAIN")) {
            append_quoted(line, "", source->main);
        } else {
            g_string_append(line, *part);
        }
    }
    return g_string_free(line, false);
}

typedef struct {
    const char *folder;
    GString *build, *functions;
} Wrapper;

static Wrapper wrapper_new(const char *folder)
{
    return (Wrapper){ folder, g_string_new("#!/bin/sh\nset -e\ncd \"$(dirname \"$0\")\"\n"),
                      g_string_new("#!/bin/sh\ntop=$(dirname \"$0\")\n") };
}

static void wrapper_clear(Wrapper *wrapper)
{
    g_string_free(wrapper->build, true);
    g_string_free(wrapper->functions, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wrapper, wrapper_clear)

/* Puts a program in a subfolder, and defines the shell function `role` that starts it. */
static bool wrap(const Export *export, Wrapper *wrapper, const char *role, const ProgramSpec *spec,
                 GError **error)
{
    g_autoptr(Source) loaded =
        problem_load_program(export->problem, spec, export->languages, error);
    if (!loaded)
        return false;
    g_auto(Adaptation) adapted = adapt_source(loaded, NULL, loaded->language->flags);
    size_t i = 0;
    while (i < G_N_ELEMENTS(RECIPES) && !g_str_equal(RECIPES[i].language, loaded->language->name))
        i++;
    if (i == G_N_ELEMENTS(RECIPES) || !adapted.source)
        return fail(error, ERROR_INPUT, "%s: cannot export this %s program; write it in C or C++",
                    spec->name, loaded->language->title);
    g_autofree char *build = fill_recipe(RECIPES[i].build, adapted.source);
    g_autofree char *run = fill_recipe(RECIPES[i].run, adapted.source);
    g_string_append_printf(wrapper->build, "(cd %s && %s)\n", role, build);
    g_string_append_printf(wrapper->functions,
                           "%s_protocol=%s\n%s_scale=%.17g\n%s() {\n    here=$top/%s\n", role,
                           spec->protocol == PROTOCOL_KATTIS ? "kattis" : "testlib", role,
                           spec->max_points, role, role);
    /* Its own arguments come between the protocol's three and those of the test. */
    bool is_validator = g_str_equal(role, "validator");
    g_string_append_printf(wrapper->functions, "%s    %s%s",
                           is_validator ? "" : "    a=$1 b=$2 c=$3\n    shift 3\n", run,
                           is_validator ? "" : " \"$a\" \"$b\" \"$c\"");
    for (char **arg = spec->args; *arg; arg++)
        append_quoted(wrapper->functions, " ", *arg);
    g_string_append(wrapper->functions, " \"$@\"\n}\n");
    g_autofree char *folder = g_build_filename(wrapper->folder, role, NULL);
    return put_source(export, folder, adapted.source, error);
}

static bool put_wrapper(const Export *export, const Wrapper *wrapper, const char *resource,
                        GError **error)
{
    g_autofree char *run = g_strconcat(wrapper->functions->str, resource_get(resource)->data, NULL);
    return put_text(export, wrapper->folder, "build", wrapper->build->str, error) &&
           put_text(export, wrapper->folder, "run", run, error);
}

static bool put_output_validator(const Export *export, GError **error)
{
    const Problem *problem = export->problem;
    g_auto(Wrapper) wrapper = wrapper_new("output_validators/jury");
    return !export->wrapped ||
           ((!problem->checker || wrap(export, &wrapper, "checker", problem->checker, error)) &&
            (!problem->interactor ||
             wrap(export, &wrapper, "interactor", problem->interactor, error)) &&
            put_wrapper(export, &wrapper, "resources/kattis/output_validator.sh", error));
}

static bool put_input_validators(const Export *export, GError **error)
{
    if (export->problem->validators->len == 0)
        warn(export, "it has no validator; Kattis asks for one, DOMjudge does not");
    FOR_EACH (const ProgramSpec *, spec, export->problem->validators) {
        g_autofree char *folder = g_strdup_printf("input_validators/validator%u", spec_index + 1);
        g_auto(Wrapper) wrapper = wrapper_new(folder);
        if (!wrap(export, &wrapper, "validator", spec, error) ||
            !put_wrapper(export, &wrapper, "resources/kattis/input_validator.sh", error))
            return false;
    }
    return true;
}

static const char *folder_of_solution(const Problem *problem, const SolutionSpec *spec)
{
    double full = problem_max_score(problem);
    if (problem->groups->len && spec->has_score && spec->max_score > 0 && spec->max_score < full)
        return "partially_accepted";
    return spec->expect == VERDICT_SET(VERDICT_AC)    ? "accepted"
           : spec->expect == VERDICT_SET(VERDICT_WA)  ? "wrong_answer"
           : spec->expect == VERDICT_SET(VERDICT_TLE) ? "time_limit_exceeded"
           : !(spec->expect & ~VERDICTS_CRASH)        ? "run_time_error"
                                                      : NULL;
}

static bool put_solution(const Export *export, const SolutionSpec *spec, GError **error)
{
    const Problem *problem = export->problem;
    g_autoptr(Source) source = problem_load_solution(problem, spec, export->languages, error);
    if (!source)
        return false;
    g_autoptr(ClassSolution) class_solution = NULL;
    bool is_class = problem->signature && source->language->dialect != DIALECT_NONE &&
                    style_of(source, problem->signature, source->language->flags,
                             &class_solution) == SOLUTION_CLASS;
    const char *folder = folder_of_solution(problem, spec);
    if (is_class || !folder) {
        warn(export, "the solution %s is left out: %s", spec->name,
             is_class ? "it is a class, and reads no input" : "no folder stands for its verdicts");
        return true;
    }
    g_autofree char *prefix = g_strconcat(folder, "/", NULL);
    g_autofree char *flat = g_strdelimit(
        g_strdup(spec->name + (g_str_has_prefix(spec->name, prefix) ? strlen(prefix) : 0)), "/",
        '_');
    g_autofree char *name = g_build_filename("submissions", folder, flat, NULL);
    if (source->files->len > 1 || file_is_folder(spec->path))
        return put_source(export, name, source, error);
    g_auto(Content) content = { 0 };
    content_from_bytes(&content, source_entry(source)->bytes);
    return put_content(export, name, &content, true, error);
}

/* Tests */

static void append_flags(GString *flags, const Comparator *comparator)
{
    g_string_append(flags, comparator->ignore_case ? "" : " case_sensitive");
    if (comparator->exact_spaces || comparator->kind == COMPARE_EXACT)
        g_string_append(flags, " space_change_sensitive");
    if (comparator->kind == COMPARE_FLOAT)
        g_string_append_printf(flags,
                               " float_absolute_tolerance %.15g float_relative_tolerance %.15g",
                               comparator->absolute, comparator->relative);
}

static bool has_own_checking(const Problem *problem)
{
    FOR_EACH (const TestSpec *, test, problem->tests)
        if (test->comparator)
            return true;
    return false;
}

static bool append_words(GString *flags, GStrv words, GError **error)
{
    for (char **word = words; word && *word; word++) {
        if (!**word || strpbrk(*word, " \t\n"))
            return fail(error, ERROR_INPUT, "the argument '%s' is not one word, as Kattis needs",
                        *word);
        g_string_append_printf(flags, " %s", *word);
    }
    return true;
}

/* The lines of testdata.yaml that say how a test is checked. `group` may be NULL. */
static char *settings_of(const Export *export, const Case *test, const Group *group, double points,
                         GError **error)
{
    const Problem *problem = export->problem;
    const TestSpec *spec = test->spec;
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GString) input = g_string_new(NULL);
    if (export->wrapped && problem->groups->len)
        g_string_printf(output, "score %.15g %s", points,
                        group && group->scoring != SCORING_ALL ? "part" : "whole");
    if (export->wrapped && spec && spec->max_points >= 0)
        g_string_append_printf(output, " scale %.15g", spec->max_points);
    if (!export->wrapped && has_own_checking(problem))
        append_flags(output, spec && spec->comparator ? spec->comparator : &problem->comparator);
    if (spec && spec->checker_args)
        g_string_append(output, " --");
    if (spec &&
        (!append_words(output, spec->checker_args, error) ||
         (spec->validator_args && !append_words(input, spec->validator_args->pdata[0], error))))
        return NULL;
    GString *yaml = g_string_new(NULL);
    if (output->len)
        add_setting(yaml, "output_validator_flags", g_strchug(output->str));
    if (input->len)
        add_setting(yaml, "input_validator_flags", g_strchug(input->str));
    return g_string_free(yaml, false);
}

/* The number keeps the order, which Kattis takes from the names. */
static bool put_case(const Export *export, const char *folder, guint index, GError **error)
{
    const Case *test = export->revision->cases->pdata[index];
    bool binary = export->problem->binary;
    g_autofree char *count = g_strdup_printf("%u", export->revision->cases->len);
    g_autofree char *plain = g_strcanon(g_strdup(name_base(test->name)),
                                        G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_", '_');
    g_autofree char *stem =
        g_strdup_printf("%s/%0*u-%s", folder, (int)strlen(count), index + 1, plain);
    g_autofree char *input_name = g_strconcat(stem, ".in", NULL);
    g_autofree char *answer_name = g_strconcat(stem, ".ans", NULL);
    g_auto(Content) input = { 0 };
    g_auto(Content) answer = { .data = "" };
    return tidy_open(&input, test->input, binary, error) &&
           (!test->has_answer || tidy_open(&answer, test->answer, binary, error)) &&
           put_content(export, input_name, &input, binary, error) &&
           put_content(export, answer_name, &answer, binary, error);
}

static double weight_of(const Case *test)
{
    return test->spec ? test->spec->weight : 1;
}

/* Settings belong to folders, so tests that differ in them get a subfolder for each run. */
static bool put_cases(const Export *export, const char *folder, const GArray *indexes,
                      const Group *group, GError **error)
{
    const GPtrArray *cases = export->revision->cases;
    bool sums = group && group->scoring == SCORING_SUM;
    double weights = 0;
    for (guint i = 0; i < indexes->len; i++)
        weights += weight_of(cases->pdata[g_array_index(indexes, guint, i)]);
    g_autoptr(GPtrArray) settings = g_ptr_array_new_with_free_func(g_free);
    bool alike = true;
    for (guint i = 0; i < indexes->len; i++) {
        const Case *test = cases->pdata[g_array_index(indexes, guint, i)];
        double points =
            !group ? 0 : group->points * (sums && weights > 0 ? weight_of(test) / weights : 1);
        g_autofree char *own = settings_of(export, test, group, points, error);
        if (!own)
            return false;
        g_ptr_array_add(settings, export->problem->groups->len
                                      ? g_strdup_printf("%saccept_score: %.15g\n", own, points)
                                      : g_strdup(own));
        alike &= g_str_equal(settings->pdata[i], settings->pdata[0]);
    }
    const char *grading =
        !export->problem->groups->len ? ""
        : sums ? "on_reject: continue\ngrader_flags: sum first_error accept_if_any_accepted\n"
               : "on_reject: break\ngrader_flags: min first_error\n";
    g_autofree char *subfolder = NULL;
    g_autoptr(GString) yaml = g_string_new(grading);
    if (export->problem->groups->len)
        g_string_append_printf(yaml, "range: 0 %.15g\n", group ? group->points : 0);
    FOR_EACH (const char *, own, settings) {
        if (!alike && (own_index == 0 || !g_str_equal(own, settings->pdata[own_index - 1]))) {
            g_free(subfolder);
            subfolder = g_strdup_printf("%s/part%06u", folder, own_index + 1);
            if (!put_text(export, subfolder, "testdata.yaml", own, error))
                return false;
        }
        if (!put_case(export, alike ? folder : subfolder, g_array_index(indexes, guint, own_index),
                      error))
            return false;
    }
    g_string_append(yaml, alike && settings->len ? settings->pdata[0] : "");
    return !yaml->len || !settings->len ||
           put_text(export, folder, "testdata.yaml", yaml->str, error);
}

/* The legacy format has no dependencies, so a group takes in the tests of those that it needs. */
static void mark_needed(const Problem *problem, guint group, bool *needed)
{
    const GArray *dependencies = ((const Group *)problem->groups->pdata[group])->dependencies;
    needed[group] = true;
    for (guint i = 0; i < dependencies->len; i++)
        if (!needed[g_array_index(dependencies, guint, i)])
            mark_needed(problem, g_array_index(dependencies, guint, i), needed);
}

static bool put_group(const Export *export, guint index, GError **error)
{
    const Problem *problem = export->problem;
    const Group *group = problem->groups->pdata[index];
    g_autofree bool *needed = g_new0(bool, problem->groups->len);
    needed[index] = true;
    if (group->scoring != SCORING_SUM)
        mark_needed(problem, index, needed);
    else if (group->dependencies->len)
        warn(export, "the group %s loses its dependencies, which the format lacks", group->name);
    g_autoptr(GArray) indexes = g_array_new(false, false, sizeof(guint));
    FOR_EACH (const Case *, test, export->revision->cases) {
        bool member = false;
        for (guint i = 0; i < test->groups->len; i++)
            member |= needed[g_array_index(test->groups, guint, i)];
        if (member)
            g_array_append_val(indexes, test_index);
    }
    g_autofree char *folder =
        g_strdup_printf("data/secret/group%0*u", problem->groups->len > 9 ? 4 : 1, index + 1);
    return put_cases(export, folder, indexes, group, error);
}

static bool put_tests(const Export *export, GError **error)
{
    const Problem *problem = export->problem;
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(guint));
    g_autoptr(GArray) others = g_array_new(false, false, sizeof(guint));
    FOR_EACH (const Case *, test, export->revision->cases)
        if (test->sample || test->groups->len == 0)
            g_array_append_vals(test->sample ? samples : others, &test_index, 1);
    bool scoring = problem->groups->len > 0;
    /* A package must have secret tests. */
    if (!put_cases(export, "data/sample", samples, NULL, error) ||
        !put_cases(export, scoring ? "data/secret/ungrouped" : "data/secret",
                   scoring || others->len ? others : samples, NULL, error))
        return false;
    for (guint i = 0; i < problem->groups->len; i++)
        if (!put_group(export, i, error))
            return false;
    g_autofree char *common = g_strdup_printf("on_reject: continue\nrange: 0 %.15g\ngrader_flags: ",
                                              problem_max_score(problem));
    g_autofree char *top = g_strconcat(common, "ignore_sample\n", NULL);
    g_autofree char *secret = g_strconcat(common, "first_error accept_if_any_accepted\n", NULL);
    return !scoring || (put_text(export, "data", "testdata.yaml", top, error) &&
                        put_text(export, "data/secret", "testdata.yaml", secret, error));
}

/* The statement and the settings */

static void append_latex(GString *latex, const char *text)
{
    for (; *text; text++) {
        if (strchr("\\~^<>|", *text))
            g_string_append_printf(latex, "\\texttt{\\symbol{%d}}", *text);
        else
            g_string_append_printf(latex, "%s%c", strchr("#$%&_{}", *text) ? "\\" : "", *text);
    }
}

/* HTML for DOMjudge, and the same text in the LaTeX that Kattis asks for. */
static bool put_statement(const Export *export, GError **error)
{
    const Problem *problem = export->problem;
    g_autofree char *path = g_build_filename(problem->place.folder, "statement.md", NULL);
    g_autoptr(GBytes) bytes = file_is_regular(path) ? tidy_read(path, DOCUMENT_MAX_BYTES, error)
                                                    : g_bytes_new_static("", 0);
    if (!bytes)
        return false;
    const char *text = g_bytes_get_size(bytes) ? g_bytes_get_data(bytes, NULL) : problem->title;
    g_autoptr(json_t) request = json_pack("{so}", "text", document_text(text));
    g_autoptr(json_t) reply = export->transfer("markdown", request, error);
    if (!reply)
        return false;
    g_autofree char *title = g_markup_escape_text(problem->title, -1);
    g_autofree char *html = g_strdup_printf(
        "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n<title>%s</title>\n"
        "</head>\n<body>\n%s</body>\n</html>\n",
        title, document_string_at(reply, "html"));
    g_autoptr(GString) latex = g_string_new("\\problemname{");
    append_latex(latex, problem->title);
    g_string_append(latex, "}\n\n");
    append_latex(latex, text);
    return put_text(export, ".", "problem.html", html, error) &&
           put_text(export, "problem_statement", "problem.en.tex", latex->str, error) &&
           put_text(export, "problem_statement", "statement.md", text, error);
}

static bool put_settings(const Export *export, GError **error)
{
    const Problem *problem = export->problem;
    const Limits *limits = &problem->limits;
    g_autoptr(GString) yaml = g_string_new(NULL);
    add_setting(yaml, "name", problem->title);
    if (problem->groups->len)
        g_string_append(yaml, "type: scoring\n");
    g_autoptr(GString) flags = g_string_new(NULL);
    if (export->wrapped)
        g_string_append_printf(yaml, "validation: custom%s%s\n",
                               problem->interactor ? " interactive" : "",
                               problem->groups->len ? " score" : "");
    else if (!has_own_checking(problem))
        append_flags(flags, &problem->comparator);
    if (flags->len)
        g_string_append_printf(yaml, "validator_flags:%s\n", flags->str);
    if (!export->wrapped && problem->comparator.kind == COMPARE_EXACT)
        warn(export, "Kattis's exact comparison also demands the final newline, and no CRLF");
    g_string_append_printf(
        yaml, "limits:\n  memory: %" G_GINT64_FORMAT "\n  output: %" G_GINT64_FORMAT "\n",
        limits->memory_mib, limits->output_mib);
    g_autofree char *seconds = g_strdup_printf("%g\n", (double)limits->time_ms / 1000);
    return put_text(export, ".", "problem.yaml", yaml->str, error) &&
           put_text(export, ".", ".timelimit", seconds, error);
}

static bool put_package(const Export *export, GError **error)
{
    if (!put_settings(export, error) || !put_statement(export, error) ||
        !put_tests(export, error) || !put_output_validator(export, error) ||
        !put_input_validators(export, error))
        return false;
    FOR_EACH (const SolutionSpec *, spec, export->problem->solutions)
        if (!put_solution(export, spec, error))
            return false;
    return true;
}

bool export_kattis(const Revision *revision, const GPtrArray *languages, Transfer *transfer,
                   const char *out, GPtrArray *warnings, GError **error)
{
    const Problem *problem = revision->problem;
    if (problem->input_file || problem->output_file)
        return fail(
            error, ERROR_INPUT,
            "the Kattis format has no named files; remove \"input_file\" and \"output_file\"");
    g_autofree char *target = g_canonicalize_filename(out, NULL);
    g_autofree char *parent = g_path_get_dirname(target);
    if (g_file_test(target, G_FILE_TEST_EXISTS))
        return fail(error, ERROR_INPUT, "%s exists already; remove it or choose another name", out);
    if (!file_is_folder(parent))
        return fail(error, ERROR_INPUT, "%s: no such folder", parent);
    g_auto(Staging) stage = staging_new(parent, error);
    if (!stage)
        return false;
    g_autofree char *folder = g_build_filename(stage, "package", NULL);
    Export export = { revision,
                      problem,
                      languages,
                      transfer,
                      warnings,
                      folder,
                      problem->checker || problem->interactor };
    if (!put_package(&export, error))
        return false;
    if (!name_has_extension(target, NAMES(".zip")))
        return staging_publish(folder, target, error);
    g_autofree char *archive = g_build_filename(stage, "package.zip", NULL);
    g_autoptr(json_t) request =
        json_pack("{so so}", "archive", transfer_path(archive), "folder", transfer_path(folder));
    g_autoptr(json_t) reply = transfer("zip", request, error);
    return reply && staging_publish(archive, target, error);
}
