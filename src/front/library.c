/* Starts libclang on first use. */
#include "front/library.h"

#include <stdlib.h>

CXIndex libclang_index(void) {
    static CXIndex index;
    if (!index) {
        /* A crash should end the worker, whose parent deals with it; and a thread for each parse only costs time. */
        setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", 1);
        setenv("LIBCLANG_NOTHREADS", "1", 1);
        index = clang_createIndex(0, 0);
    }
    return index;
}
