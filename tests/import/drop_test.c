// A foreign file that is dropped on the window.
#include "player/player.h"
#include "support/support.h"

static void a_dropped_file_plays_still_and_in_its_own_view(void **state) {
    (void)state;
    const sil_host host = sil_default_host();
    sil_player player;
    sil_error error;
    assert_true(sil_open_player(&player, &host, NULL, &error));
    sil_player_open_file(&player, SOURCE_DIR "/tests/import/samples/fountain.pex");
    const sil_simulation_state simulation = sil_simulation_get_state(player.simulation);
    assert_string_equal(simulation.steered_effect->name, "fountain");
    assert_true(simulation.steered_effect->effect.emitters[0].gravity.y == -2);
    assert_false(simulation.on_figure_eight);
    // The parabola peaks at 2.25.
    assert_true(player.source.is_framed);
    assert_true(player.source.view.max.y > 2.25F && player.source.view.max.y < 3);
    sil_close_player(&player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_file_plays_still_and_in_its_own_view)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
