// The right panel: rates, wind and grid, and what the scheme makes of them.
#include <cmath>
#include <iterator>
#include <span>
#include <string_view>

#include "studio/lab/parts.hpp"
#include "studio/lab/session.hpp"

namespace studio::lab {
namespace {

// On more cells than this, a wind that varies with place is computed only when a drag ends.
constexpr size_t most_cells_for_live_flow = 40000;

// A world keeps each flow for as long as its particles live, so a drag gives it only a few.
constexpr double seconds_between_flows = 0.2;

// A slider covers the usual values for its unit, on a field of this size and tick. For any other
// unit it covers the setting's limits, or where they are wide a stretch of 10.
Range range_of(const Session &s, const sil_setting &row) {
    const std::string_view unit = row.unit != nullptr ? row.unit : "";
    if (unit == SIL_UNIT_DIFFUSION) {
        return s.diffusion_range();
    }
    if (unit == SIL_UNIT_RATE) {
        return s.rate_range();
    }
    if (unit == SIL_UNIT_SPEED) {
        return {ImMax(row.min, -s.fastest()), s.fastest(), 2};
    }
    if (unit == SIL_UNIT_LENGTH) {
        return {row.min < 0 ? -s.height() : s.height() / 40, s.height(), 2};
    }
    return {ImMax(row.min, -10.0), row.max <= 100 ? row.max : ImMax(row.min, 0.0) + 10};
}

void start_choice(const char *label, const char *help) {
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImColor(theme::plain), "%s", label);
    explain(help);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + 92);
}

bool edit_setting(const Session &s, const sil_setting &row, void *record) {
    double value = sil_get_number(&row, record, 0);
    bool has_changed = false;
    if (row.type == SIL_SETTING_BOOL) {
        bool is_on = value != 0;
        has_changed = ImGui::Checkbox(row.label, &is_on);
        explain(row.help);
        value = is_on;
    } else if (row.type == SIL_SETTING_CHOICE) {
        int choice = static_cast<int>(value);
        start_choice(row.label, row.help);
        has_changed = choose(row.label, &choice, row.choices, sil_count_choices(&row));
        value = choice;
    } else if (sil_count_numbers(&row) == 2) {
        double up = sil_get_number(&row, record, 1);
        section(row.label);
        ImGui::PushID(row.label);
        has_changed = slider("Right →", &value, range_of(s, row), row.help);
        has_changed |= slider("Up ↑", &up, range_of(s, row), row.help);
        ImGui::PopID();
        sil_set_number(&row, record, 1, up);
    } else {
        has_changed = slider(row.label, &value, range_of(s, row), row.help);
        if (row.type < SIL_SETTING_FLOAT) {
            value = std::fmin(std::fmax(std::round(value), row.min), ImMin(row.max, 0x1p53));
        }
    }
    sil_set_number(&row, record, 0, value);
    return has_changed;
}

// A widget for each setting of the table that has a label and applies, but for `left_out`.
bool edit_settings(const Session &s, const sil_table &table, void *record,
                   std::string_view left_out = "") {
    bool has_changed = false;
    for (const sil_setting &row : std::span(table.rows, table.count)) {
        if (row.label != nullptr && row.name != left_out && sil_setting_applies(&row, record)) {
            has_changed |= edit_setting(s, row, record);
        }
    }
    return has_changed;
}

bool choose_edges(const char *label, sil_edge_type *low, sil_edge_type *high) {
    static const char *const names[] = {"Closed", "Open", "Wrap"};
    start_choice(label, "Closed: nothing crosses.\nOpen: wind carries the chemical out, and brings "
                        "none in.\nWrap: what leaves comes back on the opposite side.");
    int type = *low == *high ? *low : -1;
    if (!choose(label, &type, names, static_cast<int>(std::size(names)))) {
        return false;
    }
    *low = *high = static_cast<sil_edge_type>(type);
    return true;
}

