/* Builds the parser's input: include folders from the index, and a prelude that stands in for the toolkit. */
#include "rewrite/questions.h"

#include "base/embedded.h"
#include "base/path.h"
#include "front/toolkit.h"

static void add_flags(Unit *unit, Strings *flags, const char *option, const Strings *values) {
    for (size_t i = 0; i < values->count; i++)
        ARRAY_PUSH(unit->arena, flags, string_format(unit->arena, "%s%s", option, values->items[i]));
}

/* Each struct that has `member` rows, with just those members. */
static void declare_cuda_structs(Unit *unit, Buffer *prelude) {
    RuleList rows = rules_in_space(unit->rules, SPACE_MEMBER);
    Strings types = {0};
    for (size_t i = 0; i < rows.count; i++) {
        const char *name = rows.items[i]->name;
        const char *prefix = text_copy(unit->arena, (Text){name, strcspn(name, ".") + 1});
        if (!strings_add_once(unit->arena, &types, prefix))
            continue;
        buffer_format(prelude, "struct %.*s {", (int)strlen(prefix) - 1, prefix);
        for (size_t j = i; j < rows.count; j++)
            if (!rows.items[j]->next && text_starts_with(text_of(rows.items[j]->name), prefix))
                buffer_format(prelude, " int %s;", rows.items[j]->name + strlen(prefix));
        buffer_add_string(prelude, " };\n");
    }
}

static Ast *parse(Unit *unit, bool with_system_headers) {
    Arena *arena = unit->arena;
    const char *toolkit = with_system_headers ? toolkit_include_folder(arena, unit->settings) : NULL;
    Buffer prelude = {.arena = arena};
    AstInput input = {.path = path_join(arena, index_root(unit->request->index), unit->request->path),
                      .source = unit->syntax.source,
                      .with_system_headers = with_system_headers};
    Strings folders = context_include_folders(unit->context, arena);
    add_flags(unit, &input.flags, "-I", &folders);
    add_flags(unit, &input.flags, "-D", &unit->settings->defines);
    add_flags(unit, &input.flags, "-D", &unit->request->defines);
    if (toolkit) {
        ARRAY_PUSH(arena, &input.flags, string_format(arena, "-isystem%s", toolkit));
        buffer_add_string(&prelude, "#include <cuda_runtime_api.h>\n");
    }
    buffer_add(&prelude, embedded_text(embedded_find("", text_of("prelude.h"), "")));
    if (!toolkit)
        declare_cuda_structs(unit, &prelude);
    input.prelude = buffer_text(&prelude);
    unit->changes->used_ast = true;
    return ast_parse(arena, &input);
}

const char *question_member_owner(Unit *unit, const Token *member) {
    /* Macro bodies and dead branches have no cursors. */
    if (unit->request->without_ast || member->directive || unit->branch_states[member->branch] != BRANCH_LIVE)
        return NULL;
    if (!unit->ast)
        unit->ast = parse(unit, true);
    return ast_member_owner(unit->ast, member->begin);
}

Answer question_has_narrowing(Unit *unit) {
    if (unit->request->without_ast)
        return ANSWER_UNKNOWN;
    Ast *ast = parse(unit, false);
    Answer answer = ast_has_narrowing(ast);
    ast_release(ast);
    return answer;
}

void questions_release(Unit *unit) {
    ast_release(unit->ast);
    unit->ast = NULL;
}
