/* Finds the user's HIP compiler. */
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

#endif
