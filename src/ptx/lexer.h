/* The template of an asm statement -> PTX tokens. Comments are left out, and no input is an error. */
#ifndef CU2HIP_PTX_LEXER_H
#define CU2HIP_PTX_LEXER_H

#include "base/array.h"
#include "base/text.h"

typedef enum {
    PTX_NAME,     /* With its dotted parts: "ld.shared::cta.u32", ".reg", "%tid.x". "%%" is read as "%". */
    PTX_ARGUMENT, /* An operand of the asm statement, with its dotted parts: "%0", "%1.b2". */
    PTX_NUMBER,
    PTX_SYMBOL, /* Punctuation, a quoted string, or any other byte. */
} PtxTokenKind;

typedef struct {
    PtxTokenKind kind;
    Text text;
} PtxToken;

typedef struct {
    const PtxToken *items;
    size_t count;
} PtxTokens;

PtxTokens ptx_lex(Arena *arena, Text text);

static inline PtxTokens ptx_tokens_slice(PtxTokens tokens, size_t begin, size_t end) {
    return (PtxTokens){begin < end ? tokens.items + begin : NULL, end - begin};
}

/* False past the end. */
static inline bool ptx_token_is(PtxTokens tokens, size_t index, const char *text) {
    return index < tokens.count && text_is(tokens.items[index].text, text);
}

/* The text that the tokens were read from. */
Text ptx_tokens_text(PtxTokens tokens);

typedef ARRAY(PtxTokens) PtxTokenLists;
/* The parts between the separators that stand outside all brackets. No tokens have no parts. */
PtxTokenLists ptx_tokens_split(Arena *arena, PtxTokens tokens, const char *separator);

#endif
