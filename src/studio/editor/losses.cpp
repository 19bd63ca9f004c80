#include "studio/editor/losses.hpp"

#include "import/import.h"
#include "studio/theme.hpp"

extern "C" {
#include "studio/saved_scene.h"
}

namespace studio {

void Losses::read(const char *path) {
    lines_.clear();
    title_ = "Imported, with these differences";
    const sil_import_options options = sil_default_import_options();
    sil_import *const imported =
        sil_is_foreign_file(path) ? sil_import_file(path, &options, nullptr) : nullptr;
    for (int i = 0; imported != nullptr && i < imported->loss_count; i++) {
        lines_.emplace_back(imported->losses[i]);
    }
    sil_free_import(imported);
}

void Losses::read_scene(const sil_draft_world &world) {
    sil_reader reader = {static_cast<const uint8_t *>(world.opened.data), world.opened.size, false};
    sil_scene_file scene = {};
    if (reader.size > 0 && sil_take_saved_scene(&reader, &scene, nullptr)) {
        const sil_scene_def &def = scene.def;
        const sil_field_def &field = def.field;
        title_ = "About this scene";
        if (def.system_count == 0) {
            lines_.emplace_back("It has no effect. Saving adds the one that plays here.");
        }
        if (def.system_count > 1) {
            lines_.push_back(
                "It has " + std::to_string(def.system_count) +
                " systems. Only the first is edited and exported. Saving keeps them all.");
        }
        if (field.wall_count > 0 || field.solid != nullptr || field.climate.wind_x != 0 ||
            field.climate.wind_z != 0 || field.flow.type != SIL_FLOW_NONE ||
            field.flow.key_count > 0) {
            lines_.emplace_back("Its field's walls and wind act here, and the lab edits them.");
        }
        if (field.initial != nullptr || field.species_count > 0 ||
            def.source_count + def.probe_count + def.deposit_count + def.agents.count > 0) {
            lines_.emplace_back("Its chemical is not shown. Saving keeps all of the field.");
        }
    }
    sil_free_scene_file(&scene);
}

void Losses::draw(const ImRect &view_area) {
    if (lines_.empty()) {
        return;
    }
    ImGui::SetNextWindowPos(ImFloor({view_area.GetCenter().x, view_area.Min.y + 76}),
                            ImGuiCond_Always, {0.5F, 0});
    ImGui::Begin("losses", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos(view_area.GetWidth() - 80);
    ImGui::TextColored(ImColor(theme::warm), "%s", title_);
    for (const std::string &line : lines_) {
        ImGui::TextUnformatted(line.c_str());
    }
    ImGui::PopTextWrapPos();
    if (ImGui::Button("Close")) {
        lines_.clear();
    }
    ImGui::End();
}

} // namespace studio
