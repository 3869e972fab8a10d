/* Tells `f(a < b, c > d)`, with two arguments, from `f(g<b, c>(d))`, with one, by what follows the ">". */
#include "rewrite/arguments.h"

#include "front/shape.h"

static const Token *step(const Token *token, const Token *close) {
    const Token *end = token->previous->kind == TOKEN_WORD ? template_close(token) : NULL;
    if (end && end < close && (end->next == close || token_is_one_of(end->next, ", ( :: : { * &")))
        return end->next;
    return token_after(token);
}

Arguments arguments_between(Arena *arena, const Token *open, const Token *close) {
    Arguments arguments = {0};
    if (open->next == close)
        return arguments;
    const Token *first = open->next;
    for (const Token *token = first; token->kind != TOKEN_END && token <= close; token = step(token, close)) {
        if (token != close && !token_is(token, ","))
            continue;
        ARRAY_PUSH(arena, &arguments, first == token ? (Span){0} : (Span){first, token->previous});
        first = token->next;
    }
    return arguments;
}

bool arguments_read(Arena *arena, const Token *open, Arguments *arguments) {
    if (!open->partner || open->partner < open)
        return false;
    for (const Token *token = open; token < open->partner; token++)
        if (token->directive != open->directive)
            return false;
    *arguments = arguments_between(arena, open, open->partner);
    return true;
}

bool argument_has_bare_comma(Span argument) {
    for (const Token *token = argument.first; token && token->kind != TOKEN_END && token <= argument.last;
         token = token_is(token, "(") ? token_after(token) : token->next)
        if (token_is(token, ","))
            return true;
    return false;
}

const Token *call_open(const Token *name) {
    const Token *close = template_close(name->next);
    const Token *open = close ? close->next : name->next;
    return token_is(open, "(") ? open : NULL;
}
