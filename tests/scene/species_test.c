// Scenes with several species: who deposits which, changes of chemistry, and snapshots.
#include <string.h>

#include "scene/scenes.h"

static sil_error error;
static sil_species species[5];
static sil_scene_system_def systems[2];

// A source lays b, a deposit c, a carrier d, and dying particles e. Nothing lays a.
static sil_scene_def five_species(void) {
    static const sil_field_source source = {.x = 1, .amount = 2, .species = 1};
    static const sil_scheduled_deposit deposit = {.tick = 30, .x = 2, .species = 2};
    static const sil_probe probe = {"p", 1, 0};
    for (size_t i = 0; i < 5; i++) {
        species[i] = sil_default_species(i);
    }
    systems[0] = systems[1] = still_system(sil_burst(4), 0.25F);
    systems[0].carrier = true;
    systems[0].carried_species = 3;
    systems[1].desc.deposit = 8;
    systems[1].desc.deposit_species[0] = 'e';
    sil_scene_def def = still_scene(systems, 2);
    def.field.deposit_amount = 0.5;
    def.field.species = species;
    def.field.species_count = 5;
    def.sources = &source;
    def.deposits = &deposit;
    def.probes = &probe;
    def.source_count = def.deposit_count = def.probe_count = 1;
    return def;
}

static void assert_masses(const sil_scene *scene, const double masses[5]) {
    for (size_t i = 0; i < 5; i++) {
        assert_near(sil_field_get_species_mass(sil_scene_get_field(scene), i), masses[i], 1e-12);
    }
}

static sil_command chemistry(const sil_species *list, size_t count) {
    return (sil_command){
        .type = SIL_COMMAND_SET_CHEMISTRY, .species_list = list, .species_count = count};
}

static void each_deposits_its_own_species(NO_STATE) {
    sil_scene_def def = five_species();
    def.agents.count = 3;
    def.agents.deposit = 1;
    def.agents.species = 2;
    sil_scene *const scene = create_scene(&def);
    run_ticks(scene, 40);
    apply(scene, (sil_command){.type = SIL_COMMAND_PAINT,
                               .species = 4,
                               .region.type = SIL_REGION_DISC,
                               .amount = 1});
    assert_masses(scene, (double[]){0, 80, 120.5, 20, 33});
    assert_near(sil_scene_read_species_probe(scene, 0, 1), 80, 0);
    assert_near(sil_scene_read_probe(scene, 0), 0, 0);
    sil_destroy_scene(scene);
}

static void agents_follow_their_own_species(NO_STATE) {
    double slope[21 * 21];
    for (size_t i = 0; i < sizeof slope / sizeof *slope; i++) {
        slope[i] = (double)(i % 21);
    }
    const sil_species two[] = {sil_default_species(0), {.name = "b", .initial = slope}};
    sil_scene_def def = still_scene(NULL, 0);
    def.field.species = two;
    def.field.species_count = 2;
    def.agents =
        (sil_agents_def){.count = 8, .radius = 1, .speed = 0.1, .steering = 9, .species = 1};
    sil_scene *const scene = create_scene(&def);
    run_ticks(scene, 10);
    size_t count = 0;
    const sil_agent *const agents = sil_scene_get_agents(scene, &count);
    for (size_t i = 0; i < 8; i++) {
        assert_near(agents[i].heading_x, 1, 1e-6);
    }
    sil_destroy_scene(scene);
}

static void depositors_keep_their_species_by_name(NO_STATE) {
    const sil_scene_def def = five_species();
    sil_scene *const scene = create_scene(&def);
    run_ticks(scene, 5);
    const sil_species reversed[] = {species[4], species[3], species[2], species[1], species[0]};
    apply(scene, chemistry(reversed, 5));
    run_ticks(scene, 35);
    assert_masses(scene, (double[]){32, 20, 0.5, 80, 0});
    // The deposit has been made, and no longer needs c.
    apply(scene, chemistry((sil_species[]){species[1], species[3], species[4]}, 3));
    sil_destroy_scene(scene);
}

static void a_species_in_use_cannot_be_removed(NO_STATE) {
    static const char *const causes[] = {NULL, "\"b\", which a source", "\"c\", which a deposit",
                                         "\"d\", which a carrier", "\"e\""};
    const sil_scene_def def = five_species();
    sil_scene *const scene = create_scene(&def);
    const uint64_t checksum = sil_scene_get_checksum(scene);
    for (size_t gone = 1; gone < 5; gone++) {
        sil_species fewer[5];
        memcpy(fewer, species, sizeof fewer);
        fewer[gone] = species[0];
        const sil_command command = chemistry(fewer + 1, 4);
        assert_false(sil_scene_apply(scene, &command, &error));
        assert_contains(error.message, causes[gone]);
        assert_int_equal(sil_scene_get_checksum(scene), checksum);
    }
    sil_destroy_scene(scene);
}

static void an_unknown_species_is_refused(NO_STATE) {
    sil_scene_def def = five_species();
    sil_scene *const scene = create_scene(&def);
    memcpy(systems[1].desc.deposit_species, "smog", sizeof "smog");
    const sil_command commands[] = {{.type = SIL_COMMAND_PLAY, .desc = &systems[1].desc},
                                    {.type = SIL_COMMAND_ADD_SYSTEM, .system_def = &systems[1]}};
    for (size_t i = 0; i < 3; i++) {
        assert_false(i < 2 ? sil_scene_apply(scene, &commands[i], &error)
                           : sil_validate_scene_def(&def, &error));
        assert_contains(error.message, "\"smog\"");
        assert_contains(error.message, "a, b, c, d, e");
        assert_string_equal(error.field, "deposit_species");
    }
    const sil_command add = {.type = SIL_COMMAND_ADD_SOURCE,
                             .source = &(sil_field_source){.species = 5}};
    assert_false(sil_scene_apply(scene, &add, &error));
    assert_contains(error.message, "species is 5; the field has 5 species");
    sil_destroy_scene(scene);
    def = five_species();
    def.field.species_count = 3;
    assert_false(sil_validate_scene_def(&def, &error));
    assert_contains(error.message, "systems[0].carried_species is 3");
    def.field.species_count = 2;
    assert_false(sil_validate_scene_def(&def, &error));
    assert_contains(error.message, "field.deposits[0].species is 2");
}

static void a_snapshot_goes_on_in_another_scene(NO_STATE) {
    static uint8_t bytes[1 << 16];
    const sil_scene_def def = five_species();
    const sil_scene_def empty = sil_default_scene_def();
    sil_scene *const scene = create_scene(&def);
    sil_scene *const other = create_scene(&empty);
    run_ticks(scene, 5);
    const size_t size = sil_save_scene(scene, bytes, sizeof bytes);
    assert_true(sil_restore_scene(other, bytes, size, &error));
    assert_int_equal(sil_scene_get_checksum(other), sil_scene_get_checksum(scene));
    run_ticks(other, 35);
    assert_masses(other, (double[]){0, 80, 0.5, 20, 32});
    sil_destroy_scene(other);
    sil_destroy_scene(scene);
}

TEST_MAIN(TEST(each_deposits_its_own_species), TEST(agents_follow_their_own_species),
          TEST(depositors_keep_their_species_by_name), TEST(a_species_in_use_cannot_be_removed),
          TEST(an_unknown_species_is_refused), TEST(a_snapshot_goes_on_in_another_scene))
