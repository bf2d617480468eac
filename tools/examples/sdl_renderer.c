#include "sdl_renderer.h"
#include "sdl_boat.h"

#include <SDL.h>

#include <math.h>
#include <string.h>

/* clang-format off */
#define GL_FUNCTIONS(X) \
    X(ACTIVETEXTURE, ActiveTexture) X(ATTACHSHADER, AttachShader) X(BINDFRAMEBUFFER, BindFramebuffer) \
    X(BINDTEXTURE, BindTexture) X(BINDVERTEXARRAY, BindVertexArray) X(BLITFRAMEBUFFER, BlitFramebuffer) \
    X(CLEAR, Clear) X(COMPILESHADER, CompileShader) X(CREATEPROGRAM, CreateProgram) \
    X(CREATESHADER, CreateShader) X(DEPTHFUNC, DepthFunc) X(DRAWARRAYSINSTANCED, DrawArraysInstanced) \
    X(ENABLE, Enable) X(FRAMEBUFFERTEXTURE2D, FramebufferTexture2D) X(GENFRAMEBUFFERS, GenFramebuffers) \
    X(GENTEXTURES, GenTextures) X(GENVERTEXARRAYS, GenVertexArrays) X(GETPROGRAMIV, GetProgramiv) \
    X(GETUNIFORMLOCATION, GetUniformLocation) X(LINKPROGRAM, LinkProgram) X(SHADERSOURCE, ShaderSource) \
    X(TEXIMAGE2D, TexImage2D) X(TEXPARAMETERI, TexParameteri) X(UNIFORMMATRIX4FV, UniformMatrix4fv) \
    X(UNIFORM1I, Uniform1i) X(UNIFORM3FV, Uniform3fv) X(USEPROGRAM, UseProgram) X(VIEWPORT, Viewport)
/* clang-format on */

#define DECLARE(UPPER, name) static PFNGL##UPPER##PROC gl##name;
GL_FUNCTIONS(DECLARE)

const float SUN_DIRECTION[3] = {-0.48f, 0.85f, 0.2f};
const float SUN_LIGHT[3] = {1.2f, 1.1f, 0.95f};
const float SKY_LIGHT[3] = {0.25f, 0.3f, 0.4f};

static const char SCREEN_VERTEX[] =
    "out vec2 clip;\n"
    "void main() {\n"
    "    clip = 4.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;\n"
    "    gl_Position = vec4(clip, 1.0, 1.0);\n"
    "}\n";

static const char BACKGROUND_FRAGMENT[] =
    "in vec2 clip; out vec4 color; uniform mat4 view, projection; uniform samplerCube sky;\n"
    "void main() {\n"
    "    vec3 ray = vec3(clip.x / projection[0].x, clip.y / projection[1].y, -1.0);\n"
    "    color = texture(sky, ray * mat3(view));\n"
    "}\n";

static const char PRESENT_FRAGMENT[] =
    "in vec2 clip; out vec4 color; uniform sampler2D scene;\n"
    "void main() {\n"
    "    vec3 radiance = texture(scene, 0.5 + 0.5 * clip).rgb;\n"
    "    color = vec4(pow(1.0 - exp(-1.5 * radiance), vec3(1.0 / 2.2)), 1.0);\n"
    "}\n";

/* Three times as wide as its height map, whose edge carries on. */
static const char TERRAIN_VERTEX[] =
    "uniform mat4 view, projection; uniform sampler2D heights; out vec3 position, albedo;\n"
    "void main() {\n"
    "    vec2 uv = vec2(gl_VertexID / 6, gl_InstanceID);\n"
    "    int corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];\n"
    "    uv = (uv + vec2(corner & 1, corner >> 1)) / 64.0 - 1.0;\n"
    "    position = vec3(12.0 * uv.x - 6.0, texture(heights, uv).r, 6.0 - 12.0 * uv.y);\n"
    "    albedo = mix(vec3(0.5, 0.42, 0.28), vec3(0.1, 0.2, 0.05), smoothstep(0.1, 0.3, "
    "position.y));\n"
    "    gl_Position = projection * view * vec4(position, 1.0);\n"
    "}\n";

