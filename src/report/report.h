/* The result of a run, as data. Every format is printed from it. */
#ifndef CU2HIP_REPORT_REPORT_H
#define CU2HIP_REPORT_REPORT_H

#include "base/changes.h"
#include "base/settings.h"

typedef struct {
    const char *path, *output_path; /* Relative to the input root and to the output root. */
    bool is_build_file;
    bool changed, used_ast;
    size_t lines, edits;
    Tallies libraries;
    Strings support_headers;
} FileSummary;

/* Gives a file's decoded text before and after the port, or returns false. */
typedef bool ReportTexts(void *context, Arena *arena, const FileSummary *file, Text *cuda, Text *hip);

typedef struct {
    Arena *arena;
    const char *command; /* "port", "check" or "verify". */
    Settings settings;
    const char *root;         /* The input root as a path from the working folder, "" if they are the same. */
    ARRAY(FileSummary) files; /* Source and build files, sorted by path. */
    size_t copied_count;      /* Other files. */
    Findings findings;        /* Finished and sorted. */
    size_t accepted_count;    /* Findings that a baseline took out. */
    Strings failures;         /* Files that could not be read or written, each with its cause. */
    ReportTexts *texts;       /* May be NULL. */
    void *texts_context;
} Report;

#endif
