// Ctrl-C, a request to end, and the terminal closing: SIGINT, SIGTERM and SIGHUP, or Windows's
// console events. One that the program was started to ignore stays ignored.
#ifndef SIL_PLATFORM_INTERRUPTS_H
#define SIL_PLATFORM_INTERRUPTS_H

#include "sillage/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sil_hold {
    unsigned taken; // The interrupts that this hold blocked. None, if it is inside another hold.
} sil_hold;

// Delays interrupts during a step that must not be left half done. Holds may nest.
sil_hold sil_hold_interrupts(void);

// Those that came meanwhile take effect. It leaves errno alone.
void sil_release_interrupts(sil_hold hold);

// Between these two an interrupt does not end the program, but makes `sil_was_interrupted` true.
// Calls do not nest.
void sil_start_noting_interrupts(void);
void sil_stop_noting_interrupts(void);
bool sil_was_interrupted(void);

#ifdef __cplusplus
}
#endif

#endif
