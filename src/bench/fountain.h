// The particle workload: a fountain in pixels on 1280 by 720, y up.
#ifndef SIL_BENCH_FOUNTAIN_H
#define SIL_BENCH_FOUNTAIN_H

#include "sillage/quads.h"

enum { FOUNTAIN_WIDTH = 1280, FOUNTAIN_HEIGHT = 720 };

// Frames are drawn between two updates, which is the costlier case.
#define FOUNTAIN_ALPHA 0.5F

typedef struct fountain {
    sil_system *system;
    sil_world *world; // May be NULL.
    sil_view view;
    int64_t tick;
    bool sways; // The nozzle moves.
} fountain;

sil_desc fountain_desc(double living, float size);
sil_view fountain_view(void);

// Plays `desc` and warms it up. Destroy `flow->system` afterwards.
bool fountain_start(fountain *flow, const sil_host *host, const sil_desc *desc, sil_error *error);

// The same in a world, which stays the caller's.
bool fountain_start_in(fountain *flow, const sil_host *host, const sil_desc *desc, sil_world *world,
                       sil_error *error);

void fountain_step(fountain *flow);

// All of its quads. Returns something that depends on them.
double fountain_draw(const fountain *flow);

// A step, and that.
double fountain_build_quads(fountain *flow);

// Fails unless plain C gives the same samples and quads, in blocks spread over the whole fountain.
bool fountain_check(const fountain *flow, const char *key, sil_error *error);

#endif
