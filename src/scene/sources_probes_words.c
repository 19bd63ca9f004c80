#include "scene/sources_probes_words.h"

#include <math.h>

#include "core/error.h"
#include "field/region.h"

enum { AGENT_WORDS = 4 };

void sil_put_sources_probes(sil_writer *writer, const sil_sources_probes *sources_probes) {
    sil_put_word(writer, sources_probes->source_count);
    for (size_t i = 0; i < sources_probes->source_count; i++) {
        const sil_field_source *const source = &sources_probes->sources[i];
        sil_put_word(writer, (uint64_t)source->paint);
        sil_put_double(writer, source->x);
        sil_put_double(writer, source->z);
        sil_put_double(writer, source->radius);
        sil_put_double(writer, source->amount);
        sil_put_word(writer, source->first_tick);
        sil_put_word(writer, source->last_tick);
    }
    sil_put_word(writer, sources_probes->probe_count);
    for (size_t i = 0; i < sources_probes->probe_count; i++) {
        sil_put_text(writer, sources_probes->probes[i].name);
        sil_put_double(writer, sources_probes->probes[i].x);
        sil_put_double(writer, sources_probes->probes[i].z);
    }
}

bool sil_take_sources_probes(sil_reader *reader, const sil_field_def *field,
                             sil_sources_probes *sources_probes, sil_error *error) {
    sources_probes->source_count = (size_t)sil_take_at_most(reader, SIL_MAX_SOURCES);
    for (size_t i = 0; i < sources_probes->source_count; i++) {
        sil_field_source *const source = &sources_probes->sources[i];
        source->paint = (sil_paint)sil_take_at_most(reader, SIL_PAINT_HOLD);
        source->x = sil_take_double(reader);
        source->z = sil_take_double(reader);
        source->radius = sil_take_double(reader);
        source->amount = sil_take_double(reader);
        source->first_tick = sil_take_word(reader);
        source->last_tick = sil_take_word(reader);
    }
    sources_probes->probe_count = (size_t)sil_take_at_most(reader, SIL_MAX_PROBES);
    for (size_t i = 0; i < sources_probes->probe_count; i++) {
        sil_probe *const probe = &sources_probes->probes[i];
        sil_take_text(reader, probe->name, sizeof probe->name);
        probe->x = sil_take_double(reader);
        probe->z = sil_take_double(reader);
    }
    if (reader->failed) {
        return SIL_FAIL(error, "the scene's sources or probes are malformed");
    }
    const sil_scene_def def = {.field = *field,
                               .sources = sources_probes->sources,
                               .source_count = sources_probes->source_count,
                               .probes = sources_probes->probes,
                               .probe_count = sources_probes->probe_count};
    return sil_check_sources_probes(&def, error);
}

void sil_put_swarm(sil_writer *writer, const sil_swarm *swarm) {
    const sil_agents_def *const def = &swarm->def;
    sil_put_word(writer, def->count);
    if (def->count == 0) {
        return;
    }
    sil_put_word(writer, def->seed);
    sil_put_double(writer, def->x);
    sil_put_double(writer, def->z);
    sil_put_double(writer, def->radius);
    sil_put_double(writer, def->speed);
    sil_put_double(writer, def->look_ahead);
    sil_put_double(writer, def->steering);
    sil_put_double(writer, def->wander);
    sil_put_double(writer, def->deposit);
    for (uint32_t i = 0; i < def->count; i++) {
        sil_put_double(writer, swarm->agents[i].x);
        sil_put_double(writer, swarm->agents[i].z);
        sil_put_double(writer, swarm->agents[i].heading_x);
        sil_put_double(writer, swarm->agents[i].heading_z);
    }
}

static sil_agent take_agent(sil_reader *reader) {
    sil_agent agent = {.x = sil_take_double(reader)};
    agent.z = sil_take_double(reader);
    agent.heading_x = sil_take_double(reader);
    agent.heading_z = sil_take_double(reader);
    return agent;
}

bool sil_take_swarm(sil_reader *reader, const sil_field_def *field, sil_saved_swarm *saved,
                    sil_error *error) {
    sil_agents_def *const def = &saved->def;
    def->count = (uint32_t)sil_take_at_most(reader, SIL_MAX_AGENTS);
    if (def->count > 0) {
        def->seed = sil_take_word(reader);
        def->x = sil_take_double(reader);
        def->z = sil_take_double(reader);
        def->radius = sil_take_double(reader);
        def->speed = sil_take_double(reader);
        def->look_ahead = sil_take_double(reader);
        def->steering = sil_take_double(reader);
        def->wander = sil_take_double(reader);
        def->deposit = sil_take_double(reader);
    }
    saved->agents = sil_take_words(reader, (uint64_t)def->count * AGENT_WORDS);
    for (sil_reader agents = saved->agents; agents.size > 0;) {
        const sil_agent agent = take_agent(&agents);
        const double square = agent.heading_x * agent.heading_x + agent.heading_z * agent.heading_z;
        reader->failed |= !sil_grid_contains(field, agent.x, agent.z) || !(fabs(square - 1) < 1e-9);
    }
    return reader->failed ? SIL_FAIL(error, "the scene's agents are malformed")
                          : sil_check_agents(def, field, error);
}

void sil_adopt_swarm(sil_swarm *swarm, const sil_saved_swarm *saved) {
    swarm->def = saved->def;
    sil_reader agents = saved->agents;
    for (uint32_t i = 0; i < saved->def.count; i++) {
        swarm->agents[i] = take_agent(&agents);
    }
}
