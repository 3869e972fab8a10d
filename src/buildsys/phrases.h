/* Makefile or shell text -> phrases: the runs of words that are an assignment's value, a command or a condition.
 * Nothing is evaluated, and any bytes parse. */
#ifndef CU2HIP_BUILDSYS_PHRASES_H
#define CU2HIP_BUILDSYS_PHRASES_H

#include "buildsys/flags.h"

typedef enum { PHRASE_ASSIGNMENT, PHRASE_COMMAND, PHRASE_INCLUDE, PHRASE_CONDITION, PHRASE_RULE } PhraseKind;

typedef struct {
    PhraseKind kind;
    Words words;
    Span variable;      /* What an assignment sets. */
    Span statement;     /* The whole of a Makefile's assignment. */
    Span prerequisites; /* Of the rule whose recipe this is. */
    size_t parent;      /* For a function's argument, the phrase that holds the call; else NOT_FOUND. */
} Phrase;

typedef ARRAY(Phrase) Phrases;

static inline Span words_span(const Phrase *phrase) {
    return phrase->words.count ? (Span){phrase->words.items[0].whole.begin, ARRAY_LAST(&phrase->words).whole.end}
                               : (Span){0, 0};
}

Phrases makefile_parse(Arena *arena, Text source);
Phrases shell_parse(Arena *arena, Text source);

/* Past the reference "$(...)", "${...}" or "$X" that starts at `at`. */
size_t reference_end(Text text, size_t at);

/* The rest is for the two parsers. */
typedef struct {
    Arena *arena;
    Text source;
    bool is_make;
    size_t depth; /* Of calls within calls. */
    Span prerequisites;
    Phrases phrases;
} PhraseParser;

/* Adds a phrase with the words of `span`, and then the phrases of the calls in them. */
void parser_add_phrase(PhraseParser *parser, Phrase phrase, Span span);
void parser_add_commands(PhraseParser *parser, Span span);
/* `call` is what stands between the brackets of "$(...)". */
void parser_add_make_call(PhraseParser *parser, Span call, size_t parent);

#endif
