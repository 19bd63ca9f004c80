// The three plots: probes and the ledger against time, and the field along the line.
#include <cmath>
#include <vector>

#include "studio/lab/parts.hpp"
#include "studio/lab/session.hpp"

namespace studio::lab {
namespace {

constexpr int most_points = 256;

struct Curve {
    std::string name;
    ImU32 color;
    const double *values; // NaN leaves a gap.
    float thickness = 1.5F;
    bool is_dotted = false;
};

struct Plot {
    std::string title;
    const char *help, *x_label, *y_label;
    int count;
    const double *xs; // Rising.
    double x_end;
    std::vector<Curve> curves;
    bool names_values;  // The legend gives each curve's last value.
    const char *advice; // Shown without curves.
};

struct Axes {
    ImRect box;
    sil_axis x, y;
    double bottom = 0; // Below 0 for what reactions use up. `y` reaches from here.

    ImVec2 place(double along, double up) const {
        return {box.Min.x + box.GetWidth() * static_cast<float>(along / x.end),
                box.Max.y - box.GetHeight() * static_cast<float>((up - bottom) / y.end)};
    }
};

void draw_axes(const Axes &axes) {
    ImDrawList *const list = ImGui::GetWindowDrawList();
    list->AddRectFilled(axes.box.Min, axes.box.Max, theme::well);
    for (int i = 0; i * axes.y.step <= axes.y.end * (1 + 1e-9); i++) {
        const double value = (i + std::round(axes.bottom / axes.y.step)) * axes.y.step;
        const ImVec2 at = ImFloor(axes.place(0, value));
        list->AddRectFilled(at, {axes.box.Max.x, at.y + 1},
                            value == 0 ? theme::hovered : theme::raised);
        put_text(at - ImVec2(5, 0), {1, 0.5F}, theme::quiet, number(value));
    }
    for (int i = 0; i * axes.x.step <= axes.x.end * (1 + 1e-9); i++) {
        const ImVec2 at = ImFloor(axes.place(i * axes.x.step, axes.bottom));
        list->AddRectFilled({at.x, axes.box.Min.y}, at + ImVec2(1, 0), theme::raised);
        put_text(at + ImVec2(0, 3), {0.5F, 0}, theme::quiet, number(i * axes.x.step));
    }
}

void draw_curve(const Plot &plot, const Axes &axes, const Curve &curve) {
    ImDrawList *const list = ImGui::GetWindowDrawList();
    for (int i = 0; i <= plot.count; i++) {
        if (i == plot.count || std::isnan(curve.values[i])) {
            stroke_path(curve.color, curve.thickness);
        } else if (curve.is_dotted) {
            list->AddCircleFilled(axes.place(plot.xs[i], curve.values[i]), 1.5F, curve.color, 6);
        } else {
            list->PathLineTo(
                axes.place(plot.xs[i], ImMin(curve.values[i], axes.bottom + axes.y.end)));
        }
    }
}

// The legend starts beside the title, and continues in a second row.
void draw_key(const Plot &plot, const ImRect &place, float left) {
    ImVec2 at = {left, place.Min.y + 9};
    for (const Curve &curve : plot.curves) {
        const std::string text =
            curve.name + (plot.names_values ? " " + number(curve.values[plot.count - 1]) : "");
        // With room for a usual number, so that the entries stand still while theirs change.
        const float width =
            ImMax(put_text({}, {}, 0, text) + 12,
                  put_text({}, {}, 0, curve.name) + (plot.names_values ? 52.0F : 0));
        if (at.x + width > place.Max.x + 12) {
            at = {place.Min.x, at.y + 17};
        }
        if (at.y < place.Min.y + 30) {
            put_text(at, {0, 0.5F}, curve.color, text);
        }
        at.x += width;
    }
}

void draw_reading(const Plot &plot, const Axes &axes) {
    int nearest = 0;
    while (nearest + 1 < plot.count && axes.place(plot.xs[nearest], 0).x < ImGui::GetMousePos().x) {
        nearest++;
    }
    const float x = ImFloor(axes.place(plot.xs[nearest], 0).x);
    ImGui::GetWindowDrawList()->AddRectFilled({x, axes.box.Min.y}, {x + 1, axes.box.Max.y},
                                              theme::quiet);
    ImGui::BeginTooltip();
    ImGui::Text("%s %s", plot.x_label, number(plot.xs[nearest], 6).c_str());
    for (const Curve &curve : plot.curves) {
        const double value = curve.values[nearest];
        ImGui::TextColored(ImColor(curve.color), "%s  %s", curve.name.c_str(),
                           std::isnan(value) ? "–" : number(value, 6).c_str());
    }
    ImGui::EndTooltip();
}

void draw_plot(const Plot &plot, const ImRect &place, bool ends_on_a_tick) {
    ImGui::SetCursorScreenPos(place.Min);
    push_font(theme::bold());
    ImGui::TextUnformatted(plot.title.c_str());
    ImGui::PopFont();
    explain(plot.help);
    draw_key(plot, place, ImGui::GetItemRectMax().x + 12);
    double peak = 0;
    double lowest = 0;
    for (const Curve &curve : plot.curves) {
        for (int i = 0; i < plot.count; i++) {
            peak = std::fmax(peak, curve.values[i]);
            lowest = std::fmin(lowest, curve.values[i]);
        }
    }
    Axes axes = {{place.Min + ImVec2(42, 44), place.Max - ImVec2(10, 34)},
                 sil_axis_to(plot.x_end, place.GetWidth() > 280 ? 5 : 3),
                 sil_axis_to(peak * 1.15 - lowest, 4)};
    if (lowest < 0) {
        axes.bottom = std::floor(lowest / axes.y.step) * axes.y.step;
        axes.y.end = std::ceil((peak * 1.15 - axes.bottom) / axes.y.step) * axes.y.step;
    }
    axes.x.end = ends_on_a_tick || plot.x_end <= 0 ? axes.x.end : plot.x_end;
    draw_axes(axes);
    put_text({axes.box.GetCenter().x, place.Max.y}, {0.5F, 1}, theme::quiet,
             plot.x_label + std::string(" →"));
    put_text(axes.box.Min + ImVec2(5, 3), {}, theme::quiet, std::string("↑ ") + plot.y_label);
    for (auto curve = plot.curves.rbegin(); curve != plot.curves.rend(); ++curve) {
        draw_curve(plot, axes, *curve);
    }
    if (plot.curves.empty()) {
        put_tag(axes.box.GetCenter(), {0.5F, 0.5F}, theme::plain, plot.advice);
    } else if (ImGui::IsWindowHovered() && axes.box.Contains(ImGui::GetMousePos())) {
        draw_reading(plot, axes);
    }
}

void draw_histories(const Session &s, const ImRect &first, const ImRect &second) {
    const sil_series &series = s.lab->series;
    double times[SIL_SERIES_CAPACITY] = {};
    for (int i = 0; i < series.count; i++) {
        times[i] = series.ticks[i] * s.def().tick_duration;
    }
    const sil_species_series &own = series.species[s.style.species];
    const std::string whose = s.species_count() > 1 ? " of " + s.species_name(s.style.species) : "";
    Plot plot = {.title = "Probes" + whose,
                 .help = "The concentration in each probe's cell",
                 .x_label = "time",
                 .y_label = "concentration",
                 .count = series.count,
                 .xs = times,
                 .x_end = ImMax(times[series.count - 1], 200 * s.def().tick_duration),
                 .names_values = true,
                 .advice = "Place one with the Probe brush"};
    // A probe may have the name of a species.
    for (size_t i = 0; i < series.probe_count; i++) {
        plot.curves.push_back({(whose.empty() ? "" : "at ") + std::string(series.probes[i].name),
                               probe_color(i), own.readings[i]});
    }
    draw_plot(plot, first, true);

    plot.y_label = "sum of cells";
    if (s.shows_several()) {
        plot.title = "Mass";
        plot.help = "The mass of each species. Show one alone to see its ledger.";
        plot.curves.clear();
        for (size_t i = 0; i < series.species_count; i++) {
            plot.curves.push_back({s.species_name(i), s.color_of(i, theme::bright),
                                   series.species[i].terms[SIL_TERM_MASS]});
        }
        return draw_plot(plot, second, true);
    }
    plot.title = "Mass" + whose;
    plot.help = "The ledger: initial + deposited + reacted - decayed - outflow - removed = mass. "
                "Each term is counted as it happens, and none is found by subtraction. Terms that "
                "are 0 are left out.";
    plot.curves = {{"mass", theme::bright, own.terms[SIL_TERM_MASS], 2}};
    const Curve terms[] = {{"initial", theme::quiet, own.terms[SIL_TERM_INITIAL]},
                           {"deposited", probe_color(3), own.terms[SIL_TERM_DEPOSITED]},
                           {"reacted", probe_color(4), own.terms[SIL_TERM_REACTED]},
                           {"decayed", theme::warm, own.terms[SIL_TERM_DECAYED]},
                           {"outflow", theme::accent, own.terms[SIL_TERM_OUTFLOW]},
                           {"removed", probe_color(2), own.terms[SIL_TERM_REMOVED]}};
    for (const Curve &term : terms) {
        if (term.values[series.count - 1] != 0) {
            plot.curves.push_back(term);
        }
    }
    draw_plot(plot, second, true);
}

bool solve_exactly(const Session &s, sil_gaussian *gaussian) {
    const sil_scene_caption caption = sil_experiment_caption(s.lab);
    return caption.notes.shows_exact &&
           sil_solve_exactly(&caption, s.lab->run, sil_scene_get_tick(s.lab->run), gaussian) ==
               nullptr;
}

void draw_profile(const Session &s, const ImRect &place) {
    const sil_spot way = {s.line[1].x - s.line[0].x, s.line[1].z - s.line[0].z};
    // One sample for each cell along the line, as long as the plot has room.
    const double cells = ImMax(std::fabs(way.x), std::fabs(way.z)) / s.def().spacing + 1;
    const int points = static_cast<int>(ImClamp(std::round(cells), 2.0, double{most_points}));
    double distances[most_points];
    double values[SIL_MAX_SPECIES][most_points];
    double exact[most_points];
    sil_gaussian gaussian;
    const bool has_exact = solve_exactly(s, &gaussian);
    for (int i = 0; i < points; i++) {
        const double share = static_cast<double>(i) / (points - 1);
        distances[i] = share * std::hypot(way.x, way.z);
        exact[i] = has_exact ? sil_gaussian_at(&gaussian, s.line[0].x + share * way.x,
                                               s.line[0].z + share * way.z)
                             : 0;
    }
    Plot plot = {.title = "From A to B",
                 .help = "The cells under the line, now. Drag its ends to move it.",
                 .x_label = "distance from A",
                 .y_label = "concentration",
                 .count = points,
                 .xs = distances,
                 .x_end = distances[points - 1]};
    for (size_t i = 0; i < s.species_count(); i++) {
        if (s.shows_several() || i == s.style.species) {
            sil_sample_line(s.field(), i, s.line[0], s.line[1], points, values[i]);
            plot.curves.push_back(
                {s.species_name(i), s.color_of(i, line_color), values[i], 1.5F, has_exact});
        }
    }
    if (has_exact) {
        plot.curves.push_back({"exact", theme::accent, exact});
    }
    draw_plot(plot, place, false);
}

} // namespace

void draw_plots(Session &s, const ImRect &place) {
    begin_panel("plots", place);
    const float gap = 18;
    const float width = place.GetWidth() - 24 - 2 * gap;
    const auto part = [&](float from, float to, float gaps) {
        const float left = place.Min.x + 12 + gaps * gap;
        return ImRect(ImFloor({left + width * from, place.Min.y + 10}),
                      ImFloor({left + width * to, place.Max.y - 8}));
    };
    sil_sample_series(&s.lab->series, s.lab->run);
    draw_histories(s, part(0, 0.31F, 0), part(0.31F, 0.69F, 1));
    draw_profile(s, part(0.69F, 1, 2));
    ImGui::End();
}

} // namespace studio::lab
