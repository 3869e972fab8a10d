/* Questions that tokens cannot settle, put to a real parse. Every answer may be "unknown". */
#ifndef CU2HIP_FRONT_AST_H
#define CU2HIP_FRONT_AST_H

#include "base/array.h"
#include "base/text.h"

typedef enum { ANSWER_UNKNOWN, ANSWER_NO, ANSWER_YES } Answer;

typedef struct {
    const char *path; /* Absolute. */
    Text source;
    Text prelude;             /* Read before the file. */
    Strings flags;            /* Only -I, -isystem and -D. */
    bool with_system_headers; /* Without them a parse takes milliseconds, and their types are unknown. */
} AstInput;

typedef struct Ast Ast;

/* Never NULL: after a failed parse, every answer is unknown. */
Ast *ast_parse(Arena *arena, const AstInput *input);
void ast_release(Ast *ast);

/* The name of the class that the member whose name starts at `offset` belongs to, or NULL if it is unknown. */
const char *ast_member_owner(Ast *ast, size_t offset);
/* Whether a braced initialiser in the file itself narrows a value. */
Answer ast_has_narrowing(Ast *ast);

#endif
