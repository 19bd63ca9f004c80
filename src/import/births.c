#include "import/births.h"

#include <math.h>
#include <stdio.h>

enum { STEPS_PER_LIFE = 128, MOST_STRETCHES = 4 };

typedef struct stretch {
    double start, end, rate;
} stretch;

typedef struct timetable {
    stretch stretches[MOST_STRETCHES];
    int count;
} timetable;

static double surviving(const sil_births *births, double age) {
    if (age >= births->longest) {
        return 0;
    }
    return age <= births->shortest ? 1
                                   : (births->longest - age) / (births->longest - births->shortest);
}

// When the mean number alive reaches the cap.
static double fill_time(const sil_births *births) {
    const double needed = births->cap / births->rate;
    const double spread = births->longest - births->shortest;
    if (needed <= births->shortest) {
        return needed;
    }
    return births->longest - sqrt(fmax(0, spread * (spread - 2 * (needed - births->shortest))));
}

// The mean rates in the two halves of the longest life after the pool has filled, when only deaths
// make room.
static void follow_deaths(const sil_births *births, double filled, double rates[2]) {
    const double step = births->longest / STEPS_PER_LIFE;
    double born[STEPS_PER_LIFE];
    for (int now = 0; now < STEPS_PER_LIFE; now++) {
        double alive = 0;
        for (int i = 0; i < STEPS_PER_LIFE; i++) {
            const double slice = filled / STEPS_PER_LIFE;
            alive += births->rate * slice * surviving(births, (now + 1) * step + (i + 0.5) * slice);
            alive += i < now ? born[i] * surviving(births, (now - i + 0.5) * step) : 0;
        }
        born[now] = fmin(births->rate * step, fmax(0, births->cap - alive));
        rates[2 * now / STEPS_PER_LIFE] += born[now] * 2 / births->longest;
    }
}

// Joins a stretch to the last one where their rates are close.
static void append(timetable *table, stretch next, double duration) {
    next.end = fmin(next.end, duration);
    if (next.end <= next.start) {
        return;
    }
    stretch *const last = table->count > 0 ? &table->stretches[table->count - 1] : NULL;
    if (last == NULL || fabs(last->rate - next.rate) > 0.1 * next.rate) {
        table->stretches[table->count++] = next;
        return;
    }
    const double weight = isinf(next.end) ? 1 : (next.end - next.start) / (next.end - last->start);
    last->rate += (next.rate - last->rate) * weight;
    last->end = next.end;
}

static timetable plan(sil_import_job *job, const sil_births *births, int room) {
    const double steady = 2 * births->cap / (births->shortest + births->longest);
    const double duration = births->duration;
    if (births->is_burst || births->rate <= steady * (1 + 1e-9) || fill_time(births) >= duration) {
        return (timetable){{{0, duration, births->rate}}, 1};
    }
    sil_lose(job, "maxParticles",
             "a full pool holds births back; they now come at the mean rates that this gives");
    if (room < MOST_STRETCHES) {
        return (timetable){{{0, duration, steady}}, 1};
    }
    const double filled = fill_time(births);
    const double half = births->longest / 2;
    double rates[2] = {0, 0};
    follow_deaths(births, filled, rates);
    timetable table = {0};
    append(&table, (stretch){0, filled, births->rate}, duration);
    append(&table, (stretch){filled, filled + half, rates[0]}, duration);
    append(&table, (stretch){filled + half, filled + 2 * half, rates[1]}, duration);
    append(&table, (stretch){filled + 2 * half, (double)INFINITY, steady}, duration);
    return table;
}

// To about seven digits, for a file that reads well.
static double tidy(double value) {
    double scale = 1;
    while (value > 0 && value * scale < 1e6 && scale < 1e18) {
        scale *= 10;
    }
    return round(value * scale) / scale;
}

// Parts that share single births take turns, or they would all begin at once. `before` is the share
// of the earlier parts.
static stretch in_turn(const sil_births *births, stretch when, double before, double share) {
    if (!births->is_burst && births->per_wave == 1 && share > 0) {
        when.start += fmin(before, 1 - share) / (when.rate * share);
    }
    return when;
}

static void add_emitter(sil_import_job *job, const sil_births *births, stretch when, double share,
                        sil_desc desc) {
    const double rate = when.rate * share;
    const double length = when.end - when.start;
    sil_effect *const effect = &job->result->file.effect;
    if ((births->is_burst ? rate * length < 0.5 : length <= 0) && effect->count > 0) {
        return;
    }
    desc.lifetime =
        sil_ordered_range(fmax(births->shortest, fmin(1e-3, births->longest)), births->longest);
    desc.delay_seconds = tidy(births->delay + when.start);
    if (births->is_burst) {
        const double count = fmin(rate * length, births->cap * share);
        desc.emission = sil_burst((int64_t)fmax(1, round(count)));
    } else {
        desc.emission = sil_continuous(tidy(rate));
        desc.particles_per_wave = (uint32_t)fmax(1, round(births->per_wave * share));
        desc.duration_seconds = isinf(length) ? 0 : tidy(length);
    }
    effect->emitters[effect->count++] = desc;
}

void sil_schedule_births(sil_import_job *job, sil_births births, const sil_parts *parts) {
    if (job->has_failed) {
        return;
    }
    if (births.shortest < 0) {
        births.rate *= births.longest / (births.longest - births.shortest);
        births.shortest = 0;
    }
    const timetable table = plan(job, &births, SIL_MAX_EMITTERS / parts->count);
    sil_effect *const effect = &job->result->file.effect;
    effect->count = 0;
    for (int when = 0; when < table.count; when++) {
        double before = 0;
        for (int part = 0; part < parts->count; part++) {
            const double share = parts->shares[part];
            add_emitter(job, &births, in_turn(&births, table.stretches[when], before, share), share,
                        parts->descs[part]);
            before += share;
        }
    }
    for (int i = 0; effect->count > 1 && i < effect->count; i++) {
        sil_desc *const desc = &effect->emitters[i];
        const bool is_opening = table.count > 1 && desc->duration_seconds > 0;
        snprintf(desc->name, sizeof desc->name, "%s %d", is_opening ? "opening" : "part", i + 1);
    }
}
