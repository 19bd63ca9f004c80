#include "api.h"

// Five cells of 1 unit in a row, whose neighbours each take a tenth in a step.
static sil_field_def row_of_cells(void) {
    sil_field_def def = sil_default_field_def();
    def.width = 5;
    def.height = 1;
    def.spacing = 1;
    def.climate = (sil_climate){.diffusion = 0.1};
    def.keeps_ledger = true;
    return def;
}

static void use_transport(void) {
    sil_error error;
    sil_field_def def = row_of_cells();
    CHECK(sil_validate_field_def(&def, &error) && sil_count_field_def_substeps(&def) == 1);
    sil_field *field = sil_create_field(&def, &error);
    CHECK(field != NULL && sil_field_deposit(field, 0, 0, 1) == 1);
    sil_field_step(field);
    CHECK(NEAR(sil_field_get_cells(field)[sil_field_get_index(field, 1, 0)], 0.1));
    CHECK(NEAR(sil_field_read(field, 0, 0).value, 0.8) && NEAR(sil_field_get_mass(field), 1));
    CHECK(sil_field_contains(field, 2.5, 0) && sil_field_get_bounds(field).min.x == -2.5F);
    sil_field_clear(field);
    CHECK(NEAR(sil_field_get_ledger(field).removed, 1));
    sil_destroy_field(field);

    double result[5];
    def.initial = (const double[]){0, 0, 1, 0, 0};
    CHECK(sil_reference_transport(&def, result, &error) && NEAR(result[1], 0.1));
}

static void use_wind_and_walls(void) {
    sil_error error;
    const sil_field_def def = row_of_cells();
    sil_field *field = sil_create_field(&def, &error);
    const sil_climate windy = {.diffusion = 0.1, .wind_x = 1};
    CHECK(sil_field_count_substeps(field, &windy) == 2);
    CHECK(sil_field_set_climate(field, &windy, &error) && sil_field_get_substeps(field) == 2);
    CHECK(sil_field_get_wind(field, 0, 0).x == 1 && NEAR(sil_field_get_numerics(field).peclet, 10));

    const sil_region cell = {.type = SIL_REGION_DISC, .x0 = 1};
    CHECK(sil_field_paint(field, &cell, SIL_PAINT_HOLD, 3, &error));
    CHECK(sil_field_get_mass(field) == 3 && sil_field_get_solid(field) == NULL);
    CHECK(sil_field_set_edges(field, (sil_edges){.right = SIL_EDGE_OPEN}, &error));
    CHECK(sil_field_set_flow(field, &(sil_flow){.around_walls = true}, &error));
    CHECK(sil_field_set_wall(field, &cell, true, &error) && sil_field_settle_flow(field, &error));
    CHECK(sil_field_is_solid(field, 1, 0) && NEAR(sil_field_get_wind(field, -1, 0).x, 0));
    CHECK(sil_field_get_def(field).edges.right == SIL_EDGE_OPEN);
    sil_destroy_field(field);
}

static void use_a_scene(void) {
    sil_error error;
    sil_scene_system_def carrier = sil_default_scene_system_def();
    carrier.carrier = true;
    sil_scene_def def = sil_default_scene_def();
    def.field = row_of_cells();
    def.systems = &carrier;
    def.system_count = def.source_count = def.probe_count = 1;
    def.sources = &(sil_field_source){.paint = SIL_PAINT_ADD, .x = -2, .amount = 1};
    def.probes = &(sil_probe){.name = "right", .x = 2};
    def.agents.count = 3;
    def.agents.deposit = 0;
    CHECK(sil_validate_scene_def(&def, &error));
    sil_scene *scene = sil_create_scene(&def, &error);
    CHECK(scene != NULL);

    static uint8_t bytes[8192];
    const size_t size = sil_save_scene(scene, bytes, sizeof bytes);
    const uint64_t checksum = sil_scene_get_checksum(scene);
    const sil_command move = {.type = SIL_COMMAND_MOVE, .position = {2, 0}};
    CHECK(sil_scene_apply(scene, &move, &error));
    sil_scene_step(scene);
    CHECK(sil_scene_get_tick(scene) == 1 && sil_scene_read_probe(scene, 0) == 0.25);
    CHECK(sil_field_get_mass(sil_scene_get_field(scene)) == 1.25);
    CHECK(sil_scene_get_system_count(scene) == 1 && sil_scene_get_draw_order(scene)[0] == 0);
    CHECK(sil_get_position(sil_scene_get_system(scene, 0), 1).x == 2);
    size_t count = 0;
    CHECK(sil_scene_get_sources(scene, &count)->x == -2 && count == 1);
    CHECK(sil_scene_get_probes(scene, &count)->x == 2 && count == 1);
    CHECK(sil_scene_get_agents(scene, &count) != NULL && count == 3);
    CHECK(sil_scene_get_agents_def(scene).speed == def.agents.speed);
    CHECK(sil_restore_scene(scene, bytes, size, &error));
    CHECK(sil_scene_get_checksum(scene) == checksum);
    sil_destroy_scene(scene);
}

void use_field(void) {
    use_transport();
    use_wind_and_walls();
    use_a_scene();
}
