#include "studio/editor/sprite_choice.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/host.h"
#include "draw/atlas.h"
#include "platform/paths.h"

// Pixel art is taken to have small frames, and none of the many alphas of a smoothed edge.
enum { LARGEST_PIXEL_ART = 64, MOST_PIXEL_ART_ALPHAS = 4 };

// With more, the editor would no longer answer in time.
enum { MOST_PIXEL_BIRTHS = 1 << 20 };

static const struct {
    const char *sprite;
    sil_flipbook flipbook;
} built_in_flipbooks[] = {
    {"bolts", {3, 1, 0, SIL_PLAYBACK_RANDOM, 30, false}},
    {"burning_cloud", {4, 4, 0, SIL_PLAYBACK_LIFETIME, 30, false}},
    {"coin", {4, 2, 0, SIL_PLAYBACK_LOOP, 18, true}},
    {"firefly", {2, 1, 0, SIL_PLAYBACK_LOOP, 20, true}},
    {"fish", {2, 2, 0, SIL_PLAYBACK_LOOP, 7, true}},
    {"flame_licks", {4, 4, 0, SIL_PLAYBACK_LIFETIME, 30, false}},
    {"gun_flames", {2, 2, 0, SIL_PLAYBACK_RANDOM, 30, false}},
    {"leaf", {4, 3, 0, SIL_PLAYBACK_LOOP, 10, true}},
    {"mist", {2, 2, 0, SIL_PLAYBACK_RANDOM, 30, false}},
    {"rubble", {2, 2, 0, SIL_PLAYBACK_RANDOM, 30, false}},
    {"walker", {4, 1, 0, SIL_PLAYBACK_LOOP, 8, false}},
};

static sil_flipbook flipbook_of(const char *sprite) {
    for (size_t i = 0; i < SIL_COUNT_OF(built_in_flipbooks); i++) {
        if (strcmp(built_in_flipbooks[i].sprite, sprite) == 0) {
            return built_in_flipbooks[i].flipbook;
        }
    }
    return sil_default_desc().flipbook;
}

// Returns the sprite, and the size of its first frame in pixels.
static const sil_sprite *measure_frame(const sil_draft *draft, const sil_desc *desc,
                                       sil_sprites *sprites, sil_vec2 *size, sil_error *error) {
    const sil_flipbook grid = desc->flipbook;
    if (grid.columns == 0 || grid.rows == 0 ||
        (uint64_t)grid.columns * grid.rows > SIL_MAX_FRAMES) {
        sil_set_error(error, "the flipbook must have from 1 to %d frames", SIL_MAX_FRAMES);
        return NULL;
    }
    const sil_sprite *const sprite = sil_get_sprite(sprites, draft->file.directory, desc, error);
    if (sprite == NULL) {
        return NULL;
    }
    const sil_sheet sheet = {sprite->image.width, sprite->image.height, sprite->atlas};
    sil_frames frames;
    if (!sil_find_frames(desc, &sheet, &frames, error)) {
        return NULL;
    }
    *size = (sil_vec2){(float)frames.first.full_width / (float)frames.columns,
                       (float)frames.first.full_height / (float)frames.rows};
    return sprite;
}

// Each key keeps its longer side. A strip takes its width from the height alone, so it stays.
static void give_aspect(sil_desc *desc, sil_vec2 frame) {
    if (desc->trail || desc->ribbon.seconds > 0) {
        return;
    }
    const double longer = (double)fmaxf(frame.x, frame.y);
    for (int i = 0; i < desc->size_over_lifetime.count; i++) {
        sil_vec2 *const size = &desc->size_over_lifetime.keys[i].value;
        const double side = (double)fmaxf(size->x, size->y);
        *size = (sil_vec2){(float)(side * (double)frame.x / longer),
                           (float)(side * (double)frame.y / longer)};
    }
}

static bool is_pixel_art(const sil_image *image, sil_vec2 frame) {
    if (fmaxf(frame.x, frame.y) > LARGEST_PIXEL_ART) {
        return false;
    }
    bool is_used[UINT8_MAX + 1] = {false};
    int alphas = 0;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        alphas += !is_used[image->pixels[i].a];
        is_used[image->pixels[i].a] = true;
    }
    return alphas <= MOST_PIXEL_ART_ALPHAS;
}

