/* What the passes collect for one file: edits, findings and what the result needs.
 * Passes only add. changes_apply is the one place where text changes. */
#ifndef CU2HIP_BASE_CHANGES_H
#define CU2HIP_BASE_CHANGES_H

#include "base/finding.h"

typedef struct {
    size_t begin, end; /* Equal for an insertion. */
    const char *text;  /* Its "\n" becomes the file's own line end. */
    size_t order;      /* Insertions at one place stay in the order in which they were made. */
} Edit;

typedef struct {
    const char *name;
    size_t count;
} Tally;

typedef ARRAY(Tally) Tallies;

typedef struct {
    Arena *arena;
    Text source; /* The decoded file. */
    ARRAY(Edit) edits;
    Findings findings;
    Tallies libraries;       /* How many uses of each CUDA library were ported. */
    Strings support_headers; /* Names under rules/support that the file includes, such as "warp.h". */
    bool used_ast;
} Changes;

/* Strings are not copied: they must live as long as the arena. */
void changes_replace(Changes *changes, size_t begin, size_t end, const char *text);
void changes_insert(Changes *changes, size_t offset, const char *text);
/* The result is for setting the other fields, and is valid until the next finding is added. */
Finding *changes_report(Changes *changes, const char *id, size_t begin, size_t end, const char *format, ...)
    PRINTF_LIKE(5);

/* Sorts the edits and applies them. Of two that overlap, the later is dropped and reported as `edit-conflict`. */
Text changes_apply(Changes *changes);

void tallies_add(Arena *arena, Tallies *tallies, const char *name, size_t count);

#endif
