#include "studio/editor/export_preview.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

extern "C" {
#include "core/error.h"
}

namespace studio {
namespace {

// Work that is out of date still gets this long to finish, so that small frames follow a drag.
constexpr double patience_seconds = 0.3;

ImU32 lightness_of(ImU32 color) {
    return 3 * (color >> IM_COL32_R_SHIFT & 255) + 6 * (color >> IM_COL32_G_SHIFT & 255) +
           (color >> IM_COL32_B_SHIFT & 255);
}

std::vector<ImU32> colors_of(const sil_export *job, const sil_export_layout &layout, int frames) {
    std::vector<ImU32> colors;
    for (int frame = 0; frame < frames; frame++) {
        const size_t count = static_cast<size_t>(layout.width) * static_cast<size_t>(layout.height);
        for (const sil_rgba8 pixel : std::span(sil_get_preview_frame(job, frame), count)) {
            const ImU32 color = IM_COL32(pixel.r, pixel.g, pixel.b, 255);
            const auto at = pixel.a != 0 ? std::ranges::lower_bound(colors, color) : colors.end();
            if (pixel.a != 0 && (at == colors.end() || *at != color)) {
                colors.insert(at, color);
            }
            if (colors.size() > SIL_EXPORT_MAX_COLORS) {
                return {};
            }
        }
    }
    std::ranges::stable_sort(colors, {}, lightness_of);
    return colors;
}

void draw_chequers(const ImRect &box) {
    constexpr int side = 8;
    ImDrawList *const list = ImGui::GetWindowDrawList();
    list->AddRectFilled(box.Min, box.Max, IM_COL32(44, 46, 56, 255));
    for (int y = 0; y < static_cast<int>(box.GetHeight()); y += side) {
        for (int x = y % (2 * side); x < static_cast<int>(box.GetWidth()); x += 2 * side) {
            const ImVec2 corner = box.Min + ImVec2(static_cast<float>(x), static_cast<float>(y));
            list->AddRectFilled(corner, ImMin(corner + ImVec2(side, side), box.Max),
                                IM_COL32(54, 57, 68, 255));
        }
    }
}

} // namespace

ExportPreview::~ExportPreview() {
    clear();
    SDL_WaitThread(thread_, nullptr);
}

int ExportPreview::work(void *take) {
    Take &t = *static_cast<Take *>(take);
    bool ok = t.request->start(&t.error);
    sil_export *const job = t.request->job;
    while (ok && !sil_is_export_ready(job) && !t.is_given_up) {
        ok = sil_step_export(job, &t.error);
        t.progress = static_cast<float>(sil_get_export_progress(job));
    }
    t.is_good = ok && sil_is_export_ready(job);
    if (t.is_good) {
        sil_get_export_layout(job, &t.layout);
        while (sil_get_preview_frame(job, t.kept_frames) != nullptr) {
            t.kept_frames++;
        }
        t.colors = colors_of(job, t.layout, t.counts_colors ? t.kept_frames : 0);
    }
    t.is_over = true;
    return 0;
}

void ExportPreview::begin() {
    constexpr size_t stack_size = 8 << 20; // That of a main thread, where exports otherwise run.
    begun_ = wanted_;
    begun_at_ = ImGui::GetTime();
    next_ = std::make_unique<Take>();
    next_->request = ExportRequest::make(session_, nullptr, &next_->error);
    next_->counts_colors = session_.draft.workspace.export_settings.is_pixel_art;
    const char *const palette = session_.draft.workspace.export_settings.palette_file;
    if (palette_watch_ != nullptr && palette[0] != '\0') {
        sil_watch_clear(palette_watch_.get());
        sil_watch_add(palette_watch_.get(), palette, nullptr);
    }
    if (next_->request != nullptr) {
        thread_ = SDL_CreateThreadWithStackSize(work, "export preview", stack_size, next_.get());
        if (thread_ != nullptr) {
            return;
        }
        sil_set_error(&next_->error, "cannot start a thread for the preview: %s", SDL_GetError());
    }
    shown_ = std::move(next_);
}

void ExportPreview::finish() {
    SDL_WaitThread(std::exchange(thread_, nullptr), nullptr);
    if (next_->is_wanted && (next_->is_good || !next_->is_given_up)) {
        shown_ = std::move(next_);
    }
    next_.reset();
}

void ExportPreview::clear() {
    if (thread_ != nullptr) {
        next_->is_given_up = true;
        next_->is_wanted = false;
        if (next_->is_over) {
            finish();
        }
    }
    shown_.reset();
    renew();
}

void ExportPreview::update(double seconds) {
    const uint64_t version = session_.preview->version + session_.documents.document.revision;
    wanted_ += std::exchange(version_, version) != version;
    if (palette_watch_ != nullptr && ImGui::GetTime() >= next_poll_) {
        next_poll_ = ImGui::GetTime() + 0.25;
        wanted_ += sil_watch_poll(palette_watch_.get()) > 0;
    }
    clock_ += session_.is_playing ? seconds : 0;
    draws_ = 0;
    if (thread_ != nullptr && next_->is_over) {
        finish();
    }
    if (begun_ != wanted_ && thread_ == nullptr) {
        begin();
    } else if (begun_ != wanted_ && ImGui::GetTime() > begun_at_ + patience_seconds) {
        next_->is_given_up = true;
    }
}

// It loops as a game would play it. While the timeline stands, it follows the playhead.
int ExportPreview::present_frame() const {
    const sil_export_layout &made = shown_->layout;
    const double frames = shown_->kept_frames;
    const double seconds = session_.is_playing ? clock_ : session_.time - made.start;
    const double frame = ImMax(std::floor(seconds * made.fps + 1e-6), 0.0);
    const bool repeats = session_.is_playing || session_.draft.workspace.export_settings.loop;
    return static_cast<int>(repeats ? std::fmod(frame, frames) : ImMin(frame, frames - 1));
}

void ExportPreview::draw_frame(const ImRect &box) {
    sil_image &image = images_[draws_++ % 2];
    image = {shown_->layout.width, shown_->layout.height,
             sil_get_preview_frame(shown_->request->job, present_frame())};
    ImGui::GetWindowDrawList()->AddImage(texture_of(&image), box.Min, box.Max);
}

void ExportPreview::draw(const ImRect &box) {
    ImDrawList *const list = ImGui::GetWindowDrawList();
    list->AddRectFilled(box.Min, box.Max, theme::well);
    if (layout() != nullptr) {
        const sil_export_layout &made = shown_->layout;
        const ImVec2 size = {static_cast<float>(made.width), static_cast<float>(made.height)};
        const float room = ImMin(box.GetWidth() / size.x, box.GetHeight() / size.y);
        zoom_ = room >= 1 ? ImFloor(room) : 1 / std::ceil(1 / room);
        const ImVec2 corner = ImFloor(box.GetCenter() - size * (zoom_ / 2));
        const ImRect frame = {corner, corner + ImMax(ImFloor(size * zoom_), {1, 1})};
        draw_chequers(frame);
        draw_frame(frame);
    } else if (shown_ != nullptr) {
        list->AddText(nullptr, 0, box.Min + ImVec2(10, 10), theme::danger, shown_->error.message,
                      nullptr, box.GetWidth() - 20);
    }
    if (is_busy() && ImGui::GetTime() > begun_at_ + 0.1) {
        list->AddRectFilled({box.Min.x, box.Max.y - 2},
                            {ImLerp(box.Min.x, box.Max.x, next_->progress.load()), box.Max.y},
                            theme::accent);
    }
}

std::string ExportPreview::caption() const {
    if (layout() == nullptr) {
        return "";
    }
    const sil_export_layout &made = shown_->layout;
    char text[128];
    std::snprintf(text, sizeof text, "%d of %d%s  ·  %.3g s  ·  %.3g fps  ·  %.0f%%",
                  present_frame() + 1, made.frames,
                  shown_->kept_frames < made.frames ? ", cut short" : "", made.frames / made.fps,
                  made.fps, static_cast<double>(100 * zoom_));
    return text;
}

} // namespace studio
