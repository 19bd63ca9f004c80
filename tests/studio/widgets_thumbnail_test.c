// The pictures in the effect browser and the sprite picker.
#include <string.h>

#include "studio/widgets/thumbnail.h"
#include "support/support.h"

enum { WIDTH = 140, HEIGHT = 104, AREA = WIDTH * HEIGHT };

static void every_effect_shows_and_moves_at_any_time(NO_STATE) {
    static sil_rgba8 frames[2][AREA];
    sil_thumbnails *thumbnails = sil_create_thumbnails();
    for (size_t index = 0; index < sil_thumbnail_count(); index++) {
        int moving = 0;
        for (int frame = 0; frame < 6; frame++) {
            assert_true(sil_draw_thumbnail(thumbnails, index, 86400 + 0.37 * frame, WIDTH, HEIGHT,
                                           frames[frame % 2], NULL));
            for (int i = 0; frame > 0 && i < AREA; i++) {
                const sil_rgba8 a = frames[0][i];
                const sil_rgba8 b = frames[1][i];
                assert_int_equal(a.a, 255);
                const int change = a.r + a.g + a.b - b.r - b.g - b.b;
                moving += change > 20 || change < -20;
            }
        }
        if (moving < AREA / 50) {
            fail_msg("%s: only %d pixels moved", sil_thumbnail_name(index), moving);
        }
    }
    assert_false(sil_draw_thumbnail(thumbnails, sil_thumbnail_count(), 0, 1, 1, frames[0], NULL));
    sil_destroy_thumbnails(thumbnails);
}

static void a_shrunk_sprite_keeps_its_shape_and_hides_clear_colour(NO_STATE) {
    const sil_rgba8 red = {200, 0, 0, 255};
    const sil_rgba8 clear_green = {0, 255, 0, 0};
    const sil_rgba8 texels[] = {red, red, red, clear_green, red, red, red, clear_green};
    sil_rgba8 pixels[4];
    sil_shrink_sprite(&(sil_image){4, 2, texels}, 2, pixels);
    const sil_rgba8 expected[] = {
        {200, 0, 0, 128}, {200, 0, 0, 64}, {200, 0, 0, 128}, {200, 0, 0, 64}};
    assert_memory_equal(pixels, expected, sizeof expected);
}

TEST_MAIN(TEST(every_effect_shows_and_moves_at_any_time),
          TEST(a_shrunk_sprite_keeps_its_shape_and_hides_clear_colour))
