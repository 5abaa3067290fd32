#include "judge/cmd/judge/terminal.h"

#include "judge/base/interrupt.h"
#include "judge/base/text.h"
#include "judge/cmd/judge/invocation.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* A process has one stdout, so its state is the one global of the command line. */
static struct {
    bool json, colour, live, showing_progress;
} terminal;

#define LOST_FILE "a file was cut short while it was being read; try again"

/* Large files are mapped (see base/content.h). Nothing can be unwound from here, and nothing need
 * be: helpers clean up when their socket closes, and files are written under temporary names. */
static void report_lost_file(G_GNUC_UNUSED int number)
{
    static const char line[] = "judge: " LOST_FILE "\n";
    static const char document[] =
        "{\"error\": {\"code\": \"judge_error\", \"message\": \"" LOST_FILE "\"}}\n";
    (void)!write(STDERR_FILENO, line, sizeof line - 1);
    if (terminal.json)
        (void)!write(STDOUT_FILENO, document, sizeof document - 1);
    _exit(EXIT_JUDGE_ERROR);
}

/* A reader that has stalled, such as a pager, must not hold up Ctrl-C: the rest is dropped. A pipe
 * that polls as writable takes PIPE_BUF bytes without blocking. */
static ssize_t write_to_pipe(G_GNUC_UNUSED void *cookie, const char *data, size_t length)
{
    for (size_t done = 0; done < length;) {
        bool interrupted = !interrupt_check(NULL);
        struct pollfd room = { STDOUT_FILENO, POLLOUT, 0 };
        if (poll(&room, 1, interrupted ? 0 : INTERRUPT_CHECK_MS) < 0 && errno != EINTR)
            return 0;
        if (!room.revents && interrupted)
            break;
        size_t piece = room.revents ? MIN(length - done, PIPE_BUF) : 0;
        if (!fd_write(STDOUT_FILENO, data + done, piece))
            return 0;
        done += piece;
    }
    return (ssize_t)length;
}

static void guard_against_stalls(void)
{
    struct stat status;
    FILE *stream = fstat(STDOUT_FILENO, &status) == 0 && S_ISFIFO(status.st_mode)
                       ? fopencookie(NULL, "w", (cookie_io_functions_t){ .write = write_to_pipe })
                       : NULL;
    if (stream)
        stdout = stream;
}

void terminal_init(bool json)
{
    guard_against_stalls();
    signal(SIGBUS, report_lost_file); /* Fails only for a signal that cannot be caught. */
    const char *no_colour = g_getenv("NO_COLOR");
    terminal.json = json;
    terminal.live = !json && isatty(STDOUT_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    terminal.colour = terminal.live && !(no_colour && *no_colour);
}

Style terminal_verdict_style(Verdict verdict)
{
    return verdict == VERDICT_AC ? STYLE_GOOD : verdict == VERDICT_JE ? STYLE_WARN : STYLE_BAD;
}

static int columns(void)
{
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

/* Spaces rather than an escape sequence, so that NO_COLOR output has none at all. */
static void clear_progress(void)
{
    if (terminal.showing_progress)
        printf("\r%*s\r", columns() - 1, "");
    terminal.showing_progress = false;
}

static char *format_safely(const char *kept, const char *format, va_list arguments)
    G_GNUC_PRINTF(2, 0);

static char *format_safely(const char *kept, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return text_printable(text, strlen(text), kept);
}

void terminal_print(Style style, const char *format, ...)
{
    static const char *const codes[] = { "", "1", "2", "1;32", "1;31", "1;33", "1;7;31" };
    if (terminal.json)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = format_safely("\n\t", format, arguments);
    va_end(arguments);
    clear_progress();
    if (terminal.colour && style != STYLE_PLAIN)
        printf("\033[%sm%s\033[0m", codes[style], text);
    else
        fputs(text, stdout);
}

int terminal_width_of(const char *text)
{
    g_autofree char *shown = text_printable(text, strlen(text), "");
    int width = 0;
    for (const char *at = shown; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        width += g_unichar_iszerowidth(letter) ? 0 : g_unichar_iswide(letter) ? 2 : 1;
    }
    return width;
}

void terminal_cell(Style style, int width, const char *text)
{
    g_autofree char *shown = text_printable(text, strlen(text), "");
    int padding = MAX(ABS(width) - terminal_width_of(shown), 0);
    terminal_print(STYLE_PLAIN, "%*s", width < 0 ? padding : 0, "");
    terminal_print(style, "%s", shown);
    terminal_print(STYLE_PLAIN, "%*s", width < 0 ? 0 : padding, "");
}

void terminal_block(Style style, int indent, const char *text)
{
    while (*text) {
        int length = (int)strcspn(text, "\n");
        terminal_print(style, "%*s%.*s", length ? indent : 0, "", length, text);
        terminal_print(STYLE_PLAIN, "\n");
        text += length + (text[length] == '\n');
    }
}

void terminal_progress(const char *format, ...)
{
    if (!terminal.live)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = format_safely("", format, arguments);
    va_end(arguments);
    /* A line that wraps could not be erased. */
    for (int room = columns() - 1; *text && terminal_width_of(text) > room;)
        *g_utf8_prev_char(text + strlen(text)) = '\0';
    terminal_print(STYLE_FAINT, "%s", text);
    terminal.showing_progress = true;
    fflush(stdout);
}

void terminal_complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = text_revealed(raw, strlen(raw), "\n\t");
    terminal_flush();
    fprintf(stderr, "judge: %s\n", g_strchomp(text));
}

void terminal_file(GBytes *file)
{
    size_t length = 0;
    const char *data = g_bytes_get_data(file, &length);
    if (terminal.json || length == 0)
        return;
    g_autofree char *shown = isatty(STDOUT_FILENO) ? text_printable(data, length, "\r\n\t") : NULL;
    /* A failure stays on the stream, for main() to report. */
    (void)fwrite(shown ? shown : data, 1, shown ? strlen(shown) : length, stdout);
}

void terminal_json(json_t *document)
{
    g_autofree char *text = document_format(document);
    json_decref(document);
    fputs(text, stdout);
}

bool terminal_flush(void)
{
    clear_progress();
    return fflush(stdout) == 0 && !ferror(stdout);
}
