// Messages and progress, on standard error.
#ifndef SIL_CLI_REPORT_H
#define SIL_CLI_REPORT_H

#include "core/error.h"

// One line after the program's name. Control characters never reach the terminal.
void report(const char *format, ...) SIL_PRINTF(1);

// Reports the error unless `ok`, and returns the exit code.
int conclude(bool ok, const sil_error *error);

// Shows on a terminal only, and only once the work has lasted a second.
typedef struct cli_progress {
    const char *label;
    uint64_t total;
    double start, next_time;
    bool is_wanted, is_shown;
} cli_progress;

cli_progress start_progress(const char *label, uint64_t total);
void show_progress(cli_progress *progress, uint64_t done);
void end_progress(cli_progress *progress);

#endif
