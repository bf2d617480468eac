/* What adds liquid, takes it away, or pushes it. */
#include "core/clock.h"
#include "core/color.h"
#include "core/table.h"
#include "effects/sph/state.h"

#define DISORDER 0.01f /* spacings; a perfect lattice would stand like a crystal */
#define SPOUT_DISORDER 0.06f
#define BLOCK_CLEARANCE 0.9f /* spacings from the liquid that is there */
#define SPOUT_CLEARANCE 0.5f

/* New particles on their way to the GPU. */
typedef struct delivery {
    tarn_sph *sph;
    float clearance, disorder;
    vec3s velocity;
    linear_color color;
    int waiting;
} delivery;

static void deliver(delivery *it)
{
    tarn_sph *sph = it->sph;
    sph_storage *storage = &sph->storage;
    size_t bytes = (size_t)it->waiting * sizeof *storage->newcomers.positions;
    if (it->waiting == 0)
        return;
    tarn_gpu_enter(sph->context, "tarn: sph newcomers");
    tarn_gpu_buffer_write(sph->context, storage->spare_positions, 0, storage->newcomers.positions,
                          bytes);
    tarn_gpu_buffer_write(sph->context, storage->spare_tags, 0, storage->newcomers.tags, bytes);
    storage->bound = min_int(storage->bound + it->waiting, sph->params.max_particles);
    sph_inputs inputs;
    tarn_sph_gather_inputs(sph, 0, &inputs);
    tarn_gpu_dispatch(
        sph->programs.admit, it->waiting,
        GPU_INPUTS(GPU_GROUP(inputs.list), GPU_INTS("added", it->waiting),
                   GPU_FLOATS("clearance", it->clearance),
                   GPU_ARRAY("velocity", glms_mat3_mulv(sph->tank.turn, it->velocity).raw, 3)));
    tarn_sph_refile(sph, it->waiting, glms_mat4_identity());
    tarn_gpu_leave(sph->context);
    it->waiting = 0;
}

static void add_particle(delivery *it, vec3s place)
{
    tarn_sph *sph = it->sph;
    const particle_arrays *batch = &sph->storage.newcomers;
    for (int axis = 0; axis < 3; axis++)
        place.raw[axis] +=
            sph->params.spacing * random_between(&sph->random, -it->disorder, it->disorder);
    memcpy(batch->positions[it->waiting], pose_point(sph->tank, place).raw, sizeof place.raw);
    memcpy(batch->tags[it->waiting], (const uint32_t[]){sph->next_id++, 0, 0, NEWBORN},
           sizeof *batch->tags);
    tag_set_color(batch->tags[it->waiting], it->color.rgb);
    if (++it->waiting == batch->count)
        deliver(it);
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
    lattice it = {corner, .columns = (int)roundf(size.x), .rows = (int)roundf(size.z),
                  .total = round((double)size.x * size.y * size.z)};
    vec2s stretch = {{size.x / (float)it.columns, size.z / (float)it.rows}};
    it.pitch =
        glms_vec3_scale(point3(stretch.x, 1 / (stretch.x * stretch.y), stretch.y), params->spacing);
    return it;
}

/* The top layer may have too few to fill it, and they are spread over it. */
static vec3s lattice_point(const lattice *it, int index)
{
    int64_t in_layer = (int64_t)it->columns * it->rows;
    int64_t layer = index / in_layer;
    int64_t in_this = (int64_t)fmin((double)in_layer, it->total - (double)(layer * in_layer));
    int64_t site = (2 * (index % in_layer) + 1) * in_layer / (2 * in_this);
    int64_t row = site / it->columns;
    vec3s at = point3((float)(site % it->columns), (float)layer, (float)row);
    return glms_vec3_muladd(glms_vec3_adds(at, 0.5f), it->pitch, it->corner);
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

    delivery it = {sph,
                   BLOCK_CLEARANCE,
                   DISORDER,
                   vector_load(ours.velocity),
                   tarn_linear_color(ours.color, 1),
                   0};
    for (int i = 0; i < (int)sites.total; i++)
        add_particle(&it, lattice_point(&sites, i));
    deliver(&it);
    return TARN_OK;
}

/* Rings, with as many particles as the disc's area holds. */
static void add_disc(delivery *it, vec3s centre, vec3s along, int count)
{
    vec3s first = glms_vec3_normalize(glms_vec3_ortho(along));
    vec3s second = glms_vec3_cross(along, first);
    for (int i = 0; i < count; i++) {
        float radius =
            count > 1 ? it->sph->params.spacing * sqrtf(((float)i + 0.5f) / (float)PI) : 0;
        float angle = 2 * (float)PI * wrap_phase(0.381966 * i);
        add_particle(it,
                     glms_vec3_muladds(first, radius * cosf(angle),
                                       glms_vec3_muladds(second, radius * sinf(angle), centre)));
    }
}

/* A layer leaves each time the jet has gone one spacing by the liquid's clock, so the flow does not
 * depend on the step. */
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
    double each =
        fmin(fmax(round(PI * square(ours.radius / spacing)), 1), sph->params.max_particles);
    int layers = (int)fmin(floor(end) - floor(sph->time * speed / spacing),
                           sph->params.max_particles / each);
    delivery it = {sph,
                   SPOUT_CLEARANCE,
                   SPOUT_DISORDER,
                   glms_vec3_scale(along, speed),
                   tarn_linear_color(ours.color, 1),
                   0};
    for (int layer = layers - 1; layer >= 0; layer--)
        add_disc(&it,
                 glms_vec3_muladds(along, spacing * (wrap_phase(end) + (float)layer),
                                   vector_load(ours.position)),
                 along, (int)each);
    deliver(&it);
    return TARN_OK;
}

_Static_assert(TARN_SPH_MAX_PUSHES == TARN_SPH_MAX_DRAINS, "one function fills both lists");

static tarn_status enlist(tarn_sph *sph, const char *what, float list[][8], int *count, vec4s first,
                          vec4s second)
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
    return enlist(sph, "drains", sph->drains, &sph->drain_count,
                  glms_vec4(glms_vec3_minv(vector_load(ours.min), vector_load(ours.max)), 0),
                  glms_vec4(glms_vec3_maxv(vector_load(ours.min), vector_load(ours.max)), 0));
}

tarn_status tarn_sph_push(tarn_sph *sph, const tarn_push *push)
{
    tarn_push ours;
    if (tarn_params_import(tarn_push_table(), push, &ours, tarn_gpu_error(sph->context)))
        return tarn_gpu_report(sph->context, TARN_ERROR_INVALID);
    return enlist(sph, "pushes", sph->pushes, &sph->push_count,
                  glms_vec4(vector_load(ours.position), ours.radius),
                  glms_vec4(vector_load(ours.velocity), ours.rate));
}
