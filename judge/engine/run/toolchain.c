#include "judge/engine/run/toolchain.h"

#include "judge/base/list.h"

#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static const char *const SYSTEM_PATHS[] = {
    "/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", NULL,
};

/* `folders` is a list with colons, or NULL. */
static char *search_in(const char *folders, const char *name)
{
    g_auto(GStrv) list = g_strsplit(folders ? folders : "", ":", 0);
    char *found = NULL;
    for (char **folder = list; *folder && !found; folder++) {
        g_autofree char *path = g_build_filename(*folder, name, NULL);
        found = **folder ? g_find_program_in_path(path) : NULL;
    }
    return found;
}

/* The system's own tool goes ahead of PATH, which differs between a shell and a daemon, as verdicts
 * should not. */
static char *search(const char *name)
{
    if (g_path_is_absolute(name))
        return g_find_program_in_path(name);
    const char *const places[] = { g_getenv("JUDGE_PATH"), "/usr/bin", g_getenv("PATH"),
                                   "/usr/local/bin" };
    char *found = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(places) && !found; i++)
        found = search_in(places[i], name);
    return found;
}

/* Asking costs a start of the runtime, so the system's own executables are taken as they are. */
static bool may_be_shim(const char *found)
{
    g_autofree char *real = file_real_path(found);
    g_autofree char *name = g_path_get_basename(found);
    char start[2] = "";
    g_auto(Fd) fd = open(real, O_RDONLY | O_CLOEXEC);
    bool is_script = fd >= 0 && read(fd, start, sizeof start) > 0 && start[0] == '#';
    return is_script || !file_is_within(found, "/usr/bin") || !file_is_within(real, "/usr") ||
           !strstr(strrchr(real, '/'), name);
}

/* Resolves the folders of a path, but not its last part. */
static char *in_real_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real = file_real_path(folder);
    g_autofree char *name = g_path_get_basename(path);
    return g_build_filename(real, name, NULL);
}

/* NULL if `path` is no link. */
static char *follow_link(const char *path)
{
    g_autofree char *target = g_file_read_link(path, NULL);
    if (!target)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *next =
        g_build_filename(g_path_is_absolute(target) ? "" : folder, target, NULL);
    return in_real_folder(next);
}

/* Follows links only while the name stays, since a program such as clang++ or ccache acts on the
 * name that it is started by. */
static char *resolve_keeping_name(const char *found)
{
    char *tool = in_real_folder(found);
    for (int i = 0; i < MAX_LINKS; i++) {
        g_autofree char *next = follow_link(tool);
        if (!next || !g_str_equal(strrchr(next, '/'), strrchr(tool, '/')))
            break;
        g_free(tool);
        tool = g_steal_pointer(&next);
    }
    return tool;
}

/* The paths that match `pattern` once {tool_folder} stands for `folder`. */
static GStrv match(const char *pattern, const char *folder)
{
    g_autoptr(GString) literal = g_string_new(NULL);
    for (; *folder; folder++)
        g_string_append_printf(literal, "%s%c", strchr("\\*?[{,}", *folder) ? "\\" : "", *folder);
    g_autoptr(GString) filled = g_string_new(pattern);
    g_string_replace(filled, "{tool_folder}", literal->str, 0);
    glob_t found;
    GStrv paths = glob(filled->str, GLOB_BRACE, NULL, &found) == 0 ? g_strdupv(found.gl_pathv)
                                                                   : g_new0(char *, 1);
    globfree(&found);
    return paths;
}

/* A tool needs its prefix. Of one that holds the user's own files too, as ~/.local does, it gets
 * only the folders for libraries. */
