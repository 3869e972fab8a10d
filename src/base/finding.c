/* Names of severities, and the order of findings. */
#include "base/finding.h"

static const char *const severity_names[] = {
    [SEVERITY_DEFAULT] = "", [SEVERITY_NOTE] = "note", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};

const char *severity_name(Severity severity) {
    return severity_names[severity];
}

bool severity_parse(Text name, Severity *severity) {
    for (Severity candidate = SEVERITY_NOTE; candidate <= SEVERITY_ERROR; candidate++) {
        if (text_is(name, severity_names[candidate])) {
            *severity = candidate;
            return true;
        }
    }
    return false;
}

static int compare_findings(const void *left_item, const void *right_item) {
    const Finding *left = left_item;
    const Finding *right = right_item;
    int order = strcmp(left->file, right->file);
    if (!order)
        order = (left->line > right->line) - (left->line < right->line);
    if (!order)
        order = (left->column > right->column) - (left->column < right->column);
    if (!order)
        order = strcmp(left->id, right->id);
    return order ? order : strcmp(left->message, right->message);
}

void findings_sort(Findings *findings) {
    ARRAY_SORT(findings, compare_findings);
}