void show_figure(const char *label, const std::string &value, bool is_warning, const char *help) {
    ImGui::BeginGroup();
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::TextColored(ImColor(theme::plain), "%s", label);
    ImGui::SameLine(0, 5);
    const ImVec2 mark = ImGui::GetCursorScreenPos() + ImVec2(7, 8);
    ImGui::GetWindowDrawList()->AddCircleFilled(mark, 7, theme::control);
    put_text(mark, {0.5F, 0.5F}, theme::quiet, "?");
    ImGui::SetCursorPosX(right - ImGui::CalcTextSize(value.c_str()).x);
    ImGui::TextColored(ImColor(is_warning ? theme::warm : theme::bright), "%s", value.c_str());
    ImGui::EndGroup();
    explain(help);
}

void draw_numerics(const sil_field_numerics &numerics, double diffusion, bool is_limited) {
    show_figure("Sub-steps a tick", std::to_string(numerics.substeps), false,
                "Each tick is cut into sub-steps so short that no cell gives away more than 85% of "
                "what it holds. That is why no setting blows up. More diffusion, more wind and "
                "finer cells need more of them.");
    show_figure("Cell Péclet number",
                std::isinf(numerics.peclet) ? "infinite" : number(numerics.peclet),
                numerics.peclet > 2,
                "Wind speed × cell size / diffusion, where the wind is fastest: how far wind "
                "outruns diffusion across one cell. Above about 2, the grid is too coarse for "
                "the diffusion that you set.");
    if (is_limited) {
        ImGui::Dummy({0, 2});
        push_font(theme::small());
        wrapped_text(theme::quiet, "Limited advection smears only peaks and sharp edges, so no one "
                                   "number gives its false diffusion.");
        return ImGui::PopFont();
    }
    const double added = numerics.upwind_diffusion;
    const std::string share =
        added > 0 && diffusion > 0 ? "  (+" + number(100 * added / diffusion, 2) + "%)" : "";
    show_figure("False diffusion", number(added, 2) + share, added > diffusion,
                "The wind is computed upwind, which by itself smears the chemical along the wind "
                "like this much extra diffusion. It comes from the grid and is not physics. More "
                "cells reduce it.");
    ImGui::Dummy({0, 2});
    push_font(theme::small());
    wrapped_text(added > diffusion ? theme::warm : theme::quiet,
                 added > diffusion ? "Along the wind, the grid spreads the chemical more than "
                                     "diffusion does. Use more cells or less wind."
                 : added > 0       ? "False diffusion comes from the grid, not from physics. It "
                                     "adds to the spreading along the wind."
                                   : "Without wind, the grid adds no false diffusion.");
    ImGui::PopFont();
}

// The heading's line also holds the way to the other page, so that this takes no room.
void draw_page_heading(Session &s) {
    const char *const other = s.shows_chemistry ? "← Field and wind" : "Species and reactions →";
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    heading(s.shows_chemistry ? "Species" : s.species_count() > 1 ? "Defaults" : "Chemical");
    ImGui::SameLine(right - ImGui::CalcTextSize(other).x - 2 * ImGui::GetStyle().FramePadding.x);
    ImGui::PushStyleColor(ImGuiCol_Text, theme::accent);
    ImGui::PushStyleColor(ImGuiCol_Button, 0);
    s.shows_chemistry ^= ImGui::SmallButton(other);
    ImGui::PopStyleColor(2);
    explain("This panel's other page (T)");
}

void draw_title(Session &s) {
    sil_scene_notes notes = s.lab->setup.scene.notes;
    section("Title");
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (type_text("##title", "The file's name", notes.name, sizeof notes.name)) {
        sil_title_experiment(s.lab, notes.name);
    }
    explain("It stands over the scene in the window and in pictures");
}

} // namespace

void Settings::carry_out(Session &s) {
    has_pending_ = false;
    next_numerics_ = 0;
    s.note_outcome(sil_change_experiment(s.lab, &pending_, &s.refusal));
}

