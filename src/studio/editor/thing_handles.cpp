// The world's things in the viewport: their outlines, and the selected one's handles. The picture
// beneath has the colliders' fills.
#include <cmath>

#include "studio/editor/handles.hpp"
#include "studio/editor/world_commands.hpp"

namespace studio {
namespace {

constexpr size_t most_outlines = 2000;  // Beyond these, colliders have only their fills.
constexpr size_t most_key_handles = 64; // Likewise a path has only its line.

// The view in which a thing's own coordinates show it where its path has it now.
sil_view view_of(const sil_thing &thing, double seconds, sil_view view) {
    view.origin = sil_world_to_view(view, sil_thing_offset(&thing, seconds));
    return view;
}

ImRect box_on_screen(const sil_thing &thing, sil_view view) {
    const sil_bounds box = sil_thing_bounds(&thing);
    return {to_screen(view, {box.min.x, box.max.y}), to_screen(view, {box.max.x, box.min.y})};
}

struct Stroke {
    ImU32 color;
    float width;

    void line(ImVec2 from, ImVec2 to) const {
        ImGui::GetWindowDrawList()->PathLineTo(from);
        ImGui::GetWindowDrawList()->PathLineTo(to);
        stroke_path(color, width);
    }
    void circle(ImVec2 centre, float radius) const {
        ImGui::GetWindowDrawList()->AddCircle(centre, radius, color, 64, width);
    }
    // Its head is at `to`.
    void arrow(ImVec2 from, ImVec2 to) const {
        const ImVec2 back = (from - to) * (6 / ImMax(length_of(from - to), 1e-3F));
        const ImVec2 side = ImVec2(-back.y, back.x) * 0.6F;
        line(from, to);
        line(to + back + side, to);
        line(to + back - side, to);
    }
};

// By the square root, as on the dials.
ImVec2 arrow_of(sil_vec2 acceleration) {
    const ImVec2 way = {acceleration.x, -acceleration.y};
    return length_of(way) > 0
               ? way * (ImMin(10 * std::sqrt(length_of(way)), 160.0F) / length_of(way))
               : ImVec2();
}

void draw_round_force(const sil_thing &thing, ImVec2 centre, float radius, Stroke stroke) {
    Stroke{theme::faded(stroke.color, (stroke.color >> IM_COL32_A_SHIFT) * 2 / 3), stroke.width}
        .circle(centre, radius);
    ImGui::GetWindowDrawList()->AddCircleFilled(centre, 3, stroke.color);
    const float sign = thing.strength < 0 ? -1.0F : 1.0F;
    for (int i = 0; i < 4; i++) {
        const float angle = (static_cast<float>(i) + 0.5F) * IM_PI / 2;
        const ImVec2 out = {std::cos(angle), -std::sin(angle)};
        const ImVec2 way = thing.type == SIL_THING_RADIAL ? out : ImVec2(out.y, -out.x);
        const ImVec2 middle = centre + out * 19;
        stroke.arrow(middle - way * (8 * sign), middle + way * (8 * sign));
    }
}

void draw_outline(const sil_thing &thing, sil_view view, Stroke stroke) {
    ImDrawList *const list = ImGui::GetWindowDrawList();
    const ImRect box = box_on_screen(thing, view);
    const ImVec2 centre = box.GetCenter();
    const float radius = thing.radius * view.scale.x;
    switch (thing.type) {
    case SIL_THING_UNIFORM:
        stroke.arrow(centre, centre + arrow_of(thing.acceleration));
        list->AddCircleFilled(centre, 3, stroke.color);
        [[fallthrough]];
    case SIL_THING_RECT:
    case SIL_THING_TILES:
        return stroke_rect(box.Min, box.Max, stroke.color, 0, stroke.width);
    case SIL_THING_DISC:
        return stroke.circle(centre, radius);
    case SIL_THING_LINE:
        return stroke.line(to_screen(view, thing.from), to_screen(view, thing.to));
    case SIL_THING_POLYGON:
        for (const sil_vec2 point : std::span(thing.points, thing.point_count)) {
            list->PathLineTo(to_screen(view, point));
        }
        return stroke_path(stroke.color, stroke.width, ImDrawFlags_Closed);
    case SIL_THING_RADIAL:
    case SIL_THING_VORTEX:
        return draw_round_force(thing, centre, radius, stroke);
    case SIL_THING_TARGET:
        stroke.circle(centre, 7);
        stroke.line(centre - ImVec2(11, 0), centre + ImVec2(11, 0));
        stroke.line(centre - ImVec2(0, 11), centre + ImVec2(0, 11));
        return;
    case SIL_THING_WIND:
        return;
    }
}

void draw_name(const char *name, ImVec2 centre, ImU32 color) {
    ImDrawList *const list = ImGui::GetWindowDrawList();
    const ImVec2 corner = ImFloor(centre + ImVec2(12, -26));
    const ImVec2 size = theme::small()->CalcTextSizeA(14, FLT_MAX, 0, name);
    list->AddRectFilled(corner, corner + size + ImVec2(10, 4), theme::faded(theme::panel, 200), 4);
    list->AddText(theme::small(), 14, corner + ImVec2(5, 2), color, name);
}

// They stop particles too, and the picture has them only with the chemical.
void draw_field_walls(const sil_field *field, sil_view view, const ImRect &place) {
    const uint8_t *const solid = sil_field_get_solid(field);
    const sil_field_def def = sil_field_get_def(field);
    const ImVec2 corner = to_screen(view, sil_field_get_bounds(field).min);
    const float side = static_cast<float>(def.spacing) * view.scale.x;
    // Rows that are thinner than a pixel are drawn as one.
    const int32_t step = static_cast<int32_t>(ImClamp(1 / side, 1.0F, 4096.0F));
    for (int32_t z = 0; solid != nullptr && z < def.height; z += step) {
        const uint8_t *const row = solid + static_cast<ptrdiff_t>(z) * def.width;
        for (int32_t x = 0; x < def.width; x += step) {
            const int32_t first = x;
            while (x < def.width && row[x] != 0) {
                x += step;
            }
            ImRect run = {
                corner + ImVec2(static_cast<float>(first), -static_cast<float>(z + step)) * side,
                corner + ImVec2(static_cast<float>(x), -static_cast<float>(z)) * side};
            if (x > first && run.Overlaps(place)) {
                run.ClipWithFull(place);
                ImGui::GetWindowDrawList()->AddRectFilled(run.Min, run.Max,
                                                          theme::faded(theme::quiet, 60));
            }
        }
    }
}

// A typed number may put a thing so far away that its pixels would not fit a float.
bool is_drawable(const ImRect &box, const ImRect &place) {
    ImRect near_place = place;
    near_place.Expand(200);
    return length_of(box.Min) + length_of(box.Max) < 1e9F && box.Overlaps(near_place);
}

ImVec2 key_on_screen(sil_vec2 centre, const sil_path_key &key, sil_view view) {
    return to_screen(view, {centre.x + key.offset.x, centre.y + key.offset.y});
}

void draw_thing(const sil_thing &thing, sil_view view, ImU32 color, bool is_marked,
                bool is_present) {
    const bool is_collider = sil_is_collider(thing.type);
    const ImU32 alpha = is_marked ? 255 : is_collider ? 110 : 190;
    const Stroke stroke = {theme::faded(color, is_present ? alpha : alpha * 2 / 5),
                           is_marked ? 2.0F : 1};
    // Forces and targets lie among the particles, which may be bright.
    if (!is_collider) {
        draw_outline(thing, view, {theme::faded(theme::well, 130), stroke.width + 2.5F});
    }
    draw_outline(thing, view, stroke);
    if (thing.type == SIL_THING_TARGET) {
        draw_name(thing.name, to_screen(view, thing.position), stroke.color);
    }
}

void draw_path(const sil_thing &thing, sil_view view) {
    const sil_vec2 centre = sil_thing_centre(&thing);
    for (const sil_path_key &key : std::span(thing.path, ImMin<size_t>(thing.path_count, 4096))) {
        const ImVec2 at = key_on_screen(centre, key, view);
        if (length_of(at) < 1e9F) {
            ImGui::GetWindowDrawList()->PathLineToMergeDuplicate(at);
        }
    }
    stroke_path(theme::faded(theme::warm, 150), 1);
}

bool drag_point(const char *help, sil_vec2 &point, sil_view view, ImU32 color, int id = 0) {
    ImVec2 at = to_screen(view, point);
    ImGui::PushID(id);
    const bool is_dragged = handle(help, at, color, 4);
    ImGui::PopID();
    if (is_dragged) {
        point = snapped(to_world(view, at));
    }
    return is_dragged;
}

void corner_handles(sil_thing &thing, sil_view view, ImU32 color) {
    for (int i = 0; i < 4; i++) {
        float &x = (i & 1) != 0 ? thing.to.x : thing.from.x;
        float &y = (i & 2) != 0 ? thing.to.y : thing.from.y;
        sil_vec2 corner = {x, y};
        if (drag_point("A corner", corner, view, color, i)) {
            // It passes over the opposite corner, and never leaves the rectangle without an area.
            x = corner.x != ((i & 1) != 0 ? thing.from.x : thing.to.x) ? corner.x : x;
            y = corner.y != ((i & 2) != 0 ? thing.from.y : thing.to.y) ? corner.y : y;
        }
    }
}

void acceleration_handle(sil_thing &thing, sil_view view, ImU32 color) {
    const ImVec2 centre = to_screen(view, sil_thing_centre(&thing));
    ImVec2 tip = centre + arrow_of(thing.acceleration);
    if (handle("The acceleration", tip, color, 3)) {
        const ImVec2 way = (tip - centre) / 10;
        thing.acceleration = {snapped(way.x * length_of(way), 10),
                              snapped(-way.y * length_of(way), 10)};
    }
}

void radius_handle(sil_thing &thing, sil_view view, ImU32 color) {
    const ImVec2 centre = to_screen(view, thing.position);
    ImVec2 rim = centre + ImVec2(thing.radius * view.scale.x, 0);
    if (handle("The radius", rim, color, 4)) {
        thing.radius = ImMax(snapped(length_of(rim - centre) / view.scale.x), 0.01F);
    }
}

void polygon_handles(EditorSession &session, sil_view view, ImU32 color) {
    const size_t index = session.thing_index();
    sil_thing &thing = *session.thing();
    sil_error error;
    for (size_t i = 0; i < thing.point_count; i++) {
        drag_point("A corner. Right-click it to remove it.", sil_corners_of(&thing)[i], view, color,
                   static_cast<int>(i));
        if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
            session.documents.check(sil_remove_corner(&session.world, index, i, &error), error);
            return;
        }
    }
    // A side's handle makes a corner, and for the rest of that drag it moves the corner.
    ImGuiStorage *const storage = ImGui::GetStateStorage();
    const ImGuiID key = ImGui::GetID("split side");
    const int split = ImGui::IsMouseDown(ImGuiMouseButton_Left) ? storage->GetInt(key, -1) : -1;
    storage->SetInt(key, split);
    for (size_t i = 0; i < thing.point_count; i++) {
        const bool is_split = split == static_cast<int>(i);
        const ImVec2 from = to_screen(view, thing.points[i]);
        const ImVec2 to = to_screen(view, thing.points[(i + 1) % thing.point_count]);
        if (!is_split && length_of(to - from) < 40) {
            continue;
        }
        ImVec2 at = is_split ? to : (from + to) / 2;
        ImGui::PushID(static_cast<int>(i));
        const bool is_dragged = handle("Drag it for another corner", at, theme::quiet, 2.5F);
        ImGui::PopID();
        const sil_vec2 point = snapped(to_world(view, at));
        if (is_dragged && is_split) {
            sil_corners_of(&thing)[(i + 1) % thing.point_count] = point;
        } else if (is_dragged &&
                   session.documents.check(
                       sil_insert_corner(&session.world, index, i + 1, point, &error), error)) {
            storage->SetInt(key, static_cast<int>(i));
        }
    }
}

void shape_handles(EditorSession &session, sil_view view) {
    sil_thing &thing = *session.thing();
    const ImU32 color = color_of(thing.type);
    switch (thing.type) {
    case SIL_THING_UNIFORM:
        acceleration_handle(thing, view, color);
        [[fallthrough]];
    case SIL_THING_RECT:
        return corner_handles(thing, view, color);
    case SIL_THING_LINE:
        if (drag_point("An end", thing.from, view, color)) {
            thing.from = straightened(thing.from, thing.to, view);
        }
        if (drag_point("An end", thing.to, view, color, 1)) {
            thing.to = straightened(thing.to, thing.from, view);
        }
        return;
    case SIL_THING_DISC:
    case SIL_THING_RADIAL:
    case SIL_THING_VORTEX:
        return radius_handle(thing, view, color);
    case SIL_THING_POLYGON:
        return polygon_handles(session, view, color);
    case SIL_THING_TILES:
    case SIL_THING_WIND:
    case SIL_THING_TARGET:
        return;
    }
}

// A key that the thing stands on has no handle, since that would take the drags of the thing.
void key_handles(EditorSession &session, sil_view view) {
    sil_thing &thing = *session.thing();
    const sil_vec2 centre = sil_thing_centre(&thing);
    const ImVec2 now = key_on_screen(centre, {0, sil_thing_offset(&thing, session.time)}, view);
    const char *const help = "A key of the path";
    for (size_t i = 0; thing.path_count <= most_key_handles && i < thing.path_count; i++) {
        ImVec2 at = key_on_screen(centre, thing.path[i], view);
        ImGui::PushID(static_cast<int>(i));
        if (length_of(at - now) < 1 && ImGui::GetActiveID() != ImGui::GetID(help)) {
            ImGui::GetWindowDrawList()->AddCircleFilled(at, 3, theme::warm);
        } else if (handle(help, at, theme::warm, 3)) {
            const sil_vec2 point = to_world(view, at);
            sil_path_of(&thing)[i].offset = snapped({point.x - centre.x, point.y - centre.y});
        }
        ImGui::PopID();
    }
}

// The selected wind or force that acts everywhere, or else the first wind.
void draw_dial(EditorSession &session, ImVec2 centre) {
    const bool is_selected = session.selected_thing >= 0 &&
                             !sil_has_place(&session.world.things[session.selected_thing]);
    const int index = is_selected ? session.selected_thing : find_thing(session, SIL_THING_WIND);
    if (index < 0) {
        return;
    }
    sil_thing &thing = session.world.things[index];
    if (thing.type == SIL_THING_UNIFORM) {
        dial("Force", thing.acceleration, centre, color_of(thing.type));
        return;
    }
    const sil_vec2 keyed = sil_thing_offset(&thing, session.time);
    const sil_vec2 before = {thing.velocity.x + keyed.x, thing.velocity.y + keyed.y};
    sil_vec2 wind = before;
    if (dial("Wind", wind, centre, color_of(thing.type))) {
        session.select_thing(index);
        move_thing(session, {wind.x - before.x, wind.y - before.y});
    }
}

} // namespace

