// Walls, flows, sources, probes and agents in a running scene.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "scene/scenes.h"
#include "support/saved.h"

enum { MOST_SIDE = 21, MOST_CELLS = MOST_SIDE * MOST_SIDE, MOST_FACES = MOST_CELLS + MOST_SIDE };

typedef struct trial {
    test_random random;
    int width, height;
    double faces[2][MOST_FACES];
} trial;

static double between(trial *run, double low, double high) {
    return random_between(&run->random, low, high);
}

static int up_to(trial *run, int most) {
    return random_int(&run->random, 0, most);
}

static sil_region random_region(trial *run) {
    sil_region region = {.type = (sil_region_type)up_to(run, 2)};
    region.x0 = between(run, -0.5, 0.5) * run->width;
    region.z0 = between(run, -0.5, 0.5) * run->height;
    region.x1 = region.x0 + between(run, -5, 5);
    region.z1 = region.z0 + between(run, -5, 5);
    region.radius = between(run, 0, 2);
    return region;
}

static sil_edges random_edges(trial *run) {
    sil_edge_type sides[4];
    for (int i = 0; i < 4; i += 2) {
        sides[i] = (sil_edge_type)up_to(run, 2);
        sides[i + 1] = sides[i] == SIL_EDGE_WRAP ? SIL_EDGE_WRAP : (sil_edge_type)up_to(run, 1);
    }
    return (sil_edges){sides[0], sides[1], sides[2], sides[3]};
}

static sil_flow random_flow(trial *run) {
    sil_flow flow = {.radius = 3, .faces_x = run->faces[0], .faces_z = run->faces[1]};
    flow.type = (sil_flow_type)up_to(run, 3);
    flow.strength = between(run, -0.3, 0.3);
    flow.around_walls = up_to(run, 1);
    flow.repeats = up_to(run, 1);
    flow.key_count = up_to(run, 3);
    for (int i = 0; i < flow.key_count; i++) {
        flow.keys[i].time = 9.0 * i;
        flow.keys[i].x = between(run, -1, 1);
        flow.keys[i].z = between(run, -1, 1);
    }
    for (int i = 0; i < 2 * MOST_FACES; i++) {
        run->faces[i % 2][i / 2] = between(run, -1, 1);
    }
    return flow;
}

static sil_climate random_climate(trial *run) {
    sil_climate climate = {.diffusion = up_to(run, 3) * 0.17};
    climate.decay = up_to(run, 2) * 0.01;
    climate.wind_x = between(run, -1, 1);
    climate.wind_z = between(run, -1, 1);
    return climate;
}

static void change_at_random(trial *run, sil_scene *scene) {
    static const sil_command_type types[] = {
        SIL_COMMAND_PAINT,       SIL_COMMAND_ADD_WALL,   SIL_COMMAND_REMOVE_WALL,
        SIL_COMMAND_SET_EDGES,   SIL_COMMAND_SET_FLOW,   SIL_COMMAND_SET_CLIMATE,
        SIL_COMMAND_CLEAR_FIELD, SIL_COMMAND_ADD_SOURCE, SIL_COMMAND_REMOVE_WALL,
    };
    sil_command command = {.type = types[up_to(run, SIL_COUNT_OF(types) - 1)]};
    command.region = random_region(run);
    command.paint = (sil_paint)up_to(run, 2);
    command.amount = between(run, 0, 1);
    command.edges = random_edges(run);
    command.climate = random_climate(run);
    const sil_flow flow = random_flow(run);
    const sil_field_source source = {command.paint,
                                     command.region.x0,
                                     command.region.z0,
                                     command.region.radius,
                                     .amount = command.amount,
                                     .last_tick = sil_scene_get_tick(scene) + 500};
    command.flow = &flow;
    command.source = &source;
    const bool is_buried = command.type == SIL_COMMAND_ADD_SOURCE &&
                           sil_field_is_solid(sil_scene_get_field(scene), source.x, source.z);
    assert_int_equal(sil_scene_apply(scene, &command, NULL), !is_buried);
}

