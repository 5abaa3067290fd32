#include "judge/base/digest.h"

#include "judge/base/tidy.h"

void hasher_init(Hasher *hasher)
{
    if (sodium_init() < 0)
        g_error("libsodium cannot start");
    crypto_generichash_init(&hasher->state, NULL, 0, crypto_generichash_BYTES);
}

bool hasher_add_piece(const char *data, size_t length, void *hasher)
{
    return crypto_generichash_update(&((Hasher *)hasher)->state, (const guchar *)data, length) == 0;
}

static void add_count(Hasher *hasher, uint64_t count)
{
    count = GUINT64_TO_LE(count);
    hasher_add_piece((const char *)&count, sizeof count, hasher);
}

void hasher_add(Hasher *hasher, const void *data, size_t length)
{
    add_count(hasher, length);
    hasher_add_piece(data, length, hasher);
}

void hasher_add_text(Hasher *hasher, const char *text)
{
    hasher_add(hasher, text, text ? strlen(text) : 0);
}

void hasher_add_list(Hasher *hasher, char *const *texts)
{
    add_count(hasher, texts ? g_strv_length((char **)texts) : 0);
    for (; texts && *texts; texts++)
        hasher_add_text(hasher, *texts);
}

Digest hasher_finish(Hasher *hasher)
{
    guchar raw[crypto_generichash_BYTES];
    crypto_generichash_final(&hasher->state, raw, sizeof raw);
    Digest digest;
    sodium_bin2hex(digest.hex, sizeof digest.hex, raw, sizeof raw);
    return digest;
}

Digest digest_of_content(const Content *content, bool binary)
{
    Hasher hasher;
    hasher_init(&hasher);
    tidy_stream(content, binary, hasher_add_piece, &hasher);
    return hasher_finish(&hasher);
}

Digest digest_of_data(const void *data, size_t length)
{
    return digest_of_content(&(Content){ .data = data, .length = length }, true);
}

Digest digest_of_bytes(GBytes *bytes)
{
    return digest_of_data(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

bool digest_of_file(const char *path, bool binary, Digest *digest, GError **error)
{
    g_auto(Content) content = { 0 };
    if (!tidy_open(&content, path, binary, error))
        return false;
    *digest = digest_of_content(&content, binary);
    return true;
}

bool digest_parse(const char *text, Digest *digest)
{
    return text && g_strlcpy(digest->hex, text, sizeof digest->hex) == sizeof digest->hex - 1 &&
           !text[strspn(text, "0123456789abcdef")];
}
