/* Comments that tell cu2hip to keep quiet, or to keep out:
 *
 *     call(); // cu2hip: ignore ID, ID -- why     these findings on this line; if it stands alone, on the next
 *     // cu2hip: ignore-file ID                   these findings anywhere in the file
 *     // cu2hip: off  ...  // cu2hip: on          no edit and no finding in between */
#ifndef CU2HIP_REPORT_SILENCE_H
#define CU2HIP_REPORT_SILENCE_H

#include "base/changes.h"

typedef enum {
    COMMENTS_C,    /* C, C++ and CUDA. */
    COMMENTS_HASH, /* CMake, make and Python. */
} CommentSyntax;

/* Drops the edits and findings that comments rule out, and reports the comments that are wrong or do nothing.
 * Call it once, after the passes and before changes_apply. */
void silence_apply(Changes *changes, CommentSyntax syntax);

#endif