static sil_scene *random_scene(trial *run, test_heap *heap) {
    run->width = 1 + up_to(run, MOST_SIDE - 1);
    run->height = 1 + up_to(run, MOST_SIDE - 1);
    double initial[MOST_CELLS];
    for (int i = 0; i < MOST_CELLS; i++) {
        initial[i] = between(run, 0, 3);
    }
    const sil_region wall = random_region(run);
    sil_scene_def def = still_scene(NULL, 0);
    def.field.host.allocator = test_allocator(heap);
    def.field.width = run->width;
    def.field.height = run->height;
    def.field.capacity = 5;
    def.field.initial = initial;
    def.field.climate = random_climate(run);
    def.field.edges = random_edges(run);
    def.field.flow = random_flow(run);
    def.field.walls = &wall;
    def.field.wall_count = 1;
    def.field.keeps_ledger = true;
    def.probes = &(sil_probe){.name = "middle"};
    def.probe_count = 1;
    def.agents = sil_default_scene_def().agents;
    def.agents.count = (uint32_t)up_to(run, 5);
    def.agents.speed = between(run, 0, 3);
    return create_scene(&def);
}

static void assert_sound(const trial *run, const sil_scene *scene) {
    const sil_field *const field = sil_scene_get_field(scene);
    const uint8_t *const solid = sil_field_get_solid(field);
    const double *const cells = sil_field_get_cells(field);
    bool has_room = false;
    for (int i = 0; i < run->width * run->height; i++) {
        const bool is_solid = solid != NULL && solid[i] != 0;
        assert_true(is_solid ? cells[i] == 0 : cells[i] >= 0);
        has_room |= !is_solid;
    }
    size_t count;
    const sil_agent *const agents = sil_scene_get_agents(scene, &count);
    for (size_t i = 0; i < count; i++) {
        assert_true(sil_field_contains(field, agents[i].x, agents[i].z));
        assert_false(has_room && sil_field_is_solid(field, agents[i].x, agents[i].z));
    }
    const sil_ledger ledger = sil_field_get_ledger(field);
    const double gained = ledger.initial + ledger.deposited;
    assert_near(ledger.decayed + ledger.outflow + ledger.removed + ledger.mass, gained,
                1e-10 * gained);
}

static void the_ledger_closes_through_10000_ticks_of_everything(NO_STATE) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        trial run = {.random = {seed}};
        test_heap heap = {0};
        sil_scene *const scene = random_scene(&run, &heap);
        for (int round = 0; round < 400; round++) {
            change_at_random(&run, scene);
            const size_t calls = heap.calls;
            if (round % 3 == 0) {
                apply(scene, (sil_command){.type = SIL_COMMAND_SETTLE_FLOW});
            }
            run_ticks(scene, 25);
            assert_int_equal(heap.calls, calls);
            assert_sound(&run, scene);
        }
        sil_destroy_scene(scene);
        assert_int_equal(heap.live_bytes, 0);
    }
}

static void the_solvers_agree_on_each_call_with_everything(NO_STATE) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        trial run = {.random = {seed}};
        test_heap heap = {0};
        sil_scene *const scene = random_scene(&run, &heap);
        // Stepped alone, so that no deposit hides what transport did.
        sil_field *const field = (sil_field *)(uintptr_t)sil_scene_get_field(scene); // NOLINT
        for (int call = 0; call < 30; call++) {
            change_at_random(&run, scene);
            apply(scene, (sil_command){.type = SIL_COMMAND_SETTLE_FLOW});
            sil_field_def def = sil_field_get_def(field);
            def.initial = sil_field_get_cells(field);
            double expected[MOST_CELLS];
            assert_true(sil_reference_transport(&def, expected, NULL));
            sil_field *const rebuilt = sil_create_field(&def, NULL);
            sil_field_step(field);
            sil_field_step(rebuilt);
            for (int i = 0; i < run.width * run.height; i++) {
                assert_near(sil_field_get_cells(field)[i], expected[i],
                            1e-12 * fmax(1, expected[i]));
                assert_near(sil_field_get_cells(rebuilt)[i], sil_field_get_cells(field)[i], 0);
            }
            sil_destroy_field(rebuilt);
        }
        sil_destroy_scene(scene);
    }
}

