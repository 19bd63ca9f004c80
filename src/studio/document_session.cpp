#include "studio/document_session.hpp"

#include <cstdio>
#include <cstring>
#include <utility>

#include "studio/widgets/folder.h"

extern "C" {
#include "core/error.h"
#include "core/text.h"
#include "import/import.h"
#include "studio/paths.h"
}

namespace studio {
namespace {

constexpr double poll_seconds = 0.25;
constexpr double copy_seconds = 1;
constexpr ImGuiWindowFlags question_flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove;

bool begin_question(const char *id) {
    place_dialogue(420);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {20, 18});
    const bool is_open = ImGui::BeginPopupModal(id, nullptr, question_flags);
    ImGui::PopStyleVar();
    return is_open;
}

bool is_pressed(ImGuiKey key) {
    return !ImGui::IsWindowAppearing() && ImGui::IsKeyPressed(key, false);
}

} // namespace

DocumentSession::DocumentSession(const sil_document_kind *kind)
    : document(sil_empty_document(kind)), recovered_(sil_empty_document(kind)) {
    sil_find_recovery(&found_, &recovered_);
}

// Only quitting gives up unsaved work. After any other end, it is offered again.
DocumentSession::~DocumentSession() {
    if (has_quit_) {
        sil_discard_recovery(&recovery_);
    } else {
        sil_error error;
        if (!sil_update_recovery(&recovery_, &document, &error)) {
            std::fprintf(stderr, "sillage: unsaved work is lost: %s\n", error.message);
        }
        sil_leave_recovery(&recovery_);
    }
    sil_leave_recovery(&found_);
    sil_close_document(&recovered_);
    sil_close_document(&document);
}

std::string DocumentSession::title() const {
    std::string text = document.path[0] != '\0' ? sil_base_name(document.path) : untitled;
    sil_make_printable(text.data());
    return text;
}

std::string DocumentSession::file_stem() const {
    const char *const dot = std::strrchr(sil_base_name(document.path), '.');
    return document.path[0] == '\0' ? untitled
           : dot == nullptr         ? document.path
                                    : std::string(document.path, dot);
}

void DocumentSession::notify(const std::string &text, double seconds) {
    notice_ = text;
    is_notice_bad_ = false;
    notice_end_ = ImGui::GetTime() + seconds;
}

bool DocumentSession::check(bool ok, const sil_error &error) {
    if (!ok) {
        notice_ = error.message;
        is_notice_bad_ = true;
        notice_end_ = ImGui::GetTime() + 12;
    }
    return ok;
}

void DocumentSession::travel(sil_way way) {
    deferred_ = [this, way] {
        sil_error error;
        check(sil_travel_document(&document, way, &error), error);
    };
}

void DocumentSession::ask_to_open() {
    is_saving_ = false;
    const sil_format_list extensions = sil_list_import_extensions(document.kind->extension);
    browser_.ask_to_open("Open", extensions.text, document.path, sil_may_be_document);
}

void DocumentSession::ask_to_save() {
    std::string start =
        document.path[0] != '\0' ? document.path : untitled + document.kind->extension;
    if (sil_is_foreign_file(document.path)) {
        start.resize(start.size() - std::strlen(sil_base_name(document.path)));
        start += untitled + "-imported" + document.kind->extension;
    }
    is_saving_ = true;
    browser_.ask_to_save("Save as", document.kind->extension, start.c_str());
}

void DocumentSession::save_to(const std::string &path) {
    const std::function<void()> next = std::exchange(after_saving_, nullptr);
    sil_error error;
    if (check(sil_save_document(&document, path.c_str(), &error), error)) {
        notify("Saved " + title());
        sil_discard_recovery(&recovery_);
        if (next) {
            next();
        }
    }
}

// Saving over another program's changes goes through the browser, which asks.
void DocumentSession::save() {
    deferred_ = [this] {
        if (document.path[0] == '\0' || document.has_conflict ||
            sil_is_foreign_file(document.path)) {
            ask_to_save();
        } else {
            save_to(document.path);
        }
    };
}

void DocumentSession::leave_for(std::function<void()> action) {
    deferred_ = [this, action = std::move(action)] {
        must_ask_ = sil_has_unsaved_changes(&document);
        if (must_ask_) {
            after_saving_ = action;
        } else {
            action();
        }
    };
}

void DocumentSession::open(const std::string &path) {
    leave_for([this, path] {
        sil_error error;
        check(sil_open_document(&document, path.c_str(), &error), error);
    });
}

