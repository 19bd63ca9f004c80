// How one playing effect is drawn. A style changes its quads and its bounds, and never its samples,
// its events or its checksum.
#ifndef SILLAGE_STYLE_H
#define SILLAGE_STYLE_H

#include "sillage/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sil_style {
    /// What is coloured takes this colour instead, while white, grey and black stay as they are.
    /// Its alpha is how far that goes: 0 is not at all.
    sil_color recolor;
    sil_color tint; ///< Multiplies every colour after that.
    float opacity;  ///< Fades the effect in any blend.
    /// Multiplies every length, from 0 to `SIL_MAX_SCALE`. This and the mirrors act about the
    /// emitter, and for a particle in WORLD space about where the emitter was at its birth. The
    /// mirrors use the world's axes, and come after the emitter's rotation.
    float scale;
    bool mirror_x, mirror_y; ///< Left for right, and up for down.
    bool hides_props;        ///< Leaves out the emitters that are marked as a `prop`.
} sil_style;

/// Draws an effect as it was made. Start from this: a style of zeros draws nothing.
sil_style sil_default_style(void);

/// `color` as a style's `recolor` changes it; its alpha is kept. Quads come recoloured, so this is
/// for the texels of a sprite that has colours of its own.
sil_color sil_recolor(sil_color color, sil_color recolor);

#ifdef __cplusplus
}
#endif

#endif
