/* Edits by token, and the small services that every pass uses. */
#include "rewrite/unit.h"

#include "rules/apply.h"

TokenEdit *unit_edit(const Unit *unit, const Token *token) {
    if (token->kind == TOKEN_END)
        bug("an edit lies outside the tokens of %s", unit->request->path);
    return &unit->edits[token - unit->syntax.tokens];
}

bool unit_is_open(const Unit *unit, const Token *token) {
    return token->kind != TOKEN_END && !unit_edit(unit, token)->claimed &&
           unit->branch_states[token->branch] != BRANCH_FROZEN;
}

const Token *unit_next_open(const Unit *unit, const Token *token) {
    const Token *end = unit->syntax.tokens + unit->syntax.token_count;
    for (token = token ? token + 1 : unit->syntax.tokens; token < end; token++)
        if (unit_is_open(unit, token))
            return token;
    return NULL;
}

bool unit_is_code(const Unit *unit, const Token *token) {
    const Directive *directive = syntax_directive_of(&unit->syntax, token);
    return !directive || (directive->kind == DIRECTIVE_DEFINE && token > directive->name);
}

void unit_claim(Unit *unit, const Token *first, const Token *last) {
    for (const Token *token = first; token <= last; token++)
        unit_edit(unit, token)->claimed = true;
}

void unit_replace(Unit *unit, const Token *first, const Token *last, const char *text) {
    TokenEdit *edit = unit_edit(unit, first);
    edit->replacement = text;
    edit->through = (uint32_t)(last - first);
    unit_claim(unit, first, last);
}

void unit_remove(Unit *unit, const Token *token) {
    unit_replace(unit, token, token, "");
}

void unit_insert_before(Unit *unit, const Token *token, const char *text) {
    TokenEdit *edit = unit_edit(unit, token);
    edit->before = edit->before ? string_format(unit->arena, "%s%s", text, edit->before) : text;
}

void unit_insert_after(Unit *unit, const Token *token, const char *text) {
    TokenEdit *edit = unit_edit(unit, token);
    edit->after = edit->after ? string_format(unit->arena, "%s%s", edit->after, text) : text;
}

/* Where the bytes that a token's edit replaces end. A removed word takes the blanks after it along. */
static size_t edit_end(const Unit *unit, const Token *token) {
    const TokenEdit *edit = unit_edit(unit, token);
    size_t end = token[edit->through].end;
    Text source = unit->syntax.source;
    if (edit->replacement && !*edit->replacement && token->kind == TOKEN_WORD)
        while (end < source.size && (source.data[end] == ' ' || source.data[end] == '\t'))
            end++;
    return end;
}

const char *unit_rewritten(const Unit *unit, Span span) {
    Buffer text = {.arena = unit->arena};
    size_t copied = span.first ? span.first->begin : 0;
    for (const Token *token = span.first; token && token <= span.last; token++) {
        const TokenEdit *edit = unit_edit(unit, token);
        buffer_add(&text, text_slice(unit->syntax.source, copied, token->begin));
        buffer_add_string(&text, edit->before ? edit->before : "");
        buffer_add(&text, edit->replacement ? text_of(edit->replacement)
                                            : text_slice(unit->syntax.source, token->begin, token->end));
        copied = edit_end(unit, token);
        token += edit->through;
        buffer_add_string(&text, unit_edit(unit, token)->after ? unit_edit(unit, token)->after : "");
    }
    return buffer_string(&text);
}

void unit_finish(Unit *unit) {
    const Token *end = unit->syntax.tokens + unit->syntax.token_count;
    for (const Token *token = unit->syntax.tokens; token < end; token++) {
        const TokenEdit *edit = unit_edit(unit, token);
        if (edit->before)
            changes_insert(unit->changes, token->begin, edit->before);
        size_t edited_end = edit_end(unit, token);
        if (edit->replacement)
            changes_replace(unit->changes, token->begin, edited_end, edit->replacement);
        token += edit->through;
        if (unit_edit(unit, token)->after)
            changes_insert(unit->changes, edited_end, unit_edit(unit, token)->after);
    }
}

void unit_need(Unit *unit, const char *header, const Token *use) {
    ARRAY_PUSH(unit->arena, &unit->needs, (Need){header, use});
}

Finding *unit_use_rule(Unit *unit, const Rule *rule, const char *subject, const Token *first, const Token *last) {
    const char *needs = rule_attribute(rule, "needs");
    for (Text rest = text_of(needs ? needs : ""), header; text_split(&rest, ',', &header);)
        unit_need(unit, rest.size ? text_copy(unit->arena, header) : header.data, first);
    if (rule->library && rule->target && strcmp(rule->target, "!") != 0)
        tallies_add(unit->arena, &unit->changes->libraries, rule->library->name, 1);
    return rule_report(unit->rules, rule, unit->settings, unit->changes, subject, first->begin, last->end);
}

bool unit_fact_lists(const Unit *unit, const char *fact, const Token *token) {
    return rules_fact_lists(unit->rules, fact, token->text);
}

bool unit_uses_fact(const Unit *unit, const char *fact) {
    const Rule *row = rules_find(unit->rules, SPACE_FACT, text_of(fact));
    return declarations_use_any(&unit->declarations, text_of(row->target), ' ');
}

bool unit_fact_starts(const Unit *unit, const char *fact, Text text) {
    for (const Rule *rule = rules_find(unit->rules, SPACE_FACT, text_of(fact)); rule; rule = rule->next)
        for (Text rest = text_of(rule->target), prefix; text_split(&rest, ' ', &prefix);)
            if (prefix.size && prefix.size <= text.size && text_equal(prefix, text_slice(text, 0, prefix.size)))
                return true;
    return false;
}
