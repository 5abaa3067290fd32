#include "judge/authoring/tools/doctor.h"

#include "judge/base/installation.h"
#include "judge/engine/build/compiler.h"
#include "judge/engine/build/program.h"
#include "judge/engine/run/outcome.h"

/* A helper that starts may still be refused what a run needs. */
static bool try_a_run(Slot *slot, GError **error)
{
    const Toolchain *any = engine_toolchain(slot_engine(slot), language_of_scripts(), NULL);
    if (!any)
        return true;
    g_autoptr(Command) command = compiler_command(
        slot_engine(slot), any, (char *const *)NAMES("/bin/sh", "-c", ":"), &(Placeholders){ 0 });
    RunResult run;
    return slot_run(slot, SIDE_SOLUTION, &command->spec, &run, error);
}

/* Null if they can be had. */
static json_t *why_no_namespaces(void)
{
    g_autofree char *helper = installation_companion("judge-sandbox");
    SandboxError cause;
    Sandbox *sandbox = sandbox_open(helper, SANDBOX_ISOLATION_NAMESPACES, g_get_tmp_dir(), &cause);
    json_t *reason = document_text(sandbox ? NULL : cause.message);
    sandbox_close(sandbox);
    return reason;
}

static json_t *examine_sandbox(Engine *engine)
{
    g_autoptr(Slot) slot = engine_take_slot(engine);
    g_autoptr(GError) fault = NULL;
    const char *level = try_a_run(slot, &fault) ? slot_isolation(slot, &fault) : NULL;
    bool is_landlock = g_strcmp0(level, "landlock") == 0;
    const char *leaks = !is_landlock ? NULL
                        : slot_hides_file_sizes(slot)
                            ? "programs can learn which files exist, but not their sizes or content"
                            : "programs can learn which files exist, and their sizes and times, "
                              "which may give answers away; see the manual's page on the sandbox";
    return json_pack("{ss? ss? so so}", "level", level, "leaks", leaks, "advice",
                     is_landlock ? why_no_namespaces() : json_null(), "error",
                     document_text(fault ? fault->message : NULL));
}

static json_t *ask_version(Slot *slot, const Toolchain *toolchain)
{
    if (!toolchain->language->version[0])
        return json_null();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "{tool}");
    g_strv_builder_addv(builder, (const char **)toolchain->language->version);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autoptr(Command) command =
        compiler_command(slot_engine(slot), toolchain, words, &(Placeholders){ 0 });
    RunResult run;
    if (!slot_run(slot, SIDE_SOLUTION, &command->spec, &run, NULL) ||
        outcome_verdict(command, &run) != VERDICT_AC)
        return json_null();
    g_autofree char *text = g_strchug(outcome_stderr(&run, G_MAXUINT));
    text[strcspn(text, "\n")] = '\0';
    return json_string(text);
}

static bool examine_language(Slot *slot, size_t index, void *entries, GError **error)
{
    Engine *engine = slot_engine(slot);
    const Language *language = engine_languages(engine)->pdata[index];
    g_autoptr(GError) fault = NULL;
    Toolchain *toolchain = engine_toolchain(engine, language, &fault);
    const char *status = !toolchain                                        ? "missing"
                         : program_test_toolchain(slot, toolchain, &fault) ? "ok"
                                                                           : "broken";
    ((json_t **)entries)[index] = json_pack(
        "{so so ss sb so so so}", "name", document_text(language->name), "title",
        document_text(language->title), "status", status, "self_tested",
        toolchain && language->self_test, "path", document_text(toolchain ? toolchain->tool : NULL),
        "version", toolchain ? ask_version(slot, toolchain) : json_null(), "error",
        document_text(fault ? fault->message : NULL));
    return engine_check_cancelled(engine, error);
}

json_t *doctor_examine(Engine *engine, GError **error)
{
    g_autoptr(json_t) sandbox = examine_sandbox(engine);
    bool ok = json_is_string(json_object_get(sandbox, "level"));
    size_t count = ok ? engine_languages(engine)->len : 0;
    g_autofree json_t **entries = g_new0(json_t *, count + 1);
    bool finished = engine_for_each(engine, count, 0, examine_language, entries, error);
    g_autoptr(json_t) languages = json_array();
    for (size_t i = 0; i < count && entries[i]; i++) {
        ok &= !document_says(entries[i], "status", "broken");
        json_array_append_new(languages, entries[i]);
    }
    if (!finished)
        return NULL;
    return json_pack("{sb sO so sO}", "ok", ok, "sandbox", sandbox, "cache",
                     document_text(engine_cache(engine)->folder), "languages", languages);
}
