/* The command lines of hipify-perl and hipify-clang. docs/hipify.md lists what is taken. */
#ifndef CU2HIP_CLI_HIPIFY_FLAGS_H
#define CU2HIP_CLI_HIPIFY_FLAGS_H

#include "base/array.h"
#include "base/text.h"

typedef struct {
    Arena *arena;
    Strings files;
    Strings port_words; /* The flags that `cu2hip port` has too, in its spelling. */
    Strings skipped;    /* Files and folders. */
    const char *output, *output_folder, *stats_file;
    bool in_place, no_backup, no_output, examine, print_stats, print_csv, quiet, launch_macro, help, version;
} HipifyFlags;

bool hipify_flags_parse(HipifyFlags *flags, char *const *words, Error *error);
Text hipify_flags_help(Arena *arena);

#endif
