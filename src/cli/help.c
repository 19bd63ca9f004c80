#include "cli/help.h"

#include <stdio.h>

#include "cli/report.h"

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
            fprintf(out, " %s %s", option->short_name != NULL ? option->short_name : option->name,
                    option->value_name);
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
