#include "judge/base/verbatim.h"

#include "judge/base/tidy.h"

#include <math.h>
#include <yajl/yajl_gen.h>
#include <yajl/yajl_parse.h>

#define NUMBER_MARK "\xFF"

enum { FIRST_HALF = 0xD800, SECOND_HALF = 0xDC00, LAST_HALF = 0xDFFF, ESCAPE_BYTES = 6 };

typedef struct {
    json_t *root;
    json_t *open[VERBATIM_MAX_DEPTH];
    size_t depth, values_left;
    GString *key;
    const char *complaint;
} Reader;

static int refuse(Reader *reader, const char *complaint)
{
    reader->complaint = complaint;
    return false;
}

/* Takes over the value. */
static int add(Reader *reader, json_t *value)
{
    json_t *parent = reader->depth ? reader->open[reader->depth - 1] : NULL;
    const GString *key = reader->key;
    size_t members = json_object_size(parent);
    if (!parent)
        reader->root = value;
    else if (json_is_array(parent)
                 ? json_array_append_new(parent, value)
                 : json_object_setn_new_nocheck(parent, key->str, key->len, value))
        return refuse(reader, "out of memory");
    if (json_is_object(parent) && json_object_size(parent) == members)
        return refuse(reader, "an object has the same key twice");
    return reader->values_left-- > 0 || refuse(reader, "too many values");
}

static int on_null(void *reader)
{
    return add(reader, json_null());
}

static int on_boolean(void *reader, int value)
{
    return add(reader, json_boolean(value));
}

static int on_number(void *reader, const char *digits, size_t length)
{
    g_autofree char *marked = g_malloc(length + 2);
    marked[0] = NUMBER_MARK[0];
    char *text = memcpy(marked + 1, digits, length);
    text[length] = '\0';
    errno = 0;
    if (strpbrk(text, ".eE")) {
        double real = g_ascii_strtod(text, NULL);
        if (isfinite(real))
            return add(reader, json_real(real));
    } else {
        long long integer = strtoll(text, NULL, 10);
        if (errno != ERANGE)
            return add(reader, json_integer(integer));
    }
    return add(reader, json_stringn_nocheck(marked, length + 1));
}

static int on_string(void *reader, const unsigned char *text, size_t length)
{
    return add(reader, json_stringn_nocheck((const char *)text, length));
}

static int on_key(void *data, const unsigned char *text, size_t length)
{
    Reader *reader = data;
    g_string_append_len(g_string_truncate(reader->key, 0), (const char *)text, (gssize)length);
    return true;
}

static int enter(Reader *reader, json_t *container)
{
    if (!add(reader, container))
        return false;
    if (reader->depth == VERBATIM_MAX_DEPTH)
        return refuse(reader, "nested more than 500 deep");
    reader->open[reader->depth++] = container;
    return true;
}

static int on_object(void *reader)
{
    return enter(reader, json_object());
}

static int on_array(void *reader)
{
    return enter(reader, json_array());
}

static int on_end(void *reader)
{
    ((Reader *)reader)->depth--;
    return true;
}

static const yajl_callbacks CALLBACKS = {
    on_null,   on_boolean, NULL,   NULL,     on_number, on_string,
    on_object, on_key,     on_end, on_array, on_end,
};

/* The half of a surrogate pair whose escape starts here, or 0. */
static gunichar surrogate_at(const char *at, const char *end)
{
    if (end - at < ESCAPE_BYTES || at[0] != '\\' || at[1] != 'u')
        return 0;
    gunichar code = 0;
    for (int i = 2; i < ESCAPE_BYTES; i++)
        code = code << 4 | (gunichar)g_ascii_xdigit_value(at[i]);
    return code >= FIRST_HALF && code <= LAST_HALF ? code : 0;
}

/* yajl garbles what follows a first half with no second. This gives it a copy in which each is
 * decoded already, or NULL if there is none. */
static GString *decode_lone_halves(const char *text, size_t length)
{
    GString *copy = NULL;
    const char *end = text + length, *copied = text;
    for (const char *at = text; at < end && (at = memchr(at, '\\', (size_t)(end - at - 1)));
         at += 2) {
        gunichar half = surrogate_at(at, end);
        if (!half || half >= SECOND_HALF || surrogate_at(at + ESCAPE_BYTES, end) >= SECOND_HALF)
            continue;
        copy = g_string_append_len(copy ? copy : g_string_new(NULL), copied, at - copied);
        g_string_append_unichar(copy, half);
        copied = at + ESCAPE_BYTES;
    }
    return copy ? g_string_append_len(copy, copied, end - copied) : NULL;
}

json_t *verbatim_parse_within(const char *text, size_t length, size_t max_values, GError **error)
{
    /* yajl's own check lets overlong forms pass. */
    const char *invalid = NULL;
    if (length && !g_utf8_validate_len(text, length, &invalid))
        return fail_null(error, ERROR_INPUT, "not valid JSON at byte %td: expected text in UTF-8",
                         invalid - text + 1);
    g_autoptr(GString) decoded = length ? decode_lone_halves(text, length) : NULL;
    if (decoded) {
        text = decoded->str;
        length = decoded->len;
    }
    size_t skipped = tidy_mark_length(text, length);
    g_autoptr(GString) key = g_string_new(NULL);
    Reader reader = { .values_left = max_values, .key = key };
    yajl_handle parser = yajl_alloc(&CALLBACKS, NULL, &reader);
    yajl_config(parser, yajl_dont_validate_strings, true);
    yajl_status status =
        yajl_parse(parser, (const unsigned char *)text + skipped, length - skipped);
    size_t at = status == yajl_status_ok ? length : skipped + yajl_get_bytes_consumed(parser);
    /* Otherwise it would overlook a string that begins after the value and never ends. */
    if (status == yajl_status_ok)
        status = yajl_parse(parser, (const unsigned char *)"\n", 1);
    if (status != yajl_status_ok || yajl_complete_parse(parser) != yajl_status_ok) {
        unsigned char *said = yajl_get_error(parser, false, NULL, 0);
        error_set(error, ERROR_INPUT, 0, "not valid JSON at byte %zu: %s", at,
                  reader.complaint ? reader.complaint : g_strchomp((char *)said));
        yajl_free_error(parser, said);
        g_clear_pointer(&reader.root, json_decref);
    }
    yajl_free(parser);
    return reader.root;
}

