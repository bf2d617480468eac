#include "effects/water/spray.h"
#include "effects/water/froth.h"
#include "effects/water/solver/disturbances.h"
#include "render/lighting.h"

#include <stdlib.h>

#define SPRAY_STREAM 0x73707279
#define ROW 64 /* droplets */
#define MAX_DROPLETS (ROW * ROW)
#define SPECKS 12         /* that a droplet is drawn as */
#define AIR_DRAG 0.6f     /* 1/s */
#define SPLASH_SPEED 0.9f /* m/s into the water, below which nothing is thrown */
#define SPLASH_COUNT \
    140.0f /* droplets for each m/s over that, as a body goes in by its own radius */
#define BOW_FRACTION 0.06f /* of that, as it goes forward */
#define FALL_SPEED 0.75f
#define FALL_RATE 150.0f /* droplets a second, from a probe in full churn */
#define PROBE_RELEASE_RATE                                                                \
    2.5f                /* 1/s at which a probe leaves a fall, or all would gather at one \
                         */
#define FROTH_TIME 1.0f /* seconds after a fall was last found, for which froth is drawn */
#define RING_DEPTH 0.5f /* over a droplet's radius */

/* As water/whitewater/spray.vert reads it. */
typedef struct droplet {
    vec3s position;
    float radius;
    vec3s velocity;
    float level; /* at which it lands */
} droplet;

struct water_spray {
    gpu_pool pool;
    gpu_field texels;
    gpu_program *program;
    water_froth froth; /* only over a bed */
    random_stream random;
    droplet droplets[MAX_DROPLETS];
    int count;
    vec3s falls[MAX_SPRAY_PROBES]; /* where this step's results found one */
    int fall_count;
    float froth_left; /* seconds */
};

water_spray *tarn_spray_create(gpu_pool *pool, const tarn_water_params *params)
{
    water_spray *spray = calloc(1, sizeof *spray);
    if (!spray) {
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for the spray");
        return NULL;
    }
    spray->pool = tarn_gpu_pool(pool->context);
    spray->texels = tarn_gpu_field(&spray->pool, "spray", 2 * ROW, ROW, GPU_RGBA32F);
    spray->program = tarn_gpu_program(pool, "water/whitewater/spray.vert",
                                      "water/whitewater/spray.frag", "SPECKS=" TEXT_OF(SPECKS));
    if (water_has_bed(params))
        spray->froth = tarn_froth_create(&spray->pool);
    spray->random = random_start(params->seed, SPRAY_STREAM);
    if (!pool->error.status)
        pool->error = spray->pool.error;
    return spray;
}

void tarn_spray_destroy(water_spray *spray)
{
    if (spray)
        tarn_gpu_pool_release(&spray->pool);
    free(spray);
}

void tarn_spray_reset(tarn_water *water)
{
    if (!water->spray)
        return;
    water->spray->count = water->spray->fall_count = 0;
    water->spray->froth_left = 0;
    water->spray->random = random_start(water->params.seed, SPRAY_STREAM);
}

/* A water with no spray saves one that has not begun, and leaves out one that it loads. */
void tarn_spray_archive(archive *stream, tarn_water *water)
{
    water_spray *unused = water->spray ? NULL : calloc(1, sizeof *unused);
    water_spray *spray = water->spray ? water->spray : unused;
    if (!spray) {
        tarn_fail(&stream->error, TARN_ERROR_MEMORY, "no memory for the spray");
        return;
    }
    if (unused)
        unused->random = random_start(water->params.seed, SPRAY_STREAM);
    stream->part = "the spray";
    ARCHIVE_BITS(stream, spray->random.state);
    tarn_archive_int(stream, &spray->count, 0, MAX_DROPLETS);
    for (int i = 0; i < spray->count; i++)
        ARCHIVE_FLOATS(stream, spray->droplets[i]);
    tarn_archive_int(stream, &spray->fall_count, 0, MAX_SPRAY_PROBES);
    for (int i = 0; i < spray->fall_count; i++)
        ARCHIVE_FLOATS(stream, spray->falls[i]);
    ARCHIVE_FLOATS(stream, spray->froth_left);
    free(unused);
}

