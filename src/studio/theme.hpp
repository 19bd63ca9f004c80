// The look that all panels share. Lengths are in window units.
#ifndef SIL_STUDIO_THEME_HPP
#define SIL_STUDIO_THEME_HPP

#include "studio/imgui_versions.hpp"

namespace studio::theme {

constexpr ImU32 well = IM_COL32(14, 15, 21, 255); // Behind plots and tracks.
constexpr ImU32 panel = IM_COL32(24, 26, 34, 255);
constexpr ImU32 raised = IM_COL32(32, 35, 45, 255);
constexpr ImU32 control = IM_COL32(41, 44, 57, 255);
constexpr ImU32 hovered = IM_COL32(55, 59, 76, 255);
constexpr ImU32 line = IM_COL32(48, 52, 66, 255);
constexpr ImU32 bright = IM_COL32(236, 238, 244, 255);
constexpr ImU32 plain = IM_COL32(190, 195, 209, 255);
constexpr ImU32 quiet = IM_COL32(133, 140, 160, 255);
constexpr ImU32 accent = IM_COL32(96, 190, 255, 255);
constexpr ImU32 warm = IM_COL32(255, 186, 92, 255);
constexpr ImU32 danger = IM_COL32(255, 116, 116, 255);

constexpr ImU32 faded(ImU32 color, ImU32 alpha) {
    return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

// Sets the style, and makes the fonts for `scale` pixels a unit. Not during a frame.
void apply(float scale);

ImFont *bold();
ImFont *small();

} // namespace studio::theme

#endif
