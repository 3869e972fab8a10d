/* A file before and after the port, packed for the HTML page. Private to src/report. */
#ifndef CU2HIP_REPORT_COMPARISON_H
#define CU2HIP_REPORT_COMPARISON_H

#include "base/buffer.h"

/* Adds the Base64 of the zlib stream of {"cuda": TEXT, "hunks": [[first line from 0, lines replaced, [LINE...]]...]},
 * in which lines end in LF. libgit2 must be initialised. */
void comparison_pack(Buffer *output, Arena *scratch, Text cuda, Text hip);

#endif
