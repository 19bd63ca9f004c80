// The background, heatmaps and colliders go straight to the target; quads wait in a queue.
#include "sillage/canvas.h"

#include "core/error.h"
#include "draw/colliders.h"
#include "draw/heatmap.h"
#include "draw/stamp_queue.h"

enum { CLEARED_ROWS_PER_TASK = 128 };

struct sil_canvas {
    sil_host host;
    sil_target target;
    sil_pixel_box clip;
    uint32_t background;
    bool is_drawing, is_cleared, ran_out_of_memory;
    sil_stamp_queue queue;
    sil_heatmap_painter painter;
    sil_collider_painter colliders;
};

sil_canvas *sil_create_canvas(const sil_host *host) {
    sil_canvas *canvas = sil_allocate(host, 1, sizeof *canvas);
    if (canvas != NULL) {
        memset(canvas, 0, sizeof *canvas);
        canvas->host = *host;
    }
    return canvas;
}

void sil_destroy_canvas(sil_canvas *canvas) {
    if (canvas != NULL) {
        sil_release_stamp_queue(&canvas->queue, &canvas->host);
        sil_release_heatmap_painter(&canvas->painter, &canvas->host);
        sil_release_collider_painter(&canvas->colliders, &canvas->host);
        sil_release(&canvas->host, canvas);
    }
}

static bool validate_target(const sil_target *target, sil_error *error) {
    if (target->width < 1 || target->width > SIL_MAX_CANVAS_SIDE || target->height < 1 ||
        target->height > SIL_MAX_CANVAS_SIDE) {
        return SIL_FAIL_AS(error,
                           target->width < 1 || target->height < 1 ? SIL_ERROR_INVALID
                                                                   : SIL_ERROR_TOO_LARGE,
                           "the picture is %d x %d pixels; each side must be from 1 to %d",
                           target->width, target->height, SIL_MAX_CANVAS_SIDE);
    }
    if (target->pixels == NULL) {
        return SIL_FAIL(error, "the picture has no pixels");
    }
    if (target->pitch < (size_t)target->width * sizeof(uint32_t)) {
        return SIL_FAIL(error, "the picture's pitch is %d bytes; its rows need at least %d",
                        (int)target->pitch, target->width * (int)sizeof(uint32_t));
    }
    if (target->order != SIL_PIXELS_RGBA && target->order != SIL_PIXELS_BGRA) {
        return SIL_FAIL(error, "the picture's pixel order is %d; it must be RGBA or BGRA",
                        (int)target->order);
    }
    return true;
}

bool sil_canvas_begin(sil_canvas *canvas, const sil_target *target, sil_color background,
                      sil_error *error) {
    if (!validate_target(target, error)) {
        return false;
    }
    sil_rgba8 color = {0};
    if (sil_to_byte(background.a) > 0) {
        color = (sil_rgba8){sil_to_byte(background.r), sil_to_byte(background.g),
                            sil_to_byte(background.b), sil_to_byte(background.a)};
    }
    canvas->target = *target;
    canvas->clip = sil_whole_box(target);
    canvas->background = sil_pixel_word(color, target->order);
    canvas->is_drawing = true;
    canvas->is_cleared = false;
    canvas->ran_out_of_memory = false;
    sil_begin_stamp_queue(&canvas->queue, &canvas->host, target, color.a < UINT8_MAX);
    return true;
}

static bool require(const sil_canvas *canvas, bool condition, const char *message) {
    if (!condition) {
        sil_report_misuse(&canvas->host, message);
    }
    return condition;
}

static bool can_draw(const sil_canvas *canvas) {
    return require(canvas, canvas->is_drawing,
                   "the canvas has no picture: call sil_canvas_begin") &&
           !canvas->ran_out_of_memory;
}

typedef struct clear_job {
    const sil_canvas *canvas;
    sil_pixel_box spared;
} clear_job;

static void fill(uint8_t *pixels, int count, uint32_t word) {
    for (int i = 0; i < count; i++) {
        memcpy(pixels + (size_t)i * sizeof word, &word, sizeof word);
    }
}

static void clear_rows(int index, int worker, void *context) {
    (void)worker;
    const clear_job *job = context;
    const sil_target *target = &job->canvas->target;
    const int end = sil_min_int((index + 1) * CLEARED_ROWS_PER_TASK, target->height);
    for (int y = index * CLEARED_ROWS_PER_TASK; y < end; y++) {
        const sil_pixel_box gap =
            y >= job->spared.top && y < job->spared.bottom ? job->spared : (sil_pixel_box){0};
        fill(sil_pixel_at(target, 0, y), gap.left, job->canvas->background);
        fill(sil_pixel_at(target, gap.right, y), target->width - gap.right,
             job->canvas->background);
    }
}

// Clearing waits for the first drawing, so that it can spare the pixels under a heatmap.
static void clear_once(sil_canvas *canvas, sil_pixel_box spared) {
    if (!canvas->is_cleared) {
        clear_job job = {canvas, spared};
        const int tasks = sil_parts_for(canvas->target.height, CLEARED_ROWS_PER_TASK);
        sil_run_tasks(&canvas->host, clear_rows, tasks, &job);
        canvas->is_cleared = true;
    }
}

