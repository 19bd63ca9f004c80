#include "fuzz/exercise.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "player/sprites.h"
#include "sillage/sillage.h"

enum { WIDTH = 16, HEIGHT = 12, MOST_PARTICLES = 2000, MOST_CELL_STEPS = 20000, MOST_SYSTEMS = 4 };

// A world is played for long enough that particles hit things and its parts come and go.
enum { WORLD_TICKS = 16, MOST_PARTICLE_STEPS = 20000 };

static const double tick = 1.0 / SIL_TICKS_PER_SECOND;

// Every image shape gets the same three pixels.
sil_system *start_system(const sil_effect *written) {
    static const sil_rgba8 texels[] = {{1, 2, 3, 4}, {0, 0, 0, 0}, {9, 0, 9, 255}, {5, 6, 7, 8}};
    const sil_host host = fuzz_host();
    sil_pixels *const pixels = sil_create_pixels(&host, &(sil_image){2, 2, texels}, NULL);
    sil_effect effect = *written;
    for (int i = 0; i < effect.count; i++) {
        effect.emitters[i].shape.pixels = pixels;
    }
    sil_system *const system = sil_create_system(&(sil_system_def){.host = fuzz_host(), .seed = 1});
    REQUIRE(system != NULL);
    const bool plays = pixels != NULL && sil_validate_effect(&effect, NULL) &&
                       sil_play_effect(system, &effect, 0, (sil_vec2){0});
    sil_release_pixels(pixels);
    if (!plays) {
        sil_destroy_system(system);
        return NULL;
    }
    return system;
}

// About how many particles live or die in a tick.
static double particles_a_tick(const sil_system *system) {
    double slots = 0;
    double turnover = 1;
    for (int i = 0; i < sil_get_emitter_count(system); i++) {
        slots += sil_get_slot_count(system, i);
        turnover = fmax(turnover, tick / sil_get_emitter(system, i)->lifetime.max);
    }
    return slots * turnover;
}

static void check_block(const sil_block *block) {
    const sil_samples *const at = &block->samples;
    REQUIRE(block->count >= 0 && block->count <= SIL_BLOCK_SIZE);
    for (int i = 0; i < block->count; i++) {
        REQUIRE(isfinite(at->x[i]) && isfinite(at->y[i]) && isfinite(at->rotation[i]));
        REQUIRE(isfinite(at->vx[i]) && isfinite(at->vy[i]));
        REQUIRE(isfinite(at->width[i]) && isfinite(at->height[i]));
        REQUIRE(at->width[i] >= 0 && at->height[i] >= 0);
        REQUIRE(at->age[i] >= 0 && at->age[i] <= block->lifetime[i]);
        REQUIRE(at->r[i] >= 0 && at->r[i] <= 1 && at->a[i] >= 0 && at->a[i] <= 1);
    }
}

// The first block and the last of each emitter, so that the largest effects are sampled too.
static void sample(const sil_system *system) {
    for (int emitter = 0; emitter < sil_get_emitter_count(system); emitter++) {
        const sil_block_range blocks = sil_get_emitter_blocks(system, emitter);
        sil_block block;
        sil_samples previous;
        if (blocks.first < blocks.end) {
            sil_sample(system, blocks.first, &block);
            check_block(&block);
        }
        if (blocks.first + 1 < blocks.end) {
            sil_sample_pair(system, blocks.end - 1, &block, &previous);
            check_block(&block);
        }
    }
    sil_bounds bounds = {{0, 0}, {0, 0}};
    sil_get_bounds(system, &bounds);
    REQUIRE(isfinite(bounds.max.x - bounds.min.x) && isfinite(bounds.max.y - bounds.min.y));
}

typedef struct drawing {
    sil_host host;
    sil_canvas *canvas;
    uint8_t pixels[WIDTH * HEIGHT * 4];
} drawing;

static sil_view begin_drawing(drawing *onto, sil_bounds world) {
    onto->host = fuzz_host();
    onto->host.allocator = sil_default_host().allocator;
    onto->canvas = sil_create_canvas(&onto->host);
    const sil_target target = {onto->pixels, WIDTH, HEIGHT, sizeof onto->pixels / HEIGHT,
                               SIL_PIXELS_RGBA};
    REQUIRE(onto->canvas != NULL && sil_canvas_begin(onto->canvas, &target, (sil_color){0}, NULL));
    return sil_fit_view(world, (sil_bounds){{0, 0}, {WIDTH, HEIGHT}});
}

static void finish_drawing(drawing *onto) {
    sil_error error = {0};
    check_outcome(sil_canvas_finish(onto->canvas, &error), &error);
    sil_destroy_canvas(onto->canvas);
}

