#include "draw/texture.h"

#include <math.h>

#include "core/error.h"
#include "core/host.h"
#include "draw/atlas.h"
#include "draw/pixels.h"

enum {
    // Up to this size there is a copy between each two powers of two, so that steps do not show.
    FINE_STEPS_UP_TO = 128,
    // A copy with more texels than this is kept only if both axes have shrunk by the same number of
    // steps,
    // or if one side is at most ALWAYS_KEPT_SIDE. A flipbook divides the number among its cells.
    MAX_STRETCHED_TEXELS = 1 << 17,
    ALWAYS_KEPT_SIDE = 4,
    // A rim no more opaque than this needs no outline.
    CLEAR_RIM_ALPHA = 3,
    // Of an atlas's animation, untrimmed. A small file could otherwise ask for any amount of
    // memory.
    MOST_SEQUENCE_TEXELS = 1 << 25,
};

// A rectangle of an image.
typedef struct image_rect {
    const sil_rgba8 *pixels;
    size_t stride;
    int width, height;
} image_rect;

static int next_size(int size) {
    int power = 1;
    while (2 * power < size) {
        power *= 2;
    }
    const int between = power + power / 2;
    return between < size && between < FINE_STEPS_UP_TO ? between : power;
}

static sil_texture_axis make_axis(int size) {
    sil_texture_axis axis = {.sizes = {size}, .count = 1};
    while (size > 1) {
        size = next_size(size);
        axis.sizes[axis.count++] = size;
    }
    for (int length = 0; length < SIL_TABLED_LENGTHS; length++) {
        axis.step_for_length[length] = (uint8_t)sil_search_step(&axis, length);
    }
    return axis;
}

// Texel 0 of row `y`, which may be in the border.
static uint16_t *row_of(const sil_mip *mip, int plane, int y) {
    return mip->entries + (size_t)plane * mip->plane_size +
           (size_t)(y + SIL_TEXTURE_BORDER) * (size_t)mip->stride + SIL_TEXTURE_BORDER;
}

// The planes and the kind of edge that `image` needs.
static sil_mip classify(const image_rect *image) {
    bool white = true;
    bool grey = true;
    bool hard_edged = false;
    for (int y = 0; y < image->height; y++) {
        const sil_rgba8 *texel = image->pixels + (size_t)y * image->stride;
        for (int x = 0; x < image->width; x++, texel++) {
            if (texel->a > 0) {
                const bool rim =
                    x == 0 || y == 0 || x == image->width - 1 || y == image->height - 1;
                grey = grey && texel->r == texel->g && texel->g == texel->b;
                white = white && grey && texel->r == UINT8_MAX;
                hard_edged = hard_edged || (rim && texel->a > CLEAR_RIM_ALPHA);
            }
        }
    }
    return (sil_mip){.planes = white ? 1 : grey ? 2 : 4, .hard_edged = hard_edged};
}

static void premultiply(const sil_mip *mip, int plane, const image_rect *image) {
    for (int y = 0; y < image->height; y++) {
        const sil_rgba8 *texel = image->pixels + (size_t)y * image->stride;
        uint16_t *row = row_of(mip, plane, y);
        for (int x = 0; x < image->width; x++, texel++) {
            const int channels[4] = {UINT8_MAX, texel->r, texel->g, texel->b};
            row[x] = (uint16_t)((channels[plane] * texel->a + UINT8_MAX / 2) / UINT8_MAX);
        }
    }
}

// The smallest finished copy that `mip` can be averaged from without gaining blur.
static const sil_mip *source_for(const sil_mip *first, const sil_mip *mip) {
    const sil_mip *best = first;
    for (const sil_mip *other = first; other < mip; other++) {
        const bool wide = other->width == mip->width || other->width >= 2 * mip->width ||
                          other->width == first->width;
        const bool tall = other->height == mip->height || other->height >= 2 * mip->height ||
                          other->height == first->height;
        if (other->entries != NULL && wide && tall && other->plane_size < best->plane_size) {
            best = other;
        }
    }
    return best;
}

// The overlap of texel `from` in a row of `from_count` with texel `to` in a row of `to_count`, in
// units that make both rows `from_count` * `to_count` long.
static int overlap(int from, int from_count, int to, int to_count) {
    return sil_min_int((from + 1) * to_count, (to + 1) * from_count) -
           sil_max_int(from * to_count, to * from_count);
}

