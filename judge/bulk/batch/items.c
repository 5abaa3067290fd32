#include "judge/bulk/batch/items.h"

#include "judge/base/tidy.h"

typedef enum { SHAPE_UNKNOWN, SHAPE_LINES, SHAPE_ARRAY, SHAPE_INDENTED } Shape;

struct Items {
    Inflow *inflow;
    size_t max_bytes;
    Shape shape;
    GError *fault; /* what ended the reading */

    GString *buffer;
    size_t at;       /* the bytes before this are used up */
    int64_t dropped; /* how many came before the buffer */
    int64_t line;
};

/* The search for the end of one item. */
typedef struct {
    size_t length, depth;
    bool in_string, escaped;
} Scan;

Items *items_open(const char *path, size_t max_item_bytes, GError **error)
{
    Inflow *inflow = inflow_open(path, error);
    if (!inflow)
        return NULL;
    Items *items = g_new(Items, 1);
    *items = (Items){ inflow, max_item_bytes, .buffer = g_string_new(NULL), .line = 1 };
    return items;
}

void items_free(Items *items)
{
    if (!items)
        return;
    inflow_free(items->inflow);
    g_clear_error(&items->fault);
    g_string_free(items->buffer, true);
    g_free(items);
}

Inflow *items_inflow(const Items *items)
{
    return items->inflow;
}

static size_t unread(const Items *items)
{
    return items->buffer->len - items->at;
}

static const char *here(const Items *items)
{
    return items->buffer->str + items->at;
}

/* False once nothing more will come. */
static bool refill(Items *items)
{
    if (items->fault || inflow_has_ended(items->inflow))
        return false;
    g_string_erase(items->buffer, 0, (gssize)items->at);
    items->dropped += (int64_t)items->at;
    items->at = 0;
    return inflow_read(items->inflow, items->buffer, &items->fault);
}

/* Reads no further than it takes to tell, since the writer may be waiting for a result. */
static bool comes(Items *items, const char *word)
{
    size_t length = strlen(word);
    while (unread(items) < length && memcmp(here(items), word, unread(items)) == 0 && refill(items))
        continue;
    return unread(items) >= length && memcmp(here(items), word, length) == 0;
}

/* Whether an item starts within the buffer. */
static bool skip_gap(Items *items)
{
    for (; unread(items); items->at++) {
        char byte = *here(items);
        if (items->shape == SHAPE_ARRAY && byte == ']')
            items->shape = SHAPE_UNKNOWN;
        else if (!g_ascii_isspace(byte) && (items->shape != SHAPE_ARRAY || byte != ','))
            return true;
        items->line += byte == '\n';
    }
    return false;
}

static void find_shape(Items *items)
{
    const char *name = inflow_name(items->inflow);
    if (comes(items, TIDY_UTF8_MARK)) {
        items->at += strlen(TIDY_UTF8_MARK);
    } else if (comes(items, "[")) {
        items->at++;
        items->shape = SHAPE_ARRAY;
    } else if (comes(items, "\xFF\xFE") || comes(items, "\xFE\xFF")) {
        error_set(&items->fault, ERROR_INPUT, 0, "%s is UTF-16 or UTF-32; save it as UTF-8", name);
    } else if (comes(items, "PAR1") || comes(items, "PK\3\4") || comes(items, "\x28\xB5\x2F\xFD") ||
               comes(items, "\xFD"
                            "7zXZ") ||
               comes(items, "BZh")) {
        error_set(&items->fault, ERROR_INPUT, 0,
                  "%s is Parquet or an archive; give JSON Lines, plain or gzipped", name);
    } else {
        items->shape = comes(items, "{\n") || comes(items, "{\r") ? SHAPE_INDENTED : SHAPE_LINES;
    }
}

static bool find_start(Items *items)
{
    for (;;) {
        if (!skip_gap(items)) {
            if (!refill(items))
                return false;
        } else if (items->shape != SHAPE_UNKNOWN) {
            return true;
        } else if (items->fault) {
            return false;
        } else {
            find_shape(items);
        }
    }
}

static bool scan_line(const Items *items, Scan *scan)
{
    const char *end = memchr(here(items) + scan->length, '\n', unread(items) - scan->length);
    scan->length = end ? (size_t)(end - here(items)) : unread(items);
    return end != NULL;
}

/* A string cannot hold a line feed, so one ends it, and a lost quote spoils only one item. */
static bool scan_value(Items *items, Scan *scan)
{
    const char *text = here(items);
    for (size_t end = unread(items); scan->length < end; scan->length++) {
        char byte = text[scan->length];
        bool closes = byte == '}' || byte == ']';
        if (!scan->in_string && !scan->depth && scan->length && (closes || byte == ','))
            return true;
        items->line += byte == '\n';
        if (scan->in_string) {
            scan->in_string = byte != '\n' && (byte != '"' || scan->escaped);
            scan->escaped = scan->in_string && byte == '\\' && !scan->escaped;
        } else if (closes && scan->depth <= 1) {
            scan->length++;
            return true;
        } else {
            scan->in_string = byte == '"';
            scan->depth = scan->depth + (byte == '{' || byte == '[') - closes;
        }
    }
    return false;
}

static bool take_item(Items *items, Item *item)
{
    *item = (Item){ .line = items->line, .offset = items->dropped + (int64_t)items->at };
    Scan scan = { 0 };
    while (!(items->shape == SHAPE_LINES ? scan_line(items, &scan) : scan_value(items, &scan))) {
        if (scan.length > items->max_bytes) {
            item->length += scan.length;
            items->at += scan.length;
            scan.length = 0;
        }
        if (refill(items))
            continue;
        if (items->fault)
            return false;
        break;
    }
    item->length += scan.length;
    item->text = item->length <= items->max_bytes ? here(items) : NULL;
    items->at += scan.length;
    return true;
}

bool items_next(Items *items, Item *item, GError **error)
{
    if (find_start(items) && take_item(items, item))
        return true;
    if (items->fault)
        g_propagate_error(error, g_error_copy(items->fault));
    else if (items->shape == SHAPE_ARRAY)
        error_set(error, ERROR_INPUT, 0,
                  "%s: the list has no closing ']', so the file is cut short",
                  inflow_name(items->inflow));
    return false;
}

double items_progress(const Items *items)
{
    double used = (double)items->dropped + (double)items->at;
    return inflow_progress(items->inflow) * MAX(used, 1) / MAX(used + (double)unread(items), 1);
}

bool items_has_more(Items *items)
{
    while (!skip_gap(items))
        if (!inflow_is_ready(items->inflow) || !refill(items))
            return false;
    return true;
}
