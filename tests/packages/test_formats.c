#include "judge/base/list.h"
#include "judge/engine/check/tokenwise.h"
#include "judge/engine/workspace/slug.h"
#include "judge/packages/draft/markup.h"
#include "judge/packages/draft/python2.h"
#include "tests/fuzz/targets.h"
#include "tests/support/unit.h"

enum { MUTATIONS = 40 };

typedef bool Target(const char *data, size_t length);

static void mutate(GRand *random, GString *text)
{
    const char *const *pieces =
        NAMES("../", "/", "\n", "{", "[", "\"", "-1", "1e999", "*a", "&", "%s", "\xff", "0", ": ");
    g_autoptr(GString) piece = unit_random_text(random, pieces, 2);
    int at = g_rand_int_range(random, 0, (int)text->len + 1);
    int removed = g_rand_int_range(random, 0, 6);
    g_string_erase(text, at, MIN(removed, (int)text->len - at));
    g_string_insert(text, at, piece->str);
}

/* Seeds named "good-*" must be accepted; the others are what fuzzing found. */
static void replay(const char *name, Target *target)
{
    g_autofree char *folder = g_build_filename(SEEDS_FOLDER, name, NULL);
    g_autoptr(GPtrArray) seeds = file_list(folder, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    ck_assert_uint_gt(seeds->len, 0);
    FOR_EACH (const char *, seed, seeds) {
        g_autofree char *path = g_build_filename(folder, seed, NULL);
        g_autoptr(GBytes) bytes = file_read(path, MIB, NULL);
        size_t length = 0;
        const char *data = g_bytes_get_data(bytes, &length);
        bool good = g_str_has_prefix(seed, "good-");
        HOLDS(target(data, length) || !good, "%s is refused", path);
        for (int round = 0; good && round < MUTATIONS; round++) {
            g_autoptr(GString) text = g_string_new_len(data, (gssize)length);
            mutate(random, text);
            target(text->str, text->len);
        }
    }
}

UNIT(importers_survive_damaged_packages)
{
    replay("kattis", fuzz_kattis);
    replay("polygon", fuzz_polygon);
    replay("library_checker", fuzz_library_checker);
    replay("plain", fuzz_plain);
    replay("companion", fuzz_companion);
}

UNIT(olympiad_importers_survive_damaged_packages)
{
    replay("cms", fuzz_cms);
    replay("dmoj", fuzz_dmoj);
    replay("hydro", fuzz_hydro);
    replay("tps", fuzz_tps);
    replay("uoj", fuzz_uoj);
}

UNIT(contest_readers_survive_damaged_files)
{
    replay("contest", fuzz_contest);
    replay("bundle", fuzz_bundle);
}

UNIT(the_loader_and_the_comparator_survive_their_seeds)
{
    replay("manifest", fuzz_manifest);
    replay("compare", fuzz_compare);
}

UNIT(the_other_parsers_survive_their_seeds)
{
    replay("bulk", fuzz_bulk);
    replay("source", fuzz_source);
    replay("text", fuzz_text);
    replay("document", fuzz_document);
    replay("message", fuzz_message);
}

static json_t *random_tree(GRand *random, int depth)
{
    g_autoptr(GString) word =
        unit_random_text(random, NAMES("a", "가", ": ", "#", "\"", "\n", "1"), 4);
    int kind = depth == 0 ? 2 : depth > 3 ? 0 : g_rand_int_range(random, 0, 3);
    json_t *tree = kind == 0 ? json_string(word->str) : kind == 1 ? json_array() : json_object();
    for (int count = kind ? g_rand_int_range(random, 0, 4) : 0; count > 0; count--) {
        g_string_append_c(word, 'k');
        if (kind == 1)
            json_array_append_new(tree, random_tree(random, depth + 1));
        else
            json_object_set_new(tree, word->str, random_tree(random, depth + 1));
    }
    return tree;
}

UNIT(json_reads_back_as_yaml)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int round = 0; round < 500; round++) {
        g_autoptr(json_t) tree = random_tree(random, 0);
        g_autofree char *text = document_format(tree);
        g_autoptr(json_t) read = yaml_to_json(text, "a.yaml", NULL);
        HOLDS(json_equal(tree, read), "%s", text);
    }
}

