/* Fuzzes the reader of rule tables, and uses the rows that it accepts.
 * Each input needs rules of its own, so this target is linked without the built-in tables. */
#include "fuzz.h"
#include "rules/apply.h"

static void use_row(Arena *arena, Rules *rules, RuleSpace space, const Rule *row) {
    Settings settings = settings_default();
    Changes changes = {.arena = arena, .source = text_of("x")};
    const Rule *chosen = rule_choose(rules_find(rules, space, text_of(row->name)), &settings);
    if (chosen)
        rule_report(rules, chosen, &settings, &changes, row->name, 0, 1);
}

void fuzz_one(Arena *arena, Text input) {
    Rules *rules = rules_create(arena);
    Error error;
    if (!rules_add_table(rules, "input", input, &error)) {
        if (!text_starts_with(text_of(error.message), "input:"))
            bug("an error does not name its place: %s", error.message);
        return;
    }
    for (RuleSpace space = 0; space < SPACE_COUNT; space++) {
        RuleList rows = rules_in_space(rules, space);
        for (size_t i = 0; i < rows.count; i++)
            use_row(arena, rules, space, rows.items[i]);
    }
    fuzz_ptx(arena, rules, text_of("op.lo.u32 %0|%1, %2.b0, 1; `op.v2.u32 {%0, %1}, [%2]; `op %laneid;"));
}
