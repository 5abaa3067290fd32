/* The fuzz targets, which libFuzzer and the unit tests both drive. Each takes any bytes, aborts if
 * a rule is broken, and returns whether the input was accepted. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool fuzz_manifest(const char *data, size_t length);
bool fuzz_companion(const char *data, size_t length);

/* A byte of options, the answer, a NUL and the output. */
bool fuzz_compare(const char *data, size_t length);

/* A package: each file starts with a line "@@ NAME". The first three take the text before that as
 * the format's main file. */
bool fuzz_kattis(const char *data, size_t length);
bool fuzz_cms(const char *data, size_t length);
bool fuzz_dmoj(const char *data, size_t length);
bool fuzz_hydro(const char *data, size_t length);
bool fuzz_tps(const char *data, size_t length);
bool fuzz_uoj(const char *data, size_t length);
bool fuzz_polygon(const char *data, size_t length);
bool fuzz_library_checker(const char *data, size_t length);
bool fuzz_plain(const char *data, size_t length);
bool fuzz_contest(const char *data, size_t length);

/* A letter that chooses a parser, then that parser's input. The letters are listed at the end of
 * the file that has the target's name. */
bool fuzz_bulk(const char *data, size_t length);
bool fuzz_bundle(const char *data, size_t length);
bool fuzz_source(const char *data, size_t length);
bool fuzz_text(const char *data, size_t length);
bool fuzz_document(const char *data, size_t length);
bool fuzz_message(const char *data, size_t length);
