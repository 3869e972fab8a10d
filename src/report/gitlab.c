/* A report -> GitLab's code quality format, which merge requests show. */
#include "report/baseline.h"
#include "report/formats.h"
#include "report/json_value.h"
#include "report/totals.h"

static const char *const severities[] = {
    [SEVERITY_DEFAULT] = "info", [SEVERITY_NOTE] = "info", [SEVERITY_WARNING] = "minor", [SEVERITY_ERROR] = "critical"};

void report_to_gitlab(Buffer *output, const Report *report) {
    Arena *arena = output->arena;
    Strings fingerprints = report_fingerprints(report, arena);
    json_t *issues = json_array();
    for (size_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        json_t *location = json_pack("{ss s{so}}", "path", report_path(report, arena, finding->file), "lines", "begin",
                                     json_of_size(finding->line));
        json_t *issue = json_object();
        json_object_set_new(issue, "check_name", json_of_bytes(finding->id));
        json_object_set_new(issue, "description", json_of_bytes(finding_with_help(arena, finding)));
        json_object_set_new(issue, "severity", json_string(severities[finding->severity]));
        json_object_set_new(issue, "fingerprint", json_string(fingerprints.items[i]));
        json_object_set_new(issue, "location", location);
        json_array_append_new(issues, issue);
    }
    json_move_to_buffer(output, issues, JSON_INDENT(2));
    buffer_add_character(output, '\n');
}
