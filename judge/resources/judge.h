/*
 * judge.h: support for a problem setter's programs. Header only; valid as C17 and as C++17.
 *
 * A checker in the testlib protocol, run as `checker INPUT OUTPUT ANSWER`:
 *
 *     JudgeChecker files = judge_checker_open(argc, argv);
 *     long long expected = judge_token_integer(&files.answer, 0, 100, "the sum");
 *     long long found = judge_token_integer(&files.output, 0, 100, "the sum");
 *     judge_token_end(&files.output);
 *     if (found != expected)
 *         judge_reject("expected %lld, got %lld", expected, found);
 *     judge_accept("the sum is %lld", found);
 *
 * Every `format` is that of printf. Names that start with `judge_internal_` may change.
 */
#ifndef JUDGE_H
#define JUDGE_H

#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define JUDGE_NORETURN __attribute__((noreturn))
#define JUDGE_PRINTF(position) __attribute__((format(printf, position, (position) + 1)))

/* Verdicts: each function writes one line to stderr and exits. */

typedef enum {
    JUDGE_EXIT_ACCEPTED = 0,
    JUDGE_EXIT_REJECTED = 1,
    JUDGE_EXIT_FAULT = 3,
    JUDGE_EXIT_PARTIAL = 7,
} JudgeExit;

JUDGE_NORETURN static inline void judge_internal_exit(JudgeExit code, const char *format,
                                                      va_list arguments)
{
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    exit((int)code);
}

/* The output is right. */
JUDGE_NORETURN JUDGE_PRINTF(1) static inline void judge_accept(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    judge_internal_exit(JUDGE_EXIT_ACCEPTED, format, arguments);
}

/* The output is wrong. */
JUDGE_NORETURN JUDGE_PRINTF(1) static inline void judge_reject(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    judge_internal_exit(JUDGE_EXIT_REJECTED, format, arguments);
}

/* The problem is to blame, not the contestant: say, the output beats an "optimal" answer. */
JUDGE_NORETURN JUDGE_PRINTF(1) static inline void judge_fault(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    judge_internal_exit(JUDGE_EXIT_FAULT, format, arguments);
}

/* The output earns `share` of the test's points, from 0 to 1. */
JUDGE_NORETURN JUDGE_PRINTF(2) static inline void judge_partial(double share, const char *format,
                                                                ...)
{
    if (!(share >= 0 && share <= 1)) /* written so that NaN fails too */
        judge_fault("the checker gave %g points, which is outside 0..1", share);
    fprintf(stderr, "points %.9f ", share > 0 ? share : 0.0); /* never -0 */

    va_list arguments;
    va_start(arguments, format);
    judge_internal_exit(JUDGE_EXIT_PARTIAL, format, arguments);
}

/*
 * Token readers. They are lenient: any run of whitespace separates tokens, and a byte order mark
 * is skipped. A reader that meets bad data does not return: it rejects if the file is the
 * contestant's and reports a fault if it is the problem's. So one function can read both the
 * output and the answer.
 */

typedef struct {
    FILE *file;
    const char *name; /* "input", "output" or "answer" */
    JudgeExit blame;  /* how bad data in this file ends the program */
    long long line;   /* of the last token read, from 1; 0 before the first */
} JudgeTokens;

typedef struct {
    JudgeTokens input, output, answer;
} JudgeChecker;

/* Blames the file's author, naming the file: for errors that only the caller can see. */
JUDGE_NORETURN JUDGE_PRINTF(2) static inline void judge_token_fail(const JudgeTokens *tokens,
                                                                   const char *format, ...)
{
    fprintf(stderr, "%s: ", tokens->name);
    va_list arguments;
    va_start(arguments, format);
    judge_internal_exit(tokens->blame, format, arguments);
}

static inline JudgeTokens judge_internal_open(const char *path, const char *name, JudgeExit blame)
{
    JudgeTokens tokens = { fopen(path, "rb"), name, blame, 0 };
    if (!tokens.file)
        judge_fault("cannot open the %s file %s: %s", name, path, strerror(errno));
    return tokens;
}

/* Opens the three files named on a checker's command line. Later arguments are the caller's. */
static inline JudgeChecker judge_checker_open(int argc, char **argv)
{
    if (argc < 4)
        judge_fault("usage: checker INPUT OUTPUT ANSWER");

    JudgeChecker files;
    files.input = judge_internal_open(argv[1], "input", JUDGE_EXIT_FAULT);
    files.output = judge_internal_open(argv[2], "output", JUDGE_EXIT_REJECTED);
    files.answer = judge_internal_open(argv[3], "answer", JUDGE_EXIT_FAULT);
    return files;
}

static inline bool judge_internal_is_space(int byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

enum { JUDGE_INTERNAL_TOKEN_BYTES = 40 };

/*
 * Reads the next token in a form that is safe to print: odd bytes become '?', and a long token is
 * cut and ends in "...". Neither can pass for a number. Returns false at the end of the file.
 */
static inline bool judge_internal_next(JudgeTokens *tokens, char text[JUDGE_INTERNAL_TOKEN_BYTES])
{
    size_t length = 0;
    int byte = getc(tokens->file);
    if (tokens->line == 0) {
        tokens->line = 1;
        const int order_mark[] = { 0xEF, 0xBB, 0xBF };
        for (; length < 3 && byte == order_mark[length]; byte = getc(tokens->file))
            text[length++] = '?';
        if (length == 3)
            length = 0;
    }

    for (; length == 0 && judge_internal_is_space(byte); byte = getc(tokens->file))
        tokens->line += byte == '\n';
    for (; byte != EOF && !judge_internal_is_space(byte); byte = getc(tokens->file)) {
        if (length == JUDGE_INTERNAL_TOKEN_BYTES - 1) {
            memcpy(text + length - 3, "...", 3);
            break;
        }
        text[length++] = byte > ' ' && byte <= '~' ? (char)byte : '?';
    }
    text[length] = '\0';

    if (byte == EOF && ferror(tokens->file))
        judge_fault("cannot read the %s file: %s", tokens->name, strerror(errno));
    ungetc(byte, tokens->file); /* a line end counts towards the next token */
    return length > 0;
}

/* Reads a decimal integer in low..high. `format` says what it stands for, for the message. */
JUDGE_PRINTF(4)
static inline long long judge_token_integer(JudgeTokens *tokens, long long low, long long high,
                                            const char *format, ...)
{
    char text[JUDGE_INTERNAL_TOKEN_BYTES], *end;
    bool found = judge_internal_next(tokens, text);
    errno = 0;
    long long value = strtoll(text, &end, 10);
    bool is_integer = found && *end == '\0', overflows = errno == ERANGE;
    if (is_integer && !overflows && value >= low && value <= high)
        return value;

    char what[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);

    if (!found)
        judge_token_fail(tokens, "ends before %s", what);
    if (!is_integer)
        judge_token_fail(tokens, "line %lld: %s must be an integer, got \"%s\"", tokens->line, what,
                         text);
    bool too_small = overflows ? value < 0 : value < low;
    judge_token_fail(tokens, "line %lld: %s must be at %s %lld, got %s", tokens->line, what,
                     too_small ? "least" : "most", too_small ? low : high, text);
}

/* Requires that nothing but whitespace is left. */
static inline void judge_token_end(JudgeTokens *tokens)
{
    char text[JUDGE_INTERNAL_TOKEN_BYTES];
    if (judge_internal_next(tokens, text))
        judge_token_fail(tokens, "line %lld: expected nothing more, got \"%s\"", tokens->line,
                         text);
}

#endif
