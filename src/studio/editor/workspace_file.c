// A workspace as JSON, which holds only what differs from the defaults.
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "io/json/json.h"
#include "io/json/json_write.h"
#include "studio/editor/draft.h"
#include "studio/paths.h"

enum { LARGEST_FILE = 1 << 20, MOST_KEYS = 32 };

typedef enum key_type { FLAG, WHOLE, FLOAT, DOUBLE, CHOICE, FILE_NAME, OBJECT } key_type;

// A list of these ends with one that has no name.
typedef struct key {
    const char *name;
    key_type type;
    size_t offset;
    size_t count; // Of an array of numbers; 0 for a lone value.
    double min, max;
    const char *const *choices;
    const struct key *members;
} key;

#define REACH ((double)SIL_WORKSPACE_REACH)
#define ANY_PLACE .min = -REACH, .max = REACH
#define SHARE .min = 0, .max = 1
#define CHOICES(...)                                                                               \
    .choices = (const char *const[]) {                                                             \
        __VA_ARGS__, NULL                                                                          \
    }

#define AT(member) .offset = offsetof(sil_reference, member)
static const key reference_keys[] = {{"image", FILE_NAME, AT(image)},
                                     {"position", FLOAT, AT(position), .count = 2, ANY_PLACE},
                                     {"height", FLOAT, AT(height), .min = 1e-6, .max = REACH},
                                     {"opacity", FLOAT, AT(opacity), SHARE},
                                     {"sharp", FLAG, AT(is_sharp)},
                                     {"mirrored", FLAG, AT(is_mirrored)},
                                     {"in_front", FLAG, AT(is_in_front)},
                                     {0}};
#undef AT

#define AT(member) .offset = offsetof(sil_format_settings, member)
static const key format_keys[] = {
    {"size", WHOLE, AT(size), .count = 2},
    {"background", CHOICE, AT(backdrop), CHOICES("transparent", "dark", "view")},
    {"fps", DOUBLE, AT(fps), .min = -HUGE_VAL, .max = HUGE_VAL},
    {0}};
#undef AT

#define AT(member) .offset = offsetof(sil_export_settings, member)
static const key export_keys[] = {
    {"type", CHOICE, AT(format), CHOICES("sheet", "sequence", "gif", "webp")},
    {"sheet", OBJECT, AT(formats[SIL_EXPORT_SHEET]), .members = format_keys},
    {"sequence", OBJECT, AT(formats[SIL_EXPORT_SEQUENCE]), .members = format_keys},
    {"gif", OBJECT, AT(formats[SIL_EXPORT_GIF]), .members = format_keys},
    {"webp", OBJECT, AT(formats[SIL_EXPORT_WEBP]), .members = format_keys},
    {"grid", WHOLE, AT(grid), .count = 2},
    {"padding", WHOLE, AT(padding)},
    {"quality", WHOLE, AT(quality)},
    {"supersample", WHOLE, AT(supersample)},
    {"motion_blur", WHOLE, AT(motion_blur)},
    {"loop", FLAG, AT(loop)},
    {"premultiplied", FLAG, AT(premultiplied)},
    {"no_props", FLAG, AT(hides_props)},
    {"framing", CHOICE, AT(framing), CHOICES("fit", "crop")},
    {"crop", FLOAT, AT(crop), .count = 4, ANY_PLACE},
    {"time", CHOICE, AT(span), CHOICES("own", "timeline")},
    {"timeline_seconds", DOUBLE, AT(loop_seconds), .count = 2, .min = 0, .max = SIL_MAX_SECONDS},
    {"view_color", FLOAT, AT(view_color), .count = 3, SHARE},
    {"pixel_art", FLAG, AT(is_pixel_art)},
    {"dither", FLAG, AT(dithers)},
    {"outline", FLAG, AT(has_outline)},
    {"outline_color", FLOAT, AT(outline_color), .count = 3, SHARE},
    {"palette", CHOICE, AT(palette), CHOICES("none", "count", "file")},
    {"palette_count", WHOLE, AT(colors)},
    {"palette_file", FILE_NAME, AT(palette_file)},
    {0}};
#undef AT

// Each of its members is an object.
#define AT(member) .offset = offsetof(sil_workspace, member)
static const key workspace_keys[] = {
    {"background", OBJECT, AT(references[SIL_BACKGROUND]), .members = reference_keys},
    {"character", OBJECT, AT(references[SIL_CHARACTER]), .members = reference_keys},
    {"export", OBJECT, AT(export_settings), .members = export_keys},
    {0}};
#undef AT

