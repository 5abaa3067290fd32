#include "judge/service/keeper/languages.h"

#include "judge/base/fields.h"
#include "judge/base/list.h"
#include "judge/base/text.h"
#include "judge/engine/model/submitted_outputs.h"
#include "judge/engine/run/toolchain.h"
#include "judge/net/refusal.h"

/* Ids that are not our names. The first is the Contest API's own. */
static const char *const ALIASES[][2] = {
    { "python3", "python" },
    { "py3", "python" },
    { "pypy3", "pypy" },
    { "py2", "python2" },
};

static const char *id_of(const Language *language)
{
    return g_str_equal(language->name, ALIASES[0][1]) ? ALIASES[0][0] : language->name;
}

static const Language *recognise(const GPtrArray *offered, const char *id, const json_t *extensions)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ALIASES); i++)
        if (g_ascii_strcasecmp(id, ALIASES[i][0]) == 0)
            id = ALIASES[i][1];
    const Language *language = language_named(offered, id, NULL);
    FOR_EACH_ITEM (extension, extensions) {
        g_autofree char *file = g_strconcat("a.", json_string_value(extension), NULL);
        language = language ? language : language_of_file(offered, file, NULL);
    }
    return language;
}

static bool takes(const Ledger *ledger, const char *id, const char *name)
{
    const json_t *allowed = json_object_get(ledger->contest->document, "languages");
    FOR_EACH_ITEM (each, allowed)
        if (g_ascii_strcasecmp(json_string_value(each), id) == 0 ||
            g_ascii_strcasecmp(json_string_value(each), name) == 0)
            return true;
    return !allowed || g_str_equal(name, OUTPUTS_LANGUAGE);
}

static bool takes_listed(const Ledger *ledger, const json_t *listed)
{
    return takes(ledger, document_string_at(listed, "id"), document_string_at(listed, "ours"));
}

static bool has_extensions(const Language *language)
{
    return language->extensions && language->extensions[0];
}

/* DOMjudge's client refuses a list in which a language has none, as PyPy has none of its own. */
static json_t *extensions_of(const Language *language)
{
    const char *dot = language->source ? strrchr(language->source, '.') : NULL;
    if (!has_extensions(language))
        return json_pack("[o]", document_text(dot ? dot + 1 : language->name));
    json_t *extensions = json_array();
    for (char **extension = language->extensions; *extension; extension++)
        json_array_append_new(extensions, document_text(*extension + 1));
    return extensions;
}

char *languages_admit(Ledger *ledger, const Language *language, GError **error)
{
    g_autoptr(json_t) listed = ledger_find(ledger, "languages", "ours", language->name);
    FOR_EACH_ITEM (each, listed)
        if (takes_listed(ledger, each))
            return g_strdup(document_string_at(each, "id"));
    if (!takes(ledger, id_of(language), language->name)) {
        g_autoptr(json_t) taken = languages_taken(ledger);
        g_autofree char *names = document_line(taken);
        return refuse_null(error, 403, "%s does not take %s; its languages are %s",
                           ledger->contest->name, language->title, names);
    }
    char *id = ledger_free_id(ledger, "languages", id_of(language));
    ledger_put(ledger, "languages",
               json_pack("{ss ss so sb ss}", "id", id, "name", language->title, "extensions",
                         extensions_of(language), "entry_point_required", false, "ours",
                         language->name));
    return id;
}

bool languages_settle(Ledger *ledger, const GPtrArray *offered, GError **error)
{
    const json_t *allowed = json_object_get(ledger->contest->document, "languages");
    FOR_EACH_ITEM (each, allowed) {
        const char *id = json_string_value(each);
        if (!ledger_has(ledger, "languages", id) && !recognise(offered, id, NULL) &&
            !language_named(offered, id, error))
            return fail_within(error, "languages: ");
    }
    g_autoptr(json_t) listed = ledger_list(ledger, "languages");
    FOR_EACH_ITEM (each, listed) {
        const char *id = document_string_at(each, "id");
        const Language *ours = g_str_equal(id, OUTPUTS_LANGUAGE)
                                   ? language_of_outputs()
                                   : recognise(offered, id, json_object_get(each, "extensions"));
        if (ours)
            json_object_set_new(each, "ours", json_string(ours->name));
        if (json_array_size(json_object_get(each, "extensions")) == 0)
            json_object_set_new(each, "extensions",
                                ours ? extensions_of(ours) : json_pack("[s]", id));
        if (takes_listed(ledger, each) || ledger_uses(ledger, "submissions", "language_id", id))
            ledger_put(ledger, "languages", json_incref(each));
        else
            ledger_delete(ledger, "languages", id);
    }
    /* Of two with one extension, clients choose the first. */
    for (int late = 0; late <= 1; late++)
        FOR_EACH (const Language *, language, offered)
            if ((language->secondary || !has_extensions(language)) == late &&
                (!language->secondary || allowed || toolchain_is_present(language)))
                g_free(languages_admit(ledger, language, NULL));
    return true;
}

char *languages_behind(const Ledger *ledger, const char *id, GError **error)
{
    g_autoptr(json_t) listed = ledger_get(ledger, "languages", id);
    g_autofree char *shown = text_shortened(id, strlen(id), 100);
    if (!listed || !takes_listed(ledger, listed))
        return fail_null(error, ERROR_INPUT, "the contest does not take the language '%s'", shown);
    if (!json_object_get(listed, "ours"))
        return fail_null(error, ERROR_INPUT, "this judge cannot run the language '%s'", shown);
    return g_strdup(document_string_at(listed, "ours"));
}

json_t *languages_taken(const Ledger *ledger)
{
    g_autoptr(json_t) listed = ledger_find(ledger, "languages", "ours", NULL);
    json_t *names = json_array();
    FOR_EACH_ITEM (each, listed)
        if (takes_listed(ledger, each))
            json_array_append(names, json_object_get(each, "ours"));
    return names;
}
