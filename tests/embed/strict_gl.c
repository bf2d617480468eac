#include "embed/strict_gl.h"

#include "core/text.h"

strict_gl strict;
static bool image_is_bound, images_are_unflushed;

static void forbid(bool happened, const char *fault)
{
    if (happened && !strict.fault)
        strict.fault = fault;
}

/* ---- Image stores reach a framebuffer only after a barrier (GL 4.6, section 7.13.2) --------- */

static void APIENTRY bind_image(GLuint unit, GLuint texture, GLint level, GLboolean layered,
                                GLint layer, GLenum access, GLenum format)
{
    image_is_bound = texture != 0;
    glBindImageTexture(unit, texture, level, layered, layer, access, format);
}

static void APIENTRY dispatch(GLuint x, GLuint y, GLuint z)
{
    strict.dispatches++;
    images_are_unflushed |= image_is_bound;
    image_is_bound = false;
    glDispatchCompute(x, y, z);
}

static void APIENTRY barrier(GLbitfield bits)
{
    images_are_unflushed &= !(bits & GL_FRAMEBUFFER_BARRIER_BIT);
    glMemoryBarrier(bits);
}

static void use_framebuffer(void)
{
    forbid(images_are_unflushed, "a framebuffer was used after image stores, with no barrier");
}

static void APIENTRY draw_arrays(GLenum mode, GLint first, GLsizei count)
{
    strict.draws++;
    use_framebuffer();
    glDrawArrays(mode, first, count);
}

static void APIENTRY draw_elements(GLenum mode, GLsizei count, GLenum type, const void *indices)
{
    strict.draws++;
    use_framebuffer();
    glDrawElements(mode, count, type, indices);
}

static void APIENTRY clear(GLenum buffer, GLint index, const GLfloat *value)
{
    use_framebuffer();
    glClearBufferfv(buffer, index, value);
}

/* ---- Derivatives of centroid inputs are undefined ------------------------------------------- */

/* After each declaration "centroid in TYPE A, B;" it defines A and B as shifted copies. */
static void APIENTRY shader_source(GLuint shader, GLsizei count, const GLchar *const *strings,
                                   const GLint *lengths)
{
    require(count == 1 && !lengths);
    text_buffer text = {0};
    const char *rest = strings[0];
    for (const char *line; strict.shifts_centroids && (line = strstr(rest, "\ncentroid in "));) {
        const char *end = strchr(line, ';') + 1;
        tarn_text_append(&text, rest, (size_t)(end - rest));
        const char *name = strchr(line + strlen("\ncentroid in "), ' ');
        for (int length; name < end; name += length + 1) {
            name += strspn(name, " \n");
            length = (int)strcspn(name, ",;");
            tarn_text_format(&text,
                             "\n#define %.*s (%.*s + 0.01 * float(int(gl_FragCoord.x) & 1))\n",
                             length, name, length, name);
        }
        rest = end;
    }
    tarn_text_append(&text, rest, strlen(rest));
    glShaderSource(shader, 1, (const GLchar *[]){text.chars}, NULL);
    free(text.chars);
}

/* ---- WebGL 2 -------------------------------------------------------------------------------- */

static const GLubyte *APIENTRY get_string(GLenum name)
{
    return name == GL_VERSION ? (const GLubyte *)"OpenGL ES 3.0 (WebGL 2.0 (OpenGL ES 3.0))"
                              : glGetString(name);
}

static GLboolean APIENTRY is_enabled(GLenum name)
{
    forbid(name == GL_PRIMITIVE_RESTART_FIXED_INDEX, "WebGL has no primitive restart switch");
    return glIsEnabled(name);
}

#define NOT_EMPTY(function, type)                                                              \
    static void APIENTRY checked_##function(GLint location, GLsizei count, const type *values) \
    {                                                                                          \
        forbid(count == 0, "WebGL refuses an empty array in " #function);                      \
        function(location, count, values);                                                     \
    }
NOT_EMPTY(glUniform1fv, GLfloat)
NOT_EMPTY(glUniform2fv, GLfloat)
NOT_EMPTY(glUniform3fv, GLfloat)
NOT_EMPTY(glUniform4fv, GLfloat)
NOT_EMPTY(glUniform1iv, GLint)

static void APIENTRY get_buffer_sub_data(GLenum target, GLintptr offset, GLsizeiptr size,
                                         void *data)
{
    memcpy(data, glMapBufferRange(target, offset, size, GL_MAP_READ_BIT), (size_t)size);
    glUnmapBuffer(target);
}

typedef struct replacement {
    const char *name;
    tarn_gl_function function;
    bool is_for_webgl;
} replacement;

static const replacement REPLACEMENTS[] = {
    {"glBindImageTexture", (tarn_gl_function)bind_image, false},
    {"glDispatchCompute", (tarn_gl_function)dispatch, false},
    {"glMemoryBarrier", (tarn_gl_function)barrier, false},
    {"glDrawArrays", (tarn_gl_function)draw_arrays, false},
    {"glDrawElements", (tarn_gl_function)draw_elements, false},
    {"glClearBufferfv", (tarn_gl_function)clear, false},
    {"glShaderSource", (tarn_gl_function)shader_source, false},
    {"glGetString", (tarn_gl_function)get_string, true},
    {"glIsEnabled", (tarn_gl_function)is_enabled, true},
    {"glUniform1fv", (tarn_gl_function)checked_glUniform1fv, true},
    {"glUniform2fv", (tarn_gl_function)checked_glUniform2fv, true},
    {"glUniform3fv", (tarn_gl_function)checked_glUniform3fv, true},
    {"glUniform4fv", (tarn_gl_function)checked_glUniform4fv, true},
    {"glUniform1iv", (tarn_gl_function)checked_glUniform1iv, true},
    {"glGetBufferSubData", (tarn_gl_function)get_buffer_sub_data, true},
    {"glMapBufferRange", NULL, true},
    {"glUnmapBuffer", NULL, true},
};

tarn_gl_function strict_get_proc(void *user, const char *name)
{
    if (strict.hides_get_buffer_sub_data && strcmp(name, "glGetBufferSubData") == 0)
        return NULL;
    for (int i = 0; i < COUNT_OF(REPLACEMENTS); i++) {
        const replacement *entry = &REPLACEMENTS[i];
        if (strcmp(name, entry->name) == 0 && (fixture.is_gles || !entry->is_for_webgl))
            return entry->function;
    }
    return headless_get_proc(user, name);
}
