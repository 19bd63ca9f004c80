#include "studio/editor/inspector.hpp"

#include <cstring>
#include <utility>

#include "sillage/presets.h"
#include "studio/editor/world_commands.hpp"

extern "C" {
#include "studio/editor/field_search.h"
}

namespace studio {
namespace {

// What changes an effect most comes first, and open, after the world's. The rest follows in the
// table's order.
const char *const leading_groups[] = {"Sprite", "Colour and size", "Emission", "Motion"};

const char *const world_groups[] = {"Collide", "Forces and wind", "Home"};

bool is_among(std::span<const char *const> groups, const char *group) {
    for (const char *const each : groups) {
        if (std::strcmp(group, each) == 0) {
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
    if (session_.thing_at_fault >= 0) {
        return session_.select_thing(session_.thing_at_fault);
    }
    session_.select_emitter(ImMax(session_.problem.emitter, 0));
    wanted_ = session_.field_at_fault();
    clear_search();
}

// The keys for a world stay out of the way until there is one, or until one of them is used.
bool Inspector::is_listed(const sil_desc_field &field) const {
    if (field.offset == offsetof(sil_desc, name)) {
        return false;
    }
    if (search_[0] != '\0') {
        return sil_matches_search(&field, label_of(field).c_str(), search_);
    }
    const sil_desc &desc = session_.desc();
    const sil_desc defaults = sil_default_desc();
    if (sil_desc_field_differs(&field, &defaults, &desc)) {
        return true;
    }
    const bool has_image = desc.shape.type == SIL_SHAPE_IMAGE;
    if (field.offset >= offsetof(sil_desc, shape.image) &&
        field.offset < offsetof(sil_desc, shape) + sizeof desc.shape) {
        return has_image;
    }
    switch (field.offset) {
    case offsetof(sil_desc, shape.radius):
    case offsetof(sil_desc, shape.arc_degrees):
    case offsetof(sil_desc, shape.points):
    case offsetof(sil_desc, shape.evenly_spaced):
    case offsetof(sil_desc, shape.places):
        return !has_image;
    case offsetof(sil_desc, shape.target):
        return desc.shape.type == SIL_SHAPE_BEAM;
    case offsetof(sil_desc, sprite_frame):
        return contains(desc.sprite, ".json");
    case offsetof(sil_desc, sprite_rect):
        return desc.sprite_frame[0] == '\0' && sil_find_sprite(desc.sprite) == nullptr;
    case offsetof(sil_desc, deposit_species):
        return desc.deposit > 0;
    case offsetof(sil_desc, max_hits):
        return sil_fires_on_hit(&desc);
    case offsetof(sil_desc, home.keys):
        return desc.home.target[0] != '\0';
    default:
        return session_.shows_world || sil_meets_world(&desc) ||
               (field.offset != offsetof(sil_desc, on_hit) && !is_among(world_groups, field.group));
    }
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
    if (sil_needs_scene(&session_.world) && search_[0] == '\0' &&
        draw_header("Place in the world", false, 0)) {
        edit_placement(session_);
    }
    for (const char *const group : world_groups) {
        has_any |= draw_group(group, false);
    }
    // An image is what such an emitter is about.
    const bool leads_with_shape = session_.desc().shape.type == SIL_SHAPE_IMAGE;
    if (leads_with_shape) {
        if (!led_with_shape_) {
            ImGui::SetScrollY(0);
        }
        ImGui::PushID("leading");
        has_any |= draw_group("Shape", true);
        ImGui::PopID();
    }
    led_with_shape_ = leads_with_shape;
    for (const char *const group : leading_groups) {
        has_any |= draw_group(group, true);
    }
    const char *last = "";
    for (size_t i = 0; const sil_desc_field *field = sil_desc_field_at(i); i++) {
        if (std::strcmp(field->group, last) != 0 && !is_among(leading_groups, field->group) &&
            !is_among(world_groups, field->group) &&
            !(leads_with_shape && std::strcmp(field->group, "Shape") == 0)) {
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
    if (wants_search_) {
        session_.selected_thing = -1;
    }
    if (session_.thing() != nullptr) {
        things_.draw(place, std::exchange(wants_name_, false));
        ImGui::End();
        return fields_.draw_dialogues();
    }
    things_.finish_name();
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
