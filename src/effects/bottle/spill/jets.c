/* Each node flies freely with a fixed volume, so a jet thins as it speeds up. It breaks by the
 * Rayleigh-Plateau instability, into drops of one wavelength, which is 9 radii, after a fixed
 * number of capillary times. */
#include "effects/bottle/spill/jets.h"
#include "effects/bottle/spill/falling.h"

#define WAVELENGTH 9.02f
#define BREAK_TIMES 22.0f
#define VISCOUS_DELAY 8.0f
#define MIN_DROP_NODES 5.0f /* in a drop */
#define NODE_INTERVAL 1e-3f /* seconds, for a jet up to NODE_RADIUS */
#define NODE_RADIUS 0.01f
#define DRIP_FLOW 5e-7f   /* m³/s, under which water drips */
#define DRIP_VOLUME 4e-8  /* m³ */
#define HANGING_TIME 0.3f /* seconds, for the last drip */
#define SPREADING 1.3f    /* of a sheet, past the width that it has on the lip */
#define MAX_STRETCH 1.1f
#define MAX_LABEL_STEP 0.5f /* so that the nodes resolve the ripples */
#define LABEL_PERIOD 8192.0f

static jet *jet_for(tarn_spill *spill, int source)
{
    jet *unused = NULL;
    for (jet *each = spill->jets; each < spill->jets + MAX_JETS; each++) {
        if (each->source == source)
            return each;
        unused = !unused && each->source == NO_VESSEL ? each : unused;
    }
    if (unused) {
        unused->source = source;
        unused->phase = 1;
        unused->label = random_between(&spill->random, 0, LABEL_PERIOD / 2);
    }
    return unused;
}

static particle particle_at(const outlet *lip, double volume, liquid material)
{
    return (particle){.body = {lip->position, lip->velocity, (float)volume, material},
                      .vessel = NO_VESSEL,
                      .splashing = 0.5f,
                      .clearance = INFINITY,
                      .stretched = lip->across};
}

/* The lip has gone further than its speed accounts for, as in a teleport. */
static bool has_jumped(const jet *stream, float dt)
{
    float speed =
        fmaxf(glms_vec3_norm(stream->before.velocity), glms_vec3_norm(stream->latest.velocity));
    return glms_vec3_distance(stream->before.position, stream->latest.position) >
           3 * (speed * dt + stream->latest.width);
}

void tarn_jets_begin_step(tarn_spill *spill, float dt)
{
    for (jet *each = spill->jets; each < spill->jets + MAX_JETS; each++) {
        each->before = each->latest;
        each->flow_before = each->flow;
        each->flow = 0;
    }
    for (int i = 0; i < spill->bottle_count; i++) {
        bottle_outflow *outflow = spill->bottles[i] ? &spill->bottles[i]->outflow : NULL;
        if (!outflow || outflow->pending_volume <= 0)
            continue;
        jet *stream = jet_for(spill, i);
        if (stream) {
            stream->latest = outflow->latest;
            if (stream->flow_before == 0 || has_jumped(stream, dt)) {
                stream->before = stream->latest;
                stream->is_attached = false;
            }
            stream->flow = (float)(outflow->pending_volume / dt);
            stream->material = outflow->material;
        } else {
            tarn_add_drop(
                spill, particle_at(&outflow->latest, outflow->pending_volume, outflow->material));
        }
        outflow->pending_volume = 0;
    }
}

static outlet outlet_at(const jet *stream, float fraction)
{
    outlet lip = stream->latest;
    lip.position = glms_vec3_lerp(stream->before.position, lip.position, fraction);
    lip.velocity = glms_vec3_lerp(stream->before.velocity, lip.velocity, fraction);
    lip.speed = mix_float(stream->before.speed, lip.speed, fraction);
    lip.width = mix_float(stream->before.width, lip.width, fraction);
    return lip;
}

/* It changes through the step as it did from the last, and keeps its mean. */
static float flow_at(const jet *stream, float fraction)
{
    float change = clamp_float(stream->flow - stream->flow_before, -stream->flow, stream->flow);
    return stream->flow + change * (fraction - 0.5f);
}

static float radius_of(float flow, float speed)
{
    return sqrtf(flow / ((float)PI * speed));
}

/* A viscous thread lasts longer than its capillary time says, since stretching damps its waves. */
static float time_to_break(const liquid *material, float radius)
{
    float inertial = sqrtf(radius * radius * radius / TENSION);
    float viscous = tarn_liquid_viscosity(material) * radius / TENSION;
    return BREAK_TIMES * (inertial + VISCOUS_DELAY * viscous);
}

/* Its radius then depends on its age, so the two are found in turn. */
static float find_breakup_age(const tarn_spill *spill, const liquid *material, float flow,
                              float speed, float *radius)
{
    float gravity = glms_vec3_norm(vector_load(spill->params.gravity));
    float age = 0.2f;
    for (int i = 0; i < 4; i++) {
        *radius = radius_of(flow, hypotf(speed, gravity * fminf(age, 0.5f)));
        age = sqrtf(age * time_to_break(material, *radius));
    }
    return age;
}

/* A smooth noise along the jet, from about -1 to 1 on each axis. */
static vec3s wander(float label)
{
    vec3s sum;
    for (int i = 0; i < 3; i++) {
        float x = label * (0.11f + 0.023f * (float)i) + 2.1f * (float)i;
        sum.raw[i] = 0.7f * sinf(x + 1.3f * sinf(0.37f * x)) + 0.3f * sinf(2.31f * x + sinf(x));
    }
    return sum;
}

