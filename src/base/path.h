/* Paths as strings. Nothing here touches the file system. A relative folder that is the root is "". */
#ifndef CU2HIP_BASE_PATH_H
#define CU2HIP_BASE_PATH_H

#include "base/text.h"

/* `name` itself if it is absolute or the folder is "". */
const char *path_join(Arena *arena, const char *folder, const char *name);
/* Removes ".", doubled and final slashes, and each ".." that follows a name. */
const char *path_normalize(Arena *arena, const char *path);
const char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);
/* With its dot, or "". */
const char *path_suffix(const char *path);
/* The part of `path` under `folder` ("" for the folder itself), or NULL. Both must be normal. */
const char *path_under(const char *folder, const char *path);
/* How to reach `path` from `folder`. Both must be normal and start at the same place. */
const char *path_relative(Arena *arena, const char *folder, const char *path);

#endif
