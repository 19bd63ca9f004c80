#include "studio/editor/viewport.hpp"

#include <cmath>
#include <cstdio>
#include <utility>

#include "studio/editor/handles.hpp"

extern "C" {
#include "player/effect_summary.h"
}

namespace studio {
namespace {

constexpr float least_zoom = 1e-3F;
constexpr float most_zoom = 1e4F;

struct Backdrop {
    const char *name;
    sil_color color;
};

constexpr Backdrop backdrops[] = {{"Night", {0.035F, 0.04F, 0.065F, 1}},
                                  {"Grey", {0.36F, 0.37F, 0.4F, 1}},
                                  {"Sky", {0.45F, 0.66F, 0.87F, 1}},
                                  {"White", {1, 1, 1, 1}}};

void draw_grid(sil_view view, const ImRect &place) {
    const float step = std::pow(10.0F, std::ceil(std::log10(16 / view.scale.x))) * view.scale.x;
    const ImVec2 origin = {view.origin.x, view.origin.y};
    for (size_t axis = 0; axis < 2; axis++) {
        const float first = place.Min[axis] + std::fmod(origin[axis] - place.Min[axis], step);
        for (int i = 0; first + static_cast<float>(i) * step < place.Max[axis]; i++) {
            const float at = first + static_cast<float>(i) * step;
            ImRect line = place;
            line.Min[axis] = ImFloor(at);
            line.Max[axis] = line.Min[axis] + 1;
            ImGui::GetWindowDrawList()->AddRectFilled(
                line.Min, line.Max,
                theme::faded(theme::quiet, std::fabs(at - origin[axis]) < 1 ? 110 : 36));
        }
    }
}

} // namespace

Viewport::Viewport(EditorSession &session) : background(backdrops[0].color), session_(session) {
}

Viewport::~Viewport() {
    sil_free_trace(&trace_);
}

sil_view Viewport::view_in(const ImRect &place) const {
    const ImVec2 middle = place.GetCenter();
    return {{middle.x - centre_.x * zoom_, middle.y + centre_.y * zoom_}, {zoom_, -zoom_}};
}

// Until the user has dragged the emitter or cleared its path, an effect that shows nothing unless
// it moves goes in a figure of eight.
void Viewport::follow_workspace(bool is_new) {
    EditorSession &s = session_;
    sil_preview *const preview = s.preview;
    if (is_new) {
        sil_error error;
        const char *const path = s.documents.document.path;
        if (path[0] != '\0' &&
            !sil_read_workspace(path, std::make_unique<sil_draft>(s.draft).get(), &error)) {
            sil_prefix_error(&error, "The effect has opened without its workspace. ");
            s.documents.check(false, error);
        }
        references_.is_open = had_frame_ = false;
    }
    const sil_saved_drag &path = s.draft.workspace.path;
    const bool had_path = std::exchange(had_path_, path.is_set);
    if (!path.is_set && (is_new || had_path)) {
        preview->route.count = 0;
        if (sil_any_emits_by_distance(&preview->shown.effect) &&
            sil_emitter_route(preview)->count < 2) {
            const double seconds = sil_telling_length(&preview->shown.effect);
            sil_lay_figure_of_eight(&preview->route, ImMin(seconds, 6.0));
        }
        sil_restart_preview(preview);
    } else if (path.is_set && (sil_restore_drag(&path, &preview->route) || is_new)) {
        sil_restart_preview(preview);
    }
    if (is_new && path.count > 0) {
        s.length = ImMax(s.length, preview->route.points[preview->route.count - 1].t);
    }
}

void Viewport::draw_toolbar() {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {4, 4});
    if (ImGui::Button("Fit")) {
        fit();
    }
    explain("Show the whole effect (F)");
    ImGui::SameLine();
    shows_handles ^= toggle_button("Handles", shows_handles, theme::accent);
    explain("Show the handles (H)");
    ImGui::SameLine();
    shows_grid ^= toggle_button("Grid", shows_grid, theme::accent);
    explain("Show a grid (G)");
    ImGui::SameLine();
    if (toggle_button("World", session_.shows_world, theme::accent)) {
        tools_.toggle();
    }
    explain("Draw colliders, forces and targets for the particles to meet (W)");
    ImGui::SameLine();
    references_.is_open ^= toggle_button("Reference", references_.is_open, theme::accent);
    explain("A background and a character to judge the effect against (R)");
    ImGui::SameLine(0, 14);
    for (const Backdrop &backdrop : backdrops) {
        const sil_color color = backdrop.color;
        if (ImGui::ColorButton(backdrop.name, {color.r, color.g, color.b, 1},
                               ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop)) {
            background = color;
        }
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            theme::hovered, 4);
        explain("The background");
        ImGui::SameLine();
    }
    if (ImGui::Button("…")) {
        ImGui::OpenPopup("background");
    }
    explain("Another background");
    if (ImGui::BeginPopup("background")) {
        float channels[3] = {background.r, background.g, background.b};
        ImGui::ColorPicker3("##colour", channels,
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex);
        background = {ImSaturate(channels[0]), ImSaturate(channels[1]), ImSaturate(channels[2]), 1};
        ImGui::EndPopup();
    }
    if (session_.preview->route.count > 0) {
        ImGui::SameLine(0, 14);
        if (ImGui::Button("Clear path")) {
            session_.preview->route.count = 0;
            session_.keep_route();
            sil_restart_preview(session_.preview);
        }
    }
    if (session_.shows_world) {
        tools_.draw_buttons();
    }
    if (references_.is_open) {
        references_.draw_buttons();
    }
    ImGui::PopStyleVar();
}

