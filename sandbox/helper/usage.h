/* What a running program uses at this moment, read from /proc. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct {
    int64_t cpu_us;
    int64_t resident_bytes;
    int64_t page_table_bytes;
    int64_t threads;
} Usage;

/* A process that has just ended shows as using nothing; its exit brings the final figures. */
Usage usage_of_process(int proc, pid_t pid);
Usage usage_of_group(int proc, pid_t group);

/* How long the process's live threads have waited for a core. It is their sum, because threads
 * that hand work to each other, as the JVM's do, wait one after another. */
int64_t usage_core_wait_us(int proc, pid_t pid);