UNIT(xml_keeps_any_text)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int round = 0; round < 500; round++) {
        g_autoptr(GString) word =
            unit_random_text(random, NAMES("a", "가", "<", "&", "\"", "]]>"), 6);
        g_autofree char *text =
            g_markup_printf_escaped("<a><b/><b x=\"%s\"><c> %s </c></b></a>", word->str, word->str);
        g_autoptr(json_t) root = xml_to_json(text, "a.xml", NULL);
        g_autoptr(json_t) both = xml_all(root, "b");
        ck_assert_str_eq(xml_attribute(json_array_get(both, 1), "x"), word->str);
        ck_assert_str_eq(document_string_at(xml_first(root, "b/c"), "text"), word->str);
    }
}

static bool agree(Comparator comparator, const char *answer, const char *output)
{
    Difference difference;
    bool in_spaces;
    return tokenwise_compare(&comparator, &(Content){ .data = answer, .length = strlen(answer) },
                             &(Content){ .data = output, .length = strlen(output) }, &difference,
                             &in_spaces);
}

UNIT(tokenwise_comparison_keeps_to_its_definition)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    const char *const *pieces = NAMES("a", "A", " ", "\n", "\v");
    for (int round = 0; round < 20000; round++) {
        g_autoptr(GString) answer = unit_random_text(random, pieces, 3);
        g_autoptr(GString) output = unit_random_text(random, pieces, 3);
        HOLDS(agree((Comparator){ .exact_spaces = true }, answer->str, output->str) ==
                  g_str_equal(answer->str, output->str),
              "'%s' and '%s'", answer->str, output->str);
        bool ignoring = agree((Comparator){ .ignore_case = true }, answer->str, output->str);
        HOLDS(ignoring == agree((Comparator){ 0 }, g_string_ascii_down(answer)->str,
                                g_string_ascii_down(output)->str),
              "'%s' and '%s'", answer->str, output->str);
    }
    Comparator close = { COMPARE_FLOAT, 0.01, 0, false, true, true };
    ck_assert(agree(close, "Yes 1\r\n", "YES 1.001\n"));
    ck_assert(!agree(close, "Yes 1\n", "YES 1.1\n"));
    ck_assert(!agree(close, "Yes 1\n", "YES 1x\n"));
    ck_assert(!agree(close, "Yes 1\n", "Yes 1\r\n"));
}

UNIT(any_text_makes_a_slug)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (int round = 0; round < 2000; round++) {
        g_autoptr(GString) text = unit_random_text(
            random, NAMES("A", "가나다", "..", "/", " ", "_", "\xff", "-", "İ", "㈜"), 60);
        g_autofree char *slug = slug_from_text(text->str);
        HOLDS(slug_check_new("/nonexistent", slug, NULL), "'%s' gave '%s'", text->str, slug);
    }
}

UNIT(python_2_is_told_by_its_code_alone)
{
    const char *const *old =
        NAMES("print a + b\n", "if a: print 'x'\n", "a = 1; print 2\n", "print >>out, a\n",
              "n = int(raw_input())\n", "'NameError'\nfor i in xrange(3): pass\n",
              "#!/usr/bin/python2\n");
    const char *const *current = NAMES(
        "\"\"\"Read and\nprint the sum.\n\"\"\"\n", "s = 'raw_input()'  # xrange(3)\n",
        "print (a)\n", "f = (\n  print if a else len)\n", "print if a else len\n",
        "xrange = range\nxrange(3)\n", "from six.moves import xrange\nxrange(3)\n", "a.xrange(3)\n",
        "def raw_input(): pass\nraw_input()\n", "if sys.version_info < (3,): s = raw_input()\n",
        "#!/usr/bin/python3\nxrange(3)\n", "print", "");
    for (; *old; old++)
        HOLDS(python2_shows_in(*old), "%s", *old);
    for (; *current; current++)
        HOLDS(!python2_shows_in(*current), "%s", *current);
}
