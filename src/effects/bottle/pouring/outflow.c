/* The lip is a sharp-crested weir: each part of the mouth passes Cd sqrt(2 g h) for its depth h
 * (Poleni's formula). Once the liquid fills the mouth, air must come in as it goes out, which
 * limits the mean flow to A sqrt(g d) / 3 (Clanet and Searby 2004), and makes it pulse. */
#include "effects/bottle/state.h"

#define DISCHARGE_COEFFICIENT 0.62f
#define STRIPS 10
#define MIN_HEAD 5e-5f    /* metres, under which nothing flows */
#define EXTRA_HEAD 0.004f /* as in Rehbock's formula, but more, so that a pour ends in seconds */
#define BRINK_DEPTH_RATIO 0.7f /* the depth at a free overfall, over that upstream */
#define FLOODING_COEFFICIENT (1.0f / 3)
#define GLUG_PERIOD 4.5f   /* times sqrt(d / g) */
#define GLUG_SWING 0.8f    /* of the mean flow */
#define FRONT_FROUDE 0.5f  /* of a long bubble in a level tube (Benjamin 1968) */
#define FRONT_DRIVE 0.12f  /* of gravity, as it gathers that speed */
#define BRIMMING_RATE 12.f /* 1/s at which liquid heaped over the brim runs off */
#define BRIMMING_SPEED 0.35f

void tarn_neck_step(bottle_neck *neck, const vessel_mouth *mouth, const bottle_slosh *slosh,
                    slosh_inputs inputs, float spray, float dt)
{
    float scale = inputs.motion->scale;
    float throat = scale * mouth->throat;
    float radius = scale * mouth->radius;
    float end = scale * mouth->height + 0.5f * radius;
    vec3s up = slosh->frame.col[1];
    float rise = glms_vec3_dot(up, mouth->axis);
    float at_mouth = slosh->level - scale * glms_vec3_dot(up, mouth->centre) +
                     radius * sqrtf(fmaxf(1 - square(rise), 0));
    float at_throat = at_mouth + rise * (scale * mouth->height - throat);

    /* Calm liquid keeps the front a little ahead of itself, clear of its meniscus and ripples. */
    float lead = 0.5f * radius;
    float wetted = at_mouth > 0    ? end
                   : at_throat > 0 ? throat + lead + at_throat / fmaxf(rise, 1e-6f)
                                   : throat + fmaxf(lead + at_throat, 0);
    /* A shake's own acceleration has a mean of zero, and drives nothing along. */
    float gravity = fmaxf(glms_vec3_norm(vector_load(inputs.params->gravity)), 0.1f);
    float maximum = 1 / (1 / (FRONT_FROUDE * sqrtf(2 * gravity * radius)) +
                         8 * inputs.params->viscosity / (gravity * square(radius)));
    float from = fmaxf(neck->front, throat);
    neck->front =
        fminf(wetted, from + dt * fminf(neck->speed + FRONT_DRIVE * gravity * dt, maximum));
    neck->speed = fmaxf(neck->front - from, 0) / dt;
    neck->is_ahead = mouth->throat < mouth->height && neck->front < end &&
                     (wetted > neck->front || (spray > 0 && at_throat + spray > 0));
}

/* The mouth in the liquid's frame, in metres. */
typedef struct weir {
    vec3s lip;                /* its lowest point */
    vec3s upward, along;      /* in its plane: up its slope, and level */
    float cosine, sine;       /* of its tilt */
    vec2s rim[SECTION_SIDES]; /* along and upward from the lip */
    float height;
} weir;

static weir weir_of(const tarn_bottle *bottle)
{
    const vessel_mouth *mouth = &bottle->vessel->mouth;
    float scale = bottle->motion.scale;
    vec3s up = bottle->slosh.frame.col[1];
    weir created = {.cosine = glms_vec3_dot(up, mouth->axis)};
    vec3s slope = glms_vec3_muladds(mouth->axis, -created.cosine, up);
    created.sine = glms_vec3_norm(slope);
    created.upward = created.sine > 1e-3f ? glms_vec3_divs(slope, created.sine) : mouth->sides[0];
    created.along = glms_vec3_cross(created.upward, mouth->axis);
    float lowest = 0;
    for (int i = 0; i < SECTION_SIDES; i++) {
        vec3s offset = glms_vec3_scale(glms_vec3_sub(mouth->rim[i], mouth->centre), scale);
        created.rim[i] =
            (vec2s){{glms_vec3_dot(offset, created.along), glms_vec3_dot(offset, created.upward)}};
        lowest = fminf(lowest, created.rim[i].y);
    }
    for (int i = 0; i < SECTION_SIDES; i++) {
        created.rim[i].y -= lowest;
        created.height = fmaxf(created.height, created.rim[i].y);
    }
    created.lip = glms_vec3_muladds(created.upward, lowest, glms_vec3_scale(mouth->centre, scale));
    return created;
}

