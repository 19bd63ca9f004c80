// The field itself: its picture, marks and legend, and the pointer on it.
#include <cmath>
#include <vector>

#include "studio/lab/parts.hpp"
#include "studio/lab/session.hpp"

namespace studio::lab {
namespace {

constexpr float legend_width = 74, footer_height = 30, margin = 14;
constexpr double mark_reach = 9; // How near the pointer must be to take a mark, in window units.
constexpr size_t most_agents_drawn = 20000;

// Between the world and the window.
struct Map {
    ImRect box;
    double zoom; // Window units for one of the world.

    ImVec2 place(double x, double z) const {
        return box.GetCenter() +
               ImVec2(static_cast<float>(x * zoom), static_cast<float>(-z * zoom));
    }
    sil_spot spot(ImVec2 at) const {
        const ImVec2 offset = at - box.GetCenter();
        return {static_cast<double>(offset.x) / zoom, static_cast<double>(-offset.y) / zoom};
    }
    float length(double world) const {
        return static_cast<float>(ImMin(world * zoom, 1e4));
    }
};

Map fit(const Session &s, const ImRect &room) {
    const double zoom = ImMin(static_cast<double>(ImMax(room.GetWidth(), 8.0F)) / s.width(),
                              static_cast<double>(ImMax(room.GetHeight(), 8.0F)) / s.height());
    const ImVec2 size = ImMax(
        ImFloor({static_cast<float>(s.width() * zoom), static_cast<float>(s.height() * zoom)}),
        {1, 1});
    const ImVec2 corner = ImFloor(room.GetCenter() - size / 2);
    return {{corner, corner + size}, zoom};
}

void draw_arrows(const Session &s, const Map &map) {
    constexpr float gap = 38;
    struct Arrow {
        ImVec2 at;
        sil_wind wind;
    };
    std::vector<Arrow> arrows;
    double fastest = 0;
    const int across = ImMax(static_cast<int>(map.box.GetWidth() / gap), 1);
    const int down = ImMax(static_cast<int>(map.box.GetHeight() / gap), 1);
    for (int row = 0; row < down; row++) {
        for (int column = 0; column < across; column++) {
            const ImVec2 share = {(static_cast<float>(column) + 0.5F) / static_cast<float>(across),
                                  (static_cast<float>(row) + 0.5F) / static_cast<float>(down)};
            const ImVec2 at = ImFloor(map.box.Min + map.box.GetSize() * share);
            const sil_spot spot = map.spot(at);
            const sil_wind wind = sil_field_get_wind(s.field(), spot.x, spot.z);
            arrows.push_back({at, wind});
            fastest = ImMax(fastest, std::hypot(wind.x, wind.z));
        }
    }
    ImDrawList *const list = ImGui::GetWindowDrawList();
    const ImU32 color = IM_COL32(255, 255, 255, 95);
    for (size_t i = 0; fastest * s.def().tick_duration > 1e-9 * s.width() && i < arrows.size();
         i++) {
        const auto &[at, wind] = arrows[i];
        const ImVec2 half =
            ImVec2(static_cast<float>(wind.x / fastest), static_cast<float>(-wind.z / fastest)) *
            10;
        const float length = std::sqrt(ImLengthSqr(half));
        if (length > 0.5F) {
            const ImVec2 head = half * (ImMin(5.0F, 2 + length / 2) / length);
            const ImVec2 side = ImVec2(-head.y, head.x) * 0.5F;
            const ImVec2 neck = at + half - head;
            list->AddLine(at - half, neck, color);
            const ImVec2 base = neck + ImVec2(0.5F, 0.5F);
            list->AddTriangleFilled(base + head, base + side, base - side, color);
        }
    }
}

void draw_marks(const Session &s, const Map &map) {
    ImDrawList *const list = ImGui::GetWindowDrawList();
    size_t count = 0;
    const sil_agent *const agents = sil_scene_get_agents(s.lab->run, &count);
    for (size_t i = 0; i < ImMin(count, most_agents_drawn); i++) {
        const ImVec2 at = map.place(agents[i].x, agents[i].z);
        list->AddRectFilled(at - ImVec2(1, 1), at + ImVec2(1, 1), theme::faded(theme::bright, 210));
    }
    const ImVec2 ends[2] = {map.place(s.line[0].x, s.line[0].z),
                            map.place(s.line[1].x, s.line[1].z)};
    list->AddLine(ends[0], ends[1], theme::faded(line_color, 170));
    for (int end = 0; end < 2; end++) {
        list->AddCircleFilled(ends[end], 8, line_color);
        put_text(ends[end], {0.5F, 0.5F}, theme::well, end == 0 ? "A" : "B");
    }
    for (size_t i = 0; i < s.lab->setup.scene.def.system_count; i++) {
        if (sil_is_tracer(&s.lab->setup.scene, i)) {
            const sil_spot spot = sil_emitter_spot(s.lab, i);
            draw_emitter_mark(ImFloor(map.place(spot.x, spot.z)));
        }
    }
    const sil_field_source *const sources = sil_scene_get_sources(s.lab->run, &count);
    const int selected = s.selected_source();
    for (size_t i = 0; i < count; i++) {
        const ImVec2 at = ImFloor(map.place(sources[i].x, sources[i].z));
        if (map.length(sources[i].radius) > 14) {
            list->AddCircle(at, map.length(sources[i].radius), theme::faded(theme::bright, 130));
        }
        if (static_cast<int>(i) == selected) {
            list->AddCircle(at, 11, theme::warm, 0, 2.5F);
        }
        draw_source_mark(at, sources[i].paint, s.color_of(sources[i].species, theme::bright));
    }
    const sil_probe *const probes = sil_scene_get_probes(s.lab->run, &count);
    for (size_t i = 0; i < count; i++) {
        const ImVec2 at = map.place(probes[i].x, probes[i].z);
        const bool is_left = at.x > map.box.Max.x - 80;
        draw_probe_mark(at, probe_color(i));
        put_tag(at + ImVec2(is_left ? -8.0F : 8.0F, -4), {is_left ? 1.0F : 0.0F, 1}, probe_color(i),
                probes[i].name);
    }
}

// Solid where it is closed, dashed where it is open, and in colour where it wraps.
void draw_edge(ImVec2 from, ImVec2 to, sil_edge_type type) {
    const ImU32 color = type == SIL_EDGE_WRAP ? theme::accent : theme::quiet;
    const ImVec2 half = type == SIL_EDGE_OPEN ? ImVec2(0.5F, 0.5F) : ImVec2(1.5F, 1.5F);
    const int pieces =
        type == SIL_EDGE_CLOSED ? 1 : static_cast<int>(std::sqrt(ImLengthSqr(to - from)) / 6) | 1;
    const ImVec2 step = (to - from) / static_cast<float>(pieces);
    for (int i = 0; i < pieces; i += 2) {
        const ImVec2 start = from + step * static_cast<float>(i);
        ImGui::GetWindowDrawList()->AddRectFilled(start - half, start + step + half, color);
    }
}

void draw_edges(sil_edges edges, ImRect box) {
    box.Expand(1.5F);
    draw_edge(box.GetTL(), box.GetBL(), edges.left);
    draw_edge(box.GetTR(), box.GetBR(), edges.right);
    draw_edge(box.GetTL(), box.GetTR(), edges.top);
    draw_edge(box.GetBL(), box.GetBR(), edges.bottom);
}

void draw_legend(const sil_species *species, sil_scale scale, const ImRect &box) {
    const float height = ImFloor(ImMax(box.GetHeight() - 14, 120.0F));
    const ImVec2 foot = ImFloor({box.Max.x + 16, box.GetCenter().y + height / 2});
    ImDrawList *const list = ImGui::GetWindowDrawList();
    for (int row = 0; row < static_cast<int>(height); row++) {
        const auto up = static_cast<float>(row);
        const float level = up / (height - 1);
        const float *const levels = &level;
        sil_rgba8 color = sil_heatmap_color(level);
        if (species != nullptr) {
            sil_heatmap_mix(species, 1, &levels, 1, &color);
        }
        list->AddRectFilled(foot + ImVec2(0, -up - 1), foot + ImVec2(12, -up),
                            IM_COL32(color.r, color.g, color.b, 255));
    }
    list->AddRect(foot - ImVec2(1, height + 1), foot + ImVec2(13, 1), theme::line);
    const int bands = sil_scale_bands(scale);
    for (int band = 0; band <= bands; band++) {
        const double level = static_cast<double>(band) / bands;
        const ImVec2 at = ImFloor(foot + ImVec2(12, -height * static_cast<float>(level)));
        list->AddRectFilled(at, at + ImVec2(4, 1), theme::quiet);
        put_text(at + ImVec2(8, 0), {0, 0.5F}, theme::plain, number(sil_scale_value(scale, level)));
    }
}

sil_brush brush_of(const Session &s, Implement implement) {
    const double radius = s.radii[static_cast<int>(implement)];
    if (implement == Implement::diffusion) {
        return {SIL_BRUSH_DIFFUSION, radius, s.painted_diffusion, s.style.species};
    }
    return {static_cast<sil_brush_type>(implement), radius,
            implement == Implement::source ? s.source_rate : s.concentration, s.style.species};
}

// Of each species that is shown.
std::string read_cell(const Session &s, sil_spot spot) {
    const size_t cell = sil_field_get_index(s.field(), spot.x, spot.z);
    std::string text;
    for (size_t i = 0; i < s.species_count(); i++) {
        if (s.shows_several() || i == s.style.species) {
            text += text.empty() ? "" : "    ";
            text += s.species_count() > 1 ? s.species_name(i) + " " : "";
            text += number(sil_field_get_species_cells(s.field(), i)[cell]);
        }
    }
    return text;
}

void draw_species_bar(Session &s) {
    static const char *const views[] = {"All", "Alone"};
    constexpr float button_width = 56;
    const float width = ImGui::GetContentRegionAvail().x;
    choose_species(s, width - 2 * button_width - 16);
    for (const bool is_alone : {false, true}) {
        ImGui::SameLine(0, is_alone ? 2.0F : 14.0F);
        if (toggle_button(views[is_alone ? 1 : 0], s.style.is_alone == is_alone, theme::accent,
                          {button_width, 0})) {
            s.style.is_alone = is_alone;
        }
        explain(is_alone ? "Show only the chosen species, and plot its ledger (A)"
                         : "Show and plot every species, each in its colour (A)");
    }
}

// Whether a press would take the source, the probe or the emitter that is there, and place none.
bool is_over_mark(const Session &s, const Map &map, Implement implement, sil_spot at) {
    const double reach = mark_reach / map.zoom;
    return (implement == Implement::source && sil_find_source(s.lab, at, reach) >= 0) ||
           (implement == Implement::probe && sil_find_probe(s.lab, at, reach) >= 0) ||
           (implement == Implement::smoke && sil_find_emitter(s.lab, at, reach) >= 0);
}

void draw_cursor(const Session &s, const Map &map, Implement implement) {
    const ImVec2 at = ImGui::GetMousePos();
    const sil_spot spot = map.spot(at);
    float radius = 8;
    if (is_over_mark(s, map, implement, spot)) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        radius = 12;
    } else if (implement < Implement::probe || implement >= Implement::smoke) {
        radius = map.length(implement == Implement::smoke
                                ? s.radii[static_cast<int>(implement)]
                                : sil_brush_radius(s.lab, brush_of(s, implement)));
        ImGui::GetWindowDrawList()->AddCircle(at, radius, theme::faded(theme::well, 120), 0, 3);
        ImGui::GetWindowDrawList()->AddCircle(at, radius, theme::bright);
    }
    // A long tag slides along, so that it stays inside the panel.
    const float anchor = s.shows_several() ? (at.x - map.box.Min.x) / map.box.GetWidth() : 0.5F;
    put_tag({at.x, ImMax(at.y - ImMin(radius, 40.0F) - 4, map.box.Min.y + 10)}, {anchor, 1},
            theme::bright,
            sil_field_is_solid(s.field(), spot.x, spot.z) ? "wall" : read_cell(s, spot));
}

std::string describe(const Session &s, sil_spot spot) {
    const sil_wind wind = sil_field_get_wind(s.field(), spot.x, spot.z);
    const double *const grid = sil_diffusion_grid_of(s.field(), s.style.species);
    const size_t cell = sil_field_get_index(s.field(), spot.x, spot.z);
    return "x " + number(spot.x) + "    z " + number(spot.z) + "    wind " +
           number(std::hypot(wind.x, wind.z), 2) +
           (grid != nullptr ? "    diffusion " + number(grid[cell]) : "");
}

void draw_footer(const Session &s, const ImRect &place, const std::string &left) {
    const float y = place.Max.y - footer_height / 2;
    put_text({place.Min.x + margin, y}, {0, 0.5F}, theme::quiet, left);
    if (place.GetWidth() > 600) {
        put_text({place.Max.x - margin, y}, {1, 0.5F}, theme::quiet,
                 std::to_string(s.def().width) + " × " + std::to_string(s.def().height) +
                     " cells of " + number(s.def().spacing));
    }
}

} // namespace

