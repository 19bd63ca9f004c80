// UTF-8 to and from the UTF-16 that Windows takes. Its narrow functions would use the code page of
// the game that embeds the library.
#ifndef SIL_PLATFORM_WINDOWS_WIDE_H
#define SIL_PLATFORM_WINDOWS_WIDE_H

#include <string.h>
#include <windows.h>

#include "platform/paths.h"

// These leave the cause of a failure with GetLastError.
static inline bool sil_widen(const char *path, wchar_t wide[SIL_PATH_SIZE]) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, SIL_PATH_SIZE) > 0;
}

// Backslashes become slashes.
static inline bool sil_narrow(const wchar_t *wide, char path[SIL_PATH_SIZE]) {
    if (WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, SIL_PATH_SIZE, NULL, NULL) <= 0) {
        return false;
    }
    for (char *at = strchr(path, '\\'); at != NULL; at = strchr(at, '\\')) {
        *at = '/';
    }
    return true;
}

#endif
