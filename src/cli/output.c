#include "cli/output.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/report.h"
#include "io/signals.h"
#include "io/suggest.h"
#include "sillage/image.h"

// For the signal handler, which has no other way to it.
static const char *volatile unfinished_file;

static void remove_unfinished_file(int number) {
    if (unfinished_file != NULL) {
        unlink(unfinished_file);
    }
    raise(number);
}

// Only while a file is open: SDL would leave a signal alone that had a handler already.
static void guard_unfinished_file(const char *path) {
    unfinished_file = path;
    for (int i = 0; i < SIL_ENDING_SIGNAL_COUNT; i++) {
        struct sigaction action;
        if (sigaction(sil_ending_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action.sa_handler = path != NULL ? remove_unfinished_file : SIG_DFL;
            action.sa_flags = (int)SA_RESETHAND;
            sigaction(sil_ending_signals[i], &action, NULL);
        }
    }
}

void ignore_write_signals(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int output_format(const char *name, const char *const *extensions, sil_error *error) {
    const char *const dot = name == NULL ? NULL : strrchr(name, '.');
    if (dot == NULL || strchr(dot, '/') != NULL) {
        return 0;
    }
    for (int i = 0; extensions[i] != NULL; i++) {
        if (strcasecmp(dot, extensions[i]) == 0) {
            return i;
        }
    }
    sil_set_error(error, "-o is \"%s\"; expected a name that ends in %s%s", name,
                  extensions[1] != NULL ? "one of " : "", sil_list_names(extensions).text);
    return -1;
}

static bool is_standard_output(const char *name) {
    return name == NULL || strcmp(name, "-") == 0;
}

bool check_output(const char *name, sil_error *error) {
    return is_standard_output(name) || sil_check_output(name, error);
}

bool open_output(const char *name, sil_output *output, sil_error *error) {
    if (is_standard_output(name)) {
        *output = (sil_output){.stream = stdout};
        return true;
    }
    const sil_held_signals held = sil_hold_signals_for(name);
    const bool is_open = sil_open_output(name, output, error);
    if (is_open) {
        guard_unfinished_file(output->temporary);
    }
    sil_release_signals(&held);
    return is_open;
}

bool commit_output(sil_output *output, sil_error *error) {
    if (output->stream == stdout) {
        return true;
    }
    const bool ok = sil_commit_output(output, error);
    guard_unfinished_file(NULL);
    return ok;
}

bool write_png(const char *name, const sil_image *image, sil_error *error) {
    sil_sdl_png png;
    if (!sil_sdl_encode_png(image, &png, error)) {
        return false;
    }
    sil_output output;
    bool ok = open_output(name, &output, error);
    if (ok) {
        fwrite(png.bytes, 1, png.size, output.stream);
        ok = commit_output(&output, error);
    }
    sil_sdl_free_png(&png);
    return ok;
}

int finish_standard_output(int status) {
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return status;
    }
    // Someone who typed `| head` needs no telling; a log does.
    const int cause = errno;
    if (cause != EPIPE || !isatty(STDERR_FILENO)) {
        report("cannot write to standard output: %s", strerror(cause));
    }
    return EXIT_FAILED;
}
