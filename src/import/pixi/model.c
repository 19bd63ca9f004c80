// Reading a pixi file: the list of "behaviors" of new files, and the flat keys of old ones.
#include <string.h>

#include <SDL_stdinc.h>

#include "import/pixi/pixi.h"

#define EMITTER_KEYS                                                                               \
    " lifetime frequency particlesPerWave spawnChance emitterLifetime maxParticles pos addAtBack"  \
    " ease emit autoUpdate "

static const char old_keys[] =
    EMITTER_KEYS "alpha color scale speed minimumScaleMultiplier minimumSpeedMultiplier maxSpeed"
                 " acceleration startRotation rotationSpeed rotationAcceleration noRotation"
                 " blendMode spawnType spawnRect spawnCircle spawnPolygon angleStart"
                 " particleSpacing orderedArt extraData ";

static bool is(const char *text, const char *word) {
    return SDL_strcasecmp(text, word) == 0;
}

static sil_range range_at(sil_import_job *job, const cJSON *object, const char *min,
                          const char *max) {
    const double first = sil_number_at(job, object, min, 0);
    return sil_ordered_range(first, sil_number_at(job, object, max, 0));
}

static sil_pixi_curve curve_at(sil_import_job *job, const cJSON *object, const char *key,
                               double absent) {
    return sil_read_pixi_curve(job, sil_member(object, key), is(key, "color"), absent);
}

static sil_range factor_at(sil_import_job *job, const cJSON *object, const char *key) {
    return sil_ordered_range(sil_number_at(job, object, key, 1), 1);
}

static void read_acceleration(sil_import_job *job, const cJSON *object, const char *key,
                              sil_pixi_model *model) {
    const cJSON *const value = sil_member(object, key);
    model->acceleration = (sil_vec2){(float)sil_number_at(job, value, "x", 0),
                                     (float)sil_number_at(job, value, "y", 0)};
    if ((model->acceleration.x != 0 || model->acceleration.y != 0) &&
        sil_number_at(job, object, "maxSpeed", 0) != 0) {
        sil_lose(job, "maxSpeed", "speeds are not limited");
    }
}

static void read_old_spawn(sil_import_job *job, const cJSON *root, sil_pixi_model *model) {
    const char *const type = sil_text_of(sil_member(root, "spawnType"));
    if (is(type, "rect")) {
        model->spawn = SIL_PIXI_RECT;
        model->shape = sil_member(root, "spawnRect");
    } else if (is(type, "circle") || is(type, "ring")) {
        model->spawn = SIL_PIXI_TORUS;
        model->shape = sil_member(root, "spawnCircle");
        model->turns_outward = is(type, "ring");
        model->radius = range_at(job, model->shape, model->turns_outward ? "minR" : "", "r");
    } else if (is(type, "polygonalChain")) {
        model->spawn = SIL_PIXI_CHAINS;
        model->shape = sil_member(root, "spawnPolygon");
    } else if (is(type, "burst")) {
        model->spawn = SIL_PIXI_BURST;
        model->burst_start = sil_number_at(job, root, "angleStart", 0);
        model->burst_spacing = sil_number_at(job, root, "particleSpacing", 0);
    } else if (*type != '\0' && !is(type, "point")) {
        sil_lose(job, "spawnType", "not known; particles start from a point");
    }
}

// The multiplier is inside a curve that has a start and an end, but beside one that has a list.
static sil_range old_factor(sil_import_job *job, const cJSON *root, const char *curve,
                            const char *key) {
    const cJSON *const inside = sil_member(root, curve);
    return factor_at(job, sil_member(inside, key) != NULL ? inside : root, key);
}

static void read_old(sil_import_job *job, const cJSON *root, sil_pixi_model *model) {
    model->alpha = curve_at(job, root, "alpha", 1);
    model->color = curve_at(job, root, "color", 1);
    model->scale = curve_at(job, root, "scale", 1);
    model->speed = curve_at(job, root, "speed", 0);
    model->scale_factor = old_factor(job, root, "scale", "minimumScaleMultiplier");
    model->speed_factor = old_factor(job, root, "speed", "minimumSpeedMultiplier");
    model->start_rotation = range_at(job, sil_member(root, "startRotation"), "min", "max");
    model->spin = range_at(job, sil_member(root, "rotationSpeed"), "min", "max");
    model->spin_acceleration = sil_number_at(job, root, "rotationAcceleration", 0);
    model->has_fixed_rotation = sil_flag_at(root, "noRotation");
    read_acceleration(job, root, "acceleration", model);
    if (model->acceleration.x != 0 || model->acceleration.y != 0) {
        model->speed.count = 1;
        model->faces_velocity = !model->has_fixed_rotation && model->spin.min == 0 &&
                                model->spin.max == 0 && model->spin_acceleration == 0;
    } else {
        model->path = sil_member(sil_member(root, "extraData"), "path");
    }
    model->blend = sil_text_of(sil_member(root, "blendMode"));
    if (sil_flag_at(root, "orderedArt")) {
        model->art = SIL_PIXI_ORDERED_TEXTURES;
    }
    read_old_spawn(job, root, model);
    sil_lose_unknown_keys(job, root, old_keys);
    sil_lose_unknown_keys(job, sil_member(root, "extraData"), " path ");
}

