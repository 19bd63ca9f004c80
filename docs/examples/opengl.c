// A renderer of your own: the core's quads, drawn by OpenGL. SDL only opens the window.
// `opengl [NAME]` plays the fountain or another built-in effect. Escape quits.
#include <SDL.h>
#include <SDL_opengl.h>
#include <sillage/sillage.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 624 };

static void require(bool condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "opengl: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

static GLubyte times(int channel, int alpha) {
    return (GLubyte)((channel * alpha + 127) / 255);
}

static sil_rgba8 premultiplied(sil_rgba8 c) {
    return (sil_rgba8){times(c.r, c.a), times(c.g, c.a), times(c.b, c.a), c.a};
}

// Premultiplied texels serve all four blends, and give no halo.
static GLuint upload_sprite(const sil_image *sprite) {
    const size_t count = (size_t)sprite->width * (size_t)sprite->height;
    sil_rgba8 *texels = malloc(count * sizeof *texels);
    require(texels != NULL, "out of memory");
    for (size_t i = 0; i < count; i++) {
        texels[i] = premultiplied(sprite->pixels[i]);
    }
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, sprite->width, sprite->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texels);
    free(texels);
    glEnable(GL_TEXTURE_2D);
    return texture;
}

// Uploads a built-in sprite when it is first used. With an atlas, put that in the sheet too.
static bool find_sprite(const sil_desc *desc, sil_batch_sprite *sprite, void *user) {
    GLuint *textures = user;
    const sil_image *image = sil_find_sprite(desc->sprite);
    size_t index = 0;
    while (sil_find_sprite(sil_sprite_name(index)) != image) {
        index++;
    }
    if (textures[index] == 0) {
        textures[index] = upload_sprite(image);
    }
    sprite->texture = &textures[index];
    sprite->sheet = (sil_sheet){image->width, image->height, NULL};
    return true;
}

static void draw_batch(const sil_quad_batch *batch, void *user) {
    (void)user;
    // In the blend "premultiplied", a colour's alpha does not dim it.
    static sil_rgba8 colors[4 * SIL_BATCH_CAPACITY];
    for (int i = 0; i < 4 * batch->count; i++) {
        const sil_rgba8 color = batch->colors[i];
        colors[i] = batch->blend == SIL_BLEND_PREMULTIPLIED ? color : premultiplied(color);
    }
    const bool is_sharp = batch->filter == SIL_FILTER_NEAREST;
    glBindTexture(GL_TEXTURE_2D, *(const GLuint *)batch->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_sharp ? GL_NEAREST : GL_LINEAR);
    glEnable(GL_BLEND);
    glBlendFunc(batch->blend == SIL_BLEND_MULTIPLY ? GL_DST_COLOR : GL_ONE,
                batch->blend == SIL_BLEND_ADDITIVE ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glVertexPointer(2, GL_FLOAT, 0, batch->positions);
    glColorPointer(4, GL_UNSIGNED_BYTE, 0, colors);
    glTexCoordPointer(2, GL_FLOAT, 0, batch->uvs);
    glDrawElements(GL_TRIANGLES, 6 * batch->count, GL_UNSIGNED_SHORT, batch->indices);
}

static bool wants_to_quit(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
            return true;
        }
    }
    return false;
}

int main(int argc, char **argv) {
    static sil_effect effect;
    require(sil_find_effect(argc > 1 ? argv[1] : "fountain", &effect),
            "no such preset; `sillage list --all` names them");

    require(SDL_Init(SDL_INIT_VIDEO) == 0, SDL_GetError());
    SDL_Window *window = SDL_CreateWindow("Sillage - OpenGL", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    require(window != NULL, SDL_GetError());
    SDL_GLContext context = SDL_GL_CreateContext(window);
    require(context != NULL, SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    glClearColor(8 / 255.0f, 10 / 255.0f, 22 / 255.0f, 1);
    GLuint *textures = calloc(sil_sprite_count(), sizeof *textures);
    require(textures != NULL, "out of memory");

    // 20 by 13 world units fill clip space, in which y is up as it is in the world.
    const sil_view view = {.origin = {0, 0}, .scale = {1 / 10.0f, 1 / 6.5f}};
    const sil_vec2 origin = {0, 0};
    const sil_system_def def = sil_default_system_def();
    sil_system *system = sil_create_system(&def);
    sil_batcher *batcher = sil_create_batcher(&def.host, draw_batch, textures);
    require(system != NULL && batcher != NULL && sil_play_effect(system, &effect, 0.0, origin),
            "out of memory");
    sil_batcher_set_sprites(batcher, find_sprite);
    while (!wants_to_quit()) {
        // Any step is exact, so the frame's own time will do.
        const double now = (double)SDL_GetTicks64() / 1000;
        sil_update(system, now, origin);
        if (sil_is_finished(system)) {
            sil_restart(system, now, origin);
        }
        glClear(GL_COLOR_BUFFER_BIT);
        sil_batcher_add(batcher, system, 1, view);
        sil_batcher_flush(batcher);
        SDL_GL_SwapWindow(window);
    }

    sil_destroy_batcher(batcher);
    sil_destroy_system(system);
    free(textures);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
