/* BAPCtools' generators.yaml, as a plan of what data/ holds once everything is generated. */
#include "judge/packages/draft/settings.h"
#include "judge/packages/formats/kattis/kattis.h"

enum { MAX_COUNT = 100 };

typedef struct {
    const Kattis *kattis;
    json_t *keys; /* a name as written -> the paths of its tests; null if it is used twice */
    size_t numbered_total, numbered_so_far;
} Planning;

static bool is_test(const json_t *rule)
{
    for (const char *const *key =
             NAMES("copy", "generate", "count", "match", "in", "ans", "out", "yaml", "interaction",
                   "in.statement", "ans.statement", "in.download", "ans.download");
         *key; key++)
        if (json_object_get(rule, *key))
            return true;
    return !json_is_object(rule);
}

static bool read_whole(const char *text, size_t length, json_t *values)
{
    g_autofree char *digits = g_strndup(text ? text : "", length);
    gint64 value = 0;
    return g_ascii_string_to_signed(digits, 10, INT32_MIN, INT32_MAX, &value, NULL) &&
           json_array_append_new(values, json_integer(value)) == 0;
}

/* The values of {count}: 1 to N, a list, or A..=B. */
static json_t *read_counts(const json_t *rule, GError **error)
{
    const json_t *count = json_object_get(rule, "count");
    const char *text = count ? json_string_value(count) : "1";
    const char *dots = text ? strstr(text, "..=") : NULL;
    g_autoptr(json_t) values = json_array();
    bool read = true;
    FOR_EACH_ITEM (item, count)
        read &= read_whole(json_string_value(item), json_string_length(item), values);
    if (text) {
        g_autoptr(json_t) ends = json_array();
        const char *last = dots ? dots + strlen("..=") : text;
        read = read_whole(dots ? text : "1", dots ? (size_t)(dots - text) : 1, ends) &&
               read_whole(last, strlen(last), ends);
        for (json_int_t value = json_integer_value(json_array_get(ends, 0));
             value <= json_integer_value(json_array_get(ends, 1)) &&
             json_array_size(values) <= MAX_COUNT;
             value++)
            json_array_append_new(values, json_integer(value));
    }
    if (!read || json_array_size(values) == 0 || json_array_size(values) > MAX_COUNT)
        return fail_null(error, ERROR_INPUT,
                         "count: expected N, A..=B or a list, of 1 to %d values", MAX_COUNT);
    return g_steal_pointer(&values);
}

/* A folder's `data` as a list of mappings. */
static json_t *entries_of(const json_t *folder)
{
    json_t *data = json_object_get(folder, "data");
    if (!data || json_is_null(data))
        return json_array();
    return json_is_array(data) ? json_incref(data) : json_pack("[O]", data);
}

/* Counts the folders directly in it, or else the numbered tests at any depth. */
static size_t count_in(const json_t *folder, bool folders)
{
    bool numbered = json_is_array(json_object_get(folder, "data"));
    g_autoptr(json_t) entries = entries_of(folder);
    size_t total = 0;
    FOR_EACH_ITEM (entry, entries) {
        const char *key;
        json_t *rule;
        json_object_foreach (entry, key, rule) {
            g_autoptr(json_t) counts = read_counts(rule, NULL);
            if (!is_test(rule))
                total += folders ? 1 : count_in(rule, false);
            else if (!folders && numbered)
                total += json_array_size(counts);
        }
    }
    return total;
}

static char *numbered_name(const char *key, size_t number, size_t total)
{
    g_autofree char *widest = g_strdup_printf("%zu", total);
    return g_strdup_printf("%0*zu%s%s", (int)strlen(widest), number, *key ? "-" : "", key);
}

/* Takes over `item`. */
static bool put(const Planning *planning, const char *folder, const char *name, json_t *item,
                GError **error)
{
    json_t *plan = planning->kattis->plan;
    g_autofree char *path = g_strconcat(folder, "/", name, NULL);
    bool known = json_object_get(plan, path) != NULL;
    if (!known)
        json_array_append_new(json_object_get(json_object_get(plan, folder), "entries"),
                              json_string(path));
    json_object_set_new(plan, path, item);
    if (!*name || *name == '.' || strchr(name, '/') || known)
        return fail(error, ERROR_INPUT, "'%s' is no plain name, or is used twice; rename it", path);
    return json_object_size(plan) <= PROBLEM_MAX_TESTS ||
           fail(error, ERROR_INPUT, "a problem has at most %d tests", PROBLEM_MAX_TESTS);
}

