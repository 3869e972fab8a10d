/* PTX text -> statements. Operands stay as tokens, since only an instruction's row says what they should be. */
#ifndef CU2HIP_PTX_PARSER_H
#define CU2HIP_PTX_PARSER_H

#include "ptx/lexer.h"

typedef enum {
    PTX_INSTRUCTION, /* Or a directive, whose name starts with a dot. */
    PTX_LABEL,
    PTX_OPEN_SCOPE,
    PTX_CLOSE_SCOPE,
    PTX_MALFORMED,
} PtxStatementKind;

/* "@!p ld.global.u32 a, [b];" has the guard "!p", the name "ld", two modifiers and two operands. */
typedef struct {
    PtxStatementKind kind;
    Text text; /* Without its semicolon. */
    PtxTokens guard;
    Text name;
    ARRAY(Text) modifiers; /* Without their dots. */
    PtxTokenLists operands;
} PtxStatement;

typedef ARRAY(PtxStatement) PtxStatements;

PtxStatements ptx_parse(Arena *arena, Text text);
/* The name and the modifiers, such as "ld.global.u32". */
const char *ptx_statement_mnemonic(Arena *arena, const PtxStatement *statement);

#endif
