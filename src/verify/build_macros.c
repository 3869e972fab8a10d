/* Finds -DNAME anywhere outside comments, and the bare names in CMake's compile_definitions commands. */
#include "verify/build_macros.h"

#include "buildsys/build.h"

#define WORD_BREAKS " \t\"'();"

Text build_macro_name(const char *flag) {
    return range_text(text_of(flag), range_of_name(text_of(flag), strlen("-D")));
}

static void add_macro(Arena *arena, Text definition, Strings *flags) {
    Text name = range_text(definition, range_of_name(definition, 0));
    Text value = text_from(definition, name.size);
    bool is_literal = !value.size || (text_starts_with(value, "=") && value.size > 1 && !text_contains(value, "$") &&
                                      !text_contains(value, "\\"));
    if (!name.size || !is_literal || text_starts_with(name, "__HIP") ||
        text_is_one_of(name, "PRIVATE PUBLIC INTERFACE"))
        return;
    for (size_t i = 0; i < flags->count; i++)
        if (text_equal(build_macro_name(flags->items[i]), name))
            return;
    ARRAY_PUSH(arena, flags, string_format(arena, "-D%.*s", TEXT_ARGUMENTS(definition)));
}

void build_macros_add(Arena *arena, Text build_file, Strings *flags) {
    bool in_definitions = false;
    bool is_target_next = false;
    for (Text line; text_next_line(&build_file, &line);) {
        for (size_t at = 0, end; at < line.size && line.data[at] != '#'; at = end + 1) {
            for (end = at; end < line.size && !is_any_of(line.data[end], WORD_BREAKS);)
                end++;
            Text word = text_slice(line, at, end);
            size_t flag = text_starts_with(word, "-D") ? 0 : text_find(word, 0, "=-D");
            if (flag != NOT_FOUND)
                add_macro(arena, text_from(word, text_find(word, flag, "D") + 1), flags);
            else if (in_definitions && !is_target_next)
                add_macro(arena, word, flags);
            if (word.size)
                is_target_next = text_is_ignoring_case(word, "target_compile_definitions");
            in_definitions |= is_target_next || text_is_ignoring_case(word, "add_compile_definitions");
            in_definitions &= end == line.size || line.data[end] != ')';
        }
    }
}
