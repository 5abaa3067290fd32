/* One HTTP request as a route's handler sees it. One thread at a time works on it. */
#pragma once

#include "judge/net/refusal.h"
#include "judge/service/db/events.h"
#include "judge/service/http/limits.h"
#include "judge/service/http/service.h"

#include <microhttpd.h>

typedef struct Request Request;

/* Sets a reply and returns true, or fails. Besides a refusal, ERROR_INPUT gives 400 and
 * ERROR_JUDGE 500. */
typedef bool Handler(Request *request, GError **error);

/* Which threads run a handler; see lanes.h. */
typedef enum {
    LANE_SOCKET, /* the socket's own: it waits for nothing and reads no table */
    LANE_WRITE,
    LANE_SLOW, /* it waits for a problem to load */
    LANE_WORKERS,
    LANE_BULK, /* it reads a bulk job or writes its result, either of which may be large */
    LANE_READ,
    LANE_STANDINGS, /* one thread, which owns them and the contests' boards */
    LANE_PASSWORDS,
    LANE_COUNT,
} Lane;

/* How the routes of another product's API differ from ours. */
typedef struct {
    /* The token from where its clients put it, or NULL. Bearer and Basic work without it. */
    char *(*find_token)(const Request *request);
    const char *token_advice;
    const char *error_key; /* an error's body is {KEY: message} */
    bool ignores_final_slash;
    bool is_icpc; /* errors have a "code" too, a 401 asks for Basic, and any site may read */
} Manners;

typedef struct {
    const char *method;
    const char *path; /* up to three parts may be a name in braces, which matches anything */
    Action action;    /* what the policy must allow before the handler runs */
    Lane lane;
    Handler *handle;
    const Manners *manners;   /* NULL for ours */
    const BodyLimits *limits; /* NULL for those that go with the action */
} Route;

/* A kind of thing that is made at once and finished later, such as a submission. */
typedef struct {
    EventKind kind; /* of the events that tell of its changes */
    /* The thing as this request's user may see it; its "status" ends as "done". If it never will
     * for them, this clears the request's `waits`. */
    json_t *(*load)(Request *request, int64_t id, GError **error);
} Awaitable;

struct Request {
    Service *service;
    struct MHD_Connection *connection;
    char *method, *path;
    bool takes_chunks;
    const Route *route;
    Lane lane;
    const Manners *manners;
    char *subject, *item, *part; /* what stands for the braces in the route's path, or NULL */
    Calendar *calendar;
    Viewer viewer; /* anonymous on a route that needs no token */
    char *user_name;
    const BodyLimits *limits;
    GByteArray *upload;

    GError *error;
    unsigned status;
    struct MHD_Response *response;

    /* Set by reply_with(), in place of a response. */
    const Awaitable *awaitable;
    int64_t awaited_id;
    bool waits;

    /* Set by a handler, in place of a response; see lanes_continue(). */
    Handler *hand_over;
    Handler *sequel;
    struct Grading *grading;
};

Transaction *request_begin(const Request *request, TransactionKind kind);

/* Asks the access policy, about the daemon's contests and the present time. */
bool request_may(const Request *request, Action action, Target target);

/* True unless the request is in that lane already. The handler must then return false at once,
 * with no error, and is run again there. */
bool request_move_to(Request *request, Lane lane);

void request_refuse_for_stop(Request *request);

/* NULL if absent or empty. */
const char *request_header(const Request *request, const char *name);
const char *request_argument(const Request *request, const char *name);

/* Arguments of the query. One that is absent leaves `*out` alone. */
bool request_flag(const Request *request, const char *name, bool *out, GError **error);
bool request_integer(const Request *request, const char *name, int64_t min, int64_t max,
                     int64_t *out, GError **error);
bool request_choice(const Request *request, const char *name, const char *const *names, int *out,
                    GError **error);

/* The subject as an id; 0, which nothing has, if it is no number. */
int64_t request_subject_id(const Request *request);

/* The body, which must be a JSON object with no keys but these. An empty one is {}. */
json_t *request_body(const Request *request, const char *const *known_keys, GError **error);

/* The bytes of the string under `key`, or of the base64 under KEY_base64. */
GBytes *request_bytes(json_t *body, const char *key, size_t max_bytes, GError **error);

/*
 * Calls `make` in a durable transaction and replies with the thing whose id it gives (0 is a
 * failure). A request that repeats an Idempotency-Key gets what the first
 * one made.
 */
typedef int64_t Maker(Request *request, Transaction *transaction, void *data, GError **error);
bool request_make(Request *request, const Awaitable *awaitable, Maker *make, void *data,
                  GError **error);

/* The same without the reply. Gives the id, or 0. */
int64_t request_make_once(Request *request, Maker *make, void *data, GError **error);

/* What an earlier request with this one's Idempotency-Key remembered: 0 if there was none, and -1
 * on an error. `made` must be above 0. */
int64_t request_recall(const Request *request, Transaction *transaction, GError **error);
void request_remember(const Request *request, Transaction *transaction, int64_t made);

/* Replies with a thing; with ?wait=true, once it is done, and then with 200. */
bool reply_with(Request *request, unsigned status, const Awaitable *awaitable, int64_t id,
                GError **error);

/* These take over what they are given. NULL, from a step that failed, gives false. */
bool reply_json(Request *request, unsigned status, json_t *document);
bool reply_bytes(Request *request, unsigned status, const char *type, GBytes *bytes);

/* JSON with 200, of which the large middle is shared and not copied. `after` is never freed. */
bool reply_framed(Request *request, const char *before, GBytes *middle, const char *after);

void reply_error(Request *request, const GError *error);
void reply_header(Request *request, const char *name, const char *value);
