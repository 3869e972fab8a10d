/* Splits a line such as
 *
 *     call cudaThing "hipThing($1, 0)" args=1 advice="Say \"why\"."   # a comment
 *
 * into words and key=value attributes. */
#include "rules/row.h"

#include "base/buffer.h"

/* The size of "key=" at the start of the text, or 0. */
static size_t key_size(Text text) {
    size_t size = 0;
    while (size < text.size && text.data[size] >= 'a' && text.data[size] <= 'z')
        size++;
    return size && size < text.size && text.data[size] == '=' ? size + 1 : 0;
}

static bool take_quoted(Arena *arena, Text *rest, const char **value, Error *error) {
    Buffer unquoted = {.arena = arena};
    size_t at = 1;
    for (; at < rest->size && rest->data[at] != '"'; at++) {
        if (rest->data[at] == '\\' && at + 1 < rest->size && (rest->data[at + 1] == '"' || rest->data[at + 1] == '\\'))
            at++;
        buffer_add_character(&unquoted, rest->data[at]);
    }
    if (at == rest->size)
        return error_set(error, "a closing quote is missing");
    if (at + 1 < rest->size && !is_space(rest->data[at + 1]))
        return error_set(error, "a space must follow the closing quote");
    *value = buffer_string(&unquoted);
    *rest = text_from(*rest, at + 1);
    return true;
}

static bool take_value(Arena *arena, Text *rest, const char **value, Error *error) {
    if (text_starts_with(*rest, "\""))
        return take_quoted(arena, rest, value, error);
    size_t size = 0;
    while (size < rest->size && !is_space(rest->data[size]))
        size++;
    *value = text_copy(arena, text_slice(*rest, 0, size));
    *rest = text_from(*rest, size);
    return true;
}

bool row_parse(Arena *arena, Text line, Row *row, Error *error) {
    *row = (Row){0};
    for (Text rest = text_trim(line); rest.size && rest.data[0] != '#'; rest = text_trim(rest)) {
        size_t key = key_size(rest);
        Attribute attribute = {key ? text_copy(arena, text_slice(rest, 0, key - 1)) : NULL, NULL};
        rest = text_from(rest, key);
        if (!take_value(arena, &rest, &attribute.value, error))
            return false;
        if (key)
            ARRAY_PUSH(arena, &row->attributes, attribute);
        else if (row->attributes.count)
            return error_set(error, "'%s' follows an attribute; put quotes round a value with spaces", attribute.value);
        else
            ARRAY_PUSH(arena, &row->words, attribute.value);
    }
    return true;
}

Text row_take_word(Text *rest) {
    *rest = text_trim(*rest);
    bool quoted = text_starts_with(*rest, "\"");
    size_t end = quoted;
    while (end < rest->size && (quoted ? rest->data[end] != '"' : !is_space(rest->data[end])))
        end++;
    Text word = text_slice(*rest, quoted, end);
    *rest = text_from(*rest, end < rest->size ? end + 1 : end);
    return word;
}
