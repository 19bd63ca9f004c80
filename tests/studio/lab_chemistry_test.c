// The lab's species, reactions and painted diffusion, without its panels.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "studio/lab/chemistry.h"
#include "studio/lab/field_image.h"
#include "studio/lab/reaction_text.h"
#include "studio/lab_support.h"

static const sil_species names[] = {{.name = "a"}, {.name = "b"}, {.name = "H2O"}};

static void reactions_are_read_as_chemists_write_them(NO_STATE) {
    static const struct {
        const char *text, *tidy;
        int32_t from[3], to[3];
    } cases[] = {{"a + 2 b -> 3 b", "a + 2 b -> 3 b", {1, 2, 0}, {0, 3, 0}},
                 {"2b+a→3b", "a + 2 b -> 3 b", {1, 2, 0}, {0, 3, 0}},
                 {" a\xC2\xA0+ a --> 8H2O\r\n", "2 a -> 8 H2O", {2, 0, 0}, {0, 0, 8}},
                 {"-> a", "-> a", {0}, {1, 0, 0}},
                 {"∅ ⟶ a", "-> a", {0}, {1, 0, 0}},
                 {"nothing -> a", "-> a", {0}, {1, 0, 0}},
                 {"b->", "b ->", {0, 1, 0}, {0}},
                 {"1 b => 0", "b ->", {0, 1, 0}, {0}}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sil_reaction reaction = {.from = {5, 5, 5}, .rate = 0.25};
        char tidy[SIL_REACTION_TEXT_CAPACITY];
        assert_true(sil_parse_reaction(cases[i].text, names, 3, &reaction, NULL));
        assert_memory_equal(reaction.from, cases[i].from, sizeof cases[i].from);
        assert_memory_equal(reaction.to, cases[i].to, sizeof cases[i].to);
        assert_near(reaction.rate, 0.25, 0);
        sil_format_reaction(&reaction, names, 3, tidy);
        assert_string_equal(tidy, cases[i].tidy);
    }
}

