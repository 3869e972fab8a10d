/* The formats for other programs and for the browser, which output.c lists. Private to src/report. */
#ifndef CU2HIP_REPORT_FORMATS_H
#define CU2HIP_REPORT_FORMATS_H

#include "base/buffer.h"
#include "report/report.h"

void report_to_sarif(Buffer *output, const Report *report);
void report_to_github(Buffer *output, const Report *report);
void report_to_gitlab(Buffer *output, const Report *report);
void report_to_markdown(Buffer *output, const Report *report);
void report_to_html(Buffer *output, const Report *report);

#endif
