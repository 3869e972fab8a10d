/* One line of a table -> its words and attributes. Private to src/rules. */
#ifndef CU2HIP_RULES_ROW_H
#define CU2HIP_RULES_ROW_H

#include "rules/rule.h"

typedef struct {
    Strings words; /* The kind, the name and the target. */
    Attributes attributes;
} Row;

/* The error does not name the place. */
bool row_parse(Arena *arena, Text line, Row *row, Error *error);
/* Takes the next word off a line, without its quotes. Cheaper than row_parse, and blind to escapes. */
Text row_take_word(Text *rest);
/* Checks attribute values and templates. The error does not name the place. */
bool rule_validate(const Rule *rule, Error *error);

#endif
