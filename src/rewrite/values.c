#include "rewrite/values.h"

#include "front/shape.h"

#include <stdlib.h>

/* Bounds the work, since definitions may be circular or use each other many times. */
enum { LOOKUP_LIMIT = 64 };

typedef struct {
    Unit *unit;
    int lookups;
} Evaluation;

static bool is_constant(const Declaration *variable) {
    for (const Token *token = variable->type.first; token && token < variable->name && token->kind != TOKEN_END;
         token = token->next)
        if (token_is_one_of(token, "const constexpr"))
            return true;
    return false;
}

static Span definition_of(const Unit *unit, const Declaration *declared) {
    const Token *next = declared->name->next;
    if (declared->kind == DECLARES_MACRO && next->kind != TOKEN_END)
        return (Span){next, syntax_directive_of(&unit->syntax, declared->name)->last};
    if (declared->kind == DECLARES_VARIABLE && token_is(next, "=") && is_constant(declared))
        return (Span){next->next, expression_end(next->next)};
    return (Span){0};
}

static Constant look_up(void *context, const Token *word, bool presence) {
    Evaluation *evaluation = context;
    Unit *unit = evaluation->unit;
    if (presence || token_is(word->next, "(") || ++evaluation->lookups > LOOKUP_LIMIT)
        return CONSTANT_UNKNOWN;
    const Declaration *declared = declarations_find(&unit->declarations, word);
    if (declared) {
        Span definition = definition_of(unit, declared);
        return definition.first ? constant_evaluate(definition, look_up, context) : CONSTANT_UNKNOWN;
    }
    const char *number = context_included(unit->context, FACT_MACRO, word->text);
    return number && is_digit(*number) ? constant_of(strtoll(number, NULL, 0)) : CONSTANT_UNKNOWN;
}

Constant value_of(Unit *unit, Span expression) {
    Evaluation evaluation = {unit, 0};
    return constant_evaluate(expression, look_up, &evaluation);
}
