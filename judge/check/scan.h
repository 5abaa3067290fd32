/* The comparator's inner loops, in the fastest form that this processor has. */
#pragma once

#include <stddef.h>

typedef struct {
    /* How many of the first `length` bytes of `a` and `b` are equal. */
    size_t (*equal_prefix)(const char *a, const char *b, size_t length);
} Scanner;

const Scanner *scan_portable(void);
const Scanner *scan_fastest(void);
