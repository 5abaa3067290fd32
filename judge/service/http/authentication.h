/* Finding out who has sent a request: by a bearer token, or by HTTP Basic. */
#pragma once

#include "judge/service/http/request.h"

/* Whether the request claims to be somebody's. */
bool authentication_is_offered(const Request *request);

/* On a socket's thread. It sets the viewer or fails, unless a password's slow hash must be
 * checked. Then it sets the request's `sequel`, which does so in LANE_PASSWORDS. */
bool authenticate(Request *request, GError **error);

/* The token that it came with, or NULL. */
char *authentication_bearer(const Request *request);
