// Other programs skip births while their pool is full, and our emitters have no pool. So this file
// works out the mean number of births over time under that cap, and follows it with a few spans of
// even rate: the opening until the pool is full, the refills as deaths make room, and at last the
// steady rate. Where the refills never settle, they come in pulses, which become repeated bursts.
#include <math.h>
#include <stdio.h>

#include "import/emitters.h"

enum { STEPS_PER_LIFE = 128, MOST_STEPS = 18 * STEPS_PER_LIFE, LEAST_ROOM = 4, MOST_BURSTS = 12 };

// How far our count of births may drift from the original program's, as a share of the cap.
static const double tolerance = 0.04;

// A span this short plays as a burst if, as a rate, it would reserve more slots than these.
static const double brief_seconds = 1.0 / 30, most_brief_slots = 1e5;

// Births at one rate. Times count from the delay.
typedef struct birth_span {
    double start, end, rate;
    double count;   // If above 0, exactly this many are born, whatever rounding does to the rest.
    double period;  // If above 0, they come at once, and again at this interval until the end.
    bool is_refill; // Each birth takes the place of a death, so the first is not at the start.
} birth_span;

typedef struct birth_plan {
    birth_span spans[SIL_MAX_EMITTERS];
    int count;
} birth_plan;

// The share of particles that reach `age`.
static double surviving(const sil_imported_births *births, double age) {
    if (age >= births->longest) {
        return 0;
    }
    return age <= births->shortest ? 1
                                   : (births->longest - age) / (births->longest - births->shortest);
}

// When the mean number alive reaches the cap.
static double fill_time(const sil_imported_births *births) {
    const double needed = births->cap / births->rate;
    const double spread = births->longest - births->shortest;
    if (needed <= births->shortest) {
        return needed;
    }
    return births->longest - sqrt(fmax(0, spread * (spread - 2 * (needed - births->shortest))));
}

static double steady_rate(const sil_imported_births *births) {
    return fmin(births->rate, 2 * births->cap / (births->shortest + births->longest));
}

static bool fills_before_first_death(const sil_imported_births *births) {
    const double waves = fmin(births->shortest, births->duration) * births->rate / births->per_wave;
    return ceil(waves - 1e-9) * births->per_wave > births->cap;
}

// The mean number of births once the pool is full, when only deaths make room.
typedef struct refill_curve {
    const sil_imported_births *births;
    double start, step;
    double total[MOST_STEPS + 1]; // Born before each step.
    int steps;                    // Fewer than the most if the duration ends first.
} refill_curve;

static double time_of(const refill_curve *curve, int step) {
    return fmin(curve->start + step * curve->step, curve->births->duration);
}

static void follow_deaths(const sil_imported_births *births, double filled, refill_curve *curve) {
    const double step = births->longest / STEPS_PER_LIFE;
    *curve =
        (refill_curve){.births = births, .start = fmax(filled, births->shortest), .step = step};
    double *const total = curve->total;
    for (int now = 0; now < MOST_STEPS && time_of(curve, now) < births->duration; now++) {
        const double end = time_of(curve, now + 1);
        const double slice = filled / STEPS_PER_LIFE;
        double alive = 0;
        for (int i = 0; i < STEPS_PER_LIFE; i++) {
            alive += births->rate * slice * surviving(births, end - (i + 0.5) * slice);
        }
        for (int i = now > STEPS_PER_LIFE ? now - STEPS_PER_LIFE : 0; i < now; i++) {
            alive +=
                (total[i + 1] - total[i]) * surviving(births, end - time_of(curve, i) - step / 2);
        }
        const double tries = births->rate * (end - time_of(curve, now));
        total[now + 1] = total[now] + fmin(tries, fmax(0, births->cap - alive));
        curve->steps++;
    }
}

// How many more have been born by a step than at the steady rate.
static double surplus(const refill_curve *curve, int step) {
    return curve->total[step] - steady_rate(curve->births) * time_of(curve, step);
}

