/* HIP defines operators for vector types, and some atomics, that CUDA leaves to the project. The project's own would
 * clash with them, so it is marked as the better match and goes on being the one that is called.
 *
 *     inline void operator+=(float2 &a, float2 b)  ->  CU2HIP_PREFERRED inline void operator+=(float2 &a, float2 b) */
#include "front/shape.h"
#include "rewrite/arguments.h"
#include "rewrite/passes.h"

static const Token *type_word(Span parameter) {
    const Token *token = parameter.first;
    while (token && token < parameter.last && token_is_one_of(token, "const volatile struct"))
        token = token->next;
    return token;
}

static bool is_vector_parameter(const Unit *unit, Span parameter) {
    const Token *type = type_word(parameter);
    if (!type || !unit_edit(unit, type)->rule || type->text.size < 2)
        return false;
    char size = type->text.data[type->text.size - 1];
    return (size >= '1' && size <= '4' &&
            rules_fact_lists(unit->rules, "vector-elements", text_slice(type->text, 0, type->text.size - 1))) ||
           unit_fact_lists(unit, "types-with-hip-operators", type);
}

/* The "(" of a declaration that HIP has a rival for, given its `operator` or its name; or NULL. */
static const Token *rival_parameters(Unit *unit, const Token *word) {
    bool is_operator = token_is(word, "operator");
    const Token *open = is_operator ? word->next->next : word->next;
    Arguments parameters;
    if (!token_is(open, "(") || (!is_operator && !unit_fact_lists(unit, "hip-defines", word)) ||
        !arguments_read(unit->arena, open, &parameters) || !parameters.count || !parameters.items[0].first)
        return NULL;
    if (is_operator) {
        bool is_free = !word->parent || brace_kind(word->parent, NULL) == BRACE_NAMESPACE;
        bool clashes = parameters.count == 1 || unit_fact_lists(unit, "hip-member-operators", word->next) ||
                       unit_fact_lists(unit, "types-with-hip-operators", type_word(parameters.items[0]));
        return is_free && clashes && is_vector_parameter(unit, parameters.items[0]) ? open : NULL;
    }
    Declaration declaration = declaration_at(&unit->syntax, word);
    return declaration.kind == DECLARES_FUNCTION && !word->parent && !unit_edit(unit, word)->replacement &&
                   unit_fact_lists(unit, "hip-defines-for", type_word(parameters.items[0]))
               ? open
               : NULL;
}

void rewrite_rivals(Unit *unit) {
    if (unit->is_hip || unit->kind == SOURCE_C)
        return;
    FOR_EACH_TOKEN(word, unit) {
        if (word->kind != TOKEN_WORD || word->depth > 8 || !unit_is_code(unit, word) || !rival_parameters(unit, word))
            continue;
        const Token *first = statement_start(word);
        if (first == word || token_is_one_of(first, "template CU2HIP_PREFERRED") || token_is_statement_word(first))
            continue;
        unit_insert_before(unit, first, "CU2HIP_PREFERRED ");
        unit_need(unit, "cu2hip/preferred.h", first);
    }
}
