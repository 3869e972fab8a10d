/* A bracketed list -> its arguments. */
#ifndef CU2HIP_REWRITE_ARGUMENTS_H
#define CU2HIP_REWRITE_ARGUMENTS_H

#include "front/token.h"

typedef ARRAY(Span) Arguments;

/* Splits what lies between the two tokens at its commas, but not at those in brackets or template arguments.
 * An empty argument has no first token. */
Arguments arguments_between(Arena *arena, const Token *open, const Token *close);
/* False if the list is not closed, or has a directive inside. */
bool arguments_read(Arena *arena, const Token *open, Arguments *arguments);
/* The "(" that follows a name and any template arguments, or NULL. */
const Token *call_open(const Token *name);
/* Whether a macro would take the argument for several: `Pair<A, B>::size`. */
bool argument_has_bare_comma(Span argument);

#endif
