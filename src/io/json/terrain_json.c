// What the chemical moves through: edges, walls and the flow.
#include <stdlib.h>

#include "io/json/field_parts.h"

// Each costs as much as the whole grid.
enum { MOST_MASKS = 16 };

const char *const sil_edge_words[] = {"closed", "open", "wrap", NULL};
const char *const sil_flow_words[] = {"none", "vortex", "shear", "faces", NULL};

bool sil_read_edges(const sil_field_reader *reader, sil_json value) {
    static const char *const sides[] = {"left", "right", "bottom", "top", NULL};
    sil_edges *const edges = &reader->scene->def.field.edges;
    sil_edge_type *const types[] = {&edges->left, &edges->right, &edges->bottom, &edges->top};
    const bool is_by_side = cJSON_IsObject(value.item);
    if (is_by_side && !sil_json_check_object(&value, sides, reader->error)) {
        return false;
    }
    for (size_t side = 0; sides[side] != NULL; side++) {
        int type = (int)*types[side];
        if (!sil_json_choice(is_by_side ? sil_json_member(&value, sides[side]) : value,
                             sil_edge_words, &type, reader->error)) {
            return false;
        }
        *types[side] = (sil_edge_type)type;
    }
    return true;
}

static bool read_mask(const sil_field_reader *reader, sil_json value) {
    sil_scene_file *const scene = reader->scene;
    const sil_grid_shape shape = {scene->def.field.width, scene->def.field.height, .is_mask = true};
    if (scene->solid == NULL) {
        scene->def.field.solid = scene->solid = calloc(sil_grid_count(shape), sizeof *scene->solid);
    }
    if (scene->solid == NULL) {
        return SIL_FAIL_MEMORY(reader->error, "not enough memory for the walls");
    }
    double *const cells = sil_read_grid_value(reader, value, shape);
    if (cells == NULL) {
        return false;
    }
    bool is_negative = false;
    for (size_t i = 0; i < sil_grid_count(shape); i++) {
        is_negative |= cells[i] < 0;
        scene->solid[i] |= cells[i] != 0;
    }
    free(cells);
    return !is_negative || SIL_JSON_FAIL(&value, reader->error, "its values must be at least 0");
}

static bool read_wall(const sil_field_reader *reader, const sil_json *object) {
    static const char *const keys[] = {"rect", "disc", "line", "mask", NULL};
    static const char *const forms[] = {"[x0, z0, x1, z1]", "[x, z, radius]",
                                        "[x0, z0, x1, z1, radius]"};
    static const size_t counts[] = {4, 3, 5};
    if (!sil_json_check_object(object, keys, reader->error)) {
        return false;
    }
    if (cJSON_GetArraySize(object->item) != 1) {
        return SIL_JSON_FAIL(object, reader->error,
                             "expected exactly one of rect, disc, line, mask");
    }
    for (sil_region_type type = SIL_REGION_RECT; type <= SIL_REGION_STROKE; type++) {
        const sil_json shape = sil_json_member(object, keys[type]);
        if (shape.item != NULL) {
            double n[5] = {0};
            const bool ok = sil_read_numbers(shape, forms[type], n, counts[type], reader->error);
            reader->scene->walls[reader->scene->def.field.wall_count++] =
                type == SIL_REGION_DISC ? (sil_region){type, n[0], n[1], .radius = n[2]}
                                        : (sil_region){type, n[0], n[1], n[2], n[3], n[4]};
            return ok;
        }
    }
    return read_mask(reader, sil_json_member(object, "mask"));
}

static bool check_mask_count(const sil_json *array, sil_error *error) {
    size_t count = 0;
    for (sil_json at = sil_json_first(array); at.item != NULL; at = sil_json_next(at)) {
        count += sil_json_member(&at, "mask").item != NULL;
    }
    return count <= MOST_MASKS ||
           SIL_FAIL(error, "field.walls has %zu masks; expected at most %d", count, MOST_MASKS);
}

