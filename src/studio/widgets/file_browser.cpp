#include "studio/widgets/file_browser.h"

#include "platform/process.h"
#include "studio/widgets/folder.h"
#include "studio/widgets/parts.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace {

std::string home_folder() {
    char home[SIL_PATH_SIZE];
    return sil_find_user_folder(SIL_HOME_FOLDER, home) ? home : "/";
}

bool is_root(const char *path) {
    return path[sil_root_length(path)] == '\0';
}

const ImVec4 WARNING = {1, 0.5F, 0.45F, 1};

bool pressed(ImGuiKey key) {
    return ImGui::IsKeyPressed(key, false);
}

bool up_button(bool enabled) {
    ImU32 ink = 0;
    const bool clicked = sil_icon_button("up", "The folder above", false, enabled, &ink);
    const sil_item_box box = sil_last_item_box();
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddTriangleFilled(box.at(0.5F, 0.24F), box.at(0.74F, 0.52F), box.at(0.26F, 0.52F), ink);
    list->AddRectFilled(box.at(0.42F, 0.5F), box.at(0.58F, 0.75F), ink);
    return clicked;
}

bool home_button() {
    ImU32 ink = 0;
    const bool clicked = sil_icon_button("home", "Your home folder", false, true, &ink);
    const sil_item_box box = sil_last_item_box();
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddTriangleFilled(box.at(0.5F, 0.22F), box.at(0.8F, 0.5F), box.at(0.2F, 0.5F), ink);
    list->AddRectFilled(box.at(0.3F, 0.5F), box.at(0.45F, 0.75F), ink);
    list->AddRectFilled(box.at(0.55F, 0.5F), box.at(0.7F, 0.75F), ink);
    return clicked;
}

// Over the last item. The name is drawn apart, since ImGui would cut a label at "##".
void draw_entry(const sil_folder_entry &entry) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const sil_item_box row = sil_last_item_box();
    const float em = ImGui::GetFontSize();
    const float top = row.min.y + (row.height() - em) / 2;
    const sil_item_box icon = {{row.min.x + em / 2, top}, {row.min.x + 1.5F * em, top + em}};
    const ImU32 quiet = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    if (entry.is_folder) {
        const ImU32 accent = ImGui::GetColorU32(ImGuiCol_CheckMark);
        list->AddRectFilled(icon.at(0, 0.12F), icon.at(0.45F, 0.5F), accent, 2);
        list->AddRectFilled(icon.at(0, 0.25F), icon.at(1, 0.9F), accent, 2);
    } else {
        list->AddRect(icon.at(0.125F, 0.06F), icon.at(0.875F, 0.94F), quiet, 2);
        char size[32];
        const auto bytes = static_cast<double>(entry.size);
        if (bytes < 1e3) {
            std::snprintf(size, sizeof size, "%.0f B", bytes);
        } else if (bytes < 1e6) {
            std::snprintf(size, sizeof size, "%.1f kB", bytes / 1e3);
        } else {
            std::snprintf(size, sizeof size, "%.1f MB", bytes / 1e6);
        }
        list->AddText({row.max.x - ImGui::CalcTextSize(size).x - em / 2, top}, quiet, size);
    }
    const ImVec4 clip = {row.min.x, row.min.y, row.max.x - 5 * em, row.max.y};
    list->AddText(nullptr, 0, {icon.max.x + em / 2, top}, ImGui::GetColorU32(ImGuiCol_Text),
                  entry.name, nullptr, 0, &clip);
}

// Cancel and the action, at the right. Returns -1, 1, or 0 for neither.
int closing_buttons(const char *action) {
    const ImVec2 size = {5.5F * ImGui::GetFontSize(), 0};
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - 2 * size.x -
                         ImGui::GetStyle().ItemSpacing.x);
    const bool cancelled = ImGui::Button("Cancel", size);
    ImGui::SameLine();
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(ImGuiCol_ButtonActive));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, ImGui::GetColorU32(ImGuiCol_CheckMark, 0.5F));
    const bool accepted = ImGui::Button(action, size);
    ImGui::PopStyleColor(2);
    return cancelled || pressed(ImGuiKey_Escape) ? -1 : accepted ? 1 : 0;
}

} // namespace

