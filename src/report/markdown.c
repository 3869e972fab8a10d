/* A report -> Markdown that fits in a comment on a pull request. */
#include "report/formats.h"
#include "report/output.h"
#include "report/totals.h"

/* GitHub refuses a comment of more than 65,536 characters. Each list stops once the text has reached its limit. */
enum { FAILURES_LIMIT = 8000, CAUSES_LIMIT = 24000, FINDINGS_LIMIT = 56000, CAUSES_SHOWN = 25, CELL_LIMIT = 600 };

/* One line, cut at the start of a character. */
static const char *cell_text(Arena *arena, const char *text) {
    Buffer line = {.arena = arena};
    output_harmless(&line, text);
    if (line.size > CELL_LIMIT) {
        size_t end = CELL_LIMIT;
        while ((line.data[end] & 0xC0) == 0x80)
            end--;
        buffer_set_size(&line, end);
        buffer_add_string(&line, "…");
    }
    return buffer_string(&line);
}

/* A zero-width space keeps "@name" and "#1" from becoming a mention or a link, which a backslash does not. */
static void add_prose(Buffer *output, const char *text) {
    for (const char *at = cell_text(output->arena, text); *at; at++) {
        if (strchr("\\`*_[]<>|~&$!", *at))
            buffer_add_character(output, '\\');
        buffer_add_character(output, *at);
        if (*at == '@' || (*at == '#' && is_digit(at[1])) || (*at == ':' && at[1] == '/'))
            buffer_add_string(output, "&#8203;");
    }
}

static void add_code(Buffer *output, const char *text) {
    if (!*text || strpbrk(text, "`|\\")) {
        add_prose(output, text);
        return;
    }
    const char *line = cell_text(output->arena, text);
    buffer_format(output, "`%s`", line);
}

static void add_rest(Buffer *output, size_t left_out, const char *noun) {
    if (left_out)
        buffer_format(output, "\nThe JSON and HTML reports have %s.\n", counted(output->arena, left_out, noun));
}

static void add_needs(Buffer *output, const Report *report) {
    Strings libraries = report_rocm_libraries(report, output->arena);
    Strings flags = report_link_flags(report, output->arena);
    for (size_t i = 0; i < libraries.count; i++) {
        buffer_add_string(output, i ? ", " : "\nROCm libraries needed: ");
        add_prose(output, libraries.items[i]);
    }
    for (size_t i = 0; libraries.count && i < flags.count; i++) {
        buffer_add_string(output, i ? " " : ". Link with ");
        add_code(output, flags.items[i]);
    }
    buffer_add_string(output, libraries.count ? ".\n" : "");
}

static void add_failures(Buffer *output, const Report *report) {
    buffer_add_string(output, "\n### Could not be read or written\n\n");
    size_t shown = 0;
    for (; shown < report->failures.count && output->size < FAILURES_LIMIT; shown++) {
        buffer_add_string(output, "- ");
        add_code(output, report->failures.items[shown]);
        buffer_add_character(output, '\n');
    }
    add_rest(output, report->failures.count - shown, "more failure");
}

static void add_causes(Buffer *output, const Report *report) {
    Causes causes = report_causes(report, output->arena);
    buffer_add_string(output, "\n### What is left\n\n| severity | cause | places | files | next step |\n"
                              "| --- | --- | ---: | ---: | --- |\n");
    size_t shown = 0;
    for (; shown < causes.count && shown < CAUSES_SHOWN && output->size < CAUSES_LIMIT; shown++) {
        const Cause *cause = &causes.items[shown];
        buffer_format(output, "| %s | ", severity_name(cause->severity));
        add_prose(output, cause->first->id);
        buffer_add_character(output, ' ');
        add_code(output, cause->first->subject ? cause->first->subject : "");
        buffer_format(output, " | %zu | %zu | ", cause->count, cause->files);
        add_prose(output, cause->first->help ? cause->first->help : "");
        buffer_add_string(output, " |\n");
    }
    add_rest(output, causes.count - shown, "more cause");
}

static void add_finding(Buffer *output, const Report *report, const Finding *finding) {
    const char *path = report_path(report, output->arena, finding->file);
    buffer_add_string(output, "| ");
    add_code(output, string_format(output->arena, "%s:%zu", path, finding->line));
    buffer_format(output, " | %s | ", severity_name(finding->severity));
    add_prose(output, finding->message);
    buffer_add_string(output, " |\n");
}

/* The worst come first, so that they are the last to be left out. */
static void add_findings(Buffer *output, const Report *report) {
    buffer_format(output, "\n<details><summary>%s</summary>\n\n| place | severity | message |\n| --- | --- | --- |\n",
                  counted(output->arena, report->findings.count, "finding"));
    size_t shown = 0;
    for (Severity severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--) {
        for (size_t i = 0; i < report->findings.count && output->size < FINDINGS_LIMIT; i++) {
            if (report->findings.items[i].severity == severity) {
                add_finding(output, report, &report->findings.items[i]);
                shown++;
            }
        }
    }
    add_rest(output, report->findings.count - shown, "more finding");
    buffer_add_string(output, "\n</details>\n");
}

void report_to_markdown(Buffer *output, const Report *report) {
    buffer_format(output, "## cu2hip: %s\n\n%s. Findings are measured against ROCm %u.%u.\n",
                  report_findings_sentence(report, output->arena), report_work_sentence(report, output->arena),
                  report->settings.rocm.major, report->settings.rocm.minor);
    add_needs(output, report);
    if (report->failures.count)
        add_failures(output, report);
    if (report->findings.count) {
        add_causes(output, report);
        add_findings(output, report);
    }
}
