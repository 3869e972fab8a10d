/* Finds a file's comments without being misled by its strings. Private to src/report. */
#ifndef CU2HIP_REPORT_COMMENTS_H
#define CU2HIP_REPORT_COMMENTS_H

#include "report/silence.h"

typedef struct {
    size_t begin, end; /* With its markers, without a line end. */
} Comment;

typedef ARRAY(Comment) Comments;

Comments comments_in(Arena *arena, Text source, CommentSyntax syntax);

#endif