void Viewport::navigate(const ImRect &place) {
    const ImGuiIO &io = ImGui::GetIO();
    ImGui::SetCursorScreenPos(place.Min);
    const bool is_released =
        ImGui::InvisibleButton("world", place.GetSize(), ImGuiButtonFlags_MouseButtonMask_);
    const bool is_taken = tools_.use_pointer(view_in(place), shows_handles);
    // A reference image may cover the picture, and takes only the left button.
    const bool pans_over_item = ImGui::IsWindowHovered() && !ImGui::IsAnyItemActive() &&
                                (ImGui::IsMouseDragging(1, 0) || ImGui::IsMouseDragging(2, 0));
    if (pans_over_item || (!is_taken && ImGui::IsItemActive() && !ImGui::IsItemActivated())) {
        centre_ = {centre_.x - io.MouseDelta.x / zoom_, centre_.y + io.MouseDelta.y / zoom_};
    }
    const sil_vec2 point = to_world(view_in(place), io.MousePos);
    if (!is_taken && is_released && io.MouseReleased[0] && io.MouseDragMaxDistanceSqr[0] < 9) {
        const bool is_picked = sil_pick_particle(
            &trace_, session_.preview, sil_hidden_emitters(&session_.draft), point, 20 / zoom_);
        session_.select_emitter(is_picked ? ImMin(trace_.emitter, session_.emitter_count() - 1)
                                          : session_.selected);
    }
    if (ImGui::IsWindowHovered() && io.MouseWheel != 0) {
        const float zoom = ImClamp(zoom_ * std::pow(1.2F, io.MouseWheel), least_zoom, most_zoom);
        centre_ = {ImLerp(point.x, centre_.x, zoom_ / zoom),
                   ImLerp(point.y, centre_.y, zoom_ / zoom)};
        zoom_ = zoom;
    }
}

void Viewport::draw_trace(sil_view view) const {
    ImDrawList *const list = ImGui::GetWindowDrawList();
    for (const auto &[color, width] :
         {std::pair{theme::faded(theme::well, 140), 4.0F}, std::pair{theme::bright, 1.5F}}) {
        for (int i = 0; i < SIL_TRACE_POINTS; i++) {
            if (trace_.is_alive[i]) {
                list->PathLineToMergeDuplicate(to_screen(view, trace_.points[i]));
            }
        }
        stroke_path(color, width);
    }
    const sil_traced_particle seen = sil_find_traced(&trace_, session_.preview->system);
    if (seen.is_alive) {
        const ImVec2 at = ImFloor(to_screen(view, seen.position));
        char text[64];
        std::snprintf(text, sizeof text, "%.2f of %.2f s", static_cast<double>(seen.age),
                      static_cast<double>(seen.lifetime));
        const ImVec2 size = theme::small()->CalcTextSizeA(14, FLT_MAX, 0, text);
        list->AddCircle(at, 8, theme::bright, 0, 1.5F);
        list->AddRectFilled(at + ImVec2(13, -10), at + ImVec2(25 + size.x, 10), theme::panel, 4);
        list->AddText(theme::small(), 14, at + ImVec2(19, -7), theme::bright, text);
    }
}

void Viewport::fit_now(const ImRect &place, const std::optional<sil_bounds> &frame) {
    const sil_bounds particles = sil_measure_preview(session_.preview, session_.length);
    ImRect all = {particles.min.x, particles.min.y, particles.max.x, particles.max.y};
    // A long floor or a strong blast must not make the particles too small to see.
    ImRect widest = all;
    widest.Expand(ImMax(10.0F, ImMax(all.GetWidth(), all.GetHeight()) / 2));
    for (const sil_thing &thing : session_.things()) {
        const sil_bounds box = sil_thing_bounds(&thing);
        const sil_vec2 offset = sil_thing_offset(&thing, session_.time);
        ImRect seen = {box.min.x, box.min.y, box.max.x, box.max.y};
        seen.Translate({offset.x, offset.y});
        if (sil_has_place(&thing) && seen.Overlaps(widest)) {
            seen.ClipWithFull(widest);
            all.Add(seen);
        }
    }
    if (frame) {
        all = {frame->min.x, frame->min.y, frame->max.x, frame->max.y};
        all.Expand(all.GetSize() * 0.08F); // Clear of the buttons.
    }
    centre_ = {all.GetCenter().x, all.GetCenter().y};
    zoom_ = ImClamp(
        0.9F * ImMin(place.GetWidth() / all.GetWidth(), place.GetHeight() / all.GetHeight()),
        least_zoom, frame ? most_zoom : 120.0F);
}

