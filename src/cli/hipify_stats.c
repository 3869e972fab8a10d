/* One block for each file, and one named GLOBAL if there are several. */
#include "cli/hipify_stats.h"

#include "base/buffer.h"
#include "base/encoding.h"

typedef struct {
    size_t edits, lines, findings;
    Tallies libraries;
} Counts;

static void add_count(Buffer *output, bool as_csv, const char *label, size_t count) {
    buffer_format(output, as_csv ? "%s;%zu\n" : "  %s: %zu\n", label, count);
}

static void add_block(Buffer *output, bool as_csv, const char *name, const Counts *counts) {
    const char *start = as_csv ? "" : "[HIPIFY] info: ";
    buffer_format(output, "\n%sfile '%s' statistics:\n", start, name);
    add_count(output, as_csv, "CONVERTED refs count", counts->edits);
    add_count(output, as_csv, "TOTAL lines of code", counts->lines);
    add_count(output, as_csv, "WARNINGS", counts->findings);
    buffer_format(output, "%sCONVERTED refs by API:\n", start);
    for (size_t i = 0; i < counts->libraries.count; i++)
        add_count(output, as_csv, counts->libraries.items[i].name, counts->libraries.items[i].count);
}

static Counts count_file(const Report *report, const FileSummary *file) {
    Counts counts = {file->edits, file->lines, 0, file->libraries};
    const char *name = text_as_utf8(report->arena, text_of(file->path));
    for (size_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        counts.findings += finding->severity != SEVERITY_NOTE && !strcmp(finding->file, name);
    }
    return counts;
}

Text hipify_stats(const Report *report, bool as_csv) {
    Buffer output = {.arena = report->arena};
    Counts total = {0};
    for (size_t i = 0; i < report->files.count; i++) {
        Counts counts = count_file(report, &report->files.items[i]);
        add_block(&output, as_csv, report_path(report, report->arena, report->files.items[i].path), &counts);
        total.edits += counts.edits;
        total.lines += counts.lines;
        total.findings += counts.findings;
        for (size_t j = 0; j < counts.libraries.count; j++)
            tallies_add(report->arena, &total.libraries, counts.libraries.items[j].name,
                        counts.libraries.items[j].count);
    }
    if (report->files.count > 1)
        add_block(&output, as_csv, "GLOBAL", &total);
    return buffer_text(&output);
}