static size_t size_of_one(const key *row) {
    static const size_t sizes[] = {[FLAG] = sizeof(bool),
                                   [WHOLE] = sizeof(int),
                                   [FLOAT] = sizeof(float),
                                   [CHOICE] = sizeof(int),
                                   [FILE_NAME] = SIL_PATH_CAPACITY,
                                   [DOUBLE] = sizeof(double),
                                   [OBJECT] = 0};
    return sizes[row->type];
}

// ---- Reading.

static bool read_number(sil_json value, const key *row, void *to, sil_error *error) {
    double number = 0;
    if (!sil_json_double(value, &number, error)) {
        return false;
    }
    if (number < row->min || number > row->max) {
        return SIL_JSON_FAIL(&value, error, "expected a number from %g to %g", row->min, row->max);
    }
    if (row->type == FLOAT) {
        *(float *)to = (float)number;
    } else {
        *(double *)to = number;
    }
    return true;
}

// `folder` has no links, so going up from it needs no look at the disk.
static bool find_file(const char *folder, const char *name, char *path, sil_error *error) {
    char above[SIL_PATH_CAPACITY];
    snprintf(above, sizeof above, "%s", folder != NULL ? folder : "");
    for (; folder != NULL && strncmp(name, "../", 3) == 0; name += 3) {
        if (!sil_folder_of(above, path, error)) {
            return false;
        }
        snprintf(above, sizeof above, "%s", path);
    }
    return sil_join_path(above, name, path, error);
}

static bool read_file_name(sil_json value, const char *folder, char *to, sil_error *error) {
    char name[SIL_PATH_CAPACITY];
    char path[SIL_PATH_CAPACITY] = "";
    if (!sil_json_string(value, name, sizeof name, error)) {
        return false;
    }
    if (name[0] != '\0' && !find_file(folder, name, path, error)) {
        return SIL_JSON_FAIL_IN(&value, ": ", error);
    }
    strncpy(to, path, SIL_PATH_CAPACITY);
    return true;
}

static bool read_one(sil_json value, const key *row, const char *folder, void *to,
                     sil_error *error) {
    int64_t whole = 0;
    switch (row->type) {
    case FLAG:
        return sil_json_bool(value, to, error);
    case WHOLE:
        if (!sil_json_whole(value, INT_MIN, INT_MAX, &whole, error)) {
            return false;
        }
        *(int *)to = (int)whole;
        return true;
    case CHOICE:
        return sil_json_choice(value, row->choices, to, error);
    case FILE_NAME:
        return read_file_name(value, folder, to, error);
    default:
        return read_number(value, row, to, error);
    }
}

static bool read_value(sil_json value, const key *row, const char *folder, char *to,
                       sil_error *error) {
    if (row->count == 0) {
        return read_one(value, row, folder, to, error);
    }
    if (!cJSON_IsArray(value.item) || sil_json_length(&value) != row->count) {
        return SIL_JSON_FAIL(&value, error, "expected an array of %zu numbers", row->count);
    }
    bool ok = true;
    for (sil_json each = sil_json_first(&value); ok && each.item; each = sil_json_next(each)) {
        ok = read_one(each, row, folder, to + each.index * size_of_one(row), error);
    }
    return ok;
}

static bool check_keys(const sil_json *object, const key *rows, sil_error *error) {
    const char *names[MOST_KEYS] = {0};
    for (size_t i = 0; rows[i].name != NULL; i++) {
        names[i] = rows[i].name;
    }
    return sil_json_check_object(object, names, error);
}

// NOLINTNEXTLINE(misc-no-recursion): it goes as deep as the tables.
static bool read_members(const sil_json *object, const key *rows, const char *folder, char *to,
                         sil_error *error) {
    bool ok = true;
    for (const key *row = rows; ok && row->name != NULL; row++) {
        const sil_json value = sil_json_member(object, row->name);
        ok = value.item == NULL ||
             (row->type != OBJECT
                  ? read_value(value, row, folder, to + row->offset, error)
                  : check_keys(&value, row->members, error) &&
                        read_members(&value, row->members, folder, to + row->offset, error));
    }
    return ok;
}

static bool read_path(sil_json object, sil_saved_drag *path, sil_error *error) {
    static const key place = {"places", FLOAT, .count = 2, ANY_PLACE};
    if (object.item == NULL) {
        return true;
    }
    int64_t first_tick = 0;
    if (!sil_json_check_object(&object, (const char *const[]){"first_tick", "places", NULL},
                               error) ||
        !sil_json_whole(sil_json_member(&object, "first_tick"), 0, INT_MAX, &first_tick, error)) {
        return false;
    }
    const sil_json places = sil_json_member(&object, "places");
    if (places.item != NULL &&
        (!cJSON_IsArray(places.item) || sil_json_length(&places) > SIL_MAX_DRAG_TICKS)) {
        return SIL_JSON_FAIL(&places, error, "expected an array of at most %d places",
                             SIL_MAX_DRAG_TICKS);
    }
    path->is_set = true;
    path->first_tick = (int)first_tick;
    bool ok = true;
    for (sil_json each = places.item != NULL ? sil_json_first(&places) : places; ok && each.item;
         each = sil_json_next(each)) {
        ok = read_value(each, &place, NULL, (char *)&path->places[path->count++], error);
    }
    return ok;
}

