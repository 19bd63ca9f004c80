#include "import/pixi/pixi.h"

#include <math.h>
#include <string.h>

#include <SDL_stdinc.h>

#include "import/formats.h"
#include "import/texture.h"
#include "io/parse.h"

enum { MOST_COUNTED_WAVES = 1000000, DEFAULT_FRAME_RATE = 60, DEFAULT_CAP = 1000 };

typedef struct pixi_file {
    sil_import_job *job;
    const cJSON *root, *ease;
    sil_pixi_model model;
    sil_imported_births births;
    sil_desc desc; // With y down, until the end.
    sil_parts parts;
} pixi_file;

static double positive_at(const pixi_file *file, const char *key, double otherwise) {
    const double value = sil_number_at(file->job, file->root, key, 0);
    return value > 0 ? value : otherwise;
}

// Subtracts as pixi does, since its rounding decides the count when the lifetime is an exact
// multiple of the interval.
static double count_waves(double lifetime, double interval) {
    if (lifetime / interval > MOST_COUNTED_WAVES) {
        return ceil(lifetime / interval) - 1;
    }
    double waves = 0;
    double left = lifetime - interval;
    while (left > 0) {
        left -= interval;
        waves++;
    }
    return waves;
}

static void read_births(pixi_file *file) {
    const cJSON *const lifetime = sil_member(file->root, "lifetime");
    const double first = sil_number_at(file->job, lifetime, "min", 0);
    const double second = sil_number_at(file->job, lifetime, "max", 0);
    const double interval = fmax(positive_at(file, "frequency", 1), 1e-9);
    const double chance = fmin(positive_at(file, "spawnChance", 1), 1);
    const double cap = ceil(positive_at(file, "maxParticles", DEFAULT_CAP));
    const double per_wave = fmin(ceil(positive_at(file, "particlesPerWave", 1)), cap);
    const double seconds = positive_at(file, "emitterLifetime", 0);
    const double waves = seconds > 0 ? count_waves(seconds, interval) : (double)INFINITY;
    if (fmax(first, second) <= 0) {
        sil_refuse(file->job, "lifetime.max is 0 or missing, so no particle would be seen");
    }
    if (waves < 1) {
        sil_lose(file->job, "emitterLifetime", "ends before the first wave; one wave is kept");
    }
    if (chance < 1) {
        sil_lose(file->job, "spawnChance", "births are thinned evenly, and not by chance");
    }
    file->births = (sil_imported_births){.rate = per_wave * chance / interval,
                                         .per_wave = fmax(1, round(per_wave * chance)),
                                         // Half an interval short, so that no rounding adds a wave.
                                         .duration = (waves <= 1 ? 1 : waves - 0.5) * interval,
                                         .shortest = fmin(first, second),
                                         .longest = fmax(first, second),
                                         .cap = cap,
                                         .is_burst = waves <= 1};
    // A birth that stands for several thinned waves comes in their middle.
    const double lag = (file->births.per_wave / file->births.rate - interval) / 2;
    if (chance < 1 && lag > 0 && lag < file->births.duration && waves > 1) {
        file->births.delay = lag;
        file->births.duration -= lag;
    }
}

static float fraction(double value) {
    return (float)fmin(1, fmax(0, value));
}

static void set_color(pixi_file *file) {
    const sil_baked_curve baked =
        sil_bake_curve(file->job, "color", &file->model.color, &file->model.alpha, file->ease);
    sil_color_curve *const curve = &file->desc.color_over_lifetime;
    curve->count = baked.count;
    for (int i = 0; i < baked.count; i++) {
        const double *const v = baked.keys[i].values;
        curve->keys[i] = (sil_color_key){
            .u = (float)baked.keys[i].u,
            .value = {fraction(v[0]), fraction(v[1]), fraction(v[2]), fraction(v[3])}};
    }
}

// Whether `stated` names that mode, or its twin for textures that are not premultiplied.
static bool is_mode(const char *stated, const char *mode) {
    const size_t length = strlen(mode);
    return SDL_strncasecmp(stated, mode, length) == 0 &&
           (stated[length] == '\0' || SDL_strcasecmp(stated + length, "_npm") == 0 ||
            SDL_strcasecmp(stated + length, " npm") == 0);
}

// pixi premultiplies once, so normal, add and multiply are exactly ours. Its WebGL renderer draws
// overlay, lighten and the like as normal.
static void set_blend(pixi_file *file) {
    const char *const mode = file->model.blend;
    const bool screens = is_mode(mode, "screen");
    file->desc.blend = is_mode(mode, "multiply")         ? SIL_BLEND_MULTIPLY
                       : is_mode(mode, "add") || screens ? SIL_BLEND_ADDITIVE
                                                         : SIL_BLEND_ALPHA;
    if (screens ||
        (file->desc.blend == SIL_BLEND_ALPHA && *mode != '\0' && !is_mode(mode, "normal"))) {
        sil_lose(file->job, "blendMode", "\"%s\" is drawn as %s",
                 sil_excerpt_of(mode, strlen(mode)).text, screens ? "additive" : "alpha");
    }
}

