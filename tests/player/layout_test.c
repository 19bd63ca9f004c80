#include "support/support.h"
#include "window/input.h"

static sil_window_size dense(int width, int height, double density) {
    return (sil_window_size){width, height, (int)(width * density), (int)(height * density)};
}

static void window_units_become_pixels(NO_STATE) {
    sil_vec2 pixel = sil_units_to_pixels(dense(800, 600, 1.5), 100, -20);
    assert_near(pixel.x, 150, 0);
    assert_near(pixel.y, -30, 0);
    pixel = sil_units_to_pixels(dense(800, 600, 2), 900, 600);
    assert_near(pixel.x, 1800, 0);
    assert_near(pixel.y, 1200, 0);
}

static void text_keeps_its_size_on_a_dense_display(NO_STATE) {
    for (int width = 320; width <= 2560; width *= 2) {
        const sil_layout plain = sil_layout_for(dense(width, width * 9 / 16, 1));
        const sil_layout doubled = sil_layout_for(dense(width, width * 9 / 16, 2));
        assert_near(doubled.scale, 2 * plain.scale, 1e-6);
        assert_near(doubled.width, plain.width, 1e-3);
    }
}

static sil_vec2 press_at(sil_player *player, int x, int y) {
    sil_input input = {0};
    const SDL_Event press = {
        .button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = x, .y = y}};
    sil_handle_event(&input, player, &press);
    return sil_simulation_get_state(player->simulation).position;
}

// 1000 by 650 units show the habitat at 50 to a world unit.
static void the_emitter_goes_under_the_pointer_at_any_density(NO_STATE) {
    const sil_host host = sil_default_host();
    sil_player player;
    assert_true(sil_open_player(&player, &host, NULL, NULL));
    for (int halves = 2; halves <= 4; halves++) {
        player.size = dense(1000, 650, halves / 2.0);
        const sil_vec2 position = press_at(&player, 750, 125);
        assert_near(position.x, 5, 1e-5);
        assert_near(position.y, 4, 1e-5);
    }
    sil_close_player(&player);
}

static void compared_panels_are_alike_and_apart(NO_STATE) {
    const sil_host host = sil_default_host();
    sil_player player;
    assert_true(sil_open_player(&player, &host, NULL, NULL));
    sil_player_command(&player,
                       (sil_simulation_command){.type = SIL_SIMULATION_SET_COMPARE, .on = true});
    test_random random = {2};
    for (int round = 0; round < 200; round++) {
        const int longest = round < 50 ? 4 : 4000;
        player.size = dense(random_int(&random, 1, longest), random_int(&random, 1, longest), 1);
        const sil_picture picture = sil_player_picture(&player);
        const sil_panel *left = &picture.panels[0];
        const sil_panel *right = &picture.panels[1];
        assert_true(left->view.scale.x > 0);
        assert_near(left->view.scale.y, -left->view.scale.x, 0);
        assert_near(right->view.scale.x, left->view.scale.x, 1e-4);
        assert_true(left->clip.min.x >= 0 && left->clip.max.x <= right->clip.min.x + 1);
        assert_true(right->clip.max.x <= picture.width && right->clip.max.y <= picture.height);
    }
    sil_close_player(&player);
}

TEST_MAIN(TEST(window_units_become_pixels), TEST(text_keeps_its_size_on_a_dense_display),
          TEST(the_emitter_goes_under_the_pointer_at_any_density),
          TEST(compared_panels_are_alike_and_apart))
