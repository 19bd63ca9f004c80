// Functions that posix/ and windows/ provide to the rest of platform/, and to no other part.
#ifndef SIL_PLATFORM_SYSTEM_H
#define SIL_PLATFORM_SYSTEM_H

#include "sillage/base.h"

// Without regard to case on the systems whose disks usually have none.
bool sil_is_same_name(const char *first, const char *second);

unsigned long sil_process_id(void);

// Only on Windows: undoes `sil_prepare_standard_streams`, for a program that ends without exit().
void sil_restore_console(void);

// Has `handle` called on an interrupt, and the program ended when it returns. It runs in a signal
// handler, or on Windows on a thread of its own, but never while interrupts are held.
void sil_end_on_interrupt(void (*handle)(void));

#endif
