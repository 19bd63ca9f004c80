// Small pieces of the lab's panels.
#ifndef SIL_STUDIO_LAB_PARTS_HPP
#define SIL_STUDIO_LAB_PARTS_HPP

#include <string>

#include "sillage/field.h"
#include "studio/controls.hpp"

namespace studio::lab {

std::string number(double value, int digits = 3);

ImU32 probe_color(size_t index);

// Opaque, and light enough to read on the panels.
ImU32 species_color(const sil_species &species);

// In the small font. `anchor` runs from 0 to 1 across and down the text. Returns its width.
float put_text(ImVec2 at, ImVec2 anchor, ImU32 color, const std::string &text);

// The same on a dark plate, for use over the field.
void put_tag(ImVec2 at, ImVec2 anchor, ImU32 color, const std::string &text);

void draw_source_mark(ImVec2 at, sil_paint paint, ImU32 color = theme::bright);
void draw_emitter_mark(ImVec2 at);
void draw_probe_mark(ImVec2 at, ImU32 color);

void section(const char *title);

// A box for up to `capacity` - 1 bytes. True, with `text` changed, once the typing is over.
bool type_text(const char *id, const char *hint, char *text, size_t capacity);

// True, with `value` changed, once the typing is over.
bool number_box(double *value);

// Stands in for the slider of a diffusion that is a grid. True if it is to be even again.
bool show_uneven_diffusion();

struct Range {
    double least, most;
    double power = 3; // Above 1, the slider is finer near 0.
    int digits = 2;   // Significant ones, of a dragged value.
};

// A label, a slider for the usual values, and a box in which to type any.
bool slider(const char *label, double *value, const Range &range, const char *help);

} // namespace studio::lab

#endif
