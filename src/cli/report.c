#include "cli/report.h"

#include <SDL_timer.h>
#include <stdarg.h>
#include <stdio.h>

#include "cli/command.h"
#include "core/text.h"
#include "platform/process.h"

#define QUIET_SECONDS 1.0
#define REFRESH_SECONDS 0.2

// Spaces erase the line before, since not every console knows the escape codes for that.
enum { LINE_WIDTH = 40 };

void report(const char *format, ...) {
    char line[2 * SIL_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    sil_make_printable(line);
    fprintf(stderr, "sillage: %s\n", line);
}

int conclude(bool ok, const sil_error *error) {
    if (!ok) {
        report("%s", error->message);
    }
    return ok ? EXIT_OK : EXIT_FAILED;
}

static double seconds_now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

cli_progress start_progress(const char *label, uint64_t total) {
    const double now = seconds_now();
    return (cli_progress){.label = label,
                          .total = total,
                          .start = now,
                          .next_time = now + QUIET_SECONDS,
                          .is_wanted = sil_is_terminal(stderr)};
}

void show_progress(cli_progress *progress, uint64_t done) {
    if (!progress->is_wanted || done == 0) {
        return;
    }
    const double now = seconds_now();
    if (now < progress->next_time) {
        return;
    }
    const double share = (double)done / (double)progress->total;
    char line[LINE_WIDTH + 1];
    snprintf(line, sizeof line, "%s: %d%%, %.0f s left", progress->label, (int)(100 * share),
             (now - progress->start) * (1 - share) / share);
    fprintf(stderr, "\r%-*s", LINE_WIDTH, line);
    progress->next_time = now + REFRESH_SECONDS;
    progress->is_shown = true;
}

void end_progress(cli_progress *progress) {
    if (progress->is_shown) {
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    }
    progress->is_shown = false;
}
