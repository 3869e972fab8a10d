/* A finished report -> the counts of HIPIFY's -print-stats, under the labels that scripts look for. */
#ifndef CU2HIP_CLI_HIPIFY_STATS_H
#define CU2HIP_CLI_HIPIFY_STATS_H

#include "report/report.h"

Text hipify_stats(const Report *report, bool as_csv);

#endif
