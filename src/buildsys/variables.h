/* What a Makefile's or a script's variables may hold. Conditions are ignored: a variable has all its values at once. */
#ifndef CU2HIP_BUILDSYS_VARIABLES_H
#define CU2HIP_BUILDSYS_VARIABLES_H

#include "base/map.h"
#include "buildsys/phrases.h"

typedef struct {
    Arena *arena;
    Rules *rules;
    bool is_make;
    Map by_name;
} Variables;

/* A set of these says what a word may turn out to be. */
enum { PROGRAM_NVCC = 1, PROGRAM_HOST_COMPILER = 2, PROGRAM_OTHER = 4 };

void variables_add(Variables *variables, Text source, const Phrases *phrases);
bool variables_have(const Variables *variables, Text name);
/* The name in the reference at the start of the text, or an empty Text. `size` is that of the reference. */
Text variables_reference(const Variables *variables, Text text, size_t *size);
/* The text with every value of each variable in its place. Adds their names to `reached`, which may be NULL. */
Text variables_expand(Variables *variables, Text text, Strings *reached);
unsigned variables_program(Variables *variables, Text word);
unsigned variables_program_named(Variables *variables, Text name);
/* Whether the variable holds the CUDA toolkit's folder. */
bool variables_hold_toolkit(Variables *variables, Text name);

#endif
