#include "effects/bottle/spill/puddles.h"

#define SPREADING 9.0f /* 1/s, for water */
#define CALMING 5.0f
#define CATCH 0.75f /* of its radius, within which what lands is a puddle's */
#define OVERLAP                                                                       \
    0.55f /* of the smaller one's radius that may stand out of a puddle that takes it \
           */

/* A small one is a bead, whose height is about half its radius. */
static float radius_at_rest(double volume)
{
    return fmaxf(sqrtf((float)volume / ((float)PI * PUDDLE_DEPTH)), 1.1f * cbrtf((float)volume));
}

/* Its outline is pinned, so its centre moves only as far as it will grow. */
static void join(puddle *into, vec3s centre, double volume, const liquid *made_of)
{
    float share = (float)(volume / (into->volume + volume));
    float growth = radius_at_rest(into->volume + volume) - radius_at_rest(into->volume);
    float distance = glms_vec3_distance(into->centre, centre);
    centre.y = into->centre.y;
    into->centre = glms_vec3_lerp(into->centre, centre, fminf(share, growth / (distance + 1e-9f)));
    into->made_of = tarn_liquid_mix(into->made_of, *made_of, share);
    into->volume += volume;
}

void tarn_puddles_add(tarn_spill *spill, const blob *landed)
{
    puddle added = {.centre = landed->position,
                    .volume = landed->volume,
                    .made_of = landed->made_of,
                    .radius = sphere_radius(landed->volume)};
    puddle *nearest = NULL;
    float least = spill->puddle_count < MAX_PUDDLES ? added.radius : INFINITY;
    for (puddle *each = spill->puddles; each < spill->puddles + spill->puddle_count; each++) {
        float gap = glms_vec3_distance(each->centre, added.centre) - CATCH * each->radius;
        nearest = gap <= least ? each : nearest;
        least = fminf(least, gap);
    }
    if (nearest) {
        join(nearest, added.centre, added.volume, &added.made_of);
        nearest->struck = added.centre;
        nearest->rippling = fminf(nearest->rippling + 0.3f, liquid_fluidity(&nearest->made_of));
    } else if (spill->puddle_count < MAX_PUDDLES) {
        added.shape = random_between(&spill->random, 0, 1);
        spill->puddles[spill->puddle_count++] = added;
    }
    spill->puddles_move = true;
}

static bool spread(puddle *each, float dt)
{
    float goal = radius_at_rest(each->volume);
    float rate = SPREADING * (0.08f + 0.92f * liquid_fluidity(&each->made_of));
    each->radius += (goal - each->radius) * approach(rate, dt);
    each->radius = each->radius > 0.999f * goal ? goal : each->radius;
    each->rippling = each->rippling > 0.01f ? each->rippling * expf(-CALMING * dt) : 0;
    return each->radius != goal || each->rippling > 0;
}

static puddle *find_cover(tarn_spill *spill, int count, const puddle *small)
{
    for (puddle *each = spill->puddles; each < spill->puddles + count; each++) {
        if (puddles_are_level(each, small) &&
            glms_vec3_distance(each->centre, small->centre) + (1 - OVERLAP) * small->radius <
                CATCH * each->radius)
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
        puddle *cover = find_cover(spill, kept, &next);
        if (cover) {
            join(cover, next.centre, next.volume, &next.made_of);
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
