// The picture of a curve: grid, labels, lines and keys.
#ifndef SIL_STUDIO_WIDGETS_CURVE_PLOT_H
#define SIL_STUDIO_WIDGETS_CURVE_PLOT_H

#include "studio/widgets/key_controls.h"

// One channel of one key.
struct sil_curve_handle {
    int key = -1; // -1 is none.
    int channel = 0;
};

struct sil_curve_plot {
    sil_box frame, area;
    sil_key_axis axis;

    sil_curve_plot(sil_box whole, sil_key_axis values);

    ImVec2 point(float u, float value) const;
    float u_at(float x) const;
    float value_at(float y) const;

    void draw_grid() const;
    void draw_line(const sil_keys &keys, int channel) const;
    void draw_keys(const sil_keys &keys, int channel, int selected, sil_curve_handle hot) const;
};

ImU32 sil_channel_color(int channel, float alpha = 1);

#endif