json_t *verbatim_parse(const char *text, size_t length, GError **error)
{
    return verbatim_parse_within(text, length, VERBATIM_MAX_VALUES, error);
}

const char *verbatim_large_number(const json_t *value)
{
    const char *text = json_string_value(value);
    return text && text[0] == NUMBER_MARK[0] ? text + 1 : NULL;
}

typedef struct {
    GString *text;
    yajl_gen strings; /* only for strings, since it nests no deeper than 128 */
} Writer;

/* Half a surrogate pair, which only an escape can have brought in, leaves as an escape again. */
static void append(void *text, const char *piece, size_t length)
{
    const char *end = piece + length;
    for (const char *at = piece; (at = memchr(at, 0xED, (size_t)(end - at))) && end - at >= 3;
         at++) {
        if ((at[1] & 0xE0) != 0xA0 || (at[2] & 0xC0) != 0x80)
            continue;
        g_string_append_len(text, piece, at - piece);
        g_string_append_printf(text, "\\uD%03X", (unsigned)((at[1] & 0x3F) << 6 | (at[2] & 0x3F)));
        piece = at + 3;
    }
    g_string_append_len(text, piece, end - piece);
}

static void write_string(const Writer *writer, const char *text, size_t length)
{
    size_t plain = 0;
    while (plain < length && g_ascii_isprint(text[plain]) && text[plain] != '"' &&
           text[plain] != '\\')
        plain++;
    if (plain == length) {
        g_string_append_c(writer->text, '"');
        g_string_append_c(g_string_append_len(writer->text, text, (gssize)length), '"');
        return;
    }
    yajl_gen_string(writer->strings, (const unsigned char *)text, length);
    yajl_gen_reset(writer->strings, NULL);
}

/* With a point before the last `decimals` digits. Results are full of numbers, and printf() is
 * slow. */
static void write_digits(GString *text, int64_t number, int decimals)
{
    char digits[24], *at = digits + sizeof digits;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    for (int count = 0; rest || count <= decimals; count++, rest /= 10) {
        if (decimals && count == decimals)
            *--at = '.';
        *--at = (char)('0' + rest % 10);
    }
    if (number < 0)
        *--at = '-';
    g_string_append_len(text, at, digits + sizeof digits - at);
}

/* With few digits where those suffice, and never in the form of an integer. */
static void write_real(GString *text, double real)
{
    /* Every time in a result has at most three decimals. */
    double scale = 10;
    for (int decimals = 1; decimals <= 3 && real > 0 && real < 1e9; decimals++) {
        if (round(real * scale) / scale == real) {
            write_digits(text, llround(real * scale), decimals);
            return;
        }
        scale *= 10;
    }
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.15g", real), NULL) != real)
        g_ascii_formatd(digits, sizeof digits, "%.17g", real);
    g_string_append(g_string_append(text, digits), strpbrk(digits, ".e") ? "" : ".0");
}

static void write_value(const Writer *writer, json_t *value)
{
    GString *text = writer->text;
    const char *separator = "", *key;
    size_t length;
    json_t *member;
    if (json_is_object(value)) {
        g_string_append_c(text, '{');
        json_object_keylen_foreach(value, key, length, member)
        {
            g_string_append(text, separator);
            write_string(writer, key, length);
            g_string_append_c(text, ':');
            write_value(writer, member);
            separator = ",";
        }
        g_string_append_c(text, '}');
    } else if (json_is_array(value)) {
        g_string_append_c(text, '[');
        FOR_EACH_ITEM (item, value) {
            g_string_append(text, item_index ? "," : "");
            write_value(writer, item);
        }
        g_string_append_c(text, ']');
    } else if (verbatim_large_number(value)) {
        g_string_append(text, verbatim_large_number(value));
    } else if (json_is_string(value)) {
        write_string(writer, json_string_value(value), json_string_length(value));
    } else if (json_is_integer(value)) {
        write_digits(text, json_integer_value(value), 0);
    } else if (json_is_real(value)) {
        write_real(text, json_real_value(value));
    } else {
        g_string_append(text, json_is_true(value)    ? "true"
                              : json_is_false(value) ? "false"
                                                     : "null");
    }
}

void verbatim_write(GString *text, const json_t *value)
{
    Writer writer = { text, yajl_gen_alloc(NULL) };
    yajl_gen_config(writer.strings, yajl_gen_print_callback, append, text);
    write_value(&writer, (json_t *)value);
    yajl_gen_free(writer.strings);
}

GBytes *verbatim_bytes(const json_t *value)
{
    GString *text = g_string_new(NULL);
    verbatim_write(text, value);
    return g_string_free_to_bytes(text);
}