FieldView::~FieldView() {
    sil_free_field_image(&field_image_);
}

// A press takes the probe within `reach`, or else a new one, and a drag moves it.
void FieldView::take_probe(Session &s, sil_spot at, float reach) {
    if (ImGui::IsItemActivated()) {
        sil_error error;
        if (sil_find_probe(s.lab, at, static_cast<double>(reach)) < 0) {
            s.documents.check(sil_press_brush(s.lab, brush_of(s, Implement::probe), at, &error),
                              error);
        }
        held_probe_ = sil_find_probe(s.lab, at, static_cast<double>(reach));
    }
    // Undo and reloading wait for the button, but a dropped file may have fewer probes.
    if (held_probe_ < 0 ||
        static_cast<size_t>(held_probe_) >= sil_experiment_scene(s.lab).def.probe_count) {
        return;
    }
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        sil_probe moved = s.probe(held_probe_);
        moved.x = at.x;
        moved.z = at.z;
        // A move into a wall or off the grid is refused, and it stays where it was.
        sil_replace_probe(s.lab, static_cast<size_t>(held_probe_), &moved, nullptr);
    }
    s.chosen_probe = {s.probe(held_probe_).x, s.probe(held_probe_).z};
}

// A press selects the source within `reach`, or else places one, and a drag moves it. A new one is
// not selected, so that the sliders go on setting up the next.
void FieldView::take_source(Session &s, sil_spot at, float reach) {
    const bool is_new = ImGui::IsItemActivated();
    if (is_new) {
        held_source_ = sil_find_source(s.lab, at, static_cast<double>(reach));
        s.chosen_source = {HUGE_VAL, 0};
    }
    if (is_new && held_source_ < 0) {
        sil_error error;
        s.documents.check(sil_press_brush(s.lab, brush_of(s, Implement::source), at, &error),
                          error);
        held_source_ = sil_find_source(s.lab, at, 0);
        return;
    }
    const bool is_dragged = ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    // A dropped file may have fewer sources.
    if (held_source_ < 0 || !(is_new || is_dragged) ||
        static_cast<size_t>(held_source_) >= sil_experiment_scene(s.lab).def.source_count) {
        return;
    }
    sil_field_source moved = s.source(held_source_);
    if (is_dragged && (moved.x != at.x || moved.z != at.z)) {
        moved.x = at.x;
        moved.z = at.z;
        // A move into a wall or off the grid is refused, and it stays where it was.
        sil_replace_source(s.lab, static_cast<size_t>(held_source_), &moved, nullptr);
    }
    s.chosen_source = {s.source(held_source_).x, s.source(held_source_).z};
}