// The effect's file may have lost an emitter since, so one that is not found is passed over.
static bool read_emitters(sil_json list, const sil_effect *effect, uint32_t *bits,
                          sil_error *error) {
    *bits = 0;
    if (list.item == NULL) {
        return true;
    }
    if (!cJSON_IsArray(list.item)) {
        return SIL_JSON_FAIL(&list, error, "expected an array of emitters' names or indices");
    }
    for (sil_json each = sil_json_first(&list); each.item; each = sil_json_next(each)) {
        int64_t index = 0;
        if (cJSON_IsString(each.item)) {
            index = sil_find_emitter(effect->emitters, effect->count, each.item->valuestring);
        } else if (!sil_json_whole(each, 0, SIL_MAX_EMITTERS - 1, &index, error)) {
            return false;
        }
        *bits |= index >= 0 && index < effect->count ? 1U << index : 0;
    }
    return true;
}

static bool read_root(const sil_json *root, const char *folder, sil_draft *draft,
                      sil_error *error) {
    static const char *const names[] = {"format", "background", "character", "export",
                                        "muted",  "soloed",     "path",      NULL};
    sil_workspace workspace;
    sil_reset_workspace(&workspace);
    const sil_effect *const effect = &draft->file.effect;
    uint32_t muted = 0;
    uint32_t soloed = 0;
    // A later version's keys are unknown, so its number is looked at first.
    if ((cJSON_IsObject(root->item) && !sil_json_check_format(root, error)) ||
        !sil_json_check_object(root, names, error) ||
        !read_members(root, workspace_keys, folder, (char *)&workspace, error) ||
        !read_emitters(sil_json_member(root, "muted"), effect, &muted, error) ||
        !read_emitters(sil_json_member(root, "soloed"), effect, &soloed, error) ||
        !read_path(sil_json_member(root, "path"), &workspace.path, error)) {
        return false;
    }
    memcpy(&draft->workspace, &workspace, sizeof workspace);
    draft->muted = muted;
    draft->soloed = soloed;
    return true;
}

bool sil_parse_workspace(const char *bytes, size_t size, const char *folder, sil_draft *draft,
                         sil_error *error) {
    cJSON *const tree = sil_parse_json(bytes, size, error);
    const bool ok = tree != NULL && read_root(&(sil_json){.item = tree}, folder, draft, error);
    cJSON_Delete(tree);
    return ok;
}

// ---- Writing.

