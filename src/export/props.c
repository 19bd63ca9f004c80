#include "export/props.h"

#include "particles/desc/desc.h"

void sil_hide_props(sil_system *system) {
    sil_style style = sil_get_style(system);
    style.hides_props = true;
    sil_set_style(system, &style);
}

void sil_hide_scene_props(sil_scene *scene) {
    for (size_t i = 0; i < sil_scene_get_system_count(scene); i++) {
        sil_style style = sil_get_style(sil_scene_get_system(scene, i));
        style.hides_props = true;
        sil_scene_set_style(scene, i, &style);
    }
}

double sil_duration_without_props(const sil_effect *effect) {
    uint32_t props = 0;
    for (int i = 0; i < effect->count; i++) {
        props |= effect->emitters[i].prop ? 1U << i : 0;
    }
    sil_effect left;
    sil_copy_visible_emitters(effect, props, &left);
    return left.count > 0 ? sil_get_effect_duration(&left) : 0;
}