struct sil_file_browser::dialogue {
    std::string title, extensions, path;
    bool (*lists)(const char *path) = nullptr;
    bool saves = false;
    bool is_open = false, is_chosen = false, asks_to_replace = false;
    bool wants_focus = false, has_moved = false;
    sil_folder folder = {};
    char typed_folder[SIL_PATH_CAPACITY] = "";
    char typed_name[SIL_PATH_CAPACITY] = "";
    sil_error problem = {};

    ~dialogue() {
        sil_free_folder(&folder);
    }

    void set_name(const char *name) {
        std::snprintf(typed_name, sizeof typed_name, "%s", name);
    }

    bool enter(const std::string &place) {
        const bool entered = sil_list_folder(place.c_str(), extensions.c_str(), &folder, &problem);
        if (entered && lists != nullptr) {
            sil_filter_folder(&folder, lists);
        }
        if (entered) {
            problem = {};
            has_moved = true;
        }
        std::memcpy(typed_folder, folder.path, sizeof typed_folder);
        return entered;
    }

    void begin(const char *heading, const char *allowed, const std::string &start, bool to_save) {
        title = std::string(heading) + "###file browser";
        extensions = allowed;
        saves = to_save;
        is_open = wants_focus = true;
        asks_to_replace = false;
        set_name("");
        if (!start.empty() && enter(start)) {
            return;
        }
        const auto name = static_cast<size_t>(sil_base_name(start.c_str()) - start.c_str());
        set_name(saves ? start.c_str() + name : "");
        const std::string places[] = {start.substr(0, name), folder.path, ".", home_folder(), "/"};
        for (const std::string &place : places) {
            if (enter(place)) {
                return;
            }
        }
    }

    // Returns whether it led into a folder.
    bool choose(const std::string &typed) {
        sil_path_choice choice;
        wants_focus = true;
        if (!sil_choose_path(folder.path, typed.c_str(), extensions.c_str(), saves, &choice,
                             &problem)) {
            return false;
        }
        if (choice.kind == SIL_PATH_FOLDER) {
            return enter(choice.path);
        }
        path = choice.path;
        asks_to_replace = saves && choice.kind == SIL_PATH_FILE;
        is_chosen = !asks_to_replace;
        return false;
    }

    void draw_location() {
        const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
        if (up_button(!is_root(folder.path))) {
            enter(std::string(folder.path) + "/..");
        }
        ImGui::SameLine(0, gap);
        if (home_button()) {
            enter(home_folder());
        }
        ImGui::SameLine(0, gap);
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (ImGui::InputText("##folder", typed_folder, sizeof typed_folder,
                             ImGuiInputTextFlags_EnterReturnsTrue)) {
            // A mistyped folder must not become the name of a new file.
            choose(typed_folder + std::string(saves ? "/" : ""));
        }
        if (!ImGui::IsItemActive()) {
            std::memcpy(typed_folder, folder.path, sizeof typed_folder);
        }
    }

