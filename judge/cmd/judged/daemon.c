#include "judge/cmd/judged/daemon.h"

#include "judge/base/beacon.h"
#include "judge/base/list.h"
#include "judge/cmd/judged/data_folder.h"
#include "judge/cmd/judged/listener.h"
#include "judge/service/contest/round.h"
#include "judge/service/db/idempotency.h"
#include "judge/service/db/users.h"
#include "judge/service/http/server.h"
#include "judge/service/http/streams.h"
#include "judge/service/job/features.h"
#include "judge/service/keeper/setup.h"

#include <stdio.h>
#include <sys/eventfd.h>

enum { LOAD_PATIENCE_US = 2000000, DRAIN_TICK_NS = 10000000 };

typedef struct {
    Workspace *workspace;
    json_t *round;      /* a bundle */
    GPtrArray *offered; /* Language */
    char *data_folder, *admin_token;
    Fd lock, cancel, beacon;
    Listener listener;
    Dispatcher dispatcher; /* also holds the engine, the database, the catalog and the workers */
    Service service;
    Server *server;

    /* Only with --nats. */
    char *worker_token, *nats_stream;
    json_t *worker_setup;
} Daemon;

static void daemon_clear(Daemon *daemon)
{
    Dispatcher *parts = &daemon->dispatcher;
    beacon_lower(&daemon->beacon);
    if (parts->workers)
        workers_drain(parts->workers);
    if (daemon->cancel >= 0 && eventfd_write(daemon->cancel, 1) < 0)
        g_message("error: cannot cancel the running jobs: %s", g_strerror(errno));
    dispatcher_stop(parts);
    if (daemon->server) {
        server_stop(daemon->server);
        catalog_stop(parts->catalog);
        keeper_stop(daemon->service.keeper);
        server_free(daemon->server);
    }
    g_clear_pointer(&parts->publisher, publisher_stop);
    g_clear_pointer(&parts->backlog, backlog_free);
    g_clear_pointer(&daemon->service.callbacks, callbacks_free);
    g_clear_pointer(&daemon->service.archive, archive_free);
    g_clear_pointer(&parts->workers, workers_free);
    g_clear_pointer(&parts->catalog, catalog_free);
    g_clear_pointer(&daemon->service.keeper, keeper_free);
    g_clear_pointer(&daemon->offered, g_ptr_array_unref);
    engine_free(parts->engine);
    database_close(parts->database);
    listener_clear(&daemon->listener);
    json_decref(daemon->round);
    workspace_free(daemon->workspace);
    json_decref(daemon->worker_setup);
    char *const texts[] = { daemon->data_folder, daemon->admin_token, daemon->worker_token,
                            daemon->nats_stream };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    fd_close(&daemon->cancel);
    fd_close(&daemon->lock);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Daemon, daemon_clear)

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

static bool open_data(Daemon *daemon, const Options *options, GError **error)
{
    g_autofree char *wanted = data_folder_path(options->data);
    if ((daemon->lock = data_folder_lock(wanted, error)) < 0)
        return false;
    daemon->data_folder = file_real_path(wanted);
    g_autofree char *path = g_build_filename(daemon->data_folder, DATABASE_NAME, NULL);
    if (!data_folder_prepare(daemon->data_folder, error) ||
        !(daemon->dispatcher.database = database_open(path, error)) ||
        !(daemon->admin_token = data_folder_token(daemon->data_folder, ADMIN_TOKEN_NAME, error)))
        return false;
    Transaction *transaction = transaction_begin(daemon->dispatcher.database, TRANSACTION_WRITE);
    users_set_admin(transaction, daemon->admin_token);
    users_rekey(transaction);
    idempotency_expire(transaction);
    jobs_recover(transaction);
    return transaction_commit(&transaction, error) || fail_within(error, "%s: ", path);
}

static void on_commit(void *data, const GArray *finished)
{
    Daemon *daemon = data;
    server_notify(daemon->server, finished);
    dispatcher_wake(&daemon->dispatcher);
}

static void on_tested(void *service, const LeaseRecord *record, const CaseResult *test,
                      size_t count)
{
    streams_add_test(((Service *)service)->streams, record, test, count);
}

static GStrv list_installed(Engine *engine)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    FOR_EACH (const Language *, language, engine_languages(engine))
        if (engine_toolchain(engine, language, NULL))
            g_strv_builder_add(names, language->name);
    g_strv_builder_addv(names, (const char **)FEATURES);
    return g_strv_builder_end(names);
}

/* A language that may start processes can run any program in /usr, so it has to be asked for. */
static GPtrArray *list_offered(const GPtrArray *languages, char *const *allowed, GError **error)
{
    g_autoptr(GPtrArray) asked = g_ptr_array_new();
    for (; *allowed; allowed++) {
        const Language *language = language_named(languages, *allowed, error);
        if (!language) {
            g_prefix_error(error, "--allow-languages: ");
            return NULL;
        }
        g_ptr_array_add(asked, (Language *)language);
    }
    GPtrArray *offered = g_ptr_array_new();
    FOR_EACH (Language *, language, languages)
        if (language->policy != SANDBOX_POLICY_TOOLCHAIN || g_ptr_array_find(asked, language, NULL))
            g_ptr_array_add(offered, language);
    return offered;
}

