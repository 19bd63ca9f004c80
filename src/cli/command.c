#include "cli/command.h"

#include <string.h>

#include "core/host.h"

static const cli_command *const commands[] = {
    &edit_command,   &lab_command,    &list_command,  &show_command,
    &check_command,  &sample_command, &field_command, &render_command,
    &replay_command, &import_command, &bench_command,
};

const cli_command *command_at(size_t index) {
    return index < SIL_COUNT_OF(commands) ? commands[index] : NULL;
}

const char *command_name_at(size_t index) {
    return index < SIL_COUNT_OF(commands) ? commands[index]->name : NULL;
}

const cli_command *find_command(const char *word) {
    for (size_t i = 0; word != NULL && command_at(i) != NULL; i++) {
        if (strcmp(word, command_at(i)->name) == 0) {
            return command_at(i);
        }
    }
    return NULL;
}
