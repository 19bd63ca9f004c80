// A sprite sheet, of which only one row of frames is in memory at a time, and its description. That
// is in TexturePacker's hash format, with pixi's `animations` and Aseprite's `frameTags`.
#include <SDL_stdinc.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "export/pattern.h"
#include "export/writer.h"
#include "io/json/json_write.h"
#include "platform/files.h"

enum { PIXELS_A_STEP = 1 << 17 };

enum { PICTURE, DESCRIPTION, FILE_COUNT };

typedef struct sheet_writer {
    sil_export_writer writer;
    sil_output files[FILE_COUNT];
    sil_file_name description_name;
    sil_file_name animation_name; // The sheet's name without its folder and extension.
    sil_png_stream png;
    int width, height;
    sil_rgba8 *band; // A row of frames, and the padding under it.
    int band_height;
    int rows_written, rows_ready;
} sheet_writer;

// The length of a path without its extension.
static size_t stem_length(const char *path) {
    const char *const dot = strrchr(sil_base_name(path), '.');
    return dot != NULL ? (size_t)(dot - path) : strlen(path);
}

// Fails if the file is there and describes no sheet: fire.png would replace the effect fire.json.
static bool check_description_name(const char *path, sil_error *error) {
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
        return SIL_FAIL_SYSTEM(error, "%s: cannot tell whether it is a sheet's description", path);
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

static bool open_sheet(sil_export_writer *writer, sil_error *error) {
    sheet_writer *const self = (sheet_writer *)writer;
    const sil_export_options *const options = &writer->plan->options;
    const size_t stem = stem_length(options->output);
    if (SDL_strcasecmp(options->output + stem, ".json") == 0) {
        return SIL_FAIL(error, "%s: a sheet's name should end in .png", options->output);
    }
    snprintf(self->description_name.text, sizeof self->description_name.text, "%.*s.json",
             (int)stem, options->output);
    const char *const name = sil_base_name(options->output);
    snprintf(self->animation_name.text, sizeof self->animation_name.text, "%.*s",
             (int)stem_length(name), name);
    return check_description_name(self->description_name.text, error) &&
           sil_open_export_file(writer, options->output, &self->files[PICTURE], error) &&
           sil_open_export_file(writer, self->description_name.text, &self->files[DESCRIPTION],
                                error);
}

static bool begin_sheet(sil_export_writer *writer, sil_error *error) {
    sheet_writer *const self = (sheet_writer *)writer;
    const sil_export_options *const options = &writer->plan->options;
    self->width = (int)sil_sheet_side(options->columns, options->width, options->padding);
    self->height = (int)sil_sheet_side(options->rows, options->height, options->padding);
    self->band_height = options->height + options->padding;
    self->band = calloc((size_t)self->width * (size_t)self->band_height, sizeof *self->band);
    if (self->band == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for a sheet of %d x %d pixels",
                               self->width, self->height);
    }
    return sil_begin_png(&self->png, self->files[PICTURE].stream, self->width, self->height, error);
}

static bool add_frame(sil_export_writer *writer, int index, const sil_rgba8 *frame,
                      sil_error *error) {
    sheet_writer *const self = (sheet_writer *)writer;
    const sil_export_options *const options = &writer->plan->options;
    const int column = index % options->columns;
    const size_t width = (size_t)options->width;
    sil_rgba8 *const corner = self->band + (size_t)column * (width + (size_t)options->padding);
    for (size_t y = 0; y < (size_t)options->height; y++) {
        memcpy(corner + y * (size_t)self->width, frame + y * width, width * sizeof *frame);
    }
    if (index + 1 == writer->plan->frames) {
        self->rows_ready = self->height;
    } else if (column + 1 == options->columns) {
        self->rows_ready += self->band_height;
    }
    writer->has_more_work = self->rows_written < self->rows_ready;
    return sil_check_writes(&self->files[PICTURE], error);
}

// Rows are cleared once written, which leaves cells without a frame empty.
static bool write_rows(sil_export_writer *writer, sil_error *error) {
    sheet_writer *const self = (sheet_writer *)writer;
    const size_t width = (size_t)self->width;
    for (size_t done = 0; done < PIXELS_A_STEP && writer->has_more_work; done += width) {
        sil_rgba8 *const row =
            self->band + (size_t)(self->rows_written % self->band_height) * width;
        if (!sil_write_png_row(&self->png, row, error)) {
            return false;
        }
        memset(row, 0, width * sizeof *row);
        writer->has_more_work = ++self->rows_written < self->rows_ready;
    }
    return sil_check_writes(&self->files[PICTURE], error);
}

static cJSON *with_size(cJSON *object, int width, int height) {
    sil_json_add(object, "w", sil_json_new_whole(width));
    sil_json_add(object, "h", sil_json_new_whole(height));
    return object;
}

static cJSON *new_size(int width, int height) {
    return with_size(sil_json_new_object(SIL_JSON_ONE_LINE), width, height);
}

static cJSON *new_point(float x, float y) {
    cJSON *const point = sil_json_new_object(SIL_JSON_ONE_LINE);
    sil_json_add(point, "x", sil_json_new_float(x));
    sil_json_add(point, "y", sil_json_new_float(y));
    return point;
}

static sil_view view_of(const sil_export_options *options) {
    return sil_fit_view(options->view,
                        (sil_bounds){.max = {(float)options->width, (float)options->height}});
}

static cJSON *new_frame_name(const sheet_writer *self, int index) {
    const int digits = snprintf(NULL, 0, "%d", self->writer.plan->frames - 1);
    char name[sizeof self->animation_name.text + 16];
    SDL_snprintf(name, sizeof name, "%s_%0*d", self->animation_name.text, SDL_max(digits, 3),
                 index);
    return sil_json_new_string(name);
}

