// Writes what is in assets/generated: effect files as C, and each sprite as raw pixels.
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "core/error.h"
#include "io/output_file.h"
#include "particles/desc/desc.h"
#include "sillage/image.h"
#include "sillage/io.h"
#include "sillage/presets.h"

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

static void write_floats(FILE *out, const float *numbers, int count) {
    for (int i = 0; i < count; i++) {
        fprintf(out, "%s%s",
                count == 1 ? ""
                : i == 0   ? "{"
                           : ", ",
                literal(sil_float_text(numbers[i]), "f").text);
    }
    fputs(count == 1 ? "" : "}", out);
}

static void write_item(FILE *out, sil_item item, sil_field_layout layout) {
    if (layout.has_keys) {
        fprintf(out, "{%s, ", literal(sil_float_text(item.u), "f").text);
    }
    write_floats(out, item.value, layout.numbers);
    if (layout.has_keys) {
        fprintf(out, ", %d}", item.ease);
    }
}

// What makes a compound literal of a field of floats.
static const char *cast_to(sil_desc_type type) {
    static const char *const casts[] = {
        [SIL_DESC_FLOAT] = "",
        [SIL_DESC_RANGE] = "(sil_range)",
        [SIL_DESC_VEC2] = "(sil_vec2)",
        [SIL_DESC_COLOR] = "(sil_color)",
        [SIL_DESC_FLOAT_CURVE] = "(sil_float_curve)",
        [SIL_DESC_VEC2_CURVE] = "(sil_vec2_curve)",
        [SIL_DESC_COLOR_CURVE] = "(sil_color_curve)",
        [SIL_DESC_PALETTE] = "(sil_palette)",
        [SIL_DESC_POINTS] = "(sil_points)",
        [SIL_DESC_RECT] = "(sil_rect)",
    };
    return casts[type];
}

static void write_items(FILE *out, const sil_desc *desc, const sil_desc_field *field) {
    const sil_field_layout layout = sil_layout_of(field->type);
    const int count = sil_item_count(field, desc);
    fputs(cast_to(field->type), out);
    if (layout.capacity == 0) {
        write_item(out, sil_get_item(field, desc, 0), layout);
        return;
    }
    fprintf(out, "{%d", count);
    for (int i = 0; i < count; i++) {
        fputs(i == 0 ? ", {" : ", ", out);
        write_item(out, sil_get_item(field, desc, i), layout);
    }
    fputs(count > 0 ? "}}" : "}", out);
}

static void write_emission(FILE *out, sil_emission emission) {
    const c_text rate = literal(sil_double_text(emission.rate), "");
    if (emission.mode == SIL_EMISSION_BURST) {
        fprintf(out, "sil_burst(%" PRId64 ")", emission.count);
    } else if (emission.mode == SIL_EMISSION_CONTINUOUS) {
        fprintf(out, "sil_continuous(%s)", rate.text);
    } else {
        fprintf(out, "sil_by_distance(%s, %" PRId64 ")", rate.text, emission.count);
    }
}

// A field's value as a C expression.
static void write_value(FILE *out, const sil_desc *desc, const sil_desc_field *field) {
    const void *member = (const char *)desc + field->offset;
    switch (field->type) {
    case SIL_DESC_CHOICE:
        fprintf(out, "%d /* %s */", *(const int *)member, field->choices[*(const int *)member]);
        break;
    case SIL_DESC_EMISSION:
        write_emission(out, *(const sil_emission *)member);
        break;
    case SIL_DESC_BOOL:
        fputs(*(const bool *)member ? "true" : "false", out);
        break;
    case SIL_DESC_DOUBLE:
        fputs(literal(sil_double_text(*(const double *)member), "").text, out);
        break;
    case SIL_DESC_UINT32:
        fprintf(out, "%" PRIu32 "u", *(const uint32_t *)member);
        break;
    default:
        write_items(out, desc, field);
    }
}

static void write_string(FILE *out, const char *text) {
    fputc('"', out);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (isalnum(*at) || strchr("_- ", *at)) {
            fputc(*at, out);
        } else {
            fprintf(out, "\\%03o", (unsigned)*at);
        }
    }
    fputc('"', out);
}

// Sets only what differs from the defaults, so a new field needs no regeneration.
static void write_desc(FILE *out, const sil_desc *desc) {
    const sil_desc defaults = sil_default_desc();
    fputs("    desc = sil_default_desc();\n", out);
    for (size_t i = 0; i < sil_desc_field_count(); i++) {
        const sil_desc_field *field = sil_desc_field_at(i);
        if (!sil_desc_field_differs(field, desc, &defaults)) {
            continue;
        }
        if (sil_text_capacity(field->type) > 0) {
            fprintf(out, "    strncpy(desc.%s, ", field->name);
            write_string(out, (const char *)desc + field->offset);
            fprintf(out, ", sizeof desc.%s);\n", field->name);
        } else {
            fprintf(out, "    desc.%s = ", field->name);
            write_value(out, desc, field);
            fputs(";\n", out);
        }
    }
}

