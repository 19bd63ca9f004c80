#include "studio/editor/field_search.h"

#include <SDL_stdinc.h>
#include <string.h>

#include "core/host.h"

// `key` is the start of the keys that the words find.
static const struct {
    const char *key, *words;
} common_words[] = {
    {"on_death", "child children subemitter sub-emitter parent trigger"},
    {"follow", "child children subemitter sub-emitter parent attach"},
    {"on_hit", "child children subemitter sub-emitter parent collision impact splash"},
    {"simulation_space", "local world"},
    {"emission", "rate burst count number amount density spawn"},
    {"prewarm", "warmup preroll"},
    {"lifetime", "age duration"},
    {"delay_seconds", "wait start"},
    {"loop_seconds", "seamless cycle repeat"},
    {"spawn_", "position area"},
    {"spawn_rect_size", "box"},
    {"spawn_position_radius", "circle sphere"},
    {"shape.type", "ring circle arc line polygon beam laser outline"},
    {"shape.image", "text word letters font logo picture mask dissolve disintegrate"},
    {"direction", "angle cone aim"},
    {"speed", "velocity"},
    {"gravity", "fall weight acceleration force"},
    {"friction", "drag damping resistance slow"},
    {"radial_acceleration", "attract repel pull push"},
    {"tangential_acceleration", "swirl vortex"},
    {"weave.", "wave wobble sine zigzag"},
    {"orbit.", "swirl vortex spiral"},
    {"noise.", "turbulence jitter wander wiggle curl"},
    {"ground.", "bounce floor collision"},
    {"collide.", "bounce wall collision"},
    {"ground.restitution", "bounciness elasticity"},
    {"collide.restitution", "bounciness elasticity"},
    {"home.", "homing attract magnet seek"},
    {"color_over_lifetime", "opacity alpha transparency transparent tint gradient hue fade"},
    {"palette", "color tint"},
    {"fade_", "opacity alpha transparency transparent"},
    {"size_over_lifetime", "scale width height grow shrink"},
    {"variation.", "random"},
    {"initial_rotation_degrees", "angle rotate"},
    {"angular_", "spin rotate"},
    {"face_", "align orient"},
    {"stretch_seconds", "streak trail blur"},
    {"sprite", "texture image picture atlas"},
    {"blend", "glow additive light multiply"},
    {"filter", "pixel nearest sharp smooth blur"},
    {"pivot", "anchor origin"},
    {"draw_order", "sort depth"},
    {"flipbook.", "animation animate sheet spritesheet fps"},
    {"trail", "tail slash"},
    {"ribbon.", "trail tail streak"},
    {"seed_salt", "random"},
};

static bool holds(const char *text, const char *word, size_t length, bool only_at_starts) {
    for (const char *at = text; *at != '\0'; at++) {
        if ((!only_at_starts || at == text || at[-1] == ' ') &&
            SDL_strncasecmp(at, word, length) == 0) {
            return true;
        }
    }
    return false;
}

static bool matches_word(const sil_desc_field *field, const char *label, const char *word,
                         size_t length) {
    for (size_t i = 0; i < SIL_COUNT_OF(common_words); i++) {
        if (strncmp(field->name, common_words[i].key, strlen(common_words[i].key)) == 0 &&
            holds(common_words[i].words, word, length, true)) {
            return true;
        }
    }
    return holds(field->name, word, length, false) || holds(field->group, word, length, false) ||
           holds(label, word, length, false);
}

bool sil_matches_search(const sil_desc_field *field, const char *label, const char *search) {
    for (search += strspn(search, " "); *search != '\0'; search += strspn(search, " ")) {
        const size_t length = strcspn(search, " ");
        if (!matches_word(field, label, search, length)) {
            return false;
        }
        search += length;
    }
    return true;
}
