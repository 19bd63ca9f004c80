#include "io/signals.h"

#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

const int sil_ending_signals[SIL_ENDING_SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGHUP};

sil_held_signals sil_hold_signals_for(const char *path) {
    struct stat old;
    const bool may_wait = stat(path, &old) == 0 && !S_ISREG(old.st_mode);
    sigset_t signals;
    sigemptyset(&signals);
    for (int i = 0; !may_wait && i < SIL_ENDING_SIGNAL_COUNT; i++) {
        sigaddset(&signals, sil_ending_signals[i]);
    }
    sil_held_signals held;
    pthread_sigmask(SIG_BLOCK, &signals, &held.before);
    return held;
}

void sil_release_signals(const sil_held_signals *held) {
    pthread_sigmask(SIG_SETMASK, &held->before, NULL);
}
