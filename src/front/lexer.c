/* libclang only tokenises a file that it has parsed. To skip that work, the text is handed over as the inside of a
 * raw string literal, which the parser sees as one token, and tokenised from within. */
#include "front/lexer.h"

#include "base/buffer.h"
#include "base/lines.h"
#include "front/library.h"

#define OPENING "R\"cu2hip_unparsed(\n"
#define FILE_NAME "unit.cpp"

/* The size of the backslash and line end at `at`, or 0. */
static size_t splice_size(Text text, size_t at) {
    if (at >= text.size || text.data[at] != '\\')
        return 0;
    size_t end = at + 1;
    while (end < text.size && (text.data[end] == ' ' || text.data[end] == '\t'))
        end++;
    return end < text.size && (text.data[end] == '\n' || text.data[end] == '\r') ? line_after(text, end) - at : 0;
}

/* The offset after the first line end in begin..end that is not spliced, or NOT_FOUND. */
static size_t line_break_in(Text source, size_t begin, size_t end) {
    for (size_t at = begin; at < end;) {
        if (source.data[at] == '\n' || source.data[at] == '\r')
            return line_after(source, at);
        size_t splice = splice_size(source, at);
        at += splice ? splice : 1;
    }
    return NOT_FOUND;
}

static Text without_splices(Arena *arena, Text text) {
    if (!memchr(text.data, '\\', text.size) ||
        (!memchr(text.data, '\n', text.size) && !memchr(text.data, '\r', text.size)))
        return text;
    Buffer joined = {.arena = arena};
    for (size_t at = 0; at < text.size;) {
        size_t splice = splice_size(text, at);
        if (!splice)
            buffer_add_character(&joined, text.data[at]);
        at += splice ? splice : 1;
    }
    return buffer_text(&joined);
}

static TokenKind kind_of(CXTokenKind kind, Text text) {
    if (kind == CXToken_Identifier || kind == CXToken_Keyword)
        return TOKEN_WORD;
    if (kind != CXToken_Literal)
        return TOKEN_PUNCTUATOR;
    if (is_digit(text.data[0]) || text.data[0] == '.')
        return TOKEN_NUMBER;
    size_t quote = 0;
    while (quote + 1 < text.size && is_word_character(text.data[quote]))
        quote++;
    return text.data[quote] == '\'' ? TOKEN_CHARACTER : TOKEN_STRING;
}

static size_t offset_of(CXSourceLocation location) {
    unsigned offset;
    clang_getSpellingLocation(location, NULL, NULL, NULL, &offset);
    return offset - strlen(OPENING);
}

/* `#define NAME <a.h>` can be nothing else, and `#define NAME "a.h"` is one if `#include NAME` follows soon. */
static bool defines_header_name(Text source, const Token *token) {
    enum { REACH = 4096 };
    const Token *name = token - 1;
    Text body = text_slice(source, token->begin, line_end(source, token->begin));
    if (body.size < 2 || (!text_contains(body, ".h") && !text_contains(body, ".cuh")))
        return false;
    if (body.data[0] != '"')
        return is_word_character(body.data[1]);
    char line[128];
    snprintf(line, sizeof line, "include %.*s", TEXT_ARGUMENTS(name->text));
    size_t end = source.size - token->begin > REACH ? token->begin + REACH : source.size;
    return text_contains(text_slice(source, token->begin, end), line);
}

/* A header's name is not a token to libclang, so it is read from the text. */
static void read_header_name(Text source, const TokenList *list, Token *token) {
    const Token *previous = token - 1;
    bool wanted = token_is_one_of(previous, "include include_next import") && token_is(previous - 1, "#");
    if (list->count >= 3 && token_is(previous, "("))
        wanted = token_is_one_of(previous - 1, "__has_include __has_include_next");
    char opening = token->text.data[0];
    if (opening != '<' && opening != '"')
        return;
    if (!wanted && !(token_is(previous - 1, "define") && defines_header_name(source, token)))
        return;
    const char *start = source.data + token->begin;
    const char *close =
        memchr(start + 1, opening == '<' ? '>' : '"', line_end(source, token->begin) - token->begin - 1);
    if (!close)
        return;
    token->kind = TOKEN_HEADER_NAME;
    token->text = (Text){start, (size_t)(close + 1 - start)};
    token->end = token->begin + (uint32_t)token->text.size;
}

#define STRING_THEN_RESERVED "\"__"

