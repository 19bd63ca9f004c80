#include "studio/editor/export_dialog.hpp"

#include <algorithm>
#include <memory>
#include <utility>

extern "C" {
#include "core/error.h"
#include "studio/paths.h"
#include "window/loop.h"
}

namespace studio {
namespace {

constexpr int64_t slice = 25 * SIL_MILLISECOND;
constexpr float usual_height = 540; // With an outcome and a note.
const char *const extensions[] = {".png", ".png", ".gif", ".webp"};

void choice_row(const char *label, int *choice, std::initializer_list<const char *> names,
                const char *help) {
    start_row(label);
    explain(help);
    choose(label, choice, names.begin(), static_cast<int>(names.size()));
}

// The job refuses what is typed beyond the limits, and says why.
void number_row(const char *label, int *values, int count, sil_range limits, const char *format,
                const char *help) {
    const int min = static_cast<int>(limits.min);
    const int max = static_cast<int>(limits.max);
    start_row(label);
    ImGui::PushID(label);
    ImGui::DragScalarN("##number", ImGuiDataType_S32, values, count, max > 1000 ? 1 : 0.1F, &min,
                       &max, format);
    ImGui::PopID();
    explain(help);
}

bool has_props(const sil_effect &effect) {
    return std::any_of(effect.emitters, effect.emitters + effect.count,
                       [](const sil_desc &desc) { return desc.prop; });
}

} // namespace

ExportDialog::~ExportDialog() {
    cancel();
}

void ExportDialog::cancel() {
    sil_cancel_export(std::exchange(job_, nullptr));
    sil_destroy_scene(std::exchange(scene_, nullptr));
}

sil_path ExportDialog::emitter_path() const {
    const sil_effect &effect = session_.preview->shown.effect;
    return sil_preview_path(session_.preview, ImMax(session_.length, sil_telling_length(&effect)));
}

// The job gets a world of its own, since the preview's goes when the file is reloaded.
bool ExportDialog::make_world(sil_export_source *source, sil_error *error) {
    const EditorSession &s = session_;
    cancel();
    if (!sil_needs_scene(&s.world)) {
        return true;
    }
    sil_scene_file whole;
    if (sil_draft_as_scene(&s.draft.file, &s.world, &whole, error)) {
        scene_ = sil_create_bare_scene(&s.preview->host, whole.def, error);
    }
    sil_free_scene_file(&whole);
    source->world = scene_ != nullptr ? sil_scene_edit_world(scene_, error) : nullptr;
    return source->world != nullptr;
}

// All but the view and the background.
sil_export_options ExportDialog::chosen_options(const char *output) const {
    const Look &look = looks_[format_];
    const bool is_sheet = format_ == SIL_EXPORT_SHEET;
    sil_export_options options = options_;
    options.format = static_cast<sil_export_format>(format_);
    options.output = output;
    options.width = look.size[0];
    options.height = look.size[1];
    options.columns = is_sheet ? grid_[0] : 0;
    options.rows = is_sheet ? grid_[1] : 0;
    options.fps = look.fps;
    options.start = span_ != 0 ? session_.region_start : options.start;
    options.duration = span_ != 0 ? session_.region_end - session_.region_start : 0;
    options.premultiplied &= is_sheet || format_ == SIL_EXPORT_SEQUENCE;
    return options;
}

// Plans only the emitters that can be seen, so that a hidden emitter adds no blank frames.
bool ExportDialog::plan(const sil_export_options &options, sil_export_plan *plan,
                        sil_error *error) const {
    const auto visible = std::make_unique<sil_effect_file>(session_.draft.file);
    sil_get_visible_effect(&session_.draft, &visible->effect);
    if (visible->effect.count == 0) {
        return SIL_FAIL(error, "Every emitter is muted, so there is nothing to export.");
    }
    const sil_path route = emitter_path();
    const sil_export_source effect = {.effect = visible.get(), .path = &route};
    sil_notes notes = {};
    return sil_plan_export(&effect, &options, plan, &notes, error);
}

// Invalid choices show no length. The reason appears when the user tries to export.
void ExportDialog::draw_length() const {
    sil_export_plan planned;
    start_row("Length");
    if (plan(chosen_options("%d"), &planned, nullptr)) {
        ImGui::Text("%.4g s in %d frame%s", planned.options.duration, planned.frames,
                    planned.frames == 1 ? "" : "s");
    } else {
        ImGui::TextDisabled("–");
    }
}

void ExportDialog::draw_choices() {
    const char *const formats[] = {"Sprite sheet", "PNG frames", "GIF", "WebP"};
    choose("format", &format_, formats, 4);
    ImGui::Dummy({0, 2});
    Look &look = looks_[format_];
    number_row("Frame size", look.size, 2, {1, SIL_MAX_CANVAS_SIDE}, "%d px", "Width and height");
    if (format_ == SIL_EXPORT_SHEET) {
        number_row("Columns, rows", grid_, 2, {1, 64}, "%d",
                   "The frames share the duration evenly");
        number_row("Padding", &options_.padding, 1, {0, SIL_EXPORT_MAX_PADDING}, "%d px",
                   "Clear pixels between frames");
    } else {
        start_row("Frame rate");
        edit_number("##fps", &look.fps,
                    {.step = 0.5, .min = 1, .max = SIL_EXPORT_MAX_FPS, .unit = "a second"});
    }
    if (format_ == SIL_EXPORT_WEBP) {
        number_row("Quality", &options_.quality, 1, {1, SIL_EXPORT_LOSSLESS}, "%d",
                   "100 is lossless");
    }
    choice_row("Time", &span_, {"The effect's own", "Timeline's loop"}, "What the frames span");
    draw_length();
    choice_row("Framing", &framing_, {"Fit the effect", "As in the view"}, "What a frame shows");
    choice_row("Background", &look.backdrop, {"Transparent", "Dark", "The view's"},
               "What lies behind the particles. A transparent GIF shows a glow as dots.");
    number_row("Supersampling", &options_.supersample, 1, {1, SIL_EXPORT_MAX_SUPERSAMPLE}, "%d ×",
               "Samples across a pixel, for smoother fine detail");
    number_row("Motion blur", &options_.motion_blur, 1, {1, SIL_EXPORT_MAX_BLUR},
               options_.motion_blur == 1 ? "%d instant (none)" : "%d instants",
               "How many instants are blended into each frame");
    start_row("");
    ImGui::Checkbox("Loop without a seam", &options_.loop);
    explain("Adjusts an endless effect so that the last frame leads into the first");
    if (format_ == SIL_EXPORT_SHEET || format_ == SIL_EXPORT_SEQUENCE) {
        start_row("");
        ImGui::Checkbox("Premultiplied alpha", &options_.premultiplied);
        explain("For engines that expect it");
    }
    if (has_props(session_.draft.file.effect)) {
        start_row("");
        ImGui::Checkbox("Leave out props", &options_.hides_props);
        explain("Such as a fire's logs, for a game that draws its own");
    }
}

void ExportDialog::ask_for_file() {
    const std::string stem = session_.documents.file_stem();
    // A sheet's own JSON file must not fall on the effect's.
    const char *const suffix = format_ == SIL_EXPORT_SHEET      ? "_sheet"
                               : format_ == SIL_EXPORT_SEQUENCE ? "_%03d"
                                                                : "";
    browser_.ask_to_save("Export to", extensions[format_],
                         (stem + suffix + extensions[format_]).c_str());
}

void ExportDialog::start(std::string path, sil_bounds view, sil_color background) {
    const EditorSession &s = session_;
    const bool is_sheet = format_ == SIL_EXPORT_SHEET;
    const size_t dot = path.rfind('.');
    if (format_ == SIL_EXPORT_SEQUENCE &&
        sil_export_format_of(path.c_str()) != SIL_EXPORT_SEQUENCE) {
        path.insert(dot, "_%03d");
    }
    output_ = path;
    notes_.clear();
    has_failed_ = true;
    if (is_sheet && sil_export_format_of(path.c_str()) == SIL_EXPORT_SEQUENCE) {
        outcome_ = "A sheet is one file. For numbered files, choose PNG frames.";
        return;
    }
    // The browser has asked before replacing the picture, but knows nothing of its JSON file.
    const std::string json = path.substr(0, dot) + ".json";
    if (is_sheet && sil_file_exists(json.c_str()) && !sil_file_exists(path.c_str())) {
        outcome_ = std::string("The sheet's JSON file would replace ") +
                   sil_base_name(json.c_str()) + ". Choose another name.";
        return;
    }
    sil_export_options options = chosen_options(path.c_str());
    options.document = s.documents.document.path[0] != '\0' ? s.documents.document.path : nullptr;
    options.has_view = framing_ != 0;
    options.view = view;
    const sil_rgba8 night = sil_heatmap_color(0);
    const sil_color backdrops[] = {{},
                                   {static_cast<float>(night.r) / 255,
                                    static_cast<float>(night.g) / 255,
                                    static_cast<float>(night.b) / 255, 1},
                                   background};
    options.has_background = true;
    options.background = backdrops[looks_[format_].backdrop];
    const sil_path route = emitter_path();
    sil_export_source effect = {.effect = &s.draft.file,
                                .seed = s.world.system.seed,
                                .hidden_emitters = sil_hidden_emitters(&s.draft),
                                .path = &route};
    sil_error error = s.problem;
    sil_export_plan planned;
    if (!s.has_problem() && plan(options, &planned, &error) && make_world(&effect, &error)) {
        if (effect.hidden_emitters != 0 && options.duration == 0) {
            options.duration = planned.options.duration;
        }
        job_ = sil_start_export(&s.preview->host, &effect, &options, &error);
    }
    has_failed_ = job_ == nullptr;
    outcome_ = has_failed_ ? error.message : "";
}

void ExportDialog::work() {
    const int64_t end = sil_now() + slice;
    sil_error error;
    while (!has_failed_ && !sil_is_export_ready(job_) && sil_now() < end) {
        has_failed_ = !sil_step_export(job_, &error);
    }
    if (has_failed_) {
        cancel();
        outcome_ = error.message;
    } else if (sil_is_export_ready(job_)) {
        for (int i = 0; const char *const note = sil_get_export_note(job_, i); i++) {
            notes_.emplace_back(note);
        }
        const std::string frames = std::to_string(sil_get_export_frame_count(job_));
        has_failed_ = !sil_finish_export(std::exchange(job_, nullptr), &error);
        outcome_ = has_failed_ ? error.message
                               : "Wrote " + frames + " frames to " + sil_base_name(output_.c_str());
    }
}

void ExportDialog::draw_outcome() const {
    if (is_working()) {
        ImGui::ProgressBar(static_cast<float>(sil_get_export_progress(job_)), {-FLT_MIN, 8}, "");
    } else if (!outcome_.empty()) {
        wrapped_text(has_failed_ ? theme::danger : theme::accent, outcome_.c_str());
        for (const std::string &note : notes_) {
            wrapped_text(theme::quiet, note.c_str());
        }
    }
}

void ExportDialog::draw_buttons() {
    const auto is_pressed = [](ImGuiKey key) {
        return !ImGui::IsWindowAppearing() && !GImGui->ActiveIdPreviousFrame &&
               ImGui::IsKeyPressed(key, false);
    };
    const ImVec2 size = {(ImGui::GetContentRegionAvail().x - 8) / 2, 30};
    if (ImGui::Button(is_working() ? "Cancel" : "Close", size) || is_pressed(ImGuiKey_Escape)) {
        is_open_ = is_working();
        outcome_ = is_working() ? "Cancelled. No file was written." : "";
        cancel();
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(is_working());
    if (main_button("Export…", size) || (!is_working() && is_pressed(ImGuiKey_Enter))) {
        ask_for_file();
    }
    ImGui::EndDisabled();
}

void ExportDialog::draw(sil_bounds view, sil_color background) {
    if (browser_.draw()) {
        start(browser_.path(), view, background);
    }
    if (is_working()) {
        work();
    }
    // It gives way to the browser and to any question, and then comes back.
    if (is_open_ && !browser_.is_open() && GImGui->OpenPopupStack.empty()) {
        ImGui::OpenPopup("export");
    }
    place_dialogue(440);
    // It hangs from its top, so that the formats stay under the pointer as its height changes.
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos(ImFloor({display.x / 2, ImMax((display.y - usual_height) / 2, 0.0F)}),
                            ImGuiCond_Always, {0.5F, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {20, 18});
    const bool is_shown = ImGui::BeginPopupModal(
        "export", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!is_shown) {
        return;
    }
    heading("Export");
    ImGui::Dummy({0, 2});
    ImGui::BeginDisabled(is_working());
    draw_choices();
    ImGui::EndDisabled();
    ImGui::Dummy({0, 2});
    draw_outcome();
    ImGui::Dummy({0, 2});
    draw_buttons();
    if (!is_open_ || browser_.is_open()) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace studio
