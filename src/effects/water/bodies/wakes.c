/* Over a bed, a hull is a pressure on the surface, equal to the weight of the water that it
 * displaces (Havelock 1908). It conserves volume, and a moving one leaves Kelvin's wake. The
 * ripples have no pressure, so there a body drags a dent. */
#include "effects/water/bodies/wakes.h"
#include "effects/water/solver/disturbances.h"

#define SPLAT_WIDTH 0.75f  /* of a hull's cell: narrower splats would show the cells */
#define MIN_WIDTH 1.3f     /* cells of the grid */
#define CHURN_SPEED 1.6f   /* m/s through the water at which a hull foams the most */
#define DENT_DEPTH 0.18f   /* of the mean draught */
#define EASING 3.0f        /* times sqrt(beam / g) */
#define CLEARANCE 3.0f     /* splats' radii */
#define MAX_BODY_SIZE 4.0f /* a body's radius, over the domain's side */
#define SETTLED 1e-3f
#define IMPACT_FROUDE 0.5f /* of its descent, above which it opens a cavity */
#define CAVITY_WIDTH 1.3f  /* of the body */
#define CAVITY 1.6f        /* its depth, over the mean draught that is gained */

water_wakes tarn_wakes_create(tarn_context *context, const tarn_water_params *params)
{
    water_wakes wakes = {.pool = tarn_gpu_pool(context)};
    wakes.splats = tarn_gpu_field(&wakes.pool, "hulls' splats", WAKE_ROW, WAKE_ROW, GPU_RGBA32F);
    wakes.pressure = tarn_gpu_field(&wakes.pool, "hulls' pressure", params->grid[0],
                                    params->grid[1], GPU_RG16F_DRAWN);
    wakes.program = tarn_gpu_program(&wakes.pool, "water/wake.vert", "water/wake.frag", NULL);
    return wakes;
}

static float splat_radius(const tarn_water *water, const water_body *body)
{
    return fmaxf(SPLAT_WIDTH * body->shape->cell_width,
                 resolved_radius(&water->params, 0) * MIN_WIDTH / MIN_RADIUS);
}

float tarn_wake_margin(const tarn_water *water, const water_body *body)
{
    if (!water->params.ripples || body->spec.wake == 0)
        return 0;
    return water_has_bed(&water->params) ? CLEARANCE * splat_radius(water, body)
                                         : resolved_radius(&water->params, 0);
}

void tarn_wakes_begin(tarn_water *water)
{
    water->wakes.count = 0;
    water->wakes.anchor = vector_load(water->params.origin);
}

/* The pressure follows the hull's place at once, but its immersion through a second-order lag. A
 * body feels its own waves some steps late, so if it radiated all of its bobbing, they would feed
 * it. */
static void ease_pressure(water_body *body, const immersion *wetted, float gain, float beam,
                          float dt)
{
    float time = (wetted->waterline.weight > 0 ? EASING : 1) * sqrtf(beam / GRAVITY);
    float fraction = smoothing_factor(1 / time, dt);
    for (int i = 0; i < body->shape->cell_count; i++) {
        float wanted = gain * wetted->wet_fractions[i];
        float *stages = body->eased_immersion[i];
        bool is_near = fmaxf(fabsf(wanted - stages[0]), fabsf(wanted - stages[1])) < SETTLED;
        stages[0] = is_near && wanted == 0 ? 0 : mix_float(stages[0], wanted, fraction);
        stages[1] = is_near && wanted == 0 ? 0 : mix_float(stages[1], stages[0], fraction);
        body->is_settling |= !is_near;
    }
}

/* A splat is two texels: see water/wake.vert. */
static void press(tarn_water *water, const water_body *body, pose cells, float churn)
{
    water_wakes *wakes = &water->wakes;
    const hull *shape = body->shape;
    float radius = splat_radius(water, body);
    float area = (float)PI * radius * radius;
    for (int i = 0; i < shape->cell_count && 2 * wakes->count < MAX_WAKE_SPLATS; i++) {
        if (body->eased_immersion[i][1] == 0)
            continue;
        float height = body->eased_immersion[i][1] * shape->cells[i].volume / area;
        vec3s place = glms_vec3_sub(pose_point(cells, shape->cells[i].centre), wakes->anchor);
        memcpy(water->bodies->splats[2 * (size_t)wakes->count++],
               (const float[8]){place.x, place.z, radius, 0, height, churn * height},
               sizeof(float[8]));
    }
}

