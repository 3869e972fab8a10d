/* Parses as host C++: the prelude defines CUDA's keywords away, and a launch costs only its own statement. */
#include "front/ast.h"

#include "front/library.h"

#define PRELUDE_PATH "/cu2hip-prelude.h"

struct Ast {
    Arena *arena;
    CXTranslationUnit unit;
    CXFile file;
};

Ast *ast_parse(Arena *arena, const AstInput *input) {
    static const char *const fixed[] = {"-xc++",    "-std=c++17", "-ferror-limit=0", "-fno-spell-checking",
                                        "-include", PRELUDE_PATH};
    Strings flags = {0};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        ARRAY_PUSH(arena, &flags, fixed[i]);
    if (!input->with_system_headers)
        ARRAY_PUSH(arena, &flags, "-nostdinc");
    for (size_t i = 0; i < input->flags.count; i++)
        ARRAY_PUSH(arena, &flags, input->flags.items[i]);
    struct CXUnsavedFile files[] = {{input->path, input->source.data, input->source.size},
                                    {PRELUDE_PATH, input->prelude.data, input->prelude.size}};
    Ast *ast = ARENA_NEW(arena, Ast);
    ast->arena = arena;
    ast->unit = clang_parseTranslationUnit(libclang_index(), input->path, flags.items, (int)flags.count, files,
                                           COUNT_OF(files), CXTranslationUnit_KeepGoing);
    ast->file = ast->unit ? clang_getFile(ast->unit, input->path) : NULL;
    return ast;
}

void ast_release(Ast *ast) {
    if (ast && ast->unit)
        clang_disposeTranslationUnit(ast->unit);
}

static const char *take_string(Arena *arena, CXString string) {
    const char *characters = clang_getCString(string);
    const char *copy = text_copy(arena, text_of(characters ? characters : ""));
    clang_disposeString(string);
    return copy;
}

const char *ast_member_owner(Ast *ast, size_t offset) {
    if (!ast->file)
        return NULL;
    /* Annotating reaches into macro arguments, where clang_getCursor stops at the macro. */
    CXSourceLocation location = clang_getLocationForOffset(ast->unit, ast->file, (unsigned)offset);
    CXToken *token = clang_getToken(ast->unit, location);
    if (!token)
        return NULL;
    CXCursor cursor;
    clang_annotateTokens(ast->unit, token, 1, &cursor);
    clang_disposeTokens(ast->unit, token, 1);
    CXCursor member = clang_getCursorReferenced(cursor);
    if (clang_getCursorKind(member) != CXCursor_FieldDecl)
        return NULL;
    return take_string(ast->arena, clang_getCursorSpelling(clang_getCursorSemanticParent(member)));
}

Answer ast_has_narrowing(Ast *ast) {
    if (!ast->file)
        return ANSWER_UNKNOWN;
    bool found = false;
    for (unsigned i = 0, count = clang_getNumDiagnostics(ast->unit); i < count && !found; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(ast->unit, i);
        CXFile file;
        clang_getExpansionLocation(clang_getDiagnosticLocation(diagnostic), &file, NULL, NULL, NULL);
        found = clang_File_isEqual(file, ast->file) &&
                strstr(take_string(ast->arena, clang_getDiagnosticOption(diagnostic, NULL)), "narrowing");
        clang_disposeDiagnostic(diagnostic);
    }
    return found ? ANSWER_YES : ANSWER_NO;
}
