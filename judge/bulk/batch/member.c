#include "judge/bulk/batch/member.h"

#include "judge/base/tidy.h"

#include <yajl/yajl_parse.h>

typedef struct {
    const char *key;
    size_t depth;
    bool is_next;
    json_t *found;
} Search;

static int on_number(void *data, const char *text, size_t length)
{
    Search *search = data;
    if (search->is_next)
        search->found = json_stringn_nocheck(text, length);
    return !search->is_next;
}

static int on_string(void *search, const unsigned char *text, size_t length)
{
    return on_number(search, (const char *)text, length);
}

static int on_key(void *data, const unsigned char *text, size_t length)
{
    Search *search = data;
    search->is_next = search->depth == 1 && length == strlen(search->key) &&
                      memcmp(text, search->key, length) == 0;
    return true;
}

static int on_start(void *data)
{
    Search *search = data;
    search->depth++;
    return !search->is_next;
}

static int on_end(void *search)
{
    return --((Search *)search)->depth > 0;
}

json_t *member_find(const char *text, size_t length, const char *key)
{
    static const yajl_callbacks callbacks = {
        NULL, NULL, NULL, NULL, on_number, on_string, on_start, on_key, on_end, on_start, on_end,
    };
    /* Files that were joined may have a byte order mark on any line. */
    size_t skipped = tidy_mark_length(text, length);
    Search search = { .key = key };
    yajl_handle parser = yajl_alloc(&callbacks, NULL, &search);
    yajl_parse(parser, (const unsigned char *)text + skipped, length - skipped);
    yajl_free(parser);
    return search.found;
}