static cJSON *describe_frame(const sil_export_plan *plan, int index) {
    const sil_export_options *const options = &plan->options;
    const int width = options->width;
    const int height = options->height;
    const int left = index % options->columns * (width + options->padding);
    const int top = index / options->columns * (height + options->padding);
    cJSON *const frame = sil_json_new_object(SIL_JSON_MANY_LINES);
    sil_json_add(frame, "frame", with_size(new_point((float)left, (float)top), width, height));
    sil_json_add(frame, "rotated", sil_json_new_bool(false));
    sil_json_add(frame, "trimmed", sil_json_new_bool(false));
    sil_json_add(frame, "spriteSourceSize", with_size(new_point(0, 0), width, height));
    sil_json_add(frame, "sourceSize", new_size(width, height));
    // Where the emitter is, as a share of the frame. pixi reads `anchor`, and others `pivot`.
    const sil_vec2 origin = view_of(options).origin;
    sil_json_add(frame, "pivot", new_point(origin.x / (float)width, origin.y / (float)height));
    sil_json_add(frame, "anchor", new_point(origin.x / (float)width, origin.y / (float)height));
    sil_json_add(frame, "duration", sil_json_new_whole(sil_frame_milliseconds(plan, index)));
    return frame;
}

static cJSON *describe_sheet(const sheet_writer *self) {
    const sil_export_options *const options = &self->writer.plan->options;
    cJSON *const meta = sil_json_new_object(SIL_JSON_MANY_LINES);
    sil_json_add(meta, "app", sil_json_new_string("sillage"));
    sil_json_add(meta, "version", sil_json_new_string(SIL_VERSION));
    sil_json_add(meta, "image", sil_json_new_string(sil_base_name(options->output)));
    sil_json_add(meta, "format", sil_json_new_string("RGBA8888"));
    sil_json_add(meta, "size", new_size(self->width, self->height));
    sil_json_add(meta, "scale", sil_json_new_string("1"));
    sil_json_add(meta, "frameRate", sil_json_new_float((float)options->fps));
    sil_json_add(meta, "loop", sil_json_new_bool(options->loop));
    sil_json_add(meta, "premultipliedAlpha", sil_json_new_bool(options->premultiplied));
    sil_json_add(meta, "pixelsPerUnit", sil_json_new_float(view_of(options).scale.x));
    cJSON *const tags = sil_json_add(meta, "frameTags", sil_json_new_array(SIL_JSON_ONE_LINE));
    cJSON *const tag = sil_json_add(tags, NULL, sil_json_new_object(SIL_JSON_ONE_LINE));
    sil_json_add(tag, "name", sil_json_new_string(self->animation_name.text));
    sil_json_add(tag, "from", sil_json_new_whole(0));
    sil_json_add(tag, "to", sil_json_new_whole(self->writer.plan->frames - 1));
    sil_json_add(tag, "direction", sil_json_new_string("forward"));
    return meta;
}

// Writes `before` and then the value, which it deletes. Further lines are indented by `indent`.
static bool put_json(FILE *file, const char *before, cJSON *value, int indent, sil_error *error) {
    sil_text text;
    if (!sil_print_json(value, &text, error)) {
        return false;
    }
    fputs(before, file);
    for (const char *at = text.chars; *at != '\0'; at++) {
        if (*at != '\n') {
            fputc(*at, file);
        } else if (at[1] != '\0') {
            fprintf(file, "\n%*s", indent, "");
        }
    }
    sil_free_text(&text);
    return true;
}

// A frame at a time, since one tree of a million frames would take gigabytes.
static bool write_description(const sheet_writer *self, sil_error *error) {
    FILE *const file = self->files[DESCRIPTION].stream;
    const sil_export_plan *const plan = self->writer.plan;
    bool ok = true;
    for (int i = 0; ok && i < plan->frames; i++) {
        ok = put_json(file, i == 0 ? "{\n  \"frames\": {\n    " : ",\n    ",
                      new_frame_name(self, i), 0, error) &&
             put_json(file, ": ", describe_frame(plan, i), 4, error);
    }
    ok = ok && put_json(file, "\n  },\n  \"animations\": {\n    ",
                        sil_json_new_string(self->animation_name.text), 0, error);
    for (int i = 0; ok && i < plan->frames; i++) {
        ok =
            put_json(file, i == 0 ? ": [\n      " : ",\n      ", new_frame_name(self, i), 0, error);
    }
    ok = ok && put_json(file, "\n    ]\n  },\n  \"meta\": ", describe_sheet(self), 2, error);
    fputs("\n}\n", file);
    return ok;
}

static bool commit_sheet(sil_export_writer *writer, sil_error *error) {
    sheet_writer *const self = (sheet_writer *)writer;
    return write_description(self, error) && sil_commit_outputs(self->files, FILE_COUNT, error);
}

static void close_sheet(sil_export_writer *writer) {
    sheet_writer *const self = (sheet_writer *)writer;
    sil_discard_output(&self->files[PICTURE]);
    sil_discard_output(&self->files[DESCRIPTION]);
    sil_free_png_stream(&self->png);
    free(self->band);
}

const sil_writer_kind sil_sheet_writer = {.size = sizeof(sheet_writer),
                                          .open = open_sheet,
                                          .begin = begin_sheet,
                                          .add = add_frame,
                                          .continue_work = write_rows,
                                          .commit = commit_sheet,
                                          .close = close_sheet};