static size_t count_possible_splits(Text source) {
    size_t count = 0;
    for (size_t at = 0; (at = text_find(source, at, STRING_THEN_RESERVED)) != NOT_FOUND; at++)
        count++;
    return count;
}

/* In extern "C"__global__, clang sees one literal with a suffix, and nvcc a string and a macro. */
static void split_reserved_suffix(TokenList *list, Token *string) {
    if (string->kind != TOKEN_STRING || string->text.size != string->end - string->begin)
        return;
    size_t size = string->text.size;
    while (size && is_word_character(string->text.data[size - 1]))
        size--;
    if (!size || !text_starts_with(text_from(string->text, size - 1), STRING_THEN_RESERVED))
        return;
    Token *word = &list->tokens[list->count++];
    *word = *string;
    word->kind = TOKEN_WORD;
    word->text = text_from(string->text, size);
    word->begin = string->end = string->begin + (uint32_t)size;
    string->text.size = size;
}

static void collect(Arena *arena, Text source, CXTranslationUnit unit, const CXToken *raw, unsigned raw_count,
                    TokenList *list) {
    list->tokens = ARENA_ARRAY(arena, Token, raw_count + count_possible_splits(source));
    size_t covered = 0;
    bool starts_line = true;
    uint32_t directive = 0;
    for (unsigned i = 0; i < raw_count; i++) {
        CXSourceRange extent = clang_getTokenExtent(unit, raw[i]);
        size_t begin = offset_of(clang_getRangeStart(extent));
        size_t end = offset_of(clang_getRangeEnd(extent));
        if (begin < covered || end > source.size)
            continue;
        size_t next_line = line_break_in(source, covered, begin);
        if (next_line != NOT_FOUND) {
            if (directive)
                ARRAY_LAST(&list->directive_ends) = next_line;
            starts_line = true;
            directive = 0;
        }
        covered = end;
        while (begin < end && splice_size(source, begin))
            begin += splice_size(source, begin);
        Text text = without_splices(arena, text_slice(source, begin, end));
        CXTokenKind kind = clang_getTokenKind(raw[i]);
        if (kind == CXToken_Comment || !text.size)
            continue;
        if (starts_line && text_is(text, "#")) {
            ARRAY_PUSH(arena, &list->directive_ends, source.size);
            directive = (uint32_t)list->directive_ends.count;
        }
        starts_line = false;
        Token *token = &list->tokens[list->count++];
        *token = (Token){.text = text,
                         .begin = (uint32_t)begin,
                         .end = (uint32_t)end,
                         .kind = kind_of(kind, text),
                         .directive = directive};
        if (directive && list->count >= 3)
            read_header_name(source, list, token);
        covered = token->end;
        split_reserved_suffix(list, token);
    }
    size_t last_line = line_break_in(source, covered, source.size);
    if (directive && last_line != NOT_FOUND)
        ARRAY_LAST(&list->directive_ends) = last_line;
}

bool lexer_run(Arena *arena, Text source, TokenList *list, Error *error) {
    /* Tokens do not depend on the target, and this one has the fewest built-in functions to set up. */
    static const char *const flags[] = {"-xc++",        "-std=c++20", "--target=msp430", "-nostdinc", "-undef",
                                        "-fno-builtin", "-w"};
    Buffer wrapped = {.arena = arena};
    buffer_add_string(&wrapped, OPENING);
    buffer_add(&wrapped, source);
    struct CXUnsavedFile file = {FILE_NAME, wrapped.data, wrapped.size};
    CXTranslationUnit unit = clang_parseTranslationUnit(libclang_index(), FILE_NAME, flags, COUNT_OF(flags), &file, 1,
                                                        CXTranslationUnit_SingleFileParse);
    if (!unit)
        return error_set(error, "libclang could not read it");
    CXFile handle = clang_getFile(unit, FILE_NAME);
    CXSourceRange range = clang_getRange(clang_getLocationForOffset(unit, handle, (unsigned)strlen(OPENING)),
                                         clang_getLocationForOffset(unit, handle, (unsigned)wrapped.size));
    CXToken *raw;
    unsigned raw_count;
    clang_tokenize(unit, range, &raw, &raw_count);
    *list = (TokenList){0};
    collect(arena, source, unit, raw, raw_count, list);
    clang_disposeTokens(unit, raw, raw_count);
    clang_disposeTranslationUnit(unit);
    return true;
}
