// What the editor remembers about an effect and games do not need: reference images, the emitter's
// path, mutes and solos, and the export's settings. It is saved beside the effect, as JSON.
#ifndef SIL_STUDIO_EDITOR_WORKSPACE_H
#define SIL_STUDIO_EDITOR_WORKSPACE_H

#include "export/export.h"
#include "studio/editor/drag.h"

// Of a place or a length in a workspace, in units.
#define SIL_WORKSPACE_REACH 1e9F

enum { SIL_BACKGROUND, SIL_CHARACTER, SIL_REFERENCE_COUNT };
enum { SIL_FORMAT_COUNT = SIL_EXPORT_WEBP + 1 };
enum { SIL_BACKDROP_TRANSPARENT, SIL_BACKDROP_DARK, SIL_BACKDROP_OF_VIEW };
enum { SIL_FRAMING_FIT, SIL_FRAMING_CROP };
enum { SIL_SPAN_OWN, SIL_SPAN_LOOP };
enum { SIL_COLORS_ALL, SIL_COLORS_COUNTED, SIL_COLORS_FROM_FILE };

typedef struct sil_reference {
    char image[SIL_PATH_CAPACITY]; // Absolute; empty for none.
    sil_vec2 position;             // Of its centre.
    float height, opacity;
    bool is_sharp, is_mirrored, is_in_front;
} sil_reference;

// A `sil_drag` without what follows from its places.
typedef struct sil_saved_drag {
    bool is_set; // Otherwise the editor chooses. Set, and without places, the emitter stands still.
    int first_tick, count;
    sil_vec2 places[SIL_MAX_DRAG_TICKS];
} sil_saved_drag;

typedef struct sil_format_settings {
    int size[2];
    int backdrop;
    double fps;
} sil_format_settings;

// Its numbers are as they were typed: the export refuses those that are past its limits.
typedef struct sil_export_settings {
    int format;
    sil_format_settings formats[SIL_FORMAT_COUNT];
    int grid[2], padding, quality, supersample, motion_blur;
    bool loop, premultiplied, hides_props;
    int framing, span;
    sil_bounds crop;
    double loop_seconds[2]; // The timeline's loop, for SIL_SPAN_LOOP. Zeros for all of it.
    float view_color[3];    // For SIL_BACKDROP_OF_VIEW.

    bool is_pixel_art, dithers, has_outline;
    float outline_color[3];
    int palette, colors;
    char palette_file[SIL_PATH_CAPACITY]; // Absolute, or empty.
} sil_export_settings;

typedef struct sil_workspace {
    sil_reference references[SIL_REFERENCE_COUNT];
    sil_saved_drag path;
    sil_export_settings export_settings;
} sil_workspace;

// These also zero what is unused, so that equal workspaces are equal bytes.
void sil_reset_workspace(sil_workspace *workspace);
void sil_reset_reference(sil_reference *reference);
void sil_save_drag(const sil_drag *route, sil_saved_drag *saved);

// As for `render`, animations that have the usual background are transparent in pixel art.
void sil_set_pixel_art(sil_export_settings *settings, bool is_on);

// For a starter: one that is drawn as pixel art is exported as that, in a small sheet.
void sil_suggest_export(const sil_effect *effect, sil_export_settings *settings);

bool sil_same_workspace(const sil_workspace *a, const sil_workspace *b);

// Makes `route` the saved one. Returns whether that changed it.
bool sil_restore_drag(const sil_saved_drag *saved, sil_drag *route);

// The rest is in workspace_file.c. It acts on a draft's workspace, mutes and solos, and a failure
// leaves the draft as it was.
struct sil_draft;

// Files' names start from `folder`. With NULL they stay absolute.
bool sil_format_workspace(const struct sil_draft *draft, const char *folder, sil_text *text,
                          sil_error *error);
bool sil_parse_workspace(const char *bytes, size_t size, const char *folder,
                         struct sil_draft *draft, sil_error *error);

// `path` is the effect's file, and the workspace's has ".workspace" after that. It may be absent.
bool sil_read_workspace(const char *path, struct sil_draft *draft, sil_error *error);

// With nothing to remember there is no file. One that cannot be read is never lost: it stays, or
// gets ".old" after its name if its place is needed.
bool sil_write_workspace(const char *path, const struct sil_draft *draft, sil_error *error);

#endif
