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

typedef struct workload {
    const char *key;
    bench_work *work;
    double living;
} workload;

static const workload workloads[] = {
    {"sample_ns_5k", sample_pairs, 5e3}, {"sample_ns_100k", sample_pairs, 1e5},
    {"sample_ns_1m", sample_pairs, 1e6}, {"quads_ns_5k", build_quads, 5e3},
    {"quads_ns_100k", build_quads, 1e5}, {"quads_ns_1m", build_quads, 1e6},
};

bool bench_particles(bench_run *run) {
    for (size_t i = 0; i < SIL_COUNT_OF(workloads); i++) {
        const workload *const load = &workloads[i];
        if (!bench_wants(run, load->key)) {
            continue;
        }
        const sil_desc desc = fountain_desc(load->living, 8);
        fountain flow;
        if (!fountain_start(&flow, &run->single_host, &desc, &run->error)) {
            return false;
        }
        const double seconds = bench_time(load->work, &flow, 0.4);
        bench_print(run, load->key, seconds * 1e9 / sil_get_living_count(flow.system));
        sil_destroy_system(flow.system);
    }
    return true;
}
