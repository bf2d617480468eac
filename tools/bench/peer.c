/* The peer: the shaders of the npm package webgl-fluid, read from its module and run in its own
 * order, formats and settings. Its velocity is in texels a second. */
#include "bench/peer.h"
#include "core/numeric.h"
#include "core/text.h"
#include "io/files.h"

#include <stdlib.h>
#include <string.h>

#define SWEEPS 20

typedef enum peer_shader {
    VERTEX,
    SPLAT,
    CURL,
    VORTICITY,
    DIVERGENCE,
    CLEAR,
    PRESSURE,
    GRADIENT,
    ADVECTION,
    SHADER_COUNT
} peer_shader;

/* The module is minified, so each shader is known by words that no other one has. */
static const struct {
    const char *name, *keywords[2];
} SHADERS[SHADER_COUNT] = {
    {"peer/vertex", {"aPosition", "vT"}},
    {"peer/splat", {"uTarget", "radius"}},
    {"peer/curl", {"uVelocity", "vorticity"}},
    {"peer/vorticity", {"uCurl", "dt"}},
    {"peer/divergence", {"uVelocity", "div "}},
    {"peer/clear", {"uTexture", "value"}},
    {"peer/pressure", {"uPressure", "uDivergence"}},
    {"peer/gradient", {"uPressure", "uVelocity"}},
    {"peer/advection", {"uSource", "dissipation"}},
};

_Static_assert(SHADER_COUNT == PEER_SHADER_COUNT, "peer.h counts the shaders");

/* From a JavaScript string of GLSL ES 1.00 to GLSL 3.30. */
static char *translate(const char *start, const char *end, bool is_vertex)
{
    const char *const swaps[][2] = {{"\\n", "\n"},
                                    {"precision ", "// "},
                                    {"attribute", "layout(location = 0) in"},
                                    {"varying", is_vertex ? "out" : "in"},
                                    {"texture2D", "texture"},
                                    {"gl_FragColor", "target"}};
    text_buffer text = {0};
    tarn_text_format(&text, is_vertex ? "\n" : "out vec4 target;\n");
    while (start < end) {
        int i = 0;
        while (i < COUNT_OF(swaps) && strncmp(start, swaps[i][0], strlen(swaps[i][0])) != 0)
            i++;
        bool is_swapped = i < COUNT_OF(swaps);
        tarn_text_append(&text, is_swapped ? swaps[i][1] : start,
                         is_swapped ? strlen(swaps[i][1]) : 1);
        start += is_swapped ? strlen(swaps[i][0]) : 1;
    }
    return text.chars;
}

/* A context keeps the list, so it lasts as long as the program. */
static bool read_shaders(const char *path, const gpu_shader_file **list, problem *why)
{
    static gpu_shader_file files[SHADER_COUNT + 1];
    file_bytes module = {0};
    *list = files;
    if (files[0].text)
        return true;
    if (!file_read(path, 1 << 24, &module, why))
        return false;
    for (char *start = module.bytes, *end;
         (start = strstr(start, "precision ")) && (end = strpbrk(start, "\"`")); start = end + 1) {
        *end = '\0';
        for (int i = 0; i < SHADER_COUNT; i++) {
            if (!files[i].text && strstr(start, SHADERS[i].keywords[0]) &&
                strstr(start, SHADERS[i].keywords[1]))
                files[i] = (gpu_shader_file){SHADERS[i].name, translate(start, end, i == VERTEX)};
        }
    }
    free(module.bytes);
    for (int i = 0; i < SHADER_COUNT; i++) {
        if (!files[i].text)
            return FAIL(why, EXIT_INPUT,
                        "%s has no shader for %s; it must be webgl-fluid's dist/webgl-fluid.mjs",
                        path, SHADERS[i].name);
    }
    return true;
}

static void run(const peer_job *job, peer_shader shader, const gpu_field *target,
                const gpu_input *inputs)
{
    tarn_gpu_draw(&(gpu_draw){
        .program = job->programs[shader],
        .surface = gpu_surface_of(target),
        .mesh = &job->quad,
        .inputs = GPU_INPUTS(
            GPU_GROUP(inputs),
            GPU_FLOATS("texelSize", 1 / (float)job->curl.width, 1 / (float)job->curl.height),
            GPU_FLOATS("dt", job->dt),
            GPU_TEXTURE("uVelocity", job->velocity.now.texture, GPU_LINEAR),
            GPU_FIELD("uCurl", job->curl), GPU_FIELD("uPressure", job->pressure.now),
            GPU_FIELD("uDivergence", job->divergence))});
}

static void advance(const peer_job *job, peer_shader shader, gpu_pair *pair,
                    const gpu_input *inputs)
{
    run(job, shader, &pair->next, inputs);
    gpu_swap(pair);
}

