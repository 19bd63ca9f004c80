// An effect or a scene as a sheet, a sequence or an animation, made in short steps.
//
//     sil_export *job = sil_start_export(&host, &source, &options, &error);
//     while (!sil_is_export_ready(job) && sil_step_export(job, &error)) { ... }
//     then sil_finish_export(job, &error) if it is ready, and else sil_cancel_export(job).
//
// No file is created or replaced under its own name before `sil_finish_export`.
#ifndef SIL_EXPORT_EXPORT_H
#define SIL_EXPORT_EXPORT_H

#ifdef __cplusplus
extern "C" {
#endif

#include "io/inputs.h"
#include "io/tables/path_file.h"
#include "player/picture.h"

enum {
    SIL_EXPORT_MAX_FRAMES = 1000000,
    SIL_EXPORT_MAX_FPS = 1000,
    SIL_EXPORT_MAX_PADDING = 64,
    SIL_EXPORT_MAX_SUPERSAMPLE = 8,
    SIL_EXPORT_MAX_BLUR = 64,
    SIL_EXPORT_LOSSLESS = 100,
    SIL_EXPORT_MIN_COLORS = 2,
    SIL_EXPORT_MAX_COLORS = 256,
    SIL_EXPORT_PREVIEW_PIXELS = 1 << 26
};

typedef enum sil_export_format {
    SIL_EXPORT_SHEET,    // NAME.png, and NAME.json beside it.
    SIL_EXPORT_SEQUENCE, // A name with %d or %03d, counted from 0.
    SIL_EXPORT_GIF,
    SIL_EXPORT_WEBP
} sil_export_format;

// Draws on a finished frame, whose alpha is straight. `picture` has the frame's size and view.
typedef bool sil_export_overlay(const sil_picture *picture, sil_rgba8 *pixels, void *user,
                                sil_error *error);

// Start from zeros, and set `effect` or `scene`.
typedef struct sil_export_source {
    const sil_effect_file *effect; // Copied. Its sprites are read at the start.
    uint64_t seed;
    uint32_t hidden_emitters; // Bit i leaves out emitter i.
    const char
        *species; // The one that a scene's heatmap shows, or NULL for all. Read at the start.
    const sil_path *path; // Copied. NULL, or no points, for an emitter at the origin.
    // The effect plays in it, and its colliders are drawn. May be NULL. It must be a function of
    // time, and outlive the job.
    sil_world *world;

    const sil_scene_file *scene; // Must outlive the job.

    sil_export_overlay *overlay; // May be NULL.
    void *overlay_user;
} sil_export_source;

// Particles on whole pixels, and an alpha of 0 or 255. The other members count only if it is
// `enabled`. It takes no supersampling and no motion blur.
typedef struct sil_pixel_art {
    bool enabled;
    bool dithers; // In an ordered pattern: what fades, and what lies between two colours.
    bool has_outline;
    sil_color outline; // Its alpha is not read. A palette's file gives its nearest colour instead.

    // At most one of these two. With neither, the colours stay as they are.
    const char *palette_file; // A .gpl, a .hex or a PNG, which is read at the start. May be NULL.
    int colors;               // So many are found for all frames, with the outline's. May be 0.
} sil_pixel_art;

// Start from `sil_default_export_options`. Where 0 is allowed, the job chooses.
typedef struct sil_export_options {
    sil_export_format format;
    const char *output; // Copied.

    // The job never replaces a sprite's file, nor these, nor a file that the document names. Both
    // may be NULL.
    const char *document;     // The file of the effect or the scene. Only read at the start.
    const sil_inputs *inputs; // Whatever else the caller has read. Must outlive the job.

    // What the job chooses wastes no room: the frame takes the effect's shape, far sparks are cut
    // off, and empty frames at both ends are left out. Pixel art is always so.
    bool is_tight;

    int width, height; // Of a frame; both may be 0.
    double start;      // Seconds.
    bool keeps_start;  // Even a tight export then keeps its empty first frames.
    double duration;   // May be 0: the effect's own.
    double fps;        // May be 0: what fills the sheet, or else 30, and 25 for GIF.
    int columns, rows; // Of a sheet; both may be 0.
    int padding;       // Pixels between a sheet's frames.

    bool has_view; // Otherwise the frame fits the effect, or a scene's field.
    sil_bounds view;
    bool has_background; // Otherwise PNG and pixel art are transparent, and the rest is dark.
    sil_color background;
    bool premultiplied; // Only for PNG.
    bool hides_props;   // The view and the default duration then fit what is left.

    bool loop;       // Adjusts the effect so that the last frame leads into the first.
    int supersample; // Samples across a pixel; 1 is none.
    int motion_blur; // Instants in a frame; 1 is none.
    double shutter;  // The share of a frame's time that those cover.
    int quality;     // Of WebP, from 1 to `SIL_EXPORT_LOSSLESS`.

    sil_pixel_art pixel_art;
} sil_export_options;

sil_export_options sil_default_export_options(void);

// By the ending and any %d; any other name is a sheet's.
sil_export_format sil_export_format_of(const char *output);

// What `hides_props` does, for a caller that draws a single picture.
void sil_hide_props(sil_system *system);
void sil_hide_scene_props(sil_scene *scene);

typedef struct sil_export sil_export;

// Checks the options, the source and that the output can be written. NULL on failure. The host's
// threads are used only within calls on the job.
sil_export *sil_start_export(const sil_host *host, const sil_export_source *source,
                             const sil_export_options *options, sil_error *error);

// The same job, but it touches no file and keeps its frames in memory: the first ones, up to
// `SIL_EXPORT_PREVIEW_PIXELS` in all, and at least one. `options->output` is not read. Step it
// until it is ready, and free it with `sil_cancel_export`.
sil_export *sil_start_export_preview(const sil_host *host, const sil_export_source *source,
                                     const sil_export_options *options, sil_error *error);

// A preview's frame as the file will hold it, but for the losses of a WebP. It has the layout's
// size, and lives as long as the job. NULL for one that is not made yet, or not kept.
const sil_rgba8 *sil_get_preview_frame(const sil_export *job, int index);

// What the job has chosen.
typedef struct sil_export_layout {
    sil_bounds view; // The part of the world that a frame shows, from edge to edge.
    int width, height;
    int frames;
    int columns, rows; // Of a sheet.
    double start, fps; // Frame i shows `start + i / fps`.
} sil_export_layout;

// False while the first steps still fit the view and the duration: `layout` is then provisional.
bool sil_get_export_layout(const sil_export *job, sil_export_layout *layout);

// Fitting may lower it.
int sil_get_export_frame_count(const sil_export *job);

// What was adjusted or deserves a warning, a line each; NULL past the last. Steps may add more.
const char *sil_get_export_note(const sil_export *job, int index);

// At most one picture's worth of work. After a failure, the job can only be cancelled.
bool sil_step_export(sil_export *job, sil_error *error);

// From 0 to 1.
double sil_get_export_progress(const sil_export *job);

bool sil_is_export_ready(const sil_export *job);

// Does any steps that are left, puts the files in place and frees the job, also on failure.
bool sil_finish_export(sil_export *job, sil_error *error);

// Frees the job, and leaves every file as it was. Accepts NULL.
void sil_cancel_export(sil_export *job);

#ifdef __cplusplus
}
#endif

#endif