void DocumentSession::quit() {
    leave_for([this] { has_quit_ = true; });
}

void DocumentSession::go_back() {
    leave_for([this] {
        has_quit_ = end->returns = true;
        SDL_strlcpy(end->source, document.path, sizeof end->source);
    });
}

bool DocumentSession::take_key(const Input &input) {
    // The key that opened the tool may still be held.
    if (input.key == SDL_tolower(back_key) && !input.ctrl && !input.is_repeat && end != nullptr &&
        !ImGui::IsAnyItemActive()) {
        go_back();
        return true;
    }
    switch (input.ctrl ? input.key : 0) {
    case SDLK_s:
        input.shift ? ask_to_save() : save();
        return true;
    case SDLK_o:
        ask_to_open();
        return true;
    case SDLK_q:
        quit();
        return true;
    case SDLK_z:
    case SDLK_y:
        // Text that is being typed has an undo of its own.
        if (!ImGui::IsAnyItemActive()) {
            travel(input.shift || input.key == SDLK_y ? SIL_REDO : SIL_UNDO);
        }
        return true;
    default:
        return false;
    }
}

void DocumentSession::poll() {
    sil_error error;
    const sil_file_news news = sil_poll_document(&document, &error);
    if (check(news != SIL_FILE_BROKEN, error) && news == SIL_FILE_RELOADED) {
        notify("Reloaded " + title());
    }
}

bool DocumentSession::begin_frame(const Input &input) {
    if (ImGui::GetTime() >= next_poll_ && !ImGui::IsAnyMouseDown()) {
        next_poll_ = ImGui::GetTime() + poll_seconds;
        poll();
    }
    if (input.asks_to_close) {
        // It may be the system shutting down, which will not wait for an answer.
        next_copy_ = 0;
        quit();
    }
    const bool is_in_dialogue = ImGui::GetTopMostPopupModal() != nullptr;
    if (!is_in_dialogue && input.key == SDLK_ESCAPE && !GImGui->OpenPopupStack.empty()) {
        ImGui::ClosePopupToLevel(0, true);
        return false;
    }
    return !is_in_dialogue && !take_key(input) && !ImGui::IsAnyItemActive();
}

void DocumentSession::file_menu_items() {
    if (ImGui::MenuItem("Open…", "Ctrl+O")) {
        ask_to_open();
    }
    if (ImGui::MenuItem("Save", "Ctrl+S")) {
        save();
    }
    if (ImGui::MenuItem("Save as…", "Ctrl+Shift+S")) {
        ask_to_save();
    }
}

void DocumentSession::leaving_menu_items() {
    if (end != nullptr && ImGui::MenuItem("Back to the demo", std::string(1, back_key).c_str())) {
        go_back();
    }
    if (ImGui::MenuItem("Quit", "Ctrl+Q")) {
        quit();
    }
}

void DocumentSession::edit_menu_items() {
    if (ImGui::MenuItem("Undo", "Ctrl+Z", false, sil_can_travel(&document.history, SIL_UNDO))) {
        travel(SIL_UNDO);
    }
    if (ImGui::MenuItem("Redo", "Ctrl+Y", false, sil_can_travel(&document.history, SIL_REDO))) {
        travel(SIL_REDO);
    }
}

void DocumentSession::undo_buttons() {
    const sil_history *history = &document.history;
    if (icon_button("undo", Icon::undo, "Undo (Ctrl+Z)", sil_can_travel(history, SIL_UNDO))) {
        travel(SIL_UNDO);
    }
    ImGui::SameLine(0, 2);
    if (icon_button("redo", Icon::redo, "Redo (Ctrl+Y)", sil_can_travel(history, SIL_REDO))) {
        travel(SIL_REDO);
    }
}

void DocumentSession::draw_browser() {
    const bool was_open = browser_.is_open();
    if (browser_.draw()) {
        is_saving_ ? save_to(browser_.path()) : open(browser_.path());
    } else if (was_open && !browser_.is_open()) {
        after_saving_ = nullptr;
    }
}

