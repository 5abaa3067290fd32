/* libFuzzer's entry point, for the target that FUZZ_TARGET names. */
#include "tests/fuzz/targets.h"

int LLVMFuzzerTestOneInput(const char *data, size_t length);

int LLVMFuzzerTestOneInput(const char *data, size_t length)
{
    FUZZ_TARGET(data, length);
    return 0;
}
