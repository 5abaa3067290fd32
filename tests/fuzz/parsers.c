#include "tests/fuzz/parsers.h"

#include <fcntl.h>

enum { MAX_FILES = 40 };

bool parsers_run(const Parser *parsers, const char *data, size_t length)
{
    while (length && parsers->letter && parsers->letter != data[0])
        parsers++;
    if (!length || !parsers->letter)
        return false;
    /* A copy without spare room, so that ASan sees a read past either end. */
    g_autofree char *text = g_malloc0(length);
    memcpy(text, data + 1, length - 1);
    if (parsers->text)
        return parsers->text(text, length - 1);
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, length - 1);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) root = document_parse(bytes, "the input", &error);
    return explained(root != NULL, error) && parsers->json(root);
}

void put_file(const char *root, const char *name, const char *text, size_t length)
{
    g_autofree char *path = g_build_filename(root, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    if (!file_name_stays_inside(name) || g_mkdir_with_parents(parent, 0700) < 0)
        return;
    g_auto(Fd) fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (fd >= 0)
        fd_write(fd, text, length);
}

void put_files(const char *root, const char *main_file, const char *data, size_t length)
{
    g_autofree char *text = g_strndup(length ? data : "", length);
    g_auto(GStrv) files = g_strsplit(text, "\n@@ ", MAX_FILES);
    for (char **file = files; *file; file++) {
        size_t end = strcspn(*file, "\n");
        g_autofree char *name = file == files ? g_strdup(main_file) : g_strndup(*file, end);
        const char *content = file == files ? *file : *file + end;
        put_file(root, name, content, strlen(content));
    }
}