int tarn_spray_count(const tarn_water *water)
{
    return water->spray ? water->spray->count : 0;
}

/* A whole number that is `expected` on average, and that there is room for. */
static int droplet_count(tarn_water *water, float expected)
{
    water_spray *spray = water->spray;
    return (int)fminf(water->params.spray * expected + random_between(&spray->random, 0, 1),
                      (float)(MAX_DROPLETS - spray->count));
}

static vec3s random_heading(random_stream *random)
{
    float angle = random_between(random, 0, 2 * (float)PI);
    return point3(cosf(angle), 0, sinf(angle));
}

/* Small droplets are the commoner, and the faster. `scale` is the length of what throws it. */
static void launch(water_spray *spray, vec3s position, vec3s carried, vec3s kick, float scale)
{
    float size = square(random_between(&spray->random, 0, 1));
    float speed = random_between(&spray->random, 0.35f, 1.15f - 0.45f * size);
    spray->droplets[spray->count++] =
        (droplet){position, 0.012f * sqrtf(scale) * (0.4f + 1.3f * size),
                  glms_vec3_muladds(kick, speed, carried), position.y};
}

/* From the waterline, and most from the side that meets the water fastest. */
void tarn_spray_from_body(tarn_water *water, const water_body *body, const surface_sample *around,
                          const immersion *wetted, float dt)
{
    vec3s relative = glms_vec3_sub(body->rigid.velocity.linear, around->velocity);
    float speed = glms_vec3_norm(relative);
    if (!water->spray || wetted->wet.weight == 0 || speed < SPLASH_SPEED)
        return;
    float radius = body->shape->radius;
    float entered = 2 * fmaxf(wetted->wet.weight - body->displaced, 0) / body->shape->volume;
    float ahead = wetted->waterline.weight > 0 ? hypotf(relative.x, relative.z) : 0;
    float fraction = fmaxf(entered, fminf(BOW_FRACTION * ahead * dt / sqrtf(radius) * 4, 1));
    int count = droplet_count(water, fminf(body->spec.wake, 1) * SPLASH_COUNT *
                                         (speed - SPLASH_SPEED) * fraction);

    random_stream *random = &water->spray->random;
    body_extent extent = tarn_body_extent(body);
    for (int i = 0; i < count; i++) {
        vec3s around_hull = random_heading(random);
        vec3s offset = glms_vec3_muladds(extent.footprint[0], around_hull.x,
                                         glms_vec3_scale(extent.footprint[1], around_hull.z));
        if (glms_vec3_dot(offset, relative) < relative.y * glms_vec3_norm(offset))
            offset = glms_vec3_negate(offset);
        vec3s kick =
            glms_vec3_scale(normalize_or(offset, GLMS_XUP), random_between(random, 0.1f, 0.45f));
        kick.y = 0.65f;
        launch(water->spray, glms_vec3_add(around->point, offset),
               glms_vec3_muladds(point3(relative.x, 0, relative.z), 0.3f, around->velocity),
               glms_vec3_scale(kick, fminf(speed, 30)), radius);
    }
}

void tarn_spray_queue_probes(tarn_water *water)
{
    const tarn_water_params *params = &water->params;
    water_spray *spray = water->spray;
    if (!spray || !water_has_terrain(water))
        return;
    for (int i = 0; i < MAX_SPRAY_PROBES; i++) {
        float point[2];
        for (int axis = 0; axis < 2; axis++)
            point[axis] = random_between(&spray->random, 0, params->size[axis]);
        probe_query query = {PROBE_OF_SPRAY, .centre = water_to_world(params, point)};
        if (i < spray->fall_count)
            query.centre = glms_vec3_muladds(random_heading(&spray->random),
                                             resolved_radius(params, 0), spray->falls[i]);
        tarn_probes_queue(water->probes, &query);
    }
    spray->fall_count = 0;
}

