/* The GL layer: the only code that calls GL or knows the back end.
 *
 * Everything here but the profile must be called between tarn_context_begin and tarn_context_end.
 */
#ifndef TARN_GPU_GPU_H
#define TARN_GPU_GPU_H

#include "core/error.h"

#include <tarn/tarn.h>

#include <stdbool.h>

/* ---- The context --------------------------------------------------------------------------- */

/* Where a public call writes its error. */
tarn_error *tarn_gpu_error(tarn_context *context);

/* Logs the context's error if `status` is a failure, and returns `status`. Public calls end with
 * it. */
tarn_status tarn_gpu_report(tarn_context *context, tarn_status status);

/* Sets the context's error, logs it, and returns `status`. */
tarn_status tarn_gpu_fail(tarn_context *context, tarn_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* tarn_params_export, with a failure logged: the body of a public `get_params`. */
tarn_status tarn_gpu_export(tarn_context *context, const tarn_param_table *table, const void *ours,
                            void *theirs);

/* tarn_context_begin and tarn_context_end, with a debug group around the calls between. */
void tarn_gpu_enter(tarn_context *context, const char *name);
void tarn_gpu_leave(tarn_context *context);

/* Where the context keeps the light of render/lighting.h, which it frees. It starts as NULL. */
struct shared_light **tarn_gpu_shared_light(tarn_context *context);

/* The back end that was asked for, which may be auto. */
tarn_backend tarn_gpu_wanted_backend(const tarn_context *context);

/* Whether the renderer runs on the CPU. */
bool tarn_gpu_is_software(const tarn_context *context);

/* Waits until the GPU has done all that was submitted. */
void tarn_gpu_finish(tarn_context *context);

/* ---- Pools -----------------------------------------------------------------------------------
 * A pool owns GL objects that are released together. After a failure it creates nothing more and
 * keeps the first error, so that creation is a plain list with one check at its end. */

typedef struct gpu_object gpu_object;

typedef struct gpu_pool {
    tarn_context *context;
    gpu_object *objects;
    int count, capacity;
    uint64_t bytes;
    tarn_error error;
} gpu_pool;

gpu_pool tarn_gpu_pool(tarn_context *context);

/* If the pool has failed: releases it, and makes its error the context's. */
tarn_status tarn_gpu_pool_check(gpu_pool *pool);

/* Makes the first error among several pools the context's, and releases none. */
tarn_status tarn_gpu_pools_check(tarn_context *context, gpu_pool *const *pools, int count);

void tarn_gpu_pool_release(gpu_pool *pool);

/* The bytes that `allocate` asks of its pools. It gets a context with no GL, whose pools have
 * already failed, so it makes nothing and must run no pass. */
uint64_t tarn_gpu_dry_run(void (*allocate)(tarn_context *context, const void *user),
                          const void *user);

/* Queues the programs that `allocate` asks for in such a dry run, to be compiled together. It makes
 * no GL call: see tarn_context_poll_shaders. */
void tarn_gpu_precompile(tarn_context *context,
                         void (*allocate)(tarn_context *context, const void *user),
                         const void *user);

/* ---- Fields: textures that passes write ---------------------------------------------------- */

/* Whether fp32 textures can be filtered and have mipmaps. */
bool tarn_gpu_filters_32f(const tarn_context *context);

typedef enum gpu_format {
    GPU_NO_FORMAT,
    GPU_RGBA8,
    GPU_R16F,
    GPU_RG16F,
    GPU_RG16F_DRAWN, /* never a kernel's target, so GLES need not pad it */
    GPU_RGBA16F,
    GPU_R32F,
    GPU_RG32F,
    GPU_RGBA32F,
    GPU_RGBA32UI, /* for arrays alone */
    GPU_DEPTH
} gpu_format;

typedef struct gpu_field {
    uint32_t texture, framebuffer;
    int width, height;
    gpu_format format;
    int level; /* the mipmap level that a pass writes; 0 outside the GL layer */
} gpu_field;

/* A pass reads `now` and writes `next`; then they swap. */
typedef struct gpu_pair {
    gpu_field now, next;
} gpu_pair;

/* All start as zeros. */
gpu_field tarn_gpu_field(gpu_pool *pool, const char *label, int width, int height,
                         gpu_format format);
gpu_field tarn_gpu_mipmapped_field(gpu_pool *pool, const char *label, int width, int height,
                                   gpu_format format);
gpu_pair tarn_gpu_pair(gpu_pool *pool, const char *label, int width, int height, gpu_format format);

static inline void gpu_swap(gpu_pair *pair)
{
    *pair = (gpu_pair){.now = pair->next, .next = pair->now};
}

void tarn_gpu_clear(tarn_context *context, const gpu_field *field);
void tarn_gpu_fill(tarn_context *context, const gpu_field *field, const float rgba[4]);

/* Box-filters each level from the one before. The format must be one that GL can filter. */
void tarn_gpu_update_mipmaps(tarn_context *context, const gpu_field *field);

/* ---- A host's objects: these checks need no tarn_context_begin ------------------------------ */

/* Checks that `texture` is 0, or a 2D texture that can be sampled. `size` may be NULL for any; GLES
 * 3.0 cannot query it, so does not check it. `name` follows "the" in a message. */
tarn_status tarn_gpu_check_texture(const tarn_context *context, const char *name, uint32_t texture,
                                   const int size[2], tarn_error *error);

/* tarn_params_import for a struct of input textures, which are checked too. */
tarn_status tarn_gpu_import_inputs(tarn_context *context, const tarn_param_table *table,
                                   const void *theirs, void *ours);

/* Checks that a view's framebuffer exists and is complete. */
tarn_status tarn_gpu_check_target(tarn_context *context, const char *name, uint32_t framebuffer);

/* ---- Transfers: four channels a texel whatever the format, bottom row first ----------------- */

/* Rewrites a whole field of a float format. */
tarn_status tarn_gpu_upload(tarn_context *context, const gpu_field *field, const float *rgba);

/* The same, for `rows` rows from row `first`, which `rgba` starts with. */
tarn_status tarn_gpu_upload_band(tarn_context *context, const gpu_field *field, const float *rgba,
                                 int first, int rows);

/* Rewrites the first rows of a field of four float channels. It takes no memory, so cannot fail. */
void tarn_gpu_upload_rows(tarn_context *context, const gpu_field *field, const float *rgba,
                          int rows);

/* Waits for a field of a float format, and returns its texels for the caller to free. Returns NULL
 * if there is no memory, and sets the context's error. */
float *tarn_gpu_download(tarn_context *context, const gpu_field *field);

/* A download that does not wait until it is collected. Texels are floats, or bytes from RGBA8. */
typedef struct gpu_readback {
    uint32_t buffer;
    size_t bytes;
} gpu_readback;

gpu_readback tarn_gpu_readback(gpu_pool *pool, const char *label, const gpu_field *like);
void tarn_gpu_readback_start(tarn_context *context, const gpu_readback *readback,
                             const gpu_field *field);
tarn_status tarn_gpu_readback_collect(tarn_context *context, const gpu_readback *readback,
                                      void *texels);

/* ---- Programs ------------------------------------------------------------------------------ */

typedef struct gpu_program gpu_program;

typedef struct gpu_shader_file {
    const char *name; /* its path below shaders/; NULL ends a list */
    const char *text;
} gpu_shader_file;

/* The text of one of the library's own files. */
const char *tarn_gpu_shader_text(const char *name);

/* Lets programs name the files of one more list, which must outlive the context. */
void tarn_gpu_add_shaders(tarn_context *context, const gpu_shader_file *files);

/* A kernel is a GLSL function of its cell, which either back end can run:
 *
 *     vec4 kernel(ivec2 cell)                          for one target
 *     vec4 kernel(ivec2 cell, out vec4 second)         for two of the same size
 *
 * `defines` is a list such as "CUBIC=1 EDGE=2", or NULL. Programs are compiled once and belong to
 * the context; the pool only takes the error. */
gpu_program *tarn_gpu_kernel(gpu_pool *pool, const char *file, const char *defines,
                             gpu_format format);
gpu_program *tarn_gpu_kernel2(gpu_pool *pool, const char *file, const char *defines,
                              gpu_format first, gpu_format second);

/* A vertex and a fragment shader, for drawing. */
gpu_program *tarn_gpu_program(gpu_pool *pool, const char *vertex_file, const char *fragment_file,
                              const char *defines);

/* ---- Inputs: the values of a program's uniforms, by name ----------------------------------- */

typedef enum gpu_sampler {
    GPU_NEAREST,
    GPU_LINEAR,
    GPU_LINEAR_32F, /* linear where fp32 can be filtered: see common/filter.glsl */
    GPU_MIPMAP,
    GPU_REPEATED, /* mipmapped and repeating */
    GPU_TILED,    /* and anisotropic too */
    GPU_SHADOW,   /* depth comparison */
    GPU_SAMPLER_COUNT
} gpu_sampler;

/* An input that the program does not use is skipped. A uniform with no input is logged. */
typedef struct gpu_input {
    const char *name;
    const void *values; /* floats or ints, as the uniform's type says */
    int count;          /* of scalars */
    uint32_t texture;
    gpu_sampler sampler;
    const struct gpu_input *group; /* more inputs, shared between passes */
} gpu_input;

/* clang-format off */
#define GPU_INPUTS(...) (const gpu_input[]){__VA_ARGS__, {0}}
#define GPU_GROUP(inputs) {.name = "", .group = (inputs)}
#define GPU_TEXTURE(key, object, filter) {.name = (key), .texture = (object), .sampler = (filter)}
#define GPU_FIELD(key, field) GPU_TEXTURE(key, (field).texture, GPU_NEAREST)
#define GPU_ARRAY(key, first, scalars) {.name = (key), .values = (first), .count = (scalars)}
#define GPU_LIST(type, key, ...) \
    GPU_ARRAY(key, ((const type[]){__VA_ARGS__}), sizeof((type[]){__VA_ARGS__}) / sizeof(type))
#define GPU_FLOATS(key, ...) GPU_LIST(float, key, __VA_ARGS__)
#define GPU_INTS(key, ...) GPU_LIST(int32_t, key, __VA_ARGS__)
/* clang-format on */

/* ---- Passes -------------------------------------------------------------------------------- */

/* Runs a kernel on every cell of its target, or of its two. */
void tarn_gpu_run(const gpu_program *kernel, const gpu_field *target, const gpu_input *inputs);
void tarn_gpu_run2(const gpu_program *kernel, const gpu_field *first, const gpu_field *second,
                   const gpu_input *inputs);

/* tarn_gpu_run, for a kernel that gets the target's size as the vec2 `target_size`. */
void tarn_gpu_run_sized(const gpu_program *kernel, const gpu_field *target,
                        const gpu_input *inputs);

/* Runs `general` on a part of the target, given as x, y, width and height, and `fast` on the rest.
 * `general` must be correct on every cell, since it may be run on all of them. */
void tarn_gpu_run_split(const gpu_program *fast, const gpu_program *general,
                        const gpu_field *target, const int part[4], const gpu_input *inputs);

/* Runs a kernel into `pair->next`, and swaps. */
void tarn_gpu_advance(const gpu_program *kernel, gpu_pair *pair, const gpu_input *inputs);

/* ---- Compute: buffers, and programs that are compute shaders whatever the back end ---------- */

#define GPU_GROUP_SIZE 128 /* the most that GLES 3.1 promises; common/compute.glsl has this too */

/* Whether the context has compute shaders, with eight buffers in each. */
bool tarn_gpu_has_buffers(const tarn_context *context);

typedef struct gpu_buffer {
    uint32_t name;
    size_t bytes;
} gpu_buffer;

/* The driver's limit in bytes. A pool that has failed has none. */
double tarn_gpu_largest_buffer(const gpu_pool *pool);

/* It starts as zeros. */
gpu_buffer tarn_gpu_buffer(gpu_pool *pool, const char *label, size_t bytes);
void tarn_gpu_buffer_write(tarn_context *context, gpu_buffer buffer, size_t offset,
                           const void *data, size_t bytes);

/* Waits. A failure is the context's error. */
tarn_status tarn_gpu_buffer_read(tarn_context *context, gpu_buffer buffer, size_t offset,
                                 void *data, size_t bytes);

/* The input for the block named KEY_block, whose binding is from 0 to 7. */
/* clang-format off */
#define GPU_BUFFER(key, buffer) {.name = (key), .texture = (buffer).name}
/* clang-format on */

/* A compute shader with its own `main`, for tarn_gpu_dispatch; and a kernel that may use buffers,
 * for tarn_gpu_run. */
gpu_program *tarn_gpu_compute(gpu_pool *pool, const char *file, const char *defines);
gpu_program *tarn_gpu_compute_kernel(gpu_pool *pool, const char *file, const char *defines,
                                     gpu_format first, gpu_format second);

/* Whether kernels run as compute shaders, with groups of up to 1024 threads. */
bool tarn_gpu_has_tiles(const tarn_context *context);

/* Up to four, as images 0 to 3. A NULL ends the list. */
/* clang-format off */
#define GPU_TARGETS(...) (const gpu_field *const[]){__VA_ARGS__, NULL}
/* clang-format on */

/* Runs a group for each tile of that size in the first target. */
void tarn_gpu_run_tiles(const gpu_program *program, const gpu_field *const *targets, int tile_width,
                        int tile_height, const gpu_input *inputs);

/* Runs at least that many threads. */
void tarn_gpu_dispatch(const gpu_program *program, int threads, const gpu_input *inputs);

/* ---- Arrays: lists in a buffer or in a texture, for the shaders of common/array.glsl -------- */

#define GPU_ARRAY_WIDTH 2048 /* texels; common/array.glsl has this too */

typedef struct gpu_array {
    gpu_buffer buffer; /* one of these two is zeros */
    gpu_field field;
} gpu_array;

/* A buffer's entries are as large as the format's texels. */
gpu_array tarn_gpu_array(gpu_pool *pool, const char *label, int count, gpu_format format,
                         bool as_buffer);

/* clang-format off */
#define GPU_ENTRIES(key, array) {.name = (key), .texture = (array).buffer.name | (array).field.texture}
#define GPU_OUTPUTS(...) (const gpu_array *const[]){__VA_ARGS__, NULL}
/* clang-format on */

/* Copy the first entries of an array with four channels. A texture's next entries, up to the end of
 * their band, are lost in a write. A read waits. A failure is the context's error. */
tarn_status tarn_gpu_array_write(tarn_context *context, gpu_array array, const void *entries,
                                 int count);
tarn_status tarn_gpu_array_read(tarn_context *context, gpu_array array, void *entries, int count);

/* The same for an array of GPU_R32F, which in a buffer holds uints. */
tarn_status tarn_gpu_array_write_indices(tarn_context *context, gpu_array array,
                                         const uint32_t *indices, int count);
tarn_status tarn_gpu_array_read_indices(tarn_context *context, gpu_array array, uint32_t *indices,
                                        int count);

/* One entry of such an array. */
uint32_t tarn_gpu_array_read_index(tarn_context *context, gpu_array array, int index);

/* A shader with its own `main`, compiled with BUFFERS as 1 or 0. */
gpu_program *tarn_gpu_array_pass(gpu_pool *pool, const char *file, const char *defines,
                                 bool on_buffers);

/* Runs it for at least `count` entries. Textures are written as its outputs, of which there are up
 * to four; buffers are among its inputs. */
void tarn_gpu_map(const gpu_program *pass, int count, const gpu_array *const *outputs,
                  const gpu_input *inputs);

/* ---- Drawing ------------------------------------------------------------------------------- */

/* Indexed triangles. A vertex is `attributes` vec4s, at locations 0 and up. */
typedef struct gpu_mesh {
    uint32_t vertex_array;
    int index_count;
} gpu_mesh;

gpu_mesh tarn_gpu_mesh(gpu_pool *pool, const char *label, const float *vertices, int vertex_count,
                       int attributes, const uint32_t *indices, int index_count);

/* A framebuffer and the part of it to draw in. */
typedef struct gpu_surface {
    uint32_t framebuffer;
    int viewport[4];
    bool is_foreign;  /* a host's, which may have more draw buffers than we write */
    bool encodes;     /* GL is to encode sRGB, if that is the format */
    bool zero_to_one; /* clip depth; it is ignored unless tarn_gpu_has_clip_control */
    bool reversed;    /* nearer is greater */
} gpu_surface;

bool tarn_gpu_has_clip_control(const tarn_context *context);

/* Whether GL encodes what is written to this framebuffer, and cannot be told not to. */
bool tarn_gpu_always_encodes(tarn_context *context, uint32_t framebuffer);

/* Colour and depth to draw a scene into. With samples, resolve it before reading the fields. */
typedef struct gpu_canvas {
    gpu_surface surface;
    gpu_field color, depth;
    uint32_t resolved_framebuffer;
} gpu_canvas;

/* `format` may be GPU_NO_FORMAT, for depth alone. `samples` is clamped to the driver's limit. */
gpu_canvas tarn_gpu_canvas(gpu_pool *pool, const char *label, int width, int height,
                           gpu_format format, int samples);
void tarn_gpu_canvas_clear(tarn_context *context, const gpu_canvas *canvas);
void tarn_gpu_canvas_resolve(tarn_context *context, const gpu_canvas *canvas, bool with_depth);

/* Resolves its colour or its depth into a field of the same size and format. */
void tarn_gpu_canvas_copy(tarn_context *context, const gpu_canvas *canvas, const gpu_field *target);

static inline gpu_surface gpu_surface_of(const gpu_field *field)
{
    return (gpu_surface){.framebuffer = field->framebuffer,
                         .viewport = {0, 0, field->width, field->height}};
}

typedef enum gpu_blend {
    GPU_REPLACE,
    GPU_OVER, /* premultiplied */
    GPU_ADD,
    GPU_MULTIPLY,
    GPU_MAX
} gpu_blend;

typedef enum gpu_depth {
    GPU_NO_DEPTH,
    GPU_DEPTH_LESS, /* passes if nearer or equal, and writes */
    GPU_DEPTH_TEST  /* likewise, and does not write */
} gpu_depth;

typedef enum gpu_cull {
    GPU_BOTH_SIDES,
    GPU_ANTICLOCKWISE, /* keeps these */
    GPU_CLOCKWISE
} gpu_cull;

/* Of a mesh's indices. */
typedef struct gpu_range {
    int first, count;
} gpu_range;

typedef struct gpu_draw {
    const gpu_program *program;
    gpu_surface surface;
    const gpu_mesh *mesh; /* NULL: one triangle with no attributes, for common/screen.vert */
    int quads;            /* with no mesh, this many quads in its place: see common/quad.glsl */
    gpu_blend blend;
    gpu_depth depth;
    gpu_cull cull;
    const gpu_input *inputs;
    const gpu_range *ranges; /* the parts of the mesh to draw; NULL for all of it */
    int range_count;
} gpu_draw;

void tarn_gpu_draw(const gpu_draw *draw);

/* ---- Profile ------------------------------------------------------------------------------- */

typedef struct gpu_timing {
    const char *name; /* the shader file */
    int calls;
    double seconds;
} gpu_timing;

/* Times every pass and draw on the GPU until the profile is stopped. Needs desktop GL. */
tarn_status tarn_gpu_profile_start(tarn_context *context);

/* Waits, sums the times by shader file in order of first use, and returns the number of rows. */
int tarn_gpu_profile_stop(tarn_context *context, gpu_timing *timings, int capacity);

#endif