// Each texel becomes the mean of the area that it covers. `sums` holds a row of the source.
static void shrink(const sil_mip *mip, int plane, const sil_mip *source, uint32_t *sums) {
    const int64_t area = (int64_t)source->width * source->height;
    const double per_area = 1 / (double)area;
    for (int y = 0; y < mip->height; y++) {
        memset(sums, 0, (size_t)source->width * sizeof *sums);
        for (int from = y * source->height / mip->height;
             from * mip->height < (y + 1) * source->height; from++) {
            const uint32_t weight = (uint32_t)overlap(from, source->height, y, mip->height);
            const uint16_t *row = row_of(source, plane, from);
            for (int x = 0, width = source->width; x < width; x++) {
                sums[x] += weight * (row[x] & 0xffU);
            }
        }
        uint16_t *row = row_of(mip, plane, y);
        for (int x = 0, from = 0; x < mip->width; x++) {
            int64_t sum = 0;
            for (; from * mip->width < (x + 1) * source->width; from++) {
                sum += (int64_t)sums[from] * overlap(from, source->width, x, mip->width);
            }
            from -= from * mip->width > (x + 1) * source->width;
            // Ties go down and up in turn, so that copies of copies keep their brightness.
            row[x] = (uint16_t)((double)sum * per_area + ((x + y) % 2 == 0 ? 0.499 : 0.501));
        }
    }
}

static void fill_border(const sil_mip *mip, int plane) {
    for (int y = 0; y < mip->height; y++) {
        uint16_t *row = row_of(mip, plane, y);
        for (int out = 1; out <= SIL_TEXTURE_BORDER; out++) {
            row[-out] = mip->hard_edged ? row[0] : 0;
            row[mip->width - 1 + out] = mip->hard_edged ? row[mip->width - 1] : 0;
        }
    }
    for (int out = 1; out <= SIL_TEXTURE_BORDER; out++) {
        for (int x = -SIL_TEXTURE_BORDER; x < mip->width + SIL_TEXTURE_BORDER; x++) {
            const int last = mip->height - 1;
            row_of(mip, plane, -out)[x] = mip->hard_edged ? row_of(mip, plane, 0)[x] : 0;
            row_of(mip, plane, last + out)[x] = mip->hard_edged ? row_of(mip, plane, last)[x] : 0;
        }
    }
}

static void pair_rows(const sil_mip *mip, int plane) {
    uint16_t *entries = mip->entries + (size_t)plane * mip->plane_size;
    const size_t stride = (size_t)mip->stride;
    for (size_t i = 0; i + stride < mip->plane_size; i++) {
        entries[i] = (uint16_t)(entries[i] | entries[i + stride] << 8);
    }
}

// How far from the middle, with the sprite from -1 to 1, texel `index` still affects a sample.
static float reach_of(int index, int count) {
    return (fabsf((float)(2 * index + 1 - count)) + 2) / (float)count;
}

static void measure_reach(sil_mip *mip) {
    for (int y = 0; y < mip->height; y++) {
        const uint16_t *row = row_of(mip, 0, y);
        int x = 0;
        while (2 * x < mip->width && ((row[x] | row[mip->width - 1 - x]) & 0xff) == 0) {
            x++;
        }
        if (2 * x < mip->width) {
            const sil_vec2 reach = {reach_of(x, mip->width), reach_of(y, mip->height)};
            mip->reach = (sil_vec2){fmaxf(mip->reach.x, reach.x), fmaxf(mip->reach.y, reach.y)};
            mip->radius = fmaxf(mip->radius, sqrtf(reach.x * reach.x + reach.y * reach.y));
        }
    }
}

static bool build_mip(const sil_host *host, const sil_cell *cell, sil_mip *mip,
                      const image_rect *image, uint32_t *sums) {
    mip->stride = mip->width + 2 * SIL_TEXTURE_BORDER;
    mip->last_cell = (uint32_t)(mip->width + SIL_TEXTURE_BORDER) |
                     (uint32_t)(mip->height + SIL_TEXTURE_BORDER) << 16;
    mip->cell_strides = 1 | (uint32_t)mip->stride << 16;
    mip->plane_size = (size_t)mip->stride * (size_t)(mip->height + 2 * SIL_TEXTURE_BORDER);
    mip->entries = sil_allocate(host, mip->plane_size, (size_t)mip->planes * sizeof *mip->entries);
    if (mip->entries == NULL) {
        return false;
    }
    const sil_mip *source = source_for(cell->mips, mip);
    for (int plane = 0; plane < mip->planes; plane++) {
        if (source == mip) {
            premultiply(mip, plane, image);
        } else {
            shrink(mip, plane, source, sums);
        }
        fill_border(mip, plane);
        pair_rows(mip, plane);
    }
    measure_reach(mip);
    return true;
}

