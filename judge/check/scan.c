#include "judge/check/scan.h"

#include <stdint.h>
#include <string.h>

static size_t equal_prefix(const char *a, const char *b, size_t length)
{
    size_t at = 0;
    while (at + sizeof(uint64_t) <= length && memcmp(a + at, b + at, sizeof(uint64_t)) == 0)
        at += sizeof(uint64_t);
    while (at < length && a[at] == b[at])
        at++;
    return at;
}

#if defined(__x86_64__)
#include <immintrin.h>

__attribute__((target("avx2"))) static size_t equal_prefix_avx2(const char *a, const char *b,
                                                                size_t length)
{
    size_t at = 0;
    for (; at + sizeof(__m256i) <= length; at += sizeof(__m256i)) {
        __m256i equal = _mm256_cmpeq_epi8(_mm256_loadu_si256((const void *)(a + at)),
                                          _mm256_loadu_si256((const void *)(b + at)));
        uint32_t differing = ~(uint32_t)_mm256_movemask_epi8(equal);
        if (differing)
            return at + (size_t)__builtin_ctz(differing);
    }
    return at + equal_prefix(a + at, b + at, length - at);
}
#endif

const Scanner *scan_portable(void)
{
    static const Scanner portable = { equal_prefix };
    return &portable;
}

const Scanner *scan_fastest(void)
{
#if defined(__x86_64__)
    static const Scanner avx2 = { equal_prefix_avx2 };
    if (__builtin_cpu_supports("avx2"))
        return &avx2;
#endif
    return scan_portable();
}
