/* Options that become the keys of a request's JSON body. */
#pragma once

#include "judge/cmd/judge/invocation.h"

typedef enum {
    FLAG_ON,  /* takes no value, and gives true */
    FLAG_OFF, /* and false */
    FLAG_TEXT,
    FLAG_PATH, /* text, escaped as in a URL, since a path need not be UTF-8 */
    FLAG_INTEGER,
    FLAG_NUMBER,
    FLAG_DURATION, /* 1:30:00, 90m or 1h30m */
    FLAG_TIME,     /* ISO 8601, "now", or a duration after a "+" */
    FLAG_WORDS,    /* with commas between them */
    FLAG_INTEGERS,
    FLAG_JSON_FILE,
} FlagKind;

/* A table of these ends with a zeroed one. */
typedef struct {
    const char *name, *key;
    FlagKind kind;
    const char *value, *help;
    bool takes_none; /* the value "none" gives null */
} RequestFlag;

/* invocation_parse(), which gives an object with a key for each flag that was used. Either table
 * may be NULL. */
json_t *request_flags_parse(Invocation *invocation, const RequestFlag *flags,
                            const RequestFlag *more, GError **error);

/* The same for an operand. `name` is for messages. */
json_t *request_value(FlagKind kind, const char *name, const char *text, GError **error);
