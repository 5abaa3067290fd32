/* A bundle as a Contest Package. It is put together under a temporary name. */
#pragma once

#include "judge/packages/draft/package.h"
#include "judge/packages/draft/staging.h"

typedef struct {
    json_t *bundle;      /* canonical; it gains references to the files that are added */
    json_t *awards;      /* or NULL */
    json_t *submissions; /* by id */
    char *out;
    Staging stage;
    char *folder; /* the package so far */
} ContestExport;

/* `out`, a folder or a name that ends in ".zip", must not exist. */
ContestExport *contest_export_begin(json_t *bundle, const char *out, GError **error);
void contest_export_free(ContestExport *export);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ContestExport, contest_export_free)

bool contest_export_source(ContestExport *export, const char *id, GBytes *zip, GError **error);

/* Writes the objects, the feed and the results, and moves the package to its place. */
bool contest_export_finish(ContestExport *export, Transfer *transfer, GError **error);

/* The Contest API's list of references to one zip, ENDPOINT/ID/NAME. */
json_t *contest_export_reference(const ContestExport *export, const char *endpoint, const char *id,
                                 const char *property, const char *name);
