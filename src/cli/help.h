// Help, made from the commands' tables.
#ifndef SIL_CLI_HELP_H
#define SIL_CLI_HELP_H

#include "cli/command.h"

// For the window, this is the help of the whole program.
void print_help(const cli_command *command);

// Reports a wrong command line, with the usage and where help is. Returns `EXIT_USAGE`.
int report_usage(const cli_command *command, const sil_error *error);

#endif
