/* An indexed line -> its rule, with the defaults and advice of its section. */
#include "rules/entry.h"

#include "rules/row.h"

static bool add_attribute(Arena *arena, const Section *section, Rule *rule, Attribute attribute, Error *error) {
    if (!strcmp(attribute.key, "advice") && attribute.value[0] == '@') {
        const char *text = map_get(section->advice, text_of(attribute.value + 1));
        if (!text)
            return error_set(error, "no advice line in this table is labelled '%s'", attribute.value + 1);
        attribute.value = text;
    }
    ARRAY_PUSH(arena, &rule->attributes, attribute);
    return true;
}

bool entry_parse(Arena *arena, const Entry *entry, Rule *rule, Error *error) {
    const RuleKindInfo *kind = &rule_kinds[entry->kind];
    const Section *section = entry->section;
    Row row;
    if (!row_parse(arena, entry->text, &row, error))
        return false;
    if (row.words.count != (kind->has_target ? 3 : 2))
        return error_set(error, "expected: %s NAME%s [key=value]...", kind->word, kind->has_target ? " TARGET" : "");
    *rule = (Rule){.kind = entry->kind,
                   .name = row.words.items[1],
                   .target = kind->has_target ? row.words.items[2] : NULL,
                   .library = section->library,
                   .file = section->file,
                   .line = entry->line};
    for (size_t i = 0; i < section->defaults.count; i++)
        if (rule_kind_takes(rule->kind, section->defaults.items[i].key) &&
            !add_attribute(arena, section, rule, section->defaults.items[i], error))
            return false;
    for (size_t i = 0; i < row.attributes.count; i++) {
        if (!rule_kind_takes(rule->kind, row.attributes.items[i].key))
            return error_set(error, "a %s row has no attribute '%s'", kind->word, row.attributes.items[i].key);
        if (!add_attribute(arena, section, rule, row.attributes.items[i], error))
            return false;
    }
    return rule_validate(rule, error);
}

const Rule *entry_rule(Rules *rules, Entry *first) {
    Rule *previous = NULL;
    for (Entry *entry = first; entry; entry = entry->next) {
        if (entry->rule) {
            if (previous)
                previous->next = entry->rule;
            break;
        }
        Error error;
        Rule *rule = ARENA_NEW(rules->arena, Rule);
        if (!entry_parse(rules->arena, entry, rule, &error))
            bug("%s:%u: %s", entry->section->file, entry->line, error.message);
        if (previous)
            previous->next = rule;
        entry->rule = previous = rule;
    }
    return first ? first->rule : NULL;
}
