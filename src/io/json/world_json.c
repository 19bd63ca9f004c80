// Reading the "world" object of a scene file. world_write.c writes it.
#include "io/json/world_json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "field/region.h"
#include "io/json/desc_json.h"
#include "io/json/effect_file.h"
#include "io/json/effect_override.h"
#include "io/json/grid_json.h"
#include "io/owned_things.h"
#include "world/thing.h"

static const sil_setting world_rows[SIL_KIND_COUNT] = {
    [SIL_KIND_COLLIDER] = {"colliders",
                           .help = "A list. Each has exactly one of `rect`, `disc`, `line`, "
                                   "`polygon`, `tiles` and `mask`"},
    [SIL_KIND_FORCE] = {"forces", .help = "A list. Each has a `type`"},
    [SIL_KIND_WIND] = {"wind", .help = "`[x, y]` in units a second, or an object with `velocity` "
                                       "or `keys`, or a list of such objects, which add up"},
    [SIL_KIND_TARGET] = {"targets", .help = "A list. Each has a `name` and a `position`"},
};
const sil_table sil_world_table = {world_rows, SIL_KIND_COUNT, 0};

static sil_thing_type type_of(const void *thing) {
    return ((const sil_thing *)thing)->type;
}

static bool is_collider(const void *thing) {
    return sil_is_collider(type_of(thing));
}

static bool may_have_rect(const void *thing) {
    return is_collider(thing) || type_of(thing) == SIL_THING_UNIFORM;
}

static bool is_force(const void *thing) {
    return sil_is_force(type_of(thing));
}

static bool is_wind(const void *thing) {
    return type_of(thing) == SIL_THING_WIND;
}

static bool is_placed(const void *thing) {
    return !is_wind(thing);
}

// The shapes come first, by `sil_thing_type`, and then the mask.
enum { MASK_ROW = SIL_THING_TILES + 1 };
static const sil_setting list_rows[] = {
    {"rect", .applies = may_have_rect,
     .help = "`[x0, y0, x1, y1]`: a collider, or where a uniform force acts"},
    {"disc", .applies = is_collider, .help = "`[x, y, radius]`"},
    {"line", .applies = is_collider, .help = "`[x0, y0, x1, y1, radius]`. The radius may be 0"},
    {"polygon", .applies = is_collider,
     .help = "`[[x, y], ...]`, an outline that does not cross or touch itself"},
    {"tiles", .applies = is_collider,
     .help = "Strings of one length, the top row first. A space, `.` and `0` are empty, and any "
             "other character but a comma or a semicolon is a tile"},
    {"mask", .applies = is_collider,
     .help = "A grid of the field's size, as in `walls`. It becomes tiles on the field's cells"},
    {"color", .applies = is_collider, .help = "How a collider is drawn: any form of a colour"},
    {"type", .applies = is_force, .help = "Of a force: `uniform`, `radial` or `vortex`"},
    {"keys", .applies = is_wind,
     .help = "Of a wind: `[[t, x, y], ...]`, joined as a path is and added to `velocity`"},
    {"path", .applies = is_placed,
     .help = "`[[t, x, y], ...]`: an offset, joined by straight lines and held at both ends"},
};
const sil_table sil_thing_lists_table = SIL_TABLE(list_rows, sil_thing);

// A thing while it is read, with the arrays that it points to.
typedef struct read_thing {
    sil_thing thing;
    sil_path_key *path;
    sil_vec2 *points;
    uint8_t *tiles;
} read_thing;

typedef struct thing_list {
    read_thing *items;
    size_t count;
} thing_list;

typedef struct world_reader {
    const char *directory; // Where paths start.
    const sil_load_options *options;
    const sil_field_def *field;
    thing_list lists[SIL_KIND_COUNT];
    sil_error *error;
} world_reader;

static void clear_list(thing_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].path);
        free(list->items[i].points);
        free(list->items[i].tiles);
    }
    free(list->items);
    *list = (thing_list){0};
}

// Whether any type of thing in that list takes the row's key.
static bool is_key_of(const sil_setting *row, sil_thing_kind kind) {
    sil_thing thing = {.type = SIL_THING_RECT};
    for (; thing.type <= SIL_THING_TARGET; thing.type++) {
        if (sil_kind_of(thing.type) == kind && sil_setting_applies(row, &thing)) {
            return row->written != SIL_WRITTEN_NEVER;
        }
    }
    return false;
}

