#include "studio/editor/handles.hpp"

#include <cmath>

namespace studio {
namespace {

constexpr ImU32 area_color = IM_COL32(126, 224, 178, 255);
constexpr ImU32 gravity_color = IM_COL32(196, 160, 255, 255);
constexpr ImU32 orbit_color = IM_COL32(255, 138, 196, 255);
constexpr float radians_a_degree = IM_PI / 180;

// Angles are the world's, in which y is up.
ImVec2 way_at(float radians) {
    return {std::cos(radians), -std::sin(radians)};
}

float angle_of(ImVec2 way) {
    return std::atan2(-way.y, way.x);
}

void draw_arc(ImVec2 centre, float radius, float from, float to, ImU32 color) {
    ImDrawList *const list = ImGui::GetWindowDrawList();
    if (radius > 0) {
        list->PathArcTo(centre, radius, -from, -to, 64);
        list->PathStroke(theme::faded(color, 140));
    }
}

// The handles of sizes stand a little outside, so that a size of zero can be grabbed.
void spawn_handles(sil_desc &desc, sil_view view, ImVec2 centre) {
    const float zoom = view.scale.x;
    const ImVec2 half = ImVec2(desc.spawn_rect_size.x, desc.spawn_rect_size.y) * (zoom / 2);
    const ImVec2 outside = {16, 16};
    ImGui::GetWindowDrawList()->AddRect(centre - half, centre + half,
                                        theme::faded(area_color, 140));
    ImVec2 corner = centre + half + outside;
    draw_line(centre + half, corner, area_color, 80);
    if (handle("The spawn rectangle", corner, area_color, 4)) {
        const ImVec2 size = ImMax(corner - outside - centre, {0, 0}) * (2 / zoom);
        desc.spawn_rect_size = snapped({size.x, size.y});
    }
    const float radius = desc.spawn_position_radius * zoom;
    const ImVec2 way = way_at(IM_PI * 1.25F);
    draw_arc(centre, radius, 0, 2 * IM_PI, area_color);
    ImVec2 rim = centre + way * (radius + 23);
    draw_line(centre + way * radius, rim, area_color, 80);
    if (handle("The spawn disc", rim, area_color, 4)) {
        desc.spawn_position_radius = snapped(ImMax(ImDot(rim - centre, way) - 23, 0.0F) / zoom);
    }
}

void drag_angle(const char *help, float &degrees, ImVec2 centre, float radius, sil_range limits) {
    ImVec2 at = centre + way_at(degrees * radians_a_degree) * radius;
    if (handle(help, at, area_color, 4)) {
        const float turn =
            std::remainder(angle_of(at - centre) / radians_a_degree - degrees, 360.0F);
        degrees = ImClamp(snapped(degrees + turn, 1), limits.min, limits.max);
    }
}

void ring_handles(sil_shape &shape, bool is_arc, float zoom, ImVec2 centre) {
    const float from = is_arc ? shape.arc_degrees.min * radians_a_degree : 0;
    const float to = is_arc ? shape.arc_degrees.max * radians_a_degree : 2 * IM_PI;
    sil_range &radius = shape.radius;
    draw_arc(centre, radius.min * zoom, from, to, area_color);
    draw_arc(centre, radius.max * zoom, from, to, area_color);
    ImVec2 outer = centre + way_at(ImLerp(from, to, 0.5F)) * (radius.max * zoom);
    if (handle("The outer radius", outer, area_color)) {
        const float width = radius.max - radius.min;
        radius.max = snapped(length_of(outer - centre) / zoom);
        radius.min = snapped(ImMax(radius.max - width, 0.0F));
    }
    ImVec2 inner = centre + way_at(ImLerp(from, to, 0.4F)) * (radius.min * zoom);
    if (handle("The inner radius", inner, area_color, 4)) {
        radius.min = ImMin(snapped(length_of(inner - centre) / zoom), radius.max);
    }
    if (is_arc) {
        sil_range &arc = shape.arc_degrees;
        drag_angle("Where the arc starts", arc.min, centre, radius.max * zoom, {-720, arc.max});
        drag_angle("Where the arc ends", arc.max, centre, radius.max * zoom, {arc.min, 720});
    }
}

void outline_handles(sil_points &list, bool is_closed, sil_view view, ImVec2 centre) {
    view.origin = {centre.x, centre.y};
    for (int i = 0; i < list.count; i++) {
        ImVec2 at = to_screen(view, list.points[i]);
        if (i + 1 < list.count || is_closed) {
            draw_line(at, to_screen(view, list.points[(i + 1) % list.count]), area_color);
        }
        ImGui::PushID(i);
        if (handle("A point of the shape", at, area_color)) {
            list.points[i] = snapped(to_world(view, at));
        }
        ImGui::PopID();
    }
}

void shape_handles(sil_shape &shape, sil_view view, ImVec2 centre) {
    switch (shape.type) {
    case SIL_SHAPE_NONE:
    case SIL_SHAPE_IMAGE:
    case SIL_SHAPE_BEAM:
        return;
    case SIL_SHAPE_RING:
    case SIL_SHAPE_ARC:
        return ring_handles(shape, shape.type == SIL_SHAPE_ARC, view.scale.x, centre);
    case SIL_SHAPE_LINE:
    case SIL_SHAPE_POLYGON:
        return outline_handles(shape.points, shape.type == SIL_SHAPE_POLYGON, view, centre);
    }
}

void launch_handles(sil_desc &desc, ImVec2 centre) {
    const float aim = std::atan2(desc.direction.y, desc.direction.x);
    const float half = desc.direction_spread_degrees * radians_a_degree / 2;
    const float reach = 64;
    draw_arc(centre, reach, aim - half, aim + half, theme::accent);
    draw_line(centre, centre + way_at(aim - half) * reach, theme::accent, 100);
    ImVec2 edge = centre + way_at(aim + half) * reach;
    draw_line(centre, edge, theme::accent, 100);
    ImVec2 tip = centre + way_at(aim) * (reach + 32);
    draw_line(centre, tip, theme::accent);
    if (handle("The direction", tip, theme::accent, 6)) {
        const float angle = angle_of(tip - centre);
        desc.direction = snapped({std::cos(angle), std::sin(angle)});
    }
    if (handle("The spread", edge, theme::accent, 4)) {
        const float turn = std::remainder(angle_of(edge - centre) - aim, 2 * IM_PI);
        desc.direction_spread_degrees = snapped(2 * std::fabs(turn) / radians_a_degree, 1);
    }
}

// Both ends of a range move together.
void move_middle(sil_range &range, float middle, double steps_a_unit) {
    const float half = (range.max - range.min) / 2;
    range = {snapped(snapped(middle, steps_a_unit) - half, 1000),
             snapped(snapped(middle, steps_a_unit) + half, 1000)};
}

float middle_of(sil_range range) {
    return (range.min + range.max) / 2;
}

ImVec2 on_orbit(float radians, float radius, float squash) {
    return way_at(radians) * ImVec2(radius, radius * squash);
}

void draw_orbit_arc(ImVec2 centre, float radius, float squash, float to, ImU32 alpha, float width) {
    constexpr int steps = 72;
    for (int i = 0; i <= steps; i++) {
        ImGui::GetWindowDrawList()->PathLineTo(
            centre + on_orbit(to * static_cast<float>(i) / steps, radius, squash));
    }
    stroke_path(theme::faded(orbit_color, alpha), width);
}

// The handle stands a little outside, so that a radius of zero can be grabbed.
void orbit_radius_handle(const char *help, sil_range &range, float side, float zoom, ImVec2 centre,
                         ImU32 color) {
    const ImVec2 way = {side, 0};
    const float outside = 14;
    ImVec2 at = centre + way * (middle_of(range) * zoom + outside);
    draw_line(at - way * outside, at, orbit_color, 80);
    if (handle(help, at, color)) {
        move_middle(range, (ImDot(at - centre, way) - outside) / zoom, 100);
    }
}

// An arrow outside the orbit goes as far round as a particle does in a quarter of a second. It may
// be wound up past a full turn.
void orbit_speed_handle(sil_range &degrees, float radius, ImVec2 centre) {
    const float seconds = 0.25F;
    const float turn = middle_of(degrees) * seconds * radians_a_degree;
    const float shown = std::fabs(turn) > 2 * IM_PI ? std::copysign(2 * IM_PI, turn) : turn;
    draw_orbit_arc(centre, radius, 1, shown, 200, 2);
    ImVec2 at = centre + way_at(turn) * radius;
    const ImVec2 ahead = way_at(turn + std::copysign(IM_PI / 2, turn));
    const ImVec2 across = way_at(turn) * 5;
    ImGui::GetWindowDrawList()->AddTriangleFilled(at + ahead * 16, at + ahead * 7 + across,
                                                  at + ahead * 7 - across, orbit_color);
    if (handle("The orbit's speed: how far it turns in a quarter of a second", at, orbit_color)) {
        const float more = std::remainder(angle_of(at - centre) - turn, 2 * IM_PI);
        move_middle(degrees, (turn + more) / radians_a_degree / seconds, 0.2);
    }
}

void orbit_handles(sil_orbit &orbit, float zoom, ImVec2 centre) {
    const float start = std::fabs(middle_of(orbit.start_radius)) * zoom;
    const float end = std::fabs(middle_of(orbit.end_radius)) * zoom;
    const sil_range spin = orbit.angular_velocity_degrees;
    // A drag through zero must not lose its handle.
    bool *const was_held = ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("orbit"));
    const bool orbits = start > 0 || end > 0 || spin.min != 0 || spin.max != 0;
    const bool is_shown = orbits || (*was_held && ImGui::IsMouseDown(0));
    *was_held = is_shown;
    if (!is_shown || !std::isfinite(start + end + spin.min + spin.max + orbit.squash)) {
        return;
    }
    draw_orbit_arc(centre, start, orbit.squash, 2 * IM_PI, 170, 1);
    draw_orbit_arc(centre, end, orbit.squash, 2 * IM_PI, 80, 1);
    orbit_radius_handle("The orbit's radius at birth", orbit.start_radius, 1, zoom, centre,
                        orbit_color);
    orbit_radius_handle("The orbit's radius at death", orbit.end_radius, -1, zoom, centre,
                        ImAlphaBlendColors(theme::well, theme::faded(orbit_color, 170)));
    const float widest = ImMax(ImMax(start, end), 30.0F);
    ImVec2 foot = centre + ImVec2(0, widest * orbit.squash + 14);
    draw_line(foot - ImVec2(0, 14), foot, orbit_color, 80);
    if (handle("The orbit's squash", foot, orbit_color, 4)) {
        orbit.squash = snapped(ImSaturate((foot.y - centre.y - 14) / widest));
    }
    orbit_speed_handle(orbit.angular_velocity_degrees, ImClamp(widest + 36, 120.0F, 200.0F),
                       centre);
}

void ground_handle(sil_ground &ground, sil_view view, sil_vec2 emitter, const ImRect &place) {
    const float base = ground.relative ? emitter.y : 0;
    ImVec2 at = {place.Min.x + 28, to_screen(view, {0, base + ground.y}).y};
    draw_line({place.Min.x, at.y}, {place.Max.x, at.y}, theme::plain, 90);
    if (handle("The ground", at, theme::plain)) {
        ground.y = snapped(to_world(view, at).y - base);
    }
}

void draw_route(const sil_drag &route, sil_view view) {
    ImDrawList *const list = ImGui::GetWindowDrawList();
    for (size_t i = 0; i < route.count; i += 2) {
        const sil_path_point &point = route.points[i];
        list->PathLineToMergeDuplicate(
            to_screen(view, {static_cast<float>(point.x), static_cast<float>(point.y)}));
    }
    list->PathStroke(theme::faded(theme::warm, 90));
}

// A drag plays the effect and replaces the route, from the present moment on.
void emitter_handle(EditorSession &session, sil_view view, sil_vec2 position) {
    sil_drag &route = session.preview->route;
    ImVec2 at = to_screen(view, position);
    const bool is_dragged =
        handle("The emitter. Drag it, and the timeline keeps the path.", at, theme::warm, 6);
    if (is_dragged && !session.is_recording) {
        route.count = 0;
        sil_extend_drag(&route, session.time, position);
        sil_restart_preview(session.preview);
        session.is_playing = true;
        session.has_region = false;
    }
    session.is_recording = is_dragged;
    if (is_dragged && !sil_extend_drag(&route, session.time, to_world(view, at))) {
        session.documents.notify("A path is at most a minute long");
        ImGui::ClearActiveID();
    }
    if (is_dragged) {
        session.keep_route();
    }
}

} // namespace

