#include "effects/bottle/pouring/contents.h"

#include "core/error.h"
#include "core/table.h"
#include "effects/bottle/sleep.h"

#define MIN_FILL_LEFT 1e-7 /* of the capacity: less than this goes with the rest */
#define LIP_DAMPING 0.5f   /* twice the damping ratio: a crest that goes over is not reflected */
#define PLUNGE_RATE 9.0f
#define RING_FREQUENCY 13.0f /* Hz, in a section with a standard deviation of 2 cm */

/* The members that mixing changes. */
#define LOOK_MEMBER(name)                                                           \
    {                                                                               \
        offsetof(tarn_bottle_params, name), sizeof(((tarn_bottle_params *)0)->name) \
    }
static const struct {
    size_t offset, size;
} LOOK[] = {LOOK_MEMBER(body_color), LOOK_MEMBER(top_color),   LOOK_MEMBER(foam_color),
            LOOK_MEMBER(rim_color),  LOOK_MEMBER(color_depth), LOOK_MEMBER(turbidity),
            LOOK_MEMBER(glow),       LOOK_MEMBER(viscosity)};

static void set_fill(tarn_bottle *bottle, double fill)
{
    bottle->fill = fill;
    bottle->params.fill = (float)fmin(fill, 1);
}

void tarn_contents_set_params(tarn_bottle *bottle, const tarn_bottle_params *params)
{
    tarn_bottle_params live = *params;
    bool is_new = bottle->host_params.struct_size == 0;
    for (int i = 0; i < COUNT_OF(LOOK) && !is_new; i++) {
        size_t offset = LOOK[i].offset;
        if (same_bytes((const char *)params + offset, (char *)&bottle->host_params + offset,
                       LOOK[i].size))
            memcpy((char *)&live + offset, (char *)&bottle->params + offset, LOOK[i].size);
    }
    double fill = params->fill == bottle->host_params.fill ? bottle->fill : params->fill;
    bottle->host_params = *params;
    bottle->params = live;
    set_fill(bottle, fill);
}

void tarn_contents_reset(tarn_bottle *bottle)
{
    bottle->params = bottle->host_params;
    set_fill(bottle, bottle->host_params.fill);
    bottle->outflow = (bottle_outflow){0};
    bottle->plunge = (bottle_plunge){0};
    bottle->neck = (bottle_neck){0};
}

void tarn_contents_archive(archive *stream, tarn_bottle *bottle)
{
    for (int i = 0; i < COUNT_OF(LOOK); i++)
        tarn_archive_floats(stream, (char *)&bottle->params + LOOK[i].offset,
                            LOOK[i].size / sizeof(float), FLT_MAX);
    tarn_archive_double(stream, &bottle->fill, FLT_MAX);
    tarn_archive_bool(stream, &bottle->needs_refit);
    if (archive_is_loading(stream)) {
        set_fill(bottle, bottle->fill);
        tarn_archive_require(stream,
                             !tarn_params_check(tarn_bottle_table(), &bottle->params, NULL));
    }
}

/* The top, the rim and the foam are paler forms of the body, and change with it. */
static void mix_look(tarn_bottle_params *params, const liquid *added, float fraction)
{
    liquid own = bottle_liquid(params);
    if (same_bytes(&own, added, sizeof own))
        return;
    tarn_parcel mixed =
        tarn_parcel_export(&(liquid_parcel){.material = tarn_liquid_mix(own, *added, fraction)});
    for (int i = 0; i < 3; i++) {
        float change = mixed.color[i] - params->body_color[i];
        params->body_color[i] = mixed.color[i];
        params->top_color[i] = clamp_float(params->top_color[i] + 0.7f * change, 0, 1);
        params->rim_color[i] = clamp_float(params->rim_color[i] + 0.5f * change, 0, 1);
        params->foam_color[i] = clamp_float(params->foam_color[i] + 0.15f * change, 0, 1);
    }
    params->color_depth = mixed.color_depth;
    params->turbidity = mixed.turbidity;
    params->glow = mixed.glow;
    params->viscosity = mixed.viscosity;
}

void tarn_contents_add(tarn_bottle *bottle, const liquid_parcel *added)
{
    double fraction = added->volume / (double)bottle_capacity(bottle);
    if (!bottle->params.open)
        fraction = fmin(fraction, 1 - bottle->fill);
    if (!(fraction > 0))
        return;
    mix_look(&bottle->params, &added->material, (float)(fraction / (bottle->fill + fraction)));
    set_fill(bottle, bottle->fill + fraction);
    bottle->needs_refit = true;

    bottle_plunge *plunge = &bottle->plunge;
    float impulse = added->volume * glms_vec3_distance(added->velocity, bottle->motion.velocity[0]);
    if (glms_vec3_norm2(added->velocity) == 0 || !(impulse > 0))
        return;
    plunge->impulse += impulse;
    plunge->point = glms_vec3_lerp(plunge->point, bottle_from_world(bottle, added->position),
                                   impulse / plunge->impulse);
}

void tarn_contents_refit(tarn_bottle *bottle)
{
    bottle->needs_refit = false;
    bottle_wake(bottle);
    tarn_slosh_fit_plane(&bottle->slosh, slosh_inputs_of(bottle));
}

