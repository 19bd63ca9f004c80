#include "studio/lab/brush.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "studio/lab/chemistry.h"
#include "studio/lab/emitters.h"

double sil_brush_radius(const sil_experiment *lab, sil_brush brush) {
    return fmax(brush.radius, 0.75 * lab->setup.scene.def.field.spacing);
}

static bool touches(const sil_region *stroke, double x, double z, double reach) {
    const double dx = stroke->x1 - stroke->x0;
    const double dz = stroke->z1 - stroke->z0;
    const double length = dx * dx + dz * dz;
    const double along = length > 0 ? ((x - stroke->x0) * dx + (z - stroke->z0) * dz) / length : 0;
    const double share = fmin(fmax(along, 0), 1);
    return hypot(x - stroke->x0 - share * dx, z - stroke->z0 - share * dz) <=
           fmax(stroke->radius, reach);
}

static bool change(sil_experiment *lab, sil_command command, sil_error *error) {
    return sil_change_experiment(lab, &command, error);
}

static bool erase(sil_experiment *lab, sil_region stroke, sil_error *error) {
    sil_command wipe = {
        .type = SIL_COMMAND_PAINT, .region = stroke, .paint = SIL_PAINT_DRAIN, .amount = 1};
    const size_t species_count = sil_field_get_species_count(sil_scene_get_field(lab->run));
    bool ok = true;
    for (; ok && wipe.species < species_count; wipe.species++) {
        ok = change(lab, wipe, error);
    }
    ok = ok && change(lab, (sil_command){.type = SIL_COMMAND_REMOVE_WALL, .region = stroke}, error);
    for (size_t i = sil_experiment_scene(lab).def.source_count; ok && i-- > 0;) {
        const sil_field_source source = sil_experiment_scene(lab).def.sources[i];
        ok = !touches(&stroke, source.x, source.z, source.radius) ||
             change(lab, (sil_command){.type = SIL_COMMAND_REMOVE_SOURCE, .index = i}, error);
    }
    for (size_t i = sil_experiment_scene(lab).def.probe_count; ok && i-- > 0;) {
        const sil_probe probe = sil_experiment_scene(lab).def.probes[i];
        ok = !touches(&stroke, probe.x, probe.z, 0) ||
             change(lab, (sil_command){.type = SIL_COMMAND_REMOVE_PROBE, .index = i}, error);
    }
    for (size_t i = lab->setup.scene.def.system_count; ok && i-- > 0;) {
        const sil_spot at = sil_emitter_spot(lab, i);
        if (sil_is_tracer(&lab->setup.scene, i) && touches(&stroke, at.x, at.z, 0)) {
            sil_remove_emitter(lab, i);
        }
    }
    return ok;
}

static void remove_buried_emitters(sil_experiment *lab) {
    for (size_t i = lab->setup.scene.def.system_count; i-- > 0;) {
        const sil_spot at = sil_emitter_spot(lab, i);
        const sil_field *const field = sil_scene_get_field(lab->run);
        if (sil_is_tracer(&lab->setup.scene, i) && sil_field_contains(field, at.x, at.z) &&
            sil_field_is_solid(field, at.x, at.z)) {
            sil_remove_emitter(lab, i);
        }
    }
}

bool sil_drag_brush(sil_experiment *lab, sil_brush brush, sil_spot from, sil_spot to,
                    sil_error *error) {
    sil_command command = {
        .type = brush.type == SIL_BRUSH_WALL ? SIL_COMMAND_ADD_WALL : SIL_COMMAND_PAINT,
        .region = {SIL_REGION_STROKE, from.x, from.z, to.x, to.z, sil_brush_radius(lab, brush)},
        .paint = SIL_PAINT_HOLD,
        .amount = brush.amount,
        .species = brush.species};
    // The field paints the cell nearest to a stroke's start, also from far outside the grid.
    const sil_field *const field = sil_scene_get_field(lab->run);
    if (!sil_field_contains(field, from.x, from.z)) {
        if (!sil_field_contains(field, to.x, to.z)) {
            return true;
        }
        command.region =
            (sil_region){SIL_REGION_STROKE, to.x, to.z, from.x, from.z, command.region.radius};
    }
    if (brush.type == SIL_BRUSH_ERASER) {
        return erase(lab, command.region, error);
    }
    if (brush.type == SIL_BRUSH_DIFFUSION) {
        const sil_field_def def = sil_field_get_def(field);
        command.type = SIL_COMMAND_PAINT_DIFFUSION;
        command.species = sil_diffusion_owner(&def, brush.species);
    }
    const bool ok = brush.type == SIL_BRUSH_SOURCE || brush.type == SIL_BRUSH_PROBE ||
                    change(lab, command, error);
    if (ok && brush.type == SIL_BRUSH_WALL) {
        remove_buried_emitters(lab);
    }
    return ok;
}

static bool has_probe(const sil_scene_def *def, const char *name) {
    for (size_t i = 0; i < def->probe_count; i++) {
        if (strcmp(def->probes[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

// The first free one of a to z, then p27 and on.
static void name_probe(const sil_experiment *lab, sil_probe *probe) {
    const sil_scene_file scene = sil_experiment_scene(lab);
    for (int i = 0; i == 0 || has_probe(&scene.def, probe->name); i++) {
        if (i < 26) {
            probe->name[0] = (char)('a' + i);
        } else {
            snprintf(probe->name, sizeof probe->name, "p%d", i + 1);
        }
    }
}

int sil_find_probe(const sil_experiment *lab, sil_spot at, double reach) {
    size_t count = 0;
    const sil_probe *const probes = sil_scene_get_probes(lab->start, &count);
    int nearest = -1;
    for (size_t i = 0; i < count; i++) {
        const double distance = hypot(probes[i].x - at.x, probes[i].z - at.z);
        if (distance <= reach) {
            reach = distance;
            nearest = (int)i;
        }
    }
    return nearest;
}

int sil_find_source(const sil_experiment *lab, sil_spot at, double reach) {
    size_t count = 0;
    const sil_field_source *const sources = sil_scene_get_sources(lab->start, &count);
    int nearest = -1;
    for (size_t i = 0; i < count; i++) {
        const double distance = hypot(sources[i].x - at.x, sources[i].z - at.z);
        if (distance <= reach) {
            reach = distance;
            nearest = (int)i;
        }
    }
    return nearest;
}

bool sil_press_brush(sil_experiment *lab, sil_brush brush, sil_spot at, sil_error *error) {
    if (brush.type != SIL_BRUSH_SOURCE && brush.type != SIL_BRUSH_PROBE) {
        return sil_drag_brush(lab, brush, at, at, error);
    }
    if (sil_field_is_solid(sil_scene_get_field(lab->run), at.x, at.z)) {
        return SIL_FAIL(error, "A %s cannot stand in a wall.",
                        brush.type == SIL_BRUSH_SOURCE ? "source" : "probe");
    }
    if (brush.type == SIL_BRUSH_PROBE) {
        sil_probe probe = {.x = at.x, .z = at.z};
        name_probe(lab, &probe);
        return change(lab, (sil_command){.type = SIL_COMMAND_ADD_PROBE, .probe = &probe}, error);
    }
    const sil_field_source source = {.paint = SIL_PAINT_ADD,
                                     .x = at.x,
                                     .z = at.z,
                                     .radius = brush.radius,
                                     .amount = brush.amount,
                                     .species = brush.species};
    return change(lab, (sil_command){.type = SIL_COMMAND_ADD_SOURCE, .source = &source}, error);
}
