// What a game does to one shot by its handle.
#include "particles/pool/state.h"

#include "core/host.h"

// Handles rise from the oldest shot to the newest, so bisection finds one.
static sil_place *find(const sil_pool *pool, sil_shot_handle handle) {
    size_t least = 0;
    size_t most = pool->count;
    while (least < most) {
        const size_t middle = least + (most - least) / 2;
        if (pool->places[middle]->shot.handle < handle) {
            least = middle + 1;
        } else {
            most = middle;
        }
    }
    sil_place *const place = least < pool->count ? pool->places[least] : NULL;
    return place != NULL && place->shot.handle == handle && place->shot.has_handle ? place : NULL;
}

const sil_system *sil_pool_find(const sil_pool *pool, sil_shot_handle shot) {
    const sil_place *const place = find(pool, shot);
    return place != NULL ? &place->system : NULL;
}

static sil_place *aim(sil_pool *pool, sil_shot_handle shot, sil_vec2 position) {
    sil_place *const place = find(pool, shot);
    if (place == NULL ||
        !(sil_is_coordinate(position) || sil_refuse_position(&place->system, position))) {
        return NULL;
    }
    place->shot.target = position;
    return place;
}

bool sil_pool_move(sil_pool *pool, sil_shot_handle shot, sil_vec2 position) {
    return aim(pool, shot, position) != NULL;
}

bool sil_pool_teleport(sil_pool *pool, sil_shot_handle shot, sil_vec2 position) {
    sil_place *const place = aim(pool, shot, position);
    if (place != NULL) {
        sil_teleport(&place->system, position);
    }
    return place != NULL;
}

static bool refuse(const sil_pool *pool, const sil_error *error) {
    sil_report_misuse(&pool->def.host, error->message);
    return false;
}

bool sil_pool_steer(sil_pool *pool, sil_shot_handle shot, float rotation_degrees, float scale,
                    float amount) {
    const sil_controls controls = {rotation_degrees, scale, amount};
    sil_error error;
    if (!sil_check_controls(controls, &error)) {
        return refuse(pool, &error);
    }
    sil_place *const place = find(pool, shot);
    if (place == NULL || (sil_is_steered(rotation_degrees, scale, amount) &&
                          !sil_make_shot_steerable(pool, place))) {
        return false;
    }
    place->system.controls = controls;
    return true;
}

bool sil_pool_set_style(sil_pool *pool, sil_shot_handle shot, const sil_style *style) {
    sil_error error;
    if (!sil_check_style(style, &error)) {
        return refuse(pool, &error);
    }
    sil_place *const place = find(pool, shot);
    if (place != NULL) {
        place->system.style = *style;
    }
    return place != NULL;
}

bool sil_pool_stop_emitting(sil_pool *pool, sil_shot_handle shot) {
    sil_place *const place = find(pool, shot);
    if (place != NULL) {
        sil_stop_emitting(&place->system);
    }
    return place != NULL;
}

bool sil_pool_stop(sil_pool *pool, sil_shot_handle shot) {
    const sil_place *const place = find(pool, shot);
    if (place != NULL) {
        sil_free_place(pool, place);
    }
    return place != NULL;
}
