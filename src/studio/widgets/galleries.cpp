#include "studio/widgets/galleries.h"

#include "sillage/presets.h"
#include "studio/widgets/parts.h"
#include "studio/widgets/thumbnail.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <string>
#include <vector>

namespace {

// For all thumbnails in one frame. Past it they take turns, and so move less smoothly.
constexpr std::chrono::milliseconds BUDGET{4};
constexpr double SHORTEST_INTERVAL = 1.0 / 35;

struct grid_picture {
    std::vector<sil_rgba8> pixels;
    sil_image image = {};
    double drawn_at = -1;

    // True if the size is new.
    bool resize(int width, int height) {
        if (width == image.width && height == image.height) {
            return false;
        }
        pixels.assign(static_cast<size_t>(width) * static_cast<size_t>(height), {});
        image = {width, height, pixels.data()};
        drawn_at = -1;
        return true;
    }
};

int pixels_in(float units) {
    return std::max(
        1, static_cast<int>(std::lround(units * ImGui::GetIO().DisplayFramebufferScale.x)));
}

struct grid_layout {
    size_t columns;
    ImVec2 picture_size;

    grid_layout(float least_width, float aspect) {
        const float gap = ImGui::GetStyle().ItemSpacing.x;
        const float room = ImGui::GetContentRegionAvail().x + gap;
        const float count = std::max(1.0F, std::floor(room / (least_width + gap)));
        const float width = std::max(8.0F, std::floor(room / count - gap));
        columns = static_cast<size_t>(count);
        picture_size = {width, std::round(width / aspect)};
    }

    // Makes the cell the last item, and gives the place of its picture.
    bool cell(size_t place, const char *name, sil_item_box *box) const {
        if (place % columns != 0) {
            ImGui::SameLine();
        }
        const bool clicked = ImGui::InvisibleButton(
            name, {picture_size.x, picture_size.y + ImGui::GetTextLineHeightWithSpacing()});
        const ImVec2 corner = ImGui::GetItemRectMin();
        *box = {corner, {corner.x + picture_size.x, corner.y + picture_size.y}};
        return clicked;
    }
};

// The outline and the caption of the last cell.
void label_cell(sil_item_box box, const char *name, const char *current) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const bool is_current = current != nullptr && std::strcmp(name, current) == 0;
    const bool hovered = ImGui::IsItemHovered();
    const ImU32 ink = is_current ? ImGui::GetColorU32(ImGuiCol_CheckMark)
                                 : ImGui::GetColorU32(ImGuiCol_Text, hovered ? 1 : 0.75F);
    sil_round_corners(box);
    if (is_current || hovered) {
        studio::stroke_rect(box.min, box.max, ink, ImGui::GetStyle().FrameRounding, 1.5F);
    }
    std::string caption = name;
    std::replace(caption.begin(), caption.end(), '_', ' ');
    const auto width = [&caption] { return ImGui::CalcTextSize(caption.c_str()).x; };
    if (width() > box.width()) {
        if (hovered) {
            ImGui::SetTooltip("%s", caption.c_str());
        }
        size_t kept = caption.size();
        for (caption += "…"; kept > 0 && width() > box.width();) {
            caption.erase(--kept, 1);
        }
    }
    const float indent = std::round((box.width() - width()) / 2);
    list->AddText({box.min.x + indent, box.max.y + 2}, ink, caption.c_str());
}

} // namespace

struct sil_effect_browser::grid {
    std::unique_ptr<sil_thumbnails, void (*)(sil_thumbnails *)> thumbnails = {
        sil_create_thumbnails(), sil_destroy_thumbnails};
    std::vector<grid_picture> pictures = std::vector<grid_picture>(sil_thumbnail_count());
    std::vector<size_t> visible;
    sil_error failure = {};