static cJSON *new_one(const key *row, const char *folder, const void *from) {
    char relative[SIL_PATH_CAPACITY];
    switch (row->type) {
    case FLAG:
        return sil_json_new_bool(*(const bool *)from);
    case WHOLE:
        return sil_json_new_whole(*(const int *)from);
    case FLOAT:
        return sil_json_new_float(*(const float *)from);
    case DOUBLE:
        return sil_json_new_double(*(const double *)from);
    case CHOICE:
        return sil_json_new_string(row->choices[*(const int *)from]);
    default:
        return sil_json_new_string(
            folder != NULL && sil_relative_path(folder, from, relative, sizeof relative) ? relative
                                                                                         : from);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): it goes as deep as the tables.
static bool differs(const key *row, const char *value, const char *usual) {
    bool does = memcmp(value, usual, size_of_one(row) * (row->count > 0 ? row->count : 1)) != 0;
    for (const key *member = row->members; member != NULL && member->name != NULL; member++) {
        does |= differs(member, value + member->offset, usual + member->offset);
    }
    return does;
}

// NOLINTNEXTLINE(misc-no-recursion): it goes as deep as the tables.
static void add_members(cJSON *object, const key *rows, const char *folder, const char *from,
                        const char *usual) {
    for (const key *row = rows; row->name != NULL; row++) {
        const char *const value = from + row->offset;
        if (!differs(row, value, usual + row->offset)) {
            continue;
        }
        if (row->type == OBJECT) {
            add_members(sil_json_add(object, row->name, sil_json_new_object(SIL_JSON_MANY_LINES)),
                        row->members, folder, value, usual + row->offset);
        } else if (row->count == 0) {
            sil_json_add(object, row->name, new_one(row, folder, value));
        } else {
            cJSON *const list =
                sil_json_add(object, row->name, sil_json_new_array(SIL_JSON_ONE_LINE));
            for (size_t i = 0; i < row->count; i++) {
                sil_json_add(list, NULL, new_one(row, folder, value + i * size_of_one(row)));
            }
        }
    }
}

// By name, which still fits after the emitters were reordered in a text editor.
static void add_emitters(cJSON *root, const char *name, const sil_effect *effect, uint32_t bits) {
    cJSON *const list =
        bits != 0 ? sil_json_add(root, name, sil_json_new_array(SIL_JSON_ONE_LINE)) : NULL;
    for (int i = 0; i < effect->count; i++) {
        const char *const own = effect->emitters[i].name;
        if ((bits >> i & 1U) != 0) {
            sil_json_add(list, NULL,
                         own[0] != '\0' ? sil_json_new_string(own) : sil_json_new_whole(i));
        }
    }
}

static void add_path(cJSON *root, const sil_saved_drag *path) {
    cJSON *const object = sil_json_add(root, "path", sil_json_new_object(SIL_JSON_MANY_LINES));
    sil_json_add(object, "first_tick", sil_json_new_whole(path->first_tick));
    cJSON *const places = sil_json_add(object, "places", sil_json_new_array(SIL_JSON_ONE_LINE));
    for (int i = 0; i < path->count; i++) {
        const float place[2] = {path->places[i].x, path->places[i].y};
        sil_json_add(places, NULL, sil_json_new_floats(place, 2));
    }
}

bool sil_format_workspace(const sil_draft *draft, const char *folder, sil_text *text,
                          sil_error *error) {
    sil_workspace usual;
    sil_reset_workspace(&usual);
    cJSON *const root = sil_json_new_object(SIL_JSON_MANY_LINES);
    sil_json_add(root, "format", sil_json_new_whole(1));
    add_members(root, workspace_keys, folder, (const char *)&draft->workspace,
                (const char *)&usual);
    add_emitters(root, "muted", &draft->file.effect, draft->muted);
    add_emitters(root, "soloed", &draft->file.effect, draft->soloed);
    if (draft->workspace.path.is_set) {
        add_path(root, &draft->workspace.path);
    }
    return sil_print_json(root, text, error);
}

// ---- The file.

typedef struct file_place {
    char path[SIL_PATH_CAPACITY + 16], folder[SIL_PATH_CAPACITY];
} file_place;

static bool find_place(const char *effect_path, file_place *place, sil_error *error) {
    char absolute[SIL_PATH_CAPACITY];
    if (!sil_absolute_path(effect_path, absolute, error)) {
        return false;
    }
    snprintf(place->path, sizeof place->path, "%s.workspace", absolute);
    return sil_folder_of(absolute, place->folder, error);
}

// A pipe would keep the editor waiting.
static bool read_at(const file_place *place, sil_draft *draft, sil_error *error) {
    sil_text bytes = {0};
    const bool ok = (sil_is_regular_file(place->path) ||
                     SIL_FAIL(error, "%s: not a regular file", place->path)) &&
                    sil_read_file(place->path, LARGEST_FILE, &bytes, error) &&
                    (sil_parse_workspace(bytes.chars, bytes.length, place->folder, draft, error) ||
                     SIL_FAIL_IN(error, "%s: ", place->path));
    sil_free_text(&bytes);
    return ok;
}

bool sil_read_workspace(const char *path, sil_draft *draft, sil_error *error) {
    file_place place;
    return find_place(path, &place, error) &&
           (!sil_file_exists(place.path) || read_at(&place, draft, error));
}

static bool set_aside(const char *path, sil_error *error) {
    char name[SIL_PATH_CAPACITY + 48];
    snprintf(name, sizeof name, "%s.old", path);
    for (int number = 2; sil_is_name_taken(name); number++) {
        snprintf(name, sizeof name, "%s.old%d", path, number);
    }
    return sil_rename_file(path, name) || SIL_FAIL_SYSTEM(error, "%s: cannot rename it", path);
}

bool sil_write_workspace(const char *path, const sil_draft *draft, sil_error *error) {
    file_place place;
    if (!find_place(path, &place, error)) {
        return false;
    }
    sil_draft scratch = *draft;
    const bool exists = sil_file_exists(place.path);
    const bool is_broken = exists && !read_at(&place, &scratch, NULL);
    sil_reset_workspace(&scratch.workspace);
    if ((draft->muted | draft->soloed) == 0 &&
        sil_same_workspace(&draft->workspace, &scratch.workspace)) {
        return !exists || is_broken || sil_remove_file(place.path) ||
               SIL_FAIL_SYSTEM(error, "%s: cannot remove it", place.path);
    }
    sil_text text = {0};
    const bool ok = sil_format_workspace(draft, place.folder, &text, error) &&
                    (!is_broken || set_aside(place.path, error)) &&
                    sil_write_file(place.path, (const uint8_t *)text.chars, text.length, error);
    sil_free_text(&text);
    return ok;
}
