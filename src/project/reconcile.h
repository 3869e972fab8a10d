/* Brings one file of an output folder up to date, without losing what a person did to it. */
#ifndef CU2HIP_PROJECT_RECONCILE_H
#define CU2HIP_PROJECT_RECONCILE_H

#include "project/manifest.h"
#include "project/project.h"

typedef struct {
    Project *project;
    Manifest manifest;
    bool only_check; /* What would be written or removed becomes a finding. */
    size_t edited_count, merged_count, removed_count;
} Mirror;

typedef struct {
    const char *path;   /* Relative to the output folder. */
    const char *source; /* As in a Record. */
    Content content;
} Output;

/* `arena` is for this file alone. */
bool reconcile_output(Mirror *mirror, Arena *arena, const Output *output, Error *error);
/* For an output that is no longer made. */
bool reconcile_removal(Mirror *mirror, Arena *arena, Record *record, Error *error);

#endif
