/* What `judge user` and `judge contest add` share. */
#pragma once

#include "judge/base/document.h"

/* Appends the lines of a file, or of stdin if it is "-". */
bool users_read_names(const char *file, json_t *names, GError **error);

/* Each with its link and password, if it has just been given them. */
void users_print(const json_t *users);
