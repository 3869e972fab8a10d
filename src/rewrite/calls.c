/* Applies call templates, inner calls first. Where the arguments keep their order, only the text between them
 * changes, so comments and line breaks stay.
 *
 *     cudaFuncSetCacheConfig(kernel, mode)  ->  hipFuncSetCacheConfig((const void *)(kernel), mode) */
#include "rewrite/arguments.h"
#include "rewrite/passes.h"

/* A template is text[0] $slot[0] text[1] ... text[count]. */
typedef struct {
    ARRAY(Text) texts;
    Indices slots;
} Template;

static Template parse_template(Arena *arena, const char *text) {
    Template template = {0};
    for (const char *mark; (mark = strchr(text, '$'));) {
        ARRAY_PUSH(arena, &template.texts, (Text){text, (size_t)(mark - text)});
        char *end;
        ARRAY_PUSH(arena, &template.slots, strtoul(mark + 1, &end, 10) - 1);
        text = end;
    }
    ARRAY_PUSH(arena, &template.texts, text_of(text));
    return template;
}

static bool keeps_order(const Template *template, size_t count) {
    if (!count || template->slots.count != count || !text_contains(template->texts.items[0], "(") ||
        !text_ends_with(ARRAY_LAST(&template->texts), ")"))
        return false;
    for (size_t i = 0; i < count; i++)
        if (template->slots.items[i] != i || (i && !text_contains(template->texts.items[i], ",")))
            return false;
    return true;
}

static void edit_between_arguments(Unit *unit, Span name, const Template *template, const Arguments *arguments) {
    Text before = template->texts.items[0];
    Text part;
    text_split(&before, '(', &part);
    unit_replace(unit, name.first, name.last, text_copy(unit->arena, part));
    for (size_t i = 0; i < arguments->count; i++) {
        while (before.size && before.data[0] == ' ')
            before = text_from(before, 1);
        unit_insert_before(unit, arguments->items[i].first, text_copy(unit->arena, before));
        before = template->texts.items[i + 1];
        if (i + 1 == arguments->count)
            part = text_slice(before, 0, before.size - 1);
        else
            text_split(&before, ',', &part);
        unit_insert_after(unit, arguments->items[i].last, text_copy(unit->arena, part));
    }
}

static void write_anew(Unit *unit, Span name, const Token *open, const Template *template, const Arguments *arguments) {
    Buffer call = {.arena = unit->arena};
    Text opening = template->texts.items[0];
    size_t callee = text_contains(opening, "(") ? text_find(opening, 0, "(") : 0;
    buffer_add(&call, text_slice(opening, 0, callee));
    if (name.last->next != open)
        buffer_add_string(&call, unit_rewritten(unit, (Span){name.last->next, open->previous}));
    buffer_add(&call, text_from(opening, callee));
    for (size_t i = 0; i < template->slots.count; i++) {
        buffer_add_string(&call, unit_rewritten(unit, arguments->items[template->slots.items[i]]));
        buffer_add(&call, template->texts.items[i + 1]);
    }
    unit_replace(unit, name.first, open->partner, buffer_string(&call));
}

static void rewrite_call(Unit *unit, const Token *first, const Rule *rule) {
    Span name = {first, first};
    while (token_is(name.last->next, "::"))
        name.last = name.last->next->next;
    const Token *open = call_open(name.last);
    Arguments arguments;
    if (!open || !arguments_read(unit->arena, open, &arguments))
        return;
    /* What HIP or a helper has may be a macro, which would split Tile<A, B>::size in two. */
    for (size_t i = 0; i < arguments.count; i++) {
        bool is_cast = strstr(rule->target, string_format(unit->arena, ")($%zu)", i + 1)) != NULL;
        if (!is_cast && argument_has_bare_comma(arguments.items[i]) && !token_is(arguments.items[i].first, "{")) {
            unit_insert_before(unit, arguments.items[i].first, "(");
            unit_insert_after(unit, arguments.items[i].last, ")");
        }
    }
    Template template = parse_template(unit->arena, rule->target);
    if (keeps_order(&template, arguments.count))
        edit_between_arguments(unit, name, &template, &arguments);
    else
        write_anew(unit, name, open, &template, &arguments);
}

void rewrite_calls(Unit *unit) {
    for (size_t i = unit->syntax.token_count; i--;) {
        const Token *token = &unit->syntax.tokens[i];
        const Rule *rule = unit_edit(unit, token)->rule;
        if (rule && rule->kind == RULE_CALL)
            rewrite_call(unit, token, rule);
    }
}
