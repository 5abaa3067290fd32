#include "tests/fuzz/targets.h"

#include "judge/cmd/transfer/operations.h"
#include "judge/engine/check/assessment.h"
#include "judge/engine/workspace/manifest.h"
#include "judge/packages/draft/staging.h"
#include "judge/packages/formats/importers.h"
#include "tests/fuzz/parsers.h"

static bool loads(json_t *manifest, const char *folder)
{
    g_autoptr(Problem) problem = problem_new((ProblemPlace){
        .slug = g_strdup("fuzz"),
        .folder = g_build_filename(folder, DRAFT_PROBLEM, NULL),
        .testcases = g_build_filename(folder, DRAFT_TESTS, NULL),
        .solutions = g_build_filename(folder, DRAFT_SOLUTIONS, NULL),
        .root = g_strdup(folder),
    });
    g_autoptr(GError) error = NULL;
    bool read = manifest_read(problem, manifest, &error);
    return explained(read, error);
}

static json_t *parse(const char *data, size_t length)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, length);
    return document_parse(bytes, "the input", NULL);
}

bool fuzz_manifest(const char *data, size_t length)
{
    g_autoptr(json_t) manifest = parse(data, length);
    g_auto(Staging) stage = manifest ? staging_new(g_get_tmp_dir(), NULL) : NULL;
    for (const char *const *part = NAMES(DRAFT_PROBLEM, DRAFT_SOLUTIONS); stage && *part; part++) {
        g_autofree char *path = g_build_filename(stage, *part, "a", NULL);
        if (g_mkdir_with_parents(path, 0700) < 0)
            return false;
    }
    return stage && loads(manifest, stage);
}

bool fuzz_companion(const char *data, size_t length)
{
    g_autoptr(json_t) task = parse(data, length);
    if (!task)
        return false;
    g_autoptr(Draft) draft = draft_new(NULL, NULL);
    g_autoptr(GError) error = NULL;
    bool imported = import_companion(draft, task, &error);
    return explained(imported, error) && loads(draft->manifest, "/nonexistent");
}

static bool accepts(const Comparator *comparator, const Content *answer, const Content *output)
{
    g_auto(Assessment) assessment = assessment_by_comparison(comparator, answer, output);
    return assessment.verdict == VERDICT_AC;
}

bool fuzz_compare(const char *data, size_t length)
{
    const char *middle = length ? memchr(data + 1, '\0', length - 1) : NULL;
    if (!middle)
        return false;
    unsigned bits = (unsigned char)data[0];
    CompareKind kind = (CompareKind)(bits & 3);
    bool in_tokens = kind == COMPARE_TOKENS || kind == COMPARE_FLOAT;
    Comparator comparator = { kind,
                              1e-3,
                              1e-3,
                              bits & 4,
                              in_tokens && bits & 8,
                              in_tokens && bits & 16,
                              kind == COMPARE_FLOAT && bits & 32,
                              bits & 64,
                              bits & 128 };
    /* Copies of their own, so that ASan sees a read past either end. */
    Content answer = { .length = (size_t)(middle - data - 1) };
    Content output = { .length = length - answer.length - 2 };
    g_autofree char *expected = g_memdup2(data + 1, answer.length);
    g_autofree char *found = g_memdup2(middle + 1, output.length);
    answer.data = expected ? expected : "";
    output.data = found ? found : "";
    g_assert(accepts(&comparator, &answer, &answer));
    bool accepted = accepts(&comparator, &answer, &output);
    Comparator loosest = { COMPARE_FLOAT, 1e-3, 1e-3, false, true, false };
    /* Numbers that no double holds are text to the others. */
    bool by_value = comparator.exact_integers || comparator.numbers_by_value;
    g_assert(!accepted || by_value || accepts(&loosest, &answer, &output));
    return accepted;
}

static json_t *transfer_here(G_GNUC_UNUSED const char *operation, const json_t *request,
                             GError **error)
{
    return transfer_toml(request, error);
}

static bool fuzz_package(const char *main_file, const char *data, size_t length)
{
    g_auto(Staging) stage = staging_new(g_get_tmp_dir(), NULL);
    static GPtrArray *languages; /* Loading them takes longer than an import. */
    if (stage && !languages)
        languages = languages_load(stage, NULL);
    if (!stage || !languages)
        return false;
    g_auto(Package) package = { g_build_filename(stage, "a/b", NULL), .transfer = transfer_here };
    put_files(package.root, main_file, data, length);
    g_autoptr(Draft) draft = draft_new(&package, languages);
    g_autoptr(GError) error = NULL;
    bool imported = import_package(draft, &error);
    if (!explained(imported, error))
        return false;
    for (GTreeNode *node = g_tree_node_first(draft->files); node; node = g_tree_node_next(node)) {
        const DraftFile *file = g_tree_node_value(node);
        g_assert(file_name_stays_inside(g_tree_node_key(node)));
        g_assert(!file->path || file_is_within(file->path, package.root));
    }
    return draft_write(draft, stage, NULL) && loads(draft->manifest, stage);
}

bool fuzz_kattis(const char *data, size_t length)
{
    return fuzz_package("problem.yaml", data, length);
}

bool fuzz_polygon(const char *data, size_t length)
{
    return fuzz_package("problem.xml", data, length);
}

bool fuzz_library_checker(const char *data, size_t length)
{
    return fuzz_package("info.toml", data, length);
}

bool fuzz_plain(const char *data, size_t length)
{
    return fuzz_package("README", data, length);
}

bool fuzz_cms(const char *data, size_t length)
{
    return fuzz_package("task.yaml", data, length);
}

bool fuzz_dmoj(const char *data, size_t length)
{
    return fuzz_package("init.yml", data, length);
}

bool fuzz_hydro(const char *data, size_t length)
{
    return fuzz_package("config.yaml", data, length);
}

bool fuzz_tps(const char *data, size_t length)
{
    return fuzz_package("problem.json", data, length);
}

bool fuzz_uoj(const char *data, size_t length)
{
    return fuzz_package("problem.conf", data, length);
}