// A press takes the emitter within `reach`, or else a new one, and a drag moves it.
void FieldView::take_emitter(Session &s, sil_spot at, float reach) {
    const sil_scene_file &scene = s.lab->setup.scene;
    if (ImGui::IsItemActivated()) {
        held_emitter_ = sil_find_emitter(s.lab, at, static_cast<double>(reach));
        const double radius = s.radii[static_cast<int>(Implement::smoke)];
        sil_error error;
        if (held_emitter_ < 0 &&
            s.documents.check(sil_place_emitter(s.lab, at, radius, &error), error)) {
            held_emitter_ = static_cast<int>(scene.def.system_count) - 1;
        }
    }
    // A dropped file may have other systems.
    const auto index = static_cast<size_t>(held_emitter_);
    if (index < scene.def.system_count && sil_is_tracer(&scene, index) &&
        ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        // A move into a wall or off the grid is refused, and it stays where it was.
        sil_move_emitter(s.lab, index, at, nullptr);
    }
}

// The line's ends can be taken, within `reach`, whatever the brush.
void FieldView::take_pointer(Session &s, sil_spot at, float reach) {
    const bool is_new = ImGui::IsItemActivated();
    if (is_new) {
        is_erasing_ = ImGui::IsMouseDown(ImGuiMouseButton_Right);
        held_end_ = held_emitter_ = -1;
        for (int end = 0; end < 2 && !is_erasing_; end++) {
            const double distance = std::hypot(at.x - s.line[end].x, at.z - s.line[end].z);
            held_end_ = distance <= static_cast<double>(reach) ? end : held_end_;
        }
        if (held_end_ < 0 && !is_erasing_ && s.implement == Implement::line) {
            s.line[0] = at;
            held_end_ = 1;
        }
    }
    if (held_end_ >= 0) {
        s.line[held_end_] = {ImClamp(at.x, -s.width() / 2, s.width() / 2),
                             ImClamp(at.z, -s.height() / 2, s.height() / 2)};
        return;
    }
    if (s.implement == Implement::probe && !is_erasing_) {
        return take_probe(s, at, reach);
    }
    if (s.implement == Implement::source && !is_erasing_) {
        return take_source(s, at, reach);
    }
    if (s.implement == Implement::smoke && !is_erasing_) {
        return take_emitter(s, at, reach);
    }
    const sil_brush brush = brush_of(s, is_erasing_ ? Implement::eraser : s.implement);
    sil_error error;
    s.documents.check(is_new ? sil_press_brush(s.lab, brush, at, &error)
                             : sil_drag_brush(s.lab, brush, last_, at, &error),
                      error);
    last_ = at;
}

