/* Precedence climbing over tokens. */
#include "front/constant.h"

#include "front/shape.h"

enum { DEPTH_LIMIT = 100 };

typedef struct {
    const Token *token, *last;
    ConstantLookup *lookup;
    void *context;
    int depth;
    bool failed;
} Parser;

static Constant parse_conditional(Parser *parser);

static bool at_end(const Parser *parser) {
    return parser->failed || parser->token->kind == TOKEN_END || parser->token > parser->last;
}

static bool accept(Parser *parser, const char *text) {
    if (at_end(parser) || !token_is(parser->token, text))
        return false;
    parser->token = parser->token->next;
    return true;
}

static Constant parse_number(Text text) {
    char digits[72];
    size_t size = 0;
    for (size_t i = 0; i < text.size && size + 1 < sizeof digits; i++)
        if (text.data[i] != '\'')
            digits[size++] = text.data[i];
    digits[size] = '\0';
    bool binary = digits[0] == '0' && (digits[1] == 'b' || digits[1] == 'B');
    char *end;
    unsigned long long number = strtoull(binary ? digits + 2 : digits, &end, binary ? 2 : 0);
    return end[strspn(end, "uUlL")] || number > INT64_MAX ? CONSTANT_UNKNOWN : constant_of((int64_t)number);
}

static Constant parse_word(Parser *parser) {
    const Token *word = parser->token;
    parser->token = word->next;
    if (token_is_one_of(word, "true false"))
        return constant_of(token_is(word, "true"));
    if (token_is(word, "defined")) {
        const Token *name = token_is(word->next, "(") ? word->next->next : word->next;
        parser->token = token_after(word->next);
        return parser->lookup(parser->context, name, true);
    }
    if (token_is(word->next, "("))
        parser->token = token_after(word->next);
    return parser->lookup(parser->context, word, false);
}

static Constant parse_operand(Parser *parser) {
    const Token *token = parser->token;
    Constant value = CONSTANT_UNKNOWN;
    if (at_end(parser) || ++parser->depth > DEPTH_LIMIT) {
        parser->failed = true;
        return value;
    }
    if (token->kind == TOKEN_WORD) {
        value = parse_word(parser);
    } else if (token->kind == TOKEN_NUMBER) {
        parser->token = token->next;
        value = parse_number(token->text);
    } else if (token_is(token, "(") && token->partner && token_is_builtin_type(token->partner->previous)) {
        parser->token = token_after(token);
        value = parse_operand(parser);
    } else if (accept(parser, "(")) {
        value = parse_conditional(parser);
        parser->failed |= !accept(parser, ")");
    } else if (token_is_one_of(token, "! - + ~")) {
        parser->token = token->next;
        value = parse_operand(parser);
        char sign = token->text.data[0];
        value.number = sign == '!'   ? !value.number
                       : sign == '-' ? (int64_t)(0 - (uint64_t)value.number)
                       : sign == '~' ? ~value.number
                                     : value.number;
    } else {
        parser->failed = true;
    }
    parser->depth--;
    return value;
}

static int precedence(const Token *token) {
    static const char *const levels[] = {"||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        if (token_is_one_of(token, levels[i]))
            return (int)i + 1;
    return 0;
}

static Constant compute(const Token *sign, int64_t left, int64_t right) {
    if (token_is_one_of(sign, "== != < > <= >="))
        return constant_of(token_is_one_of(sign, left < right ? "!= < <=" : left > right ? "!= > >=" : "== <= >="));
    if (token_is_one_of(sign, "<< >>") ? right < 0 || right > 62 : token_is_one_of(sign, "/ %") && right <= 0)
        return CONSTANT_UNKNOWN;
    switch (sign->text.data[0]) {
    case '+':
        return constant_of((int64_t)((uint64_t)left + (uint64_t)right));
    case '-':
        return constant_of((int64_t)((uint64_t)left - (uint64_t)right));
    case '*':
        return constant_of((int64_t)((uint64_t)left * (uint64_t)right));
    case '/':
        return constant_of(left / right);
    case '%':
        return constant_of(left % right);
    case '<':
        return constant_of((int64_t)((uint64_t)left << right));
    case '>':
        return constant_of(left >> right);
    case '&':
        return constant_of(left & right);
    case '|':
        return constant_of(left | right);
    default:
        return constant_of(left ^ right);
    }
}

static Constant combine(const Token *sign, Constant left, Constant right) {
    bool both = left.known && right.known;
    if (token_is(sign, "&&"))
        return constant_is_false(left) || constant_is_false(right) ? constant_of(0) : (Constant){both, 1};
    if (token_is(sign, "||"))
        return constant_is_true(left) || constant_is_true(right) ? constant_of(1) : (Constant){both, 0};
    return both ? compute(sign, left.number, right.number) : CONSTANT_UNKNOWN;
}

static Constant parse_binary(Parser *parser, int lowest) {
    Constant left = parse_operand(parser);
    for (int level; !at_end(parser) && (level = precedence(parser->token)) >= lowest;) {
        const Token *sign = parser->token;
        parser->token = sign->next;
        left = combine(sign, left, parse_binary(parser, level + 1));
    }
    return left;
}

static Constant parse_conditional(Parser *parser) {
    Constant condition = parse_binary(parser, 1);
    if (!accept(parser, "?"))
        return condition;
    parser->depth++;
    Constant chosen = parse_conditional(parser);
    parser->failed |= !accept(parser, ":");
    Constant other = parse_conditional(parser);
    parser->depth--;
    return !condition.known ? CONSTANT_UNKNOWN : condition.number ? chosen : other;
}

Constant constant_evaluate(Span expression, ConstantLookup *lookup, void *context) {
    if (!expression.first)
        return CONSTANT_UNKNOWN;
    Parser parser = {expression.first, expression.last, lookup, context, 0, false};
    Constant value = parse_conditional(&parser);
    return parser.failed || !at_end(&parser) ? CONSTANT_UNKNOWN : value;
}