// The first step after which the steady rate stays within `share` of the cap, or -1.
static int settling_step(const refill_curve *curve, double share) {
    const int last = curve->steps < MOST_STEPS ? curve->steps : MOST_STEPS - 2 * STEPS_PER_LIFE;
    for (int from = 0; from <= last; from++) {
        const int end = (int)fmin(from + 2 * STEPS_PER_LIFE, curve->steps);
        int at = from;
        while (at <= end &&
               fabs(surplus(curve, at) - surplus(curve, from)) <= share * curve->births->cap) {
            at++;
        }
        if (at > end) {
            return from;
        }
    }
    return -1;
}

// Adds spans that follow the curve up to the step `last`, splitting at the worst step until each
// is close enough, as Douglas and Peucker simplify a line. Fails if the table would pass `room`.
static bool fit_spans(const refill_curve *curve, int last, int room, birth_plan *table) {
    const double *const total = curve->total;
    for (int from = 0, to = last; from < last;) {
        const double start = time_of(curve, from);
        const double rate = (total[to] - total[from]) / (time_of(curve, to) - start);
        double worst = tolerance * curve->births->cap;
        int split = to;
        for (int at = from + 1; at < to; at++) {
            const double gap = fabs(total[from] + rate * (time_of(curve, at) - start) - total[at]);
            split = gap > worst ? at : split;
            worst = fmax(worst, gap);
        }
        if (split < to) {
            to = split;
            continue;
        }
        const double count = round(total[to]) - round(total[from]);
        if (count > 0 && table->count >= room) {
            return false;
        }
        if (count > 0) {
            table->spans[table->count++] = (birth_span){.start = start,
                                                        .end = time_of(curve, to),
                                                        .rate = rate,
                                                        .count = count,
                                                        .is_refill = true};
        }
        from = to;
        to = last;
    }
    return true;
}

// The refills until they have settled, and then the steady rate. Fails if they take too long to.
static bool add_settling(const refill_curve *curve, int room, birth_plan *table) {
    for (int slack = 1; slack <= 3; slack++) {
        const int settled = settling_step(curve, slack * tolerance);
        birth_plan longer = *table;
        if (settled < 0 || !fit_spans(curve, settled, room - 1, &longer)) {
            continue;
        }
        if (time_of(curve, settled) < curve->births->duration) {
            longer.spans[longer.count++] = (birth_span){.start = time_of(curve, settled),
                                                        .end = curve->births->duration,
                                                        .rate = steady_rate(curve->births)};
        }
        *table = longer;
        return true;
    }
    return false;
}

// Within one lifetime after `from`, the step at which births lag most. A pulse starts there.
static int pulse_start_after(const refill_curve *curve, int from) {
    int start = from;
    for (int at = from; at <= from + STEPS_PER_LIFE && at <= curve->steps; at++) {
        start = surplus(curve, at) < surplus(curve, start) ? at : start;
    }
    return start;
}

static void add_pulse(const sil_imported_births *births, double start, double count,
                      birth_plan *table) {
    if (start < births->duration) {
        table->spans[table->count++] =
            (birth_span){.start = start,
                         .end = births->duration,
                         .count = count,
                         .period = (births->shortest + births->longest) / 2};
    }
}

// With one lifetime the opening repeats for ever, here as a row of bursts. Each comes just after
// the last of the waves that it replaces has died, so that the cap is never passed.
static void add_even_pulses(const sil_imported_births *births, int room, birth_plan *table) {
    const double cap = floor(births->cap);
    const double waves = ceil(cap / births->per_wave);
    const int bursts = (int)fmin(fmin(MOST_BURSTS, room - table->count), waves);
    for (int i = 0; i < bursts; i++) {
        const double first = round(waves * i / bursts);
        const double end = round(waves * (i + 1) / bursts);
        add_pulse(births, births->longest + (end - 0.99) * births->per_wave / births->rate,
                  fmin(cap, end * births->per_wave) - first * births->per_wave, table);
    }
}

