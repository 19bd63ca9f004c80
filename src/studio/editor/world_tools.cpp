#include "studio/editor/world_tools.hpp"

#include <cmath>

#include "studio/editor/handles.hpp"
#include "studio/editor/world_commands.hpp"

namespace studio {
namespace {

constexpr float reach_pixels = 6;
constexpr float usual_pixels = 90; // From the middle of a thing that is only clicked into place.

struct ToolButton {
    sil_thing_type type;
    const char *label, *help, *hint;
};

constexpr ToolButton buttons[] = {
    {SIL_THING_RECT, "Rectangle", "A collider, such as a floor or a wall",
     "Drag from corner to corner  ·  Esc gives up"},
    {SIL_THING_DISC, "Disc", "A round collider", "Drag from the centre outwards  ·  Esc gives up"},
    {SIL_THING_LINE, "Line", "A thin collider, such as a slope or a platform",
     "Drag from end to end  ·  Esc gives up"},
    {SIL_THING_POLYGON, "Polygon", "A collider of any outline",
     "Click each corner  ·  The first again, or Enter, closes it  ·  Esc gives up"},
    {SIL_THING_UNIFORM, "Uniform", "A force that pushes one way",
     "Drag over the area where it acts  ·  Esc gives up"},
    {SIL_THING_RADIAL, "Radial", "A force that pushes away from a point, or pulls to it",
     "Drag from the centre to where it ends  ·  Esc gives up"},
    {SIL_THING_VORTEX, "Vortex", "A force that turns about a point",
     "Drag from the centre to where it ends  ·  Esc gives up"},
    {SIL_THING_WIND, "Wind", "Air that carries particles everywhere", ""},
    {SIL_THING_TARGET, "Target", "A named point that particles fly to, or where a beam ends",
     "Click where it goes  ·  Esc gives up"}};

// In a narrow window the buttons take several rows.
void continue_row(const char *label, float gap) {
    const float right = ImGui::GetWindowPos().x + ImGui::GetWindowWidth();
    if (ImGui::GetItemRectMax().x + gap + ImGui::CalcTextSize(label).x + 24 < right) {
        ImGui::SameLine(0, gap);
    }
}

void span_thing(sil_thing &thing, sil_vec2 from, sil_vec2 to, sil_view view) {
    const float least = 0.01F;
    if (thing.type == SIL_THING_LINE) {
        thing.from = from;
        thing.to = straightened(to, from, view);
    } else if (thing.type == SIL_THING_RECT || thing.type == SIL_THING_UNIFORM) {
        thing.from = {ImMin(from.x, to.x), ImMin(from.y, to.y)};
        thing.to = snapped({ImMax(ImMax(from.x, to.x), thing.from.x + least),
                            ImMax(ImMax(from.y, to.y), thing.from.y + least)});
    } else if (thing.type == SIL_THING_TARGET) {
        thing.position = to;
    } else {
        thing.radius = ImMax(snapped(std::hypot(to.x - from.x, to.y - from.y)), least);
    }
}

} // namespace

void WorldTools::put_down() {
    tool_.reset();
    corners_.clear();
    is_held_ = false;
}

void WorldTools::toggle() {
    put_down();
    session_.selected_thing = -1;
    session_.shows_world = !session_.shows_world;
}

const char *WorldTools::hint() const {
    for (const ToolButton &button : buttons) {
        if (tool_ == button.type) {
            return button.hint;
        }
    }
    const sil_thing *const thing = session_.thing();
    if (thing == nullptr || !sil_has_place(thing)) {
        return nullptr;
    }
    return thing->path_count > 0
               ? "Drag it to set a key at the playhead  ·  With Shift the whole path moves"
               : "Drag it to move it  ·  K gives it a path  ·  Del deletes it";
}

// It also reaches the things that have no place, and those that lie under others.
void WorldTools::draw_list() {
    EditorSession &s = session_;
    const std::string label =
        std::to_string(s.world.count) + (s.world.count == 1 ? " thing" : " things") + "###things";
    if (ImGui::Button(label.c_str())) {
        ImGui::OpenPopup("things");
    }
    explain("Select one from a list");
    ImGui::SetNextWindowSizeConstraints({220, 0}, {220, 400});
    if (!ImGui::BeginPopup("things")) {
        return;
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(s.world.count));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            const sil_thing &thing = s.world.things[i];
            const std::string text = thing.name[0] != '\0'
                                         ? std::string(thing.name) + " (" + noun_of(thing) + ")"
                                         : noun_of(thing);
            ImGui::PushID(i);
            ImGui::PushStyleColor(ImGuiCol_Text, color_of(thing.type));
            if (select_text(text.c_str(), i == s.selected_thing)) {
                put_down();
                s.select_thing(i);
            }
            ImGui::PopStyleColor();
            ImGui::PopID();
        }
    }
    ImGui::EndPopup();
}

void WorldTools::draw_buttons() {
    for (const ToolButton &button : buttons) {
        if (&button != buttons) {
            const bool starts_kind = sil_kind_of(button.type) != sil_kind_of((&button - 1)->type);
            continue_row(button.label, starts_kind ? 14 : 4);
        }
        const bool was_in_hand = tool_ == button.type;
        if (was_in_hand ? toggle_button(button.label, true, color_of(button.type))
                        : ImGui::Button(button.label)) {
            put_down();
            if (button.type == SIL_THING_WIND) {
                const int wind = find_thing(session_, SIL_THING_WIND);
                session_.select_thing(
                    wind >= 0 ? wind : add_thing(session_, sil_new_thing(SIL_THING_WIND, {}, 0)));
            } else if (!was_in_hand) {
                tool_ = button.type;
            }
        }
        explain(button.help);
    }
    if (session_.world.count > 0) {
        continue_row("100 things", 14);
        draw_list();
    }
}

