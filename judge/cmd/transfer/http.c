#include "judge/base/fields.h"
#include "judge/cmd/transfer/operations.h"
#include "judge/net/http_client.h"

json_t *transfer_http(const json_t *request, GError **error)
{
    g_autoptr(HttpClient) client = http_client_new(0, -1);
    HttpRequest call = { document_string_at(request, "method"), document_string_at(request, "url"),
                         json_object_get(request, "headers"), json_object_get(request, "body"),
                         -1 };
    int status = 0;
    g_autoptr(GBytes) body = http_client_send(client, call, &status, error);
    if (!body)
        return NULL;
    return json_pack("{si so* so*}", "status", status, "file",
                     document_flag_at(request, "wants_file") ? document_base64(body) : NULL, "body",
                     json_loads(g_bytes_get_data(body, NULL), JSON_ALLOW_NUL, NULL));
}
