/* Finds a built-in file by name. */
#include "base/embedded.h"

const EmbeddedFile *embedded_find(const char *prefix, Text name, const char *suffix) {
    size_t start = strlen(prefix);
    for (size_t i = 0; i < embedded_file_count; i++) {
        Text path = text_of(embedded_files[i].path);
        if (path.size == start + name.size + strlen(suffix) && text_starts_with(path, prefix) &&
            text_ends_with(path, suffix) && text_equal(text_slice(path, start, start + name.size), name))
            return &embedded_files[i];
    }
    return NULL;
}
