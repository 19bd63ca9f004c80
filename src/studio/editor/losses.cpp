#include "studio/editor/losses.hpp"

#include "import/import.h"
#include "studio/theme.hpp"

namespace studio {

void Losses::read(const char *path) {
    lines_.clear();
    const sil_import_options options = sil_default_import_options();
    sil_import *const imported =
        sil_is_foreign_file(path) ? sil_import_file(path, &options, nullptr) : nullptr;
    for (int i = 0; imported != nullptr && i < imported->loss_count; i++) {
        lines_.emplace_back(imported->losses[i]);
    }
    sil_free_import(imported);
}

void Losses::draw(const ImRect &view_area) {
    if (lines_.empty()) {
        return;
    }
    ImGui::SetNextWindowPos(ImFloor({view_area.GetCenter().x, view_area.Min.y + 48}),
                            ImGuiCond_Always, {0.5F, 0});
    ImGui::Begin("losses", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos(view_area.GetWidth() - 80);
    ImGui::TextColored(ImColor(theme::warm), "Imported, with these differences");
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