void sil_canvas_set_clip(sil_canvas *canvas, sil_bounds pixels) {
    if (can_draw(canvas)) {
        canvas->clip = sil_box_within(pixels, sil_whole_box(&canvas->target));
    }
}

void sil_canvas_draw_heatmap(sil_canvas *canvas, const sil_field *field, sil_view view,
                             sil_heatmap_style style) {
    sil_canvas_draw_species(canvas, field, SIL_ALL_SPECIES, view, style);
}

void sil_canvas_draw_species(sil_canvas *canvas, const sil_field *field, size_t species,
                             sil_view view, sil_heatmap_style style) {
    const bool has_species =
        species == SIL_ALL_SPECIES || species < sil_field_get_species_count(field);
    if (!can_draw(canvas) || !require(canvas, has_species, "the field has no such species")) {
        return;
    }
    const sil_heatmap heatmap = {field, species, view, style,
                                 sil_heatmap_box(field, view, canvas->clip)};
    if (!sil_box_is_empty(heatmap.box)) {
        // A turned field leaves the corners of its box as they are.
        clear_once(canvas, sil_is_upright(view) ? heatmap.box : (sil_pixel_box){0});
        // A parked tile that reaches into this heatmap would later be written over it.
        if (canvas->queue.has_parked) {
            sil_flush_stamp_queue(&canvas->queue);
        }
        canvas->ran_out_of_memory =
            !sil_paint_heatmap(&canvas->painter, &canvas->host, &heatmap, &canvas->target);
    }
}

void sil_canvas_draw_colliders(sil_canvas *canvas, const sil_world *world, double seconds,
                               sil_view view) {
    if (can_draw(canvas) && world != NULL) {
        clear_once(canvas, (sil_pixel_box){0});
        sil_flush_stamp_queue(&canvas->queue);
        canvas->ran_out_of_memory = !sil_paint_colliders(
            &canvas->colliders, &canvas->host, world, seconds, view, &canvas->target, canvas->clip);
    }
}

static bool prepare_source(sil_canvas *canvas, const sil_texture *texture,
                           sil_stamp_source *source) {
    if (!can_draw(canvas) || !require(canvas, texture != NULL, "quads need a texture")) {
        return false;
    }
    clear_once(canvas, (sil_pixel_box){0});
    *source = (sil_stamp_source){texture, canvas->clip, sil_whole_box(&canvas->target)};
    return true;
}

static bool are_whole_strips(const sil_quads *quads) {
    return quads->segments == 0 || (quads->segments > 0 && quads->segments <= SIL_MAX_SEGMENTS &&
                                    quads->count % quads->segments == 0);
}

void sil_canvas_draw_quads(sil_canvas *canvas, const sil_quads *quads, const sil_texture *texture) {
    sil_stamp_source source;
    if (require(canvas, quads->count >= 0 && quads->count <= SIL_BLOCK_SIZE,
                "the count of quads must be from 0 to SIL_BLOCK_SIZE") &&
        require(canvas, are_whole_strips(quads),
                "ribbons must be whole strips of at most SIL_MAX_SEGMENTS quads") &&
        prepare_source(canvas, texture, &source)) {
        canvas->ran_out_of_memory = !sil_queue_quads(&canvas->queue, quads, &source);
    }
}

static bool is_cut_for(const sil_texture *texture, const sil_desc *desc) {
    return texture->columns == desc->flipbook.columns && texture->rows == desc->flipbook.rows;
}

void sil_canvas_draw_emitter(sil_canvas *canvas, const sil_system *system, int emitter, float alpha,
                             sil_view view, const sil_texture *texture) {
    const sil_desc *desc = sil_get_emitter(system, emitter);
    sil_stamp_source source;
    if (prepare_source(canvas, texture, &source) && desc != NULL &&
        require(canvas, is_cut_for(texture, desc),
                "the texture is not cut into the emitter's flipbook: make it with "
                "sil_create_emitter_texture")) {
        canvas->ran_out_of_memory =
            !sil_queue_emitter(&canvas->queue, system, emitter, alpha, view, &source);
    }
}

void sil_canvas_draw_system(sil_canvas *canvas, const sil_system *system, float alpha,
                            sil_view view, const sil_texture *texture) {
    // A system without an effect draws nothing, but misuse is reported all the same.
    const int count = sil_max_int(sil_get_emitter_count(system), 1);
    for (int emitter = 0; emitter < count; emitter++) {
        sil_canvas_draw_emitter(canvas, system, emitter, alpha, view, texture);
    }
}

bool sil_canvas_finish(sil_canvas *canvas, sil_error *error) {
    if (!can_draw(canvas) && !canvas->is_drawing) {
        return SIL_FAIL(error, "no picture was begun");
    }
    canvas->is_drawing = false;
    if (canvas->ran_out_of_memory) {
        return SIL_FAIL_MEMORY(error, "out of memory for drawing a picture of %d x %d pixels",
                               canvas->target.width, canvas->target.height);
    }
    clear_once(canvas, (sil_pixel_box){0});
    sil_flush_stamp_queue(&canvas->queue);
    return true;
}
