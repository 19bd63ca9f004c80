// A scene's world, with the field's walls and wind in it. It is made only when something needs it,
// so a scene that has no use for one pays nothing.
#include <string.h>

#include "core/host.h"
#include "field/region.h"
#include "field/state.h"
#include "particles/system/state.h"
#include "scene/state.h"

// The walls are tile maps of this many cells a side, so that a stroke of a brush replaces only a
// few small ones.
enum { PART_SIDE = 64, BORDERED_SIDE = PART_SIDE + 2 };

static bool fail_memory(sil_error *error) {
    return SIL_FAIL_MEMORY(error, "out of memory for the world's history");
}

// `position` is NULL for any.
static sil_entry *find_own_entry(const sil_world *world, sil_role role, const sil_vec2 *position) {
    for (size_t i = world->entry_count; i-- > 0;) {
        sil_entry *const entry = world->entries[i];
        const sil_vec2 at = entry->thing.position;
        if (entry->role == role && !sil_is_removed(entry) &&
            (position == NULL || (at.x == position->x && at.y == position->y))) {
            return entry;
        }
    }
    return NULL;
}

// Puts `entry`, which may be NULL, in the place of `old`, which may be too. It takes `entry` over.
static bool replace(sil_world *world, sil_entry *old, sil_entry *entry, sil_error *error) {
    if (old != NULL && entry != NULL && old->hash == entry->hash) {
        sil_destroy_entry(&world->host, entry);
        return true;
    }
    return (entry == NULL || sil_add_entry(world, entry, error) != 0) &&
           (old == NULL || sil_remove_entry(world, old) || fail_memory(error));
}

static bool copy_wall_part(sil_world *world, const sil_field_def *field, int32_t left,
                           int32_t bottom, sil_error *error) {
    uint8_t tiles[BORDERED_SIDE * BORDERED_SIDE] = {0};
    sil_thing part = sil_default_thing(SIL_THING_TILES);
    part.tiles = tiles;
    part.layers = UINT32_MAX;
    part.columns =
        2 + (uint32_t)(field->width - left < PART_SIDE ? field->width - left : PART_SIDE);
    part.rows =
        2 + (uint32_t)(field->height - bottom < PART_SIDE ? field->height - bottom : PART_SIDE);
    part.tile_size = (float)field->spacing;
    part.position =
        (sil_vec2){(float)sil_position_along(left - 1, field->width, field->spacing),
                   (float)sil_position_along(bottom - 1, field->height, field->spacing)};
    for (uint32_t row = 0; field->solid != NULL && row < part.rows; row++) {
        for (uint32_t column = 0; column < part.columns; column++) {
            const int64_t x = (int64_t)left + column - 1;
            const int64_t z = (int64_t)bottom + row - 1;
            tiles[row * part.columns + column] = x >= 0 && z >= 0 && x < field->width &&
                                                 z < field->height &&
                                                 field->solid[z * field->width + x];
        }
    }
    sil_entry *entry = NULL;
    if (field->solid != NULL && sil_find_edges(&part, true, NULL) > 0) {
        if (!sil_validate_thing(&part, error)) {
            return SIL_FAIL_IN(error, "the field's walls, as colliders: ");
        }
        entry = sil_create_entry(&world->host, &part, SIL_ROLE_FIELD_WALL, (sil_wind_grid){0});
        if (entry == NULL) {
            return fail_memory(error);
        }
    }
    return replace(world, find_own_entry(world, SIL_ROLE_FIELD_WALL, &part.position), entry, error);
}

// `region` is NULL for the whole grid.
static bool copy_walls(sil_world *world, const sil_field *field, const sil_region *region,
                       sil_error *error) {
    const sil_field_def def = sil_field_get_def(field);
    if (region == NULL && def.solid == NULL) {
        return true;
    }
    const sil_cell_box box = region != NULL ? sil_region_box(&def, region)
                                            : (sil_cell_box){0, 0, def.width - 1, def.height - 1};
    // A cell is also in the border of the parts next to its own.
    for (int32_t bottom = (box.bottom - 1) / PART_SIDE * PART_SIDE;
         bottom <= box.top + 1 && bottom < def.height; bottom += PART_SIDE) {
        for (int32_t left = (box.left - 1) / PART_SIDE * PART_SIDE;
             left <= box.right + 1 && left < def.width; left += PART_SIDE) {
            if (!copy_wall_part(world, &def, left, bottom, error)) {
                return false;
            }
        }
    }
    return true;
}

