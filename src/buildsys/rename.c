/* For --rename: the suffix .cu becomes .hip in names, patterns and suffix rules.
 *
 *     $(wildcard src/k*.cu)  ->  $(wildcard src/k*.hip)          .cu.o:  ->  .hip.o: */
#include "base/lines.h"
#include "buildsys/build.h"

static void rename_in_line(Build *build, Range line) {
    Text source = text_slice(build->source, 0, line.end);
    for (size_t at = line.begin; (at = text_find(source, at, "cu")) != NOT_FOUND; at++) {
        Range suffix = range_of_name(source, at);
        char before = at ? source.data[at - 1] : '\n';
        if (suffix.end != at + 2 || build_is_claimed(build, suffix))
            continue;
        if (before == '.')
            build_replace(build, suffix, "hip");
        else if (is_any_of(before, " \t=,{(|\"'"))
            changes_report(build->changes, "build-source-suffix", suffix.begin, suffix.end,
                           "if 'cu' is a file suffix here, it no longer matches the renamed files");
    }
}

void sources_rename(Build *build) {
    Text source = build->source;
    for (size_t start = 0; start < source.size; start = line_after(source, start)) {
        Range line = {start, line_end(source, start)};
        if (!text_starts_with(text_trim(range_text(source, line)), "#"))
            rename_in_line(build, line);
    }
}
