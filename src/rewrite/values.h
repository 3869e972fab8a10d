/* The numbers behind macros and constants, as far as tokens tell. */
#ifndef CU2HIP_REWRITE_VALUES_H
#define CU2HIP_REWRITE_VALUES_H

#include "front/constant.h"
#include "rewrite/unit.h"

Constant value_of(Unit *unit, Span expression);
Constant value_of_name(Unit *unit, const Token *word);
/* The value that -D gives the macro, or NULL. */
const char *command_line_value(const Unit *unit, Text name);
/* False only if neither the project, its build files, the command line nor the compiler can define it. */
bool macro_may_be_defined(Unit *unit, const Token *word);
/* Whether the macro's body has a comma outside brackets, so that it stands for several arguments. */
bool macro_body_is_list(const Directive *definition);
bool name_expands_to_list(Unit *unit, const Token *word);

#endif
