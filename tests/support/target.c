#include "support/target.h"

static void release_target(void *object)
{
    target *frame = object;
    glDeleteFramebuffers(1, &frame->framebuffer);
    (frame->samples ? glDeleteRenderbuffers
                    : glDeleteTextures)(2, (GLuint[]){frame->color, frame->depth});
}

static GLuint attach(const target *frame, GLenum attachment, GLenum format)
{
    GLuint name = 0;
    if (frame->samples) {
        glGenRenderbuffers(1, &name);
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, frame->samples, format, frame->width,
                                         frame->height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
        return name;
    }
    bool is_bytes = format == GL_RGBA8 || format == GL_SRGB8_ALPHA8;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, frame->width, frame->height, 0,
                 attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT : GL_RGBA,
                 is_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, name, 0);
    glBindTexture(GL_TEXTURE_2D, 0);
    return name;
}

target *new_target(int width, int height, GLenum format, int samples)
{
    target *frame = until_test_ends(scratch(1, sizeof *frame), release_target);
    *frame = (target){.format = format, .width = width, .height = height, .samples = samples};
    glGenFramebuffers(1, &frame->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, frame->framebuffer);
    frame->color = attach(frame, GL_COLOR_ATTACHMENT0, format);
    frame->depth = attach(frame, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
    require(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE);
    clear_target(frame, (const float[4]){0}, 1);
    return frame;
}

void clear_target(const target *frame, const float color[4], float depth)
{
    glBindFramebuffer(GL_FRAMEBUFFER, frame->framebuffer);
    glClearBufferfv(GL_COLOR, 0, color);
    glClearBufferfv(GL_DEPTH, 0, &depth);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

grid read_target(const target *frame)
{
    GLuint source = frame->framebuffer;
    if (frame->samples) {
        source = new_target(frame->width, frame->height, frame->format, 0)->framebuffer;
        glBindFramebuffer(GL_READ_FRAMEBUFFER, frame->framebuffer);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, source);
        glBlitFramebuffer(0, 0, frame->width, frame->height, 0, 0, frame->width, frame->height,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    bool is_bytes = frame->format == GL_RGBA8 || frame->format == GL_SRGB8_ALPHA8;
    grid pixels = grid_make(frame->width, frame->height, 4);
    void *stored = scratch(grid_count(pixels), sizeof(float));
    glBindFramebuffer(GL_FRAMEBUFFER, source);
    glReadPixels(0, 0, frame->width, frame->height, GL_RGBA, is_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT,
                 stored);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    for (size_t i = 0; i < grid_count(pixels); i++)
        pixels.values[i] = is_bytes ? ((uint8_t *)stored)[i] / 255.0 : ((float *)stored)[i];
    return pixels;
}

tarn_view view_of(const target *frame)
{
    tarn_view view = tarn_view_defaults();
    view.framebuffer = frame->framebuffer;
    view.viewport[2] = frame->width;
    view.viewport[3] = frame->height;
    view.encoding = TARN_ENCODING_LINEAR;
    view.tone_map = 0;
    return view;
}

void look_at(tarn_view *view, vec3s eye, vec3s point, float field_of_view_degrees)
{
    float aspect = (float)view->viewport[2] / (float)view->viewport[3];
    matrix_store(glms_lookat(eye, point, (vec3s){{0, 1, -1}}), view->view);
    matrix_store(glms_perspective(to_radians(field_of_view_degrees), aspect, 0.5f, 50),
                 view->projection);
}

static void add_shader(GLuint program, GLenum type, const char *library, const char *body)
{
    const char *parts[] = {
        fixture.is_gles ? "#version 300 es\nprecision highp float;\n" : "#version 330 core\n",
        library,
        type != GL_FRAGMENT_SHADER ? ""
        : fixture.is_gles ? "in vec2 uv; out vec4 color; uniform highp sampler2D first, second;\n"
                          : "in vec2 uv; out vec4 color; uniform sampler2D first, second;\n",
        body};
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    char log[2048] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    if (!compiled)
        check_failed(__FILE__, __LINE__, "%s", log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint host_program(const char *library, const char *body)
{
    GLuint program = glCreateProgram();
    add_shader(program, GL_VERTEX_SHADER, "",
               "out vec2 uv; void main() { uv = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1); "
               "gl_Position = vec4(2.0 * uv - 1.0, 1.0, 1.0); }");
    add_shader(program, GL_FRAGMENT_SHADER, library, body);
    glLinkProgram(program);
    return program;
}

void host_pass(const target *frame, const char *library, const char *body, GLuint first,
               GLuint second)
{
    GLuint program = host_program(library, body);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "second"), 1);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, second);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, first);

    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glBindFramebuffer(GL_FRAMEBUFFER, frame->framebuffer);
    glViewport(0, 0, frame->width, frame->height);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_DEPTH_TEST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glUseProgram(0);
    glDeleteVertexArrays(1, &vertex_array);
    glDeleteProgram(program);
}

tarn_water_params bare_water(void)
{
    tarn_water_params params = tarn_water_defaults();
    params.ripples = params.caustics = 0;
    params.bump_strength = params.fog_density = params.rim_strength = params.highlight = 0;
    params.turbidity = params.shore_softness = 0;
    memset(params.absorption, 0, sizeof params.absorption);
    memset(params.water_color, 0, sizeof params.water_color);
    return params;
}
