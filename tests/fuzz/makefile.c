/* Fuzzes the Makefile parser and its rewrites, and through recipes the shell parser. */
#include "fuzz.h"

void fuzz_one(Arena *arena, Text input) {
    fuzz_build_file(arena, "Makefile", input);
}
