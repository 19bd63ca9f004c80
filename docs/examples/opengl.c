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

static GLuint upload_sprite(const sil_image *sprite) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, sprite->width, sprite->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, sprite->pixels);
    glEnable(GL_TEXTURE_2D);
    return texture;
}

static void draw_batch(const sil_quad_batch *batch, void *user) {
    (void)user;
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, batch->blend == SIL_BLEND_ADDITIVE ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glVertexPointer(2, GL_FLOAT, 0, batch->positions);
    glColorPointer(4, GL_UNSIGNED_BYTE, 0, batch->colors);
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
    GLuint textures[SIL_MAX_EMITTERS] = {0};
    for (int i = 0; i < effect.count; i++) {
        textures[i] = upload_sprite(sil_find_sprite(effect.emitters[i].sprite));
    }

    // 20 by 13 world units fill clip space, in which y is up as it is in the world.
    const sil_view view = {.origin = {0, 0}, .scale = {1 / 10.0f, 1 / 6.5f}};
    const sil_vec2 origin = {0, 0};
    const sil_system_def def = sil_default_system_def();
    sil_system *system = sil_create_system(&def);
    sil_batcher *batcher = sil_create_batcher(&def.host, draw_batch, NULL);
    require(system != NULL && batcher != NULL && sil_play_effect(system, &effect, 0.0, origin),
            "out of memory");
    while (!wants_to_quit()) {
        // Any step is exact, so the frame's own time will do.
        const double now = (double)SDL_GetTicks64() / 1000;
        sil_update(system, now, origin);
        if (sil_is_finished(system)) {
            sil_restart(system, now, origin);
        }
        glClear(GL_COLOR_BUFFER_BIT);
        for (int i = 0; i < effect.count; i++) {
            glBindTexture(GL_TEXTURE_2D, textures[i]);
            sil_batcher_add_emitter(batcher, system, i, 1, view);
            sil_batcher_flush(batcher);
        }
        SDL_GL_SwapWindow(window);
    }

    sil_destroy_batcher(batcher);
    sil_destroy_system(system);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
