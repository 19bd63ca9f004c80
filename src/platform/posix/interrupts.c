#include "platform/interrupts.h"

#include <pthread.h>
#include <signal.h>

#include "platform/system.h"

enum { SIGNAL_COUNT = 3 };

static const int signals[SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGHUP};

// These are globals because a signal handler takes no argument of ours.
static void (*volatile before_ending)(void);
static volatile sig_atomic_t was_interrupted;
static struct sigaction before_noting[SIGNAL_COUNT];

// Bit i of `chosen` stands for signals[i].
static sigset_t set_of(unsigned chosen) {
    sigset_t set;
    sigemptyset(&set);
    for (int i = 0; i < SIGNAL_COUNT; i++) {
        if ((chosen >> i & 1) != 0) {
            sigaddset(&set, signals[i]);
        }
    }
    return set;
}

sil_hold sil_hold_interrupts(void) {
    const sigset_t all = set_of(~0U);
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &all, &before);
    sil_hold hold = {0};
    for (int i = 0; i < SIGNAL_COUNT; i++) {
        hold.taken |= sigismember(&before, signals[i]) == 1 ? 0 : 1U << i;
    }
    return hold;
}

void sil_release_interrupts(sil_hold hold) {
    const sigset_t taken = set_of(hold.taken);
    pthread_sigmask(SIG_UNBLOCK, &taken, NULL);
}

static void catch_signals(void (*handler)(int), int flags, struct sigaction before[SIGNAL_COUNT]) {
    struct sigaction action = {.sa_mask = set_of(~0U), .sa_flags = flags};
    action.sa_handler = handler;
    for (int i = 0; i < SIGNAL_COUNT; i++) {
        if (sigaction(signals[i], NULL, &before[i]) == 0 && before[i].sa_handler != SIG_IGN) {
            sigaction(signals[i], &action, NULL);
        }
    }
}

// Ending by the signal itself tells a shell's loop to stop too.
static void end_by(int number) {
    before_ending();
    signal(number, SIG_DFL);
    raise(number);
}

void sil_end_on_interrupt(void (*handle)(void)) {
    struct sigaction before[SIGNAL_COUNT];
    before_ending = handle;
    catch_signals(end_by, 0, before);
}

static void note(int number) {
    (void)number;
    was_interrupted = 1;
}

void sil_start_noting_interrupts(void) {
    catch_signals(note, SA_RESTART, before_noting);
}

void sil_stop_noting_interrupts(void) {
    for (int i = 0; i < SIGNAL_COUNT; i++) {
        sigaction(signals[i], &before_noting[i], NULL);
    }
}

bool sil_was_interrupted(void) {
    return was_interrupted != 0;
}
