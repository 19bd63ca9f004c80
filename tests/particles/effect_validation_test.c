#include "support/effects.h"

static sil_effect effect;

// A valid "shell" and its "stars", which the test then spoils.
static sil_desc *fresh_stars(void) {
    effect.count = 0;
    add_burst(&effect, "shell", 5000, 1);
    sil_desc *const stars = add_burst(&effect, "stars", 10, 1);
    sil_set_on_death(stars, "shell", NULL);
    assert_true(sil_validate_effect(&effect, NULL));
    return stars;
}

static void assert_refused(const char *start, const char *detail) {
    sil_error error;
    assert_false(sil_validate_effect(&effect, &error));
    assert_contains(error.message, start);
    assert_contains(error.message, detail);
    assert_non_null(sil_find_desc_field(error.field));
    assert_in_range(error.emitter, 0, effect.count - 1);
    const char *const name = effect.emitters[error.emitter].name;
    if (name[0] != '\0') {
        assert_contains(error.message, name);
        assert_contains(start, error.field);
    }
    assert_int_equal(sil_get_effect_particle_count(&effect), 0);
}

static void a_bad_field_names_its_emitter(NO_STATE) {
    fresh_stars()->size_over_lifetime = (sil_vec2_curve){3, {{.u = 0}, {.u = 0.7F}, {.u = 0.2F}}};
    assert_refused("emitter \"stars\": size_over_lifetime.keys[2]", "in order");
    fresh_stars()->color_over_lifetime.count = 17;
    assert_refused("emitter \"stars\": color_over_lifetime", "16");
    fresh_stars()->ground.restitution = 1.5F;
    assert_refused("emitter \"stars\": ground.restitution is 1.5", "0 to 1");
    fresh_stars()->shape.type = SIL_SHAPE_POLYGON;
    assert_refused("emitter \"stars\": shape.points", "at least 3");
    fresh_stars()->flipbook.frames = 2;
    assert_refused("emitter \"stars\": flipbook.frames", "columns");
    sil_desc *const unnamed = fresh_stars();
    unnamed->name[0] = '\0';
    unnamed->ground.enabled = true;
    unnamed->speed_over_lifetime = sil_over_lifetime_float(1, 0);
    assert_refused("emitter 1: ground", "speed_over_lifetime");
}

static void a_bad_family_names_the_link(NO_STATE) {
    sil_set_on_death(fresh_stars(), "shel", NULL);
    assert_refused("emitter \"stars\": on_death is \"shel\"", "name of an emitter");
    sil_set_follow(fresh_stars(), "stars", NULL);
    assert_refused("emitter \"stars\": follow", "cycle");
    sil_set_follow(fresh_stars() - 1, "stars", NULL);
    assert_refused("emitter \"shell\": follow", "cycle");
    fresh_stars()->emission = sil_continuous(5);
    assert_refused("emitter \"stars\": emission", "duration_seconds");
    fresh_stars();
    add_burst(&effect, "shell", 1, 1);
    assert_refused("emitter 2: name is \"shell\"", "differ");

    fresh_stars();
    sil_set_follow(add_burst(&effect, "c", 1, 1), "stars", NULL);
    sil_set_follow(add_burst(&effect, "d", 1, 1), "c", NULL);
    assert_true(sil_validate_effect(&effect, NULL));
    sil_set_follow(add_burst(&effect, "e", 1, 1), "d", NULL);
    assert_refused("emitter \"e\": follow", "at most 3");
}

static void children_multiply_the_slots(NO_STATE) {
    sil_desc *const stars = fresh_stars();
    assert_int_equal(sil_get_effect_particle_count(&effect), 55000);
    stars->emission = sil_burst(5000);
    assert_refused("emitter \"stars\": emission needs 25000000 slots", "16777216");
}

static void a_broken_loop_names_the_nearest_rates(NO_STATE) {
    sil_desc *const shell = fresh_stars() - 1;
    shell->emission = sil_continuous(10.2);
    shell->loop_seconds = 2;
    assert_refused("emitter \"shell\": loop_seconds", "a rate of 10 or 10.5");
}

static void a_flipbook_must_fit_its_image(NO_STATE) {
    sil_desc *const stars = fresh_stars();
    const sil_image sprite = {.width = 8, .height = 4};
    sil_error error;
    stars->flipbook.columns = 8;
    assert_true(sil_check_flipbook(stars, &sprite, &error));
    stars->flipbook.rows = 5;
    assert_false(sil_check_flipbook(stars, &sprite, &error));
    assert_contains(error.message, "emitter \"stars\": flipbook.rows is 5");
    assert_string_equal(error.field, "flipbook.rows");
}

TEST_MAIN(TEST(a_bad_field_names_its_emitter), TEST(a_bad_family_names_the_link),
          TEST(children_multiply_the_slots), TEST(a_broken_loop_names_the_nearest_rates),
          TEST(a_flipbook_must_fit_its_image))
