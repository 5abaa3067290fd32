#include "judge/service/http/authentication.h"

#include "judge/service/contest/password.h"
#include "judge/service/contest/user_name.h"
#include "judge/service/db/users.h"
#include "judge/service/http/handlers.h"

enum { MAX_NAME_BYTES = 4 * MAX_NAME_LETTERS };

static const char *after_scheme(const Request *request, const char *scheme)
{
    const char *header = request_header(request, MHD_HTTP_HEADER_AUTHORIZATION);
    return header && g_ascii_strncasecmp(header, scheme, strlen(scheme)) == 0
               ? header + strlen(scheme)
               : NULL;
}

bool authentication_is_offered(const Request *request)
{
    return request_header(request, MHD_HTTP_HEADER_AUTHORIZATION) != NULL;
}

char *authentication_bearer(const Request *request)
{
    const Manners *manners = request->manners;
    char *own = manners && manners->find_token ? manners->find_token(request) : NULL;
    const char *bearer = after_scheme(request, "Bearer ");
    return own || !bearer ? own : g_strstrip(g_strdup(bearer));
}

/* "NAME:PASSWORD", or NULL. */
static char *read_basic(const Request *request)
{
    const char *encoded = after_scheme(request, "Basic ");
    size_t length = 0;
    g_autofree char *decoded = encoded ? (char *)g_base64_decode(encoded, &length) : NULL;
    g_autofree char *pair = length ? g_strndup(decoded, length) : NULL;
    return pair && strchr(pair, ':') ? g_steal_pointer(&pair) : NULL;
}

/* A name such as "std::cout" has colons, and so may a password. The longest name that fits wins. */
static Viewer find_by_name(Transaction *transaction, const char *pair, char **name, char **hash,
                           const char **password)
{
    for (size_t length = MIN(strlen(pair), MAX_NAME_BYTES); length > 0; length--) {
        g_autofree char *given = pair[length] == ':' ? g_strndup(pair, length) : NULL;
        Viewer viewer = given ? users_with_name(transaction, given, name, hash) : (Viewer){ 0 };
        if (viewer.user) {
            *password = pair + length + 1;
            return viewer;
        }
    }
    return (Viewer){ 0 };
}

static bool find_by_token(Request *request, const char *token, GError **error)
{
    const char *workers = request->service->worker_token;
    if (workers && strlen(token) == strlen(workers) &&
        sodium_memcmp(token, workers, strlen(token)) == 0) {
        request->viewer.role = ROLE_WORKER;
        request->user_name = g_strdup("(worker)");
        return true;
    }
    Transaction *transaction = transaction_begin(request->service->database, TRANSACTION_READ);
    request->viewer = users_with_token(transaction, token, &request->user_name);
    return transaction_commit(&transaction, error);
}

/* The slow hash is checked once; after that, a keyed quick one stands for it. */
static bool check_password(Request *request, GError **error)
{
    g_autofree char *pair = read_basic(request);
    const char *password = NULL;
    g_autofree char *name = NULL;
    g_autofree char *hash = NULL;
    Transaction *transaction = transaction_begin(request->service->database, TRANSACTION_READ);
    Viewer viewer = find_by_name(transaction, pair, &name, &hash, &password);
    if (!transaction_commit(&transaction, error))
        return false;
    Guesses *guesses = &request->service->guesses;
    const union MHD_ConnectionInfo *from =
        MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS);
    Guess guess = { viewer.user, from ? from->client_addr : NULL, password, hash };
    if (hash && !guesses_allow(guesses, guess))
        return refuse(error, MHD_HTTP_TOO_MANY_REQUESTS,
                      "too many wrong passwords for %s; wait a minute, or use your link", name);
    bool known = hash && guesses_know(guesses, guess);
    if (hash && !known && request->lane == LANE_SOCKET) {
        request->sequel = check_password;
        return true;
    }
    if (hash && !known) {
        known = password_matches(guess.password, hash);
        guesses_note(guesses, guess, known);
    }
    if (!known)
        return refuse(error, MHD_HTTP_UNAUTHORIZED, "the name or the password is wrong");
    request->viewer = viewer;
    request->user_name = g_steal_pointer(&name);
    return true;
}

/* A browser sends a password that it has kept along with another site's form, too. */
static bool is_forgeable(const Request *request)
{
    return request->route && !g_str_equal(request->route->method, "GET") &&
           request->route->handle != post_session && request_header(request, "Origin");
}

/* These are the only queries on a socket's thread: a body is read only for a known user. They go
 * by indexes, and readers never wait for the writer. */
bool authenticate(Request *request, GError **error)
{
    g_autofree char *token = authentication_bearer(request);
    g_autofree char *pair = token ? NULL : read_basic(request);
    if (!token && !pair)
        return refuse(error, MHD_HTTP_UNAUTHORIZED, "%s",
                      request->manners ? request->manners->token_advice
                                       : "send the header 'Authorization: Bearer TOKEN'");
    if (pair && is_forgeable(request))
        return refuse(error, MHD_HTTP_FORBIDDEN, "from a web page, send a token and no password");
    if (!find_by_token(request, token ? token : strrchr(pair, ':') + 1, error))
        return false;
    return request->viewer.role != ROLE_ANONYMOUS ||
           (pair ? check_password(request, error)
                 : refuse(error, MHD_HTTP_UNAUTHORIZED,
                          "the token is unknown or revoked; ask the admin for a new one"));
}
