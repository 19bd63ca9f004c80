// The lab: its layout, menus and keys, its clock, and the way between the document and the run.
#include <memory>
#include <utility>
#include <vector>

#include "studio/lab/parts.hpp"
#include "studio/lab/session.hpp"

extern "C" {
#include "import/import.h"
#include "io/inputs.h"
#include "player/advice.h"
#include "studio/lab/results.h"
#include "studio/paths.h"
#include "studio/studio.h"
#include "window/loop.h"
}

namespace studio::lab {
namespace {

constexpr float bar_height = 40, palette_width = 228, settings_width = 304;
constexpr double fast_factor = 16;
// No tick begins after this much of a frame, so a heavy field slows down and the window does not.
constexpr int64_t tick_budget = SIL_SECOND / 200;
constexpr double advice_seconds = 10;

class Lab final : public Tool {
  public:
    explicit Lab(sil_renderer *window_renderer) : Tool(window_renderer) {
        s_.documents.tool_name = "lab";
        s_.documents.back_key = 'L';
    }

  private:
    bool start(const sil_host &host, const sil_tool_start &start, sil_error *error) override;
    void build(const Input &input, Frame &frame) override;
    bool open(const char *name, sil_scene_file *changed, sil_error *error);
    void choose_scene(const char *name);
    bool follow_document(sil_error *error);
    void begin_scene();
    void give_advice();
    void step();
    void record_edits();
    void take_key(SDL_Keycode key);
    void advance(double seconds);
    bool check_output(const char *path, sil_error *error) const;
    void ask_to_export(bool picture);
    void draw_export();
    void draw_scenes();
    void draw_transport();
    void draw_bar(const ImRect &place);
    void draw_problem(const ImRect &view_area);

