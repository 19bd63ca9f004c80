#include "studio/lab/emitters.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "io/binary/scene_words.h"
#include "io/scene_limits.h"
#include "scene/scene_table.h"

sil_spot sil_emitter_spot(const sil_experiment *lab, size_t index) {
    const sil_vec2 at = lab->setup.scene.systems[index].position;
    return (sil_spot){(double)at.x, (double)at.y};
}

int sil_find_emitter(const sil_experiment *lab, sil_spot at, double reach) {
    int nearest = -1;
    for (size_t i = 0; i < lab->setup.scene.def.system_count; i++) {
        const sil_spot spot = sil_emitter_spot(lab, i);
        const double distance = hypot(spot.x - at.x, spot.z - at.z);
        if (distance <= reach && sil_is_tracer(&lab->setup.scene, i)) {
            reach = distance;
            nearest = (int)i;
        }
    }
    return nearest;
}

static bool check_place(const sil_experiment *lab, sil_spot at, sil_error *error) {
    const sil_field *const field = sil_scene_get_field(lab->run);
    if (!sil_field_contains(field, at.x, at.z)) {
        return SIL_FAIL(error, "An emitter must stand on the grid.");
    }
    return !sil_field_is_solid(field, at.x, at.z) ||
           SIL_FAIL(error, "An emitter cannot stand in a wall.");
}

static void link_effects(sil_scene_file *scene) {
    scene->def.systems = scene->systems;
    for (size_t i = 0; i < scene->def.system_count; i++) {
        scene->systems[i].effect = &scene->effects[i].effect;
    }
}

static bool make_room(sil_scene_file *scene, sil_error *error) {
    const size_t count = scene->def.system_count + 1;
    sil_scene_system_def *const systems = realloc(scene->systems, count * sizeof *systems);
    scene->systems = systems != NULL ? systems : scene->systems;
    sil_effect_file *const effects = realloc(scene->effects, count * sizeof *effects);
    scene->effects = effects != NULL ? effects : scene->effects;
    link_effects(scene);
    return (systems != NULL && effects != NULL) ||
           SIL_FAIL_MEMORY(error, "out of memory for another emitter");
}

static void note_change(sil_experiment *lab) {
    lab->has_edits = true;
    lab->changed_at = sil_scene_get_tick(lab->run);
}

// Each emitter has its own, or all would give the same puffs.
static uint64_t unused_seed(const sil_scene_def *def) {
    uint64_t seed = 1;
    for (size_t i = 0; i < def->system_count;) {
        const bool is_taken = def->systems[i].seed == seed;
        seed += is_taken;
        i = is_taken ? 0 : i + 1;
    }
    return seed;
}

static bool check_count(const sil_scene_file *scene, sil_error *error) {
    int placed = 0;
    for (size_t i = 0; i < scene->def.system_count; i++) {
        placed += sil_is_tracer(scene, i);
    }
    if (scene->def.system_count >= SIL_MOST_FILE_SYSTEMS) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE, "A scene's file holds at most %d systems.",
                           SIL_MOST_FILE_SYSTEMS);
    }
    return placed < SIL_MOST_EMITTERS_PLACED ||
           SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE, "The lab places at most %d emitters.",
                       SIL_MOST_EMITTERS_PLACED);
}

bool sil_place_emitter(sil_experiment *lab, sil_spot at, double radius, sil_error *error) {
    sil_scene_file *const scene = &lab->setup.scene;
    if (!check_place(lab, at, error) || !check_count(scene, error) || !make_room(scene, error)) {
        return false;
    }
    const size_t index = scene->def.system_count;
    sil_make_tracer(lab->run, radius, &scene->effects[index]);
    sil_scene_system_def *const system = &scene->systems[index];
    *system = sil_default_scene_system_def();
    system->effect = &scene->effects[index].effect;
    system->position = (sil_vec2){(float)at.x, (float)at.z};
    system->seed = unused_seed(&scene->def);
    const sil_command add = {.type = SIL_COMMAND_ADD_SYSTEM, .system = index, .system_def = system};
    if (!sil_scene_apply(lab->run, &add, error)) {
        return false;
    }
    scene->def.system_count++;
    note_change(lab);
    return true;
}

// A jump, since a move would leave births on its way, and so in any wall that it crosses.
static bool jump(sil_scene *run, size_t index, sil_vec2 to, sil_error *error) {
    const sil_command command = {.type = SIL_COMMAND_TELEPORT, .system = index, .position = to};
    return sil_scene_apply(run, &command, error);
}

bool sil_move_emitter(sil_experiment *lab, size_t index, sil_spot to, sil_error *error) {
    const sil_vec2 place = {(float)to.x, (float)to.z};
    if (!check_place(lab, to, error) || !jump(lab->run, index, place, error)) {
        return false;
    }
    lab->setup.scene.systems[index].position = place;
    note_change(lab);
    return true;
}

static bool remove_system(sil_scene *run, size_t index) {
    return sil_scene_apply(run, &(sil_command){.type = SIL_COMMAND_REMOVE_SYSTEM, .system = index},
                           NULL);
}

void sil_remove_emitter(sil_experiment *lab, size_t index) {
    sil_scene_file *const scene = &lab->setup.scene;
    remove_system(lab->run, index);
    const size_t later = --scene->def.system_count - index;
    memmove(scene->systems + index, scene->systems + index + 1, later * sizeof *scene->systems);
    memmove(scene->effects + index, scene->effects + index + 1, later * sizeof *scene->effects);
    link_effects(scene);
    note_change(lab);
}

// Equal for one system in two setups. An emitter may have moved between them.
static uint64_t identity_of(const sil_scene_file *scene, size_t index) {
    sil_scene_system_def system = scene->def.systems[index];
    system.position = sil_is_tracer(scene, index) ? (sil_vec2){0, 0} : system.position;
    sil_writer hasher = {0};
    sil_put_by_table(&hasher, &sil_system_table, &system, 1);
    sil_put_effect_file(&hasher, &scene->effects[index]);
    return sil_writer_checksum(&hasher);
}

// The first index from `first` on that has that identity, or else the count.
static size_t find_system(const sil_scene_file *scene, size_t first, uint64_t identity) {
    while (first < scene->def.system_count && identity_of(scene, first) != identity) {
        first++;
    }
    return first;
}

static bool add_emitters(sil_scene *run, const sil_scene_file *next, size_t first, size_t end) {
    bool ok = true;
    for (size_t i = first; ok && i < end; i++) {
        const sil_command add = {
            .type = SIL_COMMAND_ADD_SYSTEM, .system = i, .system_def = &next->def.systems[i]};
        ok = sil_is_tracer(next, i) && sil_scene_apply(run, &add, NULL);
    }
    return ok;
}

bool sil_revise_emitters(sil_scene *run, const sil_scene_file *old, const sil_scene_file *next) {
    size_t done = 0; // The run's systems before this one are those of `next`.
    bool ok = true;
    for (size_t i = 0; ok && i < old->def.system_count; i++) {
        const size_t found = find_system(next, done, identity_of(old, i));
        if (found == next->def.system_count) {
            ok = sil_is_tracer(old, i) && remove_system(run, done);
        } else {
            const sil_vec2 from = old->def.systems[i].position;
            const sil_vec2 to = next->def.systems[found].position;
            ok = add_emitters(run, next, done, found) &&
                 ((from.x == to.x && from.y == to.y) || jump(run, found, to, NULL));
            done = found + 1;
        }
    }
    return ok && add_emitters(run, next, done, next->def.system_count);
}
