// Writes effect files and sprites as the C data under src/particles/generated.
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "core/error.h"
#include "io/output_file.h"
#include "sillage/image.h"

enum { TEXELS_A_LINE = 32 };

typedef struct c_text {
    char text[2 * SIL_SPRITE_CAPACITY];
} c_text;

// A file's name without its folder and extension, which becomes part of an identifier.
static bool name_of(const char *path, c_text *name, sil_error *error) {
    const char *slash = strrchr(path, '/');
    const char *start = slash ? slash + 1 : path;
    const size_t length = strspn(start, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (!islower((unsigned char)start[0]) || start + length != strrchr(start, '.')) {
        return SIL_FAIL(error, "%s: a built-in name is a letter, then any of a-z, 0-9 and _", path);
    }
    snprintf(name->text, sizeof name->text, "%.*s", (int)length, start);
    return true;
}

static c_text literal(sil_number_text number, const char *suffix) {
    c_text out;
    const char *point = strpbrk(number.text, ".e") ? "" : ".0";
    snprintf(out.text, sizeof out.text, "%s%s%s", number.text, point, suffix);
    return out;
}

// Each # of `pattern` stands for the next float at `member`.
static c_text with_floats(const char *pattern, const unsigned char *member) {
    c_text out = {""};
    for (char *end = out.text; *pattern; pattern++) {
        if (*pattern != '#') {
            *end++ = *pattern;
            continue;
        }
        float value;
        memcpy(&value, member, sizeof value);
        member += sizeof value;
        end += sprintf(end, "%s", literal(sil_float_text(value), "f").text);
    }
    return out;
}

// A field's value as a C expression.
static c_text value_of(const sil_desc *desc, const sil_desc_field *field) {
    const unsigned char *member = (const unsigned char *)desc + field->offset;
    c_text out = {""};
    switch (field->type) {
    case SIL_DESC_CHOICE: {
        const int choice = *(const int *)member;
        snprintf(out.text, sizeof out.text, "%d /* %s */", choice, field->choices[choice]);
        break;
    }
    case SIL_DESC_EMISSION: {
        const sil_emission *emission = (const sil_emission *)member;
        if (emission->mode == SIL_EMISSION_BURST) {
            snprintf(out.text, sizeof out.text, "sil_burst(%" PRId64 ")", emission->count);
        } else {
            snprintf(out.text, sizeof out.text, "sil_continuous(%s)",
                     sil_double_text(emission->rate).text);
        }
        break;
    }
    case SIL_DESC_BOOL:
        return *(const bool *)member ? (c_text){"true"} : (c_text){"false"};
    case SIL_DESC_FLOAT:
        return with_floats("#", member);
    case SIL_DESC_DOUBLE:
        return literal(sil_double_text(*(const double *)member), "");
    case SIL_DESC_UINT32:
        snprintf(out.text, sizeof out.text, "%" PRIu32 "u", *(const uint32_t *)member);
        break;
    case SIL_DESC_RANGE:
        return with_floats("(sil_range){#, #}", member);
    case SIL_DESC_VEC2:
        return with_floats("(sil_vec2){#, #}", member);
    case SIL_DESC_VEC2_CURVE: {
        const sil_vec2_key *keys = ((const sil_vec2_curve *)member)->keys;
        const sil_vec2 ends[] = {keys[0].value, keys[1].value};
        return with_floats("sil_over_lifetime_v2((sil_vec2){#, #}, (sil_vec2){#, #})",
                           (const unsigned char *)ends);
    }
    case SIL_DESC_COLOR_CURVE: {
        const sil_color_key *keys = ((const sil_color_curve *)member)->keys;
        const sil_color ends[] = {keys[0].value, keys[1].value};
        return with_floats("sil_over_lifetime_v4((sil_color){#, #, #, #}, (sil_color){#, #, #, #})",
                           (const unsigned char *)ends);
    }
    default:
        break;
    case SIL_DESC_SPRITE:
        snprintf(out.text, sizeof out.text, "\"%s\"", (const char *)member);
        break;
    }
    return out;
}

// Sets only what differs from the defaults, so a new field needs no regeneration.
static void write_preset(FILE *out, const char *name, const sil_desc *desc) {
    const sil_desc defaults = sil_default_desc();
    fprintf(out, "\nsil_desc sil_preset_%s(void) {\n", name);
    fputs("    sil_desc desc = sil_default_desc();\n", out);
    for (size_t i = 0; i < sil_desc_field_count(); i++) {
        const sil_desc_field *field = sil_desc_field_at(i);
        const c_text value = value_of(desc, field);
        if (strcmp(value.text, value_of(&defaults, field).text) == 0) {
            continue;
        }
        if (field->type == SIL_DESC_SPRITE) {
            fprintf(out, "    sil_set_sprite(&desc, %s, NULL);\n", value.text);
        } else {
            fprintf(out, "    desc.%s = %s;\n", field->name, value.text);
        }
    }
    fputs("    return desc;\n}\n", out);
}

static bool write_presets(FILE *out, char *const *paths, sil_error *error) {
    fputs("// Generated from the files in presets by the target `regenerate`. Do not edit.\n"
          "#include \"sillage/presets.h\"\n",
          out);
    for (; *paths; paths++) {
        c_text name;
        sil_effect_file effect;
        if (!name_of(*paths, &name, error) || !sil_load_effect(*paths, &effect, error)) {
            return false;
        }
        if (strpbrk(effect.desc.sprite, "./\\\"")) {
            return SIL_FAIL(error, "%s: sprite is \"%s\"; a preset needs a built-in sprite's name",
                            *paths, effect.desc.sprite);
        }
        write_preset(out, name.text, &effect.desc);
    }
    return true;
}

static void write_texel(FILE *out, sil_rgba8 texel) {
    if (texel.r != 255 || texel.g != 255 || texel.b != 255) {
        fprintf(out, "C(%02x%02x%02x%02x),", texel.r, texel.g, texel.b, texel.a);
    } else if (texel.a > 0) {
        fprintf(out, "W(%d),", texel.a);
    } else {
        fputs("O,", out);
    }
}

static bool write_sprite(FILE *out, const char *path, sil_error *error) {
    c_text name;
    sil_image image;
    if (!name_of(path, &name, error) || !sil_load_image(path, &image, error)) {
        return false;
    }
    fprintf(out, "{\"%s\", {%d, %d, (const sil_rgba8[]){", name.text, image.width, image.height);
    for (int i = 0; i < image.width * image.height; i++) {
        if (i % TEXELS_A_LINE == 0) {
            fputc('\n', out);
        }
        write_texel(out, image.pixels[i]);
    }
    fputs("\n}}},\n", out);
    sil_free_image(&image);
    return true;
}

static bool write_sprites(FILE *out, char *const *paths, sil_error *error) {
    fputs("// Generated from the files in assets by the target `regenerate`. Do not edit.\n"
          "// A texel is C(rrggbbaa), white as W(alpha), or clear as O.\n"
          "#define C(x) {0x##x##u >> 24, 0x##x##u >> 16 & 255, 0x##x##u >> 8 & 255, "
          "0x##x##u & 255}\n"
          "#define W(alpha) {255, 255, 255, alpha}\n"
          "#define O W(0)\n"
          "#include \"particles/sprite_data.h\"\n"
          "const sil_named_sprite sil_built_in_sprites[] = {\n",
          out);
    for (; *paths; paths++) {
        if (!write_sprite(out, *paths, error)) {
            return false;
        }
    }
    fputs("};\nconst size_t sil_built_in_sprite_count =\n"
          "    sizeof sil_built_in_sprites / sizeof sil_built_in_sprites[0];\n",
          out);
    return true;
}

static bool generate(bool presets, const char *target, char *const *paths, sil_error *error) {
    sil_output output;
    if (!sil_open_output(target, &output, error)) {
        return false;
    }
    if (!(presets ? write_presets : write_sprites)(output.stream, paths, error)) {
        sil_discard_output(&output);
        return false;
    }
    return sil_commit_output(&output, error);
}

int main(int argc, char **argv) {
    if (argc < 4 || (strcmp(argv[1], "presets") != 0 && strcmp(argv[1], "sprites") != 0)) {
        fputs("usage: sillage_generate_data presets|sprites OUTPUT FILE...\n", stderr);
        return 2;
    }
    sil_error error;
    if (!generate(strcmp(argv[1], "presets") == 0, argv[2], argv + 3, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    return 0;
}
