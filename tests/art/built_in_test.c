#include <math.h>
#include <string.h>

#include "support/support.h"

typedef enum preset_kind { STREAM, BURST, AMBIENT } preset_kind;

static const struct {
    const char *name;
    sil_desc (*make)(void);
    preset_kind kind;
} expected[] = {
    {"default", sil_preset_default, STREAM},
    {"shotgun", sil_preset_shotgun, BURST},
    {"firework", sil_preset_firework, BURST},
    {"explosion", sil_preset_explosion, BURST},
    {"sparks", sil_preset_sparks, STREAM},
    {"smoke", sil_preset_smoke, STREAM},
    {"dust", sil_preset_dust, STREAM},
    {"fountain", sil_preset_fountain, STREAM},
    {"embers", sil_preset_embers, AMBIENT},
    {"snow", sil_preset_snow, AMBIENT},
    {"rain", sil_preset_rain, AMBIENT},
    {"confetti", sil_preset_confetti, BURST},
    {"magic_aura", sil_preset_magic_aura, AMBIENT},
};

static void names_come_in_order_and_find_their_preset(NO_STATE) {
    assert_int_equal(sil_preset_count(), SIL_COUNT_OF(expected));
    for (size_t i = 0; i < SIL_COUNT_OF(expected); i++) {
        assert_string_equal(sil_preset_name(i), expected[i].name);
        sil_desc found;
        assert_true(sil_find_preset(expected[i].name, &found));
        const sil_desc made = expected[i].make();
        assert_string_equal(found.sprite, made.sprite);
        assert_int_equal(sil_get_particle_count(&found), sil_get_particle_count(&made));
    }
    assert_null(sil_preset_name(SIL_COUNT_OF(expected)));
}

static void unknown_names_find_nothing(NO_STATE) {
    sil_desc desc = sil_default_desc();
    desc.seed_salt = 77;
    assert_false(sil_find_preset("Smoke", &desc));
    assert_false(sil_find_preset("", &desc));
    assert_int_equal(desc.seed_salt, 77);
    assert_null(sil_find_sprite("soft_disc.png"));
    assert_null(sil_sprite_name(sil_sprite_count()));
}

static void presets_are_valid_and_use_built_in_sprites(NO_STATE) {
    for (size_t i = 0; i < SIL_COUNT_OF(expected); i++) {
        const sil_desc desc = expected[i].make();
        const sil_error error = sil_validation_error(&desc);
        assert_string_equal(error.message, "");
        assert_non_null(sil_find_sprite(desc.sprite));
    }
}

static void bursts_disable_themselves_and_ambient_presets_are_prewarmed(NO_STATE) {
    for (size_t i = 0; i < SIL_COUNT_OF(expected); i++) {
        const sil_desc desc = expected[i].make();
        assert_int_equal(desc.emission.mode == SIL_EMISSION_BURST, expected[i].kind == BURST);
        assert_int_equal(desc.auto_disable_when_finished, expected[i].kind == BURST);
        assert_int_equal(desc.prewarm, expected[i].kind == AMBIENT);
    }
}

static void particles_fade_instead_of_popping(NO_STATE) {
    for (size_t i = 0; i < SIL_COUNT_OF(expected); i++) {
        const sil_desc desc = expected[i].make();
        assert_true(desc.fade_out_seconds > 0);
        assert_true(desc.fade_in_seconds > 0 || expected[i].kind != AMBIENT);
    }
}

static void the_soft_disc_is_first_and_follows_its_formula(NO_STATE) {
    assert_string_equal(sil_sprite_name(0), "soft_disc");
    const sil_image *disc = sil_find_sprite("soft_disc");
    assert_int_equal(disc->width, 32);
    assert_int_equal(disc->height, 32);
    for (int row = 0; row < 32; row++) {
        for (int column = 0; column < 32; column++) {
            const double r = hypot(column - 15.5, row - 15.5) / 16;
            const sil_rgba8 texel = disc->pixels[row * 32 + column];
            assert_int_equal(texel.r & texel.g & texel.b, 255);
            assert_near(texel.a, 255 * pow(fmax(0, 1 - r * r), 2), 0.5);
        }
    }
}

static const char *const hard_shapes[] = {"square", "disc", "diamond"};

static void the_hard_shapes_are_last_and_white_with_two_alphas(NO_STATE) {
    for (size_t i = 0; i < SIL_COUNT_OF(hard_shapes); i++) {
        assert_string_equal(sil_sprite_name(sil_sprite_count() - SIL_COUNT_OF(hard_shapes) + i),
                            hard_shapes[i]);
        const sil_image *shape = sil_find_sprite(hard_shapes[i]);
        for (int at = 0; at < shape->width * shape->height; at++) {
            const sil_rgba8 texel = shape->pixels[at];
            assert_true(texel.a == 0 || (texel.r & texel.g & texel.b & texel.a) == 255);
        }
    }
}

static void soft_sprites_are_small_and_hide_the_edge_of_their_quad(NO_STATE) {
    for (size_t i = 0; i < sil_sprite_count() - SIL_COUNT_OF(hard_shapes); i++) {
        const sil_image *sprite = sil_find_sprite(sil_sprite_name(i));
        const int width = sprite->width;
        const int height = sprite->height;
        assert_in_range(width, 32, 384);
        assert_in_range(height, 12, 384);
        for (int at = 0; at < width * height; at++) {
            if (at % width % (width - 1) == 0 || at / width % (height - 1) == 0) {
                assert_in_range(sprite->pixels[at].a, 0, 1);
            }
        }
    }
}

TEST_MAIN(TEST(names_come_in_order_and_find_their_preset), TEST(unknown_names_find_nothing),
          TEST(presets_are_valid_and_use_built_in_sprites),
          TEST(bursts_disable_themselves_and_ambient_presets_are_prewarmed),
          TEST(particles_fade_instead_of_popping),
          TEST(the_soft_disc_is_first_and_follows_its_formula),
          TEST(the_hard_shapes_are_last_and_white_with_two_alphas),
          TEST(soft_sprites_are_small_and_hide_the_edge_of_their_quad))