void DocumentSession::ask_about_changes() {
    if (std::exchange(must_ask_, false)) {
        ImGui::OpenPopup("unsaved");
    }
    if (!begin_question("unsaved")) {
        return;
    }
    heading(("Save the changes to " + title() + "?").c_str());
    wrapped_text(theme::plain, "They are lost otherwise.");
    ImGui::Dummy({0, 8});
    const ImVec2 size = {(ImGui::GetContentRegionAvail().x - 16) / 3, 30};
    const bool discards = ImGui::Button("Don't save", size);
    ImGui::SameLine();
    const bool cancels = ImGui::Button("Cancel", size) || is_pressed(ImGuiKey_Escape);
    ImGui::SameLine();
    const bool saves = main_button("Save", size) || is_pressed(ImGuiKey_Enter);
    if (saves) {
        save();
    } else if (discards) {
        deferred_ = std::exchange(after_saving_, nullptr);
    } else if (cancels) {
        after_saving_ = nullptr;
    }
    if (saves || discards || cancels) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void DocumentSession::offer_recovery() {
    if (found_.lock_path[0] != '\0' && GImGui->OpenPopupStack.empty() && !deferred_) {
        ImGui::OpenPopup("recovery");
    }
    if (!begin_question("recovery")) {
        return;
    }
    const std::string what = recovered_.path[0] != '\0'
                                 ? sil_base_name(recovered_.path)
                                 : std::string("a new ") + document.kind->name;
    heading("Bring back unsaved work?");
    wrapped_text(
        theme::plain,
        (std::string("The ") + tool_name + " ended with unsaved changes to " + what + ".").c_str());
    ImGui::Dummy({0, 8});
    const ImVec2 size = {(ImGui::GetContentRegionAvail().x - 16) / 3, 30};
    if (ImGui::Button("Delete it", size)) {
        sil_discard_recovery(&found_);
    }
    ImGui::SameLine();
    if (ImGui::Button("Not now", size) || is_pressed(ImGuiKey_Escape)) {
        sil_leave_recovery(&found_);
    }
    ImGui::SameLine();
    sil_error error;
    if ((main_button("Bring it back", size) || is_pressed(ImGuiKey_Enter)) &&
        check(sil_resume_document(&document, sil_bytes_of(recovered_.content), recovered_.path,
                                  &error),
              error)) {
        sil_discard_recovery(&recovery_);
        recovery_ = std::exchange(found_, {});
    }
    if (found_.lock_path[0] == '\0') {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void DocumentSession::draw_notice(const ImRect &view_area) {
    const bool has_notice = ImGui::GetTime() < notice_end_;
    if (!has_notice && !document.has_conflict) {
        return;
    }
    ImGui::SetNextWindowPos(ImFloor({view_area.GetCenter().x, view_area.Max.y - 36}),
                            ImGuiCond_Always, {0.5F, 1});
    ImGui::Begin("notice", nullptr,
                 question_flags | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing |
                     (document.has_conflict ? 0 : ImGuiWindowFlags_NoInputs));
    ImGui::PushTextWrapPos(view_area.GetWidth() - 80);
    if (has_notice) {
        ImGui::TextColored(ImColor(is_notice_bad_ ? theme::danger : theme::bright), "%s",
                           notice_.c_str());
    }
    if (document.has_conflict) {
        ImGui::TextColored(ImColor(theme::warm),
                           "%s has changed on disk, and you have unsaved edits.", title().c_str());
        if (ImGui::Button("Keep my edits")) {
            sil_keep_edits(&document);
        }
        ImGui::SameLine();
        sil_error error;
        if (ImGui::Button("Load the file") &&
            check(sil_reload_document(&document, &error), error)) {
            notify("Reloaded " + title() + ". Ctrl+Z brings your edits back.");
        }
    }
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void DocumentSession::end_frame(const ImRect &view_area, sil_screen &screen) {
    sil_error error;
    const ImGuiID held = ImGui::GetActiveID();
    if (held == 0 || (held_ != 0 && held != held_)) {
        check(sil_commit_document(&document, &error), error);
    }
    held_ = held;
    if (deferred_) {
        std::exchange(deferred_, nullptr)();
    }
    draw_browser();
    ask_about_changes();
    offer_recovery();
    draw_notice(view_area);
    if (ImGui::GetTime() >= next_copy_ && !ImGui::IsAnyMouseDown()) {
        next_copy_ = ImGui::GetTime() + copy_seconds;
        const bool is_copied = sil_update_recovery(&recovery_, &document, &error);
        if (!is_copied && !has_recovery_failed_) {
            sil_prefix_error(&error, "Unsaved work would not outlive a crash: ");
            check(false, error);
        }
        has_recovery_failed_ = !is_copied;
    }
    SDL_snprintf(screen.window_title, sizeof screen.window_title, "Sillage - %s%s - %s",
                 title().c_str(), sil_has_unsaved_changes(&document) ? "*" : "", tool_name);
}

} // namespace studio