// Adding zero turns -0 into 0.
float snapped(float value, double steps_a_unit) {
    return static_cast<float>(std::round(static_cast<double>(value) * steps_a_unit) /
                              steps_a_unit) +
           0.0F;
}

sil_vec2 snapped(sil_vec2 point) {
    return {snapped(point.x), snapped(point.y)};
}

float length_of(ImVec2 way) {
    return std::hypot(way.x, way.y);
}

bool handle(const char *help, ImVec2 &at, ImU32 color, float radius) {
    const ImVec2 reach = {radius + 4, radius + 4};
    const ImVec2 centre = at;
    // A button far outside the window would stretch the window's contents.
    const bool is_near = length_of(at) < 1e5F;
    ImGui::SetCursorScreenPos(is_near ? at - reach : ImVec2(-100, -100));
    ImGui::InvisibleButton(help, reach * 2);
    const bool is_lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    const bool is_dragged = ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 2);
    if (is_dragged) {
        at = ImGui::GetMousePos() - GImGui->ActiveIdClickOffset + reach;
    }
    if (is_lit) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    explain(help);
    ImDrawList *const list = ImGui::GetWindowDrawList();
    list->AddCircleFilled(centre, radius + 1.5F, theme::faded(theme::well, 200));
    list->AddCircleFilled(centre, radius, is_lit ? theme::bright : color);
    return is_dragged;
}

