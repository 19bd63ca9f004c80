// Putting off SIGINT, SIGTERM and SIGHUP for the moment in which they would leave a temporary file.
#ifndef SIL_IO_SIGNALS_H
#define SIL_IO_SIGNALS_H

#include <signal.h>

enum { SIL_ENDING_SIGNAL_COUNT = 3 };

extern const int sil_ending_signals[SIL_ENDING_SIGNAL_COUNT];

typedef struct sil_held_signals {
    sigset_t before;
} sil_held_signals;

// On this thread. It holds none if `path` is a pipe or a device, where a write may wait for ever.
sil_held_signals sil_hold_signals_for(const char *path);

// Those that came meanwhile take effect. It leaves errno alone.
void sil_release_signals(const sil_held_signals *held);

#endif