// The emitter names its new sprite already, and becomes `before` again if that cannot be loaded.
static bool suit_sprite(sil_draft *draft, int emitter, const sil_desc *before, sil_sprites *sprites,
                        sil_error *error) {
    sil_desc *const desc = &draft->file.effect.emitters[emitter];
    // A sheet that is chosen again keeps the grid that was typed for it.
    if (strcmp(desc->sprite, before->sprite) != 0 || flipbook_of(desc->sprite).columns > 1) {
        desc->flipbook = flipbook_of(desc->sprite);
    }
    sil_vec2 frame;
    const sil_sprite *const sprite = measure_frame(draft, desc, sprites, &frame, error);
    if (sprite == NULL) {
        *desc = *before;
        return false;
    }
    give_aspect(desc, frame);
    desc->filter = is_pixel_art(&sprite->image, frame) ? SIL_FILTER_NEAREST : SIL_FILTER_LINEAR;
    return true;
}

bool sil_choose_built_in_sprite(sil_draft *draft, int emitter, const char *name,
                                sil_sprites *sprites, sil_error *error) {
    sil_desc *const desc = &draft->file.effect.emitters[emitter];
    const sil_desc before = *desc;
    if (!sil_set_sprite(desc, name, error)) {
        return false;
    }
    memset(desc->sprite_frame, 0, sizeof desc->sprite_frame);
    desc->sprite_rect = (sil_rect){0};
    return suit_sprite(draft, emitter, &before, sprites, error);
}

bool sil_choose_sprite_file(sil_draft *draft, int emitter, const char *path, sil_sprites *sprites,
                            sil_error *error) {
    const sil_desc before = draft->file.effect.emitters[emitter];
    return sil_draft_set_image(draft, emitter, path, error) &&
           suit_sprite(draft, emitter, &before, sprites, error);
}

void sil_follow_sprite_aspect(sil_draft *draft, int emitter, const sil_desc *before,
                              sil_sprites *sprites) {
    sil_desc *const desc = &draft->file.effect.emitters[emitter];
    const bool has_other_frame =
        desc->flipbook.columns != before->flipbook.columns ||
        desc->flipbook.rows != before->flipbook.rows ||
        strcmp(desc->sprite_frame, before->sprite_frame) != 0 ||
        sil_desc_field_differs(sil_find_desc_field("sprite_rect"), desc, before);
    sil_vec2 frame;
    sil_vec2 old_frame;
    if (!has_other_frame || measure_frame(draft, desc, sprites, &frame, NULL) == NULL) {
        return;
    }
    if (measure_frame(draft, before, sprites, &old_frame, NULL) == NULL ||
        frame.x * old_frame.y != frame.y * old_frame.x) {
        give_aspect(desc, frame);
    }
}

// The emitter keeps its motion, and loses what would hide, tint or blur the image at the start.
static void show_image(sil_desc *desc) {
    static const char *const keys[] = {"prewarm",
                                       "particles_per_wave",
                                       "duration_seconds",
                                       "loop_seconds",
                                       "spawn_rect_size",
                                       "spawn_position_radius",
                                       "color_over_lifetime",
                                       "palette",
                                       "fade_in_seconds",
                                       "variation.size",
                                       "variation.size_at_birth",
                                       "variation.color_at_birth",
                                       "initial_rotation_degrees",
                                       "face_launch",
                                       "face_direction",
                                       "stretch_seconds",
                                       "sprite_frame",
                                       "sprite_rect",
                                       "blend",
                                       "pivot",
                                       "trail",
                                       "ribbon.seconds"};
    for (size_t i = 0; i < SIL_COUNT_OF(keys); i++) {
        sil_reset_field(sil_find_desc_field(keys[i]), desc);
    }
    sil_set_sprite(desc, "square", NULL);
    desc->flipbook = flipbook_of(desc->sprite);
    desc->filter = SIL_FILTER_NEAREST;
    desc->emission =
        sil_burst(desc->emission.mode == SIL_EMISSION_BURST ? desc->emission.count : 1000);
    desc->size_over_lifetime = sil_over_lifetime_v2((sil_vec2){0.1F, 0.1F}, (sil_vec2){0, 0});
    desc->shape.takes_color = desc->shape.every_pixel = true;
    desc->shape.hold_seconds = 0.4F;
    desc->shape.sweep_seconds = 0.8F;
    desc->shape.sweep_scatter = 0.2F;
}

