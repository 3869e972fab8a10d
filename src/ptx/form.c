/* Matches an instruction's modifiers against rows. Types must come in order, and the rest may come in any. */
#include "ptx/form.h"

#include "base/buffer.h"
#include "rules/apply.h"

#include <ctype.h>

enum { MODIFIER_LIMIT = 16 };

typedef struct {
    Arena *arena;
    Rules *rules;
    const PtxStatement *statement;
    bool taken[MODIFIER_LIMIT];
} Matcher;

const Rule *ptx_find_type(Arena *arena, Rules *rules, Text name) {
    const Rule *rule = rules_find(rules, SPACE_PTX, text_of(string_format(arena, ".%.*s", TEXT_ARGUMENTS(name))));
    return rule && rule->kind == RULE_PTX_TYPE ? rule : NULL;
}

static Text attribute_text(const Rule *rule, const char *key) {
    const char *value = rule_attribute(rule, key);
    return text_of(value ? value : "");
}

bool ptx_type_named(Arena *arena, Rules *rules, Text name, PtxType *type) {
    const Rule *rule = ptx_find_type(arena, rules, name);
    if (!rule)
        return false;
    *type = (PtxType){.spelling = rule->target, .is_float = text_is_one_of(text_of(rule->target), "float double")};
    return text_to_size(attribute_text(rule, "bytes"), &type->bytes);
}

const char *ptx_type_spelling(Arena *arena, PtxType type) {
    return type.lanes ? string_format(arena, "cu2hip_ptx_v%zu<%s>", type.lanes, type.spelling) : type.spelling;
}

/* A group is words between bars. "@name" stands for the words of the fact "ptx-name". */
static bool group_holds(const Matcher *matcher, Text group, Text modifier) {
    for (Text word; text_split(&group, '|', &word);) {
        if (text_starts_with(word, "@")) {
            const char *fact = string_format(matcher->arena, "ptx-%.*s", TEXT_ARGUMENTS(text_from(word, 1)));
            if (rules_fact_lists(matcher->rules, fact, modifier))
                return true;
        } else if (text_equal(word, modifier)) {
            return true;
        }
    }
    return false;
}

static bool take(Matcher *matcher, Text group, Text *modifier) {
    for (size_t i = 0; i < matcher->statement->modifiers.count; i++) {
        *modifier = matcher->statement->modifiers.items[i];
        if (!matcher->taken[i] && group_holds(matcher, group, *modifier))
            return matcher->taken[i] = true;
    }
    return false;
}

static bool take_picks(Matcher *matcher, PtxForm *form) {
    Buffer picked = {.arena = matcher->arena};
    for (Text groups = attribute_text(form->rule, "pick"), group, word; text_split(&groups, ' ', &group);) {
        if (!take(matcher, group, &word))
            return false;
        buffer_format(&picked, "%s%.*s", picked.size ? "_" : "", TEXT_ARGUMENTS(word));
    }
    form->picked = buffer_string(&picked);
    return true;
}

/* "shared::cta" becomes CU2HIP_PTX_SHARED. */
static const char *take_flags(Matcher *matcher, Text groups) {
    Buffer flags = {.arena = matcher->arena};
    for (Text group, word; text_split(&groups, ' ', &group);) {
        if (!take(matcher, group, &word))
            continue;
        buffer_add_string(&flags, flags.size ? " | CU2HIP_PTX_" : "CU2HIP_PTX_");
        for (size_t i = 0; i < word.size && word.data[i] != ':'; i++)
            buffer_add_character(&flags, (char)toupper((unsigned char)word.data[i]));
    }
    return flags.size ? buffer_string(&flags) : "0";
}

static void take_ignored(Matcher *matcher, Text groups) {
    for (Text group, word; text_split(&groups, ' ', &group);)
        while (take(matcher, group, &word))
            continue;
}

/* Every modifier that is left must be the next of the row's types. */
static bool take_types(const Matcher *matcher, PtxForm *form) {
    Text groups = attribute_text(form->rule, "types"), group;
    for (size_t i = 0; i < matcher->statement->modifiers.count; i++) {
        Text modifier = matcher->statement->modifiers.items[i];
        PtxType type;
        if (matcher->taken[i])
            continue;
        if (!text_split(&groups, ' ', &group) || !group_holds(matcher, group, modifier) ||
            !ptx_type_named(matcher->arena, matcher->rules, modifier, &type))
            return false;
        ARRAY_PUSH(matcher->arena, &form->types, type);
    }
    return !groups.size;
}

static bool match_row(Matcher matcher, PtxForm *form) {
    if (!take_picks(&matcher, form))
        return false;
    if (!strcmp(form->rule->target, "!"))
        return true;
    Text operands = attribute_text(form->rule, "operands"), word;
    bool is_vector = text_contains(operands, "{") && take(&matcher, text_of("v2|v4|v8"), &word);
    form->modifiers = take_flags(&matcher, attribute_text(form->rule, "with"));
    take_ignored(&matcher, attribute_text(form->rule, "ignore"));
    if (!take_types(&matcher, form))
        return false;
    if (is_vector && form->types.count)
        form->types.items[0].lanes = (size_t)(word.data[1] - '0');
    while (text_split(&operands, ' ', &word))
        ARRAY_PUSH(matcher.arena, &form->operands, word);
    size_t given = matcher.statement->operands.count, most = form->operands.count;
    return given == most || (most && given == most - 1 && text_ends_with(ARRAY_LAST(&form->operands), "?"));
}

bool ptx_find_form(Arena *arena, Rules *rules, const Settings *settings, const PtxStatement *statement, PtxForm *form) {
    if (statement->modifiers.count > MODIFIER_LIMIT)
        return false;
    for (const Rule *rule = rules_find(rules, SPACE_PTX, statement->name); rule; rule = rule->next) {
        *form = (PtxForm){.rule = rule};
        if (rule->kind == RULE_PTX && rule_holds(rule, settings) &&
            match_row((Matcher){.arena = arena, .rules = rules, .statement = statement}, form))
            return true;
    }
    return false;
}