void Settings::propose(Session &s, const sil_command &command) {
    pending_ = command;
    if (command.flow != nullptr) {
        pending_flow_ = *command.flow;
        pending_.flow = &pending_flow_;
    }
    has_pending_ = true;
    const sil_flow &flow = s.def().flow;
    if (command.flow != nullptr && sil_scene_get_world(s.lab->run) != nullptr) {
        if (ImGui::GetTime() < next_flow_) {
            return;
        }
        next_flow_ = ImGui::GetTime() + seconds_between_flows;
    }
    if (sil_cell_count(&s.def()) <= most_cells_for_live_flow ||
        (flow.type == SIL_FLOW_NONE && !flow.around_walls)) {
        carry_out(s);
    }
}

// The rates are shown even if they follow from a humidity, until one of them is changed.
void Settings::draw_climate(Session &s) {
    const bool is_pending = has_pending_ && pending_.type == SIL_COMMAND_SET_CLIMATE;
    const sil_climate old = is_pending ? pending_.climate : sil_field_get_def(s.field()).climate;
    sil_climate climate = old;
    climate.from_humidity = false;
    const bool is_uneven = sil_field_get_def(s.field()).diffusion_grid != nullptr;
    if (is_uneven && show_uneven_diffusion()) {
        sil_field_def even = sil_experiment_scene(s.lab).def.field;
        even.climate = climate;
        even.climate.diffusion = sil_highest_cell(&even, even.diffusion_grid);
        even.diffusion_grid = nullptr;
        s.note_outcome(sil_restart_with_field(s.lab, &even, &s.refusal));
    }
    if (edit_settings(s, sil_climate_table, &climate, is_uneven ? "diffusion" : "")) {
        climate.from_humidity =
            old.from_humidity && climate.diffusion == old.diffusion && climate.decay == old.decay;
        propose(s, {.type = SIL_COMMAND_SET_CLIMATE, .climate = climate});
    }
}

void Settings::draw_wind(Session &s) {
    static const char *const names[] = {"None", "Vortex", "Shear"};
    const bool is_pending = has_pending_ && pending_.type == SIL_COMMAND_SET_FLOW;
    sil_flow flow = is_pending ? pending_flow_ : s.def().flow;
    const double fastest = s.fastest();
    start_choice("Pattern", "A wind that differs from place to place, added to the uniform one");
    int type = flow.type;
    bool has_changed = choose("pattern", &type, names, static_cast<int>(std::size(names)));
    if (has_changed) {
        flow.type = static_cast<sil_flow_type>(type);
        flow.x = flow.z = 0;
        flow.faces_x = flow.faces_z = nullptr;
        flow.radius = type == SIL_FLOW_VORTEX ? sil_round_to_digits(s.height() / 4, 2) : 0;
        const double strength = fastest / 5 / (type == SIL_FLOW_SHEAR ? s.height() / 2 : 1);
        flow.strength = type == SIL_FLOW_NONE ? 0 : sil_round_to_digits(strength, 2);
    }
    // The strength has another unit and meaning for each pattern.
    if (flow.type == SIL_FLOW_VORTEX) {
        has_changed |= slider("Top speed", &flow.strength, {-fastest, fastest, 2},
                              "Anticlockwise if it is positive");
    } else if (flow.type == SIL_FLOW_SHEAR) {
        const double most = 2 * fastest / s.height();
        has_changed |= slider("Shear", &flow.strength, {-most, most, 2},
                              "How much faster the wind blows to the right, a unit higher up");
    }
    has_changed |= edit_settings(s, sil_flow_table, &flow);
    if (flow.type == SIL_FLOW_FACES || flow.key_count > 0) {
        wrapped_text(theme::quiet, flow.type == SIL_FLOW_FACES
                                       ? "The scene gives a wind for each face."
                                       : "The scene adds a wind that changes with time.");
    }
    if (has_changed) {
        propose(s, {.type = SIL_COMMAND_SET_FLOW, .flow = &flow});
    }
}