static const char BOAT_VERTEX[] =
    "uniform mat4 view, projection, model; uniform vec3 corners[39]; out vec3 position, albedo;\n"
    "void main() {\n"
    "    position = (model * vec4(corners[gl_VertexID], 1.0)).xyz;\n"
    "    albedo = vec3(0.6, 0.2, 0.06);\n"
    "    gl_Position = projection * view * vec4(position, 1.0);\n"
    "}\n";

static const char SURFACE_FRAGMENT[] =
    "in vec3 position, albedo; out vec4 color; uniform sampler2D caustics; uniform mat4 model;\n"
    "uniform vec3 sun_direction, sun, sky;\n"
    "void main() {\n"
    "    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));\n"
    "    vec3 light = sun * max(dot(normal, normalize(sun_direction)), 0.0);\n"
    "    if (model[3].w == 0.0) // the boat is dry inside\n"
    "        light *= tarn_water_caustics(caustics, position, vec3(-6, 0, 6), vec2(12),\n"
    "                                     sun_direction, 1.333);\n"
    "    color = vec4(albedo * (sky + light), 1.0);\n"
    "}\n";

static GLuint make_program(const char *vertex, const char *library, const char *fragment)
{
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(
            shader, 3,
            (const char *[]){"#version 330 core\n", i ? library : "", i ? fragment : vertex}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    GLint linked = GL_FALSE;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    return linked ? program : 0;
}

/* It is left in use. */
static GLuint make_material(const char *vertex, const char *caustics_glsl)
{
    GLuint program = make_program(vertex, caustics_glsl, SURFACE_FRAGMENT);
    glUseProgram(program);
    glUniform3fv(glGetUniformLocation(program, "sun_direction"), 1, SUN_DIRECTION);
    glUniform3fv(glGetUniformLocation(program, "sun"), 1, SUN_LIGHT);
    glUniform3fv(glGetUniformLocation(program, "sky"), 1, SKY_LIGHT);
    return program;
}

static GLuint make_texture(GLenum type)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(type, texture);
    glTexParameteri(type, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return texture;
}

static frame make_frame(void)
{
    frame target = {.color = make_texture(GL_TEXTURE_2D), .depth = make_texture(GL_TEXTURE_2D)};
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.color, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, target.depth, 0);
    return target;
}

/* Bright at the horizon, and blue overhead. */
static GLuint make_sky(void)
{
    enum {
        SIDE = 32
    };
    GLuint sky = make_texture(GL_TEXTURE_CUBE_MAP);
    for (GLenum face = 0; face < 6; face++) {
        float texels[SIDE * SIDE][3];
        for (int i = 0; i < SIDE * SIDE; i++) {
            div_t place = div(i, SIDE);
            float s = (2 * (float)place.rem + 1) / SIDE - 1;
            float t = (2 * (float)place.quot + 1) / SIDE - 1;
            float up = (face == 2 ? 1 : face == 3 ? -1 : -t) / sqrtf(1 + s * s + t * t);
            float haze = expf(-3 * fmaxf(up, 0));
            texels[i][0] = 0.15f + 1.7f * haze;
            texels[i][1] = 0.4f + 1.5f * haze;
            texels[i][2] = 1.1f + haze;
        }
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGB16F, SIDE, SIDE, 0, GL_RGB,
                     GL_FLOAT, texels);
    }
    return sky;
}

/* A basin with a wavy shore, in low hills. */
float renderer_terrain_height(float x, float z)
{
    float angle = atan2f(z, x);
    float inland = hypotf(x, z) - 4.6f - 0.45f * sinf(3 * angle) - 0.25f * sinf(5 * angle + 1);
    return 0.9f * tanhf(0.45f * inland) + 0.04f * sinf(2.1f * x) * sinf(1.7f * z);
}

