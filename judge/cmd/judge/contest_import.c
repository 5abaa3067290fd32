/* judge contest import. The problems' files enter the workspace only once the contest hides them.
 */
#include "judge/base/fields.h"
#include "judge/base/installation.h"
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

static bool check_problems_exist(const Import *import, GError **error)
{
    g_autoptr(json_t) slugs = json_object();
    FOR_EACH_ITEM (slug, json_object_get(import->files->bundle, "absent"))
        json_object_set_new(slugs, json_string_value(slug), json_true());
    FOR_EACH_ITEM (problem, import->problems) {
        const char *slug = document_string_at(problem, "slug");
        Client *client = &import->call->client;
        g_autoptr(json_t) found =
            json_object_get(slugs, slug)
                ? json_true()
                : client_call(client, "GET", "/problems/{}", slug, NULL, NULL);
        if (found || client->status != HTTP_NOT_FOUND)
            continue;
        g_autofree char *place = contest_files_place_of(import->files, problem);
        return fail(error, ERROR_INPUT,
                    "%s: the problem '%s' is neither in the package nor in the daemon's workspace; "
                    "add it to one, or give --without-problems to import only the results",
                    place, slug);
    }
    return true;
}

static json_t *post(const Import *import, bool dry_run, GError **error)
{
    json_t *reply =
        client_call(&import->call->client, "POST", dry_run ? "/contests?dry_run=true" : "/contests",
                    NULL, json_incref(import->files->bundle), error);
    if (!reply)
        contest_files_locate(import->files, *error);
    return reply;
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
    if (access(root, W_OK) < 0)
        return fail_null(error, ERROR_INPUT,
                         "cannot write to the daemon's workspace, %s: %s; run this as its user",
                         root, g_strerror(errno));
    return g_steal_pointer(&root);
}

static bool convert_problems(const Import *import, Arrivals *arrivals, GError **error)
{
    json_t *bundle = import->files->bundle;
    const char *id = document_string_at(json_object_get(bundle, "contest"), "id");
    FOR_EACH_ITEM (problem, import->problems) {
        const char *path = import->paths->pdata[problem_index];
        g_autofree char *place = contest_files_place_of(import->files, problem);
        terminal_progress("converting %s", document_string_at(problem, "id"));
        if (path && !arrivals_add(arrivals, id, problem, path, error))
            return fail_within(error, "%s: ", place);
        if (path)
            json_array_append(json_object_get(bundle, "absent"), json_object_get(problem, "slug"));
    }
    return true;
}

/* A daemon on another machine may have a workspace at the same path as one here. */
static bool check_arrival(Call *call, const Arrivals *arrivals, GError **error)
{
    FOR_EACH (const char *, slug, arrivals->slugs) {
        g_autoptr(json_t) found =
            client_call(&call->client, "GET", "/problems/{}", slug, NULL, NULL);
        if (!found && call->client.status == HTTP_NOT_FOUND)
            return fail(error, ERROR_INPUT,
                        "the daemon does not see what is written to %s; run this on its machine",
                        arrivals->converter->workspace);
    }
    return true;
}

static void take_back(Call *call, const json_t *reply, Arrivals *arrivals)
{
    arrivals_withdraw(arrivals);
    const char *id = document_string_at(reply, "id");
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) gone = client_call(&call->client, "DELETE", "/contests/{}", id, NULL, &error);
    if (!gone)
        terminal_complain("remove the contest with `judge contest delete %s`: %s", id,
                          error->message);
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
    g_autoptr(json_t) reply = post(import, dry_run, error);
    if (!reply || dry_run)
        return g_steal_pointer(&reply);
    if (arrivals_publish(arrivals, error) && check_arrival(call, arrivals, error))
        return g_steal_pointer(&reply);
    take_back(call, reply, arrivals);
    return NULL;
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
    if (!find_packages(&import, without_problems, error) || !check_problems_exist(&import, error) ||
        !add_sources(files, with_sources, error))
        return NULL;
    json_t *reply = import.has_packages ? import_with_problems(&import, dry_run, error)
                                        : post(&import, dry_run, error);
    if (!reply)
        return NULL;
    json_t *warnings = json_array();
    FOR_EACH (const char *, warning, files->gathering.warnings) {
        terminal_complain("warning: %s", warning);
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