void Settings::draw_grid(Session &s) {
    section("Grid");
    double width = width_ > 0 ? width_ : s.def().width;
    if (slider("Cells across", &width, {16, 1024, 6, 4},
               "The same world on more or fewer cells. It restarts the run.")) {
        width_ = std::isfinite(width) ? ImClamp(std::round(width), 0.5, 2e9) : 0.5;
        s.note_outcome(sil_check_regrid(s.lab, static_cast<int32_t>(width_), &s.refusal));
    }
    if (width_ > 0 && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        if (width_ != s.def().width) {
            sil_regrid_experiment(s.lab, static_cast<int32_t>(width_), &s.refusal);
        }
        width_ = next_numerics_ = 0;
    }
    sil_edges edges = s.def().edges;
    const bool has_new_sides = choose_edges("Left, right", &edges.left, &edges.right);
    if (choose_edges("Top, bottom", &edges.bottom, &edges.top) || has_new_sides) {
        propose(s, {.type = SIL_COMMAND_SET_EDGES, .edges = edges});
    }
    static const char *const schemes[] = {"Upwind", "Limited"};
    start_choice("Advection",
                 "How the wind's transport is computed.\nUpwind: first order, and it "
                 "smears.\nLimited: second order. It keeps edges sharp, and is slower.");
    int scheme = sil_field_get_def(s.field()).advection;
    if (choose("advection", &scheme, schemes, static_cast<int>(std::size(schemes)))) {
        propose(s, {.type = SIL_COMMAND_SET_ADVECTION,
                    .advection = static_cast<sil_advection>(scheme)});
    }
    draw_field_settings(s);
}

// No command changes these, so the run starts again once the mouse is released.
void Settings::draw_field_settings(Session &s) {
    sil_field_def field = held_field_.value_or(sil_experiment_scene(s.lab).def.field);
    if (edit_settings(s, sil_field_table, &field)) {
        held_field_ = field;
    }
    if (held_field_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        // Only the numbers are taken over, since the held copy's pointers may be out of date.
        sil_field_def next = sil_experiment_scene(s.lab).def.field;
        for (const sil_setting &row : std::span(sil_field_table.rows, sil_field_table.count)) {
            for (int i = 0; row.label != nullptr && i < sil_count_numbers(&row); i++) {
                sil_set_number(&row, &next, i, sil_get_number(&row, &field, i));
            }
        }
        s.note_outcome(sil_restart_with_field(s.lab, &next, &s.refusal));
        held_field_.reset();
        next_numerics_ = 0;
    }
}

void Settings::draw(Session &s, const ImRect &place, const ImRect &numerics_place) {
    begin_panel("settings", place);
    ImGui::BeginChild("rows");
    draw_page_heading(s);
    if (s.shows_chemistry) {
        chemistry_.draw(s);
    } else {
        draw_climate(s);
        draw_wind(s);
        draw_grid(s);
        draw_title(s);
    }
    if (has_pending_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        carry_out(s);
    }
    ImGui::EndChild();
    ImGui::End();
    // It may read every face.
    if (ImGui::GetTime() >= next_numerics_ || !s.is_playing) {
        next_numerics_ = ImGui::GetTime() + 0.5;
        numerics_ = sil_field_get_numerics(s.field());
        diffusion_ = sil_highest_diffusion(s.field(), 0);
    }
    begin_panel("numerics", numerics_place);
    // The field gives these for its first species only.
    heading(s.species_count() > 1 ? ("Numerics of " + s.species_name(0)).c_str() : "Numerics");
    draw_numerics(numerics_, diffusion_,
                  sil_field_get_def(s.field()).advection == SIL_ADVECTION_LIMITED);
    ImGui::End();
}

} // namespace studio::lab