static GLuint make_heights(void)
{
    static float heights[TERRAIN_TEXELS][TERRAIN_TEXELS];
    for (int y = 0; y < TERRAIN_TEXELS; y++) {
        for (int x = 0; x < TERRAIN_TEXELS; x++)
            heights[y][x] =
                renderer_terrain_height(TERRAIN_SIZE * (((float)x + 0.5f) / TERRAIN_TEXELS - 0.5f),
                                        TERRAIN_SIZE * (0.5f - ((float)y + 0.5f) / TERRAIN_TEXELS));
    }
    GLuint texture = make_texture(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, TERRAIN_TEXELS, TERRAIN_TEXELS, 0, GL_RED, GL_FLOAT,
                 heights);
    return texture;
}

static GLuint make_boat(const char *caustics_glsl)
{
    float corners[3 * BOAT_TRIANGLES][3];
    for (int i = 0; i < 3 * BOAT_TRIANGLES; i++)
        memcpy(corners[i], BOAT_POSITIONS[BOAT_INDICES[i / 3][i % 3]], sizeof corners[i]);
    GLuint program = make_material(BOAT_VERTEX, caustics_glsl);
    glUniform3fv(glGetUniformLocation(program, "corners"), 3 * BOAT_TRIANGLES, corners[0]);
    return program;
}

bool renderer_start(renderer *engine, const char *caustics_glsl)
{
#define LOAD(UPPER, name) *(void **)&gl##name = SDL_GL_GetProcAddress("gl" #name);
    GL_FUNCTIONS(LOAD)

    /* Set once and for all: Tarn's calls leave them as they are. */
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDepthFunc(GL_LEQUAL);

    glActiveTexture(GL_TEXTURE1);
    engine->heights = make_heights();
    glActiveTexture(GL_TEXTURE0);
    engine->scene = make_frame();
    engine->copy = make_frame();
    engine->sky = make_sky();
    engine->boat = make_boat(caustics_glsl);
    engine->terrain = make_material(TERRAIN_VERTEX, caustics_glsl);
    glUniform1i(glGetUniformLocation(engine->terrain, "heights"), 1);
    engine->background = make_program(SCREEN_VERTEX, "", BACKGROUND_FRAGMENT);
    engine->present = make_program(SCREEN_VERTEX, "", PRESENT_FRAGMENT);
    return engine->terrain && engine->boat && engine->background && engine->present;
}

void renderer_resize(renderer *engine, int width, int height)
{
    if (width == engine->width && height == engine->height)
        return;
    engine->width = width;
    engine->height = height;
    glViewport(0, 0, width, height);
    for (int i = 0; i < 2; i++) {
        const frame *target = i ? &engine->copy : &engine->scene;
        glBindTexture(GL_TEXTURE_2D, target->color);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, width, height, 0, GL_RGBA, GL_FLOAT, NULL);
        glBindTexture(GL_TEXTURE_2D, target->depth);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, width, height, 0, GL_DEPTH_COMPONENT,
                     GL_FLOAT, NULL);
    }
}

void renderer_draw(const renderer *engine, const float view[16], const float projection[16],
                   const float boat_model[16], GLuint caustics)
{
    glBindFramebuffer(GL_FRAMEBUFFER, engine->scene.framebuffer);
    glClear(GL_DEPTH_BUFFER_BIT);
    glBindTexture(GL_TEXTURE_2D, caustics);
    const struct {
        GLuint program;
        GLsizei vertices, instances;
    } draws[] = {{engine->boat, 3 * BOAT_TRIANGLES, 1},
                 {engine->terrain, 6 * 192, 192},
                 {engine->background, 3, 1}};
    for (int i = 0; i < 3; i++) {
        GLuint program = draws[i].program;
        glUseProgram(program);
        glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view);
        glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, projection);
        if (program == engine->boat)
            glUniformMatrix4fv(glGetUniformLocation(program, "model"), 1, GL_FALSE, boat_model);
        glDrawArraysInstanced(GL_TRIANGLES, 0, draws[i].vertices, draws[i].instances);
    }
}

void renderer_copy(const renderer *engine)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, engine->scene.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, engine->copy.framebuffer);
    glBlitFramebuffer(0, 0, engine->width, engine->height, 0, 0, engine->width, engine->height,
                      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

void renderer_present(const renderer *engine)
{
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_DEPTH_BUFFER_BIT);
    glBindTexture(GL_TEXTURE_2D, engine->scene.color);
    glUseProgram(engine->present);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, 1);
}
