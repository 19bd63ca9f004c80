// The one parser of command lines.
#ifndef SIL_CLI_ARGUMENTS_H
#define SIL_CLI_ARGUMENTS_H

#include "cli/command.h"

typedef enum cli_request { CLI_RUN, CLI_HELP, CLI_VERSION, CLI_WRONG } cli_request;

// Defaults, with room for `word_count` operands or overrides. Fails when out of memory.
bool create_arguments(size_t word_count, cli_arguments *arguments);

void free_arguments(cli_arguments *arguments);

// `words` follow the command's name and end with NULL. `CLI_WRONG` comes with a message.
cli_request parse_arguments(const cli_command *command, char *const *words,
                            cli_arguments *arguments, sil_error *error);

#endif
