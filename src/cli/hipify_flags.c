/* HIPIFY's flags take one dash or two, and their value after "=" or as the next word. */
#include "cli/hipify_flags.h"

#include "base/buffer.h"

typedef enum { SWITCH, STRING, SKIP_LIST, PORT_VALUE, PORT_LIST, ACCEPTED } FlagKind;

typedef struct {
    const char *name;
    const char *value; /* NULL for a switch. */
    FlagKind kind;
    size_t offset;         /* For SWITCH and STRING. */
    const char *port_flag; /* For PORT_VALUE and PORT_LIST. */
    const char *help;
} Flag;

#define FIELD(member) offsetof(HipifyFlags, member)

static const Flag flag_table[] = {
    {"o", "FILE", STRING, FIELD(output), NULL, "write the one input's port to FILE"},
    {"o-dir", "DIR", STRING, FIELD(output_folder), NULL, "write each port to DIR/NAME.hip"},
    {"inplace", NULL, SWITCH, FIELD(in_place), NULL, "replace each file, and keep the original as FILE.prehip"},
    {"no-backup", NULL, SWITCH, FIELD(no_backup), NULL, "with -inplace, keep no original"},
    {"no-output", NULL, SWITCH, FIELD(no_output), NULL, "write no port"},
    {"examine", NULL, SWITCH, FIELD(examine), NULL, "-no-output and -print-stats"},
    {"print-stats", NULL, SWITCH, FIELD(print_stats), NULL, "print counts to standard error"},
    {"print-stats-csv", NULL, SWITCH, FIELD(print_csv), NULL, "write counts to FILE.csv, or for many to sum_stat.csv"},
    {"o-stats", "FILE", STRING, FIELD(stats_file), NULL, "write those counts to FILE"},
    {"quiet-warnings", NULL, SWITCH, FIELD(quiet), NULL, "print no findings"},
    {"exclude-dirs", "A,B", SKIP_LIST, 0, NULL, "skip the files in these folders"},
    {"exclude-files", "A,B", SKIP_LIST, 0, NULL, "skip these files"},
    {"whitelist", "A,B", PORT_LIST, 0, "--keep", "leave these names alone"},
    {"hip-kernel-execution-syntax", NULL, SWITCH, FIELD(launch_macro), NULL, "turn <<< >>> into hipLaunchKernelGGL"},
    {"cuda-kernel-execution-syntax", NULL, ACCEPTED, 0, NULL, "keep <<< >>>, as is the default"},
    {"experimental", NULL, ACCEPTED, 0, NULL, "no effect: every rule is always on"},
    {"miopen", NULL, ACCEPTED, 0, NULL, "no effect: hipDNN is never the target"},
    {"cuda-path", "DIR", PORT_VALUE, 0, "--cuda-path", "the CUDA toolkit"},
    {"p", "DIR", PORT_VALUE, 0, "-p", "the folder with compile_commands.json"},
    {"I", "DIR", PORT_VALUE, 0, "-I", "search this folder for included files"},
    {"D", "NAME", PORT_VALUE, 0, "-D", "define a macro for the parser"},
    {"help", NULL, SWITCH, FIELD(help), NULL, "show this help"},
    {"version", NULL, SWITCH, FIELD(version), NULL, "show cu2hip's version"},
};

static const Flag *flag_named(Text name) {
    for (size_t i = 0; i < COUNT_OF(flag_table); i++)
        if (text_is(name, flag_table[i].name))
            return &flag_table[i];
    return NULL;
}

static void pass_on(HipifyFlags *flags, const char *port_flag, const char *value) {
    ARRAY_PUSH(flags->arena, &flags->port_words, port_flag);
    ARRAY_PUSH(flags->arena, &flags->port_words, value);
}

