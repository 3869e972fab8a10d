/* CUdeviceptr is an integer, and HIP's twin is a void pointer, on which C++ allows no arithmetic.
 *
 *     base + offset   ->  (char *)base + offset
 *     base += size    ->  base = (char *)base + (size)
 *     base % 256      ->  (size_t)base % 256 */
#include "front/shape.h"
#include "rewrite/passes.h"
#include "rewrite/types.h"

static bool is_pointer_type(Unit *unit, const char *type) {
    return type && rules_fact_lists(unit->rules, "device-pointer-types", text_of(type));
}

/* An array of device pointers, or a pointer to one, has arithmetic of its own until it is indexed. */
static bool has_indirection(Unit *unit, const Token *name) {
    const DeclarationList *list = declarations_named(&unit->declarations, name->text);
    const Declaration *declaration = declarations_find(&unit->declarations, name);
    if (token_is_one_of(name->previous, ". ->"))
        declaration = list->count ? &list->items[0] : NULL;
    return declaration &&
           (token_is_one_of(declaration->name->previous, "* >") || token_is(declaration->name->next, "["));
}

static bool ends_operand(const Token *token) {
    return (token->kind == TOKEN_WORD && !token_is_statement_word(token)) || token->kind == TOKEN_NUMBER ||
           token_is_one_of(token, ") ]");
}

static bool is_cast(const Token *close) {
    return token_is(close, ")") && close->partner && !ends_operand(close->partner->previous) &&
           (token_is(close->previous, "*") || token_is_builtin_type(close->previous));
}

/* The device pointer that ends at `last`, if there is one. */
static Span pointer_ending_at(Unit *unit, const Token *last) {
    const Token *first = operand_start(last);
    const Token *before = first->previous;
    if (token_is(first, "(") && first->partner && first->next->next == first->partner && first->partner != last &&
        is_pointer_type(unit, type_named_by(unit, first->next)))
        return (Span){first, last};
    if (token_is(before, ")") && before->partner && before->partner->next == before->previous &&
        is_pointer_type(unit, type_named_by(unit, before->previous)))
        return (Span){before->partner, last};
    if (is_cast(before) || (token_is(before, "&") && !ends_operand(before->previous)) ||
        !is_pointer_type(unit, type_of_operand(unit, last)))
        return (Span){0};
    if (last->kind != TOKEN_WORD || !has_indirection(unit, last))
        return (Span){first, last};
    return token_is(before, "*") && !ends_operand(before->previous) ? (Span){before, last} : (Span){0};
}

static void report_integer_use(Unit *unit, const Token *sign) {
    UNIT_REPORT(unit, "device-pointer-arithmetic", sign,
                "'%.*s' treats a device pointer as an integer, and in HIP it is a void pointer",
                TEXT_ARGUMENTS(sign->text));
}

static void rewrite_update(Unit *unit, Span pointer, const Token *sign) {
    const char *target = unit_rewritten(unit, pointer);
    char direction = sign->text.data[0];
    bool can_repeat = !strchr(target, '(') && !strstr(target, "++") && !strstr(target, "--");
    if (can_repeat && sign->text.data[1] == '=') {
        const Token *last = expression_end(sign->next);
        unit_replace(unit, sign, sign, string_format(unit->arena, "= (char *)%s %c", target, direction));
        if (last > sign->next) {
            unit_insert_before(unit, sign->next, "(");
            unit_insert_after(unit, last, ")");
        }
    } else if (can_repeat && token_is_one_of(sign->next, "; )") &&
               token_is_one_of(pointer.first->previous, "; { } )")) {
        unit_replace(unit, sign, sign, string_format(unit->arena, " = (char *)%s %c 1", target, direction));
    } else {
        report_integer_use(unit, sign);
    }
}

/* Whether the integer that results is stored in a device pointer again, which needs a cast that we cannot place. */
static bool is_stored_back(Unit *unit, const Token *first) {
    const Token *before = first->previous;
    while (token_is(before, "("))
        before = before->previous;
    return token_is(before, "=") && is_pointer_type(unit, type_of_operand(unit, before->previous));
}

static void cast(Unit *unit, Span pointer, const char *type) {
    if (pointer.first && !unit_edit(unit, pointer.first)->before)
        unit_insert_before(unit, pointer.first, type);
}

static void rewrite_operator(Unit *unit, const Token *sign) {
    Span left = pointer_ending_at(unit, sign->previous);
    if (token_is_one_of(sign, "+ -")) {
        cast(unit, left, "(char *)");
        if (sign->next->kind == TOKEN_WORD)
            cast(unit, pointer_ending_at(unit, operand_end(sign->next)), "(char *)");
        const Token *group = left.first ? left.first->parent : NULL;
        if (group && group->partner && token_is(group, "(") && !ends_operand(group->previous) &&
            token_is_one_of(group->partner->next, "& % / >>"))
            report_integer_use(unit, group->partner->next);
    } else if (left.first && token_is_one_of(sign, "+= -= ++ --")) {
        rewrite_update(unit, left, sign);
    } else if (left.first && (text_ends_with(sign->text, "=") || is_stored_back(unit, left.first))) {
        report_integer_use(unit, sign);
    } else {
        cast(unit, left, "(size_t)");
    }
}

static bool sees_device_pointers(Unit *unit) {
    FactList typed = context_list(unit->context, unit->arena, FACT_TYPED);
    for (size_t i = 0; i < typed.count; i++)
        if (rules_fact_lists(unit->rules, "device-pointer-types", typed.items[i].value))
            return true;
    const Rule *fact = rules_find(unit->rules, SPACE_FACT, text_of("device-pointer-types"));
    for (Text rest = text_of(fact->target), type; text_split(&rest, ' ', &type);)
        if (declarations_first_use(&unit->declarations, type))
            return true;
    return false;
}

void rewrite_device_pointers(Unit *unit) {
    if (!sees_device_pointers(unit))
        return;
    FOR_EACH_TOKEN(sign, unit) {
        if (sign->kind == TOKEN_PUNCTUATOR && token_is_one_of(sign, "+ - += -= ++ -- % & | / >> &= |=") &&
            ends_operand(sign->previous) && unit_is_code(unit, sign))
            rewrite_operator(unit, sign);
    }
}
