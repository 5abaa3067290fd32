#include "judge/bulk/batch/catalogue.h"

#include "judge/base/list.h"
#include "judge/base/spool.h"
#include "judge/base/tidy.h"
#include "judge/bulk/batch/items.h"
#include "judge/bulk/batch/member.h"
#include "judge/bulk/job.h"

#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

#define TESTS_FILE "input_output.json"

typedef struct {
    int64_t offset, line;
    int64_t twin_line; /* of another record with the same id; or 0 */
    size_t length;
    char folder[]; /* empty for a record in a file */
} Entry;

struct Catalogue {
    char *path;
    const DataSet *set;
    const char *id_key; /* NULL if records go by position */
    char *first_key;
    GHashTable *entries;
    Fd file;
    bool is_copy;
    int64_t copied_bytes;
};

void catalogue_free(Catalogue *catalogue)
{
    if (!catalogue)
        return;
    fd_close(&catalogue->file);
    g_hash_table_unref(catalogue->entries);
    g_free(catalogue->first_key);
    g_free(catalogue->path);
    g_free(catalogue);
}

static Entry *add_entry(Catalogue *catalogue, const json_t *id, int64_t line, const char *folder)
{
    g_autofree char *key = data_set_task_key(id);
    Entry *entry = g_hash_table_lookup(catalogue->entries, key);
    if (entry) {
        entry->twin_line = line;
        return entry;
    }
    size_t size = strlen(folder) + 1;
    entry = g_malloc0(sizeof *entry + size);
    memcpy(entry->folder, folder, size);
    entry->line = line;
    if (!catalogue->first_key)
        catalogue->first_key = g_strdup(key);
    g_hash_table_insert(catalogue->entries, g_steal_pointer(&key), entry);
    return entry;
}

static bool index_folder(Catalogue *catalogue, GError **error)
{
    g_autoptr(GPtrArray) names = file_list(catalogue->path, error);
    if (!names)
        return false;
    FOR_EACH (const char *, name, names) {
        g_autofree char *tests = g_build_filename(catalogue->path, name, TESTS_FILE, NULL);
        g_autoptr(json_t) id = document_text(name);
        if (file_is_regular(tests))
            add_entry(catalogue, id, name_index + 1, name);
    }
    catalogue->set = catalogue->set ? catalogue->set : &SET_APPS;
    return catalogue->first_key || fail(error, ERROR_INPUT,
                                        "no folder in %s has an " TESTS_FILE
                                        "; name a file of records, or APPS's folder train or test",
                                        catalogue->path);
}

static bool learn_from_first(Catalogue *catalogue, const Item *item, const Inflow *inflow,
                             GError **error)
{
    g_autoptr(json_t) record = verbatim_parse(item->text, item->length, error);
    if (!record || (!catalogue->set && !(catalogue->set = data_set_of_record(record, error))))
        return false;
    catalogue->id_key = data_set_first_key(record, catalogue->set->id_keys);
    int plain = inflow_plain_file(inflow);
    catalogue->is_copy = plain < 0;
    if (catalogue->is_copy)
        return (catalogue->file = spool_new(INT64_MAX, error)) >= 0;
    return (catalogue->file = fcntl(plain, F_DUPFD_CLOEXEC, 3)) >= 0 ||
           fail_errno(error, ERROR_JUDGE, "cannot keep the file open");
}

static bool index_item(Catalogue *catalogue, const Item *item, const Inflow *inflow, GError **error)
{
    if (!item->text)
        return fail(error, ERROR_INPUT, "the record is over the limit of %d MiB",
                    BULK_MAX_JOB_BYTES / MIB);
    if (catalogue->file < 0 && !learn_from_first(catalogue, item, inflow, error))
        return false;
    g_autoptr(json_t) id = catalogue->id_key
                               ? member_find(item->text, item->length, catalogue->id_key)
                               : json_integer((json_int_t)catalogue_size(catalogue));
    if (!id) {
        g_autoptr(json_t) record = verbatim_parse(item->text, item->length, error);
        return record && fail(error, ERROR_INPUT,
                              "the record needs a string or a number as \"%s\", like the first",
                              catalogue->id_key);
    }
    Entry *entry = add_entry(catalogue, id, item->line, "");
    entry->offset = catalogue->is_copy ? catalogue->copied_bytes : item->offset;
    entry->length = item->length;
    catalogue->copied_bytes += (int64_t)item->length;
    return !catalogue->is_copy || fd_write(catalogue->file, item->text, item->length) ||
           fail_errno(error, ERROR_JUDGE,
                      "unpack the file, or set $TMPDIR, since it cannot be copied to %s",
                      g_get_tmp_dir());
}