static void a_snapshot_goes_on_as_its_scene_does(NO_STATE) {
    const sil_scene_def empty = sil_default_scene_def();
    sil_scene *const copy = create_scene(&empty);
    for (uint64_t seed = 0; seed < 100; seed++) {
        trial run = {.random = {seed}};
        test_heap heap = {0};
        sil_scene *const scene = random_scene(&run, &heap);
        for (int i = 0; i < 5; i++) {
            change_at_random(&run, scene);
            run_ticks(scene, 3);
        }
        const saved snapshot = save_scene(scene);
        for (int i = 0; i < 30; i++) {
            const saved damaged = copy_of_start(snapshot, snapshot.size);
            damaged.bytes[damaged.size - 9 - (size_t)up_to(&run, 250)] ^= (uint8_t)(1 << i % 8);
            reseal(damaged);
            sil_error error = {0};
            assert_true(sil_restore_scene(copy, damaged.bytes, damaged.size, &error) ||
                        error.message[0] != '\0');
            free(damaged.bytes);
        }
        assert_true(sil_restore_scene(copy, snapshot.bytes, snapshot.size, NULL));
        run_ticks(scene, 12);
        run_ticks(copy, 12);
        assert_int_equal(sil_scene_get_checksum(copy), sil_scene_get_checksum(scene));
        assert_sound(&run, copy);
        free(snapshot.bytes);
        sil_destroy_scene(scene);
    }
    sil_destroy_scene(copy);
}

static void a_sealed_room_stays_exactly_empty(NO_STATE) {
    // Walls that meet only at their corners: the cells with |x| + |z| = 4.
    uint8_t solid[MOST_CELLS];
    for (int i = 0; i < MOST_CELLS; i++) {
        solid[i] = abs(i % MOST_SIDE - 10) + abs(i / MOST_SIDE - 10) == 4;
    }
    for (uint64_t seed = 0; seed < 20; seed++) {
        trial run = {.random = {seed}};
        sil_scene_def def = still_scene(NULL, 0);
        def.field.solid = solid;
        def.field.climate = random_climate(&run);
        def.field.edges = random_edges(&run);
        def.field.flow = random_flow(&run);
        def.agents = (sil_agents_def){20, seed, 8, 8, 1, .speed = 3, .wander = 1, .deposit = 1};
        sil_scene *const scene = create_scene(&def);
        run_ticks(scene, 200);
        assert_true(mass_of(scene) > 0);
        for (int i = 0; i < 81; i++) {
            const int x = i % 9 - 4;
            const int z = i / 9 - 4;
            assert_true(abs(x) + abs(z) > 4 || cell_at(scene, x, z) == 0);
        }
        sil_destroy_scene(scene);
    }
}

static void sources_sinks_and_held_cells_keep_their_times(NO_STATE) {
    const sil_field_source sources[] = {
        {SIL_PAINT_ADD, 0, 0, 1, 2, 2, 3, 0},
        {SIL_PAINT_DRAIN, 1, 0, 0, 0.5, 4, 0, 0},
        {SIL_PAINT_HOLD, 5.3, 5.3, 0, 7, 0, 0, 0},
    };
    sil_scene_def def = still_scene(NULL, 0);
    def.field.keeps_ledger = true;
    def.sources = sources;
    def.source_count = SIL_COUNT_OF(sources);
    def.probes = &(sil_probe){"sink", 1, 0};
    def.probe_count = 1;
    sil_scene *const scene = create_scene(&def);
    run_ticks(scene, 5);
    assert_near(cell_at(scene, 0, -1), 4, 0);
    assert_near(cell_at(scene, 5, 5), 7, 0);
    assert_near(sil_scene_read_probe(scene, 0), 1, 0);
    apply(scene, (sil_command){SIL_COMMAND_ADD_WALL, .region = {SIL_REGION_RECT, 5, 5, 6, 6, 0}});
    apply(scene, (sil_command){SIL_COMMAND_REMOVE_SOURCE, .index = 0});
    const sil_ledger ledger = sil_field_get_ledger(sil_scene_get_field(scene));
    assert_near(ledger.deposited, 5 * 4 + 7, 0);
    assert_near(ledger.removed, 3 + 7, 0);
    size_t count;
    assert_int_equal(sil_scene_get_sources(scene, &count)->paint, SIL_PAINT_DRAIN);
    assert_int_equal(count, 1);
    sil_destroy_scene(scene);
}

