/* The tokens of one file, in every branch and macro body. Comments are left out. */
#ifndef CU2HIP_FRONT_TOKEN_H
#define CU2HIP_FRONT_TOKEN_H

#include "base/array.h"
#include "base/text.h"

#include <stdint.h>

typedef enum {
    TOKEN_END,  /* Stands before the first token and after the last, and has no text. */
    TOKEN_WORD, /* An identifier or a keyword. */
    TOKEN_NUMBER,
    TOKEN_STRING, /* With its prefix and quotes. */
    TOKEN_CHARACTER,
    TOKEN_HEADER_NAME, /* With its brackets or quotes. */
    TOKEN_PUNCTUATOR,
} TokenKind;

/* Tokens form runs: all the code outside directives is one, and each directive is its own. `previous` and `next`
 * stay within the run, and lead to a TOKEN_END at both its ends, so that a pass can always look around. */
typedef struct Token Token;
struct Token {
    Text text;           /* Without line splices. */
    uint32_t begin, end; /* Bytes of the source. */
    TokenKind kind;
    uint32_t directive; /* 1 + the index of the directive that it is part of, or 0. */
    uint32_t branch;    /* The innermost #if branch, or 0 outside any. */
    uint32_t depth;     /* How many braces are open before it. */
    const Token *previous, *next;
    const Token *partner; /* The matching bracket, or NULL. */
    const Token *parent;  /* The innermost bracket that is open around it, or NULL. */
};

static inline bool token_is(const Token *token, const char *text) {
    return text_is(token->text, text);
}

/* `words` is separated by single spaces. */
static inline bool token_is_one_of(const Token *token, const char *words) {
    return text_is_one_of(token->text, words);
}

/* The first token after a bracketed group, or after any other token. */
static inline const Token *token_after(const Token *token) {
    return token->partner && token->partner > token ? token->partner->next : token->next;
}

/* The last token before a bracketed group, or before any other token. */
static inline const Token *token_before(const Token *token) {
    return token->partner && token->partner < token ? token->partner->previous : token->previous;
}

/* Tokens first..last of one run. `first` is NULL if there are none. */
typedef struct {
    const Token *first, *last;
} Span;

/* These follow `next`, so they stay in one run. Their arguments are evaluated more than once. */
#define FOR_EACH_FROM(token, start) for (const Token *token = (start); token->kind != TOKEN_END; token = token->next)
/* `end` itself is left out. */
#define FOR_EACH_BETWEEN(token, start, end) \
    for (const Token *token = (start); token->kind != TOKEN_END && token < (end); token = token->next)
#define FOR_EACH_IN_SPAN(token, span) \
    for (const Token *token = (span).first; token && token->kind != TOKEN_END && token <= (span).last; \
         token = token->next)

static inline Span span_of(const Token *token) {
    return (Span){token, token};
}

/* What stands between a bracket and its partner, which it must have. */
static inline Span span_inside(const Token *open) {
    return (Span){open->next, open->partner->previous};
}

/* Whether any token is one of the words. */
static inline bool span_has(Span span, const char *words) {
    FOR_EACH_IN_SPAN(token, span)
        if (token_is_one_of(token, words))
            return true;
    return false;
}

#endif
