/* spawn COUNT INPUT PROGRAM [ARG...] starts and awaits a program COUNT times, with nothing around
 * it, and prints the seconds that took. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    posix_spawn_file_actions_t actions;
    struct timespec start;
    struct timespec end;
    if (argc < 4 || posix_spawn_file_actions_init(&actions) ||
        posix_spawn_file_actions_addopen(&actions, 0, argv[2], O_RDONLY, 0) ||
        posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0) ||
        clock_gettime(CLOCK_MONOTONIC, &start))
        return 2;
    for (long count = strtol(argv[1], NULL, 10); count > 0; count--) {
        pid_t pid = 0;
        int status = 0;
        if (posix_spawn(&pid, argv[3], &actions, NULL, argv + 3, environ) ||
            waitpid(pid, &status, 0) < 0 || status != 0)
            return 1;
    }
    if (clock_gettime(CLOCK_MONOTONIC, &end))
        return 2;
    printf("%.6f\n",
           (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9);
    return 0;
}
