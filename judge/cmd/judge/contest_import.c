/* judge contest import. The problems enter the workspace only once the contest hides them. */
#include "judge/base/fields.h"
#include "judge/base/installation.h"
#include "judge/base/interrupt.h"
#include "judge/base/list.h"
#include "judge/base/transfer.h"
#include "judge/cmd/judge/contest_actions.h"
#include "judge/cmd/judge/terminal.h"
#include "judge/cmd/judge/user_list.h"
#include "judge/packages/contest/problems.h"

#include <unistd.h>

enum { MAX_BUNDLE_BYTES = 64 * MIB };

const RequestFlag IMPORT_FLAGS[] = {
    { "id", "id", FLAG_TEXT, "ID", "Give the contest this id" },
    { "without-problems", "without_problems", FLAG_ON, NULL,
      "Import a recorded contest whose problems are not at hand" },
    { "no-sources", "no_sources", FLAG_ON, NULL, "Leave out the submissions' sources" },
    { "dry-run", "dry_run", FLAG_ON, NULL, "Check everything, and change nothing" },
    { 0 },
};

typedef struct {
    Call *call;
    ContestFiles *files;
    json_t *problems;
    GPtrArray *paths; /* for each problem, its package or NULL */
    bool has_packages;
} Import;

/* The daemon need not have those that the package holds, nor those that it says were not at hand.
 */
static bool find_packages(Import *import, bool without_problems, GError **error)
{
    FOR_EACH_ITEM (problem, import->problems) {
        char *path = NULL;
        if (!without_problems && !contest_problem_find(import->files, problem, &path, error))
            return false;
        g_ptr_array_add(import->paths, path);
        import->has_packages |= path != NULL;
        if (path || without_problems || contest_files_lack(import->files, problem))
            json_array_append(json_object_get(import->files->bundle, "absent"),
                              json_object_get(problem, "slug"));
    }
    return true;
}

static json_t *post(const Import *import, bool dry_run, GError **error)
{
    json_t *reply =
        client_call(&import->call->client, "POST", dry_run ? "/contests?dry_run=true" : "/contests",
                    NULL, json_incref(import->files->bundle), error);
    if (reply)
        return reply;
    if (strstr((*error)->message, ": unknown problem '")) {
        g_autofree char *cause = (*error)->message;
        (*error)->message =
            g_strconcat(cause,
                        "\nIts files are neither in the package nor in the daemon's "
                        "workspace. --without-problems imports only the results.",
                        NULL);
    }
    contest_files_locate(import->files, *error);
    return NULL;
}

static char *find_writable_workspace(Call *call, GError **error)
{
    g_autofree char *root = call_find_workspace(call, error);
    g_autofree char *bundled = installation_bundled_workspace();
    g_autofree char *installed = file_real_path(bundled);
    const Workspace *ours = call->invocation->workspace;
    if (!root)
        return NULL;
    if (g_str_equal(root, installed) && (ours->read_only || !g_str_equal(root, ours->root)))
        return fail_null(error, ERROR_INPUT,
                         "the daemon serves the bundled problems in %s, which take no others; make "
                         "a folder DIR, and start it with `judged -C DIR`",
                         root);
    for (const char *const *part = NAMES("", "problems", "testcases", "solutions"); *part; part++) {
        g_autofree char *folder = g_build_filename(root, *part, NULL);
        if (access(folder, W_OK) < 0 && errno != ENOENT)
            return fail_null(error, ERROR_INPUT,
                             "cannot write to %s: %s; run this as the daemon's user", folder,
                             g_strerror(errno));
    }
    return g_steal_pointer(&root);
}

static bool convert_problems(const Import *import, Arrivals *arrivals, GError **error)
{
    json_t *bundle = import->files->bundle;
    const char *id = document_string_at(json_object_get(bundle, "contest"), "id");
    FOR_EACH_ITEM (problem, import->problems) {
        const char *path = import->paths->pdata[problem_index];
        terminal_progress("converting %s", document_string_at(problem, "id"));
        if (path && !arrivals_add(arrivals, id, problem, path, error)) {
            g_autofree char *place = contest_files_place_of(import->files, problem);
            contest_files_shorten_paths(import->files, *error);
            return fail_within(error, "%s: ", place);
        }
        if (path)
            json_array_append(json_object_get(bundle, "absent"), json_object_get(problem, "slug"));
    }
    return true;
}

/* Trying a contest of them makes the daemon load them now. It may not find them, since a daemon on
 * another machine can have a workspace at the same path as one here. */
static bool await_loading(Call *call, const Arrivals *arrivals, GError **error)
{
    g_autofree char *id = g_uuid_string_random();
    json_t *slugs = json_array();
    FOR_EACH (const char *, slug, arrivals->slugs)
        json_array_append_new(slugs, json_string(slug));
    terminal_progress("waiting for the daemon to load the problems");
    g_autoptr(GError) refusal = NULL;
    g_autoptr(json_t) reply = client_call(
        &call->client, "POST", "/contests?dry_run=true", NULL,
        json_pack("{s{ss ss} so}", "contest", "id", id, "duration", "1:00:00", "problems", slugs),
        &refusal);
    return reply || error_kind(refusal) != ERROR_INPUT ||
           fail(error, ERROR_INPUT,
                "the daemon does not see what is written to %s; run this on its machine",
                arrivals->converter->workspace);
}

