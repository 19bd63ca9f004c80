// The sample_ and quads_ figures: nanoseconds a living particle, on one thread.
#include "cli/bench.h"
#include "cli/bench_fountain.h"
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

typedef enum variant { PLAIN, IN_WORLD, WITH_DISC_AND_FACING } variant;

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
};

static sil_desc desc_of(const workload *load) {
    sil_desc desc = fountain_desc(load->living, 8);
    if (load->variant == IN_WORLD) {
        desc.simulation_space = SIL_SPACE_WORLD;
    } else if (load->variant == WITH_DISC_AND_FACING) {
        desc.spawn_position_radius = 20;
        desc.face_direction = true;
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
