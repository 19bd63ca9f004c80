#include "export/sheet_json.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "core/text.h"
#include "platform/files.h"

size_t sil_stem_length(const char *path) {
    const char *const dot = strrchr(sil_base_name(path), '.');
    return dot != NULL ? (size_t)(dot - path) : strlen(path);
}

bool sil_check_description_name(const char *path, sil_error *error) {
    const char *const name = sil_base_name(path);
    if (!sil_is_utf8(name, strlen(name))) {
        return SIL_FAIL(error, "%s: a sheet's name goes into JSON, so it must be UTF-8", path);
    }
    const sil_file_info old = sil_inspect_file(path);
    if (old.kind != SIL_FILE_REGULAR) {
        return true;
    }
    FILE *const file = sil_open_to_read(path);
    if (file == NULL) {
        return SIL_FAIL(error, "%s: cannot tell whether it is a sheet's description: %s", path,
                        strerror(errno));
    }
    char first_key[16] = "";
    const bool has_key = fscanf(file, " { \"%15[^\"]", first_key) == 1;
    fclose(file);
    return old.size == 0 ||
           (has_key && (strcmp(first_key, "frames") == 0 || strcmp(first_key, "meta") == 0)) ||
           SIL_FAIL(error,
                    "%s is not a sheet's description, and would be replaced by one; give the sheet "
                    "another name",
                    path);
}

static void write_escaped(FILE *file, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)text[i];
        if (byte < ' ' || byte == '"' || byte == '\\') {
            fprintf(file, "\\u%04x", byte);
        } else {
            fputc(byte, file);
        }
    }
}

static sil_view view_of(const sil_export_options *options) {
    return sil_fit_view(options->view,
                        (sil_bounds){.max = {(float)options->width, (float)options->height}});
}

// The animation has the sheet's name without its ending.
static void write_animation_name(FILE *file, const sil_export_plan *plan) {
    const char *const name = sil_base_name(plan->options.output);
    write_escaped(file, name, sil_stem_length(name));
}

static void write_frame_name(FILE *file, const sil_export_plan *plan, int index) {
    const int digits = snprintf(NULL, 0, "%d", plan->frames - 1);
    fputc('"', file);
    write_animation_name(file, plan);
    fprintf(file, "_%0*d\"", digits > 3 ? digits : 3, index);
}

// The emitter's place, as a share of the frame from its top left, is `anchor` to pixi and `pivot`
// to TexturePacker's other readers.
static void write_frame(FILE *file, const sil_export_plan *plan, int index) {
    const sil_export_options *const options = &plan->options;
    const int width = options->width;
    const int height = options->height;
    const sil_vec2 origin = view_of(options).origin;
    const sil_number_text x = sil_float_text(origin.x / (float)width);
    const sil_number_text y = sil_float_text(origin.y / (float)height);
    fputs("    ", file);
    write_frame_name(file, plan, index);
    fprintf(file,
            ": {\n"
            "      \"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d},\n"
            "      \"rotated\": false,\n"
            "      \"trimmed\": false,\n"
            "      \"spriteSourceSize\": {\"x\": 0, \"y\": 0, \"w\": %d, \"h\": %d},\n"
            "      \"sourceSize\": {\"w\": %d, \"h\": %d},\n"
            "      \"pivot\": {\"x\": %s, \"y\": %s},\n"
            "      \"anchor\": {\"x\": %s, \"y\": %s},\n"
            "      \"duration\": %" PRId64 "\n"
            "    }%s\n",
            index % options->columns * (width + options->padding),
            index / options->columns * (height + options->padding), width, height, width, height,
            width, height, x.text, y.text, x.text, y.text,
            sil_milliseconds_before(plan, index + 1) - sil_milliseconds_before(plan, index),
            index + 1 < plan->frames ? "," : "");
}

void sil_write_sheet_json(FILE *file, const sil_export_plan *plan) {
    const sil_export_options *const options = &plan->options;
    const char *const name = sil_base_name(options->output);
    fputs("{\n  \"frames\": {\n", file);
    for (int index = 0; index < plan->frames; index++) {
        write_frame(file, plan, index);
    }
    fputs("  },\n  \"animations\": {\n    \"", file);
    write_animation_name(file, plan);
    fputs("\": [", file);
    for (int index = 0; index < plan->frames; index++) {
        fputs(index > 0 ? ",\n      " : "\n      ", file);
        write_frame_name(file, plan, index);
    }
    fputs("\n    ]\n  },\n  \"meta\": {\n    \"app\": \"sillage\",\n    \"version\": \"" SIL_VERSION
          "\",\n"
          "    \"image\": \"",
          file);
    write_escaped(file, name, strlen(name));
    fprintf(file,
            "\",\n"
            "    \"format\": \"RGBA8888\",\n"
            "    \"size\": {\"w\": %" PRId64 ", \"h\": %" PRId64 "},\n"
            "    \"scale\": \"1\",\n"
            "    \"frameRate\": %s,\n"
            "    \"loop\": %s,\n"
            "    \"premultipliedAlpha\": %s,\n"
            "    \"pixelsPerUnit\": %s,\n"
            "    \"frameTags\": [{\"name\": \"",
            sil_sheet_side(options->columns, options->width, options->padding),
            sil_sheet_side(options->rows, options->height, options->padding),
            sil_float_text((float)options->fps).text, options->loop ? "true" : "false",
            options->premultiplied ? "true" : "false",
            sil_float_text(view_of(options).scale.x).text);
    write_animation_name(file, plan);
    fprintf(file, "\", \"from\": 0, \"to\": %d, \"direction\": \"forward\"}]\n  }\n}\n",
            plan->frames - 1);
}