static void agents_climb_a_gradient_or_flee_it(NO_STATE) {
    double ramp[MOST_CELLS];
    for (int i = 0; i < MOST_CELLS; i++) {
        ramp[i] = i % MOST_SIDE;
    }
    for (int sign = -1; sign <= 1; sign += 2) {
        sil_scene_def def = still_scene(NULL, 0);
        def.field.initial = ramp;
        def.agents = (sil_agents_def){50, .speed = 0.5, .steering = sign, .wander = 0.1};
        sil_scene *const scene = create_scene(&def);
        run_ticks(scene, 80);
        size_t count;
        const sil_agent *const agents = sil_scene_get_agents(scene, &count);
        for (size_t i = 0; i < def.agents.count; i++) {
            assert_true(sign * agents[i].x > 8);
        }
        sil_destroy_scene(scene);
    }
}

static void assert_refused(const sil_scene_def *def, const char *part) {
    sil_error error;
    assert_null(sil_create_scene(def, &error));
    assert_contains(error.message, part);
}

static void mistakes_are_named(NO_STATE) {
    sil_scene_def def = still_scene(NULL, 0);
    def.probes = (const sil_probe[]){{"a", 0, 0}, {"b", 11, 0}};
    def.probe_count = 2;
    assert_refused(&def, "field.probes[1].position [11, 0] is outside the grid");
    def.probes = (const sil_probe[]){{"a", 0, 0}, {"a", 1, 0}};
    assert_refused(&def, "name \"a\" is already");
    def.probes = (const sil_probe[]){{"a,b", 0, 0}, {"c", 1, 0}};
    assert_refused(&def, "no comma");
    def.field.walls = &(sil_region){.type = SIL_REGION_DISC, .radius = 2};
    def.field.wall_count = 1;
    def.sources = &(sil_field_source){.x = 1, .amount = 1};
    def.source_count = 1;
    assert_refused(&def, "field.sources[0].position [1, 0] is in a wall");
    def.field.flow = (sil_flow){SIL_FLOW_SHEAR, .strength = 1e6};
    assert_refused(&def, "with field.flow");
    def.field.edges.top = SIL_EDGE_WRAP;
    assert_refused(&def, "field.edges.top is wrap and field.edges.bottom is not");
}

static void a_failed_allocation_leaks_nothing(NO_STATE) {
    sil_scene_def def = still_scene(NULL, 0);
    def.field.flow = (sil_flow){SIL_FLOW_SHEAR, .strength = 0.1, .around_walls = true};
    def.field.keeps_ledger = true;
    def.agents.count = 3;
    sil_scene *scene = NULL;
    for (size_t failing = 1; scene == NULL; failing++) {
        test_heap heap = {.fail_from = failing};
        def.field.host.allocator = test_allocator(&heap);
        sil_error error = {0};
        scene = sil_create_scene(&def, &error);
        assert_true(scene != NULL || strstr(error.message, "out of memory") != NULL);
        sil_destroy_scene(scene);
        assert_int_equal(heap.live_bytes, 0);
    }
}

TEST_MAIN(TEST(the_ledger_closes_through_10000_ticks_of_everything),
          TEST(the_solvers_agree_on_each_call_with_everything),
          TEST(a_snapshot_goes_on_as_its_scene_does), TEST(a_sealed_room_stays_exactly_empty),
          TEST(sources_sinks_and_held_cells_keep_their_times),
          TEST(agents_climb_a_gradient_or_flee_it), TEST(mistakes_are_named),
          TEST(a_failed_allocation_leaks_nothing))
