/* Fuzzes the CMake parser and its rewrites. */
#include "fuzz.h"

void fuzz_one(Arena *arena, Text input) {
    fuzz_build_file(arena, "CMakeLists.txt", input);
}
