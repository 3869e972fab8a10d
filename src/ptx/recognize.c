/* Tells PTX from other assembly. ARM, LoongArch and RISC-V have dotted mnemonics too, and x86 has semicolons. */
#include "ptx/form.h"
#include "ptx/ptx.h"

static bool is_ptx_statement(Arena *arena, Rules *rules, const PtxStatement *statement, bool on_device) {
    size_t types = 0, marks = 0;
    for (size_t i = 0; i < statement->modifiers.count; i++) {
        types += ptx_find_type(arena, rules, statement->modifiers.items[i]) != NULL;
        marks += rules_fact_lists(rules, "ptx-telltale", statement->modifiers.items[i]);
    }
    if (text_is_one_of(statement->name, ".reg .pragma"))
        return true;
    if (!rules_have(rules, SPACE_PTX, statement->name))
        return on_device && types;
    if (on_device && rules_fact_lists(rules, "ptx-bare", statement->text))
        return true;
    bool is_neon = text_starts_with(statement->name, "v") && types == 1 && statement->modifiers.count == 1;
    return marks || (types && !is_neon);
}

bool ptx_recognize(Arena *arena, Rules *rules, Text text, bool on_device) {
    PtxStatements statements = ptx_parse(arena, text);
    for (size_t i = 0; i < statements.count; i++) {
        const PtxStatement *statement = &statements.items[i];
        if (statement->kind == PTX_INSTRUCTION && is_ptx_statement(arena, rules, statement, on_device))
            return true;
    }
    return false;
}

bool ptx_has_statements(Arena *arena, Text text) {
    return ptx_parse(arena, text).count > 0;
}
