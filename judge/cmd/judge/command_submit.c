/* judge submit, judge status */
#include "judge/base/fields.h"
#include "judge/base/transfer.h"
#include "judge/cmd/judge/client.h"
#include "judge/cmd/judge/report_view.h"
#include "judge/cmd/judge/subcommands.h"
#include "judge/cmd/judge/terminal.h"
#include "judge/engine/model/submitted_outputs.h"
#include "judge/packages/draft/package.h"
#include "judge/packages/draft/staging.h"

static void print_heading(const json_t *submission)
{
    terminal_print(STYLE_FAINT, "submission %" G_GINT64_FORMAT ": %s, %s, by %s",
                   document_integer_at(submission, "id"), document_string_at(submission, "problem"),
                   document_string_at(submission, "language"),
                   document_string_at(submission, "user"));
    if (*document_string_at(submission, "entry"))
        terminal_print(STYLE_FAINT, ", entry %s of %s", document_string_at(submission, "entry"),
                       document_string_at(submission, "contest"));
    terminal_print(STYLE_PLAIN, "\n");
}

static void print_standing_in_contest(const json_t *submission)
{
    static const char *const notes[][2] = {
        { "late", "it came after the end, and does not count" },
        { "ignored", "the jury has ruled that it does not count" },
        { "overridden", "the jury has set its verdict" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(notes); i++)
        if (document_flag_at(submission, notes[i][0]))
            terminal_print(STYLE_WARN, "%s\n", notes[i][1]);
}

/* To others, a frozen submission looks queued until the thaw, which may be days away. */
static bool is_withheld(Client *client, const json_t *submission)
{
    if (!document_flag_at(submission, "frozen") || document_says(submission, "status", "done"))
        return false;
    g_autoptr(json_t) contest = client_call(client, "GET", "/contests/{}",
                                            document_string_at(submission, "contest"), NULL, NULL);
    const char *team = document_string_at(json_object_get(contest, "team"), "id");
    return !document_says(submission, "team_id", team) &&
           !g_strv_contains(NAMES("admin", "judge", "observer"),
                            document_string_at(contest, "role"));
}

static ExitCode show_outcome(const Invocation *invocation, json_t *submission, const char *file)
{
    const json_t *result = json_object_get(submission, "result");
    const char *reason = document_string_at(submission, "waiting_reason");
    bool done = document_says(submission, "status", "done");
    if (invocation->json)
        terminal_json(json_incref(submission));
    FOR_EACH_ITEM (earlier, json_object_get(submission, "history"))
        terminal_print(STYLE_FAINT, "earlier: %s at %s\n", document_string_at(earlier, "verdict"),
                       document_string_at(earlier, "judged_at"));
    print_standing_in_contest(submission);
    if (done && document_flag_at(result, "stale"))
        terminal_print(STYLE_WARN, "the problem has changed since this was judged\n");
    if (done)
        report_view_whole(result, file);
    else
        terminal_print(STYLE_PLAIN, "%s%s%s\n", document_string_at(submission, "status"),
                       *reason ? ": " : "", reason);
    return done ? exit_code_of_verdict(verdict_from_name(document_string_at(result, "verdict")))
                : EXIT_HOLDS;
}

static GBytes *zip_outputs(const char *folder, GError **error)
{
    g_auto(Staging) stage = staging_new(g_get_tmp_dir(), error);
    if (!stage)
        return NULL;
    g_autofree char *archive = g_build_filename(stage, "outputs.zip", NULL);
    g_autoptr(json_t) request =
        json_pack("{so so}", "archive", transfer_path(archive), "folder", transfer_path(folder));
    g_autoptr(json_t) reply = transfer_call("zip", request, error);
    if (reply && !file_is_regular(archive))
        return fail_null(error, ERROR_INPUT, "%s is empty; put the outputs in it", folder);
    return reply ? file_read(archive, (size_t)OUTPUTS_MAX_MIB * MIB, error) : NULL;
}

/* Only the daemon knows what the problem takes, so a folder goes as outputs. */
static json_t *make_entry(const char *problem, const char *file, const char *language,
                          GError **error)
{
    bool is_folder = file_is_folder(file);
    size_t max_bytes =
        submitted_outputs_have_name(file) ? (size_t)OUTPUTS_MAX_MIB * MIB : SOURCE_MAX_BYTES;
    g_autoptr(GBytes) source =
        is_folder ? zip_outputs(file, error) : file_read(file, max_bytes, error);
    g_autofree char *name = is_folder ? g_strdup("outputs.zip") : g_path_get_basename(file);
    if (!source)
        return NULL;
    return json_pack("{so so* so so}", "problem", document_text(problem), "language",
                     language ? document_text(language) : NULL, "filename", document_text(name),
                     "source_base64", document_base64(source));
}

static char *find_slug(Client *client, const char *contest, const char *name, GError **error)
{
    g_autoptr(json_t) summary =
        contest ? client_call(client, "GET", "/contests/{}", contest, NULL, error) : NULL;
    if (contest && !summary)
        return NULL;
    if (contest && json_array_size(json_object_get(summary, "problems")) == 0)
        return fail_null(error, ERROR_INPUT, "the contest '%s' has not started", contest);
    for (const char *const *key = NAMES("slug", "label", "id"); *key; key++)
        FOR_EACH_ITEM (problem, json_object_get(summary, "problems"))
            if ((g_str_equal(*key, "label") ? g_ascii_strcasecmp
                                            : strcmp)(document_string_at(problem, *key), name) == 0)
                return g_strdup(document_string_at(problem, "slug"));
    return client_slug(name);
}

ExitCode command_submit(Invocation *invocation, GError **error)
{
    g_autofree char *language = NULL;
    g_autofree char *contest = NULL;
    gboolean no_wait = false, practice = false;
    const GOptionEntry entries[] = {
        OPTION_TEXT("language", &language, "L", "The language, if the extension does not tell"),
        OPTION_TEXT("contest", &contest, "ID", "Send it to this contest; PROBLEM may be a label"),
        OPTION_FLAG("practice", &practice, "Send it to no contest"),
        OPTION_FLAG("no-wait", &no_wait, "Print the submission's id instead of waiting"),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(Client) client = { 0 };
    if (!client_open(&client, invocation, entries, error))
        return EXIT_BAD_INPUT;
    const char *file = invocation->arguments[1];
    if (contest && practice) {
        error_set(error, ERROR_INPUT, 0, "give --contest or --practice, not both");
        return EXIT_BAD_INPUT;
    }
    g_autofree char *slug = find_slug(&client, contest, invocation->arguments[0], error);
    json_t *entry = slug ? make_entry(slug, file, language, error) : NULL;
    if (contest || practice)
        json_object_set_new(entry, "contest", document_text(contest));
    g_autoptr(json_t) queued =
        entry ? client_call(&client, "POST", "/submissions", NULL, entry, error) : NULL;
    if (!queued)
        return EXIT_BAD_INPUT;
    if (no_wait) {
        terminal_print(STYLE_PLAIN, "%" G_GINT64_FORMAT "\n", document_integer_at(queued, "id"));
        if (invocation->json)
            terminal_json(json_incref(queued));
        return EXIT_HOLDS;
    }
    print_heading(queued);
    terminal_flush();
    terminal_progress("waiting for the verdict");
    g_autoptr(json_t) judged = client_await(&client, "submissions", queued, error);
    return judged ? show_outcome(invocation, judged, file) : EXIT_JUDGE_ERROR;
}

ExitCode command_status(Invocation *invocation, GError **error)
{
    gboolean wait = false;
    const GOptionEntry entries[] = {
        OPTION_FLAG("wait", &wait, "Wait until it has been judged"),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(Client) client = { 0 };
    if (!client_open(&client, invocation, entries, error))
        return EXIT_BAD_INPUT;
    g_autoptr(json_t) now =
        client_call(&client, "GET", "/submissions/{}", invocation->arguments[0], NULL, error);
    if (now && is_withheld(&client, now)) {
        print_heading(now);
        terminal_print(STYLE_PLAIN, "frozen: its result stays hidden until the thaw\n");
        if (invocation->json)
            terminal_json(json_incref(now));
        return EXIT_HOLDS;
    }
    g_autoptr(json_t) submission =
        now && wait ? client_await(&client, "submissions", now, error) : json_incref(now);
    if (!submission)
        return EXIT_BAD_INPUT;
    print_heading(submission);
    return show_outcome(invocation, submission, NULL);
}
