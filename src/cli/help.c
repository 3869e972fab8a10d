/* Lays out the help texts. */
#include "cli/help.h"

#include "base/buffer.h"

enum { FLAG_WIDTH = 26 };

Text help_overview(Arena *arena) {
    Buffer text = {.arena = arena};
    buffer_add_string(&text, "cu2hip ports CUDA code to HIP, and says what it could not do.\n\n"
                             "Usage: cu2hip COMMAND [OPTION...] [ARGUMENT...]\n\nCommands:\n");
    for (size_t i = 0; i < command_count; i++)
        buffer_format(&text, "  %-12s %s\n", command_table[i].name, command_table[i].summary);
    buffer_add_string(&text, "\nExamples:\n"
                             "  cu2hip check src                            see what a port would involve\n"
                             "  cu2hip port src -o hip --report port.html   port a tree, with a page to plan by\n"
                             "  cu2hip port kernel.cu                       print one file as HIP\n"
                             "\nExit status: 0 all is well; 1 there is a finding at or above --fail-on; 2 trouble.\n"
                             "See 'cu2hip COMMAND --help' for its options, and 'cu2hip --version'.\n");
    return buffer_text(&text);
}

static void add_option(Buffer *text, const Option *option) {
    const char *flag = string_format(text->arena, "%s--%s%s%s",
                                     option->letter ? string_format(text->arena, "-%s, ", option->letter) : "    ",
                                     option->name, option->value ? " " : "", option->value ? option->value : "");
    if (strlen(flag) > FLAG_WIDTH) {
        buffer_format(text, "  %s\n", flag);
        flag = "";
    }
    buffer_format(text, "  %-*s  %s\n", FLAG_WIDTH, flag, option->help);
}

Text help_for_command(Arena *arena, const Command *command) {
    Buffer text = {.arena = arena};
    buffer_format(&text, "cu2hip %s: %s\n\nUsage: cu2hip %s [OPTION...] %s\n\nOptions, with defaults in brackets:\n",
                  command->name, command->summary, command->name, command->operands);
    for (size_t i = 0; i < option_count; i++)
        if (option_applies(&option_table[i], command->name))
            add_option(&text, &option_table[i]);
    return buffer_text(&text);
}
