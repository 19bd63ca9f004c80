#include "export/writer.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool sil_fail_to_write(const char *path, sil_error *error) {
    return SIL_FAIL(error, "%s: cannot write it: %s", path, strerror(errno));
}

bool sil_check_writes(const sil_output *output, sil_error *error) {
    return !ferror(output->stream) || sil_fail_to_write(output->path, error);
}

bool sil_settle_file(FILE *file, const char *path, sil_error *error) {
    return (fflush(file) == 0 && !ferror(file) && (fsync(fileno(file)) == 0 || errno == EINVAL)) ||
           sil_fail_to_write(path, error);
}

void sil_abandon_output(sil_output *output) {
    if (output->stream != NULL) {
        sil_discard_output(output);
    }
}
