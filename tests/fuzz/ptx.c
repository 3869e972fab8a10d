/* Fuzzes the PTX parser and translator. */
#include "fuzz.h"

void fuzz_one(Arena *arena, Text input) {
    fuzz_ptx(arena, fuzz_rules(), input);
}
