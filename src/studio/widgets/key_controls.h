// What the curve editor and the colour editors share.
#ifndef SIL_STUDIO_WIDGETS_KEY_CONTROLS_H
#define SIL_STUDIO_WIDGETS_KEY_CONTROLS_H

#include "studio/imgui_versions.hpp"
#include "studio/widgets/edit.h"
#include "studio/widgets/keys.h"

struct sil_box {
    ImVec2 min, max;

    float width() const {
        return max.x - min.x;
    }
    float height() const {
        return max.y - min.y;
    }
    // From the top left, in shares of the width and the height.
    ImVec2 at(float across, float down) const {
        return {min.x + across * width(), min.y + down * height()};
    }
};

constexpr sil_widget_edit SIL_WHOLE_EDIT = {true, true};

sil_box sil_last_item_box();

// The edit of the last item, which returned `changed`.
sil_widget_edit sil_last_item_edit(bool changed);

// The stored selection under the current ID, as an index below `count`.
int sil_get_selection(int count);
void sil_set_selection(int index);

// Whether Delete was pressed for the last item.
bool sil_delete_pressed();

// A square button for the caller to draw on. `ink` gets the colour to do it in.
bool sil_icon_button(const char *id, const char *tip, bool on, bool enabled, ImU32 *ink);

// A button with a bin, at the right end of the line.
bool sil_remove_button(const char *tip, bool enabled);

// Buttons for how the curve leaves a key.
sil_widget_edit sil_edit_ease(sil_keys *keys, int selected);

// A key's place in the life, in per cent.
sil_widget_edit sil_edit_key_age(sil_keys *keys, int *selected, float width);

// The width of one of `count` items that share the line.
float sil_column_width(int count);

void sil_draw_plus(ImVec2 centre, float radius, ImU32 color);

#endif
