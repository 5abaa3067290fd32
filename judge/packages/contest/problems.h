/* A contest's problems, on their way from its package to a workspace and back. */
#pragma once

#include "judge/packages/contest/read.h"
#include "judge/packages/contest/write.h"
#include "judge/packages/convert/convert.h"

/* `*path` becomes the zip or folder of a problem of the bundle, or NULL if the package has none. */
bool contest_problem_find(ContestFiles *files, const json_t *problem, char **path, GError **error);

/* Problems that wait, where nobody sees them, to go into a workspace together. */
typedef struct {
    const Converter *converter; /* its workspace is the one */
    Staging stage;
    GPtrArray *slugs;    /* of those that wait */
    GPtrArray *warnings; /* strings */
    guint published;     /* how many of the slugs are in the workspace */
} Arrivals;

Arrivals *arrivals_new(const Converter *converter, GError **error);
void arrivals_free(Arrivals *arrivals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arrivals, arrivals_free)

/* Converts the package at `path`, and sets the problem's "slug": that of an equal problem in the
 * workspace, or else one that is free. */
bool arrivals_add(Arrivals *arrivals, const char *contest_id, json_t *problem, const char *path,
                  GError **error);

/* Renames them into place, and takes back all that this has moved. */
bool arrivals_publish(Arrivals *arrivals, GError **error);
void arrivals_withdraw(Arrivals *arrivals);

/* Adds a problem of the export's bundle as a Kattis package, or in this judge's own format if
 * that cannot hold it. Adds strings to `warnings`. */
bool contest_export_problem(ContestExport *export, json_t *problem, const Converter *converter,
                            GPtrArray *warnings, GError **error);