    std::unique_ptr<sil_experiment, decltype(&sil_destroy_experiment)> experiment_{
        nullptr, sil_destroy_experiment};
    Session s_;
    Settings settings_;
    FieldView field_view_;
    sil_file_browser export_browser_;
    bool exports_picture_ = false; // Otherwise the plots.
    std::vector<sil_scene_notes> scenes_;
    uint64_t revision_ = 0, opening_ = 0; // As last seen.
    double ticks_owed_ = 0;
    sil_advice advice_ = {};
    bool wants_scenes_ = false;
};

// Where `changed` differs from the file, the difference is an unsaved edit.
bool Lab::open(const char *name, sil_scene_file *changed, sil_error *error) {
    sil_document *const document = &s_.documents.document;
    const bool is_file = name != nullptr && !sil_is_built_in_setup(name);
    if (is_file && changed == nullptr) {
        return sil_open_document(document, name, error);
    }
    sil_buffer content = {};
    const bool ok = (changed != nullptr ? sil_adopt_setup(name, changed, &content, error)
                                        : sil_read_setup(name, &content, error)) &&
                    (is_file && sil_open_document(document, name, nullptr)
                         ? sil_edit_document(document, sil_bytes_of(content), error)
                         : sil_start_document(document, sil_bytes_of(content), error));
    sil_free_buffer(&content);
    return ok;
}

bool Lab::start(const sil_host &host, const sil_tool_start &start, sil_error *error) {
    experiment_.reset(sil_create_experiment(&host, error));
    s_.lab = experiment_.get();
    if (experiment_ == nullptr) {
        return false;
    }
    s_.documents.end = start.end;
    return open(start.path, start.scene, error) && follow_document(error);
}

void Lab::choose_scene(const char *name) {
    s_.documents.leave_for([this, name] {
        sil_error error;
        s_.documents.check(open(name, nullptr, &error), error);
    });
}

void Lab::begin_scene() {
    advice_ = {};
    const double width = s_.width();
    const double shares[] = {0.03, 0.04, 0.01, 0.02};
    for (size_t i = 0; i < SDL_arraysize(shares); i++) {
        s_.radii[i] = sil_round_to_digits(width * shares[i], 1);
    }
    s_.radii[static_cast<int>(Implement::smoke)] = sil_round_to_digits(width * 0.02, 1);
    s_.radii[static_cast<int>(Implement::diffusion)] = sil_round_to_digits(width * 0.05, 1);
    s_.style.species = 0;
    s_.style.is_alone = false;
    s_.shows_chemistry = s_.def().species_count > 0;
    s_.painted_diffusion = sil_round_to_digits(sil_highest_diffusion(s_.field(), 0) / 10, 2);
    // Through the centres of a row of cells.
    const double z = s_.def().height % 2 == 0 ? s_.def().spacing / 2 : 0;
    const int inset = s_.def().width / 40;
    const double reach = width / 2 - (inset + 0.5) * s_.def().spacing;
    s_.line[0] = {-reach, z};
    s_.line[1] = {reach, z};
    s_.is_playing = true;
    // Around small deposits and trails, and over mixed colours, contours only clutter the picture.
    const sil_scene_def &def = s_.lab->setup.scene.def;
    s_.style.shows_contours =
        def.system_count == 0 && def.agents.count == 0 && s_.species_count() == 1;
    const char *const name = s_.lab->setup.scene.notes.name;
    s_.documents.untitled = name[0] != '\0' ? name : "untitled";
}

bool Lab::follow_document(sil_error *error) {
    const sil_document &document = s_.documents.document;
    if (revision_ == document.revision) {
        return true;
    }
    revision_ = document.revision;
    s_.refusal = {};
    const sil_bytes content = sil_bytes_of(document.content);
    if (opening_ == document.opening) {
        return sil_revise_experiment(s_.lab, content, error);
    }
    opening_ = document.opening;
    if (!sil_load_experiment(s_.lab, content, error)) {
        return false;
    }
    begin_scene();
    return true;
}

void Lab::record_edits() {
    sil_buffer content = {};
    sil_error error;
    s_.documents.check(sil_take_setup(s_.lab, &content, &error) &&
                           sil_edit_document(&s_.documents.document, sil_bytes_of(content), &error),
                       error);
    sil_free_buffer(&content);
    revision_ = s_.documents.document.revision;
}

void Lab::give_advice() {
    sil_error note;
    while (sil_take_advice(&advice_, s_.lab->run, &note)) {
        s_.documents.notify(note.message, advice_seconds);
    }
}

void Lab::step() {
    give_advice();
    sil_step_experiment(s_.lab);
    give_advice();
}

void Lab::take_key(SDL_Keycode key) {
    sil_error error;
    if (key >= SDLK_1 && key < SDLK_1 + implement_count) {
        s_.implement = static_cast<Implement>(key - SDLK_1);
    } else if (key == SDLK_RIGHT || key == SDLK_PERIOD) {
        s_.is_playing = false;
        if (sil_check_pace(s_.lab, nullptr)) {
            step();
        }
    } else if (key == SDLK_r || key == SDLK_HOME) {
        s_.documents.check(sil_restart_experiment(s_.lab, &error), error);
    } else if (key == SDLK_ESCAPE) {
        s_.chosen_source = s_.chosen_probe = {HUGE_VAL, 0};
    } else if (key == SDLK_k) {
        s_.documents.check(sil_start_from_present(s_.lab, &error), error);
    } else if (key == SDLK_s) {
        s_.style.species = (s_.style.species + 1) % s_.species_count();
    }
    s_.style.is_alone ^= key == SDLK_a;
    s_.shows_chemistry ^= key == SDLK_t;
    s_.is_fast ^= key == SDLK_f;
    s_.is_playing = (s_.is_playing != (key == SDLK_SPACE)) || (key == SDLK_f && s_.is_fast);
    s_.shows_arrows ^= key == SDLK_w;
    s_.style.shows_contours ^= key == SDLK_c;
    s_.style.shows_cells ^= key == SDLK_g;
    wants_scenes_ |= key == SDLK_p;
}

void Lab::advance(double seconds) {
    if (!s_.is_playing || ImGui::GetTopMostPopupModal() != nullptr ||
        !sil_check_pace(s_.lab, nullptr)) {
        return;
    }
    ticks_owed_ +=
        ImMin(seconds, 0.1) * double{SIL_TICKS_PER_SECOND} * (s_.is_fast ? fast_factor : 1);
    // Rounding keeps a display of 60 Hz at one tick a frame, whatever its jitter.
    for (const int64_t end = sil_now() + tick_budget; ticks_owed_ >= 0.5;) {
        step();
        ticks_owed_ = sil_now() < end ? ticks_owed_ - 1 : 0;
    }
}

// Refuses the scene's own file, and the grids, effects and sprites that it names.
bool Lab::check_output(const char *path, sil_error *error) const {
    sil_inputs inputs = {};
    const sil_scene_file &scene = s_.lab->setup.scene;
    sil_add_source_inputs(&inputs, s_.documents.document.path, scene.effects,
                          scene.def.system_count);
    const bool ok = sil_check_not_input(&inputs, path, error);
    sil_free_inputs(&inputs);
    return ok;
}

void Lab::ask_to_export(bool picture) {
    const char *const extension = picture ? ".png" : ".csv";
    exports_picture_ = picture;
    export_browser_.ask_to_save(picture ? "Export the picture to" : "Export the plots to",
                                extension, (s_.documents.file_stem() + extension).c_str());
}

void Lab::draw_export() {
    if (!export_browser_.draw()) {
        return;
    }
    const char *const path = export_browser_.path().c_str();
    const std::string stem = s_.documents.file_stem();
    sil_error error;
    const bool ok =
        check_output(path, &error) &&
        (exports_picture_ ? sil_export_field_picture(
                                s_.lab, s_.style.is_alone ? s_.style.species : SIL_ALL_SPECIES,
                                sil_base_name(stem.c_str()), path, &error)
                          : sil_export_plots(s_.lab, path, &error));
    if (s_.documents.check(ok, error)) {
        const uint64_t stride = s_.lab->series.stride;
        const std::string rows = stride == 1 ? "tick" : std::to_string(stride) + " ticks";
        s_.documents.notify(std::string("Wrote ") + sil_base_name(path) +
                            (exports_picture_ ? "" : ", with a row for every " + rows));
    }
}

void Lab::draw_scenes() {
    for (size_t i = scenes_.size(); i < sil_scene_count(); i++) {
        sil_scene_file scene = {};
        sil_load_scene(sil_scene_name(i), &scene, nullptr);
        scenes_.push_back(scene.notes);
        sil_free_scene_file(&scene);
    }
    const float room = ImGui::GetIO().DisplaySize.x - 70;
    const size_t columns = room >= 3 * 380 ? 3 : 2;
    const float width = ImMin(380.0F, room / static_cast<float>(columns));
    const auto card = [&](const char *name, const char *title, const char *watch) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        ImGui::PushID(title);
        if (ImGui::Button("", {width, 94})) {
            choose_scene(name);
            ImGui::CloseCurrentPopup();
        }
        ImGui::PopID();
        ImDrawList *const list = ImGui::GetWindowDrawList();
        const ImVec4 clip = {corner.x, corner.y, corner.x + width, corner.y + 92};
        list->AddText(theme::bold(), 16, corner + ImVec2(10, 8), theme::bright, title);
        list->AddText(theme::small(), 14, corner + ImVec2(10, 28), theme::plain, watch, nullptr,
                      width - 20, &clip);
    };
    card(nullptr, "A fresh start", "One source and two probes in a breeze, for you to build on.");
    for (size_t i = 0, shown = 1; i < scenes_.size(); i++) {
        if (scenes_[i].watch[0] != '\0') {
            if (shown++ % columns != 0) {
                ImGui::SameLine(0, 6);
            }
            card(sil_scene_name(i), scenes_[i].name, scenes_[i].watch);
        }
    }
}

void Lab::draw_transport() {
    const auto button = [this](bool is_pressed, SDL_Keycode key, const char *help) {
        explain(help);
        ImGui::SameLine(0, 4);
        if (is_pressed) {
            take_key(key);
        }
    };
    const bool is_changed = s_.lab->changed_at != 0;
    button(is_changed ? toggle_button("Restart", true, theme::warm) : ImGui::Button("Restart"),
           SDLK_r,
           is_changed ? "This run was changed on the way. The scene has those changes from tick 0: "
                        "restart to see exactly what its file replays (R)"
                      : "Back to tick 0, with all that you have painted (R)");
    button(main_button(s_.is_playing ? "Pause###play" : "Play###play", {64, 0}), SDLK_SPACE,
           "Play or pause (Space)");
    button(ImGui::Button("Step"), SDLK_RIGHT, "One tick (→)");
    button(s_.is_fast ? toggle_button("Fast", true, theme::accent) : ImGui::Button("Fast"), SDLK_f,
           "Fast-forward, up to 16 times (F)");
    ImGui::SameLine(0, 12);
    ImGui::TextColored(ImColor(theme::plain), "tick %s",
                       std::to_string(sil_scene_get_tick(s_.lab->run)).c_str());
}

void Lab::draw_bar(const ImRect &place) {
    DocumentSession &documents = s_.documents;
    begin_panel("bar", place);
    ImGui::SetCursorPos({8, 8});
    if (begin_menu("File")) {
        documents.file_menu_items();
        ImGui::Separator();
        if (ImGui::MenuItem("Export a picture of the field…", "Ctrl+E")) {
            ask_to_export(true);
        }
        if (ImGui::MenuItem("Export the plotted probes and mass as CSV…", "Ctrl+Shift+E")) {
            ask_to_export(false);
        }
        ImGui::Separator();
        if (ImGui::MenuItem("Keep the present field as the start", "K")) {
            take_key(SDLK_k);
        }
        ImGui::Separator();
        documents.leaving_menu_items();
        ImGui::EndPopup();
    }
    if (ImGui::Button("Scenes") || std::exchange(wants_scenes_, false)) {
        ImGui::OpenPopup("scenes");
    }
    explain("Ready-made experiments, each with what to watch (P)");
    ImGui::SameLine(0, 14);
    ImGui::SetNextWindowPos({8, bar_height - 2});
    ImGui::SetNextWindowSizeConstraints({},
                                        ImGui::GetIO().DisplaySize - ImVec2(16, bar_height + 6));
    if (ImGui::BeginPopup("scenes")) {
        draw_scenes();
        ImGui::EndPopup();
    }
    documents.undo_buttons();
    ImGui::SameLine(palette_width + 12);
    draw_transport();
    const std::string title = documents.title();
    const bool is_edited = sil_has_unsaved_changes(&documents.document);
    push_font(theme::bold());
    ImGui::SameLine(place.GetWidth() - (is_edited ? 146.0F : 98.0F) -
                    ImGui::CalcTextSize(title.c_str()).x);
    ImGui::TextUnformatted(title.c_str());
    ImGui::PopFont();
    if (is_edited) {
        ImGui::SameLine();
        ImGui::TextDisabled("edited");
    }
    ImGui::SameLine(place.GetWidth() - 84);
    if (ImGui::Button("Save", {72, 0})) {
        documents.save();
    }
    ImGui::End();
}

void Lab::draw_problem(const ImRect &view_area) {
    sil_error problem = s_.refusal;
    const bool has_stopped =
        problem.message[0] == '\0' && sil_field_has_stopped(s_.field(), &problem);
    if (problem.message[0] == '\0' && sil_check_pace(s_.lab, &problem)) {
        return;
    }
    ImGui::SetNextWindowPos({view_area.Max.x - 10, view_area.Min.y + 10}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSize({340, 0});
    ImGui::PushStyleColor(ImGuiCol_Border, theme::faded(theme::danger, 150));
    ImGui::Begin("problem", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoFocusOnAppearing |
                     (has_stopped ? ImGuiWindowFlags_NoMove : ImGuiWindowFlags_NoInputs));
    ImGui::PopStyleColor();
    wrapped_text(theme::danger, problem.message);
    if (has_stopped) {
        wrapped_text(theme::plain, "The run has stopped. It goes on from here when you change or "
                                   "remove a reaction.");
        if (ImGui::Button("Restart")) {
            take_key(SDLK_r);
        }
        ImGui::SameLine();
        s_.shows_chemistry |= !s_.shows_chemistry && ImGui::Button("Show the reactions");
    } else {
        wrapped_text(theme::plain, s_.refusal.message[0] != '\0' ? "The last good setting stays."
                                                                 : "The run waits until then.");
    }
    ImGui::End();
}

void Lab::build(const Input &input, Frame &frame) {
    sil_error error;
    if (s_.documents.begin_frame(input)) {
        if (!input.ctrl) {
            take_key(input.key);
        } else if (input.key == SDLK_e) {
            ask_to_export(!input.shift);
        }
    }
    s_.documents.check(follow_document(&error), error);
    s_.keep_species_in_range();
    if (input.dropped_file != nullptr) {
        s_.documents.open(input.dropped_file);
    }
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        s_.refusal = {};
    }
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float plots_height = ImFloor(ImClamp(size.y * 0.29F, 170.0F, 300.0F));
    const ImRect view_area = {palette_width, bar_height, ImMax(size.x - settings_width, 400.0F),
                              ImMax(size.y - plots_height, 200.0F)};
    draw_bar({0, 0, size.x, bar_height});
    draw_palette(s_, {0, bar_height, palette_width, view_area.Max.y});
    settings_.draw(s_, {view_area.Max.x, bar_height, size.x, view_area.Max.y},
                   {view_area.Max, size});
    advance(input.seconds);
    field_view_.draw(s_, view_area, frame.scale);
    draw_plots(s_, {0, view_area.Max.y, view_area.Max.x, size.y});
    draw_problem(view_area);
    const bool is_leaving = input.asks_to_close || (input.ctrl && input.key != 0);
    if (s_.lab->has_edits && (!ImGui::IsAnyMouseDown() || is_leaving)) {
        record_edits();
    }
    draw_export();
    s_.documents.end_frame(view_area, *this);
    frame.picture.background = {0.043F, 0.047F, 0.067F, 1};
    frame.is_moving = s_.is_playing || ImGui::IsAnyMouseDown();
    frame.is_finished = s_.documents.has_quit();
}

} // namespace
} // namespace studio::lab

sil_screen *sil_open_lab(sil_renderer *renderer, const sil_host *host, const sil_tool_start *start,
                         sil_error *error) {
    return studio::Tool::open<studio::lab::Lab>(renderer, host, start, error);
}
