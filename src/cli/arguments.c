#include "cli/arguments.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "io/suggest.h"

bool create_arguments(size_t word_count, cli_arguments *arguments) {
    const sil_window_options window = sil_default_window_options();
    *arguments = (cli_arguments){
        .operands = calloc(word_count + 1, sizeof *arguments->operands),
        .overrides = calloc(word_count + 1, sizeof *arguments->overrides),
        .alpha = 1,
        .animation = sil_default_export_options(),
        .width = window.width,
        .height = window.height,
        .renderer = window.renderer,
    };
    return arguments->operands != NULL && arguments->overrides != NULL;
}

void free_arguments(cli_arguments *arguments) {
    free(arguments->operands);
    free(arguments->overrides);
}

typedef struct parser {
    const cli_command *command;
    char *const *next;
    bool is_given[MOST_FLAGS];
    cli_arguments *arguments;
    sil_error *error;
} parser;

static const cli_flag *find_flag(const cli_command *command, const char *name) {
    for (const cli_flag *flag = command->flags; flag->option != NULL; flag++) {
        const char *const short_name = flag->option->short_name;
        if (strcmp(name, flag->option->name) == 0 ||
            (short_name != NULL && strcmp(name, short_name) == 0)) {
            return flag;
        }
    }
    return NULL;
}

static bool refuse_option(const parser *state, const char *name) {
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
static bool parse_option(parser *state, const char *word) {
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
    return option->read(value, state->arguments) ||
           SIL_FAIL(state->error, "%s is \"%s\"; expected %s", name, value, option->allowed);
}

static bool check_complete(const parser *state) {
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
                            option->short_name != NULL ? option->short_name : option->name,
                            option->value_name, option->allowed);
        }
    }
    return true;
}

// Help is given however wrong the rest of the line is.
static cli_request request_in(char *const *words) {
    for (; *words != NULL && strcmp(*words, "--") != 0; words++) {
        if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0) {
            return CLI_HELP;
        }
        if (strcmp(*words, "--version") == 0) {
            return CLI_VERSION;
        }
    }
    return CLI_RUN;
}

cli_request parse_arguments(const cli_command *command, char *const *words,
                            cli_arguments *arguments, sil_error *error) {
    const cli_request request = request_in(words);
    if (request != CLI_RUN) {
        return request;
    }
    parser state = {.command = command, .next = words, .arguments = arguments, .error = error};
    arguments->has_any = *words != NULL;
    bool takes_options = true;
    while (*state.next != NULL) {
        const char *const word = *state.next++;
        if (!takes_options || word[0] != '-' || word[1] == '\0') {
            arguments->operands[arguments->operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            takes_options = false;
        } else if (!parse_option(&state, word)) {
            return CLI_WRONG;
        }
    }
    return check_complete(&state) ? CLI_RUN : CLI_WRONG;
}
