#include "cli/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "cli/command.h"
#include "core/text.h"

#define QUIET_SECONDS 1.0
#define REFRESH_SECONDS 0.2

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
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

cli_progress start_progress(const char *label, uint64_t total) {
    const double now = seconds_now();
    return (cli_progress){.label = label,
                          .total = total,
                          .start = now,
                          .next_time = now + QUIET_SECONDS,
                          .is_wanted = isatty(STDERR_FILENO) == 1};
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
    fprintf(stderr, "\r%s: %d%%, %.0f s left\033[K", progress->label, (int)(100 * share),
            (now - progress->start) * (1 - share) / share);
    progress->next_time = now + REFRESH_SECONDS;
    progress->is_shown = true;
}

void end_progress(cli_progress *progress) {
    if (progress->is_shown) {
        fputs("\r\033[K", stderr);
    }
    progress->is_shown = false;
}