bool sil_read_walls(const sil_field_reader *reader, sil_json array) {
    sil_scene_file *const scene = reader->scene;
    if (array.item == NULL) {
        return true;
    }
    free(scene->walls);
    free(scene->solid);
    scene->def.field.solid = scene->solid = NULL;
    scene->def.field.wall_count = 0;
    scene->def.field.walls = scene->walls = sil_allocate_items(
        &array, sizeof *scene->walls, "{\"rect\": [x0, z0, x1, z1]}", reader->error);
    bool ok = scene->walls != NULL && check_mask_count(&array, reader->error);
    for (sil_json at = sil_json_first(&array); ok && at.item != NULL; at = sil_json_next(at)) {
        ok = read_wall(reader, &at);
    }
    return ok;
}

static bool read_wind_keys(sil_json array, sil_flow *flow, sil_error *error) {
    if (array.item == NULL) {
        return true;
    }
    if (!cJSON_IsArray(array.item) || sil_json_length(&array) > SIL_MAX_WIND_KEYS) {
        return SIL_JSON_FAIL(&array, error, "expected a list of at most %d keys, each [time, x, z]",
                             SIL_MAX_WIND_KEYS);
    }
    flow->key_count = 0;
    for (sil_json at = sil_json_first(&array); at.item != NULL; at = sil_json_next(at)) {
        double n[3] = {0};
        if (!sil_read_numbers(at, "[time, x, z]", n, 3, error)) {
            return false;
        }
        flow->keys[flow->key_count++] = (sil_wind_key){n[0], n[1], n[2]};
    }
    return true;
}

static bool read_faces(const sil_field_reader *reader, sil_json value, int32_t width,
                       int32_t height, double **faces) {
    if (value.item == NULL) {
        return true;
    }
    free(*faces);
    *faces = sil_read_grid_value(reader, value, (sil_grid_shape){width, height, .is_signed = true});
    return *faces != NULL;
}

// A key that the type ignores would be lost without a word.
static bool refuse_idle_keys(const sil_json *object, sil_flow_type type, sil_error *error) {
    const bool is_formula = type == SIL_FLOW_VORTEX || type == SIL_FLOW_SHEAR;
    const char *const keys[] = {"position", "strength", "radius", "faces_x", "faces_z", NULL};
    const bool uses[] = {is_formula, is_formula, type == SIL_FLOW_VORTEX, type == SIL_FLOW_FACES,
                         type == SIL_FLOW_FACES};
    for (size_t i = 0; keys[i] != NULL; i++) {
        const sil_json value = sil_json_member(object, keys[i]);
        if (value.item != NULL && !uses[i]) {
            return SIL_JSON_FAIL(&value, error, "a flow whose type is \"%s\" has no use for it",
                                 sil_flow_words[type]);
        }
    }
    return true;
}

bool sil_read_flow(const sil_field_reader *reader, sil_json object) {
    static const char *const keys[] = {"type",    "position", "radius",  "strength",     "faces_x",
                                       "faces_z", "keys",     "repeats", "around_walls", NULL};
    sil_error *const error = reader->error;
    sil_scene_file *const scene = reader->scene;
    sil_field_def *const def = &scene->def.field;
    sil_flow *const flow = &def->flow;
    int type = (int)flow->type;
    const bool ok =
        sil_json_check_object(&object, keys, error) &&
        sil_json_choice(sil_json_member(&object, "type"), sil_flow_words, &type, error) &&
        refuse_idle_keys(&object, (sil_flow_type)type, error) &&
        sil_json_double_pair(sil_json_member(&object, "position"), "[x, z]", &flow->x, &flow->z,
                             error) &&
        sil_json_double(sil_json_member(&object, "radius"), &flow->radius, error) &&
        sil_json_double(sil_json_member(&object, "strength"), &flow->strength, error) &&
        read_faces(reader, sil_json_member(&object, "faces_x"), def->width + 1, def->height,
                   &scene->faces_x) &&
        read_faces(reader, sil_json_member(&object, "faces_z"), def->width, def->height + 1,
                   &scene->faces_z) &&
        read_wind_keys(sil_json_member(&object, "keys"), flow, error) &&
        sil_json_bool(sil_json_member(&object, "repeats"), &flow->repeats, error) &&
        sil_json_bool(sil_json_member(&object, "around_walls"), &flow->around_walls, error);
    flow->type = (sil_flow_type)type;
    flow->faces_x = scene->faces_x;
    flow->faces_z = scene->faces_z;
    return ok;
}
