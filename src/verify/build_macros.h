/* The macros that a tree's build files may define. Conditions and targets are not followed, so these are guesses. */
#ifndef CU2HIP_VERIFY_BUILD_MACROS_H
#define CU2HIP_VERIFY_BUILD_MACROS_H

#include "base/array.h"
#include "base/text.h"

/* Adds -DNAME or -DNAME=VALUE for each name that `flags` lacks. A value that is not written out is passed over. */
void build_macros_add(Arena *arena, Text build_file, Strings *flags);
/* NAME in such a flag. */
Text build_macro_name(const char *flag);

#endif
