#include "effects/rain/rainfall.h"

#include "effects/rain/state.h"

#define DROPS_PER_AREA 1000.0 /* a second, at an intensity of 1 */
#define MAX_LANDINGS 20000    /* of each kind, in a step */
#define DROPLET_RANGE 4.5f    /* the smallest droplet is this many times narrower than any drop */

/* A power law: the number of drops wider than r falls as 1 / r^2. */
static float random_radius(random_stream *random, float min_radius, float max_radius)
{
    return 1 / sqrtf(random_between(random, 1 / square(max_radius), 1 / square(min_radius)));
}

static void land(tarn_rain *rain, float min_radius, float max_radius)
{
    rain_drop falling = {.radius = random_radius(&rain->random, min_radius, max_radius),
                         .cell = -1};
    for (int axis = 0; axis < 2; axis++)
        falling.position[axis] = random_between(&rain->random, 0, rain->params.size[axis]);
    float angle = random_between(&rain->random, 0, (float)PI);

    rain_drop *drop = tarn_drops_add(rain, falling.position, falling.radius);
    if (!drop) { /* the list is full, so it lands only if a larger drop absorbs it */
        rain_drop *under = tarn_drops_find_touching(rain, &falling);
        if (!under || under->radius < falling.radius)
            return;
        rain->totals.landed += drop_volume(falling.radius);
        tarn_drops_merge_around(rain, tarn_drops_merge(rain, &falling, under));
        return;
    }
    rain->totals.landed += drop_volume(falling.radius);
    tarn_drop_stretch(drop, cosf(angle), sinf(angle), MAX_STRETCH);
    tarn_drops_merge_around(rain, drop);
}

void tarn_rain_land_drops(tarn_rain *rain, float dt)
{
    const tarn_rain_params *params = &rain->params;
    float min_radius = fminf(params->drop_radius[0], params->drop_radius[1]);
    float max_radius = fmaxf(params->drop_radius[0], params->drop_radius[1]);
    double drops = DROPS_PER_AREA * params->intensity * params->size[0] * params->size[1] * dt;
    for (int kind = 0; kind < 2; kind++) {
        /* Without the jitter, light rain would land at regular intervals. */
        double due = (kind ? params->droplets : 1) * drops * random_between(&rain->random, 0, 2);
        rain->spawn_remainder[kind] = fmin(rain->spawn_remainder[kind] + due, MAX_LANDINGS);
        int count = (int)rain->spawn_remainder[kind];
        rain->spawn_remainder[kind] -= count;
        while (count-- > 0)
            land(rain, kind ? min_radius / DROPLET_RANGE : min_radius,
                 kind ? min_radius : max_radius);
    }
}
