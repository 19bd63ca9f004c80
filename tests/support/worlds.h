// Worlds: small ones made by hand, and random ones that a game changes as it goes.
#ifndef TESTS_SUPPORT_WORLDS_H
#define TESTS_SUPPORT_WORLDS_H

#include "support/voyage.h"

sil_thing rect_thing(float left, float bottom, float right, float top);
sil_thing line_thing(float x0, float y0, float x1, float y1);
sil_thing target_thing(const char *name, float x, float y);

// It holds the things, and has had its first update, at 0.
sil_world *world_of(const sil_thing *things, size_t count);

// One particle in WORLD space that collides, launched at this velocity under this gravity.
sil_desc ball(sil_vec2 velocity, float gravity, float seconds);

sil_system *start_in_world(const sil_desc *desc, sil_world *world, sil_vec2 position);

// The first particle, after a seek.
particle particle_at(sil_system *system, double seconds);

enum { MOST_EVENTS = 1000000 };

typedef struct event_log {
    sil_event events[MOST_EVENTS];
    int count;
} event_log;

// For `sil_update_with_events`.
void log_event(const sil_event *event, void *log);

// Sorts both by id, and asserts that they hold the same events, each once.
void assert_same_events(event_log *a, event_log *b);

enum { GAME_THINGS = 24, MOST_POINTS = 7, MOST_KEYS = 4, MOST_TILES = 25 };

typedef struct game_thing {
    sil_thing thing;
    int added, removed; // Just before the updates of these ticks.
    float swing;        // How far the game moves it about; 0 is not at all.
    sil_vec2 points[MOST_POINTS];
    sil_path_key keys[MOST_KEYS];
    uint8_t tiles[MOST_TILES];
} game_thing;

// A voyage whose effect has the world's keys, and the things that it meets.
typedef struct game {
    voyage *trip;
    game_thing things[GAME_THINGS];
} game;

// Without `changes`, the world is a function of time. It lasts until the next call.
game *random_game(uint64_t seed, bool changes);

// A game being played.
typedef struct playing {
    const game *game;
    sil_world *world;
    sil_system *system;
    sil_thing_handle handles[GAME_THINGS];
    int tick;
} playing;

// At tick 0.
playing start_playing(const game *played, const sil_host *host, double history_seconds);
void stop_playing(playing *run);

// `log` may be NULL.
void play_to(playing *run, int tick, event_log *log);

// By `sil_world_seek` and `sil_seek`.
void seek_to(playing *run, int tick);

#endif