sil_vec2 straightened(sil_vec2 end, sil_vec2 start, sil_view view) {
    const float slack = 4 / view.scale.x;
    const bool is_level = std::fabs(end.y - start.y) < ImMin(slack, std::fabs(end.x - start.x));
    const bool is_upright = std::fabs(end.x - start.x) < ImMin(slack, std::fabs(end.y - start.y));
    return {is_upright ? start.x : end.x, is_level ? start.y : end.y};
}

void draw_things(const EditorSession &session, sil_view view, const ImRect &place) {
    if (const sil_surroundings *const surroundings = session.preview->surroundings) {
        draw_field_walls(sil_scene_get_field(surroundings->scene), view, place);
    }
    size_t outlines = 0;
    for (const sil_thing &thing : session.things()) {
        const ptrdiff_t index = &thing - session.world.things;
        const bool is_selected = index == session.selected_thing;
        const bool is_at_fault = index == session.thing_at_fault;
        const bool is_present = sil_is_present(&thing, session.time);
        const bool is_collider = sil_is_collider(thing.type);
        const bool is_marked = is_selected || is_at_fault;
        // Scenery and tile maps look best as they are, while they can be seen.
        const bool is_plain = is_collider && is_present && thing.color.a > 0 &&
                              (thing.layers == 0 || thing.type == SIL_THING_TILES);
        const sil_view own = view_of(thing, session.time, view);
        if (!sil_has_place(&thing) || !is_drawable(box_on_screen(thing, own), place) ||
            (!is_marked && (is_plain || (is_collider && ++outlines > most_outlines)))) {
            continue;
        }
        draw_thing(thing, own, is_at_fault ? theme::danger : color_of(thing.type), is_marked,
                   is_present);
    }
    if (const sil_thing *const thing = session.thing(); thing != nullptr && sil_has_place(thing)) {
        draw_path(*thing, view);
    }
}

void draw_thing_handles(EditorSession &session, sil_view view, const ImRect &place) {
    draw_dial(session, place.Max - ImVec2(164, 64));
    if (const sil_thing *const thing = session.thing(); thing != nullptr && sil_has_place(thing)) {
        ImGui::PushID(session.selected_thing);
        shape_handles(session, view_of(*thing, session.time, view));
        key_handles(session, view);
        ImGui::PopID();
    }
}

} // namespace studio