static void remove_from_daemon(Call *call, const char *path, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) gone = client_call(&call->client, "DELETE", path, name, NULL, &error);
    if (!gone)
        terminal_complain("cannot take back '%s', so remove it yourself: %s", name, error->message);
}

static void take_back(Call *call, const json_t *reply, Arrivals *arrivals)
{
    interrupt_hold(true);
    arrivals_withdraw(arrivals);
    remove_from_daemon(call, "/contests/{}", document_string_at(reply, "id"));
    FOR_EACH_ITEM (user, json_object_get(reply, "users"))
        remove_from_daemon(call, "/users/{}", document_string_at(user, "name"));
    interrupt_hold(false);
}

/* The daemon makes the contest even if we stop waiting for it, so Ctrl-C must wait too. */
static json_t *commit(const Import *import, Arrivals *arrivals, GError **error)
{
    if (!interrupt_check(error))
        return NULL;
    interrupt_hold(true);
    g_autoptr(json_t) reply = post(import, false, error);
    bool is_published = reply && arrivals_publish(arrivals, error);
    interrupt_hold(false);
    if (is_published && await_loading(import->call, arrivals, error)) {
        /* Only now does the daemon know the problems' names and limits. */
        json_object_update_new(reply, client_call(&import->call->client, "GET", "/contests/{}",
                                                  document_string_at(reply, "id"), NULL, NULL));
        return g_steal_pointer(&reply);
    }
    if (reply)
        take_back(import->call, reply, arrivals);
    return NULL;
}

static json_t *import_with_problems(const Import *import, bool dry_run, GError **error)
{
    Call *call = import->call;
    /* Mistakes show before the problems have taken their time. */
    g_autoptr(json_t) trial = post(import, true, error);
    g_autofree char *root = trial ? find_writable_workspace(call, error) : NULL;
    Converter converter;
    g_autoptr(Arrivals) arrivals = root && call_open_converter(call, root, &converter, error)
                                       ? arrivals_new(&converter, error)
                                       : NULL;
    if (!arrivals || !convert_problems(import, arrivals, error))
        return NULL;
    FOR_EACH (const char *, warning, arrivals->warnings)
        g_ptr_array_add(import->files->gathering.warnings, g_strdup(warning));
    return dry_run ? post(import, true, error) : commit(import, arrivals, error);
}

static bool add_sources(ContestFiles *files, bool wanted, GError **error)
{
    FOR_EACH_ITEM (submission, wanted ? NULL : json_object_get(files->bundle, "submissions"))
        json_object_del(submission, "data");
    g_autofree char *text = document_line(files->bundle);
    size_t length = strlen(text) + MIB; /* and room for what is added to it */
    if (length > MAX_BUNDLE_BYTES)
        return fail(error, ERROR_INPUT, "%sthe contest is over the daemon's limit of 64 MiB",
                    files->prefix);
    return !wanted || contest_files_add_sources(files, MAX_BUNDLE_BYTES - length, error);
}

json_t *contest_import(Call *call, GError **error)
{
    bool without_problems = call_take_flag(call, "without_problems");
    bool with_sources = !call_take_flag(call, "no_sources");
    bool dry_run = call_take_flag(call, "dry_run");
    g_autoptr(ContestFiles) files =
        invocation_defer_signals(call->invocation, error)
            ? contest_files_read(call->id, call->body, transfer_call, error)
            : NULL;
    if (!files)
        return NULL;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    Import import = { call, files, json_object_get(files->bundle, "problems"), paths };
    if (!find_packages(&import, without_problems, error) ||
        !add_sources(files, with_sources, error))
        return NULL;
    json_t *reply = import.has_packages ? import_with_problems(&import, dry_run, error)
                                        : post(&import, dry_run, error);
    if (!reply)
        return NULL;
    json_t *warnings = json_array();
    FOR_EACH (const char *, warning, files->gathering.warnings) {
        terminal_complain("warning: %s%s", files->prefix, warning);
        json_array_append_new(warnings, document_text(warning));
    }
    json_object_set_new(reply, "warnings", warnings);
    json_object_set_new(reply, "dry_run", json_boolean(dry_run));
    return reply;
}

void contest_view_created(const json_t *reply)
{
    FOR_EACH_ITEM (notice, json_object_get(reply, "notices"))
        terminal_complain("note: %s", json_string_value(notice));
    contest_view_summary(reply);
    if (document_flag_at(reply, "dry_run")) {
        terminal_print(STYLE_PLAIN, "\nIt can be imported. Nothing was changed.\n");
    } else if (json_array_size(json_object_get(reply, "users"))) {
        terminal_print(STYLE_PLAIN, "\n");
        users_print(json_object_get(reply, "users"));
    }
}
