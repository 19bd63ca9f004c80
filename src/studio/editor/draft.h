// A draft is an effect while it is edited, and need not be valid.
#ifndef SIL_STUDIO_EDITOR_DRAFT_H
#define SIL_STUDIO_EDITOR_DRAFT_H

#include "particles/desc/desc.h"
#include "studio/document.h"
#include "studio/editor/workspace.h"

// The start of a document's content, which draft_world.h completes. `file.directory` is absolute,
// and stays as it is wherever the draft is saved, so that every undo step still finds its sprites.
typedef struct sil_draft {
    sil_effect_file file;
    uint32_t muted, soloed; // A bit for each emitter. They are saved with the workspace.
    uint32_t is_untitled;   // `file.name` is only that of the preset or file that it came from.
    sil_workspace workspace;
} sil_draft;

extern const sil_document_kind sil_draft_kind;

bool sil_make_draft(const sil_effect_file *file, sil_draft *draft, sil_error *error);

// With zeros after it, so that equal drafts are equal bytes. Things' names are as long.
void sil_write_name(char to[SIL_EMITTER_NAME_CAPACITY], const char *name);

// For `sil_panel.hidden_emitters`.
uint32_t sil_hidden_emitters(const sil_draft *draft);

// The emitters that can be seen, with their parents. This tells how long the visible part lasts,
// but it does not play the same, since an emitter's random numbers depend on its index.
void sil_get_visible_effect(const sil_draft *draft, sil_effect *visible);

// A command that fails changes nothing. A new emitter goes last, with random numbers of its own.
// The others keep theirs through every command.
bool sil_draft_add(sil_draft *draft, sil_error *error);
bool sil_draft_duplicate(sil_draft *draft, int emitter, sil_error *error);

// Its children become emitters of their own.
bool sil_draft_delete(sil_draft *draft, int emitter, sil_error *error);

// Its children follow it to the new name.
bool sil_draft_rename(sil_draft *draft, int emitter, const char *name, sil_error *error);

void sil_draft_move(sil_draft *draft, int from, int to);

// `field` is on_death, follow or on_hit, and `parent` an emitter or -1. A parent without a name
// gets one.
void sil_draft_set_parent(sil_draft *draft, int emitter, const sil_desc_field *field, int parent);

// An empty name ends the homing, and takes its curve away.
void sil_draft_set_home(sil_draft *draft, int emitter, const char *target);

typedef struct sil_adaptation {
    bool changed_space;   // Its root went into WORLD space.
    bool replaced_ground; // Its ground is off, and `collide` has the ground's bounce.
} sil_adaptation;

// Makes the other changes that `collide` or `force_share` needs, once one of them is turned on.
sil_adaptation sil_draft_adapt_to_world(sil_draft *draft, int emitter);

// Adds 1 to every `seed_salt`, for another random take of the same effect.
void sil_draft_reseed(sil_draft *draft);

// Sets `member`, which is the sprite or the shape's image, to the way from `folder` to `path`.
bool sil_point_at_image(sil_desc *desc, char *member, const char *folder, const char *path,
                        sil_error *error);

// `path` is a file's, from the working directory.
bool sil_draft_set_image(sil_draft *draft, int emitter, const char *path, sil_error *error);

#endif
