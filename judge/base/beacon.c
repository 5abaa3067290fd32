#include "judge/base/beacon.h"

#include "judge/base/list.h"
#include "judge/base/tidy.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

enum { BEACON_FORMAT = 1, MIN_TOKEN_LENGTH = 16 };

static char *beacon_path(const char *name)
{
    return g_build_filename(g_get_user_state_dir(), "judge", "running", name, NULL);
}

static char *own_path(const char *prefix)
{
    g_autofree char *name = g_strdup_printf("%s%d.json", prefix, getpid());
    return beacon_path(name);
}

int beacon_raise(const char *url, const char *data_folder, const char *workspace, GError **error)
{
    g_autoptr(json_t) beacon = json_pack(
        "{si ss so so sI}", "format", BEACON_FORMAT, "url", url, "data", document_text(data_folder),
        "workspace", document_text(workspace), "started_us", (json_int_t)g_get_real_time());
    g_autofree char *text = document_format(beacon);
    g_autofree char *folder = beacon_path(NULL);
    g_autofree char *hidden = own_path(".");
    g_autofree char *path = own_path("");
    g_auto(Fd) fd = g_mkdir_with_parents(folder, 0700) < 0
                        ? -1
                        : open(hidden, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) == 0 && fd_write(fd, text, strlen(text)) &&
        rename(hidden, path) == 0)
        return g_steal_fd(&fd);
    error_set(error, ERROR_JUDGE, errno, "cannot write %s", path);
    return -1;
}

/* A file that stays behind is unlocked, and the next search removes it. */
void beacon_lower(Fd *lock)
{
    g_autofree char *path = own_path("");
    if (*lock >= 0)
        (void)unlink(path);
    fd_close(lock);
}

static json_t *read_if_live(const char *path)
{
    g_auto(Fd) fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd >= 0 && flock(fd, LOCK_SH | LOCK_NB) == 0) {
        (void)unlink(path);
        return NULL;
    }
    g_autoptr(json_t) beacon = document_load(path, NULL);
    return document_integer_at(beacon, "format") == BEACON_FORMAT ? g_steal_pointer(&beacon) : NULL;
}

json_t *beacon_find(const char *url, const char *workspace)
{
    g_autofree char *folder = beacon_path(NULL);
    g_autoptr(GPtrArray) names = file_list(folder, NULL);
    json_t *best = NULL;
    if (!names)
        return NULL;
    FOR_EACH (const char *, name, names) {
        g_autofree char *path = beacon_path(name);
        g_autoptr(json_t) beacon = read_if_live(path);
        if (!beacon || (url && !document_says(beacon, "url", url)))
            continue;
        int nearer = document_says(beacon, "workspace", workspace) -
                     document_says(best, "workspace", workspace);
        if (nearer > 0 || (nearer == 0 && document_integer_at(beacon, "started_us") >
                                              document_integer_at(best, "started_us"))) {
            json_decref(best);
            best = g_steal_pointer(&beacon);
        }
    }
    return best;
}

char *beacon_read_token(const char *data_folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(data_folder, name, NULL);
    g_autoptr(GBytes) bytes = tidy_read(path, KIB, error);
    if (!bytes)
        return NULL;
    g_autofree char *token =
        g_strstrip(g_strdup(g_bytes_get_size(bytes) ? g_bytes_get_data(bytes, NULL) : ""));
    if (strlen(token) < MIN_TOKEN_LENGTH ||
        !g_regex_match_simple("^[!-~]+$", token, G_REGEX_RAW, 0))
        return fail_null(error, ERROR_INPUT,
                         "%s: a token is one word of at least %d ASCII characters; delete the file "
                         "and restart judged to get a new one",
                         path, MIN_TOKEN_LENGTH);
    return g_steal_pointer(&token);
}
