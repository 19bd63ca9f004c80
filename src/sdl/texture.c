#include "sillage/sdl.h"

#include <SDL.h>

#include "draw/texture.h"
#include "sdl/sdl_error.h"

// A transparent texel in the mean colour of its eight neighbours, which are all that filtering
// mixes it with.
static sil_rgba8 bled_texel(const sil_image *image, int x, int y) {
    unsigned red = 0;
    unsigned green = 0;
    unsigned blue = 0;
    unsigned weight = 0;
    for (int row = SDL_max(y - 1, 0); row <= SDL_min(y + 1, image->height - 1); row++) {
        for (int column = SDL_max(x - 1, 0); column <= SDL_min(x + 1, image->width - 1); column++) {
            const sil_rgba8 texel =
                image->pixels[(size_t)row * (size_t)image->width + (size_t)column];
            red += (unsigned)texel.r * texel.a;
            green += (unsigned)texel.g * texel.a;
            blue += (unsigned)texel.b * texel.a;
            weight += texel.a;
        }
    }
    if (weight == 0) {
        return (sil_rgba8){0};
    }
    return (sil_rgba8){(uint8_t)(red / weight), (uint8_t)(green / weight), (uint8_t)(blue / weight),
                       0};
}

static bool upload(SDL_Texture *texture, const sil_image *image) {
    sil_rgba8 *texels = SDL_calloc((size_t)image->width * (size_t)image->height, sizeof *texels);
    if (texels == NULL) {
        SDL_OutOfMemory();
        return false;
    }
    size_t index = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, index++) {
            const sil_rgba8 texel = image->pixels[index];
            texels[index] = texel.a != 0 ? texel : bled_texel(image, x, y);
        }
    }
    const int status = SDL_UpdateTexture(texture, NULL, texels, image->width * (int)sizeof *texels);
    SDL_free(texels);
    return status == 0;
}

SDL_Texture *sil_sdl_create_texture(SDL_Renderer *renderer, const sil_image *image,
                                    sil_error *error) {
    // SDL's software renderer has no limit of its own.
    if (!sil_check_sprite_image(image, error)) {
        return NULL;
    }
    errno = 0;
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, image->width, image->height);
    if (texture == NULL || !upload(texture, image)) {
        char action[64];
        SDL_snprintf(action, sizeof action, "cannot make a texture of %d by %d pixels",
                     image->width, image->height);
        sil_fail_sdl(error, action);
        SDL_DestroyTexture(texture);
        return NULL;
    }
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    return texture;
}