/* Where a level line at that distance up the mouth meets the rim. */
static vec2s chord_at(const weir *mouth, float upward)
{
    vec2s ends = {{INFINITY, -INFINITY}};
    for (int i = 0; i < SECTION_SIDES; i++) {
        vec2s a = mouth->rim[i];
        vec2s b = mouth->rim[(i + 1) % SECTION_SIDES];
        if ((a.y < upward) == (b.y < upward))
            continue;
        float x = mix_float(a.x, b.x, (upward - a.y) / (b.y - a.y));
        ends = (vec2s){{fminf(ends.x, x), fmaxf(ends.y, x)}};
    }
    return ends.x <= ends.y ? ends : GLMS_VEC2_ZERO;
}

typedef struct discharge {
    float flow, area;    /* across the flow */
    float width, middle; /* means, by flow */
} discharge;

/* By Gauss-Chebyshev quadrature, which suits the square roots at both ends. A mouth that faces up
 * is crossed sideways, so only its upright projection counts. */
static discharge flow_over(const weir *mouth, float head, float gravity, float viscosity)
{
    float wet = fminf(head / fmaxf(mouth->sine, 1e-6f), mouth->height);
    float projected = mouth->cosine > 0 ? mouth->sine : 1;
    float film_speed = gravity * square(fminf(head, mouth->height)) / (6 * viscosity + 1e-12f);
    discharge sum = {0};
    for (int i = 0; i < STRIPS; i++) {
        float angle = (float)PI * ((float)i + 0.5f) / STRIPS;
        float upward = 0.5f * wet * (1 - cosf(angle));
        vec2s chord = chord_at(mouth, upward);
        float area =
            projected * (chord.y - chord.x) * 0.5f * wet * sinf(angle) * (float)PI / STRIPS;
        float speed =
            DISCHARGE_COEFFICIENT * sqrtf(2 * gravity * fmaxf(head - upward * mouth->sine, 0));
        float flow = area * speed * film_speed / (hypotf(speed, film_speed) + 1e-30f);
        sum.flow += flow;
        sum.area += area;
        sum.width += flow * (chord.y - chord.x);
        sum.middle += flow * 0.5f * (chord.x + chord.y);
    }
    sum.width /= sum.flow + 1e-30f;
    sum.middle /= sum.flow + 1e-30f;
    return sum;
}

/* Of a circle, under a chord at that depth. */
static float segment_area(float radius, float depth)
{
    float cosine = clamp_float(1 - depth / radius, -1, 1);
    return square(radius) * (acosf(cosine) - cosine * sqrtf(1 - square(cosine)));
}

/* Returns the level that the liquid must pass. The plane floods all of the neck that is below it,
 * where only a stream runs, so that difference is not counted as liquid. */
static float cross_sill(tarn_bottle *bottle, const weir *lip)
{
    enum {
        SAMPLES = 8
    };
    const vessel_mouth *mouth = &bottle->vessel->mouth;
    bottle_slosh *slosh = &bottle->slosh;
    float scale = bottle->motion.scale;
    float level = glms_vec3_dot(lip->lip, slosh->frame.col[1]);
    vec2s sill;
    slosh->vacant = bottle->neck.descent = 0;
    if (!tarn_mouth_sill(mouth, slosh->frame.col[1], &sill) || scale * sill.y <= level)
        return level;

    float length = scale * (mouth->height - sill.x);
    float radius = scale * mouth->radius;
    float depth = (slosh->level - scale * sill.y) / fmaxf(lip->sine, 0.1f);
    bottle->neck.sill = scale * sill.x;
    bottle->neck.descent = (scale * sill.y - level) / length;
    for (int i = 0; i < SAMPLES; i++) {
        float fallen = bottle->neck.descent * length * ((float)i + 0.5f) / SAMPLES;
        slosh->vacant += (segment_area(radius, depth + fallen / fmaxf(lip->sine, 0.1f)) -
                          segment_area(radius, depth)) *
                         length / SAMPLES / bottle_capacity(bottle);
    }
    return scale * sill.y;
}

/* Limits the flow to what the air allows, and returns the fraction of that which flows now. */
static float glug(tarn_bottle *bottle, discharge *out, float gravity, float dt)
{
    bottle_outflow *outflow = &bottle->outflow;
    float diameter = 2 * bottle->motion.scale * bottle->vessel->mouth.radius;
    float maximum =
        FLOODING_COEFFICIENT * (float)PI / 4 * square(diameter) * sqrtf(gravity * diameter);
    bool has_neck = bottle->vessel->mouth.throat < bottle->vessel->mouth.height;
    outflow->glug = has_neck ? glm_smoothstep(1, 1.8f, out->flow / maximum) : 0;
    out->area *= has_neck ? fminf(sqrtf(maximum / out->flow), 1) : 1;
    out->flow = has_neck ? fminf(out->flow, maximum) : out->flow;
    outflow->glug_phase += outflow->glug > 0 ? dt * sqrtf(gravity / diameter) / GLUG_PERIOD : 0;
    return 1 + GLUG_SWING * outflow->glug * sinf(2 * (float)PI * wrap_phase(outflow->glug_phase));
}

