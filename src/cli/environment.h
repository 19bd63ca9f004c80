// The settings that come from SILLAGE_SIMD and SILLAGE_THREADS.
#ifndef SIL_CLI_ENVIRONMENT_H
#define SIL_CLI_ENVIRONMENT_H

#include "sillage/base.h"

// Each leaves its result alone where the variable is unset or empty.
bool read_simd_cap(sil_simd *cap, sil_error *error);
bool read_thread_count(int *count, sil_error *error);

#endif
