// From OpenGL's blend factors to a blend mode, and to colours and textures that are as bright in it
// as in the file's own engine.
//
// cocos2d and Starling premultiply a texture as they load it, so a source factor of SOURCE_ALPHA
// multiplies by the texel's alpha a second time. They premultiply the particle's colour only under
// ONE with INVERSE_SOURCE_ALPHA.
#include <math.h>
#include <stdio.h>

#include "import/designer/designer.h"
#include "sdl/image_header.h"

enum {
    ZERO = 0,
    ONE = 1,
    SOURCE_COLOR = 768,
    INVERSE_SOURCE_COLOR = 769,
    SOURCE_ALPHA = 770,
    INVERSE_SOURCE_ALPHA = 771,
    TARGET_ALPHA = 772,
    TARGET_COLOR = 774
};

static const char key[] = "blendFuncSource";

static bool has_alpha_at_both_ends(const sil_desc *desc, float alpha) {
    const sil_color_key *const ends = desc->color_over_lifetime.keys;
    return ends[0].value.a == alpha && ends[1].value.a == alpha;
}

static bool always_has_alpha(const sil_desc *desc, float alpha) {
    return has_alpha_at_both_ends(desc, alpha) && desc->variation.color_at_birth.a == 0 &&
           desc->variation.color_at_death.a == 0;
}

static void make_opaque(sil_desc *desc) {
    desc->color_over_lifetime.keys[0].value.a = desc->color_over_lifetime.keys[1].value.a = 1;
    desc->variation.color_at_birth.a = desc->variation.color_at_death.a = 0;
}

static void make_black(sil_desc *desc) {
    sil_color *const colors[] = {&desc->color_over_lifetime.keys[0].value,
                                 &desc->color_over_lifetime.keys[1].value,
                                 &desc->variation.color_at_birth, &desc->variation.color_at_death};
    for (size_t i = 0; i < sizeof colors / sizeof colors[0]; i++) {
        *colors[i] = (sil_color){.a = colors[i]->a};
    }
}

static uint8_t product_of(uint8_t a, uint8_t b) {
    return (uint8_t)((a * b + UINT8_MAX / 2) / UINT8_MAX);
}

// Makes each texel give alpha times its light. One that covers must keep its alpha. One that only
// adds keeps its colour instead, since white sprites draw fastest.
static void dim_sheets(sil_import *import, sil_blend blend) {
    for (int i = 0; i < import->sheet_count; i++) {
        const sil_image *const sheet = &import->sheets[i];
        sil_rgba8 *const texels = sil_owned_pixels(sheet);
        for (size_t at = 0; at < (size_t)sheet->width * (size_t)sheet->height; at++) {
            const sil_rgba8 t = texels[at];
            texels[at] = blend == SIL_BLEND_ADDITIVE
                             ? (sil_rgba8){t.r, t.g, t.b, product_of(t.a, t.a)}
                             : (sil_rgba8){product_of(t.r, t.a), product_of(t.g, t.a),
                                           product_of(t.b, t.a), t.a};
        }
    }
}

// The background is taken to be opaque.
static int factor_of(double stated) {
    return stated == TARGET_ALPHA ? ONE : fabs(stated) < 1e6 ? (int)stated : -1;
}

static sil_blend nearest_blend(int source, int target) {
    if (target == ONE || target == INVERSE_SOURCE_COLOR || target == TARGET_COLOR) {
        return SIL_BLEND_ADDITIVE;
    }
    if (source == TARGET_COLOR || (source == ZERO && target == SOURCE_COLOR)) {
        return SIL_BLEND_MULTIPLY;
    }
    return source == ONE && target == INVERSE_SOURCE_ALPHA ? SIL_BLEND_PREMULTIPLIED
                                                           : SIL_BLEND_ALPHA;
}

// ONE with INVERSE_SOURCE_ALPHA is alpha blending in an engine that premultiplies the particle's
// colour. In one that does not, a particle without alpha still glows.
static void choose_between_engines(sil_import_job *job, bool is_pex, sil_desc *desc) {
    const bool glows = is_pex ? always_has_alpha(desc, 0) : has_alpha_at_both_ends(desc, 0);
    desc->blend = glows ? SIL_BLEND_PREMULTIPLIED : SIL_BLEND_ALPHA;
    if (glows) {
        sil_note(job, "startColorAlpha",
                 "alpha is 0 from start to finish, so the particles glow, as in cocos2d-iphone 1; "
                 "later engines hide them");
    } else if (!is_pex && !always_has_alpha(desc, 1)) {
        sil_note(job, "startColorAlpha",
                 "a low alpha fades the particles, as in cocos2d-x and Axmol; for the glow that "
                 "cocos2d-iphone 1 gives it, set \"blend\" to \"premultiplied\"");
    }
}

static bool is_reproduced(int source, int target, const sil_desc *desc) {
    if (source == TARGET_COLOR) {
        return target == INVERSE_SOURCE_ALPHA && always_has_alpha(desc, 1);
    }
    return (source == ZERO || source == ONE || source == SOURCE_ALPHA) &&
           (target == ONE || target == INVERSE_SOURCE_ALPHA);
}

static void tell_of_difference(sil_import_job *job, double source, double target,
                               const sil_desc *desc) {
    static const char *const names[] = {"alpha", "additive", "multiply", "premultiplied"};
    const bool is_kept = is_reproduced(factor_of(source), factor_of(target), desc);
    char text[SIL_LOSS_CAPACITY / 2];
    snprintf(text, sizeof text, "%g with blendFuncDestination %g is drawn as %s%s", source, target,
             names[desc->blend],
             is_kept ? ", which is exact only while the background stays opaque" : "");
    if (!is_kept) {
        sil_lose(job, key, "%s", text);
    } else if (source == TARGET_ALPHA || target == TARGET_ALPHA) {
        sil_note(job, key, text);
    }
}

void sil_read_blend(sil_import_job *job, const cJSON *values, bool is_pex, sil_desc *desc) {
    if (sil_member(values, key) == NULL && sil_member(values, "blendFuncDestination") == NULL) {
        return;
    }
    const double source = sil_number_at(job, values, key, ONE);
    const double target = sil_number_at(job, values, "blendFuncDestination", INVERSE_SOURCE_ALPHA);
    desc->blend = nearest_blend(factor_of(source), factor_of(target));
    tell_of_difference(job, source, target, desc);
    if (source == SOURCE_ALPHA) {
        dim_sheets(job->result, desc->blend);
    } else if (source == ZERO && desc->blend != SIL_BLEND_MULTIPLY) {
        make_black(desc);
    } else if (desc->blend == SIL_BLEND_ADDITIVE) {
        make_opaque(desc);
    } else if (source == ONE && target == INVERSE_SOURCE_ALPHA) {
        choose_between_engines(job, is_pex, desc);
    }
}
