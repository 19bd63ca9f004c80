#include <stdio.h>
#include <string.h>

#include "cli/arguments.h"
#include "cli/environment.h"
#include "cli/help.h"
#include "cli/output.h"
#include "cli/report.h"
#include "core/host.h"
#include "io/suggest.h"
#include "platform/process.h"
#include "sillage/presets.h"
#include "sillage/sdl.h"

// A first word that is no option, file or preset, nor a slip for a preset, was meant as a command.
static bool is_unknown_command(const char *word) {
    if (word == NULL || *word == '-' || !sil_is_bare_word(word) || sil_file_exists(word)) {
        return false;
    }
    const sil_names presets = sil_gather_names(sil_effect_name);
    const sil_names scenes = sil_gather_names(sil_scene_name);
    return sil_nearest_name(word, presets.names) == NULL &&
           sil_nearest_name(word, scenes.names) == NULL;
}

// What other programs, and our own manual, call these jobs.
static const char *command_known_as(const char *word) {
    static const char *const synonyms[][2] = {
        {"export", "render"}, {"studio", "edit"}, {"editor", "edit"}};
    for (size_t i = 0; i < SIL_COUNT_OF(synonyms); i++) {
        if (strcmp(word, synonyms[i][0]) == 0) {
            return synonyms[i][1];
        }
    }
    return word;
}

static int refuse_command(const char *word) {
    sil_error error;
    sil_set_error(&error, "\"%s\" is not a command, a preset or a file; %s", word,
                  sil_suggest_from(command_known_as(word), command_name_at).text);
    return report_usage(&window_command, &error);
}

static int run_on_host(const cli_command *command, const cli_arguments *arguments) {
    sil_host host = sil_default_host();
    int thread_count = 0;
    sil_error error;
    if (!read_simd_cap(&host.simd_cap, &error) || !read_thread_count(&thread_count, &error)) {
        return conclude(false, &error);
    }
    if (!command->uses_threads) {
        return command->run(arguments, &host);
    }
    sil_sdl_thread_pool *const pool = sil_sdl_create_thread_pool(thread_count, &error);
    if (pool == NULL) {
        return conclude(false, &error);
    }
    host.threads = sil_sdl_get_threads(pool);
    const int status = command->run(arguments, &host);
    sil_sdl_destroy_thread_pool(pool);
    return status;
}

static int run_words(const cli_command *command, char *const *words, cli_arguments *arguments) {
    sil_error error;
    switch (parse_arguments(command, words, arguments, &error)) {
    case CLI_RUN:
        return run_on_host(command, arguments);
    case CLI_HELP:
        print_help(command);
        return EXIT_OK;
    case CLI_VERSION:
        puts("sillage " SIL_VERSION);
        return EXIT_OK;
    case CLI_WRONG:
        break;
    }
    return report_usage(command, &error);
}

static int print_help_on(const char *topic) {
    const cli_command *const command = topic == NULL ? &window_command : find_command(topic);
    if (command == NULL) {
        return refuse_command(topic);
    }
    print_help(command);
    return EXIT_OK;
}

static int run_line(char *const *words, cli_arguments *arguments) {
    const cli_command *const command = find_command(words[0]);
    if (command != NULL) {
        return run_words(command, words + 1, arguments);
    }
    if (words[0] != NULL && strcmp(words[0], "help") == 0) {
        return print_help_on(words[1]);
    }
    return is_unknown_command(words[0]) ? refuse_command(words[0])
                                        : run_words(&window_command, words, arguments);
}

int main(int argc, char **argv) {
    sil_prepare_standard_streams();
    cli_arguments arguments;
    int status = EXIT_FAILED;
    if (create_arguments((size_t)argc, &arguments)) {
        status = run_line(argv + (argc > 0), &arguments);
    } else {
        report("not enough memory");
    }
    free_arguments(&arguments);
    return finish_outputs(status);
}
