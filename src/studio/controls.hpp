// Small controls that all panels share.
#ifndef SIL_STUDIO_CONTROLS_HPP
#define SIL_STUDIO_CONTROLS_HPP

#include "studio/theme.hpp"

namespace studio {

enum class Icon {
    play,
    pause,
    start,
    back,
    forward,
    loop,
    add,
    copy,
    up,
    down,
    remove,
    undo,
    redo
};

// A tooltip for the last item, once the pointer has rested on it.
void explain(const char *text);
bool wants_explanation();

bool icon_button(const char *id, Icon icon, const char *help, bool is_enabled = true,
                 bool is_lit = false);

// The one that the eye should find first.
bool main_button(const char *label, ImVec2 size = {});

// A small switch that is lit in `color` while it is on.
bool toggle_button(const char *label, bool is_on, ImU32 color, ImVec2 size = {});

// A row of `count` buttons that fills the width.
bool choose(const char *id, int *choice, const char *const *labels, int count);

struct NumberStyle {
    double step; // For a pixel of dragging near zero; it grows with the value.
    double min, max;
    const char *prefix = "", *unit = "";
    bool is_whole = false;
};

enum class Change { none, dragged, typed };

// A drag stops at the limits and gives short numbers. What is typed is taken as it is.
Change edit_number(const char *id, double *value, const NumberStyle &style);

Change edit_float(const char *id, float *value, const NumberStyle &style);

// Side by side, in `width`. Returns the one that changed, or -1.
int edit_floats(float *const *values, const char *const *prefixes, int count, NumberStyle style,
                float width);

// A label, and then the rest of the line for the next item.
void start_row(const char *label, ImU32 color = theme::plain);

void wrapped_text(ImU32 color, const char *text);
void heading(const char *text);

// A fixed part of the window. Always call ImGui::End.
void begin_panel(const char *id, const ImRect &place, ImGuiWindowFlags flags = 0);

// A menu of the top bar. If it is open, end it with ImGui::EndPopup.
bool begin_menu(const char *label);

// As ImGui's BeginCombo and Selectable, for a user's text, which those would cut at a ##.
bool begin_text_combo(const char *id, const char *text);
bool select_text(const char *text, bool is_selected);

// Centres the next window.
void place_dialogue(float width);

} // namespace studio

#endif
