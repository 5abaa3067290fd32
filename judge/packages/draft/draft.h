/* What an importer yields: a manifest for the one loader, and the files that go with it. */
#pragma once

#include "judge/base/fields.h"
#include "judge/base/list.h"
#include "judge/engine/model/language.h"
#include "judge/engine/model/problem.h"
#include "judge/packages/draft/package.h"

/* The three folders of a problem. A file's target starts with one of them. */
#define DRAFT_PROBLEM "problems"
#define DRAFT_TESTS "testcases"
#define DRAFT_SOLUTIONS "solutions"

#define VERDICTS_CRASH                                                                             \
    (VERDICT_SET(VERDICT_RE) | VERDICT_SET(VERDICT_MLE) | VERDICT_SET(VERDICT_RF) |                \
     VERDICT_SET(VERDICT_OLE))
#define VERDICTS_FAILURE (VERDICTS_CRASH | VERDICT_SET(VERDICT_WA) | VERDICT_SET(VERDICT_TLE))

typedef struct {
    char *path;    /* the real path of a test file in the package, or NULL */
    GBytes *bytes; /* otherwise */
} DraftFile;

/* The limit is the slowest run of `solutions` times the multiplier, rounded up to a step. */
typedef struct {
    double multiplier; /* 0: the manifest's limit stands */
    double step_ms;
    json_t *solutions; /* a set of names */
} TimeRule;

typedef struct {
    Package *package; /* NULL if the importer brings all files itself */
    const GPtrArray *languages;
    char *name; /* a short name that the package gives itself; or NULL */
    json_t *manifest;
    GTree *files;        /* target -> DraftFile */
    GPtrArray *warnings; /* strings: where judging may differ from the original */
    GPtrArray *notes;    /* strings: what only a setter misses, such as a solution */
    json_t *origins;     /* solution -> its name in the package */
    json_t *hashes;      /* file in the test case folder -> the SHA-256 that it must have */
    bool needs_generating;
    bool from_windows; /* its C and C++ may have been written for Microsoft's library */
    TimeRule time_rule;
    GStrv include_folders; /* where programs' includes are looked for; may be NULL */
    json_t *constants;     /* "{{KEY}}" in a program becomes its value */
    json_t *provided;      /* name -> text of headers that the format makes; may be NULL */
    GHashTable *scanned;   /* targets whose includes have been added */
    json_t *statements;    /* [{"language", "format", "text", "folder", "origin"}] */
    json_t *attachments;   /* names of files and folders; see statement.h for both */
    size_t held_bytes;
} Draft;

Draft *draft_new(Package *package, const GPtrArray *languages);
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

#define draft_warn(draft, ...) list_add_text((draft)->warnings, __VA_ARGS__)
#define draft_note(draft, ...) list_add_text((draft)->notes, __VA_ARGS__)

/* For a feature without which verdicts or scores would be wrong. Always false. */
bool draft_refuse(const char *place, const char *feature, GError **error);

/* Appends to a list of the manifest, and takes over the item. */
void draft_append(Draft *draft, const char *list, json_t *item);

/* An object of the manifest, which is made if need be. */
json_t *draft_section(Draft *draft, const char *key);

/* Rounds to a whole number, and fails unless that is from 1 to `max`. */
bool draft_set_limit(Draft *draft, const char *key, double value, int64_t max, const char *place,
                     GError **error);

/* For formats that state no limit on the output or on the jury's programs. */
bool draft_loosen_limits(Draft *draft, double jury_ms, GError **error);

bool draft_add_bytes(Draft *draft, const char *part, const char *name, GBytes *bytes,
                     GError **error);
bool draft_add_text(Draft *draft, const char *part, const char *name, const char *text,
                    GError **error);

/* A file of the package, as it is. */
bool draft_add_file(Draft *draft, const char *part, const char *name, const char *from,
                    GError **error);

/* Lists a test and adds those of its files that are not NULL. The result is the manifest's. */
json_t *draft_add_test(Draft *draft, const char *name, const char *input, const char *answer,
                       GError **error);

/* Lists a solution whose files are added already. The result is the manifest's. */
json_t *draft_list_solution(Draft *draft, const char *name, const char *origin, VerdictSet expect,
                            VerdictSet allow);

/* Writes the three folders below `folder`. Files of the package become links to them. */
bool draft_write(const Draft *draft, const char *folder, GError **error);
