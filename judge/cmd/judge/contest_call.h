/* One run of `judge contest ACTION`, and what the actions share. */
#pragma once

#include "judge/cmd/judge/client.h"
#include "judge/cmd/judge/request_flags.h"
#include "judge/packages/convert/convert.h"

typedef struct {
    Invocation *invocation;
    Client client;
    const char *id;              /* the first operand, which is mostly a contest */
    const char *const *operands; /* the others */
    json_t *body;                /* of the flags */
} Call;

/* Gives what --json prints. */
typedef json_t *Action(Call *call, GError **error);
typedef void ActionView(const json_t *reply);

/* To /contests/ID and then `tail`, in which "{}" stands for `subject`. The keys of `body`, which
 * may be NULL, go into the query of a GET. */
json_t *call_send(Call *call, const char *method, const char *tail, const char *subject,
                  json_t *body, GError **error);

/* Takes a flag that is not for the daemon out of the body; NULL if it was not given. */
json_t *call_take(Call *call, const char *key);
bool call_take_flag(Call *call, const char *key);

/* The id of the one object of `list` that has `wanted` as its id, or else as its label or name. */
json_t *call_choose(const json_t *list, const char *noun, const char *wanted, GError **error);

/* Each replaces what the user wrote for a key of the body, if anything, by an id. */
bool call_resolve_problem(Call *call, const char *key, GError **error);
bool call_resolve_team(Call *call, const char *key, GError **error);

/* The path of the daemon's workspace, which must be on this machine. */
char *call_find_workspace(Call *call, GError **error);

/* From here on, the invocation works in the workspace at `root`. */
bool call_open_converter(Call *call, const char *root, Converter *converter, GError **error);

/* "2030-01-31 14:00:00 JST" in our zone, and "5:00:00". Both are "" for an absent key. */
char *call_show_time(const json_t *object, const char *key);
char *call_show_duration(const json_t *object, const char *key);
