/* Blocks, spouts, drains, pushes and the sink. */
#include "core/clock.h"
#include "core/color.h"
#include "core/table.h"
#include "effects/sph/jet.h"
#include "effects/sph/step.h"

#define JITTER 0.01f /* spacings; a perfect lattice would not flow */
#define SPOUT_JITTER 0.06f
#define BLOCK_CLEARANCE 0.9f /* spacings from the liquid that is there */
#define SPOUT_CLEARANCE 0.5f
#define HANGING_REYNOLDS 10.0f /* under which a jet hangs from its spout */
#define NOZZLE_LENGTH 1.5f     /* spacings, beyond what two steps pour */

/* In spacings, from one particle of a layer to the next. Near a multiple of the golden angle's
 * 0.382, it would twist the jet into a helix. */
#define STAGGER_STEP 0.3106

/* New particles, staged for upload in batches. */
typedef struct insertion {
    tarn_sph *sph;
    float jitter;
    sph_additions batch;
    tarn_status status;
} insertion;

/* `velocity` is in the tank's frame. */
static insertion start_insertion(tarn_sph *sph, float clearance, float jitter, vec3s velocity,
                                 const float color[3])
{
    return (insertion){sph, .jitter = jitter,
                       .batch = {.clearance = clearance,
                                 .velocity = glms_mat3_mulv(sph->tank.rotation, velocity),
                                 .color = vector_load(tarn_linear_color(color, 1).rgb)}};
}

static int staged_entries(const insertion *pending)
{
    return pending->batch.count * (pending->batch.has_motions ? 2 : 1);
}

static tarn_status flush(insertion *pending)
{
    tarn_sph *sph = pending->sph;
    sph_storage *storage = &sph->storage;
    int count = pending->batch.count;
    if (count > 0 && !pending->status) {
        pending->batch.first_id = sph->next_id - (uint32_t)count;
        tarn_gpu_enter(sph->context, "tarn: sph insert");
        pending->status = tarn_gpu_array_write(sph->context, storage->normals, storage->staging,
                                               staged_entries(pending));
        if (!pending->status) {
            storage->bound = min_int(storage->bound + count, sph->params.max_particles);
            sph->added += (uint64_t)count;
            tarn_sph_rebuild_grid(sph, glms_mat4_identity(), &pending->batch);
        }
        tarn_gpu_leave(sph->context);
    }
    pending->batch.count = 0;
    return pending->status;
}

/* `motion` is a velocity in the tank's frame and the foam, if the batch has them. */
static void add_particle(insertion *pending, vec3s place, vec4s motion)
{
    tarn_sph *sph = pending->sph;
    float(*entries)[4] = &sph->storage.staging[staged_entries(pending)];
    for (int axis = 0; axis < 3; axis++)
        place.raw[axis] +=
            sph->params.spacing * random_between(&sph->random, -pending->jitter, pending->jitter);
    memcpy(entries[0], pose_point(sph->tank, place).raw, sizeof place.raw);
    if (pending->batch.has_motions)
        memcpy(entries[1],
               glms_vec4(glms_mat3_mulv(sph->tank.rotation, glms_vec3(motion)), motion.w).raw,
               sizeof motion.raw);
    sph->next_id++;
    pending->batch.count++;
    if (staged_entries(pending) + pending->batch.has_motions >= sph->storage.batch)
        flush(pending);
}

/* Layers of particles, stretched to fit the block's sides and then spaced to keep its volume. */
typedef struct lattice {
    vec3s corner, pitch;
    int columns, rows; /* along x and z */
    double total;
} lattice;

