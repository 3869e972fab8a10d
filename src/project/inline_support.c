/* A header is put in wherever it was included, since any one place may be under an #if. Its guard does the rest. */
#include "project/inline_support.h"

#include "base/buffer.h"
#include "base/lines.h"
#include "base/path.h"
#include "rules/support.h"

#define DIRECTIVE "#include \""

typedef struct {
    const Settings *settings;
    Strings headers;
    Strings open; /* Those that are being put in. */
    const char *line_ending;
    Buffer output;
} Inliner;

/* The support header that the line includes, or NULL. Among themselves they name no folder. */
static const char *included_header(const Inliner *inliner, Text line) {
    Arena *arena = inliner->output.arena;
    Text path;
    line = text_trim(line);
    if (!text_starts_with(line, DIRECTIVE))
        return NULL;
    line = text_from(line, strlen(DIRECTIVE));
    if (!text_split(&line, '"', &path))
        return NULL;
    const char *written = text_copy(arena, path);
    const char *folder = inliner->open.count ? "" : path_name(inliner->settings->support_dir);
    bool is_ours = !strcmp(path_name(path_folder(arena, written)), folder) &&
                   strings_contain(&inliner->headers, path_name(written));
    return is_ours ? path_name(written) : NULL;
}

static void add_text(Inliner *inliner, Text text) {
    Arena *arena = inliner->output.arena;
    for (size_t at = 0; at < text.size; at = line_after(text, at)) {
        Text line = text_slice(text, at, line_end(text, at));
        const char *header = included_header(inliner, line);
        if (!header) {
            buffer_add(&inliner->output, line);
            buffer_add(&inliner->output, inliner->open.count ? text_of(inliner->line_ending)
                                                             : text_slice(text, at + line.size, line_after(text, at)));
        } else if (strings_add_once(arena, &inliner->open, header)) {
            add_text(inliner, support_text(arena, header, inliner->settings));
            inliner->open.count--;
        }
    }
}

Text inline_support(Arena *arena, const Settings *settings, Text ported, const Strings *names) {
    Inliner inliner = {.settings = settings,
                       .headers = support_closure(arena, names),
                       .line_ending = line_ending(ported),
                       .output = {.arena = arena}};
    add_text(&inliner, ported);
    return buffer_text(&inliner.output);
}
