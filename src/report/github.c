/* A report -> the workflow commands that GitHub Actions shows as annotations. */
#include "report/formats.h"
#include "report/totals.h"

static const char *const commands[] = {[SEVERITY_DEFAULT] = "notice",
                                       [SEVERITY_NOTE] = "notice",
                                       [SEVERITY_WARNING] = "warning",
                                       [SEVERITY_ERROR] = "error"};

/* The runner decodes only these. Other control characters would reach the log as they are, so they become spaces. */
static void add_escaped(Buffer *output, const char *text, bool is_property) {
    for (const char *at = text; *at; at++) {
        if (strchr(is_property ? "%\r\n:," : "%\r\n", *at))
            buffer_format(output, "%%%02X", (unsigned)*at);
        else
            buffer_add_character(output, (char)((unsigned char)*at < ' ' ? ' ' : *at));
    }
}

void report_to_github(Buffer *output, const Report *report) {
    for (size_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        const char *path = report_path(report, output->arena, finding->file);
        buffer_format(output, "::%s file=", commands[finding->severity]);
        add_escaped(output, path, true);
        buffer_format(output, ",line=%zu,col=%zu,endColumn=%zu,title=cu2hip ", finding->line, finding->column,
                      finding->column + finding->width);
        add_escaped(output, finding->id, true);
        /* The log shows only the message, so the place is repeated there. */
        buffer_add_string(output, "::");
        add_escaped(output, path, false);
        buffer_format(output, ":%zu:%zu: ", finding->line, finding->column);
        add_escaped(output, finding_with_help(output->arena, finding), false);
        buffer_add_character(output, '\n');
    }
}