// With a tiny sprite, since preparing a real one takes longer than all the rest.
static void draw(const sil_system *system) {
    sil_rgba8 texels[8 * 8];
    memset(texels, 200, sizeof texels);
    drawing onto;
    const sil_view view = begin_drawing(&onto, (sil_bounds){{-4, -3}, {4, 3}});
    sil_texture *textures[SIL_MAX_EMITTERS] = {0};
    sil_quads quads;
    sil_error error = {0};
    for (int i = 0; i < sil_get_emitter_count(system); i++) {
        const sil_desc *const desc = sil_get_emitter(system, i);
        const sil_block_range blocks = sil_get_emitter_blocks(system, i);
        if (blocks.first == blocks.end) {
            continue;
        }
        textures[i] =
            sil_create_emitter_texture(&onto.host, &(sil_image){8, 8, texels}, desc, &error);
        if (check_outcome(textures[i] != NULL, &error) && blocks.end == blocks.first + 1) {
            sil_canvas_draw_emitter(onto.canvas, system, i, 0.5F, view, textures[i]);
        } else if (sil_build_quads(system, blocks.end - 1, 0.5F, view, &quads) > 0 && textures[i]) {
            sil_canvas_draw_quads(onto.canvas, &quads, textures[i]);
        }
    }
    finish_drawing(&onto);
    for (int i = 0; i < SIL_MAX_EMITTERS; i++) {
        sil_destroy_texture(textures[i]);
    }
}

void look_at_system(const sil_system *system) {
    sample(system);
    draw(system);
}

static void check_system_snapshot(const sil_system *system) {
    const size_t size = sil_save_system(system, NULL, 0);
    uint8_t *const bytes = size < 16384 ? malloc(size) : NULL;
    if (bytes != NULL) {
        sil_system *const copy = sil_create_system(&(sil_system_def){.host = fuzz_host()});
        sil_error error;
        REQUIRE(sil_save_system(system, bytes, size) == size);
        require_outcome(sil_restore_system(copy, bytes, size, &error), &error);
        REQUIRE(sil_get_checksum(copy) == sil_get_checksum(system));
        sil_destroy_system(copy);
    }
    free(bytes);
}

static void check_deaths(const sil_deaths *deaths, void *user) {
    (void)user;
    for (int i = 0; i < deaths->count; i++) {
        REQUIRE(isfinite(deaths->positions[i].x) && isfinite(deaths->positions[i].y));
    }
}

// By a tick of the effect's own time, unless that would be the caller's mistake.
static void advance(sil_system *system) {
    const double next = sil_get_elapsed(system) + tick;
    const sil_vec2 from = sil_get_position(system, 1);
    const sil_vec2 to = {from.x > 0 ? from.x - 0.5F : from.x + 0.25F, from.y};
    sil_deaths_fn *const report = particles_a_tick(system) <= MOST_PARTICLES ? check_deaths : NULL;
    if (next < SIL_MAX_SECONDS - 1) {
        sil_update_with_deaths(system, sil_get_clock_time(system, next), to, report, NULL);
    }
}

void exercise_system(sil_system *system) {
    sil_set_clock(system, 0);
    advance(system);
    sample(system);
    if (sil_has_desc(system)) {
        const sil_desc *const first = sil_get_emitter(system, 0);
        sil_seek(system,
                 sil_get_clock_time(system, first->delay_seconds + first->lifetime.max * 0.9),
                 NULL);
        advance(system);
        look_at_system(system);
    }
    sil_stop_emitting(system);
    advance(system);
    check_system_snapshot(system);
}

static void check_effect_text(const sil_effect_file *file) {
    sil_text text;
    sil_effect_file again;
    sil_error error;
    require_outcome(sil_format_effect(file, SIL_FORM_SHORT, &text, &error), &error);
    require_outcome(sil_parse_effect(text.chars, text.length, "", &again, &error), &error);
    sil_free_text(&text);
    REQUIRE(again.effect.count == file->effect.count && strcmp(again.name, file->name) == 0);
    for (int i = 0; i < file->effect.count; i++) {
        for (size_t field = 0; field < sil_desc_field_count(); field++) {
            REQUIRE(!sil_desc_field_differs(sil_desc_field_at(field), &file->effect.emitters[i],
                                            &again.effect.emitters[i]));
        }
    }
}

static void load_named_sprites(const sil_effect_file *file) {
    const sil_host host = fuzz_host();
    sil_sprites *const sprites = sil_create_sprites(&host, NULL);
    sil_error error = {0};
    for (int i = 0; i < file->effect.count; i++) {
        const sil_desc *const desc = &file->effect.emitters[i];
        if (sil_find_sprite(desc->sprite) == NULL) {
            check_outcome(sil_get_sprite(sprites, file->directory, desc, &error) != NULL, &error);
        }
    }
    sil_destroy_sprites(sprites);
}