bool WorldTools::take_key(const Input &input) {
    const bool has_thing = session_.thing() != nullptr;
    const SDL_Keycode key = input.ctrl ? 0 : input.key;
    if (key == SDLK_w) {
        toggle();
    } else if (key == SDLK_ESCAPE && is_in_use()) {
        put_down();
    } else if (key == SDLK_ESCAPE && has_thing) {
        session_.selected_thing = -1;
    } else if ((key == SDLK_RETURN || key == SDLK_KP_ENTER) && corners_.size() >= 3) {
        finish_polygon();
    } else if ((key == SDLK_DELETE || key == SDLK_BACKSPACE) && !corners_.empty()) {
        corners_.pop_back();
    } else if (key == SDLK_DELETE && has_thing) {
        delete_thing(session_);
    } else if (key == SDLK_k && has_thing) {
        add_path_key(session_);
    } else if (input.ctrl && input.key == SDLK_d && has_thing) {
        duplicate_thing(session_);
    } else {
        // A held Del must not go on from the thing to the emitters.
        return key == SDLK_DELETE && input.is_repeat && session_.shows_world;
    }
    return true;
}

// The thing is in the world while it is drawn, so the particles meet it at once.
void WorldTools::draw_shape(sil_view view, sil_vec2 point) {
    const bool is_dragged = ImGui::GetIO().MouseDragMaxDistanceSqr[0] > 16;
    const bool is_released = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (!has_added_ && (is_dragged || is_released)) {
        const float size = ImMax(snapped(usual_pixels / view.scale.x, 10), 0.1F);
        session_.select_thing(add_thing(session_, sil_new_thing(*tool_, pressed_at_, size)));
        has_added_ = true;
    }
    if (is_dragged && session_.thing() != nullptr) {
        span_thing(*session_.thing(), pressed_at_, point, view);
    }
    if (is_released) {
        put_down();
    }
}

void WorldTools::finish_polygon() {
    sil_thing polygon = sil_default_thing(SIL_THING_POLYGON);
    polygon.points = corners_.data();
    polygon.point_count = corners_.size();
    session_.select_thing(add_thing(session_, polygon));
    put_down();
}

void WorldTools::draw_polygon(sil_view view, sil_vec2 point) {
    const auto is_at = [&](sil_vec2 corner) {
        return length_of(to_screen(view, corner) - ImGui::GetMousePos()) <= reach_pixels + 2;
    };
    const bool is_on_end = !corners_.empty() && (is_at(corners_.front()) || is_at(corners_.back()));
    const bool closes = is_on_end && corners_.size() >= 3;
    const sil_vec2 next = corners_.empty() ? point : straightened(point, corners_.back(), view);
    ImDrawList *const list = ImGui::GetWindowDrawList();
    const ImU32 color = color_of(SIL_THING_POLYGON);
    for (const sil_vec2 corner : corners_) {
        list->AddCircleFilled(to_screen(view, corner), 4, color);
    }
    for (const sil_vec2 corner : corners_) {
        list->PathLineTo(to_screen(view, corner));
    }
    if (!corners_.empty() && ImGui::IsItemHovered()) {
        list->PathLineTo(to_screen(view, closes ? corners_.front() : next));
    }
    stroke_path(closes ? theme::bright : color, 1.5F);
    if (ImGui::IsItemActivated() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        if (!is_on_end) {
            corners_.push_back(next);
        }
        if (closes || corners_.size() == SIL_MAX_POLYGON_POINTS) {
            finish_polygon();
            // The rest of this click is still the tool's, and must not move the new thing.
            is_held_ = has_added_ = true;
        }
    }
}

void WorldTools::drag_thing(sil_vec2 point) {
    if (session_.thing() == nullptr || has_added_ ||
        ImGui::GetIO().MouseDragMaxDistanceSqr[0] < 9) {
        return;
    }
    const sil_vec2 whole = snapped({point.x - pressed_at_.x, point.y - pressed_at_.y});
    move_thing(session_, snapped({whole.x - moved_.x, whole.y - moved_.y}));
    moved_ = whole;
}

bool WorldTools::use_pointer(sil_view view, bool can_pick) {
    EditorSession &s = session_;
    const ImGuiIO &io = ImGui::GetIO();
    const sil_vec2 exact = to_world(view, io.MousePos);
    const sil_vec2 point = snapped(exact);
    const int under = s.shows_world && can_pick && !is_in_use() && ImGui::IsItemHovered()
                          ? sil_pick_thing(s.world.things, s.world.count, s.time, exact,
                                           reach_pixels / view.scale.x)
                          : -1;
    if (under >= 0) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    if (ImGui::IsItemActivated() && io.MouseClicked[0] && (is_in_use() || under >= 0)) {
        is_held_ = true;
        has_added_ = false;
        pressed_at_ = point;
        moved_ = {};
        s.selected_thing = is_in_use() ? s.selected_thing : under;
    }
    const bool is_taken = is_held_;
    if (tool_ == SIL_THING_POLYGON) {
        draw_polygon(view, point);
    } else if (is_held_ && ImGui::IsMousePosValid()) {
        is_in_use() ? draw_shape(view, point) : drag_thing(point);
    }
    is_held_ = is_held_ && io.MouseDown[0];
    return is_taken;
}

} // namespace studio
