// The effect editor and the lab, as the window opens them.
#ifndef SIL_STUDIO_STUDIO_H
#define SIL_STUDIO_STUDIO_H

#include "window/window.h"

// Fails, saying what is missing, in a program that was built without the panels.
bool sil_check_studio(sil_error *error);

// A `sil_editor_fn`.
bool sil_run_studio(sil_screen *screen, const sil_window_options *options,
                    const sil_editor_start *start, sil_error *error);

// Likewise. `start->path` is a scene's name or file, or NULL for a fresh start.
bool sil_run_lab(sil_screen *screen, const sil_window_options *options,
                 const sil_editor_start *start, sil_error *error);

#endif
