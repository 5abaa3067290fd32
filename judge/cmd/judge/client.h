/* The command line's way to the daemon: $JUDGE_SERVER with a token or a password, or a local one.
 */
#pragma once

#include "judge/cmd/judge/invocation.h"

enum { HTTP_NOT_FOUND = 404 };

typedef struct {
    const char *workspace;
    bool may_be_anonymous; /* set before it is found */
    char *url;
    char *authorization; /* the line of the header */
    int status;          /* of the last reply; 0 if none came */
    bool reached;        /* it has answered, so silence from now on may be a restart */
} Client;

void client_clear(Client *client);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Client, client_clear)

/* invocation_parse(), and then finds the daemon. */
bool client_open(Client *client, Invocation *invocation, const GOptionEntry *entries,
                 GError **error);

/* Only finds the daemon. `given_url` stands for $JUDGE_SERVER, unless it is NULL. */
bool client_find(Client *client, const Invocation *invocation, const char *given_url,
                 GError **error);

/* The PROBLEM of a command line: a path to a workspace's problems/SLUG means that slug. */
char *client_slug(const char *name);

/* `pattern` is a path below /api/v1, in which "{}" stands for `subject`. Takes over `body`,
 * which may be NULL. A 4xx is an ERROR_INPUT with the daemon's message. */
json_t *client_call(Client *client, const char *method, const char *pattern, const char *subject,
                    json_t *body, GError **error);

/* A GET whose reply is a file. */
GBytes *client_download(Client *client, const char *pattern, const char *subject, GError **error);

/* Waits until the "status" of `thing`, which lives below `collection`, is "done". */
json_t *client_await(Client *client, const char *collection, const json_t *thing, GError **error);
