#include "studio/editor/export_dialog.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "studio/editor/handles.hpp"
#include "studio/widgets/folder.h"

extern "C" {
#include "core/error.h"
#include "studio/paths.h"
#include "window/loop.h"
}

namespace studio {
namespace {

constexpr int64_t slice = 25 * SIL_MILLISECOND;
const char *const extensions[] = {".png", ".png", ".gif", ".webp"};

enum Tab { frames_tab, picture_tab, pixel_art_tab };

// The panel is narrower than the inspector, and so are its labels.
void start_setting(const char *label) {
    const float left = ImGui::GetCursorPosX();
    start_row(label);
    ImGui::SetCursorPosX(left + 98);
}

bool choice_row(const char *label, int *choice, std::initializer_list<const char *> names,
                const char *help) {
    start_setting(label);
    explain(help);
    return choose(label, choice, names.begin(), static_cast<int>(names.size()));
}

// The job refuses what is typed beyond the limits, and says why.
void number_row(const char *label, int *values, int count, sil_range limits, const char *format,
                const char *help) {
    const int min = static_cast<int>(limits.min);
    const int max = static_cast<int>(limits.max);
    start_setting(label);
    ImGui::PushID(help);
    ImGui::DragScalarN("##number", ImGuiDataType_S32, values, count, max > 1000 ? 1 : 0.1F, &min,
                       &max, format);
    ImGui::PopID();
    explain(help);
}

void tick_row(const char *label, bool *is_on, const char *help) {
    ImGui::Checkbox(label, is_on);
    explain(help);
}

bool has_props(const sil_effect &effect) {
    return std::any_of(effect.emitters, effect.emitters + effect.count,
                       [](const sil_desc &desc) { return desc.prop; });
}

// What a frame of that size shows, when it must show all of `box`.
sil_bounds widened_to(sil_bounds box, const int size[2]) {
    const sil_bounds pixels = {{}, {static_cast<float>(size[0]), static_cast<float>(size[1])}};
    const sil_view view = sil_fit_view(box, pixels);
    return {sil_view_to_world(view, {0, pixels.max.y}), sil_view_to_world(view, {pixels.max.x, 0})};
}

void shade_around(const ImRect &frame, const ImRect &place) {
    ImRect hole = frame;
    hole.ClipWithFull(place);
    for (const ImRect &part : {ImRect(place.Min, {place.Max.x, hole.Min.y}),
                               ImRect({place.Min.x, hole.Max.y}, place.Max),
                               ImRect({place.Min.x, hole.Min.y}, hole.GetBL()),
                               ImRect(hole.GetTR(), {place.Max.x, hole.Max.y})}) {
        ImGui::GetBackgroundDrawList()->AddRectFilled(part.Min, part.Max, IM_COL32(0, 0, 0, 110));
    }
}

} // namespace

bool ExportDialog::take_key(const Input &input) {
    if (!is_open_ || input.is_repeat) {
        return false;
    }
    if (input.key == SDLK_ESCAPE) {
        if (!std::exchange(is_enlarged_, false)) {
            cancel_or_close();
        }
        return true;
    }
    wants_file_ = (input.key == SDLK_RETURN || input.key == SDLK_KP_ENTER) && !is_working();
    return wants_file_;
}

// A PNG may be a sprite too, so it is a palette only while the tab asks for one.
bool ExportDialog::take_drop(const char *path) {
    const bool wants_palette = is_open_ && tab_ == pixel_art_tab &&
                               session_.export_settings().palette == SIL_COLORS_FROM_FILE;
    if (!sil_has_extension(path, wants_palette ? ".gpl .hex .png" : ".gpl .hex")) {
        return false;
    }
    choose_palette(path);
    is_open_ = true;
    tab_ = pixel_art_tab;
    return true;
}

// One that cannot be read changes nothing.
void ExportDialog::choose_palette(const char *path) {
    char absolute[SIL_PATH_CAPACITY] = "";
    sil_error error;
    if (session_.documents.check(
            sil_absolute_path(path, absolute, &error) && check_palette(absolute, &error), error)) {
        sil_export_settings &settings = session_.export_settings();
        std::strncpy(settings.palette_file, absolute, sizeof settings.palette_file);
        settings.palette = SIL_COLORS_FROM_FILE;
        sil_set_pixel_art(&settings, true);
        preview_.renew();
    }
}

// The timeline's loop belongs to the document while its export uses it. Only the user's own drag
// is an edit: a loop that a shorter effect cuts would otherwise make a step that cannot be undone.
void ExportDialog::share_loop(bool is_new) {
    EditorSession &s = session_;
    sil_export_settings &settings = s.export_settings();
    const std::pair region = {s.region_start, s.region_end};
    const bool has_moved = std::exchange(region_, region) != region;
    if (settings.span != SIL_SPAN_LOOP) {
        return;
    }
    double *const seconds = settings.loop_seconds;
    if (is_new || !std::ranges::equal(settings.loop_seconds, shared_.loop_seconds)) {
        s.has_region = seconds[1] > seconds[0];
        s.region_start = seconds[0];
        s.region_end = s.has_region ? seconds[1] : s.length;
    } else if (shared_.span != SIL_SPAN_LOOP ||
               (has_moved && (ImGui::IsMouseDown(0) || ImGui::IsMouseReleased(0)))) {
        seconds[0] = s.has_region ? s.region_start : 0;
        seconds[1] = s.has_region ? s.region_end : 0;
    }
    if (has_moved) {
        preview_.renew();
    }
}

// So does the view's colour. It follows an opening or an undo, and otherwise the document it.
void ExportDialog::share_color(bool is_new, sil_color &background) {
    sil_export_settings &settings = session_.export_settings();
    float *const color = settings.view_color;
    if (settings.formats[settings.format].backdrop == SIL_BACKDROP_OF_VIEW) {
        if (is_new || !std::ranges::equal(settings.view_color, shared_.view_color)) {
            background = {color[0], color[1], color[2], 1};
        }
        color[0] = background.r;
        color[1] = background.g;
        color[2] = background.b;
    }
}

void ExportDialog::update(double seconds) {
    if (opening_ != session_.documents.document.opening) {
        preview_.clear();
        outcome_.clear();
    }
    if (browser_.draw()) {
        start(browser_.path());
    }
    // Only now, or the browser would take the same Enter for its answer.
    if (std::exchange(wants_file_, false)) {
        ask_for_file();
    }
    if (palette_browser_.draw()) {
        choose_palette(palette_browser_.path().c_str());
    }
    if (is_working()) {
        work();
    }
    if (is_open_) {
        preview_.update(seconds);
    } else {
        preview_.clear();
        is_enlarged_ = false;
    }
}

// ---- The settings.

void ExportDialog::draw_frames_tab() {
    sil_export_settings &settings = session_.export_settings();
    sil_format_settings &own = settings.formats[settings.format];
    number_row("Frame size", own.size, 2, {1, SIL_MAX_CANVAS_SIDE}, "%d px", "Width and height");
    if (settings.format == SIL_EXPORT_SHEET) {
        number_row("Cells", settings.grid, 2, {1, 64}, "%d",
                   "Columns and rows. The frames share the duration evenly.");
        number_row("Padding", &settings.padding, 1, {0, SIL_EXPORT_MAX_PADDING}, "%d px",
                   "Clear pixels between frames");
    } else {
        start_setting("Frame rate");
        double fps = own.fps;
        edit_number("##fps", &fps,
                    {.step = 0.5, .min = 1, .max = SIL_EXPORT_MAX_FPS, .unit = "a second"});
        own.fps = std::isfinite(fps) ? fps : own.fps;
    }
    if (choice_row("Framing", &settings.framing, {"Fit", "Crop"},
                   "Fit the whole effect, or show what is in the frame that you drag") &&
        settings.framing == SIL_FRAMING_CROP && preview_.layout() != nullptr) {
        settings.crop = preview_.layout()->view;
    }
    choice_row(
        "Time", &settings.span, {"Effect", "Timeline"},
        "The frames span the effect's own length, or the loop between the timeline's markers");
    tick_row("Loop without a seam", &settings.loop,
             "Adjusts an endless effect so that the last frame leads into the first");
}

void ExportDialog::draw_picture_tab() {
    sil_export_settings &settings = session_.export_settings();
    choice_row("Background", &settings.formats[settings.format].backdrop,
               {"None", "Dark", "View's"},
               "What lies behind the particles. A transparent GIF shows a glow as dots.");
    if (!settings.is_pixel_art) {
        number_row("Supersample", &settings.supersample, 1, {1, SIL_EXPORT_MAX_SUPERSAMPLE}, "%d ×",
                   "Samples across a pixel, for smoother fine detail");
        number_row("Motion blur", &settings.motion_blur, 1, {1, SIL_EXPORT_MAX_BLUR},
                   settings.motion_blur == 1 ? "%d instant (none)" : "%d instants",
                   "How many instants are blended into each frame");
    }
    if (settings.format == SIL_EXPORT_WEBP) {
        number_row("Quality", &settings.quality, 1, {1, SIL_EXPORT_LOSSLESS}, "%d",
                   "100 is lossless. The preview does not show the losses.");
    }
    if (settings.format <= SIL_EXPORT_SEQUENCE && !settings.is_pixel_art) {
        tick_row("Premultiplied alpha", &settings.premultiplied, "For engines that expect it");
    }
    if (settings.hides_props || has_props(session_.draft.file.effect)) {
        tick_row("Leave out props", &settings.hides_props,
                 "Such as a fire's logs, for a game that draws its own");
    }
}

void ExportDialog::draw_swatches() const {
    const std::span<const ImU32> colors = preview_.colors();
    const float width = ImGui::GetContentRegionAvail().x;
    const size_t across = colors.size() <= 12 ? 12 : colors.size() <= 32 ? 16 : 32;
    const float side = ImFloor(width / static_cast<float>(across));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (size_t i = 0; i < colors.size(); i++) {
        if (i % across != 0) {
            ImGui::SameLine();
        }
        ImGui::Dummy({side, side});
        ImGui::GetWindowDrawList()->AddRectFilled(
            ImGui::GetItemRectMin(), ImGui::GetItemRectMax() - ImVec2(1, 1), colors[i]);
        if (ImGui::IsItemHovered()) {
            ImGui::SetTooltip("#%02X%02X%02X", colors[i] >> IM_COL32_R_SHIFT & 255,
                              colors[i] >> IM_COL32_G_SHIFT & 255,
                              colors[i] >> IM_COL32_B_SHIFT & 255);
        }
    }
    ImGui::PopStyleVar();
}

void ExportDialog::draw_pixel_art_tab() {
    sil_export_settings &settings = session_.export_settings();
    bool is_pixel_art = settings.is_pixel_art;
    tick_row("Pixel art", &is_pixel_art,
             "Particles on whole pixels, with hard edges and no half-clear pixel");
    sil_set_pixel_art(&settings, is_pixel_art);
    ImGui::BeginDisabled(!settings.is_pixel_art);
    tick_row("Dither", &settings.dithers, "Fades and in-between colours become an ordered pattern");
    ImGui::SameLine(98);
    tick_row("Outline", &settings.has_outline, "A line of one pixel around all that is drawn");
    if (settings.has_outline) {
        ImGui::SameLine();
        ImGui::ColorEdit3("##outline", settings.outline_color,
                          ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoDragDrop |
                              ImGuiColorEditFlags_NoOptions);
        for (float &channel : settings.outline_color) {
            channel = ImSaturate(channel);
        }
    }
    int palette = settings.palette;
    choice_row("Palette", &palette, {"None", "Count", "File"},
               "Keep every colour, find a number of them for all frames, or use a file's");
    bool asks = palette == SIL_COLORS_FROM_FILE && settings.palette_file[0] == '\0' &&
                palette != settings.palette;
    settings.palette = asks ? settings.palette : palette;
    if (settings.palette == SIL_COLORS_COUNTED) {
        number_row("", &settings.colors, 1, {SIL_EXPORT_MIN_COLORS, SIL_EXPORT_MAX_COLORS},
                   "%d colours", "So many are found for all frames, with the outline's");
    } else if (settings.palette == SIL_COLORS_FROM_FILE) {
        start_setting("");
        const std::string name = sil_base_name(settings.palette_file);
        asks = ImGui::Button((name + "###palette").c_str(), {-FLT_MIN, 0});
        explain("A .gpl, a .hex or a PNG, as Aseprite and Lospec save them. It may be dropped.");
    }
    if (asks) {
        palette_browser_.ask_to_open("Palette", ".gpl .hex .png", settings.palette_file);
    }
    ImGui::EndDisabled();
    if (settings.is_pixel_art && settings.palette != SIL_COLORS_ALL) {
        draw_swatches();
    }
}

void ExportDialog::draw_tabs() {
    const char *const names[] = {"Frames", "Picture", "Pixel art"};
    const ImVec2 size = {ImFloor(ImGui::GetContentRegionAvail().x / 3), ImGui::GetFrameHeight()};
    ImDrawList *const list = ImGui::GetWindowDrawList();
    for (int tab = 0; tab < 3; tab++) {
        if (tab > 0) {
            ImGui::SameLine(0, 0);
        }
        tab_ = ImGui::InvisibleButton(names[tab], size) ? tab : tab_;
        const ImRect box = {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
        const bool is_lit = tab == tab_ || ImGui::IsItemHovered();
        list->AddText(ImFloor(box.GetCenter() - ImGui::CalcTextSize(names[tab]) / 2),
                      is_lit ? theme::bright : theme::quiet, names[tab]);
        list->AddRectFilled(box.GetBL() - ImVec2(0, tab == tab_ ? 2 : 1), box.Max,
                            tab == tab_ ? theme::accent : theme::line);
    }
    ImGui::BeginChild("settings", {0, -footer_height_});
    if (tab_ == frames_tab) {
        draw_frames_tab();
    } else if (tab_ == picture_tab) {
        draw_picture_tab();
    } else {
        draw_pixel_art_tab();
    }
    ImGui::EndChild();
}

// ---- The job.

void ExportDialog::ask_for_file() {
    const int format = session_.export_settings().format;
    const std::string stem = session_.documents.file_stem();
    // A sheet's own JSON file must not fall on the effect's.
    const char *const suffix = format == SIL_EXPORT_SHEET      ? "_sheet"
                               : format == SIL_EXPORT_SEQUENCE ? "_%03d"
                                                               : "";
    browser_.ask_to_save("Export to", extensions[format],
                         (stem + suffix + extensions[format]).c_str());
}

void ExportDialog::start(std::string path) {
    const int format = session_.export_settings().format;
    const bool is_sheet = format == SIL_EXPORT_SHEET;
    const size_t dot = path.rfind('.');
    if (format == SIL_EXPORT_SEQUENCE &&
        sil_export_format_of(path.c_str()) != SIL_EXPORT_SEQUENCE) {
        path.insert(dot, "_%03d");
    }
    output_ = path;
    notes_.clear();
    has_failed_ = true;
    if (is_sheet && sil_export_format_of(path.c_str()) == SIL_EXPORT_SEQUENCE) {
        outcome_ = "A sheet is one file. For numbered files, choose PNGs.";
        return;
    }
    // The browser has asked before replacing the picture, but knows nothing of its JSON file.
    const std::string json = path.substr(0, dot) + ".json";
    if (is_sheet && sil_file_exists(json.c_str()) && !sil_file_exists(path.c_str())) {
        outcome_ = std::string("The sheet's JSON file would replace ") +
                   sil_base_name(json.c_str()) + ". Choose another name.";
        return;
    }
    sil_error error;
    request_ = ExportRequest::make(session_, path.c_str(), &error);
    has_failed_ = request_ == nullptr || !request_->start(&error);
    outcome_ = has_failed_ ? error.message : "";
    if (has_failed_) {
        request_.reset();
    }
}

void ExportDialog::work() {
    const int64_t end = sil_now() + slice;
    sil_export *&job = request_->job;
    sil_error error;
    while (!has_failed_ && !sil_is_export_ready(job) && sil_now() < end) {
        has_failed_ = !sil_step_export(job, &error);
    }
    if (has_failed_) {
        outcome_ = error.message;
        request_.reset();
    } else if (sil_is_export_ready(job)) {
        for (int i = 0; const char *const note = sil_get_export_note(job, i); i++) {
            notes_.emplace_back(note);
        }
        const std::string frames = std::to_string(sil_get_export_frame_count(job));
        has_failed_ = !sil_finish_export(std::exchange(job, nullptr), &error);
        outcome_ = has_failed_ ? error.message
                               : "Wrote " + frames + " frames to " + sil_base_name(output_.c_str());
        request_.reset();
    }
}

void ExportDialog::cancel_or_close() {
    is_open_ = is_working();
    outcome_ = is_working() ? "Cancelled. No file was written." : "";
    request_.reset();
}

// ---- The panel.

void ExportDialog::draw_outcome() const {
    if (is_working()) {
        ImGui::ProgressBar(static_cast<float>(sil_get_export_progress(request_->job)),
                           {-FLT_MIN, 8}, "");
    } else if (!outcome_.empty()) {
        push_font(theme::small());
        wrapped_text(has_failed_ ? theme::danger : theme::accent, outcome_.c_str());
        std::string notes;
        for (const std::string &note : notes_) {
            notes += (notes.empty() ? "" : "\n") + note;
        }
        if (notes_.size() > 1) {
            ImGui::TextDisabled("%zu notes", notes_.size());
            explain(notes.c_str());
        } else if (!notes.empty()) {
            wrapped_text(theme::quiet, notes.c_str());
        }
        ImGui::PopFont();
    }
}

void ExportDialog::draw_buttons() {
    const ImVec2 size = {(ImGui::GetContentRegionAvail().x - 8) / 2, 30};
    if (ImGui::Button(is_working() ? "Cancel" : "Close", size)) {
        cancel_or_close();
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(is_working());
    if (main_button("Export…", size)) {
        ask_for_file();
    }
    ImGui::EndDisabled();
}

void ExportDialog::draw_preview(float height) {
    is_enlarged_ ^= ImGui::InvisibleButton("preview", {ImGui::GetContentRegionAvail().x, height});
    explain("The frames that will be written. Click to see them larger, over any reference.");
    const ImRect box = {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    preview_.draw(box);
    const std::string caption = preview_.caption();
    push_font(theme::small());
    ImGui::TextDisabled("%s", caption.c_str());
    ImGui::PopFont();
}

ExportDialog::Enlarged ExportDialog::enlarged() const {
    const bool has_reference =
        std::ranges::any_of(session_.draft.workspace.references,
                            [](const sil_reference &each) { return each.image[0] != '\0'; });
    if (!is_enlarged_) {
        return Enlarged::no;
    }
    return has_reference && preview_.layout() != nullptr ? Enlarged::in_viewport
                                                         : Enlarged::over_viewport;
}

void ExportDialog::draw_in_viewport(sil_view view) {
    preview_.draw_frame(on_screen(view, preview_.layout()->view));
}

void ExportDialog::draw_enlarged(const ImRect &view_area) {
    begin_panel("enlarged preview", view_area);
    ImGui::SetCursorScreenPos(view_area.Min);
    ImGui::PushClipRect(view_area.Min, view_area.Max, false);
    const bool closes = ImGui::InvisibleButton("preview", view_area.GetSize());
    preview_.draw(view_area);
    ImGui::GetWindowDrawList()->AddText(theme::small(), 14, view_area.GetBL() + ImVec2(12, -24),
                                        theme::quiet, "Click to go back to the handles");
    ImGui::PopClipRect();
    ImGui::End();
    is_enlarged_ = !closes;
}

void ExportDialog::draw(const ImRect &place, const ImRect &view_area, sil_color &background) {
    if (is_open_) {
        if (enlarged() == Enlarged::over_viewport) {
            draw_enlarged(view_area);
        }
        begin_panel("export", place);
        draw_preview(place.GetHeight() >= 620 ? 256 : 128);
        const char *const formats[] = {"Sheet", "PNGs", "GIF", "WebP"};
        choose("format", &session_.export_settings().format, formats, SIL_FORMAT_COUNT);
        draw_tabs();
        const float top = ImGui::GetCursorPosY();
        draw_outcome();
        draw_buttons();
        footer_height_ = ImGui::GetCursorPosY() - top;
        ImGui::End();
    }
    const uint64_t opening = session_.documents.document.opening;
    const bool is_new = std::exchange(opening_, opening) != opening;
    share_loop(is_new);
    share_color(is_new, background);
    shared_ = session_.export_settings();
}

std::optional<sil_bounds> ExportDialog::frame() const {
    const sil_export_settings &settings = session_.export_settings();
    const int *const size = settings.formats[settings.format].size;
    const sil_bounds crop = settings.crop;
    if (is_open_ && settings.framing == SIL_FRAMING_FIT && preview_.layout() != nullptr) {
        return preview_.layout()->view;
    }
    if (is_open_ && settings.framing == SIL_FRAMING_CROP && size[0] > 0 && size[1] > 0 &&
        crop.max.x > crop.min.x && crop.max.y > crop.min.y) {
        return widened_to(crop, size);
    }
    return std::nullopt;
}

// Dragging the fitted frame makes it a crop. It keeps the shape of a frame.
void ExportDialog::draw_crop(sil_view view, const ImRect &place) {
    sil_export_settings &settings = session_.export_settings();
    const bool is_cropped = settings.framing == SIL_FRAMING_CROP;
    const std::optional<sil_bounds> known = this->frame();
    if (!known) {
        return;
    }
    sil_bounds box = *known;
    const ImRect frame = on_screen(view, box);
    shade_around(frame, place);
    const ImU32 color = is_cropped ? theme::bright : theme::plain;
    bool is_dragged = corner_handles("The size of the export's frame", box, view, color);
    const float reach = 4;
    int side = 0;
    for (ImRect edge : {ImRect(frame.Min, frame.GetTR()), ImRect(frame.GetBL(), frame.Max),
                        ImRect(frame.Min, frame.GetBL()), ImRect(frame.GetTR(), frame.Max)}) {
        edge.Expand(reach);
        edge.ClipWithFull(place);
        ImGui::PushID(side++);
        if (edge.GetWidth() >= 1 && edge.GetHeight() >= 1) {
            is_dragged |= move_handle("crop", edge, box, view);
            explain("The export's frame. Drag a side to move it.");
        }
        ImGui::PopID();
    }
    if (is_dragged) {
        settings.framing = SIL_FRAMING_CROP;
        settings.crop = box;
    }
}

} // namespace studio
