/* The routes about the service itself. */
#include "judge/http/handlers.h"

bool get_health(Request *request, G_GNUC_UNUSED GError **error)
{
    return reply_json(request, MHD_HTTP_OK, json_pack("{ss}", "status", "ok"));
}
