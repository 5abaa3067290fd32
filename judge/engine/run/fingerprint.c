#include "judge/engine/run/fingerprint.h"

#include "judge/base/digest_memo.h"

#include <fts.h>
#include <linux/magic.h>
#include <sys/statfs.h>

/* /usr is too large to walk, but whatever installs a tool, a header or a library there changes
 * one of these. */
static const char *const SYSTEM_RECORDS[] = {
    "/etc/ld.so.cache",
    "/etc/alternatives",
    "/usr/bin",
    "/usr/local/bin",
    "/var/lib/dpkg/status",
    "/var/lib/rpm/rpmdb.sqlite",
    "/var/lib/pacman/local",
    NULL,
};

/* The same for a toolchain that has a prefix of its own. */
static const char *const PREFIX_RECORDS[] = {
    "conda-meta", "include", "lib", "lib64", "libexec", "pkg", NULL,
};

typedef struct {
    Hasher hasher;
    GStrv hidden;
    bool settled;
} Survey;

/* The change time, unlike the modification time, cannot be kept or set back. */
static void add_file(Survey *survey, const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0 || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
        return; /* A file that goes missing changes the digest by that. */
    int64_t facts[] = { (int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec,
                        status.st_ctim.tv_nsec };
    hasher_add_text(&survey->hasher, path);
    hasher_add(&survey->hasher, facts, sizeof facts);
    survey->settled &= file_has_settled(&status);
}

static bool is_made_by_kernel(const char *path)
{
    struct statfs status;
    return statfs(path, &status) == 0 &&
           (status.f_type == PROC_SUPER_MAGIC || status.f_type == SYSFS_MAGIC);
}

/* Folders do not count themselves, since their times change with what is hidden in them. */
static void add_tree(Survey *survey, const char *root)
{
    if (is_made_by_kernel(root))
        return;
    FTS *walk =
        fts_open((char *[]){ (char *)root, NULL }, FTS_PHYSICAL | FTS_NOCHDIR | FTS_NOSTAT, NULL);
    for (FTSENT *entry; walk && (errno = 0, entry = fts_read(walk));) {
        if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP)
            add_file(survey, entry->fts_path);
        else if (entry->fts_info == FTS_D &&
                 g_strv_contains((const char *const *)survey->hidden, entry->fts_path))
            (void)fts_set(walk, entry, FTS_SKIP); /* It fails only on a bad instruction. */
    }
    survey->settled &= walk && errno == 0;
    if (walk && fts_close(walk) < 0)
        survey->settled = false;
}

static void add_prefix(Survey *survey, const char *prefix)
{
    for (const char *const *name = PREFIX_RECORDS; *name; name++) {
        g_autofree char *path = g_build_filename(prefix, *name, NULL);
        add_file(survey, path);
    }
    g_autofree char *programs = g_build_filename(prefix, "bin", NULL);
    add_tree(survey, programs);
}

/* All of /usr is visible, so a flag can name a library there that `paths` does not list. No package
 * manager keeps a record of /usr/local. */
static void add_named_by(Survey *survey, char *const *words)
{
    for (; *words; words++) {
        const char *path = strstr(*words, "/usr/local/");
        if (path)
            add_tree(survey, path);
    }
}

Fingerprint fingerprint_take(Engine *engine, const Toolchain *toolchain)
{
    g_auto(GStrv) hidden = engine_hidden_within(engine, toolchain->libraries);
    Survey survey = { .hidden = hidden, .settled = true };
    hasher_init(&survey.hasher);
    for (const char *const *path = SYSTEM_RECORDS; *path; path++)
        add_file(&survey, *path);
    add_file(&survey, toolchain->tool);
    if (toolchain->runtime)
        add_file(&survey, toolchain->runtime);
    for (char **prefix = toolchain->prefixes; *prefix; prefix++)
        add_prefix(&survey, *prefix);
    for (char **path = toolchain->libraries; *path && toolchain->language->compile[0]; path++)
        add_tree(&survey, *path);
    add_named_by(&survey, toolchain->flags);
    add_named_by(&survey, toolchain->language->debug_flags);
    add_named_by(&survey, toolchain->language->compile);
    return (Fingerprint){ hasher_finish(&survey.hasher), survey.settled };
}

bool fingerprint_holds(Engine *engine, const Toolchain *toolchain, const Fingerprint *earlier)
{
    Fingerprint now = fingerprint_take(engine, toolchain);
    return now.settled && g_str_equal(now.digest.hex, earlier->digest.hex);
}
