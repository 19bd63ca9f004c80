// The runs whose results are pinned.
//
// They are also compiled with a game's careless options, so their own arithmetic is all exact:
// literals, integers and powers of two.
#ifndef TESTS_PORTABILITY_CASES_H
#define TESTS_PORTABILITY_CASES_H

#include "digest.h"

void run_particle_cases(const sil_host *host, digest_list *list);
void run_scene_cases(const sil_host *host, digest_list *list);
void run_game_cases(const sil_host *host, digest_list *list);
void run_world_cases(const sil_host *host, digest_list *list);

// `make` adds its emitters to an empty effect.
typedef struct rich_effect {
    const char *name;
    void (*make)(sil_effect *effect);
} rich_effect;

enum { RICH_EFFECT_COUNT = 5 };
extern const rich_effect rich_effects[RICH_EFFECT_COUNT];

// An emitter that swings about unevenly, within 8 units of the origin.
sil_vec2 dragged_position(int64_t tick);

#endif