static void a_mistake_is_quoted_and_changes_nothing(NO_STATE) {
    static const char *const cases[][2] = {
        {"a + 2q -> b", "\"q\" is not a species. The species are a, b, H2O."},
        {"A -> b", "\"A\" is not a species"},
        {"a -> 2.5 b", "\"2.5\" is not a count"},
        {"9a -> b", "\"9\" is not a count"},
        {"0 a -> b", "\"0\" is not a count"},
        {"4294967297 a ->", "\"4294967297\" is not a count"},
        {"5 a + 4 a -> b", "\"a\" counts more than 8"},
        {"a b -> a", "\"b\" stands where"},
        {"a = b", "\"=\" stands where"},
        {"a + -> b", "\"+\" needs a species after"},
        {"+ a -> b", "\"+\" needs a species before"},
        {"a -> 2", "\"2\" needs a species after"},
        {"a <-> b", "\"<->\" is not ->"},
        {"a -> b → a", "\"→\" is a second arrow"},
        {"a + b", "\"->\" is missing"},
        {"", "\"->\" is missing"},
        {"0 -> 0", "\"->\" needs a species"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const sil_reaction before = {.from = {5, 5, 5}, .rate = 0.25};
        sil_reaction reaction = before;
        sil_error error;
        assert_false(sil_parse_reaction(cases[i][0], names, 3, &reaction, &error));
        assert_memory_equal(error.message, cases[i][1], strlen(cases[i][1]));
        assert_memory_equal(&reaction, &before, sizeof before);
    }
}

static void the_longest_reaction_fits_its_text(NO_STATE) {
    sil_species species[SIL_MAX_SPECIES] = {0};
    sil_reaction longest = {0};
    for (int i = 0; i < SIL_MAX_SPECIES; i++) {
        memset(species[i].name, 'a' + i, SIL_SPECIES_NAME_CAPACITY - 1);
        longest.from[i] = longest.to[i] = SIL_MAX_REACTION_COUNT;
    }
    char text[SIL_REACTION_TEXT_CAPACITY];
    sil_reaction again = {0};
    sil_format_reaction(&longest, species, SIL_MAX_SPECIES, text);
    assert_true(sil_parse_reaction(text, species, SIL_MAX_SPECIES, &again, NULL));
    assert_memory_equal(&again, &longest, sizeof again);
}

static void add_reaction(sil_experiment *lab, const char *text, double rate) {
    sil_chemistry chemistry = sil_get_chemistry(lab);
    sil_reaction *const added = &chemistry.reactions[chemistry.reaction_count++];
    added->rate = rate;
    assert_true(sil_parse_reaction(text, chemistry.species, chemistry.species_count, added, NULL));
    assert_true(sil_set_chemistry(lab, &chemistry, NULL));
}

static void dab(sil_experiment *lab, sil_brush brush, double x, double z) {
    assert_true(sil_press_brush(lab, brush, (sil_spot){x, z}, NULL));
}

static double value_at(const sil_experiment *lab, size_t species, double x, double z) {
    return sil_field_get_species_cells(field_of(lab),
                                       species)[sil_field_get_index(field_of(lab), x, z)];
}

static double diffusion_at(const sil_experiment *lab, size_t species, double x, double z) {
    return sil_diffusion_grid_of(field_of(lab), species)[sil_field_get_index(field_of(lab), x, z)];
}

// On 40 by 26 cells: a source of a, a disc and a source of b, and c with a diffusion of its own.
static sil_experiment *open_mixture(void) {
    sil_experiment *const lab = open_lab(NULL);
    assert_true(sil_regrid_experiment(lab, 40, NULL));
    run(lab, 3);
    assert_true(sil_add_species(lab, NULL) && sil_add_species(lab, NULL));
    sil_chemistry chemistry = sil_get_chemistry(lab);
    chemistry.species[2].has_diffusion = true;
    chemistry.species[2].diffusion = 0.02;
    assert_true(sil_set_chemistry(lab, &chemistry, NULL));
    add_reaction(lab, "a + b -> c", 0.5);
    add_reaction(lab, "c -> a", 0.01);
    dab(lab, (sil_brush){SIL_BRUSH_CHEMICAL, 2, 2, 1}, -5, 0);
    dab(lab, (sil_brush){SIL_BRUSH_SOURCE, 0.5, 0.1, 1}, -6, 3);
    dab(lab, (sil_brush){SIL_BRUSH_SOURCE, 0.5, 0.1, 2}, 6, 3);
    dab(lab, (sil_brush){SIL_BRUSH_DIFFUSION, 2, 0.001, 0}, -3, 0);
    dab(lab, (sil_brush){SIL_BRUSH_DIFFUSION, 2, 0.002, 2}, 3, 0);
    const sil_command limit = {.type = SIL_COMMAND_SET_ADVECTION,
                               .advection = SIL_ADVECTION_LIMITED};
    assert_true(sil_change_experiment(lab, &limit, NULL));
    assert_int_equal(sil_scene_get_tick(lab->run), 3);
    return lab;
}

static void check_mixture(const sil_experiment *lab) {
    const sil_field_def def = sil_field_get_def(field_of(lab));
    assert_int_equal(def.species_count, 3);
    assert_int_equal(def.reaction_count, 2);
    assert_int_equal(def.advection, SIL_ADVECTION_LIMITED);
    assert_near(value_at(lab, 0, -5, 0), 0, 0);
    assert_near(value_at(lab, 1, -5, 0), 2, 1e-12);
    assert_near(diffusion_at(lab, 1, -3, 0), 0.001, 0);
    assert_near(diffusion_at(lab, 1, 3, 0), 0.005, 0);
    assert_near(diffusion_at(lab, 2, -3, 0), 0.02, 0);
    assert_near(diffusion_at(lab, 2, 3, 0), 0.002, 0);
}

static void restarting_saving_and_a_new_grid_keep_the_chemistry(NO_STATE) {
    sil_experiment *const lab = open_mixture();
    assert_true(sil_restart_experiment(lab, NULL));
    check_mixture(lab);
    char path[] = "/tmp/sillage-lab-XXXXXX";
    close(mkstemp(path));
    sil_buffer content = {0};
    assert_true(sil_take_setup(lab, &content, NULL));
    assert_true(sil_setup_kind.write(sil_bytes_of(content), path, NULL));
    sil_experiment *const again = open_lab(path);
    check_mixture(again);
    run(lab, 9);
    run(again, 9);
    for (size_t i = 0; i < 3; i++) {
        assert_memory_equal(sil_field_get_species_cells(field_of(lab), i),
                            sil_field_get_species_cells(field_of(again), i),
                            sizeof(double) * 40 * 26);
    }

    const double made = value_at(again, 2, -6, 0);
    assert_true(made > 0 && sil_start_from_present(again, NULL));
    assert_near(value_at(again, 2, -6, 0), made, 0);

    assert_true(sil_regrid_experiment(lab, 100, NULL));
    check_mixture(lab);
    unlink(path);
    sil_free_buffer(&content);
    sil_destroy_experiment(lab);
    sil_destroy_experiment(again);
}

static void undoing_a_reaction_or_a_species_lets_the_run_go_on(NO_STATE) {
    sil_experiment *const lab = open_mixture();
    sil_buffer before = {0};
    assert_true(sil_take_setup(lab, &before, NULL));
    assert_true(sil_add_species(lab, NULL));
    add_reaction(lab, "-> d", 0.25);
    run(lab, 2);
    const double mass = sil_field_get_species_mass(field_of(lab), 2);
    assert_true(sil_revise_experiment(lab, sil_bytes_of(before), NULL));
    assert_int_equal(sil_scene_get_tick(lab->run), 5);
    assert_int_equal(sil_field_get_species_count(field_of(lab)), 3);
    assert_int_equal(sil_field_get_def(field_of(lab)).reaction_count, 2);
    assert_near(sil_field_get_species_mass(field_of(lab), 2), mass, 0);
    sil_free_buffer(&before);
    sil_destroy_experiment(lab);
}

static void the_plots_hold_a_closed_ledger_for_each_species(NO_STATE) {
    sil_experiment *const lab = open_mixture();
    run(lab, 300);
    sil_sample_series(&lab->series, lab->run);
    const sil_species_series *const all = lab->series.species;
    for (int at = 0; at < lab->series.count; at++) {
        for (int i = 0; i < 3; i++) {
            const double(*const terms)[SIL_SERIES_CAPACITY] = all[i].terms;
            assert_near(terms[SIL_TERM_DEPOSITED][at] + terms[SIL_TERM_REACTED][at] -
                            terms[SIL_TERM_DECAYED][at] - terms[SIL_TERM_OUTFLOW][at],
                        terms[SIL_TERM_MASS][at], 1e-9);
        }
        assert_near(all[0].terms[SIL_TERM_REACTED][at], -all[2].terms[SIL_TERM_REACTED][at], 1e-9);
    }
    assert_true(all[1].terms[SIL_TERM_REACTED][lab->series.count - 1] < -1);
    assert_near(all[2].readings[0][lab->series.count - 1], value_at(lab, 2, -2, 1), 0);
    sil_destroy_experiment(lab);
}

static void a_species_is_renamed_and_removed_with_what_is_its_own(NO_STATE) {
    sil_experiment *const lab = open_mixture();
    sil_error error;
    assert_false(sil_rename_species(lab, 1, "c", &error));
    assert_false(sil_rename_species(lab, 1, "2x", &error));
    assert_non_null(strstr(error.message, "2x"));
    assert_int_equal(sil_scene_get_tick(lab->run), 3);
    assert_true(sil_rename_species(lab, 1, "acid", NULL));
    check_mixture(lab);
    assert_string_equal(lab->species[1].name, "acid");

    assert_true(sil_remove_species(lab, 1, NULL));
    const sil_scene_def def = sil_experiment_scene(lab).def;
    char text[SIL_REACTION_TEXT_CAPACITY];
    assert_int_equal(def.field.reaction_count, 1);
    sil_format_reaction(def.field.reactions, def.field.species, def.field.species_count, text);
    assert_string_equal(text, "c -> a");
    assert_int_equal(def.source_count, 2);
    assert_int_equal(def.sources[1].species, 1);
    assert_near(diffusion_at(lab, 1, 3, 0), 0.002, 0);
    assert_true(sil_add_species(lab, NULL));
    assert_string_equal(lab->species[2].name, "b");
    sil_destroy_experiment(lab);

    sil_experiment *const carried = open_lab("sparks");
    assert_true(sil_add_species(carried, NULL));
    assert_false(sil_remove_species(carried, 0, &error));
    assert_non_null(strstr(error.message, "systems[0] deposits it"));
    sil_destroy_experiment(carried);
}

static void particles_go_on_depositing_a_species_that_is_renamed(NO_STATE) {
    sil_experiment *const lab = open_lab("spots");
    assert_true(sil_rename_species(lab, 1, "v", NULL));
    assert_string_equal(lab->setup.scene.effects[0].effect.emitters[1].deposit_species, "v");
    assert_false(sil_remove_species(lab, 1, NULL));
    assert_true(sil_remove_species(lab, 2, NULL));
    sil_destroy_experiment(lab);
}

static void a_stopped_run_waits_and_goes_on_without_its_reaction(NO_STATE) {
    sil_experiment *const lab = open_lab(NULL);
    assert_true(sil_regrid_experiment(lab, 16, NULL));
    dab(lab, (sil_brush){SIL_BRUSH_CHEMICAL, 1, 1, 0}, 0, 0);
    // Its solution, 1 / (1 - 10 t), ends within the first tick.
    add_reaction(lab, "2 a -> 3 a", 10);
    run(lab, 5);
    assert_true(sil_field_has_stopped(field_of(lab), NULL));
    assert_int_equal(sil_scene_get_tick(lab->run), 1);
    sil_chemistry chemistry = sil_get_chemistry(lab);
    chemistry.reaction_count = 0;
    assert_true(sil_set_chemistry(lab, &chemistry, NULL));
    run(lab, 5);
    assert_int_equal(sil_scene_get_tick(lab->run), 6);
    sil_destroy_experiment(lab);
}

static void a_diffusion_that_would_stall_the_lab_is_refused(NO_STATE) {
    sil_experiment *const lab = open_lab(NULL);
    sil_error error;
    assert_false(sil_press_brush(lab, (sil_brush){SIL_BRUSH_DIFFUSION, 1, 500, 0}, (sil_spot){0, 0},
                                 &error));
    assert_non_null(strstr(error.message, "sub-steps"));
    assert_null(sil_diffusion_grid_of(field_of(lab), 0));
    sil_destroy_experiment(lab);
}

enum { WIDTH = 200, HEIGHT = 130 }; // Ten pixels a unit.

// The highest red among 8 pixels from there, which are enough to cross the hatching.
static int red_at(const sil_field_image *field_image, int x, int z) {
    const sil_rgba8 *const pixels = field_image->image.pixels;
    int red = 0;
    for (int i = 0; i < 8; i++) {
        const int here = pixels[(HEIGHT / 2 - 10 * z) * WIDTH + WIDTH / 2 + 10 * x + i].r;
        red = here > red ? here : red;
    }
    return red;
}

static void the_picture_shows_all_or_one_and_hatches_slow_cells(NO_STATE) {
    sil_experiment *const lab = open_mixture();
    sil_chemistry chemistry = sil_get_chemistry(lab);
    chemistry.species[1].color = (sil_color){1, 0, 0, 1};
    chemistry.species[1].scale = 2;
    assert_true(sil_set_chemistry(lab, &chemistry, NULL) && sil_restart_experiment(lab, NULL));
    sil_field_image field_image = {0};
    sil_field_image_style style = {.scale = {SIL_SCALE_FIXED, 100}, .species = 2};
    assert_true(sil_paint_field_image(&field_image, field_of(lab), &style, WIDTH, HEIGHT, NULL));
    const int dark = red_at(&field_image, 8, 5);
    assert_int_equal(red_at(&field_image, -5, 0), 255);
    assert_true(red_at(&field_image, 3, 0) > dark + 50);
    style.is_alone = true;
    assert_true(sil_paint_field_image(&field_image, field_of(lab), &style, WIDTH, HEIGHT, NULL));
    assert_int_equal(red_at(&field_image, -5, 0), dark);
    sil_free_field_image(&field_image);
    sil_destroy_experiment(lab);
}

TEST_MAIN(TEST(reactions_are_read_as_chemists_write_them),
          TEST(a_mistake_is_quoted_and_changes_nothing), TEST(the_longest_reaction_fits_its_text),
          TEST(restarting_saving_and_a_new_grid_keep_the_chemistry),
          TEST(undoing_a_reaction_or_a_species_lets_the_run_go_on),
          TEST(the_plots_hold_a_closed_ledger_for_each_species),
          TEST(a_species_is_renamed_and_removed_with_what_is_its_own),
          TEST(particles_go_on_depositing_a_species_that_is_renamed),
          TEST(a_stopped_run_waits_and_goes_on_without_its_reaction),
          TEST(a_diffusion_that_would_stall_the_lab_is_refused),
          TEST(the_picture_shows_all_or_one_and_hatches_slow_cells))
