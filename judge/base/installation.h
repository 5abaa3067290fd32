/* Where the judge's own parts are, found from the running program so that a prefix can move. */
#pragma once

#include <glib.h>

/* A private program such as "judge-sandbox": beside ours in a build folder, else in libexec. */
char *installation_companion(const char *name);

/* The workspace of the bundled problems: $JUDGE_BUNDLED_DIR, else the installed copy. */
char *installation_bundled_workspace(void);

/* $JUDGE_CACHE_DIR, else "judge" in the user's cache folder. */
char *installation_cache_folder(void);