ImRect on_screen(sil_view view, sil_bounds box) {
    return {to_screen(view, {box.min.x, box.max.y}), to_screen(view, {box.max.x, box.min.y})};
}

bool corner_handles(const char *help, sil_bounds &box, sil_view view, ImU32 color) {
    const float least_pixels = 8;
    const ImRect seen = on_screen(view, box);
    const ImVec2 corners[] = {seen.Min, seen.GetTR(), seen.Max, seen.GetBL()};
    ImGui::GetWindowDrawList()->AddRect(seen.Min, seen.Max, theme::faded(color, 200));
    bool is_dragged = false;
    for (int i = 0; i < 4; i++) {
        const ImVec2 fixed = corners[(i + 2) % 4];
        const ImVec2 diagonal = corners[i] - fixed;
        const float length = length_of(diagonal);
        ImVec2 at = corners[i];
        ImGui::PushID(i);
        if (handle(help, at, color, 4) && length > 0) {
            const float factor = ImMax(ImDot(at - fixed, diagonal) / length, least_pixels) / length;
            const ImVec2 moved = fixed + diagonal * factor;
            const ImVec2 min = ImMin(fixed, moved);
            const ImVec2 max = ImMax(fixed, moved);
            box = {to_world(view, {min.x, max.y}), to_world(view, {max.x, min.y})};
            is_dragged = true;
        }
        ImGui::PopID();
    }
    return is_dragged;
}