static void set_size(const pixi_file *file, sil_vec2 pixels, sil_desc *desc) {
    const sil_baked_curve baked =
        sil_bake_curve(file->job, "scale", &file->model.scale, NULL, file->ease);
    const sil_range factor = file->model.scale_factor;
    const float largest = fmaxf(fabsf(factor.min), fabsf(factor.max));
    bool is_mirrored = factor.min < 0;
    desc->size_over_lifetime.count = baked.count;
    for (int i = 0; i < baked.count; i++) {
        const double scale = fabs(baked.keys[i].values[0]) * (double)largest;
        is_mirrored = is_mirrored || baked.keys[i].values[0] < 0;
        desc->size_over_lifetime.keys[i] =
            (sil_vec2_key){.u = (float)baked.keys[i].u,
                           .value = {sil_units(file->job, scale * (double)pixels.x),
                                     sil_units(file->job, scale * (double)pixels.y)}};
    }
    if (largest > 0) {
        desc->variation.size = (sil_range){fmaxf(factor.min, 0) / largest, 1};
    }
    if (is_mirrored) {
        sil_lose(file->job, "scale", "a scale below 0 no longer turns the sprite over");
    }
}

static void set_speed(pixi_file *file) {
    const sil_baked_curve baked =
        sil_bake_curve(file->job, "speed", &file->model.speed, NULL, file->ease);
    double peak = 0;
    bool changes = false;
    for (int i = 0; i < baked.count; i++) {
        const double value = baked.keys[i].values[0];
        peak = fabs(value) > fabs(peak) ? value : peak;
        changes = changes || fabs(value - baked.keys[0].values[0]) > 1e-9;
    }
    sil_desc *const desc = &file->desc;
    const double scale = peak / file->job->options->pixels_per_unit;
    desc->speed = sil_ordered_range(scale * (double)file->model.speed_factor.min,
                                    scale * (double)file->model.speed_factor.max);
    for (int i = 0; changes && i < baked.count; i++) {
        desc->speed_over_lifetime.keys[desc->speed_over_lifetime.count++] = (sil_float_key){
            .u = (float)baked.keys[i].u, .value = (float)(baked.keys[i].values[0] / peak)};
    }
    desc->gravity = (sil_vec2){sil_units(file->job, (double)file->model.acceleration.x),
                               sil_units(file->job, (double)file->model.acceleration.y)};
}

// Passes over `word` if the text starts with it.
static bool take(const char **text, const char *word) {
    *text += strspn(*text, " \t");
    const bool is_there = strncmp(*text, word, strlen(word)) == 0;
    *text += is_there ? strlen(word) : 0;
    return is_there;
}

static bool take_number(const char **text, double *number) {
    if (take(text, "PI")) {
        *number = SIL_IMPORT_PI;
        return true;
    }
    const size_t length = strspn(*text, "0123456789.");
    *text += length;
    return sil_parse_decimal(*text - length, length, '.', number);
}

// Multiplies `product` by the factors before the word `unknown`, which may not be a divisor.
static bool take_up_to(const char **text, const char *unknown, double *product) {
    bool divides = false;
    for (;;) {
        *product *= take(text, "-") ? -1 : 1;
        double number = 1;
        if (take(text, unknown)) {
            return !divides;
        }
        if (!take_number(text, &number)) {
            return false;
        }
        *product = divides ? *product / number : *product * number;
        divides = take(text, "/");
        if (!divides && !take(text, "*")) {
            return false;
        }
    }
}

static bool take_rest(const char **text, double *product) {
    for (bool divides = take(text, "/"); divides || take(text, "*"); divides = take(text, "/")) {
        double number = 1;
        *product *= take(text, "-") ? -1 : 1;
        if (!take_number(text, &number)) {
            return false;
        }
        *product = divides ? *product / number : *product * number;
    }
    return true;
}

// Whether a path's formula, which is never run, is amplitude * sin(frequency * x), with its factors
// in any order.
static bool parse_sine_path(const char *formula, double *amplitude, double *frequency) {
    const char **const text = &formula;
    *amplitude = *frequency = 1;
    return take_up_to(text, "sin", amplitude) && take(text, "(") &&
           take_up_to(text, "x", frequency) && take_rest(text, frequency) && take(text, ")") &&
           take_rest(text, amplitude) && formula[strspn(formula, " \t")] == '\0' &&
           fabs(*amplitude) < 1e9 && fabs(*frequency) > 1e-9 && fabs(*frequency) < 1e3;
}

