// Particle Designer's model of an effect, which cocos2d's plist and Starling's pex both describe.
#include "import/designer/designer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "import/emitters.h"
#include "import/texture.h"

// Some of these place the emitter in its author's editor, or mean nothing to any runtime.
static const char known_keys[] =
    " maxParticles particleLifespan particleLifespanVariance duration emissionRate emitterType"
    " sourcePositionx sourcePositiony sourcePositionVariancex sourcePositionVariancey angle"
    " angleVariance speed speedVariance gravityx gravityy radialAcceleration radialAccelVariance"
    " tangentialAcceleration tangentialAccelVariance startParticleSize startParticleSizeVariance"
    " finishParticleSize finishParticleSizeVariance startColorRed startColorGreen startColorBlue"
    " startColorAlpha finishColorRed finishColorGreen finishColorBlue finishColorAlpha"
    " startColorVarianceRed startColorVarianceGreen startColorVarianceBlue startColorVarianceAlpha"
    " finishColorVarianceRed finishColorVarianceGreen finishColorVarianceBlue"
    " finishColorVarianceAlpha rotationStart rotationStartVariance rotationEnd rotationEndVariance"
    " rotationIsDir maxRadius maxRadiusVariance minRadius minRadiusVariance rotatePerSecond"
    " rotatePerSecondVariance blendFuncSource blendFuncDestination yCoordFlipped configName"
    " positionType absolutePosition textureFileName textureImageData ";

enum {
    MOST_KEYS = 1024,
    FRAMES_PER_SECOND = 60, // Where cocos2d's result depends on it.
    MOST_PEX_PARTICLES = 16383
};

typedef struct designer_file {
    sil_import_job *job;
    const cJSON *values;
    bool is_pex;
    sil_desc desc; // Mirrored at the end if the file's y points down.
} designer_file;

static double number(const designer_file *file, const char *key) {
    return sil_number_at(file->job, file->values, key, 0);
}

static sil_range around(double middle, double variance) {
    return sil_ordered_range(middle - variance, middle + variance);
}

static sil_range lengths(const designer_file *file, double middle, const char *variance_key) {
    const double scale = file->job->options->pixels_per_unit;
    return around(middle / scale, number(file, variance_key) / scale);
}

static bool is_y_down(const designer_file *file) {
    return file->is_pex && number(file, "yCoordFlipped") != 1;
}

static bool is_flipped_plist(const designer_file *file) {
    return !file->is_pex && number(file, "yCoordFlipped") == -1;
}

static void read_gravity_mode(designer_file *file) {
    sil_desc *const desc = &file->desc;
    const double sign = is_flipped_plist(file) ? -1 : 1;
    desc->simulation_space = SIL_SPACE_WORLD;
    desc->spawn_rect_size =
        (sil_vec2){sil_units(file->job, 2 * fabs(number(file, "sourcePositionVariancex"))),
                   sil_units(file->job, 2 * fabs(number(file, "sourcePositionVariancey")))};
    sil_aim(file->job, "angleVariance", number(file, "angle") + (sign < 0 ? 180 : 0),
            2 * fabs(number(file, "angleVariance")), desc);
    desc->speed = lengths(file, number(file, "speed"), "speedVariance");
    desc->gravity = (sil_vec2){sil_units(file->job, sign * number(file, "gravityx")),
                               sil_units(file->job, sign * number(file, "gravityy"))};
    desc->radial_acceleration =
        lengths(file, sign * number(file, "radialAcceleration"), "radialAccelVariance");
    desc->tangential_acceleration =
        lengths(file, sign * number(file, "tangentialAcceleration"), "tangentialAccelVariance");
}

