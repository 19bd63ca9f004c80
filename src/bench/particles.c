// The sample_ and quads_ figures: nanoseconds a living particle, on one thread.
#include "bench/bench.h"
#include "bench/fountain.h"
#include "core/host.h"

static double sample_pairs(void *context) {
    fountain *const flow = context;
    _Alignas(SIL_CACHE_LINE) sil_block block;
    _Alignas(SIL_CACHE_LINE) sil_samples previous;
    double sum = 0;
    fountain_step(flow);
    const int blocks = sil_get_block_count(flow->system);
    for (int index = 0; index < blocks; index++) {
        if (sil_sample_pair(flow->system, index, &block, &previous) > 0) {
            sum += (double)(block.samples.x[block.count - 1] + previous.a[0]);
        }
    }
    return sum;
}

static double build_quads(void *context) {
    return fountain_build_quads(context);
}

typedef enum variant { PLAIN, IN_WORLD, WITH_DISC_AND_FACING, RICH, PUSHED } variant;

typedef struct workload {
    const char *key;
    bench_work *work;
    double living;
    variant variant;
} workload;

static const workload workloads[] = {
    {"sample_ns_5k", sample_pairs, 5e3, PLAIN},
    {"sample_ns_100k", sample_pairs, 1e5, PLAIN},
    {"sample_ns_1m", sample_pairs, 1e6, PLAIN},
    {"quads_ns_5k", build_quads, 5e3, PLAIN},
    {"quads_ns_100k", build_quads, 1e5, PLAIN},
    {"quads_ns_1m", build_quads, 1e6, PLAIN},
    {"quads_huge_ns_10m", build_quads, 1e7, PLAIN},
    {"quads_world_ns_100k", build_quads, 1e5, IN_WORLD},
    {"quads_facing_ns_100k", build_quads, 1e5, WITH_DISC_AND_FACING},
    {"quads_rich_ns_100k", build_quads, 1e5, RICH},
    {"quads_pushed_ns_100k", build_quads, 1e5, PUSHED},
};

// Curves, variation, noise and a flipbook.
static void enrich(sil_desc *desc) {
    desc->color_over_lifetime = (sil_color_curve){4,
                                                  {{0, {1, 1, 1, 0}, SIL_EASE_LINEAR},
                                                   {0.1F, {0.4F, 0.7F, 1, 0.9F}, SIL_EASE_LINEAR},
                                                   {0.6F, {0.2F, 0.4F, 1, 0.6F}, SIL_EASE_SMOOTH},
                                                   {1, {0.1F, 0.2F, 1, 0}, SIL_EASE_LINEAR}}};
    desc->size_over_lifetime = (sil_vec2_curve){3,
                                                {{0, {4, 4}, SIL_EASE_OUT},
                                                 {0.3F, {10, 10}, SIL_EASE_LINEAR},
                                                 {1, {6, 6}, SIL_EASE_LINEAR}}};
    desc->variation.size_at_birth = desc->variation.size_at_death = sil_range_float(0.5F, 1.5F);
    desc->variation.color_at_birth = desc->variation.color_at_death =
        (sil_color){0.1F, 0.1F, 0.1F, 0};
    desc->noise.strength = 40;
    desc->noise.wavelength = 200;
    desc->flipbook.columns = desc->flipbook.rows = 4;
}

static sil_desc desc_of(const workload *load) {
    sil_desc desc = fountain_desc(load->living, 8);
    if (load->variant == IN_WORLD) {
        desc.simulation_space = SIL_SPACE_WORLD;
    } else if (load->variant == WITH_DISC_AND_FACING) {
        desc.spawn_position_radius = 20;
        desc.face_direction = true;
    } else if (load->variant == RICH) {
        enrich(&desc);
    } else if (load->variant == PUSHED) {
        desc.radial_acceleration = sil_range_float(-200, -100);
        desc.tangential_acceleration = sil_range_float(100, 200);
    }
    return desc;
}

static bool measure(bench_run *run, const workload *load) {
    const sil_desc desc = desc_of(load);
    fountain flow;
    if (!fountain_start(&flow, &run->single_host, &desc, &run->error)) {
        return false;
    }
    flow.sways = load->variant == IN_WORLD;
    const double seconds = bench_time(load->work, &flow, 0.4);
    const bool is_right = fountain_check(&flow, load->key, &run->error);
    if (is_right) {
        bench_print(run, load->key, seconds * 1e9 / sil_get_living_count(flow.system));
    }
    sil_destroy_system(flow.system);
    return is_right;
}

bool bench_particles(bench_run *run) {
    for (size_t i = 0; i < SIL_COUNT_OF(workloads); i++) {
        if (bench_wants(run, workloads[i].key) && !measure(run, &workloads[i])) {
            return false;
        }
    }
    return true;
}
