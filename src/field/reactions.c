#include "field/reactions.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/host.h"
#include "field/settings.h"

enum { FEWEST_BLOCKS_A_PART = 16 }; // Some 30 microseconds, which pays for waking a thread.

sil_reactor *sil_create_reactor(const sil_field_def *def) {
    sil_reactor *const reactor = sil_allocate(&def->host, 1, sizeof *reactor);
    if (reactor != NULL) {
        memcpy(reactor->reactions, def->reactions, def->reaction_count * sizeof *def->reactions);
        sil_build_network(&reactor->network, def);
        reactor->kernels = sil_reaction_for(sil_best_simd(def->host.simd_cap));
    }
    return reactor;
}

typedef struct parts {
    sil_reactor *reactor;
    sil_reaction_job job;
    size_t cell_count, cells_a_part;
} parts;

static void react_in_part(int index, int worker, void *context) {
    (void)worker;
    const parts *const all = context;
    const size_t first = (size_t)index * all->cells_a_part;
    const size_t end = first + all->cells_a_part;
    sil_part_result result = {.cause = SIL_NOT_STOPPED};
    all->reactor->kernels->react(&all->job, first, end < all->cell_count ? end : all->cell_count,
                                 &result);
    all->reactor->results[index] = result;
}

sil_field_stop sil_react(sil_reactor *reactor, const sil_field_def *def,
                         double *const cells[SIL_MAX_SPECIES], double made[SIL_MAX_SPECIES]) {
    const sil_network *const network = &reactor->network;
    double *grids[SIL_MAX_SPECIES];
    for (int s = 0; s < network->species_count; s++) {
        grids[s] = cells[network->species[s]];
    }
    const size_t count = sil_cell_count(def);
    const size_t blocks = (count - 1) / SIL_REACTION_BLOCK / SIL_MAX_REACTION_PARTS + 1;
    parts all = {
        .reactor = reactor,
        .job = {network, grids, def->solid, def->keeps_ledger},
        .cell_count = count,
        .cells_a_part =
            (blocks > FEWEST_BLOCKS_A_PART ? blocks : FEWEST_BLOCKS_A_PART) * SIL_REACTION_BLOCK,
    };
    const int part_count = network->law_count > 0 ? (int)((count - 1) / all.cells_a_part + 1) : 0;
    if (part_count > 0) {
        sil_run_tasks(&def->host, react_in_part, part_count, &all);
    }

    memset(made, 0, SIL_MAX_SPECIES * sizeof *made);
    for (int s = 0; s < network->changing_count; s++) {
        sil_total total = {0};
        for (int i = 0; i < part_count; i++) {
            sil_add_to_total(&total, reactor->results[i].made[s].sum);
        }
        made[network->species[s]] = total.sum;
    }
    for (int i = 0; i < part_count; i++) {
        const sil_part_result *const result = &reactor->results[i];
        if (result->cause != SIL_NOT_STOPPED) {
            return (sil_field_stop){
                .cause = result->cause,
                .reaction = sil_find_fastest_reaction(network, result->reached,
                                                      result->cause == SIL_RAN_AWAY),
                .cell = result->cell,
                .tick = def->steps_done + 1,
            };
        }
    }
    return (sil_field_stop){.cause = SIL_NOT_STOPPED};
}

void sil_explain_stop(const sil_field_stop *stop, const sil_field_def *def, sil_error *error) {
    char key[SIL_ERROR_FIELD_CAPACITY];
    char fault[64] = "ran away";
    snprintf(key, sizeof key, "field.reactions[%d]", (int)stop->reaction);
    if (stop->cause == SIL_TOO_MANY_SUBSTEPS) {
        snprintf(fault, sizeof fault, "needed more than %d sub-steps", SIL_MAX_REACTION_SUBSTEPS);
    }
    sil_set_error_as(
        error, SIL_ERROR_TOO_LARGE, "%s (%s) %s in tick %" PRIu64 ", at column %d, row %d; %s", key,
        sil_describe_reaction(def, &def->reactions[stop->reaction]).text, fault, stop->tick,
        (int)(stop->cell % (size_t)def->width), (int)(stop->cell / (size_t)def->width),
        stop->cause == SIL_RAN_AWAY ? "lower its rate, or add a reaction that limits it"
                                    : "lower its rate or field.tick_duration");
    sil_blame_field(error, key);
}
