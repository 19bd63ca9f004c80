// Windows runs a console's handler on a new thread, beside the program. A hold is therefore a lock,
// which the handler waits for.
#include "platform/interrupts.h"

#include <windows.h>

#include "platform/system.h"

#ifdef _MSC_VER
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

// These are globals because a console's handler takes no argument of ours.
static SRWLOCK holds = SRWLOCK_INIT;
static void (*volatile before_ending)(void);
static volatile LONG was_interrupted;

// A thread that took the lock twice would wait for a handler that waits for it.
static THREAD_LOCAL bool is_holding;

sil_hold sil_hold_interrupts(void) {
    const sil_hold hold = {!is_holding};
    if (!is_holding) {
        AcquireSRWLockShared(&holds);
        is_holding = true;
    }
    return hold;
}

void sil_release_interrupts(sil_hold hold) {
    if (hold.taken != 0) {
        is_holding = false;
        ReleaseSRWLockShared(&holds);
    }
}

// It keeps the lock, so that the program creates no further file before it has ended.
static BOOL WINAPI end_program(DWORD event) {
    (void)event;
    AcquireSRWLockExclusive(&holds);
    before_ending();
    sil_restore_console();
    return TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

void sil_end_on_interrupt(void (*handle)(void)) {
    const bool is_first = before_ending == NULL;
    before_ending = handle;
    if (is_first) {
        SetConsoleCtrlHandler(end_program, TRUE);
    }
}

static BOOL WINAPI note(DWORD event) {
    InterlockedExchange(&was_interrupted, 1);
    // When the console closes, the program is ended as soon as this returns. Windows waits a few
    // seconds for that, in which the program can save its work and end by itself.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        Sleep(INFINITE);
    }
    return TRUE;
}

void sil_start_noting_interrupts(void) {
    SetConsoleCtrlHandler(note, TRUE);
}

void sil_stop_noting_interrupts(void) {
    SetConsoleCtrlHandler(note, FALSE);
}

bool sil_was_interrupted(void) {
    return InterlockedCompareExchange(&was_interrupted, 0, 0) != 0;
}
