// The last valid effect in its world, at any moment. It only ever seeks, so a moment looks the same
// however it was reached.
#ifndef SIL_STUDIO_EDITOR_PREVIEW_H
#define SIL_STUDIO_EDITOR_PREVIEW_H

#include "player/picture.h"
#include "player/watch.h"
#include "studio/editor/surroundings.h"

// Read its members freely. After changing `route`, call `sil_restart_preview` if its start moved.
typedef struct sil_preview {
    sil_host host;
    sil_effect_file shown; // Without emitters until one was valid.
    uint64_t version;      // Changes with `shown` and on a restart.
    sil_system *system;
    double time;
    sil_drag route; // Where the user has dragged the emitter, in place of where its scene has it.
    sil_surroundings *surroundings; // NULL for a lone effect.
    uint64_t world_checksum;        // Of the draft's world that they were made from.
    sil_sprites *sprites;
    uint64_t sprites_version; // Changes when `sprites` is replaced.
    int sprite_changes;       // Since then.
    bool has_stale_sprites;
    sil_watch *watch; // On the images of the effect that was last offered.
} sil_preview;

sil_preview *sil_create_preview(const sil_host *host, sil_error *error);

// Accepts NULL.
void sil_destroy_preview(sil_preview *preview);

// Shows `file` in `world` at the same moment. If either is invalid, or a sprite is lacking, the
// last ones stay. A NULL `world` is an empty one.
bool sil_show_effect(sil_preview *preview, const sil_effect_file *file,
                     const sil_draft_world *world, sil_error *error);

// The way that the emitter takes.
sil_drag *sil_emitter_route(sil_preview *preview);

// The same for an export. Of the way that its scene gives it, only the first `seconds`.
sil_path sil_preview_path(sil_preview *preview, double seconds);

void sil_seek_preview(sil_preview *preview, double time);
void sil_restart_preview(sil_preview *preview);

// Whether an image has changed on disk. The next `sil_show_effect` then reads it again.
bool sil_poll_sprites(sil_preview *preview);

// Makes another system play what is shown, until that changes. Fails when out of memory.
bool sil_play_shown(sil_preview *preview, sil_system *system);

// What is visible during the first `seconds`, and the emitter.
sil_bounds sil_measure_preview(sil_preview *preview, double seconds);

// Seconds that show all of an effect that ends, or the pattern of one that does not.
double sil_telling_length(const sil_effect *effect);

// When an emitter gives birth, and when its last particle is gone. Both ends may be infinite.
typedef struct sil_activity {
    double start, last_birth, end;
} sil_activity;

// Of a valid effect.
sil_activity sil_activity_of(const sil_effect *effect, int emitter);

#endif
