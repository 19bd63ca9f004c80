#include "particles/sample/reshape.h"

static void reshape(sil_vec2 origin, sil_vec2 factors, float *x, float *y) {
    *x = origin.x + sil_significant(*x - origin.x) * factors.x;
    *y = origin.y + sil_significant(*y - origin.y) * factors.y;
}

static int find_record(const sil_origins *of, uint32_t offset, int guess) {
    if (of->offsets == NULL) {
        return (int)(offset / of->births_per_root);
    }
    while (of->offsets[guess] != offset) {
        guess += of->offsets[guess] < offset ? 1 : -1;
    }
    return guess;
}

void sil_reshape_block(const sil_system *system, const sil_desc *desc, const sil_origins *of,
                       sil_block *block, sil_drawing_extras *extras) {
    const sil_vec2 factors = sil_style_factors(&system->style);
    const int points = desc->ribbon.seconds > 0 ? (int)desc->ribbon.segments + 1 : 0;
    sil_samples *const samples = &block->samples;
    int record = 0;
    for (int i = 0; i < block->count; i++) {
        sil_vec2 origin = of->emitter;
        if (of->x != NULL) {
            record = find_record(of, block->birth_offset[i], record);
            origin = (sil_vec2){of->x[record], of->y[record]};
        }
        reshape(origin, factors, &samples->x[i], &samples->y[i]);
        for (int point = i * points; point < (i + 1) * points; point++) {
            reshape(origin, factors, &extras->ribbons.x[point], &extras->ribbons.y[point]);
        }
    }
    if (desc->trail && extras->trail.points > block->count) {
        reshape(of->emitter, factors, &samples->x[block->count], &samples->y[block->count]);
    }
}
