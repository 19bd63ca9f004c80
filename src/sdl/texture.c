#include "sillage/sdl.h"

#include <SDL.h>

#include "draw/texture.h"
#include "sdl/sdl_error.h"
#include "sdl/texture.h"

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

static bool upload(SDL_Texture *texture, const sil_image *image, bool is_straight) {
    const int pitch = image->width * (int)sizeof(sil_rgba8);
    if (!is_straight) {
        return SDL_UpdateTexture(texture, NULL, image->pixels, pitch) == 0;
    }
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
    const int status = SDL_UpdateTexture(texture, NULL, texels, pitch);
    SDL_free(texels);
    return status == 0;
}

SDL_Texture *sil_upload_texture(SDL_Renderer *renderer, const sil_image *image, bool is_straight,
                                sil_error *error) {
    // SDL's software renderer has no limit of its own.
    if (!sil_check_sprite_image(image, error)) {
        return NULL;
    }
    errno = 0;
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, image->width, image->height);
    if (texture == NULL || !upload(texture, image, is_straight)) {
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

SDL_Texture *sil_sdl_create_texture(SDL_Renderer *renderer, const sil_image *image,
                                    sil_error *error) {
    return sil_upload_texture(renderer, image, true, error);
}

static uint8_t times(uint8_t channel, uint8_t alpha) {
    return (uint8_t)((channel * alpha + 127) / 255);
}

void sil_premultiply(const sil_rgba8 *from, size_t count, sil_rgba8 *to) {
    for (size_t i = 0; i < count; i++) {
        const sil_rgba8 color = from[i];
        to[i] = (sil_rgba8){times(color.r, color.a), times(color.g, color.a),
                            times(color.b, color.a), color.a};
    }
}

sil_texture_modes sil_get_texture_modes(SDL_Texture *texture) {
    sil_texture_modes modes = {0};
    SDL_GetTextureBlendMode(texture, &modes.blend);
    SDL_GetTextureColorMod(texture, &modes.color.r, &modes.color.g, &modes.color.b);
    SDL_GetTextureAlphaMod(texture, &modes.color.a);
    return modes;
}

void sil_set_texture_modes(SDL_Texture *texture, sil_texture_modes modes) {
    SDL_SetTextureBlendMode(texture, modes.blend);
    SDL_SetTextureColorMod(texture, modes.color.r, modes.color.g, modes.color.b);
    SDL_SetTextureAlphaMod(texture, modes.color.a);
}

SDL_ScaleMode sil_get_scale_mode(SDL_Texture *texture) {
    SDL_ScaleMode mode = SDL_ScaleModeLinear;
    SDL_GetTextureScaleMode(texture, &mode);
    return mode;
}

// Unlike a blend mode, it would also reach the draws that SDL has not yet handed to the driver.
void sil_set_scale_mode(SDL_Renderer *renderer, SDL_Texture *texture, SDL_ScaleMode mode) {
    if (sil_get_scale_mode(texture) != mode) {
        SDL_RenderFlush(renderer);
        SDL_SetTextureScaleMode(texture, mode);
    }
}

bool sil_is_software_renderer(SDL_Renderer *renderer) {
    SDL_RendererInfo info;
    return SDL_GetRendererInfo(renderer, &info) == 0 && (info.flags & SDL_RENDERER_SOFTWARE) != 0;
}