/* It leaves level from the outer edge of a lip that faces up, and along the axis of one that faces
 * down. */
static void place_outlet(tarn_bottle *bottle, const weir *lip, discharge out, float speed)
{
    const vessel_mouth *mouth = &bottle->vessel->mouth;
    const bottle_motion *motion = &bottle->motion;
    float facing_up = fmaxf(lip->cosine, 0);
    vec3s direction = glms_vec3_muladds(lip->upward, -facing_up,
                                        glms_vec3_scale(mouth->axis, sqrtf(1 - square(facing_up))));
    vec3s over = glms_vec3_cross(direction, lip->along);
    float area = out.flow / speed;
    float width = fmaxf(out.width, 2 * sqrtf(area / (float)PI));
    float thickness = 4 / (float)PI * area / width;
    float wall = bottle_wall(bottle);
    float inset = wall * (0.5f + 0.5f * facing_up);

    vec3s point = glms_vec3_muladds(lip->along, out.middle, lip->lip);
    point = glms_vec3_muladds(over, 0.5f * thickness, glms_vec3_muladds(direction, inset, point));
    point = glms_vec3_muladds(mouth->axis, 0.5f * wall * facing_up, point);
    vec3s arm = glms_mat3_mulv(motion->now.rotation, point);
    outlet *latest = &bottle->outflow.latest;
    *latest = (outlet){.position = bottle_to_world(bottle, point),
                       .direction = glms_mat3_mulv(motion->now.rotation, direction),
                       .across = glms_mat3_mulv(motion->now.rotation, lip->along),
                       .speed = speed,
                       .width = width,
                       .inset = inset,
                       .roughness = bottle->outflow.glug};
    latest->velocity = glms_vec3_muladds(
        latest->direction, speed,
        glms_vec3_add(motion->velocity[0], glms_vec3_cross(motion->angular_velocity, arm)));
}

/* What it holds, less what would stay under that level. */
static double volume_above(const tarn_bottle *bottle, float level)
{
    const volume_tree *tree = &bottle->vessel->tree;
    float kept = tarn_volume_cut(tree, bottle->slosh.frame, level / bottle->motion.scale).volume /
                 tree->capacity;
    return (bottle->fill - fmaxf(kept - bottle->slosh.vacant, 0)) * bottle_capacity(bottle);
}

double tarn_outflow_step(tarn_bottle *bottle, float dt)
{
    bottle_outflow *outflow = &bottle->outflow;
    const vessel *shape = bottle->vessel;
    float scale = bottle->motion.scale;
    float gravity = fmaxf(bottle->slosh.normal_gravity, 0);
    weir lip = weir_of(bottle);
    float crest = cross_sill(bottle, &lip);
    float head = bottle->slosh.level - crest;
    bool has_arrived = shape->mouth.throat == shape->mouth.height ||
                       bottle->neck.front >= scale * shape->mouth.height;
    double heaped = fmax(bottle->fill - shape->brim, 0) * bottle_capacity(bottle);
    float still = MIN_HEAD * fminf(100 * scale * shape->mouth.radius, 1);
    outflow->flow = outflow->head = outflow->glug = 0;
    if (bottle->fill <= 0 || gravity < 1e-3f || (heaped == 0 && !(has_arrived && head > still)))
        return 0;

    float extra = fminf(fminf(EXTRA_HEAD, 0.15f * scale * shape->mouth.radius), 8 * head);
    discharge out = flow_over(&lip, fmaxf(head + extra, 0), gravity, bottle->params.viscosity);
    float pulse = out.flow > 0 ? glug(bottle, &out, gravity, dt) : 1;
    float fall = crest - glms_vec3_dot(lip.lip, bottle->slosh.frame.col[1]);
    float speed = out.flow / (BRINK_DEPTH_RATIO * out.area + 1e-30f) * (0.6f + 0.4f * pulse);
    speed = sqrtf(square(speed) + gravity * fall * slosh_fluidity(&bottle->slosh));

    double volume = fmin(out.flow * pulse * dt, fmax(volume_above(bottle, crest), 0));
    double run_off =
        heaped *
        (heaped < 1e-5 * bottle_capacity(bottle) ? 1 : smoothing_factor(BRIMMING_RATE, dt));
    bool brims = run_off > volume;
    if (brims) {
        volume = run_off;
        speed = BRIMMING_SPEED;
        out.width = scale * shape->mouth.radius;
    }
    if (!(volume > 0 && speed > 0))
        return 0;
    out.flow = outflow->flow = (float)(volume / dt);
    outflow->head = fmaxf(head, 0);
    place_outlet(bottle, &lip, out, speed);
    /* It is too slow to leave the glass, and runs down it. */
    if (brims && lip.cosine > 0.9f)
        outflow->latest.velocity =
            glms_vec3_muladds(glms_vec3_muladds(outflow->latest.direction, 0.15f, bottle->slosh.up),
                              -speed, bottle->motion.velocity[0]);
    return volume;
}
