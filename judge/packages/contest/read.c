#include "judge/packages/contest/read.h"

#include "judge/base/fields.h"
#include "judge/base/list.h"
#include "judge/base/tidy.h"
#include "judge/contest/bundle.h"
#include "judge/contest/objects.h"
#include "judge/packages/contest/dialects.h"

#define MAIN_FILES "contest.json", "contest.yaml", "contest.yml", "contest.xml", "contests.json"
#define FEEDS "event-feed.ndjson", "event-feed.json", "event-feed"

void contest_files_free(ContestFiles *files)
{
    json_decref(files->bundle);
    gathering_clear(&files->gathering);
    g_free(files->prefix);
    staging_clear(&files->stage);
    g_free(files);
}

static char *choose_inner(Package *package, GError **error)
{
    for (const char *const *name = NAMES("domjudge", "api"); *name; name++)
        if (package_has_folder(package, *name))
            return g_strdup(*name);
    g_autoptr(GPtrArray) names = package_list(package, "", error);
    if (names && (names->len != 1 || !package_has_folder(package, names->pdata[0])))
        return fail_null(error, ERROR_INPUT,
                         "this is no contest: it has no contest.json, contest.yaml, contest.xml or "
                         "event-feed.ndjson");
    return names ? g_strdup(names->pdata[0]) : NULL;
}

/* An archive often holds the contest's folder rather than its contents. */
static bool enter_folders(ContestFiles *files, GError **error)
{
    Package *package = &files->gathering.package;
    for (;;) {
        g_autofree char *main_file = gathering_find(&files->gathering, NAMES(MAIN_FILES, FEEDS));
        g_autofree char *name = main_file ? NULL : choose_inner(package, error);
        if (!name)
            return main_file != NULL;
        g_autofree char *outer = package->root;
        package->root = g_build_filename(outer, name, NULL);
        if (g_file_test(package->root, G_FILE_TEST_IS_SYMLINK))
            return fail(error, ERROR_INPUT, "%s is a link; name the folder that it leads to", name);
    }
}

static bool unpack(ContestFiles *files, const char *path, GError **error)
{
    Package *package = &files->gathering.package;
    if (!(files->stage = staging_new(g_get_tmp_dir(), error)))
        return false;
    /* Two deep, so that an importer that looks for a repository around it stays in our folder. */
    package->root = g_build_filename(files->stage, "unpacked/archive", NULL);
    g_autoptr(json_t) request = json_pack("{so so}", "archive", transfer_path(path), "folder",
                                          transfer_path(package->root));
    g_autoptr(json_t) reply = package->transfer("unzip", request, error);
    return reply != NULL;
}

static bool gather_folder(ContestFiles *files, GError **error)
{
    Gathering *gathering = &files->gathering;
    files->is_folder = true;
    if (!enter_folders(files, error) || !gather_endpoints(gathering, error) ||
        !gather_tsv(gathering, error))
        return false;
    dialects_of_set_up(gathering);
    g_autofree char *xml = gathering_find(gathering, NAMES("contest.xml"));
    g_autofree char *feed = gathering_find(gathering, NAMES(FEEDS));
    return (!xml || gather_polygon(gathering, xml, error)) &&
           (!feed || gather_feed(gathering, feed, error));
}

/* A feed's first line is a whole event, whatever the file is called. */
static bool is_bundle(const char *path)
{
    g_auto(Content) content = { 0 };
    if (!name_has_extension(path, NAMES(".json")) || !tidy_open(&content, path, false, NULL))
        return false;
    g_autoptr(json_t) first =
        json_loadb(content.data, content.length, JSON_DISABLE_EOF_CHECK, NULL);
    return !json_object_get(first, "type");
}

