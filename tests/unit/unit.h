/* Unit tests, on Check. UNIT_TEST(name) { ... } registers itself, and has an arena called `arena`. */
#ifndef CU2HIP_TESTS_UNIT_H
#define CU2HIP_TESTS_UNIT_H

#include "base/text.h"

#include <check.h>

void unit_register(const TTest *test);

#define UNIT_TEST(name) \
    static void name##_body(Arena *arena); \
    START_TEST(name) { \
        Arena arena = {0}; \
        name##_body(&arena); \
        arena_release(&arena); \
    } \
    END_TEST \
    __attribute__((constructor)) static void name##_register(void) { \
        unit_register(name); \
    } \
    static void name##_body(Arena *arena __attribute__((unused)))

#define ASSERT_TEXT(text, expected) ck_assert_str_eq(text_copy(arena, text), expected)

#endif
