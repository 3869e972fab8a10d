/* PTX literals and constant expressions -> C++. Both have the same operators, but PTX computes in 64 bits. */
#include "base/buffer.h"
#include "ptx/translator.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"

static bool is_made_of(Arena *arena, Text text, const char *characters) {
    return text.size && strspn(text_copy(arena, text), characters) == text.size;
}

static bool has_prefix(Text text, const char *prefix) {
    return text.size > 2 && text_is_ignoring_case(text_slice(text, 0, 2), prefix);
}

/* `suffix` widens a literal that is part of an expression. */
static const char *integer_literal(Arena *arena, Text text, const char *suffix) {
    bool is_unsigned = text_ends_with(text, "U") || text_ends_with(text, "u");
    Text digits = text_slice(text, 0, text.size - is_unsigned);
    int base = has_prefix(digits, "0x") ? 16 : has_prefix(digits, "0b") ? 2 : text_starts_with(digits, "0") ? 8 : 10;
    if (base == 16 || base == 2)
        digits = text_from(digits, 2);
    if (!is_made_of(arena, digits, HEX_DIGITS))
        return NULL;
    char *end;
    unsigned long long value = strtoull(text_copy(arena, digits), &end, base);
    if (*end)
        return NULL;
    const char *sign = is_unsigned || value >> 63 ? "U" : "";
    return base == 10 || base == 8 ? string_format(arena, "%llu%s%s", value, sign, suffix)
                                   : string_format(arena, "0x%llx%s%s", value, sign, suffix);
}

/* 0f3F800000 and 0d3FF0000000000000 give a number's bits. */
static const char *float_literal(Arena *arena, Text text) {
    bool is_single = has_prefix(text, "0f") && text.size == 10;
    if ((is_single || (has_prefix(text, "0d") && text.size == 18)) && is_made_of(arena, text_from(text, 2), HEX_DIGITS))
        return string_format(arena, "cu2hip_ptx_as<%s>(0x%.*s%s)", is_single ? "float" : "double",
                             TEXT_ARGUMENTS(text_from(text, 2)), is_single ? "U" : "ULL");
    if (!is_made_of(arena, text, "0123456789.eE+-") || is_made_of(arena, text, "0123456789"))
        return NULL;
    char *copy = text_copy(arena, text), *end;
    (void)strtod(copy, &end);
    return *end ? NULL : copy;
}

typedef struct {
    Buffer code;
    bool wants_value;
    bool is_float;
    size_t depth, open_conditions;
} Expression;

static const char *value_code(PtxTranslator *translator, PtxToken token, bool is_alone, Expression *expression) {
    Arena *arena = translator->arena;
    if (token.kind == PTX_NUMBER) {
        const char *real = float_literal(arena, token.text);
        expression->is_float |= real != NULL;
        return real ? real : integer_literal(arena, token.text, is_alone ? "" : "LL");
    }
    Text selector;
    size_t index = ptx_argument_index(translator, token, &selector);
    if (index == NOT_FOUND || selector.size || !translator->request->arguments.items[index].is_constant)
        return NULL;
    return string_format(arena, is_alone ? "%s" : "int64_t(%s)", ptx_argument_mark(arena, index));
}

static bool add_token(PtxTranslator *translator, PtxToken token, bool is_alone, Expression *expression) {
    Text text = token.text;
    if (expression->wants_value && text_is_one_of(text, "( - + ~ !")) {
        bool doubles_sign = text_is_one_of(text, "- +") &&
                            text_ends_with(buffer_text(&expression->code), text_copy(translator->arena, text));
        expression->depth += text_is(text, "(");
        buffer_format(&expression->code, "%s%.*s", doubles_sign ? " " : "", TEXT_ARGUMENTS(text));
    } else if (expression->wants_value) {
        const char *value = value_code(translator, token, is_alone, expression);
        if (!value)
            return false;
        buffer_add_string(&expression->code, value);
        expression->wants_value = false;
    } else if (text_is(text, ")") && expression->depth) {
        expression->depth--;
        buffer_add(&expression->code, text);
    } else if (text_is_one_of(text, "+ - * / % << >> & | ^ && || < > <= >= == != ?") ||
               (text_is(text, ":") && expression->open_conditions)) {
        expression->open_conditions += text_is(text, "?");
        expression->open_conditions -= text_is(text, ":");
        buffer_format(&expression->code, " %.*s ", TEXT_ARGUMENTS(text));
        expression->wants_value = true;
    } else {
        return false;
    }
    return true;
}

const char *ptx_constant(PtxTranslator *translator, PtxTokens tokens, PtxType type) {
    Arena *arena = translator->arena;
    Expression expression = {.code = {.arena = arena}, .wants_value = true};
    for (size_t i = 0; i < tokens.count; i++)
        if (!add_token(translator, tokens.items[i], tokens.count == 1, &expression))
            return NULL;
    if (expression.wants_value || expression.depth || expression.open_conditions)
        return NULL;
    const char *code = buffer_string(&expression.code);
    if (type.is_float || (!expression.is_float && !text_starts_with(text_of(type.spelling), "cu2hip_")))
        return string_format(arena, "%s(%s)", type.spelling, code);
    const char *bits = !expression.is_float ? "int64_t" : type.bytes == 8 ? "double" : "float";
    return string_format(arena, "cu2hip_ptx_as<%s>(%s(%s))", type.spelling, bits, code);
}