static void add_prefix(GPtrArray *prefixes, const char *prefix)
{
    g_autofree char *real = file_real_path(prefix);
    g_autofree char *home = file_real_path(g_get_home_dir());
    g_autofree char *local = g_build_filename(home, ".local", NULL);
    if (g_strv_contains(NAMES("/", "/usr", "/usr/local"), real))
        return;
    bool is_shared = file_is_within(local, real) || file_is_within(g_get_tmp_dir(), real);
    g_auto(GStrv) parts =
        match(is_shared ? "{tool_folder}/{include,lib,lib64,libexec,*-linux-gnu}" : "{tool_folder}",
              real);
    for (char **part = parts; *part; part++)
        if (!g_ptr_array_find_with_equal_func(prefixes, *part, g_str_equal, NULL))
            g_ptr_array_add(prefixes, g_strdup(*part));
}

/* Runs outside the sandbox, since a shim needs the user's home; and from "/", since it picks its
 * version by the current folder. The answer is the tool, or the prefix that holds bin/TOOL. Further
 * lines are prefixes that it needs. A tool inside one stays as it is, even if it is a link: that is
 * how a virtual environment works. */
static char *ask_shim(const Language *language, const char *found, GPtrArray *prefixes,
                      GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, found);
    g_strv_builder_addv(builder, (const char **)language->locate);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autofree char *output = NULL;
    g_autofree char *complaint = NULL;
    int status = 0;
    if (!g_spawn_sync("/", argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, &complaint, &status,
                      error))
        return NULL;
    g_autofree char *name = g_path_get_basename(found);
    g_auto(GStrv) lines = g_strsplit(g_strstrip(output), "\n", 0);
    output[strcspn(output, "\n")] = '\0';
    g_autofree char *tool =
        file_is_folder(output) ? g_build_filename(output, "bin", name, NULL) : g_strdup(output);
    if (status != 0 || !file_is_regular(tool))
        return fail_null(error, ERROR_JUDGE, "%s does not lead to a working %s: %s", found,
                         language->title, g_strstrip(complaint));
    for (guint i = 1; i < g_strv_length(lines); i++)
        if (g_path_is_absolute(lines[i]) && file_is_folder(lines[i]))
            add_prefix(prefixes, lines[i]);
    g_autofree char *as_named = in_real_folder(tool);
    FOR_EACH (const char *, prefix, prefixes)
        if (file_is_within(as_named, prefix))
            return g_steal_pointer(&as_named);
    return resolve_keeping_name(tool);
}

static char *fail_missing(const Language *language, const char *tool, GError **error)
{
    return fail_null(error, ERROR_JUDGE, "%s needs %s, which is not installed%s%s", language->title,
                     tool, language->install ? "; install it with: " : "",
                     language->install ? language->install : "");
}

bool toolchain_is_present(const Language *language)
{
    g_autofree char *found = NULL;
    for (char **name = language->tool; *name && !found; name++)
        found = search(*name);
    return found != NULL;
}

static char *find_tool(const Language *language, GPtrArray *prefixes, GError **error)
{
    for (char **name = language->tool; *name; name++) {
        g_autofree char *found = search(*name);
        if (found)
            return language->locate[0] && may_be_shim(found)
                       ? ask_shim(language, found, prefixes, error)
                       : resolve_keeping_name(found);
    }
    /* A path that has alternatives is only the first place to look. */
    g_autofree char *plain = g_path_get_basename(language->tool[0]);
    return fail_missing(language, language->tool[1] ? plain : language->tool[0], error);
}

/* The one that came with the compiler goes first, since another may be too old for its output. */
static char *find_runtime(const Toolchain *toolchain, GError **error)
{
    const Language *language = toolchain->language;
    for (char **name = language->runtime; *name; name++) {
        g_autofree char *beside = g_build_filename(toolchain->folder, *name, NULL);
        g_autofree char *found = file_is_regular(beside) ? g_steal_pointer(&beside) : search(*name);
        if (found)
            return file_real_path(found);
    }
    return fail_missing(language, language->runtime[0], error);
}

/* In a conda environment, a tool with a prefix of its own still uses the libraries around it. */
static void add_prefix_of(GPtrArray *prefixes, const char *real_tool)
{
    g_autofree char *folder = g_path_get_dirname(real_tool);
    g_autofree char *prefix = g_path_get_dirname(folder);
    if (g_str_has_suffix(folder, "/bin"))
        add_prefix(prefixes, prefix);
    for (char *slash; (slash = strrchr(folder, '/')) && slash != folder;) {
        *slash = '\0';
        g_autofree char *records = g_build_filename(folder, "conda-meta", NULL);
        if (file_is_folder(records)) {
            add_prefix(prefixes, folder);
            return;
        }
    }
}