static const sil_table *const key_tables[] = {&sil_thing_lists_table, &sil_thing_table, NULL};

static sil_names keys_of(sil_thing_kind kind) {
    sil_names keys = {{NULL}};
    size_t count = 0;
    for (const sil_table *const *table = key_tables; *table != NULL; table++) {
        for (size_t i = 0; i < (*table)->count; i++) {
            if (is_key_of(&(*table)->rows[i], kind)) {
                keys.names[count++] = (*table)->rows[i].name;
            }
        }
    }
    return keys;
}

static bool refuse_key(const sil_json *object, const char *key, const char *what,
                       sil_error *error) {
    const sil_json value = sil_json_member(object, key);
    return value.item == NULL || SIL_JSON_FAIL(&value, error, "\"%s\" has no use for it", what) ||
           sil_blame_within(&value, error);
}

// A key that the thing's type ignores would otherwise be dropped without a message.
static bool refuse_unused_keys(const sil_json *object, const sil_thing *thing, const char *what,
                               sil_error *error) {
    for (const sil_table *const *table = key_tables; *table != NULL; table++) {
        for (size_t i = 0; i < (*table)->count; i++) {
            const sil_setting *const row = &(*table)->rows[i];
            if (!sil_setting_applies(row, thing) && !refuse_key(object, row->name, what, error)) {
                return false;
            }
        }
    }
    return true;
}

// The limits are checked here, where the message can give the file's own key.
static bool read_length(sil_json value, double least, float *number, sil_error *error) {
    return sil_json_float(value, number, error) &&
           (((double)*number >= least && (double)*number <= SIL_MAX_WORLD_NUMBER) ||
            SIL_JSON_FAIL(&value, error, "expected %s to 1e6",
                          least < 0 ? "a number from -1e6" : "a radius from 0"));
}

// A rect, a disc or a line, by `type`.
static bool read_shape_numbers(sil_json array, sil_thing_type type, sil_thing *thing,
                               sil_error *error) {
    static const char *const forms[] = {"[x0, y0, x1, y1]", "[x, y, radius]",
                                        "[x0, y0, x1, y1, radius]"};
    static const size_t counts[] = {4, 3, 5};
    float *const ends[] = {&thing->from.x, &thing->from.y, &thing->to.x, &thing->to.y,
                           &thing->radius};
    float *const disc[] = {&thing->position.x, &thing->position.y, &thing->radius};
    if (sil_json_length(&array) != counts[type]) {
        return SIL_JSON_FAIL(&array, error, "expected %s", forms[type]);
    }
    bool ok = true;
    sil_json at = sil_json_first(&array);
    for (size_t i = 0; ok && i < counts[type]; i++, at = sil_json_next(at)) {
        float *const number = type == SIL_THING_DISC ? disc[i] : ends[i];
        ok = read_length(at, number == &thing->radius ? 0 : -SIL_MAX_WORLD_NUMBER, number, error);
    }
    return ok;
}

static bool read_polygon(sil_json array, read_thing *read, sil_error *error) {
    read->thing.points = read->points =
        sil_allocate_items(&array, sizeof *read->points, "[x, y]", error);
    read->thing.point_count = sil_json_length(&array);
    bool ok = read->points != NULL;
    for (sil_json at = sil_json_first(&array); ok && at.item != NULL; at = sil_json_next(at)) {
        ok = sil_json_vec2(at, "[x, y]", &read->points[at.index], error);
    }
    return ok;
}

static bool allocate_tiles(read_thing *read, sil_error *error) {
    read->thing.tiles = read->tiles = calloc((size_t)read->thing.rows * read->thing.columns + 1, 1);
    return read->tiles != NULL || SIL_FAIL_MEMORY(error, "not enough memory for the tiles");
}

static bool check_tile_row(const sil_json *row, size_t columns, sil_error *error) {
    const char *const text = cJSON_GetStringValue(row->item);
    if (text == NULL || text[0] == '\0') {
        return SIL_JSON_FAIL(row, error, "expected a row of tiles as a string, such as \"##..#\"");
    }
    for (const char *at = text; *at != '\0'; at++) {
        if (*at < ' ' || *at > '~') {
            return SIL_JSON_FAIL(row, error, "expected only printable ASCII, one for each tile");
        }
        // In a row pasted from a tile editor or a spreadsheet, each separator would be a tile.
        if (*at == ',' || *at == ';') {
            return SIL_JSON_FAIL(
                row, error, "expected one character for each tile, with no '%c' between them", *at);
        }
    }
    return strlen(text) == columns ||
           SIL_JSON_FAIL(row, error, "it has %zu tiles; expected %zu, as in the first row",
                         strlen(text), columns);
}

