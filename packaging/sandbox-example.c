/* Runs a program in the sandbox, with one second and 64 MiB:
 *   cc sandbox-example.c $(pkg-config --cflags --libs judge-sandbox) -o confine
 *   ./confine "$(pkg-config --variable=helper judge-sandbox)" /bin/echo hello */
#include <sandbox.h>
#include <stdio.h>

int main(int argc, const char **argv)
{
    if (argc < 3)
        return fputs("usage: confine HELPER PROGRAM [ARGUMENT...]\n", stderr), 2;
    const char *const visible[] = { "/usr", "/bin", "/lib", "/lib64", NULL };
    RunSpec spec = { .argv = argv + 2, .input_fd = 0, .output_fd = 1, .stderr_fd = 2 };
    spec.view = (SandboxView){ .visible = visible, .scratch_bytes = 1 << 20 };
    spec.limits = (SandboxLimits){ .cpu_us = 1000000, .wall_us = 3000000, .threads = 1 };
    spec.limits.memory_bytes = spec.limits.stack_bytes = 64 << 20;
    spec.limits.output_bytes = spec.limits.stderr_bytes = 1 << 20;
    spec.limits.open_files = 64;

    SandboxError error;
    RunResult result;
    Sandbox *sandbox = sandbox_open(argv[1], SANDBOX_ISOLATION_BEST, "/tmp", &error);
    bool ran = sandbox && sandbox_run(sandbox, &spec, &result, &error);
    sandbox_close(sandbox);
    if (!ran)
        return fprintf(stderr, "%s\n", error.message), 3;
    fprintf(stderr, "exit code %d, signal %d, %lld us, %lld bytes\n", result.exit_code,
            result.signal, (long long)result.cpu_us, (long long)result.memory_bytes);
    return result.stop != RUN_STOP_NONE || result.signal || result.exit_code;
}
