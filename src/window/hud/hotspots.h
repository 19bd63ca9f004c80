// The parts of the HUD that take a click.
#ifndef SIL_WINDOW_HUD_HOTSPOTS_H
#define SIL_WINDOW_HUD_HOTSPOTS_H

#include "sillage/base.h"

enum { SIL_MAX_HOTSPOTS = 64 };

typedef enum sil_hotspot_type { SIL_HOTSPOT_PRESET, SIL_HOTSPOT_SPACE } sil_hotspot_type;

typedef struct sil_hotspot {
    sil_bounds pixels;
    sil_hotspot_type type;
    int value; // A preset's index, or a `sil_space`.
} sil_hotspot;

typedef struct sil_hotspots {
    sil_hotspot spots[SIL_MAX_HOTSPOTS];
    int count;
} sil_hotspots;

#endif
