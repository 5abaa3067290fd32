/* A contest's files, in any of the formats that docs/contest-files.md lists, as a bundle. */
#pragma once

#include "judge/packages/contest/gathering.h"
#include "judge/packages/draft/staging.h"

typedef struct {
    json_t *bundle; /* canonical */
    Gathering gathering;
    bool is_folder; /* or a zip: files beside a bare feed are not the contest's */
    char *prefix;   /* of messages */
    Staging stage;  /* holds an unpacked zip */
} ContestFiles;

/* `path` is a folder, a zip, an event feed, a bundle, or the main file of a folder. The keys of
 * `settings`, which may be NULL, replace the contest's own. */
ContestFiles *contest_files_read(const char *path, const json_t *settings, Transfer *transfer,
                                 GError **error);
void contest_files_free(ContestFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ContestFiles, contest_files_free)

/* "PACKAGE: FILE:LINE" of a problem of the bundle. */
char *contest_files_place_of(const ContestFiles *files, const json_t *problem);

/* If the message starts with a place in the bundle, such as "teams[3].name: ", puts the file and
 * line there. */
void contest_files_locate(const ContestFiles *files, GError *error);

/* Makes the paths in the message start at the package, which may be a temporary folder. */
void contest_files_shorten_paths(const ContestFiles *files, GError *error);

/* The key by which a package says that a problem's files were not at hand when it was written. */
#define PROBLEM_IS_ABSENT "absent"
bool contest_files_lack(const ContestFiles *files, const json_t *problem);

/* Gives each submission whose zip the package holds its "data", in at most `max_bytes` of JSON. */
bool contest_files_add_sources(ContestFiles *files, size_t max_bytes, GError **error);
