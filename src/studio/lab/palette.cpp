// The left panel: the brushes, and how the field is shown.
#include <cmath>

#include "studio/lab/parts.hpp"
#include "studio/lab/session.hpp"

namespace studio::lab {
namespace {

struct Description {
    const char *name, *help;
};

constexpr Description implements[implement_count] = {
    {"Chemical", "Drag to paint chemical (1)"},
    {"Eraser",
     "Drag to remove chemical, walls, sources, probes and emitters of smoke (2). The right "
     "button always erases."},
    {"Wall", "Drag to build a wall that nothing crosses (3)"},
    {"Source", "Click to place a source, which adds chemical in every tick. Drag one to move it, "
               "or click it to change it (4)"},
    {"Probe", "Click to place a probe, whose cell is plotted against time. Drag one to move it, or "
              "click it to rename it (5)"},
    {"Line", "Drag to lay the line along which the field is plotted (6)"},
    {"Smoke", "Click to place an emitter of smoke, which rides the wind and is stopped by walls. "
              "Drag one to move it (7)"},
    {"Diffusion", "Drag to set how fast the chemical spreads there. Slower cells are hatched (8)"}};

void draw_icon(Implement implement, ImVec2 at) {
    ImDrawList *const list = ImGui::GetWindowDrawList();
    switch (implement) {
    case Implement::chemical:
        for (const float level : {0.45F, 0.7F, 0.95F}) {
            const sil_rgba8 color = sil_heatmap_color(level);
            list->AddCircleFilled(at, 14.5F - 12 * level, IM_COL32(color.r, color.g, color.b, 255));
        }
        return;
    case Implement::eraser:
        list->AddQuadFilled(at + ImVec2(-3, -2), at + ImVec2(3, -8), at + ImVec2(9, -2),
                            at + ImVec2(3, 4), theme::plain);
        return list->AddQuad(at + ImVec2(-8, 3), at + ImVec2(3, -8), at + ImVec2(9, -2),
                             at + ImVec2(-2, 9), theme::plain, 1.5F);
    case Implement::wall:
        for (const ImVec4 brick :
             {ImVec4(-10, -7, -1, -3), ImVec4(0, -7, 10, -3), ImVec4(-10, -2, -6, 2),
              ImVec4(-5, -2, 5, 2), ImVec4(6, -2, 10, 2), ImVec4(-10, 3, -1, 7),
              ImVec4(0, 3, 10, 7)}) {
            list->AddRectFilled(at + ImVec2(brick.x, brick.y), at + ImVec2(brick.z, brick.w),
                                theme::quiet);
        }
        return;
    case Implement::source:
        return draw_source_mark(at, SIL_PAINT_ADD);
    case Implement::probe:
        return draw_probe_mark(at, probe_color(0));
    case Implement::smoke:
        return draw_emitter_mark(at);
    case Implement::diffusion:
        for (const float x : {-5.0F, 0.0F, 5.0F}) {
            list->AddLine(at + ImVec2(x - 4, 6), at + ImVec2(x + 4, -7), theme::plain);
        }
        return;
    case Implement::line:
        list->AddLine(at + ImVec2(-9, 5), at + ImVec2(8, -6), line_color, 1.5F);
        list->AddCircleFilled(at + ImVec2(-9, 5), 3, line_color);
        return list->AddCircleFilled(at + ImVec2(9, -5), 3, line_color);
    }
}

void draw_implements(Session &s) {
    const float width = ImFloor((ImGui::GetContentRegionAvail().x - 8) / 3);
    for (int i = 0; i < implement_count; i++) {
        const auto implement = static_cast<Implement>(i);
        // The last two share a low row, so that the panel fits a window of 720 lines.
        const bool is_wide = implement >= Implement::smoke;
        const ImVec2 size = is_wide ? ImVec2(ImFloor(1.5F * width + 2), 30) : ImVec2(width, 52);
        if (i % 3 != 0) {
            ImGui::SameLine(0, 4);
        }
        ImGui::PushID(i);
        if (toggle_button("", s.implement == implement, theme::accent, size)) {
            s.implement = implement;
        }
        ImGui::PopID();
        const ImVec2 top = ImFloor(ImGui::GetItemRectMin() + ImVec2(size.x / 2, 0));
        draw_icon(implement, top + (is_wide ? ImVec2(-30, 15) : ImVec2(0, 18)));
        put_text(top + (is_wide ? ImVec2(12, 8) : ImVec2(0, 33)), {0.5F, 0},
                 s.implement == implement ? theme::accent : theme::plain, implements[i].name);
        explain(implements[i].help);
    }
}

// For the tools' own values, which the scene's checks never see.
void positive_slider(Session &s, const char *label, double *value, const Range &range,
                     const char *help) {
    double next = *value;
    if (slider(label, &next, range, help)) {
        sil_error error;
        sil_set_error(&error, "%s must be from 1e-30 to 1e30.", label);
        *value = s.documents.check(next >= 1e-30 && next <= 1e30, error) ? next : *value;
    }
}

void draw_probe_name(Session &s, int index) {
    sil_probe probe = s.probe(index);
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImColor(probe_color(static_cast<size_t>(index))), "Name");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (type_text("##probe", "", probe.name, sizeof probe.name)) {
        sil_error error;
        s.documents.check(sil_replace_probe(s.lab, static_cast<size_t>(index), &probe, &error),
                          error);
    }
}

void draw_source_settings(Session &s, int index) {
    sil_field_source source = s.source(index);
    bool has_changed = slider("Size", &source.radius, {s.width() / 400, s.width() / 5},
                              "The selected source's radius, in world units");
    has_changed |=
        source.paint == SIL_PAINT_HOLD
            ? slider("Level", &source.amount, {0.01, 10},
                     "The concentration at which it holds its cells")
            : slider("Rate", &source.amount, {0.001, 1},
                     source.paint == SIL_PAINT_ADD
                         ? "What it adds to each of its cells in a tick, up to the capacity"
                         : "The share that it drains from each of its cells in a tick");
    if (has_changed) {
        sil_error error;
        s.documents.check(sil_replace_source(s.lab, static_cast<size_t>(index), &source, &error),
                          error);
    }
}

void draw_brush(Session &s) {
    const float top = ImGui::GetCursorPosY();
    const int probe = sil_find_probe(s.lab, s.chosen_probe, 0);
    const int source = s.selected_source();
    if (source >= 0) {
        draw_source_settings(s, source);
    } else if (s.implement == Implement::probe && probe >= 0) {
        draw_probe_name(s, probe);
    } else if (s.implement == Implement::smoke) {
        positive_slider(s, "Size", &s.radii[static_cast<int>(s.implement)],
                        {s.width() / 400, s.width() / 5},
                        "The radius of the disc in which a new emitter's smoke is born");
    } else if (s.implement < Implement::probe || s.implement == Implement::diffusion) {
        positive_slider(s, "Size", &s.radii[static_cast<int>(s.implement)],
                        {s.width() / 400, s.width() / 5}, "The brush's radius, in world units");
    } else {
        wrapped_text(theme::quiet, s.implement == Implement::probe
                                       ? "Click the field to plot that place against time."
                                       : "Drag across the field to plot its profile.");
    }
    if (s.implement == Implement::chemical) {
        positive_slider(s, "Level", &s.concentration, {0.01, 10},
                        "The concentration that painted cells are set to");
    } else if (s.implement == Implement::diffusion) {
        slider("Level", &s.painted_diffusion, s.diffusion_range(),
               "The diffusion that painted cells get. It is that of the chosen species if this has "
               "its own, and otherwise the field's");
    } else if (s.implement == Implement::source && source < 0) {
        positive_slider(
            s, "Rate", &s.source_rate, {0.001, 1},
            "What a new source adds to each of its cells in a tick, up to the capacity");
    }
    ImGui::SetCursorPosY(top + 2 * ImGui::GetFrameHeightWithSpacing());
}

void draw_colors(Session &s) {
    static const char *const scales[] = {"Fixed", "Auto", "Log"};
    section("Colours");
    const sil_species *const species = s.species(s.style.species);
    if (species != nullptr && species->scale > 0) {
        const float top = ImGui::GetCursorPosY();
        wrapped_text(theme::quiet,
                     "This species has its own scale: see Full colour, on the right.");
        ImGui::SetCursorPosY(top + 2 * ImGui::GetFrameHeightWithSpacing());
        return;
    }
    int type = s.style.scale.type;
    ImGui::BeginGroup();
    choose("scale", &type, scales, 3);
    ImGui::EndGroup();
    explain("Fixed: from 0 to the top, so that moments can be compared.\nAuto: the top follows the "
            "highest value.\nLog: each band is ten times the one below, which shows faint traces.");
    s.style.scale.type = static_cast<sil_scale_type>(type);
    const bool is_automatic = type == SIL_SCALE_AUTOMATIC;
    s.style.scale.top = is_automatic ? s.style.scale.top : s.chosen_top;
    ImGui::BeginDisabled(is_automatic);
    positive_slider(s, "Top", is_automatic ? &s.style.scale.top : &s.chosen_top, {0.001, 100, 8, 1},
                    "The concentration that gets the brightest colour");
    ImGui::EndDisabled();
}

void draw_view(Session &s) {
    section("Show");
    ImGui::Checkbox("Wind arrows", &s.shows_arrows);
    explain("The longest arrow is the fastest wind (W)");
    ImGui::Checkbox("Contours", &s.style.shows_contours);
    explain("A line at each number of the legend (C)");
    ImGui::Checkbox("Cells", &s.style.shows_cells);
    explain("Each cell as a square of one colour, as it is computed (G)");
}

} // namespace

void draw_palette(Session &s, const ImRect &place) {
    begin_panel("palette", place);
    ImGui::BeginChild("rows");
    heading("Brush");
    draw_implements(s);
    draw_brush(s);
    draw_colors(s);
    draw_view(s);
    ImGui::EndChild();
    ImGui::End();
}

} // namespace studio::lab
