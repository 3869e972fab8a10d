/* The value of an integer expression, in an #if or in code, where some names may be unknown. */
#ifndef CU2HIP_FRONT_CONSTANT_H
#define CU2HIP_FRONT_CONSTANT_H

#include "front/token.h"

typedef struct {
    bool known;
    int64_t number;
} Constant;

#define CONSTANT_UNKNOWN ((Constant){false, 0})

static inline Constant constant_of(int64_t number) {
    return (Constant){true, number};
}

static inline bool constant_is_false(Constant value) {
    return value.known && !value.number;
}

static inline bool constant_is_true(Constant value) {
    return value.known && value.number;
}

/* Gives the value of a word: a name, a call, `sizeof(...)`; or, with `presence`, of `defined word`. */
typedef Constant ConstantLookup(void *context, const Token *word, bool presence);

/* `0 && unknown` is known. Anything that is not understood is unknown. */
Constant constant_evaluate(Span expression, ConstantLookup *lookup, void *context);

#endif
