/* BLAKE2b-256 over a sequence of fields. Submitters choose what is hashed, so it must resist
 * collisions; each field carries its length, so that no two sequences run together. */
#pragma once

#include "judge/base/content.h"

#include <sodium.h>

typedef struct {
    crypto_generichash_state state;
} Hasher;

typedef struct {
    char hex[2 * crypto_generichash_BYTES + 1];
} Digest;

void hasher_init(Hasher *hasher);
void hasher_add(Hasher *hasher, const void *data, size_t length);
void hasher_add_text(Hasher *hasher, const char *text); /* NULL counts as empty */
void hasher_add_list(Hasher *hasher, char *const *texts);
/* Adds bytes that are no field of their own. It is a sink for file_read_pieces(). */
bool hasher_add_piece(const char *data, size_t length, void *hasher);
Digest hasher_finish(Hasher *hasher);

/* False unless text from elsewhere, which may be NULL, has the form of a digest, and so is safe as
 * a file's name. */
bool digest_parse(const char *text, Digest *digest);

/* The plain hash of some bytes, and of content as a program would read it: tidied unless `binary`.
 */
Digest digest_of_data(const void *data, size_t length);
Digest digest_of_bytes(GBytes *bytes);
Digest digest_of_content(const Content *content, bool binary);
bool digest_of_file(const char *path, bool binary, Digest *digest, GError **error);
