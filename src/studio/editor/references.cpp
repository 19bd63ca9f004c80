#include "studio/editor/references.hpp"

#include <cstring>

#include "sillage/image.h"
#include "studio/editor/handles.hpp"

extern "C" {
#include "studio/paths.h"
}

namespace studio {
namespace {

constexpr int tallest_pixel_art = 360;

// What is typed beyond the limits is refused, since the workspace would not open again.
void number_box(EditorSession &session, const char *id, float &value, float factor,
                const NumberStyle &style) {
    float typed = value * factor;
    ImGui::SetNextItemWidth(factor == 1 ? 84 : 60);
    if (edit_float(id, &typed, style) == Change::none) {
        return;
    }
    if (typed >= static_cast<float>(style.min) && typed <= static_cast<float>(style.max)) {
        value = typed / factor;
    } else if (!ImGui::IsItemActive() || typed != 0) { // A zero may be the start of "0.5".
        sil_error error;
        sil_set_error(&error, "The %s must be from %g to %g", id + 2, style.min, style.max);
        session.documents.check(false, error);
    }
}

void switch_button(const char *label, bool &is_on, const char *help) {
    ImGui::SameLine();
    is_on ^= toggle_button(label, is_on, theme::accent);
    explain(help);
}

} // namespace

References::Loaded References::load(const char *path) const {
    Loaded loaded = {.path = path};
    if (path[0] == '\0') {
        return loaded;
    }
    loaded.file = sil_inspect_file(path);
    sil_image image = {};
    sil_error error;
    if (sil_sdl_load_image(path, &image, &error)) {
        loaded.texture.reset(sil_create_texture(&session_.preview->host, &image, &error));
        loaded.aspect = static_cast<float>(image.width) / static_cast<float>(image.height);
        loaded.is_pixel_art = image.height <= tallest_pixel_art;
        if (loaded.texture == nullptr) {
            sil_prefix_error(&error, "%s: ", path);
        }
    }
    sil_sdl_free_image(&image);
    loaded.problem = loaded.texture == nullptr ? error.message : "";
    return loaded;
}

// A first background fills the view, and a first character takes half its height. An image that
// replaces another takes its place.
void References::choose(const char *path) {
    char absolute[SIL_PATH_CAPACITY] = "";
    sil_error error;
    if (!session_.documents.check(sil_absolute_path(path, absolute, &error), error)) {
        return;
    }
    Loaded loaded = load(absolute);
    if (loaded.texture == nullptr) {
        sil_set_error(&error, "%s", loaded.problem.c_str());
        session_.documents.check(false, error);
        return;
    }
    sil_reference &reference = selected();
    if (reference.image[0] == '\0') {
        const sil_vec2 size = {seen_.max.x - seen_.min.x, seen_.max.y - seen_.min.y};
        const bool fills = selected_ == SIL_BACKGROUND;
        const float height = fills ? ImMax(size.y, size.x / loaded.aspect) : size.y / 2;
        reference.height = ImMax(snapped(height), 0.01F);
        reference.position =
            fills ? snapped({seen_.min.x + size.x / 2, seen_.min.y + size.y / 2}) : sil_vec2{};
    }
    reference.is_sharp = loaded.is_pixel_art;
    std::strncpy(reference.image, absolute, sizeof reference.image);
    loaded_[selected_] = std::move(loaded);
}

// An image that is saved again from a paint program, or that comes back, is read again.
void References::update(sil_bounds seen) {
    seen_ = seen;
    if (browser_.draw()) {
        choose(browser_.path().c_str());
    }
    const bool polls = ImGui::GetTime() >= next_poll_;
    next_poll_ = polls ? ImGui::GetTime() + 0.5 : next_poll_;
    for (int i = 0; i < SIL_REFERENCE_COUNT; i++) {
        const char *const path = session_.draft.workspace.references[i].image;
        Loaded &loaded = loaded_[i];
        const sil_file_info file = polls && path[0] != '\0' ? sil_inspect_file(path) : loaded.file;
        if (loaded.path == path && file.size == loaded.file.size &&
            file.changed == loaded.file.changed && file.number == loaded.file.number) {
            continue;
        }
        loaded = load(path);
        sil_error error;
        sil_set_error(&error, "The %s is not shown. %s",
                      i == SIL_BACKGROUND ? "background" : "character", loaded.problem.c_str());
        session_.documents.check(loaded.problem.empty(), error);
    }
}

void References::draw_buttons() {
    for (int i = 0; i < SIL_REFERENCE_COUNT; i++) {
        if (toggle_button(i == SIL_BACKGROUND ? "Background" : "Character", i == selected_,
                          theme::warm)) {
            selected_ = i;
        }
        ImGui::SameLine(0, i == SIL_BACKGROUND ? 2 : 10);
    }
    sil_reference &reference = selected();
    const std::string &problem = loaded_[selected_].problem;
    const bool has_image = reference.image[0] != '\0';
    ImGui::PushStyleColor(ImGuiCol_Text, problem.empty() ? theme::bright : theme::danger);
    if (ImGui::Button(has_image ? "Image…" : "Choose an image…")) {
        browser_.ask_to_open("Reference image", ".png .jpg .jpeg", reference.image);
    }
    ImGui::PopStyleColor();
    explain(!problem.empty() ? problem.c_str()
            : has_image      ? reference.image
                             : "A PNG or a JPEG. It is no part of the effect or its export.");
    if (!has_image) {
        return;
    }
    // The rest goes on a line of its own where the picture is narrow.
    if (ImGui::GetWindowWidth() >= 680) {
        ImGui::SameLine();
    }
    ImGui::PushID(selected_);
    number_box(session_, "##height", reference.height, 1,
               {.step = 0.01, .min = 0.001, .max = 1e6, .unit = "high"});
    explain("Its height, in units");
    ImGui::SameLine();
    number_box(session_, "##opacity", reference.opacity, 100,
               {.step = 0.5, .min = 0, .max = 100, .unit = "%%", .is_whole = true});
    explain("Its opacity");
    ImGui::PopID();
    switch_button("Sharp", reference.is_sharp, "Keep the edges of pixel art sharp");
    switch_button("Mirror", reference.is_mirrored, "Left for right");
    switch_button("In front", reference.is_in_front, "In front of the effect, or behind it");
    ImGui::SameLine();
    if (ImGui::Button("Remove")) {
        sil_reset_reference(&reference);
    }
}

sil_bounds References::box_of(int index) const {
    const sil_reference &reference = session_.draft.workspace.references[index];
    const sil_vec2 at = reference.position;
    const sil_vec2 half = {reference.height * loaded_[index].aspect / 2, reference.height / 2};
    return {{at.x - half.x, at.y - half.y}, {at.x + half.x, at.y + half.y}};
}

// The character comes first, so that it can be picked up from the background.
void References::draw_handles(sil_view view, const ImRect &place) {
    const auto put = [this](int index, sil_bounds box) {
        sil_reference &reference = session_.draft.workspace.references[index];
        reference.position = {snapped((box.min.x + box.max.x) / 2, 1000),
                              snapped((box.min.y + box.max.y) / 2, 1000)};
        reference.height = ImMax(snapped(box.max.y - box.min.y, 1000), 0.001F);
    };
    sil_bounds box = box_of(selected_);
    if (loaded_[selected_].texture != nullptr &&
        corner_handles("The size of the image", box, view, theme::warm)) {
        put(selected_, box);
    }
    for (int i = SIL_REFERENCE_COUNT - 1; i >= 0; i--) {
        box = box_of(i);
        ImRect area = on_screen(view, box);
        area.ClipWithFull(place);
        if (loaded_[i].texture == nullptr || area.GetWidth() < 1 || area.GetHeight() < 1) {
            continue;
        }
        if (move_handle(i == SIL_BACKGROUND ? "background" : "character", area, box, view)) {
            put(i, box);
        }
        selected_ = ImGui::IsItemActivated() ? i : selected_;
    }
}

void References::compose(sil_picture &picture, sil_view view) const {
    for (int i = 0; i < SIL_REFERENCE_COUNT; i++) {
        const sil_reference &reference = session_.draft.workspace.references[i];
        if (loaded_[i].texture == nullptr || loaded_[i].path != reference.image) {
            continue;
        }
        sil_bounds box = sil_bounds_in_view(box_of(i), view);
        if (reference.is_mirrored) {
            std::swap(box.min.x, box.max.x);
        }
        picture.images[picture.image_count++] = {loaded_[i].texture.get(),
                                                 box.min,
                                                 box.max,
                                                 reference.opacity,
                                                 reference.is_sharp ? SIL_FILTER_NEAREST
                                                                    : SIL_FILTER_LINEAR,
                                                 reference.is_in_front};
    }
}

const char *References::hint() const {
    return selected().image[0] == '\0'
               ? "Choose an image, or drop one on the window"
               : "Drag an image to move it, or a corner to scale it  ·  R when it is in place";
}

} // namespace studio