static bool read_tiles(sil_json array, read_thing *read, sil_error *error) {
    const size_t rows = sil_json_length(&array);
    if (rows == 0) {
        return SIL_JSON_FAIL(&array, error, "expected rows as strings, such as [\"#..\", \"###\"]");
    }
    const char *const top = cJSON_GetStringValue(array.item->child);
    const size_t columns = top != NULL ? strlen(top) : 0;
    for (sil_json at = sil_json_first(&array); at.item != NULL; at = sil_json_next(at)) {
        if (!check_tile_row(&at, columns, error)) {
            return false;
        }
    }
    read->thing.columns = (uint32_t)columns;
    read->thing.rows = (uint32_t)rows;
    if (!allocate_tiles(read, error)) {
        return false;
    }
    for (sil_json at = sil_json_first(&array); at.item != NULL; at = sil_json_next(at)) {
        uint8_t *const row = read->tiles + (rows - 1 - at.index) * columns;
        for (size_t x = 0; x < columns; x++) {
            row[x] = strchr(" .0", at.item->valuestring[x]) == NULL;
        }
    }
    return true;
}

void sil_lay_on_grid(sil_thing *tiles, const sil_field_def *field) {
    // A grid beyond a world's limits is refused later, and must not overflow on the way there.
    const double spacing = fmin(field->spacing, 1e20);
    tiles->columns = (uint32_t)field->width;
    tiles->rows = (uint32_t)field->height;
    tiles->tile_size = (float)spacing;
    tiles->position = (sil_vec2){(float)sil_position_along(0, field->width, spacing),
                                 (float)sil_position_along(0, field->height, spacing)};
}

static bool read_mask(const world_reader *reader, sil_json value, read_thing *read) {
    sil_lay_on_grid(&read->thing, reader->field);
    return allocate_tiles(read, reader->error) &&
           sil_read_mask(value, reader->field, reader->directory, reader->options, read->tiles,
                         reader->error);
}

static bool read_shape(const world_reader *reader, sil_json value, int row, read_thing *read) {
    switch (row) {
    case SIL_THING_POLYGON:
        return read_polygon(value, read, reader->error);
    case SIL_THING_TILES:
        return read_tiles(value, read, reader->error);
    case MASK_ROW:
        return read_mask(reader, value, read);
    default:
        return read_shape_numbers(value, (sil_thing_type)row, &read->thing, reader->error);
    }
}

static bool read_path(sil_json array, read_thing *read, sil_error *error) {
    if (array.item == NULL) {
        return true;
    }
    free(read->path);
    read->thing.path = read->path =
        sil_allocate_items(&array, sizeof *read->path, "[t, x, y]", error);
    read->thing.path_count = sil_json_length(&array);
    bool ok = read->path != NULL;
    for (sil_json at = sil_json_first(&array); ok && at.item != NULL; at = sil_json_next(at)) {
        sil_path_key *const key = &read->path[at.index];
        if (sil_json_length(&at) != 3) {
            sil_json_set_error(&at, error, "expected [t, x, y]");
            return sil_blame_within(&array, error);
        }
        const sil_json seconds = sil_json_first(&at);
        const sil_json x = sil_json_next(seconds);
        ok = sil_json_double(seconds, &key->seconds, error) &&
             sil_json_float(x, &key->offset.x, error) &&
             sil_json_float(sil_json_next(x), &key->offset.y, error);
    }
    return ok || sil_blame_within(&array, error);
}

// What is left once the type is known. `what` is the type's word in the file.
static bool read_common_keys(const sil_json *object, const char *what, read_thing *read,
                             sil_error *error) {
    sil_thing *const thing = &read->thing;
    const sil_json color = sil_json_member(object, "color");
    return refuse_unused_keys(object, thing, what, error) &&
           sil_read_checked_settings(object, &sil_thing_table, thing, error) &&
           (color.item == NULL || sil_read_color(color, &thing->color, error) ||
            sil_blame_within(&color, error)) &&
           read_path(sil_json_member(object, is_wind(thing) ? "keys" : "path"), read, error);
}