static bool index_file(Catalogue *catalogue, GError **error)
{
    g_autoptr(Items) items = items_open(catalogue->path, BULK_MAX_JOB_BYTES, error);
    g_autoptr(GError) fault = NULL;
    if (!items)
        return false;
    for (Item item; items_next(items, &item, &fault);)
        if (!index_item(catalogue, &item, items_inflow(items), error))
            return fail_within(error, "%s:%" PRId64 ": ", catalogue->path, item.line);
    if (!fault)
        return catalogue->first_key ||
               fail(error, ERROR_INPUT, "%s has no records", catalogue->path);
    g_propagate_error(error, g_steal_pointer(&fault));
    return false;
}

Catalogue *catalogue_open(const char *path, const DataSet *set, GError **error)
{
    g_autoptr(Catalogue) catalogue = g_new(Catalogue, 1);
    *catalogue =
        (Catalogue){ g_strdup(path), set, .file = -1,
                     .entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free) };
    return (file_is_folder(path) ? index_folder : index_file)(catalogue, error)
               ? g_steal_pointer(&catalogue)
               : NULL;
}

const DataSet *catalogue_set(const Catalogue *catalogue)
{
    return catalogue->set;
}

size_t catalogue_size(const Catalogue *catalogue)
{
    return g_hash_table_size(catalogue->entries);
}

static GBytes *read_from_folder(const char *path, GError **error)
{
    g_autoptr(GBytes) tests = file_read(path, BULK_MAX_JOB_BYTES, error);
    if (!tests)
        return NULL;
    size_t length = 0;
    const char *text = g_bytes_get_data(tests, &length);
    size_t skipped = tidy_mark_length(text, length);
    GString *record = g_string_new("{\"input_output\":");
    g_string_append_len(record, text + skipped, (gssize)(length - skipped));
    return g_string_free_to_bytes(g_string_append_c(record, '}'));
}

static GBytes *read_from_file(const Catalogue *catalogue, const Entry *entry, GError **error)
{
    g_autofree char *text = g_malloc(entry->length);
    for (size_t done = 0; done < entry->length;) {
        ssize_t count = TEMP_FAILURE_RETRY(
            pread(catalogue->file, text + done, entry->length - done, entry->offset + (off_t)done));
        if (count <= 0) {
            error_set(error, ERROR_JUDGE, count ? errno : 0,
                      count ? "cannot read %s" : "%s was cut short while in use", catalogue->path);
            return NULL;
        }
        done += (size_t)count;
    }
    return g_bytes_new_take(g_steal_pointer(&text), entry->length);
}

GBytes *catalogue_read(const Catalogue *catalogue, const char *key, char **place, GError **error)
{
    const Entry *entry = g_hash_table_lookup(catalogue->entries, key);
    if (!entry)
        return fail_null(error, ERROR_INPUT,
                         "task_id: %s has no task '%.200s'; its first is '%.200s'", catalogue->path,
                         key, catalogue->first_key);
    if (entry->twin_line)
        return fail_null(error, ERROR_INPUT,
                         "task_id: %s has the task '%.200s' twice, at %" PRId64 " and %" PRId64
                         "; remove one",
                         catalogue->path, key, entry->line, entry->twin_line);
    if (*entry->folder) {
        *place = g_build_filename(catalogue->path, entry->folder, TESTS_FILE, NULL);
        return read_from_folder(*place, error);
    }
    *place = g_strdup_printf("%s:%" PRId64, catalogue->path, entry->line);
    return read_from_file(catalogue, entry, error);
}