// Where lifetimes hardly differ, those born together die together and the births settle too slowly.
// The first pulses are followed while they widen, and the next repeats as a row of bursts.
static void add_widening_pulses(const refill_curve *curve, int room, birth_plan *table) {
    const birth_plan opening = *table;
    int first = 0;
    for (int from = STEPS_PER_LIFE / 2; from + 2 * STEPS_PER_LIFE <= curve->steps;
         from += STEPS_PER_LIFE) {
        birth_plan longer = opening;
        if (!fit_spans(curve, pulse_start_after(curve, from), room / 2, &longer)) {
            break;
        }
        first = pulse_start_after(curve, from);
        *table = longer;
    }
    const double cap = floor(curve->births->cap);
    const int bursts = (int)fmin(fmin(MOST_BURSTS, room - table->count), cap);
    for (int i = 0, at = first; i < bursts; i++) {
        const double before = round(cap * i / bursts);
        const double after = round(cap * (i + 1) / bursts);
        while (at < curve->steps && curve->total[at] - curve->total[first] < (before + after) / 2) {
            at++;
        }
        add_pulse(curve->births, time_of(curve, at), after - before, table);
    }
}

// Up to the time when the pool is full. The wave that fills it may be cut short.
static birth_plan plan_opening(const sil_imported_births *births, int room) {
    if (!fills_before_first_death(births)) {
        return (birth_plan){{{.end = fill_time(births), .rate = births->rate}}, 1};
    }
    const double rest = room > 1 ? fmod(floor(births->cap), births->per_wave) : 0;
    const double count = floor(births->cap) - rest;
    const double end = count / births->rate;
    return (birth_plan){{{.end = end, .rate = births->rate, .count = count},
                         {.start = end, .end = end, .count = rest}},
                        rest > 0 ? 2 : 1};
}

// `room` is how many spans there are emitters for.
static birth_plan plan(sil_import_job *job, const sil_imported_births *births, int room) {
    const double steady = steady_rate(births);
    const double duration = births->duration;
    const bool fills_early = fills_before_first_death(births);
    const bool fills_later = births->rate > steady * (1 + 1e-9) && fill_time(births) < duration;
    if (births->is_burst) {
        return (birth_plan){{{.count = fmax(1, round(fmin(births->rate * duration, births->cap)))}},
                            1};
    }
    if (!fills_early && !fills_later) {
        return (birth_plan){{{.end = duration, .rate = births->rate}}, 1};
    }
    birth_plan table = plan_opening(births, room);
    if (fills_early && duration <= births->shortest) {
        return table;
    }
    sil_lose(job, "maxParticles",
             "a full pool holds births back; they now come at the mean rates that this gives");
    if (room < LEAST_ROOM || births->rate <= 1.1 * steady) {
        return (birth_plan){{{.end = duration, .rate = steady}}, 1};
    }
    refill_curve curve;
    follow_deaths(births, fill_time(births), &curve);
    if (add_settling(&curve, room, &table)) {
        return table;
    }
    if (births->shortest == births->longest) {
        add_even_pulses(births, room, &table);
    } else {
        add_widening_pulses(&curve, room, &table);
    }
    return table;
}

// To about seven digits, for a file that reads well.
static double round_digits(double value) {
    double scale = 1;
    while (value > 0 && value * scale < 1e6 && scale < 1e18) {
        scale *= 10;
    }
    return round(value * scale) / scale;
}

// A part's share of the births, and the sum of the shares of the parts before it.
typedef struct part_share {
    double before, share;
} part_share;

// The particles in one wave. A full pool makes waves smaller, and keeps their interval.
static double wave_size(const sil_imported_births *births, birth_span when, part_share part) {
    return fmax(1, round(births->per_wave * part.share * (when.rate / births->rate)));
}

// Parts that share single births take turns, or they would all begin at once. This is how long
// a part waits for its first birth, as a share of its own interval.
static double first_wait(const sil_imported_births *births, birth_span when, part_share part) {
    const bool is_thinned = when.rate < births->rate && wave_size(births, when, part) == 1;
    return births->per_wave == 1 || is_thinned ? fmin(part.before, 1 - part.share) : 0;
}

