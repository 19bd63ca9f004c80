#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <SDL_image.h>

#include "art/png_builder.h"
#include "sillage/image.h"
#include "support/support.h"

static const char scratch[] = "image_test.scratch";
static const png_parts two_greys = {PNG_GREY, 8, .row = BYTES(10, 200)};

static void store(const uint8_t *bytes, size_t size) {
    FILE *file = fopen(scratch, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static sil_image load(const uint8_t *bytes, size_t size) {
    store(bytes, size);
    sil_image image = {0};
    sil_error error;
    if (!sil_sdl_load_image(scratch, &image, &error)) {
        fail_msg("%s", error.message);
    }
    return image;
}

static void assert_path_refused(const char *path, const char *cause) {
    sil_image image = {.width = 7};
    sil_error error;
    assert_false(sil_sdl_load_image(path, &image, &error));
    assert_int_equal(image.width, 7);
    assert_memory_equal(error.message, path, strlen(path));
    assert_contains(error.message, cause);
    assert_false(sil_sdl_load_image(path, &image, NULL));
}

static void assert_refused(const uint8_t *bytes, size_t size, const char *cause) {
    store(bytes, size);
    assert_path_refused(scratch, cause);
}

// Two pixels each.
static const struct {
    const char *name;
    png_parts parts;
    sil_rgba8 pixels[2];
} kinds[] = {
    {"RGBA",
     {PNG_RGBA, 8, .row = BYTES(255, 200, 100, 128, 1, 2, 3, 0)},
     {{255, 200, 100, 128}, {1, 2, 3, 0}}},
    {"16-bit RGBA",
     {PNG_RGBA, 16, .row = BYTES(255, 255, 9, 0, 0, 0, 128, 200, 1, 1, 2, 2, 3, 3, 4, 4)},
     {{255, 9, 0, 128}, {1, 2, 3, 4}}},
    {"RGB", {PNG_RGB, 8, .row = BYTES(1, 2, 3, 4, 5, 6)}, {{1, 2, 3, 255}, {4, 5, 6, 255}}},
    {"keyed RGB",
     {PNG_RGB, 8, BYTES(1, 2, 3, 4, 5, 6), .transparency = BYTES(0, 4, 0, 5, 0, 6)},
     {{1, 2, 3, 255}, {4, 5, 6, 0}}},
    {"keyed 16-bit RGB",
     {PNG_RGB, 16, BYTES(1, 1, 2, 2, 3, 3, 4, 0, 5, 0, 6, 0),
      .transparency = BYTES(4, 0, 5, 0, 6, 0)},
     {{1, 2, 3, 255}, {4, 5, 6, 0}}},
    {"grey", {PNG_GREY, 8, .row = BYTES(10, 200)}, {{10, 10, 10, 255}, {200, 200, 200, 255}}},
    {"1-bit grey", {PNG_GREY, 1, .row = BYTES(0x40)}, {{0, 0, 0, 255}, {255, 255, 255, 255}}},
    {"4-bit grey", {PNG_GREY, 4, .row = BYTES(0x5f)}, {{85, 85, 85, 255}, {255, 255, 255, 255}}},
    {"16-bit grey",
     {PNG_GREY, 16, .row = BYTES(10, 0, 200, 255)},
     {{10, 10, 10, 255}, {200, 200, 200, 255}}},
    {"keyed grey",
     {PNG_GREY, 8, BYTES(10, 200), .transparency = BYTES(0, 200)},
     {{10, 10, 10, 255}, {200, 200, 200, 0}}},
    {"keyed 4-bit grey",
     {PNG_GREY, 4, BYTES(0x5f), .transparency = BYTES(0, 5)},
     {{85, 85, 85, 0}, {255, 255, 255, 255}}},
    {"keyed 16-bit grey",
     {PNG_GREY, 16, BYTES(10, 0, 200, 255), .transparency = BYTES(10, 0)},
     {{10, 10, 10, 0}, {200, 200, 200, 255}}},
    {"grey with alpha",
     {PNG_GREY_ALPHA, 8, .row = BYTES(10, 20, 200, 255)},
     {{10, 10, 10, 20}, {200, 200, 200, 255}}},
    {"16-bit grey with alpha",
     {PNG_GREY_ALPHA, 16, .row = BYTES(10, 0, 20, 0, 200, 255, 255, 255)},
     {{10, 10, 10, 20}, {200, 200, 200, 255}}},
    {"2-bit palette",
     {PNG_PALETTE, 2, BYTES(0x40), .palette = BYTES(1, 2, 3, 4, 5, 6)},
     {{4, 5, 6, 255}, {1, 2, 3, 255}}},
    {"palette with a clear entry",
     {PNG_PALETTE, 8, BYTES(0, 1), BYTES(1, 2, 3, 1, 2, 3), BYTES(0)},
     {{1, 2, 3, 0}, {1, 2, 3, 255}}},
    {"palette with alpha",
     {PNG_PALETTE, 8, BYTES(0, 1), BYTES(1, 2, 3, 4, 5, 6), BYTES(40, 128)},
     {{1, 2, 3, 40}, {4, 5, 6, 128}}},
};

static void every_kind_of_png_loads_as_straight_rgba(NO_STATE) {
    int wrong = 0;
    for (size_t i = 0; i < SIL_COUNT_OF(kinds); i++) {
        const test_bytes file = build_png(2, 1, &kinds[i].parts);
        sil_image image = load(file.data, file.size);
        assert_int_equal(image.width, 2);
        assert_int_equal(image.height, 1);
        for (int x = 0; x < 2; x++) {
            const sil_rgba8 got = image.pixels[x];
            if (memcmp(&got, &kinds[i].pixels[x], sizeof got) != 0) {
                print_error("%s: pixel %d is %d %d %d %d\n", kinds[i].name, x, got.r, got.g, got.b,
                            got.a);
                wrong++;
            }
        }
        sil_sdl_free_image(&image);
        assert_null(image.pixels);
    }
    assert_int_equal(wrong, 0);
}

static void what_is_no_image_is_refused_with_the_cause(NO_STATE) {
    assert_path_refused("no such sprite.png", "No such file");
    assert_path_refused(SOURCE_DIR "/assets", "folder");
    assert_path_refused(SOURCE_DIR "/CMakeLists.txt", "not an image");
    assert_refused((const uint8_t *)"", 0, "empty");
    assert_refused((const uint8_t *)"GIF89a\1\0\1\0", 10, "expected a PNG or JPEG");
    assert_int_equal(truncate(scratch, SIL_SDL_MAX_IMAGE_FILE + 1L), 0);
    assert_path_refused(scratch, "the file is too large");
}

static void a_cut_or_damaged_png_is_refused(NO_STATE) {
    test_bytes file = build_png(2, 1, &two_greys);
    for (size_t size = 8; size < file.size; size++) {
        assert_refused(file.data, size, "truncated");
    }
    file.data[file.size - 21] ^= 1; // The last pixel.
    assert_refused(file.data, file.size, "damaged");
    file = build_png(2, 3, &two_greys);
    assert_refused(file.data, file.size, "damaged");
}

static void a_declared_size_is_checked_before_decoding(NO_STATE) {
    test_bytes file = build_png(12000, 12000, &two_greys);
    assert_refused(file.data, file.size,
                   "too large: 12000 x 12000 pixels; a side may have 1 to 4096");
    file = build_png(2, SIL_SDL_MAX_IMAGE_SIDE + 1, &two_greys);
    assert_refused(file.data, file.size, "too large");
    file = build_png(0, 1, &two_greys);
    assert_refused(file.data, file.size, "empty");

    const test_bytes jpeg =
        BYTES(0xff, 0xd8, 0xff, 0xc2, 0, 11, 8, 0, 5, 0x20, 0, 1, 1, 0x11, 0, 0xff, 0xd9);
    assert_refused(jpeg.data, jpeg.size, "too large: 8192 x 5");
}

static void a_jpeg_loads_unless_it_is_cut(NO_STATE) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 21, 10, 24, SDL_PIXELFORMAT_RGB24);
    SDL_FillRect(surface, NULL, SDL_MapRGB(surface->format, 200, 100, 50));
    uint8_t file[4096];
    SDL_RWops *stream = SDL_RWFromMem(file, sizeof file);
    assert_int_equal(IMG_SaveJPG_RW(surface, stream, 0, 95), 0);
    const size_t size = (size_t)SDL_RWtell(stream);
    SDL_RWclose(stream);
    SDL_FreeSurface(surface);

    sil_image image = load(file, size);
    assert_int_equal(image.width, 21);
    assert_int_equal(image.height, 10);
    const sil_rgba8 last = image.pixels[21 * 10 - 1];
    assert_near(last.r, 200, 3);
    assert_near(last.b, 50, 3);
    assert_int_equal(last.a, 255);
    sil_sdl_free_image(&image);
    for (size_t cut = 3; cut < size; cut++) {
        assert_refused(file, cut, "truncated");
    }
}

