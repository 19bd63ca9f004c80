#include "studio/mesh.h"

#include <math.h>
#include <string.h>

// Pixels from left and top up to, and without, right and bottom.
typedef struct area {
    int left, top, right, bottom;
} area;

typedef struct brush {
    const sil_ink *ink;
    const sil_image *texture;
    area clip;
} brush;

static float between(float value, float low, float high) {
    return value > low ? (value < high ? value : high) : low;
}

// The first pixel whose centre is at or past `edge`, kept from `low` to `high`.
static int first_pixel(float edge, int low, int high) {
    const float limited = between(edge - 0.5F, (float)low, (float)high);
    const int whole = (int)limited;
    return whole + ((float)whole < limited);
}

static area area_of(sil_vec2 min, sil_vec2 max, area clip) {
    return (area){
        first_pixel(min.x, clip.left, clip.right), first_pixel(min.y, clip.top, clip.bottom),
        first_pixel(max.x, clip.left, clip.right), first_pixel(max.y, clip.top, clip.bottom)};
}

static void touch(const sil_ink *ink, area part) {
    if (ink->touched == NULL || part.left >= part.right || part.top >= part.bottom) {
        return;
    }
    const int across = sil_ink_tile_count(ink->target.width);
    for (int y = part.top / SIL_INK_TILE; y <= (part.bottom - 1) / SIL_INK_TILE; y++) {
        for (int x = part.left / SIL_INK_TILE; x <= (part.right - 1) / SIL_INK_TILE; x++) {
            ink->touched[y * across + x] = true;
        }
    }
}

static uint8_t *pixel_at(const brush *with, int x, int y) {
    return with->ink->target.pixels + (size_t)y * with->ink->target.pitch + (size_t)x * 4;
}

