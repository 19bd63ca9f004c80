// The effect editor and the lab, as the window opens them.
#ifndef SIL_STUDIO_STUDIO_H
#define SIL_STUDIO_STUDIO_H

#include "window/window.h"

// Fails, saying what is missing, in a program that was built without the panels.
bool sil_check_studio(sil_error *error);

sil_open_tool_fn sil_open_editor;

// `start->path` is a scene's name or file, or NULL for a fresh start.
sil_open_tool_fn sil_open_lab;

#endif
