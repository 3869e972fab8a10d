/* The `merge` command: JSON reports in, and out again as if one run had made them. */
#include "report/merge.h"
#include "cli/console.h"

#include <unistd.h>

Status merge_command(Invocation *invocation) {
    Options *options = &invocation->options;
    Report report = {.arena = invocation->arena};
    Error error;
    if (!options->operands.count)
        return console_refuse("name the JSON reports to merge");
    if (!report_merge(&report, &options->operands, &error))
        return console_fail(&error);
    if (options->new_baseline && report.accepted_count)
        return console_refuse("these reports lack the findings that a baseline accepted; "
                              "to write a new one, make them with --baseline none");
    /* Applied a second time, a baseline would accept a new copy of a finding that it lists. */
    if (report.accepted_count || report.outdated_count)
        options->baseline = NULL;
    return console_conclude(options, &report, NULL, STDOUT_FILENO);
}
