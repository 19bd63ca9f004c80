// The effect editor: its layout, menus and keys, and the way from the document to the preview.
#include <cstring>
#include <memory>

#include "import/import.h"
#include "sillage/presets.h"
#include "studio/editor/emitters.hpp"
#include "studio/editor/export_dialog.hpp"
#include "studio/editor/inspector.hpp"
#include "studio/editor/losses.hpp"
#include "studio/editor/timeline.hpp"
#include "studio/editor/viewport.hpp"
#include "studio/editor/world_commands.hpp"
#include "studio/widgets/starters.h"

extern "C" {
#include "studio/editor/sprite_choice.h"
#include "studio/lab/setup.h"
#include "studio/studio.h"
}

namespace studio {
namespace {

constexpr float bar_height = 40;
constexpr float inspector_width = 360;

// What fills the window under the bar.
enum class Page { effect, presets, starters };

class Editor final : public Tool {
  public:
    using Tool::Tool;

  private:
    bool start(const sil_host &host, const sil_tool_start &start, sil_error *error) override;
    void build(const Input &input, Frame &frame) override;
    bool start_from(const sil_effect_file &file, sil_error *error);
    void choose_preset(const char *name);
    void choose_starter(const char *name);
    void toggle_page(Page page);
    void follow_document();
    void edit_document();
    void begin_effect();
    void take_drop(const char *path);
    void take_key(const Input &input);
    void draw_menus();
    void draw_bar(const ImRect &place);
    void draw_presets(const ImRect &place);
    void draw_problem(const ImRect &view_area);

