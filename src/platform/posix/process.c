#include "platform/process.h"

#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/host.h"
#include "platform/system.h"

void sil_prepare_standard_streams(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool sil_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) == 1;
}

unsigned long sil_process_id(void) {
    return (unsigned long)getpid();
}

static bool find_in(const char *variable, const char *rest, char path[SIL_PATH_SIZE]) {
    const char *const value = getenv(variable);
    return value != NULL && value[0] == '/' &&
           snprintf(path, SIL_PATH_SIZE, "%s%s", value, rest) < SIL_PATH_SIZE;
}

bool sil_find_user_folder(sil_user_folder which, char path[SIL_PATH_SIZE]) {
#ifdef __APPLE__
    const char *const state = "/Library/Application Support";
#else
    const char *const state = "/.local/state";
#endif
    if (which == SIL_SCRATCH_FOLDER) {
        const char *const chosen = getenv("TMPDIR");
        return sil_join_path("", chosen != NULL && *chosen != '\0' ? chosen : "/tmp", path, NULL);
    }
    return which == SIL_HOME_FOLDER
               ? find_in("HOME", "", path)
               : find_in("XDG_STATE_HOME", "", path) || find_in("HOME", state, path);
}

uint64_t sil_peak_memory(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (uint64_t)usage.ru_maxrss;
#else
    return (uint64_t)usage.ru_maxrss * 1024;
#endif
}

bool sil_may_have_gpu_device(void) {
#ifdef __linux__
    // Mesa's drivers, NVIDIA's, Windows under WSL, and Arm's own.
    static const char *const devices[] = {"/dev/dri/renderD*", "/dev/nvidiactl", "/dev/dxg",
                                          "/dev/mali*"};
    bool found = false;
    for (size_t index = 0; !found && index < SIL_COUNT_OF(devices); index++) {
        glob_t paths = {0};
        found = glob(devices[index], GLOB_NOSORT, NULL, &paths) == 0;
        globfree(&paths);
    }
    return found;
#else
    return true;
#endif
}
