#include "studio/editor/things.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "studio/editor/thing_shape.h"

// Keys have times in thousandths of a second, so that files keep short numbers.
static const double keys_a_second = 1000;

// Rounded, since the sum of two short floats may need nine digits.
static sil_vec2 sum(sil_vec2 a, sil_vec2 b) {
    return (sil_vec2){b.x == 0 ? a.x : (float)(round(((double)a.x + (double)b.x) * 1e4) / 1e4 + 0),
                      b.y == 0 ? a.y : (float)(round(((double)a.y + (double)b.y) * 1e4) / 1e4 + 0)};
}

void sil_shift_thing(sil_thing *thing, sil_vec2 by) {
    switch (thing->type) {
    case SIL_THING_RECT:
    case SIL_THING_LINE:
    case SIL_THING_UNIFORM:
        thing->from = sum(thing->from, by);
        thing->to = sum(thing->to, by);
        break;
    case SIL_THING_POLYGON:
        for (size_t i = 0; i < thing->point_count; i++) {
            sil_corners_of(thing)[i] = sum(thing->points[i], by);
        }
        break;
    case SIL_THING_WIND:
        thing->velocity = sum(thing->velocity, by);
        break;
    case SIL_THING_DISC:
    case SIL_THING_TILES:
    case SIL_THING_RADIAL:
    case SIL_THING_VORTEX:
    case SIL_THING_TARGET:
        thing->position = sum(thing->position, by);
        break;
    }
}

sil_thing sil_new_thing(sil_thing_type type, sil_vec2 centre, float size) {
    const float strength = 30;
    sil_thing thing = sil_default_thing(type);
    if (type == SIL_THING_RECT || type == SIL_THING_LINE || type == SIL_THING_UNIFORM) {
        const float height = type == SIL_THING_LINE ? 0 : type == SIL_THING_RECT ? size / 4 : size;
        thing.from = (sil_vec2){-size, 0 - height};
        thing.to = (sil_vec2){size, height};
    }
    const bool is_round_force = type == SIL_THING_RADIAL || type == SIL_THING_VORTEX;
    thing.radius = is_round_force ? 2 * size : type == SIL_THING_DISC ? size / 2 : 0;
    thing.strength = is_round_force ? 2 * strength : 0;
    thing.acceleration.x = type == SIL_THING_UNIFORM ? strength : 0;
    sil_shift_thing(&thing, type == SIL_THING_WIND ? (sil_vec2){3, 0} : centre);
    return thing;
}

static const sil_thing *find_target(const sil_draft_world *world, const char *name) {
    for (size_t i = 0; i < world->count; i++) {
        if (world->things[i].type == SIL_THING_TARGET && strcmp(world->things[i].name, name) == 0) {
            return &world->things[i];
        }
    }
    return NULL;
}

const char *sil_missing_target(const sil_draft *draft, const sil_draft_world *world) {
    for (int i = 0; i < draft->file.effect.count; i++) {
        const sil_desc *const desc = &draft->file.effect.emitters[i];
        const char *const names[] = {desc->home.target,
                                     desc->shape.type == SIL_SHAPE_BEAM ? desc->shape.target : ""};
        for (int which = 0; which < 2; which++) {
            if (names[which][0] != '\0' && find_target(world, names[which]) == NULL) {
                return names[which];
            }
        }
    }
    return NULL;
}

bool sil_draft_add_thing(const sil_draft *draft, sil_draft_world *world, const sil_thing *thing,
                         size_t *index, sil_error *error) {
    sil_thing_counts counts = {{0}, 0};
    for (size_t i = 0; i < world->count; i++) {
        counts.of_kind[sil_kind_of(world->things[i].type)]++;
    }
    sil_thing added = *thing;
    if (added.type == SIL_THING_TARGET) {
        const char *const wanted = sil_missing_target(draft, world);
        sil_write_name(added.name, wanted != NULL ? wanted : "target");
        for (int number = 2; find_target(world, added.name) != NULL; number++) {
            snprintf(added.name, sizeof added.name, "target_%d", number);
        }
    }
    return (sil_count_thing(&counts, added.type, 0, error) || SIL_FAIL_UNDER(error, "world.")) &&
           sil_insert_thing(world, &added, index, error);
}

bool sil_draft_rename_thing(sil_draft *draft, sil_draft_world *world, size_t index,
                            const char *name, sil_error *error) {
    sil_thing *const thing = &world->things[index];
    if (strlen(name) >= SIL_THING_NAME_CAPACITY) {
        return SIL_FAIL(error, "a name has at most %d bytes", SIL_THING_NAME_CAPACITY - 1);
    }
    if (thing->type == SIL_THING_TARGET) {
        const sil_thing *const namesake = find_target(world, name);
        if (name[0] == '\0') {
            return SIL_FAIL(error, "a target needs a name");
        }
        if (namesake != NULL && namesake != thing) {
            return SIL_FAIL(error, "another target is called \"%s\" already", name);
        }
        if (!sil_redirect_to_target(draft, world, thing->name, name, error)) {
            return false;
        }
    }
    sil_write_name(thing->name, name);
    return true;
}

