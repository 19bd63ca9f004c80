// Several species in one field: their transport, their changes, their checks and their words.
#include <math.h>

#include "field/field_words.h"
#include "field/solvers.h"

enum { WIDTH = 13, HEIGHT = 7, CELLS = WIDTH * HEIGHT };

static const sil_region everywhere = {SIL_REGION_RECT, -99, -99, 99, 99, 0};
static const sil_region pillar = {SIL_REGION_DISC, 1, 0, .radius = 1.2};

// The second needs fewer sub-steps than the others, in a wind per face that changes.
static sil_field_def three_species(sil_species species[3]) {
    static double initial[CELLS];
    test_random random = {7};
    for (int i = 0; i < CELLS; i++) {
        initial[i] = random_between(&random, 0, 1);
    }
    sil_field_def def = still_def(WIDTH, HEIGHT, initial);
    def.climate = (sil_climate){.diffusion = 0.6, .decay = 0.1};
    def.edges.right = SIL_EDGE_OPEN;
    def.flow = (sil_flow){SIL_FLOW_VORTEX, .radius = 2, .strength = 0.2,
                          .keys = {{0, 0, 0}, {3, 0.7, 0}}, .key_count = 2};
    def.keeps_ledger = true;
    for (size_t s = 0; s < 3; s++) {
        species[s] = sil_default_species(s);
    }
    species[1].has_diffusion = species[2].has_decay = true;
    species[1].diffusion = 0.01;
    def.species = species;
    def.species_count = 3;
    return def;
}

static void run_with_a_new_wall(sil_field *field) {
    for (int tick = 0; tick < 7; tick++) {
        assert_true(tick != 5 || sil_field_set_wall(field, &pillar, true, NULL));
        sil_field_step(field);
    }
}

static void assert_same_species(const sil_field *a, size_t in_a, const sil_field *b, size_t in_b) {
    const sil_ledger ledgers[] = {sil_field_get_species_ledger(a, in_a),
                                  sil_field_get_species_ledger(b, in_b)};
    assert_memory_equal(&ledgers[0], &ledgers[1], sizeof *ledgers);
    assert_memory_equal(sil_field_get_species_cells(a, in_a), sil_field_get_species_cells(b, in_b),
                        CELLS * sizeof(double));
}

static void each_species_moves_as_it_would_alone(NO_STATE) {
    sil_species species[3];
    const sil_field_def def = three_species(species);
    sil_field *const field = create_field(&def);
    run_with_a_new_wall(field);
    for (size_t s = 0; s < 3; s++) {
        sil_field_def single = def;
        single.species_count = 0;
        single.climate = (sil_climate){.diffusion = s == 1 ? 0.01 : 0.6, .decay = s == 2 ? 0 : 0.1};
        sil_field *const alone = create_field(&single);
        run_with_a_new_wall(alone);
        assert_same_species(field, s, alone, 0);
        assert_near(sil_field_read_species(field, s, -2.3, 1.1).gradient_x,
                    sil_field_read(alone, -2.3, 1.1).gradient_x, 0);
        assert_true(sil_field_get_species_ledger(field, s).removed > 0);
        sil_destroy_field(alone);
    }
    sil_destroy_field(field);
}

static void a_species_keeps_its_cells_by_its_name(NO_STATE) {
    sil_species species[3];
    const sil_field_def def = three_species(species);
    sil_field *const field = create_field(&def);
    sil_field *const unchanged = create_field(&def);
    run_with_a_new_wall(field);
    run_with_a_new_wall(unchanged);
    const sil_species next[] = {species[1], sil_default_species(5), species[2],
                                sil_default_species(6)};
    const sil_reaction feed = {.to = {0, 1}, .rate = 0.5};
    assert_true(sil_field_set_chemistry(field, next, 4, &feed, 1, NULL));
    sil_field_step(field);
    sil_field_step(unchanged);
    assert_same_species(field, 0, unchanged, 1);
    assert_same_species(field, 2, unchanged, 2);
    assert_near(sil_field_get_species_mass(field, 1), 0.5 * (CELLS - 5), 1e-12); // 5 are solid.
    assert_near(sil_field_get_species_mass(field, 3), 0, 0);

    const sil_field_def own = sil_field_get_def(field);
    assert_true(sil_field_set_chemistry(field, own.species + 2, 2, own.reactions, 1, NULL));
    assert_same_species(field, 0, unchanged, 2);
    assert_true(sil_field_set_chemistry(field, NULL, 0, NULL, 0, NULL));
    assert_true(sil_field_set_chemistry(field, next, 2, NULL, 0, NULL));
    assert_same_species(field, 0, unchanged, 2);
    sil_destroy_field(field);
    sil_destroy_field(unchanged);
}

