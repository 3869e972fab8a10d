/* Finds the ends of templates, operands, statements and functions. */
#include "front/shape.h"

/* How many tokens or bracketed groups a look may pass, so that no input makes a pass quadratic. */
enum { REACH = 256 };

bool token_is_statement_word(const Token *token) {
    return token_is_one_of(token,
                           "return if else while for do switch case default goto break continue throw new delete "
                           "sizeof alignof co_return co_yield co_await and or not xor defined catch try");
}

bool token_is_builtin_type(const Token *token) {
    return token_is_one_of(token, "void bool char short int long float double signed unsigned auto size_t") ||
           (token->kind == TOKEN_WORD && text_ends_with(token->text, "_t"));
}

bool token_is_name(const Token *token) {
    return token->kind == TOKEN_WORD && !token_is_statement_word(token);
}

bool token_is_member(const Token *token) {
    return token_is_one_of(token->previous, ". ->");
}

bool token_names_parameter(const Token *token, Span parameter) {
    return token != parameter.first && token->kind == TOKEN_WORD && !token_is_builtin_type(token) &&
           !token_is_one_of(token->previous, "const ::") && token_is_one_of(token->next, ", ) = [");
}

static bool ends_template_search(const Token *token) {
    return token->kind == TOKEN_END || token_is_one_of(token, "; { } || ? += -= *=");
}

const Token *template_close(const Token *open) {
    if (!token_is(open, "<"))
        return NULL;
    int depth = 0;
    const Token *token = open;
    for (int step = 0; step < REACH && !ends_template_search(token) && !token_is_one_of(token, ") ]"); step++) {
        if (token_is(token, "<") && (token == open || token->previous->kind == TOKEN_WORD))
            depth++;
        else if (token_is_one_of(token, "> >>") && (depth -= (int)token->text.size) <= 0)
            return token;
        token = token_after(token);
    }
    return NULL;
}

const Token *template_open(const Token *close) {
    if (!token_is_one_of(close, "> >>"))
        return NULL;
    int depth = 0;
    const Token *token = close;
    for (int step = 0; step < REACH && !ends_template_search(token) && !token_is_one_of(token, "( ["); step++) {
        if (token_is_one_of(token, "> >>"))
            depth += (int)token->text.size;
        else if (token_is(token, "<") && !--depth)
            return token->previous->kind == TOKEN_WORD ? token : NULL;
        token = token_before(token);
    }
    return NULL;
}

/* Whether the group that `close` ends holds a type, as in `(float *)`, or the condition of a statement. */
static bool ends_cast_or_condition(const Token *close) {
    return token_is(close, ")") &&
           (!close->partner || token_is_one_of(close->previous, "* &") || token_is_builtin_type(close->previous) ||
            token_is_one_of(close->partner->previous, "if while for switch"));
}

/* The head of a function-like macro looks like a call, but nothing can follow from it. */
static bool ends_macro_head(const Token *token) {
    const Token *name = token_is(token, ")") ? token_before(token) : token;
    return token->directive && token_is(name->previous, "define");
}

const Token *operand_start(const Token *last) {
    const Token *first = last;
    for (int step = 0; step < REACH; step++) {
        if (first->partner && first->partner < first)
            first = first->partner;
        const Token *before = first->previous;
        const Token *open;
        if (ends_macro_head(before))
            break;
        if (token_is_one_of(first, "( [")) {
            if (token_is_name(before) || (token_is_one_of(before, ") ]") && !ends_cast_or_condition(before)))
                first = before;
            else if (token_is(first, "(") && (open = template_open(before)))
                first = open->previous;
            else
                break;
        } else if (!token_is_one_of(before, ". -> :: ##")) {
            break;
        } else if (token_is_name(before->previous) ||
                   (!token_is(before, "::") && token_is_one_of(before->previous, ") ]"))) {
            first = before->previous;
        } else {
            open = template_open(before->previous);
            if (!open)
                return token_is(before, "::") ? before : first;
            first = open->previous;
        }
    }
    return first;
}

const Token *operand_end(const Token *first) {
    const Token *last = first->partner && first->partner > first ? first->partner : first;
    for (int step = 0; step < REACH; step++) {
        if (token_is_one_of(last->next, "( [") && last->next->partner)
            last = last->next->partner;
        else if (token_is_one_of(last->next, ". -> ::") && last->next->next->kind == TOKEN_WORD)
            last = last->next->next;
        else
            break;
    }
    return last;
}

bool bracket_is_cast(const Token *open) {
    if (!token_is(open, "(") || !open->partner || open->next->kind != TOKEN_WORD ||
        (open->previous->kind == TOKEN_WORD && !token_is_one_of(open->previous, "return else case")) ||
        token_is(open->previous, "]"))
        return false;
    const Token *next = open->partner->next;
    return next->kind == TOKEN_WORD || next->kind == TOKEN_NUMBER || token_is_one_of(next, "( { ~") ||
           (token_is_one_of(next, "* & - +") && ends_cast_or_condition(open->partner));
}