static void project(peer_job *job)
{
    const gpu_input none[1] = {0};
    run(job, CURL, &job->curl, none);
    advance(job, VORTICITY, &job->velocity,
            GPU_INPUTS(GPU_FLOATS("curl", job->is_inviscid ? 0 : 30)));
    run(job, DIVERGENCE, &job->divergence, none);
    advance(job, CLEAR, &job->pressure,
            GPU_INPUTS(GPU_FIELD("uTexture", job->pressure.now), GPU_FLOATS("value", 0.8f)));
    for (int i = 0; i < SWEEPS; i++)
        advance(job, PRESSURE, &job->pressure, none);
    advance(job, GRADIENT, &job->velocity, none);
}

void peer_advect_dye(peer_job *job)
{
    advance(job, ADVECTION, &job->dye,
            GPU_INPUTS(GPU_TEXTURE("uSource", job->dye.now.texture, GPU_LINEAR),
                       GPU_FLOATS("dissipation", job->is_inviscid ? 0 : 1)));
}

static void advect(peer_job *job)
{
    advance(job, ADVECTION, &job->velocity,
            GPU_INPUTS(GPU_TEXTURE("uSource", job->velocity.now.texture, GPU_LINEAR),
                       GPU_FLOATS("dissipation", job->is_inviscid ? 0 : 0.2f)));
    peer_advect_dye(job);
}

bool peer_step(void *job, problem *why)
{
    (void)why;
    project(job);
    advect(job);
    return true;
}

void peer_splat(peer_job *job, tarn_splat splat)
{
    float texels = (float)job->curl.width;
    const gpu_input *shape =
        GPU_INPUTS(GPU_FLOATS("aspectRatio", 1), GPU_ARRAY("point", splat.position, 2),
                   GPU_FLOATS("radius", square(splat.radius)));
    advance(
        job, SPLAT, &job->velocity,
        GPU_INPUTS(GPU_GROUP(shape), GPU_FIELD("uTarget", job->velocity.now),
                   GPU_FLOATS("color", splat.velocity[0] * texels, splat.velocity[1] * texels, 0)));
    advance(job, SPLAT, &job->dye,
            GPU_INPUTS(GPU_GROUP(shape), GPU_FIELD("uTarget", job->dye.now),
                       GPU_ARRAY("color", splat.color, 3)));
}

/* The divergence is measured with the peer's own stencil, straight after its projection. */
static bool stir(peer_job *job, double *divergence, problem *why)
{
    for (int i = 0; i < STIRRED_STEPS; i++) {
        peer_splat(job, bench_splat(i));
        project(job);
        run(job, DIVERGENCE, &job->divergence, (const gpu_input[1]){0});
        advect(job);
    }
    float *texels = tarn_gpu_download(job->pool.context, &job->divergence);
    if (!texels)
        return FAIL_MEMORY(why);
    *divergence = root_mean_square(texels, (size_t)job->curl.width * (size_t)job->curl.height, 4);
    free(texels);
    return true;
}

bool peer_create(peer_job *job, const bench *session, const int grid[2], const int dye_grid[2],
                 problem *why)
{
    static const float CORNERS[] = {-1, -1, 0, 0, -1, 1, 0, 0, 1, 1, 0, 0, 1, -1, 0, 0};
    const gpu_shader_file *files = NULL;
    tarn_context *context = session->contexts[0];
    gpu_pool *pool = &job->pool;
    *job = (peer_job){.pool = tarn_gpu_pool(context), .dt = (float)STEP};
    if (!read_shaders(session->peer_file, &files, why))
        return false;
    tarn_gpu_add_shaders(context, files);
    for (int i = SPLAT; i < SHADER_COUNT; i++)
        job->programs[i] = tarn_gpu_program(pool, SHADERS[VERTEX].name, SHADERS[i].name, NULL);
    job->quad = tarn_gpu_mesh(pool, "peer", CORNERS, 4, 1, (const uint32_t[]){0, 1, 2, 0, 2, 3}, 6);
    job->velocity = tarn_gpu_pair(pool, "peer", grid[0], grid[1], GPU_RG16F);
    job->pressure = tarn_gpu_pair(pool, "peer", grid[0], grid[1], GPU_R16F);
    job->dye = tarn_gpu_pair(pool, "peer", dye_grid[0], dye_grid[1], GPU_RGBA16F);
    job->curl = tarn_gpu_field(pool, "peer", grid[0], grid[1], GPU_R16F);
    job->divergence = tarn_gpu_field(pool, "peer", grid[0], grid[1], GPU_R16F);
    return succeeded(tarn_gpu_pool_check(pool), context, why);
}

bool bench_peer(bench *session, int cells, int dye_cells, const char *size, problem *why)
{
    tarn_context *context = session->contexts[0];
    bench_row row = {.subject = "peer", .size = size, .metric_name = "divergence"};
    peer_job job;
    tarn_context_begin(context);
    bool ok = peer_create(&job, session, (const int[]){cells, cells},
                          (const int[]){dye_cells, dye_cells}, why) &&
              stir(&job, &row.metric, why) &&
              bench_measure(session, context, row, peer_step, &job, why);
    tarn_context_end(context);
    tarn_gpu_pool_release(&job.pool);
    return ok;
}
