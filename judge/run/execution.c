#include "judge/run/execution.h"

#include "judge/base/spool.h"
#include "judge/run/outcome.h"

#include <unistd.h>

void execution_clear(Execution *execution)
{
    fd_close(&execution->output);
}

bool execution_run(Execution *execution, Slot *slot, Side side, RunSpec spec, int input,
                   GError **error)
{
    if (input >= 0 && lseek(input, 0, SEEK_SET) < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot rewind the input");
    fd_close(&execution->output);
    execution->output = spool_new(spec.limits.output_bytes, error);
    spec.input_fd = input;
    spec.output_fd = execution->output;
    return execution->output >= 0 && slot_run(slot, side, &spec, &execution->run, error) &&
           spool_check_space(execution->output, error);
}

bool execution_run_naming(Execution *execution, Slot *slot, Side side, RunSpec spec, int input,
                          GError **error)
{
    if (!execution_run(execution, slot, side, spec, input, error))
        return false;
    if (execution->run.stop != RUN_STOP_DENIED_CALL)
        return true;
    spec.name_denied_call = true;
    spec.stderr_fd = SANDBOX_NO_FD;
    /* The verdict stands without a name, as it must where another listener is in the way. */
    g_auto(Execution) again = EXECUTION_INIT;
    if (execution_run(&again, slot, side, spec, input, NULL))
        memcpy(execution->run.denied_call, again.run.denied_call, sizeof again.run.denied_call);
    return true;
}

bool execution_capture(Slot *slot, Side side, const Command *command, int input, Content *output,
                       GError **error)
{
    g_auto(Execution) execution = EXECUTION_INIT;
    if (!execution_run_naming(&execution, slot, side, command->spec, input, error))
        return false;
    g_autofree char *failure = outcome_describe(command, &execution.run);
    if (failure)
        return fail(error, ERROR_JUDGE, "%s", failure);
    return content_from_fd(output, execution.output, "a program's output", error);
}
