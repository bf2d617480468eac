/* Blocks, spouts, drains and pushes. */
#include "core/clock.h"
#include "core/color.h"
#include "core/table.h"
#include "effects/sph/step.h"

#define JITTER 0.01f /* spacings; a perfect lattice would not flow */
#define SPOUT_JITTER 0.06f
#define BLOCK_CLEARANCE 0.9f /* spacings from the liquid that is there */
#define SPOUT_CLEARANCE 0.5f

/* New particles, staged for upload in batches. */
typedef struct insertion {
    tarn_sph *sph;
    float clearance, jitter;
    vec3s velocity;
    linear_color color;
    int staged;
} insertion;

static void flush(insertion *pending)
{
    tarn_sph *sph = pending->sph;
    sph_storage *storage = &sph->storage;
    size_t bytes = (size_t)pending->staged * sizeof *storage->staging.positions;
    if (pending->staged == 0)
        return;
    tarn_gpu_enter(sph->context, "tarn: sph insert");
    tarn_gpu_buffer_write(sph->context, storage->spare_positions, 0, storage->staging.positions,
                          bytes);
    tarn_gpu_buffer_write(sph->context, storage->spare_tags, 0, storage->staging.tags, bytes);
    storage->bound = min_int(storage->bound + pending->staged, sph->params.max_particles);
    sph_inputs inputs;
    tarn_sph_gather_inputs(sph, 0, &inputs);
    tarn_gpu_dispatch(
        sph->programs.insert, pending->staged,
        GPU_INPUTS(
            GPU_GROUP(inputs.list), GPU_INTS("added", pending->staged),
            GPU_FLOATS("clearance", pending->clearance),
            GPU_ARRAY("velocity", glms_mat3_mulv(sph->tank.turn, pending->velocity).raw, 3)));
    tarn_sph_rebuild_grid(sph, pending->staged, glms_mat4_identity());
    tarn_gpu_leave(sph->context);
    pending->staged = 0;
}

static void add_particle(insertion *pending, vec3s place)
{
    tarn_sph *sph = pending->sph;
    const particle_arrays *batch = &sph->storage.staging;
    for (int axis = 0; axis < 3; axis++)
        place.raw[axis] +=
            sph->params.spacing * random_between(&sph->random, -pending->jitter, pending->jitter);
    memcpy(batch->positions[pending->staged], pose_point(sph->tank, place).raw, sizeof place.raw);
    memcpy(batch->tags[pending->staged], (const uint32_t[]){sph->next_id++, 0, 0, JUST_ADDED},
           sizeof *batch->tags);
    tag_set_color(batch->tags[pending->staged], pending->color.rgb);
    if (++pending->staged == batch->count)
        flush(pending);
}

/* Layers of particles, stretched to fit the block's sides and then spaced to keep its volume. */
typedef struct lattice {
    vec3s corner, pitch;
    int columns, rows; /* along x and z */
    double total;
} lattice;

/* Of the part of the block that is in the tank. */
static lattice lattice_of(const tarn_sph_params *params, const tarn_block *block)
{
    vec3s first = vector_load(block->min);
    vec3s second = vector_load(block->max);
    vec3s corner = glms_vec3_maxv(glms_vec3_minv(first, second), GLMS_VEC3_ZERO);
    vec3s far = glms_vec3_minv(glms_vec3_maxv(first, second), vector_load(params->tank));
    vec3s size = glms_vec3_divs(glms_vec3_sub(far, corner), params->spacing);
    if (glms_vec3_min(size) < 0.5f)
        return (lattice){0};
    lattice sites = {corner, .columns = (int)roundf(size.x), .rows = (int)roundf(size.z),
                     .total = round((double)size.x * size.y * size.z)};
    vec2s stretch = {{size.x / (float)sites.columns, size.z / (float)sites.rows}};
    sites.pitch =
        glms_vec3_scale(point3(stretch.x, 1 / (stretch.x * stretch.y), stretch.y), params->spacing);
    return sites;
}

/* The top layer may have too few to fill it, and they are spread over it. */
static vec3s lattice_point(const lattice *sites, int index)
{
    int64_t in_layer = (int64_t)sites->columns * sites->rows;
    int64_t layer = index / in_layer;
    int64_t in_this = (int64_t)fmin((double)in_layer, sites->total - (double)(layer * in_layer));
    int64_t site = (2 * (index % in_layer) + 1) * in_layer / (2 * in_this);
    int64_t row = site / sites->columns;
    vec3s at = point3((float)(site % sites->columns), (float)layer, (float)row);
    return glms_vec3_muladd(glms_vec3_adds(at, 0.5f), sites->pitch, sites->corner);
}

double tarn_sph_count_block(const tarn_sph_params *params, const tarn_block *block)
{
    tarn_sph_params our_params;
    tarn_block ours;
    if (tarn_params_import(tarn_sph_table(), params, &our_params, NULL) ||
        tarn_params_import(tarn_block_table(), block, &ours, NULL))
        return 0;
    return lattice_of(&our_params, &ours).total;
}

