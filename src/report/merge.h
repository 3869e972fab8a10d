/* The reports of the parts of a run -> the report that one run gives. */
#ifndef CU2HIP_REPORT_MERGE_H
#define CU2HIP_REPORT_MERGE_H

#include "report/report.h"

/* Reads at least one JSON report into `merged`, whose arena is set, and finishes it. The parts are either all the
 * shards of one run, each once, or runs over files that do not overlap. Their commands and settings must agree. */
bool report_merge(Report *merged, const Strings *paths, Error *error);

#endif
