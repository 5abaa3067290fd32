/* What the routes that make users share: reading their names, and handing out their secrets. */
#pragma once

#include "judge/service/http/request.h"

/* Three lists of one length. An empty password has an empty hash. */
typedef struct {
    GStrv names, passwords, hashes;
} Newcomers;

void newcomers_clear(Newcomers *people);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Newcomers, newcomers_clear)

/* From "name" or "names" in a body. */
bool newcomers_read(Newcomers *people, Node body, GError **error);

/* Makes up a password for each, which is slow; or leaves all empty. */
bool newcomers_give_passwords(Newcomers *people, bool wanted, GError **error);

/* {"name", "token", "link"}, and "password" unless that is empty. */
json_t *credentials_show(const Request *request, const char *name, const char *token,
                         const char *password);
