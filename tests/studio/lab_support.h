// What the tests of the lab's experiments share.
#ifndef SIL_TESTS_STUDIO_LAB_SUPPORT_H
#define SIL_TESTS_STUDIO_LAB_SUPPORT_H

#include "studio/lab/brush.h"
#include "support/support.h"

static inline sil_experiment *open_lab(const char *name) {
    const sil_host host = sil_default_host();
    sil_experiment *const lab = sil_create_experiment(&host, NULL);
    sil_buffer content = {0};
    assert_true(sil_read_setup(name, &content, NULL));
    assert_true(sil_load_experiment(lab, sil_bytes_of(content), NULL));
    sil_free_buffer(&content);
    return lab;
}

static inline void run(sil_experiment *lab, int ticks) {
    for (int i = 0; i < ticks; i++) {
        sil_step_experiment(lab);
    }
}

static inline const sil_field *field_of(const sil_experiment *lab) {
    return sil_scene_get_field(lab->run);
}

static inline void stroke(sil_experiment *lab, sil_brush brush, sil_spot from, sil_spot to) {
    assert_true(sil_press_brush(lab, brush, from, NULL));
    assert_true(sil_drag_brush(lab, brush, from, to, NULL));
}

#endif
