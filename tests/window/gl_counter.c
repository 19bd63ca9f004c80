// Counts what SDL asks of OpenGL, and writes a line for each frame to the file GL_COUNTS. SDL loads
// it in place of libGL when SDL_OPENGL_LIBRARY names it, and finds the rest of GLX through it.
#include <GL/glx.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct frame_counts {
    long draws, vertex_bytes, uploads, texture_bytes, state_changes, clears;
    double pixels; // The area of all triangles, clipped or not.
} frame_counts;

static frame_counts counts;
static const char *vertices;
static GLsizei vertex_size;

static void vertex_pointer(GLint size, GLenum type, GLsizei stride, const void *pointer) {
    vertices = pointer;
    vertex_size = stride;
    glVertexPointer(size, type, stride, pointer);
}

// SDL keeps its vertices in ordinary memory, so the driver has to copy all that are drawn.
static void draw_arrays(GLenum mode, GLint first, GLsizei count) {
    counts.draws++;
    counts.vertex_bytes += (long)count * vertex_size;
    for (int i = first; mode == GL_TRIANGLES && i < first + count; i += 3) {
        float at[3][2];
        for (int corner = 0; corner < 3; corner++) {
            memcpy(at[corner], vertices + (long)(i + corner) * vertex_size, sizeof at[corner]);
        }
        counts.pixels += (double)fabsf((at[1][0] - at[0][0]) * (at[2][1] - at[0][1]) -
                                       (at[2][0] - at[0][0]) * (at[1][1] - at[0][1])) /
                         2;
    }
    glDrawArrays(mode, first, count);
}

static void upload(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                   GLenum format, GLenum type, const void *pixels) {
    counts.uploads++;
    counts.texture_bytes += 4L * width * height;
    glTexSubImage2D(target, level, x, y, width, height, format, type, pixels);
}

static void clear(GLbitfield mask) {
    counts.clears++;
    glClear(mask);
}

static void bind_texture(GLenum target, GLuint texture) {
    counts.state_changes++;
    glBindTexture(target, texture);
}

static void set_filter(GLenum target, GLenum name, GLint value) {
    counts.state_changes++;
    glTexParameteri(target, name, value);
}

static void set_scissor(GLint x, GLint y, GLsizei width, GLsizei height) {
    counts.state_changes++;
    glScissor(x, y, width, height);
}

// SDL calls it once for each change to a blend mode other than none.
static void set_blend(GLenum equation) {
    counts.state_changes++;
    glBlendEquation(equation);
}

static void swap_buffers(Display *display, GLXDrawable drawable) {
    FILE *const file = fopen(getenv("GL_COUNTS"), "a");
    fprintf(file, "%ld %ld %ld %ld %ld %ld %.0f\n", counts.draws, counts.vertex_bytes,
            counts.uploads, counts.texture_bytes, counts.state_changes, counts.clears,
            counts.pixels);
    fclose(file);
    counts = (frame_counts){0};
    glXSwapBuffers(display, drawable);
}

typedef void any_function(void);

any_function *glXGetProcAddressARB(const GLubyte *name) {
    static const struct {
        const char *name;
        any_function *function;
    } counted[] = {
        {"glVertexPointer", (any_function *)vertex_pointer},
        {"glDrawArrays", (any_function *)draw_arrays},
        {"glTexSubImage2D", (any_function *)upload},
        {"glClear", (any_function *)clear},
        {"glBindTexture", (any_function *)bind_texture},
        {"glTexParameteri", (any_function *)set_filter},
        {"glScissor", (any_function *)set_scissor},
        {"glBlendEquation", (any_function *)set_blend},
        {"glXSwapBuffers", (any_function *)swap_buffers},
    };
    for (size_t i = 0; i < sizeof counted / sizeof counted[0]; i++) {
        if (strcmp((const char *)name, counted[i].name) == 0) {
            return counted[i].function;
        }
    }
    return glXGetProcAddress(name);
}