/* With `real`, what the matches lead to, in place of the matches themselves. */
static void add_paths(GStrvBuilder *builder, const Toolchain *toolchain, bool real)
{
    for (char **pattern = toolchain->language->paths; *pattern; pattern++) {
        g_auto(GStrv) paths = match(*pattern, toolchain->folder);
        for (char **path = paths; *path; path++) {
            g_autofree char *target = real ? file_real_path(*path) : NULL;
            g_strv_builder_add(builder, real ? target : *path);
        }
    }
}

static GStrv list_libraries(const Toolchain *toolchain)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    add_paths(builder, toolchain, true);
    return g_strv_builder_end(builder);
}

static GStrv list_visible(const Toolchain *toolchain)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)SYSTEM_PATHS);
    g_strv_builder_addv(builder, (const char **)toolchain->prefixes);
    g_autofree char *step = g_strdup(toolchain->tool);
    for (int i = 0; step && i < MAX_LINKS; i++) {
        if (!file_is_within(step, "/usr"))
            g_strv_builder_add(builder, step);
        char *next = follow_link(step);
        g_free(step);
        step = next;
    }
    if (toolchain->runtime)
        g_strv_builder_add(builder, toolchain->runtime);
    add_paths(builder, toolchain, false);
    g_strv_builder_addv(builder, (const char **)toolchain->libraries);
    return g_strv_builder_end(builder);
}

static bool all_match(const char *condition, const Toolchain *toolchain)
{
    g_auto(GStrv) patterns = g_strsplit(condition, " && ", 0);
    for (char **pattern = patterns; *pattern; pattern++) {
        g_auto(GStrv) paths = match(*pattern, toolchain->folder);
        if (!paths[0])
            return false;
    }
    return patterns[0] != NULL;
}

static GStrv list_flags(const Toolchain *toolchain)
{
    const Language *language = toolchain->language;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)language->flags);
    for (char **entry = language->optional_flags; *entry; entry++) {
        g_auto(GStrv) parts = g_strsplit(*entry, " ", 2);
        if (parts[0] && parts[1] && all_match(parts[1], toolchain))
            g_strv_builder_add(builder, parts[0]);
    }
    return g_strv_builder_end(builder);
}

Toolchain *toolchain_find(const Language *language, GError **error)
{
    g_autoptr(GPtrArray) prefixes = g_ptr_array_new_with_free_func(g_free);
    char *tool = find_tool(language, prefixes, error);
    if (!tool)
        return NULL;
    Toolchain *toolchain = g_new0(Toolchain, 1);
    toolchain->language = language;
    toolchain->tool = tool;
    g_autofree char *real = file_real_path(tool);
    toolchain->folder = g_path_get_dirname(real);
    if (language->runtime[0] && !(toolchain->runtime = find_runtime(toolchain, error))) {
        toolchain_free(toolchain);
        return NULL;
    }
    add_prefix_of(prefixes, real);
    if (toolchain->runtime)
        add_prefix_of(prefixes, toolchain->runtime);
    g_ptr_array_add(prefixes, NULL);
    toolchain->prefixes = g_strdupv((char **)prefixes->pdata);
    toolchain->libraries = list_libraries(toolchain);
    toolchain->visible = list_visible(toolchain);
    toolchain->flags = list_flags(toolchain);
    return toolchain;
}

void toolchain_free(Toolchain *toolchain)
{
    g_free(toolchain->tool);
    g_free(toolchain->folder);
    g_free(toolchain->runtime);
    g_strfreev(toolchain->prefixes);
    g_strfreev(toolchain->libraries);
    g_strfreev(toolchain->visible);
    g_strfreev(toolchain->flags);
    g_free(toolchain);
}
