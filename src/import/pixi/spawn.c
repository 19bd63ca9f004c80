// Where a pixi emitter's particles start, and which way they go.
#include <math.h>

#include "import/pixi/pixi.h"

enum { LONGEST_ARC = 540 }; // Degrees that a shape allows, from any start.

static sil_vec2 point_of(sil_import_job *job, const cJSON *value) {
    return (sil_vec2){sil_units(job, sil_number_at(job, value, "x", 0)),
                      sil_units(job, sil_number_at(job, value, "y", 0))};
}

// Our launch is along the normal or against it, with nothing between.
static void launch_outward(sil_import_job *job, double turn, sil_desc *desc) {
    const double off = fabs(remainder(turn, 360));
    desc->shape.launch = off > 90 ? SIL_LAUNCH_INWARD : SIL_LAUNCH_NORMAL;
    if (fmin(off, 180 - off) > 0.5 && desc->direction_spread_degrees < 360) {
        sil_lose(job, "startRotation", "%g degrees from the radius becomes straight %s", turn,
                 off > 90 ? "in" : "out");
    }
}

static void set_burst(sil_import_job *job, const sil_pixi_model *model, double per_wave,
                      double turn, sil_desc *desc) {
    const bool is_point = model->radius.max == 0;
    launch_outward(job, is_point ? 0 : turn, desc);
    if (model->burst_spacing == 0) {
        return;
    }
    const double first = remainder(model->burst_start + (is_point ? turn : 0), 360);
    const double spacing = remainder(model->burst_spacing, 360);
    double places = per_wave;
    double step = spacing;
    if (fabs(spacing) * (per_wave - 1) > LONGEST_ARC) {
        const double per_turn = 360 / fabs(spacing);
        const bool repeats = per_turn == round(per_turn) && fmod(per_wave, per_turn) == 0;
        places = repeats ? per_turn : per_wave;
        step = 360 / places;
        if (!repeats) {
            sil_lose(job, "spawnBurst", "a wave of several turns is spread evenly over one");
        }
    }
    desc->shape.type = SIL_SHAPE_ARC;
    desc->shape.arc_degrees = sil_ordered_range(first, first + step * (places - 1));
    desc->shape.evenly_spaced = true;
    desc->shape.places = (uint32_t)places;
}

static double length_of(const sil_points *line) {
    double length = 0;
    for (int i = 1; i < line->count; i++) {
        const double x = (double)(line->points[i].x - line->points[i - 1].x);
        const double y = (double)(line->points[i].y - line->points[i - 1].y);
        length += sqrt(x * x + y * y);
    }
    return length;
}

// A part's share is its length until `add_chains` scales it. A long chain takes several parts.
static void add_chain(sil_import_job *job, const cJSON *chain, sil_desc desc, sil_parts *parts) {
    sil_points *const line = &desc.shape.points;
    desc.shape.type = SIL_SHAPE_LINE;
    for (const cJSON *at = chain->child; at != NULL; at = at->next) {
        line->points[line->count++] = point_of(job, at);
        if (line->count == SIL_MAX_POINTS || at->next == NULL) {
            if (length_of(line) > 0) {
                sil_add_part(job, "polygonalChain", &desc, length_of(line), parts);
            }
            *line = (sil_points){1, {line->points[line->count - 1]}};
        }
    }
}

static bool add_chains(sil_import_job *job, const cJSON *chains, const sil_desc *desc, double share,
                       sil_parts *parts) {
    const int first = parts->count;
    if (chains != NULL && cJSON_IsArray(chains->child)) {
        for (const cJSON *chain = chains->child; chain != NULL; chain = chain->next) {
            add_chain(job, chain, *desc, parts);
        }
    } else if (chains != NULL) {
        add_chain(job, chains, *desc, parts);
    }
    double total = 0;
    for (int i = first; i < parts->count; i++) {
        total += parts->shares[i];
    }
    for (int i = first; i < parts->count; i++) {
        parts->shares[i] *= share / total;
    }
    return parts->count > first;
}

void sil_add_pixi_spawn(sil_import_job *job, const sil_pixi_model *model, double per_wave,
                        sil_desc desc, double share, sil_parts *parts) {
    const double turn = (double)(model->start_rotation.min + model->start_rotation.max) / 2;
    sil_aim(job, "startRotation", turn,
            (double)(model->start_rotation.max - model->start_rotation.min), &desc);
    sil_vec2 offset = point_of(job, model->shape);
    if (model->spawn == SIL_PIXI_RECT) {
        const float width = sil_units(job, sil_number_at(job, model->shape, "w", 0));
        const float height = sil_units(job, sil_number_at(job, model->shape, "h", 0));
        desc.spawn_rect_size = (sil_vec2){fabsf(width), fabsf(height)};
        offset = (sil_vec2){offset.x + width / 2, offset.y + height / 2};
    } else if (model->spawn == SIL_PIXI_TORUS || model->spawn == SIL_PIXI_BURST) {
        desc.shape.type = SIL_SHAPE_RING;
        desc.shape.radius = (sil_range){sil_units(job, (double)model->radius.min),
                                        sil_units(job, (double)model->radius.max)};
        if (model->spawn == SIL_PIXI_BURST) {
            set_burst(job, model, per_wave, turn, &desc);
        } else if (model->turns_outward) {
            launch_outward(job, turn, &desc);
        }
    } else if (model->spawn == SIL_PIXI_CHAINS) {
        if (add_chains(job, model->shape, &desc, share, parts)) {
            return;
        }
        sil_lose(job, "polygonalChain", "has no length; particles start from the emitter");
    }
    desc.spawn_offset = (sil_vec2){desc.spawn_offset.x + offset.x, desc.spawn_offset.y + offset.y};
    sil_add_part(job, model->art_key, &desc, share, parts);
}
