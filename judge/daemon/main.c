/* judged: reads the options, sets up the log, and turns an error into an exit code. */
#include "config.h"
#include "judge/base/fields.h"
#include "judge/base/text.h"
#include "judge/daemon/backup.h"
#include "judge/daemon/daemon.h"
#include "judge/daemon/data_folder.h"
#include "judge/daemon/listener.h"
#include "judge/run/engine.h"

#include <locale.h>
#include <stdio.h>
#include <unistd.h>

enum { EXIT_BAD_INPUT = 2, EXIT_JUDGE_ERROR = 3 };

/* One write for each line, with control characters spelled out, so nobody can forge another. */
static void write_log(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                      const char *message, G_GNUC_UNUSED void *data)
{
    g_autoptr(json_t) time = document_time(g_get_real_time() / 1000);
    g_autofree char *text = text_printable(message, strlen(message), "");
    g_autofree char *line = g_strconcat(json_string_value(time), " ", text, "\n", NULL);
    (void)fd_write(STDERR_FILENO, line, strlen(line)); /* There is nowhere else to complain. */
}

static void options_clear(DaemonOptions *options)
{
    g_free(options->workspace);
    g_free(options->listen);
    g_free(options->data);
    g_free(options->round);
    g_free(options->public_url);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DaemonOptions, options_clear)

/* GLib does not know "-j4". */
static GStrv spell_for_glib(char **argv)
{
    GStrv words = g_strdupv(argv);
    for (char **word = words; *word; word++) {
        if (g_str_has_prefix(*word, "-j") && g_ascii_isdigit((*word)[2])) {
            g_autofree char *joined = *word;
            *word = g_strconcat("--jobs=", joined + 2, NULL);
        }
    }
    return words;
}

static bool tidy_url(char *url, GError **error)
{
    while (url && g_str_has_suffix(url, "/"))
        url[strlen(url) - 1] = '\0';
    return !url || g_regex_match_simple("^https?://[!-~]+$", url, G_REGEX_RAW, 0) ||
           fail(error, ERROR_INPUT, "--public-url: expected an http or https URL, found '%s'", url);
}

#define OPTION(name, letter, target, value, help)                                                  \
    {                                                                                              \
        name, letter, 0, G_OPTION_ARG_FILENAME, target, help, value                                \
    }

static bool run(char **argv, GError **error)
{
    g_auto(DaemonOptions) options = { 0 };
    g_autofree char *jobs_text = NULL;
    g_autofree char *backup = NULL;
    gboolean version = false;
    const GOptionEntry entries[] = {
        OPTION("workspace", 'C', &options.workspace, "DIR", "Serve the workspace in DIR"),
        OPTION("listen", 0, &options.listen, "HOST:PORT",
               "Listen here (default: " DEFAULT_ADDRESS "); port 0 picks a free one"),
        OPTION("data", 0, &options.data, "DIR",
               "Keep all state in DIR (default: $XDG_STATE_HOME/judge/data)"),
        OPTION("jobs", 'j', &jobs_text, "N", "Run N programs at once (default: one for each core)"),
        OPTION("round", 0, &options.round, "FILE", "Run the timed round that FILE describes"),
        OPTION("public-url", 0, &options.public_url, "URL", "Start sign-in links with URL"),
        OPTION("backup", 0, &backup, "DIR",
               "Copy the data into DIR, even while it is in use, and exit"),
        { "version", 0, 0, G_OPTION_ARG_NONE, &version, "Print the version", NULL },
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, "Judges submissions that arrive over HTTP.");
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) words = spell_for_glib(argv);
    g_autoptr(GError) refusal = NULL;
    if (!g_option_context_parse_strv(context, &words, &refusal))
        return fail(error, ERROR_INPUT, "%s; see `judged --help`", refusal->message);
    if (words[1])
        return fail(error, ERROR_INPUT, "unexpected operand '%s'; see `judged --help`", words[1]);
    guint64 jobs = 0;
    if (jobs_text && !g_ascii_string_to_unsigned(jobs_text, 10, 1, ENGINE_MAX_JOBS, &jobs, NULL))
        return fail(error, ERROR_INPUT, "-j: expected an integer from 1 to %d, found '%s'",
                    ENGINE_MAX_JOBS, jobs_text);
    options.jobs = (unsigned)jobs;
    if (version)
        return puts("judged " VERSION) >= 0;
    g_autofree char *data_folder = data_folder_path(options.data);
    if (backup)
        return backup_make(data_folder, backup, error);
    return tidy_url(options.public_url, error) && daemon_run(&options, error);
}

int main(int argc, char **argv)
{
    if (argc < 1)
        return EXIT_BAD_INPUT;
    setlocale(LC_CTYPE, "C.UTF-8");
    g_log_set_handler(NULL, G_LOG_LEVEL_MESSAGE, write_log, NULL);
    g_autoptr(GError) error = NULL;
    if (sodium_init() >= 0 && run(argv, &error))
        return 0;
    const char *cause = error ? error->message : "cannot start";
    g_autofree char *text = text_printable(cause, strlen(cause), "");
    fprintf(stderr, "judged: %s\n", text);
    return error && error_kind(error) == ERROR_INPUT ? EXIT_BAD_INPUT : EXIT_JUDGE_ERROR;
}
