#include "studio/shell.hpp"

extern "C" {
#include "studio/studio.h"
}

bool sil_check_studio(sil_error *) {
    return true;
}

bool sil_run_studio(sil_screen *screen, const sil_window_options *options,
                    const sil_editor_start *start, sil_error *error) {
    struct Editor final : studio::Tool {
        const char *name = nullptr;
        void build(const studio::Input &input, studio::Frame &frame) override {
            ImGui::TextUnformatted(name);
            frame.picture.background = {0, 0, 0, 1};
            frame.is_finished = input.asks_to_close;
        }
    } editor;
    editor.name = start->effect->name;
    return studio::Shell(screen).run(editor, *options, error);
}