static void read_radius_mode(designer_file *file) {
    // cocos2d reads these three as whole numbers from a plist that has a configName.
    const bool is_truncated = !file->is_pex && *sil_text_of(sil_member(file->values, "configName"));
    double values[] = {number(file, "maxRadius"), number(file, "minRadius"),
                       number(file, "rotatePerSecond")};
    for (size_t i = 0; is_truncated && i < 3; i++) {
        values[i] = trunc(values[i]);
    }
    sil_orbit *const orbit = &file->desc.orbit;
    const double angle = number(file, "angle") + 180;
    const double variance = fabs(number(file, "angleVariance"));
    const sil_range radius = lengths(file, values[0], "maxRadiusVariance");
    orbit->angular_velocity_degrees = around(values[2], number(file, "rotatePerSecondVariance"));
    if (file->is_pex || values[1] != -1) {
        orbit->angle_degrees = around(angle, variance);
        orbit->start_radius = radius;
        orbit->end_radius = lengths(file, values[1], "minRadiusVariance");
        return;
    }
    // An end radius of -1 keeps the start radius, so particles start on an arc and circle there.
    sil_shape *const shape = &file->desc.shape;
    shape->type = SIL_SHAPE_ARC;
    shape->arc_degrees = around(remainder(angle, 360), fmin(variance, 180));
    shape->radius = (sil_range){fmaxf(radius.min, 0), fmaxf(radius.max, 0)};
    if (radius.min < 0) {
        sil_lose(file->job, "maxRadiusVariance", "radii below 0 are left out");
    }
}

static void read_rotation(designer_file *file) {
    sil_desc *const desc = &file->desc;
    const double sign = is_y_down(file) ? 1 : -1; // It is clockwise on the screen either way.
    const sil_range start =
        around(sign * number(file, "rotationStart") + 0.0, number(file, "rotationStartVariance"));
    const sil_range end =
        around(sign * number(file, "rotationEnd") + 0.0, number(file, "rotationEndVariance"));
    if (sil_flag_at(file->values, "rotationIsDir") && number(file, "emitterType") == 0) {
        // cocos2d takes the spin from the start and the end, and then starts at the launch angle.
        desc->face_launch = true;
        desc->final_rotation.degrees = (sil_range){end.min - start.max, end.max - start.min};
        desc->final_rotation.enabled = end.min != start.max || end.max != start.min;
        return;
    }
    desc->initial_rotation_degrees = start;
    if (start.min != end.max || start.max != end.min) {
        desc->final_rotation = (sil_final_rotation){true, end};
    }
}

static sil_range shares_of(sil_range range, float whole) {
    return (sil_range){range.min / whole, range.max / whole};
}

static void read_size(designer_file *file, float aspect) {
    sil_desc *const desc = &file->desc;
    const double finish = number(file, "finishParticleSize");
    const bool is_kept = !file->is_pex && finish == -1;
    const sil_range start =
        lengths(file, number(file, "startParticleSize"), "startParticleSizeVariance");
    const sil_range end = is_kept ? start : lengths(file, finish, "finishParticleSizeVariance");
    const float least = file->is_pex ? sil_units(file->job, 0.1) : 0;
    float from = fmaxf(start.max, least);
    float to = fmaxf(end.max, least);
    if ((start.min != start.max || end.min != end.max) && fmaxf(from, to) > 0) {
        from = to = fmaxf(from, to);
        if (is_kept) {
            desc->variation.size = (sil_range){fmaxf(start.min, 0) / from, 1};
        } else {
            desc->variation.size_at_birth = shares_of(start, from);
            desc->variation.size_at_death = shares_of(end, from);
        }
    }
    if (is_kept && start.min < 0) {
        sil_lose(file->job, "startParticleSizeVariance", "sizes below 0 are drawn again");
    }
    desc->size_over_lifetime =
        sil_over_lifetime_v2((sil_vec2){from, from * aspect}, (sil_vec2){to, to * aspect});
}

static sil_color read_color(const designer_file *file, const char *start, bool is_variance) {
    static const char *const names[] = {"Red", "Green", "Blue", "Alpha"};
    float channels[4];
    for (size_t i = 0; i < 4; i++) {
        char key[32];
        snprintf(key, sizeof key, "%s%s", start, names[i]);
        const double value = number(file, key);
        channels[i] = (float)(is_variance ? fabs(value) : fmin(1, fmax(0, value)));
        if (!is_variance && (value < 0 || value > 1)) {
            sil_lose(file->job, key, "%g is brought within 0 to 1 before it is varied", value);
        }
    }
    return (sil_color){channels[0], channels[1], channels[2], channels[3]};
}