static void a_cmyk_jpeg_is_refused(NO_STATE) {
    const test_bytes jpeg = BYTES(0xff, 0xd8, 0xff, 0xc0, 0, 8, 8, 0, 5, 0, 5, 4, 0xff, 0xd9);
    assert_refused(jpeg.data, jpeg.size, "CMYK");
}

static void encoding_loses_nothing(NO_STATE) {
    // Noise does not compress, so the buffer grows several times.
    enum { WIDTH = SIL_SDL_MAX_IMAGE_SIDE, HEIGHT = 7 };
    static sil_rgba8 pixels[WIDTH * HEIGHT];
    test_random random = {1};
    for (size_t i = 0; i < SIL_COUNT_OF(pixels); i++) {
        const uint64_t bits = random_bits(&random);
        pixels[i] = (sil_rgba8){bits, bits >> 8, bits >> 16, bits >> 24};
    }
    sil_sdl_png png;
    assert_true(sil_sdl_encode_png(&(sil_image){WIDTH, HEIGHT, pixels}, &png, NULL));
    sil_image image = load(png.bytes, png.size);
    assert_int_equal(image.width, WIDTH);
    assert_int_equal(image.height, HEIGHT);
    assert_memory_equal(image.pixels, pixels, sizeof pixels);
    sil_sdl_free_image(&image);
    sil_sdl_free_png(&png);
    assert_null(png.bytes);
}