const Token *unary_end(const Token *first) {
    for (int step = 0; step < REACH && (token_is_one_of(first, "* & - + ~ !") || bracket_is_cast(first)); step++)
        first = token_after(first);
    const Token *close = text_ends_with(first->text, "_cast") ? template_close(first->next) : NULL;
    return operand_end(close ? close : first);
}

const Token *expression_end(const Token *first) {
    const Token *last = first->previous;
    for (const Token *token = first; token->kind != TOKEN_END && !token_is_one_of(token, ", ; ) ] }");
         token = last->next)
        last = token->partner ? token->partner : token;
    return last;
}

Span expression_after(const Token *token) {
    return (Span){token->next, expression_end(token->next)};
}

const Token *statement_start(const Token *token) {
    const Token *first = token;
    for (int step = 0; step < REACH; step++) {
        const Token *before = first->previous;
        bool ends_initializer = token_is(before, "}") && token_is(first, ",") && before->partner;
        if (before->kind == TOKEN_END || (token_is_one_of(before, "; { } ( [") && !ends_initializer) ||
            ends_macro_head(before) ||
            (token_is(before, ":") && token_is_one_of(before->previous, "public private protected")))
            break;
        first = before->partner ? before->partner : before;
    }
    return first;
}

const Token *declaration_start(const Token *token) {
    const Token *first = statement_start(token);
    while (first->kind == TOKEN_WORD && token_is(first->next, "(") && first->next->partner &&
           first->next->partner < token && token_after(first->next)->kind == TOKEN_WORD &&
           !text_starts_with(first->text, "__") && !token_is_one_of(first, "decltype alignas"))
        first = token_after(first->next);
    return first;
}

BraceKind brace_kind(const Token *open, const Token **name) {
    BraceKind kind = BRACE_BLOCK;
    const Token *found = NULL;
    if (open->previous->kind == TOKEN_STRING && token_is(open->previous->previous, "extern"))
        kind = BRACE_NAMESPACE;
    bool in_bases = false;
    for (const Token *token = statement_start(open); token < open && token->kind != TOKEN_END;
         token = token_after(token)) {
        const Token *close = template_close(token);
        if (close) {
            token = close;
        } else if (token_is_one_of(token, "namespace enum struct class union")) {
            if (kind != BRACE_ENUM)
                kind = token_is(token, "namespace") ? BRACE_NAMESPACE
                       : token_is(token, "enum")    ? BRACE_ENUM
                                                    : BRACE_CLASS;
        } else if (token_is(token, "=") || (token_is(token, "(") && token->previous == found && !in_bases &&
                                            !text_starts_with(found->text, "__") && !token_is(found, "alignas") &&
                                            function_body(token->partner) == open)) {
            kind = BRACE_BLOCK;
            break;
        } else if (token_is(token, ":")) {
            in_bases = true;
        } else if (token->kind == TOKEN_WORD && !in_bases && !token_is(token, "final")) {
            found = token;
        }
    }
    if (name)
        *name = kind == BRACE_BLOCK ? NULL : found;
    return kind;
}

const Token *function_body(const Token *close) {
    if (!close)
        return NULL;
    const Token *token = close->next;
    if (!token_is_one_of(token, "{ : -> const noexcept override final mutable volatile throw __attribute__"))
        return NULL;
    bool in_initializers = false;
    for (int step = 0; step < REACH && token->kind != TOKEN_END && !token_is_one_of(token, "; = ) ] }"); step++) {
        in_initializers |= token_is(token, ":");
        if (token_is(token, "{") && !(in_initializers && token->previous->kind == TOKEN_WORD))
            return token;
        if (token_is(token, ",") && !in_initializers)
            break;
        token = token_after(token);
    }
    return NULL;
}

const Token *enclosing_function_body(const Token *token) {
    const Token *body = NULL;
    for (const Token *open = token->parent; open; open = open->parent)
        if (token_is(open, "{") && brace_kind(open, NULL) == BRACE_BLOCK)
            body = open;
    return body;
}

bool function_has_word(const Token *body, const char *word) {
    for (const Token *token = statement_start(body); token < body && token->kind != TOKEN_END;
         token = token_after(token))
        if (token_is(token, word))
            return true;
    return false;
}

const Token *enclosing_call(const Token *token) {
    for (const Token *open = token->parent; open && !token_is(open, "{"); open = open->parent)
        if (token_is(open, "(") && token_is_name(open->previous))
            return open->previous;
    return NULL;
}