static void read_colors(designer_file *file) {
    sil_desc *const desc = &file->desc;
    const sil_color start = read_color(file, "startColor", false);
    desc->color_over_lifetime = sil_over_lifetime_v4(start, read_color(file, "finishColor", false));
    desc->variation.color_at_birth = read_color(file, "startColorVariance", true);
    desc->variation.color_at_death = read_color(file, "finishColorVariance", true);
    desc->variation.limits_ends = !file->is_pex;
}

// Returns the texture's height divided by its width.
static float read_texture(designer_file *file) {
    sil_import_job *const job = file->job;
    const char *const name = sil_text_of(sil_member(file->values, "textureFileName"));
    const char *const data = sil_text_of(sil_member(file->values, "textureImageData"));
    sil_image image = {0};
    sil_error error = {.message = "the file names no texture"};
    if (job->options->texture_count > 0) {
        const sil_vec2 size = sil_pack_sheet(job, "--texture", NULL, &file->desc);
        if (job->options->texture_count > 1) {
            file->desc.flipbook.playback = SIL_PLAYBACK_RANDOM;
        }
        return size.y / size.x;
    }
    if ((*name != '\0' && sil_find_texture(job, name, &image, &error)) ||
        (*data != '\0' && sil_unpack_texture(job, data, &image, &error))) {
        sil_adopt_sheet(job, image, &file->desc);
        return (float)image.height / (float)image.width;
    }
    const char *const key = *data != '\0' ? "textureImageData" : "textureFileName";
    sil_lose(job, file->is_pex ? "texture" : key, "%s; a soft disc stands in", error.message);
    return 1;
}

static sil_imported_births read_births(const designer_file *file) {
    const double count = trunc(number(file, "maxParticles"));
    const double life = fmax(number(file, "particleLifespan"), file->is_pex ? 0.01 : 0);
    const double variance = fabs(number(file, "particleLifespanVariance"));
    const double duration = number(file, "duration");
    sil_imported_births births = {.per_wave = 1,
                                  .duration = (double)INFINITY,
                                  .shortest = life - variance,
                                  .longest = life + variance,
                                  .cap = file->is_pex ? fmin(count, MOST_PEX_PARTICLES) : count};
    if (count < 1 || births.longest <= 0) {
        sil_refuse(file->job, "%s is 0 or missing, so this is no effect that shows anything",
                   count < 1 ? "maxParticles" : "particleLifespan");
    } else if (file->is_pex) {
        births.rate = fmax(births.cap - 1, 1) / life;
        births.duration = duration > 0 ? duration : births.duration;
    } else {
        const double stated = number(file, "emissionRate");
        const double implied = count / fmax(life, 1.0 / FRAMES_PER_SECOND);
        births.rate = stated > 0 ? stated : implied;
        if (fabs(births.rate - implied) > 0.01 * implied) {
            sil_note(file->job, "emissionRate",
                     "it is used, but cocos2d-x and Axmol ignore it and emit maxParticles in each "
                     "particleLifespan; remove the key for their rate");
        }
        if (variance > life) {
            // Some particles draw a lifetime of 0 or less. Each is never seen but holds a slot for
            // one frame, which leaves less of the pool to the visible ones.
            const double seen = births.longest / (2 * variance);
            births.cap /= 1 + 2 / (FRAMES_PER_SECOND * seen * births.longest);
        }
        // The frame in which the time runs out still has its births.
        const double frames = floor(fmax(duration, 0) * FRAMES_PER_SECOND) + 1;
        births.is_burst = duration != -1 && frames == 1;
        // cocos2d ages a particle by the whole frame in which it is born.
        births.delay = fmax(0, 1 / births.rate - 0.5 / FRAMES_PER_SECOND);
        if (duration != -1) {
            births.duration = fmax(frames / FRAMES_PER_SECOND - births.delay, 1e-3);
        }
    }
    return births;
}

static bool is_around_zero(sil_range range) {
    return range.min == -range.max;
}

// Whether the particles would go elsewhere with up and down swapped.
static bool has_up_and_down(const sil_desc *desc) {
    // Speeds of both signs launch along a line, and an upright line is its own mirror image.
    const bool is_upright_line = desc->direction.x == 0 && is_around_zero(desc->speed);
    const bool is_aimed = desc->direction.y != 0 && desc->direction_spread_degrees < 360 &&
                          (desc->speed.min != 0 || desc->speed.max != 0) && !is_upright_line;
    const sil_range angle = desc->orbit.angle_degrees;
    const bool starts_to_one_side =
        angle.max - angle.min < 360 && fmodf(angle.min + angle.max, 360) != 0;
    return is_aimed || starts_to_one_side || desc->gravity.y != 0 ||
           !is_around_zero(desc->tangential_acceleration) ||
           !is_around_zero(desc->orbit.angular_velocity_degrees);
}

