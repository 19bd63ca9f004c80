// The small parts that the widgets are made of. Those that edit return whether they changed
// anything.
#ifndef SIL_STUDIO_WIDGETS_PARTS_H
#define SIL_STUDIO_WIDGETS_PARTS_H

#include "studio/imgui_versions.hpp"
#include "studio/widgets/keys.h"

struct sil_item_box {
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

sil_item_box sil_last_item_box();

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
bool sil_edit_ease(sil_keys *keys, int selected);

// A key's place in the life, in per cent.
bool sil_edit_key_age(sil_keys *keys, int *selected, float width);

// The width of one of `count` items that share the line.
float sil_column_width(int count);

void sil_draw_plus(ImVec2 centre, float radius, ImU32 color);

// The rest is in color_picker.cpp.

// Saturation and brightness, with bars for hue and alpha.
bool sil_pick_color(float rgba[4]);

// The colour as #RRGGBB and its alpha, in two fields of `width` each.
bool sil_edit_color_numbers(float rgba[4], float width);

void sil_draw_chequers(sil_item_box box);

// Rounds off what was drawn in `box`, by painting the window's colour over its corners.
void sil_round_corners(sil_item_box box);

// Opaque on the left, and with its alpha on the right.
void sil_draw_swatch(sil_item_box box, const float rgba[4]);

ImU32 sil_packed_color(const float rgba[4]);

#endif
