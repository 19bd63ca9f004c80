// A library that is preloaded into the program, and stands between it and the heap, the disk and
// the user. `rig.py` is its other end, and they talk in lines over the socket $RIG_SOCKET.
#ifndef TESTS_FAULTS_RIG_H
#define TESTS_FAULTS_RIG_H

#include <dlfcn.h>
#include <stdbool.h>
#include <stddef.h>

// Declares `next`, the function that the rig's own of that name hides.
#define FIND_NEXT(name)                                                                            \
    static __typeof__(name) *next;                                                                 \
    if (next == NULL) {                                                                            \
        *(void **)&next = dlsym(RTLD_NEXT, #name);                                                 \
    }

typedef enum rig_kind { RIG_NOTHING, RIG_HEAP, RIG_DISK } rig_kind;

typedef struct rig_fault {
    rig_kind kind;
    long step;  // Counted from 1. With 0, the steps are only counted.
    bool lasts; // Later steps fail too.
    int signal; // Unless 0, it comes in place of the failure.
} rig_fault;

// From "KIND STEP LASTS SIGNAL". The count starts again, or for no kind stands still.
void rig_set_fault(const char *text);
rig_fault rig_get_fault(void);

// Counts a step, and returns whether it must fail. `what` names the first such step to the test.
bool rig_strikes(rig_kind kind, const char *what, const void *caller);

// Neither allocates. The program ends if the test has gone.
void rig_say(const char *format, ...) __attribute__((format(printf, 1, 2)));
void rig_hear(char *line, size_t capacity);

#endif