static bool let_go(char reference[SIL_THING_NAME_CAPACITY], const char *name) {
    const bool refers = name[0] != '\0' && strcmp(reference, name) == 0;
    if (refers) {
        sil_write_name(reference, "");
    }
    return refers;
}

bool sil_draft_delete_thing(sil_draft *draft, sil_draft_world *world, size_t index) {
    const sil_thing *const thing = &world->things[index];
    const char *const name = thing->type == SIL_THING_TARGET ? thing->name : "";
    bool was_used = let_go(world->system.anchor, name);
    for (int i = 0; i < draft->file.effect.count; i++) {
        sil_desc *const desc = &draft->file.effect.emitters[i];
        if (let_go(desc->home.target, name)) {
            sil_draft_set_home(draft, i, "");
            was_used = true;
        }
        if (let_go(desc->shape.target, name) && desc->shape.type == SIL_SHAPE_BEAM) {
            desc->shape.type = SIL_SHAPE_NONE;
            was_used = true;
        }
    }
    sil_erase_thing(world, index);
    return was_used;
}

int sil_find_path_key(const sil_thing *thing, double seconds) {
    const double own = sil_own_seconds(thing, seconds);
    for (size_t i = 0; i < thing->path_count; i++) {
        if (fabs(thing->path[i].seconds - own) < 1 / keys_a_second) {
            return (int)i;
        }
    }
    return -1;
}

// A copy of `count` items with `item` put in before `at`, or if that is NULL without the one there.
static void *spliced(const void *items, size_t count, size_t size, size_t at, const void *item,
                     sil_error *error) {
    char *const copy = malloc((count + 1) * size);
    if (copy == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for the world");
        return NULL;
    }
    const size_t rest = item != NULL ? at : at + 1;
    memcpy(copy, items, at * size);
    if (item != NULL) {
        memcpy(copy + at * size, item, size);
    }
    memcpy(copy + (at + (item != NULL)) * size, (const char *)items + rest * size,
           (count - rest) * size);
    return copy;
}

static bool splice_path(sil_draft_world *world, size_t index, size_t at, const sil_path_key *key,
                        sil_error *error) {
    sil_thing thing = world->things[index];
    void *const path = spliced(thing.path, thing.path_count, sizeof *key, at, key, error);
    thing.path = path;
    thing.path_count = key != NULL ? thing.path_count + 1 : thing.path_count - 1;
    const bool ok = path != NULL &&
                    sil_check_list("path", path, thing.path_count, SIL_MAX_PATH_KEYS, error) &&
                    sil_replace_thing(world, index, &thing, error);
    free(path);
    return ok;
}

bool sil_set_path_key(sil_draft_world *world, size_t index, double seconds, sil_vec2 offset,
                      sil_error *error) {
    sil_thing thing = world->things[index];
    const int found = sil_find_path_key(&thing, seconds);
    if (found >= 0) {
        sil_path_of(&thing)[found].offset = offset;
        return true;
    }
    const double own = round(sil_own_seconds(&thing, seconds) * keys_a_second) / keys_a_second;
    if (thing.path_count == 0) {
        const sil_vec2 base = thing.type == SIL_THING_WIND ? thing.velocity : (sil_vec2){0, 0};
        const sil_path_key keys[] = {{0, base}, {own, sum(base, offset)}};
        thing.velocity = (sil_vec2){0, 0};
        thing.path = own > 0 ? keys : keys + 1;
        thing.path_count = own > 0 ? 2 : 1;
        return sil_replace_thing(world, index, &thing, error);
    }
    size_t at = 0;
    while (at < thing.path_count && thing.path[at].seconds < own) {
        at++;
    }
    return splice_path(world, index, at, &(sil_path_key){own, offset}, error);
}

bool sil_remove_path_key(sil_draft_world *world, size_t index, size_t key, sil_error *error) {
    const sil_vec2 offset = world->things[index].path[key].offset;
    if (!splice_path(world, index, key, NULL, error)) {
        return false;
    }
    if (world->things[index].path_count == 0) {
        sil_shift_thing(&world->things[index], offset);
    }
    return true;
}

static bool splice_corners(sil_draft_world *world, size_t index, size_t at, const sil_vec2 *point,
                           sil_error *error) {
    sil_thing thing = world->things[index];
    void *const points = spliced(thing.points, thing.point_count, sizeof *point, at, point, error);
    thing.points = points;
    thing.point_count = point != NULL ? thing.point_count + 1 : thing.point_count - 1;
    const bool ok =
        points != NULL &&
        sil_check_list("polygon", points, thing.point_count, SIL_MAX_POLYGON_POINTS, error) &&
        sil_replace_thing(world, index, &thing, error);
    free(points);
    return ok;
}

bool sil_insert_corner(sil_draft_world *world, size_t index, size_t corner, sil_vec2 point,
                       sil_error *error) {
    return splice_corners(world, index, corner, &point, error);
}

bool sil_remove_corner(sil_draft_world *world, size_t index, size_t corner, sil_error *error) {
    return (world->things[index].point_count > 3 ||
            SIL_FAIL(error, "a polygon needs three corners at least")) &&
           splice_corners(world, index, corner, NULL, error);
}