static bool read_collider(const world_reader *reader, const sil_json *object, read_thing *read) {
    sil_error *const error = reader->error;
    int row = 0;
    int shapes = 0;
    for (int i = 0; i <= MASK_ROW; i++) {
        if (sil_json_member(object, list_rows[i].name).item != NULL) {
            row = i;
            shapes++;
        }
    }
    if (shapes != 1) {
        return SIL_JSON_FAIL(object, error,
                             "expected exactly one of rect, disc, line, polygon, tiles, mask");
    }
    const char *const what = list_rows[row].name;
    const sil_json shape = sil_json_member(object, what);
    read->thing = sil_default_thing(row == MASK_ROW ? SIL_THING_TILES : (sil_thing_type)row);
    return (row != MASK_ROW || (refuse_key(object, "position", what, error) &&
                                refuse_key(object, "tile_size", what, error))) &&
           read_common_keys(object, what, read, error) &&
           (read_shape(reader, shape, row, read) || sil_blame_within(&shape, error));
}

bool sil_check_force_rect(const sil_thing *force, sil_error *error) {
    // A world takes a rectangle whose corners are the same for the whole plane.
    return fminf(fabsf(force->to.x - force->from.x), fabsf(force->to.y - force->from.y)) >= 1e-6F ||
           SIL_FAIL(error, "is empty; its sides must be at least 1e-6. Without a rect the force "
                           "acts everywhere");
}

static bool read_force(const world_reader *reader, const sil_json *object, read_thing *read) {
    sil_error *const error = reader->error;
    const char *const types[] = {sil_thing_words[SIL_THING_UNIFORM],
                                 sil_thing_words[SIL_THING_RADIAL],
                                 sil_thing_words[SIL_THING_VORTEX], NULL};
    const sil_json type = sil_json_member(object, "type");
    if (type.item == NULL) {
        return SIL_JSON_FAIL(object, error, "expected a \"type\": one of %s",
                             sil_list_names(types).text);
    }
    int choice = 0;
    if (!sil_json_choice(type, types, &choice, error)) {
        return sil_blame_within(&type, error);
    }
    read->thing = sil_default_thing((sil_thing_type)(SIL_THING_UNIFORM + choice));
    const sil_json rect = sil_json_member(object, "rect");
    return read_common_keys(object, types[choice], read, error) &&
           (rect.item == NULL ||
            (read_shape_numbers(rect, SIL_THING_RECT, &read->thing, error) &&
             (sil_check_force_rect(&read->thing, error) || SIL_JSON_FAIL_IN(&rect, " ", error))) ||
            sil_blame_within(&rect, error));
}

static bool read_thing_of(const world_reader *reader, const sil_json *object, sil_thing_kind kind,
                          read_thing *read) {
    if (kind == SIL_KIND_COLLIDER) {
        return read_collider(reader, object, read);
    }
    if (kind == SIL_KIND_FORCE) {
        return read_force(reader, object, read);
    }
    read->thing = sil_default_thing(kind == SIL_KIND_WIND ? SIL_THING_WIND : SIL_THING_TARGET);
    return read_common_keys(object, sil_thing_words[read->thing.type], read, reader->error);
}

static bool read_list(world_reader *reader, const sil_json *array, sil_thing_kind kind) {
    static const char *const forms[SIL_KIND_COUNT] = {
        "{\"rect\": [x0, y0, x1, y1]}", "{\"type\": \"uniform\", \"acceleration\": [x, y]}",
        "{\"velocity\": [x, y]}", "{\"name\": \"a\", \"position\": [x, y]}"};
    static const size_t limits[SIL_KIND_COUNT] = {SIL_MAX_COLLIDERS, SIL_MAX_FORCES, SIL_MAX_WINDS,
                                                  SIL_MAX_TARGETS};
    sil_error *const error = reader->error;
    const size_t count = sil_json_length(array);
    if (count > limits[kind]) {
        sil_set_error_as(error, SIL_ERROR_TOO_LARGE, "has %zu items; expected at most %zu", count,
                         limits[kind]);
        return SIL_JSON_FAIL_IN(array, " ", error);
    }
    thing_list *const list = &reader->lists[kind];
    list->items = sil_allocate_items(array, sizeof *list->items, forms[kind], error);
    if (list->items == NULL || !sil_check_mask_count(array, error)) {
        return false;
    }
    list->count = count;
    const sil_names keys = keys_of(kind);
    for (sil_json at = sil_json_first(array); at.item != NULL; at = sil_json_next(at)) {
        if (!sil_json_check_object(&at, keys.names, error) ||
            !read_thing_of(reader, &at, kind, &list->items[at.index])) {
            return sil_blame_within(&at, error);
        }
    }
    return true;
}

