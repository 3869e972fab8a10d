/* Patterns -> fnmatch. */
#include "project/globs.h"

#include "base/buffer.h"
#include "base/path.h"

#include <fnmatch.h>

static const char *quoted(Arena *arena, const char *path) {
    Buffer glob = {.arena = arena};
    for (const char *at = path; *at; at++) {
        if (strchr("*?[\\", *at))
            buffer_add_character(&glob, '\\');
        buffer_add_character(&glob, *at);
    }
    return buffer_string(&glob);
}

void globs_add_path(Arena *arena, Strings *globs, const char *path) {
    ARRAY_PUSH(arena, globs, quoted(arena, path));
}

void globs_add(Arena *arena, Strings *globs, const char *base, const char *pattern) {
    const char *normal = path_normalize(arena, pattern);
    if (text_starts_with(text_of(normal), "**/"))
        globs_add(arena, globs, base, normal + strlen("**/"));
    bool is_anchored = strchr(normal, '/') || text_starts_with(text_of(pattern), "./");
    if (is_anchored)
        ARRAY_PUSH(arena, globs, path_normalize(arena, path_join(arena, quoted(arena, base), normal)));
    if (!is_anchored || strchr(normal, '/'))
        ARRAY_PUSH(arena, globs, normal);
}

static bool matches_a_name(Arena *arena, const char *glob, const char *path) {
    for (Text rest = text_of(path), name; text_split(&rest, '/', &name);)
        if (!fnmatch(glob, text_copy(arena, name), 0))
            return true;
    return false;
}

bool globs_match(const Strings *globs, const char *root, const char *path) {
    Arena arena = {0};
    bool found = false;
    for (size_t i = 0; i < globs->count && !found; i++) {
        const char *glob = globs->items[i];
        found = strchr(glob, '/') ? !fnmatch(glob, *glob == '/' ? path_join(&arena, root, path) : path, FNM_LEADING_DIR)
                                  : matches_a_name(&arena, glob, path);
    }
    arena_release(&arena);
    return found;
}
