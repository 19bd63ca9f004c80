#include "studio/editor/timeline.hpp"

#include <cmath>
#include <cstdio>

#include "studio/editor/emitters.hpp"
#include "studio/editor/world_commands.hpp"

namespace studio {
namespace {

constexpr double ticks_a_second = SIL_TICKS_PER_SECOND;
constexpr double tick = 1 / ticks_a_second;
constexpr double longest_frame = 0.25;
constexpr float row_height = 24;
constexpr float names_width = 200;
constexpr float rows_top = 66;
constexpr int most_rows = 6;

double on_tick(double time) {
    return std::round(time * ticks_a_second) / ticks_a_second;
}

// 1, 2 or 5 times a power of ten.
double round_step(double least) {
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

} // namespace

void advance_time(EditorSession &session, double seconds) {
    if (!session.is_playing || session.is_held) {
        return;
    }
    const bool in_region = session.loops && session.has_region;
    const double start = in_region ? session.region_start : 0;
    const double end = in_region ? session.region_end : session.length;
    session.time += ImMin(seconds, longest_frame);
    if (session.time > end && !session.is_recording) {
        session.time = session.loops ? start + std::fmod(session.time - start, end - start) : end;
        session.is_playing = session.loops;
    }
}

void toggle_playing(EditorSession &session) {
    session.is_playing = !session.is_playing;
    if (session.is_playing && session.time >= session.length) {
        session.time = 0;
    }
}

void step_time(EditorSession &session, int ticks) {
    session.is_playing = false;
    session.time = ImClamp(on_tick(session.time + ticks * tick), 0.0, session.length);
}

float Timeline::wanted_height() const {
    return rows_top + 8 +
           row_height * static_cast<float>(ImClamp(session_.emitter_count(), 2, most_rows));
}

float Timeline::x_of(double time) const {
    return left_ + (right_ - left_) * static_cast<float>(ImMin(time / session_.length, 1.0));
}

double Timeline::time_at(float x) const {
    const double share = static_cast<double>(ImSaturate((x - left_) / (right_ - left_)));
    return ImMin(on_tick(session_.length * share), session_.length);
}

// The length does not change during a drag, and an edit never shortens it to before a paused
// moment.
void Timeline::update_length() {
    EditorSession &s = session_;
    if (s.is_recording || !ImGui::IsAnyMouseDown() || chosen_length_ > 0) {
        const sil_drag &route = s.preview->route;
        const sil_effect &effect = s.preview->shown.effect;
        const double dragged = route.count > 1 ? route.points[route.count - 1].t : 0;
        const double changing = ImMin(sil_last_change(s.world.things, s.world.count), 3600.0);
        const double own =
            effect.count > 0 ? ImMax(sil_telling_length(&effect), ImMax(dragged, changing)) : 1;
        const bool keeps_time = !s.is_playing || s.is_recording;
        s.length = ImMax(chosen_length_ > 0 ? chosen_length_ : own, keeps_time ? s.time : 0);
    }
    s.region_end = s.has_region ? ImMin(s.region_end, s.length) : s.length;
    s.region_start = s.has_region && s.region_start < s.region_end ? s.region_start : 0;
    s.has_region = s.region_start > 0 || s.region_end < s.length;
}

void Timeline::draw_transport() {
    EditorSession &s = session_;
    if (icon_button("start", Icon::start, "To the start (Home)")) {
        s.time = s.region_start;
    }
    ImGui::SameLine(0, 0);
    ImGui::PushItemFlag(ImGuiItemFlags_ButtonRepeat, true);
    if (icon_button("back", Icon::back, "A tick back (←)")) {
        step_time(s, -1);
    }
    ImGui::PopItemFlag();
    ImGui::SameLine(0, 0);
    if (icon_button("play", s.is_playing ? Icon::pause : Icon::play, "Play or pause (Space)")) {
        toggle_playing(s);
    }
    ImGui::SameLine(0, 0);
    ImGui::PushItemFlag(ImGuiItemFlags_ButtonRepeat, true);
    if (icon_button("forward", Icon::forward, "A tick on (→)")) {
        step_time(s, 1);
    }
    ImGui::PopItemFlag();
    ImGui::SameLine(0, 6);
    s.loops ^=
        icon_button("loop", Icon::loop, "Loop between the ruler's markers (L)", true, s.loops);
    ImGui::SameLine(0, 14);
    const float text_left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ImGui::Text("%.2f s", s.time);
    ImGui::SameLine(ImMax(text_left + 48, ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x + 6));
    ImGui::SetNextItemWidth(80);
    double length = s.length;
    if (edit_number("##length", &length,
                    {.step = 0.05, .min = 0.1, .max = 86400, .prefix = "of ", .unit = "s"}) !=
            Change::none &&
        s.documents.check(length >= 0 && length <= 86400,
                          {"The timeline is from 0 to 86400 s long"})) {
        chosen_length_ = length > 0 ? ImMax(length, tick) : 0;
        s.time = length > 0 ? ImMin(s.time, length) : s.time;
    }
    explain("The timeline's length. Type 0 to let it follow the effect.");

    char living[48];
    const uint32_t count = sil_get_living_count(s.preview->system);
    std::snprintf(living, sizeof living, "%u particle%s", count, count == 1 ? "" : "s");
    const float left = right_ - ImGui::CalcTextSize(living).x;
    if (left > ImGui::GetItemRectMax().x + 8) {
        ImGui::SameLine(left - ImGui::GetWindowPos().x);
        ImGui::TextDisabled("%s", living);
    }
}

void Timeline::scrub(const char *id, const ImRect &place) {
    ImGui::SetCursorScreenPos(place.Min);
    ImGui::InvisibleButton(id, place.GetSize());
    if (ImGui::IsItemActive()) {
        session_.time = time_at(ImGui::GetMousePos().x);
        session_.is_held = true;
        session_.is_playing = false;
    }
}

void Timeline::drag_region_end(const char *id, double &time, const ImRect &ruler, float side) {
    EditorSession &s = session_;
    const float x = x_of(time);
    ImGui::SetCursorScreenPos({x - 7, ruler.Max.y - 11});
    ImGui::InvisibleButton(id, {14, 11});
    const bool is_near = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (ImGui::IsItemActive()) {
        const double wanted = time_at(ImGui::GetMousePos().x);
        time = side > 0 ? ImMax(ImMin(wanted, s.region_end - tick), 0.0)
                        : ImMax(wanted, s.region_start + tick);
        s.has_region = s.loops = true;
    }
    if (is_near) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
    explain("Drag to loop a part");
    ImGui::GetWindowDrawList()->AddTriangleFilled({x, ruler.Max.y - 10},
                                                  {x + 9 * side, ruler.Max.y}, {x, ruler.Max.y},
                                                  is_near   ? theme::bright
                                                  : s.loops ? theme::accent
                                                            : theme::quiet);
}

// When the selected thing exists, and its keys, which a click goes to.
void Timeline::draw_thing_times(const sil_thing &thing, const ImRect &ruler) {
    ImDrawList *const list = ImGui::GetWindowDrawList();
    const ImU32 color = color_of(thing.type);
    const float y = ruler.Max.y - 8;
    for (int x = static_cast<int>(left_); x < static_cast<int>(right_); x += 2) {
        const float at = static_cast<float>(x);
        if (sil_is_present(&thing, time_at(at))) {
            list->AddRectFilled({at, y - 1}, {at + 2, y + 1}, theme::faded(color, 130));
        }
    }
    float last = -FLT_MAX;
    for (const sil_path_key &key : std::span(thing.path, thing.path_count)) {
        const float x = x_of(key.seconds);
        if (key.seconds < 0 || key.seconds > session_.length || x < last + 4) {
            continue;
        }
        last = x;
        ImGui::PushID(static_cast<int>(&key - thing.path));
        ImGui::SetCursorScreenPos({x - 5, y - 6});
        if (ImGui::InvisibleButton("key", {10, 10})) {
            session_.time = key.seconds;
            session_.is_playing = false;
        }
        ImGui::PopID();
        explain("A key of the path. Click to go there.");
        list->AddNgonFilled({x, y}, 6, ImGui::IsItemHovered() ? theme::bright : color, 4);
    }
}

void Timeline::draw_ruler(const ImRect &place) {
    EditorSession &s = session_;
    ImDrawList *const list = ImGui::GetWindowDrawList();
    const double step = round_step(s.length * 70 / static_cast<double>(right_ - left_));
    for (int mark = 0; mark * step <= s.length; mark++) {
        const float x = ImFloor(x_of(mark * step));
        char text[32];
        std::snprintf(text, sizeof text, "%g", mark * step);
        list->AddRectFilled({x, place.Min.y + 4}, {x + 1, place.Max.y}, theme::hovered);
        if (x + 24 < right_) {
            list->AddText(theme::small(), 14, {x + 5, place.Min.y + 1}, theme::quiet, text);
        }
    }
    list->AddRectFilled({x_of(s.region_start), place.Max.y - 2}, {x_of(s.region_end), place.Max.y},
                        theme::faded(s.loops ? theme::accent : theme::quiet, 150));
    drag_region_end("region start", s.region_start, place, 1);
    drag_region_end("region end", s.region_end, place, -1);
    if (s.thing() != nullptr) {
        draw_thing_times(*s.thing(), place);
    }
    scrub("ruler", place);
}

// Solid while particles are born, and fading while the last of them live. Dragged, it is delayed.
void Timeline::draw_bar(int emitter, const ImRect &row) {
    EditorSession &s = session_;
    if (emitter >= s.preview->shown.effect.count) {
        return;
    }
    const sil_activity activity = sil_activity_of(&s.preview->shown.effect, emitter);
    sil_desc &desc = s.draft.file.effect.emitters[emitter];
    const float start = ImMin(x_of(activity.start), right_ - 4);
    const float last = ImMax(x_of(activity.last_birth), start + 4);
    const ImRect bar = {start, row.Min.y + 5, ImMax(x_of(activity.end), last), row.Max.y - 5};
    ImGui::PushID(emitter);
    ImGui::SetCursorScreenPos(bar.Min);
    ImGui::InvisibleButton("bar", bar.GetSize());
    ImGui::PopID();
    if (ImGui::IsItemActivated()) {
        s.select_emitter(emitter);
        grabbed_delay_ = desc.delay_seconds;
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        const double moved = static_cast<double>(ImGui::GetMouseDragDelta().x / (right_ - left_));
        desc.delay_seconds =
            ImMax(std::round((grabbed_delay_ + moved * s.length) * 100) / 100, 0.0);
    }
    const bool is_lit = emitter == s.selected || ImGui::IsItemHovered();
    explain("When this emitter is active. Drag it to change the delay.");
    const bool is_hidden = (sil_hidden_emitters(&s.draft) >> emitter & 1U) != 0;
    const ImU32 color = is_hidden ? theme::control
                        : is_lit  ? IM_COL32(72, 144, 200, 255)
                                  : IM_COL32(62, 76, 104, 255);
    ImDrawList *const list = ImGui::GetWindowDrawList();
    const ImU32 head = theme::faded(color, 150);
    const ImU32 tail = theme::faded(color, 40);
    list->AddRectFilledMultiColor({last - 2, bar.Min.y}, bar.Max, head, tail, tail, head);
    list->AddRectFilled(bar.Min, {last, bar.Max.y}, color, 2);
}

bool Timeline::draw_rows(const ImRect &place) {
    ImGui::SetCursorScreenPos(place.Min);
    ImGui::BeginChild("rows", place.GetSize());
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImDrawList *const list = ImGui::GetWindowDrawList();
    bool wants_rename = false;
    float top = corner.y;
    for (int emitter = 0; emitter < session_.emitter_count(); emitter++, top += row_height) {
        const ImRect track = {left_, top + 1, right_, top + row_height - 1};
        wants_rename |=
            draw_emitter_row(session_, emitter, {corner.x, track.Min.y, left_ - 10, track.Max.y});
        if (emitter == session_.selected && emitter != seen_selected_) {
            ImGui::ScrollToItem(ImGuiScrollFlags_KeepVisibleEdgeY);
            seen_selected_ = emitter;
        }
        list->AddRectFilled(track.Min, track.Max, theme::well);
        draw_bar(emitter, track);
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    scrub("tracks", {left_, corner.y, right_, top});
    ImGui::PopStyleVar();
    const float x = ImFloor(x_of(session_.time));
    list->AddRectFilled({x - 1, corner.y}, {x + 1, top}, theme::warm);
    ImGui::EndChild();
    return wants_rename;
}

bool Timeline::draw(const ImRect &place) {
    update_length();
    session_.is_held = false;
    left_ = place.Min.x + 12 + names_width;
    right_ = place.Max.x - 20;
    begin_panel("timeline", place);
    ImGui::SetCursorPos({20, 8});
    ImGui::AlignTextToFramePadding();
    heading("Emitters");
    ImGui::SetCursorPos({12, rows_top - 28});
    draw_emitter_buttons(session_);
    ImGui::SetCursorPos({12 + names_width, 8});
    draw_transport();
    const ImRect ruler = {left_, place.Min.y + rows_top - 28, right_, place.Min.y + rows_top};
    draw_ruler(ruler);
    const bool wants_rename =
        draw_rows({place.Min.x + 12, ruler.Max.y, place.Max.x - 4, place.Max.y - 6});
    const float x = ImFloor(x_of(session_.time));
    ImDrawList *const list = ImGui::GetWindowDrawList();
    list->AddRectFilled({x - 1, ruler.Min.y + 4}, {x + 1, ruler.Max.y}, theme::warm);
    list->AddTriangleFilled({x - 6, ruler.Min.y}, {x + 6, ruler.Min.y}, {x, ruler.Min.y + 8},
                            theme::warm);
    ImGui::End();
    return wants_rename;
}

} // namespace studio
