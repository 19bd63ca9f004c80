// The list of commands, and choosing one from the command line.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/output.h"
#include "cli/report.h"
#include "core/host.h"
#include "io/parse.h"
#include "io/suggest.h"
#include "platform/process.h"
#include "sillage/presets.h"
#include "sillage/sdl.h"

static const cli_command *const commands[] = {
    &edit_command,   &lab_command,    &list_command,  &show_command,
    &check_command,  &sample_command, &field_command, &render_command,
    &replay_command, &import_command, &bench_command,
};

const cli_command *command_at(size_t index) {
    return index < SIL_COUNT_OF(commands) ? commands[index] : NULL;
}

static const char *command_name_at(size_t index) {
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

// A first word was meant as a command unless it is an option, a file, or close to a built-in name.
static bool is_unknown_command(const char *word) {
    if (word == NULL || *word == '-' || !sil_is_bare_word(word) || sil_file_exists(word)) {
        return false;
    }
    const sil_names presets = sil_gather_names(sil_effect_name);
    const sil_names scenes = sil_gather_names(sil_scene_name);
    return sil_nearest_name(word, presets.names) == NULL &&
           sil_nearest_name(word, scenes.names) == NULL;
}

// Words that someone may try for a command, and the command to suggest.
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

// This and the next leave their result alone where the variable is unset or empty.
static bool read_simd_cap(sil_simd *cap, sil_error *error) {
    const char *const text = getenv("SILLAGE_SIMD");
    if (text == NULL || *text == '\0') {
        return true;
    }
    const char *names[SIL_SIMD_COUNT + 1] = {NULL};
    for (sil_simd simd = SIL_SIMD_SCALAR; simd < SIL_SIMD_COUNT; simd++) {
        names[simd] = sil_simd_name(simd);
        if (strcmp(text, names[simd]) == 0) {
            *cap = simd;
            return true;
        }
    }
    return SIL_FAIL(error, "SILLAGE_SIMD is \"%s\"; expected one of %s", text,
                    sil_list_names(names).text);
}

static bool read_thread_count(int *count, sil_error *error) {
    const char *const text = getenv("SILLAGE_THREADS");
    if (text == NULL || *text == '\0') {
        return true;
    }
    uint64_t number;
    if (!sil_parse_uint64(text, &number) || number < 1 || number > SIL_SDL_MAX_THREADS) {
        return SIL_FAIL(error, "SILLAGE_THREADS is \"%s\"; expected a whole number from 1 to %d",
                        text, SIL_SDL_MAX_THREADS);
    }
    *count = (int)number;
    return true;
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
    // --help and --version work however wrong the rest of the line is.
    for (char *const *word = words; *word != NULL && strcmp(*word, "--") != 0; word++) {
        if (strcmp(*word, "--help") == 0 || strcmp(*word, "-h") == 0) {
            print_help(command);
            return EXIT_OK;
        }
        if (strcmp(*word, "--version") == 0) {
            puts("sillage " SIL_VERSION);
            return EXIT_OK;
        }
    }
    sil_error error;
    return parse_arguments(command, words, arguments, &error) ? run_on_host(command, arguments)
                                                              : report_usage(command, &error);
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
    const sil_window_options window = sil_default_window_options();
    cli_arguments arguments = {
        .operands = calloc((size_t)argc + 1, sizeof *arguments.operands),
        .overrides = calloc((size_t)argc + 1, sizeof *arguments.overrides),
        .alpha = 1,
        .animation = sil_default_export_options(),
        .width = window.width,
        .height = window.height,
        .renderer = window.renderer,
    };
    int status = EXIT_FAILED;
    if (arguments.operands != NULL && arguments.overrides != NULL) {
        status = run_line(argv + (argc > 0), &arguments);
    } else {
        report("not enough memory");
    }
    free(arguments.operands);
    free(arguments.overrides);
    return finish_outputs(status);
}