// The field's time that passes in a second.
static double pace_of(const sil_field_def *field) {
    return SIL_TICKS_PER_SECOND * field->tick_duration;
}

// Anything past the limit is refused later, and must not overflow on the way there.
static float speed_of(double speed) {
    return (float)fmax(fmin(speed, 1e30), -1e30);
}

static void copy_speeds(const sil_field *field, sil_entry *wind) {
    const sil_terrain *const terrain = field->terrain;
    const double *const pattern = wind->grid.is_bent ? terrain->bent_pattern : terrain->pattern;
    const double pace = pace_of(&field->def);
    float *next = wind->grid.speeds;
    for (ptrdiff_t face = 0, count = sil_face_count(&terrain->lattice); face < count; face++) {
        *next++ = pattern != NULL ? speed_of(pattern[face] * pace) : 0;
        if (wind->grid.is_bent) {
            *next++ = speed_of(terrain->bent_x[face]);
            *next++ = speed_of(terrain->bent_z[face]);
        }
    }
    sil_finish_grid(wind);
}

static sil_entry *make_wind(const sil_world *world, const sil_field *field, sil_error *error) {
    const sil_field_def *const def = &field->def;
    const double pace = pace_of(def);
    sil_path_key keys[SIL_MAX_WIND_KEYS];
    sil_thing thing = sil_default_thing(SIL_THING_WIND);
    thing.path = keys;
    thing.path_count = pace > 0 ? (size_t)def->flow.key_count : 0;
    for (size_t i = 0; i < thing.path_count; i++) {
        const sil_wind_key *const key = &def->flow.keys[i];
        keys[i] =
            (sil_path_key){key->time / pace, {speed_of(key->x * pace), speed_of(key->z * pace)}};
        thing.repeat_seconds = def->flow.repeats ? keys[i].seconds : 0;
    }
    if (!sil_validate_thing(&thing, error)) {
        sil_prefix_error(error, "the field's flow, in seconds: ");
        return NULL;
    }
    const sil_wind_grid grid = {def->width, def->height, def->spacing, def->flow.around_walls, NULL,
                                0};
    const bool varies = sil_wind_varies(def);
    sil_entry *const wind = sil_create_entry(&world->host, &thing, SIL_ROLE_FIELD_WIND,
                                             varies ? grid : (sil_wind_grid){0});
    if (wind == NULL) {
        fail_memory(error);
        return NULL;
    }
    if (varies) {
        copy_speeds(field, wind);
    }
    if (!sil_check_number("the top speed of the field's flow, in units a second,",
                          (double)wind->grid.top_speed, 0, SIL_MAX_WORLD_NUMBER, error)) {
        sil_destroy_entry(&world->host, wind);
        return NULL;
    }
    return wind;
}

static sil_vec2 steady_wind(const sil_field_def *field, const sil_climate *climate) {
    return (sil_vec2){speed_of(climate->wind_x * pace_of(field)),
                      speed_of(climate->wind_z * pace_of(field))};
}

bool sil_check_wind_for_world(const sil_field_def *field, const sil_climate *climate,
                              sil_error *error) {
    const sil_vec2 wind = steady_wind(field, climate);
    const float top = fmaxf(fabsf(wind.x), fabsf(wind.y));
    return (double)top <= SIL_MAX_WORLD_NUMBER ||
           SIL_FAIL_KEY(error, "field.wind",
                        "is %s units a second; to carry particles it must be at most 1e6",
                        sil_float_text(top).text);
}

static bool copy_wind(sil_world *world, const sil_field *field, bool has_new_flow,
                      sil_error *error) {
    sil_entry *const old = find_own_entry(world, SIL_ROLE_FIELD_WIND, NULL);
    if (has_new_flow || old == NULL) {
        sil_entry *const wind = make_wind(world, field, error);
        if (wind == NULL || !replace(world, old, wind, error)) {
            return false;
        }
    }
    return sil_check_wind_for_world(&field->def, &field->def.climate, error) &&
           sil_move_entry(world, find_own_entry(world, SIL_ROLE_FIELD_WIND, NULL),
                          steady_wind(&field->def, &field->def.climate), error);
}

void sil_update_scene_world(sil_scene *scene) {
    sil_world_update(scene->world, (double)scene->tick / SIL_TICKS_PER_SECOND);
}

