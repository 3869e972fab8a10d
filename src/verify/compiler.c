/* Looks for a HIP compiler: --compiler, HIPCXX, ROCM_PATH, PATH, /opt/rocm, and last a plain clang beside ROCm's
 * headers. */
#include "verify/compiler.h"

#include "base/file.h"
#include "base/path.h"
#include "buildsys/compile_database.h"

#include <glob.h>
#include <unistd.h>

#define USUAL_ROCM "/opt/rocm"
#define HOW_TO_GET_ONE \
    "Install ROCm 6.4 or later (https://rocm.docs.amd.com) or your distribution's hipcc package; no GPU is needed. " \
    "Then put hipcc on the PATH, set ROCM_PATH or HIPCXX, or pass --compiler"

/* The range of Debian's clang++-NN that is tried. */
enum { NEWEST_CLANG = 30, OLDEST_CLANG = 17 };

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool is_program(const char *path) {
    return file_is_regular(path) && !access(path, X_OK);
}

/* A relative entry of PATH is passed over: it could lie in the tree that is being verified. */
static const char *find_program(Arena *arena, const char *name) {
    if (strchr(name, '/'))
        return is_program(name) ? name : NULL;
    const char *folders = setting("PATH");
    for (Text rest = text_of(folders ? folders : ""), folder; text_split(&rest, ':', &folder);) {
        const char *path = path_join(arena, text_copy(arena, folder), name);
        if (*path == '/' && is_program(path))
            return path;
    }
    return NULL;
}

static const char *find_in_rocm(Arena *arena, const char *rocm) {
    static const char *const places[] = {"bin/amdclang++", "bin/hipcc", "llvm/bin/clang++"};
    for (size_t i = 0; rocm && i < COUNT_OF(places); i++)
        if (is_program(path_join(arena, rocm, places[i])))
            return path_join(arena, rocm, places[i]);
    return NULL;
}

static const char *find_plain_clang(Arena *arena) {
    const char *path = NULL;
    for (int version = NEWEST_CLANG; !path && version >= OLDEST_CLANG; version--)
        path = find_program(arena, string_format(arena, "clang++-%d", version));
    return path ? path : find_program(arena, "clang++");
}

static const char *search(Arena *arena) {
    const char *rocm = setting("ROCM_PATH");
    const char *path = find_in_rocm(arena, rocm);
    path = path ? path : find_program(arena, "hipcc");
    path = path ? path : find_program(arena, "amdclang++");
    path = path ? path : find_in_rocm(arena, USUAL_ROCM);
    bool has_headers = file_is_regular(path_join(arena, rocm ? rocm : "/usr", "include/hip/hip_runtime.h"));
    return path || !has_headers ? path : find_plain_clang(arena);
}

/* The ROCm that ROCM_PATH names, or that the program is a part of. */
static const char *find_rocm(Arena *arena, const char *program) {
    const char *above = path_folder(arena, path_folder(arena, program));
    const char *const candidates[] = {setting("ROCM_PATH"), above, path_folder(arena, above), USUAL_ROCM};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i] && *candidates[i] &&
            file_is_regular(path_join(arena, candidates[i], "include/hip/hip_runtime.h")))
            return candidates[i];
    return NULL;
}

/* Distributions put the device libraries where only their own clang looks. */
static void add_device_libraries(Arena *arena, const char *rocm, Strings *command) {
    glob_t found;
    if (glob(path_join(arena, rocm, "lib/llvm*/lib/clang/*/amdgcn/bitcode"), 0, NULL, &found))
        return;
    ARRAY_PUSH(arena, command, string_format(arena, "--rocm-device-lib-path=%s", found.gl_pathv[found.gl_pathc - 1]));
    globfree(&found);
}

static void describe_rocm(Arena *arena, Compiler *compiler) {
    const char *program = compiler->command.items[0];
    const char *rocm = find_rocm(arena, program);

    if (!rocm || !strcmp(rocm, "/usr"))
        return;
    compiler->include_dir = path_join(arena, rocm, "include");
    for (size_t i = 1; i < compiler->command.count; i++)
        if (text_starts_with(text_of(compiler->command.items[i]), "--rocm-path"))
            return;
    if (text_starts_with(text_of(path_name(program)), "clang")) {
        ARRAY_PUSH(arena, &compiler->command, string_format(arena, "--rocm-path=%s", rocm));
        add_device_libraries(arena, rocm, &compiler->command);
    }
}

bool compiler_find(Arena *arena, const char *chosen, Compiler *compiler, Error *error) {
    const char *given = chosen ? chosen : setting("HIPCXX");
    const char *whole = given ? find_program(arena, given) : search(arena);
    *compiler = (Compiler){0};
    if (whole)
        ARRAY_PUSH(arena, &compiler->command, whole);
    else if (given)
        compiler->command = command_line_split(arena, text_of(given));
    else
        return error_set(error, "found no HIP compiler. " HOW_TO_GET_ONE);
    if (!compiler->command.count || !(compiler->command.items[0] = find_program(arena, compiler->command.items[0])))
        return error_set(error, "%s names '%s', which is not a program. " HOW_TO_GET_ONE,
                         chosen ? "--compiler" : "HIPCXX", given);
    describe_rocm(arena, compiler);
    return true;
}
