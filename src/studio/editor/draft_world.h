// The world of a draft, and whatever else a scene has around the effect that is edited.
//
// A document's content is a `sil_draft` and then this as words. For a lone effect there are none.
#ifndef SIL_STUDIO_EDITOR_DRAFT_WORLD_H
#define SIL_STUDIO_EDITOR_DRAFT_WORLD_H

#include "studio/editor/draft.h"
#include "world/thing.h"

// Start from `sil_empty_draft_world`. It need not be valid.
typedef struct sil_draft_world {
    // In the order of a file: colliders, forces, wind, targets. Each owns its arrays, which are one
    // block that starts at `path`.
    sil_thing *things;
    size_t count;
    sil_scene_system_def system; // Where the effect stands, and its seed. It holds no effect.
    // The scene as it was opened, if it had a field, notes or other systems. Those are saved again.
    sil_buffer opened;
} sil_draft_world;

sil_draft_world sil_empty_draft_world(void);

// Leaves it empty.
void sil_free_draft_world(sil_draft_world *world);

// Whether it holds anything that an effect file cannot.
bool sil_needs_scene(const sil_draft_world *world);

// Each copies the thing with its arrays. A new one goes after the last of its kind, at `*index`.
bool sil_insert_thing(sil_draft_world *world, const sil_thing *thing, size_t *index,
                      sil_error *error);
bool sil_replace_thing(sil_draft_world *world, size_t index, const sil_thing *thing,
                       sil_error *error);

void sil_erase_thing(sil_draft_world *world, size_t index);

// A draft's world owns its things' arrays, so these may be written to.
sil_vec2 *sil_corners_of(sil_thing *thing);
sil_path_key *sil_path_of(sil_thing *thing);

// Gives a target its new name in every emitter and anchor of the draft and of the scene's other
// systems. The thing itself is left to the caller. A failure changes nothing.
bool sil_redirect_to_target(sil_draft *draft, sil_draft_world *world, const char *from,
                            const char *to, sil_error *error);

// Each replaces what its result held, or on failure leaves it.
bool sil_pack_draft(const sil_draft *draft, const sil_draft_world *world, sil_buffer *content,
                    sil_error *error);
bool sil_unpack_draft_world(sil_bytes content, sil_draft_world *world, sil_error *error);

// The world's part of a content.
sil_bytes sil_world_words_of(sil_bytes content);

// Reads all that is left, into an empty world. Free that after a failure too.
bool sil_take_draft_world(sil_reader *reader, sil_draft_world *world, sil_error *error);
void sil_put_draft_world(sil_writer *writer, const sil_draft_world *world);

// The content for a scene or a lone effect that was loaded from `source`. The effect of its first
// system is the draft. The scene's folders become absolute, and it loses a name that is only that
// of `source`.
bool sil_draft_from_scene(const char *source, sil_scene_file *scene, sil_buffer *content,
                          sil_error *error);

// The scene in which `effect` plays. It is not validated, and its things are the world's own. Free
// it with `sil_free_scene_file`, after a failure too.
bool sil_draft_as_scene(const sil_effect_file *effect, const sil_draft_world *world,
                        sil_scene_file *scene, sil_error *error);

#endif
