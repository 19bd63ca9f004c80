// Writing the "world" object of a scene file, one thing to a line.
#include <stdlib.h>

#include "io/json/effect_write.h"
#include "io/json/grid_json.h"
#include "io/json/world_json.h"
#include "world/thing.h"

// What stays the same while one world is written.
typedef struct world_writer {
    const sil_scene_def *def;
    const char *grids_beside;
    sil_error *error;
} world_writer;

static bool is_same_point(sil_vec2 a, sil_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static cJSON *ends_json(const sil_thing *thing, size_t count) {
    return sil_json_new_floats(
        (float[]){thing->from.x, thing->from.y, thing->to.x, thing->to.y, thing->radius}, count);
}

static cJSON *point_json(sil_vec2 point) {
    return sil_json_new_floats((float[]){point.x, point.y}, 2);
}

static cJSON *polygon_json(const sil_thing *thing) {
    cJSON *const points = sil_json_new_array(SIL_JSON_ONE_LINE);
    for (size_t i = 0; i < thing->point_count; i++) {
        sil_json_add(points, NULL, point_json(thing->points[i]));
    }
    return points;
}

static cJSON *tiles_json(const sil_thing *thing) {
    char *const text = calloc((size_t)thing->columns + 1, 1);
    cJSON *const rows = text != NULL ? sil_json_new_array(SIL_JSON_MANY_LINES) : NULL;
    for (size_t row = thing->rows; rows != NULL && row-- > 0;) {
        for (size_t x = 0; x < thing->columns; x++) {
            text[x] = thing->tiles[row * thing->columns + x] != 0 ? '#' : '.';
        }
        sil_json_add(rows, NULL, sil_json_new_string(text));
    }
    free(text);
    return rows;
}

// A mask's runs, or its file, hold a grid that would be too large as characters.
static bool is_mask(const sil_thing *thing, const sil_field_def *field) {
    sil_thing laid = *thing;
    sil_lay_on_grid(&laid, field);
    return thing->type == SIL_THING_TILES && thing->columns == laid.columns &&
           thing->rows == laid.rows && thing->tile_size == laid.tile_size &&
           is_same_point(thing->position, laid.position);
}

static bool write_force(cJSON *object, const sil_thing *thing, sil_error *error) {
    sil_json_add(object, "type", sil_json_new_string(sil_thing_words[thing->type]));
    if (thing->type != SIL_THING_UNIFORM || is_same_point(thing->from, thing->to)) {
        return true;
    }
    sil_json_add(object, "rect", ends_json(thing, 4));
    return sil_check_force_rect(thing, error) || SIL_FAIL_IN(error, "rect ") ||
           sil_blame_field(error, "rect");
}

// The keys that say what type the thing is.
static bool write_type(cJSON *object, const sil_thing *thing, sil_error *error) {
    const char *const word = sil_thing_words[thing->type];
    switch (thing->type) {
    case SIL_THING_RECT:
    case SIL_THING_LINE:
        sil_json_add(object, word, ends_json(thing, thing->type == SIL_THING_RECT ? 4 : 5));
        break;
    case SIL_THING_DISC:
        sil_json_add(
            object, word,
            sil_json_new_floats((float[]){thing->position.x, thing->position.y, thing->radius}, 3));
        break;
    case SIL_THING_POLYGON:
        sil_json_add(object, word, polygon_json(thing));
        break;
    case SIL_THING_TILES:
        sil_json_add(object, word, tiles_json(thing));
        break;
    case SIL_THING_UNIFORM:
    case SIL_THING_RADIAL:
    case SIL_THING_VORTEX:
        return write_force(object, thing, error);
    case SIL_THING_WIND:
    case SIL_THING_TARGET:
        break;
    }
    return true;
}

static void write_color(cJSON *object, const sil_thing *thing) {
    const sil_color usual = sil_default_thing(thing->type).color;
    const sil_color color = thing->color;
    if (sil_is_collider(thing->type) &&
        (color.r != usual.r || color.g != usual.g || color.b != usual.b || color.a != usual.a)) {
        sil_json_add(object, "color",
                     sil_json_new_floats((float[]){color.r, color.g, color.b, color.a}, 4));
    }
}

static void write_path(cJSON *object, const sil_thing *thing) {
    if (thing->path_count == 0) {
        return;
    }
    cJSON *const rows = sil_json_add(object, thing->type == SIL_THING_WIND ? "keys" : "path",
                                     sil_json_new_array(SIL_JSON_ONE_LINE));
    for (const sil_path_key *key = thing->path; key < thing->path + thing->path_count; key++) {
        cJSON *const row = sil_json_add(rows, NULL, sil_json_new_doubles(&key->seconds, 1));
        sil_json_add(row, NULL, sil_json_new_float(key->offset.x));
        sil_json_add(row, NULL, sil_json_new_float(key->offset.y));
    }
}

static bool write_thing(const world_writer *writer, cJSON *object, const sil_thing *thing) {
    const sil_field_def *const field = &writer->def->field;
    const bool as_mask = is_mask(thing, field);
    if (!sil_check_text("name", thing->name, sizeof thing->name, writer->error) ||
        !(as_mask ? sil_write_mask(object, field, thing->tiles, writer->grids_beside, writer->error)
                  : write_type(object, thing, writer->error))) {
        return false;
    }
    sil_write_settings(object, &sil_thing_table, thing, SIL_FORM_COMPLETE);
    if (as_mask) {
        cJSON_DeleteItemFromObjectCaseSensitive(object, "position");
        cJSON_DeleteItemFromObjectCaseSensitive(object, "tile_size");
    }
    write_color(object, thing);
    write_path(object, thing);
    return true;
}

static bool is_steady(const sil_thing *wind) {
    const sil_thing usual = sil_default_thing(SIL_THING_WIND);
    return wind->name[0] == '\0' && wind->path_count == 0 && wind->repeat_seconds == 0 &&
           wind->start_seconds == usual.start_seconds && wind->end_seconds == usual.end_seconds;
}

static bool write_kind(const world_writer *writer, cJSON *world, sil_thing_kind kind) {
    const sil_scene_def *const def = writer->def;
    const char *const key = sil_world_table.rows[kind].name;
    const sil_thing *last = NULL;
    size_t count = 0;
    for (size_t i = 0; i < def->thing_count; i++) {
        if (sil_kind_of(def->things[i].type) == kind) {
            last = &def->things[i];
            count++;
        }
    }
    if (count == 1 && kind == SIL_KIND_WIND) {
        if (is_steady(last)) {
            sil_json_add(world, key, point_json(last->velocity));
            return true;
        }
        return write_thing(writer, sil_json_add(world, key, sil_json_new_object(SIL_JSON_ONE_LINE)),
                           last) ||
               SIL_FAIL_UNDER(writer->error, "world.%s.", key);
    }
    cJSON *const list =
        count > 0 ? sil_json_add(world, key, sil_json_new_array(SIL_JSON_MANY_LINES)) : NULL;
    for (size_t i = 0, index = 0; i < def->thing_count; i++) {
        if (sil_kind_of(def->things[i].type) != kind) {
            continue;
        }
        if (!write_thing(writer, sil_json_add(list, NULL, sil_json_new_object(SIL_JSON_ONE_LINE)),
                         &def->things[i])) {
            return SIL_FAIL_UNDER(writer->error, "world.%s[%zu].", key, index);
        }
        index++;
    }
    return true;
}

bool sil_write_world(cJSON *root, const sil_scene_def *def, const char *grids_beside,
                     sil_error *error) {
    if (def->thing_count == 0) {
        return true;
    }
    const world_writer writer = {def, grids_beside, error};
    cJSON *const world = sil_json_add(root, "world", sil_json_new_object(SIL_JSON_MANY_LINES));
    bool ok = true;
    for (sil_thing_kind kind = 0; ok && kind < SIL_KIND_COUNT; kind++) {
        ok = write_kind(&writer, world, kind);
    }
    return ok;
}