static void remember(const Planning *planning, const char *key, json_t *paths)
{
    json_object_set(planning->keys, key,
                    json_object_get(planning->keys, key) ? json_null() : paths);
}

/* As BAPCtools does, so that the tests are the authors' own. */
static json_t *seed_of(const char *salt, json_int_t count, const char *command)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(command));
    g_autofree char *text =
        count == 1 ? g_strconcat(salt, trimmed, NULL)
                   : g_strdup_printf("%s:%" JSON_INTEGER_FORMAT "%s", salt, count - 1, trimmed);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA512, text, -1);
    return json_sprintf("%" G_GUINT64_FORMAT,
                        g_ascii_strtoull(hash + strlen(hash) - 8, NULL, 16) & INT32_MAX);
}

static json_t *describe_test(json_t *rule, json_t *inherited, json_int_t count)
{
    const char *text = json_string_value(rule);
    json_t *test = json_is_object(rule) ? json_copy(rule) : json_object();
    if (text && g_str_has_suffix(text, ".in"))
        json_object_set_new(test, "copy", json_stringn(text, strlen(text) - strlen(".in")));
    else if (text && *text)
        json_object_set(test, "generate", rule);
    json_object_update_missing(test, inherited);
    if (!json_object_get(test, "generate"))
        return test;
    g_autoptr(GString) command = g_string_new(document_string_at(test, "generate"));
    g_autofree char *number = g_strdup_printf("%" JSON_INTEGER_FORMAT, count);
    if (json_object_get(test, "count"))
        g_string_replace(command, "{count}", number, 0);
    json_object_set_new(test, "generate", json_string(command->str));
    json_object_set_new(test, "seed",
                        seed_of(document_string_at(test, "random_salt"), count, command->str));
    return test;
}

/* Where the values follow each other, names have them all at one width. */
static int width_of(const json_t *counts)
{
    json_int_t low = INT32_MAX;
    json_int_t high = INT32_MIN;
    size_t width = 0;
    FOR_EACH_ITEM (count, counts) {
        g_autofree char *text = json_dumps(count, JSON_ENCODE_ANY);
        low = MIN(low, json_integer_value(count));
        high = MAX(high, json_integer_value(count));
        width = MAX(width, strlen(text));
    }
    return high - low + 1 == (json_int_t)json_array_size(counts) ? (int)width : 0;
}

/* A folder that is being planned. */
typedef struct {
    const char *path;
    bool numbered;
    json_t *inherited; /* its solution and random_salt */
    json_t *all;       /* the paths of its tests, at any depth */
    size_t folders_total, folders_so_far;
} Folder;

static bool plan_tests(Planning *planning, const Folder *folder, const char *key, json_t *rule,
                       json_t *paths, GError **error)
{
    g_autoptr(json_t) counts = read_counts(rule, error);
    FOR_EACH_ITEM (count, counts) {
        g_autofree char *stem = folder->numbered ? numbered_name(key, ++planning->numbered_so_far,
                                                                 planning->numbered_total)
                                                 : g_strdup(key);
        g_autofree char *name = json_object_get(rule, "count")
                                    ? g_strdup_printf("%s-%0*" JSON_INTEGER_FORMAT ".in", stem,
                                                      width_of(counts), json_integer_value(count))
                                    : g_strconcat(stem, ".in", NULL);
        json_t *test = describe_test(rule, folder->inherited, json_integer_value(count));
        if (!put(planning, folder->path, name, json_pack("{so}", "test", test), error))
            return false;
        json_array_append_new(paths, json_sprintf("%s/%s", folder->path, name));
    }
    return counts != NULL;
}

static bool plan_folder(Planning *planning, const char *path, json_t *rule, json_t *inherited,
                        json_t *all, GError **error);