void tarn_spray_apply_probe(tarn_water *water, const probe_result *result, float dt)
{
    water_spray *spray = water->spray;
    const surface_sample *sample = &result->sample;
    float speed = hypotf(sample->velocity.x, sample->velocity.z);
    if (!spray || result->churn < 0.5f || speed < FALL_SPEED)
        return;
    spray->froth_left = FROTH_TIME;
    if (random_between(&spray->random, 0, 1) > PROBE_RELEASE_RATE * dt &&
        spray->fall_count < MAX_SPRAY_PROBES)
        spray->falls[spray->fall_count++] = sample->point;
    float cell = resolved_radius(&water->params, 0);
    int count =
        droplet_count(water, FALL_RATE * dt * result->churn * fminf(speed / FALL_SPEED - 1, 2));
    for (int i = 0; i < count; i++) {
        vec3s kick = glms_vec3_scale(random_heading(&spray->random), 0.3f * speed);
        kick.y = 0.55f * speed;
        launch(spray, sample->point, glms_vec3_mul(sample->velocity, point3(0.5f, 0, 0.5f)), kick,
               0.4f * cell);
        /* From a slope it lands lower than it starts. */
        spray->droplets[spray->count - 1].level += fminf(sample->velocity.y, 0) * 0.2f;
    }
}

void tarn_spray_step(tarn_water *water, float dt)
{
    water_spray *spray = water->spray;
    int landings = 0;
    if (spray)
        spray->froth_left = fmaxf(spray->froth_left - dt, 0);
    for (int i = tarn_spray_count(water) - 1; i >= 0; i--) {
        droplet *drop = &spray->droplets[i];
        drop->velocity = glms_vec3_scale(drop->velocity, 1 - smoothing_factor(AIR_DRAG, dt));
        drop->velocity.y -= GRAVITY * dt;
        drop->position = glms_vec3_muladds(drop->velocity, dt, drop->position);
        if (drop->position.y >= drop->level)
            continue;
        vec2s point = water_to_domain(&water->params, drop->position);
        if (landings++ < MAX_LANDINGS)
            tarn_water_disturb(water,
                               &(tarn_drop){.position = {point.x, point.y},
                                            .radius = 3 * drop->radius,
                                            .depth = RING_DEPTH * drop->radius},
                               NULL);
        *drop = spray->droplets[--spray->count];
    }
}

static bool has_froth(const water_spray *spray)
{
    return spray && spray->froth_left > 0 && spray->froth.film.texture;
}

static void draw(const tarn_water *water, const tarn_view *view)
{
    const tarn_water_params *params = &water->params;
    const water_spray *spray = water->spray;
    mat4s to_clip = tarn_view_to_drawn_clip(water->context, view);
    light_inputs light;
    tarn_light_gather(water->context, DAYLIGHT_OF(params), &light);
    tarn_gpu_upload_rows(water->context, &spray->texels, (const float *)spray->droplets,
                         divide_up(spray->count, ROW));
    gpu_draw streaks = {
        .program = spray->program,
        .surface = tarn_view_surface(view),
        .quads = SPECKS * spray->count,
        .blend = GPU_OVER,
        .depth = GPU_DEPTH_TEST,
        .inputs =
            GPU_INPUTS(GPU_FIELD("droplets", spray->texels), GPU_FLOATS("lag", water->shown.lag),
                       GPU_ARRAY("world_to_clip", to_clip.raw, 16),
                       GPU_FLOATS("viewport", (float)view->viewport[2], (float)view->viewport[3]),
                       GPU_FLOATS("lens", fabsf(view->projection[5])), GPU_GROUP(light.list),
                       TARGET_INPUTS(water->context, view)),
    };
    if (spray->count > 0)
        tarn_gpu_draw(&streaks);
    if (has_froth(spray))
        tarn_froth_draw(&spray->froth, water, streaks);
}

tarn_status tarn_water_draw_spray(tarn_water *water, const tarn_view *view)
{
    tarn_view ours;
    if (tarn_view_import_target(water->context, view, &ours) || tarn_light_check(water->context))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);
    if (tarn_spray_count(water) > 0 || has_froth(water->spray)) {
        tarn_gpu_enter(water->context, "tarn: spray");
        draw(water, &ours);
        tarn_gpu_leave(water->context);
    }
    return TARN_OK;
}
