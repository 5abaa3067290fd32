/* judge doctor */
#include "judge/authoring/tools/doctor.h"
#include "judge/cmd/judge/subcommands.h"
#include "judge/cmd/judge/terminal.h"

static void print_language(const json_t *language)
{
    const char *status = document_string_at(language, "status");
    bool works = g_str_equal(status, "ok");
    bool tested = document_flag_at(language, "self_tested");
    terminal_cell(STYLE_BOLD, 12, document_string_at(language, "name"));
    if (works)
        terminal_cell(tested ? STYLE_GOOD : STYLE_WARN, 14,
                      tested ? "self-test ok" : "no self-test");
    else
        terminal_cell(g_str_equal(status, "missing") ? STYLE_WARN : STYLE_BAD, 14, status);
    terminal_print(STYLE_PLAIN, "%s", document_string_at(language, "path"));
    terminal_print(STYLE_FAINT, "  %s", document_string_at(language, "version"));
    terminal_print(STYLE_PLAIN, "\n");
    terminal_block(STYLE_PLAIN, 12, document_string_at(language, "error"));
}

static void print_field(const char *name, Style style, const char *value)
{
    terminal_cell(STYLE_BOLD, 12, name);
    terminal_print(style, "%s", value);
    terminal_print(STYLE_PLAIN, "\n");
}

ExitCode command_doctor(Invocation *invocation, GError **error)
{
    if (!invocation_parse(invocation, NULL, error) || !invocation_engine(invocation, error))
        return EXIT_BAD_INPUT;
    terminal_progress("trying each language");
    g_autoptr(json_t) findings = doctor_examine(invocation->engine, error);
    if (!findings)
        return EXIT_JUDGE_ERROR;
    const json_t *sandbox = json_object_get(findings, "sandbox");
    const char *level = document_string_at(sandbox, "level");
    print_field("sandbox", *level ? STYLE_GOOD : STYLE_BAD, *level ? level : "none");
    terminal_block(STYLE_BAD, 12, document_string_at(sandbox, "error"));
    terminal_block(STYLE_PLAIN, 12, document_string_at(sandbox, "advice"));
    if (*document_string_at(sandbox, "leaks"))
        print_field("leaks", STYLE_WARN, document_string_at(sandbox, "leaks"));
    print_field("workspace", STYLE_PLAIN, invocation->workspace->root);
    print_field("cache", STYLE_PLAIN, document_string_at(findings, "cache"));
    terminal_print(STYLE_PLAIN, "\n");
    FOR_EACH_ITEM (language, json_object_get(findings, "languages"))
        print_language(language);
    if (invocation->json)
        terminal_json(json_incref(findings));
    return !*level ? EXIT_JUDGE_ERROR : document_flag_at(findings, "ok") ? EXIT_HOLDS : EXIT_FAILS;
}
