/* Internal to the GL layer. */
#ifndef TARN_GPU_DEVICE_H
#define TARN_GPU_DEVICE_H

#include "core/error.h"
#include "core/numeric.h"
#include "core/text.h"
#include "gpu/gpu.h"

#include <glad/gl.h>

#define TEXTURE_UNITS 20 /* GL 3.3 and GLES 3.0 give each stage 16, and a program at least 32 */
#define IMAGE_UNITS 4
#define BUFFER_SLOTS 8
#define MAX_DRAW_BUFFERS 16
#define WORKGROUP_WIDTH 16
#define WORKGROUP_HEIGHT 8
#define MAX_SHADER_LISTS 4

typedef struct gpu_features {
    bool es, webgl;
    bool compute, buffers; /* BUFFER_SLOTS of them in a compute shader */
    bool texture_storage, texture_level_query, texture_target_query;
    bool filter_32f;
    bool clip_control;
    bool debug;
    bool parallel_compile;
    bool indexed_masks, indexed_blending, indexed_viewports;
    bool compatibility; /* the fixed-function state exists */
    bool software;
    int version; /* 33 for 3.3 */
    int max_size, max_samples, clip_distances, draw_buffers;
    float anisotropy;
} gpu_features;

typedef struct gpu_guard gpu_guard;
typedef struct gpu_profile gpu_profile;
typedef struct gpu_vertex_shader gpu_vertex_shader;

typedef struct gpu_fence gpu_fence;

struct tarn_context {
    GladGLContext gl;
    gpu_features has;
    tarn_backend backend, wanted_backend;
    char renderer[128], gl_version[128];

    tarn_error error;
    tarn_log_function log;
    void *log_user;

    bool is_abandoned, marks_groups;
    bool is_dry_run;               /* see tarn_gpu_dry_run */
    tarn_context *precompiles_for; /* of a dry run: the context that queues its programs, or NULL */
    gpu_guard *guard;
    gpu_profile *profile;
    gpu_fence *fences;
    int fence_count, fence_capacity;
    bool images_written; /* since the last framebuffer and texture-update barrier */

    const gpu_shader_file *shaders[MAX_SHADER_LISTS];
    gpu_program *programs;
    gpu_vertex_shader *vertex_shaders;
    struct gpu_shared *shared;
    struct shared_light *light;
    gpu_pool pool;
    GLuint samplers[GPU_SAMPLER_COUNT];
    GLuint empty_vertex_array, mipmap_framebuffer;
    const gpu_program *mipmap_filters[GPU_DEPTH][2]; /* by format; even and odd sizes */
    uint64_t bytes, byte_limit;
};

typedef struct gpu_uniform {
    char name[48];
    GLint location;
    GLenum type;
    int unit;         /* of a sampler, or a buffer's slot */
    int cached_count; /* the value last set, if it is this small: setting one is slow */
    uint32_t cached[16];
} gpu_uniform;

typedef enum gpu_program_state {
    PROGRAM_QUEUED, /* GL has not seen it */
    PROGRAM_SUBMITTED,
    PROGRAM_COMPILED, /* or failed: asking will not wait */
    PROGRAM_READY
} gpu_program_state;

/* A shader of a program that is not yet ready. */
typedef struct gpu_stage {
    GLenum type; /* 0 for none */
    char *source;
    GLuint shader;
    bool is_shared;
} gpu_stage;

struct gpu_program {
    tarn_context *context;
    gpu_program *next;
    char *key;        /* its files and defines */
    const char *name; /* its last shader file */
    GLuint object;
    gpu_program_state state;
    gpu_stage stages[2];
    bool is_compute, has_buffers;
    int uniform_count;
    gpu_uniform *uniforms;
};

/* log.c */
void tarn_gpu_log(const tarn_context *context, const char *text);

/* features.c */
tarn_status tarn_gpu_load(tarn_context *context, tarn_get_proc get_proc, void *user,
                          tarn_error *error);

/* guard.c */
gpu_guard *tarn_gpu_guard_create(void);
void tarn_gpu_bind_texture(tarn_context *context, int unit, GLuint texture, GLuint sampler);
void tarn_gpu_bind_image(tarn_context *context, int unit, const gpu_field *field);
void tarn_gpu_bind_cube(tarn_context *context, int unit, GLuint texture, GLuint sampler);
void tarn_gpu_bind_buffer(tarn_context *context, int slot, GLuint buffer);
void tarn_gpu_forget_buffer(tarn_context *context, GLuint buffer);
void tarn_gpu_forget_texture(tarn_context *context, GLuint texture);
void tarn_gpu_flush_images(tarn_context *context);

/* pool.c */
typedef enum gpu_kind {
    OBJECT_TEXTURE,
    OBJECT_FRAMEBUFFER,
    OBJECT_RENDERBUFFER,
    OBJECT_BUFFER,
    OBJECT_VERTEX_ARRAY,
    OBJECT_SAMPLER
} gpu_kind;

/* A new name that the pool owns, or 0 if the pool has failed. */
GLuint tarn_gpu_generate(gpu_pool *pool, gpu_kind kind, const char *label, uint64_t bytes);
void tarn_gpu_label(const tarn_context *context, GLenum identifier, GLuint name, const char *label);

/* format.c */
typedef struct gpu_format_info {
    const char *image; /* the GLSL layout qualifier */
    GLenum internal, layout, type;
    int channels, bytes;
} gpu_format_info;

int tarn_gpu_channels(gpu_format format);

/* What the context stores for `format`, which may have more channels. */
const gpu_format_info *tarn_gpu_format(const tarn_context *context, gpu_format format);

/* field.c */
void tarn_gpu_check_framebuffer(gpu_pool *pool, const char *label, int width, int height);

/* pass.c: draws one triangle over a part of up to four targets. A NULL ends the list. */
void tarn_gpu_rasterize(const gpu_program *program, const gpu_field *const *targets,
                        const int part[4], const gpu_input *inputs);

/* mipmap.c */
int tarn_gpu_count_levels(int width, int height);

/* Compiles the filters, and zeroes the levels above the first. */
void tarn_gpu_prepare_mipmaps(gpu_pool *pool, const gpu_field *field);

/* source.c */
extern const gpu_shader_file tarn_shader_files[];
const gpu_shader_file *tarn_gpu_find_shader(const tarn_context *context, const char *name);

/* Appends the whole text of one shader: the preamble, then `files`, which ends with NULL. */
tarn_status tarn_gpu_assemble(const tarn_context *context, GLenum stage, const char *defines,
                              const char *const *files, text_buffer *source, tarn_error *error);

/* compile.c */
tarn_status tarn_gpu_finish_program(gpu_program *program, tarn_error *error);
void tarn_gpu_free_program(gpu_program *program);
void tarn_gpu_release_programs(tarn_context *context);

/* inputs.c */
void tarn_gpu_create_samplers(tarn_context *context);
void tarn_gpu_use(const gpu_program *program, const gpu_input *inputs);

/* profile.c: marks the end of a pass. */
void tarn_gpu_profile_mark(const gpu_program *program);

/* The fence of a buffer that is read back. `create` is false without memory; the others do nothing
 * for a buffer that has none. */
bool tarn_gpu_fence_create(tarn_context *context, GLuint buffer);
void tarn_gpu_fence_destroy(tarn_context *context, GLuint buffer);
void tarn_gpu_fence_insert(tarn_context *context, GLuint buffer);
void tarn_gpu_fence_wait(tarn_context *context, GLuint buffer);

/* Waits for all the work so far, before a read that waits anyway. */
void tarn_gpu_wait_for_all(const tarn_context *context);

#endif
