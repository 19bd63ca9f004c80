#include "studio/editor/draft.h"

#include <stdio.h>
#include <string.h>

#include "core/error.h"

uint32_t sil_hidden_emitters(const sil_draft *draft) {
    const uint32_t all = (1U << draft->file.effect.count) - 1;
    return draft->soloed != 0 ? all & ~draft->soloed : draft->muted;
}

void sil_get_visible_effect(const sil_draft *draft, sil_effect *visible) {
    sil_copy_visible_emitters(&draft->file.effect, sil_hidden_emitters(draft), visible);
}

void sil_write_name(char to[SIL_EMITTER_NAME_CAPACITY], const char *name) {
    char padded[SIL_EMITTER_NAME_CAPACITY] = "";
    snprintf(padded, sizeof padded, "%s", name);
    memcpy(to, padded, sizeof padded);
}

static void give_free_name(sil_effect *effect, int emitter, const char *like) {
    enum { LONGEST_STEM = 48 };
    size_t length = strlen(like);
    while (length > 0 && strchr("_0123456789", like[length - 1]) != NULL) {
        length--;
    }
    const bool suits = length > 0 && length <= LONGEST_STEM;
    char name[SIL_EMITTER_NAME_CAPACITY];
    int number = suits ? 2 : emitter + 1;
    do {
        snprintf(name, sizeof name, "%.*s_%d", suits ? (int)length : LONGEST_STEM,
                 suits ? like : "emitter", number++);
    } while (sil_find_emitter(effect->emitters, effect->count, name) >= 0);
    sil_write_name(effect->emitters[emitter].name, name);
}

static uint32_t seed_place_of(const sil_desc *desc, int index) {
    return desc->seed_place != 0 ? desc->seed_place : (uint32_t)index + 1;
}

static void keep_random_numbers(sil_desc *desc, int old_index, int index) {
    const uint32_t place = seed_place_of(desc, old_index);
    desc->seed_place = place != (uint32_t)index + 1 ? place : 0;
}

// Another emitter may have brought the numbers of this one's place along from there.
static void give_free_random_numbers(sil_effect *effect, int last) {
    uint32_t place = (uint32_t)last + 1;
    for (int i = 0; i < last; i++) {
        if (seed_place_of(&effect->emitters[i], i) == place) {
            place++;
            i = -1;
        }
    }
    effect->emitters[last].seed_place = place != (uint32_t)last + 1 ? place : 0;
}

static bool append(sil_effect *effect, const sil_desc *desc, sil_error *error) {
    if (effect->count == SIL_MAX_EMITTERS) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE, "an effect holds at most %d emitters",
                           SIL_MAX_EMITTERS);
    }
    effect->emitters[effect->count] = *desc;
    give_free_name(effect, effect->count, desc->name);
    give_free_random_numbers(effect, effect->count);
    effect->count++;
    return true;
}

// The defaults stand still in one spot, where a new emitter would go unnoticed.
bool sil_draft_add(sil_draft *draft, sil_error *error) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(30);
    desc.speed = (sil_range){2, 4};
    desc.direction_spread_degrees = 60;
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){0.4F, 0.4F}, (sil_vec2){0.1F, 0.1F});
    return append(&draft->file.effect, &desc, error);
}

bool sil_draft_duplicate(sil_draft *draft, int emitter, sil_error *error) {
    return append(&draft->file.effect, &draft->file.effect.emitters[emitter], error);
}

static void redirect_children(sil_effect *effect, int parent, const char *name) {
    for (int i = 0; i < effect->count; i++) {
        sil_desc *const child = &effect->emitters[i];
        if (sil_parent_of(effect, i) == parent) {
            sil_write_name((char *)child + sil_find_desc_field(sil_parent_key(child))->offset,
                           name);
            child->inherit.color = child->inherit.color && name[0] != '\0';
        }
    }
}

