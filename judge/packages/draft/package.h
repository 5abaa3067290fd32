/* Reads another tool's package, which is untrusted: nothing here leaves its folder. Names are
 * relative to that folder, and errors use them as they are. */
#pragma once

#include "judge/base/transfer.h"

enum {
    PACKAGE_MAX_ENTRIES = 400000,
    PACKAGE_MAX_DOCUMENT_BYTES = 4 * MIB,
    PACKAGE_MAX_NESTING = 64
};

/* Runs an operation of judge-transfer; see judge/cmd/transfer/operations.h. */
typedef json_t *Transfer(const char *operation, const json_t *request, GError **error);

typedef struct {
    char *root;       /* a real path */
    char *repository; /* headers may lie anywhere below this real path; or NULL */
    size_t listed;    /* entries so far, since links can make a small tree endless */
    Transfer *transfer;
    const char *scratch; /* a folder to unpack into that lasts as long as the problem; or NULL */
    char *archive;       /* see package_unpack() */
} Package;

void package_clear(Package *package);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Package, package_clear)

/* The nearest folder above `root` that looks like the top of a Git repository, or NULL. */
char *package_find_repository(const char *root);

bool package_has_file(const Package *package, const char *name);
bool package_has_folder(const Package *package, const char *name);

/* The name as the package spells it, if its last part differs only in letter case; or NULL. */
char *package_find(const Package *package, const char *name);

/* The name as the package spells each of its parts, or else as it is given. */
char *package_spell(const Package *package, const char *name);

/* Unpacks a zip in the package, where package_resolve() then finds what the folder lacks. */
bool package_unpack(Package *package, const char *name, GError **error);

/* The real path of a regular file. */
char *package_resolve(const Package *package, const char *name, GError **error);

/* Tidied text. */
char *package_read(const Package *package, const char *name, size_t max_bytes, GError **error);

/* As file_list() and file_list_tree(), but each name starts with `folder`, which may be "". */
GPtrArray *package_list(Package *package, const char *folder, GError **error);
GPtrArray *package_list_tree(Package *package, const char *folder, GError **error);

/* The files of a folder, at any depth, or else `name` alone. */
GPtrArray *package_list_program(Package *package, const char *name, GError **error);

const char *name_base(const char *name);
bool name_has_extension(const char *name, const char *const *extensions); /* in any letter case */
bool name_is_header(const char *name);
char *name_without_extension(const char *name);
