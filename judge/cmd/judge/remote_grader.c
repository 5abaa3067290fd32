#include "judge/cmd/judge/remote_grader.h"

#include "judge/base/interrupt.h"
#include "judge/base/transfer.h"
#include "judge/base/verbatim.h"

#include <stdatomic.h>

enum { USUAL_IN_FLIGHT = 16, PATIENCE_US = 30000000, PAUSE_US = 200000 };

typedef struct {
    Grader grader;
    const Client *client;
    const Overrides *overrides;
    json_t *request;
    atomic_bool reached;      /* it has answered, so silence from now on may be a restart */
    TransferStream *relays[]; /* one for each thread, started on first use */
} RemoteGrader;

typedef struct {
    int status; /* 0 if no reply came */
    const char *body;
} Reply;

static bool is_passing(const RemoteGrader *remote, int status)
{
    return status == 429 || status == 503 ||
           (remote->reached && (status == 0 || status == 502 || status == 504));
}

/* A job changes nothing in the daemon, so it is safe to send again. */
static char *send_patiently(RemoteGrader *remote, TransferStream *relay, const GString *job,
                            Reply *reply, GError **error)
{
    for (int64_t waited_us = 0;; waited_us += PAUSE_US) {
        g_autofree char *line = transfer_exchange(relay, job, error);
        if (!line)
            return NULL;
        char *rest = NULL;
        int status = (int)strtol(line, &rest, 10);
        *reply = (Reply){ status, g_strchug(rest) };
        if (waited_us >= PATIENCE_US || !is_passing(remote, status))
            return g_steal_pointer(&line);
        if (!interrupt_check(error))
            return NULL;
        g_usleep(PAUSE_US);
    }
}

static json_t *read_reply(const char *url, const json_t *job, Reply reply, GError **error)
{
    if (reply.status == 0)
        return fail_null(error, ERROR_JUDGE, "no answer from the daemon at %s: %s", url,
                         reply.body);
    g_autoptr(json_t) body = verbatim_parse(reply.body, strlen(reply.body), NULL);
    if (reply.status == 200 && json_object_get(body, "verdict"))
        return g_steal_pointer(&body);
    const char *message = document_string_at(json_object_get(body, "error"), "message");
    if (!*message)
        return fail_null(error, ERROR_JUDGE, "%s gave HTTP %d, and does not seem to be a judged",
                         url, reply.status);
    if (reply.status == 400 || reply.status == 413 || reply.status == 422 ||
        (reply.status == 404 && json_object_get(job, "problem")))
        g_set_error_literal(error, grader_bad_job(), 0, message);
    else
        error_set(error, reply.status / 100 == 4 && reply.status != 429 ? ERROR_INPUT : ERROR_JUDGE,
                  0, "the daemon at %s gave HTTP %d: %s", url, reply.status, message);
    return NULL;
}

static json_t *grade_there(Grader *grader, unsigned thread, json_t *job, G_GNUC_UNUSED bool is_last,
                           GError **error)
{
    RemoteGrader *remote = (RemoteGrader *)grader;
    const Overrides *overrides = remote->overrides;
    if (json_object_get(job, "problem") &&
        (overrides->time_ms || overrides->memory_mib || overrides->tolerance)) {
        g_set_error_literal(error, grader_bad_job(), 0,
                            "problem: the daemon's problems keep their own settings; leave out "
                            "--time-limit, --memory-limit and --float");
        return NULL;
    }
    TransferStream **relay = &remote->relays[thread];
    if (!*relay && !(*relay = transfer_open_exchange("relay", remote->request, error)))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    verbatim_write(text, job);
    Reply reply;
    g_autofree char *line =
        send_patiently(remote, *relay, g_string_append_c(text, '\n'), &reply, error);
    if (!line)
        return NULL;
    if (reply.status)
        remote->reached = true;
    return read_reply(remote->client->url, job, reply, error);
}

static void free_remote(Grader *grader)
{
    RemoteGrader *remote = (RemoteGrader *)grader;
    for (unsigned i = 0; i < grader->threads; i++)
        g_clear_pointer(&remote->relays[i], transfer_close);
    json_decref(remote->request);
    g_free(remote);
}

Grader *remote_grader_new(const Client *client, const Overrides *overrides, unsigned in_flight)
{
    unsigned threads = in_flight ? in_flight : USUAL_IN_FLIGHT;
    RemoteGrader *remote = g_malloc0(sizeof *remote + threads * sizeof(TransferStream *));
    g_autofree char *url = g_strconcat(client->url, "/api/v1/grade", NULL);
    remote->grader = (Grader){ threads, grade_there, free_remote };
    remote->client = client;
    remote->overrides = overrides;
    remote->request =
        json_pack("{so so}", "url", document_text(url), "headers",
                  document_texts(NAMES(client->authorization, "Content-Type: application/json")));
    return &remote->grader;
}
