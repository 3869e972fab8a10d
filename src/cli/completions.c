/* The `completions` command: the tables of commands and options -> a script for bash, zsh or fish. */
#include "base/buffer.h"
#include "cli/console.h"
#include "rules/catalog.h"

static bool offers(const Command *command, const Option *option) {
    return command->run && option_applies(option, command->name);
}

static bool takes(const Option *option, const char *value) {
    return option->value && !strcmp(option->value, value);
}

/* Separated by spaces, or NULL if any value will do. */
static const char *choices(Arena *arena, const char *listed) {
    if (!listed || !strchr(listed, '|') || listed[0] == '[' || (listed[0] >= 'A' && listed[0] <= 'Z'))
        return NULL;
    char *words = text_copy(arena, text_of(listed));
    for (char *bar = words; (bar = strchr(bar, '|'));)
        *bar = ' ';
    return words;
}

static const char *operand_choices(Arena *arena, const Command *command) {
    if (strcmp(command->name, "explain") != 0)
        return choices(arena, command->operands);
    Strings ids = catalog_ids(arena);
    Buffer words = {.arena = arena};
    for (size_t i = 0; i < ids.count; i++)
        buffer_format(&words, "%s%s", i ? " " : "", ids.items[i]);
    return buffer_string(&words);
}

/* For use between double quotes. */
static const char *escaped(Arena *arena, const char *text, const char *special) {
    Buffer result = {.arena = arena};
    for (const char *at = text; *at; at++)
        buffer_format(&result, "%s%c", strchr(special, *at) ? "\\" : "", *at);
    return buffer_string(&result);
}

static void bash_commands(Buffer *script) {
    for (size_t i = 0; i < command_count; i++) {
        const Command *command = &command_table[i];
        const char *operands = operand_choices(script->arena, command);
        buffer_format(script, "      %s) words='%s' flags='", command->name, operands ? operands : "");
        for (size_t j = 0; j < option_count; j++)
            if (offers(command, &option_table[j]))
                buffer_format(script, " --%s", option_table[j].name);
        buffer_add_string(script, "' ;;\n");
    }
}

static void write_bash(Buffer *script) {
    buffer_add_string(script, "_cu2hip() {\n"
                              "  local current=${COMP_WORDS[COMP_CWORD]} word words='' flags='--help --version'\n"
                              "  if [ \"$COMP_CWORD\" = 1 ]; then\n    words='");
    for (size_t i = 0; i < command_count; i++)
        buffer_format(script, " %s", command_table[i].name);
    buffer_add_string(script, "'\n  else\n    case ${COMP_WORDS[1]} in\n");
    bash_commands(script);
    buffer_add_string(script, "    esac\n  fi\n  case ${COMP_WORDS[COMP_CWORD - 1]} in\n");
    for (size_t i = 0; i < option_count; i++) {
        const char *words = choices(script->arena, option_table[i].value);
        if (words)
            buffer_format(script, "    --%s) words='%s' ;;\n", option_table[i].name, words);
    }
    buffer_add_string(script, "  esac\n  case $current in -*) words=$flags ;; esac\n"
                              "  COMPREPLY=()\n"
                              "  while read -r word; do COMPREPLY+=(\"$word\"); done < <(compgen -W \"$words\" -- "
                              "\"$current\")\n"
                              "}\ncomplete -o default -F _cu2hip cu2hip\n");
}

static void zsh_option(Buffer *script, const Option *option) {
    Arena *arena = script->arena;
    const char *words = choices(arena, option->value);
    const char *action = !option->value          ? ""
                         : words                 ? string_format(arena, ":value:(%s)", words)
                         : takes(option, "DIR")  ? ":folder:_files -/"
                         : takes(option, "FILE") ? ":file:_files"
                                                 : ":value: ";
    const char *help = escaped(arena, option->help, "[]\"$`");
    buffer_format(script, " \\\n    \"*--%s%s[%s]%s\"", option->name, option->value ? "=" : "", help, action);
    if (option->letter)
        buffer_format(script, " \\\n    \"*-%s%s[%s]%s\"", option->letter, option->value ? "+" : "", help, action);
}

static void write_zsh(Buffer *script) {
    buffer_add_string(script, "#compdef cu2hip\nif ((CURRENT == 2)); then\n  local -a names=(\n");
    for (size_t i = 0; i < command_count; i++)
        buffer_format(script, "    \"%s:%s\"\n", command_table[i].name,
                      escaped(script->arena, command_table[i].summary, "\"$`"));
    buffer_add_string(script, "  )\n  _describe command names\n  return\nfi\n"
                              "shift words\n((CURRENT--))\ncase $words[1] in\n");
    for (size_t i = 0; i < command_count; i++) {
        const char *operands = operand_choices(script->arena, &command_table[i]);
        buffer_format(script, "  %s) _arguments \"*:argument:%s\"", command_table[i].name,
                      operands ? string_format(script->arena, "(%s)", operands) : "_files");
        for (size_t j = 0; j < option_count; j++)
            if (offers(&command_table[i], &option_table[j]))
                zsh_option(script, &option_table[j]);
        buffer_add_string(script, " ;;\n");
    }
    buffer_add_string(script, "esac\n");
}

static void fish_option(Buffer *script, const Option *option) {
    const char *words = choices(script->arena, option->value);
    buffer_add_string(script, "complete -c cu2hip");
    if (option->commands)
        buffer_format(script, " -n '__fish_seen_subcommand_from %s'", option->commands);
    if (option->letter)
        buffer_format(script, " -s %s", option->letter);
    if (words)
        buffer_format(script, " -x -a '%s'", words);
    else if (option->value)
        buffer_add_string(script, takes(option, "DIR") || takes(option, "FILE") ? " -r" : " -x");
    buffer_format(script, " -l %s -d \"%s\"\n", option->name, escaped(script->arena, option->help, "\"$"));
}

static void write_fish(Buffer *script) {
    for (size_t i = 0; i < command_count; i++) {
        const Command *command = &command_table[i];
        const char *operands = operand_choices(script->arena, command);
        buffer_format(script, "complete -c cu2hip -n __fish_use_subcommand -f -a %s -d \"%s\"\n", command->name,
                      escaped(script->arena, command->summary, "\"$"));
        if (operands)
            buffer_format(script, "complete -c cu2hip -n '__fish_seen_subcommand_from %s' -f -a '%s'\n", command->name,
                          operands);
    }
    for (size_t i = 0; i < option_count; i++)
        fish_option(script, &option_table[i]);
}

Status completions_command(Invocation *invocation) {
    static const struct {
        const char *name;
        void (*write)(Buffer *script);
    } shells[] = {{"bash", write_bash}, {"zsh", write_zsh}, {"fish", write_fish}};
    const Strings *operands = &invocation->options.operands;
    for (size_t i = 0; i < COUNT_OF(shells) && operands->count == 1; i++) {
        Buffer script = {.arena = invocation->arena};
        if (strcmp(operands->items[0], shells[i].name) != 0)
            continue;
        shells[i].write(&script);
        return console_print(buffer_text(&script));
    }
    return console_refuse("name one shell: bash, zsh or fish");
}
