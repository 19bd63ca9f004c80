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
    bool is_needed[SIL_MAX_EMITTERS] = {false};
    for (int i = 0; i < effect->count; i++) {
        for (int at = effect->emitters[i].prop ? -1 : i; at >= 0 && !is_needed[at];) {
            const sil_desc *const desc = &effect->emitters[at];
            is_needed[at] = true;
            at = sil_is_child(desc)
                     ? sil_find_emitter(effect->emitters, effect->count, sil_parent_name(desc))
                     : -1;
        }
    }
    sil_effect left = {.count = 0};
    for (int i = 0; i < effect->count; i++) {
        if (is_needed[i]) {
            left.emitters[left.count++] = effect->emitters[i];
        }
    }
    return left.count > 0 ? sil_get_effect_duration(&left) : 0;
}
