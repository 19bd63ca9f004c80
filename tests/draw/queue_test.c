#include <string.h>

#include "support/particles.h"

enum { MOST_SYSTEMS = 600 };

// A quad's red is its layer, and its x is its system.
typedef struct record {
    char sprites[1024]; // The first letter of each batch's.
    int batches, quads;
    int last_layer[MOST_SYSTEMS];
} record;

static record drawn;

static void note_batch(const sil_quad_batch *batch, void *user) {
    (void)user;
    drawn.sprites[drawn.batches++ % 1023] = batch->sprite[0];
    drawn.quads += batch->count;
    for (size_t i = 0; i < (size_t)batch->count; i++) {
        const float x = (batch->positions[4 * i].x + batch->positions[4 * i + 2].x) / 2;
        int *const last = &drawn.last_layer[(int)(x + 0.5F)];
        assert_true(batch->colors[4 * i].r >= *last);
        *last = batch->colors[4 * i].r;
    }
}

// Each of `layers` has a letter for each emitter's sprite, and the systems take them in turn.
static const char *draw(const char *const *layers, int kinds, int count, int burst) {
    static sil_system *systems[MOST_SYSTEMS];
    static sil_effect effect;
    memset(&drawn, 0, sizeof drawn);
    const sil_system_def def = sil_default_system_def();
    sil_batcher *const batcher = sil_create_batcher(&def.host, note_batch, NULL);
    int quads = 0;
    for (int i = 0; i < count; i++) {
        effect.count = 0;
        for (const char *letter = layers[i % kinds]; *letter != '\0'; letter++) {
            sil_desc *const desc = sil_add_emitter(&effect, "", NULL);
            const sil_color color = {(float)effect.count / 255, 0, 0, 1};
            desc->emission = sil_burst(burst);
            desc->color_over_lifetime = sil_over_lifetime_v4(color, color);
            sil_set_sprite(desc, (const char[]){*letter, '\0'}, NULL);
            quads += burst;
        }
        systems[i] = sil_create_system(&def);
        assert_true(sil_play_effect(systems[i], &effect, 0, (sil_vec2){(float)i, 0}));
        sil_batcher_queue(batcher, systems[i], 1, sil_default_view());
    }
    sil_batcher_flush(batcher);
    assert_int_equal(drawn.quads, quads);
    for (int i = 0; i < count; i++) {
        sil_destroy_system(systems[i]);
    }
    sil_destroy_batcher(batcher);
    return drawn.sprites;
}

static void systems_of_two_layers_take_two_draws_until_a_batch_is_full(NO_STATE) {
    assert_string_equal(draw((const char *[]){"ab"}, 1, 500, 32), "ab");
    assert_string_equal(draw((const char *[]){"ab"}, 1, 500, 33), "aabb");
}

static void each_system_keeps_the_order_of_its_layers(NO_STATE) {
    assert_string_equal(draw((const char *[]){"b", "ab", "abc"}, 3, 30, 1), "abc");
    assert_string_equal(draw((const char *[]){"aba", "aa"}, 2, 30, 1), "aba");
    assert_int_equal(strlen(draw((const char *[]){"ab", "ba"}, 2, 30, 1)), 3);
}

static void a_full_queue_loses_nothing(NO_STATE) {
    assert_string_equal(draw((const char *[]){"aaaaaaaabbbbbbbb"}, 1, 600, 1), "abab");
}

TEST_MAIN(TEST(systems_of_two_layers_take_two_draws_until_a_batch_is_full),
          TEST(each_system_keeps_the_order_of_its_layers), TEST(a_full_queue_loses_nothing))
