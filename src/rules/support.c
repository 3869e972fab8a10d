/* Finds which support headers a port needs, and fills in their settings. */
#include "rules/support.h"

#include "base/buffer.h"
#include "base/embedded.h"

static Text stored_text(const char *name) {
    const EmbeddedFile *file = embedded_find("support/", text_of(name), "");
    if (!file)
        bug("there is no support header %s", name);
    return embedded_text(file);
}

Strings support_closure(Arena *arena, const Strings *names) {
    static const char directive[] = "#include \"";
    Strings closure = {0};
    for (size_t i = 0; i < names->count; i++)
        strings_add_once(arena, &closure, names->items[i]);
    for (size_t i = 0; i < closure.count; i++) {
        Text text = stored_text(closure.items[i]);
        for (size_t at = 0; (at = text_find(text, at, directive)) != NOT_FOUND; at += strlen(directive)) {
            Text rest = text_from(text, at + strlen(directive));
            Text name;
            if (at && text.data[at - 1] == '\n' && text_split(&rest, '"', &name))
                strings_add_once(arena, &closure, text_copy(arena, name));
        }
    }
    strings_sort(&closure);
    return closure;
}

Text support_text(Arena *arena, const char *name, const Settings *settings) {
    const struct {
        const char *start;
        unsigned value;
        const char *end;
    } definitions[] = {
        {"#define CU2HIP_PORTED_ARCH ", settings->cuda_arch, ""},
        {"#define CU2HIP_PORTED_MAJOR ", settings->cuda_version.major, ""},
        {"#define CU2HIP_PORTED_MINOR ", settings->cuda_version.minor, ""},
        {"set(CU2HIP_CUDA_VERSION_MAJOR ", settings->cuda_version.major, ")"},
        {"set(CU2HIP_CUDA_VERSION_MINOR ", settings->cuda_version.minor, ")"},
    };
    Buffer text = {.arena = arena};
    for (Text rest = stored_text(name), line; text_next_line(&rest, &line);) {
        for (size_t i = 0; i < COUNT_OF(definitions); i++)
            if (text_starts_with(line, definitions[i].start))
                line = text_of(
                    string_format(arena, "%s%u%s", definitions[i].start, definitions[i].value, definitions[i].end));
        buffer_add(&text, line);
        buffer_add_character(&text, '\n');
    }
    return buffer_text(&text);
}