    const char *show(size_t first, size_t end, const char *current, float least_ems, float aspect) {
        const grid_layout layout(least_ems * ImGui::GetFontSize(), aspect);
        const char *chosen = nullptr;
        for (size_t index = first; index < end; index++) {
            const char *name = sil_thumbnail_name(index);
            sil_item_box box;
            chosen = layout.cell(index - first, name, &box) ? name : chosen;
            if (ImGui::IsItemVisible()) {
                visible.push_back(index);
                pictures[index].resize(pixels_in(box.width()), pixels_in(box.height()));
                ImGui::GetWindowDrawList()->AddImage(studio::texture_of(&pictures[index].image),
                                                     box.min, box.max);
                label_cell(box, name, current);
            }
        }
        return chosen;
    }

    // Those that have waited longest come first.
    void redraw() {
        if (failure.code != SIL_ERROR_NONE) {
            ImGui::TextWrapped("%s", failure.message);
        }
        if (thumbnails == nullptr) {
            return;
        }
        std::stable_sort(visible.begin(), visible.end(), [this](size_t a, size_t b) {
            return pictures[a].drawn_at < pictures[b].drawn_at;
        });
        const double now = ImGui::GetTime();
        const auto deadline = std::chrono::steady_clock::now() + BUDGET;
        for (const size_t index : visible) {
            grid_picture &next = pictures[index];
            if (now - next.drawn_at < SHORTEST_INTERVAL) {
                break;
            }
            next.drawn_at = now;
            sil_draw_thumbnail(thumbnails.get(), index, now, next.image.width, next.image.height,
                               next.pixels.data(), &failure);
            if (std::chrono::steady_clock::now() >= deadline) {
                break;
            }
        }
    }
};

sil_effect_browser::sil_effect_browser() : self(std::make_unique<grid>()) {
}

sil_effect_browser::~sil_effect_browser() = default;

const char *sil_effect_browser::draw(const char *current) {
    self->visible.clear();
    ImGui::TextDisabled("Gallery");
    const char *rich = self->show(sil_preset_count(), sil_effect_count(), current, 8, 1.35F);
    ImGui::Spacing();
    ImGui::TextDisabled("Presets");
    const char *simple = self->show(0, sil_preset_count(), current, 8, 1.35F);
    self->redraw();
    return rich != nullptr ? rich : simple;
}

const char *sil_effect_browser::draw_starters() {
    self->visible.clear();
    const char *chosen = self->show(sil_effect_count(), sil_thumbnail_count(), nullptr, 22, 1.46F);
    self->redraw();
    return chosen;
}

struct sil_sprite_picker::grid {
    std::vector<grid_picture> pictures = std::vector<grid_picture>(sil_sprite_count());
};

sil_sprite_picker::sil_sprite_picker() : self(std::make_unique<grid>()) {
}

sil_sprite_picker::~sil_sprite_picker() = default;

const char *sil_sprite_picker::draw(const char *current) {
    const grid_layout layout(4.3F * ImGui::GetFontSize(), 1);
    const float margin = std::round(layout.picture_size.x / 12);
    const int side = pixels_in(layout.picture_size.x - 2 * margin);
    const char *chosen = nullptr;
    for (size_t index = 0; index < sil_sprite_count(); index++) {
        const char *name = sil_sprite_name(index);
        sil_item_box box;
        chosen = layout.cell(index, name, &box) ? name : chosen;
        if (!ImGui::IsItemVisible()) {
            continue;
        }
        grid_picture &shown = self->pictures[index];
        if (shown.resize(side, side)) {
            sil_shrink_sprite(sil_find_sprite(name), side, shown.pixels.data());
        }
        ImDrawList *list = ImGui::GetWindowDrawList();
        list->AddRectFilled(box.min, box.max, IM_COL32(8, 9, 14, 255));
        list->AddImage(studio::texture_of(&shown.image), {box.min.x + margin, box.min.y + margin},
                       {box.max.x - margin, box.max.y - margin});
        label_cell(box, name, current);
    }
    return chosen;
}