static void put_all(sil_writer *writer, const sil_field *field) {
    sil_put_field(writer, field);
    sil_put_terrain(writer, field);
}

static uint64_t checksum_of(const sil_field *field) {
    sil_writer writer = {0};
    put_all(&writer, field);
    return sil_writer_checksum(&writer);
}

static void a_failed_allocation_changes_nothing_and_a_step_makes_none(NO_STATE) {
    sil_species species[4];
    sil_field_def def = three_species(species);
    species[3] = sil_default_species(3);
    species[1].diffusion_grid = def.diffusion_grid = def.initial;
    const sil_reaction reaction = {{1, 1}, {0, 0, 1}, 50};
    test_heap heap = {0};
    def.host.allocator = test_allocator(&heap);
    sil_field *field = NULL;
    sil_error error;
    for (size_t call = 1; field == NULL; call++) {
        assert_int_equal(heap.live_bytes, 0);
        heap = (test_heap){.fail_only = call};
        field = sil_create_field(&def, &error);
        assert_int_equal(error.code, SIL_ERROR_MEMORY);
    }
    const uint64_t checksum = checksum_of(field);
    for (size_t call = 1;; call++) {
        heap.fail_only = heap.calls + call;
        if (sil_field_set_chemistry(field, species, 4, &reaction, 1, &error)) {
            break;
        }
        assert_int_equal(error.code, SIL_ERROR_MEMORY);
        assert_int_equal(checksum_of(field), checksum);
    }
    const size_t calls = heap.calls;
    sil_field_step(field);
    assert_int_equal(heap.calls, calls);
    sil_destroy_field(field);
    assert_int_equal(heap.live_bytes, 0);
}

// NULL if the words are refused.
static sil_field *restored(const uint8_t *bytes, size_t size, uint64_t steps_done) {
    const sil_host host = sil_default_host();
    sil_reader reader = {bytes, size, false};
    sil_saved_field saved;
    if (!sil_take_field(&reader, &saved, NULL) || !sil_take_terrain(&reader, &saved, NULL) ||
        reader.size > 0) {
        return NULL;
    }
    saved.def.steps_done = steps_done;
    sil_field *const field = sil_create_saved_field(&saved, &host, NULL);
    if (field != NULL) {
        sil_adopt_field(field, &saved);
    }
    return field;
}

static void the_words_hold_all_of_it(NO_STATE) {
    static uint8_t bytes[8192];
    for (int runs_away = 0; runs_away < 2; runs_away++) {
        sil_species species[3];
        sil_field_def def = three_species(species);
        species[1].diffusion_grid = def.diffusion_grid = def.initial;
        species[2].scale = 3;
        def.reactions =
            (const sil_reaction[]){{{1, 1}, {0, 0, 1}, 2}, {{0, 0, 2}, {0, 0, 3}, runs_away}};
        def.reaction_count = 2;
        sil_field *const field = create_field(&def);
        run_with_a_new_wall(field);
        sil_writer writer = {.bytes = bytes};
        put_all(&writer, field);
        sil_field *const copy = restored(bytes, writer.size, 7);
        assert_non_null(copy);
        assert_near(sil_field_get_def(copy).species[2].scale, 3, 0);
        assert_memory_equal(sil_field_get_def(copy).species[1].diffusion_grid, def.initial,
                            CELLS * sizeof(double));
        sil_field_step(field);
        sil_field_step(copy);
        assert_int_equal(sil_field_has_stopped(copy, NULL), runs_away);
        assert_int_equal(checksum_of(copy), checksum_of(field));
        for (size_t s = 0; s < 3; s++) {
            assert_same_species(field, s, copy, s);
        }
        for (size_t size = 0; size < writer.size; size += 8) {
            assert_null(restored(bytes, size, 7));
        }
        sil_destroy_field(field);
        sil_destroy_field(copy);
    }
}