// Programs disagree on which way is up in a pex. A user who gives --flip-y needs no note of that.
static void note_y_axis(const designer_file *file) {
    if (!file->is_pex || file->job->options->flips_y || !has_up_and_down(&file->desc)) {
        return;
    }
    if (sil_member(file->values, "yCoordFlipped") == NULL) {
        sil_note(file->job, "yCoordFlipped",
                 "absent, so y points down, as in Starling; if the effect is upside down, convert "
                 "it with sillage import --flip-y");
    } else if (!is_y_down(file)) {
        sil_note(file->job, "yCoordFlipped",
                 "1 is read as y pointing up, but Starling ignores it; for what Starling shows, "
                 "convert the effect with sillage import --flip-y");
    }
}

static void convert(sil_import_job *job, const cJSON *values, bool is_pex) {
    designer_file file = {job, values, is_pex, sil_default_desc()};
    const sil_imported_births births = read_births(&file);
    const double mode = trunc(number(&file, "emitterType"));
    if (mode == 0) {
        read_gravity_mode(&file);
    } else if (mode == 1) {
        read_radius_mode(&file);
    } else {
        sil_refuse(job, "emitterType is %g; expected 0 (gravity) or 1 (radius)", mode);
    }
    if (is_flipped_plist(&file)) {
        sil_lose(job, "yCoordFlipped", "runtimes disagree on -1; it is read as Axmol reads it");
        if (mode == 1) {
            sil_mirror(&file.desc);
        }
    }
    note_y_axis(&file);
    read_rotation(&file);
    read_colors(&file);
    const float aspect = read_texture(&file);
    sil_read_blend(job, values, is_pex, &file.desc);
    read_size(&file, is_pex ? aspect : 1);
    if (is_y_down(&file)) {
        sil_mirror(&file.desc);
    }
    sil_lose_unknown_keys(job, values, known_keys);
    sil_parts parts = {{file.desc}, {1}, 1};
    sil_split_backward_speeds(job, &parts);
    sil_schedule_births(job, births, &parts);
}

bool sil_add_value(cJSON *values, const char *key, const char *text, sil_error *error) {
    if (*key == '\0') {
        return SIL_FAIL(error, "a value has no key; expected a <dict> of <key> and value pairs");
    }
    if (cJSON_GetObjectItem(values, key) != NULL) {
        return SIL_FAIL(error, "%s is given twice; keep one",
                        sil_excerpt_of(key, strlen(key)).text);
    }
    if (cJSON_GetArraySize(values) == MOST_KEYS) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE, "there are more than %d keys", MOST_KEYS);
    }
    return cJSON_AddStringToObject(values, key, text) != NULL ||
           SIL_FAIL_MEMORY(error, "not enough memory");
}

static bool is_binary_plist(const sil_foreign_file *file) {
    return file->size >= 6 && memcmp(file->bytes, "bplist", 6) == 0;
}

// XML starts with <, after any blanks, byte-order mark and zero bytes of UTF-16.
bool sil_is_designer(const sil_foreign_file *file) {
    size_t at = 0;
    while (at < file->size && strchr(" \t\r\n\xef\xbb\xbf\xfe\xff", file->bytes[at]) != NULL) {
        at++;
    }
    return is_binary_plist(file) || (at < file->size && file->bytes[at] == '<');
}

void sil_read_designer(sil_import_job *job, const sil_foreign_file *file) {
    cJSON *const values = cJSON_CreateObject();
    bool is_pex = false;
    if (values == NULL) {
        sil_refuse_for_memory(job);
    } else if (is_binary_plist(file)
                   ? sil_read_binary_plist(file, values, &job->failure)
                   : sil_read_particle_xml(file, values, &is_pex, &job->failure)) {
        convert(job, values, is_pex);
    }
    cJSON_Delete(values);
}
