#include "judge/base/installation.h"

#include "config.h"
#include "judge/base/file.h"

static char *beside_program(const char *relative)
{
    g_autofree char *program = file_real_path("/proc/self/exe");
    g_autofree char *folder = g_path_get_dirname(program);
    return g_canonicalize_filename(relative, folder);
}

char *installation_companion(const char *name)
{
    g_autofree char *built = beside_program(name);
    g_autofree char *installed = g_build_filename(LIBEXEC_FROM_BIN, name, NULL);
    return file_is_regular(built) ? g_steal_pointer(&built) : beside_program(installed);
}

static char *folder_from_environment(const char *variable)
{
    const char *value = g_getenv(variable);
    return value && *value ? g_canonicalize_filename(value, NULL) : NULL;
}

char *installation_bundled_workspace(void)
{
    char *chosen = folder_from_environment("JUDGE_BUNDLED_DIR");
    return chosen ? chosen : beside_program(DATA_FROM_BIN);
}

char *installation_cache_folder(void)
{
    char *chosen = folder_from_environment("JUDGE_CACHE_DIR");
    return chosen ? chosen : g_build_filename(g_get_user_cache_dir(), "judge", NULL);
}