bool sil_draft_delete(sil_draft *draft, int emitter, sil_error *error) {
    sil_effect *const effect = &draft->file.effect;
    if (effect->count == 1) {
        return SIL_FAIL(error, "an effect needs one emitter at least");
    }
    redirect_children(effect, emitter, "");
    sil_draft_move(draft, emitter, effect->count - 1);
    effect->count--;
    memset(&effect->emitters[effect->count], 0, sizeof *effect->emitters);
    draft->muted &= ~(1U << effect->count);
    draft->soloed &= ~(1U << effect->count);
    return true;
}

bool sil_draft_rename(sil_draft *draft, int emitter, const char *name, sil_error *error) {
    sil_effect *const effect = &draft->file.effect;
    const int namesake = sil_find_emitter(effect->emitters, effect->count, name);
    if (namesake >= 0 && namesake != emitter) {
        return SIL_FAIL(error, "another emitter is called \"%s\" already", name);
    }
    if (strlen(name) >= SIL_EMITTER_NAME_CAPACITY) {
        return SIL_FAIL(error, "a name has at most %d bytes", SIL_EMITTER_NAME_CAPACITY - 1);
    }
    for (int i = 0; name[0] == '\0' && i < effect->count; i++) {
        if (sil_parent_of(effect, i) == emitter) {
            return SIL_FAIL(error, "an emitter with children needs a name");
        }
    }
    redirect_children(effect, emitter, name);
    sil_write_name(effect->emitters[emitter].name, name);
    return true;
}

static uint32_t swap_bits(uint32_t bits, int a, int b) {
    const uint32_t differs = (bits >> a ^ bits >> b) & 1U;
    return bits ^ (differs << a | differs << b);
}

void sil_draft_move(sil_draft *draft, int from, int to) {
    sil_desc *const emitters = draft->file.effect.emitters;
    for (const int step = to > from ? 1 : -1; from != to; from += step) {
        const sil_desc moved = emitters[from];
        emitters[from] = emitters[from + step];
        emitters[from + step] = moved;
        keep_random_numbers(&emitters[from], from + step, from);
        keep_random_numbers(&emitters[from + step], from, from + step);
        draft->muted = swap_bits(draft->muted, from, from + step);
        draft->soloed = swap_bits(draft->soloed, from, from + step);
    }
}

void sil_draft_set_parent(sil_draft *draft, int emitter, const sil_desc_field *field, int parent) {
    sil_effect *const effect = &draft->file.effect;
    sil_desc *const child = &effect->emitters[emitter];
    if (parent >= 0) {
        if (effect->emitters[parent].name[0] == '\0') {
            give_free_name(effect, parent, "");
        }
        sil_write_name(child->on_death, "");
        sil_write_name(child->follow, "");
        sil_write_name(child->on_hit, "");
    }
    sil_write_name((char *)child + field->offset, parent >= 0 ? effect->emitters[parent].name : "");
}

void sil_draft_set_home(sil_draft *draft, int emitter, const char *target) {
    sil_home *const home = &draft->file.effect.emitters[emitter].home;
    sil_write_name(home->target, target);
    if (target[0] == '\0') {
        memset(&home->keys, 0, sizeof home->keys);
    }
}

sil_adaptation sil_draft_adapt_to_world(sil_draft *draft, int emitter) {
    sil_effect *const effect = &draft->file.effect;
    sil_desc *const desc = &effect->emitters[emitter];
    int root = emitter;
    // The parents of a draft may form a ring.
    for (int step = 0; step < effect->count && sil_parent_of(effect, root) >= 0; step++) {
        root = sil_parent_of(effect, root);
    }
    const sil_adaptation done = {.changed_space = sil_is_always_stepped(desc) &&
                                                  !sil_is_in_world(&effect->emitters[root]),
                                 .replaced_ground = desc->collide.enabled && desc->ground.enabled};
    if (done.changed_space) {
        effect->emitters[root].simulation_space = SIL_SPACE_WORLD;
    }
    if (done.replaced_ground) {
        desc->collide.restitution = desc->ground.restitution;
        desc->collide.grip = desc->ground.grip;
        desc->collide.kills = desc->ground.kills;
        desc->ground.enabled = false;
    }
    return done;
}

void sil_draft_reseed(sil_draft *draft) {
    for (int i = 0; i < draft->file.effect.count; i++) {
        draft->file.effect.emitters[i].seed_salt++;
    }
}