static void apply(HipifyFlags *flags, const Flag *flag, const char *value) {
    void *field = (char *)flags + flag->offset;
    if (flag->kind == SWITCH)
        *(bool *)field = true;
    if (flag->kind == STRING)
        *(const char **)field = value;
    if (flag->kind == PORT_VALUE)
        pass_on(flags, flag->port_flag, value);
    for (Text rest = text_of(value), item; text_split(&rest, ',', &item);) {
        if (item.size && flag->kind == SKIP_LIST)
            ARRAY_PUSH(flags->arena, &flags->skipped, text_copy(flags->arena, item));
        if (item.size && flag->kind == PORT_LIST)
            pass_on(flags, flag->port_flag, text_copy(flags->arena, item));
    }
}

/* Of the compiler flags after "--", only include folders and macros bear on the port. */
static void take_compiler_flags(HipifyFlags *flags, char *const *words) {
    static const char *const spellings[][2] = {{"-I", "-I"}, {"-isystem", "-I"}, {"-iquote", "-I"}, {"-D", "-D"}};
    for (; *words; words++) {
        for (size_t i = 0; i < COUNT_OF(spellings); i++) {
            if (!text_starts_with(text_of(*words), spellings[i][0]))
                continue;
            const char *joined = *words + strlen(spellings[i][0]);
            if (*joined || words[1])
                pass_on(flags, spellings[i][1], *joined ? joined : *++words);
            break;
        }
    }
}

/* Moves `words` on if the value is the next word. */
static bool take_flag(HipifyFlags *flags, char *const **words, Error *error) {
    const char *word = **words;
    const char *name = word + (word[1] == '-' ? 2 : 1);
    const char *equals = strchrnul(name, '=');
    const Flag *flag = flag_named((Text){name, (size_t)(equals - name)});
    const char *value = *equals ? equals + 1 : NULL;
    if (!flag && (word[1] == 'I' || word[1] == 'D')) {
        flag = flag_named((Text){name, 1});
        value = name + 1;
    }
    if (!flag)
        return error_set(error, "HIPIFY's option %s is not supported; 'cu2hip hipify -help' lists those that are",
                         word);
    if (!flag->value && value)
        return error_set(error, "-%s takes no value", flag->name);
    if (flag->value && !value && !(*words)[1])
        return error_set(error, "-%s needs a value: %s", flag->name, flag->value);
    apply(flags, flag, value ? value : flag->value ? *++*words : "");
    return true;
}

static bool check_combination(const HipifyFlags *flags, Error *error) {
    if (!flags->files.count)
        return error_set(error, "name at least one file");
    if (flags->output && flags->files.count > 1)
        return error_set(error, "-o takes one input file; for more, use --o-dir");
    if (flags->in_place && (flags->output || flags->output_folder))
        return error_set(error, "-inplace does not go with -o or --o-dir");
    if (flags->no_output && (flags->in_place || flags->output || flags->output_folder))
        return error_set(error, "-no-output and -examine do not go with -inplace, -o or --o-dir");
    return true;
}

bool hipify_flags_parse(HipifyFlags *flags, char *const *words, Error *error) {
    for (; *words && strcmp(*words, "--") != 0; words++) {
        if (**words != '-' || !(*words)[1])
            ARRAY_PUSH(flags->arena, &flags->files, *words);
        else if (!take_flag(flags, &words, error))
            return false;
    }
    take_compiler_flags(flags, words);
    flags->no_output = flags->no_output || flags->examine;
    flags->print_stats = flags->print_stats || flags->examine;
    return flags->help || flags->version || check_combination(flags, error);
}

Text hipify_flags_help(Arena *arena) {
    Buffer text = {.arena = arena};
    buffer_add_string(&text, "cu2hip hipify: takes the place of hipify-perl or hipify-clang in a script\n\n"
                             "Usage: cu2hip hipify [OPTION...] FILE... [-- COMPILER_FLAG...]\n\n"
                             "Ports go to standard output; through a link named hipify-clang, to FILE.hip.\n\n"
                             "Options, with one dash or two:\n");
    for (size_t i = 0; i < COUNT_OF(flag_table); i++) {
        const Flag *flag = &flag_table[i];
        buffer_format(&text, "  -%-29s %s\n",
                      flag->value ? string_format(arena, "%s %s", flag->name, flag->value) : flag->name, flag->help);
    }
    return buffer_text(&text);
}
