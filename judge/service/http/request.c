#include "judge/service/http/request.h"

#include "judge/base/digest.h"
#include "judge/base/tidy.h"
#include "judge/service/db/idempotency.h"
#include "judge/service/http/json_bounds.h"

Transaction *request_begin(const Request *request, TransactionKind kind)
{
    g_assert(request->lane != LANE_SOCKET);
    return transaction_begin(request->service->database, kind);
}

bool request_may(const Request *request, Action action, Target target)
{
    target.calendar = request->calendar;
    return access_allows(request->viewer, action, target, database_now_ms());
}

bool request_move_to(Request *request, Lane lane)
{
    bool moves = request->lane != lane;
    request->lane = lane;
    return moves;
}

void request_refuse_for_stop(Request *request)
{
    g_set_error(&request->error, refusal_domain(), MHD_HTTP_SERVICE_UNAVAILABLE,
                "the daemon is stopping; try again when it is back");
}

static const char *look_up(const Request *request, enum MHD_ValueKind kind, const char *name)
{
    const char *value = MHD_lookup_connection_value(request->connection, kind, name);
    return value && *value ? value : NULL;
}

const char *request_header(const Request *request, const char *name)
{
    return look_up(request, MHD_HEADER_KIND, name);
}

const char *request_argument(const Request *request, const char *name)
{
    return look_up(request, MHD_GET_ARGUMENT_KIND, name);
}

bool request_choice(const Request *request, const char *name, const char *const *names, int *out,
                    GError **error)
{
    const char *text = request_argument(request, name);
    g_autoptr(json_t) value = text ? document_text(text) : NULL;
    return node_choice((Node){ .value = value }, names, out, error) ||
           fail_within(error, "%s: ", name);
}

bool request_flag(const Request *request, const char *name, bool *out, GError **error)
{
    int choice = *out;
    bool known = request_choice(request, name, NAMES("false", "true", "0", "1"), &choice, error);
    *out = choice % 2;
    return known;
}

bool request_integer(const Request *request, const char *name, int64_t min, int64_t max,
                     int64_t *out, GError **error)
{
    const char *text = request_argument(request, name);
    g_autoptr(GError) cause = NULL;
    return !text || g_ascii_string_to_signed(text, 10, min, max, out, &cause) ||
           fail(error, ERROR_INPUT, "%s: %s", name, cause->message);
}

int64_t request_subject_id(const Request *request)
{
    int64_t id = 0;
    return g_ascii_string_to_signed(request->subject, 10, 1, INT64_MAX, &id, NULL) ? id : 0;
}

json_t *request_body(const Request *request, const char *const *known_keys, GError **error)
{
    if (request->upload->len == 0)
        return json_object();
    Content text = { .data = (const char *)request->upload->data, .length = request->upload->len };
    tidy_skip_utf8_mark(&text);
    if (!json_bounds_check(text.data, text.length, request->limits->json_values, error))
        return NULL;
    json_error_t failure;
    g_autoptr(json_t) body =
        json_loadb(text.data, text.length, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &failure);
    if (!body)
        return fail_null(error, ERROR_INPUT, "the body, line %d, column %d: invalid JSON: %s",
                         failure.line, failure.column, failure.text);
    if (!node_object((Node){ .value = body }, known_keys, error))
        return NULL;
    return g_steal_pointer(&body);
}

static GBytes *decode_base64(const json_t *string, GError **error)
{
    size_t length = json_string_length(string);
    g_autofree guchar *data = g_malloc0(length + 1);
    if (sodium_base642bin(data, length, json_string_value(string), length, " \r\n", &length, NULL,
                          sodium_base64_VARIANT_ORIGINAL) != 0)
        return fail_null(error, ERROR_INPUT, "not valid base64");
    return g_bytes_new_take(g_steal_pointer(&data), length);
}

GBytes *request_bytes(json_t *body, const char *key, size_t max_bytes, GError **error)
{
    g_autofree char *encoded_key = g_strconcat(key, "_base64", NULL);
    bool encoded = json_object_get(body, encoded_key) != NULL;
    if (encoded == (json_object_get(body, key) != NULL))
        return fail_null(error, ERROR_INPUT, "give exactly one of \"%s\" and \"%s\"", key,
                         encoded_key);
    Node node = node_key((Node){ .value = body }, encoded ? encoded_key : key);
    g_autofree char *text = NULL;
    if (!node_string(node, &text, error))
        return NULL;
    g_autoptr(GBytes) bytes =
        encoded ? decode_base64(node.value, error)
                : g_string_free_to_bytes(g_string_new_len(json_string_value(node.value),
                                                          (gssize)json_string_length(node.value)));
    if (!bytes)
        g_prefix_error(error, "%s: ", node.place);
    else if (g_bytes_get_size(bytes) > max_bytes)
        return refuse_null(error, MHD_HTTP_CONTENT_TOO_LARGE,
                           "%s: %zu bytes, over the limit of %zu KiB", key, g_bytes_get_size(bytes),
                           max_bytes / KIB);
    return g_steal_pointer(&bytes);
}

static Digest digest_of_request(const Request *request)
{
    Hasher hasher;
    hasher_init(&hasher);
    hasher_add_text(&hasher, request->path);
    hasher_add_text(&hasher, request_argument(request, "dry_run"));
    hasher_add(&hasher, request->upload->data, request->upload->len);
    return hasher_finish(&hasher);
}

int64_t request_recall(const Request *request, Transaction *transaction, GError **error)
{
    const char *key = request_header(request, "Idempotency-Key");
    if (!key)
        return 0;
    if (strlen(key) > MAX_KEY_BYTES) {
        error_set(error, ERROR_INPUT, 0, "Idempotency-Key: over %d bytes", MAX_KEY_BYTES);
        return -1;
    }
    Digest digest = digest_of_request(request);
    int64_t earlier = idempotency_find(transaction, request->viewer.user, key, digest.hex);
    if (earlier < 0)
        (void)refuse(error, MHD_HTTP_CONFLICT,
                     "this Idempotency-Key came with another request before; use a new key");
    return earlier;
}

void request_remember(const Request *request, Transaction *transaction, int64_t made)
{
    const char *key = request_header(request, "Idempotency-Key");
    if (!key)
        return;
    Digest digest = digest_of_request(request);
    idempotency_record(transaction, request->viewer.user, key, digest.hex, made);
}

int64_t request_make_once(Request *request, Maker *make, void *data, GError **error)
{
    g_autoptr(Transaction) transaction = request_begin(request, TRANSACTION_DURABLE);
    int64_t earlier = request_recall(request, transaction, error);
    int64_t id = earlier ? earlier : make(request, transaction, data, error);
    if (id <= 0 && *error)
        return 0;
    if (!earlier)
        request_remember(request, transaction, id);
    return transaction_commit(&transaction, error) ? id : 0;
}

bool request_make(Request *request, const Awaitable *awaitable, Maker *make, void *data,
                  GError **error)
{
    int64_t id = request_flag(request, "wait", &request->waits, error)
                     ? request_make_once(request, make, data, error)
                     : 0;
    return id && reply_with(request, MHD_HTTP_ACCEPTED, awaitable, id, error);
}