static uint32_t opaque_word(sil_rgba8 color) {
    const uint8_t bytes[4] = {color.b, color.g, color.r, UINT8_MAX};
    uint32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// Two channels at a time, each divided by 255 with rounding.
static uint32_t mix_pairs(uint32_t under, uint32_t over, uint32_t alpha) {
    const uint32_t mask = 0x00FF00FFU;
    const uint32_t sum = (under & mask) * (255 - alpha) + (over & mask) * alpha + 0x00800080U;
    return (sum + (sum >> 8 & mask)) >> 8 & mask;
}

static inline void blend(uint8_t *pixel, uint32_t over, uint32_t alpha) {
    uint32_t word = 0;
    memcpy(&word, pixel, sizeof word);
    word = mix_pairs(word, over, alpha) | mix_pairs(word >> 8, over >> 8, alpha) << 8;
    memcpy(pixel, &word, sizeof word);
}

// Fixed groups become vector stores, whatever the compiler's options.
static void fill_span(uint8_t *pixel, int count, sil_rgba8 color) {
    const uint32_t word = opaque_word(color);
    if (color.a == UINT8_MAX) {
        const uint32_t group[4] = {word, word, word, word};
        for (; count >= 4; count -= 4, pixel += sizeof group) {
            memcpy(pixel, group, sizeof group);
        }
    }
    for (; count > 0; count--, pixel += 4) {
        blend(pixel, word, color.a);
    }
}

static uint8_t times(uint8_t a, uint8_t b) {
    const unsigned product = (unsigned)a * b + 128U;
    return (uint8_t)((product + (product >> 8)) >> 8);
}

static inline sil_rgba8 tinted(sil_rgba8 a, sil_rgba8 b) {
    return (sil_rgba8){times(a.r, b.r), times(a.g, b.g), times(a.b, b.b), times(a.a, b.a)};
}

static int texel_index(float share, int count) {
    return (int)between(share * (float)count, 0, (float)(count - 1));
}

static const sil_rgba8 *texel_row(const sil_image *texture, float v) {
    return texture->pixels + (size_t)texel_index(v, texture->height) * (size_t)texture->width;
}

static sil_rgba8 color_of(const brush *with, const sil_mesh_vertex *vertex, sil_vec2 uv) {
    return tinted(vertex->color,
                  texel_row(with->texture, uv.y)[texel_index(uv.x, with->texture->width)]);
}

static void paint_rectangle(const brush *with, const sil_mesh_vertex *a, const sil_mesh_vertex *c) {
    const area part = area_of(a->position, c->position, with->clip);
    touch(with->ink, part);
    if (a->uv.x == c->uv.x && a->uv.y == c->uv.y) {
        const sil_rgba8 color = color_of(with, a, a->uv);
        for (int y = part.top; y < part.bottom; y++) {
            fill_span(pixel_at(with, part.left, y), part.right - part.left, color);
        }
        return;
    }
    const float du = (c->uv.x - a->uv.x) / (c->position.x - a->position.x);
    const float dv = (c->uv.y - a->uv.y) / (c->position.y - a->position.y);
    const bool is_untinted = (a->color.r & a->color.g & a->color.b & a->color.a) == UINT8_MAX;
    for (int y = part.top; y < part.bottom; y++) {
        const sil_rgba8 *row =
            texel_row(with->texture, a->uv.y + ((float)y + 0.5F - a->position.y) * dv);
        uint8_t *pixel = pixel_at(with, part.left, y);
        for (int x = part.left; x < part.right; x++, pixel += 4) {
            const float u = a->uv.x + ((float)x + 0.5F - a->position.x) * du;
            const sil_rgba8 texel = row[texel_index(u, with->texture->width)];
            if (is_untinted && texel.a == UINT8_MAX) {
                const uint32_t word = opaque_word(texel);
                memcpy(pixel, &word, sizeof word);
            } else if (texel.a != 0) {
                const sil_rgba8 color = tinted(texel, a->color);
                blend(pixel, opaque_word(color), color.a);
            }
        }
    }
}

static bool same_color(sil_rgba8 a, sil_rgba8 b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

// A colour that is linear over the plane: its channels at `origin`, and their slopes.
typedef struct shading {
    sil_vec2 origin;
    float base[4], across[4], down[4];
} shading;

static shading shading_of(const sil_mesh_vertex corners[3], float twice_area) {
    const sil_vec2 a = corners[0].position;
    const sil_vec2 b = {corners[1].position.x - a.x, corners[1].position.y - a.y};
    const sil_vec2 c = {corners[2].position.x - a.x, corners[2].position.y - a.y};
    uint8_t channels[3][4];
    for (int i = 0; i < 3; i++) {
        memcpy(channels[i], &corners[i].color, sizeof channels[i]);
    }
    shading made = {.origin = a};
    for (int i = 0; i < 4; i++) {
        const float to_b = (float)(channels[1][i] - channels[0][i]) / twice_area;
        const float to_c = (float)(channels[2][i] - channels[0][i]) / twice_area;
        made.base[i] = (float)channels[0][i] + 0.5F;
        made.across[i] = to_b * c.y - to_c * b.y;
        made.down[i] = to_c * b.x - to_b * c.x;
    }
    return made;
}

static void shade_span(const brush *with, const shading *shade, int left, int right, int y) {
    const float dy = (float)y + 0.5F - shade->origin.y;
    for (int x = left; x < right; x++) {
        const float dx = (float)x + 0.5F - shade->origin.x;
        uint8_t value[4];
        for (int i = 0; i < 4; i++) {
            value[i] = (uint8_t)between(
                shade->base[i] + shade->across[i] * dx + shade->down[i] * dy, 0, UINT8_MAX);
        }
        blend(pixel_at(with, x, y), opaque_word((sil_rgba8){value[0], value[1], value[2], 0}),
              value[3]);
    }
}

static void put_higher_first(sil_mesh_vertex *a, sil_mesh_vertex *b) {
    if (b->position.y < a->position.y) {
        const sil_mesh_vertex lower = *a;
        *a = *b;
        *b = lower;
    }
}

// Always from the top down, so that both triangles at an edge find the same number.
static float edge_at(sil_vec2 top, sil_vec2 bottom, float y) {
    return top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
}

static void paint_triangle(const brush *with, sil_mesh_vertex corners[3]) {
    put_higher_first(&corners[0], &corners[1]);
    put_higher_first(&corners[1], &corners[2]);
    put_higher_first(&corners[0], &corners[1]);
    const sil_vec2 a = corners[0].position;
    const sil_vec2 b = corners[1].position;
    const sil_vec2 c = corners[2].position;
    const area clip = with->clip;
    const int top = first_pixel(a.y, clip.top, clip.bottom);
    const int bottom = first_pixel(c.y, clip.top, clip.bottom);
    const float twice_area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    if (top >= bottom || twice_area == 0 || !isfinite(twice_area)) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        corners[i].color = color_of(with, &corners[i], corners[0].uv);
    }
    const bool is_flat = same_color(corners[0].color, corners[1].color) &&
                         same_color(corners[0].color, corners[2].color);
    const shading shade = is_flat ? (shading){0} : shading_of(corners, twice_area);
    for (int y = top; y < bottom; y++) {
        const float centre = (float)y + 0.5F;
        const float longer = edge_at(a, c, centre);
        const float shorter = centre < b.y ? edge_at(a, b, centre) : edge_at(b, c, centre);
        const int left = first_pixel(twice_area > 0 ? longer : shorter, clip.left, clip.right);
        const int right = first_pixel(twice_area > 0 ? shorter : longer, clip.left, clip.right);
        touch(with->ink, (area){left, y, right, y + 1});
        if (is_flat) {
            fill_span(pixel_at(with, left, y), right - left, corners[0].color);
        } else {
            shade_span(with, &shade, left, right, y);
        }
    }
}

// Whether the next two triangles are an upright rectangle of one colour, from its top left.
static bool is_rectangle(const sil_mesh *mesh, size_t first) {
    const uint16_t *index = mesh->indices + first;
    if (first + 6 > mesh->index_count || index[3] != index[0] || index[4] != index[2]) {
        return false;
    }
    const sil_mesh_vertex *a = &mesh->vertices[index[0]];
    const sil_mesh_vertex *b = &mesh->vertices[index[1]];
    const sil_mesh_vertex *c = &mesh->vertices[index[2]];
    const sil_mesh_vertex *d = &mesh->vertices[index[5]];
    return a->position.y == b->position.y && b->position.x == c->position.x &&
           c->position.y == d->position.y && d->position.x == a->position.x &&
           a->position.x < c->position.x && a->position.y < c->position.y &&
           same_color(a->color, b->color) && same_color(a->color, c->color) &&
           same_color(a->color, d->color);
}

static sil_vec2 scaled(sil_vec2 point, float scale) {
    return (sil_vec2){point.x * scale, point.y * scale};
}

void sil_ink_mesh(const sil_ink *ink, const sil_mesh *mesh) {
    const area all = {0, 0, ink->target.width, ink->target.height};
    const brush with = {
        ink, mesh->texture,
        area_of(scaled(mesh->clip.min, mesh->scale), scaled(mesh->clip.max, mesh->scale), all)};
    if (with.clip.left >= with.clip.right || with.clip.top >= with.clip.bottom) {
        return;
    }
    for (size_t first = 0; first + 3 <= mesh->index_count; first += 3) {
        sil_mesh_vertex corners[3];
        for (size_t i = 0; i < 3; i++) {
            corners[i] = mesh->vertices[mesh->indices[first + i]];
            corners[i].position = scaled(corners[i].position, mesh->scale);
        }
        if (is_rectangle(mesh, first)) {
            paint_rectangle(&with, &corners[0], &corners[2]);
            first += 3;
        } else {
            paint_triangle(&with, corners);
        }
    }
}
