/* The values that objects hold, read from any of the forms that real files give them. */
#pragma once

#include "judge/base/document.h"

/* Gives a new value in canonical form. `node` is neither absent nor null. */
typedef json_t *ValueReader(Node node, GError **error);

ValueReader value_id, value_ids; /* a single id may stand for a list */
ValueReader value_name;          /* a line of text, without the spaces around it */
ValueReader value_extensions;
ValueReader value_text; /* as it is */
ValueReader value_flag;
ValueReader value_count, value_integer, value_number, value_numbers;
ValueReader value_time, value_duration;
ValueReader value_rgb;
ValueReader value_base64;
ValueReader value_runs;