static bool is_list_of_objects(const sil_json *value) {
    return cJSON_IsArray(value->item) &&
           (value->item->child == NULL || cJSON_IsObject(value->item->child));
}

// Reads over the wind that is there, if there is one.
static bool read_single_wind(world_reader *reader, const sil_json *value) {
    sil_error *const error = reader->error;
    thing_list *const list = &reader->lists[SIL_KIND_WIND];
    if (list->count > 1) {
        return SIL_FAIL(error, "the world has %zu winds; set world.wind as a whole", list->count);
    }
    if (list->count == 0) {
        clear_list(list);
        list->items = calloc(1, sizeof *list->items);
        if (list->items == NULL) {
            return SIL_FAIL_MEMORY(error, "not enough memory for the wind");
        }
        list->items[list->count++].thing = sil_default_thing(SIL_THING_WIND);
    }
    static const char forms[] = "[x, y] or {\"keys\": [[t, x, y], ...]}";
    if (cJSON_IsArray(value->item) && cJSON_IsArray(value->item->child)) {
        return SIL_JSON_FAIL(value, error, "expected %s", forms);
    }
    if (!cJSON_IsObject(value->item)) {
        return sil_json_vec2(*value, forms, &list->items->thing.velocity, error);
    }
    const sil_names keys = keys_of(SIL_KIND_WIND);
    return sil_json_check_object(value, keys.names, error) &&
           read_common_keys(value, "wind", list->items, error);
}

// Each key that is there replaces what was read before, but for the wind with `keeps_wind`.
static bool read_object(world_reader *reader, const sil_json *object, bool keeps_wind) {
    const sil_names keys = sil_keys_in(&sil_world_table);
    bool ok = sil_json_check_object(object, keys.names, reader->error);
    for (sil_thing_kind kind = 0; ok && kind < SIL_KIND_COUNT; kind++) {
        const sil_json value = sil_json_member(object, world_rows[kind].name);
        if (value.item == NULL) {
            continue;
        }
        if (!keeps_wind) {
            clear_list(&reader->lists[kind]);
        }
        ok = (kind == SIL_KIND_WIND && !is_list_of_objects(&value)
                  ? read_single_wind(reader, &value)
                  : read_list(reader, &value, kind)) ||
             sil_blame_within(&value, reader->error);
    }
    return ok || sil_blame_within(object, reader->error);
}

static bool read_override(world_reader *reader, const char *override) {
    static const char wind_key[] = "world.wind.";
    cJSON *const tree = sil_parse_override(override, reader->error);
    const sil_json root = {.item = tree};
    const sil_json object = sil_json_member(&root, "world");
    const bool ok = tree != NULL && read_object(reader, &object,
                                                strncmp(override, wind_key, strlen(wind_key)) == 0);
    cJSON_Delete(tree);
    if (!ok) {
        sil_blame_override(override, reader->error);
    }
    return ok;
}

static bool hand_over(const world_reader *reader, sil_scene_file *scene) {
    size_t count = 0;
    for (int kind = 0; kind < SIL_KIND_COUNT; kind++) {
        count += reader->lists[kind].count;
    }
    if (count == 0) {
        return true;
    }
    sil_thing *const things = calloc(count, sizeof *things);
    if (things == NULL) {
        return SIL_FAIL_MEMORY(reader->error, "not enough memory for %zu things", count);
    }
    sil_thing *next = things;
    for (int kind = 0; kind < SIL_KIND_COUNT; kind++) {
        for (size_t i = 0; i < reader->lists[kind].count; i++) {
            *next++ = reader->lists[kind].items[i].thing;
        }
    }
    const bool ok = sil_own_things(scene, things, count, reader->error);
    free(things);
    return ok;
}

bool sil_read_world(const sil_json *object, const char *directory, const sil_load_options *options,
                    sil_scene_file *scene, sil_error *error) {
    world_reader reader = {
        .directory = directory, .options = options, .field = &scene->def.field, .error = error};
    bool ok = read_object(&reader, object, false);
    reader.directory = ".";
    for (size_t i = 0; ok && i < options->override_count; i++) {
        ok = !sil_is_override_of(options->overrides[i], "world") ||
             read_override(&reader, options->overrides[i]);
    }
    ok = ok && hand_over(&reader, scene);
    for (int kind = 0; kind < SIL_KIND_COUNT; kind++) {
        clear_list(&reader.lists[kind]);
    }
    return ok;
}
