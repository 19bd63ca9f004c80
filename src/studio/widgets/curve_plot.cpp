#include "studio/widgets/curve_plot.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

namespace {

// Text of the axes, with `anchor` of its size at `place`.
void draw_label(const char *text, ImVec2 place, ImVec2 anchor) {
    const ImVec2 size = ImGui::CalcTextSize(text);
    ImGui::GetWindowDrawList()->AddText(
        {std::round(place.x - anchor.x * size.x), std::round(place.y - anchor.y * size.y)},
        ImGui::GetColorU32(ImGuiCol_TextDisabled), text);
}

std::vector<ImVec2> trace(const sil_curve_plot &plot, const sil_keys &keys, int channel) {
    std::vector<ImVec2> points = {plot.point(0, keys.keys[0].value[channel])};
    const auto add = [&](float u, float value) {
        const ImVec2 point = plot.point(u, value);
        if (std::hypot(point.x - points.back().x, point.y - points.back().y) > 0.1F) {
            points.push_back(point);
        }
    };
    for (int i = 0; i < keys.count; i++) {
        const sil_key &from = keys.keys[i];
        const sil_key &to = keys.keys[std::min(i + 1, keys.count - 1)];
        add(from.u, from.value[channel]);
        if (i + 1 == keys.count || from.ease == SIL_EASE_STEP) {
            add(i + 1 == keys.count ? 1 : to.u, from.value[channel]);
            continue;
        }
        constexpr int pieces = 24;
        for (int piece = 1; from.ease != SIL_EASE_LINEAR && piece < pieces; piece++) {
            const float t = static_cast<float>(piece) / pieces;
            const float rise = to.value[channel] - from.value[channel];
            add(from.u + t * (to.u - from.u), from.value[channel] + sil_eased(from.ease, t) * rise);
        }
    }
    return points;
}

} // namespace

ImU32 sil_channel_color(int channel, float alpha) {
    ImVec4 color = ImGui::GetStyleColorVec4(ImGuiCol_CheckMark);
    if (channel == 1) {
        // Across the colour wheel from the accent, so that the two differ in any theme.
        float hue = 0;
        float saturation = 0;
        float value = 0;
        ImGui::ColorConvertRGBtoHSV(color.x, color.y, color.z, hue, saturation, value);
        ImGui::ColorConvertHSVtoRGB(hue + 0.5F, 0.8F * saturation, value, color.x, color.y,
                                    color.z);
    }
    color.w = alpha;
    return ImGui::GetColorU32(color);
}

sil_curve_plot::sil_curve_plot(sil_box whole, sil_key_axis values) : frame(whole), axis(values) {
    const float em = ImGui::GetFontSize();
    area = {{whole.min.x + std::round(2.7F * em), whole.min.y + std::round(0.9F * em)},
            {whole.max.x - std::round(0.9F * em), whole.max.y - std::round(1.7F * em)}};
}

ImVec2 sil_curve_plot::point(float u, float value) const {
    const float down = (axis.high - value) / (axis.high - axis.low);
    return area.at(u, std::fmin(std::fmax(down, 0.0F), 1.0F));
}

float sil_curve_plot::u_at(float x) const {
    return (x - area.min.x) / area.width();
}

float sil_curve_plot::value_at(float y) const {
    return axis.high - (y - area.min.y) / area.height() * (axis.high - axis.low);
}

void sil_curve_plot::draw_grid() const {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const float em = ImGui::GetFontSize();
    const ImU32 faint = ImGui::GetColorU32(ImGuiCol_Text, 0.07F);
    list->AddRectFilled(frame.min, frame.max, ImGui::GetColorU32(ImGuiCol_FrameBg, 0.6F),
                        ImGui::GetStyle().FrameRounding);
    const long last = std::lround(axis.high / axis.step);
    for (long mark = std::lround(axis.low / axis.step); mark <= last; mark++) {
        const float value = static_cast<float>(mark) * axis.step;
        const float y = std::floor(point(0, value).y);
        list->AddLine({area.min.x, y}, {area.max.x, y},
                      mark == 0 ? ImGui::GetColorU32(ImGuiCol_Text, 0.22F) : faint);
        char text[32];
        std::snprintf(text, sizeof text, "%.4g", static_cast<double>(value));
        draw_label(text, {area.min.x - 0.55F * em, y}, {1, 0.5F});
    }
    for (const float u : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        const float x = std::floor(area.at(u, 0).x);
        list->AddLine({x, area.min.y}, {x, area.max.y}, faint);
    }
    const float y = area.max.y + 0.4F * em;
    draw_label("birth", {area.min.x, y}, {0, 0});
    draw_label("50%", {area.at(0.5F, 0).x, y}, {0.5F, 0});
    draw_label("death", {area.max.x, y}, {1, 0});
}

void sil_curve_plot::draw_line(const sil_keys &keys, int channel) const {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const std::vector<ImVec2> points = trace(*this, keys, channel);
    const float zero = point(0, 0).y;
    // The two colours would add up to grey.
    const ImU32 wash = sil_channel_color(channel, channel == 0 ? 0.1F : 0);
    // Smoothed edges would show as seams between the strips.
    const ImDrawListFlags flags = list->Flags;
    list->Flags &= ~ImDrawListFlags_AntiAliasedFill;
    for (size_t i = 1; i < points.size(); i++) {
        const ImVec2 a = points[i - 1];
        const ImVec2 b = points[i];
        if ((a.y - zero) * (b.y - zero) < 0) {
            const ImVec2 crossing = {a.x + (b.x - a.x) * (zero - a.y) / (b.y - a.y), zero};
            list->AddTriangleFilled(a, crossing, {a.x, zero}, wash);
            list->AddTriangleFilled(crossing, b, {b.x, zero}, wash);
        } else {
            list->AddQuadFilled(a, b, {b.x, zero}, {a.x, zero}, wash);
        }
    }
    list->Flags = flags;
    for (const ImVec2 &each : points) {
        list->PathLineTo(each);
    }
    studio::stroke_path(sil_channel_color(channel), ImGui::GetFontSize() / 8);
}

void sil_curve_plot::draw_keys(const sil_keys &keys, int channel, int selected,
                               sil_curve_handle hot) const {
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int i = 0; i < keys.count; i++) {
        const ImVec2 centre = point(keys.keys[i].u, keys.keys[i].value[channel]);
        const float radius = ImGui::GetFontSize() * (i == selected ? 0.38F : 0.3F);
        if (i == hot.key && channel == hot.channel) {
            list->AddCircleFilled(centre, radius + 4, sil_channel_color(channel, 0.3F), 20);
        }
        list->AddCircleFilled(centre, radius, sil_channel_color(channel), 20);
        list->AddCircleFilled(centre, radius - 1.7F,
                              ImGui::GetColorU32(i == selected ? ImGuiCol_Text : ImGuiCol_WindowBg),
                              20);
    }
}