static bool build_mips(const sil_texture *texture, sil_cell *cell, const image_rect *image) {
    const sil_mip kind = classify(image);
    const int most_stretched = (int)(MAX_STRETCHED_TEXELS / texture->cell_count);
    uint32_t *sums = sil_allocate(&texture->host, (size_t)image->width, sizeof *sums);
    bool built = sums != NULL;
    sil_mip *mip = cell->mips;
    for (int row = 0; row < cell->down.count; row++) {
        for (int column = 0; column < cell->across.count; column++, mip++) {
            *mip = kind;
            mip->width = cell->across.sizes[column];
            mip->height = cell->down.sizes[row];
            // A lone texel that fades into the border would flicker as it crosses pixels.
            mip->hard_edged |= mip->width == 1 || mip->height == 1;
            if (built && (row == column || mip->width * mip->height <= most_stretched ||
                          sil_min_int(mip->width, mip->height) <= ALWAYS_KEPT_SIDE)) {
                built = build_mip(&texture->host, cell, mip, image, sums);
            }
        }
    }
    sil_release(&texture->host, sums);
    return built;
}

// The frame upright, untrimmed and recoloured. NULL when out of memory.
static sil_rgba8 *restore_frame(const sil_host *host, const sil_image *image, sil_atlas_frame frame,
                                sil_color recolor) {
    const size_t count = (size_t)frame.full_width * (size_t)frame.full_height;
    sil_rgba8 *const pixels = sil_allocate(host, count, sizeof *pixels);
    if (pixels == NULL) {
        return NULL;
    }
    memset(pixels, 0, count * sizeof *pixels);
    for (int y = 0; y < frame.height; y++) {
        sil_rgba8 *const row =
            pixels + (size_t)(frame.top + y) * (size_t)frame.full_width + (size_t)frame.left;
        for (int x = 0; x < frame.width; x++) {
            const int across = frame.x + (frame.is_rotated ? frame.height - 1 - y : x);
            const int down = frame.y + (frame.is_rotated ? x : y);
            row[x] = image->pixels[(size_t)down * (size_t)image->width + (size_t)across];
        }
    }
    sil_recolor_pixels(pixels, count, recolor);
    return pixels;
}

static bool build_cell(sil_texture *texture, image_rect part, uint32_t index) {
    const sil_texture_axis across = make_axis(part.width);
    const sil_texture_axis down = make_axis(part.height);
    const size_t mip_bytes = (size_t)across.count * (size_t)down.count * sizeof(sil_mip);
    sil_cell *cell = sil_allocate(&texture->host, 1, sizeof *cell + mip_bytes);
    if (cell == NULL) {
        return false;
    }
    cell->across = across;
    cell->down = down;
    texture->cells[index] = cell;
    return build_mips(texture, cell, &part);
}

static bool build_frame(sil_texture *texture, const sil_image *image, sil_atlas_frame frame,
                        sil_color recolor, uint32_t index) {
    const int width = frame.full_width;
    const int height = frame.full_height;
    if (!frame.is_rotated && frame.width == width && frame.height == height && recolor.a == 0) {
        const size_t stride = (size_t)image->width;
        const sil_rgba8 *const first = image->pixels + (size_t)frame.y * stride + (size_t)frame.x;
        return build_cell(texture, (image_rect){first, stride, width, height}, index);
    }
    sil_rgba8 *const pixels = restore_frame(&texture->host, image, frame, recolor);
    const bool built =
        pixels != NULL &&
        build_cell(texture, (image_rect){pixels, (size_t)width, width, height}, index);
    sil_release(&texture->host, pixels);
    return built;
}

bool sil_has_colors(const sil_image *image) {
    const image_rect all = {image->pixels, (size_t)image->width, image->width, image->height};
    return classify(&all).planes > 2;
}

void sil_recolor_pixels(sil_rgba8 *pixels, size_t count, sil_color recolor) {
    for (size_t i = 0; recolor.a > 0 && i < count; i++) {
        const sil_rgba8 from = pixels[i];
        if (from.r != from.g || from.g != from.b) {
            const sil_color to = sil_recolor(
                (sil_color){(float)from.r / 255, (float)from.g / 255, (float)from.b / 255, 1},
                recolor);
            pixels[i] =
                (sil_rgba8){sil_to_byte(to.r), sil_to_byte(to.g), sil_to_byte(to.b), from.a};
        }
    }
}