/* Of the part of the block that is within the walls. */
static lattice lattice_of(const tarn_sph_params *params, const tarn_block *block)
{
    vec3s first = vector_load(block->min);
    vec3s second = vector_load(block->max);
    vec3s corner = glms_vec3_maxv(glms_vec3_minv(first, second), sph_walls(params).min);
    vec3s far = glms_vec3_minv(glms_vec3_maxv(first, second), sph_walls(params).max);
    vec3s size = glms_vec3_divs(glms_vec3_sub(far, corner), params->spacing);
    if (glms_vec3_min(size) < 0.5f)
        return (lattice){0};
    lattice sites = {corner, .columns = (int)fminf(roundf(size.x), 1e9f),
                     .rows = (int)fminf(roundf(size.z), 1e9f),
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

static double count_particles(const tarn_block *block, const lattice *sites)
{
    return block->shape == TARN_BLOCK_CYLINDER ? ceil(PI / 4 * sites->total) : sites->total;
}

static bool is_in_block(const tarn_block *block, vec3s point)
{
    float sum = 0;
    for (int axis = 0; axis < 3; axis += 2)
        sum += square((2 * point.raw[axis] - block->min[axis] - block->max[axis]) /
                      (block->max[axis] - block->min[axis]));
    return block->shape == TARN_BLOCK_BOX || sum <= 1;
}

double tarn_sph_count_block(const tarn_sph_params *params, const tarn_block *block)
{
    tarn_sph_params our_params;
    tarn_block ours;
    if (tarn_params_import(tarn_sph_table(), params, &our_params, NULL) ||
        tarn_params_import(tarn_block_table(), block, &ours, NULL))
        return 0;
    lattice sites = lattice_of(&our_params, &ours);
    return count_particles(&ours, &sites);
}

tarn_status tarn_sph_add_block(tarn_sph *sph, const tarn_block *block)
{
    tarn_error *error = tarn_gpu_error(sph->context);
    tarn_block ours;
    if (tarn_params_import(tarn_block_table(), block, &ours, error))
        return tarn_gpu_report(sph->context, TARN_ERROR_INVALID);
    lattice sites = lattice_of(&sph->params, &ours);
    if (count_particles(&ours, &sites) > sph->params.max_particles)
        return tarn_gpu_fail(
            sph->context, TARN_ERROR_INVALID,
            "the block has %.0f particles at a spacing of %g m, and sph.max_particles is %d",
            count_particles(&ours, &sites), sph->params.spacing, sph->params.max_particles);

    insertion pending =
        start_insertion(sph, BLOCK_CLEARANCE, JITTER, vector_load(ours.velocity), ours.color);
    for (int i = 0; i < (int)sites.total; i++) {
        vec3s point = lattice_point(&sites, i);
        if (is_in_block(&ours, point))
            add_particle(&pending, point, glms_vec4_zero());
    }
    return tarn_gpu_report(sph->context, flush(&pending));
}

/* A layer of a jet: rings, with as many particles as the disc's area holds. It adds those that
 * leave while the jet's length, in spacings, goes from `begin` to `end`. Each starts as far along
 * its parabola as its age says.
 *
 * A rising jet is squeezed, which mixes its layers. Any other is stretched, and would part into
 * discs, so its particles leave one by one. */
static void add_layer(insertion *pending, const spout_jet *jet, double number, int count,
                      double begin, double end)
{
    float spacing = pending->sph->params.spacing;
    jet_eddies eddies = tarn_jet_eddies(jet, number * spacing);
    for (int i = 0; i < count; i++) {
        float lead = jet->strain_rate < 0 ? 0 : wrap_phase(STAGGER_STEP * i);
        if (number - lead <= begin || number - lead > end)
            continue;
        float age = spacing * (wrap_phase(end) + (float)(floor(end) - number) + lead) / jet->speed;
        float radius = count > 1 ? spacing * sqrtf(((float)i + 0.5f) / (float)PI) : 0;
        float angle = 2 * (float)PI * wrap_phase(0.381966 * i);
        vec2s across = {{radius * cosf(angle), radius * sinf(angle)}};
        vec3s velocity = tarn_jet_velocity(jet, &eddies, across, &pending->sph->random);
        vec3s start = glms_vec3_muladds(jet->sides[0], across.x,
                                        glms_vec3_muladds(jet->sides[1], across.y, jet->mouth));
        vec3s fall = glms_vec3_scale(jet->gravity, age);
        add_particle(pending,
                     glms_vec3_muladds(glms_vec3_muladds(fall, 0.5f, velocity), age, start),
                     glms_vec4(glms_vec3_add(velocity, fall), eddies.foam));
    }
}

/* A thick jet is held at the spout's velocity until the next step's layers have joined it. Returns
 * false if there is no room to note that. */
static bool hold_in_nozzle(tarn_sph *sph, const spout_jet *jet, double dt)
{
    if (sph->nozzle_count == MAX_NOZZLES)
        return false;
    float spacing = sph->params.spacing;
    float length = 2 * jet->speed * (float)dt + NOZZLE_LENGTH * spacing;
    memcpy(sph->nozzles[sph->nozzle_count++],
           (const vec4s[]){glms_vec4(jet->mouth, jet->radius + spacing),
                           glms_vec4(jet->velocity, length)},
           sizeof *sph->nozzles);
    return true;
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
    float speed = fminf(glms_vec3_norm(vector_load(ours.velocity)), sph->tuning.max_speed);
    double begin = sph->time * speed / spacing;
    double end = (sph->time + dt) * speed / spacing;
    double each = fmin(PI * square(ours.radius / spacing), sph->params.max_particles);
    int layers = (int)fmin(floor(end) - floor(begin), sph->params.max_particles / each);
    insertion pending =
        start_insertion(sph, SPOUT_CLEARANCE, SPOUT_JITTER, GLMS_VEC3_ZERO, ours.color);
    pending.batch.has_motions = true;
    bool hangs = sph->tuning.is_thick &&
                 speed * ours.radius < HANGING_REYNOLDS * sph->params.viscosity && speed > 0;
    spout_jet jet = tarn_jet_of(&ours, &sph->params, speed);
    if (!hangs || !hold_in_nozzle(sph, &jet, dt))
        tarn_jet_set_gravity(&jet,
                             pose_inverse_rotate(sph->tank, vector_load(sph->params.gravity)));
    /* Layer -1 is the one that has only partly left. */
    for (int layer = layers - 1; layer >= -1; layer--) {
        double number = floor(end) - layer;
        add_layer(&pending, &jet, number, (int)(round(number * each) - round((number - 1) * each)),
                  begin, end);
    }
    return tarn_gpu_report(sph->context, flush(&pending));
}

_Static_assert(TARN_SPH_MAX_PUSHES == TARN_SPH_MAX_DRAINS, "one function fills both lists");

static tarn_status append_pair(tarn_sph *sph, const char *what, float list[][8], int *count,
                               vec4s first, vec4s second)
{
    if (*count == TARN_SPH_MAX_DRAINS)
        return tarn_gpu_fail(sph->context, TARN_ERROR_INVALID, "a step may have at most %d %s",
                             TARN_SPH_MAX_DRAINS, what);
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

tarn_status tarn_sph_sink(tarn_sph *sph, const tarn_sink *sink)
{
    tarn_sink ours;
    if (tarn_gpu_import_inputs(sph->context, tarn_sink_table(), sink, &ours))
        return tarn_gpu_report(sph->context, TARN_ERROR_INVALID);
    sph->sink = ours;
    sph->has_sink = true;
    return TARN_OK;
}
