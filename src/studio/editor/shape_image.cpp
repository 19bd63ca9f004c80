#include "studio/editor/shape_image.hpp"

#include <utility>

extern "C" {
#include "art/art.h"
#include "core/error.h"
#include "platform/paths.h"
#include "studio/editor/sprite_choice.h"
}

namespace studio {

bool choose_built_in_shape_image(EditorSession &session, const char *name) {
    sil_error error;
    return session.documents.check(
        sil_choose_shape_image(&session.draft, session.selected, name, &error), error);
}

bool choose_shape_image_file(EditorSession &session, const char *path) {
    sil_error error;
    return session.documents.check(
        sil_choose_shape_image_file(&session.draft, session.selected, path, &error), error);
}

void ShapeImageEditor::follow_image() {
    const char *const name = session_.desc().shape.image;
    char path[SIL_PATH_SIZE] = "";
    if (name[0] != '\0' && !sil_is_built_in_sprite(name)) {
        sil_join_path(session_.draft.file.directory, name, path, nullptr);
    }
    if (typed_for_ < 0 && image_ != path) {
        image_ = path;
        text_.text[0] = '\0';
        is_text_ = sil_read_text_image(path, &text_);
    }
}

void ShapeImageEditor::draw_choice() {
    follow_image();
    const char *const name = session_.desc().shape.image;
    ImGui::SetNextWindowSizeConstraints({420, 0}, {420, 440});
    if (!begin_text_combo("##image", is_text_          ? "The text below"
                                     : name[0] != '\0' ? sil_base_name(name)
                                                       : "None")) {
        return;
    }
    if (ImGui::Button("An image…  (or drop one on the window)", {-FLT_MIN, 28})) {
        browser_.ask_to_open("Choose an image to emit from", ".png .jpg .jpeg",
                             session_.draft.file.directory);
        ImGui::CloseCurrentPopup();
    }
    if (const char *const chosen = sprites_.draw(name)) {
        choose_built_in_shape_image(session_, chosen);
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndCombo();
}

void ShapeImageEditor::draw_text_rows() {
    start_row("Text");
    bool is_edited = ImGui::InputTextWithHint("##text", "Or type a word", text_.text,
                                              sizeof text_.text, ImGuiInputTextFlags_AutoSelectAll);
    explain("Enter makes an image of it, which is saved beside the effect");
    if (is_text_ || text_.text[0] != '\0') {
        start_row("Text size");
        double size = text_.size;
        if (edit_number("##size", &size,
                        {.step = 0.25,
                         .min = SIL_SMALLEST_TEXT,
                         .max = SIL_LARGEST_TEXT,
                         .unit = "pixels",
                         .is_whole = true}) != Change::none) {
            text_.size = size > -1e9 && size < 1e9 ? static_cast<int>(size) : 0;
            is_edited = true;
        }
        explain("The font's height in the image. Larger text has more and finer particles");
        start_row("Text look");
        const char *const looks[] = {"Pixel", "Smooth"};
        int look = text_.is_smooth ? 1 : 0;
        is_edited |= choose("look", &look, looks, 2);
        text_.is_smooth = look == 1;
    }
    if (is_edited) {
        typed_for_ = session_.selected;
        typed_in_ = ImGui::GetActiveID();
    }
}

// After a refusal the rows show the image that is still in use, or keep a first text to be mended.
void ShapeImageEditor::make_image() {
    const int emitter = std::exchange(typed_for_, -1);
    char path[SIL_PATH_CAPACITY];
    sil_error error;
    if (emitter >= session_.emitter_count()) {
        return;
    }
    const bool is_made = sil_make_text_image(&text_, path, &error) &&
                         (sil_choose_shape_image_file(&session_.draft, emitter, path, &error) ||
                          SIL_FAIL_IN(&error, "the text \"%s\": ", text_.text));
    if (!session_.documents.check(is_made, error)) {
        sil_read_text_image(image_.c_str(), &text_);
    }
}

// The image is made once the control is let go, since each is a file.
void ShapeImageEditor::draw_dialogues() {
    if (typed_for_ >= 0 && (typed_in_ == 0 || typed_in_ != ImGui::GetActiveID())) {
        make_image();
    }
    if (browser_.draw()) {
        choose_shape_image_file(session_, browser_.path().c_str());
    }
}

} // namespace studio