/* The stream's name is the same after a restart, and different for each daemon that shares the
 * NATS server, even one that runs on a backup of this one. */
static bool connect_workers(Daemon *daemon, const Options *options, GError **error)
{
    Dispatcher *parts = &daemon->dispatcher;
    if (!(daemon->worker_token =
              data_folder_token(daemon->data_folder, WORKER_TOKEN_NAME, error)) ||
        !(daemon->worker_setup = protocol_write_setup(daemon->workspace->root,
                                                      &daemon->service.worker_setup_digest, error)))
        return false;
    Hasher hasher;
    hasher_init(&hasher);
    hasher_add_list(&hasher, (char *const *)NAMES(daemon->worker_token, g_get_host_name(),
                                                  daemon->data_folder));
    Digest digest = hasher_finish(&hasher);
    daemon->nats_stream = g_strdup_printf("judge-%.12s", digest.hex);
    daemon->service.worker_token = daemon->worker_token;
    daemon->service.nats_stream = daemon->nats_stream;
    daemon->service.worker_setup = daemon->worker_setup;
    parts->publisher = publisher_start(&options->nats, daemon->nats_stream, parts->workers, error);
    return parts->publisher != NULL;
}

static bool prepare_for_bulk(Daemon *daemon, const Options *options, GError **error)
{
    Dispatcher *parts = &daemon->dispatcher;
    return (parts->backlog = backlog_new(dispatcher_wake_bulk, parts, error)) &&
           (daemon->service.archive = archive_new(options->keep_seconds, error)) &&
           (daemon->service.callbacks = callbacks_new(options->callback_hosts, error));
}

static bool start_parts(Daemon *daemon, const Options *options, GError **error)
{
    Dispatcher *parts = &daemon->dispatcher;
    bool has_workers = options->nats.url != NULL;
    if ((daemon->cancel = eventfd(0, EFD_CLOEXEC)) < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot make an event descriptor");
    if (!(parts->engine =
              engine_new(daemon->workspace->root, options->jobs, daemon->cancel, error)))
        return false;
    engine_hide(parts->engine, daemon->data_folder);
    const GPtrArray *languages = engine_languages(parts->engine);
    if (!(daemon->offered = list_offered(languages, options->allowed_languages, error)))
        return false;
    unsigned cores = options->judges_nothing ? 0 : engine_jobs(parts->engine);
    /* Alone, the daemon takes every job, so that a missing language ends as a JE that says so. */
    g_auto(GStrv) installed = has_workers && cores ? list_installed(parts->engine) : NULL;
    parts->workers = workers_new((WorkersSettings){
        languages, cores, installed, (int64_t)options->lease_seconds * G_USEC_PER_SEC, on_tested,
        &daemon->service });
    parts->catalog =
        catalog_new((LoaderSettings){ parts->engine, parts->database, daemon->workspace,
                                      daemon->data_folder, has_workers },
                    error);
    daemon->service =
        (Service){ parts->database,
                   parts->catalog,
                   parts->workers,
                   parts,
                   languages,
                   daemon->offered,
                   NULL,
                   options->public_url ? options->public_url : daemon->listener.shared_url,
                   daemon->workspace->root };
    if (!parts->catalog || !setup_round(parts->database, daemon->round, daemon->offered, error) ||
        !(daemon->service.keeper = keeper_new(parts->database, error)) ||
        !prepare_for_bulk(daemon, options, error) ||
        (has_workers && !connect_workers(daemon, options, error)))
        return false;
    daemon->server = server_new(&daemon->service);
    database_listen(parts->database, on_commit, daemon);
    if (!keeper_start(daemon->service.keeper, error) ||
        !catalog_start(parts->catalog, dispatcher_wake, parts, error))
        return false;
    catalog_await_loaded(parts->catalog, LOAD_PATIENCE_US);
    return server_start(daemon->server, g_steal_fd(&daemon->listener.fd), error) &&
           dispatcher_start(parts, cores, error);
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

static void drain(Daemon *daemon, const sigset_t *signals, int seconds)
{
    g_message("stopping once the running jobs end; another signal stops them too");
    server_drain(daemon->server);
    int64_t deadline_us = g_get_monotonic_time() + (int64_t)seconds * G_USEC_PER_SEC;
    while (!workers_drain(daemon->dispatcher.workers) && g_get_monotonic_time() < deadline_us &&
           sigtimedwait(signals, NULL, &(struct timespec){ .tv_nsec = DRAIN_TICK_NS }) < 0)
        continue;
}

bool daemon_run(const Options *options, const sigset_t *signals, int drain_seconds, GError **error)
{
    g_auto(Daemon) daemon = { .lock = -1, .cancel = -1, .beacon = -1, .listener.fd = -1 };
    if (!(daemon.workspace = workspace_find(options->workspace, error)) ||
        (options->round && !load_round(&daemon, options->round, error)) ||
        !open_data(&daemon, options, error) ||
        !listener_open(&daemon.listener, options->listen ? options->listen : DEFAULT_ADDRESS,
                       error) ||
        !start_parts(&daemon, options, error) || !announce(&daemon, error))
        return false;
    int number;
    while ((number = sigwaitinfo(signals, NULL)) < 0)
        continue;
    if (number == SIGTERM)
        drain(&daemon, signals, drain_seconds);
    return true;
}
