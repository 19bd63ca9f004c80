#include "studio/editor/inspector.hpp"

#include <cstring>
#include <utility>

namespace studio {
namespace {

// What changes an effect most comes first, and open. The rest follows in the table's order.
const char *const leading_groups[] = {"Sprite", "Colour and size", "Emission", "Motion"};

bool leads(const char *group) {
    for (const char *const leading : leading_groups) {
        if (std::strcmp(group, leading) == 0) {
            return true;
        }
    }
    return false;
}

bool contains(const char *text, const char *part) {
    return ImStristr(text, nullptr, part, nullptr) != nullptr;
}

// A dot on the right tells a group that is in use from one at its defaults.
bool draw_header(const char *group, bool starts_open, ImU32 mark) {
    ImGui::PushStyleColor(ImGuiCol_Header, theme::raised);
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, theme::control);
    ImGui::PushStyleColor(ImGuiCol_Text, 0);
    const bool is_open =
        ImGui::CollapsingHeader(group, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PopStyleColor(3);
    ImDrawList *const list = ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetItemRectMin();
    const ImVec2 arrow = corner + ImVec2(13, ImGui::GetFrameHeight() / 2);
    list->PathLineTo(arrow + (is_open ? ImVec2(-4, -2) : ImVec2(-2, -4)));
    list->PathLineTo(arrow + (is_open ? ImVec2(0, 2) : ImVec2(2, 0)));
    list->PathLineTo(arrow + (is_open ? ImVec2(4, -2) : ImVec2(-2, 4)));
    stroke_path(theme::quiet, 1.5F);
    list->AddText(theme::bold(), ImGui::GetFontSize(), corner + ImVec2(26, 4), theme::bright,
                  group);
    list->AddCircleFilled({ImGui::GetItemRectMax().x - 14, arrow.y}, 3, mark);
    return is_open;
}

} // namespace

void Inspector::show_fault() {
    session_.selected = ImMax(session_.problem.emitter, 0);
    wanted_ = session_.field_at_fault();
    search_[0] = '\0';
}

bool Inspector::is_listed(const sil_desc_field &field) const {
    return field.offset != offsetof(sil_desc, name) &&
           (search_[0] == '\0' || contains(field.name, search_) || contains(field.group, search_) ||
            contains(label_of(field).c_str(), search_));
}

// False if the search leaves nothing of it.
bool Inspector::draw_group(const char *group, bool starts_open) {
    const sil_desc defaults = sil_default_desc();
    ImVector<const sil_desc_field *> fields;
    ImU32 mark = 0;
    for (size_t i = 0; const sil_desc_field *field = sil_desc_field_at(i); i++) {
        if (std::strcmp(field->group, group) == 0 && is_listed(*field)) {
            fields.push_back(field);
            mark =
                sil_desc_field_differs(field, &defaults, &session_.desc()) ? theme::accent : mark;
        }
    }
    if (fields.empty()) {
        return false;
    }
    if (session_.is_at_fault(session_.selected) && fields.contains(session_.field_at_fault())) {
        mark = theme::danger;
    }
    const bool is_searching = search_[0] != '\0';
    ImGui::PushID(is_searching);
    if (is_searching || fields.contains(wanted_)) {
        ImGui::SetNextItemOpen(true);
    }
    if (draw_header(group, starts_open, mark)) {
        // Each emitter has its own selected keys.
        ImGui::PushID(session_.selected);
        for (const sil_desc_field *field : fields) {
            fields_.draw(*field);
            if (field == wanted_) {
                ImGui::SetScrollHereY();
            }
        }
        ImGui::PopID();
        ImGui::Dummy({0, 2});
    }
    ImGui::PopID();
    return true;
}

void Inspector::draw_groups() {
    bool has_any = false;
    for (const char *const group : leading_groups) {
        has_any |= draw_group(group, true);
    }
    const char *last = "";
    for (size_t i = 0; const sil_desc_field *field = sil_desc_field_at(i); i++) {
        if (std::strcmp(field->group, last) != 0 && !leads(field->group)) {
            has_any |= draw_group(field->group, false);
        }
        last = field->group;
    }
    if (!has_any) {
        ImGui::TextDisabled("No field is called that.");
    }
    wanted_ = nullptr;
}

void Inspector::draw(const ImRect &place) {
    begin_panel("inspector", place);
    if (std::exchange(wants_name_, false)) {
        focus_next_item();
    }
    fields_.draw(*sil_find_desc_field("name"));
    if (std::exchange(wants_search_, false)) {
        focus_next_item();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::PushStyleColor(ImGuiCol_FrameBg, theme::well);
    ImGui::InputTextWithHint("##search", "Find a field (Ctrl+F)", search_, sizeof search_,
                             ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleColor();
    ImGui::SetCursorPosX(0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {12, 4});
    begin_padded_child("groups", {place.GetWidth(), place.GetHeight() - ImGui::GetCursorPosY()},
                       ImGuiWindowFlags_AlwaysVerticalScrollbar);
    ImGui::PopStyleVar();
    draw_groups();
    ImGui::EndChild();
    ImGui::End();
    fields_.draw_dialogues();
}

} // namespace studio
