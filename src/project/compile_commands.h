/* -p: gives the index each file's own include folders. */
#ifndef CU2HIP_PROJECT_COMPILE_COMMANDS_H
#define CU2HIP_PROJECT_COMPILE_COMMANDS_H

#include "project/project.h"

/* Fills project->compile_database, if the job names one. Call it before the index is asked anything. */
bool compile_commands_load(Project *project, Error *error);
/* The macros of a file's own command; for a header, those of the first command that reaches it. */
Strings compile_commands_defines(const Project *project, const char *path);

#endif
