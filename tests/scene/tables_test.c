// The tables of the field and the scene agree with their structs, and a row can be added safely.
#include <math.h>
#include <string.h>

#include "scene/scene_table.h"
#include "scene/scenes.h"

static const sil_table *const tables[] = {
    &sil_field_table,    &sil_climate_table, &sil_edges_table,  &sil_flow_table,
    &sil_wind_key_table, &sil_region_table,  &sil_system_table, &sil_source_table,
    &sil_probe_table,    &sil_deposit_table, &sil_agents_table};

static void each_row_has_the_size_of_its_type_and_a_default_within_its_limits(NO_STATE) {
    static const size_t sizes[] = {[SIL_SETTING_BOOL] = sizeof(bool),
                                   [SIL_SETTING_SEED] = 8,
                                   [SIL_SETTING_CHOICE] = 4,
                                   [SIL_SETTING_INT32] = 4,
                                   [SIL_SETTING_UINT32] = 4,
                                   [SIL_SETTING_TICK] = 8,
                                   [SIL_SETTING_INDEX] = sizeof(size_t),
                                   [SIL_SETTING_FLOAT] = 4,
                                   [SIL_SETTING_DOUBLE] = 8,
                                   [SIL_SETTING_FLOAT_PAIR] = 8,
                                   [SIL_SETTING_DOUBLE_PAIR] = 8};
    for (size_t t = 0; t < SIL_COUNT_OF(tables); t++) {
        for (size_t i = 0; i < tables[t]->count; i++) {
            const sil_setting *const row = &tables[t]->rows[i];
            assert_true(sil_count_numbers(row) == 0 || row->size == sizes[row->type]);
            assert_true(row->type < SIL_SETTING_INT32 ||
                        (row->min < row->max && row->default_value >= row->min &&
                         row->default_value <= row->max));
            assert_true(row->label == NULL || (sil_count_numbers(row) > 0 && row->help != NULL));
        }
    }
}

// After a gap, the rows with higher numbers would not be saved.
static void saved_places_run_from_1_without_a_gap_or_a_repeat(NO_STATE) {
    for (size_t t = 0; t < SIL_COUNT_OF(tables); t++) {
        uint64_t places = 0;
        for (size_t i = 0; i < tables[t]->count; i++) {
            const int place = tables[t]->rows[i].saved_at;
            const uint64_t bit = place > 0 ? UINT64_C(1) << (place - 1) : 0;
            assert_int_equal(places & bit, 0);
            places |= bit;
        }
        assert_int_equal(places & (places + 1), 0);
    }
}

typedef struct grown {
    int32_t width;
    double floor;
    bool is_on;
} grown;

static const sil_setting grown_rows[] = {
    {"width", SIL_MEMBER(grown, width, INT32), .saved_at = 1, .max = 100},
    {"floor", SIL_MEMBER(grown, floor, DOUBLE), .default_value = 2, SIL_NOT_NEGATIVE},
    {"is_on", SIL_MEMBER(grown, is_on, BOOL)},
};

static void a_new_row_is_saved_only_when_it_is_changed(NO_STATE) {
    const sil_table later = SIL_TABLE(grown_rows, grown);
    const sil_table earlier = {grown_rows, 1, sizeof(grown)};
    const struct {
        grown saved;
        size_t words;
    } cases[] = {{{7, 2, false}, 1}, {{7, 0, false}, 3}, {{7, 2, true}, 3}, {{7, 0.5, true}, 5}};
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        uint8_t bytes[64];
        sil_writer writer = {.bytes = bytes};
        sil_put_by_table(&writer, &later, &cases[i].saved, 1);
        assert_int_equal(writer.size, 8 * cases[i].words);

        grown read = {1, 9, true};
        sil_reader reader = {.bytes = bytes, .size = writer.size};
        sil_take_by_table(&reader, &later, &read, 1);
        assert_true(!reader.failed && reader.size == 0 && read.width == 7);
        assert_true(read.floor == cases[i].saved.floor && read.is_on == cases[i].saved.is_on);

        // A version without the row reads the old bytes, and refuses the new ones.
        reader = (sil_reader){.bytes = bytes, .size = writer.size};
        sil_take_by_table(&reader, &earlier, &read, 1);
        assert_int_equal(reader.failed, cases[i].words > 1);
    }
}

static void assert_blames(const sil_scene_def *def, sil_error_code code, int system,
                          const char *field) {
    sil_error error;
    assert_null(sil_create_scene(def, &error));
    assert_int_equal(error.code, code);
    assert_int_equal(error.system, system);
    assert_string_equal(error.field, field);
}

static void an_error_blames_the_system_and_the_key(NO_STATE) {
    sil_scene_system_def systems[] = {sil_default_scene_system_def(),
                                      sil_default_scene_system_def()};
    sil_scene_def def = still_scene(systems, 2);
    systems[1].scale = -1;
    assert_blames(&def, SIL_ERROR_INVALID, 1, "scale");
    systems[0].desc.friction = -1;
    assert_blames(&def, SIL_ERROR_INVALID, 0, "friction");
    def.agents = (sil_agents_def){.count = 1, .wander = -1};
    assert_blames(&def, SIL_ERROR_INVALID, -1, "field.agents.wander");
    const sil_probe probes[] = {{"a", 0, 0}, {"b", 99, 0}};
    def.probes = probes;
    def.probe_count = 2;
    assert_blames(&def, SIL_ERROR_INVALID, -1, "field.probes[1].position");
    def.probe_count = SIL_MAX_PROBES + 1;
    assert_blames(&def, SIL_ERROR_TOO_LARGE, -1, "field.probes");
    def.field.flow.strength = NAN; // Checked although a flow of no type does not use it.
    assert_blames(&def, SIL_ERROR_INVALID, -1, "field.flow.strength");
    def.field.width = def.field.height = 9000;
    assert_blames(&def, SIL_ERROR_TOO_LARGE, -1, "field.width");
    def.field.climate.wind_z = NAN;
    assert_blames(&def, SIL_ERROR_INVALID, -1, "field.wind");
}

static void a_bad_command_blames_its_system(NO_STATE) {
    const sil_scene_system_def systems[] = {sil_default_scene_system_def(),
                                            sil_default_scene_system_def()};
    const sil_scene_def def = still_scene(systems, 2);
    sil_scene *const scene = create_scene(&def);
    sil_error error;
    const sil_command move = {.type = SIL_COMMAND_MOVE, .system = 1, .position = {NAN, 0}};
    assert_false(sil_scene_apply(scene, &move, &error));
    assert_int_equal(error.system, 1);
    assert_string_equal(error.field, "position");
    sil_destroy_scene(scene);
}

TEST_MAIN(TEST(each_row_has_the_size_of_its_type_and_a_default_within_its_limits),
          TEST(saved_places_run_from_1_without_a_gap_or_a_repeat),
          TEST(a_new_row_is_saved_only_when_it_is_changed),
          TEST(an_error_blames_the_system_and_the_key), TEST(a_bad_command_blames_its_system))
