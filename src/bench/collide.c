// The collide_ figures: the fountain as sparks among colliders, on one thread.
#include "bench/bench.h"
#include "bench/fountain.h"
#include "core/error.h"
#include "core/hash.h"
#include "core/host.h"

enum { TICKS_A_SECOND = 60, ROLLBACK_TICKS = 8, MOVING_COLLIDERS = 10, LIFETIME_TICKS = 120 };

#define YEAR_TICKS (INT64_C(365) * 24 * 3600 * TICKS_A_SECOND)

static float draw(uint64_t *seed, float most) {
    return (float)(sil_mix64(*seed += SIL_GOLDEN_64) >> 40) * 0x1p-24F * most;
}

// A floor, and rectangles, discs and lines all over the view, of which a few move to and fro. Their
// outline is as long in all whatever their number, so that the sparks hit them about as often.
static bool add_colliders(sil_world *world, int count, sil_error *error) {
    static const sil_path_key to_and_fro[] = {{0, {0, 0}}, {1, {60, 20}}, {2, {0, 0}}};
    const float size = 6000.0F / (float)count;
    uint64_t seed = 0;
    for (int i = 0; i < count; i++) {
        sil_thing thing = sil_default_thing((sil_thing_type)(i % 3));
        thing.position.x = draw(&seed, FOUNTAIN_WIDTH);
        thing.position.y = draw(&seed, FOUNTAIN_HEIGHT);
        thing.from = thing.position;
        thing.to.x = thing.from.x + size;
        thing.to.y = thing.from.y + draw(&seed, size) - size / 2;
        thing.radius = thing.type == SIL_THING_DISC ? size / 3 : 0;
        if (i == 0) {
            thing.from = (sil_vec2){0, -20};
            thing.to = (sil_vec2){FOUNTAIN_WIDTH, 0};
        } else if (i <= MOVING_COLLIDERS) {
            thing.path = to_and_fro;
            thing.path_count = SIL_COUNT_OF(to_and_fro);
            thing.repeat_seconds = 2;
        }
        if (sil_world_add(world, &thing, error) == 0) {
            return false;
        }
    }
    return sil_world_update(world, 0);
}

static double build_quads(void *flow) {
    return fountain_build_quads(flow);
}

static double step(void *flow) {
    fountain_step(flow);
    return 0;
}

static void count_hit(const sil_event *event, void *hits) {
    *(double *)hits += event->kind == SIL_EVENT_HIT;
}

static double hits_a_second(fountain *flow) {
    double hits = 0;
    for (int i = 0; i < TICKS_A_SECOND / 4; i++) {
        const double now = (double)++flow->tick / TICKS_A_SECOND;
        sil_world_update(flow->world, now);
        sil_update_with_events(flow->system, now, sil_get_position(flow->system, 1), count_hit,
                               &hits);
    }
    return 4 * hits / sil_get_living_count(flow->system);
}

typedef struct seeking {
    fountain *flow;
    int64_t ticks;
} seeking;

// Every seek lands beyond the lives of the particles before it, so none finds anything cached.
static double seek(void *context) {
    const seeking *const by = context;
    by->flow->tick += by->ticks;
    const double now = (double)by->flow->tick / TICKS_A_SECOND;
    return sil_world_seek(by->flow->world, now, NULL) && sil_seek(by->flow->system, now, NULL);
}

// The ticks go on by one each time, so that every place between two checkpoints has its turn.
static double roll_back(void *context) {
    fountain *const flow = context;
    for (int round = 0; round < 4; round++) {
        fountain_step(flow);
        flow->tick -= ROLLBACK_TICKS;
        const double then = (double)flow->tick / TICKS_A_SECOND;
        sil_world_seek(flow->world, then, NULL);
        sil_seek(flow->system, then, NULL);
        for (int i = 0; i < ROLLBACK_TICKS; i++) {
            fountain_step(flow);
        }
    }
    return 0;
}

static void print_wanted(bench_run *run, const char *key, double value) {
    if (bench_wants(run, key)) {
        bench_print(run, key, value);
    }
}

static void measure_time_travel(bench_run *run, fountain *flow) {
    if (bench_wants(run, "collide_tick_ms") || bench_wants(run, "collide_rollback_ms")) {
        const double tick = bench_time(step, flow, 0.3);
        print_wanted(run, "collide_tick_ms", 1e3 * tick);
        print_wanted(run, "collide_rollback_ms",
                     1e3 * (bench_time(roll_back, flow, 0.5) / 4 - tick));
    }
    if (bench_wants(run, "collide_seek_ms_lifetime")) {
        bench_print(run, "collide_seek_ms_lifetime",
                    1e3 * bench_time(seek, &(seeking){flow, LIFETIME_TICKS}, 0.1));
    }
    if (bench_wants(run, "collide_seek_ms_year")) {
        bench_print(run, "collide_seek_ms_year",
                    1e3 * bench_time(seek, &(seeking){flow, YEAR_TICKS}, 0.1));
    }
}

typedef struct crowd {
    int colliders;
    const char *time_key, *hits_key;
} crowd;

static bool measure(bench_run *run, const crowd *of, bool travels) {
    sil_desc desc = fountain_desc(1e5, 8);
    desc.simulation_space = SIL_SPACE_WORLD;
    desc.collide.enabled = true;
    desc.collide.grip = 0.1F;
    sil_world_def def = sil_default_world_def();
    def.host = run->single_host;
    sil_world *const world = sil_create_world(&def);
    fountain flow;
    if (world == NULL) {
        return SIL_FAIL_MEMORY(&run->error, "out of memory for the colliders");
    }
    if (!add_colliders(world, of->colliders, &run->error) ||
        !fountain_start_in(&flow, &run->single_host, &desc, world, &run->error)) {
        sil_destroy_world(world);
        return false;
    }
    const double seconds = bench_time(build_quads, &flow, 0.5);
    print_wanted(run, of->time_key, seconds * 1e9 / sil_get_living_count(flow.system));
    print_wanted(run, of->hits_key, hits_a_second(&flow));
    if (travels) {
        print_wanted(run, "collide_bytes_slot",
                     (double)sil_get_cache_bytes(flow.system) / sil_get_slot_count(flow.system, 0));
        measure_time_travel(run, &flow);
        fountain_step(&flow);
    }
    const bool is_right = fountain_check(&flow, of->time_key, &run->error);
    sil_destroy_system(flow.system);
    sil_destroy_world(world);
    return is_right;
}

bool bench_collide(bench_run *run) {
    static const crowd few = {200, "collide_ns_200", "collide_hits_200"};
    static const crowd many = {2000, "collide_ns_2k", "collide_hits_2k"};
    static const char *const travel_keys[] = {"collide_bytes_slot", "collide_tick_ms",
                                              "collide_rollback_ms", "collide_seek_ms_lifetime",
                                              "collide_seek_ms_year"};
    bool travels = false;
    for (size_t i = 0; i < SIL_COUNT_OF(travel_keys); i++) {
        travels |= bench_wants(run, travel_keys[i]);
    }
    const bool wants_few =
        travels || bench_wants(run, few.time_key) || bench_wants(run, few.hits_key);
    const bool wants_many = bench_wants(run, many.time_key) || bench_wants(run, many.hits_key);
    return (!wants_few || measure(run, &few, travels)) &&
           (!wants_many || measure(run, &many, false));
}