    void draw_entries(float height) {
        ImGui::BeginChild("entries", {0, height}, true);
        if (has_moved) {
            ImGui::SetScrollY(0);
            has_moved = false;
        }
        std::string opened;
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(folder.count));
        while (clipper.Step()) {
            for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; index++) {
                const sil_folder_entry &entry = folder.entries[index];
                ImGui::PushID(index);
                if (ImGui::Selectable("##entry", std::strcmp(entry.name, typed_name) == 0,
                                      ImGuiSelectableFlags_AllowDoubleClick)) {
                    // The name to save under outlasts a walk through the folders.
                    if (!saves || !entry.is_folder) {
                        set_name(entry.name);
                    }
                    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
                        opened =
                            folder.path + std::string(is_root(folder.path) ? "" : "/") + entry.name;
                    }
                }
                ImGui::PopID();
                draw_entry(entry);
            }
        }
        if (folder.count == 0) {
            ImGui::TextDisabled("No folders and no %s files here", extensions.c_str());
        }
        ImGui::EndChild();
        if (!opened.empty() && choose(opened) && !saves) {
            set_name("");
        }
    }

    // Returns whether Enter was pressed.
    bool draw_name() {
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted("Name");
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (wants_focus && !asks_to_replace && !ImGui::IsAnyMouseDown()) {
            studio::focus_next_item();
            wants_focus = false;
        }
        const bool entered = ImGui::InputTextWithHint(
            "##name", "A name or a path", typed_name, sizeof typed_name,
            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
        if (ImGui::IsItemEdited()) {
            problem = {};
        }
        return entered;
    }

    void draw_question() {
        ImGui::AlignTextToFramePadding();
        ImGui::TextColored(WARNING, "%s exists. Replace it?", sil_base_name(path.c_str()));
        ImGui::SameLine();
        const int answer = closing_buttons("Replace");
        // Replace lies where Save did, and a double click on that is no answer.
        const bool is_double = ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] > 1;
        is_chosen = (answer > 0 && !is_double) || pressed(ImGuiKey_Enter);
        asks_to_replace = answer >= 0 && !is_chosen;
    }

    void draw_contents() {
        const bool was_asking = asks_to_replace;
        const bool was_busy = ImGui::IsAnyItemActive();
        const float room = ImGui::GetContentRegionAvail().x;
        const float message_height =
            problem.code == SIL_ERROR_NONE
                ? 0
                : ImGui::CalcTextSize(problem.message, nullptr, false, room).y +
                      ImGui::GetStyle().ItemSpacing.y;
        ImGui::BeginDisabled(was_asking);
        draw_location();
        draw_entries(-2 * ImGui::GetFrameHeightWithSpacing() - message_height);
        const bool entered = draw_name() || (!was_busy && pressed(ImGuiKey_Enter));
        ImGui::EndDisabled();
        if (message_height > 0) {
            ImGui::PushStyleColor(ImGuiCol_Text, WARNING);
            ImGui::TextWrapped("%s", problem.message);
            ImGui::PopStyleColor();
        }
        if (was_asking) {
            draw_question();
            return;
        }
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("%s", extensions.c_str());
        ImGui::SameLine();
        const int answer = closing_buttons(saves ? "Save" : "Open");
        is_open = answer >= 0;
        if ((answer > 0 || entered) && choose(typed_name)) {
            set_name("");
        }
    }
};

sil_file_browser::sil_file_browser() : self(std::make_unique<dialogue>()) {
}

sil_file_browser::~sil_file_browser() = default;

void sil_file_browser::ask_to_open(const char *title, const char *extensions, const char *start,
                                   bool (*lists)(const char *path)) {
    self->lists = lists;
    self->begin(title, extensions, start, false);
}

void sil_file_browser::ask_to_save(const char *title, const char *extensions, const char *start) {
    self->lists = nullptr;
    self->begin(title, extensions, start, true);
}

bool sil_file_browser::draw() {
    if (!self->is_open) {
        return false;
    }
    const char *title = self->title.c_str();
    if (!ImGui::IsPopupOpen(title)) {
        ImGui::OpenPopup(title);
    }
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(40 * em, screen.x - em), std::min(29 * em, screen.y - em)});
    self->is_chosen = false;
    if (ImGui::BeginPopupModal(title, nullptr,
                               ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                   ImGuiWindowFlags_NoScrollbar)) {
        self->draw_contents();
        self->is_open = self->is_open && !self->is_chosen;
        if (!self->is_open) {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    return self->is_chosen;
}

bool sil_file_browser::is_open() const {
    return self->is_open;
}

const std::string &sil_file_browser::path() const {
    return self->path;
}
