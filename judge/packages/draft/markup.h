/* YAML and XML as JSON trees, with limits on nesting and on what aliases and entities expand to.
 * `name` is for messages. */
#pragma once

#include "judge/packages/draft/package.h"

/* Every scalar is a string, but for null, which is left out. An empty document gives {}. */
json_t *yaml_to_json(const char *text, const char *name, GError **error);

/* The same, but a mapping keeps its nulls, and a key that is null reads as "". */
json_t *yaml_to_json_with_nulls(const char *text, const char *name, GError **error);

/* As yaml_to_json(), but the top may be a list too, and `on_value` hears where each value starts.
 */
typedef void YamlListener(json_t *value, size_t line, void *data);
json_t *yaml_to_json_with_lines(const char *text, const char *name, YamlListener *on_value,
                                void *data, GError **error);

/* An element is {"name", "line", "text", "attributes": {}, "children": []}. */
json_t *xml_to_json(const char *text, const char *name, GError **error);

/* The elements at a path such as "assets/solutions/solution"; the first of them, or NULL. */
json_t *xml_all(const json_t *element, const char *path);
const json_t *xml_first(const json_t *element, const char *path);

/* "" if the element or the attribute is absent. */
const char *xml_attribute(const json_t *element, const char *name);
const char *xml_text(const json_t *element, const char *path);

/* A finite number that is not negative. NULL or empty text leaves `*out` alone. */
bool markup_number(const char *text, const char *place, double *out, GError **error);

/* A new array of the words of a string. */
json_t *markup_words(const char *text);