// This and `set_counted` set the emission, and return the time of the first birth, or infinity if
// there is none.
static double set_timed(const sil_imported_births *births, birth_span when, part_share part,
                        bool is_needed, sil_desc *desc) {
    const double rate = when.rate * part.share;
    const double start = when.start + (rate > 0 ? first_wait(births, when, part) / rate : 0);
    desc->emission = sil_continuous(round_digits(rate));
    desc->particles_per_wave = (uint32_t)wave_size(births, when, part);
    desc->duration_seconds = isinf(when.end) ? 0 : round_digits(when.end - start);
    return start < when.end || is_needed ? start : (double)INFINITY;
}

static double set_counted(const sil_imported_births *births, birth_span when, part_share part,
                          sil_desc *desc) {
    const double count =
        round(when.count * (part.before + part.share)) - round(when.count * part.before);
    if (count < 1) {
        return (double)INFINITY;
    }
    desc->emission = sil_burst((int64_t)count);
    const double length = when.end - when.start;
    if (when.period > 0) {
        const double times = ceil(length / when.period);
        desc->repeat.interval_seconds = when.period;
        desc->repeat.count = times <= UINT32_MAX ? (uint32_t)times : 0;
        return when.start;
    }
    const double wave =
        fmax(1, floor(count / fmax(1, round(count / wave_size(births, when, part)))));
    const bool is_at_once =
        length < brief_seconds && count * births->longest > most_brief_slots * length;
    const double waves = is_at_once ? 1 : floor(count / wave);
    const double interval = length / waves;
    if (waves > 1) {
        desc->emission = sil_continuous(round_digits(wave / interval));
        desc->particles_per_wave = (uint32_t)wave;
        // Half an interval short, so that no rounding adds a wave.
        desc->duration_seconds = round_digits(length - interval / 2);
    }
    return when.start + (when.is_refill ? 0.5 : first_wait(births, when, part)) * interval;
}

static void add_emitter(sil_import_job *job, const sil_imported_births *births, birth_span when,
                        part_share part, sil_desc desc) {
    sil_effect *const effect = &job->result->file.effect;
    const double start = when.count > 0 ? set_counted(births, when, part, &desc)
                                        : set_timed(births, when, part, effect->count == 0, &desc);
    if (isinf(start)) {
        return;
    }
    desc.lifetime =
        sil_ordered_range(fmax(births->shortest, fmin(1e-3, births->longest)), births->longest);
    desc.delay_seconds = round_digits(births->delay + start);
    effect->emitters[effect->count++] = desc;
}

void sil_schedule_births(sil_import_job *job, sil_imported_births births, const sil_parts *parts) {
    if (sil_has_failed(job)) {
        return;
    }
    if (births.shortest < 0) {
        births.rate *= births.longest / (births.longest - births.shortest);
        births.shortest = 0;
    }
    const birth_plan table = plan(job, &births, SIL_MAX_EMITTERS / parts->count);
    sil_effect *const effect = &job->result->file.effect;
    effect->count = 0;
    for (int when = 0; when < table.count; when++) {
        double before = 0;
        for (int part = 0; part < parts->count; part++) {
            const double share = parts->shares[part];
            add_emitter(job, &births, table.spans[when], (part_share){before, share},
                        parts->descs[part]);
            before += share;
        }
    }
    for (int i = 0; effect->count > 1 && i < effect->count; i++) {
        sil_desc *const desc = &effect->emitters[i];
        const bool ends = desc->duration_seconds > 0 || desc->emission.mode == SIL_EMISSION_BURST;
        const char *const kind = desc->repeat.interval_seconds > 0 ? "pulse"
                                 : table.count > 1 && ends         ? "opening"
                                                                   : "part";
        snprintf(desc->name, sizeof desc->name, "%s %d", kind, i + 1);
    }
}