static bool gather_path(ContestFiles *files, const char *path, GError **error)
{
    Gathering *gathering = &files->gathering;
    g_autofree char *real = file_real_path(path);
    if (file_is_folder(path)) {
        gathering->package.root = g_steal_pointer(&real);
        return gather_folder(files, error);
    }
    if (!file_is_regular(path))
        return fail(error, ERROR_INPUT, "no such folder or file");
    if (name_has_extension(path, NAMES(".zip")))
        return unpack(files, path, error) && gather_folder(files, error);
    /* Messages about the file itself start with its name. */
    g_free(files->prefix);
    files->prefix = g_strndup(path, (size_t)(name_base(path) - path));
    gathering->package.root = g_path_get_dirname(real);
    g_autofree char *lower = g_ascii_strdown(name_base(real), -1);
    if (g_strv_contains(NAMES(MAIN_FILES), lower))
        return gather_folder(files, error);
    if (name_has_extension(real, NAMES(".xml")))
        return gather_polygon(gathering, name_base(real), error);
    if (name_has_extension(real, NAMES(".tsv")))
        return fail(error, ERROR_INPUT, "%s is only a part of a contest; name its folder",
                    name_base(path));
    if (!name_has_extension(real, NAMES(".yaml", ".yml")) && !is_bundle(real))
        return gather_feed(gathering, name_base(real), error);
    if (!gather_bundle(gathering, name_base(real), error))
        return false;
    dialects_of_set_up(gathering);
    return true;
}

/* Turns "teams[3].name: cause" into "teams.json:12: name: cause". */
static void locate(const Gathering *gathering, const char *type, const json_t *object,
                   GError *error)
{
    const char *rest = error->message;
    if (g_str_has_prefix(rest, type)) {
        rest += strcspn(rest, ".:");
        rest += strspn(rest, ".: ");
    }
    g_autofree char *key = g_strndup(rest, strcspn(rest, ".:["));
    const char *origin = g_strv_contains(BUNDLE_LISTS, type)
                             ? NULL
                             : gathering_origin(gathering, json_object_get(object, key));
    origin = origin ? origin : gathering_origin(gathering, object);
    origin = origin ? origin : gathering_origin(gathering, json_object_get(gathering->raw, type));
    if (!origin)
        return;
    g_autofree char *old = error->message;
    error->message = g_strdup_printf("%s: %s", origin, rest);
}

static const json_t *raw_object(const Gathering *gathering, const char *type, size_t index)
{
    const json_t *value = json_object_get(gathering->raw, type);
    return json_is_array(value) ? json_array_get(value, index) : value;
}

/* A contest that starts at another time has not happened yet. */
static bool apply_settings(Gathering *gathering, json_t *settings, GError **error)
{
    if (json_object_get(settings, "start_time")) {
        if (json_array_size(json_object_get(gathering->raw, "submissions")))
            return fail(error, ERROR_INPUT,
                        "the contest has submissions, so its start cannot move; leave out --start");
        json_object_del(gathering->raw, "state");
        json_object_del(json_object_get(gathering->raw, "contest"), "scoreboard_thaw_time");
    }
    const char *key;
    json_t *value;
    json_object_foreach (settings, key, value) {
        gathering_note(gathering, value, "the command line", 0);
        json_object_set(json_object_get(gathering->raw, "contest"), key, value);
    }
    return true;
}

static bool read_files(ContestFiles *files, const char *path, const json_t *settings,
                       GError **error)
{
    Gathering *gathering = &files->gathering;
    if (!gather_path(files, path, error))
        return false;
    const json_t *contest = json_object_get(gathering->raw, "contest");
    if (!contest || !json_object_get(gathering->raw, "problems")) {
        g_free(files->prefix);
        files->prefix = g_strconcat(path, ": ", NULL);
        return fail(error, ERROR_INPUT,
                    contest ? "no file or event lists the problems; add problems.yaml"
                            : "no file or event describes the contest; add contest.yaml");
    }
    g_autofree char *real = file_real_path(path);
    g_autofree char *stem = name_without_extension(name_base(path));
    const char *name = file_is_folder(path) ? name_base(real)
                       : files->stage || strcmp(stem, "contest") != 0
                           ? stem
                           : name_base(gathering->package.root);
    if (!dialects_of_record(gathering, name, error) ||
        !apply_settings(gathering, (json_t *)settings, error))
        return false;
    BundlePlace fault;
    GError *cause = NULL;
    if ((files->bundle = bundle_read(gathering->raw, &fault, &cause)))
        return true;
    locate(gathering, fault.type, raw_object(gathering, fault.type, fault.index), cause);
    g_propagate_error(error, cause);
    return false;
}