void exercise_effect(const sil_effect_file *file) {
    check_effect_text(file);
    load_named_sprites(file);
    REQUIRE(sil_get_effect_particle_count(&file->effect) > 0);
    REQUIRE(sil_get_effect_duration(&file->effect) >= 0);
    sil_system *const system = start_system(&file->effect);
    if (system != NULL) {
        exercise_system(system);
        sil_restart(system, 0, (sil_vec2){0});
        sil_seek(system, SIL_MAX_SECONDS * 0.9, NULL);
        sample(system);
    }
    sil_destroy_system(system);
}

static void check_event(const sil_event *event, void *user) {
    (void)user;
    REQUIRE(isfinite(event->time) && event->id < UINT64_C(1) << 53);
    REQUIRE(isfinite(event->position.x) && isfinite(event->position.y));
    REQUIRE(isfinite(event->velocity.x) && isfinite(event->velocity.y));
    REQUIRE(event->kind == SIL_EVENT_DEATH ||
            fabsf(hypotf(event->normal.x, event->normal.y) - 1) < 1e-3F);
}

// Particles that meet all that a world has, and some that fly to its target "a".
static sil_system *start_in_world(sil_world *world) {
    static sil_effect effect = {.count = 2};
    for (int i = 0; i < effect.count; i++) {
        sil_desc *const desc = &effect.emitters[i];
        *desc = sil_default_desc();
        desc->simulation_space = SIL_SPACE_WORLD;
        desc->emission = sil_continuous(30);
        desc->lifetime = sil_range_float(0.2F, 0.2F);
        desc->speed = sil_range_float(5, 20);
        desc->direction_spread_degrees = 360;
        desc->prewarm = desc->collide.enabled = i == 0;
        desc->force_share = desc->wind_share = 1;
        desc->home.target[0] = i == 0 ? '\0' : 'a';
    }
    sil_system *const system = sil_create_system(&(sil_system_def){.host = fuzz_host()});
    REQUIRE(system != NULL);
    sil_set_world(system, world);
    REQUIRE(sil_play_effect(system, &effect, 0, (sil_vec2){0}));
    return system;
}

static void check_world_snapshot(sil_world *world) {
    const size_t size = sil_save_world(world, NULL, 0);
    uint8_t *const bytes = malloc(size);
    const uint64_t checksum = sil_world_get_checksum(world);
    sil_error error;
    REQUIRE(bytes != NULL && sil_save_world(world, bytes, size) == size);
    require_outcome(sil_restore_world(world, bytes, size, &error), &error);
    REQUIRE(sil_world_get_checksum(world) == checksum);
    free(bytes);
}

void exercise_world(sil_world *world) {
    check_world_snapshot(world);
    if (fabs(sil_world_get_time(world)) > SIL_MAX_SECONDS - 10) {
        return;
    }
    sil_world_set_clock(world, 0);
    sil_world_set_time_scale(world, 1);
    sil_system *const system = start_in_world(world);
    for (int i = 1; i <= WORLD_TICKS / 2; i++) {
        sil_placed_thing found;
        sil_error error = {0};
        if (sil_world_next_thing(world, sil_world_get_time(world), &(size_t){0}, &found)) {
            check_outcome(i % 4 == 0
                              ? sil_world_remove(world, found.handle, &error)
                              : sil_world_move(world, found.handle, (sil_vec2){0, 1}, &error),
                          &error);
        }
        sil_world_update(world, i * tick);
        sil_update_with_events(system, i * tick, (sil_vec2){0}, check_event, NULL);
    }
    sample(system);
    if (sil_world_seek(world, 2 * tick, NULL)) {
        sil_seek(system, 2 * tick, NULL);
    }
    check_world_snapshot(world);
    sample(system);
    sil_destroy_system(system);
}

// About how many steps take a system's particles through a world from their births.
static double steps_from_birth(const sil_system *system) {
    double seconds = 0;
    for (int i = 0; i < sil_get_emitter_count(system); i++) {
        seconds += sil_get_emitter(system, i)->lifetime.max;
    }
    return particles_a_tick(system) * seconds * SIL_WORLD_STEPS_PER_SECOND;
}

