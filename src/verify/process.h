/* Running another program. */
#ifndef CU2HIP_VERIFY_PROCESS_H
#define CU2HIP_VERIFY_PROCESS_H

#include "base/array.h"
#include "base/text.h"

/* Runs a command with no shell and no input. Returns whether it succeeded; `output` is all that it printed, and on
 * failure ends with a line that says how it ended. */
bool process_run(Arena *arena, const Strings *command, size_t timeout_seconds, Text *output);

#endif
