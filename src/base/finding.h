/* A finding is data: a place, a permanent id and a next step. src/report prints it. */
#ifndef CU2HIP_BASE_FINDING_H
#define CU2HIP_BASE_FINDING_H

#include "base/array.h"
#include "base/text.h"

/* SEVERITY_DEFAULT stands for what the id's page in rules/findings says, until findings_finish. */
typedef enum { SEVERITY_DEFAULT, SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
    /* Set by the pass. Strings are NULL where they do not apply. */
    const char *id;
    Severity severity;
    size_t offset, size; /* Bytes of the decoded input. */
    const char *message;
    const char *help;    /* NULL takes the id's own. */
    const char *subject; /* The CUDA name, opcode or flag: findings with the same id and subject share a cause. */
    const char *library; /* The CUDA library's name. */

    /* Set by findings_finish, which also makes every string valid UTF-8. */
    const char *file;           /* Relative to the input root. */
    size_t line, column, width; /* From 1, in characters. The width stops at the end of the line. */
    const char *source_line;    /* Of a very long line, only the part around the column. */
    size_t source_column;       /* The column within source_line. */
} Finding;

typedef ARRAY(Finding) Findings;

const char *severity_name(Severity severity);
bool severity_parse(Text name, Severity *severity);
/* By file, line, column, id and message. */
void findings_sort(Findings *findings);

#endif
