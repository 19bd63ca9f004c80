// Copying and saving a thing with the arrays that it points to.
#include <math.h>
#include <string.h>

#include "core/host.h"
#include "world/thing.h"

static size_t points_used(const sil_thing *thing) {
    return thing->type == SIL_THING_POLYGON ? thing->point_count : 0;
}

static size_t tiles_used(const sil_thing *thing) {
    return thing->type == SIL_THING_TILES ? (size_t)thing->columns * thing->rows : 0;
}

size_t sil_thing_array_bytes(const sil_thing *thing) {
    return thing->path_count * sizeof *thing->path + points_used(thing) * sizeof *thing->points +
           tiles_used(thing);
}

// Results must not depend on whether the processor takes subnormal numbers for 0.
static float significant(float value) {
    return fabsf(value) < 1e-18F ? 0 : value;
}

static sil_vec2 significant_pair(sil_vec2 pair) {
    return (sil_vec2){significant(pair.x), significant(pair.y)};
}

sil_thing sil_copy_thing(const sil_thing *thing, void *arrays) {
    sil_path_key *const path = arrays;
    sil_vec2 *const points = (sil_vec2 *)(path + thing->path_count);
    uint8_t *const tiles = (uint8_t *)(points + points_used(thing));
    for (size_t i = 0; i < thing->path_count; i++) {
        path[i] = (sil_path_key){thing->path[i].seconds, significant_pair(thing->path[i].offset)};
    }
    for (size_t i = 0; i < points_used(thing); i++) {
        points[i] = significant_pair(thing->points[i]);
    }
    for (size_t i = 0, count = tiles_used(thing); i < count; i++) {
        tiles[i] = thing->tiles[i] != 0;
    }
    sil_thing copy = *thing;
    copy.path = path;
    copy.points = points;
    copy.point_count = points_used(thing);
    copy.tiles = tiles;
    for (const sil_setting *row = sil_thing_table.rows;
         row < sil_thing_table.rows + sil_thing_table.count; row++) {
        const bool has_floats =
            row->type == SIL_SETTING_FLOAT || row->type == SIL_SETTING_FLOAT_PAIR;
        float *const numbers = has_floats ? (float *)((char *)&copy + row->offset) : NULL;
        for (int i = 0; has_floats && i < sil_count_numbers(row); i++) {
            numbers[i] = significant(numbers[i]);
        }
    }
    return copy;
}

void sil_put_thing(sil_writer *writer, const sil_thing *thing) {
    sil_put_by_table(writer, &sil_thing_table, thing, 1);
    sil_put_word(writer, thing->path_count);
    sil_put_word(writer, points_used(thing));
    sil_put_bytes(writer, thing->tiles, tiles_used(thing));
    for (size_t i = 0; i < thing->path_count; i++) {
        sil_put_double(writer, thing->path[i].seconds);
        sil_put_vec2(writer, thing->path[i].offset);
    }
    for (size_t i = 0; i < points_used(thing); i++) {
        sil_put_vec2(writer, thing->points[i]);
    }
}

bool sil_take_unchecked_thing(sil_reader *reader, const sil_host *host, sil_thing *thing,
                              void **arrays, sil_error *error) {
    *thing = (sil_thing){.type = SIL_THING_RECT};
    *arrays = NULL;
    sil_take_by_table(reader, &sil_thing_table, thing, 1);
    thing->path_count = (size_t)sil_take_at_most(reader, SIL_MAX_PATH_KEYS);
    thing->point_count = (size_t)sil_take_at_most(reader, SIL_MAX_POLYGON_POINTS);
    size_t tile_count = 0;
    const uint8_t *const tiles = sil_take_bytes(reader, &tile_count);
    sil_reader lists = sil_take_words(reader, 2 * thing->path_count + thing->point_count);
    const uint64_t cells =
        thing->type == SIL_THING_TILES ? (uint64_t)thing->columns * thing->rows : 0;
    if (reader->failed || tile_count != cells || thing->point_count != points_used(thing)) {
        return SIL_FAIL(error, "a thing of the world is malformed");
    }
    sil_path_key *const path = *arrays = sil_allocate(host, 1, sil_thing_array_bytes(thing));
    if (path == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for a thing of the world");
    }
    sil_vec2 *const points = (sil_vec2 *)(path + thing->path_count);
    for (size_t i = 0; i < thing->path_count; i++) {
        path[i].seconds = sil_take_double(&lists);
        path[i].offset = sil_take_vec2(&lists);
    }
    for (size_t i = 0; i < thing->point_count; i++) {
        points[i] = sil_take_vec2(&lists);
    }
    thing->path = path;
    thing->points = points;
    thing->tiles = tile_count > 0 ? memcpy(points + thing->point_count, tiles, tile_count) : NULL;
    return true;
}

bool sil_take_thing(sil_reader *reader, const sil_host *host, sil_thing *thing, void **arrays,
                    sil_error *error) {
    return sil_take_unchecked_thing(reader, host, thing, arrays, error) &&
           sil_validate_thing(thing, error);
}
