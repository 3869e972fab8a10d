/* Source text -> where its comments are. Build files have no tokens to ask, so this reads the bytes. */
#include "report/comments.h"

#include "base/lines.h"

enum { RAW_DELIMITER_LIMIT = 16 };

static size_t after_closer(Text source, size_t from, const char *closer) {
    size_t found = text_find(source, from, closer);
    return found == NOT_FOUND ? source.size : found + strlen(closer);
}

/* A quote that its line does not close, as in `#error don't`, is only a character. */
static size_t after_quoted(Text source, size_t open) {
    for (size_t at = open + 1; at < source.size && source.data[at] != '\n' && source.data[at] != '\r'; at++) {
        if (source.data[at] == source.data[open])
            return at + 1;
        if (source.data[at] == '\\')
            at += text_starts_with(text_from(source, at + 1), "\r\n") ? 2 : 1;
    }
    return open + 1;
}

static size_t after_raw_string(Arena *arena, Text source, size_t open) {
    for (size_t at = open + 1; at < source.size && at <= open + 1 + RAW_DELIMITER_LIMIT; at++)
        if (source.data[at] == '(')
            return after_closer(source, at,
                                string_format(arena, ")%.*s\"", TEXT_ARGUMENTS(text_slice(source, open + 1, at))));
    return after_quoted(source, open);
}

/* A name, with the raw string that it may open; or a number, with its digit separators. */
static size_t after_word(Arena *arena, Text source, size_t begin) {
    bool is_number = is_digit(source.data[begin]);
    size_t end = begin;
    while (end < source.size && (is_word_character(source.data[end]) || (is_number && source.data[end] == '\'')))
        end++;
    bool opens_raw = end < source.size && source.data[end] == '"' &&
                     text_is_one_of(text_slice(source, begin, end), "R LR uR UR u8R");
    return opens_raw ? after_raw_string(arena, source, end) : end;
}

/* Where the comment that starts at `at` ends, or `at` if none starts there. */
static size_t after_comment(Text source, size_t at, CommentSyntax syntax) {
    Text rest = text_from(source, at);
    if (syntax == COMMENTS_HASH)
        return rest.data[0] == '#' ? line_end(source, at) : at;
    if (text_starts_with(rest, "/*"))
        return after_closer(source, at + 2, "*/");
    return text_starts_with(rest, "//") ? line_end(source, at) : at;
}

static size_t after_code(Arena *arena, Text source, size_t at, CommentSyntax syntax) {
    Text rest = text_from(source, at);
    if (syntax == COMMENTS_HASH && (text_starts_with(rest, "\"\"\"") || text_starts_with(rest, "'''")))
        return after_closer(source, at + 3, text_copy(arena, text_slice(rest, 0, 3)));
    if (rest.data[0] == '"' || rest.data[0] == '\'')
        return after_quoted(source, at);
    if (syntax == COMMENTS_C && is_word_character(rest.data[0]))
        return after_word(arena, source, at);
    return at + (rest.data[0] == '\\' ? 2 : 1);
}

Comments comments_in(Arena *arena, Text source, CommentSyntax syntax) {
    Comments comments = {0};
    for (size_t at = 0; at < source.size;) {
        size_t end = after_comment(source, at, syntax);
        if (end > at)
            ARRAY_PUSH(arena, &comments, (Comment){at, end});
        at = end > at ? end : after_code(arena, source, at, syntax);
    }
    return comments;
}
