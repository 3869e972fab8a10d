/* What passes may ask of the AST. The first question parses the unit; a file that raises none is never parsed. */
#ifndef CU2HIP_REWRITE_QUESTIONS_H
#define CU2HIP_REWRITE_QUESTIONS_H

#include "front/ast.h"
#include "rewrite/unit.h"

/* The class that has this member, or NULL if that is unknown. */
const char *question_member_owner(Unit *unit, const Token *member);
Answer question_has_narrowing(Unit *unit);
void questions_release(Unit *unit);

#endif
