// A command: its name, operands, options and help. Each command_NAME.c defines one, and main.c
// lists them.
#ifndef SIL_CLI_COMMAND_H
#define SIL_CLI_COMMAND_H

#include "cli/options.h"

// The program's exit codes.
enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

// An option as one command takes it.
typedef struct cli_flag {
    const cli_option *option;
    const char *help; // NULL for the option's own.
    bool is_required;
} cli_flag;

enum { MOST_FLAGS = 40 };

typedef struct cli_command {
    const char *name;     // NULL for the window.
    const char *operands; // As the usage line shows them, or NULL.
    size_t least_operands, most_operands;
    const char *summary;
    void (*print_lists)(void); // May be NULL. Prints the help that comes from a table.
    const char *details;       // May be NULL.
    const char *example;
    cli_flag flags[MOST_FLAGS + 1]; // Ends at the first without an option.
    bool uses_threads;
    int (*run)(const cli_arguments *arguments, const sil_host *host);
} cli_command;

extern const cli_command window_command, list_command, show_command, check_command, sample_command,
    field_command, render_command, replay_command, edit_command, import_command, lab_command,
    bench_command;

// The named commands, in the order of the help. NULL past the last.
const cli_command *command_at(size_t index);

// NULL if `word`, which may be NULL, names none.
const cli_command *find_command(const char *word);

// `words` follow the command's name and end with NULL. `arguments` holds the defaults, and has room
// for every word as an operand or an override.
bool parse_arguments(const cli_command *command, char *const *words, cli_arguments *arguments,
                     sil_error *error);

// For the window, this is the help of the whole program.
void print_help(const cli_command *command);

// Reports a wrong command line, with the usage and where help is. Returns `EXIT_USAGE`.
int report_usage(const cli_command *command, const sil_error *error);

#endif
