/* Reports as JSON, and back. docs/reports.md describes the fields. */
#ifndef CU2HIP_REPORT_JSON_H
#define CU2HIP_REPORT_JSON_H

#include "base/buffer.h"
#include "report/report.h"

#include <jansson.h>

enum { REPORT_VERSION = 1 };

void report_to_json(Buffer *output, const Report *report);
/* The same, for a format that builds on it. The caller frees it. */
json_t *report_as_json_value(const Report *report, Arena *arena);
/* Fills in a report whose arena is set. It has no texts. `name` is for the message. */
bool report_from_json(Report *report, const char *name, Text json, Error *error);

/* One file's summary and finished findings, as a worker hands them back. Paths keep their exact bytes. */
Text file_result_to_json(Arena *arena, const FileSummary *file, const Findings *findings);
/* Appends to `findings`, which a failure leaves as it was. All strings are copied to the arena. */
bool file_result_from_json(Arena *arena, Text json, FileSummary *file, Findings *findings, Error *error);

#endif
