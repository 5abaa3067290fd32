#include "judge/base/fields.h"
#include "judge/transfer/operations.h"

#include <curl/curl.h>

enum { CONNECT_SECONDS = 10, MAX_REPLY_BYTES = 256 * MIB };

typedef struct curl_slist Headers;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Headers, curl_slist_free_all)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURL, curl_easy_cleanup)

static size_t collect(char *data, G_GNUC_UNUSED size_t one, size_t length, void *target)
{
    GString *reply = target;
    if (length > MAX_REPLY_BYTES - reply->len)
        return 0;
    g_string_append_len(reply, data, (gssize)length);
    return length;
}

/* A proxy cannot reach our loopback, and must not see the token. */
static bool is_loopback(const char *url)
{
    return g_regex_match_simple("^https?://(localhost|127(\\.\\d+){3}|\\[::1\\])([:/]|$)", url, 0,
                                0);
}

json_t *transfer_http(const json_t *request, GError **error)
{
    const char *url = document_string_at(request, "url");
    const json_t *document = json_object_get(request, "body");
    g_autofree char *body = document ? document_line(document) : NULL;
    g_autoptr(Headers) headers = NULL;
    FOR_EACH_ITEM (line, json_object_get(request, "headers"))
        headers = curl_slist_append(headers, json_string_value(line));
    g_autoptr(GString) reply = g_string_new(NULL);
    g_autoptr(CURL) curl = curl_easy_init();
    if (!curl || curl_easy_setopt(curl, CURLOPT_URL, url) ||
        curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https") ||
        curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, document_string_at(request, "method")) ||
        curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers) ||
        (body && curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body)) ||
        (is_loopback(url) && curl_easy_setopt(curl, CURLOPT_PROXY, "")) ||
        curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS) ||
        curl_easy_setopt(curl, CURLOPT_TCP_KEEPALIVE, 1L) ||
        curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect) ||
        curl_easy_setopt(curl, CURLOPT_WRITEDATA, reply))
        return fail_null(error, ERROR_INPUT, "libcurl cannot make this request");
    long status = 0;
    CURLcode code = curl_easy_perform(curl);
    if (code || (code = curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status))) {
        bool malformed = code == CURLE_URL_MALFORMAT || code == CURLE_UNSUPPORTED_PROTOCOL;
        return fail_null(error, malformed ? ERROR_INPUT : ERROR_JUDGE, "%s",
                         curl_easy_strerror(code));
    }
    return json_pack("{si so*}", "status", (int)status, "body",
                     json_loadb(reply->str, reply->len, JSON_ALLOW_NUL, NULL));
}