void sil_put_systems_in_world(sil_scene *scene) {
    for (size_t i = 0; i < scene->system_count; i++) {
        sil_system *const system = scene->systems[i];
        system->world_start = (int64_t)scene->emitters[i].start_tick * SIL_STEP_COUNTS;
        sil_set_world(system, scene->world);
        sil_enter_world(system);
    }
}

bool sil_start_scene_world(sil_scene *scene, const sil_thing *things, size_t count,
                           sil_error *error) {
    if (scene->world != NULL) {
        return true;
    }
    sil_world_def def = sil_default_world_def();
    def.host = scene->host;
    sil_world *const world = sil_create_world(&def);
    bool ok = world != NULL || SIL_FAIL_MEMORY(error, "out of memory for a world");
    for (size_t i = 0; ok && i < count; i++) {
        ok = sil_world_add(world, &things[i], error) != 0;
    }
    if (!ok || !copy_walls(world, scene->field, NULL, error) ||
        !copy_wind(world, scene->field, true, error)) {
        sil_destroy_world(world);
        return false;
    }
    scene->world = world;
    sil_update_scene_world(scene);
    sil_put_systems_in_world(scene);
    return true;
}

bool sil_copy_field_change(sil_scene *scene, const sil_command *command, sil_error *error) {
    if (scene->world == NULL) {
        return true;
    }
    const bool is_wall =
        command->type == SIL_COMMAND_ADD_WALL || command->type == SIL_COMMAND_REMOVE_WALL;
    const bool ok = is_wall ? copy_walls(scene->world, scene->field, &command->region, error)
                            : copy_wind(scene->world, scene->field,
                                        command->type != SIL_COMMAND_SET_CLIMATE, error);
    sil_update_scene_world(scene);
    sil_put_systems_in_world(scene);
    return ok;
}

bool sil_set_drift(sil_scene *scene, sil_vec2 velocity, sil_error *error) {
    const double limit = SIL_MAX_WORLD_NUMBER;
    if (!sil_check_number("velocity", (double)velocity.x, -limit, limit, error) ||
        !sil_check_number("velocity", (double)velocity.y, -limit, limit, error)) {
        return false;
    }
    const bool is_calm = velocity.x == 0 && velocity.y == 0;
    sil_entry *drift =
        scene->world != NULL ? find_own_entry(scene->world, SIL_ROLE_DRIFT, NULL) : NULL;
    if (is_calm && drift == NULL) {
        return true;
    }
    if (!sil_start_scene_world(scene, NULL, 0, error)) {
        return false;
    }
    if (drift == NULL) {
        const sil_thing wind = sil_default_thing(SIL_THING_WIND);
        drift = sil_create_entry(&scene->host, &wind, SIL_ROLE_DRIFT, (sil_wind_grid){0});
        if (sil_add_entry(scene->world, drift, error) == 0) {
            return false;
        }
    }
    // Once a removed drift is forgotten, the basic sampler takes over again.
    const bool ok = is_calm ? replace(scene->world, drift, NULL, error)
                            : sil_move_entry(scene->world, drift, velocity, error);
    sil_update_scene_world(scene);
    sil_put_systems_in_world(scene);
    return ok;
}

sil_vec2 sil_scene_get_drift(const sil_scene *scene) {
    const sil_entry *const drift =
        scene->world != NULL ? find_own_entry(scene->world, SIL_ROLE_DRIFT, NULL) : NULL;
    return drift != NULL && drift->move_count > 0 ? drift->moves[drift->move_count - 1].to
                                                  : (sil_vec2){0, 0};
}

const sil_world *sil_scene_get_world(const sil_scene *scene) {
    return scene->world;
}

sil_world *sil_scene_edit_world(sil_scene *scene, sil_error *error) {
    return sil_start_scene_world(scene, NULL, 0, error) ? scene->world : NULL;
}

sil_vec2 sil_emitter_place(const sil_scene *scene, const sil_emitter *emitter, uint64_t tick) {
    sil_vec2 anchor;
    if (emitter->anchor[0] == '\0' || scene->world == NULL ||
        !sil_target_at(scene->world, emitter->anchor, (int64_t)tick * SIL_STEP_COUNTS, &anchor)) {
        return emitter->target;
    }
    const sil_vec2 place = {anchor.x + emitter->from_anchor.x, anchor.y + emitter->from_anchor.y};
    return sil_is_coordinate(place) ? place : emitter->target;
}
