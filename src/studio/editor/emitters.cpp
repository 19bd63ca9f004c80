#include "studio/editor/emitters.hpp"

namespace studio {
namespace {

void select_last(EditorSession &session, bool is_added, const sil_error &error) {
    if (session.documents.check(is_added, error)) {
        session.select_emitter(session.emitter_count() - 1);
    }
}

void move_selected(EditorSession &session, int to) {
    sil_draft_move(&session.draft, session.selected, to);
    session.selected = to;
}

void draw_switch(const char *letter, const char *help, uint32_t &bits, int emitter, ImU32 color,
                 ImVec2 corner) {
    ImGui::SetCursorScreenPos(corner);
    push_font(theme::small());
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    if (toggle_button(letter, (bits >> emitter & 1U) != 0, color, {20, 18})) {
        bits ^= 1U << emitter;
    }
    ImGui::PopStyleVar();
    ImGui::PopFont();
    explain(help);
}

void drag_to_reorder(EditorSession &session, int emitter) {
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload("emitter", nullptr, 0);
        ImGui::TextUnformatted(session.emitter_name(emitter).c_str());
        ImGui::EndDragDropSource();
    }
    if (ImGui::BeginDragDropTarget()) {
        if (ImGui::AcceptDragDropPayload("emitter") != nullptr) {
            move_selected(session, emitter);
        }
        ImGui::EndDragDropTarget();
    }
}

} // namespace

void add_emitter(EditorSession &session) {
    sil_error error;
    select_last(session, sil_draft_add(&session.draft, &error), error);
}

void duplicate_emitter(EditorSession &session) {
    sil_error error;
    select_last(session, sil_draft_duplicate(&session.draft, session.selected, &error), error);
}

void delete_emitter(EditorSession &session) {
    sil_error error;
    session.documents.check(sil_draft_delete(&session.draft, session.selected, &error), error);
    session.selected = ImMin(session.selected, session.emitter_count() - 1);
}

void draw_emitter_buttons(EditorSession &session) {
    if (icon_button("add", Icon::add, "Add an emitter (A)")) {
        add_emitter(session);
    }
    ImGui::SameLine(0, 0);
    if (icon_button("duplicate", Icon::copy, "Duplicate it (Ctrl+D)")) {
        duplicate_emitter(session);
    }
    ImGui::SameLine(0, 0);
    if (icon_button("up", Icon::up, "Draw it earlier, further back", session.selected > 0)) {
        move_selected(session, session.selected - 1);
    }
    ImGui::SameLine(0, 0);
    if (icon_button("down", Icon::down, "Draw it later, further in front",
                    session.selected + 1 < session.emitter_count())) {
        move_selected(session, session.selected + 1);
    }
    ImGui::SameLine(0, 0);
    if (icon_button("delete", Icon::remove, "Delete it (Del)", session.emitter_count() > 1)) {
        delete_emitter(session);
    }
}

bool draw_emitter_row(EditorSession &session, int emitter, const ImRect &place) {
    const float switches = 50;
    ImGui::PushID(emitter);
    ImGui::SetCursorScreenPos(place.Min);
    ImGui::InvisibleButton("name", place.GetSize() - ImVec2(switches, 0));
    if (ImGui::IsItemActivated()) {
        session.select_emitter(emitter);
    }
    const bool is_hovered = ImGui::IsItemHovered();
    drag_to_reorder(session, emitter);

    ImDrawList *const list = ImGui::GetWindowDrawList();
    const bool is_selected = emitter == session.selected && session.thing() == nullptr;
    if (is_selected || is_hovered) {
        list->AddRectFilled(place.Min, place.Max,
                            is_selected ? ImGui::GetColorU32(ImGuiCol_Header) : theme::raised, 4);
    }
    const bool is_hidden = (sil_hidden_emitters(&session.draft) >> emitter & 1U) != 0;
    const bool is_at_fault = session.is_at_fault(emitter);
    const bool is_child = sil_parent_of(&session.draft.file.effect, emitter) >= 0;
    const ImU32 color = is_selected ? theme::bright : theme::plain;
    const ImVec4 clip = {place.Min.x, place.Min.y, place.Max.x - switches, place.Max.y};
    list->AddText(nullptr, 0, place.Min + ImVec2(8, 3),
                  is_at_fault ? theme::danger : theme::faded(color, is_hidden ? 110 : 255),
                  ((is_child ? "→ " : "") + session.emitter_name(emitter)).c_str(), nullptr, 0,
                  &clip);
    const ImVec2 corner = {place.Max.x - switches + 4, place.Min.y + 2};
    draw_switch("M", "Mute: hide this emitter", session.draft.muted, emitter, theme::danger,
                corner);
    draw_switch("S", "Solo: show only the emitters that have this on", session.draft.soloed,
                emitter, theme::warm, corner + ImVec2(22, 0));
    ImGui::PopID();
    return is_hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

} // namespace studio