// The sprites that this program was built with may be stale, so only the name's form is checked.
static bool load_source(const char *path, c_text *name, sil_effect_file *file, sil_error *error) {
    if (!name_of(path, name, error) || !sil_load_effect(path, file, error)) {
        return false;
    }
    for (int i = 0; i < file->effect.count; i++) {
        const char *sprite = file->effect.emitters[i].sprite;
        if (strpbrk(sprite, "./")) {
            return SIL_FAIL(error, "%s: sprite is \"%s\"; expected a built-in sprite's name", path,
                            sprite);
        }
    }
    return true;
}

static bool write_presets(FILE *out, char *const *paths, sil_error *error) {
    fputs("// Generated from the files in presets by the target `regenerate`. Do not edit.\n"
          "#include <string.h>\n#include \"sillage/presets.h\"\n",
          out);
    for (; *paths; paths++) {
        c_text name;
        sil_effect_file file;
        if (!load_source(*paths, &name, &file, error)) {
            return false;
        }
        if (file.effect.count > 1) {
            return SIL_FAIL(error, "%s: a preset has one emitter; move it to the gallery", *paths);
        }
        fprintf(out, "\nsil_desc sil_preset_%s(void) {\n    sil_desc desc;\n", name.text);
        write_desc(out, file.effect.emitters);
        fputs("    return desc;\n}\n", out);
    }
    return true;
}

static bool write_gallery_effect(FILE *out, const char *path, sil_error *error) {
    c_text name;
    sil_effect_file file;
    sil_desc preset;
    if (!load_source(path, &name, &file, error)) {
        return false;
    }
    if (sil_find_preset(name.text, &preset)) {
        return SIL_FAIL(error, "%s: a preset has that name; choose another", path);
    }
    fprintf(out, "\nstatic void fill_%s(sil_effect *effect) {\n    sil_desc desc;\n", name.text);
    for (int i = 0; i < file.effect.count; i++) {
        write_desc(out, &file.effect.emitters[i]);
        fputs("    effect->emitters[effect->count++] = desc;\n", out);
    }
    fputs("}\n", out);
    return true;
}

static bool write_gallery(FILE *out, char *const *paths, sil_error *error) {
    fputs(
        "// Generated from the files in presets/gallery by the target `regenerate`. Do not edit.\n"
        "#include <string.h>\n#include \"art/art.h\"\n",
        out);
    for (char *const *path = paths; *path; path++) {
        if (!write_gallery_effect(out, *path, error)) {
            return false;
        }
    }
    fputs("\nconst sil_named_effect sil_gallery[] = {\n", out);
    for (c_text name; *paths && name_of(*paths, &name, error); paths++) {
        fprintf(out, "    {\"%s\", fill_%s},\n", name.text, name.text);
    }
    fputs("};\nconst size_t sil_gallery_size = sizeof sil_gallery / sizeof sil_gallery[0];\n", out);
    return true;
}

static bool write_sprite(FILE *out, char *const *paths, sil_error *error) {
    c_text name;
    sil_image image;
    if (!name_of(*paths, &name, error) || !sil_sdl_load_image(*paths, &image, error)) {
        return false;
    }
    fprintf(out, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
            image.width, image.height);
    fwrite(image.pixels, sizeof *image.pixels, (size_t)image.width * (size_t)image.height, out);
    sil_sdl_free_image(&image);
    return true;
}

typedef bool data_writer(FILE *out, char *const *paths, sil_error *error);

static data_writer *writer_for(const char *kind) {
    return strcmp(kind, "presets") == 0   ? write_presets
           : strcmp(kind, "gallery") == 0 ? write_gallery
           : strcmp(kind, "sprite") == 0  ? write_sprite
                                          : NULL;
}

static bool generate(data_writer *write, const char *target, char *const *paths, sil_error *error) {
    sil_output output;
    if (!sil_open_output(target, &output, error)) {
        return false;
    }
    if (!write(output.stream, paths, error)) {
        sil_discard_output(&output);
        return false;
    }
    return sil_commit_output(&output, error);
}

int main(int argc, char **argv) {
    data_writer *write = argc >= 4 ? writer_for(argv[1]) : NULL;
    if (write == NULL) {
        fputs("usage: sillage_generate_data presets|gallery|sprite OUTPUT FILE...\n", stderr);
        return 2;
    }
    sil_error error;
    if (!generate(write, argv[2], argv + 3, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    return 0;
}
