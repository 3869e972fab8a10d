/* Which words declare a name, with what type, and for how long: from tokens, so that it holds in macro bodies and
 * dead branches too. A name is only examined when someone asks about it. */
#ifndef CU2HIP_FRONT_DECLARATION_H
#define CU2HIP_FRONT_DECLARATION_H

#include "base/map.h"
#include "front/syntax.h"

typedef enum {
    DECLARES_NOTHING,
    DECLARES_MACRO,
    DECLARES_TYPE, /* A class or enum with a body, or a namespace. */
    DECLARES_ALIAS,
    DECLARES_VARIABLE, /* Also a parameter, a data member and an enumerator. */
    DECLARES_FUNCTION,
} DeclarationKind;

typedef enum { SCOPE_LOCAL, SCOPE_CLASS, SCOPE_GLOBAL } Scope;

typedef struct {
    DeclarationKind kind;
    Scope scope;
    const Token *name;
    Span type;          /* What stands before the name, or after the "=" of `using`. */
    const Token *body;  /* A function's "{", or NULL. */
    const Token *owner; /* For SCOPE_CLASS, the class's name, or NULL. */
    size_t begin, end;  /* The bytes in which the name is visible. */
} Declaration;

typedef ARRAY(Declaration) DeclarationList;

typedef struct {
    Arena *arena;
    const Syntax *syntax;
    Map words;
    uint32_t *next_same; /* For each word, the index of the next with its text, or 0. */
} Declarations;

/* What this very token declares. */
Declaration declaration_at(const Syntax *syntax, const Token *word);

Declarations declarations_of(Arena *arena, const Syntax *syntax);
/* Every declaration of the name in the file, in order. */
const DeclarationList *declarations_named(Declarations *declarations, Text name);
/* The innermost declaration that is visible at the word, or NULL. */
const Declaration *declarations_find(Declarations *declarations, const Token *word);
/* The first word with this text, and the next after a word; NULL if there is none. */
const Token *declarations_first_use(const Declarations *declarations, Text name);
const Token *declarations_next_use(const Declarations *declarations, const Token *word);
/* Whether the file has any word of the list. */
bool declarations_use_any(const Declarations *declarations, Text words, char separator);

#define FOR_EACH_USE(use, declarations, name) \
    for (const Token *use = declarations_first_use(declarations, name); use; \
         use = declarations_next_use(declarations, use))

#endif
