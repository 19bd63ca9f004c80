#include "platform/process.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

#include "platform/system.h"
#include "platform/windows/convert.h"

// It needs windows.h before it.
#include <psapi.h>

// The console belongs to the shell, and keeps its code page after the program has ended.
static UINT shell_code_page;

void sil_restore_console(void) {
    if (shell_code_page != 0) {
        SetConsoleOutputCP(shell_code_page);
    }
}

static void restore_at_exit(void) {
    fflush(stdout);
    sil_restore_console();
}

void sil_prepare_standard_streams(void) {
    // As text, each line feed in a picture or a table would gain a carriage return.
    if (_fileno(stdout) >= 0 && !sil_is_terminal(stdout)) {
        (void)_setmode(_fileno(stdout), _O_BINARY);
    }
    shell_code_page = GetConsoleOutputCP();
    if (shell_code_page != 0 && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_at_exit);
    }
}

// _isatty() would say yes to NUL too.
bool sil_is_terminal(FILE *stream) {
    DWORD mode;
    return _fileno(stream) >= 0 && GetConsoleMode(sil_handle_of(stream), &mode);
}

unsigned long sil_process_id(void) {
    return GetCurrentProcessId();
}

bool sil_find_user_folder(sil_user_folder which, char path[SIL_PATH_SIZE]) {
    wchar_t wide[SIL_PATH_SIZE];
    const DWORD length =
        which == SIL_SCRATCH_FOLDER
            ? GetTempPathW(SIL_PATH_SIZE, wide)
            : GetEnvironmentVariableW(which == SIL_HOME_FOLDER ? L"USERPROFILE" : L"LOCALAPPDATA",
                                      wide, SIL_PATH_SIZE);
    return length > 0 && length < SIL_PATH_SIZE && sil_narrow(wide, path) && sil_is_absolute(path);
}

uint64_t sil_peak_memory(void) {
    PROCESS_MEMORY_COUNTERS counters = {0};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
}

bool sil_may_have_gpu_device(void) {
    return true;
}
