#include "export/writer.h"

#include <errno.h>
#include <string.h>

bool sil_fail_to_write(const char *path, sil_error *error) {
    return SIL_FAIL(error, "%s: cannot write it: %s", path, strerror(errno));
}

bool sil_check_writes(const sil_output *output, sil_error *error) {
    return !ferror(output->stream) || sil_fail_to_write(output->path, error);
}

bool sil_may_export_to(const sil_export_writer *writer, const char *path, sil_error *error) {
    return sil_check_not_input(writer->plan->options.inputs, path, error) &&
           sil_check_not_input(&writer->inputs, path, error);
}

bool sil_open_export_file(const sil_export_writer *writer, const char *path, sil_output *output,
                          sil_error *error) {
    return sil_may_export_to(writer, path, error) && sil_open_output(path, output, error);
}
