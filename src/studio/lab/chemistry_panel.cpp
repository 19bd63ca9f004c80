// The right panel's second page: the species and their reactions.
#include <algorithm>
#include <cstring>

#include "studio/lab/parts.hpp"
#include "studio/lab/session.hpp"
#include "studio/widgets/parts.h"

namespace studio::lab {
namespace {

constexpr float rate_width = 64, icon_width = 26, item_gap = 4;

void set_chemistry(Session &s, const sil_chemistry &chemistry) {
    s.note_outcome(sil_set_chemistry(s.lab, &chemistry, &s.refusal));
}

void underline(ImU32 color) {
    const ImVec2 corner = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddRectFilled({ImGui::GetItemRectMin().x + 4, corner.y - 2},
                                              corner - ImVec2(4, 0), color);
}

bool edit_color(sil_color *color) {
    float rgba[4] = {color->r, color->g, color->b, color->a};
    if (ImGui::Button("##color", {40, 0})) {
        ImGui::OpenPopup("color");
    }
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin() + ImVec2(3, 3),
                                              ImGui::GetItemRectMax() - ImVec2(3, 3),
                                              sil_packed_color(rgba) | IM_COL32_A_MASK, 3);
    explain("Its colour. The alpha is its strength among the others");
    ImGui::SetNextWindowSize({260, 0});
    if (!ImGui::BeginPopup("color")) {
        return false;
    }
    bool has_changed = sil_pick_color(rgba);
    has_changed |= sil_edit_color_numbers(rgba, sil_column_width(2));
    ImGui::EndPopup();
    *color = {rgba[0], rgba[1], rgba[2], rgba[3]};
    return has_changed;
}

void draw_identity(Session &s) {
    sil_chemistry chemistry = sil_get_chemistry(s.lab);
    sil_species &species = chemistry.species[s.style.species];
    if (edit_color(&species.color)) {
        set_chemistry(s, chemistry);
    }
    ImGui::SameLine(0, item_gap);
    ImGui::SetNextItemWidth(-icon_width - item_gap);
    // With room for a name that is too long, so that it is refused and not cut.
    char name[2 * SIL_SPECIES_NAME_CAPACITY] = {};
    std::copy_n(species.name, SIL_SPECIES_NAME_CAPACITY, name);
    if (type_text("##name", "Name", name, sizeof name) && std::strcmp(name, species.name) != 0) {
        s.note_outcome(sil_rename_species(s.lab, s.style.species, name, &s.refusal));
    }
    explain("A letter, and then letters, digits or underscores. A new name restarts the run");
    ImGui::SameLine(0, item_gap);
    if (icon_button("remove", Icon::remove,
                    "Remove this species, with its reactions and sources. It restarts the run",
                    chemistry.species_count > 1)) {
        s.note_outcome(sil_remove_species(s.lab, s.style.species, &s.refusal));
        s.keep_species_in_range();
    }
}

// A species shows the field's rates until it is given its own.
void draw_rates(Session &s) {
    sil_chemistry chemistry = sil_get_chemistry(s.lab);
    sil_species &species = chemistry.species[s.style.species];
    const bool is_even = sil_diffusion_grid_of(s.field(), s.style.species) == nullptr;
    double value = is_even ? sil_highest_diffusion(s.field(), s.style.species) : 0;
    if (is_even ? slider("Diffusion", &value, s.diffusion_range(), "How fast this species spreads")
                : show_uneven_diffusion()) {
        species.has_diffusion = true;
        species.diffusion = is_even ? value : sil_highest_diffusion(s.field(), s.style.species);
        species.diffusion_grid = nullptr;
        set_chemistry(s, chemistry);
        chemistry = sil_get_chemistry(s.lab);
    }
    value = species.has_decay ? species.decay : sil_field_get_def(s.field()).climate.decay;
    if (slider("Decay", &value, s.rate_range(), "The rate at which this species vanishes")) {
        species.has_decay = true;
        species.decay = value;
        set_chemistry(s, chemistry);
        chemistry = sil_get_chemistry(s.lab);
    }
    if (slider("Full colour", &species.scale, {0, 10},
               "The concentration that gets its full colour, on a linear scale. At 0 it follows "
               "Colours, on the left")) {
        set_chemistry(s, chemistry);
        chemistry = sil_get_chemistry(s.lab);
    }
    if (species.has_diffusion || species.has_decay) {
        if (ImGui::Button("Use the field's diffusion and decay", {-FLT_MIN, 0})) {
            species.has_diffusion = species.has_decay = false;
            species.diffusion = species.decay = 0;
            species.diffusion_grid = nullptr;
            set_chemistry(s, chemistry);
        }
    } else {
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("It has the field's diffusion and decay.");
    }
}

void show_mistake(const char *text, const sil_chemistry &chemistry, bool is_typing) {
    sil_reaction unused = {};
    sil_error error;
    if (text[0] != '\0' &&
        !sil_parse_reaction(text, chemistry.species, chemistry.species_count, &unused, &error)) {
        push_font(theme::small());
        wrapped_text(theme::danger, error.message);
        if (is_typing && !ImGui::IsItemVisible()) {
            ImGui::SetScrollHereY(1);
        }
        ImGui::PopFont();
    }
}

constexpr const char *rate_help =
    "The rate. The reaction runs at this times the product of the concentrations on its left";

} // namespace