bool sil_check_sprite_image(const sil_image *image, sil_error *error) {
    if (image == NULL) {
        return SIL_FAIL(
            error, "the sprite is NULL, as sil_find_sprite gives for a name that is not built in");
    }
    if (image->width < 1 || image->width > SIL_MAX_CANVAS_SIDE || image->height < 1 ||
        image->height > SIL_MAX_CANVAS_SIDE) {
        return SIL_FAIL_AS(
            error, image->width < 1 || image->height < 1 ? SIL_ERROR_INVALID : SIL_ERROR_TOO_LARGE,
            "the sprite is %d x %d pixels; each side must be from 1 to %d", image->width,
            image->height, SIL_MAX_CANVAS_SIDE);
    }
    return image->pixels != NULL || SIL_FAIL(error, "the sprite has no pixels");
}

static bool check_sequence_size(const sil_frames *frames, sil_error *error) {
    if (frames->sequence == NULL) {
        return true;
    }
    double texels = 0;
    for (uint32_t i = 0; i < frames->count; i++) {
        const sil_atlas_frame frame = sil_frame_at(frames, i);
        texels += (double)frame.full_width * frame.full_height;
    }
    return texels <= MOST_SEQUENCE_TEXELS ||
           SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                       "sprite_frame \"%s\" has %.0f pixels untrimmed; at most %d are allowed",
                       frames->sequence->name, texels, MOST_SEQUENCE_TEXELS) ||
           sil_blame_field(error, "sprite_frame");
}

static sil_texture *create_cells(const sil_host *host, const sil_image *image,
                                 const sil_frames *frames, sil_color recolor, sil_error *error) {
    const uint32_t count = frames->count;
    sil_texture *texture =
        sil_allocate(host, 1, sizeof *texture + count * (sizeof(sil_cell *) + sizeof(float)));
    bool built = texture != NULL;
    if (built) {
        *texture = (sil_texture){
            .host = *host, .columns = frames->columns, .rows = frames->rows, .cell_count = count};
        texture->is_sequence = frames->sequence != NULL && frames->columns * frames->rows == 1;
        if (texture->is_sequence && frames->sequence->ends != NULL) {
            texture->ends =
                memcpy(texture->cells + count, frames->sequence->ends, count * sizeof(float));
        }
        for (uint32_t i = 0; i < count; i++) {
            texture->cells[i] = NULL;
            built = built && build_frame(texture, image, sil_frame_at(frames, i), recolor, i);
        }
    }
    if (!built) {
        sil_destroy_texture(texture);
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for a sprite of %d x %d pixels",
                         image->width, image->height);
        return NULL;
    }
    return texture;
}

sil_texture *sil_create_texture(const sil_host *host, const sil_image *image, sil_error *error) {
    const sil_desc whole = sil_default_desc();
    return sil_create_emitter_texture(host, image, &whole, error);
}

sil_texture *sil_create_emitter_texture(const sil_host *host, const sil_image *image,
                                        const sil_desc *desc, sil_error *error) {
    return sil_create_sprite_texture(host, image, NULL, desc, (sil_color){0}, error);
}

sil_texture *sil_create_sprite_texture(const sil_host *host, const sil_image *image,
                                       const sil_atlas *atlas, const sil_desc *desc,
                                       sil_color recolor, sil_error *error) {
    const sil_flipbook *flipbook = &desc->flipbook;
    if (flipbook->columns == 0 || flipbook->rows == 0) {
        sil_set_error(error, "flipbook.columns and flipbook.rows must be at least 1");
        sil_blame_field(error, flipbook->columns == 0 ? "flipbook.columns" : "flipbook.rows");
        return NULL;
    }
    sil_frames frames;
    return sil_check_sprite_image(image, error) &&
                   sil_find_frames(desc, &(sil_sheet){image->width, image->height, atlas}, &frames,
                                   error) &&
                   check_sequence_size(&frames, error)
               ? create_cells(host, image, &frames, recolor, error)
               : NULL;
}

void sil_destroy_texture(sil_texture *texture) {
    if (texture == NULL) {
        return;
    }
    for (uint32_t index = 0; index < texture->cell_count; index++) {
        sil_cell *cell = texture->cells[index];
        for (int i = 0; cell != NULL && i < cell->across.count * cell->down.count; i++) {
            sil_release(&texture->host, cell->mips[i].entries);
        }
        sil_release(&texture->host, cell);
    }
    sil_release(&texture->host, texture);
}
