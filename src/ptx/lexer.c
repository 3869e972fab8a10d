/* PTX text -> tokens. */
#include "ptx/lexer.h"

#include "base/lines.h"

static char character_at(Text text, size_t at) {
    if (at >= text.size)
        return '\0';
    return text.data[at];
}

static size_t skip_blanks(Text text, size_t at) {
    while (at < text.size) {
        Text rest = text_from(text, at);
        if (text_starts_with(rest, "//")) {
            at = line_end(text, at);
        } else if (text_starts_with(rest, "/*")) {
            size_t close = text_find(text, at + 2, "*/");
            at = close == NOT_FOUND ? text.size : close + 2;
        } else if (is_space(text.data[at])) {
            at++;
        } else {
            break;
        }
    }
    return at;
}

static bool is_name_character(char c) {
    return is_word_character(c) || c == '$' || c == '.';
}

/* "%=" is the number that makes a label unique to its statement. */
static size_t name_end(Text text, size_t at) {
    for (;;) {
        Text rest = text_from(text, at);
        if (text_starts_with(rest, "::") || text_starts_with(rest, "%="))
            at += 2;
        else if (is_name_character(character_at(text, at)))
            at++;
        else
            return at;
    }
}

static size_t number_end(Text text, size_t begin) {
    size_t at = begin;
    while (is_digit(character_at(text, at)) || character_at(text, at) == '.')
        at++;
    char exponent = character_at(text, at), sign = character_at(text, at + 1);
    if ((exponent == 'e' || exponent == 'E') && (sign == '+' || sign == '-'))
        at += 2;
    while (is_word_character(character_at(text, at)))
        at++;
    return at;
}

static size_t symbol_end(Text text, size_t at) {
    if (text.data[at] == '"') {
        size_t close = text_find(text, at + 1, "\"");
        return close == NOT_FOUND ? text.size : close + 1;
    }
    bool doubled = at + 2 <= text.size && text_is_one_of(text_slice(text, at, at + 2), "<< >> <= >= == != && ||");
    return at + 1 + doubled;
}

static PtxToken read_token(Text text, size_t at) {
    char first = text.data[at], second = character_at(text, at + 1);
    if (first == '%' && is_digit(second))
        return (PtxToken){PTX_ARGUMENT, text_slice(text, at, name_end(text, at + 1))};
    if (first == '%' && second && strchr("%{}|", second)) {
        first = second;
        second = character_at(text, ++at + 1);
    }
    if (is_digit(first) || (first == '.' && is_digit(second)))
        return (PtxToken){PTX_NUMBER, text_slice(text, at, number_end(text, at))};
    if (is_name_character(first) || (first == '%' && is_name_character(second) && !is_digit(second)))
        return (PtxToken){PTX_NAME, text_slice(text, at, name_end(text, at + 1))};
    return (PtxToken){PTX_SYMBOL, text_slice(text, at, symbol_end(text, at))};
}

PtxTokens ptx_lex(Arena *arena, Text text) {
    ARRAY(PtxToken) tokens = {0};
    for (size_t at = skip_blanks(text, 0); at < text.size;) {
        PtxToken token = read_token(text, at);
        ARRAY_PUSH(arena, &tokens, token);
        at = skip_blanks(text, (size_t)(token.text.data - text.data) + token.text.size);
    }
    return (PtxTokens){tokens.items, tokens.count};
}

Text ptx_tokens_text(PtxTokens tokens) {
    if (!tokens.count)
        return text_of("");
    Text first = tokens.items[0].text, last = tokens.items[tokens.count - 1].text;
    return (Text){first.data, (size_t)(last.data - first.data) + last.size};
}

PtxTokenLists ptx_tokens_split(Arena *arena, PtxTokens tokens, const char *separator) {
    PtxTokenLists parts = {0};
    size_t begin = 0, depth = 0;
    for (size_t i = 0; i < tokens.count; i++) {
        Text text = tokens.items[i].text;
        if (text_is_one_of(text, "( [ {")) {
            depth++;
        } else if (depth && text_is_one_of(text, ") ] }")) {
            depth--;
        } else if (!depth && text_is(text, separator)) {
            ARRAY_PUSH(arena, &parts, ptx_tokens_slice(tokens, begin, i));
            begin = i + 1;
        }
    }
    if (tokens.count)
        ARRAY_PUSH(arena, &parts, ptx_tokens_slice(tokens, begin, tokens.count));
    return parts;
}