void FieldView::draw(Session &s, const ImRect &place, float scale) {
    begin_panel("viewport", place, ImGuiWindowFlags_NoBackground);
    const char *const watch = s.lab->setup.scene.notes.watch;
    if (watch[0] != '\0') {
        wrapped_text(theme::plain, watch);
    }
    if (s.species_count() > 1) {
        draw_species_bar(s);
    }
    const Map map = fit(s, {place.Min.x + margin, ImGui::GetCursorScreenPos().y + 4,
                            place.Max.x - margin - legend_width, place.Max.y - footer_height});
    // A stroke may begin just outside, so that a wall can meet the edge.
    ImGui::SetCursorScreenPos(map.box.Min - ImVec2(margin, margin));
    ImGui::InvisibleButton("field", map.box.GetSize() + ImVec2(margin, margin) * 2,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    const bool is_held = ImGui::IsItemActive() && ImGui::IsMousePosValid();
    const bool is_over = ImGui::IsItemHovered() && map.box.Contains(ImGui::GetMousePos());
    const sil_spot at = map.spot(ImGui::GetMousePos());
    if (is_held) {
        take_pointer(s, at, static_cast<float>(mark_reach / map.zoom));
    }
    const ImVec2 pixels = ImMax(map.box.GetSize() * scale, {1, 1});
    sil_error error;
    if (s.documents.check(
            sil_paint_field_image(&field_image_, s.field(), &s.style, static_cast<int>(pixels.x),
                                  static_cast<int>(pixels.y), &error) &&
                sil_paint_field_image_particles(&field_image_, s.lab->run,
                                                s.lab->setup.scene.effects, s.lab->sprites, &error),
            error)) {
        ImGui::GetWindowDrawList()->AddImage(texture_of(&field_image_.image), map.box.Min,
                                             map.box.Max);
    }
    draw_edges(s.def().edges, map.box);
    if (field_image_.image.pixels != nullptr) {
        draw_legend(s.species(s.style.species), field_image_.scales[s.style.species], map.box);
    }
    if (s.shows_arrows) {
        draw_arrows(s, map);
    }
    draw_marks(s, map);
    if (is_over) {
        draw_cursor(s, map, is_held && is_erasing_ ? Implement::eraser : s.implement);
    }
    draw_footer(s, place,
                is_over ? describe(s, at)
                        : "Drag on the field to paint  ·  The right button erases");
    ImGui::End();
}

} // namespace studio::lab
