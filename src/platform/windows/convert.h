// From our types to those that Windows takes: streams to handles, and UTF-8 to and from UTF-16. Its
// narrow functions would use the code page of the game that embeds the library.
#ifndef SIL_PLATFORM_WINDOWS_CONVERT_H
#define SIL_PLATFORM_WINDOWS_CONVERT_H

#include <io.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

#include "platform/paths.h"

// The stream must have a descriptor.
static inline HANDLE sil_handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
}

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