static void assert_refused(const sil_field_def *def, const char *message) {
    sil_error error;
    assert_null(sil_create_field(def, &error));
    assert_contains(error.message, message);
}

static void bad_chemistry_is_named(NO_STATE) {
    sil_species species[3];
    sil_field_def def = three_species(species);
    const struct {
        sil_reaction reaction;
        const char *message;
    } reactions[] = {
        {{{1}, {0}, -0.5}, "field.reactions[0].rate is -0.5"},
        {{{1}, {0}, NAN}, "field.reactions[0].rate is "},
        {{{0, -1}, {0}, 1}, "field.reactions[0].from has -1 of b"},
        {{{0}, {9}, 1}, "field.reactions[0].to has 9 of a"},
        {{{0}, {0, 0, 0, 1}, 1}, "field.reactions[0].to counts species 3; the field has 3"},
    };
    def.reaction_count = 1;
    assert_refused(&def, "field.reactions is NULL");
    for (size_t i = 0; i < SIL_COUNT_OF(reactions); i++) {
        def.reactions = &reactions[i].reaction;
        assert_refused(&def, reactions[i].message);
    }
    def.reaction_count = 0;
    static const double negative[CELLS] = {[WIDTH + 2] = -1};
    const struct {
        sil_species species;
        const char *message;
    } cases[] = {
        {{.name = ""}, "field.species[2].name is \"\""},
        {{.name = "2x"}, "field.species[2].name is \"2x\""},
        {{.name = "x y"}, "field.species[2].name is \"x y\""},
        {{.name = "b"}, "field.species[2].name is \"b\", as is that of species[1]"},
        {{"c", .has_decay = true, .decay = -1}, "field.species[2].decay is -1"},
        {{"c", true, .diffusion = 1e9}, "field.species[2].diffusion 1"},
        {{"c", true, .diffusion_grid = negative},
         "field.species[2].diffusion[15] (column 2, row 1)"},
        {{"c", .diffusion_grid = negative}, "has_diffusion must be true"},
        {{"c", .initial = negative}, "field.species[2].initial[15] (column 2, row 1) is -1"},
        {{"c", .color = {2, 0, 0, 1}}, "field.species[2].color is 2"},
        {{"c", .scale = -1}, "field.species[2].scale is -1"},
    };
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        species[2] = cases[i].species;
        assert_refused(&def, cases[i].message);
    }
    def = three_species(species);
    def.width = def.height = 5000;
    assert_refused(&def, "field.species has 3 entries of 5000 by 5000 cells, which is 75000000");
    def.species_count = 9;
    assert_refused(&def, "field.species would have 9 entries; at most 8");
}

static void an_unknown_species_is_named(NO_STATE) {
    sil_species species[3];
    sil_field_def def = three_species(species);
    test_complaint complaint = {0};
    def.host.assert_handler = test_assert_handler(&complaint);
    sil_error error;
    size_t index = 0;
    assert_true(sil_find_species(&def, "c", &index, NULL) && index == 2);
    assert_true(sil_find_species(&def, "", &index, NULL) && index == 0);
    assert_false(sil_find_species(&def, "salt", &index, &error));
    assert_string_equal(error.message, "there is no species \"salt\"; the field has a, b, c");
    sil_field *const field = create_field(&def);
    assert_false(sil_field_paint_species(field, 3, &everywhere, SIL_PAINT_HOLD, 1, &error));
    assert_contains(error.message, "species is 3; the field has 3");
    assert_null(sil_field_get_species_cells(field, 3));
    assert_near(sil_field_get_species_mass(field, 3) + sil_field_get_species_ledger(field, 3).mass +
                    sil_field_read_species(field, 3, 0, 0).value +
                    sil_field_deposit_species(field, 3, 0, 0, 1),
                0, 0);
    assert_int_equal(complaint.count, 5);
    sil_destroy_field(field);
}

TEST_MAIN(TEST(each_species_moves_as_it_would_alone), TEST(a_species_keeps_its_cells_by_its_name),
          TEST(a_failed_allocation_changes_nothing_and_a_step_makes_none),
          TEST(the_words_hold_all_of_it), TEST(bad_chemistry_is_named),
          TEST(an_unknown_species_is_named))
