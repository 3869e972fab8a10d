/* Small pieces of C++ grammar, read from tokens alone. Each look is bounded, and gives up rather than guess. */
#ifndef CU2HIP_FRONT_SHAPE_H
#define CU2HIP_FRONT_SHAPE_H

#include "front/token.h"

/* A keyword that starts or continues a statement or an expression, and so is never a type. */
bool token_is_statement_word(const Token *token);
bool token_is_builtin_type(const Token *token);
/* Any word but a statement's. */
bool token_is_name(const Token *token);
/* Whether it follows a "." or "->". */
bool token_is_member(const Token *token);
/* Whether the token is the name in a parameter's declaration, and so no part of its type. */
bool token_names_parameter(const Token *token, Span parameter);

/* The ">" or ">>" that ends the template arguments which `open` starts, or NULL if it is a comparison. */
const Token *template_close(const Token *open);
/* The "<" that starts the template arguments which `close` ends, or NULL. */
const Token *template_open(const Token *close);

/* The first token of the postfix expression that ends at `last`: the `a` of `a.b[i]->c`. */
const Token *operand_start(const Token *last);
/* The last token of the postfix expression that starts at `first`. */
const Token *operand_end(const Token *first);
/* The same with the casts and signs before it, as in `(int)-a[i]`. */
const Token *unary_end(const Token *first);
/* Whether the "(" can only hold the type of a cast, to judge by what stands round it. */
bool bracket_is_cast(const Token *open);
/* The last token before the "," or ";" or closing bracket that ends the expression. */
const Token *expression_end(const Token *first);
/* The expression that follows a token such as "=" or `return`. */
Span expression_after(const Token *token);
/* The first token of the statement or declaration that `token` is a direct part of. */
const Token *statement_start(const Token *token);
/* The same for a declaration, past any macro calls before it that end without a ";". */
const Token *declaration_start(const Token *token);

typedef enum { BRACE_BLOCK, BRACE_NAMESPACE, BRACE_CLASS, BRACE_ENUM } BraceKind;
/* `extern "C" {` counts as a namespace. `name` may be NULL, and is set to NULL if there is none. */
BraceKind brace_kind(const Token *open, const Token **name);

/* The "{" that follows a function's parameter list, past qualifiers and initialisers, or NULL. */
const Token *function_body(const Token *close);
/* The "{" of the outermost function that holds the token, or NULL. */
const Token *enclosing_function_body(const Token *token);
/* Whether the declaration that ends at `body` has this word outside brackets, as in `__global__`. */
bool function_has_word(const Token *body, const char *word);
/* The name of the innermost call that has the token among its arguments, or NULL. */
const Token *enclosing_call(const Token *token);

#endif
