// The keys that have numbers for values.
#ifndef SIL_BINDINGS_ABI_KEYS_H
#define SIL_BINDINGS_ABI_KEYS_H

#include "bindings/abi/context.h"

typedef enum sil_abi_key {
#define KEY(name, ...) SIL_KEY_##name,
#include "bindings/abi/keys.inc"
#undef KEY
    SIL_KEY_NONE
} sil_abi_key;

// A key that one of `kinds` can set, with its values checked. `SIL_KEY_NONE` with the error set.
sil_abi_key sil_abi_key_to_set(sillage_context *context, unsigned kinds, const char *name,
                               const double *values, int32_t count);

sil_abi_key sil_abi_key_to_get(sillage_context *context, unsigned kinds, const char *name);

#endif
