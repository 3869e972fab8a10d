/* Two texts -> the first and its differences, compressed, so that one page can hold thousands of files. */
#include "report/comparison.h"

#include "base/encoding.h"
#include "base/lines.h"
#include "report/json_value.h"

#include <git2.h>
#include <zlib.h>

typedef struct {
    Lines hip;
    json_t *hunks;
} Collector;

/* libgit2 and the page know only LF, while findings count CR as a line end too. */
static Text with_plain_lines(Arena *arena, Text text) {
    Buffer plain = {.arena = arena};
    for (Text rest = text_of(text_as_utf8(arena, text)), line; text_next_line(&rest, &line);) {
        buffer_add(&plain, line);
        buffer_add_character(&plain, '\n');
    }
    return buffer_text(&plain);
}

static int collect_hunk(const git_diff_delta *delta, const git_diff_hunk *hunk, void *context) {
    (void)delta;
    Collector *collector = context;
    json_t *lines = json_array();
    for (int i = 0; i < hunk->new_lines; i++) {
        Text line = lines_text(&collector->hip, (size_t)hunk->new_start + (size_t)i);
        json_array_append_new(lines, json_stringn(line.data, line.size));
    }
    int first = hunk->old_lines ? hunk->old_start - 1 : hunk->old_start;
    return json_array_append_new(collector->hunks, json_pack("[iio]", first, hunk->old_lines, lines));
}

static json_t *hunks_between(Arena *arena, Text cuda, Text hip) {
    Collector collector = {lines_of(arena, hip), json_array()};
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.flags = GIT_DIFF_FORCE_TEXT;
    options.context_lines = 0;
    if (git_diff_buffers(cuda.data, cuda.size, NULL, hip.data, hip.size, NULL, &options, NULL, NULL, collect_hunk, NULL,
                         &collector))
        bug("two texts could not be compared");
    return collector.hunks;
}

static void add_base64(Buffer *output, const unsigned char *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t taken = size - at < 3 ? size - at : 3;
        unsigned long group = 0;
        for (size_t i = 0; i < taken; i++)
            group |= (unsigned long)bytes[at + i] << (16 - 8 * i);
        char quartet[] = "====";
        for (size_t i = 0; i <= taken; i++)
            quartet[i] = digits[group >> (18 - 6 * i) & 63];
        buffer_add(output, (Text){quartet, 4});
    }
}

void comparison_pack(Buffer *output, Arena *scratch, Text cuda, Text hip) {
    cuda = with_plain_lines(scratch, cuda);
    json_t *hunks = hunks_between(scratch, cuda, with_plain_lines(scratch, hip));
    Buffer json = {.arena = scratch};
    json_move_to_buffer(&json, json_pack("{ss so}", "cuda", cuda.data, "hunks", hunks), JSON_COMPACT);
    uLongf size = compressBound(json.size);
    unsigned char *packed = arena_allocate(scratch, size, 1);
    if (compress(packed, &size, (const unsigned char *)json.data, json.size) != Z_OK)
        bug("a text could not be compressed");
    add_base64(output, packed, size);
}
