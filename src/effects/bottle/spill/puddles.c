#include "effects/bottle/spill/puddles.h"
#include "effects/bottle/spill/landings.h"

#define SPREADING 9.0f /* 1/s, for water */
#define CALMING 5.0f
#define RIM_POINTS 16
#define MIN_RADIUS 0.001f
#define CAPTURE_RADIUS 0.75f /* of its radius, within which what lands is a puddle's */
#define OVERLAP 0.55f        /* of a small one's radius, that may stand out of one that takes it */

/* A small one is a bead, whose height is about half its radius. */
static float radius_at_rest(double volume)
{
    return fmaxf(sqrtf((float)volume / ((float)PI * PUDDLE_DEPTH)), 1.1f * cbrtf((float)volume));
}

/* Its outline is pinned, so its centre moves only as far as it will grow. */
static void join(puddle *into, vec3s centre, double volume, const liquid *material)
{
    float fraction = (float)(volume / (into->volume + volume));
    float growth = radius_at_rest(into->volume + volume) - radius_at_rest(into->volume);
    float distance = glms_vec3_distance(into->centre, centre);
    centre.y = into->centre.y;
    into->centre =
        glms_vec3_lerp(into->centre, centre, fminf(fraction, growth / (distance + 1e-9f)));
    into->material = tarn_liquid_mix(into->material, *material, fraction);
    into->volume += volume;
}

void tarn_puddles_add(tarn_spill *spill, const liquid_parcel *landed)
{
    puddle added = {.centre = landed->position,
                    .volume = landed->volume,
                    .material = landed->material,
                    .radius = sphere_radius(landed->volume)};
    puddle *nearest = NULL;
    float minimum = spill->puddle_count < MAX_PUDDLES ? added.radius : INFINITY;
    for (puddle *each = spill->puddles; each < spill->puddles + spill->puddle_count; each++) {
        float gap = glms_vec3_distance(each->centre, added.centre) - CAPTURE_RADIUS * each->radius;
        nearest = gap <= minimum ? each : nearest;
        minimum = fminf(minimum, gap);
    }
    if (nearest) {
        join(nearest, added.centre, added.volume, &added.material);
        nearest->impact_point = added.centre;
        nearest->rippling = fminf(nearest->rippling + 0.3f, liquid_fluidity(&nearest->material));
    } else if (spill->puddle_count < MAX_PUDDLES) {
        added.shape = random_between(&spill->random, 0, 1);
        spill->puddles[spill->puddle_count++] = added;
    }
    spill->puddles_move = true;
}

static bool spread(puddle *each, float dt)
{
    float goal = radius_at_rest(each->volume);
    float rate = SPREADING * (0.08f + 0.92f * liquid_fluidity(&each->material));
    each->radius += (goal - each->radius) * smoothing_factor(rate, dt);
    each->radius = each->radius > 0.999f * goal ? goal : each->radius;
    each->rippling = each->rippling > 0.01f ? each->rippling * expf(-CALMING * dt) : 0;
    return each->radius != goal || each->rippling > 0;
}

static bool is_taken_at(const tarn_spill *spill, vec3s point)
{
    int is_taken = 0;
    spill->ground(spill->ground_user, point.raw, &is_taken);
    return is_taken;
}

/* A puddle that reaches ground which takes liquid, such as a pool, spreads no further: the rest of
 * it runs in there. */
static void run_off(tarn_spill *spill, puddle *each)
{
    for (int i = 0; i < RIM_POINTS && spill->ground; i++) {
        float angle = 2 * (float)PI * (float)i / RIM_POINTS;
        vec3s outward = point3(cosf(angle), 0, sinf(angle));
        float dry = 0;
        float wet = each->radius;
        if (!is_taken_at(spill, glms_vec3_muladds(outward, wet, each->centre)))
            continue;
        for (int halving = 0; halving < 6; halving++) {
            float middle = (dry + wet) / 2;
            *(is_taken_at(spill, glms_vec3_muladds(outward, middle, each->centre)) ? &wet : &dry) =
                middle;
        }
        each->radius = fmaxf(dry, MIN_RADIUS);
        double kept = fmin(PI * PUDDLE_DEPTH * square(each->radius), pow(each->radius / 1.1, 3));
        liquid_parcel lost = {.position = glms_vec3_muladds(outward, wet, each->centre),
                              .volume = (float)(each->volume - kept),
                              .material = each->material};
        if (lost.volume > 0) {
            each->volume -= lost.volume;
            tarn_spill_land(spill, &lost);
        }
    }
}

static puddle *find_cover(tarn_spill *spill, int count, const puddle *small)
{
    for (puddle *each = spill->puddles; each < spill->puddles + count; each++) {
        if (puddles_are_level(each, small) &&
            glms_vec3_distance(each->centre, small->centre) + (1 - OVERLAP) * small->radius <
                CAPTURE_RADIUS * each->radius)
            return each;
    }
    return NULL;
}

void tarn_puddles_step(tarn_spill *spill, float dt)
{
    if (!spill->puddles_move)
        return;
    spill->puddles_move = false;
    int kept = 0;
    for (int i = 0; i < spill->puddle_count; i++) {
        puddle next = spill->puddles[i];
        spill->puddles_move |= spread(&next, dt);
        run_off(spill, &next);
        puddle *cover = find_cover(spill, kept, &next);
        if (cover) {
            join(cover, next.centre, next.volume, &next.material);
            spill->puddles_move = true;
            continue;
        }
        int place = kept++;
        for (; place > 0 && spill->puddles[place - 1].radius < next.radius; place--)
            spill->puddles[place] = spill->puddles[place - 1];
        spill->puddles[place] = next;
    }
    spill->puddle_count = kept;
}