bool move_handle(const char *id, const ImRect &area, sil_bounds &box, sil_view view) {
    ImGui::SetCursorScreenPos(area.Min);
    ImGui::InvisibleButton(id, area.GetSize());
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    const ImVec2 pixels = ImGui::GetIO().MouseDelta;
    if (!ImGui::IsItemActive() || ImGui::IsItemActivated() || length_of(pixels) == 0) {
        return false;
    }
    const sil_vec2 way = {pixels.x / view.scale.x, pixels.y / view.scale.y};
    box = {{box.min.x + way.x, box.min.y + way.y}, {box.max.x + way.x, box.max.y + way.y}};
    return true;
}

void draw_line(ImVec2 from, ImVec2 to, ImU32 color, ImU32 alpha) {
    ImGui::GetWindowDrawList()->AddLine(from, to, theme::faded(color, alpha));
}

// The scale is by the square root, to span weak and strong.
bool dial(const char *label, sil_vec2 &value, ImVec2 centre, ImU32 color) {
    const float pixels = 10;
    const float radius = 36;
    ImDrawList *const list = ImGui::GetWindowDrawList();
    list->AddCircleFilled(centre, radius, theme::faded(theme::panel, 200));
    list->AddCircle(centre, radius, theme::line);
    list->AddCircleFilled(centre, 2, theme::quiet);
    const float width = theme::small()->CalcTextSizeA(14, FLT_MAX, 0, label).x;
    list->AddText(theme::small(), 14, ImFloor(centre - ImVec2(width / 2, radius + 18)),
                  theme::quiet, label);
    ImVec2 tip =
        centre + way_at(std::atan2(value.y, value.x)) *
                     ImMin(pixels * std::sqrt(std::hypot(value.x, value.y)), 1.6F * radius);
    draw_line(centre, tip, color);
    const bool is_dragged = handle(label, tip, color);
    if (is_dragged) {
        const ImVec2 way = (tip - centre) / pixels;
        value = {snapped(way.x * length_of(way), 10), snapped(-way.y * length_of(way), 10)};
    }
    return is_dragged;
}

ImVec2 to_screen(sil_view view, sil_vec2 point) {
    const sil_vec2 seen = sil_world_to_view(view, point);
    return {seen.x, seen.y};
}

sil_vec2 to_world(sil_view view, ImVec2 point) {
    return sil_view_to_world(view, {point.x, point.y});
}

void draw_handles(EditorSession &session, sil_view view, const ImRect &place) {
    sil_desc &desc = session.desc();
    const sil_vec2 emitter = sil_get_position(session.preview->system, 1);
    draw_route(session.preview->route, view);
    emitter_handle(session, view, emitter);
    dial("Gravity", desc.gravity, place.Max - ImVec2(64, 64), gravity_color);
    if (desc.ground.enabled) {
        ground_handle(desc.ground, view, emitter, place);
    }
    ImVec2 centre =
        to_screen(view, {emitter.x + desc.spawn_offset.x, emitter.y + desc.spawn_offset.y});
    launch_handles(desc, centre);
    spawn_handles(desc, view, centre);
    shape_handles(desc.shape, view, centre);
    orbit_handles(desc.orbit, view.scale.x, to_screen(view, emitter));
    const bool is_offset = desc.spawn_offset.x != 0 || desc.spawn_offset.y != 0;
    if (is_offset && handle("The spawn offset", centre, area_color, 3)) {
        const sil_vec2 point = to_world(view, centre);
        desc.spawn_offset = snapped({point.x - emitter.x, point.y - emitter.y});
    }
}

} // namespace studio