/* It left `age` seconds ago. */
static void emit_node(tarn_spill *spill, jet *stream, float fraction, float interval, float age)
{
    outlet lip = outlet_at(stream, fraction);
    float flow = flow_at(stream, fraction);
    float fluidity = liquid_fluidity(&stream->material);
    float thinnest;
    jet_node node = {.point = particle_at(&lip, stream->held, stream->material),
                     .break_age =
                         find_breakup_age(spill, &stream->material, flow, lip.speed, &thinnest),
                     .follows = stream->is_attached,
                     .roughness = fluidity * (0.034f + 0.13f * lip.roughness),
                     .radius = radius_of(flow, lip.speed)};
    stream->held -= node.point.body.volume;
    node.break_age = fminf(node.break_age, 0.6f * JET_NODES * interval);
    node.point.splashing = 0.4f;
    node.point.stretch =
        fminf(logf(fmaxf(SPREADING * lip.width / (2 * node.radius), 1)), MAX_STRETCH);

    float length = node.point.body.volume / ((float)PI * thinnest * thinnest * thinnest);
    node.starts_drop = stream->phase >= 1 || !node.follows;
    if (node.starts_drop) {
        stream->phase = 0;
        stream->drop_size = WAVELENGTH * random_between(&spill->random, 0.65f, 1.35f);
    }
    node.phase = stream->phase;
    stream->phase += clamp_float(length / stream->drop_size, 5.0f / JET_NODES, 1 / MIN_DROP_NODES);
    node.label = stream->label = fmodf(stream->label + fminf(length, MAX_LABEL_STEP), LABEL_PERIOD);
    node.point.body.velocity = glms_vec3_muladds(
        wander(node.label), fluidity * lip.speed * (0.012f + 0.07f * lip.roughness), lip.velocity);
    tarn_particle_integrate(spill, &node.point, age);
    stream->is_attached = true;
    if (stream->count < JET_NODES)
        stream->nodes[jet_index(stream, stream->count++)] = node;
    else
        tarn_add_drop(spill, node.point);
}

static void drip(tarn_spill *spill, jet *stream)
{
    particle drop = particle_at(&stream->latest, stream->held, stream->material);
    drop.stretched = normalize_or(vector_load(spill->params.gravity), GLMS_YUP);
    drop.stretch = 0.4f;
    stream->held = 0;
    tarn_add_drop(spill, drop);
}

static void emit(tarn_spill *spill, jet *stream, float from, float to, float dt)
{
    stream->idle = stream->flow > 0 ? 0 : stream->idle + dt;
    if (stream->flow <= DRIP_FLOW * liquid_fluidity(&stream->material)) {
        stream->is_attached = false;
        stream->clock = 0;
        stream->held += (double)flow_at(stream, (from + to) / 2) * dt;
        if (stream->held > (stream->idle > HANGING_TIME ? 0 : DRIP_VOLUME))
            drip(spill, stream);
        return;
    }
    float size = radius_of(stream->flow, stream->latest.speed) / NODE_RADIUS;
    float interval = NODE_INTERVAL * sqrtf(fmaxf(size, 1));
    for (float done = 0, left = dt; left > 0;) {
        float part = fminf(fmaxf(interval - stream->clock, 0), left);
        stream->held += (double)flow_at(stream, mix_float(from, to, (done + part / 2) / dt)) * part;
        stream->clock += part;
        done += part;
        left -= part;
        if (left > 0) {
            emit_node(spill, stream, mix_float(from, to, done / dt), interval, left);
            stream->clock = 0;
        }
    }
}

/* The nodes from `first` up to `end` become one drop, which starts out long. */
static void pinch_off(tarn_spill *spill, jet *stream, int first, int end)
{
    particle drop = {0};
    vec3s ends[2] = {0};
    for (int i = first; i < end; i++) {
        particle *point = &stream->nodes[jet_index(stream, i)].point;
        if (point->body.volume <= 0)
            continue;
        ends[drop.body.volume > 0] = ends[1] = point->body.position;
        if (drop.body.volume > 0)
            tarn_parcel_merge(&drop.body, &point->body);
        else
            drop = *point;
        point->body.volume = 0;
    }
    if (drop.body.volume <= 0)
        return;
    float length = glms_vec3_distance(ends[0], ends[1]) / (2 * sphere_radius(drop.body.volume));
    drop.stretched = normalize_or(glms_vec3_sub(ends[0], ends[1]), GLMS_YUP);
    drop.stretch = logf(clamp_float(length, 1, 1.9f));
    drop.age = 0;
    drop.splashing = 0.5f;
    tarn_add_drop(spill, drop);
}

static void break_up(tarn_spill *spill, jet *stream)
{
    for (int first = 0, end = 1; end <= stream->count - stream->is_attached; end++) {
        if (end < stream->count && !stream->nodes[jet_index(stream, end)].starts_drop)
            continue;
        const jet_node *last = &stream->nodes[jet_index(stream, end - 1)];
        if (last->point.age >= last->break_age)
            pinch_off(spill, stream, first, end);
        first = end;
    }
    while (stream->count > 0 && stream->nodes[stream->first].point.body.volume <= 0) {
        stream->first = jet_index(stream, 1);
        stream->count--;
    }
}

void tarn_jets_step(tarn_spill *spill, float from, float to, float dt)
{
    for (jet *stream = spill->jets; stream < spill->jets + MAX_JETS; stream++) {
        if (stream->source == NO_VESSEL)
            continue;
        for (int i = 0; i < stream->count; i++)
            tarn_particle_step(spill, &stream->nodes[jet_index(stream, i)].point, dt);
        emit(spill, stream, from, to, dt);
        break_up(spill, stream);
        if (stream->count == 0 && stream->idle > HANGING_TIME) {
            stream->source = NO_VESSEL;
            stream->held = 0;
        }
    }
}
