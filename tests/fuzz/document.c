/* The JSON files other than a problem's manifest. */
#include "judge/base/list.h"
#include "judge/engine/adapt/adapt.h"
#include "judge/engine/prepare/lock_file.h"
#include "judge/packages/draft/staging.h"
#include "judge/service/contest/round.h"
#include "judge/service/snapshot/index.h"
#include "tests/fuzz/parsers.h"
#include "tests/fuzz/targets.h"

/* Also writes each language's driver for it. */
static bool read_signature(json_t *root)
{
    g_autoptr(Signature) signature = NULL;
    g_autoptr(GError) error = NULL;
    bool read = signature_read((Node){ .value = root }, &signature, &error);
    if (!explained(read, error))
        return false;
    for (Dialect dialect = DIALECT_CPP; dialect <= DIALECT_PYTHON; dialect++) {
        Language language = { .name = "any", .source = "main", .dialect = dialect };
        g_autofree char *text = signature_spell(signature, dialect);
        g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
        g_autoptr(Source) source = source_from_bytes(&language, "fuzz", bytes, NULL);
        g_auto(Adaptation) adapted = adapt_source(source, signature, (char *[]){ NULL });
        g_assert(!adapted.source != !adapted.refusal);
    }
    return true;
}

static bool read_language(const char *text, size_t length)
{
    g_auto(Staging) stage = staging_new(g_get_tmp_dir(), NULL);
    if (!stage)
        return false;
    put_file(stage, "languages/new.json", text, length);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) languages = languages_load(stage, &error);
    if (!explained(languages != NULL, error))
        return false;
    const Language *language = language_named(languages, "new", NULL);
    g_assert(language->tool[0] && language->run[0] && file_name_stays_inside(language->source));
    return true;
}

static char *rewrite_lock_file(const char *text, size_t length)
{
    g_auto(Staging) stage = staging_new(g_get_tmp_dir(), NULL);
    if (!stage)
        return NULL;
    put_file(stage, LOCK_FILE_NAME, text, length);
    g_autoptr(GError) error = NULL;
    g_autoptr(GHashTable) lock_file = lock_file_load(stage, &error);
    return explained(lock_file != NULL, error) ? lock_file_format(lock_file) : NULL;
}

static bool read_lock_file(const char *text, size_t length)
{
    g_autofree char *once = rewrite_lock_file(text, length);
    if (!once)
        return false;
    g_autofree char *twice = rewrite_lock_file(once, strlen(once));
    /* A stamp that is not hexadecimal may be cut inside a character. */
    g_assert(twice && (g_str_equal(once, twice) || !g_str_is_ascii(once)));
    return true;
}

static bool read_index(const char *text, size_t length)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, length);
    g_autoptr(Index) index = index_parse(bytes);
    if (!index)
        return false;
    g_clear_pointer(&index->text, g_bytes_unref);
    index_seal(index, NULL);
    g_autoptr(Index) again = index_parse(index->text);
    g_assert(again && again->files->len <= index->files->len);
    FOR_EACH (const IndexedFile *, file, again->files)
        g_assert(file_name_stays_inside(file->name));
    return true;
}

static bool read_round(json_t *root)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) bundle = round_read(root, NAMES("a", "A", "sum"), &error);
    if (!explained(bundle != NULL, error))
        return false;
    g_autoptr(Contest) contest =
        contest_read((Node){ .value = json_object_get(bundle, "contest") }, NULL);
    g_assert(contest && contest->start_ms > 0 && contest->duration_ms > 0);
    return true;
}

bool fuzz_document(const char *data, size_t length)
{
    static const Parser parsers[] = {
        { 's', .json = read_signature }, { 'l', read_language },
        { 'g', read_lock_file },         { 'i', read_index },
        { 'r', .json = read_round },     { 0 },
    };
    return parsers_run(parsers, data, length);
}