tarn_status tarn_sph_add_block(tarn_sph *sph, const tarn_block *block)
{
    tarn_error *error = tarn_gpu_error(sph->context);
    tarn_block ours;
    if (tarn_params_import(tarn_block_table(), block, &ours, error))
        return tarn_gpu_report(sph->context, TARN_ERROR_INVALID);
    lattice sites = lattice_of(&sph->params, &ours);
    if (sites.total > sph->params.max_particles)
        return tarn_gpu_report(
            sph->context,
            tarn_fail(
                error, TARN_ERROR_INVALID,
                "the block has %.0f particles at a spacing of %g m, and sph.max_particles is %d",
                sites.total, sph->params.spacing, sph->params.max_particles));

    insertion pending = {
        sph, BLOCK_CLEARANCE, JITTER, vector_load(ours.velocity), tarn_linear_color(ours.color, 1),
        0};
    for (int i = 0; i < (int)sites.total; i++)
        add_particle(&pending, lattice_point(&sites, i));
    flush(&pending);
    return TARN_OK;
}

/* Rings, with as many particles as the disc's area holds. */
static void add_disc(insertion *pending, vec3s centre, vec3s along, int count)
{
    vec3s first = glms_vec3_normalize(glms_vec3_ortho(along));
    vec3s second = glms_vec3_cross(along, first);
    for (int i = 0; i < count; i++) {
        float radius =
            count > 1 ? pending->sph->params.spacing * sqrtf(((float)i + 0.5f) / (float)PI) : 0;
        float angle = 2 * (float)PI * wrap_phase(0.381966 * i);
        add_particle(pending,
                     glms_vec3_muladds(first, radius * cosf(angle),
                                       glms_vec3_muladds(second, radius * sinf(angle), centre)));
    }
}

/* A layer leaves each time the jet has gone one spacing by the liquid's clock, so the flow does not
 * depend on the step. The count of each layer is rounded so that their running total is right, even
 * where the jet is thinner than a particle. */
tarn_status tarn_sph_pour(tarn_sph *sph, const tarn_spout *spout, double dt)
{
    tarn_error *error = tarn_gpu_error(sph->context);
    tarn_spout ours;
    if (tarn_params_import(tarn_spout_table(), spout, &ours, error) || tarn_check_step(dt, error))
        return tarn_gpu_report(sph->context, TARN_ERROR_INVALID);

    float spacing = sph->params.spacing;
    vec3s along = direction_of(vector_load(ours.velocity), GLMS_YUP);
    float speed = fminf(glms_vec3_norm(vector_load(ours.velocity)), sph->tuning.max_speed);
    double end = (sph->time + dt) * speed / spacing;
    double each = fmin(PI * square(ours.radius / spacing), sph->params.max_particles);
    int layers = (int)fmin(floor(end) - floor(sph->time * speed / spacing),
                           sph->params.max_particles / each);
    insertion pending = {sph,
                         SPOUT_CLEARANCE,
                         SPOUT_JITTER,
                         glms_vec3_scale(along, speed),
                         tarn_linear_color(ours.color, 1),
                         0};
    for (int layer = layers - 1; layer >= 0; layer--) {
        double number = floor(end) - layer;
        add_disc(&pending,
                 glms_vec3_muladds(along, spacing * (wrap_phase(end) + (float)layer),
                                   vector_load(ours.position)),
                 along, (int)(round(number * each) - round((number - 1) * each)));
    }
    flush(&pending);
    return TARN_OK;
}

_Static_assert(TARN_SPH_MAX_PUSHES == TARN_SPH_MAX_DRAINS, "one function fills both lists");

static tarn_status append_pair(tarn_sph *sph, const char *what, float list[][8], int *count,
                               vec4s first, vec4s second)
{
    if (*count == TARN_SPH_MAX_DRAINS)
        return tarn_gpu_report(
            sph->context, tarn_fail(tarn_gpu_error(sph->context), TARN_ERROR_INVALID,
                                    "a step may have at most %d %s", TARN_SPH_MAX_DRAINS, what));
    memcpy(list[(*count)++], (const vec4s[]){first, second}, sizeof *list);
    return TARN_OK;
}

tarn_status tarn_sph_drain(tarn_sph *sph, const tarn_drain *drain)
{
    tarn_drain ours;
    if (tarn_params_import(tarn_drain_table(), drain, &ours, tarn_gpu_error(sph->context)))
        return tarn_gpu_report(sph->context, TARN_ERROR_INVALID);
    return append_pair(sph, "drains", sph->drains, &sph->drain_count,
                       glms_vec4(glms_vec3_minv(vector_load(ours.min), vector_load(ours.max)), 0),
                       glms_vec4(glms_vec3_maxv(vector_load(ours.min), vector_load(ours.max)), 0));
}

tarn_status tarn_sph_push(tarn_sph *sph, const tarn_push *push)
{
    tarn_push ours;
    if (tarn_params_import(tarn_push_table(), push, &ours, tarn_gpu_error(sph->context)))
        return tarn_gpu_report(sph->context, TARN_ERROR_INVALID);
    return append_pair(sph, "pushes", sph->pushes, &sph->push_count,
                       glms_vec4(vector_load(ours.position), ours.radius),
                       glms_vec4(vector_load(ours.velocity), ours.rate));
}
