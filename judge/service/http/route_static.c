/* The files built into the daemon: the page, and the description of the API. */
#include "judge/base/digest.h"
#include "judge/base/resource.h"
#include "judge/service/http/handlers.h"

#include <pthread.h>

/* Written by scripts/embed.py, under the names that follow "/static/". */
extern const Resource WEB_FILES[], MATHS_FILES[], EDITOR_FILES[];

static const struct {
    const char *extension, *type;
} TYPES[] = {
    { ".html", "text/html; charset=utf-8" },
    { ".js", "text/javascript; charset=utf-8" },
    { ".css", "text/css; charset=utf-8" },
    { ".json", "application/json" },
    { ".svg", "image/svg+xml" },
    { ".woff2", "font/woff2" },
};

static const Resource *const TABLES[] = { WEB_FILES, MATHS_FILES, EDITOR_FILES };

static char tag[sizeof(Digest) + 2];

/* One tag serves all the files, since they change together, with the daemon. */
static void make_tag(void)
{
    Hasher hasher;
    hasher_init(&hasher);
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++)
        for (const Resource *file = TABLES[i]; file->name; file++)
            hasher_add(&hasher, file->data, file->length);
    Digest digest = hasher_finish(&hasher);
    g_snprintf(tag, sizeof tag, "\"%s\"", digest.hex);
}

/* A browser keeps the file, and asks each time whether it is still good. */
static bool reply_file(Request *request, const Resource *file, const char *type)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_tag);
    const char *known = request_header(request, MHD_HTTP_HEADER_IF_NONE_MATCH);
    bool is_known = known && strstr(known, tag);
    reply_bytes(request, is_known ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK, type,
                g_bytes_new_static(file->data, is_known ? 0 : file->length));
    reply_header(request, MHD_HTTP_HEADER_ETAG, tag);
    reply_header(request, MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache");
    return true;
}

static bool send_file(Request *request, const char *name, GError **error)
{
    const Resource *file = NULL;
    for (size_t i = 0; !file && i < G_N_ELEMENTS(TABLES); i++)
        file = resource_find(TABLES[i], name);
    for (size_t i = 0; file && i < G_N_ELEMENTS(TYPES); i++)
        if (g_str_has_suffix(name, TYPES[i].extension))
            return reply_file(request, file, TYPES[i].type);
    return refuse(error, MHD_HTTP_NOT_FOUND, "there is no file %s", name);
}

bool get_page(Request *request, GError **error)
{
    return send_file(request, "index.html", error);
}

bool get_static(Request *request, GError **error)
{
    return send_file(request, request->path + strlen("/static/"), error);
}

bool get_openapi(Request *request, GError **error)
{
    return send_file(request, "openapi.json", error);
}
