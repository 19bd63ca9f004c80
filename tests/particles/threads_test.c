#include "support/flight.h"

#include <pthread.h>

enum { THREADS = 4 };

typedef struct reader {
    const sil_system *system;
    double sum;
} reader;

static void *read_everything(void *context) {
    reader *self = context;
    sil_quads quads;
    sil_samples previous;
    for (int index = 0; index < sil_get_block_count(self->system); index++) {
        const int count = sil_sample_pair(self->system, index, &quads.particles, &previous);
        for (int i = 0; i < count; i++) {
            self->sum += previous.x[i] + quads.particles.samples.y[i];
        }
        sil_build_quads(self->system, index, 0.5F, sil_default_view(), &quads);
        for (int i = 0; i < 4 * quads.count; i++) {
            self->sum += quads.positions[i].x;
        }
    }
    sil_bounds bounds;
    sil_get_bounds(self->system, &bounds);
    self->sum += (double)bounds.max.x + sil_get_living_count(self->system) +
                 (double)(sil_get_checksum(self->system) % 1000);
    return NULL;
}

static void several_threads_read_one_system_at_once(NO_STATE) {
    sil_desc desc = sil_default_desc();
    desc.simulation_space = SIL_SPACE_WORLD;
    desc.emission = sil_continuous(20000);
    desc.speed = sil_range_float(1, 5);
    const flight way = {.interval = 0.25};
    sil_system *system = start_flight(&way, &desc);
    for (int tick = 0; tick < 8; tick++) {
        fly(system, &way, tick, tick + 1);
        pthread_t threads[THREADS];
        reader readers[THREADS];
        for (int i = 0; i < THREADS; i++) {
            readers[i] = (reader){system, 0};
            assert_int_equal(pthread_create(&threads[i], NULL, read_everything, &readers[i]), 0);
        }
        reader alone = {system, 0};
        read_everything(&alone);
        assert_true(alone.sum != 0);
        for (int i = 0; i < THREADS; i++) {
            pthread_join(threads[i], NULL);
            assert_near(readers[i].sum, alone.sum, 0);
        }
    }
    sil_destroy_system(system);
}

TEST_MAIN(TEST(several_threads_read_one_system_at_once))