bool is_light_scene(const sil_scene *scene) {
    double particles = sil_scene_get_agents_def(scene).count;
    double steps = 0;
    for (size_t i = 0; i < sil_scene_get_system_count(scene); i++) {
        particles += particles_a_tick(sil_scene_get_system(scene, i));
        steps += steps_from_birth(sil_scene_get_system(scene, i));
    }
    const sil_field *const field = sil_scene_get_field(scene);
    const sil_field_def def = sil_field_get_def(field);
    const double cells = fmax(def.width, 16) * def.height;
    return particles <= MOST_PARTICLES &&
           (sil_scene_get_world(scene) == NULL || steps <= MOST_PARTICLE_STEPS) &&
           cells * sil_field_get_substeps(field) <= MOST_CELL_STEPS &&
           cells * sil_field_count_substeps(field, &def.climate) <= MOST_CELL_STEPS;
}

void look_at_scene(const sil_scene *scene) {
    const sil_field *const field = sil_scene_get_field(scene);
    const double mass = sil_field_get_ledger(field).mass;
    REQUIRE(isfinite(mass) && mass >= 0);
    size_t count;
    const sil_agent *const agents = sil_scene_get_agents(scene, &count);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(isfinite(agents[i].x) && isfinite(agents[i].z));
    }
    sil_scene_get_probes(scene, &count);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(sil_scene_read_probe(scene, i) >= 0);
    }
    drawing onto;
    const sil_view view = begin_drawing(&onto, sil_field_get_bounds(field));
    sil_canvas_draw_heatmap(onto.canvas, field, view,
                            sil_scene_get_tick(scene) % 2 ? SIL_HEATMAP_SMOOTH : SIL_HEATMAP_CELLS);
    finish_drawing(&onto);
    for (size_t i = 0; i < sil_scene_get_system_count(scene) && i < MOST_SYSTEMS; i++) {
        look_at_system(sil_scene_get_system(scene, i));
    }
}

static void check_scene_snapshot(sil_scene *scene) {
    const size_t size = sil_save_scene(scene, NULL, 0);
    // One that was restored at the latest tick that a snapshot may have is now past it.
    const bool is_in_time = sil_scene_get_tick(scene) <= UINT32_MAX;
    uint8_t *const bytes = size < 32768 && is_in_time ? malloc(size) : NULL;
    if (bytes != NULL) {
        const uint64_t checksum = sil_scene_get_checksum(scene);
        sil_error error;
        REQUIRE(sil_save_scene(scene, bytes, size) == size);
        sil_scene_step(scene);
        require_outcome(sil_restore_scene(scene, bytes, size, &error), &error);
        REQUIRE(sil_scene_get_checksum(scene) == checksum);
    }
    free(bytes);
}

void exercise_scene(sil_scene *scene) {
    if (is_light_scene(scene)) {
        const int ticks = sil_scene_get_world(scene) != NULL ? WORLD_TICKS : 2;
        sil_scene_step(scene);
        for (int i = 1; i < ticks; i++) {
            sil_scene_step_with_events(scene, check_event, NULL);
        }
        look_at_scene(scene);
        check_scene_snapshot(scene);
    }
}

static sil_scene *create_scene(const sil_scene_file *file) {
    sil_scene_def def = file->def;
    def.field.host = fuzz_host();
    sil_error error = {0};
    sil_scene *const scene = sil_create_scene(&def, &error);
    check_outcome(scene != NULL, &error);
    return scene;
}

static void check_scene_text(const sil_scene_file *file, const sil_scene *scene) {
    const char *const path = sandbox_path("again.json");
    sil_text text;
    sil_scene_file again;
    sil_error error;
    require_outcome(sil_format_scene(file, path, &text, &error), &error);
    require_outcome(sil_parse_scene(text.chars, text.length, path, &again, &error), &error);
    sil_free_text(&text);
    // A sprite's path may be spelt in another way.
    for (size_t i = 0; i < file->def.system_count; i++) {
        for (int k = 0; k < file->effects[i].effect.count; k++) {
            sil_set_sprite(&again.effects[i].effect.emitters[k],
                           file->effects[i].effect.emitters[k].sprite, NULL);
        }
    }
    sil_scene *const copy = create_scene(&again);
    REQUIRE(copy != NULL && sil_scene_get_checksum(copy) == sil_scene_get_checksum(scene));
    sil_destroy_scene(copy);
    sil_free_scene_file(&again);
}

void exercise_scene_file(const sil_scene_file *file) {
    const sil_field_def *const field = &file->def.field;
    if (field->width * field->height > 2000 || file->def.system_count > MOST_SYSTEMS) {
        return;
    }
    sil_scene *const scene = create_scene(file);
    if (scene != NULL) {
        check_scene_text(file, scene);
        exercise_scene(scene);
    }
    sil_destroy_scene(scene);
}
