// Takes the editor's place where it cannot be built.
#include "core/error.h"
#include "studio/studio.h"

#include <why_no_studio.h>

bool sil_check_studio(sil_error *error) {
    return SIL_FAIL(error, "this program was built without the editor and the lab: %s",
                    SIL_WHY_NO_STUDIO);
}

sil_screen *sil_open_editor(sil_renderer *renderer, const sil_host *host,
                            const sil_tool_start *start, sil_error *error) {
    (void)renderer;
    (void)host;
    (void)start;
    sil_check_studio(error);
    return NULL;
}

sil_screen *sil_open_lab(sil_renderer *renderer, const sil_host *host, const sil_tool_start *start,
                         sil_error *error) {
    return sil_open_editor(renderer, host, start, error);
}
