/* The particle liquid as a host sees it: buffers, arrays and figures. */
#include "effects/fields.h"
#include "effects/sph/inputs.h"
#include "effects/sph/step.h"
#include "effects/sph/storage.h"

static const struct {
    const char *name;
    int columns;
    float limit; /* of what is written */
} FIELDS[] = {
    {"sph.position", 3, MAX_POSITION},
    {"sph.velocity", 3, 1e4f},
    {"sph.color", 3, 1},
    {"sph.density", 1, 0},
    {"sph.neighbors", 1, 0},
    {"sph.foam", 1, 1},
};

const char *tarn_sph_glsl(void)
{
    return tarn_gpu_shader_text("host/sph.glsl");
}

tarn_sph_stats tarn_sph_get_stats(const tarn_sph *sph)
{
    float spacing = sph->params.spacing;
    return (tarn_sph_stats){SUPPORT * spacing, sph->params.density * spacing * spacing * spacing,
                            sph->tuning.substep, sph->tuning.sound_speed};
}

tarn_sph_buffers tarn_sph_get_buffers(const tarn_sph *sph)
{
    const sph_storage *storage = &sph->storage;
    const sph_grid *grid = &storage->grid;
    tarn_sph_buffers buffers = {
        storage->positions.buffer.name,
        storage->velocities.buffer.name,
        storage->tags.buffer.name,
        storage->host_starts.name,
        .cells = {grid->cells[0] / grid->slices, grid->cells[1], grid->cells[2]},
        .particle_bound = storage->bound};
    sph_inputs inputs;
    tarn_sph_gather_inputs(sph, &inputs);
    matrix_store(inputs.to_unit_cube, buffers.to_unit_cube);
    return buffers;
}

tarn_shape tarn_sph_shape(const tarn_sph *sph, tarn_sph_field field)
{
    if ((unsigned)field >= COUNT_OF(FIELDS))
        return (tarn_shape){0};
    tarn_context_begin(sph->context);
    tarn_shape shape = {tarn_particles_count(sph), FIELDS[field].columns, 1};
    tarn_context_end(sph->context);
    return shape;
}

/* A tag's channels are red, green, blue and foam, as unorm16s. */
static int first_channel(tarn_sph_field field)
{
    return field == TARN_SPH_FOAM ? 3 : 0;
}

static float tag_channel(const uint32_t tag[4], int channel)
{
    return (float)(tag[1 + channel / 2] >> channel % 2 * 16 & 0xffff) / 65535;
}

static void set_tag_channel(uint32_t tag[4], int channel, float value)
{
    uint32_t level = (uint32_t)(65535 * clamp_float(value, 0, 1) + 0.5f);
    int shift = channel % 2 * 16;
    tag[1 + channel / 2] = (tag[1 + channel / 2] & ~(0xffffU << shift)) | level << shift;
}

static void copy_in(const particle_arrays *all, int index, tarn_sph_field field, const float *row)
{
    if (field == TARN_SPH_POSITION || field == TARN_SPH_VELOCITY)
        memcpy(field == TARN_SPH_POSITION ? all->positions[index] : all->velocities[index], row,
               3 * sizeof *row);
    else
        for (int i = 0; i < FIELDS[field].columns; i++)
            set_tag_channel(all->tags[index], first_channel(field) + i, row[i]);
}

static void copy_out(const tarn_sph *sph, const particle_arrays *all, int index,
                     tarn_sph_field field, float *row)
{
    if (field == TARN_SPH_POSITION || field == TARN_SPH_VELOCITY)
        memcpy(row, field == TARN_SPH_POSITION ? all->positions[index] : all->velocities[index],
               3 * sizeof *row);
    else if (field == TARN_SPH_COLOR || field == TARN_SPH_FOAM)
        for (int i = 0; i < FIELDS[field].columns; i++)
            row[i] = tag_channel(all->tags[index], first_channel(field) + i);
    else
        *row = field == TARN_SPH_DENSITY ? sph->params.density * all->velocities[index][3]
                                         : all->positions[index][3];
}

tarn_status tarn_sph_read(tarn_sph *sph, tarn_sph_field field, float *values, size_t count)
{
    particle_arrays all = {0};
    tarn_context_begin(sph->context);
    tarn_shape shape = tarn_sph_shape(sph, field);
    tarn_status status = tarn_check_array(shape.channels ? FIELDS[field].name : "", shape, values,
                                          count, tarn_gpu_error(sph->context));
    if (!status)
        status = tarn_particles_download(sph, field == TARN_SPH_NEIGHBORS, &all);
    tarn_context_end(sph->context);
    for (int i = 0; i < all.count && !status; i++)
        copy_out(sph, &all, i, field, values + (size_t)i * (size_t)shape.columns);
    tarn_particles_free(&all);
    return tarn_gpu_report(sph->context, status);
}

static tarn_status create_at_rest(tarn_sph *sph, int count, particle_arrays *all)
{
    if (!tarn_particles_allocate(all, count))
        return tarn_fail(tarn_gpu_error(sph->context), TARN_ERROR_MEMORY,
                         "no memory for %d particles", count);
    for (int i = 0; i < count; i++) {
        all->tags[i][0] = sph->next_id++;
        for (int channel = 0; channel < 3; channel++)
            set_tag_channel(all->tags[i], channel, 1);
    }
    return TARN_OK;
}

static tarn_status write_field(tarn_sph *sph, tarn_sph_field field, const float *values,
                               size_t count, particle_arrays *all)
{
    tarn_error *error = tarn_gpu_error(sph->context);
    tarn_shape shape = tarn_sph_shape(sph, field);
    bool is_new = field == TARN_SPH_POSITION && count != tarn_shape_count(shape);
    if (is_new && count / 3 > (size_t)sph->params.max_particles)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "the array has %zu particles, and sph.max_particles is %d", count / 3,
                         sph->params.max_particles);
    shape.rows = is_new ? (int32_t)(count / 3) : shape.rows;
    if (tarn_check_array(shape.channels ? FIELDS[field].name : "", shape, values, count, error) ||
        tarn_check_values(FIELDS[field].name, shape, values, FIELDS[field].limit, error))
        return TARN_ERROR_INVALID;
    if (is_new ? create_at_rest(sph, shape.rows, all) : tarn_particles_download(sph, false, all))
        return TARN_ERROR_MEMORY;

    for (int i = 0; i < all->count; i++)
        copy_in(all, i, field, values + (size_t)i * (size_t)shape.columns);
    return tarn_particles_upload(sph, all);
}

tarn_status tarn_sph_write(tarn_sph *sph, tarn_sph_field field, const float *values, size_t count)
{
    particle_arrays all = {0};
    tarn_context_begin(sph->context);
    tarn_status status = write_field(sph, field, values, count, &all);
    tarn_context_end(sph->context);
    tarn_particles_free(&all);
    return tarn_gpu_report(sph->context, status);
}
