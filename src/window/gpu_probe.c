#include "window/gpu_probe.h"

#include <string.h>

#include "core/host.h"
#include "platform/process.h"

bool sil_may_have_gpu(void) {
    return !SDL_GetHintBoolean("LIBGL_ALWAYS_SOFTWARE", SDL_FALSE) && sil_may_have_gpu_device();
}

bool sil_is_software_gl(const char *name) {
    static const char *const marks[] = {"llvmpipe", "softpipe",    "swrast",
                                        "Software", "SwiftShader", "GDI Generic"};
    for (size_t index = 0; index < SIL_COUNT_OF(marks); index++) {
        if (strstr(name, marks[index]) != NULL) {
            return true;
        }
    }
    return false;
}

static const char *gl_renderer_name(void) {
    enum { GL_RENDERER_NAME = 0x1F01 };
    const char *(*get_string)(unsigned name) = NULL;
    // ISO C has no cast from an object pointer to a function pointer.
    const void *address = SDL_GL_GetProcAddress("glGetString");
    memcpy(&get_string, &address, sizeof get_string);
    return get_string != NULL ? get_string(GL_RENDERER_NAME) : NULL;
}

bool sil_has_real_gpu(SDL_Renderer *renderer) {
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0 || (info.flags & SDL_RENDERER_ACCELERATED) == 0) {
        return false;
    }
    if (strstr(info.name, "opengl") == NULL) {
        return true;
    }
    const char *name = gl_renderer_name();
    return name != NULL && !sil_is_software_gl(name);
}
