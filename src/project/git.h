/* The only user of libgit2, which is started on first use. No hook, filter program or merge driver is ever run. */
#ifndef CU2HIP_PROJECT_GIT_H
#define CU2HIP_PROJECT_GIT_H

#include "base/text.h"

typedef struct Repository Repository;

/* The work tree that holds an absolute folder, or NULL. Its methods take absolute paths. */
Repository *repository_open(Arena *arena, const char *folder);
/* Takes NULL too. */
void repository_close(Repository *repository);
/* Whether ignore rules cover the path, and nothing at or under it is tracked. */
bool repository_ignores(Repository *repository, const char *path);
/* Whether the file is just as it was last staged or committed, so that `git restore` brings it back. */
bool repository_can_restore(Repository *repository, const char *path);

#define MERGE_EDITED_LABEL "edited by hand"
#define MERGE_PORTED_LABEL "ported by cu2hip"

/* Carries the change from `base` to `ported` over to `edited`. Fails for binary data. */
bool text_merge(Arena *arena, Text base, Text edited, Text ported, Text *merged);

typedef struct {
    const char *path;
    Text bytes;
} Revision;

/* A patch in git's format, which also renames the file if the paths differ. `old` is NULL for a new file. */
bool text_diff(Arena *arena, const Revision *old, const Revision *new, Text *patch, Error *error);

#endif