static void set_path(pixi_file *file) {
    const char *const formula = sil_text_of(file->model.path);
    double amplitude = 0;
    double frequency = 1;
    if (parse_sine_path(formula, &amplitude, &frequency)) {
        file->desc.weave = (sil_weave){sil_units(file->job, frequency < 0 ? -amplitude : amplitude),
                                       sil_units(file->job, 2 * SIL_IMPORT_PI / fabs(frequency))};
    } else if (file->model.path != NULL) {
        sil_lose(file->job, "path",
                 "\"%s\" is not of the form a * sin(x / b); the path is straight",
                 sil_excerpt_of(formula, strlen(formula)).text);
    }
}

static void set_rotation(pixi_file *file) {
    const sil_pixi_model *const model = &file->model;
    sil_desc *const desc = &file->desc;
    if (model->faces_velocity) {
        desc->face_direction = true;
        return;
    }
    desc->face_launch = !model->has_fixed_rotation;
    desc->initial_rotation_degrees =
        sil_ordered_range(model->fixed_rotation, model->fixed_rotation);
    desc->angular_velocity_degrees = model->spin;
    desc->angular_acceleration_degrees = (float)model->spin_acceleration;
}

static void set_playback(const pixi_file *file, const cJSON *animation, sil_flipbook *flipbook) {
    if (animation == NULL) {
        flipbook->playback = SIL_PLAYBACK_RANDOM;
        if (file->model.art == SIL_PIXI_ORDERED_TEXTURES) {
            sil_lose(file->job, file->model.art_key, "textures are picked at random, not in turn");
        }
        return;
    }
    const cJSON *const value = sil_member(animation, "framerate");
    const bool fits_life = SDL_strcasecmp(sil_text_of(value), "matchLife") == 0;
    const double rate = fits_life ? -1 : sil_number_of(file->job, value, 0);
    if (rate >= 0) {
        flipbook->playback = sil_flag_at(animation, "loop") ? SIL_PLAYBACK_LOOP : SIL_PLAYBACK_ONCE;
        flipbook->frame_rate = rate > 0 ? (float)rate : DEFAULT_FRAME_RATE;
    }
}

// `animation` is NULL for still textures.
static void add_art(pixi_file *file, const cJSON *animation, double share) {
    const sil_pixi_model *const model = &file->model;
    sil_desc desc = file->desc;
    const cJSON *const names = animation ? sil_member(animation, "textures") : model->textures;
    set_size(file, sil_pack_sheet(file->job, model->art_key, names, &desc), &desc);
    if (desc.flipbook.columns * desc.flipbook.rows > 1) {
        set_playback(file, animation, &desc.flipbook);
    }
    sil_add_pixi_spawn(file->job, model, file->births.per_wave, desc, share, &file->parts);
}

static void add_parts(pixi_file *file) {
    const sil_pixi_model *const model = &file->model;
    const int count = model->art == SIL_PIXI_ANIMATIONS ? cJSON_GetArraySize(model->textures) : 0;
    if (count == 0) {
        add_art(file, model->art == SIL_PIXI_ANIMATION ? model->textures : NULL, 1);
        return;
    }
    const int kept = count < SIL_MAX_EMITTERS ? count : SIL_MAX_EMITTERS;
    for (int i = 0; i < kept; i++) {
        add_art(file, cJSON_GetArrayItem(model->textures, i), 1.0 / kept);
    }
    if (kept < count) {
        sil_lose(file->job, model->art_key, "only the first %d animations are kept", kept);
    }
}

bool sil_is_pixi(const sil_foreign_file *file) {
    const cJSON *const root = file->json;
    return sil_member(root, "behaviors") != NULL ||
           (cJSON_IsObject(sil_member(root, "lifetime")) &&
            (sil_member(root, "frequency") != NULL || sil_member(root, "pos") != NULL ||
             sil_member(root, "maxParticles") != NULL));
}

void sil_read_pixi(sil_import_job *job, const sil_foreign_file *source) {
    const cJSON *const root = source->json;
    if (!sil_check_repeats(root, SIL_KEYS_IN_ANY_CASE, &job->failure)) {
        return;
    }
    pixi_file file = {
        .job = job, .root = root, .ease = sil_member(root, "ease"), .desc = sil_default_desc()};
    sil_read_pixi_model(job, root, &file.model);
    read_births(&file);
    const cJSON *const place = sil_member(root, "pos");
    file.desc.simulation_space = SIL_SPACE_WORLD;
    file.desc.spawn_offset = (sil_vec2){sil_units(job, sil_number_at(job, place, "x", 0)),
                                        sil_units(job, sil_number_at(job, place, "y", 0))};
    file.desc.draw_order =
        sil_flag_at(root, "addAtBack") ? SIL_DRAW_NEWEST_BEHIND : SIL_DRAW_NEWEST_IN_FRONT;
    set_color(&file);
    set_blend(&file);
    set_speed(&file);
    set_path(&file);
    set_rotation(&file);
    add_parts(&file);
    for (int i = 0; i < file.parts.count; i++) {
        sil_mirror(&file.parts.descs[i]);
    }
    sil_split_backward_speeds(job, &file.parts);
    sil_schedule_births(job, file.births, &file.parts);
}
