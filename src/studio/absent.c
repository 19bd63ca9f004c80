// Takes the editor's place where it cannot be built.
#include "core/error.h"
#include "studio/studio.h"

#include <why_no_studio.h>

bool sil_check_studio(sil_error *error) {
    return SIL_FAIL(error, "this program was built without the editor and the lab: %s",
                    SIL_WHY_NO_STUDIO);
}

bool sil_run_studio(sil_screen *screen, const sil_window_options *options,
                    const sil_editor_start *start, sil_error *error) {
    (void)screen;
    (void)options;
    (void)start;
    return sil_check_studio(error);
}

bool sil_run_lab(sil_screen *screen, const sil_window_options *options,
                 const sil_editor_start *start, sil_error *error) {
    return sil_run_studio(screen, options, start, error);
}
