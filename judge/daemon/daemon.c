#include "judge/daemon/daemon.h"

#include "judge/base/beacon.h"
#include "judge/daemon/crew.h"
#include "judge/daemon/data_folder.h"
#include "judge/daemon/listener.h"
#include "judge/http/server.h"
#include "judge/queue/users.h"

#include <signal.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/resource.h>

enum { LOAD_PATIENCE_US = 2000000, DRAIN_SECONDS = 60, DRAIN_POLL_NS = 10000000 };

typedef struct {
    Workspace *workspace;
    char *data_folder, *admin_token;
    Fd lock, cancel, beacon;
    Listener listener;
    WorkContext context;
    Service service;
    Round *round;
    Metrics metrics;
    Crew *crew;
    Server *server;
} Daemon;

static void daemon_clear(Daemon *daemon)
{
    beacon_lower(&daemon->beacon);
    if (daemon->crew)
        crew_drain(daemon->crew);
    if (daemon->cancel >= 0 && eventfd_write(daemon->cancel, 1) < 0)
        g_message("error: cannot cancel the running jobs: %s", g_strerror(errno));
    if (daemon->crew)
        crew_join(daemon->crew);
    g_clear_pointer(&daemon->server, server_stop);
    g_clear_pointer(&daemon->context.catalog, catalog_stop);
    g_clear_pointer(&daemon->crew, crew_free);
    g_clear_pointer(&daemon->service.hub, hub_free);
    engine_free(daemon->context.engine);
    database_close(daemon->context.database);
    listener_clear(&daemon->listener);
    round_free(daemon->round);
    workspace_free(daemon->workspace);
    g_free(daemon->data_folder);
    g_free(daemon->admin_token);
    fd_close(&daemon->cancel);
    fd_close(&daemon->lock);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Daemon, daemon_clear)

/* Threads inherit the mask, so this comes before any starts. */
static bool prepare_process(sigset_t *signals, GError **error)
{
    sigemptyset(signals);
    sigaddset(signals, SIGTERM);
    sigaddset(signals, SIGINT);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaddset(signals, SIGHUP);
    if (sigprocmask(SIG_BLOCK, signals, NULL) < 0 || signal(SIGPIPE, SIG_IGN) == SIG_ERR ||
        signal(SIGXFSZ, SIG_IGN) == SIG_ERR)
        return fail_errno(error, ERROR_JUDGE, "cannot set up signals");
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) < 0 ||
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){ files.rlim_max, files.rlim_max }) < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot raise the limit on open files");
    return true;
}

static bool load_round(Daemon *daemon, const char *path, GError **error)
{
    g_autoptr(json_t) document = document_load(path, error);
    g_autoptr(GPtrArray) slugs = document ? workspace_slugs(daemon->workspace, error) : NULL;
    if (!slugs)
        return false;
    g_ptr_array_add(slugs, NULL);
    daemon->round = round_read(document, (const char *const *)slugs->pdata, error);
    return daemon->round || fail_within(error, "%s: ", path);
}

static bool open_data(Daemon *daemon, const DaemonOptions *options, GError **error)
{
    g_autofree char *wanted = data_folder_path(options->data);
    if ((daemon->lock = data_folder_lock(wanted, error)) < 0)
        return false;
    daemon->data_folder = file_real_path(wanted);
    g_autofree char *path = g_build_filename(daemon->data_folder, DATABASE_NAME, NULL);
    if (!data_folder_prepare(daemon->data_folder, error) ||
        !(daemon->context.database = database_open(path, error)) ||
        !(daemon->admin_token = data_folder_token(daemon->data_folder, error)))
        return false;
    Transaction *transaction = transaction_begin(daemon->context.database, TRANSACTION_WRITE);
    users_set_admin(transaction, daemon->admin_token);
    jobs_recover(transaction);
    return transaction_commit(&transaction, error) || fail_within(error, "%s: ", path);
}

static void on_commit(void *data)
{
    Daemon *daemon = data;
    hub_pump(daemon->service.hub);
    crew_wake(daemon->crew);
}

static bool start_parts(Daemon *daemon, const DaemonOptions *options, GError **error)
{
    WorkContext *context = &daemon->context;
    if ((daemon->cancel = eventfd(0, EFD_CLOEXEC)) < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot make an event descriptor");
    context->engine = engine_new(daemon->workspace->root, options->jobs, daemon->cancel, error);
    if (!context->engine)
        return false;
    engine_hide(context->engine, daemon->data_folder);
    daemon->service = (Service){
        .database = context->database,
        .languages = engine_languages(context->engine),
        .round = daemon->round,
        .public_url = options->public_url ? options->public_url : daemon->listener.shared_url,
        .metrics = &daemon->metrics,
        .reread = catalog_reread,
    };
    context->hub = daemon->service.hub = hub_new(&daemon->service);
    daemon->crew = crew_new(context);
    database_listen(context->database, on_commit, daemon);
    context->catalog = catalog_start(context->engine, context->database, daemon->workspace,
                                     daemon->data_folder, error);
    if (!context->catalog)
        return false;
    daemon->service.catalog = context->catalog;
    catalog_await_loaded(context->catalog, LOAD_PATIENCE_US);
    daemon->server = server_start(&daemon->service, g_steal_fd(&daemon->listener.fd), error);
    return daemon->server && crew_start(daemon->crew, error);
}

static bool announce(Daemon *daemon, GError **error)
{
    g_autoptr(GError) fault = NULL;
    daemon->beacon = beacon_raise(daemon->listener.local_url, daemon->data_folder,
                                  daemon->workspace->root, &fault);
    if (fault)
        g_message("%s; `judge` will need $JUDGE_SERVER and $JUDGE_TOKEN", fault->message);
    g_message("serving %s with the data in %s", daemon->workspace->root, daemon->data_folder);
    /* The token goes to stdout alone, since logs are kept and passed around. */
    g_autofree char *token = g_uri_escape_string(daemon->admin_token, NULL, false);
    printf("listening on %s\nsign in as admin: %s/#token=%s\n", daemon->listener.url,
           daemon->service.public_url, token);
    return fflush(stdout) == 0 || fail_errno(error, ERROR_JUDGE, "cannot write to stdout");
}

static void drain(Daemon *daemon, const sigset_t *signals)
{
    g_message("stopping once the running jobs end; another signal stops them too");
    server_drain(daemon->server);
    int64_t deadline_us = g_get_monotonic_time() + DRAIN_SECONDS * G_USEC_PER_SEC;
    while (!crew_drain(daemon->crew) && g_get_monotonic_time() < deadline_us &&
           sigtimedwait(signals, NULL, &(struct timespec){ .tv_nsec = DRAIN_POLL_NS }) < 0)
        continue;
}

bool daemon_run(const DaemonOptions *options, GError **error)
{
    g_auto(Daemon) daemon = { .lock = -1, .cancel = -1, .beacon = -1, .listener.fd = -1 };
    sigset_t signals;
    if (!prepare_process(&signals, error) ||
        !(daemon.workspace = workspace_find(options->workspace, error)) ||
        (options->round && !load_round(&daemon, options->round, error)) ||
        !open_data(&daemon, options, error) ||
        !listener_open(&daemon.listener, options->listen ? options->listen : DEFAULT_ADDRESS,
                       error) ||
        !start_parts(&daemon, options, error) || !announce(&daemon, error))
        return false;
    int number;
    while ((number = sigtimedwait(&signals, NULL, &(struct timespec){ HUB_BEAT_SECONDS })) < 0)
        hub_beat(daemon.service.hub);
    if (number == SIGTERM)
        drain(&daemon, &signals);
    return true;
}
