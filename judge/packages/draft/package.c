#include "judge/packages/draft/package.h"

#include "judge/base/interrupt.h"
#include "judge/base/list.h"
#include "judge/base/tidy.h"

void package_clear(Package *package)
{
    g_clear_pointer(&package->root, g_free);
    g_clear_pointer(&package->repository, g_free);
    g_clear_pointer(&package->archive, g_free);
}

const char *name_base(const char *name)
{
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

bool name_has_extension(const char *name, const char *const *extensions)
{
    const char *dot = strrchr(name_base(name), '.');
    for (; dot && *extensions; extensions++)
        if (g_ascii_strcasecmp(dot, *extensions) == 0)
            return true;
    return false;
}

bool name_is_header(const char *name)
{
    return name_has_extension(name, NAMES(".h", ".hh", ".hpp", ".hxx"));
}

char *name_without_extension(const char *name)
{
    const char *dot = strrchr(name_base(name), '.');
    return dot ? g_strndup(name, (size_t)(dot - name)) : g_strdup(name);
}

static bool holds(const char *folder, const char *name, GFileTest test)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, test);
}

char *package_find_repository(const char *root)
{
    /* An archive of a repository has no .git, but keeps the others. */
    const char *const *signs = NAMES(".git", ".github", ".gitignore", ".gitattributes");
    g_autofree char *home = file_real_path(g_get_home_dir());
    g_autofree char *folder = g_strdup(root);
    char *found = NULL;
    while (!file_is_within(home, folder)) {
        for (const char *const *sign = signs; *sign; sign++)
            if (holds(folder, *sign, G_FILE_TEST_EXISTS)) {
                g_free(found);
                found = g_strdup(folder);
            }
        if (holds(folder, ".git", G_FILE_TEST_EXISTS))
            break;
        g_autofree char *child = folder;
        folder = g_path_get_dirname(child);
    }
    return found;
}

bool package_has_file(const Package *package, const char *name)
{
    return holds(package->root, name, G_FILE_TEST_IS_REGULAR);
}

bool package_has_folder(const Package *package, const char *name)
{
    return holds(package->root, name, G_FILE_TEST_IS_DIR);
}

char *package_find(const Package *package, const char *name)
{
    if (holds(package->root, name, G_FILE_TEST_EXISTS))
        return g_strdup(name);
    const char *base = name_base(name);
    g_autofree char *above = g_strndup(name, (size_t)(base - name));
    g_autofree char *folder = g_build_filename(package->root, above, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *entry; listing && (entry = g_dir_read_name(listing));)
        if (g_ascii_strcasecmp(entry, base) == 0)
            return g_strconcat(above, entry, NULL);
    return NULL;
}

char *package_spell(const Package *package, const char *name)
{
    if (!file_name_stays_inside(name) || holds(package->root, name, G_FILE_TEST_EXISTS))
        return g_strdup(name);
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    char *spelt = g_strdup("");
    for (char **part = parts; spelt && *part; part++) {
        g_autofree char *wanted = g_build_filename(spelt, *part, NULL);
        g_free(spelt);
        spelt = package_find(package, wanted);
    }
    return spelt ? spelt : g_strdup(name);
}

static char *confine(const Package *package, const char *name, GError **error)
{
    /* Every importer comes here for every file. */
    if (!interrupt_check(error))
        return NULL;
    g_autofree char *path = g_build_filename(package->root, name, NULL);
    g_autofree char *real = file_real_path(path);
    bool shared_header =
        package->repository && name_is_header(real) && file_is_within(real, package->repository);
    if (g_path_is_absolute(name) || !(shared_header || file_is_within(real, package->root)))
        return fail_null(error, ERROR_INPUT,
                         "%s leads outside the package; put a copy in the package instead", name);
    return g_steal_pointer(&real);
}

char *package_resolve(const Package *package, const char *name, GError **error)
{
    if (package->archive && !package_has_file(package, name))
        return package_resolve(&(Package){ .root = package->archive }, name, error);
    g_autofree char *real = confine(package, name, error);
    /* Asked by its name: a path that cannot be resolved comes back tidied, links and all. */
    if (real && !package_has_file(package, name))
        return fail_null(error, ERROR_INPUT,
                         "%s is missing or no regular file; is the package complete?", name);
    return g_steal_pointer(&real);
}

bool package_unpack(Package *package, const char *name, GError **error)
{
    g_autofree char *path = package_resolve(package, name, error);
    if (!path)
        return false;
    if (!package->scratch || package->archive)
        return fail(error, ERROR_JUDGE, "%s: there is no folder to unpack it into", name);
    package->archive = g_build_filename(package->scratch, "inner", NULL);
    g_autoptr(json_t) request = json_pack("{so so}", "archive", transfer_path(path), "folder",
                                          transfer_path(package->archive));
    g_autoptr(json_t) reply = package->transfer("unzip", request, error);
    return reply || fail_within(error, "%s: ", name);
}

char *package_read(const Package *package, const char *name, size_t max_bytes, GError **error)
{
    g_autofree char *path = package_resolve(package, name, error);
    g_autoptr(GBytes) bytes = path ? tidy_read(path, max_bytes, error) : NULL;
    if (!bytes)
        return NULL;
    size_t length = 0;
    const char *text = g_bytes_get_data(bytes, &length);
    if (length && memchr(text, '\0', length))
        return fail_null(error, ERROR_INPUT, "%s holds a NUL byte; save it as UTF-8 text", name);
    return g_strndup(length ? text : "", length);
}

GPtrArray *package_list(Package *package, const char *folder, GError **error)
{
    if (!package_has_folder(package, folder))
        return g_ptr_array_new_with_free_func(g_free);
    g_autofree char *path = confine(package, folder, error);
    g_autoptr(GPtrArray) names = path ? file_list(path, error) : NULL;
    if (!names)
        return NULL;
    int depth = 0;
    for (const char *at = folder; *at; at++)
        depth += *at == '/';
    package->listed += names->len;
    if (depth >= FILE_MAX_DEPTH || package->listed > PACKAGE_MAX_ENTRIES)
        return fail_null(error, ERROR_INPUT,
                         "%s: over %d folders deep or %d files; is a link pointing upwards?",
                         folder, FILE_MAX_DEPTH, PACKAGE_MAX_ENTRIES);
    GPtrArray *joined = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const char *, name, names)
        g_ptr_array_add(joined, g_build_filename(folder, name, NULL));
    return joined;
}

static bool add_tree(Package *package, const char *folder, GPtrArray *files, GError **error)
{
    g_autoptr(GPtrArray) names = package_list(package, folder, error);
    if (!names)
        return false;
    FOR_EACH (const char *, name, names) {
        if (!package_has_folder(package, name))
            g_ptr_array_add(files, g_strdup(name));
        else if (!add_tree(package, name, files, error))
            return false;
    }
    return true;
}

GPtrArray *package_list_tree(Package *package, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    return add_tree(package, folder, files, error) ? g_steal_pointer(&files) : NULL;
}

GPtrArray *package_list_program(Package *package, const char *name, GError **error)
{
    if (package_has_folder(package, name))
        return package_list_tree(package, name, error);
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(files, g_strdup(name));
    return files;
}