    std::unique_ptr<sil_preview, decltype(&sil_destroy_preview)> preview_{nullptr,
                                                                          sil_destroy_preview};
    EditorSession session_;
    Inspector inspector_{session_};
    Losses losses_;
    Timeline timeline_{session_};
    Viewport viewport_{session_};
    ExportDialog export_{session_};
    sil_effect_browser presets_;
    const char *chosen_preset_ = "";
    Page page_ = Page::effect;
    uint64_t revision_ = 0, opening_ = 0, sprites_version_ = 0; // As last seen.
    double next_poll_ = 0;
};

bool Editor::start_from(const sil_effect_file &file, sil_error *error) {
    sil_draft draft;
    return sil_make_draft(&file, &draft, error) &&
           sil_start_document(&session_.documents.document, {&draft, sizeof draft}, error);
}

bool make_content(const sil_tool_start &start, sil_buffer *content, sil_error *error) {
    sil_draft draft;
    return start.scene != nullptr    ? sil_draft_from_scene(start.path, start.scene, content, error)
           : start.effect == nullptr ? sil_draft_kind.read(start.path, content, error)
                                     : sil_make_draft(start.effect, &draft, error) &&
                                           sil_set_buffer(content, {&draft, sizeof draft}, error);
}

// Where the effect differs from its file, as after --set, the difference is an unsaved edit.
bool Editor::start(const sil_host &host, const sil_tool_start &start, sil_error *error) {
    preview_.reset(sil_create_preview(&host, error));
    session_.preview = preview_.get();
    if (preview_ == nullptr) {
        return false;
    }
    session_.documents.end = start.end;
    sil_document *const document = &session_.documents.document;
    const bool is_built_in = start.path != nullptr && sil_is_built_in_setup(start.path);
    sil_buffer given = {};
    bool ok = make_content(start, &given, error);
    if (ok && (start.path == nullptr || is_built_in ||
               !sil_open_document(document, start.path, nullptr))) {
        ok = sil_start_document(document, sil_bytes_of(given), error);
    } else if (ok) {
        sil_draft_kind.copy_workspace(sil_bytes_of(document->saved), &given);
        ok = sil_draft_kind.saves_alike(sil_bytes_of(given), sil_bytes_of(document->saved)) ||
             sil_edit_document(document, sil_bytes_of(given), error);
    }
    sil_free_buffer(&given);
    if (!ok) {
        return false;
    }
    follow_document();
    page_ = start.shows_browser ? Page::presets : Page::effect;
    return true;
}

void Editor::choose_preset(const char *name) {
    session_.documents.leave_for([this, name] {
        sil_effect_file file;
        sil_error error;
        if (session_.documents.check(
                sil_load_effect(name, &file, &error) && start_from(file, &error), error)) {
            chosen_preset_ = name;
        }
    });
}

void Editor::choose_starter(const char *name) {
    session_.documents.leave_for([this, name] {
        sil_effect_file file;
        sil_draft draft;
        sil_error error;
        const char *const workspace = sil_starter_workspace(name);
        const bool is_made =
            sil_load_starter(name, &file, &error) && sil_make_draft(&file, &draft, &error) &&
            (workspace == nullptr ||
             sil_parse_workspace(workspace, std::strlen(workspace), nullptr, &draft, &error));
        draft.is_untitled = 1;
        if (is_made) {
            sil_suggest_export(&file.effect, &draft.workspace.export_settings);
        }
        if (session_.documents.check(is_made && sil_start_document(&session_.documents.document,
                                                                   {&draft, sizeof draft}, &error),
                                     error)) {
            chosen_preset_ = "";
        }
    });
}

void Editor::toggle_page(Page page) {
    page_ = page_ == page ? Page::effect : page;
}

void Editor::begin_effect() {
    EditorSession &s = session_;
    const sil_effect &effect = s.preview->shown.effect;
    s.select_emitter(0);
    s.shows_world = s.world.count > 0 || sil_any_meets_world(effect.emitters, effect.count);
    viewport_.world_tools().put_down();
    s.time = 0;
    s.length = effect.count > 0 ? sil_telling_length(&effect) : 1;
    s.is_playing = true;
    s.has_region = false;
    page_ = Page::effect;
    inspector_.clear_search();
    viewport_.follow_workspace(true);
    timeline_.reset();
    viewport_.deselect();
    viewport_.fit();
}

void Editor::follow_document() {
    EditorSession &s = session_;
    const sil_document &document = s.documents.document;
    if (revision_ == document.revision) {
        return;
    }
    const size_t things_before = s.world.count;
    sil_error error;
    if (!s.documents.check(sil_unpack_draft_world(sil_bytes_of(document.content), &s.world, &error),
                           error)) {
        return;
    }
    revision_ = document.revision;
    std::memcpy(&s.draft, document.content.data, sizeof s.draft);
    // After an undo that adds or removes a thing, the index may be another's.
    s.selected_thing = s.world.count == things_before ? s.selected_thing : -1;
    s.selected = ImMin(s.selected, s.emitter_count() - 1);
    s.documents.untitled = s.draft.file.name[0] != '\0' ? s.draft.file.name : "untitled";
    const sil_effect &shown = s.preview->shown.effect;
    const bool has_new_image =
        shown.count == s.emitter_count() &&
        std::strcmp(shown.emitters[s.selected].shape.image, s.desc().shape.image) != 0;
    if (sil_show_effect(s.preview, &s.draft.file, &s.world, &s.problem)) {
        s.problem = {};
        if (has_new_image) {
            viewport_.fit();
        }
    }
    if (s.problem.system > 0) {
        s.problem.emitter = -1; // It is not one of the draft's.
    }
    s.thing_at_fault = -1;
    for (size_t i = 0; s.has_problem() && s.problem.emitter < 0 && i < s.world.count; i++) {
        if (!sil_validate_thing(&s.world.things[i], nullptr)) {
            s.thing_at_fault = static_cast<int>(i);
            break;
        }
    }
    if (opening_ != document.opening) {
        opening_ = document.opening;
        losses_.read(document.path);
        losses_.read_scene(s.world);
        begin_effect();
    } else {
        viewport_.follow_workspace(false);
    }
}

// A draft that could not follow the document must not be written over it.
void Editor::edit_document() {
    EditorSession &s = session_;
    sil_buffer content = {};
    sil_error error;
    s.documents.check(revision_ != s.documents.document.revision ||
                          (sil_pack_draft(&s.draft, &s.world, &content, &error) &&
                           sil_edit_document(&s.documents.document, sil_bytes_of(content), &error)),
                      error);
    sil_free_buffer(&content);
}

void Editor::take_drop(const char *path) {
    const char *const ending = std::strrchr(path, '.');
    if ((ending != nullptr && SDL_strcasecmp(ending, sil_draft_kind.extension) == 0) ||
        sil_is_foreign_file(path)) {
        session_.documents.open(path);
        return;
    }
    if (export_.take_drop(path)) {
        return;
    }
    if (viewport_.references().is_open) {
        return viewport_.references().choose(path);
    }
    if (session_.desc().shape.type == SIL_SHAPE_IMAGE) {
        choose_shape_image_file(session_, path);
        return;
    }
    sil_error error;
    session_.documents.check(sil_choose_sprite_file(&session_.draft, session_.selected, path,
                                                    session_.preview->sprites, &error),
                             error);
}

void Editor::take_key(const Input &input) {
    constexpr SDL_Keycode ctrl = 1 << 29; // No key's code has this bit.
    EditorSession &s = session_;
    if (page_ == Page::effect && viewport_.world_tools().take_key(input)) {
        return;
    }
    if (page_ == Page::effect && export_.take_key(input)) {
        return;
    }
    switch (input.key | (input.ctrl ? ctrl : 0)) {
    case SDLK_SPACE:
        return toggle_playing(s);
    case SDLK_LEFT:
    case SDLK_RIGHT:
        return step_time(s, (input.key == SDLK_LEFT ? -1 : 1) * (input.shift ? 10 : 1));
    case SDLK_HOME:
        s.time = s.region_start;
        return;
    case SDLK_UP:
    case SDLK_DOWN:
        return s.select_emitter(
            ImClamp(s.selected + (input.key == SDLK_UP ? -1 : 1), 0, s.emitter_count() - 1));
    case SDLK_l:
        s.loops = !s.loops;
        return;
    case SDLK_n:
        return sil_draft_reseed(&s.draft);
    case SDLK_a:
        return add_emitter(s);
    case SDLK_d | ctrl:
        return duplicate_emitter(s);
    case SDLK_DELETE:
        return delete_emitter(s);
    case SDLK_F2:
        return inspector_.focus_name();
    case SDLK_f | ctrl:
        return inspector_.focus_search();
    case SDLK_e | ctrl:
        page_ = Page::effect;
        return export_.toggle();
    case SDLK_r:
        viewport_.references().is_open ^= true;
        return;
    case SDLK_p:
        return toggle_page(Page::presets);
    case SDLK_n | ctrl:
        page_ = Page::starters;
        return;
    case SDLK_ESCAPE:
        page_ = Page::effect;
        viewport_.references().is_open = false;
        return viewport_.deselect();
    case SDLK_f:
        return viewport_.fit();
    case SDLK_h:
        viewport_.shows_handles = !viewport_.shows_handles;
        return;
    case SDLK_g:
        viewport_.shows_grid = !viewport_.shows_grid;
        return;
    default:
        return;
    }
}

void Editor::draw_menus() {
    const auto item = [this](const char *label, const char *keys, SDL_Keycode key) {
        if (ImGui::MenuItem(label, keys)) {
            take_key({.key = key, .ctrl = std::strncmp(keys, "Ctrl", 4) == 0});
        }
    };
    if (begin_menu("File")) {
        item("New…", "Ctrl+N", SDLK_n);
        item("Start from a preset…", "P", SDLK_p);
        session_.documents.file_menu_items();
        item("Export…", "Ctrl+E", SDLK_e);
        ImGui::Separator();
        session_.documents.leaving_menu_items();
        ImGui::EndPopup();
    }
    if (begin_menu("Edit")) {
        session_.documents.edit_menu_items();
        ImGui::Separator();
        item("Add an emitter", "A", SDLK_a);
        const std::string what =
            session_.thing() != nullptr ? noun_of(*session_.thing()) : "emitter";
        item(("Duplicate the " + what).c_str(), "Ctrl+D", SDLK_d);
        item(("Rename the " + what).c_str(), "F2", SDLK_F2);
        item(("Delete the " + what).c_str(), "Del", SDLK_DELETE);
        ImGui::Separator();
        item("New seed", "N", SDLK_n);
        item("Find a field", "Ctrl+F", SDLK_f);
        ImGui::EndPopup();
    }
}

void Editor::draw_bar(const ImRect &place) {
    DocumentSession &documents = session_.documents;
    begin_panel("bar", place);
    ImGui::SetCursorPos({8, 8});
    draw_menus();
    ImGui::SameLine(0, 10);
    documents.undo_buttons();
    ImGui::SameLine(0, 14);
    if (page_ == Page::presets ? toggle_button("Presets", true, theme::accent)
                               : ImGui::Button("Presets")) {
        toggle_page(Page::presets);
    }
    explain("Start from a preset or an effect of the gallery (P)");
    ImGui::SameLine(0, 4);
    if (ImGui::Button("New seed")) {
        sil_draft_reseed(&session_.draft);
    }
    explain("Another take of the same effect (N)");

    const std::string title = documents.title();
    push_font(theme::bold());
    ImGui::SameLine(ImFloor((place.GetWidth() - ImGui::CalcTextSize(title.c_str()).x) / 2));
    ImGui::TextUnformatted(title.c_str());
    ImGui::PopFont();
    if (sil_has_unsaved_changes(&documents.document)) {
        ImGui::SameLine();
        ImGui::TextDisabled("edited");
    }
    ImGui::SameLine(place.GetWidth() - 176);
    if (ImGui::Button("Save", {72, 0})) {
        documents.save();
    }
    ImGui::SameLine();
    if (main_button("Export…", {84, 0})) {
        take_key({.key = SDLK_e, .ctrl = true});
    }
    ImGui::End();
}

void Editor::draw_presets(const ImRect &place) {
    begin_panel("presets", place);
    ImGui::AlignTextToFramePadding();
    const bool is_new = page_ == Page::starters;
    heading(is_new ? "New effect" : "Pick an effect to start from");
    ImGui::SameLine(place.GetWidth() - 252);
    if (ImGui::Button(is_new ? "Gallery and presets" : "Blank and starters", {160, 0})) {
        page_ = is_new ? Page::presets : Page::starters;
    }
    ImGui::SameLine(place.GetWidth() - 84);
    if (ImGui::Button("Close", {72, 0})) {
        page_ = Page::effect;
    }
    ImGui::BeginChild(is_new ? "starters" : "presets");
    if (const char *const name =
            is_new ? presets_.draw_starters() : presets_.draw(session_.draft.file.name)) {
        is_new ? choose_starter(name) : choose_preset(name);
    }
    ImGui::EndChild();
    ImGui::End();
}

void Editor::draw_problem(const ImRect &view_area) {
    ImGui::SetNextWindowPos(view_area.Min + ImVec2(12, session_.shows_world ? 74 : 46));
    ImGui::SetNextWindowSize({ImMin(view_area.GetWidth() - 24, 520.0F), 0});
    ImGui::PushStyleColor(ImGuiCol_Border, theme::faded(theme::danger, 150));
    ImGui::Begin("problem", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleColor();
    wrapped_text(theme::danger, session_.problem.message);
    const bool is_of_thing = session_.thing_at_fault >= 0;
    ImGui::BeginDisabled(session_.problem.system > 0);
    if (ImGui::Button(is_of_thing ? "Select it" : "Show the field")) {
        inspector_.show_fault();
    }
    ImGui::EndDisabled();
    if (session_.world.count > 0 &&
        sil_missing_target(&session_.draft, &session_.world) != nullptr) {
        ImGui::SameLine();
        if (ImGui::Button("Add the target")) {
            session_.select_thing(add_target(session_));
        }
    }
    if (session_.preview->shown.effect.count > 0) {
        ImGui::SameLine();
        ImGui::TextDisabled("The last valid %s plays on.", is_of_thing ? "world" : "effect");
    }
    ImGui::End();
}

void Editor::build(const Input &input, Frame &frame) {
    EditorSession &s = session_;
    const bool takes_key = s.documents.begin_frame(input);
    if (ImGui::GetTime() >= next_poll_) {
        next_poll_ = ImGui::GetTime() + 0.25;
        revision_ = sil_poll_sprites(s.preview) ? 0 : revision_;
    }
    follow_document();
    const bool deletes_a_key = input.key == SDLK_DELETE && ImGui::GetIO().WantCaptureKeyboard;
    if (takes_key && !deletes_a_key) {
        take_key(input);
    }
    if (input.dropped_file != nullptr) {
        take_drop(input.dropped_file);
    }
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    export_.update(input.seconds);
    const ImRect view_area = {export_.width(), bar_height, ImMax(size.x - inspector_width, 400.0F),
                              ImMax(size.y - timeline_.wanted_height(), bar_height + 100)};
    draw_bar({0, 0, size.x, bar_height});
    const bool shows_effect = page_ == Page::effect;
    if (shows_effect) {
        advance_time(s, export_.is_working() ? 0 : input.seconds);
        // In a narrow window, the timeline needs the room under the export's panel.
        const bool is_narrow = view_area.GetWidth() < 540;
        if (timeline_.draw(
                {is_narrow ? 0 : view_area.Min.x, view_area.Max.y, view_area.Max.x, size.y})) {
            inspector_.focus_name();
        }
        viewport_.draw(view_area, export_);
        export_.draw({0, bar_height, view_area.Min.x, is_narrow ? view_area.Max.y : size.y},
                     view_area, viewport_.background);
        inspector_.draw({view_area.Max.x, bar_height, size.x, size.y});
        if (s.has_problem()) {
            draw_problem(view_area);
        }
    } else {
        draw_presets({0, bar_height, size.x, size.y});
    }
    edit_document();
    losses_.draw(view_area);
    s.documents.end_frame(view_area, *this);
    follow_document();
    if (s.time != s.preview->time) {
        sil_seek_preview(s.preview, s.time);
    }
    if (shows_effect) {
        viewport_.compose(frame, view_area);
    }
    frame.picture.background = viewport_.background;
    frame.sprites = s.preview->sprites;
    frame.has_new_sprites = sprites_version_ != s.preview->sprites_version;
    sprites_version_ = s.preview->sprites_version;
    frame.is_moving |=
        s.is_playing || page_ != Page::effect || export_.is_moving() || ImGui::IsAnyMouseDown();
    frame.is_finished = s.documents.has_quit();
    if (frame.is_finished && s.documents.end != nullptr && s.documents.document.path[0] == '\0') {
        SDL_strlcpy(s.documents.end->source, chosen_preset_, sizeof s.documents.end->source);
    }
}

} // namespace
} // namespace studio

bool sil_check_studio(sil_error *) {
    return true;
}

sil_screen *sil_open_editor(sil_renderer *renderer, const sil_host *host,
                            const sil_tool_start *start, sil_error *error) {
    return studio::Tool::open<studio::Editor>(renderer, host, start, error);
}
