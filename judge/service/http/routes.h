/* Which handler answers which request, and who may ask. */
#pragma once

#include "judge/service/http/request.h"

/* The two steps between a request's headers and its body. The first finds the route and, as
 * authenticate() does, the viewer. The second fails unless there is a route that they may use. */
bool route_identify(Request *request, GError **error);
bool route_admit(Request *request, GError **error);

/* The methods that a path takes, for an Allow header. */
char *route_methods(const char *path);