void tarn_contents_flow(tarn_bottle *bottle, float dt)
{
    bottle_outflow *outflow = &bottle->outflow;
    bottle_slosh *slosh = &bottle->slosh;
    float vacant = slosh->vacant;
    tarn_neck_step(&bottle->neck, &bottle->vessel->mouth, slosh, slosh_inputs_of(bottle),
                   bottle->froth.turbulence * bottle->params.waves * slosh->deviation[1], dt);
    if (!bottle->params.open)
        outflow->flow = outflow->head = outflow->glug = slosh->vacant = bottle->neck.descent = 0;
    double volume = bottle->params.open ? tarn_outflow_step(bottle, dt) : 0;
    if (volume > 0) {
        double left = bottle->fill - volume / bottle_capacity(bottle);
        left = left > MIN_FILL_LEFT ? left : 0;
        volume = (bottle->fill - left) * bottle_capacity(bottle);
        outflow->pending_volume += volume;
        outflow->material = tarn_liquid_mix(outflow->material, bottle_liquid(&bottle->params),
                                            (float)(volume / (outflow->pending_volume + DBL_MIN)));
        set_fill(bottle, left);
        slosh->up_velocity =
            glms_vec3_scale(slosh->up_velocity, expf(-LIP_DAMPING * slosh->omega * dt));
    }
    if (volume > 0 || slosh->vacant != vacant)
        tarn_slosh_fit_plane(slosh, slosh_inputs_of(bottle));
}

/* A jet's thrust digs a crater of thrust / g in volume. It is strong once that is a fifth of a cube
 * of the section's standard deviation. */
void tarn_contents_plunge(tarn_bottle *bottle, float dt)
{
    bottle_plunge *plunge = &bottle->plunge;
    const bottle_slosh *slosh = &bottle->slosh;
    float size = slosh->deviation[1];
    float crater = plunge->impulse / dt / fmaxf(slosh->normal_gravity, 0.1f);
    float goal = slosh_fluidity(slosh) * sqrtf(crater / (crater + 0.2f * size * size * size));
    plunge->strength += (goal - plunge->strength) * smoothing_factor(PLUNGE_RATE, dt);
    plunge->strength = plunge->strength > 2e-3f || goal > 0 ? plunge->strength : 0;
    plunge->phase += plunge->strength > 0 ? dt * RING_FREQUENCY * sqrtf(0.02f / size) : 0;
    plunge->impulse = 0;
}

static tarn_status export_parcel(const tarn_bottle *bottle, liquid_parcel source, tarn_parcel *out)
{
    tarn_parcel parcel = tarn_parcel_export(&source);
    return tarn_gpu_export(bottle->context, tarn_parcel_table(), &parcel, out);
}

static liquid_parcel contents_of(const tarn_bottle *bottle, double fill)
{
    return (liquid_parcel){bottle_to_world(bottle, bottle->slosh.centroid),
                           bottle->motion.velocity[0], (float)(fill * bottle_capacity(bottle)),
                           bottle_liquid(&bottle->params)};
}

tarn_status tarn_bottle_get_contents(const tarn_bottle *bottle, tarn_parcel *contents)
{
    return export_parcel(bottle, contents_of(bottle, bottle->fill), contents);
}

tarn_status tarn_bottle_fill(tarn_bottle *bottle, const tarn_parcel *parcel)
{
    tarn_error *error = tarn_gpu_error(bottle->context);
    tarn_parcel ours;
    if (!parcel)
        tarn_fail(error, TARN_ERROR_INVALID, "the parcel is NULL");
    if (!parcel || tarn_params_import(tarn_parcel_table(), parcel, &ours, error))
        return tarn_gpu_report(bottle->context, TARN_ERROR_INVALID);
    tarn_contents_add(bottle,
                      &(liquid_parcel){vector_load(ours.position), vector_load(ours.velocity),
                                       ours.volume,
                                       tarn_liquid_of(ours.color, ours.color_depth, ours.turbidity,
                                                      ours.glow, ours.viscosity)});
    tarn_contents_refit(bottle);
    return TARN_OK;
}

tarn_status tarn_bottle_drain(tarn_bottle *bottle, float volume, tarn_parcel *taken)
{
    if (!(volume >= 0))
        return tarn_gpu_fail(bottle->context, TARN_ERROR_INVALID,
                             "the volume to drain is %g; it must be 0 or more", volume);
    double fraction = fmin(volume / (double)bottle_capacity(bottle), bottle->fill);
    if (taken && export_parcel(bottle, contents_of(bottle, fraction), taken))
        return TARN_ERROR_INVALID;
    set_fill(bottle, bottle->fill - fraction);
    tarn_contents_refit(bottle);
    return TARN_OK;
}

tarn_status tarn_bottle_take_outflow(tarn_bottle *bottle, tarn_parcel *outflow)
{
    bottle_outflow *own = &bottle->outflow;
    tarn_status status = export_parcel(
        bottle,
        (liquid_parcel){own->latest.position, own->latest.velocity, (float)own->pending_volume,
                        own->pending_volume > 0 ? own->material : bottle_liquid(&bottle->params)},
        outflow);
    if (!status)
        own->pending_volume = 0;
    return status;
}