static bool read_look(sil_import_job *job, const char *type, const cJSON *config,
                      sil_pixi_model *model) {
    if (is(type, "alpha") || is(type, "alphaStatic")) {
        model->alpha = curve_at(job, config, "alpha", 1);
    } else if (is(type, "color") || is(type, "colorStatic")) {
        model->color = curve_at(job, config, "color", 1);
    } else if (is(type, "scale")) {
        model->scale = curve_at(job, config, "scale", 1);
        model->scale_factor = factor_at(job, config, "minMult");
    } else if (is(type, "scaleStatic")) {
        model->scale_factor = range_at(job, config, "min", "max");
    } else if (is(type, "blendMode")) {
        model->blend = sil_text_of(sil_member(config, "blendMode"));
    } else {
        return false;
    }
    return true;
}

static bool read_motion(sil_import_job *job, const char *type, const cJSON *config,
                        sil_pixi_model *model) {
    if (is(type, "moveSpeed") || is(type, "movePath")) {
        model->speed = curve_at(job, config, "speed", 0);
        model->speed_factor = factor_at(job, config, "minMult");
        model->path = sil_member(config, "path");
    } else if (is(type, "moveSpeedStatic")) {
        model->speed = curve_at(job, NULL, "speed", 1);
        model->speed_factor = range_at(job, config, "min", "max");
    } else if (is(type, "moveAcceleration")) {
        model->speed = curve_at(job, NULL, "speed", 1);
        model->speed_factor = range_at(job, config, "minStart", "maxStart");
        model->faces_velocity = sil_flag_at(config, "rotate");
        read_acceleration(job, config, "accel", model);
    } else if (is(type, "rotation")) {
        model->start_rotation = range_at(job, config, "minStart", "maxStart");
        model->spin = range_at(job, config, "minSpeed", "maxSpeed");
        model->spin_acceleration = sil_number_at(job, config, "accel", 0);
    } else if (is(type, "rotationStatic")) {
        model->start_rotation = range_at(job, config, "min", "max");
    } else if (is(type, "noRotation")) {
        model->has_fixed_rotation = true;
        model->fixed_rotation = sil_number_at(job, config, "rotation", 0);
    } else {
        return false;
    }
    return true;
}

static void read_shape(sil_import_job *job, const cJSON *config, sil_pixi_model *model) {
    const char *const type = sil_text_of(sil_member(config, "type"));
    model->shape = sil_member(config, "data");
    if (is(type, "rect")) {
        model->spawn = SIL_PIXI_RECT;
    } else if (is(type, "torus") || is(type, "circle")) {
        model->spawn = SIL_PIXI_TORUS;
        model->radius = range_at(job, model->shape, "innerRadius", "radius");
        model->turns_outward = sil_flag_at(model->shape, "affectRotation");
    } else if (is(type, "polygonalChain")) {
        model->spawn = SIL_PIXI_CHAINS;
    } else {
        sil_refuse(job, "spawnShape is \"%s\"; expected rect, torus, circle or polygonalChain",
                   sil_excerpt_of(type, strlen(type)).text);
    }
}

static bool read_spawn(sil_import_job *job, const char *type, const cJSON *config,
                       sil_pixi_model *model) {
    if (is(type, "spawnShape")) {
        read_shape(job, config, model);
    } else if (is(type, "spawnBurst")) {
        model->spawn = SIL_PIXI_BURST;
        model->burst_start = sil_number_at(job, config, "start", 0);
        model->burst_spacing = sil_number_at(job, config, "spacing", 0);
        model->radius = range_at(job, config, "distance", "distance");
    } else {
        return is(type, "spawnPoint");
    }
    return true;
}

static bool read_art(const char *type, const cJSON *config, sil_pixi_model *model) {
    static const struct {
        const char *type, *key;
        sil_pixi_art art;
    } kinds[] = {{"textureSingle", "texture", SIL_PIXI_RANDOM_TEXTURE},
                 {"textureRandom", "textures", SIL_PIXI_RANDOM_TEXTURE},
                 {"textureOrdered", "textures", SIL_PIXI_ORDERED_TEXTURES},
                 {"animatedSingle", "anim", SIL_PIXI_ANIMATION},
                 {"animatedRandom", "anims", SIL_PIXI_ANIMATIONS}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (is(type, kinds[i].type)) {
            model->art = kinds[i].art;
            model->art_key = kinds[i].type;
            model->textures = sil_member(config, kinds[i].key);
            return true;
        }
    }
    return false;
}

void sil_read_pixi_model(sil_import_job *job, const cJSON *root, sil_pixi_model *model) {
    const sil_pixi_curve one = curve_at(job, NULL, "", 1);
    *model = (sil_pixi_model){.alpha = one,
                              .color = one,
                              .scale = one,
                              .speed = one,
                              .scale_factor = {1, 1},
                              .art_key = "textures",
                              .blend = ""};
    const cJSON *const behaviors = sil_member(root, "behaviors");
    if (behaviors == NULL) {
        read_old(job, root, model);
        return;
    }
    if (!cJSON_IsArray(behaviors)) {
        sil_refuse(job, "behaviors must be a list");
    }
    for (const cJSON *at = behaviors->child; at != NULL; at = at->next) {
        const char *const type = sil_text_of(sil_member(at, "type"));
        const cJSON *const config = sil_member(at, "config");
        if (!read_look(job, type, config, model) && !read_motion(job, type, config, model) &&
            !read_spawn(job, type, config, model) && !read_art(type, config, model)) {
            sil_lose(job, *type != '\0' ? type : "behaviors",
                     "not a known behaviour, and left out");
        }
    }
    sil_lose_unknown_keys(job, root, EMITTER_KEYS "behaviors ");
}
