// The core alone: play a fountain, jump a year ahead, and plot its particles as text.
#include <sillage/sillage.h>
#include <stdio.h>
#include <string.h>

enum { COLUMNS = 60, ROWS = 20 };

int main(void) {
    const sil_system_def def = sil_default_system_def();
    const sil_desc fountain = sil_preset_fountain();
    sil_system *system = sil_create_system(&def);
    if (system == NULL || !sil_play(system, &fountain, 0.0, (sil_vec2){0, 0})) {
        return 1;
    }
    sil_seek(system, 365 * 24 * 3600.0, NULL);

    char plot[ROWS][COLUMNS];
    memset(plot, ' ', sizeof plot);
    for (int index = 0; index < sil_get_block_count(system); index++) {
        sil_block block;
        sil_sample(system, index, &block);
        for (int i = 0; i < block.count; i++) {
            const int column = (int)((block.samples.x[i] + 10) * 3);
            const int row = (int)((6.5f - block.samples.y[i]) * 1.5f);
            if (column >= 0 && column < COLUMNS && row >= 0 && row < ROWS) {
                plot[row][column] = block.samples.vy[i] > 0 ? '^' : '.';
            }
        }
    }
    for (int row = 0; row < ROWS; row++) {
        printf("%.*s\n", COLUMNS, plot[row]);
    }
    printf("%u particles after a year\n", (unsigned)sil_get_living_count(system));
    sil_destroy_system(system);
    return 0;
}