void Viewport::draw_hint(const ImRect &place, bool shows_frame) const {
    const char *hint = references_.is_open ? references_.hint() : tools_.hint();
    if (hint == nullptr && shows_export_) {
        hint = "The exported frames  ·  Click the preview to go back";
    } else if (hint == nullptr) {
        hint = shows_frame ? "Drag the frame's sides or corners to crop"
                           : "Drag to pan  ·  Scroll to zoom  ·  Click a particle for its path";
    }
    if (shows_handles || references_.is_open) {
        const ImVec2 at = place.GetBL() + ImVec2(12, -24);
        const ImVec2 size = theme::small()->CalcTextSizeA(14, FLT_MAX, 0, hint);
        ImDrawList *const list = ImGui::GetWindowDrawList();
        if (session_.draft.workspace.references[SIL_BACKGROUND].image[0] != '\0') {
            list->AddRectFilled(at - ImVec2(6, 3), at + size + ImVec2(6, 3), theme::panel, 4);
        }
        list->AddText(theme::small(), 14, at, theme::quiet, hint);
    }
}

void Viewport::draw(const ImRect &place, ExportDialog &exporter) {
    // The export's frame comes into sight once, and a resized window keeps the effect in sight.
    const std::optional<sil_bounds> frame = exporter.frame();
    wants_fit_ |= std::exchange(left_, place.Min.x) != place.Min.x || (frame && !had_frame_);
    had_frame_ = exporter.width() > 0 && (had_frame_ || frame);
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const ImVec2 last_size = std::exchange(window_size_, size);
    if (std::exchange(wants_fit_, false) || size.x != last_size.x || size.y != last_size.y) {
        fit_now(place, frame);
    }
    const sil_view view = view_in(place);
    references_.update({to_world(view, place.GetBL()), to_world(view, place.GetTR())});
    shows_export_ = exporter.enlarged() == ExportDialog::Enlarged::in_viewport;
    if (exporter.enlarged() == ExportDialog::Enlarged::over_viewport) {
        session_.is_recording = false;
        return;
    }
    begin_panel("viewport", place, ImGuiWindowFlags_NoBackground);
    ImGui::PushClipRect(place.Min, place.Max, false);
    if (shows_export_) {
        exporter.draw_in_viewport(view);
    }
    if (shows_grid) {
        draw_grid(view, place);
    }
    if (trace_.has_particle && !shows_export_) {
        draw_trace(view);
    }
    const bool shows_things = shows_handles && session_.shows_world;
    if (shows_things) {
        draw_things(session_, view, place);
    }
    draw_toolbar();
    const bool shows_emitter = shows_handles && !shows_export_ && !tools_.is_in_use() &&
                               !references_.is_open && session_.thing() == nullptr;
    session_.is_recording = session_.is_recording && shows_emitter;
    if (shows_things && !tools_.is_in_use()) {
        draw_thing_handles(session_, view, place);
    }
    if (shows_emitter) {
        draw_handles(session_, view, place);
    }
    if (!shows_export_) {
        exporter.draw_crop(view, place);
    }
    if (references_.is_open && !tools_.is_in_use()) {
        references_.draw_handles(view, place);
    }
    draw_hint(place, frame.has_value());
    navigate(place);
    ImGui::PopClipRect();
    ImGui::End();
}

void Viewport::compose(Frame &frame, const ImRect &place) {
    const float scale = frame.scale;
    const sil_view view = view_in(place);
    frame.is_moving |= sil_advance_trace(&trace_, session_.preview);
    frame.picture.background = background;
    frame.picture.alpha = 1;
    frame.picture.panel_count = 1;
    frame.picture.panels[0] = {
        .system = session_.preview->system,
        .effects = &session_.preview->shown,
        .world_seconds = session_.preview->time,
        .view = {{view.origin.x * scale, view.origin.y * scale}, {zoom_ * scale, -zoom_ * scale}},
        .clip = {{place.Min.x * scale, place.Min.y * scale},
                 {place.Max.x * scale, place.Max.y * scale}},
        .hidden_emitters = shows_export_ ? UINT32_MAX : sil_hidden_emitters(&session_.draft)};
    references_.compose(frame.picture, frame.picture.panels[0].view);
    if (const sil_surroundings *const all = session_.preview->surroundings) {
        sil_panel &panel = frame.picture.panels[0];
        panel.effects = all->file.effects;
        panel.world = all->world;
        panel.systems = all->systems;
        panel.draw_order = all->draw_order;
        panel.system_count = all->file.def.system_count;
    }
}

} // namespace studio
