// Each run is a fork from just before main(), which spares it the loading of the libraries.
#include <execinfo.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rig.h"

static int test_socket = -1;
static rig_fault fault;
static atomic_long *steps; // Shared with the parent, since a run may die.

void rig_say(const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line - 1, format, arguments);
    va_end(arguments);
    const size_t length = strlen(line);
    line[length] = '\n';
    if (write(test_socket, line, length + 1) < 0) {
        _exit(EXIT_FAILURE);
    }
}

void rig_hear(char *line, size_t capacity) {
    for (size_t length = 0; length < capacity && read(test_socket, &line[length], 1) == 1;
         length++) {
        if (line[length] == '\n') {
            line[length] = '\0';
            return;
        }
    }
    _exit(EXIT_FAILURE);
}

static bool is_passed_over(const char *library) {
    return strstr(library, "libc.so") != NULL || strstr(library, "san.so") != NULL ||
           strstr(library, "sillage_rig") != NULL;
}

// So that the test can tell the program's crashes from those of its libraries.
static void tell_crash(int number) {
    void *frames[16];
    const int count = backtrace(frames, 16);
    for (int i = 0; i < count; i++) {
        Dl_info place;
        if (dladdr(frames[i], &place) != 0 && !is_passed_over(place.dli_fname)) {
            rig_say("crashed %s+%#tx", basename(place.dli_fname),
                    (char *)frames[i] - (char *)place.dli_fbase);
            break;
        }
    }
    raise(number);
}

static void watch_for_crashes(void) {
    static char stack[1 << 17];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    const struct sigaction action = {.sa_handler = tell_crash,
                                     .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND)};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGABRT, &action, NULL);
}

void rig_set_fault(const char *text) {
    char *rest = NULL;
    fault.kind = (rig_kind)strtol(text, &rest, 10);
    fault.step = strtol(rest, &rest, 10);
    fault.lasts = strtol(rest, &rest, 10) != 0;
    fault.signal = (int)strtol(rest, &rest, 10);
    if (fault.kind != RIG_NOTHING) {
        *steps = 0;
    }
    if (fault.kind == RIG_HEAP) {
        watch_for_crashes();
    }
}

rig_fault rig_get_fault(void) {
    return fault;
}

bool rig_strikes(rig_kind kind, const char *what, const void *caller) {
    if (kind != fault.kind) {
        return false;
    }
    const long step = ++*steps;
    if (step != fault.step) {
        return fault.lasts && fault.step > 0 && step > fault.step;
    }
    Dl_info place = {.dli_fname = ""};
    dladdr(caller, &place);
    rig_say("struck %s from %s+%#tx", what, basename(place.dli_fname),
            (const char *)caller - (const char *)place.dli_fbase);
    if (fault.signal != 0) {
        kill(getpid(), fault.signal);
    }
    return fault.signal == 0;
}

__attribute__((constructor)) static void serve_runs(void) {
    const char *const number = getenv("RIG_SOCKET");
    if (number == NULL) {
        return;
    }
    test_socket = (int)strtol(number, NULL, 10);
    unsetenv("RIG_SOCKET");
    backtrace(&(void *){NULL}, 1); // The first call allocates.
    steps = mmap(NULL, sizeof *steps, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (;;) {
        char line[4200];
        rig_hear(line, sizeof line);
        if (strncmp(line, "run ", 4) != 0) {
            continue; // For a window that has ended.
        }
        *steps = 0;
        const pid_t run = fork();
        if (run == 0) {
            rig_set_fault(line + 4);
            return;
        }
        int status = 0;
        if (run < 0 || waitpid(run, &status, 0) < 0) {
            _exit(EXIT_FAILURE);
        }
        rig_say("ended %d %ld", WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
                (long)*steps);
    }
}
