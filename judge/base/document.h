/* Reading JSON so that every complaint names its place, as in "limits.time_ms: expected ...". */
#pragma once

#include "judge/base/file.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum { DOCUMENT_MAX_BYTES = 16 * MIB };

/* Errors name the file, line and column. Duplicate keys are errors. */
json_t *document_parse(GBytes *bytes, const char *name, GError **error);
json_t *document_load(const char *path, GError **error);

/* Indented text with a final newline. */
char *document_format(const json_t *document);

/* A JSON string from any bytes, or null from NULL; an array of them from a NULL-ended list. */
json_t *document_text(const char *text);
json_t *document_texts(const char *const *texts);

/* Sets a member to the whole text of an open file. */
bool document_set_file(json_t *object, const char *key, int fd, GError **error);

/* A whole number where that is exact, so that a score prints as 100, not 100.0. */
json_t *document_number(double value);

/* For documents that the judge made itself: a member that is absent, or of another type, reads as
 * "", 0 or false. */
const char *document_string_at(const json_t *object, const char *key);
double document_number_at(const json_t *object, const char *key);
int64_t document_integer_at(const json_t *object, const char *key);
bool document_flag_at(const json_t *object, const char *key);
bool document_says(const json_t *object, const char *key, const char *text);

/* FOR_EACH_ITEM (test, json_object_get(report, "tests")) { ... }; NULL is an empty array. */
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is declared, not evaluated.
#define FOR_EACH_ITEM(item, array)                                                                 \
    for (size_t item##_index = 0, item##_go = 1;                                                   \
         item##_go && item##_index < json_array_size(array);                                       \
         item##_index++, item##_go = !item##_go)                                                   \
        for (json_t *item = json_array_get(array, item##_index); item##_go; item##_go = 0)
// NOLINTEND(bugprone-macro-parentheses)

/* A value, NULL when absent, and the path to it. Start from `(Node){ .value = root }`. */
typedef struct {
    json_t *value;
    char place[120];
} Node;

Node node_key(Node object, const char *key);
Node node_item(Node array, size_t index);

void node_set_error(Node node, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define node_fail(node, error, ...) (node_set_error(node, error, __VA_ARGS__), false)

/* All that follow accept an absent value and then leave `*out`, the default, alone. */
bool node_object(Node node, const char *const *known_keys, GError **error); /* NULL: any keys */
bool node_array(Node node, GError **error);
bool node_boolean(Node node, bool *out, GError **error);
bool node_integer(Node node, int64_t min, int64_t max, int64_t *out, GError **error);
bool node_number(Node node, double min, double max, double *out, GError **error);
bool node_string(Node node, char **out, GError **error);
bool node_strings(Node node, GStrv *out, GError **error);

/* The index of a string among `names`, in any letter case. */
bool node_choice(Node node, const char *const *names, int *out, GError **error);

bool node_require(Node node, GError **error);

/* Checks the "format" key of a document against the newest version that this release reads. */
bool node_format(Node root, int64_t newest, GError **error);

#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })
