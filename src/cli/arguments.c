// Parsing a command's words, and printing its help. Both follow from its `cli_command`.
#include <stdio.h>
#include <string.h>

#include "cli/command.h"
#include "cli/report.h"
#include "io/suggest.h"

typedef struct cli_parser {
    const cli_command *command;
    char *const *next;
    bool is_given[MOST_FLAGS];
    cli_arguments *arguments;
    sil_error *error;
} cli_parser;

static const char *shortest_name(const cli_option *option) {
    return option->short_name != NULL ? option->short_name : option->name;
}

static const cli_flag *find_flag(const cli_command *command, const char *name) {
    for (const cli_flag *flag = command->flags; flag->option != NULL; flag++) {
        if (strcmp(name, flag->option->name) == 0 ||
            strcmp(name, shortest_name(flag->option)) == 0) {
            return flag;
        }
    }
    return NULL;
}

static bool refuse_option(const cli_parser *state, const char *name) {
    const char *names[MOST_FLAGS + 3] = {NULL};
    size_t count = 0;
    for (; state->command->flags[count].option != NULL; count++) {
        names[count] = state->command->flags[count].option->name;
    }
    names[count] = "--help";
    names[count + 1] = "--version";
    return SIL_FAIL(state->error, "unknown option \"%s\"; %s", name, sil_suggest(name, names).text);
}

// Takes "--name value" and "--name=value".
static bool parse_option(cli_parser *state, const char *word) {
    char name[64];
    const size_t length = strcspn(word, "=");
    snprintf(name, sizeof name, "%.*s", (int)length, word);
    const cli_flag *const flag = find_flag(state->command, name);
    if (flag == NULL) {
        return refuse_option(state, name);
    }
    state->is_given[flag - state->command->flags] = true;
    const cli_option *const option = flag->option;
    const char *value = word[length] == '=' ? word + length + 1 : NULL;
    if (option->value_name == NULL && value != NULL) {
        return SIL_FAIL(state->error, "%s takes no value", name);
    }
    if (option->value_name != NULL && value == NULL) {
        value = *state->next;
        if (value == NULL || strncmp(value, "--", 2) == 0) {
            return SIL_FAIL(state->error, "%s needs a value: %s", name, option->allowed);
        }
        state->next++;
    }
    return read_option(option, value, state->arguments) ||
           SIL_FAIL(state->error, "%s is \"%s\"; expected %s", name, value, option->allowed);
}

static bool check_complete(const cli_parser *state) {
    const cli_command *const command = state->command;
    const cli_arguments *const arguments = state->arguments;
    if (command->name == NULL && find_command(arguments->operands[0]) != NULL) {
        return SIL_FAIL(state->error, "the command, %s, must come before the options",
                        arguments->operands[0]);
    }
    if (arguments->operand_count > command->most_operands) {
        return SIL_FAIL(state->error, "unexpected argument \"%s\"",
                        arguments->operands[command->most_operands]);
    }
    if (arguments->operand_count < command->least_operands) {
        return SIL_FAIL(state->error, "%s needs %s", command->name, command->operands);
    }
    for (size_t i = 0; command->flags[i].option != NULL; i++) {
        const cli_option *const option = command->flags[i].option;
        if (command->flags[i].is_required && !state->is_given[i]) {
            return SIL_FAIL(state->error, "%s needs %s %s: %s", command->name,
                            shortest_name(option), option->value_name, option->allowed);
        }
    }
    return true;
}

bool parse_arguments(const cli_command *command, char *const *words, cli_arguments *arguments,
                     sil_error *error) {
    cli_parser state = {.command = command, .next = words, .arguments = arguments, .error = error};
    arguments->has_any = *words != NULL;
    bool takes_options = true;
    while (*state.next != NULL) {
        const char *const word = *state.next++;
        if (!takes_options || word[0] != '-' || word[1] == '\0') {
            arguments->operands[arguments->operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            takes_options = false;
        } else if (!parse_option(&state, word)) {
            return false;
        }
    }
    return check_complete(&state);
}

enum { HELP_COLUMN = 27 };

static void print_invocation(FILE *out, const cli_command *command) {
    fputs("sillage", out);
    if (command->name != NULL) {
        fprintf(out, " %s", command->name);
    }
}

static void print_usage(FILE *out, const cli_command *command) {
    fputs("Usage: ", out);
    print_invocation(out, command);
    if (command->operands != NULL) {
        fprintf(out, " %s", command->operands);
    }
    bool has_optional = false;
    for (const cli_flag *flag = command->flags; flag->option != NULL; flag++) {
        const cli_option *const option = flag->option;
        if (flag->is_required) {
            fprintf(out, " %s %s", shortest_name(option), option->value_name);
        }
        has_optional |= !flag->is_required;
    }
    fputs(has_optional ? " [OPTION...]\n" : "\n", out);
    if (command->name == NULL) {
        fputs("       sillage COMMAND [ARGUMENT...]\n", out);
    }
}

static void print_row(const char *term, const char *meaning) {
    printf("  %-*s%s\n", HELP_COLUMN - 2, term, meaning);
}

static void print_flag(const cli_flag *flag) {
    const cli_option *const option = flag->option;
    const bool has_short = option->short_name != NULL;
    char term[64];
    snprintf(term, sizeof term, "%s%s%s %s", has_short ? option->short_name : "",
             has_short ? ", " : "", option->name,
             option->value_name != NULL ? option->value_name : "");
    print_row(term, flag->help != NULL ? flag->help : option->help);
}

static void print_overview(void) {
    print_row("--version", "show the version");
    puts("\nCommands (each has --help; all but edit and lab work without a display):");
    for (size_t i = 0; command_at(i) != NULL; i++) {
        printf("  %-9s%s\n", command_at(i)->name, command_at(i)->summary);
    }
    puts("\nEnvironment, which changes the speed and never a result:");
    print_row("SILLAGE_SIMD", "the widest set: scalar, sse2, neon, avx2 or avx512");
    print_row("SILLAGE_THREADS", "how many threads (default: one for each core)");
    puts("\nExit status: 0 done, 1 bad input or a failed write, 2 a wrong command line.");
}

void print_help(const cli_command *command) {
    print_usage(stdout, command);
    printf("\n%s\n", command->summary);
    if (command->print_lists != NULL) {
        command->print_lists();
    }
    if (command->details != NULL) {
        printf("%s\n", command->details);
    }
    puts("\nOptions:");
    for (const cli_flag *flag = command->flags; flag->option != NULL; flag++) {
        print_flag(flag);
    }
    print_row("-h, --help", "show this help");
    if (command->name == NULL) {
        print_overview();
    }
    printf("\nExample:\n  %s\n", command->example);
}

int report_usage(const cli_command *command, const sil_error *error) {
    report("%s", error->message);
    print_usage(stderr, command);
    fputs("Try '", stderr);
    print_invocation(stderr, command);
    fputs(" --help'.\n", stderr);
    return EXIT_USAGE;
}
