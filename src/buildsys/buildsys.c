/* Tells what kind of build file a path is, and runs that kind's steps. */
#include "base/path.h"
#include "buildsys/build.h"

/* The fact "NAME-files" lists each kind's file names, and `probe` rows name the kinds in which they count. */
typedef struct {
    const char *name;
    void (*port)(Build *build); /* NULL for a kind that only gets findings. */
} BuildKind;

/* The first that matches wins: Makefile.am and make.sh are not Makefiles. */
static const BuildKind build_kinds[] = {
    {"cmake", cmake_port}, {"shell", shell_port}, {"autotools", NULL}, {"python", NULL},    {"meson", NULL},
    {"bazel", NULL},       {"msbuild", NULL},     {"other", NULL},     {"container", NULL}, {"make", makefile_port},
};

static const BuildKind *kind_of(Rules *rules, const char *path) {
    Arena scratch = {0};
    const BuildKind *kind = NULL;
    for (size_t i = 0; i < COUNT_OF(build_kinds) && !kind; i++)
        if (fact_matches(rules, &scratch, string_format(&scratch, "%s-files", build_kinds[i].name),
                         text_of(path_name(path))))
            kind = &build_kinds[i];
    bool is_document = kind && fact_matches(rules, &scratch, "not-build-files", text_of(path_name(path)));
    arena_release(&scratch);
    return is_document ? NULL : kind;
}

bool buildsys_handles(Rules *rules, const char *path) {
    return kind_of(rules, path) != NULL;
}

void buildsys_port(const BuildRequest *request, Changes *changes) {
    const BuildKind *kind = kind_of(request->rules, request->path);
    if (!kind)
        return;
    Build build = {.request = request,
                   .rules = request->rules,
                   .changes = changes,
                   .arena = changes->arena,
                   .source = changes->source,
                   .claimed = ARENA_ARRAY(changes->arena, bool, changes->source.size + 1)};
    if (kind->port)
        kind->port(&build);
    probes_report(&build, kind->name);
    if (request->settings->rename)
        sources_rename(&build);
}