// The image is tried on a plain emitter, so that no other fault of the draft is held against it.
static bool check_image(const sil_draft *draft, const char *name, bool takes_every_pixel,
                        sil_error *error) {
    sil_effect_file trial = {.effect = {1, {sil_default_desc()}}};
    sil_desc *const desc = trial.effect.emitters;
    memcpy(trial.directory, draft->file.directory, sizeof trial.directory);
    desc->shape.type = SIL_SHAPE_IMAGE;
    desc->shape.every_pixel = true;
    const sil_host host = sil_default_host();
    sil_sprites *const sprites = sil_create_sprites(&host, error);
    const bool is_loaded = sprites != NULL && sil_set_path(desc, desc->shape.image, name, error) &&
                           sil_load_effect_pixels(sprites, &trial, error);
    const uint32_t count = is_loaded && takes_every_pixel ? sil_get_particle_count(desc) : 0;
    sil_destroy_sprites(sprites);
    return is_loaded &&
           (count <= MOST_PIXEL_BIRTHS ||
            SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                        "%s would give %" PRIu32
                        " particles, one for each pixel, and the editor takes %d: make it smaller",
                        sil_base_name(name), count, MOST_PIXEL_BIRTHS));
}

bool sil_choose_shape_image(sil_draft *draft, int emitter, const char *name, sil_error *error) {
    const sil_shape *const before = &draft->file.effect.emitters[emitter].shape;
    const bool had_image = before->type == SIL_SHAPE_IMAGE && before->image[0] != '\0';
    sil_effect effect = draft->file.effect;
    if (before->image[0] == '\0') {
        show_image(&effect.emitters[emitter]);
    }
    effect.emitters[emitter].shape.type = SIL_SHAPE_IMAGE;
    bool takes_every_pixel = false;
    for (int i = 0; i < effect.count; i++) {
        char *const image = effect.emitters[i].shape.image;
        if (i == emitter || (had_image && strcmp(image, before->image) == 0)) {
            sil_set_path(&effect.emitters[i], image, name, NULL);
            takes_every_pixel |= effect.emitters[i].shape.every_pixel;
        }
    }
    if (!check_image(draft, name, takes_every_pixel, error)) {
        return false;
    }
    draft->file.effect = effect;
    return true;
}

bool sil_choose_shape_image_file(sil_draft *draft, int emitter, const char *path,
                                 sil_error *error) {
    sil_desc named;
    return sil_point_at_image(&named, named.shape.image, draft->file.directory, path, error) &&
           sil_choose_shape_image(draft, emitter, named.shape.image, error);
}

void sil_follow_shape_image(sil_draft *draft, int emitter, const sil_desc *before) {
    static const char *const keys[] = {"shape.size", "shape.hold_seconds", "shape.sweep_seconds",
                                       "shape.sweep_degrees", "shape.sweep_scatter"};
    sil_effect *const effect = &draft->file.effect;
    const sil_desc *const desc = &effect->emitters[emitter];
    for (size_t k = 0; before->shape.type == SIL_SHAPE_IMAGE && k < SIL_COUNT_OF(keys); k++) {
        const sil_desc_field *const field = sil_find_desc_field(keys[k]);
        const sil_item value = sil_get_item(field, desc, 0);
        for (int i = 0; sil_desc_field_differs(field, desc, before) && i < effect->count; i++) {
            sil_desc *const other = &effect->emitters[i];
            if (strcmp(other->shape.image, desc->shape.image) == 0 &&
                !sil_desc_field_differs(field, other, before)) {
                sil_set_items(field, other, &value, 1);
            }
        }
    }
}