ContestFiles *contest_files_read(const char *path, const json_t *settings, Transfer *transfer,
                                 GError **error)
{
    g_autoptr(ContestFiles) files = g_new0(ContestFiles, 1);
    gathering_init(&files->gathering);
    files->gathering.package.transfer = transfer;
    files->prefix = g_strconcat(path, ": ", NULL);
    if (read_files(files, path, settings, error))
        return g_steal_pointer(&files);
    g_prefix_error(error, "%s", files->prefix);
    return NULL;
}

/* The bundle has them in another order. */
static const json_t *raw_problem(const ContestFiles *files, const json_t *problem)
{
    FOR_EACH_ITEM (raw, json_object_get(files->gathering.raw, "problems")) {
        g_autoptr(json_t) read =
            object_read(NULL, "problems", (Node){ .value = raw }, raw_index, NULL);
        if (document_says(read, "id", document_string_at(problem, "id")))
            return raw;
    }
    return NULL;
}

char *contest_files_place_of(const ContestFiles *files, const json_t *problem)
{
    return g_strconcat(files->prefix,
                       gathering_origin(&files->gathering, raw_problem(files, problem)), NULL);
}

bool contest_files_lack(const ContestFiles *files, const json_t *problem)
{
    return document_flag_at(raw_problem(files, problem), PROBLEM_IS_ABSENT);
}

void contest_files_locate(const ContestFiles *files, GError *error)
{
    size_t length = strcspn(error->message, ".:[ ");
    g_autofree char *type = g_strndup(error->message, length);
    char next = error->message[length];
    const json_t *value = json_object_get(files->bundle, type);
    if (json_is_array(value) ? next != '[' : !value || next != '.')
        return;
    size_t index = g_ascii_strtoull(error->message + length + 1, NULL, 10);
    locate(&files->gathering, type,
           g_str_equal(type, "problems") ? raw_problem(files, json_array_get(value, index))
                                         : raw_object(&files->gathering, type, index),
           error);
    g_prefix_error(&error, "%s", files->prefix);
}

void contest_files_shorten_paths(const ContestFiles *files, GError *error)
{
    g_autofree char *root = g_strconcat(files->gathering.package.root, "/", NULL);
    g_autofree char *old = error->message;
    GString *message = g_string_new(old);
    g_string_replace(message, root, "", 0);
    error->message = g_string_free(message, false);
}

static bool add_source(Package *package, json_t *submission, size_t *room, GError **error)
{
    g_autofree char *folder =
        g_strconcat("submissions/", document_string_at(submission, "id"), NULL);
    g_autoptr(GPtrArray) names = package_list(package, folder, error);
    if (!names)
        return false;
    const char *zip = NULL;
    FOR_EACH (const char *, name, names)
        if (zip ? g_str_has_suffix(name, "/files.zip") : name_has_extension(name, NAMES(".zip")))
            zip = name;
    g_autofree char *path = zip ? package_resolve(package, zip, error) : NULL;
    g_auto(Content) content = { 0 };
    if (!path || !content_from_file(&content, path, error))
        return !zip;
    size_t cost = content.length / 3 * 4 + sizeof ",\"data\":\"====\"";
    if (cost > *room)
        return fail(error, ERROR_INPUT,
                    "the sources are too large to send at once; import it with --no-sources");
    *room -= cost;
    g_autoptr(GBytes) bytes = g_bytes_new_static(content.data, content.length);
    json_object_set_new(submission, "data", document_base64(bytes));
    return true;
}

bool contest_files_add_sources(ContestFiles *files, size_t max_bytes, GError **error)
{
    FOR_EACH_ITEM (submission, json_object_get(files->bundle, "submissions"))
        if (files->is_folder &&
            !add_source(&files->gathering.package, submission, &max_bytes, error))
            return fail_within(error, "%s", files->prefix);
    return true;
}