// What is typed becomes the reaction when the box is left. A mistake stays in the box, and the old
// reaction goes on.
void ChemistryPanel::draw_reaction(Session &s, size_t index) {
    sil_chemistry chemistry = sil_get_chemistry(s.lab);
    sil_reaction &reaction = chemistry.reactions[index];
    Draft &draft = drafts_[index];
    Text formatted = {};
    sil_format_reaction(&reaction, chemistry.species, chemistry.species_count, formatted.data());
    if (draft.origin != formatted) {
        draft = {formatted, formatted};
    }
    ImGui::SetNextItemWidth(-rate_width - icon_width - 2 * item_gap);
    ImGui::InputText("##text", draft.text.data(), draft.text.size());
    const bool is_typing = ImGui::IsItemActive();
    bool is_chosen = ImGui::IsItemActivated();
    bool has_changed = ImGui::IsItemDeactivatedAfterEdit() &&
                       sil_parse_reaction(draft.text.data(), chemistry.species,
                                          chemistry.species_count, &reaction, nullptr);
    if (has_changed || (draft.text[0] == '\0' && !ImGui::IsItemActive())) {
        draft.text = formatted;
    }
    ImGui::SameLine(0, item_gap);
    has_changed |= number_box(&reaction.rate);
    is_chosen |= ImGui::IsItemActivated();
    if (index == chosen_) {
        underline(theme::accent);
    }
    explain(rate_help);
    ImGui::SameLine(0, item_gap);
    if (icon_button("remove", Icon::remove, "Remove this reaction")) {
        std::copy(&reaction + 1, chemistry.reactions + chemistry.reaction_count--, &reaction);
        has_changed = true;
    }
    show_mistake(draft.text.data(), chemistry, is_typing);
    chosen_ = is_chosen ? index : chosen_;
    if (has_changed) {
        set_chemistry(s, chemistry);
    }
}

void ChemistryPanel::draw_new_reaction(Session &s) {
    sil_chemistry chemistry = sil_get_chemistry(s.lab);
    ImGui::SetNextItemWidth(-rate_width - icon_width - 2 * item_gap);
    bool is_entered =
        ImGui::InputTextWithHint("##new", "a + 2 b -> 3 b", new_text_.data(), new_text_.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue);
    const bool is_typing = ImGui::IsItemActive();
    explain("Type a reaction, and press Enter. Leave a side empty for a feed or a loss");
    ImGui::SameLine(0, item_gap);
    number_box(&new_rate_);
    explain(rate_help);
    ImGui::SameLine(0, item_gap);
    is_entered |= icon_button("add", Icon::add, "Add this reaction", new_text_[0] != '\0');
    show_mistake(new_text_.data(), chemistry, is_typing);
    sil_reaction added = {.rate = new_rate_};
    if (!is_entered || !sil_parse_reaction(new_text_.data(), chemistry.species,
                                           chemistry.species_count, &added, nullptr)) {
        return;
    }
    chosen_ = chemistry.reaction_count;
    chemistry.reactions[chemistry.reaction_count++] = added;
    if (s.note_outcome(sil_set_chemistry(s.lab, &chemistry, &s.refusal))) {
        new_text_ = {};
    }
}

void ChemistryPanel::draw_rate_slider(Session &s) const {
    sil_chemistry chemistry = sil_get_chemistry(s.lab);
    if (chosen_ >= chemistry.reaction_count) {
        return;
    }
    const Range range = {0, 10 * s.rate_range().most, 4};
    if (slider("Rate", &chemistry.reactions[chosen_].rate, range,
               "The rate of the reaction that was last clicked, whose box is underlined")) {
        set_chemistry(s, chemistry);
    }
}

void ChemistryPanel::draw(Session &s) {
    const bool has_room = s.species_count() < SIL_MAX_SPECIES;
    const float width = ImGui::GetContentRegionAvail().x;
    choose_species(s, width - icon_width - item_gap);
    ImGui::SameLine(width - icon_width);
    if (icon_button("add", Icon::add, "Add a species", has_room) &&
        s.note_outcome(sil_add_species(s.lab, &s.refusal))) {
        s.style.species = s.species_count() - 1;
    }
    // A name that is being typed must not pass to the species that is clicked next.
    ImGui::PushID(static_cast<int>(s.style.species));
    draw_identity(s);
    draw_rates(s);
    ImGui::PopID();
    section("Reactions");
    ImGui::PushID("reactions");
    for (size_t i = 0; i < sil_field_get_def(s.field()).reaction_count; i++) {
        ImGui::PushID(static_cast<int>(i));
        draw_reaction(s, i);
        ImGui::PopID();
    }
    if (sil_field_get_def(s.field()).reaction_count < SIL_MAX_REACTIONS) {
        draw_new_reaction(s);
    }
    draw_rate_slider(s);
    ImGui::PopID();
}

void choose_species(Session &s, float width) {
    const sil_chemistry chemistry = sil_get_chemistry(s.lab);
    const auto count = static_cast<float>(chemistry.species_count);
    const ImVec2 size = {ImFloor(ImMin((width + 2) / count - 2, 90.0F)), 0};
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2, ImGui::GetStyle().FramePadding.y});
    for (size_t i = 0; i < chemistry.species_count; i++) {
        if (i > 0) {
            ImGui::SameLine(0, 2);
        }
        ImGui::PushID(static_cast<int>(i));
        const ImU32 color = species_color(chemistry.species[i]);
        if (toggle_button(chemistry.species[i].name, i == s.style.species, color, size)) {
            s.style.species = i;
        }
        ImGui::PopID();
        underline(color);
        explain("The species that the brushes paint and the probes read (S)");
    }
    ImGui::PopStyleVar();
}

} // namespace studio::lab