static bool plan_child(Planning *planning, Folder *folder, const char *key, json_t *rule,
                       GError **error)
{
    g_autoptr(json_t) paths = json_array();
    bool planned = false;
    if (is_test(rule)) {
        planned = plan_tests(planning, folder, key, rule, paths, error) ||
                  fail_within(error, "%s/%s: ", folder->path, key);
    } else {
        g_autofree char *name =
            folder->numbered ? numbered_name(key, ++folder->folders_so_far, folder->folders_total)
                             : g_strdup(key);
        g_autofree char *path = g_strconcat(folder->path, "/", name, NULL);
        planned = put(planning, folder->path, name, json_pack("{s[]}", "entries"), error) &&
                  plan_folder(planning, path, rule, folder->inherited, paths, error);
    }
    remember(planning, key, paths);
    json_array_extend(folder->all, paths);
    return planned;
}

static bool plan_includes(const Planning *planning, const Folder *folder, json_t *rule,
                          GError **error)
{
    json_t *plan = planning->kattis->plan;
    g_autoptr(json_t) keys = settings_texts(node_key((Node){ .value = rule }, "include"), error);
    FOR_EACH_ITEM (key, keys) {
        const json_t *paths = json_object_get(planning->keys, json_string_value(key));
        if (!json_is_array(paths))
            return fail(error, ERROR_INPUT,
                        "%s: include: '%s' must name exactly one earlier test or group",
                        folder->path, json_string_value(key));
        FOR_EACH_ITEM (origin, paths) {
            const char *name = name_base(json_string_value(origin));
            g_autofree char *path = g_strconcat(folder->path, "/", name, NULL);
            if (json_equal(json_object_get(json_object_get(plan, path), "link"), origin))
                continue;
            if (!put(planning, folder->path, name, json_pack("{sO}", "link", origin), error))
                return false;
            json_array_append(folder->all, origin);
        }
    }
    return keys != NULL;
}

/* The order decides the numbers. */
static GPtrArray *keys_in_order(json_t *entry, bool at_top)
{
    GPtrArray *keys = g_ptr_array_new();
    const char *key;
    json_t *rule;
    json_object_foreach (entry, key, rule)
        if (!at_top || g_str_equal(key, "sample") || g_str_equal(key, "secret"))
            g_ptr_array_add(keys, (char *)key);
    g_ptr_array_sort(keys, list_compare_bytes);
    return keys;
}

static bool plan_folder(Planning *planning, const char *path, json_t *rule, json_t *inherited,
                        json_t *all, GError **error)
{
    g_autoptr(json_t) own = document_pick(rule, NAMES("solution", "random_salt"));
    json_object_update_missing(own, inherited);
    Folder folder = {
        path, json_is_array(json_object_get(rule, "data")), own, all, count_in(rule, true), 0
    };
    json_t *planned = json_object_get(planning->kattis->plan, path);
    for (const char *const *key = NAMES("testdata.yaml", "test_group.yaml"); *key; key++)
        if (json_is_object(json_object_get(rule, *key)))
            json_object_set(planned, "group", json_object_get(rule, *key));
    g_autoptr(json_t) entries = entries_of(rule);
    FOR_EACH_ITEM (entry, entries) {
        if (!json_is_object(entry))
            return fail(error, ERROR_INPUT, "%s: data: expected entries of the form `NAME: RULE`",
                        path);
        g_autoptr(GPtrArray) keys = keys_in_order(entry, !strchr(path, '/'));
        FOR_EACH (const char *, key, keys)
            if (!plan_child(planning, &folder, key, json_object_get(entry, key), error))
                return false;
    }
    return plan_includes(planning, &folder, rule, error);
}

bool kattis_read_generators(Kattis *kattis, GError **error)
{
    g_autofree char *file = package_spell(kattis->package, KATTIS_GENERATORS);
    if (!package_has_file(kattis->package, file))
        return true;
    g_autofree char *text = package_read(kattis->package, file, PACKAGE_MAX_DOCUMENT_BYTES, error);
    g_autofree char *filled = text ? programs_fill_constants(kattis->draft, text) : NULL;
    /* A test whose rule is empty still takes a number. */
    if (!filled || !(kattis->generators = yaml_to_json_with_nulls(filled, file, error)))
        return false;
    g_autoptr(json_t) keys = json_object();
    g_autoptr(json_t) all = json_array();
    Planning planning = { kattis, keys, count_in(kattis->generators, false), 0 };
    json_object_set_new(kattis->plan, "data", json_pack("{s[]}", "entries"));
    return plan_folder(&planning, "data", kattis->generators, NULL, all, error) ||
           fail_within(error, "%s: ", file);
}
