/* The reply_* half of request.h. */
#include "judge/base/fields.h"
#include "judge/base/text.h"
#include "judge/service/http/request.h"

enum { MAX_MESSAGE_BYTES = 2000 };

static const struct {
    unsigned status;
    const char *code;
} ERROR_CODES[] = {
    { 400, "bad_input" }, { 401, "unauthorized" },       { 403, "forbidden" },
    { 404, "not_found" }, { 405, "method_not_allowed" }, { 409, "conflict" },
    { 413, "too_large" }, { 429, "too_many_requests" },  { 503, "unavailable" },
};

bool reply_with(Request *request, unsigned status, const Awaitable *awaitable, int64_t id,
                GError **error)
{
    if (!request_flag(request, "wait", &request->waits, error))
        return false;
    request->status = status;
    request->awaitable = awaitable;
    request->awaited_id = id;
    return true;
}

static void release_bytes(void *bytes)
{
    g_bytes_unref(bytes);
}

bool reply_bytes(Request *request, unsigned status, const char *type, GBytes *bytes)
{
    if (!bytes)
        return false;
    request->status = status;
    request->response = MHD_create_response_from_buffer_with_free_callback_cls(
        g_bytes_get_size(bytes), (void *)g_bytes_get_data(bytes, NULL), release_bytes, bytes);
    reply_header(request, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    return true;
}

bool reply_json(Request *request, unsigned status, json_t *document)
{
    if (!document)
        return false;
    char *text = document_line(document);
    json_decref(document);
    size_t length = strlen(text);
    text[length] = '\n';
    return reply_bytes(request, status, "application/json", g_bytes_new_take(text, length + 1));
}

typedef struct {
    GBytes *middle;
    char before[];
} Frame;

static void release_frame(void *frame)
{
    g_bytes_unref(((Frame *)frame)->middle);
    g_free(frame);
}

bool reply_framed(Request *request, const char *before, GBytes *middle, const char *after)
{
    Frame *frame = g_malloc(sizeof *frame + strlen(before) + 1);
    frame->middle = g_bytes_ref(middle);
    g_strlcpy(frame->before, before, strlen(before) + 1);
    const struct MHD_IoVec pieces[] = {
        { frame->before, strlen(before) },
        { g_bytes_get_data(middle, NULL), g_bytes_get_size(middle) },
        { after, strlen(after) },
    };
    request->status = MHD_HTTP_OK;
    request->response =
        MHD_create_response_from_iovec(pieces, G_N_ELEMENTS(pieces), release_frame, frame);
    if (!request->response)
        release_frame(frame);
    reply_header(request, MHD_HTTP_HEADER_CONTENT_TYPE, "application/json");
    return true;
}

void reply_error(Request *request, const GError *error)
{
    unsigned status = refusal_status(error)                  ? (unsigned)refusal_status(error)
                      : error_kind(error) == ERROR_INPUT     ? MHD_HTTP_BAD_REQUEST
                      : error_kind(error) == ERROR_CANCELLED ? MHD_HTTP_SERVICE_UNAVAILABLE
                                                             : MHD_HTTP_INTERNAL_SERVER_ERROR;
    const char *code = "judge_error";
    for (size_t i = 0; i < G_N_ELEMENTS(ERROR_CODES); i++)
        if (ERROR_CODES[i].status == status)
            code = ERROR_CODES[i].code;
    if (status == MHD_HTTP_INTERNAL_SERVER_ERROR)
        g_message("error: %s", error->message);
    g_autofree char *message =
        text_shortened(error->message, strlen(error->message), MAX_MESSAGE_BYTES);
    const Manners *manners = request->manners;
    bool is_icpc = manners && manners->is_icpc;
    reply_json(request, status,
               manners ? json_pack("{so* so}", "code", is_icpc ? json_integer(status) : NULL,
                                   manners->error_key, document_text(message))
                       : json_pack("{s{ss so}}", "error", "code", code, "message",
                                   document_text(message)));
    if (status == MHD_HTTP_UNAUTHORIZED)
        reply_header(request, MHD_HTTP_HEADER_WWW_AUTHENTICATE,
                     is_icpc ? "Basic realm=\"judge\", charset=\"UTF-8\"" : "Bearer");
    if (status == MHD_HTTP_TOO_MANY_REQUESTS || status == MHD_HTTP_SERVICE_UNAVAILABLE)
        reply_header(request, MHD_HTTP_HEADER_RETRY_AFTER, "5");
}

/* Only a lack of memory fails here, and a request without a response is closed. */
void reply_header(Request *request, const char *name, const char *value)
{
    if (request->response && !MHD_add_response_header(request->response, name, value))
        g_clear_pointer(&request->response, MHD_destroy_response);
}