static sil_error_code code_of(const char *path) {
    sil_image image;
    sil_error error;
    assert_false(sil_sdl_load_image(path, &image, &error));
    return error.code;
}

static void a_refusal_has_its_code(NO_STATE) {
    assert_int_equal(code_of("no such image.png"), SIL_ERROR_NOT_FOUND);
    store((const uint8_t *)"GIF89a", 6);
    assert_int_equal(code_of(scratch), SIL_ERROR_INVALID);
    assert_int_equal(truncate(scratch, SIL_SDL_MAX_IMAGE_FILE + 1), 0);
    assert_int_equal(code_of(scratch), SIL_ERROR_TOO_LARGE);
}

static void an_impossible_size_is_not_encoded(NO_STATE) {
    const sil_rgba8 pixel = {0};
    const sil_image images[] = {{0, 1, &pixel}, {1, -1, &pixel}, {40000, 40000, &pixel}};
    for (size_t i = 0; i < SIL_COUNT_OF(images); i++) {
        sil_sdl_png png = {0};
        sil_error error;
        assert_false(sil_sdl_encode_png(&images[i], &png, &error));
        assert_contains(error.message, "cannot encode");
        assert_null(png.bytes);
    }
}

TEST_MAIN(TEST(every_kind_of_png_loads_as_straight_rgba),
          TEST(what_is_no_image_is_refused_with_the_cause), TEST(a_cut_or_damaged_png_is_refused),
          TEST(a_declared_size_is_checked_before_decoding), TEST(a_jpeg_loads_unless_it_is_cut),
          TEST(a_cmyk_jpeg_is_refused), TEST(a_refusal_has_its_code), TEST(encoding_loses_nothing),
          TEST(an_impossible_size_is_not_encoded))
