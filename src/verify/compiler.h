/* The user's HIP compiler: finding it, and running it. */
#ifndef CU2HIP_VERIFY_COMPILER_H
#define CU2HIP_VERIFY_COMPILER_H

#include "base/array.h"
#include "base/text.h"

typedef struct {
    Strings command;         /* The program's path, and the flags that tell it where ROCm is. */
    const char *include_dir; /* ROCm's, or NULL if only the compiler knows. */
} Compiler;

/* `chosen` is the value of --compiler, or NULL to search. The error says how to get one. */
bool compiler_find(Arena *arena, const char *chosen, Compiler *compiler, Error *error);

/* Runs a command with no shell and no input. Returns whether it succeeded; `output` is all that it printed, and on
 * failure ends with a line that says how it ended. */
bool process_run(Arena *arena, const Strings *command, size_t timeout_seconds, Text *output);

#endif
