/* The `explain` and `rules` commands, which only read what is built in and the user's rules. */
#include "cli/console.h"
#include "cli/explanation.h"
#include "cli/rule_listing.h"

Status explain_command(Invocation *invocation) {
    const Options *options = &invocation->options;
    Buffer output = {.arena = invocation->arena};
    bool all_known = true;
    if (!options->operands.count)
        explain_all_findings(&output);
    for (size_t i = 0; i < options->operands.count; i++) {
        Buffer one = {.arena = invocation->arena};
        Error error;
        if (explain_word(&one, invocation->rules, &options->job.settings, options->operands.items[i], &error)) {
            buffer_format(&output, "%s%s", output.size ? "\n" : "", buffer_string(&one));
        } else {
            console_fail(&error);
            all_known = false;
        }
    }
    return console_print(buffer_text(&output)) == STATUS_CLEAN && all_known ? STATUS_CLEAN : STATUS_TROUBLE;
}

Status rules_command(Invocation *invocation) {
    const Options *options = &invocation->options;
    Buffer output = {.arena = invocation->arena};
    if (!options->operands.count) {
        list_coverage(&output, invocation->rules, &options->job.settings);
    } else if (!list_matching_rules(&output, invocation->rules, &options->operands)) {
        console_say("note", "no rule matches");
        return STATUS_FINDINGS; /* As grep does. */
    }
    return console_print(buffer_text(&output));
}