void tarn_wakes_add(tarn_water *water, water_body *body, const surface_sample *around,
                    const immersion *wetted, float dt)
{
    const tarn_water_params *params = &water->params;
    /* What is far larger than the domain would only tilt all of it. */
    if (!params->ripples ||
        body->shape->radius > MAX_BODY_SIZE * fmaxf(params->size[0], params->size[1]))
        return;
    body_extent extent = tarn_body_extent(body);
    vec3s middle = body_middle(body);
    float cover = fmaxf(around->point.y - middle.y - extent.half_height, 0);
    float gain = body->spec.wake * expf(-square(cover / body->shape->radius));
    vec3s relative = glms_vec3_sub(body->rigid.velocity.linear, around->velocity);
    float radius = sqrtf(glms_vec3_norm(extent.footprint[0]) * glms_vec3_norm(extent.footprint[1]));
    float area = (float)PI * square(resolved_radius(params, radius));
    float draught = wetted->wet.weight / area;

    vec2s here = water_to_domain(params, middle);
    tarn_drop drop = {.position = {here.x, here.y}, .radius = CAVITY_WIDTH * radius};
    drop.depth = gain * CAVITY * (draught - body->displaced / area) *
                 glm_smoothstep(1, 2, -relative.y / sqrtf(GRAVITY * radius) / IMPACT_FROUDE);
    drop.depth = fminf(drop.depth, fminf(around->depth, radius));
    if (drop.depth > 0)
        tarn_water_disturb(water, &drop, NULL);

    if (water_has_bed(params)) {
        float churn = glm_smoothstep(0.25f, 1, glms_vec3_norm(relative) / CHURN_SPEED);
        ease_pressure(body, wetted, gain, 2 * resolved_radius(params, radius), dt);
        press(water, body, wetted->cells, draught > 0 ? churn / draught : 0);
    } else if (draught > 0 && hypotf(relative.x, relative.z) > body_calm_speed(body)) {
        memcpy(drop.position, water_to_domain(params, glms_vec3_muladds(relative, -dt, middle)).raw,
               sizeof drop.position);
        drop.radius = radius;
        drop.depth = fminf(gain * DENT_DEPTH * draught, around->depth);
        tarn_water_disturb(water, &drop, here.raw);
    }
}

void tarn_wakes_draw(tarn_water *water)
{
    const tarn_water_params *params = &water->params;
    const water_wakes *wakes = &water->wakes;
    if (wakes->count == 0)
        return;
    vec3s axes[] = {water_axis(params, 0), water_axis(params, 1)};
    tarn_gpu_clear(water->context, &wakes->pressure);
    tarn_gpu_draw(&(gpu_draw){
        .program = wakes->program,
        .surface = gpu_surface_of(&wakes->pressure),
        .quads = wakes->count,
        .blend = GPU_ADD,
        .inputs = GPU_INPUTS(GPU_FIELD("splats", wakes->splats), GPU_ARRAY("size", params->size, 2),
                             GPU_FLOATS("to_domain", axes[0].x, axes[1].x, axes[0].z, axes[1].z),
                             GPU_ARRAY("anchor", water_to_domain(params, wakes->anchor).raw, 2)),
    });
}

void tarn_wakes_end(tarn_water *water)
{
    if (water->wakes.count == 0)
        return;
    tarn_gpu_enter(water->context, "tarn: wakes");
    tarn_gpu_upload_rows(water->context, &water->wakes.splats, water->bodies->splats[0],
                         divide_up(2 * water->wakes.count, WAKE_ROW));
    tarn_wakes_draw(water);
    tarn_gpu_leave(water->context);
}
